//! Which bit stands for which cell.
//!
//! Bits in the rows of a rectangle let a shift slide a shape, so that its copies share a key. On a
//! torus, or when the rectangle is mostly empty, the cells are simply numbered in order.
//!
//! Tested through the search, by `every_width_and_processor_agrees_with_the_plain_mex`.

use crate::board::{Cell, Size};
use crate::game::Game;
use crate::game::symmetry::{self, FLIP_COLS, FLIP_ROWS, FLIPS, HALF_TURN, TRANSPOSE, WAYS};

pub const MOST_CELLS: usize = 512;

/// Each four go: as it is, columns flipped, rows flipped, both. `symmetry::turn` flips before it
/// transposes, so in the second four the two flips change places.
const IMAGE_ORDER: [usize; WAYS] = [
    0,
    FLIP_COLS,
    FLIP_ROWS,
    HALF_TURN,
    TRANSPOSE,
    TRANSPOSE | FLIP_ROWS,
    TRANSPOSE | FLIP_COLS,
    TRANSPOSE | HALF_TURN,
];

pub struct Layout {
    /// For each symmetry, the bit of each cell's image. The identity is first.
    pub images: Vec<Vec<usize>>,
    /// When the bits are the rows of a rectangle, that rectangle; shapes can then be slid.
    pub grid: Option<Size>,
    pub words: usize,
}

/// The narrowest bitboard with this many bits.
fn words(bits: u64) -> usize {
    bits.div_ceil(64).next_power_of_two() as usize
}

impl Layout {
    pub fn new(game: &Game, cells: &[Cell]) -> Self {
        let (size, boxed) = symmetry::boxed(cells);
        let area = size.rows * size.cols;
        let is_sparse = area > MOST_CELLS as u64 || words(area) > 2 * words(cells.len() as u64);
        if game.torus.is_some() || is_sparse {
            Self::numbered(cells, game.torus)
        } else {
            Self::in_rows(&boxed, size)
        }
    }

    fn numbered(cells: &[Cell], torus: Option<Size>) -> Self {
        let mut images = symmetry::of(cells, torus);
        // A key compares four images or eight. Any will do, so the identity makes up the number.
        let count = if images.len() >= WAYS { WAYS } else { FLIPS };
        images.resize(count, images[0].clone());
        Self { images, grid: None, words: words(cells.len() as u64) }
    }

    /// For cells that are measured from the corner of a rectangle of this size.
    fn in_rows(cells: &[Cell], size: Size) -> Self {
        let narrow = size.rows.min(size.cols);
        let long = size.rows.max(size.cols);
        let width = words(narrow * long);
        // In a square, shapes can be turned on their side too. That is worth no extra word.
        let is_square = words(long * long) == width;
        let grid = Size { rows: long, cols: if is_square { long } else { narrow } };

        let stand_up = if size.cols > size.rows { TRANSPOSE } else { 0 };
        let bit_of = |cell: Cell, way: usize| {
            let upright = symmetry::turn(cell, size, stand_up);
            let Cell { row, col } = symmetry::turn(upright, grid, way);
            (row * grid.cols + col) as usize
        };
        let image = |&way: &usize| cells.iter().map(|&cell| bit_of(cell, way)).collect();
        let ways = &IMAGE_ORDER[..if is_square { WAYS } else { FLIPS }];
        Self { images: ways.iter().map(image).collect(), grid: Some(grid), words: width }
    }
}
