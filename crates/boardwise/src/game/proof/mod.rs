//! Positions that are settled without a search, at any size.

pub mod mirror;
mod octal;
pub mod parity;
pub mod strip;

use super::outcome::{Outcome, Question};
use super::{Game, Sides};
use crate::board::Size;

/// The first proof that answers the question.
pub fn settle(game: &Game, question: Question) -> Option<Outcome> {
    let proofs: [fn(&Game) -> Option<Outcome>; 3] = [mirror::settle, parity::settle, strip::settle];
    proofs.into_iter().filter_map(|proof| proof(game)).find(|outcome| outcome.answers(question))
}

/// The kinds of large empty board on which a proof gives the winner, for this game's piece.
pub fn coverage(game: &Game) -> Vec<Sides> {
    // Longer than any leap, and than any strip that is solved without a repeat.
    const EVEN: u64 = 1 << 40;
    let is_proved = |size: Size| {
        let empty = Game {
            board: size.into(),
            piece: game.piece.clone(),
            torus: game.torus.map(|_| size),
            placed: Vec::new(),
        };
        settle(&empty, Question::Winner).is_some()
    };
    let examples = [
        (Sides::BothOdd, Size { rows: EVEN + 1, cols: EVEN + 1 }),
        (Sides::BothEven, Size { rows: EVEN, cols: EVEN }),
        (Sides::EvenAndOdd, Size { rows: EVEN, cols: EVEN + 1 }),
        (Sides::OneRow, Size { rows: 1, cols: EVEN }),
    ];
    examples.into_iter().filter(|&(_, size)| is_proved(size)).map(|(sides, _)| sides).collect()
}
