//! A failure that needs a large input is shown by its pattern, at a size that tells most.

use std::time::{Duration, Instant};

use boardwise_inputs::{Large, Recipe, Size, Supply};

use super::bench::{Against, Bench, Way};
use super::case::Case;
use super::runner::Search;
use super::shrinking::MANY_VALUES;
use super::trial::Trial;
use crate::fault::Result;
use crate::report::{Activity, Growth, Verdict};

/// The same failure on a recipe's input, if it shows there.
fn retried(
    search: &Search,
    supply: &dyn Supply,
    recipe: Recipe,
    like: &Trial,
) -> Result<Option<(Case, Trial)>> {
    let (bench, stop) = (search.bench, || search.bench.is_stopped());
    let Some(large) = supply.large(recipe, &stop) else { return Ok(None) };
    let way = Way {
        is_solution_alone: like.verdict() != Verdict::WrongAnswer,
        is_fresh: true,
        is_large: true,
        reference_patience: Some(search.patience().max(bench.solution.limits().time)),
        ..Way::default()
    };
    let trial = bench.attempt(large.input.text().as_bytes(), None, way, &stop)?;
    Ok((trial.fails() && trial.verdict() == like.verdict())
        .then(|| (Case::large(large, false), trial)))
}

/// A failure at a limit, on an input as large as a judge's.
pub fn at_full_size(
    search: &Search,
    supply: &dyn Supply,
    failure: (Case, Trial),
) -> Result<(Case, Trial)> {
    let found = match &failure.0.portrait {
        Some(portrait) if portrait.recipe.divisor == 1 => None,
        Some(portrait) => retried(search, supply, portrait.recipe.divided_by(1), &failure.1)?,
        None => with_pattern(search, supply, &failure.1)?,
    };
    Ok(found.unwrap_or(failure))
}

/// A failure like one that came without a recipe, on an input that has one.
pub fn with_pattern(
    search: &Search,
    supply: &dyn Supply,
    like: &Trial,
) -> Result<Option<(Case, Trial)>> {
    /// Such an input is mostly random or all of one value, so those two are tried however long they take.
    const LIKELIEST: usize = 2;
    const PATIENCE: Duration = Duration::from_secs(8);
    let started = Instant::now();
    let is_in_time =
        |(place, _): &(usize, Recipe)| *place < LIKELIEST || started.elapsed() < PATIENCE;
    let mut recipes = supply.recipes().into_iter().enumerate().take_while(is_in_time);
    recipes.find_map(|(_, recipe)| retried(search, supply, recipe, like).transpose()).transpose()
}

/// Any other failure, on the same pattern at the least size that keeps it.
pub fn halved(
    search: &Search,
    supply: &dyn Supply,
    mut failure: (Case, Trial),
) -> Result<(Case, Trial)> {
    while let Some(recipe) = failure.0.portrait.as_ref().map(|own| own.recipe)
        && failure.0.count() > MANY_VALUES
        && let Some(divisor) = recipe.divisor.checked_mul(2)
        && let Some(smaller) = retried(search, supply, recipe.divided_by(divisor), &failure.1)?
        && smaller.0.count() < failure.0.count()
    {
        failure = smaller;
    }
    Ok(failure)
}

/// Times ever larger inputs of a recipe, until one takes long enough to tell.
pub fn growth(bench: &Bench, supply: &dyn Supply, recipe: Recipe) -> Result<Option<Growth>> {
    /// Seconds, past which an estimate says no more.
    const AGES: f64 = 1e15;
    /// Less than this is mostly noise.
    const TELLING: Duration = Duration::from_millis(10);
    let (limit, stop) = (bench.solution.limits().time, || bench.is_stopped());
    let time = |divisor: u64| -> Result<Option<Duration>> {
        bench.options.announce(Activity::MeasuringGrowth);
        let Some(large) = supply.large(recipe.divided_by(divisor), &stop) else { return Ok(None) };
        let way = Way { is_fresh: true, ..Way::default() };
        let trial = bench.judge(large.input.text().as_bytes(), Against::Nothing, way, &stop)?;
        Ok(trial.passes().then_some(trial.run.usage.time))
    };
    let Some(Large { input, .. }) = supply.large(recipe, &stop) else { return Ok(None) };
    // An input of a few numbers is as large as they are.
    let size = match input.size() {
        Size { count: ..=MANY_VALUES, sum, .. } => u64::try_from(*sum).unwrap_or(u64::MAX),
        Size { count, .. } => *count as u64,
    };
    let most = size.max(1).ilog2() as i32;
    let Some(start) = time(1 << most)? else { return Ok(None) };
    let (mut times, mut halvings) = (Vec::<(i32, Duration)>::new(), most);
    loop {
        let last = times.last().map_or(Duration::ZERO, |own| own.1);
        // Until its time begins to tell, the size is quadrupled.
        halvings -= if last < TELLING / 8 && halvings > 4 { 2 } else { 1 };
        let is_enough = last > limit.min(Duration::from_secs(2)) / 6;
        let own = if halvings > 0 && !is_enough { time(1 << halvings)? } else { None };
        let Some(own) = own else { break };
        times.push((halvings, own.saturating_sub(start)));
    }
    let measured = times.iter().map(|&(halvings, own)| (0.5f64.powi(halvings), start + own));
    let measured = measured.collect();
    let telling: Vec<_> =
        times.into_iter().rev().take_while(|own| own.1 >= TELLING).take(3).collect();
    let [(halvings, longest), .., (earlier, shortest)] = telling[..] else { return Ok(None) };
    let factor = longest.div_duration_f64(shortest).powf(1.0 / f64::from(earlier - halvings));
    let at_limits =
        start + Duration::from_secs_f64((longest.as_secs_f64() * factor.powi(halvings)).min(AGES));
    // An estimate that the real run has refuted is no use.
    let at_limits = Some(at_limits).filter(|own| *own > limit);
    Ok((factor > 1.5).then_some(Growth { measured, factor, at_limits }))
}
