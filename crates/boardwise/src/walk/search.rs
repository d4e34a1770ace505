//! Counts by carrying every arrangement of the walkers down the rows, moving one walker at a time.

use std::hash::BuildHasher;

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;

use super::Walkers;
use crate::Budget;
use crate::budget::Stage;
use crate::math::Result;
use crate::math::{log2_binomial, ring::Ring};

/// Arrangements with their counts. Each is the moved walkers' columns in order, then the others'.
struct Layer<V> {
    columns: Vec<i64>,
    counts: Vec<V>,
    /// How many of `counts` are in use; the rest keep their allocations for the next layer.
    length: usize,
    index: HashTable<u32>,
}

impl<V: Clone> Layer<V> {
    fn new() -> Self {
        Self { columns: Vec::new(), counts: Vec::new(), length: 0, index: HashTable::new() }
    }

    fn clear(&mut self) {
        self.columns.clear();
        self.index.clear();
        self.length = 0;
    }

    fn add(&mut self, arrangement: &[i64], count: &V, ring: &impl Ring<Value = V>) {
        let stored =
            |&index: &u32| &self.columns[index as usize * arrangement.len()..][..arrangement.len()];
        let hash = |columns: &[i64]| FxBuildHasher.hash_one(columns);
        match self.index.entry(
            hash(arrangement),
            |index| stored(index).iter().eq(arrangement),
            |index| hash(stored(index)),
        ) {
            Entry::Occupied(known) => ring.add(&mut self.counts[*known.get() as usize], count),
            Entry::Vacant(place) => {
                place.insert(self.length as u32);
                self.columns.extend(arrangement);
                match self.counts.get_mut(self.length) {
                    Some(spare) => spare.clone_from(count),
                    None => self.counts.push(count.clone()),
                }
                self.length += 1;
            }
        }
    }
}

/// About the most arrangements there can be after `row` moves.
fn arrangements(group: &Walkers, row: f64) -> f64 {
    let ((left, right), steps, walkers) =
        (group.extremes(), group.steps.len() as f64, group.starts.len() as f64);
    let free_rows = if group.ends.is_some() { row.min(group.moves as f64 - row) } else { row };
    let reach = free_rows * (right - left) as f64 + 1.0;
    let cols = group.board.as_ref().map_or(f64::MAX, |board| board.size.cols as f64);
    let each = reach.min(log2_binomial(free_rows + steps - 1.0, steps - 1.0).exp2()).min(cols);
    let spread = (group.starts[group.starts.len() - 1] - group.starts[0]) as f64;
    let (together, slides) = ((spread + reach).min(cols), f64::from(group.is_unanchored()));
    let sets = (0..(walkers - slides) as usize)
        .fold(1.0, |sets, taken| sets * (together - taken as f64).max(1.0) / (taken + 1) as f64);
    sets.min(each.powf(walkers - slides) * walkers.powf(slides)).max(1.0)
}

fn bytes_each(group: &Walkers, ring: &impl Ring, row: f64) -> f64 {
    2.0 * (8.0 * group.starts.len() as f64 + 32.0 + bits(group, ring, row) / 8.0)
}

fn bits(group: &Walkers, ring: &impl Ring, row: f64) -> f64 {
    ring.stored_bits(group.starts.len() as f64 * row * (group.steps.len() as f64).log2())
}

pub fn count<R: Ring>(group: &Walkers, ring: &R, budget: &Budget) -> Result<R::Value> {
    Sweep::new(group, ring)?.count(group, ring, budget)
}

/// A search that can go on to later rows.
pub struct Sweep<V> {
    layer: Layer<V>,
    spare: Layer<V>,
    row: u64,
}

impl<V: Clone> Sweep<V> {
    pub fn new(group: &Walkers, ring: &impl Ring<Value = V>) -> Result<Self> {
        // In order, walkers that share a start leave it in one order, which stands for all.
        let mut first = ring.int(1);
        for sharing in group.starts.chunk_by(|one, other| one == other).filter(|_| group.is_ordered)
        {
            first = (1..=sharing.len() as u64)
                .try_fold(first, |product, factor| ring.mul(&product, &ring.int(factor)))?;
        }
        let mut layer = Layer::new();
        layer.add(&group.starts, &first, ring);
        Ok(Self { layer, spare: Layer::new(), row: 0 })
    }

    /// Carries on to the group's last row. With fixed ends, that must not change between calls.
    pub fn count(
        &mut self,
        group: &Walkers,
        ring: &impl Ring<Value = V>,
        budget: &Budget,
    ) -> Result<V> {
        let (walkers, moves) = (group.starts.len(), group.moves as f64);
        let rows = (1..=16).map(|part| (moves * f64::from(part) / 16.0).ceil());
        let work = rows
            .clone()
            .map(|row| arrangements(group, row) * (60.0 + bits(group, ring, row) / 64.0))
            .sum::<f64>()
            * moves
            / 16.0;
        let bytes = rows
            .map(|row| arrangements(group, row) * bytes_each(group, ring, row))
            .fold(0.0, f64::max);
        ring.afford(work * (walkers * group.steps.len()) as f64, bytes, budget)?;

        let done = std::mem::replace(&mut self.row, group.moves);
        let (Self { layer, spare: next, .. }, mut moved) = (self, group.starts.clone());
        for (row, mover) in
            (done + 1..=group.moves).flat_map(|row| (0..walkers).map(move |mover| (row, mover)))
        {
            next.clear();
            for (index, (arrangement, count)) in
                layer.columns.chunks(walkers).zip(&layer.counts).enumerate()
            {
                if index % 65_536 == 0 {
                    budget.step(Stage::SearchingRows, row as usize, group.moves as usize)?;
                    ring.afford(
                        0.0,
                        next.length as f64 * bytes_each(group, ring, row as f64),
                        budget,
                    )?;
                }
                for step in &group.steps {
                    moved.copy_from_slice(arrangement);
                    if advance(group, &mut moved, mover, *step, row) {
                        next.add(&moved, count, ring);
                    }
                }
            }
            std::mem::swap(layer, next);
        }
        let mut total = ring.int(0);
        layer.counts[..layer.length].iter().for_each(|count| ring.add(&mut total, count));
        Ok(total)
    }
}

/// Moves the first unmoved walker onto `row`. False if that is illegal, or the ends are out of reach.
fn advance(group: &Walkers, columns: &mut [i64], mover: usize, step: i64, row: u64) -> bool {
    let column = columns[mover] + step;
    let mut place = mover;
    while place > 0 && columns[place - 1] > column {
        columns[place] = columns[place - 1];
        place -= 1;
    }
    columns[place] = column;
    if place > 0 && columns[place - 1] == column
        || group.is_ordered && place < mover
        || !group.is_open(row, column)
    {
        return false;
    }
    if mover + 1 < columns.len() {
        return true;
    }
    if group.is_unanchored() {
        let first = columns[0];
        columns.iter_mut().for_each(|column| *column -= first);
    }
    group.can_finish(row, columns)
}
