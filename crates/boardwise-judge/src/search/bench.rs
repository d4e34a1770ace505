//! The programs of a task, and one trial of them.

use std::time::Duration;

use boardwise::Budget;
use boardwise_inputs::{Input, Supply};
use bstr::{BString, ByteSlice};

use super::cast::Cast;
use super::matching::Rule;
use super::overflow::Overflows;
use super::pace::SharedPace;
use super::trial::{Outcome, Trial};
use super::vetting::Witness;
use crate::fault::{Fault, Result, Role};
use crate::options::Options;
use crate::program::{Checked, Job, LONGEST_OUTPUT, Program, Ruling, Run, SHORT_OUTPUT, Stop};
use crate::report::{Ending, Usage, Verdict, Warning};
use crate::task::{Task, Test};

pub struct Bench<'a> {
    pub task: &'a Task,
    pub solution: Program,
    pub cast: Cast,
    pub witness: Witness,
    pub overflows: Overflows<'a>,
    pub pace: SharedPace,
    pub options: &'a Options,
    pub budget: &'a Budget,
    pub rule: Rule,
}

/// How an input is tried. A duration is less CPU time than the program's limit.
#[derive(Clone, Copy, Default)]
pub struct Way {
    /// Whether the reference is spared.
    pub is_solution_alone: bool,
    /// Whether the input is so likely valid that the validator is asked only if it fails.
    pub is_trusted: bool,
    /// Whether each program must have a process of its own.
    pub is_fresh: bool,
    /// Whether the solution is still tried where the reference gives out, and is then watched for overflow.
    pub is_large: bool,
    pub reference_patience: Option<Duration>,
    pub solution_patience: Option<Duration>,
}

/// What an output is held against.
#[derive(Clone)]
pub enum Against {
    Answer(BString),
    /// An answer that its explanation may follow.
    CopiedAnswer(BString),
    /// A checker with no reference, if there is one; and otherwise nothing.
    Nothing,
}

impl Against {
    fn of(test: Option<&Test>) -> Self {
        match test.and_then(|test| Some((test.answer.clone()?, test.may_run_on))) {
            Some((answer, false)) => Self::Answer(answer),
            Some((answer, true)) => Self::CopiedAnswer(answer),
            None => Self::Nothing,
        }
    }

    fn answer(&self) -> Option<&BString> {
        match self {
            Self::Answer(answer) | Self::CopiedAnswer(answer) => Some(answer),
            Self::Nothing => None,
        }
    }
}

impl<'a> Bench<'a> {
    /// `checked` is the solution's build that watches for overflow.
    pub fn new(
        task: &'a Task,
        cast: Cast,
        witness: Witness,
        solution: Program,
        checked: &'a Checked,
        options: &'a Options,
    ) -> Self {
        Self {
            task,
            solution,
            overflows: Overflows::new(checked),
            cast,
            witness,
            pace: SharedPace::default(),
            options,
            budget: &options.budget,
            rule: Rule::of(task),
        }
    }

    pub fn supply(&self) -> Option<&dyn Supply> {
        self.cast.supply(self.task)
    }

    /// That supply, if it can make inputs and not only shrink them.
    pub fn maker(&self) -> Option<&dyn Supply> {
        self.supply()
            .filter(|_| self.cast.runs_backwards(self.task) || self.task.description().is_some())
    }

    pub fn warnings(&self) -> Vec<Warning> {
        // How a folder's programs are built is nothing that the user could act on.
        let of_helpers = match &self.task.package {
            Some(package) => package.warnings.clone(),
            None => {
                let checker = self.cast.checker.as_ref().map(|own| &own.program);
                self.cast.reference.iter().chain(checker).flat_map(Program::warnings).collect()
            }
        };
        let of_helpers = of_helpers.into_iter().chain(self.cast.generators.warnings());
        let of_helpers = of_helpers.filter(|warning| !matches!(warning, Warning::LowStack { .. }));
        self.solution.warnings().into_iter().chain(of_helpers).collect()
    }

    /// Whether the reference has been quick enough on the like of an input. A folder's is meant to be.
    pub fn affords(&self, input: &Input) -> bool {
        self.task.package.is_some() || self.pace.lock().allows(input)
    }

    pub fn is_stopped(&self) -> bool {
        self.budget.check().is_err()
    }

    /// A wrong answer from a warm run is tried again in fresh processes. If it then passes, it
    /// still counts, unless being warm was all that made it.
    pub fn try_valid(
        &self,
        input: &[u8],
        test: Option<&Test>,
        way: Way,
        stop: Stop,
    ) -> Result<Trial> {
        let trial = self.run_both(input, test, way, stop)?;
        let is_warm = trial.run.is_warm || trial.is_answer_warm;
        if !(is_warm && trial.outcome == Outcome::Judged(Verdict::WrongAnswer)) {
            return Ok(trial);
        }
        let fresh = self.run_both(input, test, Way { is_fresh: true, ..way }, stop)?;
        if !fresh.passes() {
            return Ok(if fresh.fails() { fresh } else { trial });
        }
        if let (Some(reference), Some(before), Some(after)) =
            (&self.cast.reference, &trial.expected, &fresh.expected)
            && self.cast.checker.is_none()
            && self.rule.difference(after, before).is_some()
        {
            let [before, after] =
                [before, after].map(|output| Run { output: output.clone(), ..Run::default() });
            return match reference.is_artifact(&before, &after, reference_job(input, way), stop)? {
                true => Ok(fresh),
                false => Err(Fault::ReferenceUnsteady { input: input.into() }),
            };
        }
        let job = solution_job(input, trial.expected.as_ref(), way);
        let is_artifact = trial.run.is_like(&fresh.run)
            || self.solution.is_artifact(&trial.run, &fresh.run, job, stop)?;
        Ok(if is_artifact { fresh } else { trial.unsteady() })
    }

    fn run_both(&self, input: &[u8], test: Option<&Test>, way: Way, stop: Stop) -> Result<Trial> {
        if let Some(problem) = self.task.problem() {
            let answer = problem.solve(&input.to_str_lossy()).expect("only valid inputs are tried");
            return self.judge(input, Against::Answer(answer.into()), way, stop);
        }
        let Some(reference) = &self.cast.reference else {
            return self.judge(input, Against::of(test), way, stop);
        };
        let mut alone = None;
        // A folder's validator may allow more than its problem does, which its reference would show.
        if way.is_solution_alone && self.task.package.is_none() {
            let trial = self.judge(input, Against::Nothing, way, stop)?;
            // The reference may crash on it too, or print as much.
            let may_be_excused = self.task.may_be_invalid()
                || trial.verdict() == Verdict::OutputLimit
                || trial.overflow.is_some();
            if !trial.fails() || !may_be_excused {
                return Ok(trial);
            }
            alone = Some(trial);
        }

        let run = self.ask(reference, input, way, stop)?;
        // The arrays of a brute force are often too short for the limits.
        let is_outgrown =
            way.is_large && self.task.package.is_none() && !self.task.may_be_invalid();
        let gave_out = run.ending.verdict().is_limit() || run.is_too_deep() || is_outgrown;
        match (run.ending == Ending::Normal, gave_out, alone) {
            (false, false, _) => Ok(Trial::of(input, Outcome::ReferenceCrashed, run)),
            (_, _, Some(_)) if matches!(run.ending, Ending::Flooded(_)) => {
                Ok(Trial::of(input, Outcome::ReferenceGaveOut, run))
            }
            (true, _, Some(trial)) if trial.overflow.is_some() => {
                self.judge(input, Against::Answer(run.output), way, stop)
            }
            (is_answered, _, Some(trial)) => {
                Ok(Trial { expected: is_answered.then_some(run.output), ..trial })
            }
            (false, true, None) => match Against::of(test) {
                known @ Against::Answer(_) => self.judge(input, known, way, stop),
                _ if way.is_large
                    && self.task.package.is_none()
                    && !matches!(run.ending, Ending::Flooded(_)) =>
                {
                    self.judge(input, Against::Nothing, way, stop)
                }
                _ => Ok(Trial::of(input, Outcome::ReferenceGaveOut, run)),
            },
            (true, _, None) => {
                test.map_or(Ok(()), |test| self.hold_reference_to(test, &run.output, stop))?;
                let trial = self.judge(input, Against::Answer(run.output), way, stop)?;
                if self.task.package.is_some() && self.is_near_limit(trial.verdict(), run.usage) {
                    return Ok(Trial { outcome: Outcome::ReferenceGaveOut, ..trial });
                }
                Ok(Trial {
                    reference_time: Some(run.usage.time),
                    is_answer_warm: run.is_warm,
                    ..trial
                })
            }
        }
    }

    /// Whether the reference has itself used half of the limit that the solution passed.
    fn is_near_limit(&self, verdict: Verdict, used: Usage) -> bool {
        let limits = self.solution.limits();
        verdict == Verdict::TimeLimit && used.time > limits.time / 2
            || verdict == Verdict::MemoryLimit && used.memory > limits.memory / 2
    }

    pub fn ask(&self, reference: &Program, input: &[u8], way: Way, stop: Stop) -> Result<Run> {
        let mut run = reference
            .run(reference_job(input, way), stop)
            .map_err(|fault| fault.of(Role::Reference))?;
        // Only queries can have nothing to answer, and ranges have none.
        if run.ending == Ending::Normal
            && run.output.trim_ascii().is_empty()
            && self.task.is_of_ranges()
        {
            run.ending = Ending::Silent;
        }
        Ok(run)
    }

    pub fn judge(&self, input: &[u8], against: Against, way: Way, stop: Stop) -> Result<Trial> {
        let expected = against.answer();
        let run = self.solution.run(solution_job(input, expected, way), stop)?;
        let mut trial = Trial::of(input, Outcome::Judged(run.ending.verdict()), run);
        let got = &trial.run.output;
        let checker =
            self.cast.checker.as_ref().filter(|_| expected.is_some() || self.task.checks_alone());
        match (&trial.run.ending, &against, checker) {
            (Ending::Normal | Ending::ThreadCrashed, Against::Answer(answer), Some(checker)) => {
                trial.complaint = complaint(checker.rule(input, answer, got, stop)?);
            }
            (Ending::Normal | Ending::ThreadCrashed, _, Some(checker)) => {
                trial.complaint = complaint(checker.rule_alone(input, got, stop)?);
            }
            (Ending::Normal | Ending::ThreadCrashed, Against::Answer(answer), None) => {
                trial.difference = self.rule.difference(answer, got);
            }
            (Ending::Normal | Ending::ThreadCrashed, Against::CopiedAnswer(answer), None) => {
                trial.difference = self.rule.difference_from_start(answer, got);
            }
            (Ending::Normal, ..) if way.is_large => return self.with_overflow(trial, stop),
            _ => return Ok(Trial { expected: expected.cloned(), ..trial }),
        }
        // A judge sees only the output, so a thread may crash where that is right.
        let verdict =
            match (trial.complaint.is_some() || trial.difference.is_some(), &trial.run.ending) {
                (false, _) => Verdict::Accepted,
                (true, Ending::Normal) => Verdict::WrongAnswer,
                (true, _) => Verdict::RuntimeError,
            };
        Ok(Trial {
            outcome: Outcome::Judged(verdict),
            expected: expected.cloned(),
            is_checked: true,
            ..trial
        })
    }

    /// The solution once more, in a process of its own.
    pub fn repeat(&self, earlier: &Trial, stop: Stop) -> Result<Trial> {
        let against = earlier.expected.clone().map_or(Against::Nothing, Against::Answer);
        self.judge(&earlier.input, against, Way { is_fresh: true, ..Way::default() }, stop)
    }

    /// A reference that gives two answers makes a false counterexample of either.
    pub fn require_steady_reference(&self, trial: &Trial, stop: Stop) -> Result<()> {
        let (Some(reference), Some(answer)) = (&self.cast.reference, &trial.expected) else {
            return Ok(());
        };
        let again =
            self.ask(reference, &trial.input, Way { is_fresh: true, ..Way::default() }, stop)?;
        match again.ending == Ending::Normal
            && self.rule.difference(answer, &again.output).is_some()
        {
            true => Err(Fault::ReferenceUnsteady { input: trial.input.clone() }),
            false => Ok(()),
        }
    }

    /// A reference that is wrong would make false counterexamples.
    fn hold_reference_to(&self, test: &Test, output: &[u8], stop: Stop) -> Result<()> {
        let Some(answer) = &test.answer else { return Ok(()) };
        let allows_several = self.task.unchecked_answers().is_some()
            || self.task.package.as_ref().is_some_and(|package| package.lacks_checker);
        let is_right = match (&self.cast.checker, test.may_run_on) {
            (Some(_), true) => true,
            (Some(checker), false) => {
                complaint(checker.rule(&test.input, answer, output, stop)?).is_none()
            }
            (None, _) if allows_several => true,
            (None, true) => self
                .rule
                .difference(answer, output)
                .is_none_or(|found| found.got == output.len() && found.expected > 0),
            (None, false) => self.rule.difference(answer, output).is_none(),
        };
        let origin = test.origin.clone();
        if is_right {
            Ok(())
        } else {
            Err(Fault::ReferenceWrong { origin, got: output.into(), answer: answer.clone() })
        }
    }
}

fn complaint(ruling: Ruling) -> Option<String> {
    if let Ruling::Rejects(said) = ruling { Some(said) } else { None }
}

fn reference_job(input: &[u8], way: Way) -> Job<'_> {
    Job {
        patience: way.reference_patience,
        is_fresh: way.is_fresh,
        most_output: LONGEST_OUTPUT,
        ..Job::reading(input)
    }
}

fn solution_job<'a>(input: &'a [u8], expected: Option<&BString>, way: Way) -> Job<'a> {
    // Another answer, or more decimal places, can be much longer.
    let room = |answer: &BString| {
        (16 * answer.len()).next_multiple_of(SHORT_OUTPUT).clamp(SHORT_OUTPUT, 2 * LONGEST_OUTPUT)
    };
    let most_output = expected.map_or(LONGEST_OUTPUT, room);
    Job {
        patience: way.solution_patience,
        is_fresh: way.is_fresh,
        most_output,
        ..Job::reading(input)
    }
}
