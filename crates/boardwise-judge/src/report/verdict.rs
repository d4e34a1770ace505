//! How one run went.

use std::time::Duration;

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
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// With exit status 0, within its limits.
    #[default]
    Normal,
    /// Normally, but with no output where there must be some.
    Silent,
    /// With this other exit status.
    Status(i32),
    /// By the signal, or on Windows the exception, that this describes.
    Killed(String),
    /// With exit status 0, after an exception had ended one of its threads.
    ThreadCrashed,
    /// Normally, with an answer that nothing could check; but with checks, a signed number overflows.
    Overflowed,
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
    pub(crate) const STACK_OVERFLOW: &str = "a stack overflow";

    /// `Accepted` for a normal ending, whatever was printed.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Normal => Verdict::Accepted,
            Self::Silent => Verdict::WrongAnswer,
            Self::Status(_) | Self::Killed(_) | Self::ThreadCrashed | Self::Overflowed => {
                Verdict::RuntimeError
            }
            Self::OutOfTime(_) | Self::Stalled(_) => Verdict::TimeLimit,
            Self::OutOfMemory => Verdict::MemoryLimit,
            Self::Flooded(_) => Verdict::OutputLimit,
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
