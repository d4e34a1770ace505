//! Why a contest input was refused.

use crate::input;

/// Why a contest input was refused. Lines count from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Empty,
    Value {
        line: u64,
        name: &'static str,
        fault: input::Fault,
    },
    Missing {
        line: u64,
        name: &'static str,
    },
    /// With T, if the input starts with it.
    Extra {
        line: u64,
        word: String,
        cases: Option<u64>,
    },
    FewCases {
        line: u64,
        cases: u64,
        found: u64,
    },
    /// A test case needs a number for each field, from 1 up.
    NotCase,
    PastLimit,
}

/// The name that was asked for.
pub struct UnknownProblem(pub String);

pub type Result<T> = std::result::Result<T, Fault>;
