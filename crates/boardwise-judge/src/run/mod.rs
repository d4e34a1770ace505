//! One run of one process, within limits.

#[cfg_attr(not(unix), path = "unsupported.rs")]
mod os;
pub mod pool;

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use os::Process;
pub use os::is_executable;

use crate::{Ending, Usage};

const MOST_MESSAGES: usize = 1 << 16;
const TICK: Duration = Duration::from_millis(10);

/// What runtimes say when an allocation is refused.
const OUT_OF_MEMORY: [&str; 7] = [
    "std::bad_alloc",
    "MemoryError",
    "memory allocation of",
    "out of memory",
    "Array buffer allocation failed",
    "Cannot allocate memory",
    "larger than max_size()",
];

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub usage: Usage,
    pub stack: u64,
    /// Bytes of standard output.
    pub output: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    pub messages: String,
    pub usage: Usage,
}

impl Run {
    /// The end of its standard error, to follow a sentence about it.
    pub fn last_words(&self) -> String {
        let last = self.messages.trim_end().lines().last();
        last.map_or(String::new(), |line| format!(" (it said {})", boardwise::input::quote(line)))
    }
}

/// Whether a run should be abandoned.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Runs `command`, whose standard input is already set. `None` when stopped.
pub fn run(command: &mut Command, allowance: Allowance, stop: Stop) -> io::Result<Option<Run>> {
    let Allowance { usage: limits, stack, output: most_output } = allowance;
    let mut process = Process::start(command, stack, limits.time)?;
    // A sleeping program uses no CPU time.
    let wall_limit = limits.time.saturating_mul(2).saturating_add(Duration::from_secs(1));
    let start = Instant::now();
    let (mut next_look, mut nap) = (TICK, Duration::from_micros(20));
    let (mut outputs, mut seen) = ([Vec::new(), Vec::new()], Usage::default());
    let over = |usage: Usage| usage.time > limits.time || usage.memory > limits.memory;
    let mut stalled = false;

    while !(process.has_ended() || stalled || over(seen) || outputs[0].len() > most_output) {
        if process.can_print() {
            process.read(TICK, &mut outputs);
            outputs[1].truncate(MOST_MESSAGES);
        } else {
            // The pipes close a moment before the process ends.
            std::thread::sleep(nap);
            nap = TICK.min(nap * 2);
        }
        if stop() {
            return Ok(None);
        }
        if start.elapsed() >= next_look {
            seen = seen.max(process.usage());
            next_look = start.elapsed() + TICK;
            stalled = next_look > wall_limit;
        }
    }
    let (status, usage) = process.end();
    while outputs.iter().all(|output| output.len() <= most_output)
        && process.read(Duration::ZERO, &mut outputs)
    {}

    let (usage, flooded) = (usage.max(seen), outputs[0].len() > most_output);
    let [output, messages] = outputs.map(text);
    let refused = !status.success() && OUT_OF_MEMORY.iter().any(|sign| messages.contains(sign));
    let ending = if flooded {
        Ending::Flooded(most_output)
    } else if usage.memory > limits.memory || refused {
        Ending::OutOfMemory
    } else if usage.time > limits.time {
        Ending::OutOfTime(limits.time)
    } else if stalled {
        Ending::Stalled(wall_limit)
    } else {
        match status.code() {
            Some(0) => Ending::Normal,
            Some(code) => Ending::Status(code),
            None => Ending::Killed(status.to_string()),
        }
    };
    Ok(Some(Run { ending, output, messages, usage }))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
