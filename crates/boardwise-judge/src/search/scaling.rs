//! A failure that needs a large input is shown by its pattern, at a size that tells most.

use std::time::Duration;

use boardwise_inputs::{Recipe, Supply};

use super::bench::{Against, Bench, Way};
use super::case::Case;
use super::runner::Search;
use super::shrinking::MANY_VALUES;
use super::trial::Trial;
use crate::fault::Result;
use crate::report::{Growth, Verdict};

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
    /// An input that came without a recipe is mostly random, or all of one value.
    const GUESSES: usize = 2;
    let recipes = match &failure.0.portrait {
        Some(portrait) if portrait.recipe.divisor == 1 => Vec::new(),
        Some(portrait) => vec![portrait.recipe.divided_by(1)],
        None => supply.recipes().into_iter().take(GUESSES).collect(),
    };
    let mut tries = recipes.into_iter().map(|recipe| retried(search, supply, recipe, &failure.1));
    let found = tries.find_map(Result::transpose).transpose()?;
    Ok(found.unwrap_or(failure))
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
    /// So small that its time is that of starting the program.
    const TINY: u32 = 4096;
    /// Less than this is mostly noise.
    const TELLING: Duration = Duration::from_millis(15);
    let (limit, stop) = (bench.solution.limits().time, || bench.is_stopped());
    let time = |divisor: u32| -> Result<Option<Duration>> {
        bench.budget.report("measuring how the time grows", 0, 1);
        let Some(large) = supply.large(recipe.divided_by(divisor), &stop) else { return Ok(None) };
        let way = Way { is_fresh: true, ..Way::default() };
        let trial = bench.judge(large.input.text().as_bytes(), Against::Nothing, way, &stop)?;
        Ok(trial.passes().then_some(trial.run.usage.time))
    };
    let Some(start) = time(TINY)? else { return Ok(None) };
    let (mut before, mut growth) = (Duration::ZERO, None);
    for halvings in (1..=8).rev() {
        let Some(own) = time(1 << halvings)?.map(|own| own.saturating_sub(start)) else { break };
        if before >= TELLING {
            let factor = own.div_duration_f64(before);
            let at_limits = Duration::try_from_secs_f64(own.as_secs_f64() * factor.powi(halvings));
            growth = at_limits.ok().map(|own| Growth { factor, at_limits: own + start });
            if own > limit.min(Duration::from_secs(2)) / 8 {
                break;
            }
        }
        before = own;
    }
    // An estimate that the real run has refuted is no use.
    Ok(growth.filter(|own| own.at_limits > limit))
}
