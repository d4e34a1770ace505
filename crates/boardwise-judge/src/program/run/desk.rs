//! Where a program lives, and where a run of it starts: an empty folder, and its input in a file.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::TempDir;

use super::os;

/// A program's own folder, which no other user can look into.
pub struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        Self::made_by(tempfile::Builder::new().prefix("boardwise-"))
    }

    fn made_by(builder: &mut tempfile::Builder) -> io::Result<Self> {
        // That of macOS is a link, and a program's messages have the real path.
        let within = std::env::temp_dir();
        let within = if cfg!(target_os = "macos") { within.canonicalize()? } else { within };
        os::private(builder).tempdir_in(within).map(Self)
    }

    /// For sources that should have the same path each time, by which their last failure is recalled.
    ///
    /// # Errors
    /// When it cannot be made, or is there already.
    pub fn named(name: &str) -> io::Result<Self> {
        Self::made_by(tempfile::Builder::new().prefix(name).rand_bytes(0))
    }

    /// Where it is, until it is dropped.
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        os::kill_strays(self.path());
        // Nobody is left to be told of a failure.
        let _ = os::patiently(|| fs::remove_dir_all(self.path()));
    }
}

/// It serves one run after another, as making a folder and a file costs as much as a short run.
pub struct Desk {
    pub folder: TempDir,
    /// A file, as on a judge: some solutions ask for its size, or open /dev/stdin.
    pub input: File,
}

impl Desk {
    pub fn new(within: &Path) -> io::Result<Self> {
        Ok(Self { folder: TempDir::new_in(within)?, input: tempfile::tempfile_in(within)? })
    }

    /// `files` are names and contents.
    pub fn lay_out(&mut self, input: &[u8], files: &[(&str, &[u8])]) -> io::Result<()> {
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
        files.iter().try_for_each(|(name, text)| fs::write(self.folder.path().join(name), text))
    }

    /// Removes what a run left, and says whether the desk is fit for another.
    pub fn clear(&mut self) -> bool {
        let remove = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())
            } else {
                fs::remove_file(entry.path())
            }
        };
        fs::read_dir(&self.folder).and_then(|mut entries| entries.try_for_each(remove)).is_ok()
    }
}
