//! One program's answers to many inputs.

use std::time::Duration;

use boardwise::{Budget, Result};

use crate::build::{Job, Program};
use crate::judge::lines;
use crate::run::pool;
use crate::{Ending, Options, Source, Verdict};

/// A program that has been built once, to answer inputs on all cores.
pub struct Answerer {
    program: Program,
    /// CPU time for one input, if less than the program's limit will do.
    pub patience: Option<Duration>,
}

/// Why a run gave no answer.
pub struct Gap {
    /// What the program did, to follow "the program".
    pub ending: String,
    /// Whether it ran out of time, memory or room for output, as it would on larger inputs too.
    pub is_past_limit: bool,
}

impl Answerer {
    /// # Errors
    /// When the program cannot be built.
    pub fn new(program: &Source, options: &Options) -> Result<Self> {
        let program = Program::build_helper(program, "the program", options)?;
        program.warn_of_low_stack(options);
        Ok(Self { program, patience: None })
    }

    /// Runs it on `input(0)` … `input(count − 1)`. `take` gets each output in order, and says
    /// whether to go on.
    ///
    /// # Errors
    /// When the program cannot be started, or the budget runs out.
    pub fn answer(
        &self,
        count: usize,
        input: impl Fn(usize) -> String + Sync,
        budget: &Budget,
        mut take: impl FnMut(usize, Result<String, Gap>) -> bool,
    ) -> Result<()> {
        let ran = pool::in_order(
            0..count,
            budget,
            |&index, stop| {
                self.program
                    .run(Job { patience: self.patience, ..Job::reading(&input(index)) }, stop)
            },
            |index, run| {
                // A run that the budget cut short says nothing of the program.
                if run.ending.verdict() != Verdict::Accepted {
                    budget.check()?;
                }
                let output = lines(&run.output).collect::<Vec<_>>().join("\n");
                let gap = |ending: String, is_past_limit| Err(Gap { ending, is_past_limit });
                let cell = match run.ending.verdict() {
                    Verdict::Accepted if output.is_empty() => {
                        gap(Ending::Silent.to_string(), false)
                    }
                    Verdict::Accepted => Ok(output),
                    Verdict::TimeLimit => gap(format!("{} (see --time-limit)", run.ending), true),
                    verdict => gap(
                        format!("{}{}", run.ending, run.last_words()),
                        verdict != Verdict::RuntimeError,
                    ),
                };
                Ok(take(index, cell))
            },
        );
        ran.map(drop)
    }
}
