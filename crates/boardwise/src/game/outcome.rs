//! Questions about a position, and their answers.

use super::Mirror;
use crate::Certainty;
use crate::board::Cell;

/// What to find out. The winner comes with each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Only who wins, which is the quickest.
    Winner,
    /// The Sprague–Grundy value.
    Nimber,
    /// A winning move, if there is one.
    Best,
}

/// What settled a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    Mirror(Mirror),
    NoAttacks,
    Rooks,
    Strip { reach: u64, stride: u64, repeat: Option<(usize, usize)> },
    Search,
}

/// The result of a position under perfect play.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub(super) first_wins: bool,
    pub(super) nimber: Option<u32>,
    pub(super) best: Option<Cell>,
    pub(crate) reason: Reason,
}

impl Outcome {
    pub(super) fn of_nimber(nimber: u32, best: Option<Cell>, reason: Reason) -> Self {
        Self { first_wins: nimber != 0, nimber: Some(nimber), best, reason }
    }

    pub(super) fn answers(&self, question: Question) -> bool {
        question != Question::Nimber || self.nimber.is_some()
    }

    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.first_wins
    }

    /// The nimber, if it was asked for or came at no cost.
    pub fn nimber(&self) -> Option<u32> {
        self.nimber
    }

    /// A winning move, likewise. There is none when the second player wins.
    pub fn best(&self) -> Option<Cell> {
        self.best
    }

    /// Whether a proof or a search settled it.
    pub fn certainty(&self) -> Certainty {
        if self.reason == Reason::Search { Certainty::Exhaustive } else { Certainty::Proved }
    }
}
