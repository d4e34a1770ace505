//! Values as they were written, each with its indices, and how those were told.

use super::rows::Row;
use crate::guess::values::{At, Reading};

pub struct Entry<'a> {
    pub line: usize,
    pub at: At,
    pub text: &'a str,
}

pub struct Placed<'a> {
    pub entries: Vec<Entry<'a>>,
    pub names: Vec<String>,
    /// `None` where the text left no choice.
    pub reading: Option<Reading>,
    /// Whether any index was counted, and not written.
    pub is_counted: bool,
}

/// `cells` of a row, with one index that runs along them.
pub fn along<'a>(
    row: &Row,
    cells: &'a [String],
    at: impl Fn(usize) -> At,
) -> impl Iterator<Item = Entry<'a>> {
    let line = row.line;
    cells.iter().enumerate().map(move |(place, text)| Entry { line, at: at(place), text })
}
