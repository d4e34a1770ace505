//! Inputs and answers as `.in` and `.out` files. Nothing is ever overwritten.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use boardwise::{Error, Result, problems::Problem};

use crate::Failure;
use crate::judge::plan;

type Files = Vec<(PathBuf, String)>;

/// Writes every case that [`check`](crate::check) plans, and `failure` if given, as pairs of
/// files. Files that already hold the same text are left as they are. Returns the count of pairs.
///
/// # Errors
/// Before writing anything, if a file of one of those names holds something else.
pub fn save_cases(problem: Problem, failure: Option<&Failure>, folder: &Path) -> Result<usize> {
    let description = plan::description_of(problem)?;
    let prefix = format!("{}-", problem.number());
    let mut files = Files::new();
    let planned =
        plan::of_problem(problem, &description).into_iter().flat_map(|(_, inputs)| inputs);
    for (number, input) in (1..).zip(planned) {
        let path = |ending| folder.join(format!("{prefix}{number:03}.{ending}"));
        files.extend([
            (path("out"), problem.solve(input.text())?),
            (path("in"), input.text().into()),
        ]);
    }
    files.extend(failure.into_iter().flat_map(|failure| failure_files(failure, folder, &prefix)));
    write(folder, &files).map(|()| files.len() / 2)
}

/// Writes a failing input, with its answer if that is known. Returns the input's path.
///
/// # Errors
/// When the folder cannot be written.
pub fn save_failure(failure: &Failure, folder: &Path) -> Result<PathBuf> {
    let files = failure_files(failure, folder, "");
    write(folder, &files).map(|()| files[0].0.clone())
}

/// Writes `001.in`, `002.in` and so on, with `prefix` before each name.
///
/// # Errors
/// As for [`save_cases`].
pub fn save_inputs(inputs: &[String], prefix: &str, folder: &Path) -> Result<()> {
    let width = inputs.len().to_string().len().max(3);
    let path = |number: usize| folder.join(format!("{prefix}{number:0width$}.in"));
    write(folder, &(1..).map(path).zip(inputs.iter().cloned()).collect())
}

/// Under the first number that is free. Earlier failures stay, as tests of the next attempt.
fn failure_files(failure: &Failure, folder: &Path, prefix: &str) -> Files {
    let files = |number: usize| -> Files {
        let path = |ending| folder.join(format!("{prefix}failure-{number}.{ending}"));
        let output = failure.expected.clone().map(|expected| (path("out"), expected));
        [(path("in"), failure.input.clone())].into_iter().chain(output).collect()
    };
    let is_free = |files: &Files| !files.iter().any(|(path, text)| is_taken(path, text));
    (1..).map(files).find(is_free).expect("the numbers never end")
}

fn is_taken(path: &Path, text: &str) -> bool {
    path.symlink_metadata().is_ok() && !fs::read(path).is_ok_and(|old| old == text.as_bytes())
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, text)| is_taken(path, text)) {
        return Err(Error::Invalid(format!(
            "{} exists and holds something else; save to another folder",
            path.display()
        )));
    }
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for (path, text) in files.iter().filter(|(path, _)| !path.exists()) {
            let mut draft =
                tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
            draft.write_all(text.as_bytes())?;
            draft.persist_noclobber(path)?;
        }
        Ok(())
    };
    write()
        .map_err(|error| Error::Invalid(format!("cannot write to {}: {error}", folder.display())))
}
