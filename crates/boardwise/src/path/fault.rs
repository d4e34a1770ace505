//! Why rules or a trip were refused, or a search given up.

use super::step::Move;
use crate::board::{self, Cell};
use crate::budget::Stop;
use crate::input;

/// Why rules or a trip were refused, or a search given up.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    // Rules.
    NotMove(String),
    Offset {
        word: String,
        fault: input::Fault,
    },
    NotRight(Move),
    Repeated(Move),
    LongMove(Move),
    NoMoves,
    ManyMoves(usize),
    RuleFromZero,
    // Searches.
    Board(board::Fault),
    Stopped(Stop),
    ClosedStart,
    ManyCells {
        moves: usize,
        most: u64,
    },
    TripTooLarge {
        bytes: u64,
    },
    NoRepeat {
        within: usize,
    },
    /// No formula covers every height, as all the narrowest moves go up.
    NeverSettles,
    // Trips.
    ForeignMove(Move),
    LeavesBoard {
        run: usize,
    },
    LandsOnHole(Cell),
    Unused {
        moves: u64,
        unused: Move,
    },
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
