//! 16884, the knight game.

use super::{Field, Meaning, Spec, Witness};
use crate::board::{Cell, Piece, Size};
use crate::game::{Game, Mirror, MirroredGame};

pub(super) const SPEC: Spec = Spec {
    number: 16884,
    name: "knight-game",
    korean_name: "나이트 게임",
    fields: &[Field { name: "N", meaning: Meaning::Side, judge_range: 1..=10_000 }],
    most_cases: Some(100),
    seconds: 1,
    megabytes: 512,
    sample: "2 2 1",
    answer: |case| winner(case[0]).to_owned(),
    witness: |case| Witness::KnightGame(Proof::new(case[0]).into()),
};

fn winner(side: u64) -> &'static str {
    if side % 2 == 1 { "koosaga" } else { "cubelover" }
}

fn centre(side: u64) -> Option<Cell> {
    Mirror::HalfTurn.centre(Size { rows: side, cols: side })
}

fn empty_board(side: u64) -> Game {
    Game::new(Size { rows: side, cols: side }.into(), Piece::default())
}

/// The mirror strategy, played out for a few rounds.
pub struct Proof {
    pub side: u64,
    /// The winning first move, on an odd board.
    pub centre: Option<Cell>,
    pub played: MirroredGame,
}

impl Proof {
    fn new(side: u64) -> Self {
        let centre = centre(side);
        let played = MirroredGame::play(&empty_board(side), Mirror::HalfTurn, centre)
            .expect("a knight never attacks its image through the centre");
        Self { side, centre, played }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{MAX_NUMBER, game::brute};

    #[test]
    fn parity_agrees_with_the_game_tree() {
        for side in 1..=5 {
            let nimber = brute::nimber(&empty_board(side));
            assert_eq!(winner(side) == "koosaga", nimber != 0, "{side}");
        }
    }

    #[test]
    fn every_drawn_game_is_legal() {
        for side in (1..=40).chain([10_000, MAX_NUMBER - 1, MAX_NUMBER]) {
            let moves = Proof::new(side).played.moves().len();
            assert_eq!(moves as u64 % 2, side % 2);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_mirrored_reply_is_legal_to_the_end(side in 1..=12u64, choices: [usize; 32]) {
            let mut game = empty_board(side);
            game.placed.extend(centre(side));
            for choice in choices.iter().cycle() {
                let free: Vec<Cell> = game.board.size.cells().filter(|&cell| game.is_free(cell)).collect();
                let Some(index) = choice.checked_rem(free.len()) else { break };
                game.place(free[index]).unwrap();
                prop_assert_eq!(game.place(Mirror::HalfTurn.image(free[index], game.board.size)), Ok(()));
            }
        }
    }
}
