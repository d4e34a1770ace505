//! Makes a failing input smaller, knowing only whether an input fails.
//!
//! Each pass proposes edits. An edit is carried out by the generator, which mends the counts and
//! bounds that it disturbs, and then validated; so every input tried keeps every constraint. The
//! first that is smaller and still fails is kept, and the passes repeat until none gains.
//!
//! It is tested against a search through all inputs in order of size.

mod rows;
mod shrinker;
mod values;

use crate::generate::{Hints, Space, of_size, smaller_than};
use crate::shape::Input;
use shrinker::FEW_VALUES;
pub use shrinker::{Answer, Oracle, Shrinker};

/// The most inputs that are tried to prove that none is smaller.
const MOST_TO_PROVE: usize = 400;
/// Random inputs with fewer values, which no edit of the failing one may lead to.
const SECOND_LOOKS: usize = 60;

/// What shrinking came to.
pub struct Shrunk {
    /// The smallest failing input that was found.
    pub input: Input,
    /// Whether every smaller input was tried.
    pub is_smallest: bool,
}

pub fn shrink(space: &Space, failing: Input, oracle: &mut dyn Oracle) -> Shrunk {
    let mut shrinker =
        Shrinker { space, oracle, best: failing, is_stopped: false, was_unsure: false };
    if shrinker.oracle.is_in_haste() {
        shrinker.settle();
    }
    // A small failure is quickest settled by trying all that is below it.
    let mut is_smallest = shrinker.try_all_smaller(MOST_TO_PROVE / 4);
    if !is_smallest {
        shrinker.settle();
        if shrinker.look_again() {
            shrinker.settle();
        }
        is_smallest = shrinker.try_all_smaller(MOST_TO_PROVE);
    }
    Shrunk { input: shrinker.best, is_smallest }
}

impl Shrinker<'_> {
    /// Runs the passes, the cheapest first, until none gains.
    fn settle(&mut self) {
        type Pass<'a> = fn(&mut Shrinker<'a>);
        let tiers: [&[Pass]; 4] = [
            &[Self::drop_rows, Self::contract_edges],
            &[Self::relabel_values, Self::flatten_lists],
            &[Self::lower_each],
            &[Self::merge_rows, Self::lower_together, Self::lower_by_strides, Self::reorder],
        ];
        let mut tier = 0;
        while tier < tiers.len() && !self.is_stopped {
            let before = self.best.size.clone();
            tiers[tier].iter().for_each(|pass| pass(self));
            tier = if tier > 0 && self.best.size < before { 0 } else { tier + 1 };
        }
    }

    fn look_again(&mut self) -> bool {
        let (hints, count) = (Hints::default(), self.best.size.count);
        if self.is_stopped || self.space.shape.loops.is_empty() || count > FEW_VALUES {
            return false;
        }
        let size = (count as i128 / 2).max(1);
        let drawn = of_size(self.space, &hints, 1, size).take(10 * SECOND_LOOKS);
        let mut shorter: Vec<Input> =
            drawn.filter(|input| input.size.count < count).take(SECOND_LOOKS).collect();
        shorter.sort_by(|one, other| one.size.cmp(&other.size));
        self.try_inputs(shorter)
    }

    /// Says whether the best input is now known to be the smallest.
    fn try_all_smaller(&mut self, most: usize) -> bool {
        loop {
            if self.is_stopped || self.best.size.count > FEW_VALUES {
                return false;
            }
            let (smaller, are_all) = smaller_than(self.space, &self.best.size, most);
            self.was_unsure = false;
            let has_gained = self.try_inputs(smaller);
            if are_all || !has_gained {
                return are_all && !self.is_stopped && !self.was_unsure;
            }
        }
    }
}
