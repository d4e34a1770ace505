//! The input that breaks a program, and all that is known of that run.

use std::time::Duration;

use boardwise_inputs::{Entry, Portrait, Tree};
use bstr::{BString, ByteSlice};

use crate::task::Origin;

/// Where two outputs first differ, as a byte offset in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// In the right output.
    pub expected: usize,
    /// In the program's.
    pub got: usize,
}

/// A line of the source that a sanitizer or an overflow check blames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultyLine {
    /// From 1.
    pub line: usize,
    /// What went wrong there.
    pub fault: String,
    /// The line itself.
    pub text: String,
}

impl FaultyLine {
    pub(crate) const STACK_OVERFLOW: &str = "stack overflow";

    pub(crate) fn is_overflow(&self) -> bool {
        self.fault.starts_with("signed overflow") || self.fault.ends_with("with overflow")
    }
}

/// How a program's time grows with the size of one pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// The share of the full size, and the time on that, from the smallest.
    pub measured: Vec<(f64, Duration)>,
    /// How many times as long it takes when each size is doubled.
    pub factor: f64,
    /// What that comes to at the limits, as an estimate; unless the real run took longer.
    pub at_limits: Option<Duration>,
}

/// A way in which C and C++ differ here from those of a judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quirk {
    /// `long` has 32 bits.
    ShortLong,
    /// `long double` is `double`.
    ShortReals,
    /// `scanf` and `printf` take several times as long.
    SlowStreams,
}

/// Something by which a failure may be no fault of the program's.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// A sentence of the statement.
    Sentence(Entry),
    /// It crashed with less stack than the site gives.
    LowStack,
    /// This system treats it, or the reference, otherwise than a judge would.
    Quirk(Quirk),
    /// It needs a library that the site may have.
    MissingLibrary,
    /// The checker has accepted no output, so it may reject them all.
    UntriedChecker,
    /// The checker threw an exception, which may be its own bug.
    CheckerThrew,
    /// The folder allows several answers, and has no checker.
    MissingChecker,
    /// One of the folder's validators could not be run.
    MissingValidator,
    /// An overflow is all that was seen, and it may leave the answer right.
    OnlyOverflow,
    /// The reference itself overflows on this input, at this line.
    ReferenceOverflows(FaultyLine),
}

/// The smallest failing input that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The exact text given.
    pub input: BString,
    /// The right output, if anything could give it in time.
    pub expected: Option<BString>,
    /// The program's output.
    pub got: BString,
    /// `None` unless both outputs were compared.
    pub difference: Option<Difference>,
    /// What the checker said in rejecting the output.
    pub complaint: Option<String>,
    /// Whether every smaller input was tried.
    pub is_smallest: bool,
    /// Whether it could be shrunk, which takes a description and a way to judge other inputs.
    pub was_shrunk: bool,
    /// Where the first failing input came from, before it was shrunk.
    pub origin: Origin,
    /// Whether the program has also done something else on this input.
    pub is_unsteady: bool,
    /// Empty if the failure is sure.
    pub doubts: Vec<Doubt>,
    /// What the language's checks found on this input.
    pub faulty_line: Option<FaultyLine>,
    /// The trees in the input.
    pub trees: Vec<Tree>,
    /// What the input is like, if it is a large one with a pattern.
    pub portrait: Option<Portrait>,
    /// For a time limit on such an input.
    pub growth: Option<Growth>,
}

impl Failure {
    /// The line of the program's output, from 0, on which it first differs.
    pub fn differing_line(&self) -> Option<usize> {
        Some(self.got[..self.difference?.got].find_iter("\n").count())
    }
}
