//! Sentences in English.

mod amounts;
pub mod answers;
mod claim;
mod counts;
mod frames;
mod graph;
mod groups;
mod indices;
mod letters;
mod predicate;
pub mod remarks;
mod route;
mod sentence;
pub mod story;
mod subject;
mod text;

pub use frames::{English, prepared};
pub use sentence::sentence;
