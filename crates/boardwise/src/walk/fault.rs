//! Why walkers were refused, or not counted.

use super::method::Method;
use crate::{board, math};

/// Why walkers were refused, or not counted.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    Rows(board::Fault),
    FarColumn,
    NoStartOrStep,
    RepeatedStep(i64),
    PastLimits {
        walkers: usize,
        steps: usize,
        step: u64,
    },
    ClosedStart(i64),
    RepeatedEnd(i64),
    EndCount {
        starts: usize,
        ends: usize,
    },
    /// The columns that the walkers reach would overflow.
    TooWide,
    RowsOfBoard,
    UnknownMethod,
    /// The method that was asked for does not apply.
    Unfit(Method),
    Math(math::Fault),
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<math::Fault> for Fault {
    fn from(fault: math::Fault) -> Self {
        Self::Math(fault)
    }
}
