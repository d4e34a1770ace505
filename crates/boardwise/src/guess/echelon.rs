//! Homogeneous linear equations: solved exactly, or screened modulo a prime.
//!
//! Gauss–Jordan elimination without fractions. A row is only scaled by a nonzero number or changed
//! by a multiple of another, so the solutions stay the same. Dividing out common factors keeps the
//! entries small.
//!
//! An equation costs O(rank · unknowns) operations on big integers, or on words when screened.
//! Tested through its callers, by `recurrences_predict_their_own_terms` and
//! `tables_come_back_from_their_values`.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};

use crate::math::modular::{inverse, mul, sub};

/// The largest prime below 2^32, so that products fit a word.
pub const PRIME: u64 = 4_294_967_291;

/// The greatest common divisor; 0 for none.
pub fn content<'a>(values: impl IntoIterator<Item = &'a IBig>) -> UBig {
    values
        .into_iter()
        .filter(|value| !value.is_zero())
        .fold(UBig::ZERO, |shared, value| if shared.is_one() { shared } else { value.gcd(&shared) })
}

/// The positive least common multiple of nonzero values; 1 for none.
pub fn common_multiple<'a>(values: impl IntoIterator<Item = &'a IBig>) -> IBig {
    let mut multiple = IBig::ONE;
    for value in values {
        multiple = &multiple * value / IBig::from(content([&multiple, value]));
    }
    &multiple * multiple.signum()
}

/// Divides out the greatest common divisor.
pub fn make_primitive(values: &mut [IBig]) {
    let shared = IBig::from(content(&*values));
    if shared > IBig::ONE {
        for value in values {
            *value /= &shared;
        }
    }
}

struct Row {
    /// The column in which every other row is 0.
    pivot: usize,
    entries: Vec<IBig>,
}

impl Row {
    fn lead(&self) -> &IBig {
        &self.entries[self.pivot]
    }

    /// Makes `other` 0 in this row's pivot column.
    fn eliminate_from(&self, other: &mut [IBig]) {
        if other[self.pivot].is_zero() {
            return;
        }
        let factor = other[self.pivot].clone();
        for (entry, own) in other.iter_mut().zip(&self.entries) {
            *entry = &*entry * self.lead() - &factor * own;
        }
        make_primitive(other);
    }
}

/// Equations in reduced row echelon form.
#[derive(Default)]
pub struct Echelon {
    rows: Vec<Row>,
}

impl Echelon {
    /// Adds an equation, and gives its pivot unless it follows from the others.
    pub fn push(&mut self, mut entries: Vec<IBig>) -> Option<usize> {
        for row in &self.rows {
            row.eliminate_from(&mut entries);
        }
        let pivot = entries.iter().position(|entry| !entry.is_zero())?;
        let added = Row { pivot, entries };
        for row in &mut self.rows {
            added.eliminate_from(&mut row.entries);
        }
        self.rows.push(added);
        Some(pivot)
    }

    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// The smallest whole solution in which the last free unknown is positive and the other free
    /// ones are 0. `None` if no unknown is free.
    pub fn solution(&self, unknowns: usize) -> Option<Vec<IBig>> {
        let free =
            (0..unknowns).rfind(|&column| self.rows.iter().all(|row| row.pivot != column))?;
        let scale = common_multiple(self.rows.iter().map(Row::lead));
        let mut solution = vec![IBig::ZERO; unknowns];
        for row in &self.rows {
            solution[row.pivot] = -&row.entries[free] * &scale / row.lead();
        }
        solution[free] = scale;
        make_primitive(&mut solution);
        Some(solution)
    }
}

/// The rank of rows of residues modulo [`PRIME`], which is never more than the true one.
pub fn rank(mut rows: Vec<Vec<u64>>) -> usize {
    let mut rank = 0;
    while let Some(row) = rows.pop() {
        let Some(pivot) = row.iter().position(|&entry| entry != 0) else { continue };
        let scale = inverse(row[pivot], PRIME).expect("a nonzero residue of a prime is a unit");
        for other in &mut rows {
            let factor = mul(other[pivot], scale, PRIME);
            for (entry, own) in other[pivot..].iter_mut().zip(&row[pivot..]) {
                *entry = sub(*entry, factor * own % PRIME, PRIME);
            }
        }
        rank += 1;
    }
    rank
}
