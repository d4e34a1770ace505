//! Large inputs, each described by a few parameters.
//!
//! A [`Recipe`] says how large an input is and which [`Motif`] each of its lists has. A shape follows
//! it in `shaped`, and a validator in `backwards`. Both give a [`Portrait`] of what came out.

mod keys;
mod motif;
mod portrait;
pub(crate) mod quotas;
mod recipe;
mod shaped;
mod sizes;

pub use motif::{Arrangement, Motif};
pub use portrait::{Bound, Large, Look, Portrait};
pub use recipe::{Features, Recipe, Split};
pub use shaped::{Follower, features};
