//! `--certificate` and `--verify`.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boardwise::Budget;
use boardwise::game::{self, Fault, Game, Refusal, Solver};
use boardwise::view::Tell;

use crate::hints::Hinted;
use crate::input::Source;
use crate::output::file::{self, Draft};
use crate::output::{self, Output};
use crate::status::{Status, note};

const OPENING: &[u8] = b"boardwise certificate";

/// Only another certificate may be replaced.
pub fn destination(path: PathBuf) -> Result<PathBuf, &'static str> {
    let path = file::named(path)?;
    let is_certificate = || {
        let mut start = [0; OPENING.len()];
        File::open(&path).and_then(|mut old| old.read_exact(&mut start)).is_ok() && start == OPENING
    };
    if file::has_content(&path) && !is_certificate() {
        return Err("it exists and is not a certificate; choose another name");
    }
    Ok(path)
}

pub fn write(solver: &mut Solver, game: &Game, path: &Path) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    let mut draft = Draft::of(path).with_context(cannot_write)?;
    match solver.certify(game, &mut draft) {
        Ok(()) => draft.finish().with_context(cannot_write),
        Err(fault @ Fault::Io(_)) => Err(fault.hinted().at(cannot_write()).into()),
        Err(fault) => Err(fault.hinted().into()),
    }
}

#[derive(serde::Serialize)]
struct Unproved {
    answer: Option<String>,
    reason: [String; 1],
}

pub fn verify(path: &Path, budget: &Budget, output: &Output) -> Result<Status> {
    let source = Source::new(Some(path)).waiting_for("a certificate");
    let statement = match game::verify(text_of(source)?, budget) {
        Ok(statement) => statement,
        Err(failure @ Refusal::Fails { .. }) => {
            let reason = failure.tell(output.lang()).at(source.name()).to_string();
            match output.json {
                true => output::print_json(&Unproved { answer: None, reason: [reason] })?,
                false => note(&reason),
            }
            return Ok(Status::Finding);
        }
        Err(refusal) => return Err(refusal.hinted().at(source.name()).into()),
    };
    let (nimber, claim) = (statement.nimber, statement.describe(output.lang()));
    if output.json {
        output::print_json(&statement.proved())?;
    } else if output.show {
        output::print(&format!("{nimber}\n\n{}\n{claim}\n", statement.drawing()))?;
    } else {
        note(&claim);
        output::print(&format!("{nimber}\n"))?;
    }
    Ok(Status::Done)
}

/// A certificate may be larger than memory, so it is streamed, unless an editor has re-encoded it.
fn text_of(source: Source) -> Result<Box<dyn BufRead>> {
    let cannot_read = || format!("cannot read {}", source.name());
    let mut text = BufReader::new(source.open().with_context(cannot_read)?);
    let start = text.fill_buf().with_context(cannot_read)?;
    if start.iter().take(OPENING.len()).all(|&byte| byte.is_ascii() && byte != 0) {
        return Ok(Box::new(text));
    }
    let decoded = source.parse_from(text, |text| Ok(text.to_owned()))?;
    Ok(Box::new(Cursor::new(decoded)))
}
