//! The minima and maxima of pieces that are worth trying.
//!
//! A minimum fits a block only if no argument falls below a value there. So two pieces are joined
//! if each meets the table in a block that neither spoils, and a third is added if all three bound
//! the far corner. Maxima are the mirror image.
//!
//! It costs O(pieces²) tests on bits, and a pass over the cells for each join. Tested by
//! `small_tables_are_written_as_a_person_would` and `tables_come_back_from_their_values`.

use std::cmp::Ordering;

use super::bands::{Bands, Blocks};
use super::piece::{Join, Piece};

/// How many third arguments are tried with a pair.
const MOST_THIRDS: usize = 8;

struct Argument<'a> {
    piece: &'a Piece,
    /// Where it crosses a value, so that no join with it can fit.
    spoiled: Blocks,
    /// Where it meets a value and crosses none.
    tight: Blocks,
}

impl<'a> Argument<'a> {
    fn new(piece: &'a Piece, join: Join, bands: &Bands) -> Self {
        let spoiling = join.spoiling_side();
        let spoiled = bands.blocks(piece, |side| side == spoiling);
        let tight = bands.blocks(piece, Ordering::is_eq).without(&spoiled);
        Self { piece, spoiled, tight }
    }

    fn helps(&self, other: &Self) -> bool {
        !self.tight.is_within(&other.spoiled)
    }
}

/// Visits them one at a time, since each holds a comparison for every cell.
pub fn for_each(pieces: &[Piece], join: Join, bands: &Bands, mut visit: impl FnMut(Piece)) {
    let arguments: Vec<_> = pieces.iter().map(|piece| Argument::new(piece, join, bands)).collect();
    let bounds_corner = |argument: &Argument| argument.tight.contains(bands.far_corner());
    for (second, other) in arguments.iter().enumerate() {
        for (first, one) in arguments[..second].iter().enumerate() {
            if !one.helps(other) || !other.helps(one) {
                continue;
            }
            let pair = one.piece.joined(other.piece, join);
            if bounds_corner(one) && bounds_corner(other) {
                let thirds = arguments[..first].iter().filter(|third| bounds_corner(third));
                for third in thirds.take(MOST_THIRDS) {
                    visit(third.piece.joined(&pair, join));
                }
            }
            visit(pair);
        }
    }
}
