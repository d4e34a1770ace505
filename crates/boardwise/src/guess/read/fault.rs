//! Why values could not be read.

use crate::input;

/// Why values could not be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// Lines count from 1.
    Line(usize, Flaw),
    /// The text holds no values.
    NoValues,
    /// It holds too many.
    ManyValues {
        /// How many it may.
        most: usize,
    },
    /// An offset was given for values that have their own indices.
    NeedlessOffset,
    /// The rows could be one list or a table.
    ListOrTable {
        /// How many rows there are.
        rows: usize,
        /// How many values each has.
        width: usize,
    },
    /// The text holds these two entries of the OEIS, if not more.
    TwoEntries([String; 2]),
    /// No [`Layout`](super::Layout) has that name.
    UnknownLayout,
}

/// What is wrong with one line. A `String` is the text at fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// An index is not a number.
    Index(input::Fault),
    /// Columns count from 1 at the corner.
    Heading {
        /// The column whose heading is not an index.
        column: usize,
        /// That heading.
        text: String,
    },
    /// A value is not a whole number.
    NotWhole(String),
    /// A word stands where the other values are numbers.
    WordAmongNumbers(String),
    /// As a spreadsheet shows a number that is too wide for its column.
    Hidden,
    /// A value is too long.
    ManyDigits {
        /// How many digits it may have.
        most: usize,
    },
    /// A value has lost digits, as in `1.2E+15`.
    Rounded(String),
    /// Such as `007`, which looks like the end of `1,007`.
    DigitGroup(String),
    /// A comma may part thousands, or two values.
    Thousands(String),
    /// These indices already have a value.
    SecondValue(Vec<i64>),
    /// The corner names the indices the other way round.
    SwappedCorner,
    /// A row has empty cells, and spaces do not show which.
    HiddenEmptyCells,
    /// A row has more values than there are headings.
    MoreThanHeadings,
    /// A row has more values than there are columns.
    MoreThanColumns,
    /// Other lines have another number of indices.
    IndexCount,
    /// A line has more indices than a formula takes.
    ManyIndices,
    /// The row is not one longer than the row before.
    NotTriangle,
}

pub type Result<T> = std::result::Result<T, Fault>;
