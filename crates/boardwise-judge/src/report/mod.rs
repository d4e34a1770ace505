//! What judging found.

mod diagnosis;
mod failure;
mod stage;
mod survey;
mod verdict;

use boardwise_inputs::{Bound, Description, Fate, Portrait, Site};

use crate::fault::Fault;
use crate::task::Task;
pub use diagnosis::{Diagnosis, Library, Mistake};
pub use failure::{Difference, Doubt, Failure, FaultyLine, Growth, Quirk};
pub use stage::{Activity, Covered, Stage};
pub use survey::{Row, Survey};
pub use verdict::{Ending, Usage, Verdict};

/// What the user should know of how a program was built or run.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Warning {
    OtherStandard {
        file: String,
        usual: &'static str,
        used: &'static str,
    },
    LowStack {
        bytes: u64,
    },
    JavaPackage,
    JavaClassName,
    GeneratorRepeats {
        runs: usize,
        different: usize,
    },
    /// A folder's program. With no cause, it is not in a form that we build.
    Skipped {
        file: String,
        cause: Option<Box<Fault>>,
    },
    /// An input, for this reason.
    PassedOver(Box<Fault>),
}

/// The result of judging one program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What it was held against.
    pub task: Task,
    /// Whose rules applied.
    pub site: Site,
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
    /// Inputs on which its answer was checked, and right.
    pub compared: usize,
    /// Inputs that crashed the reference, while some constraint was unread or it was a folder's.
    pub skipped: usize,
    /// Inputs on which the reference was too slow or too large.
    pub too_slow: usize,
    /// Whether some output had the right words, but not the reference's spaces and lines.
    pub spacing_differs: bool,
    /// The most that a passing run used.
    pub peak: Usage,
    /// The input at the limits that took longest, and what it used.
    pub slowest: Option<(Portrait, Usage)>,
    /// How far the large inputs that passed went.
    pub bounds: Vec<Bound>,
    /// What a run was allowed.
    pub limits: Usage,
    /// Whether it ran on CPython, where the site offers PyPy too.
    pub could_use_pypy: bool,
    /// Of all the programs.
    pub warnings: Vec<Warning>,
}

impl Report {
    /// How the statement was read, in the notation, if the failure may come of a misreading.
    pub fn reading_in_doubt(&self) -> Option<String> {
        let is_of_input = |doubt: &Doubt| matches!(doubt, Doubt::Sentence(entry) if !matches!(entry.fate, Fate::Read(_)));
        let is_in_doubt = self.failure.as_ref()?.doubts.iter().any(is_of_input);
        self.task.description().filter(|_| is_in_doubt).map(Description::restated)
    }

    /// Whether a run that passed took so long that another input, or a slower machine, may well
    /// take too long.
    pub fn is_near_time_limit(&self) -> bool {
        self.peak.time > self.limits.time / 2
    }

    /// Whether the bounds are known, and yet no input was made and judged at them.
    pub fn lacks_large_inputs(&self) -> bool {
        let has_bounds = self.task.description().is_some() || !self.task.validators.is_empty();
        let has_run_all = self.covered.iter().any(|own| own.stage == Stage::Whole);
        let is_few_numbers = self.task.problem().is_some() || self.task.is_of_ranges();
        has_bounds && !is_few_numbers && !has_run_all && self.slowest.is_none()
    }

    pub(crate) fn new(task: Task, site: Site) -> Self {
        Self {
            task,
            site,
            verdict: Verdict::Accepted,
            failure: None,
            ending: Ending::Normal,
            messages: String::new(),
            diagnosis: None,
            small: Vec::new(),
            covered: Vec::new(),
            is_exhaustive: false,
            compared: 0,
            skipped: 0,
            too_slow: 0,
            spacing_differs: false,
            peak: Usage::default(),
            slowest: None,
            bounds: Vec::new(),
            limits: Usage::default(),
            could_use_pypy: false,
            warnings: Vec::new(),
        }
    }
}
