//! Makes a failing input smaller, knowing only whether an input fails.
//!
//! Each pass proposes edits. An edit is carried out by the generator, which mends the counts and
//! bounds that it disturbs, and then validated; so every input tried keeps every constraint. The
//! first that is smaller and still fails is kept, and the passes repeat until none gains.
//!
//! It is tested against a search through all inputs in order of size.

mod edit;
mod rows;
mod values;

use boardwise::Result;

use super::generate::{Hints, Space, of_size, smaller_than};
use super::input::Input;
use edit::Edit;

/// The most inputs that are tried to prove that none is smaller.
const MOST_TO_PROVE: usize = 400;
/// Random inputs with fewer values, which no edit of the failing one may lead to.
const SECOND_LOOKS: usize = 60;
/// An input with more values than this gets only the passes that take few runs.
const FEW_VALUES: usize = 40;

pub enum Answer {
    /// The input at this place is the first that fails.
    Fails(usize),
    AllPass,
    /// None fails, but some could not be judged.
    Unsure,
    /// Shrinking should end with what it has.
    Stop,
}

pub trait Oracle {
    fn first_failing(&mut self, inputs: &[Input]) -> Result<Answer>;
}

impl<F: FnMut(&Input) -> bool> Oracle for F {
    fn first_failing(&mut self, inputs: &[Input]) -> Result<Answer> {
        Ok(inputs.iter().position(self).map_or(Answer::AllPass, Answer::Fails))
    }
}

pub struct Shrunk {
    pub input: Input,
    /// Whether every smaller input was tried.
    pub is_smallest: bool,
}

pub fn shrink(space: &Space, failing: Input, oracle: &mut dyn Oracle) -> Result<Shrunk> {
    let mut shrinker =
        Shrinker { space, oracle, best: failing, is_stopped: false, was_unsure: false };
    // A small failure is quickest settled by trying all that is below it.
    let mut is_smallest = shrinker.try_all_smaller(MOST_TO_PROVE / 4)?;
    if !is_smallest {
        shrinker.settle()?;
        if shrinker.look_again()? {
            shrinker.settle()?;
        }
        is_smallest = shrinker.try_all_smaller(MOST_TO_PROVE)?;
    }
    Ok(Shrunk { input: shrinker.best, is_smallest })
}

struct Shrinker<'a> {
    space: &'a Space,
    oracle: &'a mut dyn Oracle,
    best: Input,
    is_stopped: bool,
    was_unsure: bool,
}

impl Shrinker<'_> {
    /// Runs the passes, the cheapest first, until none gains.
    fn settle(&mut self) -> Result<()> {
        type Pass<'a> = fn(&mut Shrinker<'a>) -> Result<()>;
        let tiers: [&[Pass]; 4] = [
            &[Self::drop_rows, Self::contract_edges],
            &[Self::relabel_values, Self::flatten_lists],
            &[Self::lower_each],
            &[Self::merge_rows, Self::lower_together, Self::lower_by_strides, Self::reorder],
        ];
        let mut tier = 0;
        while tier < tiers.len() && !self.is_stopped {
            let before = self.best.size.clone();
            tiers[tier].iter().try_for_each(|pass| pass(self))?;
            tier = if tier > 0 && self.best.size < before { 0 } else { tier + 1 };
        }
        Ok(())
    }

    fn look_again(&mut self) -> Result<bool> {
        let (hints, count) = (Hints::default(), self.best.size.count);
        if self.space.shape.loops.is_empty() || count > FEW_VALUES {
            return Ok(false);
        }
        let size = (count as i128 / 2).max(1);
        let drawn = of_size(self.space, &hints, 1, size).take(10 * SECOND_LOOKS);
        let mut shorter: Vec<Input> =
            drawn.filter(|input| input.size.count < count).take(SECOND_LOOKS).collect();
        shorter.sort_by(|one, other| one.size.cmp(&other.size));
        self.try_inputs(shorter)
    }

    /// Says whether the best input is now known to be the smallest.
    fn try_all_smaller(&mut self, most: usize) -> Result<bool> {
        loop {
            if self.is_stopped || self.best.size.count > FEW_VALUES {
                return Ok(false);
            }
            let (smaller, are_all) = smaller_than(self.space, &self.best.size, most);
            self.was_unsure = false;
            let has_gained = self.try_inputs(smaller)?;
            if are_all || !has_gained {
                return Ok(are_all && !self.is_stopped && !self.was_unsure);
            }
        }
    }

    /// Keeps the first edit that gives a smaller failing input, and says whether there was one.
    fn try_edits(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<bool> {
        let (space, base) = (self.space, self.best.clone());
        self.try_inputs(edits.into_iter().filter_map(|edit| edit.apply(space, &base)))
    }

    fn try_inputs(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<bool> {
        // Enough to keep the cores busy, but large inputs are slow to make.
        let batch_size = if self.best.size.count > 10_000 { 2 } else { 8 };
        let size = self.best.size.clone();
        let mut smaller = inputs.into_iter().filter(|input| input.size < size);
        while !self.is_stopped {
            let mut batch: Vec<Input> = smaller.by_ref().take(batch_size).collect();
            // Asked even about nothing, so that it can stop a pass whose edits are all invalid.
            match self.oracle.first_failing(&batch)? {
                Answer::Fails(place) => {
                    self.best = batch.swap_remove(place);
                    return Ok(true);
                }
                Answer::AllPass if batch.is_empty() => break,
                Answer::AllPass => {}
                Answer::Unsure => self.was_unsure = true,
                Answer::Stop => self.is_stopped = true,
            }
        }
        Ok(false)
    }
}
