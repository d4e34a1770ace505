//! A piece on a board, and the trips that can be clicked out there.

use boardwise::Lang;
use boardwise::board::{Board, Cell};
use boardwise::path::{Move, Rules};
use boardwise::say;
use boardwise::view::path::draw;

use crate::reply::{Refusal, Result};

pub struct Puzzle {
    pub rules: Rules,
    pub board: Board,
    pub lang: Lang,
}

/// A trip from a1, as its moves and the cells that they land on.
#[derive(Default)]
pub struct Steps {
    pub moves: Vec<Move>,
    pub cells: Vec<Cell>,
}

impl Steps {
    pub fn here(&self) -> Cell {
        self.cells.last().copied().unwrap_or(Cell { row: 0, col: 0 })
    }

    /// Which cell of the trip it is, from 0 at a1.
    pub fn place_of(&self, cell: Cell) -> Option<usize> {
        [Cell::default()].iter().chain(&self.cells).position(|&visited| visited == cell)
    }

    pub fn push(&mut self, step: Move) {
        self.cells.push(draw::after(self.here(), step, 1));
        self.moves.push(step);
    }

    pub fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.cells.truncate(moves);
    }
}

impl Puzzle {
    /// Each move that stays on the board, by its place among the rules, with where it lands.
    pub fn exits(&self, from: Cell) -> impl Iterator<Item = (usize, Cell)> {
        let landings = self.rules.moves().iter().map(move |&step| draw::after(from, step, 1));
        landings.enumerate().filter(|(_, cell)| self.board.is_open(*cell))
    }

    fn move_between(&self, from: Cell, to: Cell) -> Option<Move> {
        self.exits(from)
            .find(|(_, landing)| *landing == to)
            .map(|(kind, _)| self.rules.moves()[kind])
    }

    /// The trip through these cells, as far as it is legal.
    pub fn follow(&self, cells: &[Cell]) -> Steps {
        let mut steps = Steps::default();
        for &cell in cells {
            let Some(step) = self.move_between(steps.here(), cell) else { break };
            steps.push(step);
        }
        steps
    }

    /// Moves on to the cell, or goes back to it if the trip has been there.
    pub fn press(&self, steps: &mut Steps, cell: Cell) -> Result<()> {
        let here = steps.here();
        match (steps.place_of(cell), self.move_between(here, cell)) {
            (Some(place), _) => steps.truncate(place),
            (None, Some(step)) => steps.push(step),
            (None, None) => {
                let message = say!(
                    self.lang,
                    "No move leads from {here} to {cell}.",
                    "{here}에서 {cell}까지 가는 이동은 없습니다."
                );
                return Err(Refusal::new("press", message));
            }
        }
        Ok(())
    }
}
