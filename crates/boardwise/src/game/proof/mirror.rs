//! Mirror strategies, derived from the piece's leaps.

use crate::board::{Cell, Leap, Size};
use crate::game::outcome::{Outcome, Reason};
use crate::game::{Game, Mirror};
use crate::math::gcd;

const ALL: [Mirror; 6] = [
    Mirror::HalfTurn,
    Mirror::LeftRight,
    Mirror::TopBottom,
    Mirror::Slide { rows: false, cols: true },
    Mirror::Slide { rows: true, cols: false },
    Mirror::Slide { rows: true, cols: true },
];

impl Mirror {
    /// The pairing that wins the game, and the move that the winner has to make first, if any.
    #[doc(hidden)]
    pub fn winning(game: &Game) -> Option<(Self, Option<Cell>)> {
        let Outcome { reason: Reason::Mirror(mirror), best, .. } = settle(game)? else {
            return None;
        };
        Some((mirror, best))
    }

    /// Whether no cell attacks its image, once the centre is taken.
    fn is_safe(self, game: &Game) -> bool {
        let (size, leaps) = (game.board.size, &game.piece.leaps);
        let flipped = Size { rows: size.cols, cols: size.rows };
        let wraps = game.torus.is_some();
        match self {
            Self::HalfTurn if self.centre(size).is_some() => {
                leaps.iter().all(|&leap| centre_guards(game, leap))
            }
            Self::HalfTurn => !leaps.iter().any(|&leap| crosses_centre(leap, size, wraps)),
            // Each leap is listed both ways round, so the two reflections are one test.
            Self::LeftRight => {
                size.cols % 2 == 0 && !leaps.iter().any(|&leap| crosses_axis(leap, size, wraps))
            }
            Self::TopBottom => {
                size.rows % 2 == 0 && !leaps.iter().any(|&leap| crosses_axis(leap, flipped, wraps))
            }
            Self::Slide { rows, cols } => {
                let (corner, halves) = (
                    Cell::default(),
                    (!rows || size.rows % 2 == 0) && (!cols || size.cols % 2 == 0),
                );
                wraps && halves && !game.attacks(corner, self.image(corner, size))
            }
        }
    }
}

/// A cell and its half-turn image are an odd distance apart along an even side, and an even one
/// along an odd side, which on a torus can be any. A side is even here, so a rider's even repeats
/// never match, and its odd ones match only if the first does.
fn crosses_centre(leap: Leap, size: Size, wraps: bool) -> bool {
    let matches = |offset: u64, side: u64| match wraps {
        true => side % 2 == 1 || offset % 2 == 1,
        false => offset < side && offset % 2 != side % 2,
    };
    matches(leap.rows, size.rows) && matches(leap.cols, size.cols)
}

/// A cell and its reflection share a row, and are an odd number of columns apart.
fn crosses_axis(leap: Leap, size: Size, wraps: bool) -> bool {
    // On a torus, the repeats it takes to come back to the same row.
    let repeats = size.rows / gcd(leap.rows, size.rows);
    leap.cols % 2 == 1
        && match wraps {
            true => repeats == 1 || leap.rides && repeats % 2 == 1,
            false => leap.rows == 0 && leap.cols < size.cols,
        }
}

/// On an odd board the cell x from the centre attacks its image when 2x is an attack. That does
/// no harm if the centre attacks x.
fn centre_guards(game: &Game, leap: Leap) -> bool {
    let Leap { rows, cols, rides } = leap;
    let size = game.board.size;
    if game.torus.is_some() {
        // A rider's repeats form a group of odd order, which holds the half of each member.
        let half = |offset: u64, side: u64| (offset % side + offset % side % 2 * side) / 2;
        return rides
            || game.piece.reaches(half(rows, size.rows), half(cols, size.cols), game.torus);
    }
    if rows % 2 == 1 || cols % 2 == 1 {
        return true;
    }
    let mut riders = game.piece.clone();
    riders.leaps.retain(|leap| leap.rides);
    // Unless a rider guards every repeat, an unguarded one turns up among the first few primes.
    let mut repeats = (1..).take_while(|&times| {
        (rides || times == 1) && times * rows < size.rows && times * cols < size.cols
    });
    riders.reaches(rows / 2, cols / 2, None)
        || repeats.all(|times| game.piece.reaches(times * rows / 2, times * cols / 2, None))
}

pub fn settle(game: &Game) -> Option<Outcome> {
    let (board, size) = (&game.board, game.board.size);
    ALL.into_iter().filter(|mirror| mirror.is_safe(game)).find_map(|mirror| {
        let images = game.placed.iter().map(|&cell| mirror.image(cell, size));
        // What the position lacks to be symmetric, with its centre taken.
        let lacking: Vec<Cell> =
            images.chain(mirror.centre(size)).filter(|cell| !game.placed.contains(cell)).collect();
        let keeps_holes = || {
            !board.has_holes()
                || size
                    .cells()
                    .all(|cell| board.is_open(cell) == board.is_open(mirror.image(cell, size)))
        };
        match lacking[..] {
            [] if keeps_holes() => Some(Outcome::of_nimber(0, None, Reason::Mirror(mirror))),
            [reply] if game.is_free(reply) && keeps_holes() => Some(Outcome {
                first_wins: true,
                nimber: None,
                best: Some(reply),
                reason: Reason::Mirror(mirror),
            }),
            _ => None,
        }
    })
}
