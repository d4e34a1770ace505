//! The values to guess from, and where they lie.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use dashu_int::IBig;

use crate::MAX_NUMBER;
use crate::formula::{Case, Condition, Expr, Formula, Scheme, Subject, Variable};
use crate::input::printable;
use crate::math::gcd;

/// Indices, with 0 for those that there are not.
pub type At = [i64; 3];

/// Fewer rows or columns than this say nothing about later ones.
const LEAST_EXTENDED: usize = 4;

/// Values of an unknown function of one, two or three whole numbers. Words stand as their index.
#[derive(Clone, Debug)]
pub struct Values {
    /// There is at least one.
    pub(crate) cells: BTreeMap<At, IBig>,
    /// Of the variables.
    pub(crate) names: Vec<String>,
    pub(crate) words: Vec<String>,
    /// Words among numbers, which stand as −1, −2 and so on.
    pub(crate) marks: Vec<String>,
    /// The text around every value, such as `Case #1: `.
    pub(crate) frame: [String; 2],
    /// If the text could have been read in another way.
    pub(crate) reading: Option<Reading>,
    /// If a program gave them. Then none is a slip of the pen.
    pub(crate) source: Option<Source>,
}

/// What else is known of values that a program gave.
#[derive(Clone, Debug)]
pub struct Source {
    /// The problem's limits.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// Answers outside the table, which fix no formula but refute some.
    pub scattered: BTreeMap<At, IBig>,
}

/// A choice that was made in reading. `first` is the index that counting started from.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    List {
        first: i64,
    },
    /// The first columns, as many as this, are indices.
    Columns(usize),
    Table {
        first: i64,
    },
    Triangle {
        first: i64,
    },
    /// The first row and the first column are indices.
    Headed,
    /// Only the columns have headings.
    CountedRows {
        first: i64,
    },
    /// Only the rows have labels.
    CountedColumns {
        first: i64,
    },
    /// Columns under a header. Those that are `unused` are neither indices nor the value.
    Named {
        indices: Vec<String>,
        value: String,
        unused: Vec<String>,
    },
    /// A row of indices, and their values below it.
    TwoRows,
    /// A table whose variable at `axis` has only this value, so that it is a sequence.
    Line {
        axis: usize,
        name: String,
        index: i64,
    },
}

pub fn plain_names(count: usize) -> Vec<String> {
    ["n", "m", "k"][..count].iter().map(|&name| name.into()).collect()
}

impl Values {
    pub(crate) fn variables(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn show(&self, value: &IBig) -> String {
        crate::formula::show(value, &self.words, &self.marks)
    }

    /// As the program that gave it would print it.
    pub(crate) fn printed(&self, value: &IBig) -> String {
        let [before, after] = self.frame.each_ref().map(|own| printable(own.chars()));
        format!("{before}{}{after}", self.show(value))
    }

    pub(super) fn scattered(&self) -> impl Iterator<Item = (&At, &IBig)> {
        self.source.iter().flat_map(|source| &source.scattered)
    }

    pub(super) fn is_mark(&self, value: &IBig) -> bool {
        *value < IBig::ZERO && -value <= self.marks.len().into()
    }

    /// Among counts, −1 says that there is no way. No modulus may make a residue of it.
    pub(super) fn with_minus_one_as_mark(&self) -> Self {
        let mut negatives = self.cells.values().filter(|value| **value < IBig::ZERO).peekable();
        let is_mark = negatives.peek().is_some() && negatives.all(|value| *value == IBig::NEG_ONE);
        let mut marked = self.clone();
        if is_mark && self.marks.is_empty() {
            marked.marks.push("-1".into());
        }
        marked
    }

    /// Plain numbers, with plain names for their variables.
    pub(super) fn numbers(
        variables: usize,
        cells: impl IntoIterator<Item = (At, IBig)>,
    ) -> Option<Self> {
        let cells: BTreeMap<At, IBig> = cells.into_iter().collect();
        (!cells.is_empty()).then(|| Self {
            cells,
            names: plain_names(variables),
            words: Vec::new(),
            marks: Vec::new(),
            frame: Default::default(),
            reading: None,
            source: None,
        })
    }

    /// Other values in the same words, with plain names for their variables.
    pub(super) fn derived(
        &self,
        variables: usize,
        cells: impl IntoIterator<Item = (At, IBig)>,
    ) -> Option<Self> {
        let (words, marks) = (self.words.clone(), self.marks.clone());
        Some(Self { words, marks, ..Self::numbers(variables, cells)? })
    }

    /// The first terms of a sequence, up to any gap.
    pub(super) fn first_run(&self) -> impl Iterator<Item = (i64, &IBig)> {
        let first = self.cells.keys().next().expect("values are never empty")[0];
        let run = self.cells.iter().zip(first..).take_while(|((at, _), n)| at[0] == *n);
        run.map(|((_, value), n)| (n, value))
    }

    /// Those in use along an axis, in order.
    pub(crate) fn indices(&self, axis: usize) -> Vec<i64> {
        self.cells.keys().map(|at| at[axis]).collect::<BTreeSet<i64>>().into_iter().collect()
    }

    /// Where there are at least three indices, what they all differ by a multiple of.
    pub(crate) fn stride(&self, axis: usize) -> i64 {
        match &self.indices(axis)[..] {
            [first, later @ ..] if later.len() >= 2 => {
                later.iter().fold(0, |shared, index| gcd(shared, index.abs_diff(*first))) as i64
            }
            _ => 1,
        }
    }

    /// If the rows start together and each is one longer than the last: the c of m ≤ n + c. The
    /// last row may be unfinished.
    pub(crate) fn diagonal(&self) -> Option<i64> {
        let mut spans: BTreeMap<i64, (i64, i64)> = BTreeMap::new();
        for &[n, m, _] in self.cells.keys().filter(|_| self.variables() == 2) {
            spans.entry(n).or_insert((m, m)).1 = m;
        }
        let (&n, &(first, last)) = spans.first_key_value()?;
        let (&lowest, _) = spans.last_key_value()?;
        let grows = spans.iter().all(|(&own, &(start, end))| {
            start == first && (end == last - n + own || own == lowest && end < last - n + own)
        });
        (grows && spans.len() >= 3).then_some(last - n)
    }

    /// A formula with these cases, over all that the values can speak for.
    pub(super) fn formula(&self, cases: Vec<Case>) -> Formula {
        let mut variables = Vec::new();
        let mut domain = Vec::new();
        for (axis, name) in self.names.iter().enumerate() {
            let indices = self.indices(axis);
            let is_extended = indices.len() >= LEAST_EXTENDED || self.variables() == 1;
            let last = if is_extended { MAX_NUMBER as i64 } else { indices[indices.len() - 1] };
            variables.push(Variable { name: name.clone(), range: indices[0]..=last });
            if let stride @ 2.. = self.stride(axis) {
                let class = Expr::Mod(Expr::Var(axis).into(), stride as u64);
                domain.push(Condition::equal(class, Expr::int(indices[0].rem_euclid(stride))));
            }
        }
        if let Some(shift) = self.diagonal() {
            domain.push(Condition::at_most(Expr::Var(1), Expr::Var(0) + Expr::int(shift)));
        }
        Formula {
            domain,
            words: self.words.clone(),
            marks: self.marks.clone(),
            frame: self.frame.clone(),
            ..Formula::new(variables, cases, Subject::Values)
        }
    }

    /// Fits a formula's ranges to the problem's limits. Only a closed form reaches below its values.
    pub(super) fn limit(&self, formula: &mut Formula) {
        let reaches_down = formula.initial.is_empty() && formula.scheme() == Scheme::Closed;
        let limits = self.source.iter().flat_map(|source| &source.ranges);
        for (Variable { range, .. }, limit) in formula.variables.iter_mut().zip(limits) {
            let first = if reaches_down { limit.start() } else { range.start() };
            *range = *first..=*range.end().min(limit.end());
        }
    }

    /// The first cells, in a block of at most about `most`.
    pub(super) fn corner(&self, most: usize) -> Vec<(At, &IBig)> {
        let mut axes: Vec<Vec<i64>> =
            (0..self.variables()).map(|axis| self.indices(axis)).collect();
        if self.cells.len() > most {
            while axes.iter().map(|indices| indices.len() as f64).product::<f64>() > most as f64 {
                axes.iter_mut()
                    .max_by_key(|indices| indices.len())
                    .expect("there is a variable")
                    .pop();
            }
        }
        let is_inside = |at: &At| {
            axes.iter().zip(at).all(|(indices, index)| index <= &indices[indices.len() - 1])
        };
        let inside: Vec<(At, &IBig)> = self
            .cells
            .iter()
            .filter(|(at, _)| is_inside(at))
            .map(|(&at, value)| (at, value))
            .collect();
        // Scattered cells can all miss the block.
        match inside.len() < self.cells.len().min(most / 4) {
            true => self.cells.iter().take(most).map(|(&at, value)| (at, value)).collect(),
            false => inside,
        }
    }
}
