//! Why values could not be guessed from, or a guess not be used.

use crate::budget::Stop;
use crate::{formula, math};

/// Why values could not be guessed from, or a guess not be used.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    Stopped(Stop),
    Modulus(math::Fault),
    ModulusForWords,
    Value(formula::Fault),
    ManyNext { most: u64 },
    NextOfTable,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
