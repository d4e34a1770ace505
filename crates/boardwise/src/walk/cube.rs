//! The search for a few walkers on a wide board, under a modulus: a plain array with an axis for each walker.
//!
//! It holds each set of columns in every order, but adds whole rows of it at once and looks nothing up.
//! A walker's place on its axis is how far right it is of the leftmost column that it could be in.
//!
//! It is tested by `every_method_agrees_with_enumeration` and `the_cube_agrees_with_the_exact_search`.

use super::{Walkers, arrangements};
use crate::Budget;
use crate::budget::Stage;
use crate::math::Result;
use crate::math::ring::Ring;

const ADDITION_NANOSECONDS: f64 = 2.0;

/// Whether it applies, fits the memory, and should beat a table of arrangements.
pub fn pays<R: Ring>(group: &Walkers, ring: &R, budget: &Budget) -> bool {
    let walkers = group.starts.len() as f64;
    let (left, right) = group.extremes();
    let cells = (group.moves as f64 * (right - left) as f64 + 1.0).powf(walkers);
    // The part in use grows from row to row.
    let additions =
        cells * group.moves as f64 / (walkers + 1.0) * walkers * group.steps.len() as f64;
    let work = additions * ADDITION_NANOSECONDS;
    !R::IS_EXACT
        && group.board.is_some()
        && group.ends.is_none()
        && right > left
        && work < arrangements::nanoseconds(group, ring)
        && ring.afford(work, cells * size_of::<R::Value>() as f64, budget).is_ok()
}

/// `orders` is the number of ways in which they stand on the first row.
pub fn count<R: Ring>(
    group: &Walkers,
    orders: R::Value,
    ring: &R,
    budget: &Budget,
) -> Result<R::Value> {
    let (left, right) = group.extremes();
    let reach = |row: u64| row as usize * (right - left) as usize + 1;
    let shifts = group.steps[1..].iter().map(|step| (step - left) as usize).collect();
    let mut cube =
        Cube { ring, side: reach(group.moves), used: 1, shifts, is_ordered: group.is_ordered };
    let mut cells = vec![R::Value::default(); cube.side.pow(group.starts.len() as u32)];
    cells[0] = orders;
    for row in 1..=group.moves {
        budget.step(Stage::SearchingRows, row as usize, group.moves as usize)?;
        cube.used = reach(row);
        let axis = |start: &i64| {
            let columns = (start + row as i64 * left..).take(cube.used);
            columns.map(|column| group.is_open(row, column).then_some(column)).collect()
        };
        let axes: Vec<Axis> = group.starts.iter().map(axis).collect();
        cube.advance(&mut cells);
        cube.rule_out(&mut cells, &axes, &mut Vec::new());
    }
    let mut total = ring.int(0);
    cells.iter().for_each(|ways| ring.add(&mut total, ways));
    Ok(total)
}

/// The column at each place, if it is open.
type Axis = Vec<Option<i64>>;

/// Its methods take a block of the array: the cells in which the first few walkers have fixed places.
struct Cube<'a, R> {
    ring: &'a R,
    side: usize,
    /// Places on each axis that can have been reached.
    used: usize,
    /// Of each step but the leftmost, which leaves a walker in its place.
    shifts: Vec<usize>,
    is_ordered: bool,
}

impl<R: Ring> Cube<'_, R> {
    /// Lets each walker take each step.
    fn advance(&self, block: &mut [R::Value]) {
        let stride = block.len() / self.side;
        if stride > 1 {
            block.chunks_mut(stride).take(self.used).for_each(|inner| self.advance(inner));
        }
        // From the right, so that what is read has not moved yet.
        for place in (1..self.used).rev() {
            let (before, rest) = block.split_at_mut(place * stride);
            for from in self.shifts.iter().map_while(|&shift| place.checked_sub(shift)) {
                match stride {
                    1 => self.ring.add(&mut rest[0], &before[from]),
                    _ => self.add(&mut rest[..stride], &before[from * stride..][..stride]),
                }
            }
        }
    }

    fn add(&self, sums: &mut [R::Value], terms: &[R::Value]) {
        match sums.len() / self.side {
            1 => sums[..self.used]
                .iter_mut()
                .zip(terms)
                .for_each(|(sum, term)| self.ring.add(sum, term)),
            stride => {
                let pairs = sums.chunks_mut(stride).zip(terms.chunks(stride)).take(self.used);
                pairs.for_each(|(sums, terms)| self.add(sums, terms));
            }
        }
    }

    /// Empties the cells in which a walker is in a hole, or has met or passed one of those at `taken`.
    fn rule_out(&self, block: &mut [R::Value], axes: &[Axis], taken: &mut Vec<i64>) {
        let stride = block.len() / self.side;
        for (inner, column) in block.chunks_mut(stride).zip(&axes[0]) {
            let is_free = |column: &i64| match self.is_ordered {
                true => taken.last().is_none_or(|last| last < column),
                false => !taken.contains(column),
            };
            match column.filter(is_free) {
                None => inner.fill(R::Value::default()),
                Some(_) if stride == 1 => {}
                Some(column) => {
                    taken.push(column);
                    self.rule_out(inner, &axes[1..], taken);
                    taken.pop();
                }
            }
        }
    }
}
