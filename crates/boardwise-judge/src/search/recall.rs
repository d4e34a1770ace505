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
use crate::report::{Ending, Report, Stage};
use crate::source::Source;

const LONGEST_INPUT: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Last {
    /// The fingerprint of the file.
    source: u64,
    input: Kept,
    /// Where one short run is enough to see that it still fails.
    answer: Option<String>,
    /// The cheapest that show its faulty line, if it had one.
    pub checks: Option<Checks>,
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
            let is_plain = failure.complaint.is_none() && !report.verdict.is_limit();
            let answer = failure.expected.as_ref().filter(|own| is_plain && own.len() < BYTES_KEPT);
            let answer = answer.and_then(|own| Some(own.to_str().ok()?.into()));
            Some(Last { source: *source, input, answer, checks })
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
        let (Kept::Text(input), Some(answer)) = (&self.input, &self.answer) else {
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
        let is_shorter = |(case, _): &(Case, _)| matches!(&self.input, Kept::Text(own) if own.len() <= case.bytes().len());
        if search.is_over() && !search.findings.failure.as_ref().is_some_and(is_shorter) {
            return Ok(());
        }
        let Some(step) = self.step(search.bench) else { return Ok(()) };
        let of_test = search.findings.failure.take();
        let taken = search.take_step(step);
        if let Some((case, trial)) = of_test {
            taken.map_err(|fault| trial.add_to(fault))?;
            search.findings.failure.get_or_insert((case, trial));
            return Ok(());
        }
        taken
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
