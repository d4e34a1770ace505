//! Remembers how a source file last failed, so that after an edit that input comes first.

use boardwise_inputs::{Lines, Recipe, fingerprint};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::case::Case;
use super::stages::{Goal, Step};
use crate::options::Options;
use crate::program::{Checks, Note};
use crate::report::{Failure, Stage};
use crate::source::Source;

const LONGEST_INPUT: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Last {
    /// The fingerprint of the file.
    source: u64,
    input: Kept,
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

    pub fn keep(&self, failure: Option<&Failure>) {
        let Some((note, source)) = &self.note else { return };
        note.write(failure.and_then(|failure| {
            let text = || failure.input.to_str().ok().filter(|own| own.len() <= LONGEST_INPUT);
            let input = match &failure.portrait {
                Some(portrait) => Kept::Recipe(portrait.recipe),
                None => Kept::Text(text()?.into()),
            };
            let line = failure.faulty_line.as_ref();
            let checks =
                line.map(|own| if own.is_overflow() { Checks::Overflow } else { Checks::All });
            Some(Last { source: *source, input, checks })
        }));
    }
}

impl Last {
    /// The file may now be for another problem, so the input counts only where it can be validated.
    pub fn step<'a>(&self, bench: &'a Bench) -> Option<Step<'a>> {
        // The first failures of ranges are drawn as a map, which needs them all.
        let supply = bench.supply().filter(|_| !bench.task.is_of_ranges())?;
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
        self.checks.is_none() && matches!(&self.input, Kept::Text(own) if own.as_bytes() == input)
    }
}
