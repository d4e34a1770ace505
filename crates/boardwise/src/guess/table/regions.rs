//! The cheapest way to cut a table into regions that one piece each fits.
//!
//! A rectangle of bands is covered by one piece, or cut straight across into two that are covered
//! alike. Costs add, so the best cover of each rectangle is found once and remembered. The region
//! that is unbounded both ways may also be cut by slanted lines. A cover with too many cases is
//! dropped, even if a dearer one would have had fewer.
//!
//! With b ≤ 13 bands each way there are O(b⁴) rectangles, each with O(b) cuts and a scan of the
//! pieces. Tested by `tables_come_back_from_their_values`.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::bands::{Bands, Blocks, Rectangle};
use super::cover::{CASE_COST, Cover, Part};
use super::grid::Table;
use super::piece::{Join, Piece};
use super::{joins, slants};
use crate::formula::Expr;

const MOST_CASES: usize = 12;
/// Slanted lines are tried after at most this many exceptional rows and columns.
const MOST_LINES_BEFORE_SLANT: usize = 3;
/// Two cases of one symbol each. No cut can beat a cover that costs no more.
const CHEAPEST_CUT: usize = 2 * (CASE_COST + 1);

pub fn cheapest_cover(table: &Table, pieces: &[Piece]) -> Option<Cover> {
    let bands = Bands::new(table);
    let fillers = fillers(pieces, &bands);
    let mut cutter = Cutter { bands: &bands, pieces, fillers, covers: HashMap::new() };
    cutter.cover(bands.whole())
}

/// A piece, simple or joined, with only what it takes to tell which rectangles it fills.
struct Filler {
    expr: Expr,
    parameters: usize,
    wrong: Blocks,
}

impl Filler {
    fn new(piece: Piece, bands: &Bands) -> Self {
        let wrong = bands.blocks(&piece, Ordering::is_ne);
        Self { expr: piece.expr, parameters: piece.parameters, wrong }
    }
}

/// The simplest first.
fn fillers(pieces: &[Piece], bands: &Bands) -> Vec<Filler> {
    let mut fillers: Vec<_> =
        pieces.iter().map(|piece| Filler::new(piece.clone(), bands)).collect();
    if bands.table.is_numeric {
        for join in [Join::Min, Join::Max] {
            joins::for_each(pieces, join, bands, |piece| fillers.push(Filler::new(piece, bands)));
        }
    }
    fillers.sort_by_key(|filler| filler.expr.size());
    fillers
}

struct Cutter<'a> {
    bands: &'a Bands<'a>,
    pieces: &'a [Piece],
    fillers: Vec<Filler>,
    covers: HashMap<Rectangle, Option<Cover>>,
}

impl Cutter<'_> {
    fn cover(&mut self, rectangle: Rectangle) -> Option<Cover> {
        if let Some(known) = self.covers.get(&rectangle) {
            return known.clone();
        }
        let mut best = self.single(rectangle).or_else(|| self.slanted(rectangle));
        if best.as_ref().is_none_or(|best| best.cost > CHEAPEST_CUT) {
            best = self.improve_by_cutting(rectangle, best);
        }
        let best = best.filter(|best| best.regions.len() <= MOST_CASES);
        self.covers.insert(rectangle, best.clone());
        best
    }

    fn single(&self, rectangle: Rectangle) -> Option<Cover> {
        let filler = self.fillers.iter().find(|filler| filler.wrong.avoids(rectangle))?;
        let part = Part { slant: None, expr: &filler.expr, parameters: filler.parameters };
        Some(Cover::new(self.bands, rectangle, [part]))
    }

    fn slanted(&self, rectangle: Rectangle) -> Option<Cover> {
        let starts_early = rectangle.iter().all(|span| span.start <= MOST_LINES_BEFORE_SLANT);
        if !starts_early || !self.bands.reaches_far_corner(rectangle) {
            return None;
        }
        slants::cover(self.bands, self.pieces, rectangle)
    }

    /// Of equal covers the first found stays: rows before columns, and late cuts before early ones.
    fn improve_by_cutting(
        &mut self,
        rectangle: Rectangle,
        mut best: Option<Cover>,
    ) -> Option<Cover> {
        for (axis, span) in rectangle.into_iter().enumerate() {
            for cut in (span.start + 1..span.end).rev() {
                let [before, after] = split(rectangle, axis, cut);
                if let Some(after) = self.cover(after)
                    && let Some(before) = self.cover(before)
                    && best.as_ref().is_none_or(|best| before.cost + after.cost < best.cost)
                {
                    best = Some(before.followed_by(after));
                }
            }
        }
        best
    }
}

fn split(rectangle: Rectangle, axis: usize, cut: usize) -> [Rectangle; 2] {
    let [mut before, mut after] = [rectangle; 2];
    before[axis].end = cut;
    after[axis].start = cut;
    [before, after]
}
