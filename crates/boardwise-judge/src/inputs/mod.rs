//! The inputs of a problem: read from its notation, generated, validated and shrunk.
//!
//! All of this is pure. It starts no process and touches no file.
//!
//! ```
//! use boardwise_judge::Description;
//!
//! let description = Description::read("N K\n2 <= N < K <= 100")?;
//! assert_eq!(description.smallest(2)[1], "2 4\n");
//! # Ok::<(), boardwise::Error>(())
//! ```

mod describe;
mod exact;
pub(crate) mod generate;
mod input;
mod notation;
pub(crate) mod parse;
mod rule;
mod shape;
pub(crate) mod shrink;
#[cfg(test)]
mod tests;
mod validate;
mod values;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;
use std::time::Duration;

use boardwise::{Error, Result};

pub use describe::Reading;
use generate::{Hints, Space, Tiny};
pub(crate) use input::Input;
use rule::Property;
pub use shape::Sentence;
use shape::Shape;

/// An input that came with the problem, or that the user saved.
#[derive(Clone, Debug)]
pub struct Example {
    /// What to call it in a message.
    pub name: String,
    /// Its text.
    pub input: String,
    /// The right output, if that came with it.
    pub output: Option<String>,
    /// Whether prose may follow the output, as it does in text copied from a browser.
    pub may_run_on: bool,
}

impl Example {
    pub(crate) fn misfit(&self, cause: &str) -> Error {
        Error::Invalid(format!(
            "{} does not fit the description as it was read: {cause}; correct the format or that constraint",
            self.name
        ))
    }
}

/// A tree in an input.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The label of the first vertex. The others follow it.
    pub first_label: i128,
    /// Between vertices that count from 0.
    pub edges: Vec<[usize; 2]>,
}

/// What is known of a problem's inputs and answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    pub(crate) space: Space,
    pub(crate) hints: Hints,
    /// The constraints that were not understood, and that inputs may therefore break.
    pub unread: Vec<Sentence>,
    /// Those in the statement.
    pub samples: Vec<Example>,
    /// The absolute or relative error that the statement allows.
    pub tolerance: Option<f64>,
    /// The sentence that allows more than one answer.
    pub several_answers: Option<Sentence>,
    /// The statement's.
    pub time_limit: Option<Duration>,
    /// The statement's, in bytes.
    pub memory_limit: Option<u64>,
    /// Whether numbers such as `105` were read as the 10^5 that they were before being copied.
    pub has_lost_exponents: bool,
}

impl Description {
    /// Reads a statement, or a few lines in the notation of its Input and Constraints sections.
    ///
    /// # Errors
    /// Names the line and a fix, when the format is unclear, a name has no bounds, the constraints
    /// cannot be met, or a sample does not fit them.
    pub fn read(text: &str) -> Result<Self> {
        notation::read(text)
    }

    /// A line with a number from each range; or a count up to `most_cases`, and that many lines.
    ///
    /// # Errors
    /// When a range is empty, or there are too many.
    pub fn of_ranges(ranges: &[RangeInclusive<i64>], most_cases: Option<u64>) -> Result<Self> {
        Ok(Self {
            space: Space::new(Shape::of_ranges(ranges, most_cases)?).expect("no range is empty"),
            hints: Hints::default(),
            unread: Vec::new(),
            samples: Vec::new(),
            tolerance: None,
            several_answers: None,
            time_limit: None,
            memory_limit: None,
            has_lost_exponents: false,
        })
    }

    /// How it was read.
    pub fn reading(&self) -> Reading {
        describe::reading(&self.space)
    }

    /// Up to `count` tiny inputs, the smallest first. Where one value has a wide range, longer
    /// inputs come before all its values have.
    pub fn smallest(&self, count: usize) -> Vec<String> {
        const SPARE: usize = 5;
        let mut inputs = Tiny::new(&self.space).batch(count);
        if let Some(last) = inputs.last()
            && let (smaller, true) = generate::smaller_than(&self.space, &last.size, SPARE * count)
        {
            inputs = smaller.into_iter().chain(inputs.pop()).collect();
        }
        inputs.into_iter().take(count).map(Input::into_text).collect()
    }

    /// Up to `count` random inputs with the ties and extremes that break programs, the smallest first.
    pub fn varied(&self, count: usize, seed: u64) -> Vec<String> {
        let drawn = generate::growing(&self.space, &self.hints, seed, |size| size < 100);
        let mut inputs: Vec<Input> = different(drawn, count).collect();
        inputs.sort_by(|one, other| one.size.cmp(&other.size));
        inputs.into_iter().map(Input::into_text).collect()
    }

    /// Up to `count` inputs as large as the constraints allow.
    pub fn at_limits(&self, count: usize, seed: u64) -> Vec<String> {
        different(generate::at_limits(&self.space, &self.hints, seed), count)
            .map(Input::into_text)
            .collect()
    }

    /// For ranges: whether a count of test cases comes first.
    pub(crate) fn has_cases(&self) -> bool {
        !self.space.shape.loops.is_empty()
    }

    /// The tree of each test case, if the input holds trees.
    pub(crate) fn trees(&self, input: &Input) -> Vec<Tree> {
        let shape = &self.space.shape;
        let mut trees = Vec::new();
        let Some(graph) = shape.graph.as_ref().filter(|_| shape.has(Property::Tree)) else {
            return trees;
        };
        input.visit(shape, |event| {
            if let input::Event::Enter(id, path, _) = event
                && id == graph.rows
                && let Ok(Some(edges)) =
                    validate::edges(shape, &mut exact::Exact::at(&input.values, path))
            {
                trees.push(Tree { first_label: graph.first_vertex, edges: edges.ends });
            }
        });
        trees
    }
}

/// The first `count` inputs that differ. A problem may have fewer, so the search is bounded.
fn different(inputs: impl Iterator<Item = Input>, count: usize) -> impl Iterator<Item = Input> {
    let mut seen = std::collections::HashSet::new();
    inputs.take(20 * count).filter(move |input| seen.insert(fingerprint(input.text()))).take(count)
}

/// Stands for a text in a set of them. Two texts share one about once in 2^64 pairs.
pub(crate) fn fingerprint(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}
