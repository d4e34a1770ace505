//! One thread's part in writing a certificate.
//!
//! From the root down it asks the search why each position has its nimber, and writes the entry
//! after those that it relies on. The table mostly knows already, and what it has forgotten is
//! searched again. Each thread takes the moves in another order, so that they share the work.
//!
//! Tested by `certificates_prove_the_plain_mex`.

use super::bits::Bits;
use super::cpu::Cpu;
use super::ledger::Ledger;
use super::shared::Shared;
use super::worker::{ANY, Unwind, Worker};
use crate::board::Cell;
use crate::game::Game;
use crate::game::certificate::{self, Reason};
use crate::game::fault::Fault;

pub enum Abandoned {
    /// Another thread has finished or failed, or the budget is spent.
    Halted,
    Failed(Fault),
}

impl From<Unwind> for Abandoned {
    fn from(_: Unwind) -> Self {
        Self::Halted
    }
}

type Proved<T> = Result<T, Abandoned>;

pub struct Prover<'a, 'out, C, const W: usize> {
    pub cpu: C,
    pub worker: Worker<'a, C, W>,
    pub shared: &'a Shared<'a, W>,
    pub ledger: &'a Ledger<'out, W>,
    pub game: &'a Game,
    pub cell_of_bit: &'a [Cell],
    /// This thread's number, from 0.
    pub turn: usize,
    /// Positions of at most this many cells get no entry.
    pub small: u32,
    /// How many entries are open.
    pub depth: usize,
}

impl<C: Cpu, const W: usize> Prover<'_, '_, C, W> {
    /// Lists whatever the verifier needs to find the nimber of these cells.
    pub fn prove_sum(&mut self, mut cells: Bits<W>) -> Proved<()> {
        while cells.len() > self.small {
            let part = self.shared.graph.component(cells);
            cells = cells - part;
            if part.len() > self.small {
                self.prove(part)?;
            }
        }
        Ok(())
    }

    /// A position that is mirrored has no key, and stands for itself.
    fn key(&self, cells: Bits<W>) -> (Bits<W>, bool) {
        let graph = self.shared.graph;
        let key = self.cpu.run(
            #[inline(always)]
            || graph.key(&graph.images(self.cpu, cells)),
        );
        (key.unwrap_or(cells), key.is_none())
    }

    fn prove(&mut self, cells: Bits<W>) -> Proved<()> {
        let (key, is_mirrored) = self.key(cells);
        if self.ledger.has(key) {
            return Ok(());
        }
        let mut moves: Vec<usize> = cells.collect();
        moves.sort_unstable_by_key(|&bit| self.cell_of_bit[bit]);
        let sorted: Vec<Cell> = moves.iter().map(|&bit| self.cell_of_bit[bit]).collect();
        let reason = if is_mirrored {
            Reason::Pairing(certificate::pairing(self.game, &sorted).expect("it is mirrored"))
        } else {
            self.depth += 1;
            let reason = self.reason(cells, &moves)?;
            self.depth -= 1;
            reason
        };
        let entry = certificate::entry(self.game, &sorted, &reason);
        self.ledger.add(key, &entry).map_err(Abandoned::Failed)
    }

    fn reason(&mut self, cells: Bits<W>, moves: &[usize]) -> Proved<Reason> {
        let closed = &self.shared.graph.closed;
        let nimber = self.worker.study(cells, ANY)?.nimber().expect("every nimber is below `ANY`");
        let mut lower = vec![Cell::default(); nimber as usize];
        let mut replies = vec![None; moves.len()];

        let tasks = lower.len() + replies.len();
        let start = (cells.hash() as usize % tasks + 1) * self.turn;
        for done in 0..tasks {
            if self.depth == 1 && self.turn == 0 {
                self.shared.report(done, tasks);
            }
            let task = (start + done) % tasks;
            if let Some(&bit) = moves.get(task) {
                let reply = self.refute(cells - closed[bit], nimber)?;
                replies[task] = reply.map(|bit| self.cell_of_bit[bit]);
            } else {
                let reached = task - moves.len();
                let bit = self.worker.move_to(cells, reached as u32)?;
                let bit = bit.expect("moves reach every lower nimber");
                self.prove_sum(cells - closed[bit])?;
                lower[reached] = self.cell_of_bit[bit];
            }
        }
        Ok(Reason::Moves { lower, replies })
    }

    /// Shows that `cells` lack this nimber: by a move to it, or else by their own nimber.
    fn refute(&mut self, cells: Bits<W>, nimber: u32) -> Proved<Option<usize>> {
        if cells.len() <= self.small {
            return Ok(None);
        }
        let main = self.shared.graph.largest_component(cells);
        let mut reply = None;
        if main.len() > self.small && !self.ledger.has(self.key(main).0) {
            let heap = nimber ^ self.worker.nimber_of_sum(cells - main)?;
            // A reply leaves less to prove, and there is one unless the nimber is lower.
            let known = self.worker.study(main, heap)?;
            if known.nimber().is_none_or(|own| own > heap) {
                reply = self.worker.move_to(main, heap)?;
            }
        }
        let left = reply.map_or(cells, |bit| cells - self.shared.graph.closed[bit]);
        self.prove_sum(left)?;
        Ok(reply)
    }
}
