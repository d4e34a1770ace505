//! The order of the values in an input, by name.

use super::term::Term;

#[derive(Clone, Debug)]
pub enum Part {
    Field {
        name: String,
        subscripts: Vec<Term>,
        line: usize,
    },
    /// The count of the repeat that follows, which runs to the end of the input or to a sentinel.
    Unwritten {
        name: String,
        line: usize,
    },
    /// Text that is always the same.
    Literal(String),
    Repeat {
        index: String,
        first: Term,
        last: Term,
        body: Vec<Part>,
        line: usize,
    },
    /// Formats that are told apart by their first word.
    Choice(Vec<(String, Vec<Part>)>),
    EndLine,
}
