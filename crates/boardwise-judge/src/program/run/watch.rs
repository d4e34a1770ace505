//! Collects what a running program prints, and holds it to its limits.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::job::{Allowance, Run};
use super::os::{self, Id, Process};
use crate::report::{Ending, Usage};

const MOST_MESSAGES: usize = 1 << 16;
const TICK: Duration = Duration::from_millis(10);

/// What runtimes say when an allocation is refused.
const OUT_OF_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "MemoryError",
    "memory allocation of",
    "out of memory",
    "Array buffer allocation failed",
    "Cannot allocate memory",
];

pub struct Watch {
    allowance: Allowance,
    /// Standard output, standard error, and a server's replies.
    outputs: [Vec<u8>; 3],
    /// The CPU time that the process had used before this run.
    time_before: Duration,
    seen: Usage,
    last_look: Instant,
    /// A sleeping program uses no CPU time. Waiting for a core does not count as sleep.
    asleep: Duration,
    /// Set while the process of the run is not yet known, so that no other is charged to it.
    pub is_blind: bool,
}

impl Watch {
    pub fn new(allowance: Allowance, time_before: Duration) -> Self {
        Self {
            allowance,
            outputs: Default::default(),
            time_before,
            seen: Usage::default(),
            last_look: Instant::now(),
            asleep: Duration::ZERO,
            is_blind: false,
        }
    }

    fn most_sleep(&self) -> Duration {
        self.allowance.usage.time.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }

    fn is_flooded(&self) -> bool {
        self.outputs[0].len() > self.allowance.output
    }

    pub fn is_within_limits(&self) -> bool {
        let limits = self.allowance.usage;
        self.seen.max(limits) == limits && self.asleep <= self.most_sleep() && !self.is_flooded()
    }

    /// Waits a moment for output. The program is `child`, if that is not the process itself.
    pub fn wait(&mut self, process: &mut Process, child: Option<Id>) {
        if process.can_print() {
            self.read(process, TICK);
        } else {
            process.wait(TICK);
        }
        let elapsed = self.last_look.elapsed();
        if elapsed < TICK {
            return;
        }
        self.last_look = Instant::now();
        let look = process.look(child);
        // Where processor time cannot be read, the clock must still end the run.
        if !look.as_ref().is_some_and(|look| look.is_runnable && !look.usage.time.is_zero()) {
            // A long gap between looks is our own sleep, as after Ctrl-Z.
            self.asleep += elapsed.min(20 * TICK);
        }
        if let Some(look) = look.filter(|_| !self.is_blind) {
            let time = look.usage.time.saturating_sub(self.time_before);
            self.seen = self.seen.max(Usage { time, ..look.usage });
        }
    }

    fn read(&mut self, process: &mut Process, patience: Duration) -> bool {
        let has_read = process.read(patience, &mut self.outputs);
        // The cause of a crash comes last, after any amount of debugging output.
        let messages = &mut self.outputs[1];
        if messages.len() > 2 * MOST_MESSAGES {
            messages.drain(MOST_MESSAGES / 2..messages.len() - MOST_MESSAGES / 2);
        }
        has_read
    }

    /// Takes what was printed and not yet read.
    pub fn drain(&mut self, process: &mut Process) {
        // A process that has left the group could go on printing for ever.
        const MOST_READS: usize = 100;
        for _ in 0..MOST_READS {
            if self.is_flooded() || !self.read(process, Duration::ZERO) {
                break;
            }
        }
    }

    /// Takes what was printed to a file, up to the first byte too many.
    pub fn take_output(&mut self, mut file: &File) -> io::Result<()> {
        file.rewind()?;
        file.take(self.allowance.output as u64 + 1).read_to_end(&mut self.outputs[0]).map(drop)
    }

    /// The next whole line that a server has sent.
    #[cfg(unix)]
    pub fn reply(&mut self) -> Option<String> {
        let replies = &mut self.outputs[2];
        let end = replies.iter().position(|&byte| byte == b'\n')?;
        let line: Vec<u8> = replies.drain(..=end).collect();
        Some(String::from_utf8_lossy(&line).trim().into())
    }

    pub fn finish(self, status: ExitStatus, usage: Usage) -> Run {
        let usage = usage.max(self.seen);
        let limits = self.allowance.usage;
        let messages = String::from_utf8_lossy(&self.outputs[1]).into_owned();
        let was_refused =
            !status.success() && OUT_OF_MEMORY.iter().any(|sign| messages.contains(sign));
        let ending = if self.is_flooded() {
            Ending::Flooded(self.allowance.output)
        } else if usage.memory > limits.memory || was_refused {
            Ending::OutOfMemory
        } else if usage.time > limits.time || os::is_out_of_time(status) {
            Ending::OutOfTime(limits.time)
        } else if self.asleep > self.most_sleep() {
            Ending::Stalled(self.most_sleep())
        } else if let Some(crash) = os::crash(status) {
            crash
        } else {
            match status.code().expect("a process that has not crashed has a status") {
                // Python and Java let a program whose thread has crashed end as if all were well.
                0 if messages.lines().any(|line| line.starts_with("Exception in thread ")) => {
                    Ending::ThreadCrashed
                }
                0 => Ending::Normal,
                code => Ending::Status(code),
            }
        };
        let [output, ..] = self.outputs;
        // Its runtime has turned each line feed into two bytes, which that of a judge would not.
        let output = if cfg!(windows) { output.replace("\r\n", "\n") } else { output };
        Run { ending, output: output.into(), messages, usage, ..Run::default() }
    }
}
