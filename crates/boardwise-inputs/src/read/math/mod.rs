//! Formulas, which are the same in every language.

mod chain;
mod fold;
mod logic;
mod sets;
mod terms;

pub use chain::chain;
pub use fold::{Items, fold_all};
pub use logic::bracketed_claims;
pub use sets::{one_of, range};
pub use terms::{
    begins_subject, folded, identifier, name, quoted, subscripts, term, without_brackets,
};
