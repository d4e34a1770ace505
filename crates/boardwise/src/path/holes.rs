//! Boards with holes: the most moves to each (cell, moves used), column by column.
//!
//! Every move goes right, so a column follows from the `REACH` before it. The time is cells × moves
//! × sets of moves, and a trip takes a second pass and O(√columns) columns of memory.
//!
//! `small_boards_agree_with_trying_every_trip` holds it to the brute force, and
//! `wide_boards_agree_with_the_column_search` to the other methods.

use std::collections::VecDeque;

use super::fault::{Fault, Result};
use super::rules::REACH;
use super::{Demand, Move, Rules, Trip};
use crate::Budget;
use crate::board::{Board, Cell};
use crate::budget::Stage;

const UNREACHED: i32 = i32::MIN;
/// The newest column and those that it depends on.
const WINDOW: usize = REACH + 1;
const STATES_PER_REPORT: usize = 1 << 22;
/// Cells times sets of moves.
const MOST_STATES: u64 = 1 << 32;

/// For each row that can be reached, and each set of moves that must have been used, the most
/// moves there; negative where there is no way.
type Column = Vec<i32>;

/// The latest columns of the search.
#[derive(Clone, Default)]
struct Window {
    next_col: usize,
    columns: VecDeque<Column>,
}

struct Search<'a> {
    rules: &'a Rules,
    board: &'a Board,
    budget: &'a Budget,
    /// How many sets of moves are told apart: all, or without a rule only the empty one.
    sets: usize,
    /// The rows that a trip can climb to.
    rows: usize,
}

/// Where a trip ends, the set it must have used, and its moves.
#[derive(Clone, Copy)]
struct End {
    cell: Cell,
    used: usize,
    moves: i32,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, board: &'a Board, budget: &'a Budget) -> Result<Self> {
        if !board.is_open(Cell::default()) {
            return Err(Fault::ClosedStart);
        }
        let sets = if rules.every_move_from.is_some() { 1 << rules.moves.len() } else { 1 };
        let size = board.size;
        let most_cells = MOST_STATES / sets as u64;
        if size.rows * size.cols > most_cells {
            return Err(Fault::ManyCells { moves: rules.moves.len(), most: most_cells });
        }
        let climb = |step: &Move| step.up.max(0) as u64 * (size.cols - 1) / step.right as u64;
        let highest_row = rules.moves.iter().map(climb).max().expect("a piece has a move");
        let rows = size.rows.min(highest_row + 1) as usize;
        Ok(Self { rules, board, budget, sets, rows })
    }

    fn states_per_column(&self) -> usize {
        self.rows * self.sets
    }

    /// The most moves to `cell` for each set, if it is in the window and some trip reaches it.
    fn values<'w>(&self, window: &'w Window, cell: Cell) -> Option<&'w [i32]> {
        let index = (cell.col as usize + window.columns.len()).checked_sub(window.next_col)?;
        let column = window.columns.get(index)?;
        let values = column.get(cell.row as usize * self.sets..)?.get(..self.sets)?;
        (values[0] >= 0).then_some(values)
    }

    /// Each move that could end on `cell`, as its bit, with the cell it came from.
    fn arrivals(&self, cell: Cell) -> impl Iterator<Item = (usize, Move, Cell)> {
        self.rules.moves.iter().enumerate().filter_map(move |(kind, &step)| {
            let from = Cell {
                row: cell.row.checked_add_signed(-step.up)?,
                col: cell.col.checked_sub(step.right as u64)?,
            };
            Some((1 << kind, step, from))
        })
    }

    /// Adds a column, keeping at most `keep`.
    fn advance(&self, window: &mut Window, keep: usize) -> Result<()> {
        let col = window.next_col as u64;
        let states = self.states_per_column();
        if (window.next_col * states) % STATES_PER_REPORT < states {
            let cols = self.board.size.cols as usize;
            self.budget.step(Stage::SearchingColumns, window.next_col, cols)?;
        }
        let mut column = if window.columns.len() >= keep {
            window.columns.pop_front().expect("a full window has a column to reuse")
        } else {
            Column::new()
        };
        column.clear();
        column.resize(states, UNREACHED);
        let cells = (0..).map(|row| Cell { row, col }).zip(column.chunks_exact_mut(self.sets));
        for (cell, values) in cells.filter(|(cell, _)| self.board.is_open(*cell)) {
            for (bit, _, from) in self.arrivals(cell) {
                if let Some(before) = self.values(window, from) {
                    for (used, value) in values.iter_mut().enumerate() {
                        *value = (*value).max(before[used & !bit] + 1);
                    }
                }
            }
        }
        if col == 0 {
            column[0] = 0;
        }
        window.columns.push_back(column);
        window.next_col += 1;
        Ok(())
    }

    /// The best end that the rules allow and the moves that count, telling `passing` of each
    /// window.
    fn run(&self, mut passing: impl FnMut(&Window)) -> Result<(End, u64)> {
        let mut ends =
            [0, self.sets - 1].map(|used| End { cell: Cell::default(), used, moves: -1 });
        let mut window = Window::default();
        for col in 0..self.board.size.cols {
            passing(&window);
            self.advance(&mut window, WINDOW)?;
            let newest = window.columns.back().expect("a column was just added");
            for (row, values) in (0..).zip(newest.chunks_exact(self.sets)) {
                for end in &mut ends {
                    if values[end.used] > end.moves {
                        end.cell = Cell { row, col };
                        end.moves = values[end.used];
                    }
                }
            }
        }
        let [any_moves, every_move] = ends;
        let end = |demand| match demand {
            Demand::AnyMoves => any_moves,
            Demand::EveryMove => every_move,
        };
        let (demand, moves) = self.rules.combine(|demand| end(demand).moves.try_into().ok());
        Ok((end(demand), moves))
    }

    /// The last move of a best trip to `end`, and the end of the trip before it.
    fn last_move(&self, window: &Window, end: End) -> (Move, End) {
        let mut shorter = self.arrivals(end.cell).map(|(bit, step, cell)| {
            (step, End { cell, used: end.used & !bit, moves: end.moves - 1 })
        });
        let is_reached = |before: &End| {
            self.values(window, before.cell)
                .is_some_and(|values| values[before.used] == before.moves)
        };
        shorter.find(|(_, before)| is_reached(before)).expect("some move gave the end its value")
    }

    /// The moves to `end`. Each block is searched again from its checkpoint, the last one first.
    fn retrace(&self, checkpoints: Vec<Window>, mut end: End) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for mut window in checkpoints.into_iter().rev() {
            let first_col = window.next_col as u64;
            while (window.next_col as u64) < end.cell.col {
                self.advance(&mut window, usize::MAX)?;
            }
            while end.moves > 0 && end.cell.col >= first_col {
                let (step, before) = self.last_move(&window, end);
                moves.push(step);
                end = before;
            }
        }
        assert!(end.cell == Cell::default(), "a trip leads back to the start");
        moves.reverse();
        Ok(moves)
    }
}

pub fn longest(rules: &Rules, board: &Board, budget: &Budget) -> Result<u64> {
    let (_, moves) = Search::new(rules, board, budget)?.run(|_| {})?;
    Ok(moves + 1)
}

/// Keeps a window every √columns, and searches each block again while walking back through it.
pub fn trip(rules: &Rules, board: &Board, budget: &Budget) -> Result<Trip> {
    let search = Search::new(rules, board, budget)?;
    // At this length the checkpoints take as much room as one block.
    let block = (board.size.cols as usize * WINDOW).isqrt();
    let columns_held = 2 * (block + REACH);
    let bytes = (columns_held * search.states_per_column() * size_of::<i32>()) as u64;
    if bytes > budget.memory() {
        return Err(Fault::TripTooLarge { bytes });
    }
    let mut checkpoints = Vec::new();
    let (end, counted) = search.run(|window| {
        if window.next_col.is_multiple_of(block) {
            checkpoints.push(window.clone());
        }
    })?;
    let moves = search.retrace(checkpoints, end)?;
    Ok(Trip::around(&moves, &[], 0, &[]).truncated(counted))
}
