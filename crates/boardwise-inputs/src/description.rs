//! A problem's inputs, as the rest of the program sees them.

use std::ops::RangeInclusive;

use boardwise::MAX_NUMBER;

use crate::describe::{self, Reading};
use crate::fault::{Fault, Limit, Misfit};
use crate::generate::{self, Hints, Space, Tiny};
use crate::large::{self, Features, Large, Recipe};
use crate::lower::{self, Lowered};
use crate::shape::{Event, Exact, Input, Lines, Property, Rule, broken_rule, edges};
use crate::shrink::{self, Oracle, Shrunk};
use crate::spec::{Answers, Entry, Failing, Ledger, Limits, Spec};
use crate::supply::{Inputs, MayHave, Stop, Supply, different};
use crate::text::Sample;

const MOST_RANGES: usize = 8;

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
pub struct Description {
    pub(crate) space: Space,
    pub(crate) hints: Hints,
    /// The rules of the mended sentences as those were written, unless a sample has refuted them.
    as_written: Vec<Rule>,
    /// What became of each sentence.
    pub ledger: Ledger,
    /// Those in the statement.
    pub samples: Vec<Sample>,
    /// The statement's.
    pub limits: Limits,
    /// What the statement grants an output.
    pub answers: Answers,
}

impl Description {
    /// Reads a statement, or a few lines in the notation of its Input and Constraints sections.
    ///
    /// # Errors
    /// When the format is unclear, a name has no bounds, the constraints cannot be met, or a
    /// sample does not fit them.
    pub fn read(text: &str) -> Result<Self, Fault> {
        Self::of(crate::read::read(text)?)
    }

    /// A line with a number from each range; or a count up to `most_cases`, and that many lines.
    ///
    /// # Errors
    /// When a range is empty, or there are too many.
    pub fn of_ranges(
        ranges: &[RangeInclusive<i64>],
        most_cases: Option<u64>,
    ) -> Result<Self, Fault> {
        if ranges.is_empty() || ranges.iter().any(RangeInclusive::is_empty) {
            return Err(Fault::NoRange);
        }
        let mut ends = ranges.iter().flat_map(|range| [range.start(), range.end()]);
        if ranges.len() > MOST_RANGES || ends.any(|end| end.unsigned_abs() > MAX_NUMBER) {
            return Err(Fault::Past(Limit::Ranges(MOST_RANGES)));
        }
        Self::of(Spec::of_ranges(ranges, most_cases))
    }

    fn of(spec: Spec) -> Result<Self, Fault> {
        let Lowered { space, ledger, samples, mut as_written } = lower::lower(&spec)?;
        if samples.iter().any(|own| broken_rule(&space.shape, &as_written, &own.values).is_some()) {
            as_written.clear();
        }
        let codes = |word: &String| word.chars().map(|letter| letter as i128).collect();
        Ok(Self {
            space,
            hints: Hints {
                samples,
                words: spec.quoted.iter().map(codes).collect(),
                numbers: spec.numbers,
            },
            as_written,
            ledger,
            samples: spec.samples,
            limits: spec.limits,
            answers: spec.answers,
        })
    }

    /// How it was read.
    pub fn reading(&self) -> Reading {
        describe::reading(&self.space)
    }

    /// That reading as a text that [`read`](Self::read) takes, for a person to correct.
    pub fn restated(&self) -> String {
        describe::restated(&self.reading(), &self.ledger, &self.answers)
    }

    /// Up to `count` tiny inputs, the smallest first. Where one value has a wide range, longer
    /// inputs come before all its values have.
    pub fn smallest(&self, count: usize) -> Vec<String> {
        const SPARE: usize = 5;
        let mut inputs = self.in_order().batch(count);
        if let Some(last) = inputs.last()
            && let (smaller, true) = generate::smaller_than(&self.space, &last.size, SPARE * count)
        {
            inputs = smaller.into_iter().chain(inputs.pop()).collect();
        }
        inputs.into_iter().take(count).map(Input::into_text).collect()
    }

    /// Up to `count` random inputs with the ties and extremes that break programs, the smallest first.
    pub fn varied(&self, count: usize, seed: u64) -> Vec<String> {
        let mut inputs: Vec<Input> =
            different(self.growing(seed, Box::new(|size| size < 100)), count).collect();
        inputs.sort_by(|one, other| one.size.cmp(&other.size));
        inputs.into_iter().map(Input::into_text).collect()
    }

    /// Up to `count` inputs as large as the constraints allow.
    pub fn at_limits(&self, count: usize, seed: u64) -> Vec<String> {
        different(self.largest(seed), count).map(Input::into_text).collect()
    }

    /// Whether it allows no more than `count` inputs, and those are all that are valid.
    pub fn has_at_most(&self, count: usize) -> bool {
        self.ledger.is_exact() && self.all(count).is_some()
    }

    /// Every input in turn, from the least.
    pub fn in_order(&self) -> Tiny<'_> {
        Tiny::new(&self.space)
    }

    /// The valid input whose values, in reading order, come closest to these.
    pub fn listed(&self, values: &[i128]) -> Option<Input> {
        generate::listed(&self.space, values)
    }

    /// The least and the greatest value of each variable, in reading order.
    pub fn bounds(&self) -> Vec<RangeInclusive<i128>> {
        self.space.bounds.iter().map(|span| span.low..=span.high).collect()
    }

    /// For ranges: whether a count of test cases comes first.
    pub fn has_cases(&self) -> bool {
        !self.space.shape.loops.is_empty()
    }

    /// The sentences by which a failure on this input may be none. With `is_given`, it came with an
    /// answer and so is valid. With `is_only_different`, all that is wrong is an output unlike another.
    pub fn doubts(&self, input: &Input, is_given: bool, is_only_different: bool) -> Vec<Entry> {
        let breaks_as_written = |id: usize| {
            let mut rules = self.as_written.iter().filter(|rule| rule.sentence == Some(id));
            rules.any(|rule| {
                broken_rule(&self.space.shape, std::slice::from_ref(rule), &input.values).is_some()
            })
        };
        let is_input_given =
            is_given || self.hints.samples.iter().any(|sample| sample.text() == input.text());
        self.ledger.doubts(&Failing {
            is_input_given,
            is_only_different,
            breaks_as_written: &breaks_as_written,
        })
    }

    /// The tree of each test case, if the input holds trees.
    pub fn trees(&self, input: &Input) -> Vec<Tree> {
        let shape = &self.space.shape;
        let mut trees = Vec::new();
        let Some(graph) = shape.graph.as_ref().filter(|_| shape.has(Property::Tree)) else {
            return trees;
        };
        input.visit(shape, |event| {
            if let Event::Enter(id, path, _) = event
                && id == graph.rows
                && let Ok(Some(edges)) = edges(shape, &mut Exact::at(&input.values, path))
            {
                trees.push(Tree { first_label: graph.first_vertex, edges: edges.ends });
            }
        });
        trees
    }
}

impl Supply for Description {
    fn all(&self, most: usize) -> Option<Vec<Input>> {
        self.in_order().all(most)
    }

    fn tiny(&self) -> Inputs<'_> {
        let mut tiny = self.in_order();
        let batches = (0..).map(move |round: u32| tiny.batch(25 << round.min(6)));
        Box::new(batches.take_while(|batch| !batch.is_empty()).flatten())
    }

    fn edges(&self) -> Vec<Input> {
        if self.space.shape.is_flat() { generate::edges(&self.space) } else { Vec::new() }
    }

    fn growing<'a>(&'a self, seed: u64, may_have: MayHave<'a>) -> Inputs<'a> {
        Box::new(generate::growing(&self.space, &self.hints, seed, may_have))
    }

    fn features(&self) -> Features {
        large::features(&self.space)
    }

    fn large(&self, recipe: Recipe, stop: Stop) -> Option<Large> {
        generate::large(&self.space, recipe, stop)
    }

    fn parse(&self, text: &str, lines: Lines) -> Result<Input, Misfit> {
        lower::fit(&self.space.shape, &self.ledger, text, lines)
    }

    fn shrink(&self, failing: Input, oracle: &mut dyn Oracle) -> Shrunk {
        shrink::shrink(&self.space, failing, oracle)
    }
}
