//! The names of a layout, and the variables that stand for them.

use super::kinds::Sort;
use crate::shape::{Shape, VarId};
use crate::spec::Term;

#[derive(Clone, Debug, PartialEq)]
pub enum Subscript {
    /// The index of the loop at this depth.
    Loop(usize),
    /// Part of the name, as in `S_x`.
    Fixed(Term),
}

/// A name in the layout.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub subscripts: Vec<Subscript>,
    pub sort: Sort,
    /// For a string, its letters.
    pub var: VarId,
    pub length: Option<VarId>,
    pub line: usize,
}

#[derive(Default)]
pub struct Declared {
    pub shape: Shape,
    pub names: Vec<Declaration>,
    /// The variable that holds a query's type, and the types in the order of their formats.
    pub query_types: Option<(VarId, Vec<i128>)>,
}

impl Declared {
    /// The name that a variable holds the values or the length of.
    pub fn of(&self, var: VarId) -> &Declaration {
        let own = self.names.iter().find(|own| own.var == var || own.length == Some(var));
        own.expect("the variables that the layout adds are listed")
    }
}
