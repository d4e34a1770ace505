//! The text of a certificate, as `docs/certificates.md` gives it. `verify` reads it by its own code.

use std::fmt::Write;

use super::{Game, symmetry};
use crate::board::Cell;

/// Of the board, with those that are not free.
pub const MOST_BOARD_CELLS: u64 = 4096;

/// What an entry says of a position. `replies` and a pairing follow the order of its cells.
pub enum Reason {
    Moves { lower: Vec<Cell>, replies: Vec<Option<Cell>> },
    Pairing(Vec<Cell>),
}

/// Partners that let the second player copy every move, for these sorted cells.
pub fn pairing(game: &Game, cells: &[Cell]) -> Option<Vec<Cell>> {
    let pairs_off = |images: &Vec<usize>| {
        images.iter().enumerate().all(|(index, &image)| {
            image != index && images[image] == index && !game.attacks(cells[index], cells[image])
        })
    };
    let images = symmetry::of(cells, game.torus).into_iter().find(pairs_off)?;
    Some(images.into_iter().map(|image| cells[image]).collect())
}

/// Positions of at most `small` cells get no entry.
pub fn opening(game: &Game, free: &[Cell], small: u32, nimber: u32) -> String {
    let size = game.board.size;
    let leaps: Vec<String> = game.piece.distinct_leaps().map(ToString::to_string).collect();
    let lines = [
        "boardwise certificate 1".to_owned(),
        format!("leaps {}", leaps.join(" ")),
        format!("board {} {} {}", size.rows, size.cols, game.surface()),
        format!("free {}", hexadecimal(game, free)),
        format!("small {small}"),
        format!("nimber {nimber}\n"),
    ];
    lines.join("\n")
}

/// For these sorted cells.
pub fn entry(game: &Game, cells: &[Cell], reason: &Reason) -> String {
    let position = hexadecimal(game, cells);
    let (mut line, items): (String, Vec<Option<Cell>>) = match reason {
        Reason::Moves { lower, replies } => (
            format!("{} {position}", lower.len()),
            lower.iter().copied().map(Some).chain(replies.iter().copied()).collect(),
        ),
        Reason::Pairing(partners) => {
            (format!("pair {position}"), partners.iter().copied().map(Some).collect())
        }
    };
    for item in items {
        match item {
            Some(cell) => write!(line, " {}", number(game, cell)).expect("a string takes any text"),
            None => line.push_str(" -"),
        }
    }
    line + "\n"
}

pub fn closing(entries: u64) -> String {
    format!("end {entries}\n")
}

fn number(game: &Game, cell: Cell) -> usize {
    (cell.row * game.board.size.cols + cell.col) as usize
}

fn hexadecimal(game: &Game, cells: &[Cell]) -> String {
    let length = cells.last().map_or(1, |&last| number(game, last) / 4 + 1);
    let mut digits = vec![0; length];
    for &cell in cells {
        digits[number(game, cell) / 4] |= 1 << (number(game, cell) % 4);
    }
    digits.iter().rev().map(|&digit: &usize| char::from(b"0123456789abcdef"[digit])).collect()
}
