//! A quick solver for crowded positions of at most 32 cells. The cells are renumbered into one
//! word, all moves are sized at once, and the shared table is left alone.
//!
//! A position has the nimber h when it has no smaller one and no move reaches h. The time is
//! exponential, but crowded games are short, so a small memo serves in place of keys and
//! components. The memo holds whole questions, and so is never wrong. A crowded board may still
//! have a sparse part, whose games are long: the solver gives up on it, and the worker splits it.
//!
//! Tested by `every_width_and_processor_agrees_with_the_plain_mex`, with its busy pieces,
//! `queens_have_their_published_nimbers` and `a_sparse_part_of_a_crowded_board_is_split`.

use super::bits::Bits;
use super::cpu::{Cpu, Planes};
use super::tiny::{self, TINY};

pub const SMALL: u32 = 32;
const MEMO_BITS: u32 = 12;
/// The questions that one graph may take. Those of the queen's game take far fewer.
const MOST_QUESTIONS: u32 = 1 << 14;
/// 2^32 over the golden ratio, which spreads nearby questions far apart.
const HASH_MULTIPLIER: u32 = 0x9E37_79B1;

// A word of the memo holds, from the low end: the free vertices, the result, the heap, and the
// graph's number.
const RESULT_SHIFT: u32 = SMALL;
const RESULT: u64 = 1 << RESULT_SHIFT;
const HEAP_SHIFT: u32 = RESULT_SHIFT + 1;
const GRAPH_SHIFT: u32 = 40;

pub struct Small {
    /// Each vertex with its neighbours; 0 for the vertex 32, which stands for none.
    closed: [u32; 64],
    planes: Planes,
    memo: Box<[u64; 1 << MEMO_BITS]>,
    /// The graph's number, in its place in a word. A new number outdates the whole memo.
    graph: u64,
    /// At 0 the solver has given up, and its results mean nothing until the next graph.
    questions_left: u32,
}

impl Small {
    pub fn new() -> Self {
        Self {
            closed: [0; 64],
            planes: [[0; 32]; 4],
            memo: Box::new([0; _]),
            graph: 0,
            questions_left: 0,
        }
    }

    /// Takes in the graph on `cells`, and returns its vertices.
    #[inline(always)]
    pub fn load<const W: usize>(
        &mut self,
        cpu: impl Cpu,
        cells: Bits<W>,
        closed: &[Bits<W>],
    ) -> u32 {
        debug_assert!(cells.len() <= SMALL);
        self.graph = self.graph.wrapping_add(1 << GRAPH_SHIFT);
        if self.graph == 0 {
            // The numbers have come round again.
            self.memo.fill(0);
        }
        self.questions_left = MOST_QUESTIONS;
        let mut vertex = 0;
        for word in 0..W {
            for bit in Bits([cells.0[word]]) {
                let row = closed[64 * word + bit].packed(cpu, cells) as u32;
                self.closed[vertex % 32] = row;
                for byte in 0..4 {
                    self.planes[byte][vertex % 32] = (!row >> (8 * byte)) as u8;
                }
                vertex += 1;
            }
        }
        ((1u64 << cells.len()) - 1) as u32
    }

    #[inline(always)]
    fn tiny(&self, cpu: impl Cpu, free: u32) -> u32 {
        let mut left = free;
        tiny::nimber(
            free.count_ones(),
            #[inline(always)]
            || {
                let row = self.closed[left.trailing_zeros() as usize];
                left &= left.wrapping_sub(1);
                cpu.pack(row.into(), free.into())
            },
        )
    }

    /// The nimber of more than seven `free` vertices; `None` if it gave up.
    #[inline(always)]
    pub fn nimber(&mut self, cpu: impl Cpu, free: u32) -> Option<u32> {
        let mut nimber = 0;
        while !self.has_nimber(cpu, free, nimber)? {
            nimber += 1;
        }
        Some(nimber)
    }

    /// Whether more than seven `free` vertices have the nimber `heap`; `None` if it gave up.
    #[inline(always)]
    pub fn has_nimber(&mut self, cpu: impl Cpu, free: u32, heap: u32) -> Option<bool> {
        // A nimber is at most the number of moves.
        let has_it = heap <= free.count_ones() && self.search_apart(cpu, free, heap);
        (self.questions_left > 0).then_some(has_it)
    }

    /// `search`, as a call that can recur.
    fn search_apart(&mut self, cpu: impl Cpu, free: u32, heap: u32) -> bool {
        if self.questions_left == 0 {
            // This ends the caller's search soonest.
            return true;
        }
        self.questions_left -= 1;
        cpu.run(
            #[inline(always)]
            || self.search(cpu, free, heap),
        )
    }

    /// What is left of `free` after the lowest of `moves`.
    #[inline(always)]
    fn after_lowest(&self, free: u32, moves: u32) -> u32 {
        free & !self.closed[moves.trailing_zeros() as usize]
    }

    #[inline(always)]
    fn search(&mut self, cpu: impl Cpu, free: u32, heap: u32) -> bool {
        debug_assert!(free.count_ones() > TINY);
        let sizes = cpu.sizes(&self.planes, free);
        // The cheapest refutations first: moves that a lookup settles.
        let mut moves = free & cpu.below(&sizes, TINY as u8 + 1);
        let mut left = free & !moves;
        while moves != 0 {
            if self.tiny(cpu, self.after_lowest(free, moves)) == heap {
                return false;
            }
            moves &= moves - 1;
        }
        // Then the other moves, from the one that leaves least.
        let mut bound = TINY as u8 + 1;
        while left != 0 {
            bound += 1;
            moves = left & cpu.below(&sizes, bound);
            left &= !moves;
            while moves != 0 {
                if self.recall(cpu, self.after_lowest(free, moves), heap) {
                    return false;
                }
                moves &= moves - 1;
            }
        }
        // Last the lower nimbers, as the position itself is larger than any child.
        for lower in 0..heap {
            if self.recall(cpu, free, lower) {
                return false;
            }
        }
        true
    }

    /// `has_nimber`, through the memo.
    #[inline(always)]
    fn recall(&mut self, cpu: impl Cpu, free: u32, heap: u32) -> bool {
        debug_assert!(heap <= SMALL, "the heap fits its place in a word");
        let question = self.graph | u64::from(heap) << HEAP_SHIFT | u64::from(free);
        let hash = free.wrapping_add(heap).wrapping_mul(HASH_MULTIPLIER);
        let slot = (hash >> (u32::BITS - MEMO_BITS)) as usize;
        if self.memo[slot] & !RESULT == question {
            return self.memo[slot] & RESULT != 0;
        }
        let result = self.search_apart(cpu, free, heap);
        self.memo[slot] = question | u64::from(result) << RESULT_SHIFT;
        result
    }
}
