//! A search that is stopped, saved and resumed gives the same answer, and a bad save gives none.

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::mpsc;
use std::time::Duration;

use super::*;

const NEVER: Duration = Duration::from_secs(1 << 20);

/// The solver, and each save that it makes.
fn saving(game: &Game, budget: Budget, every: Duration) -> (Solver, mpsc::Receiver<Vec<u8>>) {
    let (sender, saves) = mpsc::channel();
    let mut solver = Solver::new(budget);
    solver.save_with(game, every, move |search| {
        let mut bytes = Vec::new();
        search.write_to(&mut bytes).unwrap();
        sender.send(bytes).unwrap();
    });
    (solver, saves)
}

/// A save from when the search first turns to this nimber, unless it is over by then.
fn stopped_at(game: &Game, nimber: u32, budget: Budget) -> Option<Vec<u8>> {
    let switch = budget.clone();
    let stage = format!("moves for nimber {nimber} ");
    let budget = budget.with_progress(move |progress| {
        if progress.stage.starts_with(&stage) {
            switch.cancel();
        }
    });
    let (mut solver, saves) = saving(game, budget, NEVER);
    solver.solve(game, Question::Nimber).is_err().then(|| saves.try_recv().unwrap())
}

fn resumed(game: &Game, mut save: &[u8], budget: Budget) -> fault::Result<Solver> {
    let mut solver = Solver::new(budget);
    solver.resume(game, &mut save).map(|()| solver)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_resumed_search_agrees_with_the_plain_mex(game in games(22), before in 12..24u32, after in 8..24u32) {
        let nimber = brute::nimber(&game);
        let first = Budget::default().with_memory(1 << before);
        if let Some(save) = stopped_at(&game, nimber, first) {
            let second = cramped().with_memory(1 << after);
            let mut solver = resumed(&game, &save, second).unwrap();
            prop_assert_eq!(solver.solve(&game, Question::Nimber).unwrap().nimber, Some(nimber));
            let best = solver.solve(&game, Question::Best).unwrap().best;
            let left = best.map(|cell| brute::nimber(&super::after(&game, cell)));
            prop_assert_eq!(left, (nimber != 0).then_some(0));
        }
    }
}

#[test]
fn saves_on_the_way_change_nothing_and_each_carries_on() {
    // One word, two words, and a torus.
    let torus = Game::on_torus(Size { rows: 7, cols: 7 }.into(), "wazir".parse().unwrap());
    for game in [empty("king", 7, 7), empty("wazir", 3, 24), torus] {
        let nimber = Solver::new(Budget::default()).solve(&game, Question::Nimber).unwrap().nimber;
        let search = |_| {
            let (mut solver, saves) = saving(&game, Budget::default(), Duration::from_millis(2));
            assert_eq!(solver.solve(&game, Question::Nimber).unwrap().nimber, nimber);
            Vec::from_iter(saves.try_iter())
        };
        // On a busy machine, a search may end before its first save has had a turn.
        let saves = (0..50).map(search).find(|saves| !saves.is_empty()).unwrap();
        let mut solver =
            resumed(&game, &saves[saves.len() / 2], cramped().with_memory(1 << 20)).unwrap();
        assert_eq!(solver.solve(&game, Question::Nimber).unwrap().nimber, nimber);
    }
}

/// The keys of a save whose positions take one word, read as `docs/game.md` gives the format.
fn keys(save: &[u8]) -> HashSet<u64> {
    let blocks = &save.splitn(3, |&byte| byte == b'\n').last().unwrap()[8 + 4..];
    let entries = blocks.chunks(16_384 * 11 + 4).flat_map(|block| block.chunks_exact(11));
    entries.map(|entry| u64::from_le_bytes(entry[..8].try_into().unwrap())).collect()
}

#[test]
fn a_small_table_adds_to_a_large_save() {
    let game = empty("king", 7, 9);
    let large = stopped_at(&game, 2, Budget::default()).unwrap();

    let small = Budget::default().with_memory(1 << 14).with_threads(1);
    let mut solver = resumed(&game, &large, small.clone()).unwrap();
    let (sender, saves) = mpsc::channel();
    let earlier = large.clone();
    solver.save_with(&game, NEVER, move |search| {
        let (mut alone, mut after) = (Vec::new(), Vec::new());
        search.write_to(&mut alone).unwrap();
        search.write_after(Cursor::new(&earlier), &mut after).unwrap();
        let refusal = |earlier| search.write_after(Cursor::new(earlier), &mut Vec::new());
        assert_eq!(refusal(SAMPLE), Err(Fault::SaveOfOtherGame));
        assert_eq!(refusal(&earlier[..earlier.len() - 1]), Err(Fault::DamagedSave));
        sender.send((alone, after)).unwrap();
    });
    solver.set_budget(small.with_time(Duration::from_millis(200)));
    solver.solve(&game, Question::Nimber).unwrap_err();
    let (alone, after) = saves.try_recv().unwrap();

    let (old, own, new) = (keys(&large), keys(&alone), keys(&after));
    assert!(own.len() < old.len() && !own.is_subset(&old));
    assert!(new.len() == old.len() && new.is_superset(&own));
    let largest_dropped = old.difference(&new).map(|key| key.count_ones()).max().unwrap();
    assert!(
        new.difference(&own).all(|key| old.contains(key) && key.count_ones() >= largest_dropped)
    );
    let mut solver = resumed(&game, &after, Budget::default()).unwrap();
    assert_eq!(solver.solve(&game, Question::Nimber).unwrap().nimber, Some(4));
}

const SAMPLE: &[u8] = include_bytes!("samples/king-5x6.save");

/// With no time to search, the answers can only come from the save.
#[test]
fn a_save_of_version_1_still_opens() {
    let game = empty("king", 5, 6);
    let spent = Budget::default().with_time(Duration::ZERO);
    let mut solver = resumed(&game, SAMPLE, Budget::default()).unwrap();
    solver.set_budget(spent);
    for cell in game.openings().unwrap() {
        let next = after(&game, cell);
        let nimber = solver.solve(&next, Question::Nimber).unwrap().nimber;
        assert_eq!(nimber, Some(brute::nimber(&next)), "{cell}");
    }
}

#[test]
fn a_damaged_or_foreign_save_is_refused() {
    let game = empty("king", 5, 6);
    let fault = |game: &Game, save: &[u8]| resumed(game, save, Budget::default()).err();
    for place in (0..SAMPLE.len()).filter(|place| place % 7 == 0 || *place < 200) {
        let mut changed = SAMPLE.to_vec();
        changed[place] ^= 1 << (place % 8);
        assert!(
            fault(&game, &changed).is_some() && fault(&game, &SAMPLE[..place]).is_some(),
            "{place}"
        );
    }
    assert_eq!(fault(&game, &[SAMPLE, b"\n"].concat()), Some(Fault::DamagedSave));
    assert_eq!(fault(&game, b"int main() {}"), Some(Fault::NotSave));
    assert_eq!(fault(&game, b"boardwise search 2\n"), Some(Fault::SaveOfOtherVersion));

    let torus = Game::on_torus(game.board.clone(), game.piece.clone());
    let played = after(&game, Cell::default());
    for other in [empty("wazir", 5, 6), empty("king", 6, 5), empty("king", 99, 99), torus, played] {
        assert_eq!(fault(&other, SAMPLE), Some(Fault::SaveOfOtherGame));
    }
}
