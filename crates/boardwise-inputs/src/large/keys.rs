//! Keys that collide in the hash tables of standard libraries. Each list has `count` of them.

use rustc_hash::FxHashSet;

use crate::generate::Interval;

/// The numbers of buckets that libstdc++ goes through. An integer is its own hash there.
const BUCKETS: [i128; 18] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061,
    712_697, 1_447_153, 2_938_679,
];

/// As many keys of one bucket as leave the table at its size, over and over.
pub fn of_cpp(span: Interval, count: usize) -> Option<Vec<i128>> {
    let first = span.clamp(0);
    let fits = |buckets: &i128| *buckets <= count as i128 && buckets * buckets <= span.high - first;
    let buckets = BUCKETS.into_iter().rfind(fits)?;
    Some((0..count as i128).map(|place| first + place % buckets * buckets).collect())
}

pub fn of_python_dict(span: Interval, count: usize) -> Option<Vec<i128>> {
    on_the_way_of_one(span, count, (3..22).map(|bits| 1 << bits), 1)
}

/// A set grows fourfold at first, and looks at ten slots in a row.
pub fn of_python_set(span: Interval, count: usize) -> Option<Vec<i128>> {
    on_the_way_of_one(span, count, [5, 7, 9, 11, 13, 15, 17, 18, 19, 20].map(|bits| 1 << bits), 10)
}

/// Python seeks the key 1 at the slots 1, 6, 31, ... Half a table of keys takes those, and then
/// each 1 has to pass them all.
fn on_the_way_of_one(
    span: Interval,
    count: usize,
    sizes: impl IntoIterator<Item = i128>,
    run: i128,
) -> Option<Vec<i128>> {
    let fits = |size: &i128| *size <= count as i128 && *size < span.high && span.contains(1);
    let size = sizes.into_iter().take_while(fits).last()?;
    let starts = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % size));
    let slots = starts.flat_map(|start| start..start + if start + run <= size { run } else { 1 });
    let mut taken = FxHashSet::default();
    let keys = slots.filter(|&slot| taken.insert(slot)).take(size as usize / 2);
    let keys = keys.map(|slot| if slot <= 1 { slot + size } else { slot });
    Some(keys.chain(std::iter::repeat(1)).take(count).collect())
}
