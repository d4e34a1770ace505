//! Folders of tests, the folders of problems, and the archive of those.

pub mod archive;
mod companion;
mod kattis;
mod polygon;
mod reader;
mod testcase_ac;
mod tests;

use std::path::Path;

use crate::fault::{Fault, Result};
use crate::task::Task;
use reader::Reader;

type Layout = fn(&mut Reader) -> Result<()>;

fn layout(folder: &Path) -> Option<Layout> {
    if folder.join("problem.xml").is_file() {
        Some(polygon::read)
    } else if folder.join("problem.yaml").is_file() || folder.join("data/secret").is_dir() {
        Some(kattis::read)
    } else {
        testcase_ac::is_layout_of(folder).then_some(testcase_ac::read)
    }
}

/// Whether a folder is laid out as testcase-ac, Kattis or Polygon lays out a problem.
pub fn is_problem(folder: &Path) -> bool {
    layout(folder).is_some()
}

/// The task that a problem's folder sets.
///
/// # Errors
/// When it is no such folder, is broken, or is of an interactive problem.
pub fn problem_in(folder: &Path) -> Result<Task> {
    let mut reader = Reader::new(folder)?;
    layout(folder).ok_or_else(|| Fault::NoProblem(folder.into()))?(&mut reader)?;
    reader.finish()
}
