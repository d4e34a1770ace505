//! Runs a program without starting its runtime each time.
//!
//! A warm run only ever vouches for a normal ending that is well within the limits. After anything
//! else the caller starts a fresh process, so speed changes no verdict.
//! `tests/warm.rs` of the command line has programs written to tell the two apart.

pub mod python;
#[cfg_attr(windows, path = "no_server.rs")]
mod server;

use std::io;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::run::{Allowance, Desk, Job, Run, Stop};
use crate::report::{Ending, Usage};
use server::Server;

pub const JAVA_RUNNER: &str = "boardwise.WarmRunner";
pub const JAVA_SOURCES: [(&str, &str); 2] = [
    ("WarmRunner.java", include_str!("WarmRunner.java")),
    ("WarmClasses.java", include_str!("WarmClasses.java")),
];

/// A warm JVM's library code can be this many times faster than a fresh one's.
const JVM_HEAD_START: u32 = 4;
/// A server that ends before this many runs has cost more than it saved.
const WORTHWHILE_RUNS: usize = 5;
const MOST_WASTED_SERVERS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Runtime {
    /// Forks for each run.
    Python,
    /// Runs each in its own process, under a fresh class loader.
    Jvm,
}

#[derive(Default)]
struct State {
    idle: Vec<Server>,
    /// The least that a fresh run has used, which a warm one is charged on top of its own time.
    start_cost: Option<Usage>,
    wasted_servers: usize,
}

pub struct Warm {
    runtime: Runtime,
    state: Mutex<State>,
}

impl Warm {
    pub fn new(runtime: Runtime) -> Self {
        Self { runtime, state: Mutex::default() }
    }

    pub fn runtime(&self) -> Runtime {
        self.runtime
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Warm runs begin only after a fresh one has ended normally.
    pub fn note_fresh(&self, run: &Run) {
        if run.ending == Ending::Normal {
            let cost = &mut self.state().start_cost;
            *cost = Some(cost.map_or(run.usage, |least| least.min(run.usage)));
        }
    }

    /// For a program that has behaved otherwise in a fresh process.
    pub fn give_up(&self) {
        let mut state = self.state();
        state.wasted_servers = MOST_WASTED_SERVERS;
        state.idle.clear();
    }

    /// A run that a fresh process need not repeat, or a failure that one must, if there is either. `limits` are the program's,
    /// and `allowance` may give it less time. `server` makes a desk and the command that serves it.
    pub fn run(
        &self,
        limits: Usage,
        allowance: Allowance,
        job: Job,
        server: impl FnOnce() -> io::Result<(Desk, Command)>,
        stop: Stop,
    ) -> Option<Run> {
        let (start_cost, idle) = {
            let mut state = self.state();
            (
                state.start_cost.filter(|_| state.wasted_servers < MOST_WASTED_SERVERS)?,
                state.idle.pop(),
            )
        };
        let is_forked = self.runtime == Runtime::Python;
        // Past this, a fresh process might pass the limit.
        let safe_time = (limits.time / if is_forked { 2 } else { JVM_HEAD_START })
            .checked_sub(start_cost.time)?;
        let patience = allowance.usage.time;
        let own_allowance = Allowance {
            usage: Usage {
                time: if is_forked { patience } else { safe_time.min(patience) },
                ..allowance.usage
            },
            ..allowance
        };

        let started = || {
            let (desk, command) = server().ok()?;
            let started =
                Server::start(&command, desk, Allowance { usage: limits, ..allowance }, stop)
                    .ok()?;
            if started.is_none() && !stop() {
                self.give_up();
            }
            started
        };
        let mut server = idle.or_else(started)?;
        server.desk.lay_out(job.input, job.files).ok()?;
        let run = server.run(job.arguments, own_allowance, is_forked, stop);
        let is_roomy =
            |run: &Run| run.usage.memory.saturating_add(start_cost.memory) <= limits.memory / 4 * 3;
        match (server.is_fit && (is_forked || run.as_ref().is_some_and(is_roomy)), &run) {
            (true, _) => self.state().idle.push(server),
            (false, Some(Run { ending: Ending::OutOfTime(_), .. })) => {}
            (false, _) => {
                self.state().wasted_servers += usize::from(server.runs < WORTHWHILE_RUNS && !stop())
            }
        }

        let run = run?;
        let stands = match run.ending {
            Ending::Normal => is_roomy(&run) && run.usage.time <= safe_time,
            // That is no verdict until the input has been run alone.
            Ending::OutOfTime(limit) => limit == patience,
            Ending::Stalled(_) => false,
            // A shared JVM holds the garbage of earlier runs.
            Ending::OutOfMemory => is_forked,
            _ => true,
        };
        let usage = Usage {
            time: run.usage.time + start_cost.time,
            memory: run.usage.memory.max(start_cost.memory),
        };
        stands.then_some(Run { usage, is_warm: true, ..run })
    }
}
