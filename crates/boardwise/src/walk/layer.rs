//! The arrangements of the walkers at one moment of the search, with the ways to reach each.

use std::hash::BuildHasher;

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;

use crate::math::ring::Ring;

/// An arrangement is the moved walkers' columns in order, then the others'.
pub struct Layer<V> {
    /// The arrangements end to end, so that none needs an allocation.
    columns: Vec<i64>,
    counts: Vec<V>,
    /// How many of `counts` are in use; the rest keep their allocations for the next layer.
    length: usize,
    index: HashTable<u32>,
}

impl<V: Clone> Layer<V> {
    pub fn new() -> Self {
        Self { columns: Vec::new(), counts: Vec::new(), length: 0, index: HashTable::new() }
    }

    pub fn clear(&mut self) {
        self.columns.clear();
        self.index.clear();
        self.length = 0;
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn entries(&self, walkers: usize) -> impl Iterator<Item = (&[i64], &V)> {
        self.columns.chunks(walkers).zip(&self.counts)
    }

    pub fn total(&self, ring: &impl Ring<Value = V>) -> V {
        let mut total = ring.int(0);
        for count in &self.counts[..self.length] {
            ring.add(&mut total, count);
        }
        total
    }

    pub fn add(&mut self, arrangement: &[i64], count: &V, ring: &impl Ring<Value = V>) {
        let walkers = arrangement.len();
        let stored = |&index: &u32| &self.columns[index as usize * walkers..][..walkers];
        let hash = |columns: &[i64]| FxBuildHasher.hash_one(columns);
        let is_same = |index: &u32| stored(index).iter().eq(arrangement);
        let rehash = |index: &u32| hash(stored(index));
        match self.index.entry(hash(arrangement), is_same, rehash) {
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
