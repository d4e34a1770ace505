//! Every proof and the search, held to a plain mex.

use proptest::prelude::*;

use super::search::Search;
use super::*;
use crate::board::{Board, Cell, Piece, Size, pieces};
use crate::testing::seeded;
use crate::{Budget, Error, Lang, MAX_NUMBER};

/// `holes` in 8 cells are closed, in a pattern that is symmetric half of the time.
fn game(piece: Piece, size: Size, wraps: bool, holes: u8, moves: usize, seed: u64) -> Game {
    let is_open = |cell: Cell| {
        let cell = if seed.is_multiple_of(2) {
            cell.min(Mirror::HalfTurn.image(cell, size))
        } else {
            cell
        };
        fastrand::Rng::with_seed(seed ^ (cell.row * 999 + cell.col)).u8(..8) >= holes
    };
    let board = Board::from_fn(size, is_open);
    let mut game = if wraps { Game::on_torus(board, piece) } else { Game::new(board, piece) };
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..moves {
        let image = game
            .placed
            .last()
            .map(|&last| Mirror::HalfTurn.image(last, size))
            .filter(|_| random.bool());
        let _ = game.place(
            image.unwrap_or(Cell { row: random.u64(..size.rows), col: random.u64(..size.cols) }),
        );
    }
    game
}

fn games(most_cells: u64) -> impl Strategy<Value = Game> {
    let size =
        (1..=6u64).prop_flat_map(move |short| (Just(short), 1..=most_cells / short, any::<bool>()));
    let size =
        size.prop_map(
            |(a, b, upright)| {
                if upright { Size { rows: a, cols: b } } else { Size { rows: b, cols: a } }
            },
        );
    let holes = prop_oneof![3 => Just(0), 1 => 1..4u8];
    (
        pieces(),
        size,
        prop::bool::weighted(0.3),
        holes,
        prop_oneof![Just(0), 0..4usize],
        any::<u64>(),
    )
        .prop_map(|(piece, size, wraps, holes, moves, seed)| {
            game(piece, size, wraps, holes, moves, seed)
        })
}

fn searched(
    game: &Game,
    budget: &Budget,
    build: fn(&Game, &[Cell], &Budget) -> super::fault::Result<Search>,
) -> u32 {
    let cells = game.free_cells(512).unwrap();
    let mut search = build(game, &cells, budget).unwrap();
    (0..).find(|&nimber| search.has_nimber(&cells, nimber, budget).unwrap()).unwrap()
}

/// Four threads, on a table so small that it is always full.
fn cramped() -> Budget {
    Budget::default().with_threads(4).with_memory(1 << 14)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_answer_agrees_with_the_plain_mex(game in games(15)) {
        let (nimber, mut solver) = (brute::nimber(&game), Solver::new(Budget::default()));
        prop_assert_eq!(solver.solve(&game, Question::Nimber).unwrap().nimber, Some(nimber));
        prop_assert_eq!(solver.solve(&game, Question::Winner).unwrap().first_wins, nimber != 0);
        let after = |cell| {
            let mut next = game.clone();
            next.place(cell).unwrap();
            brute::nimber(&next)
        };
        prop_assert_eq!(solver.solve(&game, Question::Best).unwrap().best.map(after), (nimber != 0).then_some(0));
        let reached: Vec<u32> = game.openings().unwrap().into_iter().map(after).collect();
        prop_assert_eq!((0..).find(|value| !reached.contains(value)), Some(nimber));
        prop_assert!(solver.explain(&game, Question::Winner, Lang::Korean).is_ok());
    }

    #[test]
    fn every_proof_agrees_with_the_search(game in games(36)) {
        let proofs = [proof::mirror::settle, proof::parity::settle, proof::strip::settle];
        for outcome in proofs.into_iter().filter_map(|proof| proof(&game)) {
            let nimber = searched(&game, &Budget::default(), Search::new);
            prop_assert_eq!((outcome.first_wins, outcome.nimber.unwrap_or(nimber)), (nimber != 0, nimber));
            prop_assert_eq!(outcome.best.is_some(), outcome.first_wins);
            if let Some(cell) = outcome.best {
                let mut next = game.clone();
                next.place(cell).unwrap();
                prop_assert_eq!(searched(&next, &Budget::default(), Search::new), 0);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Few cells in a large frame reach the wide bitboards, and busy pieces the small solver.
    #[test]
    fn every_width_and_processor_agrees_with_the_plain_mex(
        piece in pieces(), is_busy: bool, rows in 3..=22u64, cols in 5..=22u64, wraps in prop::bool::weighted(0.2), seed: u64,
    ) {
        let piece = if is_busy { format!("{piece}+queen").parse().unwrap() } else { piece };
        let mut game = game(piece, Size { rows, cols }, wraps, 1, 0, seed);
        let (all, mut random) = (game.free_cells(512).unwrap(), fastrand::Rng::with_seed(seed));
        let mut searches = [Search::new, Search::without_avx512, Search::portable].map(|build| build(&game, &all, &cramped()).unwrap());
        while let Some(free) = game.free_cells(512).filter(|free| free.len() > if is_busy { 36 } else { 17 }) {
            game.placed.push(free[random.usize(..free.len())]);
        }
        let (cells, nimber) = (game.free_cells(512).unwrap(), brute::nimber(&game));
        for search in &mut searches {
            for asked in 0..=nimber + 1 {
                prop_assert_eq!(search.has_nimber(&cells, asked, &cramped()), Ok(asked == nimber));
            }
        }
    }

    #[test]
    fn threads_memory_and_processor_change_nothing(game in games(42)) {
        let alone = searched(&game, &Budget::default().with_threads(1), Search::portable);
        prop_assert_eq!(searched(&game, &cramped().with_memory(1 << 17), Search::new), alone);
    }
}

fn empty(piece: &str, rows: u64, cols: u64) -> Game {
    Game::new(Size { rows, cols }.into(), piece.parse().unwrap())
}

#[test]
fn queens_have_their_published_nimbers() {
    // OEIS A344227.
    for (side, nimber) in (1..).zip([1, 1, 2, 1, 3, 1, 2, 3, 1, 0]) {
        for build in [Search::new, Search::without_avx512, Search::portable] {
            assert_eq!(
                searched(&empty("queen", side, side), &Budget::default().with_threads(3), build),
                nimber
            );
        }
    }
}

#[test]
fn huge_boards_are_proved_or_refused() {
    let solve = |piece, rows, cols, question| {
        Solver::new(Budget::default()).solve(&empty(piece, rows, cols), question)
    };
    let (even, odd) = (MAX_NUMBER, MAX_NUMBER - 1);
    for piece in ["knight", "king", "queen", "rook", "bishop", "wazir", "ferz", "camel", "zebra"] {
        assert!(solve(piece, odd, odd, Question::Best).unwrap().first_wins);
    }
    assert!(!solve("knight", odd, even, Question::Winner).unwrap().first_wins);
    let kings = solve("king", 1, odd, Question::Nimber).unwrap();
    assert!(matches!(kings.reason, Reason::Strip { repeat: Some((_, 34)), .. }));
    for (piece, side, question) in [
        ("2,2", odd, Question::Winner),
        ("knight", odd, Question::Nimber),
        ("queen", 30, Question::Winner),
    ] {
        assert!(matches!(solve(piece, side, side, question), Err(Error::TooLarge(_))));
    }
}

#[test]
fn a_spent_budget_says_what_is_known() {
    let stopped = Solver::new(Budget::default().with_time(std::time::Duration::ZERO))
        .solve(&empty("queen", 21, 21), Question::Nimber);
    assert!(matches!(stopped, Err(Error::OutOfTime(known)) if known.contains("at least 1")));
}
