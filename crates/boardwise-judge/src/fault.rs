//! Why there is no verdict. `view` words each cause.

use std::io;
use std::path::PathBuf;

use boardwise::{IoFault, Stop};
use boardwise_inputs::Misfit;
use bstr::BString;

use crate::report::{Ending, Library, Verdict};
use crate::task::Origin;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is a name")]
pub enum Role {
    Reference,
    Generator,
    Checker,
    Validator,
    /// Of a table.
    Program,
}

/// A run that went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mishap {
    /// How it ended.
    pub ending: Ending,
    /// The last line of its standard error.
    pub last_words: Option<String>,
}

/// What is wrong with a problem's folder, or with a file of it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Flaw {
    Missing,
    Syntax(String),
    /// The limit of this name is not a number in range.
    NoLimit(String),
    LeadsOut,
    Interactive,
    /// It uses the feature of this name.
    Unsupported(String),
    CheckerUnbuildable,
    NoAnswers,
    NoInputs,
}

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Fault {
    Stopped(Stop),
    /// It was stopped after it had found this failure.
    Interrupted {
        verdict: Verdict,
        input: BString,
        expected: Option<BString>,
        got: BString,
    },
    /// The fault is that of a program other than the solution.
    Of(Role, Box<Fault>),

    Unreadable(PathBuf, IoFault),
    Undecodable(PathBuf, boardwise::input::Fault),
    NotAFile(PathBuf),
    TooLarge {
        path: PathBuf,
        mebibytes: u64,
    },
    NoWayToRun(PathBuf),
    DoesNotCompile {
        said: String,
        needs: Option<Library>,
    },

    /// Something could not be written in the temporary folder.
    Scratch(IoFault),
    NoTool {
        name: String,
        package: &'static str,
        ways: &'static str,
    },
    CannotRun(String, IoFault),
    /// The shell said this of a command.
    NoCommand(String),
    NoRoomForJvm,
    NoThread,

    NoTests(PathBuf),
    /// It is no JSON with tests, as the parser says.
    NotTests(PathBuf, String),
    /// Neither this test nor any other has an answer, and nothing else can judge them.
    NoAnswers(Origin),
    Misfit(Origin, Box<Misfit>),
    /// A program failed on a test that starts with a byte order mark.
    MarkedInput(Origin),

    /// The validator rejects an input, with these last words.
    Invalid(Origin, Option<String>),
    MostlyInvalid {
        valid: usize,
        rejected: usize,
    },
    /// The validator cannot be run backwards, and nothing else makes inputs.
    CannotMake,

    NoProblem(PathBuf),
    Broken(PathBuf, Flaw),
    /// The fault lies with the programs of this folder.
    OfFolder(PathBuf, Box<Fault>),
    NoSolutions,
    NoArchive {
        root: PathBuf,
        number: Option<u32>,
    },
    NotInArchive(u32),
    ArchiveInTheWay(PathBuf),
    Unwritable(PathBuf, IoFault),
    GitFailed {
        address: String,
        said: String,
    },
    NotAnArchive(String),

    ReferencesDisagree {
        input: BString,
        /// Each one's name and output.
        answers: Box<[(String, BString); 2]>,
    },
    /// It does not see an empty line that the validator reads as a value.
    ReferenceBlind {
        input: BString,
    },
    ReferenceFailed {
        mishap: Mishap,
        input: BString,
        passed: usize,
        origin: Origin,
        is_of_ranges: bool,
    },
    ReferenceWrong {
        origin: Origin,
        got: BString,
        answer: BString,
    },
    ReferenceUnsteady {
        input: BString,
    },
    /// The checker holds the solution's output to be better than the reference's.
    ReferenceBettered {
        input: BString,
        said: String,
    },
    ReferenceSilent,
    ReferenceMostlyCrashed {
        compared: usize,
        crashed: usize,
    },
    ReferenceMostlySlow {
        compared: usize,
    },

    GeneratorFailed {
        mishap: Mishap,
        seed: u64,
    },

    CheckerFailed {
        mishap: Mishap,
        input: BString,
    },
    CheckerRejectsRight {
        input: BString,
        said: String,
    },
    CheckerAcceptsAll {
        has_reference: bool,
    },
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Fault {
    pub(crate) fn scratch(error: io::Error) -> Self {
        Self::Scratch(error.into())
    }

    pub(crate) fn unreadable(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Unreadable(path.into(), error.into())
    }

    /// Whether the reference or the checker has behaved as none should.
    pub(crate) fn is_of_helpers(&self) -> bool {
        matches!(
            self,
            Self::ReferencesDisagree { .. }
                | Self::ReferenceBlind { .. }
                | Self::ReferenceFailed { .. }
                | Self::ReferenceWrong { .. }
                | Self::ReferenceUnsteady { .. }
                | Self::ReferenceBettered { .. }
                | Self::ReferenceSilent
                | Self::ReferenceMostlyCrashed { .. }
                | Self::CheckerFailed { .. }
                | Self::CheckerRejectsRight { .. }
                | Self::CheckerAcceptsAll { .. }
        )
    }

    /// Names the program that it is about, unless it is about none.
    pub(crate) fn of(self, role: Role) -> Self {
        match self {
            Self::Stopped(_) => self,
            _ => Self::Of(role, self.into()),
        }
    }
}
