//! Every certificate proves what the plain mex gives, and none proves anything else.

use super::*;

fn certificate(game: &Game, budget: Budget) -> String {
    let mut text = Vec::new();
    Solver::new(budget).certify(game, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn proved(text: &str) -> Result<u32, Refusal> {
    verify(text.as_bytes(), &Budget::default().with_threads(1)).map(|claim| claim.nimber as u32)
}

fn gap(text: &str) -> Option<Gap> {
    match proved(text) {
        Err(Refusal::Fails { gap, .. }) => Some(gap),
        _ => None,
    }
}

/// A certificate in its parts, put together again with the right count.
#[derive(Clone)]
struct Parts {
    statement: Vec<String>,
    entries: Vec<String>,
}

impl Parts {
    fn of(text: &str) -> Self {
        let mut statement: Vec<String> = text.lines().map(String::from).collect();
        statement.pop();
        Self { entries: statement.split_off(6), statement }
    }

    fn claiming(mut self, nimber: u32) -> Self {
        self.statement[5] = format!("nimber {nimber}");
        self
    }

    fn text(&self) -> String {
        let lines = [&self.statement[..], &self.entries[..]].concat();
        format!("{}\nend {}\n", lines.join("\n"), self.entries.len())
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn certificates_prove_the_plain_mex(game in games(22), is_cramped: bool) {
        let budget = if is_cramped { cramped().with_memory(1 << 19) } else { Budget::default() };
        let text = certificate(&game, budget);
        let nimber = brute::nimber(&game);
        prop_assert_eq!(proved(&text), Ok(nimber));
        for other in (0..8).filter(|&other| other != nimber) {
            prop_assert_eq!(gap(&Parts::of(&text).claiming(other).text()), Some(Gap::WrongNimber));
        }
    }

    /// Whatever else is changed to suit it, a false claim is never proved.
    #[test]
    fn no_mutation_proves_a_false_claim(game in games(20), seed: u64) {
        let whole = Parts::of(&certificate(&game, Budget::default().with_threads(1)));
        let nimber = brute::nimber(&game);
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..20.min(4 * whole.entries.len()) {
            let mut parts = whole.clone().claiming(nimber ^ random.u32(1..4));
            // The last entries are nearest to the claim.
            let place = parts.entries.len() - 1 - random.usize(..parts.entries.len().min(3));
            let mut words: Vec<String> = parts.entries[place].split(' ').map(String::from).collect();
            let cell = random.u8(..20).to_string();
            match (words[0].parse::<usize>(), random.u8(..3)) {
                (Ok(own), 0) => words.splice(..2, [(own + 1).to_string(), words[1].clone(), cell]).for_each(drop),
                (Ok(own @ 1..), 1) => words.splice(..3, [(own - 1).to_string(), words[1].clone()]).for_each(drop),
                _ => *words.last_mut().unwrap() = cell,
            }
            parts.entries[place] = words.join(" ");
            prop_assert!(gap(&parts.text()).is_some(), "{}", parts.text());
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Few cells in a large frame reach the wide sets, and busy pieces the crowded search.
    #[test]
    fn certificates_of_wide_and_crowded_boards_hold(
        piece in pieces(),
        is_busy: bool,
        rows in 3..=30u64,
        cols in 5..=30u64,
        wraps in prop::bool::weighted(0.2),
        seed: u64,
    ) {
        let piece = if is_busy { format!("{piece}+queen").parse().unwrap() } else { piece };
        let mut game = game(piece, Size { rows, cols }, wraps, 1, 0, seed);
        let mut random = fastrand::Rng::with_seed(seed);
        while game.free_cells(if is_busy { 60 } else { 30 }).is_none() {
            let cells = game.free_cells(usize::MAX - 1).unwrap();
            game.placed.push(cells[random.usize(..cells.len())]);
        }
        let nimber = searched(&game, &Budget::default(), Search::portable);
        prop_assert_eq!(proved(&certificate(&game, Budget::default().with_threads(3))), Ok(nimber));
    }
}

#[test]
fn large_nimbers_and_a_full_table_are_certified() {
    assert_eq!(proved(&certificate(&empty("0,1+0,2", 1, 293), Budget::default())), Ok(24));
    assert_eq!(proved(&certificate(&empty("queen", 9, 9), Budget::default())), Ok(1));
    assert_eq!(
        proved(&certificate(&empty("king", 6, 9), cramped().with_memory(400 << 10))),
        Ok(searched(&empty("king", 6, 9), &Budget::default(), Search::new))
    );
}

#[test]
fn a_sparse_part_of_a_crowded_board_is_split() {
    // For rooks a full row is one move, and a staircase is a row of kings.
    for steps in [29, 30, 32] {
        let is_open = |Cell { row, col }| match row {
            0 => col >= 20,
            _ => (row - 1..=row).contains(&col) && row + col <= steps,
        };
        let board = Board::from_fn(Size { rows: 18, cols: 80 }, is_open);
        let game = Game::new(board, "rook".parse().unwrap());
        let stairs = proof::strip::settle(&empty("king", 1, steps)).unwrap().nimber.unwrap();
        assert_eq!(proved(&certificate(&game, Budget::default())), Ok(stairs ^ 1));
    }
}

const SAMPLE: &str = include_str!("samples/king-5x5.proof");

#[test]
fn a_certificate_of_version_1_still_holds() {
    assert_eq!(proved(SAMPLE), Ok(4));
    assert_eq!(proved(&format!("\n{}\n", SAMPLE.replace('\n', " \r\n"))), Ok(4));
}

#[test]
fn a_missing_entry_or_a_changed_one_fails() {
    let whole = Parts::of(SAMPLE);
    for (place, entry) in whole.entries.iter().enumerate() {
        assert!(gap(&SAMPLE.replace(&format!("{entry}\n"), "")).is_some());
        let mut fewer = whole.clone();
        fewer.entries.remove(place);
        assert_eq!(gap(&fewer.text()), Some(Gap::Unlisted), "{entry}");

        // One nimber more, by any move.
        let [claim, position, items] = entry.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let raised = claim.parse().unwrap_or(0) + 1;
        for cell in 0..25 {
            let mut changed = whole.clone();
            changed.entries[place] = format!("{raised} {position} {cell} {items}");
            assert!(gap(&changed.text()).is_some(), "{}", changed.entries[place]);
        }
    }
    let proof_starts = SAMPLE.find("nimber 4\n").unwrap() + "nimber 4\n".len();
    assert!((proof_starts..SAMPLE.len() - 1).all(|end| gap(&SAMPLE[..end]).is_some()));
    for (stated, other) in
        [("0,1 1,1", "0,1"), ("plane", "torus"), ("1ffffff", "ffffff"), ("small 7", "small 3")]
    {
        assert!(gap(&SAMPLE.replacen(stated, other, 1)).is_some(), "{other}");
    }
}

#[test]
fn only_a_true_pairing_passes() {
    let on_a_row = |leaps: &str, partners: &str| {
        gap(&format!(
            "boardwise certificate 1\nleaps {leaps}\nboard 1 4 plane\nfree f\nsmall 0\nnimber 0\npair f {partners}\nend 1"
        ))
    };
    assert_eq!(on_a_row("0,2", "3 2 1 0"), None);
    // Its own partner; partners that attack; not mutual; attacks that are not kept.
    for (leaps, partners) in
        [("0,2", "0 1 2 3"), ("0,1", "3 2 1 0"), ("0,2", "1 2 3 0"), ("0,1", "2 3 0 1")]
    {
        assert_eq!(on_a_row(leaps, partners), Some(Gap::NotPairing), "{leaps}: {partners}");
    }
}

#[test]
fn any_damage_is_refused_or_harmless() {
    let mut random = fastrand::Rng::with_seed(16884);
    for _ in 0..1000 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        let reach = if random.bool() { 100 } else { bytes.len() };
        bytes[random.usize(..reach)] = *random.choice(b"0123456789afr,- \n\xff").unwrap();
        let budget = Budget::default().with_threads(1);
        if let Ok(claim) = verify(&bytes[..], &budget) {
            assert_eq!(
                (claim.nimber, claim.free.len()),
                (4, 25),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn both_sides_keep_to_their_budget() {
    let game = empty("king", 7, 7);
    let text = certificate(&game, Budget::default());
    let tight = Budget::default().with_memory(1 << 12);
    assert_eq!(verify(text.as_bytes(), &tight), Err(Refusal::NoMemory));
    let made = Solver::new(tight).certify(&empty("king", 5, 5), &mut Vec::new());
    assert_eq!(made, Err(Fault::NoMemoryToCertify));
    let spent = Budget::default().with_time(std::time::Duration::ZERO);
    assert!(matches!(verify(text.as_bytes(), &spent), Err(Refusal::Stopped(_))));
}
