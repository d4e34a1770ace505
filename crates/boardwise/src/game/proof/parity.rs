//! Games whose length is fixed, however they are played.

use crate::board::{Cell, Leap};
use crate::game::Game;
use crate::game::outcome::{Outcome, Reason};

pub fn settle(game: &Game) -> Option<Outcome> {
    let (size, placed) = (game.board.size, &game.placed);
    let fits =
        |leap: &&Leap| game.torus.is_some() || leap.rows < size.rows && leap.cols < size.cols;
    let leaps: Vec<&Leap> = game.piece.leaps.iter().filter(fits).collect();
    let sweeps = |rows, cols| leaps.contains(&&Leap { rows, cols, rides: true });
    let is_straight = leaps.iter().all(|leap| leap.rows == 0 || leap.cols == 0);
    let is_rook =
        is_straight && (sweeps(0, 1) || size.cols == 1) && (sweeps(1, 0) || size.rows == 1);

    let (total, best, reason) = if game.board.has_holes() {
        return None;
    } else if leaps.is_empty() {
        (
            size.rows % 2 * (size.cols % 2),
            size.cells().find(|&cell| game.is_free(cell)),
            Reason::NoAttacks,
        )
    } else if is_rook {
        let unused = |axis: fn(&Cell) -> u64| {
            (0..).find(|&line| placed.iter().all(|cell| axis(cell) != line)).unwrap_or(0)
        };
        (
            size.rows.min(size.cols),
            Some(Cell { row: unused(|cell| cell.row), col: unused(|cell| cell.col) }),
            Reason::Rooks,
        )
    } else {
        return None;
    };
    let nimber = (total + placed.len() as u64) % 2;
    Some(Outcome::of_nimber(nimber as u32, best.filter(|_| nimber == 1), reason))
}
