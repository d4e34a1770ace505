//! Why values could not be read.

use crate::input;

/// Why values could not be read.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    /// Lines count from 1.
    Line(usize, Flaw),
    NoValues,
    ManyValues {
        most: usize,
    },
    NeedlessOffset,
    ListOrTable {
        rows: usize,
        width: usize,
    },
}

/// What is wrong with one line. A `String` is the text at fault.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Flaw {
    Index(input::Fault),
    NotWhole(String),
    WordAmongNumbers(String),
    ManyDigits {
        most: usize,
    },
    Rounded(String),
    /// Such as `007`, which looks like the end of `1,007`.
    DigitGroup(String),
    Thousands(String),
    SecondValue(Vec<i64>),
    SwappedCorner,
    HiddenEmptyCells,
    MoreThanHeadings,
    MoreThanColumns,
    NestedList,
}

pub type Result<T> = std::result::Result<T, Fault>;
