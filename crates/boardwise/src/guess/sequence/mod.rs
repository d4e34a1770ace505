//! Sequences that are periodic or polynomial, or follow a recurrence, whose constants are solved for.
//!
//! The longest unbroken run of terms is fitted, and the values beyond its gaps test the fit. The
//! first candidate with enough evidence wins, unless mending one term gives a much shorter formula.
//!
//! Each finder runs once on a run; the search for a wrong term runs the simple ones many times.
//! Tested by `a_short_recurrence_beats_a_long_polynomial`, `values_beyond_a_gap_count` and
//! `one_wrong_value_is_pointed_out`.

mod binomials;
mod evidence;
mod exponentials;
mod factorials;
mod factors;
mod finders;
mod fit;
mod linear;
mod periodic;
mod polynomial;
mod recurrence;
mod reduced;
mod slopes;
mod suspect;

use dashu_int::IBig;

use super::Values;
use super::pool::{Candidate, Pool};
use crate::budget::{Budget, Stop};
use crate::formula::Formula;
use finders::{Finder, candidates};
use fit::{Checked, Terms};
use suspect::{Correction, Repair};

/// A lone exception among this many first terms may be a true one.
const EARLY: usize = 8;
/// A term is suspect only if mending it saves at least this many of the values that fix a formula.
const LEAST_SAVING: usize = 1;

/// Each unbroken run of terms, with its first index.
fn runs(values: &Values) -> Vec<(i64, Vec<IBig>)> {
    let mut runs: Vec<(i64, Vec<IBig>)> = Vec::new();
    for (&[n, ..], value) in &values.cells {
        match runs.last_mut() {
            Some((first, run)) if *first + run.len() as i64 == n => run.push(value.clone()),
            _ => runs.push((n, vec![value.clone()])),
        }
    }
    runs
}

pub fn longest_run(values: &Values) -> usize {
    runs(values).iter().map(|(_, run)| run.len()).max().expect("values are never empty")
}

/// If it `seeks_suspect`, the pool is told of one wrong term that hides a formula.
pub fn offer(pool: &mut Pool, seeks_suspect: bool) -> Result<(), Stop> {
    let runs = runs(pool.values);
    let (values, budget) = (pool.values, pool.budget);
    let run = |place: usize| Run {
        values,
        terms: Terms { first: runs[place].0, values: &runs[place].1 },
        budget,
        seeks_suspect,
    };
    // Reversed, so that the earliest wins a tie.
    let longest =
        (0..runs.len()).rev().max_by_key(|&run| runs[run].1.len()).expect("values are never empty");
    run(longest).offer(pool)?;
    // A recurrence has to start from the first run.
    if longest > 0 && !pool.is_convinced() {
        run(0).offer(pool)?;
    }
    slopes::offer(pool, run(longest).terms)
}

/// The unbroken run of terms that fixes a formula. The values beyond its gaps test it.
struct Run<'a> {
    values: &'a Values,
    terms: Terms<'a>,
    budget: &'a Budget,
    seeks_suspect: bool,
}

impl Run<'_> {
    fn offer(&self, pool: &mut Pool) -> Result<(), Stop> {
        let count = self.values.cells.len();
        let mut close = Vec::new();
        let mut breaks = Vec::new();
        for checked in self.fits() {
            self.budget.check()?;
            let Some(candidate) = self.candidate(&checked) else { continue };
            breaks.extend(suspect::last_break(&checked, self.terms));
            if candidate.convinces() {
                pool.admit(candidate);
                // A scattered answer may have refuted it.
                if pool.is_convinced() {
                    return self.question(&checked, breaks, pool);
                }
            } else if evidence::is_close(&checked, self.terms, count) {
                close.push(candidate);
            }
        }
        if let Some(modulus) = pool.modulus {
            let exact = pool.is_exact.iter().take_while(|&&is_exact| is_exact).count();
            let fits = reduced::fits(self.terms, exact, modulus);
            let fits = fits.iter().filter(|checked| evidence::is_close(checked, self.terms, count));
            close.extend(fits.filter_map(|checked| self.candidate(checked)));
        }
        close.into_iter().for_each(|candidate| pool.admit(candidate));
        if !pool.is_convinced()
            && let Some(repair) = self.repair(breaks, self.terms.values.len())?
        {
            pool.accuse(repair.suspect);
        }
        Ok(())
    }

    fn simple_finders(&self) -> &'static [Finder] {
        if self.values.words.is_empty() { finders::SIMPLE } else { finders::FOR_WORDS }
    }

    /// In order of preference. The costly kinds are sought only when they are reached.
    fn fits(&self) -> impl Iterator<Item = Checked> {
        let terms = self.terms;
        // A formula that takes most of the terms to fix is no simpler than another kind's short one.
        let mut simple: Vec<Checked> = candidates(terms, self.simple_finders()).collect();
        simple.sort_by_key(|checked| checked.fixed().max(terms.values.len() / 2));
        let further = if self.values.words.is_empty() { finders::FURTHER } else { &[] };
        simple.into_iter().chain(candidates(terms, further))
    }

    /// `None` if a value outside the run disagrees with it.
    fn candidate(&self, checked: &Checked) -> Option<Candidate> {
        let own = checked.formula(self.terms, &self.values.words);
        let mut formula = Formula {
            initial: own.initial,
            modulus: own.modulus,
            ..self.values.formula(own.cases)
        };
        if checked.start > 0 {
            formula.variables[0].range = own.variables[0].range.clone();
        }
        let run = self.terms.first..self.terms.end();
        let mut evaluator = formula.modest_evaluator(self.budget);
        let mut apart = self.values.cells.iter().filter(|([n, ..], _)| !run.contains(n));
        if !apart.all(|([n, ..], value)| evaluator.value(&[*n]).as_ref() == Ok(value)) {
            return None;
        }
        Some(Candidate {
            formula,
            kind: checked.fit.kind,
            fixed: checked.fixed(),
            evidence: evidence::weigh(checked, self.terms, self.values.cells.len()),
            is_misleading: evidence::misleads(checked, self.terms),
        })
    }

    /// One wrong value may have passed for a long period, or for a run of irregular terms.
    fn question(
        &self,
        checked: &Checked,
        breaks: Vec<Correction>,
        pool: &mut Pool,
    ) -> Result<(), Stop> {
        let (usable, fixed) = (self.terms.values.len(), checked.fixed());
        let among = if 2 * fixed > usable { usable } else { checked.irregular() };
        if let Some(mut repair) = self.repair(breaks, among)?
            && repair.fixed + LEAST_SAVING <= fixed
        {
            repair.suspect.is_early =
                repair.suspect.at[0] < self.terms.index(checked.irregular().min(EARLY));
            pool.accuse(repair.suspect);
        }
        Ok(())
    }

    /// The best of these corrections and of those predicted for the first `among` terms.
    fn repair(
        &self,
        mut corrections: Vec<Correction>,
        among: usize,
    ) -> Result<Option<Repair>, Stop> {
        if !self.seeks_suspect {
            return Ok(None);
        }
        let finders = self.simple_finders();
        corrections.extend(suspect::predictions(self.terms, among, finders, self.budget)?);
        suspect::best(self.values, self.terms, corrections, finders, self.budget)
    }
}
