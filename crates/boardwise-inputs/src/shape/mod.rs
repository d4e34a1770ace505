//! What the valid inputs of a problem have in common, and the checks that an input is one.

mod brackets;
mod exact;
mod grid;
mod input;
mod model;
mod parse;
mod rule;
mod validate;
mod values;

pub use brackets::{Due, is_bracket};
pub use exact::{Exact, Gap};
pub use grid::Grid;
pub use input::{Event, Input, Size, fingerprint, write_value};
pub use model::{
    DEEPEST, Graph, Item, Kind, LARGEST_VALUE, Loop, LoopId, MOST_VALUES, Role, Shape, Var,
};
pub use parse::{Flaw, Lines, Unfit, parse, values_in};
pub use rule::{
    Binder, Cell, Claim, Demand, Expr, Family, MOST_INDICES, Op, Property, Relation, Route, Rule,
    VarId, gcd, is_prime,
};
pub use validate::{Edges, Parts, broken_rule, edges};
pub use values::Values;
