use std::sync::Barrier;

use super::*;

const THREADS: usize = 4;

/// Sixteen keys that share their words, so that a torn mixture of two is often a third.
fn lookalikes<const W: usize>() -> Vec<Bits<W>> {
    let digit_bits = (4 / W).max(1);
    let digit =
        |number: usize, word: usize| (number >> (word * digit_bits % 4)) % (1 << digit_bits);
    (0..16).map(|number| Bits::from_fn(|word| 1 << digit(number, word))).collect()
}

fn race<const W: usize>() {
    let keys = lookalikes::<W>();
    // A single bucket, so that nearly every store evicts.
    let table = Table::<W>::new(0).unwrap();
    let start = Barrier::new(THREADS);
    let store_and_load = |seed: u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut hits = 0;
        start.wait();
        for _ in 0..200_000 {
            // Key n has the nimber 100 + n, and is known not to have n.
            let facts =
                |index: usize| [Knowledge::is(100 + index as u32), Knowledge::is_not(index as u32)];
            let stored = random.usize(..keys.len());
            table.put(keys[stored], facts(stored)[random.usize(..2)]);
            let loaded = random.usize(..keys.len());
            let known = table.get(keys[loaded]);
            if known != Knowledge::default() {
                assert!(facts(loaded).contains(&known), "key {loaded} gave {known:?}");
                hits += 1;
            }
        }
        hits
    };
    let hits: u32 = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..THREADS as u64).map(|seed| scope.spawn(move || store_and_load(seed))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert!(hits > 0);
}

#[test]
fn racing_threads_never_read_a_torn_or_foreign_entry() {
    race::<1>();
    race::<2>();
    race::<4>();
    race::<8>();
}

fn resize<const W: usize>() {
    let table = Table::<W>::new(50 * Table::<W>::BUCKET_BYTES).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let keys: Vec<Bits<W>> = (0..500).map(|_| Bits::from_fn(|_| random.u64(1..))).collect();
    let mut taken = 0;
    for (nimber, &key) in (0..).zip(&keys) {
        taken += usize::from(table.put(key, Knowledge::is(nimber)));
    }
    assert_eq!(keys.iter().filter(|&&key| table.get(key).nimber().is_some()).count(), taken);
    assert!(taken > Table::<W>::capacity(table.bytes()) / 2);

    // At a whole multiple of the size each new bucket draws on one old one, and so has room.
    for threads in [1, 3, 64] {
        let larger = table.resized(4 * table.bytes(), threads).unwrap();
        assert_eq!(larger.bytes(), 4 * table.bytes());
        for &key in &keys {
            assert_eq!(larger.get(key), table.get(key));
        }
    }
}

#[test]
fn resizing_keeps_every_entry() {
    resize::<1>();
    resize::<2>();
    resize::<4>();
    resize::<8>();
}

#[test]
fn a_full_bucket_forgets_its_smallest_position() {
    let table = Table::<1>::new(0).unwrap();
    let of_size = |size: u32| Bits([(1 << size) - 1]);
    for size in [12, 9, 11, 10, 13] {
        table.put(of_size(size), Knowledge::is(size));
    }
    assert_eq!(table.get(of_size(9)), Knowledge::default());
    assert!((10..=13).all(|size| table.get(of_size(size)) == Knowledge::is(size)));
}
