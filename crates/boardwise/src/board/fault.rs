//! Why there is no such cell, piece or board.

use crate::input;

/// Why there is no such cell, piece or board. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    NotCell(String),
    NotPiece(String),
    Offset(input::Fault),
    ZeroLeap,
    LongLeap { most: u64 },
    ManyLeaps { most: usize },
    ZeroSide,
    LongSide,
    NoRows,
    Symbol { line: usize, column: usize, symbol: char },
    UnevenSpaces { line: usize },
    ManyCells { rows: u64, cols: u64, most: u64 },
}

pub type Result<T> = std::result::Result<T, Fault>;
