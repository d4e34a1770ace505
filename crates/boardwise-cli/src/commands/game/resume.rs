//! `--resume`: the file that a search carries on from, and is saved to.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardwise::Error;
use boardwise::game::{Game, Solver};

use crate::output::file::Draft;
use crate::status::note;

const SAVE_EVERY: Duration = Duration::from_secs(5 * 60);

/// Loads the file if it is there, and has the solver save to it.
pub fn attach(solver: &mut Solver, game: &Game, path: &Path) -> Result<()> {
    let name = path.display();
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Ok(found) if !found.is_file() => {
            bail!("{name}: it is not a saved search; choose another name")
        }
        _ => load(solver, game, path)?,
    }
    // Hours of search should not end in a file that cannot be written.
    Draft::of(path).with_context(|| format!("cannot write {name}"))?;

    let path = PathBuf::from(path);
    solver.save_with(game, SAVE_EVERY, move |search| {
        let saved = Draft::of(&path).and_then(|mut draft| {
            search.write_to(&mut draft)?;
            draft.finish()
        });
        note(&match saved {
            Ok(()) => {
                format!("Saved the search to {}; the same command carries on.", path.display())
            }
            Err(error) => format!("warning: cannot save the search to {}: {error}", path.display()),
        });
    });
    Ok(())
}

fn load(solver: &mut Solver, game: &Game, path: &Path) -> Result<()> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    crate::work::announce("reading the saved search");
    solver.resume(game, &mut BufReader::new(file)).map_err(|fault| {
        let untouched =
            |cause: &str| format!("{}: {cause}; the file is left as it is", path.display());
        Error::from(fault).reword(untouched).into()
    })
}
