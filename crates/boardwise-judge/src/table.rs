//! One program's output on many inputs.

use boardwise::Result;

use crate::build::{Job, Program};
use crate::judge::lines;
use crate::run::pool;
use crate::{Ending, Options, Source, Verdict};

/// Runs a program on `input(0)` … `input(count − 1)`, on all cores. `take` gets each output in
/// order, or how the run failed, and says whether to go on.
///
/// # Errors
/// When the program cannot be built or started, or the work is cancelled.
pub fn table(
    program: &Source,
    count: usize,
    input: impl Fn(usize) -> String + Sync,
    options: &Options,
    mut take: impl FnMut(usize, Result<String, String>) -> bool,
) -> Result<()> {
    let program = Program::build_helper(program, "the program", options)?;
    program.warn_of_low_stack(options);
    let ran = pool::in_order(
        0..count,
        &options.budget,
        |&index, stop| program.run(Job::reading(&input(index)), stop),
        |index, run| {
            options.budget.report("running", index as u64 + 1, count as u64);
            let output = lines(&run.output).collect::<Vec<_>>().join("\n");
            let cell = match run.ending.verdict() {
                Verdict::Accepted if output.is_empty() => Err(Ending::Silent.to_string()),
                Verdict::Accepted => Ok(output),
                Verdict::TimeLimit => Err(format!("{} (see --time-limit)", run.ending)),
                _ => Err(format!("{}{}", run.ending, run.last_words())),
            };
            Ok(take(index, cell))
        },
    );
    ran.map(drop)
}
