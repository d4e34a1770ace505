//! The tests in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use boardwise::input::decode_verbatim;
use boardwise_inputs::Limits;
use bstr::BString;
use walkdir::{DirEntry, WalkDir};

use super::companion;
use crate::fault::{Fault, Result};
use crate::task::{Origin, Task, Test};

const LARGEST_MIB: u64 = 64;

impl Task {
    /// Adds each `NAME.in` in a folder or below it, with its `NAME.ans`, `NAME.a` or `NAME.out`, which
    /// for one in `in/` may be in `out/`; the shortest first. A file from Competitive Companion or
    /// cph will do too, and also gives the limits and the site that the task lacks.
    ///
    /// # Errors
    /// When there are none, or one cannot be read.
    pub fn add_tests(&mut self, path: &Path) -> Result<()> {
        let is_list = path.is_file() && !is_input(path);
        let (mut tests, limits) =
            if is_list { companion::tests(path)? } else { (in_files(path)?, Limits::default()) };
        if tests.is_empty() {
            return Err(Fault::NoTests(path.into()));
        }
        tests.sort_by_key(|test| test.input.len());
        self.tests.extend(tests);
        let Limits { site, time, memory, .. } = self.limits;
        self.limits = Limits {
            site: site.or(limits.site),
            time: time.or(limits.time),
            memory: memory.or(limits.memory),
            ..self.limits
        };
        Ok(())
    }
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
}

fn in_files(folder: &Path) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    // A zip file that was made on a Mac has a `._1.in` for each `1.in`.
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(is_shown) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            // What lies beyond a link back up the tree has been seen.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let unreadable = Fault::unreadable(error.path().unwrap_or(folder).to_owned());
                return Err(unreadable(error.into_io_error().expect("it is no loop")));
            }
        };
        if is_input(&path) {
            let (input, answer) = (bytes(&path)?, answer(&path)?);
            tests.push(Test { origin: Origin::File(path), input, answer, may_run_on: false });
        }
    }
    Ok(tests)
}

/// Where there are both, `.out` is what some program printed.
fn answer(input: &Path) -> Result<Option<BString>> {
    let beside = input.parent().filter(|own| own.ends_with("in")).zip(input.file_name());
    let places = [input.into()]
        .into_iter()
        .chain(beside.map(|(own, name)| own.with_file_name("out").join(name)));
    let mut paths = places.flat_map(|place: PathBuf| {
        ["ans", "ANS", "a", "out", "OUT"].map(|ending| place.with_extension(ending))
    });
    let Some(path) = paths.find(|own| own.is_file()) else { return Ok(None) };
    answer_in(&path).map(Some)
}

pub(super) fn answer_in(path: &Path) -> Result<BString> {
    let answer = bytes(path)?;
    // A mark is the editor's, and no part of the answer.
    match Test::is_marked(&answer) {
        true => decode_verbatim(&answer)
            .map(BString::from)
            .map_err(|fault| Fault::Undecodable(path.into(), fault)),
        false => Ok(answer),
    }
}

pub(super) fn bytes(path: &Path) -> Result<BString> {
    if fs::metadata(path).map_err(Fault::unreadable(path))?.len() > LARGEST_MIB << 20 {
        return Err(Fault::TooLarge { path: path.into(), mebibytes: LARGEST_MIB });
    }
    fs::read(path).map(BString::from).map_err(Fault::unreadable(path))
}
