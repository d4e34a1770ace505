//! Sequences: the simplest formula that the terms support.
//!
//! The longest unbroken run of terms is fitted, and the values beyond its gaps test the fit. The
//! first candidate with enough evidence wins, unless mending one term gives a much shorter formula.
//!
//! Each finder runs once on a run; the search for a wrong term runs the simple ones many times.
//! Tested by `a_short_recurrence_beats_a_long_polynomial`, `values_beyond_a_gap_count` and
//! `one_wrong_value_is_pointed_out`.

mod binomials;
mod evidence;
mod factorials;
mod factors;
mod finders;
mod fit;
mod linear;
mod periodic;
mod polynomial;
mod recurrence;
mod suspect;

use dashu_int::IBig;

use super::{Finding, Guess, Miss, Suspect, Values};
use crate::formula::Formula;
use crate::guess::fault::Result;
use crate::{Budget, MAX_NUMBER};
use finders::{Finder, candidates};
use fit::{Checked, Terms};
use suspect::{Correction, Repair};

/// A lone exception among this many first terms may be a true one.
const EARLY: usize = 8;
/// A term is suspect only if mending it saves at least this many of the values that fix a formula.
const LEAST_SAVING: usize = 3;

pub fn guess(values: &Values, modulus: Option<u64>, budget: &Budget) -> Result<Finding> {
    let cells: Vec<(i64, &IBig)> = values.cells.iter().map(|(at, value)| (at[0], value)).collect();
    let runs: Vec<_> = cells.chunk_by(|(n, _), (next, _)| n + 1 == *next).collect();
    let guess_from = |run: &[(i64, &IBig)]| {
        let (first, _) = run[0];
        let unbroken: Vec<IBig> = run.iter().map(|&(_, value)| value.clone()).collect();
        Run { values, terms: Terms { first, values: &unbroken }, budget }.guess(modulus)
    };
    // Reversed, so that the earliest wins a tie.
    let longest =
        (0..runs.len()).rev().max_by_key(|&run| runs[run].len()).expect("values are never empty");
    let finding = guess_from(runs[longest])?;
    // A recurrence has to start from the first run.
    if matches!(finding, Finding::Nothing(_))
        && longest > 0
        && let fit @ Finding::Fit(_) = guess_from(runs[0])?
    {
        return Ok(fit);
    }
    Ok(finding)
}

/// The unbroken run of terms that fixes a formula. The values beyond its gaps test it.
struct Run<'a> {
    values: &'a Values,
    terms: Terms<'a>,
    budget: &'a Budget,
}

impl Run<'_> {
    fn guess(&self, modulus: Option<u64>) -> Result<Finding> {
        let count = self.values.cells.len();
        let mut is_close = false;
        let mut breaks = Vec::new();
        for checked in self.fits(modulus) {
            self.budget.try_check()?;
            let Some(formula) = self.extended(&checked) else { continue };
            breaks.extend(suspect::last_break(&checked, self.terms));
            if evidence::convinces(&checked, self.terms, count) {
                return self.conclude(&checked, formula, breaks);
            }
            is_close |= evidence::is_close(&checked, self.terms, count);
        }
        let repair = self.repair(breaks, self.terms.values.len())?;
        Ok(self.miss(is_close, repair.map(|repair| repair.suspect)))
    }

    fn simple_finders(&self) -> &'static [Finder] {
        if self.values.words.is_empty() { finders::SIMPLE } else { finders::FOR_WORDS }
    }

    /// In order of preference. The costly kinds are sought only when they are reached.
    fn fits(&self, modulus: Option<u64>) -> impl Iterator<Item = Checked> {
        let terms = self.terms;
        // A formula that takes most of the terms to fix is no simpler than another kind's short one.
        let mut simple: Vec<Checked> = candidates(terms, self.simple_finders()).collect();
        simple.sort_by_key(|checked| checked.fixed().max(terms.values.len() / 2));
        let further = if self.values.words.is_empty() { finders::FURTHER } else { &[] };
        let reduced = modulus.into_iter().filter_map(move |prime| {
            Some(Checked::new(linear::find_modulo(terms, prime)?, terms, Some(prime)))
        });
        simple.into_iter().chain(candidates(terms, further)).chain(reduced)
    }

    /// The formula, if the values outside the run agree with it.
    fn extended(&self, checked: &Checked) -> Option<Formula> {
        let mut formula = checked.formula(self.terms, &self.values.words);
        if checked.start == 0 {
            let [first, _] = self.values.cells.keys().next().expect("values are never empty");
            formula.variables[0].range = *first..=MAX_NUMBER as i64;
        }
        let run = self.terms.first..self.terms.end();
        let mut apart = self.values.cells.iter().filter(|([n, _], _)| !run.contains(n));
        let agrees = apart.all(|([n, _], value)| formula.value(&[*n]).as_ref() == Ok(value));
        agrees.then_some(formula)
    }

    /// Accepts a convincing fit, unless one wrong value passed for a long period or for a run of
    /// irregular terms.
    fn conclude(
        &self,
        checked: &Checked,
        formula: Formula,
        breaks: Vec<Correction>,
    ) -> Result<Finding> {
        let usable = self.terms.values.len();
        let fixed = checked.fixed();
        let among = if 2 * fixed > usable { usable } else { checked.irregular() };
        let suspect = self
            .repair(breaks, among)?
            .filter(|repair| repair.fixed + LEAST_SAVING <= fixed)
            .map(|repair| repair.suspect);
        let first_regular = self.terms.index(checked.irregular().min(EARLY));
        if suspect.as_ref().is_some_and(|suspect| suspect.at[0] >= first_regular) {
            return Ok(self.miss(false, suspect));
        }
        let values = self.values.clone();
        let guess = Guess { values, formula, kind: checked.fit.kind, fixed, suspect };
        Ok(Finding::Fit(Box::new(guess)))
    }

    /// The best of these corrections and of those predicted for the first `among` terms.
    fn repair(&self, mut corrections: Vec<Correction>, among: usize) -> Result<Option<Repair>> {
        let finders = self.simple_finders();
        corrections.extend(suspect::predictions(self.terms, among, finders, self.budget)?);
        suspect::best(self.values, self.terms, corrections, finders, self.budget)
    }

    fn miss(&self, is_close: bool, suspect: Option<Suspect>) -> Finding {
        Finding::Nothing(Miss {
            count: self.values.cells.len(),
            usable: self.terms.values.len(),
            is_table: false,
            is_close,
            suspect,
        })
    }
}
