//! Saving a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Checked before the work starts, so that a slip costs no long search.
pub fn destination(path: PathBuf) -> Result<PathBuf, &'static str> {
    // Through a link, it is the file at its end that would be replaced.
    let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
    let named_svg = target.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.as_os_str() == "-" || path.is_dir() {
        Err("name a file, such as picture.svg")
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        Err("cannot write it, as its folder does not exist")
    // `--svg solution.cpp` is a slip, and must not cost anyone their solution.
    } else if !named_svg && fs::metadata(&path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        Err("it exists and is not an .svg file; choose another name")
    } else {
        Ok(path)
    }
}

pub fn save_svg(path: &Path, svg: &str) -> Result<()> {
    replace(path, svg.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be swapped for a new file.
        return fs::write(path, content);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
    // Opened plainly, so that the file gets the usual permissions and not private ones.
    let mut draft = tempfile::Builder::new()
        .make_in(folder, |draft| fs::File::create_new(draft))
        .map_err(|error| io::Error::from(error.kind()))?;
    draft.write_all(content)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}
