//! What a large input is like, as nobody can read it.

use super::{Motif, Recipe};
use crate::generate::graphs::Growth;
use crate::shape::Input;

/// An input that was made from a recipe.
pub struct Large {
    /// It is valid.
    pub input: Input,
    /// What it is like.
    pub portrait: Portrait,
}

/// What the values of one name are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// There is one, or this is the greatest.
    Number(i128),
    /// A list with this pattern.
    Pattern(Motif),
    /// As near to that as the rules let it be.
    Near(Motif),
    /// The edges of a graph of this form.
    Graph(Growth),
}

/// How far the values of one name went.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    /// As the statement or the validator has it.
    pub name: String,
    /// The greatest value.
    pub reached: i128,
    /// The greatest that is allowed.
    pub most: i128,
}

/// A large input in a few words.
#[derive(Clone, Debug, PartialEq)]
pub struct Portrait {
    /// What it was made from.
    pub recipe: Recipe,
    /// By name, in reading order.
    pub looks: Vec<(String, Look)>,
    /// Likewise.
    pub bounds: Vec<Bound>,
}

impl Look {
    /// That of a list in which `missed` of `count` values are not those of the pattern.
    pub(crate) fn of_list(motif: Motif, missed: usize, count: usize) -> Self {
        let is_kept = missed <= 2 + count / 1000 || motif == Motif::Random;
        if is_kept { Self::Pattern(motif) } else { Self::Near(motif) }
    }
}
