//! Takes one step of the search: draws its inputs, tries them on all cores, and notes how they did.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::bench::{Bench, Way};
use super::case::Case;
use super::drawing::Drawing;
use super::findings::Findings;
use super::stages::{Goal, Step};
use super::trial::{Outcome, Trial};
use crate::fault::{Fault, Result};
use crate::program::{Stop, pool};
use crate::report::{Activity, Covered, Ending, Report, Stage, Verdict, Warning};
use crate::task::Test;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// A program that crashes on all of this many has no map worth waiting for.
const GLANCE: usize = 20;
/// A generator writes what chance never does, so its first inputs are examples for the large ones.
const GENERATED_LESSONS: usize = 10;

pub struct Search<'a> {
    pub bench: &'a Bench<'a>,
    pub findings: Findings,
    started: Instant,
    time: Duration,
    drawn: HashSet<u64>,
}

/// How long the reference is waited for, in a search of this length.
fn patience(bench: &Bench, time: Duration) -> Duration {
    let share = time.min(6 * DEFAULT_TIME) / 10;
    match bench.pace.lock().baseline {
        Some(baseline) => 3 * baseline + share.max(Duration::from_millis(200)),
        None => share.max(Duration::from_secs(1)),
    }
}

impl<'a> Search<'a> {
    pub fn new(bench: &'a Bench<'a>, report: Report, time: Option<Duration>) -> Self {
        let report = Report { limits: bench.solution.limits(), ..report };
        Self {
            bench,
            findings: Findings::new(report),
            started: Instant::now(),
            time: time.unwrap_or(DEFAULT_TIME),
            drawn: HashSet::new(),
        }
    }

    pub fn patience(&self) -> Duration {
        patience(self.bench, self.time)
    }

    pub fn deadline(&self, share: f64) -> Instant {
        self.started + self.time.mul_f64(share)
    }

    /// Whether there is nothing more to look for.
    pub fn is_over(&self) -> bool {
        self.findings.failure.is_some() || self.findings.has_passed_all()
    }

    /// Does work that takes nothing from the search's time.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let before = Instant::now();
        let done = work();
        self.started += before.elapsed();
        done
    }

    /// Tries a step's cases until one fails, or until its share is spent.
    pub fn take_step(
        &mut self,
        Step { stage, goal, cases, share, promised, needs }: Step,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        // The user's own ranges are tried for as long as the reference answers at all.
        // A folder's reference is meant to be quick enough for anything.
        let (bench, time, is_of_folder) =
            (self.bench, self.time, self.bench.task.package.is_some());
        let is_large = goal == Goal::Endurance;
        let heeds_pace = !(goal == Goal::Map && share.is_none()
            || is_of_folder && stage == Stage::Given
            || is_large);
        let is_trusted = match stage {
            Stage::Given | Stage::Generated => is_of_folder && stage == Stage::Given,
            Stage::Recalled => false,
            _ => bench.cast.runs_backwards(bench.task),
        };
        self.off_the_clock(|| bench.cast.generators.prepare(&needs, bench.options))?;
        let began = Instant::now();
        let way = || {
            let is_first_answer = stage.is_small() && bench.pace.lock().baseline.is_none();
            let reference_patience = match (is_large, is_of_folder) {
                (true, true) => Some(bench.solution.limits().time),
                (true, false) => Some(patience(bench, time)),
                (false, _) => (heeds_pace && !is_first_answer).then(|| patience(bench, time)),
            };
            Way { is_trusted, is_large, reference_patience, ..Way::default() }
        };
        let total = cases.size_hint().1.filter(|_| share.is_none());
        let judged = AtomicUsize::new(0);
        let limit = share.map(|share| (share, self.deadline(share.ends_by)));
        let drawn = std::mem::take(&mut self.drawn);
        let mut drawing = Drawing::new(cases, limit, goal, self.bench, &judged, drawn);

        let mut covered = [stage, Stage::AnsweredLimits].map(|stage| Covered {
            stage,
            inputs: 0,
            most_values: 0,
        });
        let (mut tried, mut has_only_crashed) = (0, true);
        self.show_progress(stage, 0, total);
        let outcome = self.run_all(&mut drawing, way, |search, case, trial| {
            tried += 1;
            search.show_progress(stage, tried, total);
            has_only_crashed &= trial.verdict() == Verdict::RuntimeError;
            let is_map_done = trial.verdict().is_limit() || has_only_crashed && tried >= GLANCE;
            // At the limits, there are no smaller inputs to wait for.
            let is_spent = trial.outcome == Outcome::ReferenceGaveOut && goal == Goal::Endurance;
            if is_spent || matches!(trial.outcome, Outcome::Judged(_) | Outcome::Disputed) {
                judged.fetch_add(1, Relaxed);
            }
            if let (Outcome::Judged(verdict), Goal::Map) = (trial.outcome, goal) {
                search.findings.note_on_map(&case, verdict, search.bench.task);
            }
            if trial.passes() {
                let covered = &mut covered[usize::from(stage == Stage::Limits && trial.is_checked)];
                covered.inputs += 1;
                covered.most_values = covered.most_values.max(case.count());
                search.findings.note_large(&case, &trial);
                if stage == Stage::Generated && tried <= GENERATED_LESSONS {
                    bench.cast.learn(bench.task, case.bytes());
                }
            }
            search.take(case, trial, heeds_pace)?;
            Ok(search.findings.failure.is_none() || goal == Goal::Map && !is_map_done)
        });
        self.findings.held_back += drawing.held_back;
        if let Some((runs, different)) =
            drawing.repeats().filter(|_| stage == Stage::Generated && !is_of_folder)
        {
            self.findings.report.warnings.push(Warning::GeneratorRepeats { runs, different });
        }
        self.drawn = drawing.drawn;
        if stage == Stage::Given {
            // A brute force can spend long on a large sample, and the search still needs its time.
            self.started += began.elapsed();
        }
        if let Some((_, found)) = &self.findings.failure {
            return outcome.map_err(|fault| found.add_to(fault));
        }
        self.findings.note_covered(covered[1], Vec::new());
        self.findings.note_covered(covered[0], promised);
        outcome
    }

    fn run_all(
        &mut self,
        mut cases: impl Iterator<Item = Result<Case>> + Send,
        way: impl Fn() -> Way + Sync,
        mut take: impl FnMut(&mut Self, Case, Trial) -> Result<bool>,
    ) -> Result<()> {
        let bench = self.bench;
        let attempt = |case: &Result<Case>, way: Way, stop: Stop| {
            let case = case.as_ref().map_err(Fault::clone)?;
            let way = Way { is_solution_alone: case.is_unanswered, ..way };
            let tried = bench.attempt(case.bytes(), case.test.as_ref(), way, stop);
            // The mark is the editor's, and is no fault of either program.
            match &case.test {
                Some(test)
                    if Test::is_marked(&test.input)
                        && !stop()
                        && !tried.as_ref().is_ok_and(Trial::passes) =>
                {
                    Err(Fault::MarkedInput(test.origin.clone()))
                }
                _ => tried,
            }
        };
        let mut waiting = Vec::new();
        loop {
            let mut slow = None;
            let mut put_back = waiting.into_iter();
            waiting = pool::in_order(
                put_back.by_ref().chain(cases.by_ref()),
                bench.budget,
                |case, stop| attempt(case, way(), stop),
                |case, trial| {
                    if trial.outcome != Outcome::Judged(Verdict::TimeLimit) {
                        return take(self, case?, trial);
                    }
                    slow = Some((case, trial));
                    Ok(false)
                },
            )?;
            waiting.extend(put_back);
            // Its neighbours may have slowed it, so a slow run is repeated alone.
            let Some((case, first)) = slow else { return Ok(()) };
            bench.options.announce(Activity::ConfirmingSlowRun);
            let alone = attempt(&case, Way { is_fresh: true, ..way() }, &|| bench.is_stopped())?;
            // No neighbour makes a program sleep, or use four times the CPU time.
            let is_unsteady = alone.passes()
                && (matches!(first.run.ending, Ending::Stalled(_))
                    || alone.run.usage.time < bench.solution.limits().time / 4);
            if !take(self, case?, if is_unsteady { first.unsteady() } else { alone })? {
                return Ok(());
            }
        }
    }

    fn show_progress(&self, stage: Stage, tried: usize, total: Option<usize>) {
        let percent = 100.0 * self.started.elapsed().div_duration_f64(self.time).min(1.0);
        let (done, total) = total.map_or((percent as usize, 100), |total| (tried, total));
        self.bench.options.report(Activity::Trying(stage, tried), done as u64, total as u64);
    }

    fn take(&mut self, case: Case, trial: Trial, heeds_pace: bool) -> Result<()> {
        let (task, findings) = (self.bench.task, &mut self.findings);
        let is_known_valid = case.test.as_ref().is_some_and(|test| test.answer.is_some());
        match trial.outcome {
            // Trouble with the reference does not undo a failure that is being mapped.
            Outcome::ReferenceCrashed | Outcome::ReferenceGaveOut if findings.failure.is_some() => {
            }
            Outcome::Invalid => return findings.note_invalid(&case, trial, task),
            Outcome::Disputed => findings.note_dispute(trial),
            Outcome::ReferenceCrashed
                if (task.may_be_invalid() || task.package.is_some()) && !is_known_valid =>
            {
                findings.report.skipped += 1
            }
            Outcome::ReferenceGaveOut
                if !findings.passed.is_empty() || case.test.is_some() || task.package.is_some() =>
            {
                findings.report.too_slow += 1;
                // A recursion that is stopped costs little, and may be a bug that larger inputs lack.
                if let Some(input) = case.input.as_ref().filter(|_| !trial.run.is_too_deep()) {
                    self.bench.pace.lock().note_slow(input);
                }
            }
            Outcome::ReferenceCrashed | Outcome::ReferenceGaveOut => {
                return Err(Fault::ReferenceFailed {
                    mishap: trial.run.mishap(),
                    input: trial.input,
                    passed: findings.passed.len(),
                    origin: case.origin(),
                    is_of_ranges: task.is_of_ranges(),
                });
            }
            Outcome::Judged(_) => {
                findings.note_judged(&trial, task);
                self.note_pace(&case, &trial, heeds_pace);
                if trial.fails() && self.findings.failure.is_none() {
                    self.findings.failure = Some((case, trial));
                }
            }
        }
        Ok(())
    }

    fn note_pace(&self, case: &Case, trial: &Trial, heeds_pace: bool) {
        let (Some(input), mut pace) = (&case.input, self.bench.pace.lock()) else { return };
        let Some(time) = trial.reference_time else {
            let gave_out = case.portrait.is_some()
                && !case.is_unanswered
                && self.bench.cast.reference.is_some();
            return if gave_out {
                pace.note_slow(input)
            };
        };
        let baseline = pace.baseline.map_or(time, |least| least.min(time));
        pace.baseline = Some(baseline);
        let slow = 2 * baseline + (self.time / 25).max(Duration::from_millis(100));
        if heeds_pace && time > slow { pace.note_slow(input) } else { pace.note_quick(input) }
    }
}
