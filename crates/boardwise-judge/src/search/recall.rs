//! Remembers how a source file last failed, so that after an edit that input comes first.

use std::time::Duration;

use boardwise_inputs::{Lines, Recipe, fingerprint};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::case::Case;
use super::findings::BYTES_KEPT;
use super::matching::Rule;
use super::runner::Search;
use super::stages::{Goal, Step};
use crate::fault::Result;
use crate::options::Options;
use crate::program::{Checks, Job, Note, Program, Terms};
use crate::report::{Ending, Report, Stage, Verdict};
use crate::source::Source;

const LONGEST_INPUT: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Last {
    /// The fingerprint of the file.
    source: u64,
    input: Kept,
    kind: Kind,
    /// If it is short, and no checker allows others.
    answer: Option<String>,
    /// The cheapest that show its faulty line, if it had one.
    pub checks: Option<Checks>,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum Kind {
    WrongAnswer,
    Crash,
    /// Which is slow to see again.
    Limit,
}

#[derive(Serialize, Deserialize)]
enum Kept {
    Text(String),
    Recipe(Recipe),
}

pub struct Recall {
    note: Option<(Note, u64)>,
    /// `None` unless the file has changed since, so that one command always does the same.
    pub last: Option<Last>,
}

impl Recall {
    pub fn of(solution: &Source, options: &Options) -> Self {
        let note = || {
            let path = solution.path().filter(|own| {
                own.metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 24)
            })?;
            Some((Note::of(options.cache.as_ref()?, path)?, fingerprint(std::fs::read(path).ok()?)))
        };
        let note = note();
        let last = note
            .as_ref()
            .and_then(|(note, now)| note.read().filter(|own: &Last| own.source != *now));
        Self { note, last }
    }

    pub fn keep(&self, report: &Report) {
        let Some((note, source)) = &self.note else { return };
        note.write(report.failure.as_ref().and_then(|failure| {
            let text = || failure.input.to_str().ok().filter(|own| own.len() <= LONGEST_INPUT);
            let input = match &failure.portrait {
                Some(portrait) => Kept::Recipe(portrait.recipe),
                None => Kept::Text(text()?.into()),
            };
            let line = failure.faulty_line.as_ref();
            let checks =
                line.map(|own| if own.is_overflow() { Checks::Overflow } else { Checks::All });
            let kind = match report.verdict {
                Verdict::WrongAnswer => Kind::WrongAnswer,
                verdict if verdict.is_limit() => Kind::Limit,
                _ => Kind::Crash,
            };
            let answer = (failure.expected.as_ref())
                .filter(|own| failure.complaint.is_none() && own.len() < BYTES_KEPT)
                .and_then(|own| Some(own.to_str().ok()?.into()));
            Some(Last { source: *source, input, kind, answer, checks })
        }));
    }

    /// Whether the last search ended with this input, and so has shrunk it.
    pub fn has_shrunk(&self, input: &[u8]) -> bool {
        self.last.as_ref().is_some_and(|own| own.is_of(input))
    }
}

impl Last {
    fn is_of(&self, input: &[u8]) -> bool {
        matches!(&self.input, Kept::Text(own) if own.as_bytes() == input)
    }

    pub fn was_wrong_answer(&self) -> bool {
        self.kind == Kind::WrongAnswer
    }

    /// The input, if it is quick to try.
    fn quick_input(&self) -> Option<&str> {
        match &self.input {
            Kept::Text(text) if self.kind != Kind::Limit => Some(text),
            _ => None,
        }
    }

    /// Builds the solution, and leaves it a draft if it still fails. That is only a guess at how
    /// long the search will be, and no part of a verdict.
    pub fn build(
        &self,
        solution: &Source,
        terms: Terms,
        rule: &Rule,
        options: &Options,
    ) -> Result<Result<Program, String>> {
        const PATIENCE: Duration = Duration::from_millis(50);
        let Some((input, answer)) = self.quick_input().zip(self.answer.as_ref()) else {
            return Program::build(solution, terms, options);
        };
        let draft = match Program::build(solution, terms.for_draft(), options)? {
            Ok(program) if program.is_draft() => program,
            built => return Ok(built),
        };
        let job = Job { patience: Some(PATIENCE), ..Job::reading(input.as_bytes()) };
        let run = draft.run(job, &|| options.budget.check().is_err())?;
        match run.ending == Ending::Normal
            && rule.difference(answer.as_bytes(), &run.output).is_none()
        {
            true => draft.finish(options),
            false => Ok(Ok(draft)),
        }
    }

    /// Tries the input. It takes the place of a longer test that has failed, as it is already shrunk.
    pub fn retry(&self, search: &mut Search) -> Result<()> {
        let is_worth_trying = match &search.findings.failure {
            Some((test, _)) => {
                self.quick_input().is_some_and(|own| own.len() <= test.bytes().len())
            }
            None => !search.is_over(),
        };
        let Some(step) = is_worth_trying.then(|| self.step(search.bench)).flatten() else {
            return Ok(());
        };
        let Some((test, trial)) = search.findings.failure.take() else {
            return search.take_step(step);
        };
        search.take_step(step).map_err(|fault| trial.add_to(fault))?;
        search.findings.failure.get_or_insert((test, trial));
        Ok(())
    }

    /// The file may now be for another problem, so the input counts only where it can be validated.
    fn step<'a>(&self, bench: &'a Bench) -> Option<Step<'a>> {
        let supply = bench.supply()?;
        let (case, goal) = match &self.input {
            Kept::Text(text) => {
                let input = supply.parse(text, Lines::AsDescribed).ok()?;
                (Case::made(input), Goal::Mismatch)
            }
            Kept::Recipe(recipe) => {
                let large = bench.maker()?.large(*recipe, &|| bench.is_stopped())?;
                (Case::large(large, false), Goal::Endurance)
            }
        };
        Some(Step { goal, ..Step::new(Stage::Recalled, None, std::iter::once(Ok(case))) })
    }

    /// Whether the checks have nothing new to look at, and so are not worth waiting for.
    pub fn has_cleared(&self, input: &[u8]) -> bool {
        self.checks.is_none() && self.is_of(input)
    }
}
