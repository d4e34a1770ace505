//! The nimber of every graph on seven vertices, worked out when first met.
//!
//! The 21 possible edges index a table of 2 MB, which a mex over lower slots fills. Threads that race for a
//! slot write the same value.
//!
//! Tested through the search, by `every_answer_agrees_with_the_plain_mex`.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::cpu::{Cpu, Portable};

pub const TINY: u32 = 7;
const VERTICES: usize = TINY as usize;
const EDGES: usize = VERTICES * (VERTICES - 1) / 2;

/// Nimbers are stored plus 1, which leaves this for one that is not known yet.
const UNKNOWN: u8 = 0;

/// Indexed by the edges, vertex i's to earlier vertices from bit i(i−1)/2.
static NIMBERS: [AtomicU8; 1 << EDGES] = [const { AtomicU8::new(UNKNOWN) }; 1 << EDGES];

/// The nimber of a graph of `size` vertices. `next_row` gives each vertex's neighbours in turn,
/// as bits, and 0 past the last.
#[inline(always)]
pub fn nimber(size: u32, mut next_row: impl FnMut() -> u64) -> u32 {
    debug_assert!(size <= TINY);
    let mut edges = 0;
    for vertex in 0..TINY {
        let to_earlier = next_row() as usize & ((1 << vertex) - 1);
        edges |= to_earlier << (vertex * vertex.saturating_sub(1) / 2);
    }
    let stored = match NIMBERS[edges].load(Relaxed) {
        UNKNOWN => learn(edges),
        stored => stored,
    };
    // The missing vertices were counted as isolated ones, each worth 1.
    u32::from(stored - 1) ^ ((TINY - size) % 2)
}

/// Fills a slot of the table, and returns what it stored.
#[cold]
fn learn(edges: usize) -> u8 {
    let mut closed: [u8; VERTICES] = std::array::from_fn(|vertex| 1 << vertex);
    let pairs = (1..VERTICES).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
    for (bit, (later, earlier)) in pairs.enumerate() {
        let joined = (edges >> bit & 1) as u8;
        closed[later] |= joined << earlier;
        closed[earlier] |= joined << later;
    }
    // Isolated vertices are set aside, so that every move takes an edge and leads to a lower slot.
    let linked = (0..VERTICES).filter(|&vertex| !closed[vertex].is_power_of_two());
    let free = linked.clone().fold(0u8, |free, vertex| free | 1 << vertex);
    let mut reached = 0u8;
    for vertex in linked {
        reached |= 1 << among(&closed, free & !closed[vertex]);
    }
    let isolated = TINY - free.count_ones();
    let stored = (reached.trailing_ones() ^ (isolated % 2)) as u8 + 1;
    NIMBERS[edges].store(stored, Relaxed);
    stored
}

/// The nimber of the `free` vertices of a graph.
fn among(closed: &[u8; VERTICES], free: u8) -> u32 {
    let mut left = free;
    nimber(free.count_ones(), || {
        let row = closed.get(left.trailing_zeros() as usize).map_or(0, |&row| row.into());
        left &= left.wrapping_sub(1);
        Portable.pack(row, free.into())
    })
}
