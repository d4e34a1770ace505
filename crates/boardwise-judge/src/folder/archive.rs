//! The user's copy of testcase-ac, whose folders hold over 8,000 problems of Baekjoon.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::reader::yaml;
use super::testcase_ac::{METADATA, title};
use crate::fault::{Fault, Result};
use crate::options::Options;
use crate::program::{git::check_out, patiently};
use crate::report::Activity;

/// Where it comes from.
pub const ADDRESS: &str = "https://github.com/testcase-ac/testcase-ac";
/// The commit that has been tested, as its programs run on the user's machine.
pub const COMMIT: &str = "3b14093e7951d1c65fb8caac389534e5a00da3b2";
const PROBLEMS: &str = "testcase/boj";

/// A problem in the archive.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Listed {
    /// Baekjoon's.
    pub number: u32,
    /// Empty if its folder has none.
    pub title: String,
}

impl Listed {
    /// Whether its number starts with these words, or its title has them, whatever their spaces and case.
    pub fn matches(&self, words: &str) -> bool {
        let squeeze = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        let word = squeeze(words);
        squeeze(&self.title).contains(&word) || self.number.to_string().starts_with(&word)
    }
}

/// What getting the archive came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Got {
    /// Nothing was done.
    AlreadyThere,
    /// The commit that is pinned.
    Pinned,
    /// The head of another address, which lacks that commit.
    Head,
}

/// Whether a folder holds the archive.
pub fn is_at(root: &Path) -> bool {
    root.join(PROBLEMS).is_dir()
}

/// The folder of a problem.
///
/// # Errors
/// When the archive is missing, or lacks that number.
pub fn folder_of(root: &Path, number: u32) -> Result<PathBuf> {
    match root.join(PROBLEMS).join(number.to_string()) {
        folder if folder.is_dir() => Ok(folder),
        _ if is_at(root) => Err(Fault::NotInArchive(number)),
        _ => Err(Fault::NoArchive { root: root.into(), number: Some(number) }),
    }
}

/// All its problems, in order.
///
/// # Errors
/// When the archive is missing.
pub fn problems(root: &Path) -> Result<Vec<Listed>> {
    if !is_at(root) {
        return Err(Fault::NoArchive { root: root.into(), number: None });
    }
    let listed = |entry: fs::DirEntry| {
        let number = entry.file_name().to_str()?.parse().ok()?;
        // What is wrong with a folder is told when it is used.
        Some(Listed {
            number,
            title: yaml(&entry.path().join(METADATA)).map_or(String::new(), |own| title(&own)),
        })
    };
    let entries = fs::read_dir(root.join(PROBLEMS)).map_err(Fault::unreadable(root))?;
    let mut problems: Vec<Listed> = entries.flatten().filter_map(listed).collect();
    problems.sort_by_key(|own| own.number);
    Ok(problems)
}

/// Brings the archive to `root`, whole or not at all, from `source` if that is given.
///
/// # Errors
/// When `root` holds something else, git fails, or what it brings is no archive.
pub fn get(root: &Path, source: Option<&OsStr>, options: &Options) -> Result<Got> {
    if is_at(root) {
        return Ok(Got::AlreadyThere);
    }
    if root.exists() && !fs::read_dir(root).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Fault::ArchiveInTheWay(root.into()));
    }
    let unwritable = |error: std::io::Error| Fault::Unwritable(root.into(), error.into());
    // A link is followed. Git could not use a canonical path of Windows.
    let target = if root.is_symlink() { fs::canonicalize(root) } else { std::path::absolute(root) };
    let target = target.map_err(unwritable)?;
    let parent = target.parent().ok_or_else(|| Fault::ArchiveInTheWay(root.into()))?;
    fs::create_dir_all(parent).map_err(unwritable)?;
    let draft =
        tempfile::Builder::new().prefix(".boardwise-").tempdir_in(parent).map_err(unwritable)?;

    options.announce(Activity::GettingArchive);
    let address = source.unwrap_or(OsStr::new(ADDRESS));
    let got = match check_out(address, COMMIT, draft.path(), options)? {
        Err(_) if address != ADDRESS => {
            check_out(address, "HEAD", draft.path(), options)?.map(|()| Got::Head)
        }
        pinned => pinned.map(|()| Got::Pinned),
    };
    let address = address.to_string_lossy().into_owned();
    let got = got.map_err(|said| Fault::GitFailed { address: address.clone(), said })?;
    if !is_at(draft.path()) {
        return Err(Fault::NotAnArchive(address));
    }
    match patiently(|| fs::rename(draft.path(), &target)) {
        Err(_) if is_at(root) => Ok(Got::AlreadyThere),
        moved => moved.map(|()| got).map_err(unwritable),
    }
}
