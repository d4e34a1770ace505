//! Foresees a validator's next requests, so that many are answered in one exchange.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::machine::{Request, Spot};

/// After this many exchanges, requests are answered even if they are only likely to come.
const CAREFUL_EXCHANGES: usize = 2000;
const LONGEST_BATCH: usize = 8192;
/// A request that has come so many times with the same bounds does not depend on its row.
const STEADY: usize = 4;

/// A spot, with the last value that may choose what is read next.
pub type Step = (Spot, i64);

#[derive(Default)]
pub struct Foresight {
    /// Those that an earlier run made, up to the first value that is to differ.
    replayed: VecDeque<Request>,
    exchanges: usize,
    /// What came after each step, and how many times in a row.
    next: FxHashMap<Step, (Rc<Request>, usize)>,
    /// The last batch, with what each wish cost.
    batch: Vec<(Step, usize)>,
    /// How many wishes this batch may have, and what they have cost.
    room: usize,
    cost: usize,
}

impl Foresight {
    pub fn replaying(replayed: VecDeque<Request>) -> Self {
        Self { replayed, ..Self::default() }
    }

    /// Begins a batch, and gives the cost of the wishes that the last one left unused.
    pub fn begin(&mut self, request: &Rc<Request>, unused: usize) -> usize {
        let used = self.batch.len() - unused;
        let refund = self.batch.drain(used..).map(|(_, cost)| cost).sum();
        if let Some((step, _)) = self.batch.last() {
            let before = self.next.get(step).filter(|(own, _)| own.is_like(request));
            let times = before.map_or(1, |(_, times)| times + 1);
            self.next.insert(*step, (request.clone(), times));
        }
        self.batch.clear();
        self.replayed.pop_front();
        self.exchanges += 1;
        (self.room, self.cost) = ((2 * used).min(LONGEST_BATCH), 0);
        refund
    }

    /// The request after this step, if it is to be answered now. A wish that goes unused upsets what
    /// is drawn next, so at first that must be sure: a steady one, in a list that `has_more`.
    pub fn after(
        &mut self,
        step: Step,
        cost: usize,
        has_more: impl FnOnce(Spot) -> bool,
    ) -> Option<Rc<Request>> {
        self.batch.push((step, cost));
        self.cost += cost;
        if let Some(request) = self.replayed.pop_front() {
            return Some(request.into());
        }
        let (request, times) = self.next.get(&step)?;
        let has_room = self.batch.len() < self.room && self.cost < 8 * LONGEST_BATCH;
        let is_due =
            self.exchanges >= CAREFUL_EXCHANGES || *times >= STEADY && has_more(request.spot);
        (has_room && is_due).then(|| request.clone())
    }

    pub fn is_replaying(&self) -> bool {
        !self.replayed.is_empty()
    }
}
