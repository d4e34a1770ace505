//! Answers the shrinker's questions by running the programs.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use boardwise_inputs::{Answer, Input, Oracle, Size, Supply, fingerprint};

use super::bench::Way;
use super::runner::Search;
use super::trial::{Outcome, Trial};
use crate::fault::{Fault, Result};
use crate::program::{Stop, pool};
use crate::report::{Activity, Verdict};

/// An input that needs its size would otherwise be worried at for hours.
const LONGEST: Duration = Duration::from_secs(40);
/// For a failure at a limit, where each failing run takes the whole limit.
const LONGEST_AT_A_LIMIT: Duration = Duration::from_secs(10);
/// For a large input, without a real gain. A pattern can then be told in its place.
const LONGEST_STALL: Duration = Duration::from_secs(2);
/// Past this many values, a crash or a limit is looked for without the reference.
pub const MANY_VALUES: usize = 1000;

/// An input that was shrunk before an edit gets this many tries to show that it can be shrunk more.
const HASTY_TRIES: usize = 24;
/// Or fewer, of programs that take this long over them.
const HASTY_TIME: Duration = Duration::from_millis(100);

/// When shrinking may end early.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Full,
    /// When it stalls on a large input.
    UntilStalled,
    /// When its first tries gain nothing.
    Hasty,
}

pub struct Shrunk {
    pub input: Input,
    pub trial: Trial,
    pub is_smallest: bool,
    /// Whether it is still large, as time ran out.
    pub has_stalled: bool,
}

pub fn shrink(
    search: &mut Search,
    supply: &dyn Supply,
    input: Input,
    trial: Trial,
    effort: Effort,
) -> Result<Shrunk> {
    let bench = search.bench;
    let is_at_limit = trial.verdict().is_limit();
    let way = Way {
        is_solution_alone: false,
        is_trusted: false,
        is_fresh: false,
        is_large: trial.overflow.is_some(),
        reference_patience: Some(
            search.patience().max(3 * trial.reference_time.unwrap_or_default()),
        ),
        // A smaller input that hangs is another bug, and a slow one to shrink.
        solution_patience: (!is_at_limit)
            .then(|| 5 * trial.run.usage.time + Duration::from_secs(1)),
    };
    let deadline = Instant::now() + if is_at_limit { LONGEST_AT_A_LIMIT } else { LONGEST };
    let gain = (effort == Effort::UntilStalled)
        .then(|| (Size { reading: Vec::new(), ..*input.size() }, Instant::now()));
    let mut prober = Prober {
        search,
        way,
        deadline,
        gain,
        haste: (effort == Effort::Hasty).then(|| (HASTY_TRIES, Instant::now() + HASTY_TIME)),
        best: trial.clone(),
        unsure: HashSet::new(),
        fault: None,
    };
    let shrunk = supply.shrink(input, &mut prober);
    let has_stalled = prober.has_stalled();
    let Prober { best, fault, .. } = prober;
    if let Some(fault) = fault {
        return Err(best.add_to(fault));
    }

    // The last trial may have had neighbours or a short wait. This one has neither.
    let needs_another = best.verdict() == Verdict::TimeLimit && best.input != trial.input;
    if !needs_another {
        return Ok(Shrunk {
            input: shrunk.input,
            trial: best,
            is_smallest: shrunk.is_smallest,
            has_stalled,
        });
    }
    let way = Way {
        is_solution_alone: best.expected.is_none(),
        is_fresh: true,
        solution_patience: None,
        ..way
    };
    let again = bench
        .attempt(&best.input, None, way, &|| bench.is_stopped())
        .map_err(|fault| best.add_to(fault))?;
    if again.passes() {
        return Ok(Shrunk { input: shrunk.input, trial, is_smallest: false, has_stalled });
    }
    let trial = if again.fails() { again } else { best };
    Ok(Shrunk { input: shrunk.input, trial, is_smallest: shrunk.is_smallest, has_stalled })
}

struct Prober<'a, 'b> {
    search: &'a mut Search<'b>,
    way: Way,
    deadline: Instant,
    /// For an input that may stall: its size after the last real gain, and when that was.
    gain: Option<(Size, Instant)>,
    /// Until a smaller input fails: the tries that are left, and when they end.
    haste: Option<(usize, Instant)>,
    best: Trial,
    /// Inputs that did not fail, and were not fully judged either.
    unsure: HashSet<u64>,
    /// What stopped the shrinking, if something did.
    fault: Option<Fault>,
}

impl Oracle for Prober<'_, '_> {
    fn first_failing(&mut self, inputs: &[Input]) -> Answer {
        self.probe(inputs).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            Answer::Stop
        })
    }

    fn is_in_haste(&self) -> bool {
        self.haste.is_some()
    }
}

impl Prober<'_, '_> {
    fn has_stalled(&self) -> bool {
        let is_late =
            |since: &Instant| since.elapsed() > LONGEST_STALL || Instant::now() > self.deadline;
        self.gain.as_ref().is_some_and(|(size, since)| size.count > MANY_VALUES && is_late(since))
    }

    fn note_gain(&mut self, now: &Size) {
        if let Some((size, since)) = &mut self.gain
            && (now.count < size.count - size.count / 50 || now.sum < size.sum / 2)
        {
            (size.count, size.sum, *since) = (now.count, now.sum, Instant::now());
        }
    }

    /// Where usage climbs gradually to a limit, the exact crossing differs from run to run.
    fn is_near_limit(&self, passing: &Trial) -> bool {
        let (used, limits) = (passing.run.usage, self.search.findings.report.limits);
        let least =
            self.search.findings.evidence.first().map(|first| first.run.usage).unwrap_or_default();
        match self.best.verdict() {
            Verdict::TimeLimit => used.time.saturating_sub(least.time) > limits.time / 8,
            Verdict::MemoryLimit => used.memory.saturating_sub(least.memory) > limits.memory / 8,
            _ => false,
        }
    }

    fn probe(&mut self, inputs: &[Input]) -> Result<Answer> {
        let bench = self.search.bench;
        let is_unsure = |input: &Input| self.unsure.contains(&fingerprint(input.text()));
        let mut answer =
            if inputs.iter().any(is_unsure) { Answer::Unsure } else { Answer::AllPass };
        let is_new = |(_, input): &(usize, &Input)| {
            !is_unsure(input) && !self.search.findings.passed.contains(&fingerprint(input.text()))
        };
        let new: Vec<(usize, &Input)> = inputs.iter().enumerate().filter(is_new).collect();
        if Instant::now() > self.deadline || self.has_stalled() {
            return Ok(Answer::Stop);
        }
        if new.is_empty() {
            return Ok(bench.budget.check().map(|()| answer)?);
        }
        if let Some((left, end)) = &mut self.haste {
            if *left == 0 || *left < HASTY_TRIES && Instant::now() > *end {
                return Ok(Answer::Stop);
            }
            *left = left.saturating_sub(new.len());
        }

        let way = self.way;
        let needs_reference = self.best.verdict() == Verdict::WrongAnswer;
        let attempt = |(_, input): &(usize, &Input), stop: Stop| {
            let alone = Way { is_solution_alone: true, ..way };
            if !needs_reference
                && (input.size().count > MANY_VALUES || !bench.pace.lock().allows(input))
            {
                return bench.attempt(input.text().as_bytes(), None, alone, stop);
            }
            match bench.attempt(input.text().as_bytes(), None, way, stop)? {
                trial if trial.outcome == Outcome::ReferenceGaveOut && !needs_reference => {
                    bench.pace.lock().note_slow(input);
                    bench.attempt(input.text().as_bytes(), None, alone, stop)
                }
                trial => Ok(trial),
            }
        };
        pool::in_order(new.into_iter(), bench.budget, attempt, |(place, input), trial| {
            bench.options.announce(Activity::Shrinking(self.best.input.len()));
            let is_another_bug = trial.verdict().is_limit() && !self.best.verdict().is_limit();
            if trial.fails() && !is_another_bug {
                self.search.findings.note_judged(&trial, bench.task);
                (self.best, self.haste) = (trial, None);
                self.note_gain(input.size());
                answer = Answer::Fails(place);
                return Ok(false);
            }
            if trial.outcome == Outcome::Invalid {
                return Ok(true);
            }
            let has_passed = trial.passes();
            if has_passed {
                self.search.findings.note_judged(&trial, bench.task);
            }
            if !has_passed || !trial.is_checked && bench.task.truth.is_some() {
                self.unsure.insert(fingerprint(input.text()));
                answer = Answer::Unsure;
            }
            if has_passed && self.is_near_limit(&trial) {
                answer = Answer::Stop;
            }
            Ok(!matches!(answer, Answer::Stop))
        })?;
        Ok(answer)
    }
}
