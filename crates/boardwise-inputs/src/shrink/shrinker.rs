//! The smallest failure so far, and how a pass asks whether another input is one too.

use crate::edit::Edit;
use crate::generate::Space;
use crate::shape::Input;

/// An input with more values than this gets only the passes that take few runs.
pub const FEW_VALUES: usize = 40;

/// What became of some inputs.
pub enum Answer {
    /// The input at this place is the first that fails.
    Fails(usize),
    /// Each was judged, and none fails.
    AllPass,
    /// None fails, but some could not be judged.
    Unsure,
    /// Shrinking should end with what it has.
    Stop,
}

/// Knows which inputs fail.
pub trait Oracle {
    /// Tries the inputs in order.
    fn first_failing(&mut self, inputs: &[Input]) -> Answer;

    /// Whether it will soon stop unless an input fails, so that only the likeliest are worth making.
    fn is_in_haste(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Input) -> bool> Oracle for F {
    fn first_failing(&mut self, inputs: &[Input]) -> Answer {
        inputs.iter().position(self).map_or(Answer::AllPass, Answer::Fails)
    }
}

pub struct Shrinker<'a, S: ?Sized = Space> {
    /// What tells how an input is made up.
    pub space: &'a S,
    pub oracle: &'a mut dyn Oracle,
    pub best: Input,
    pub is_stopped: bool,
    pub was_unsure: bool,
}

impl Shrinker<'_> {
    /// Keeps the first edit that gives a smaller failing input, and says whether there was one.
    pub fn try_edits(&mut self, edits: impl IntoIterator<Item = Edit>) -> bool {
        let (space, base) = (self.space, self.best.clone());
        self.try_inputs(edits.into_iter().filter_map(|edit| edit.apply(space, &base)))
    }
}

impl<S: ?Sized> Shrinker<'_, S> {
    pub fn try_inputs(&mut self, inputs: impl IntoIterator<Item = Input>) -> bool {
        // Enough to keep the cores busy, but large inputs are slow to make.
        let batch_size = if self.best.size.count > 10_000 { 2 } else { 8 };
        let size = self.best.size.clone();
        let mut smaller = inputs.into_iter().filter(|input| input.size < size);
        while !self.is_stopped {
            let mut batch: Vec<Input> = smaller.by_ref().take(batch_size).collect();
            // Asked even about nothing, so that it can stop a pass whose edits are all invalid.
            match self.oracle.first_failing(&batch) {
                Answer::Fails(place) => {
                    self.best = batch.swap_remove(place);
                    return true;
                }
                Answer::AllPass if batch.is_empty() => break,
                Answer::AllPass => {}
                Answer::Unsure => self.was_unsure = true,
                Answer::Stop => self.is_stopped = true,
            }
        }
        false
    }
}
