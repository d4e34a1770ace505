//! A source of valid inputs, whether a description or a validator is behind it.

use std::collections::HashSet;

use crate::fault::Misfit;
use crate::large::{Features, Large, Recipe};
use crate::shape::{Input, Lines, fingerprint};
use crate::shrink::{Oracle, Shrunk};

/// A series of inputs, which may never end, and may repeat itself.
pub type Inputs<'a> = Box<dyn Iterator<Item = Input> + Send + 'a>;

/// Says whether an input of about that many values is still wanted.
pub type MayHave<'a> = Box<dyn Fn(i128) -> bool + Send + 'a>;

/// Whether the making of an input should be abandoned.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A source of valid inputs.
pub trait Supply: Sync {
    /// Every input that can be made, the smallest first, if there are no more than `most`.
    fn all(&self, most: usize) -> Option<Vec<Input>>;

    /// Input after input, from the least.
    fn tiny(&self) -> Inputs<'_>;

    /// Where an input is a few numbers: those at their ends and where types overflow, in order of size.
    fn edges(&self) -> Vec<Input>;

    /// Small random inputs with the ties and extremes that break programs, and among them ever larger ones.
    fn growing<'a>(&'a self, seed: u64, may_have: MayHave<'a>) -> Inputs<'a>;

    /// What its inputs have that a pattern can be made of.
    #[doc(hidden)]
    fn features(&self) -> Features;

    /// An input that follows a recipe, as far as the constraints allow.
    fn large(&self, recipe: Recipe, stop: Stop) -> Option<Large>;

    /// The recipes that a setter would try, the most telling first. The very first is random.
    fn recipes(&self) -> Vec<Recipe> {
        Recipe::starts(self.features())
    }

    /// A recipe with one parameter changed. Each `turn` gives another.
    fn neighbour(&self, recipe: Recipe, turn: u64) -> Recipe {
        recipe.neighbour(self.features(), turn)
    }

    /// Inputs at the limits: one for each recipe, and then the same again with other random values.
    fn largest(&self, seed: u64) -> Inputs<'_> {
        const MOST_FAILURES: usize = 5;
        let seeded =
            move |(turn, recipe): (u64, Recipe)| Recipe { seed: seed ^ (turn << 32), ..recipe };
        let mut recipes = (0..).zip(self.recipes().into_iter().cycle()).map(seeded);
        Box::new(std::iter::from_fn(move || {
            let mut tries = recipes.by_ref().take(MOST_FAILURES);
            tries.find_map(|recipe| Some(self.large(recipe, &|| false)?.input))
        }))
    }

    /// Takes a text that came from elsewhere.
    ///
    /// # Errors
    /// When it can be seen to be no input.
    fn parse(&self, text: &str, lines: Lines) -> Result<Input, Misfit>;

    /// Makes a failing input as small as `oracle` lets it be.
    fn shrink(&self, failing: Input, oracle: &mut dyn Oracle) -> Shrunk;
}

/// The first `count` inputs that differ. There may be fewer, so the search is bounded.
pub fn different(inputs: impl Iterator<Item = Input>, count: usize) -> impl Iterator<Item = Input> {
    let mut seen = HashSet::new();
    inputs.take(20 * count).filter(move |input| seen.insert(fingerprint(input.text()))).take(count)
}
