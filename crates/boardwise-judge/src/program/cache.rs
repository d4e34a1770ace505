//! Programs that have been built before. It only saves time, so trouble with it is never a fault.
//!
//! An entry is one file, put in place by a rename: a line of JSON, and then the program. That of a
//! precompiled header has no program, and stands beside the header's own file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bstr::ByteSlice;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::run::os;

const MOST_BYTES: u64 = 1 << 30;
/// Part of each key, so that entries of another layout are never read.
const LAYOUT: &str = "boardwise build 1";

pub struct Entry(PathBuf);

#[derive(Serialize, Deserialize)]
struct Head {
    /// The place of the standard under which it compiled.
    standard: usize,
    /// Each file that it included, and what that was like.
    headers: Vec<(PathBuf, String)>,
    length: usize,
}

fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part.len().to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The system's headers are many, and are not edited twice within a tick of the clock.
fn stamp(path: &Path) -> Option<String> {
    if !path.starts_with("/usr") {
        return Some(digest([fs::read(path).ok()?.as_slice()]));
    }
    let file = fs::metadata(path).ok()?;
    Some(format!("{} {:?}", file.len(), file.modified().ok()?))
}

impl Entry {
    /// `None` if the folder cannot be made, or is not the user's alone.
    pub fn of<'a>(folder: &Path, key: impl IntoIterator<Item = &'a [u8]>) -> Option<Self> {
        let name = digest([LAYOUT.as_bytes()].into_iter().chain(key));
        os::make_private(folder).then(|| Self(folder.join(name)))
    }

    /// What it holds, unless a file that went into that has changed.
    fn current(&self) -> Option<(Head, Vec<u8>)> {
        let bytes = fs::read(&self.0).ok()?;
        let (head, program) = bytes.split_once_str("\n")?;
        let head: Head = serde_json::from_slice(head).ok()?;
        let is_current = head.headers.iter().all(|(path, then)| stamp(path).as_ref() == Some(then));
        (is_current && program.len() == head.length).then_some(())?;
        touch(&self.0).map(|()| (head, program.into()))
    }

    /// Writes the program to `path`, and gives the place of its standard.
    pub fn restore(&self, path: &Path) -> Option<usize> {
        let (head, program) = self.current()?;
        os::write_executable(path, &program).ok().map(|()| head.standard)
    }

    /// The name to include, to which the compiler adds `.gch`.
    pub fn header(&self) -> Option<PathBuf> {
        self.current()?;
        touch(&self.0.with_extension("h.gch")).map(|()| self.0.with_extension("h"))
    }

    pub fn store_header(
        &self,
        path: &Path,
        headers: Vec<PathBuf>,
        since: SystemTime,
    ) -> Option<()> {
        let mut draft = tempfile::NamedTempFile::new_in(self.0.parent()?).ok()?;
        std::io::copy(&mut File::open(path).ok()?, draft.as_file_mut()).ok()?;
        draft.persist(self.0.with_extension("h.gch")).ok()?;
        self.store(&[], 0, headers, since)
    }

    /// A header that has changed `since` the build began may not be the one that went into it.
    pub fn store(
        &self,
        program: &[u8],
        standard: usize,
        headers: Vec<PathBuf>,
        since: SystemTime,
    ) -> Option<()> {
        let stamped = |path: PathBuf| {
            let stamp = stamp(&path)?;
            (fs::metadata(&path).ok()?.modified().ok()? < since).then_some((path, stamp))
        };
        let headers = headers.into_iter().map(stamped).collect::<Option<_>>()?;
        let head = serde_json::to_vec(&Head { standard, headers, length: program.len() }).ok()?;
        self.write(&[&head[..], b"\n", program].concat())
    }

    fn write(&self, bytes: &[u8]) -> Option<()> {
        let folder = self.0.parent()?;
        let mut draft = tempfile::NamedTempFile::new_in(folder).ok()?;
        draft.write_all(bytes).ok()?;
        draft.persist(&self.0).ok()?;
        trim(folder, MOST_BYTES)
    }
}

/// Something to remember of a source file until the next run.
pub struct Note(Entry);

impl Note {
    pub fn of(folder: &Path, source: &Path) -> Option<Self> {
        let path = std::path::absolute(source).ok()?;
        Entry::of(folder, [b"note 1", path.as_os_str().as_encoded_bytes()]).map(Self)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&fs::read(&self.0.0).ok()?).ok()
    }

    pub fn write(&self, content: Option<impl Serialize>) -> Option<()> {
        match content {
            Some(content) => self.0.write(&serde_json::to_vec(&content).ok()?),
            None => fs::remove_file(&self.0.0).ok(),
        }
    }
}

/// Those that were used last are kept longest.
fn touch(path: &Path) -> Option<()> {
    let file = File::options().write(true).open(path).ok()?;
    let _ = file.set_modified(SystemTime::now());
    Some(())
}

fn trim(folder: &Path, most_bytes: u64) -> Option<()> {
    let described = |entry: fs::DirEntry| {
        let file = entry.metadata().ok()?;
        Some((file.modified().ok()?, file.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder).ok()?.flatten().filter_map(described).collect();
    entries.sort();
    let mut total = 0;
    for (_, length, path) in entries.into_iter().rev() {
        total += length;
        if total > most_bytes {
            // Another run may have removed it already.
            let _ = fs::remove_file(path);
        }
    }
    Some(())
}

/// The files that a compiler's `-MD` lists, which is a rule for make. It ran in the folder `start`.
pub fn prerequisites(rule: &str, start: &Path) -> Vec<PathBuf> {
    let listed = rule.split_once(": ").map_or("", |(_, listed)| listed);
    let listed = regex!(r"\\\r?\n").replace_all(listed, " ");
    let name = |found: regex_lite::Match| {
        found.as_str().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$")
    };
    regex!(r"(\\ |\S)+")
        .find_iter(&listed)
        .map(name)
        .filter_map(|name| std::path::absolute(start.join(name)).ok())
        .collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_rule_may_have_either_line_end() {
        let start = std::path::absolute("build").unwrap();
        let listed = prerequisites("a.o: a\\ b.c \\\r\n c.h \\\n d.h\r\n", &start);
        assert_eq!(listed, ["a b.c", "c.h", "d.h"].map(|name| start.join(name)));
    }

    #[test]
    fn the_least_recently_used_go_first() {
        let folder = tempfile::tempdir().unwrap();
        for (name, age) in [("old", 30), ("new", 10), ("middle", 20)] {
            let mut file = File::create(folder.path().join(name)).unwrap();
            file.write_all(b"four").unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        trim(folder.path(), 8);
        assert_eq!(
            ["old", "middle", "new"].map(|name| folder.path().join(name).exists()),
            [false, true, true]
        );
    }
}
