//! What a description says: a layout, facts and a ledger. It knows no human language.

mod judging;
mod layout;
mod ledger;
mod ranges;
mod term;

use std::collections::{BTreeMap, BTreeSet};

pub use judging::{Answers, Limits, Site, Tolerance};
pub use layout::Part;
pub use ledger::{Assumption, Entry, Failing, Fate, Ledger, Obstacle, Reason, Topic};
pub use term::{Direction, Fact, GraphFact, Over, POSITION, Run, THE_GRID, Term};

use crate::text::Sample;

/// A fact, and the sentence that it comes from.
#[derive(Clone, Debug)]
pub struct Clause {
    /// Its place in the ledger.
    pub sentence: usize,
    pub fact: Fact,
    /// What the sentence says as it stands, where `fact` mends it and may be wrong to.
    pub literal: Option<Fact>,
    /// Whether it comes from the story, and so may not be about the input at all.
    pub is_from_story: bool,
    /// Why the sentence can be done without, should the fact make no rule.
    pub excuse: Option<Reason>,
}

/// A fact that no sentence states. It becomes a rule if the samples keep it.
#[derive(Clone, Debug)]
pub struct Guess {
    /// Where the words that suggest it are.
    pub line: usize,
    pub fact: Fact,
    pub assumption: Assumption,
}

#[derive(Default)]
pub struct Spec {
    pub layout: Vec<Part>,
    /// The names whose elements are written with no space between them.
    pub glued: BTreeSet<String>,
    /// The names that an unread sentence shows to be strings.
    pub strings: Vec<String>,
    pub clauses: Vec<Clause>,
    pub guesses: Vec<Guess>,
    /// Whether the layout was told in prose. A clause that the samples or the others rule out has
    /// then been misread, and is no fault of the statement.
    pub is_prose: bool,
    /// For each name, the sentences that have it.
    pub mentions: BTreeMap<String, Vec<usize>>,
    /// A sentence that takes for granted that there are test cases.
    pub speaks_of_cases: Option<usize>,
    pub ledger: Ledger,
    pub samples: Vec<Sample>,
    pub limits: Limits,
    pub answers: Answers,
    /// The words that the story quotes.
    pub quoted: Vec<String>,
    /// The numbers that the story names.
    pub numbers: Vec<i128>,
}
