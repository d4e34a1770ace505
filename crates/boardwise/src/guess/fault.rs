//! Why values could not be guessed from, or a guess not be used.

use super::Flaw;
use crate::budget::Stop;
use crate::{formula, math};

/// Why values could not be guessed from, or a guess not be used.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The budget ended the search.
    Stopped(Stop),
    /// The modulus is out of range.
    Modulus(math::Fault),
    /// A modulus was given for values that are words.
    ModulusForWords,
    /// The formula gave no value.
    Value(formula::Fault),
    /// Too many next values were asked for.
    ManyNext {
        /// How many may be.
        most: u64,
    },
    /// Next values were asked of a table.
    NextOfTable,
    /// The brute force answered none of the first inputs.
    NoAnswers,
    /// What it printed for this input is no value.
    Unreadable(Vec<i64>, Flaw),
    /// It printed as many lines as the first number says, as if that counted test cases.
    CountsTests,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
