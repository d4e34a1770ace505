//! Covers the far corner with one piece on each side of a slanted line, or of two lines with a
//! third formula between them.
//!
//! For each slope, a line sweeps in from either side and stops before a piece first misses, so the
//! piece fits all that lies behind it. What two lines leave over is fitted afresh and checked.
//!
//! It costs O(slopes · pieces · cells), and a fit for each pair of lines. Tested by
//! `tables_come_back_from_their_values` and `small_tables_are_written_as_a_person_would`.

use super::bands::{Bands, Rectangle};
use super::candidates;
use super::cover::{Cover, Part};
use super::grid::Table;
use super::piece::Piece;
use crate::formula::{Condition, Expr};
use crate::guess::quasi::{Quasi, Sample};

/// The a and b of lines a·n = b·m + c.
const SLOPES: [[i64; 2]; 9] =
    [[1, 1], [1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2], [1, 4], [4, 1]];
/// A region needs this many cells for each parameter of its formula.
const CELLS_PER_PARAMETER: usize = 3;
/// A side takes at least one cell in this many.
const LEAST_SHARE: usize = 10;
/// The formula between two lines is fitted to at most this many cells, evenly spread.
const MOST_SAMPLES: usize = 200;
const MOST_MIDDLE_DEGREE: usize = 2;

/// The cheapest such cover of the rectangle.
pub fn cover(bands: &Bands, pieces: &[Piece], rectangle: Rectangle) -> Option<Cover> {
    let corner = Corner { table: bands.table, pieces, cells: bands.cells_in(rectangle) };
    let lows = corner.sides(Direction::Below);
    let highs = corner.sides(Direction::Above);
    let pairs = lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high)));
    let covers = pairs.filter_map(|(low, high)| {
        let between = corner.between(low, high);
        if between.is_empty() {
            return Some(Cover::new(bands, rectangle, [low.bounded(), high.unbounded()]));
        }
        let middle = fit_middle(bands.table, &between)?;
        Some(Cover::new(bands, rectangle, parts_around(&middle, low, high)))
    });
    covers.min_by_key(|cover| cover.cost)
}

/// Whether a·n is at most, or at least, b·m + c.
#[derive(Clone, Copy)]
enum Direction {
    Below,
    Above,
}

/// Parallel lines, numbered by a level that rises as they sweep in from one side.
#[derive(Clone, Copy)]
struct Sweep {
    slope: [i64; 2],
    direction: Direction,
}

impl Sweep {
    fn level(self, [n, m]: [i64; 2]) -> i64 {
        let offset = self.slope[0] * n - self.slope[1] * m;
        match self.direction {
            Direction::Below => offset,
            Direction::Above => -offset,
        }
    }

    /// That the level is at most `limit`.
    fn condition(self, limit: i64) -> Condition {
        let subject = Expr::int(self.slope[0]) * Expr::Var(0);
        let line = |offset: i64| Some(Expr::int(self.slope[1]) * Expr::Var(1) + Expr::int(offset));
        match self.direction {
            Direction::Below => Condition { low: None, subject, high: line(limit) },
            Direction::Above => Condition { low: line(-limit), subject, high: None },
        }
    }
}

/// One side of a line, and a piece that fits all of it.
struct Side<'a> {
    piece: &'a Piece,
    condition: Condition,
    /// For each cell of the corner, whether it is on this side.
    takes: Vec<bool>,
}

impl<'a> Side<'a> {
    fn unbounded(&self) -> Part<'a> {
        Part { slant: None, expr: &self.piece.expr, parameters: self.piece.parameters }
    }

    fn bounded(&self) -> Part<'a> {
        Part { slant: Some(self.condition.clone()), ..self.unbounded() }
    }
}

struct Corner<'a> {
    table: &'a Table<'a>,
    pieces: &'a [Piece],
    /// Their places among the cells of the table.
    cells: Vec<usize>,
}

impl<'a> Corner<'a> {
    fn sides(&self, direction: Direction) -> Vec<Side<'a>> {
        SLOPES
            .into_iter()
            .filter_map(|slope| self.widest_side(Sweep { slope, direction }))
            .collect()
    }

    /// The piece that reaches furthest, if it takes enough cells.
    fn widest_side(&self, sweep: Sweep) -> Option<Side<'a>> {
        let level = |&cell: &usize| sweep.level(self.table.cells[cell].at);
        let limits = self.pieces.iter().filter_map(|piece| {
            let first_miss =
                self.cells.iter().filter(|&&cell| !piece.fits(cell)).map(level).min()?;
            Some((piece, first_miss - 1))
        });
        // Reversed, so that the simplest wins a tie.
        let (piece, limit) = limits.rev().max_by_key(|&(_, limit)| limit)?;
        let takes: Vec<bool> = self.cells.iter().map(|cell| level(cell) <= limit).collect();
        let taken = takes.iter().filter(|&&is_taken| is_taken).count();
        let needed = (CELLS_PER_PARAMETER * piece.parameters).max(self.cells.len() / LEAST_SHARE);
        if taken < needed {
            return None;
        }
        Some(Side { piece, condition: sweep.condition(limit), takes })
    }

    fn between(&self, low: &Side, high: &Side) -> Vec<Sample<'a>> {
        (0..self.cells.len())
            .filter(|&place| !low.takes[place] && !high.takes[place])
            .map(|place| self.table.cells[self.cells[place]])
            .collect()
    }
}

fn fit_middle(table: &Table, cells: &[Sample]) -> Option<Quasi> {
    // A sliver that ends inside the table would be an excuse, and not a region.
    let is_on_edge = |cell: &Sample| (0..2).any(|axis| cell.at[axis] == table.last_index(axis));
    if !cells.iter().any(is_on_edge) {
        return None;
    }
    let stride = cells.len() / MOST_SAMPLES + 1;
    let samples: Vec<Sample> = cells.iter().step_by(stride).copied().collect();
    let middle = candidates::fit(&samples, table.most_degree().min(MOST_MIDDLE_DEGREE))?;
    let is_confirmed = cells.len() >= CELLS_PER_PARAMETER * middle.parameters
        && cells.iter().all(|cell| middle.expr.value(&cell.at).as_ref() == Ok(cell.value));
    is_confirmed.then_some(middle)
}

fn parts_around<'a>(middle: &'a Quasi, low: &Side<'a>, high: &Side<'a>) -> Vec<Part<'a>> {
    let middle = |slant| Part { slant, expr: &middle.expr, parameters: middle.parameters };
    // One formula on both sides of a single line needs only that line named.
    if low.piece.expr == high.piece.expr
        && let Some(line) = low.condition.line_before(&high.condition)
    {
        vec![middle(Some(line)), low.unbounded()]
    } else {
        vec![low.bounded(), high.bounded(), middle(None)]
    }
}
