//! One run of one process, within limits.

mod desk;
#[cfg_attr(not(unix), path = "os/unsupported.rs")]
pub mod os;
pub mod pool;
mod watch;

use std::fs::File;
use std::io::{self, PipeReader};
use std::process::Command;

pub use desk::Desk;
use os::Process;
pub use watch::Watch;

use crate::{Ending, Usage};

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub usage: Usage,
    pub stack: u64,
    /// Bytes of standard output.
    pub output: usize,
}

/// What a process is given to read.
pub struct Start<'a> {
    pub input: &'a File,
    /// For a server, which reads these on descriptor 4 and replies on 3.
    pub requests: Option<PipeReader>,
}

/// A process at one moment.
pub struct Look {
    /// So far.
    pub usage: Usage,
    /// Bytes now.
    pub resident: u64,
    /// Whether it is running or waiting for a core, and not asleep.
    pub is_runnable: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    pub messages: String,
    pub usage: Usage,
    /// Whether it ran in a runtime that was already started, and not in a fresh process.
    pub is_warm: bool,
}

impl Run {
    /// The end of its standard error, to follow a sentence about it.
    pub fn last_words(&self) -> String {
        let last = self.messages.trim_end().lines().last();
        last.map_or(String::new(), |line| {
            format!(" (it said {})", boardwise::input::quote(line.trim()))
        })
    }
}

/// Whether a run should be abandoned.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Runs `command` in a fresh process. `None` when stopped.
pub fn run(
    command: &Command,
    input: &File,
    allowance: Allowance,
    stop: Stop,
) -> io::Result<Option<Run>> {
    let mut process = Process::start(command, Start { input, requests: None }, allowance)?;
    let mut watch = Watch::new(allowance, Default::default());
    while !process.has_ended() && watch.is_within_limits() {
        watch.wait(&mut process, None);
        if stop() {
            return Ok(None);
        }
    }
    let (status, usage) = process.end(allowance.usage.memory)?;
    watch.drain(&mut process);
    Ok(Some(watch.finish(status, usage)))
}
