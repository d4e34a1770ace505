//! One input, given to the reference and to the solution.

use std::time::Duration;

use boardwise::{Budget, Error, Result, input::quote, problems::Problem};

use super::Inputs;
use super::matching::{Rule, first_different_line, first_different_word};
use crate::build::{Job, LONGEST_OUTPUT, Program, SHORT_OUTPUT};
use crate::run::{Run, Stop};
use crate::{Difference, Ending, Example, Verdict};

/// What runtimes say when recursion goes too deep, which for a brute force is a matter of size.
const TOO_DEEP: [&str; 4] =
    ["RecursionError", "StackOverflowError", "Maximum call stack size", "has overflowed its stack"];

pub enum Truth {
    Problem(Problem),
    Reference(Box<Program>),
}

/// The programs, and the terms on which they are compared.
pub struct Bench<'a> {
    pub solution: Program,
    pub truth: Truth,
    pub rule: Rule,
    pub inputs: Inputs<'a>,
    pub budget: &'a Budget,
}

/// How an input is tried. A duration is less CPU time than the program's limit.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub is_solution_alone: bool,
    /// Whether each program must have a process of its own.
    pub is_fresh: bool,
    pub reference_patience: Option<Duration>,
    pub solution_patience: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Judged(Verdict),
    /// The reference ran out of time, memory or stack.
    ReferenceGaveOut,
    ReferenceCrashed,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub input: String,
    pub outcome: Outcome,
    /// The solution's run, or the reference's if that one failed.
    pub run: Run,
    pub expected: Option<String>,
    pub reference_time: Option<Duration>,
    pub difference: Option<Difference>,
    pub complaint: Option<String>,
    /// Whether either output came from a warm run.
    is_warm: bool,
}

impl Trial {
    fn of(input: &str, outcome: Outcome, run: Run) -> Self {
        Self {
            input: input.into(),
            is_warm: run.is_warm,
            outcome,
            run,
            expected: None,
            reference_time: None,
            difference: None,
            complaint: None,
        }
    }

    pub fn fails(&self) -> bool {
        matches!(self.outcome, Outcome::Judged(verdict) if verdict != Verdict::Accepted)
    }

    /// The solution's, or what the reference's ending would have earned it.
    pub fn verdict(&self) -> Verdict {
        match self.outcome {
            Outcome::Judged(verdict) => verdict,
            Outcome::ReferenceGaveOut | Outcome::ReferenceCrashed => self.run.ending.verdict(),
        }
    }

    /// Whether the words are exactly right, and the spaces or lines are not.
    pub fn has_other_spacing(&self) -> bool {
        self.expected.as_ref().is_some_and(|expected| {
            first_different_line(expected, &self.run.output).is_some()
                && first_different_word(expected, &self.run.output, None).is_none()
        })
    }

    /// Stopping the work that follows a failure must not lose the failure.
    pub fn add_to(&self, error: Error) -> Error {
        let Error::Cancelled(cause) = &error else { return error };
        let [input, got] = [&self.input, &self.run.output].map(|text| quote(text.trim()));
        let expected = self
            .expected
            .as_ref()
            .map_or(String::new(), |text| format!("expected {} and ", quote(text.trim())));
        Error::Cancelled(format!(
            "{cause}; so far: {} on the input {input}, {expected}got {got}",
            self.verdict().name()
        ))
    }
}

impl Bench<'_> {
    /// Whether an input that crashes the reference may be one that breaks an unread constraint.
    pub fn may_be_invalid(&self) -> bool {
        self.inputs.description().is_some_and(|description| !description.unread.is_empty())
    }

    /// A failure always comes from fresh processes.
    pub fn attempt(
        &self,
        input: &str,
        example: Option<&Example>,
        terms: Terms,
        stop: Stop,
    ) -> Result<Trial> {
        let trial = self.run_both(input, example, terms, stop)?;
        if !(trial.is_warm && trial.outcome == Outcome::Judged(Verdict::WrongAnswer)) {
            return Ok(trial);
        }
        let fresh = self.run_both(input, example, Terms { is_fresh: true, ..terms }, stop)?;
        if fresh.outcome == Outcome::Judged(Verdict::Accepted) {
            self.solution.stay_fresh();
            if let Truth::Reference(reference) = &self.truth {
                reference.stay_fresh();
            }
        }
        Ok(fresh)
    }

    fn run_both(
        &self,
        input: &str,
        example: Option<&Example>,
        terms: Terms,
        stop: Stop,
    ) -> Result<Trial> {
        let reference = match &self.truth {
            Truth::Problem(problem) => {
                return self.judge(input, Some(problem.solve(input)?), terms, stop);
            }
            Truth::Reference(reference) => reference,
        };
        let mut alone = None;
        if terms.is_solution_alone {
            let trial = self.judge(input, None, terms, stop)?;
            if !trial.fails() || !self.may_be_invalid() {
                return Ok(trial);
            }
            alone = Some(trial);
        }

        let job = Job {
            patience: terms.reference_patience,
            is_fresh: terms.is_fresh,
            most_output: LONGEST_OUTPUT,
            ..Job::reading(input)
        };
        let mut run = reference.run(job, stop).map_err(|error| error.at("the reference"))?;
        // Only queries can have nothing to answer, and ranges have none.
        if run.ending == Ending::Normal
            && run.output.trim().is_empty()
            && matches!(self.inputs, Inputs::Ranges(_))
        {
            run.ending = Ending::Silent;
        }
        let gave_out = run.ending.verdict().is_limit()
            || TOO_DEEP.iter().any(|sign| run.messages.contains(sign));
        let known = example.filter(|own| !own.may_run_on).and_then(|own| own.output.clone());
        match (run.ending == Ending::Normal, gave_out, alone) {
            (false, false, _) => Ok(Trial::of(input, Outcome::ReferenceCrashed, run)),
            (_, _, Some(trial)) => Ok(trial),
            (false, true, None) if known.is_some() => self.judge(input, known, terms, stop),
            (false, true, None) => Ok(Trial::of(input, Outcome::ReferenceGaveOut, run)),
            (true, _, None) => {
                example
                    .map_or(Ok(()), |example| self.hold_reference_to(example, &run.output, stop))?;
                let trial = self.judge(input, Some(run.output), terms, stop)?;
                Ok(Trial {
                    reference_time: Some(run.usage.time),
                    is_warm: trial.is_warm || run.is_warm,
                    ..trial
                })
            }
        }
    }

    /// With nothing expected, any output passes.
    fn judge(
        &self,
        input: &str,
        expected: Option<String>,
        terms: Terms,
        stop: Stop,
    ) -> Result<Trial> {
        let most_output = expected.as_ref().map_or(LONGEST_OUTPUT, |text| {
            // Another answer, or more decimal places, can be much longer.
            (16 * text.len()).next_multiple_of(SHORT_OUTPUT).clamp(SHORT_OUTPUT, 2 * LONGEST_OUTPUT)
        });
        let job = Job {
            patience: terms.solution_patience,
            is_fresh: terms.is_fresh,
            most_output,
            ..Job::reading(input)
        };
        let run = self.solution.run(job, stop)?;
        let mut trial = Trial::of(input, Outcome::Judged(run.ending.verdict()), run);
        match (&expected, &trial.run.ending) {
            (None, Ending::Flooded(_)) => trial.outcome = Outcome::Judged(Verdict::Accepted),
            (Some(expected), Ending::Normal) => {
                if let Some(mismatch) =
                    self.rule.mismatch(input, expected, &trial.run.output, stop)?
                {
                    trial.outcome = Outcome::Judged(Verdict::WrongAnswer);
                    trial.difference = mismatch.difference;
                    trial.complaint = mismatch.complaint;
                }
            }
            _ => {}
        }
        Ok(Trial { expected, ..trial })
    }

    /// A reference that is wrong would make false counterexamples.
    fn hold_reference_to(&self, example: &Example, output: &str, stop: Stop) -> Result<()> {
        let Some(answer) = &example.output else { return Ok(()) };
        let allows_several =
            self.inputs.description().is_some_and(|own| own.several_answers.is_some());
        let is_right = match &self.rule {
            Rule::Checker(_) if example.may_run_on => true,
            Rule::Lines | Rule::Words(_) if allows_several => true,
            Rule::Words(tolerance) if example.may_run_on => {
                first_different_word(answer, output, *tolerance)
                    .is_none_or(|found| found.got == output.len() && found.expected > 0)
            }
            rule => rule.mismatch(&example.input, answer, output, stop)?.is_none(),
        };
        if is_right {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the reference is wrong on {}: it prints {}, and the answer is {}; mend it, or give --checker or \
             --tolerance if both are right",
            example.name,
            quote(output.trim()),
            quote(answer.trim())
        )))
    }
}
