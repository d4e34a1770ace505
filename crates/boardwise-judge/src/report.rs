//! What judging found.

use std::fmt;
use std::time::Duration;

use crate::{Mistake, Tree};

/// How a program did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Right, within the limits.
    Accepted,
    /// It printed something else.
    WrongAnswer,
    /// It took too long.
    TimeLimit,
    /// It took too much memory.
    MemoryLimit,
    /// It printed too much.
    OutputLimit,
    /// It crashed, or ended with a status other than 0.
    RuntimeError,
    /// It could not be built.
    CompileError,
}

impl Verdict {
    /// The word used in JSON, such as `wrong-answer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
        }
    }

    /// Whether a run has to go all the way to a limit to get this verdict.
    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

/// How a run ended. As text, it completes "the program ...".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// With exit status 0, within its limits.
    #[default]
    Normal,
    /// Normally, but with no output where there must be some.
    Silent,
    /// With this other exit status.
    Status(i32),
    /// By the signal that this describes.
    Killed(String),
    /// Past this much CPU time.
    OutOfTime(Duration),
    /// Asleep or waiting, after this long.
    Stalled(Duration),
    /// Past its memory, or refused more.
    OutOfMemory,
    /// Past this many bytes of output.
    Flooded(usize),
}

impl Ending {
    /// `Accepted` for a normal ending, whatever was printed.
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Normal => Verdict::Accepted,
            Self::Silent => Verdict::WrongAnswer,
            Self::Status(_) | Self::Killed(_) => Verdict::RuntimeError,
            Self::OutOfTime(_) | Self::Stalled(_) => Verdict::TimeLimit,
            Self::OutOfMemory => Verdict::MemoryLimit,
            Self::Flooded(_) => Verdict::OutputLimit,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => write!(out, "ended normally"),
            Self::Silent => write!(out, "printed nothing"),
            Self::Status(code) => write!(out, "ended with exit status {code}"),
            Self::Killed(signal) => write!(out, "was killed by {signal}"),
            Self::OutOfTime(limit) => write!(out, "used more than {limit:?} of CPU time"),
            Self::Stalled(wait) => write!(out, "was still sleeping or waiting after {wait:?}"),
            Self::OutOfMemory => write!(out, "ran out of memory"),
            Self::Flooded(bytes) => write!(out, "printed more than {} MiB", bytes >> 20),
        }
    }
}

/// Time and memory, used or allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

impl Usage {
    pub(crate) fn min(self, other: Self) -> Self {
        Self { time: self.time.min(other.time), memory: self.memory.min(other.memory) }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

/// A group of inputs. As text, it is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The statement's samples and the user's tests.
    Given,
    /// All that there are.
    Whole,
    /// All whose numbers, none of them negative, sum to at most this.
    SumUpTo(i128),
    /// All whose absolute values sum to at most this.
    AbsoluteSumUpTo(i128),
    /// The closest to the least input.
    Tiny,
    /// One test case of each size up to this.
    SingleCases(i128),
    /// From the user's generator.
    Generated,
    /// A few numbers, at the ends of their ranges and where types overflow.
    Edges,
    /// Every size, in inputs with the most test cases.
    EverySize,
    /// The most test cases, all at one end of their range.
    MostCases,
    /// A fixed number of random inputs.
    Seeded,
    /// Random, and ever larger.
    Growing,
    /// As large as can be, on the solution alone.
    Limits,
}

impl Stage {
    /// Whether its inputs are the least ones, in order.
    pub(crate) fn is_small(self) -> bool {
        matches!(
            self,
            Self::Whole
                | Self::SumUpTo(_)
                | Self::AbsoluteSumUpTo(_)
                | Self::Tiny
                | Self::SingleCases(_)
        )
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::SumUpTo(sum) => {
                return write!(out, "every input whose numbers sum to at most {sum}");
            }
            Self::AbsoluteSumUpTo(sum) => {
                return write!(out, "every input whose absolute values sum to at most {sum}");
            }
            Self::SingleCases(size) => return write!(out, "one test case, up to {size}"),
            Self::Given => "samples and saved tests",
            Self::Whole => "every possible input",
            Self::Tiny => "tiny inputs, smallest first",
            Self::Generated => "from the generator",
            Self::Edges => "the limits, and where types overflow",
            Self::EverySize => "every size, in inputs with the most test cases",
            Self::MostCases => "the most test cases, all at one limit",
            Self::Seeded => "seeded large inputs",
            Self::Growing => "growing inputs, with ties, orders and extremes",
            Self::Limits => "at the limits, for time, memory and crashes only",
        })
    }
}

/// The inputs of one stage that passed.
#[derive(Clone, Copy, Debug)]
pub struct Covered {
    /// Which they were.
    pub stage: Stage,
    /// How many.
    pub inputs: usize,
    /// The numbers and letters in the largest.
    pub most_values: usize,
}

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

/// The smallest failing input that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The exact text given.
    pub input: String,
    /// The right output, unless the reference could not give it in time.
    pub expected: Option<String>,
    /// The program's output.
    pub got: String,
    /// `None` unless both outputs were compared.
    pub difference: Option<Difference>,
    /// What the checker said in rejecting the output.
    pub complaint: Option<String>,
    /// Whether every smaller input was tried.
    pub is_smallest: bool,
    /// Whether it could be shrunk, which takes a description.
    pub was_shrunk: bool,
    /// What the language's checks found on this input.
    pub faulty_line: Option<FaultyLine>,
    /// The trees in the input.
    pub trees: Vec<Tree>,
}

impl Failure {
    /// The line of the program's output, from 0, on which it first differs.
    pub fn differing_line(&self) -> Option<usize> {
        Some(self.got[..self.difference?.got].matches('\n').count())
    }
}

/// A cause that the runs bear out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// It reads the file of this name, and not standard input.
    ReadsFile(String),
    /// It prints nothing, on this many inputs.
    PrintsNothing(usize),
    /// It prints the same on this many inputs, which have many different answers.
    IgnoresInput(usize),
    /// It prints the right answer among other text.
    ExtraText,
    /// Its answers are right, and its time grows to the limit.
    TooSlow,
    /// Its answers are right, and its memory grows to the limit.
    TooLarge,
    /// It prints what a known mistake would.
    Known(Mistake),
}

/// The result of judging one program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The verdict on the smallest failing input, if there is one.
    pub verdict: Verdict,
    /// `None` when accepted or not built.
    pub failure: Option<Failure>,
    /// How the failing run ended.
    pub ending: Ending,
    /// What the compiler, or the failing run, wrote to standard error.
    pub messages: String,
    /// The likely cause, when the evidence shows one.
    pub diagnosis: Option<Diagnosis>,
    /// For ranges: the small inputs of one test case that were run, in order of size.
    pub small: Vec<(Vec<i64>, Verdict)>,
    /// The stages in which no input failed.
    pub covered: Vec<Covered>,
    /// Whether every possible input was judged.
    pub is_exhaustive: bool,
    /// Inputs that crashed the reference, while some constraint was unread.
    pub skipped: usize,
    /// Inputs on which the reference was too slow or too large.
    pub too_slow: usize,
    /// Whether some output had the right words, but not the reference's spaces and lines.
    pub spacing_differs: bool,
    /// The most that a passing run used.
    pub peak: Usage,
    /// What a run was allowed.
    pub limits: Usage,
}

impl Report {
    pub(crate) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            failure: None,
            ending: Ending::Normal,
            messages: String::new(),
            diagnosis: None,
            small: Vec::new(),
            covered: Vec::new(),
            is_exhaustive: false,
            skipped: 0,
            too_slow: 0,
            spacing_differs: false,
            peak: Usage::default(),
            limits: Usage::default(),
        }
    }
}
