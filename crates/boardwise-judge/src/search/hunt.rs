//! Looks for the large input on which a solution is too slow, too deep, or wrong.
//!
//! Each recipe is measured at a middle size. The costliest are scaled up to the limits, and then
//! changed a parameter at a time for as long as that makes them costlier.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use boardwise_inputs::{Large, Portrait, Recipe, Supply};
use bstr::ByteSlice;

use super::case::Case;
use super::runner::Search;
use super::stages::{self, Goal, Step, share};
use super::trial::Trial;
use crate::fault::Result;
use crate::report::{Stage, Usage};

/// The parts of the search's time by which the steps end.
const SCREENING: f64 = 0.72;
const CLIMBING: f64 = 0.82;
const AT_LIMITS: f64 = 0.92;
/// And by which further small inputs end, where those are the better use of it.
const MORE_SMALL: f64 = 0.8;
/// Past the search's time by this much, nothing more is owed but one run of the costliest recipe.
const OVERTIME: Duration = Duration::from_secs(2);
/// An input with no more values than this is tried at the limits at once.
const SMALL: usize = 4000;

/// What a solution that passed did on one recipe.
#[derive(Clone, Copy)]
pub struct Measure {
    recipe: Recipe,
    usage: Usage,
    /// The greatest number in its output, with the output's length to break ties.
    answer: f64,
    /// The first size of its input, such as the number of test cases.
    first_size: f64,
    reference_time: Option<Duration>,
}

impl Measure {
    pub fn of(portrait: &Portrait, trial: &Trial) -> Self {
        let output = &trial.run.output;
        let numbers = output
            .fields_with(char::is_whitespace)
            .filter_map(|word| word.to_str().ok()?.parse::<f64>().ok());
        let greatest = numbers.filter(|own| own.is_finite()).map(f64::abs).fold(0.0, f64::max);
        let answer = greatest + output.len() as f64 / 1e9;
        let first_size = portrait.bounds.first().map_or(0.0, |own| own.reached as f64);
        let (usage, reference_time) = (trial.run.usage, trial.reference_time);
        Self { recipe: portrait.recipe, usage, answer, first_size, reference_time }
    }
}

type Cost = fn(&Measure) -> f64;

const TIME: Cost = |own| own.usage.time.as_secs_f64();
const MEMORY: Cost = |own| own.usage.memory as f64;
const ANSWER: Cost = |own| own.answer;
const FIRST_SIZE: Cost = |own| own.first_size;

struct Hunter<'a, 'b> {
    search: &'a mut Search<'b>,
    supply: &'b dyn Supply,
    /// The least divisor at which the reference answers in time.
    answered_from: u64,
    tried: HashSet<Recipe>,
    /// In the first recipe at full size.
    most_values: usize,
}

pub fn hunt<'b>(search: &mut Search<'b>, supply: &'b dyn Supply) -> Result<()> {
    if search.is_over() {
        return Ok(());
    }
    let starts = supply.recipes();
    let mut hunter =
        Hunter { search, supply, answered_from: 1, tried: HashSet::new(), most_values: 0 };
    let middle = hunter.climb_ladder(starts[0])?;
    if hunter.is_cramped() {
        let step = stages::more(hunter.search.bench, supply, 2, MORE_SMALL);
        hunter.search.take_step(step)?;
    }
    let at = |divisor: u64| starts.iter().map(move |own| own.divided_by(divisor));

    hunter.try_all(at(middle), SCREENING, 16)?;
    let costliest = [(TIME, 2), (ANSWER, 2), (FIRST_SIZE, 1), (MEMORY, 1)]
        .map(|(cost, count)| hunter.best(middle, cost, count));
    let in_turn = (0..2).flat_map(|rank| costliest.iter().filter_map(move |own| own.get(rank)));
    hunter.try_all(in_turn.map(|own| own.recipe.divided_by(1)), CLIMBING, 4)?;
    hunter.insist_on(costliest[0].first().map(|own| own.recipe.divided_by(1)))?;
    if hunter.search.findings.report.is_near_time_limit() {
        let rivals = hunter.best(middle, TIME, 6).into_iter();
        hunter.try_all(rivals.map(|own| own.recipe.divided_by(1)), CLIMBING, 4)?;
    }
    if hunter.answered_from > middle {
        hunter.try_all(at(hunter.answered_from), CLIMBING, 8)?;
    }
    hunter.climb(middle)?;
    hunter.try_all(at(1), AT_LIMITS, 2)
}

impl Hunter<'_, '_> {
    fn make(&self, recipe: Recipe) -> Option<Large> {
        self.supply.large(recipe, &|| self.search.bench.is_stopped())
    }

    /// Whether a validator has taken no long input. It rejects most patterns too, and those cost much time.
    fn is_cramped(&self) -> bool {
        const FEW_VALUES: usize = 100;
        let bench = self.search.bench;
        bench.cast.runs_backwards(bench.task) && self.most_values <= FEW_VALUES
    }

    /// Takes one recipe from a small size up to the limits, to learn how far the reference can
    /// follow. Gives the divisor of the middle size.
    fn climb_ladder(&mut self, recipe: Recipe) -> Result<u64> {
        const STEP: u64 = 4;
        let count = |large: &Large| large.input.size().count;
        let divisors = std::iter::successors(Some(1), |own: &u64| own.checked_mul(STEP));
        let mut rungs: Vec<Large> = Vec::new();
        for large in divisors.map_while(|divisor| self.make(recipe.divided_by(divisor))) {
            if rungs.last().is_some_and(|last| count(last) <= SMALL.max(count(&large))) {
                break;
            }
            rungs.push(large);
        }
        self.most_values = rungs.first().map_or(0, count);
        // A grid has a ninth of its cells at a third of its sides.
        let middle = match &rungs[..] {
            [full, next, ..] if count(full) > 5 * SMALL => {
                if count(next) > count(full) / 8 {
                    8
                } else {
                    3
                }
            }
            _ => 1,
        };
        let has_doubtful_reference =
            self.search.bench.task.package.is_none() && self.search.bench.cast.reference.is_some();
        while let Some(large) = rungs.pop() {
            let divisor = large.portrait.recipe.divisor;
            if divisor > 1 && (!has_doubtful_reference || divisor < self.answered_from) {
                continue;
            }
            let recipe = large.portrait.recipe;
            self.tried.insert(recipe);
            let is_unanswered =
                divisor < self.answered_from || !self.search.bench.affords(&large.input);
            self.take([Case::large(large, is_unanswered)].into_iter(), AT_LIMITS, 1)?;
            let last = self.search.findings.measures.last().filter(|own| own.recipe == recipe);
            let baseline = self.search.bench.pace.lock().baseline.unwrap_or_default();
            // A reference that is quadratic takes sixteen times as long on the next rung.
            match last.and_then(|own| own.reference_time) {
                _ if !has_doubtful_reference
                    || divisor < self.answered_from
                    || rungs.is_empty() && middle == 1 => {}
                Some(time) if time.saturating_sub(baseline) < self.search.patience() / 6 => {}
                Some(_) => self.answered_from = divisor,
                None => self.answered_from = divisor * STEP,
            }
        }
        let is_cheap = |own: &Measure| {
            own.usage.time + own.reference_time.unwrap_or_default() < Duration::from_millis(15)
        };
        Ok(if self.search.findings.measures.last().is_some_and(is_cheap) { 1 } else { middle })
    }

    /// Those that are new, until a part of the time has gone; and `least` of them however late it is.
    fn try_all(
        &mut self,
        recipes: impl Iterator<Item = Recipe>,
        ends_by: f64,
        least: usize,
    ) -> Result<()> {
        let (bench, supply, answered_from) = (self.search.bench, self.supply, self.answered_from);
        let recipes: Vec<Recipe> = recipes.filter(|own| self.tried.insert(*own)).collect();
        let case = move |recipe: Recipe| {
            let large = supply.large(recipe, &|| bench.is_stopped())?;
            let is_unanswered = recipe.divisor < answered_from || !bench.affords(&large.input);
            Some(Case::large(large, is_unanswered))
        };
        let end = self.search.deadline(1.0) + OVERTIME;
        let in_time = recipes.into_iter().take_while(|_| Instant::now() < end);
        self.take(in_time.filter_map(case), ends_by, least)
    }

    fn take(
        &mut self,
        cases: impl Iterator<Item = Case> + Send,
        ends_by: f64,
        least: usize,
    ) -> Result<()> {
        let step = Step::new(Stage::Limits, Some(share(ends_by, least)), cases.map(Ok));
        self.search.take_step(Step { goal: Goal::Endurance, ..step })
    }

    /// Tries a recipe however late it is, unless it has been measured.
    fn insist_on(&mut self, recipe: Option<Recipe>) -> Result<()> {
        let measures = &self.search.findings.measures;
        let is_due = |recipe: &Recipe| {
            !self.search.is_over() && measures.iter().all(|own| own.recipe != *recipe)
        };
        let large = recipe.filter(is_due).and_then(|own| self.make(own));
        self.take(large.map(|own| Case::large(own, true)).into_iter(), AT_LIMITS, 1)
    }

    /// The gain at the middle size that earns a run at the limits.
    fn least_gain(&self) -> f64 {
        /// Less than this may be noise, and counts only if it would cross the time limit.
        const CLEAR: f64 = 1.3;
        let report = &self.search.findings.report;
        report.limits.time.div_duration_f64(report.peak.time).min(CLEAR)
    }

    /// The costliest of those at one size, the very costliest first.
    fn best(&self, divisor: u64, cost: Cost, count: usize) -> Vec<Measure> {
        let all = self.search.findings.measures.iter().filter(|own| own.recipe.divisor == divisor);
        let mut all: Vec<Measure> = all.copied().collect();
        all.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
        all.into_iter().take(count).collect()
    }

    fn climb(&mut self, middle: u64) -> Result<()> {
        const NEIGHBOURS: u64 = 4;
        /// Rounds in a row that gain nothing.
        const MOST_IDLE: usize = 12;
        let mut idle = 0;
        for (round, cost) in (0..).zip([TIME, ANSWER, TIME, MEMORY].into_iter().cycle()) {
            let is_late = Instant::now() > self.search.deadline(CLIMBING) || self.search.is_over();
            let Some(best) =
                self.best(middle, cost, 1).pop().filter(|_| !is_late && idle < MOST_IDLE)
            else {
                break;
            };
            let supply = self.supply;
            let turns = round * NEIGHBOURS + 1..=(round + 1) * NEIGHBOURS;
            self.try_all(turns.map(|turn| supply.neighbour(best.recipe, turn)), CLIMBING, 0)?;
            let enough = self.least_gain() * cost(&best);
            let better = self.best(middle, cost, 1).pop().filter(|own| cost(own) > enough);
            idle = if better.is_some() { 0 } else { idle + 1 };
            self.try_all(better.map(|own| own.recipe.divided_by(1)).into_iter(), AT_LIMITS, 1)?;
        }
        Ok(())
    }
}
