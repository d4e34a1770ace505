//! Makes inputs of a shape.
//!
//! One procedure, [`fill`], writes every input in reading order. At each value it works out the
//! room that the rules leave, and asks some [`Wishes`] what to put there. Tiny inputs, random
//! ones and the shrinker's edits differ only in their wishes. The validator has the last word.

mod edges;
mod estimate;
mod fill;
pub mod graphs;
pub mod habit;
mod interval;
mod room;
mod space;
mod streams;
mod tiny;
mod varied;
mod ways;

pub use edges::{edges, landmarks, listed};
pub use fill::{Stuck, Wishes, fill};
pub use interval::Interval;
pub use room::Room;
pub use space::Space;
pub use streams::{growing, growing_sizes, large, of_size, probe, shuffled};
pub use tiny::{Tiny, smaller_than};
pub use varied::Hints;
