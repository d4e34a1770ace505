//! Why a description gives no inputs, or a text is not one of them. `view` words each.

use crate::shape::Flaw;
use crate::text::{Passage, Sentence};

/// Why a description gives no inputs.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// It is past a stated limit.
    Past(Limit),
    /// This says that the problem is interactive.
    Interactive(Sentence),
    /// It shows no format.
    NoFormat,
    /// No layout that this sentence and those after it could mean fits the samples.
    NoLayout(Sentence),
    /// These words should be a row of names.
    NotNames(Passage),
    /// These dots lack an element on one side.
    OpenDots(Passage),
    /// The format that starts on this line is unclear.
    Format(usize, FormatFlaw),
    /// Two formats of a query start alike.
    SameType,
    /// A name lacks something, perhaps because of an unread sentence.
    #[allow(missing_docs)]
    Lacks { line: usize, name: String, lack: Lack, unread: Option<Box<Passage>> },
    /// No input meets this sentence, or the format, together with the rest.
    Unmet(Option<Sentence>),
    /// This speaks of test cases, and the format has none.
    NoCases(Sentence),
    /// The sample on this line is no input.
    Sample(usize, Misfit),
    /// There are no ranges, or one is empty.
    NoRange,
}

/// A stated limit, with its figure.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Limit {
    Kibibytes(usize),
    Sentences(usize),
    Comparisons(usize),
    Format { lines: usize, bytes: usize },
    Names(usize),
    Depth { line: usize, levels: usize },
    Bound(Sentence),
    SmallestInput(i128),
    Ranges(usize),
}

/// How a format is unclear.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum FormatFlaw {
    OpenRows,
    NoPlace,
    NoDefinition,
    LateLength,
    Steps(String),
    NameTwice(String),
}

/// What a name needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Lack {
    Alphabet,
    UpperBound,
    LowerBound,
}

/// Why a text is not an input of a description.
#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    /// It leaves the layout on this line.
    Layout(usize, Flaw),
    /// It breaks this sentence, or the format.
    Breaks(Option<Sentence>),
    /// Checking it against this sentence would take too long.
    TooCostly(Option<Sentence>),
}
