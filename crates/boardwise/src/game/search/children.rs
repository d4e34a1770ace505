//! The positions one move away, split up, keyed, and looked up in the table.
//!
//! A child's nimber is the exclusive or of its components' (Sprague and Grundy), and no position
//! has the nimber of a child. So each child that lookups alone can solve rules out one nimber.
//!
//! A move costs a flood fill, a key and a table load. Moves go in batches, so that the fills run
//! side by side and the loads overlap. Two questions in three end on a lookup, so each batch is
//! looked up before the next is made.
//!
//! Tested through the search, by `every_width_and_processor_agrees_with_the_plain_mex`.

use super::bits::Bits;
use super::cpu::Cpu;
use super::flood::{LANES, Lanes};
use super::graph::{Graph, Images};
use super::knowledge::Knowledge;
use super::table::Table;
use super::tiny::TINY;

/// Slots in the cache that spots repeated children.
const RECENT: usize = 32;
/// What a cell adds to a child's effort, in its largest component and elsewhere.
const MAIN_CELL_EFFORT: u32 = 4;
const REST_CELL_EFFORT: u32 = 2;

/// The position after a move, whose nimber is that of `main`, plus `rest`, plus `solved`.
#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    /// Its largest component; empty once that is solved.
    pub main: Bits<W>,
    pub key: Bits<W>,
    /// Other components, of more than seven cells each.
    pub rest: Bits<W>,
    pub solved: u32,
    /// What the table said of `main`.
    known: Knowledge,
    /// The move that leads to it.
    cell: u16,
}

/// The effort of a child that is whole, has this many cells and is asked for the nimber 0.
#[inline(always)]
pub fn effort_of(cells: u32) -> u32 {
    MAIN_CELL_EFFORT * cells
}

impl<const W: usize> Child<W> {
    #[inline(always)]
    pub fn cell(&self) -> usize {
        self.cell.into()
    }

    /// Keeps what a search found, so that no later question repeats it.
    #[inline(always)]
    pub fn learn(&mut self, nimber_of_rest: u32, of_main: Knowledge) {
        self.solved ^= nimber_of_rest;
        self.rest = Bits::EMPTY;
        self.known = of_main;
    }

    /// A guess at the work of asking for this nimber. Small positions and small heaps are quick.
    #[inline(always)]
    pub fn effort(&self, nimber: u32) -> u32 {
        let size = effort_of(self.main.len()) + REST_CELL_EFFORT * self.rest.len();
        size + (nimber ^ self.solved)
    }

    /// Whether the table has already said that it has not this nimber.
    #[inline(always)]
    pub fn is_known_to_lack(&self, nimber: u32) -> bool {
        self.rest.is_empty()
            && !self.main.is_empty()
            && self.known.has(nimber ^ self.solved) == Some(false)
    }

    /// A move on `cell` leaves `after`. No cell of `part` attacks one in the rest of `after`.
    #[inline(always)]
    fn new(
        cpu: impl Cpu,
        graph: &Graph<W>,
        images: &Images<W>,
        cell: usize,
        after: Bits<W>,
        mut part: Bits<W>,
    ) -> Self {
        debug_assert!((part - after).is_empty());
        let mut main = Bits::EMPTY;
        let mut rest = Bits::EMPTY;
        let mut solved = 0;
        let mut left = after - part;
        loop {
            if part.len() <= TINY {
                // No cell is worth 0, and one is worth 1.
                solved ^= if part.len() <= 1 { part.len() } else { graph.tiny(cpu, part) };
            } else {
                if part.len() > main.len() {
                    std::mem::swap(&mut part, &mut main);
                }
                rest = rest | part;
            }
            if left.is_empty() {
                break;
            }
            // The lookup does not need its graph to be connected.
            part = if left.len() <= TINY { left } else { graph.component(left) };
            left = left - part;
        }
        let known = Knowledge::default();
        if !main.is_empty()
            && let Some(key) = graph.key(&graph.after(cpu, images, cell, after - main))
        {
            return Self { main, key, rest, solved, known, cell: cell as u16 };
        }
        // `main` is empty or has a mirror strategy, and adds 0 either way.
        Self { main: Bits::EMPTY, key: Bits::EMPTY, rest, solved, known, cell: cell as u16 }
    }

    /// Asks the table about `main`, and returns the whole child's nimber if that settles it.
    #[inline(always)]
    fn look_up(&mut self, table: &Table<W>) -> Option<u32> {
        self.known = if self.main.is_empty() { Knowledge::is(0) } else { table.get(self.key) };
        self.solved ^= self.known.nimber()?;
        self.main = Bits::EMPTY;
        if self.rest.is_empty() { Some(self.solved) } else { None }
    }
}

/// Stacks the children of `cells` that are still unsolved, and returns the nimbers that the others
/// rule out. Stops early once `heap` is among those. `on_solved` hears of each such move and nimber.
#[inline(always)]
pub fn list<const W: usize>(
    cpu: impl Cpu,
    graph: &Graph<W>,
    table: &Table<W>,
    cells: Bits<W>,
    heap: u32,
    stack: &mut Vec<Child<W>>,
    mut on_solved: impl FnMut(usize, u32),
) -> Knowledge {
    let images = graph.images(cpu, cells);
    let upper_half = cells.upper_half();
    let mut moves = cells;
    let mut recent = [Bits::EMPTY; RECENT];
    let mut ruled_out = Knowledge::default();
    while !moves.is_empty() && ruled_out.has(heap).is_none() {
        // Play a batch of moves, one in each lane.
        let mut played = [0; LANES];
        let mut afters = Lanes::EMPTY;
        let mut parts = Lanes::EMPTY;
        let mut count = 0;
        while count < LANES
            && let Some(cell) = moves.next()
        {
            let after = cells - graph.closed[cell];
            if is_repeat(&mut recent, after) {
                continue;
            }
            // A cell in the middle is most likely in the largest component, and fills it soonest.
            let start = (after & upper_half).lowest();
            afters.set(count, after);
            // A crowded position seldom falls apart, and is taken whole.
            parts.set(count, if graph.is_crowded { after } else { graph.closed[start] & after });
            played[count] = cell;
            count += 1;
        }
        if let Some(steps) = &graph.steps
            && count > 0
        {
            steps.fill(&afters, &mut parts);
        }

        // Split them into components, and send for their buckets.
        let batch_start = stack.len();
        for lane in 0..count {
            let after = afters.get(lane);
            let is_filled = graph.is_crowded || graph.steps.is_some();
            let part = if is_filled { parts.get(lane) } else { graph.component(after) };
            let child = Child::new(cpu, graph, &images, played[lane % LANES], after, part);
            table.prefetch(cpu, child.key);
            stack.push(child);
        }

        // Look them up, and keep those that are still to be searched.
        let mut kept = batch_start;
        for index in batch_start..stack.len() {
            let mut child = stack[index];
            // A nimber too large to note stays on the stack, where the search will find it.
            if let Some(nimber) = child.look_up(table)
                && Knowledge::can_rule_out(nimber)
            {
                ruled_out = ruled_out.and(Knowledge::is_not(nimber));
                on_solved(child.cell(), nimber);
                continue;
            }
            stack[kept] = child;
            kept += 1;
        }
        stack.truncate(kept);
    }
    ruled_out
}

/// Notes `after`, and says whether it was there already: neighbours that close the same cells are
/// one move. The empty position never counts, because unused slots hold it.
#[inline(always)]
fn is_repeat<const W: usize>(recent: &mut [Bits<W>; RECENT], after: Bits<W>) -> bool {
    let slot = &mut recent[after.hash() as usize % RECENT];
    std::mem::replace(slot, after) == after && !after.is_empty()
}
