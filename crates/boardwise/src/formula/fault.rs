//! Why a formula gave no value.

use std::ops::RangeInclusive;

use crate::budget::Stop;
use crate::math;

/// Why a formula gave no value.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    /// The numbers do not match these variables.
    Arity(Vec<String>),
    OutOfRange {
        name: String,
        range: RangeInclusive<i64>,
        value: i64,
    },
    /// The numbers do not meet these conditions, as written.
    OutsideDomain(String),
    /// Each value is within the limit on digits, but more than `listed` of them are not.
    LongList {
        listed: usize,
    },
    /// No whole number, as after a division that leaves a remainder.
    Undefined,
    /// Too many steps away.
    TooFar,
    Math(math::Fault),
    UnknownLanguage,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<math::Fault> for Fault {
    fn from(fault: math::Fault) -> Self {
        Self::Math(fault)
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Math(stop.into())
    }
}
