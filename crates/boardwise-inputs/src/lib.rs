//! From a contest problem's statement or validator to its valid inputs: read, generated, validated and shrunk.
//!
//! All of this is pure. It starts no process and touches no file. It serves the `boardwise`
//! command, and its API may change in any release.
//!
//! ```
//! use boardwise_inputs::Description;
//!
//! let description = Description::read("N K\n2 <= N < K <= 100")?;
//! assert_eq!(description.smallest(2)[1], "2 4\n");
//! # Ok::<(), boardwise::Error>(())
//! ```

#[macro_use(say)]
extern crate boardwise;

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! regex {
    ($pattern:expr $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("it is well formed")
        });
        &*COMPILED
    }};
}

mod backwards;
mod describe;
mod description;
mod edit;
mod fault;
mod generate;
mod large;
mod lower;
mod read;
mod shape;
mod shrink;
mod spec;
mod supply;
#[cfg(test)]
mod tests;
mod text;
pub mod view;

pub use backwards::{
    Backwards, Chooser, Machine, Read, Request, Sort, Spot, Trace, Wish, matches_pattern,
};
pub use describe::Reading;
pub use description::{Description, Tree};
pub use fault::{Fault, FormatFlaw, Lack, Limit, Misfit};
pub use generate::graphs::Growth;
pub use generate::{Tiny, shuffled};
pub use large::{Bound, Large, Look, Motif, Portrait, Recipe};
pub use shape::{Flaw, Input, Lines, Size, fingerprint};
pub use shrink::{Answer, Oracle, Shrunk};
pub use spec::{
    Answers, Assumption, Entry, Fate, Ledger, Limits, Obstacle, Reason, Site, Tolerance, Topic,
};
pub use supply::{Inputs, MayHave, Stop, Supply, different};
pub use text::{Passage, Sample, Sentence};
