//! One input, and how the programs did on it.

use std::time::Duration;

use bstr::BString;

use super::matching::{Leeway, first_different_line, first_different_word};
use crate::fault::Fault;
use crate::program::Run;
use crate::report::{Difference, FaultyLine, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Judged(Verdict),
    /// The reference ran out of time, memory or stack.
    ReferenceGaveOut,
    ReferenceCrashed,
    /// The validator rejects the input.
    Invalid,
    /// A folder's programs contradict each other on it.
    Disputed,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub input: BString,
    pub outcome: Outcome,
    /// The solution's run, or the reference's if that one failed.
    pub run: Run,
    pub expected: Option<BString>,
    /// Whether the solution's output was judged, and not only how it ended.
    pub is_checked: bool,
    pub reference_time: Option<Duration>,
    pub difference: Option<Difference>,
    pub complaint: Option<String>,
    /// Whether the right answer came from a warm run.
    pub is_answer_warm: bool,
    pub dispute: Option<Box<Fault>>,
    pub overflow: Option<Box<FaultyLine>>,
}

impl Trial {
    pub fn of(input: &[u8], outcome: Outcome, run: Run) -> Self {
        Self {
            input: input.into(),
            outcome,
            run,
            expected: None,
            is_checked: false,
            reference_time: None,
            difference: None,
            complaint: None,
            is_answer_warm: false,
            dispute: None,
            overflow: None,
        }
    }

    pub fn fails(&self) -> bool {
        matches!(self.outcome, Outcome::Judged(verdict) if verdict != Verdict::Accepted)
    }

    pub fn passes(&self) -> bool {
        self.outcome == Outcome::Judged(Verdict::Accepted)
    }

    /// The solution's, or what the reference's ending would have earned it.
    pub fn verdict(&self) -> Verdict {
        match self.outcome {
            Outcome::Judged(verdict) => verdict,
            _ => self.run.ending.verdict(),
        }
    }

    pub fn unsteady(mut self) -> Self {
        self.run.is_unsteady = true;
        self
    }

    /// Whether the words are exactly right, and the spaces or lines are not.
    pub fn has_other_spacing(&self) -> bool {
        self.expected.as_ref().is_some_and(|expected| {
            first_different_line(expected, &self.run.output).is_some()
                && first_different_word(expected, &self.run.output, Leeway::default()).is_none()
        })
    }

    /// Stopping the work that follows a failure must not lose the failure.
    pub fn add_to(&self, fault: Fault) -> Fault {
        if fault != Fault::Stopped(boardwise::Stop::Cancelled) {
            return fault;
        }
        Fault::Interrupted {
            verdict: self.verdict(),
            input: self.input.clone(),
            expected: self.expected.clone(),
            got: self.run.output.clone(),
        }
    }
}
