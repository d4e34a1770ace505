//! Compiles and runs people's programs, and finds the smallest input that breaks one.
//!
//! It serves the `boardwise` command, and its API may change in any release.
//!
//! Programs get limits on time, memory and output, and leave nothing behind. This is not a
//! sandbox: a program can do whatever its user can.
//!
//! ```no_run
//! use boardwise::problems::Problem;
//! use boardwise_judge::{Options, Source, check};
//!
//! let report = check(Problem::SickKnight, &Source::file("knight.cpp"), &Options::default())?;
//! if let Some(failure) = &report.failure {
//!     println!("{} on {}", report.verdict.name(), failure.input);
//! }
//! # Ok::<(), boardwise::Error>(())
//! ```

#[macro_use(say)]
extern crate boardwise;
#[macro_use(regex)]
extern crate boardwise_inputs;

mod fault;
mod folder;
mod options;
mod program;
mod report;
mod search;
mod source;
mod table;
mod task;
pub mod view;

pub use boardwise_inputs::{Description, Site};
pub use fault::{Fault, Flaw, Mishap, Role};
pub use folder::{archive, is_problem, problem_in};
pub use options::Options;
pub use program::{Scratch, command_words};
pub use report::{
    Covered, Diagnosis, Difference, Doubt, Ending, Failure, FaultyLine, Growth, Library, Mistake,
    Quirk, Report, Row, Stage, Survey, Usage, Verdict, Warning,
};
pub use search::{Wanted, check, planned_inputs, survey, valid_inputs};
pub use source::Source;
pub use table::Answerer;
pub use task::{
    Call, Expectation, Inputs, Matching, Origin, Package, Script, Submission, Task, Test, Truth,
};
pub use view::{excerpt, excerpt_at};
