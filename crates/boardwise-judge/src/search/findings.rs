//! What the trials so far have shown.

use std::collections::HashSet;

use boardwise_inputs::{Ledger, fingerprint};

use super::case::Case;
use super::hunt::Measure;
use super::trial::Trial;
use crate::fault::{Fault, Result};
use crate::report::{Covered, Report, Stage, Verdict, Warning};
use crate::task::{Origin, Task};

const MOST_EVIDENCE: usize = 4000;
/// Of each text in the evidence.
pub const BYTES_KEPT: usize = 6 << 10;

pub struct Findings {
    pub report: Report,
    /// The first failure.
    pub failure: Option<(Case, Trial)>,
    /// The first trials that were judged, cut short.
    pub evidence: Vec<Trial>,
    /// The inputs that passed all that they can be judged by.
    pub passed: HashSet<u64>,
    /// Inputs that were not tried, as the reference had been slow on their like.
    pub held_back: usize,
    /// The first input on which a folder's programs contradict each other.
    pub dispute: Option<Box<Fault>>,
    /// Of the large inputs that passed.
    pub measures: Vec<Measure>,
    /// Inputs that the validator rejected.
    rejected: usize,
    /// The stages whose names say "every", with the inputs that they stand for.
    promises: Vec<(Stage, Vec<u64>)>,
}

fn is_about_input(dispute: &Fault) -> bool {
    matches!(dispute, Fault::CheckerRejectsRight { .. } | Fault::ReferenceBlind { .. })
}

impl Findings {
    pub fn new(report: Report) -> Self {
        Self {
            report,
            failure: None,
            evidence: Vec::new(),
            passed: HashSet::new(),
            held_back: 0,
            dispute: None,
            measures: Vec::new(),
            rejected: 0,
            promises: Vec::new(),
        }
    }

    pub fn note_judged(&mut self, trial: &Trial, task: &Task) {
        if trial.passes() {
            self.report.peak = self.report.peak.max(trial.run.usage);
            self.report.spacing_differs |= task.truth.is_some() && trial.has_other_spacing();
            let is_new = (trial.is_checked || task.truth.is_none())
                && self.passed.insert(fingerprint(&trial.input));
            self.report.compared += usize::from(is_new && trial.is_checked);
        }
        let is_notable = trial.fails() || trial.run.usage.time > self.report.limits.time / 20;
        if self.evidence.len() < MOST_EVIDENCE || is_notable {
            let mut kept = trial.clone();
            for text in
                [&mut kept.input, &mut kept.run.output].into_iter().chain(&mut kept.expected)
            {
                text.truncate(BYTES_KEPT);
                text.shrink_to_fit();
            }
            kept.run.messages = String::new();
            self.evidence.push(kept);
        }
    }

    /// Takes an input that has passed.
    pub fn note_large(&mut self, case: &Case, trial: &Trial) {
        let (Some(portrait), Report { slowest, bounds, .. }) = (&case.portrait, &mut self.report)
        else {
            return;
        };
        self.measures.push(Measure::of(portrait, trial));
        let usage = trial.run.usage;
        if portrait.recipe.divisor == 1
            && slowest.as_ref().is_none_or(|(_, most)| usage.time > most.time)
        {
            *slowest = Some((portrait.clone(), usage));
        }
        for bound in &portrait.bounds {
            match bounds.iter_mut().find(|own| own.name == bound.name) {
                Some(own) => {
                    (own.reached, own.most) =
                        (own.reached.max(bound.reached), own.most.max(bound.most))
                }
                None => bounds.push(bound.clone()),
            }
        }
    }

    /// The user's own test must be valid, whereas one of a folder is passed over.
    pub fn note_invalid(&mut self, case: &Case, trial: Trial, task: &Task) -> Result<()> {
        let origin = case.origin();
        let fault = Fault::Invalid(origin.clone(), trial.run.mishap().last_words);
        match origin {
            Origin::Made | Origin::Seed(..) => self.rejected += 1,
            _ if task.package.is_none() => return Err(fault),
            _ => self.report.warnings.push(Warning::PassedOver(fault.into())),
        }
        Ok(())
    }

    /// Keeps the first, or the first that may hide a failure.
    pub fn note_dispute(&mut self, trial: Trial) {
        let disputes = self.dispute.take().into_iter().chain(trial.dispute);
        self.dispute = disputes.min_by_key(|fault| is_about_input(fault));
    }

    /// A pass needs a folder whose programs agree, but for an odd input that one of them cannot read.
    pub fn require_agreement(&self) -> Result<()> {
        const LEAST: usize = 30;
        let dispute = self
            .dispute
            .as_deref()
            .filter(|fault| !is_about_input(fault) || self.report.compared < LEAST);
        dispute.cloned().map_or(Ok(()), Err)
    }

    /// A pass on a few of the inputs that a validator let through is no pass.
    pub fn require_valid_inputs(&self) -> Result<()> {
        const LEAST: usize = 10;
        let (valid, rejected) = (self.passed.len(), self.rejected);
        let are_all = valid > 0 && self.promises.iter().any(|(stage, _)| *stage == Stage::Whole);
        if valid < LEAST && rejected > 20 * valid && !are_all {
            Err(Fault::MostlyInvalid { valid, rejected })
        } else {
            Ok(())
        }
    }

    pub fn note_on_map(&mut self, case: &Case, verdict: Verdict, task: &Task) {
        let (Some(input), Some(description)) = (&case.input, task.description()) else { return };
        let reading = &input.size().reading;
        if reading.len() == description.bounds().len() {
            let numbers = reading[usize::from(description.has_cases())..].iter();
            let numbers = numbers.map(|&number| number.try_into().expect("ranges end at 10^18"));
            self.report.small.push((numbers.collect(), verdict));
        }
    }

    pub fn note_covered(&mut self, covered: Covered, promised: Vec<u64>) {
        self.promises.extend((!promised.is_empty()).then_some((covered.stage, promised)));
        match self.report.covered.iter_mut().rfind(|own| own.stage == covered.stage) {
            Some(last) => {
                last.inputs += covered.inputs;
                last.most_values = last.most_values.max(covered.most_values);
            }
            None => self.report.covered.extend((covered.inputs > 0).then_some(covered)),
        }
    }

    fn has_kept(&self, stage: Stage) -> bool {
        let mut promised =
            self.promises.iter().filter(|(own, _)| *own == stage).flat_map(|(_, inputs)| inputs);
        promised.all(|input| self.passed.contains(input))
    }

    /// Whether every input that can be made has passed.
    pub fn has_passed_all(&self) -> bool {
        self.promises.iter().any(|(stage, _)| *stage == Stage::Whole) && self.has_kept(Stage::Whole)
    }

    /// A name that says "every" must be true.
    pub fn settle_names(&mut self, task: &Task) {
        let is_exact = task.ledger().is_none_or(Ledger::is_exact);
        self.report.is_exhaustive = is_exact && self.has_passed_all() && task.judges_any_answer();
        for place in 0..self.report.covered.len() {
            let stage = self.report.covered[place].stage;
            if !self.has_kept(stage) || stage == Stage::Whole && !is_exact {
                self.report.covered[place].stage =
                    if stage == Stage::Whole { Stage::Some } else { Stage::Tiny };
            }
        }
    }

    /// A pass that compared next to nothing is no pass.
    pub fn require_evidence(&self) -> Result<()> {
        /// Fewer inputs than these are too few, if they are also under a fifth of all.
        const LEAST_AMONG_CRASHES: usize = 30;
        const LEAST_AMONG_SLOW: usize = 10;
        let Report { compared, skipped: crashed, too_slow, .. } = self.report;
        if compared < LEAST_AMONG_CRASHES && crashed > 4 * compared {
            return Err(Fault::ReferenceMostlyCrashed { compared, crashed });
        }
        if compared < LEAST_AMONG_SLOW && too_slow + self.held_back > 4 * compared {
            return Err(Fault::ReferenceMostlySlow { compared });
        }
        let has_answer = |trial: &Trial| {
            trial.expected.as_ref().is_some_and(|text| !text.trim_ascii().is_empty())
        };
        if self.evidence.iter().any(has_answer) { Ok(()) } else { Err(Fault::ReferenceSilent) }
    }
}
