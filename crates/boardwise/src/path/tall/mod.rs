//! Tall boards, where only the count of each move matters: an integer program with two
//! constraints, width and total rise.
//!
//! Some optimum is two neighbours on the lower hull of the points (up, right), used freely,
//! plus one of a short list of leftovers. Each of those is a program in two variables.
//! `docs/path.md` has the exchange argument. The cost does not depend on the board.
//!
//! `small_boards_agree_with_trying_every_trip` and `wide_boards_agree_with_the_column_search`
//! test it, with half of their heights at the border between short and tall.

mod leftovers;
mod order;
mod stretches;
mod two_moves;

use super::{Demand, Move, Trip};
use leftovers::{Counts, Pair};
use two_moves::{Room, Signs, Split, two_moves};

pub struct Tall {
    moves: Vec<Move>,
    rows: u64,
    pairs: Vec<Pair>,
}

impl Tall {
    pub fn new(moves: &[Move], rows: u64) -> Self {
        Self { moves: moves.to_vec(), rows, pairs: leftovers::pairs(moves) }
    }

    /// Each move is made this often before anything is chosen.
    fn required(demand: Demand) -> i128 {
        (demand == Demand::EveryMove).into()
    }

    fn room(&self, demand: Demand, width: u64) -> Room {
        let spent = |offset: fn(&Move) -> i64| {
            Self::required(demand) * i128::from(self.moves.iter().map(offset).sum::<i64>())
        };
        let board = Room { width: width.into(), lowest: 0, highest: i128::from(self.rows) - 1 };
        board.after(spent(|step| step.right), spent(|step| step.up))
    }

    /// The largest choice over these pairs and their leftovers.
    fn best<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a Pair, Signs)>,
        room: Room,
    ) -> Option<Counts> {
        // Not 0: a relaxed total can be negative.
        let mut most = i128::from(i64::MIN);
        let mut best = None;
        for (pair, signs) in pairs {
            let low = self.moves[pair.low];
            let high = self.moves[pair.high];
            for leftover in &pair.leftovers {
                let left = room.after(leftover.width, leftover.rise);
                let to_beat = most - leftover.moves;
                if let Some(Split { total, highs }) = two_moves(low, high, left, signs, to_beat) {
                    let mut counts = leftover.counts();
                    counts[pair.low] += total - highs;
                    counts[pair.high] += highs;
                    most = total + leftover.moves;
                    best = Some(counts);
                }
            }
        }
        best
    }

    fn choose(&self, room: Room) -> Option<Counts> {
        self.best(self.pairs.iter().map(|pair| (pair, Signs::KEPT)), room)
    }

    pub fn most_moves(&self, demand: Demand, width: u64) -> Option<u64> {
        let chosen: i128 = self.choose(self.room(demand, width))?.iter().sum();
        Some((chosen + Self::required(demand) * self.moves.len() as i128) as u64)
    }

    /// Some trip must meet the demand within this width.
    pub fn trip(&self, demand: Demand, width: u64) -> Trip {
        let chosen = self.choose(self.room(demand, width)).expect("the demand can be met");
        let counts = chosen.map(|count| (count + Self::required(demand)) as u64);
        order::arrange(self.moves.iter().copied().zip(counts).collect())
    }
}
