//! The views of the page: a typed form in, a typed reply out.
//!
//! The fields hold all of a view's state, and an action such as `press` comes back
//! as changed fields.

mod game;
mod judge;
mod pattern;
mod problem;
#[cfg(test)]
mod tests;
mod trip;
mod walk;

use boardwise::Budget;
use boardwise::board::Size;

use crate::reply::{Refusal, to_json};
use crate::request::Request;
pub use game::Shelf;
pub use judge::{Judge, decode};

/// The JSON that the named view replies with.
pub fn show(
    name: &str,
    request: &Request,
    budget: &Budget,
    shelf: &Shelf,
    judge: &Judge,
) -> String {
    match name {
        "judge" => to_json(judge.show(request)),
        "trip" => to_json(trip::show(request, budget)),
        "game" => to_json(game::show(request, budget, shelf)),
        "walk" => to_json(walk::show(request, budget)),
        "problem" => to_json(problem::show(request)),
        "pattern" => to_json(pattern::show(request, budget)),
        _ => Refusal::new("", "the views are judge, trip, game, walk, problem and pattern".into())
            .to_json(),
    }
}

/// The size of a picture.
fn window(rows: u64, cols: u64) -> Size {
    Size::new(rows, cols).expect("a picture has at least one cell")
}
