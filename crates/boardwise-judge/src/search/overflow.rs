//! Finds an overflow on a large input whose answer nothing can check.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use bstr::BString;

use super::bench::Bench;
use super::findings::BYTES_KEPT;
use super::trial::{Outcome, Trial};
use crate::fault::Result;
use crate::program::{Checked, Stop};
use crate::report::{Ending, Verdict};

pub struct Overflows<'a> {
    checked: &'a Checked,
    /// Some inputs on which the solution's answer was right.
    answered: OnceLock<Vec<BString>>,
    /// The lines that overflow on those, as a hash is meant to.
    harmless: OnceLock<BTreeSet<usize>>,
}

impl<'a> Overflows<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        Self { checked, answered: OnceLock::new(), harmless: OnceLock::new() }
    }

    pub fn learn(&self, evidence: &[Trial]) {
        const MOST: usize = 20;
        let is_whole =
            |own: &&Trial| own.is_checked && own.passes() && own.input.len() < BYTES_KEPT;
        let mut inputs: Vec<&BString> =
            evidence.iter().filter(is_whole).map(|own| &own.input).collect();
        inputs.sort_by_key(|own| own.len());
        self.answered.get_or_init(|| inputs.into_iter().rev().take(MOST).cloned().collect());
    }
}

impl Bench<'_> {
    /// A trial that passed unchecked, which fails after all if a signed number overflows in it.
    pub fn with_overflow(&self, mut trial: Trial, stop: Stop) -> Result<Trial> {
        let Overflows { checked, answered, harmless } = &self.overflows;
        let lines = |input: &[u8], stop: Stop| checked.faulty_lines(input, self.options, stop);
        let mut found = lines(&trial.input, stop)?;
        found.retain(|own| own.is_overflow());
        if found.is_empty() {
            return Ok(trial);
        }
        if harmless.get().is_none() {
            let mut seen = BTreeSet::new();
            for input in answered.get().into_iter().flatten() {
                seen.extend(lines(input, &|| self.is_stopped())?.into_iter().map(|own| own.line));
            }
            harmless.get_or_init(|| seen);
        }
        // What follows a harmless overflow may only be its consequence.
        if found.iter().all(|own| harmless.get().is_some_and(|lines| !lines.contains(&own.line))) {
            trial.outcome = Outcome::Judged(Verdict::RuntimeError);
            trial.run.ending = Ending::Overflowed;
            trial.overflow = found.into_iter().next().map(Box::new);
        }
        Ok(trial)
    }
}
