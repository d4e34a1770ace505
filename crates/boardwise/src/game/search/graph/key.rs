//! The key of a position: its least image under symmetry and translation.
//!
//! Those maps preserve attacks, so positions with one key are the same graph and have one nimber.
//! Missing a likeness would only cost time. A key takes at most eight shifts of a bitboard, and a
//! pass over the cells if the shape is symmetric.
//!
//! Tested through the search, by `every_width_and_processor_agrees_with_the_plain_mex`.

use super::{Graph, Images};
use crate::board::Size;
use crate::game::search::bits::Bits;
use crate::game::symmetry::{FLIP_COLS, FLIP_ROWS, FLIPS, HALF_TURN};

/// The flip of the upright shape that matches each flip of the shape on its side.
const UPRIGHT_FLIP: [usize; FLIPS] = [0, FLIP_ROWS, FLIP_COLS, HALF_TURN];

/// The rows of a rectangle.
pub struct Grid {
    rows: usize,
    cols: usize,
    /// For each bit.
    row_of: Vec<u16>,
}

impl<const W: usize> Graph<W> {
    /// The least image, slid into the corner. `None` when a mirror strategy makes the nimber 0.
    #[inline(always)]
    pub fn key(&self, images: &Images<W>) -> Option<Bits<W>> {
        debug_assert!(!images.way(0).is_empty());
        let Some(grid) = &self.grid else {
            return Some(least(flips(images, false)).least(least(flips(images, self.has_eight))));
        };
        let (bottom, top) = grid.rows_used(images.way(0));
        // The rows of the image on its side are the columns, and quicker to find.
        let (left, right) = if self.has_eight {
            grid.rows_used(images.way(FLIPS))
        } else {
            grid.columns_used(images.way(0))
        };
        let margins = [[bottom, grid.rows - 1 - top], [left, grid.cols - 1 - right]];

        // A shape is stood on its short side, so only a square one has eight images to compare.
        let sideways = self.has_eight & (right - left > top - bottom);
        let row_margins = margins[usize::from(sideways)];
        let col_margins = margins[usize::from(!sideways)];
        let slid = grid.slid(flips(images, sideways), row_margins, col_margins);
        for way in 1..FLIPS {
            if slid[way] == slid[0] {
                let flip = if sideways { UPRIGHT_FLIP[way] } else { way };
                if self.is_mirrored(grid, images.way(0), flip, bottom + top, left + right) {
                    return None;
                }
            }
        }

        let is_square = self.has_eight && right - left == top - bottom;
        Some(if is_square {
            least(slid).least(least(grid.slid(flips(images, true), col_margins, row_margins)))
        } else {
            least(slid)
        })
    }

    /// Whether no cell of a symmetric set is, or attacks, its image. A row and its flipped image
    /// add up to `row_sum`, and columns to `col_sum`.
    #[inline(always)]
    fn is_mirrored(
        &self,
        grid: &Grid,
        mut cells: Bits<W>,
        flip: usize,
        row_sum: usize,
        col_sum: usize,
    ) -> bool {
        cells.len().is_multiple_of(2)
            && cells.all(|cell| {
                let row = usize::from(grid.row_of[cell]);
                let col = cell - row * grid.cols;
                let image_row = if flip & FLIP_ROWS == 0 { row } else { row_sum - row };
                let image_col = if flip & FLIP_COLS == 0 { col } else { col_sum - col };
                !self.closed[cell].has(image_row * grid.cols + image_col)
            })
    }
}

/// The four images of the upright shape, or of the shape on its side.
#[inline(always)]
fn flips<const W: usize>(images: &Images<W>, sideways: bool) -> [Bits<W>; FLIPS] {
    let first = FLIPS * usize::from(sideways);
    [images.way(first), images.way(first + 1), images.way(first + 2), images.way(first + 3)]
}

#[inline(always)]
fn least<const W: usize>([a, b, c, d]: [Bits<W>; FLIPS]) -> Bits<W> {
    a.least(b).least(c.least(d))
}

impl Grid {
    pub fn new(size: Size, bits: usize) -> Self {
        let (rows, cols) = (size.rows as usize, size.cols as usize);
        Self { rows, cols, row_of: (0..=bits).map(|bit| (bit / cols) as u16).collect() }
    }

    /// The four flips of a shape, each moved down and left by its own margins.
    #[inline(always)]
    fn slid<const W: usize>(
        &self,
        [unflipped, cols_flipped, rows_flipped, both_flipped]: [Bits<W>; FLIPS],
        [rows_below, rows_above]: [usize; 2],
        [left, right]: [usize; 2],
    ) -> [Bits<W>; FLIPS] {
        let (below, above) = (rows_below * self.cols, rows_above * self.cols);
        [
            unflipped.shifted_down(below + left),
            cols_flipped.shifted_down(below + right),
            rows_flipped.shifted_down(above + left),
            both_flipped.shifted_down(above + right),
        ]
    }

    /// The first and last row in use.
    #[inline(always)]
    fn rows_used<const W: usize>(&self, cells: Bits<W>) -> (usize, usize) {
        (self.row_of[cells.lowest()].into(), self.row_of[cells.highest()].into())
    }

    /// The first and last column in use, by folding the rows onto the lowest.
    #[inline(always)]
    fn columns_used<const W: usize>(&self, cells: Bits<W>) -> (usize, usize) {
        debug_assert!(self.cols < 64, "the narrow side of at most 512 cells fits a word");
        let mut folded = cells;
        let mut step = self.cols;
        while step < self.rows * self.cols {
            folded = folded | folded.shifted_down(step);
            step *= 2;
        }
        let used = folded.0[0] & ((1 << self.cols) - 1);
        (used.trailing_zeros() as usize, used.ilog2() as usize)
    }
}
