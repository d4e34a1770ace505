//! How far an answer can be trusted.

/// How far an answer can be trusted, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It follows from a theorem.
    Proved,
    /// A search covered every possibility.
    Exhaustive,
    /// It fits the evidence, and may still be wrong.
    Guess,
}
