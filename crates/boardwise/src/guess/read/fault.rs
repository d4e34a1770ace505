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
    UnknownLayout,
}

/// What is wrong with one line. A `String` is the text at fault.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Flaw {
    Index(input::Fault),
    /// Columns count from 1 at the corner.
    Heading {
        column: usize,
        text: String,
    },
    NotWhole(String),
    WordAmongNumbers(String),
    /// As a spreadsheet shows a number that is too wide for its column.
    Hidden,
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
    /// Other lines have another number of indices.
    IndexCount,
    ManyIndices,
    NotTriangle,
}

pub type Result<T> = std::result::Result<T, Fault>;
