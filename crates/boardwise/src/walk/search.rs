//! Counts by carrying every arrangement of the walkers down the rows, moving one walker at a time.
//!
//! What can follow depends only on the set of columns, or with no ends or walls only on the gaps,
//! so routes that agree on those are counted together. A row costs arrangements × walkers × steps.
//!
//! It is tested by `every_method_agrees_with_enumeration` and
//! `a_table_agrees_with_counting_each_row`.

use super::layer::Layer;
use super::{Walkers, arrangements, cube};
use crate::Budget;
use crate::budget::Stage;
use crate::math::Result;
use crate::math::ring::Ring;

const ARRANGEMENTS_PER_CHECK: usize = 1 << 16;

pub fn count<R: Ring>(group: &Walkers, ring: &R, budget: &Budget) -> Result<R::Value> {
    match cube::pays(group, ring, budget) {
        true => cube::count(group, orders(group, ring)?, ring, budget),
        false => Sweep::new(group, ring)?.count(group, ring, budget),
    }
}

/// Ordered walkers that share a start leave it in one order, which stands for this many.
fn orders<R: Ring>(group: &Walkers, ring: &R) -> Result<R::Value> {
    let sharing = group.shared_starts().filter(|_| group.is_ordered);
    let mut factors = sharing.flat_map(|own| 1..=own.len() as u64);
    factors.try_fold(ring.int(1), |ways, factor| ring.mul(&ways, &ring.int(factor)))
}

/// A search that can go on to later rows.
pub struct Sweep<V> {
    layer: Layer<V>,
    spare: Layer<V>,
    row: u64,
}

impl<V: Clone> Sweep<V> {
    pub fn new(group: &Walkers, ring: &impl Ring<Value = V>) -> Result<Self> {
        let mut layer = Layer::new();
        layer.add(&group.starts, &orders(group, ring)?, ring);
        Ok(Self { layer, spare: Layer::new(), row: 0 })
    }

    /// Carries on to the group's last row. With fixed ends, that must not change between calls.
    pub fn count(
        &mut self,
        group: &Walkers,
        ring: &impl Ring<Value = V>,
        budget: &Budget,
    ) -> Result<V> {
        let work = arrangements::nanoseconds(group, ring);
        ring.afford(work, arrangements::peak_bytes(group, ring), budget)?;

        let mut scratch = group.starts.clone();
        while self.row < group.moves {
            self.row += 1;
            for mover in 0..group.starts.len() {
                self.move_walker(group, mover, &mut scratch, ring, budget)?;
            }
        }
        Ok(self.layer.total(ring))
    }

    /// Takes one walker onto the current row, by every step and from every arrangement.
    fn move_walker(
        &mut self,
        group: &Walkers,
        mover: usize,
        scratch: &mut [i64],
        ring: &impl Ring<Value = V>,
        budget: &Budget,
    ) -> Result<()> {
        let row = self.row;
        let next = &mut self.spare;
        next.clear();
        for (index, (arrangement, count)) in self.layer.entries(group.starts.len()).enumerate() {
            if index % ARRANGEMENTS_PER_CHECK == 0 {
                budget.step(Stage::SearchingRows, row as usize, group.moves as usize)?;
                // The estimate made beforehand may have been too low.
                let bytes = next.len() as f64 * arrangements::bytes_each(group, ring, row as f64);
                ring.afford(0.0, bytes, budget)?;
            }
            for &step in &group.steps {
                scratch.copy_from_slice(arrangement);
                if advance(group, scratch, mover, step, row) {
                    next.add(scratch, count, ring);
                }
            }
        }
        std::mem::swap(&mut self.layer, next);
        Ok(())
    }
}

/// Moves the first unmoved walker onto `row`. False if that is illegal, or the ends are out of
/// reach.
fn advance(group: &Walkers, columns: &mut [i64], mover: usize, step: i64, row: u64) -> bool {
    // One step of an insertion sort keeps the moved walkers in order.
    let column = columns[mover] + step;
    let mut place = mover;
    while place > 0 && columns[place - 1] > column {
        columns[place] = columns[place - 1];
        place -= 1;
    }
    columns[place] = column;

    let meets = place > 0 && columns[place - 1] == column;
    let passes = place < mover;
    if meets || (group.is_ordered && passes) || !group.is_open(row, column) {
        return false;
    }
    if mover + 1 < columns.len() {
        return true;
    }
    if group.is_unanchored() {
        let leftmost = columns[0];
        for column in columns.iter_mut() {
            *column -= leftmost;
        }
    }
    group.can_finish(row, columns)
}
