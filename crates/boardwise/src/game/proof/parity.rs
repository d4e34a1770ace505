//! Games whose length is fixed, however they are played.
//!
//! A piece with no attack that fits fills the board, and rooks use up its shorter side. The nimber
//! is then the parity of the moves that are left, and any move is as good as another. The cost
//! depends on the pieces placed, and not on the size of the board.
//!
//! Tested by `every_proof_agrees_with_the_search`.

use crate::board::{Cell, Leap, Size};
use crate::game::Game;
use crate::game::outcome::{Outcome, Reason};

pub fn settle(game: &Game) -> Option<Outcome> {
    if game.board.has_holes() {
        return None;
    }
    let size = game.board.size;
    let leaps = leaps_that_fit(game);
    if leaps.is_empty() {
        // The area may overflow, and only its parity matters.
        let area_parity = (size.rows % 2) * (size.cols % 2);
        Some(of_length(game, area_parity, first_free_cell, Reason::NoAttacks))
    } else if moves_as_rook(&leaps, size) {
        Some(of_length(game, size.rows.min(size.cols), first_unused_lines, Reason::Rooks))
    } else {
        None
    }
}

/// The outcome of a game that takes `length` moves from the empty board.
fn of_length(game: &Game, length: u64, any_move: fn(&Game) -> Cell, reason: Reason) -> Outcome {
    let first_wins = (length + game.placed.len() as u64) % 2 == 1;
    Outcome::of_nimber(first_wins.into(), first_wins.then(|| any_move(game)), reason)
}

fn leaps_that_fit(game: &Game) -> Vec<Leap> {
    let size = game.board.size;
    let fits = |leap: &Leap| game.torus.is_some() || leap.rows < size.rows && leap.cols < size.cols;
    game.piece.leaps.iter().copied().filter(fits).collect()
}

/// Whether these leaps attack a cell's whole row and column, and nothing else.
fn moves_as_rook(leaps: &[Leap], size: Size) -> bool {
    let is_straight = leaps.iter().all(|leap| leap.rows == 0 || leap.cols == 0);
    let sweeps_row = size.cols == 1 || leaps.contains(&Leap { rows: 0, cols: 1, rides: true });
    let sweeps_col = size.rows == 1 || leaps.contains(&Leap { rows: 1, cols: 0, rides: true });
    is_straight && sweeps_row && sweeps_col
}

fn first_free_cell(game: &Game) -> Cell {
    let mut cells = game.board.size.cells();
    cells.find(|&cell| game.is_free(cell)).expect("an odd number of moves is left")
}

/// Where the first row without a rook meets the first such column.
fn first_unused_lines(game: &Game) -> Cell {
    let first_unused = |axis: fn(&Cell) -> u64| {
        let is_unused = |&line: &u64| game.placed.iter().all(|cell| axis(cell) != line);
        (0..).find(is_unused).expect("only so many pieces are placed")
    };
    Cell { row: first_unused(|cell| cell.row), col: first_unused(|cell| cell.col) }
}
