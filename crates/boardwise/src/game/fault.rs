//! Why a move was refused, or a search given up.

use crate::board::Cell;
use crate::budget::Stop;

/// Why a move was refused, or a search given up.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fault {
    // Moves.
    OffBoard {
        cell: Cell,
        last: Cell,
    },
    Hole(Cell),
    Taken(Cell),
    Attacked {
        cell: Cell,
        attacker: Cell,
    },
    ManyPieces {
        most: usize,
    },
    // Searches.
    ManyOpenings {
        most: usize,
    },
    /// A mirror strategy gives the winner, but the nimber would take a search.
    NimberOutOfReach {
        most_cells: usize,
    },
    /// With the large boards that proofs do settle for this piece.
    OutOfReach {
        most_cells: usize,
        proved: Vec<Sides>,
    },
    NoThread,
    NoMemory {
        bytes: usize,
    },
    Stopped(Stop),
    /// The search ended early, having ruled out every nimber below `at_least`.
    Unfinished {
        fault: Box<Fault>,
        at_least: u32,
        is_proved_win: bool,
    },
    /// The first player is known to win, but not by which moves.
    MapCancelled,
    // Saves and certificates.
    NotSave,
    SaveOfOtherVersion,
    SaveOfOtherGame,
    DamagedSave,
    TooLargeToCertify {
        cells: u64,
        free: usize,
    },
    NoMemoryToCertify,
    /// What the system said of a read or a write.
    Io(String),
}

/// A kind of large rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Sides {
    BothOdd,
    BothEven,
    EvenAndOdd,
    OneRow,
}

pub type Result<T> = std::result::Result<T, Fault>;

#[doc(hidden)]
impl Fault {
    /// What the budget had to say, if it was the budget that ended the work.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::Stopped(stop) => Some(*stop),
            Self::MapCancelled => Some(Stop::Cancelled),
            Self::Unfinished { fault, .. } => fault.stop(),
            _ => None,
        }
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}
