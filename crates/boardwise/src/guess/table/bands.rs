//! Where straight cuts may fall: each of the first rows and columns is a band, and all later ones
//! form the last. A block is where two bands cross, and a set of blocks is a few words of bits.

use std::cmp::Ordering;

use super::grid::Table;
use super::piece::Piece;
use crate::formula::Condition;

/// Below 16, so that one past the last band is still a bit of a `u16`.
const MOST_BANDS: usize = 13;

/// The bands from `start` up to, and without, `end`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn width(self) -> usize {
        self.end - self.start
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// A span of rows and one of columns.
pub type Rectangle = [Span; 2];

/// A set of blocks: for each band of rows, a bit for each band of columns.
#[derive(Clone, Copy, Default)]
pub struct Blocks([u16; MOST_BANDS]);

impl Blocks {
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    pub fn contains(&self, [row, col]: [usize; 2]) -> bool {
        self.0[row] & (1 << col) != 0
    }

    pub fn avoids(&self, [rows, cols]: Rectangle) -> bool {
        let columns = (1 << cols.end) - (1 << cols.start);
        self.0[rows.start..rows.end].iter().all(|row| row & columns == 0)
    }
}

pub struct Bands<'a> {
    pub table: &'a Table<'a>,
    counts: [usize; 2],
    /// The block of each cell.
    places: Vec<[usize; 2]>,
}

impl<'a> Bands<'a> {
    pub fn new(table: &'a Table) -> Self {
        // The last band is at least half of the table, so that a trend has room to show itself.
        let counts = table.axes.each_ref().map(|axis| (axis.len() / 2 + 1).min(MOST_BANDS));
        let band = |axis: usize, index: i64| {
            table.axes[axis].partition_point(|&other| other < index).min(counts[axis] - 1)
        };
        let places =
            table.cells.iter().map(|cell| [band(0, cell.at[0]), band(1, cell.at[1])]).collect();
        Self { table, counts, places }
    }

    pub fn whole(&self) -> Rectangle {
        self.counts.map(|end| Span { start: 0, end })
    }

    /// The block that is unbounded both ways.
    pub fn far_corner(&self) -> [usize; 2] {
        self.counts.map(|count| count - 1)
    }

    pub fn reaches_far_corner(&self, rectangle: Rectangle) -> bool {
        rectangle.map(|span| span.end) == self.counts
    }

    pub fn cells_in(&self, rectangle: Rectangle) -> Vec<usize> {
        let is_inside = |place: [usize; 2]| {
            (0..2).all(|axis| (rectangle[axis].start..rectangle[axis].end).contains(&place[axis]))
        };
        (0..self.places.len()).filter(|&cell| is_inside(self.places[cell])).collect()
    }

    /// The blocks in which the piece is on such a side of some cell.
    pub fn blocks(&self, piece: &Piece, holds: impl Fn(Ordering) -> bool) -> Blocks {
        let mut blocks = Blocks::default();
        for (&[row, col], &side) in self.places.iter().zip(&piece.sides) {
            blocks.0[row] |= u16::from(holds(side)) << col;
        }
        blocks
    }

    pub fn conditions(&self, rectangle: Rectangle) -> Vec<Condition> {
        (0..2).filter_map(|axis| self.condition(axis, rectangle[axis])).collect()
    }

    fn condition(&self, axis: usize, span: Span) -> Option<Condition> {
        let indices = &self.table.axes[axis];
        let high = (span.end < self.counts[axis]).then(|| indices[span.end] - 1);
        // The first line alone reads better as an equation.
        let is_first_line = high == Some(indices[0]);
        let low = (span.start > 0 || is_first_line).then_some(indices[span.start]);
        Condition::range(axis, low, high)
    }
}
