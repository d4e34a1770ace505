//! The exhaustive search: Node Kayles on the attack graph.

mod bits;
mod children;
mod cpu;
mod flood;
mod graph;
mod layout;
mod shared;
mod small;
mod table;
mod tiny;
mod worker;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Game;
use super::fault::{Fault, Result};
use crate::Budget;
use crate::board::Cell;
use crate::budget::Stage;
use bits::Bits;
use cpu::{Cpu, Portable};
use graph::Graph;
use layout::Layout;
pub use layout::MOST_CELLS;
use shared::Shared;
use table::Table;
use worker::Worker;

const FIRST_TABLE: usize = 1 << 18;
const GROWTH: usize = 4;
/// A question nests once for each move and each smaller heap.
const STACK: usize = 64 << 20;

/// A search over subsets of some free cells, which keeps its table between questions.
pub struct Search {
    /// The rules it was built for.
    game: Game,
    cells: Vec<Cell>,
    bits: Vec<usize>,
    engine: Box<dyn Answer>,
}

/// Hides the width of the bitboards and the kind of processor.
trait Answer: Send {
    fn has_nimber(&mut self, bits: &[usize], nimber: u32, budget: &Budget) -> Result<bool>;
}

impl Search {
    pub fn new(game: &Game, cells: &[Cell], budget: &Budget) -> Result<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu::X86::<true>::detect() {
            return Self::on(cpu, game, cells, budget);
        }
        Self::without_avx512(game, cells, budget)
    }

    pub fn without_avx512(game: &Game, cells: &[Cell], budget: &Budget) -> Result<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu::X86::<false>::detect() {
            return Self::on(cpu, game, cells, budget);
        }
        Self::portable(game, cells, budget)
    }

    pub fn portable(game: &Game, cells: &[Cell], budget: &Budget) -> Result<Self> {
        Self::on(Portable, game, cells, budget)
    }

    fn on<C: Cpu + 'static>(cpu: C, game: &Game, cells: &[Cell], budget: &Budget) -> Result<Self> {
        let layout = Layout::new(game, cells);
        let build = match layout.words {
            1 => Engine::<C, 1>::boxed,
            2 => Engine::<C, 2>::boxed,
            4 => Engine::<C, 4>::boxed,
            _ => Engine::<C, 8>::boxed,
        };
        let engine = build(cpu, game, cells, &layout, budget)?;
        Ok(Self {
            game: game.clone(),
            cells: cells.to_vec(),
            bits: layout.images[0].clone(),
            engine,
        })
    }

    /// Whether it can answer for these free cells of this game.
    pub fn covers(&self, game: &Game, cells: &[Cell]) -> bool {
        (&self.game.piece, self.game.torus) == (&game.piece, game.torus)
            && cells.iter().all(|cell| self.cells.binary_search(cell).is_ok())
    }

    pub fn has_nimber(&mut self, cells: &[Cell], nimber: u32, budget: &Budget) -> Result<bool> {
        let bits: Vec<usize> = cells
            .iter()
            .filter_map(|cell| Some(self.bits[self.cells.binary_search(cell).ok()?]))
            .collect();
        self.engine.has_nimber(&bits, nimber, budget)
    }
}

struct Engine<C, const W: usize> {
    cpu: C,
    graph: Graph<W>,
    table: Table<W>,
    entries: AtomicUsize,
}

impl<C: Cpu + 'static, const W: usize> Engine<C, W> {
    fn boxed(
        cpu: C,
        game: &Game,
        cells: &[Cell],
        layout: &Layout,
        budget: &Budget,
    ) -> Result<Box<dyn Answer>> {
        let table = Table::new(FIRST_TABLE.min(budget.memory() as usize))?;
        Ok(Box::new(Self {
            cpu,
            graph: Graph::new(game, cells, layout),
            table,
            entries: AtomicUsize::new(0),
        }))
    }

    /// The size of the next table, which has to fit the budget beside this one.
    fn next_size(&self, budget: &Budget) -> Option<usize> {
        let (now, most) =
            (self.table.bytes(), usize::try_from(budget.memory()).unwrap_or(usize::MAX));
        let last = most / (GROWTH + 1) * GROWTH;
        // The sizes are counted down from the last, so that it is reached.
        let sizes = std::iter::successors(Some(last), |size| Some(size / GROWTH));
        sizes.take_while(|&size| size >= 2 * now).last().filter(|size| size + now <= most)
    }

    /// Searches until there is an answer, the table has to grow, or the budget is spent.
    fn round(&self, cells: Bits<W>, nimber: u32, budget: &Budget) -> Result<Option<bool>> {
        let stage = Stage::TestingNimber { nimber, table_bytes: self.table.bytes() };
        let shared = Shared {
            graph: &self.graph,
            table: &self.table,
            budget,
            stage,
            halt: false.into(),
            entries: &self.entries,
            most_entries: self
                .next_size(budget)
                .map_or(usize::MAX, |_| self.table.capacity() / 3 * 2),
            busy: (0..shared::BUSY_SLOTS).map(|_| 0.into()).collect(),
        };
        budget.report(stage, 0, cells.len().into());
        let answer = OnceLock::new();
        let work = || {
            if let Some(has) = Worker::new(self.cpu, &shared).root(cells, nimber) {
                answer.get_or_init(|| has);
            }
            shared.halt.store(true, Relaxed);
        };
        // Small questions are over before more threads could help.
        let threads = if self.table.bytes() > FIRST_TABLE || shared.most_entries == usize::MAX {
            budget.threads()
        } else {
            1
        };
        let started = std::thread::scope(|scope| {
            (0..threads)
                .map_while(|_| {
                    std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok()
                })
                .count()
        });
        if started == 0 {
            return Err(Fault::NoThread);
        }
        Ok(answer.into_inner())
    }
}

impl<C: Cpu + 'static, const W: usize> Answer for Engine<C, W> {
    fn has_nimber(&mut self, bits: &[usize], nimber: u32, budget: &Budget) -> Result<bool> {
        let cells = bits.iter().fold(Bits::EMPTY, |cells, &bit| cells | Bits::single(bit));
        loop {
            if let Some(answer) = self.round(cells, nimber, budget)? {
                return Ok(answer);
            }
            budget.try_check()?;
            if let Some(bytes) = self.next_size(budget) {
                self.table = self.table.resized(bytes, budget.threads())?;
            }
        }
    }
}
