//! One move of a piece.

use std::fmt;

/// One move of the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Columns to the right, at least 1.
    pub right: i64,
    /// Rows up; negative for down.
    pub up: i64,
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.right, self.up)
    }
}
