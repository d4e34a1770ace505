//! What the threads of one round of search have in common.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::bits::Bits;
use super::graph::Graph;
use super::table::Table;
use crate::Budget;
use crate::budget::Stage;

pub const BUSY_SLOTS: usize = 1 << 12;

pub struct Shared<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub table: &'a Table<W>,
    pub budget: &'a Budget,
    /// What the progress report calls this search.
    pub stage: Stage,
    /// Ends the round: the answer is in, the table must grow, or the budget is spent.
    pub halt: AtomicBool,
    pub entries: &'a AtomicUsize,
    /// The round ends when the table holds this many.
    pub most_entries: usize,
    /// Hashes of the questions being worked on. They steer threads apart and decide nothing.
    pub busy: Vec<AtomicU64>,
}

impl<const W: usize> Shared<'_, W> {
    /// Counts a thread's new entries, and says whether the round is over.
    pub fn should_halt(&self, new_entries: usize) -> bool {
        if self.entries.fetch_add(new_entries, Relaxed) >= self.most_entries
            || self.budget.try_check().is_err()
        {
            self.halt.store(true, Relaxed);
        }
        self.halt.load(Relaxed)
    }

    fn slot(&self, key: Bits<W>, heap: u32) -> (&AtomicU64, u64) {
        let hash = key.hash().wrapping_add(heap.into()) | 1 << 63;
        (&self.busy[hash as usize % BUSY_SLOTS], hash)
    }

    pub fn mark(&self, key: Bits<W>, heap: u32, is_busy: bool) {
        let (slot, hash) = self.slot(key, heap);
        slot.store(if is_busy { hash } else { 0 }, Relaxed);
    }

    pub fn is_busy(&self, key: Bits<W>, heap: u32) -> bool {
        let (slot, hash) = self.slot(key, heap);
        slot.load(Relaxed) == hash
    }
}
