//! The ways to ask a validator for a large input, from the boldest down to one that it will take.

use crate::generate::graphs::Growth;

/// Lists no longer than this are cheap to try.
pub const QUICK: i128 = 100;

#[derive(Clone, Copy)]
pub struct Rung {
    pub size: i128,
    /// Its pairs may have to be a tree, though no law says so yet.
    pub graph: Option<Growth>,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Counts heed their bounds alone, as small inputs make it seem a law that M is at most N.
    Bold,
    Lawful,
    /// Values stay small, as some sum of them may be promised to fit in 32 bits.
    Mild,
    /// The rarer cells of a grid are only as many as in some valid input.
    Sparing,
}

/// With `has_counts_in_order`, some law compares a count with another number.
pub fn rungs(has_counts_in_order: bool) -> impl Iterator<Item = Rung> {
    const SIZES: [i128; 9] = [1_000_000, 100_000, 10_000, 1000, 100, 100, 30, 10, 5];
    const WAYS: [(Reach, Option<Growth>); 6] = [
        (Reach::Bold, None),
        (Reach::Bold, Some(Growth::Random)),
        (Reach::Lawful, None),
        (Reach::Lawful, Some(Growth::Random)),
        (Reach::Sparing, None),
        (Reach::Mild, None),
    ];
    let all =
        SIZES.into_iter().flat_map(|size| WAYS.map(|(reach, graph)| Rung { size, graph, reach }));
    all.filter(move |rung| match rung.reach {
        Reach::Bold => has_counts_in_order && rung.size > QUICK,
        Reach::Lawful => true,
        Reach::Mild | Reach::Sparing => rung.size > QUICK,
    })
}
