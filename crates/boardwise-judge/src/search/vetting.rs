//! Whether a trial counts: its input must be valid, and a folder's references must agree on it.

use std::sync::OnceLock;

use bstr::ByteSlice;

use super::bench::{Bench, Way};
use super::trial::{Outcome, Trial};
use crate::fault::{Fault, Result, Role};
use crate::options::Options;
use crate::program::{Program, Ruling, Run, Stop, Terms};
use crate::report::{Ending, Verdict};
use crate::source::Source;
use crate::task::{Task, Test, Truth};

/// A folder's second reference, which is built when there is a failure to confirm.
pub struct Witness {
    candidates: Vec<Source>,
    terms: Terms,
    built: OnceLock<Option<(String, Program)>>,
}

impl Witness {
    pub fn new(task: &Task, solution: &Source, terms: Terms) -> Self {
        let others = task
            .package
            .iter()
            .filter(|own| !own.lacks_checker)
            .flat_map(|own| &own.other_references);
        Self {
            candidates: others.filter(|own| !own.is_same_as(solution)).cloned().collect(),
            terms,
            built: OnceLock::new(),
        }
    }

    pub fn program(&self, options: &Options) -> Option<&(String, Program)> {
        let build = |source: &Source| {
            Some((
                source.name(),
                Program::build_helper(source, Role::Reference, self.terms, options).ok()?,
            ))
        };
        self.built.get_or_init(|| self.candidates.iter().find_map(build)).as_ref()
    }
}

impl Bench<'_> {
    /// Tries an input, unless the validator rejects it. One that `is_trusted` is validated only if it fails.
    pub fn attempt(
        &self,
        input: &[u8],
        test: Option<&Test>,
        way: Way,
        stop: Stop,
    ) -> Result<Trial> {
        if !way.is_trusted
            && let Some(invalid) = self.rejection(input, test, stop)?
        {
            return Ok(invalid);
        }
        let tried = self.try_valid(input, test, way, stop);
        if way.is_trusted
            && !tried.as_ref().is_ok_and(Trial::passes)
            && let Some(invalid) = self.rejection(input, test, stop)?
        {
            return Ok(invalid);
        }
        if self.task.package.is_none() {
            return tried;
        }
        let has_answer = test.is_some_and(|test| test.answer.is_some());
        let vetted = |trial: Trial| match has_answer {
            true => Ok(trial),
            false => self.require_sight(&trial, stop).and_then(|()| self.confirmed(trial, stop)),
        };
        match tried.and_then(vetted) {
            Err(fault) if fault.is_of_helpers() && !has_answer => Ok(Trial {
                dispute: Some(fault.into()),
                ..Trial::of(input, Outcome::Disputed, Run::default())
            }),
            tried => tried,
        }
    }

    fn rejection(&self, input: &[u8], test: Option<&Test>, stop: Stop) -> Result<Option<Trial>> {
        let Some(backwards) = &self.cast.backwards else { return Ok(None) };
        let mishap = backwards.machine().objection(input, stop)?;
        // A validator that is too slow for a test says nothing against it.
        let is_known = test.is_some_and(|test| test.answer.is_some());
        Ok(mishap.filter(|own| !(is_known && own.ending.verdict().is_limit())).map(|mishap| {
            let run = Run {
                ending: mishap.ending,
                messages: mishap.last_words.unwrap_or_default(),
                ..Run::default()
            };
            Trial::of(input, Outcome::Invalid, run)
        }))
    }

    /// A validator may allow an empty string where the problem has none. A reference that reads
    /// word by word then takes the next word for it, and so does a second one.
    fn require_sight(&self, trial: &Trial, stop: Stop) -> Result<()> {
        let (Some(reference), Some(backwards), Some(answer), true) =
            (&self.cast.reference, &self.cast.backwards, &trial.expected, trial.fails())
        else {
            return Ok(());
        };
        let has_empty_text =
            |input: &[u8]| input.lines().any(<[u8]>::is_empty) && backwards.has_empty_text(input);
        let is_proof = |test: &Test| test.answer.is_some() && has_empty_text(&test.input);
        if !has_empty_text(&trial.input) || self.task.tests.iter().any(is_proof) {
            return Ok(());
        }
        let lines = trial.input.lines_with_terminator().filter(|line| *line != b"\n");
        let packed: Vec<u8> = lines.flatten().copied().collect();
        let is_blind = self.rejection(&packed, None, stop)?.is_some()
            && self.ask(reference, &packed, Way::default(), stop)?.output == *answer;
        if is_blind { Err(Fault::ReferenceBlind { input: trial.input.clone() }) } else { Ok(()) }
    }

    fn confirmed(&self, trial: Trial, stop: Stop) -> Result<Trial> {
        let (Some(answer), Some(Truth::Reference(first))) = (&trial.expected, &self.task.truth)
        else {
            return Ok(trial);
        };
        let is_wrong = trial.outcome == Outcome::Judged(Verdict::WrongAnswer);
        let Some((name, second)) = is_wrong.then(|| self.witness.program(self.options)).flatten()
        else {
            return Ok(trial);
        };
        let run = self.ask(second, &trial.input, Way::default(), stop)?;
        let agrees = match &self.cast.checker {
            _ if run.ending != Ending::Normal => true,
            Some(checker) => {
                matches!(checker.rule(&trial.input, answer, &run.output, stop)?, Ruling::Accepts)
            }
            None => self.rule.difference(answer, &run.output).is_none(),
        };
        let answers = [(first.name(), answer.clone()), (name.clone(), run.output)];
        if agrees {
            Ok(trial)
        } else {
            Err(Fault::ReferencesDisagree { input: trial.input, answers: answers.into() })
        }
    }
}
