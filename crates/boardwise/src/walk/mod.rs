//! Walkers that go down a grid together and may not meet.
//!
//! `docs/walk.md` gives each method and its conditions.
//!
//! ```
//! use boardwise::walk::Walkers;
//!
//! let walkers = Walkers::new(4, vec![0, 1], vec![0, 1, 2])?;
//! let budget = Default::default();
//! assert_eq!(walkers.count(None, None, &budget)?.to_string(), "419");
//! assert_eq!(walkers.ordered().count(Some(100), None, &budget)?.to_string(), "31");
//! # Ok::<(), boardwise::Error>(())
//! ```

mod arrangements;
mod closed_form;
mod count;
mod cube;
mod examples;
mod fault;
mod groups;
mod layer;
mod matrices;
mod method;
mod routes;
mod search;
mod single;
mod table;
#[cfg(test)]
mod tests;
mod walkers;

pub use count::Count;
pub(crate) use examples::Examples;
pub use fault::Fault;
pub use method::Method;
pub use routes::{Catalogue, Routes};
pub use walkers::Walkers;
