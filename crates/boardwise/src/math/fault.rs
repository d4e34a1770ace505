//! Why arithmetic was refused.

use crate::budget::Stop;

/// Why arithmetic was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    Stopped(Stop),
    ZeroModulus,
    LargeModulus,
    /// An exact value of about this many digits.
    TooManyDigits(f64),
    /// Its prime powers are too large for a binomial of this size.
    HardModulus,
    /// By the estimate made beforehand. A modulus could help a count that `is_exact`.
    TooSlow {
        is_exact: bool,
    },
    TooMuchMemory {
        allowed: u64,
        is_exact: bool,
    },
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
