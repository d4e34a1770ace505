//! The values to guess from, and where they lie.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;

use crate::MAX_NUMBER;
use crate::formula::{Case, Condition, Expr, Formula, Subject, Variable};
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
    /// If the text could have been read in another way.
    pub(crate) reading: Option<Reading>,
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

    /// Other values in the same words, with plain names for their variables.
    pub(super) fn derived(
        &self,
        variables: usize,
        cells: impl IntoIterator<Item = (At, IBig)>,
    ) -> Option<Self> {
        let cells: BTreeMap<At, IBig> = cells.into_iter().collect();
        let names = plain_names(variables);
        (!cells.is_empty()).then(|| Self {
            cells,
            names,
            words: self.words.clone(),
            marks: Vec::new(),
            reading: None,
        })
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

    /// If the rows start together and each is one longer than the last: the c of m ≤ n + c.
    pub(crate) fn diagonal(&self) -> Option<i64> {
        let mut spans: BTreeMap<i64, (i64, i64)> = BTreeMap::new();
        for &[n, m, _] in self.cells.keys().filter(|_| self.variables() == 2) {
            spans.entry(n).or_insert((m, m)).1 = m;
        }
        let (&n, &(first, last)) = spans.first_key_value()?;
        let grows = spans.iter().all(|(own, &span)| span == (first, last - n + own));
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
            ..Formula::new(variables, cases, Subject::Values)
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
