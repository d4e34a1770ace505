//! The shortest expression that gives every cell of a task.
//!
//! The bank grows a length at a time, and each new entry is tried with its constants solved for.
//! Then entries are tried in pairs. Last, longer expressions are made and tried without being kept.
//! Whatever agrees on the samples is checked on every cell. The [`Effort`] bounds the work by counts
//! and not by time, so the result is the same on every machine.

use std::collections::BTreeSet;
use std::ops::Range;

use super::bank::{Bank, Job, chunks};
use super::finish::Target;
use super::pairs;
use super::task::{Samples, Task};
use crate::budget::{Budget, Stage, Stop};
use crate::formula::Expr;
use crate::guess::evidence::length;
use crate::guess::{system, threads};

/// Where values repeat much, many expressions agree on the samples alone.
const MOST_CHECKS: usize = 3000;
const MOST_PAIRS: usize = 300;
const BYTES_PER_ENTRY: u64 = 700;

#[derive(Clone, Copy)]
pub struct Effort {
    /// About how many expressions are kept.
    pub kept: usize,
    /// How many more are tried for each that is kept.
    pub passing: usize,
}

impl Effort {
    pub const QUICK: Self = Self { kept: 4000, passing: 10 };
    pub const FAIR: Self = Self { kept: 60_000, passing: 50 };
    pub const FULL: Self = Self { kept: 1_000_000, passing: 100 };
    /// A running sum spends some of its length on the term before.
    pub const FOR_STEPS: Self = Self { kept: 250_000, passing: 100 };

    pub fn at_most(self, most: Self) -> Self {
        if self.kept <= most.kept { self } else { most }
    }

    pub fn halved(self) -> Self {
        Self { kept: self.kept / 2, ..self }
    }
}

struct Search<'a> {
    task: &'a Task,
    best: Option<Expr>,
    /// Only a shorter expression is of use.
    limit: u32,
    checks: usize,
}

/// The shortest that is found with a length below `limit`.
pub fn shortest(
    task: &Task,
    limit: u32,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Expr>, Stop> {
    let mut search = Search { task, best: None, limit, checks: 0 };
    search.polynomials();
    if let Some(samples) = task.samples() {
        let kept = effort.kept.min((budget.memory() / BYTES_PER_ENTRY) as usize);
        let bank = search.singles(&samples, kept, budget)?;
        search.pairs(&bank, &samples, budget)?;
        // Among few different values a wrong expression lasts longer before a sample refutes it.
        let is_narrow = samples.values.iter().collect::<BTreeSet<_>>().len() <= 3;
        let passing = kept * effort.passing / if is_narrow { 3 } else { 1 };
        search.passing(&bank, &samples, passing, budget)?;
    }
    Ok(search.best)
}

impl Search<'_> {
    fn consider(&mut self, expr: Expr) {
        let length = length::of_expr(&expr, self.task.variables);
        if length < self.limit && self.checks < MOST_CHECKS {
            self.checks += 1;
            if self.task.is_met_by(&expr) {
                self.limit = length;
                self.best = Some(expr);
            }
        }
    }

    /// Whatever `find` makes of these entries of the bank, on all cores.
    fn consider_each<I: IntoIterator<Item = Expr>>(
        &mut self,
        places: Range<usize>,
        budget: &Budget,
        find: impl Fn(usize) -> I + Sync,
    ) -> Result<(), Stop> {
        const BATCH: usize = 2048;
        let batches: Vec<Range<usize>> = chunks(places, BATCH).collect();
        let found = |batch: &Range<usize>| batch.clone().flat_map(&find).collect::<Vec<Expr>>();
        threads::map(&batches, budget, found)?
            .into_iter()
            .flatten()
            .for_each(|expr| self.consider(expr));
        Ok(())
    }

    /// The combination of these expressions that gives the exact cells.
    fn consider_combination(&mut self, features: &[Expr]) {
        let exact = self.task.cells.iter().filter(|cell| cell.is_exact);
        let row = |cell: &super::task::Cell| {
            let values = features.iter().map(|feature| feature.modest_value(&cell.at, None).ok());
            values.chain([Some(cell.value.clone())]).collect()
        };
        if let Some(expr) = system::combination(features, exact.map(row), None) {
            self.consider(expr);
        }
    }

    fn polynomials(&mut self) {
        const MOST_DEGREE: u32 = 3;
        for degree in 0..=MOST_DEGREE {
            if self.best.is_none() {
                self.consider_combination(&system::monomials(self.task.variables, degree));
            }
        }
    }

    fn singles(&mut self, samples: &Samples, kept: usize, budget: &Budget) -> Result<Bank, Stop> {
        let target = Target(&samples.values);
        let mut bank = Bank::new(samples.at, self.task.variables);
        while bank.next_length() < self.limit {
            budget.step(Stage::ListingExpressions, bank.lanes.len(), kept)?;
            let Some(added) = bank.grow(kept, budget)? else { break };
            self.consider_each(added, budget, |place| target.finishes(&bank, place))?;
        }
        Ok(bank)
    }

    fn pairs(&mut self, bank: &Bank, samples: &Samples, budget: &Budget) -> Result<(), Stop> {
        let target = Target(&samples.values);
        self.consider_each(0..bank.lanes.len(), budget, |place| target.with_factor(bank, place))?;
        let degree = if self.task.variables < 3 { 2 } else { 1 };
        let polynomials = system::monomials(self.task.variables, degree);
        for places in pairs::find(bank, samples, &polynomials, budget)?.into_iter().take(MOST_PAIRS)
        {
            if places.iter().map(|&place| bank.length_of(place)).sum::<u32>() >= self.limit {
                break;
            }
            let entries = places.into_iter().map(|place| bank.expr(place));
            self.consider_combination(
                &polynomials.iter().cloned().chain(entries).collect::<Vec<_>>(),
            );
        }
        Ok(())
    }

    fn passing(
        &mut self,
        bank: &Bank,
        samples: &Samples,
        most: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        /// One job's finds, beyond which the samples are too few to be of use.
        const MOST_FOUND: usize = 8;
        let target = Target(&samples.values);
        let try_all = |job: &Job| {
            let mut found = Vec::new();
            bank.visit(
                job,
                #[inline(always)]
                |op, node, left, right| {
                    if let Some(affine) = target.affine(
                        #[inline(always)]
                        |lane| op.apply(left[lane], right[lane]),
                    ) && found.len() < MOST_FOUND
                    {
                        found.push((node, affine));
                    }
                },
            );
            found
        };
        let mut tried = 0;
        for length in bank.next_length().. {
            let jobs = bank.jobs(length);
            budget.step(Stage::TryingExpressions, tried, most)?;
            tried += jobs.iter().map(Job::pairs).sum::<usize>();
            if length >= self.limit || tried > most || jobs.is_empty() {
                break;
            }
            for (node, affine) in threads::map(&jobs, budget, try_all)?.into_iter().flatten() {
                self.consider(affine.of(bank.expr_of(node)));
            }
        }
        Ok(())
    }
}
