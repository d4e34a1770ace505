//! Keeps what the computer worked out during the player's turn, for its next move.
//!
//! It holds one solver, for the game that was last thought about. It only saves time: a request
//! that finds nothing here gets the same answer.

use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use boardwise::Budget;
use boardwise::game::Solver;

/// The page stops the thinking as the player moves, and the solver comes back within this time.
const PATIENCE: Duration = Duration::from_millis(30);
const NO_PANIC: &str = "nothing panics while the shelf is locked";

#[derive(Default)]
pub struct Shelf {
    slot: Mutex<Slot>,
    returned: Condvar,
}

#[derive(Default)]
struct Slot {
    /// Empty when no game has the shelf.
    game: String,
    solver: Option<Solver>,
}

impl Shelf {
    fn slot(&self) -> MutexGuard<'_, Slot> {
        self.slot.lock().expect(NO_PANIC)
    }

    /// Gives the shelf to this game.
    pub fn reserve(&self, game: &str, budget: &Budget) {
        let mut slot = self.slot();
        if slot.game != game {
            *slot = Slot { game: game.into(), solver: Some(Solver::new(budget.clone())) };
        }
    }

    /// This game's solver, or else a new one.
    pub fn take(&self, game: &str, budget: &Budget) -> Solver {
        let is_in_use = |slot: &mut Slot| slot.game == game && slot.solver.is_none();
        let waited = self.returned.wait_timeout_while(self.slot(), PATIENCE, is_in_use);
        let (mut slot, _) = waited.expect(NO_PANIC);
        let kept = if slot.game == game { slot.solver.take() } else { None };
        let mut solver = kept.unwrap_or_else(|| Solver::new(budget.clone()));
        solver.set_budget(budget.clone());
        solver
    }

    pub fn put_back(&self, game: &str, solver: Solver) {
        let mut slot = self.slot();
        if slot.game == game {
            slot.solver = Some(solver);
            self.returned.notify_all();
        }
    }

    /// Frees the table of a game that no longer needs it.
    pub fn release(&self, game: &str) {
        let mut slot = self.slot();
        if slot.game == game {
            *slot = Slot::default();
        }
    }
}
