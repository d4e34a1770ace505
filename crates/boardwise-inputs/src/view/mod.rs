//! Faults, fates and readings, in words and as JSON.

mod fates;
mod faults;
mod large;
mod passage;
mod reading;

pub use fates::{assumed, several_answers, unread};
pub use faults::misfit;
pub use large::{bounds, portrait};
pub use reading::{Json, Told, any_case, json, ledger, restated, text, texts, tolerance};
