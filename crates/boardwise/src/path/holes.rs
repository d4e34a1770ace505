//! Boards with holes: the most moves to each (cell, moves used), column by column.

use std::collections::VecDeque;

use super::fault::{Fault, Result};
use super::{Demand, Move, Rules, Trip};
use crate::Budget;
use crate::board::{Board, Cell};
use crate::budget::Stage;

const UNREACHED: i32 = i32::MIN;
/// The widest move.
const REACH: usize = 8;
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
    sets: usize,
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
        if size.rows * size.cols > MOST_STATES / sets as u64 {
            return Err(Fault::ManyCells {
                moves: rules.moves.len(),
                most: MOST_STATES / sets as u64,
            });
        }
        let climb = rules
            .moves
            .iter()
            .map(|step| step.up.max(0) as u64 * (size.cols - 1) / step.right as u64)
            .max();
        Ok(Self {
            rules,
            board,
            budget,
            sets,
            rows: size.rows.min(climb.unwrap_or(0) + 1) as usize,
        })
    }

    fn values<'w>(&self, window: &'w Window, cell: Cell) -> Option<&'w [i32]> {
        let index = (cell.col as usize + window.columns.len()).checked_sub(window.next_col)?;
        let values =
            window.columns.get(index)?.get(cell.row as usize * self.sets..)?.get(..self.sets)?;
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
        if (window.next_col * self.rows * self.sets) % (1 << 22) < self.rows * self.sets {
            self.budget.step(
                Stage::SearchingColumns,
                window.next_col,
                self.board.size.cols as usize,
            )?;
        }
        let mut column = if window.columns.len() >= keep {
            window.columns.pop_front().unwrap_or_default()
        } else {
            Column::new()
        };
        column.clear();
        column.resize(self.rows * self.sets, UNREACHED);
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

    /// The best end that the rules allow and the moves that count, telling `passing` of each window.
    fn run(&self, mut passing: impl FnMut(&Window)) -> Result<(End, u64)> {
        let mut ends =
            [0, self.sets - 1].map(|used| End { cell: Cell::default(), used, moves: -1 });
        let mut window = Window::default();
        for col in 0..self.board.size.cols {
            passing(&window);
            self.advance(&mut window, REACH + 1)?;
            for (row, values) in (0..).zip(
                window.columns.back().into_iter().flat_map(|column| column.chunks_exact(self.sets)),
            ) {
                for end in ends.iter_mut().filter(|end| values[end.used] > end.moves) {
                    (end.cell, end.moves) = (Cell { row, col }, values[end.used]);
                }
            }
        }
        let end = |demand| ends[usize::from(demand == Demand::EveryMove)];
        let (demand, moves) = self.rules.combine(|demand| end(demand).moves.try_into().ok());
        Ok((end(demand), moves))
    }
}

pub fn longest(rules: &Rules, board: &Board, budget: &Budget) -> Result<u64> {
    Ok(Search::new(rules, board, budget)?.run(|_| {})?.1 + 1)
}

/// Keeps a window every √columns, and searches each block again while walking back through it.
pub fn trip(rules: &Rules, board: &Board, budget: &Budget) -> Result<Trip> {
    let search = Search::new(rules, board, budget)?;
    let block = (board.size.cols as usize * (REACH + 1)).isqrt();
    let bytes = (2 * (block + REACH) * search.rows * search.sets * size_of::<i32>()) as u64;
    if bytes > budget.memory() {
        return Err(Fault::TripTooLarge { bytes });
    }
    let mut saved = Vec::new();
    let (End { mut cell, mut used, moves: mut left }, counted) = search
        .run(|window| saved.extend((window.next_col % block == 0).then(|| window.clone())))?;

    let mut moves = Vec::new();
    while let Some(mut window) = saved.pop() {
        let first = window.next_col as u64;
        while (window.next_col as u64) < cell.col {
            search.advance(&mut window, usize::MAX)?;
        }
        while cell.col >= first
            && let Some((bit, step, from)) = search.arrivals(cell).find(|&(bit, _, from)| {
                search.values(&window, from).is_some_and(|before| before[used & !bit] == left - 1)
            })
        {
            moves.push(step);
            (cell, used, left) = (from, used & !bit, left - 1);
        }
    }
    moves.reverse();
    Ok(Trip::around(&moves, &[], 0, &[]).truncated(counted))
}
