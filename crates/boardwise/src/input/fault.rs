//! Why text could not be read.

use crate::math;

/// Why text could not be read. A `String` is the text at fault, as it was given.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    NotText,
    NotWhole(String),
    PastLimit(String),
    NotPositive(String),
    RangeEnd { range: String, fault: Box<Fault> },
    EmptyRange { range: String, first: i64, last: i64 },
    LongList { most: usize },
    Modulus(math::Fault),
}

pub type Result<T> = std::result::Result<T, Fault>;
