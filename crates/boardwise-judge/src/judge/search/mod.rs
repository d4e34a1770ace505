//! Tries inputs stage by stage, in a fixed order, until one fails or the time is spent.

mod cases;
mod stages;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use boardwise::{Error, Result, input::quote};

use super::Inputs;
use super::pace::Pace;
use super::trial::{Bench, Outcome, Terms, Trial};
use crate::inputs::fingerprint;
use crate::run::{Stop, pool};
use crate::{Covered, Input, Report, Stage, Verdict, around};
use cases::Case;
pub use cases::given;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// However late it starts, a stage tries this many inputs, or one at the limits.
const LEAST_PER_STAGE: usize = 4;
/// A program that crashes on all of this many has no map worth waiting for.
const GLANCE: usize = 20;
const MOST_EVIDENCE: usize = 4000;

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Search<'a> {
    pub bench: &'a Bench<'a>,
    pub report: Report,
    /// The first failure, with its input if that could be validated.
    pub failure: Option<(Option<Input>, Trial)>,
    /// The first trials that were judged, cut short.
    pub evidence: Vec<Trial>,
    /// Of the inputs on which the solution gave the right answer.
    pub passed: HashSet<u64>,
    /// Shared with the series of inputs, which runs on other threads.
    pub pace: Arc<Mutex<Pace>>,
    started: Instant,
    time: Duration,
    /// Whether the user set the time, so that it bounds the planned inputs of ranges too.
    is_hurried: bool,
    /// Whether, in this stage, an answer that was slow to come holds back inputs like it.
    heeds_pace: bool,
    drawn: HashSet<u64>,
}

impl<'a> Search<'a> {
    pub fn new(bench: &'a Bench<'a>, time: Option<Duration>) -> Self {
        Self {
            bench,
            report: Report { limits: bench.solution.limits, ..Report::new(Verdict::Accepted) },
            failure: None,
            evidence: Vec::new(),
            passed: HashSet::new(),
            pace: Default::default(),
            started: Instant::now(),
            time: time.unwrap_or(DEFAULT_TIME),
            is_hurried: time.is_some(),
            heeds_pace: true,
            drawn: HashSet::new(),
        }
    }

    pub fn patience(&self) -> Duration {
        let share = self.time.min(6 * DEFAULT_TIME) / 10;
        match lock(&self.pace).baseline {
            Some(baseline) => 3 * baseline + share.max(Duration::from_millis(200)),
            None => share.max(Duration::from_secs(1)),
        }
    }

    /// Tries cases until one fails, or until that share of the time is spent.
    fn stage(
        &mut self,
        stage: Stage,
        cases: impl Iterator<Item = Result<Case>> + Send,
        share: Option<f64>,
    ) -> Result<()> {
        if self.failure.is_some() {
            return Ok(());
        }
        let maps = stage.is_small() && matches!(self.bench.inputs, Inputs::Ranges(_));
        // The user's own ranges are tried for as long as the reference answers at all.
        self.heeds_pace = !(maps && share.is_none());
        let is_first_answer = self.passed.is_empty() && stage.is_small();
        let terms = Terms {
            is_solution_alone: stage == Stage::Limits,
            reference_patience: (self.heeds_pace && !is_first_answer).then(|| self.patience()),
            ..Terms::default()
        };
        let total = cases.size_hint().1.filter(|_| share.is_none());
        let mut drawn = std::mem::take(&mut self.drawn);
        let cases = self.worth_trying(stage, cases, share, &mut drawn);

        let mut covered = Covered { stage, inputs: 0, most_values: 0 };
        let mut tried = 0;
        let mut has_only_crashed = true;
        let outcome = self.run_all(cases, terms, |search, case, trial| {
            tried += 1;
            search.show_progress(stage, tried, total);
            has_only_crashed &= trial.verdict() == Verdict::RuntimeError;
            let is_map_done = trial.verdict().is_limit() || has_only_crashed && tried >= GLANCE;
            if maps && let Outcome::Judged(verdict) = trial.outcome {
                search.note_on_map(&case, verdict);
            }
            if trial.outcome == Outcome::Judged(Verdict::Accepted) {
                let values = case.input.as_ref().map_or(0, |input| input.size.count);
                covered.inputs += 1;
                covered.most_values = covered.most_values.max(values);
            }
            search.take(case, trial)?;
            Ok(search.failure.is_none() || maps && !is_map_done)
        });
        self.drawn = drawn;
        if let Some((_, found)) = &self.failure {
            return outcome.map_err(|error| found.add_to(error));
        }
        self.report.covered.extend((covered.inputs > 0).then_some(covered));
        outcome
    }

    /// The cases that are new, that the reference can afford, and that come in time.
    fn worth_trying<'s, I: Iterator<Item = Result<Case>> + Send>(
        &self,
        stage: Stage,
        cases: I,
        share: Option<f64>,
        drawn: &'s mut HashSet<u64>,
    ) -> impl Iterator<Item = Result<Case>> + Send + use<'s, I> {
        let deadline = share.map(|share| self.started + self.time.mul_f64(share));
        let is_alone = stage == Stage::Limits;
        let least = if is_alone { 1 } else { LEAST_PER_STAGE };
        // The time is looked at first, as making a large input takes some.
        let turns = (0..).take_while(move |&turn| {
            turn < least || deadline.is_none_or(|end| Instant::now() < end)
        });
        let pace = self.pace.clone();
        turns.zip(cases).map(|(_, case)| case).filter(move |case| match case {
            // One that the reference was too slow for is still to be tried alone.
            Ok(case) if is_alone => drawn.insert(!fingerprint(case.text())),
            Ok(case) => {
                let is_affordable = case.example.is_some()
                    || case.input.iter().all(|input| lock(&pace).allows(input));
                is_affordable && drawn.insert(fingerprint(case.text()))
            }
            Err(_) => true,
        })
    }

    fn run_all(
        &mut self,
        mut cases: impl Iterator<Item = Result<Case>> + Send,
        terms: Terms,
        mut take: impl FnMut(&mut Self, Case, Trial) -> Result<bool>,
    ) -> Result<()> {
        let bench = self.bench;
        let attempt = |case: &Result<Case>, stop: Stop| {
            let case = case.as_ref().map_err(Error::clone)?;
            bench.attempt(case.text(), case.example.as_ref(), terms, stop)
        };
        let mut waiting = Vec::new();
        loop {
            let mut slow = None;
            let mut put_back = waiting.into_iter();
            waiting = pool::in_order(
                put_back.by_ref().chain(cases.by_ref()),
                bench.budget,
                attempt,
                |case, trial| {
                    if trial.outcome != Outcome::Judged(Verdict::TimeLimit) {
                        return take(self, case?, trial);
                    }
                    slow = Some(case);
                    Ok(false)
                },
            )?;
            waiting.extend(put_back);
            // Its neighbours may have slowed it, so a slow run is repeated alone.
            let Some(case) = slow else { return Ok(()) };
            bench.budget.report("confirming a slow run", 0, 1);
            let trial = attempt(&case, &|| bench.budget.check().is_err())?;
            if !take(self, case?, trial)? {
                return Ok(());
            }
        }
    }

    fn show_progress(&self, stage: Stage, tried: usize, total: Option<usize>) {
        match total {
            Some(total) => self.bench.budget.report(stage.to_string(), tried as u64, total as u64),
            None => {
                let seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
                let spent = seconds(self.started.elapsed().min(self.time));
                self.bench.budget.report(
                    format!("s, {stage} ({tried})"),
                    spent,
                    seconds(self.time),
                );
            }
        }
    }

    fn note_on_map(&mut self, case: &Case, verdict: Verdict) {
        let (Some(input), Some(description)) = (&case.input, self.bench.inputs.description())
        else {
            return;
        };
        if input.size.reading.len() == description.space.bounds.len() {
            let numbers = input.size.reading[usize::from(description.has_cases())..].iter();
            let numbers = numbers.map(|&number| number.try_into().expect("ranges end at 10^18"));
            self.report.small.push((numbers.collect(), verdict));
        }
    }

    fn take(&mut self, case: Case, trial: Trial) -> Result<()> {
        match trial.outcome {
            // Trouble with the reference does not undo a failure that is being mapped.
            Outcome::ReferenceCrashed | Outcome::ReferenceGaveOut if self.failure.is_some() => {}
            Outcome::ReferenceCrashed
                if self.bench.may_be_invalid()
                    && case.example.as_ref().is_none_or(|own| own.output.is_none()) =>
            {
                self.report.skipped += 1;
            }
            Outcome::ReferenceGaveOut if !self.passed.is_empty() || case.example.is_some() => {
                self.report.too_slow += 1;
                case.input.iter().for_each(|input| lock(&self.pace).note_slow(input));
            }
            Outcome::ReferenceCrashed | Outcome::ReferenceGaveOut => {
                return Err(self.reference_trouble(&trial));
            }
            Outcome::Judged(_) => {
                self.note_pace(&case, &trial);
                self.note_judged(&trial);
                if trial.fails() && self.failure.is_none() {
                    self.failure = Some((case.input, trial));
                }
            }
        }
        Ok(())
    }

    fn note_pace(&mut self, case: &Case, trial: &Trial) {
        let (Some(input), Some(time)) = (&case.input, trial.reference_time) else { return };
        let mut pace = lock(&self.pace);
        let baseline = pace.baseline.map_or(time, |least| least.min(time));
        pace.baseline = Some(baseline);
        let slow = 2 * baseline + (self.time / 25).max(Duration::from_millis(100));
        if self.heeds_pace && time > slow {
            pace.note_slow(input);
        } else {
            pace.note_quick(input);
        }
    }

    pub fn note_judged(&mut self, trial: &Trial) {
        if !trial.fails() {
            self.report.peak = self.report.peak.max(trial.run.usage);
            self.report.spacing_differs |= trial.has_other_spacing();
            self.passed.extend(trial.expected.is_some().then(|| fingerprint(&trial.input)));
        }
        let is_notable = trial.fails() || trial.run.usage.time > self.report.limits.time / 20;
        if self.evidence.len() < MOST_EVIDENCE || is_notable {
            let mut kept = trial.clone();
            for text in [&mut kept.input, &mut kept.run.output, &mut kept.run.messages]
                .into_iter()
                .chain(&mut kept.expected)
            {
                *text = around(text, 0);
            }
            self.evidence.push(kept);
        }
    }

    /// A pass that compared nothing is no pass.
    fn require_some_answer(&self) -> Result<()> {
        let has_answer =
            |trial: &Trial| trial.expected.as_ref().is_some_and(|text| !text.trim().is_empty());
        if self.failure.is_some() || self.evidence.iter().any(has_answer) {
            return Ok(());
        }
        if self.report.too_slow > 0 {
            return Err(Error::OutOfTime(
                "the reference was too slow on every input; give it smaller ones, or raise --for"
                    .into(),
            ));
        }
        let cause = if self.report.skipped > 0 { "crashed" } else { "printed nothing" };
        Err(Error::Invalid(format!(
            "the reference {cause} on every input, so nothing was compared; mend it"
        )))
    }

    fn reference_trouble(&self, trial: &Trial) -> Error {
        let what = format!(
            "the reference {} on the input {}, so the solution could not be judged there \
             (it passed the {} inputs before)",
            trial.run.ending,
            quote(trial.input.trim()),
            self.passed.len()
        );
        let narrow = match self.bench.inputs {
            Inputs::Ranges(_) => "narrow the ranges",
            Inputs::Described(_) => "add the constraint that this input breaks,",
            Inputs::Unknown => "mend the input",
        };
        match trial.verdict() {
            Verdict::TimeLimit => {
                Error::OutOfTime(format!("{what}; {narrow} or raise --time-limit"))
            }
            Verdict::MemoryLimit => {
                Error::TooLarge(format!("{what}; {narrow} or raise --memory-limit"))
            }
            Verdict::OutputLimit => {
                Error::TooLarge(format!("{what}; {narrow} or mend the reference"))
            }
            _ => Error::Invalid(format!(
                "{what}; {narrow} or mend the reference{}",
                trial.run.last_words()
            )),
        }
    }
}
