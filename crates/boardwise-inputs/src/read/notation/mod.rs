//! The formats of an Input section, as AtCoder writes them.

mod ending;
mod format;
mod layout;

pub use ending::run_to_the_end;
pub use layout::layout;
