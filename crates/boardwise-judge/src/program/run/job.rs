//! What one run is given, what it may use, and what comes of it.

use std::fs::File;
use std::io::PipeReader;
#[cfg(not(target_os = "linux"))]
use std::process::Command;
use std::time::Duration;

use bstr::BString;

use crate::fault::Mishap;
use crate::report::{Ending, Usage};

/// Bytes of output that are enough for an answer which is known to be short.
pub const SHORT_OUTPUT: usize = 1 << 20;
pub const LONGEST_OUTPUT: usize = 64 << 20;

/// Whether a run should be abandoned.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one run of a program is given.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub input: &'a [u8],
    pub arguments: &'a [&'a str],
    /// Names and contents, written in the folder where it starts.
    pub files: &'a [(&'a str, &'a [u8])],
    /// A file there in which a fresh run leaves more messages.
    pub message_file: Option<&'a str>,
    /// CPU time, if less than the program's limit will do.
    pub patience: Option<Duration>,
    pub most_output: usize,
    /// Whether it must have a process of its own.
    pub is_fresh: bool,
}

impl<'a> Job<'a> {
    pub fn reading(input: &'a [u8]) -> Self {
        Self {
            input,
            arguments: &[],
            files: &[],
            message_file: None,
            patience: None,
            most_output: SHORT_OUTPUT,
            is_fresh: false,
        }
    }
}

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub usage: Usage,
    #[cfg_attr(windows, expect(dead_code, reason = "the linker sets it"))]
    pub stack: u64,
    /// Bytes of standard output.
    pub output: usize,
}

/// What a process is given to read.
pub struct Start<'a> {
    pub input: &'a File,
    /// Takes its standard output, in place of a pipe.
    pub output: Option<&'a File>,
    /// For a server, which reads these on descriptor 4 and replies on 3, except on Windows.
    pub requests: Option<PipeReader>,
}

impl<'a> Start<'a> {
    pub fn reading(input: &'a File) -> Self {
        Self { input, output: None, requests: None }
    }
}

/// The same command, to which the system's own settings can be added.
#[cfg(not(target_os = "linux"))]
pub fn copy_of(command: &Command) -> Command {
    let mut own = Command::new(command.get_program());
    own.args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => own.env(name, value),
            None => own.env_remove(name),
        };
    }
    if let Some(folder) = command.get_current_dir() {
        own.current_dir(folder);
    }
    own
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

#[cfg(unix)]
impl Look {
    /// Charges it with a process that it has started.
    pub fn add(&mut self, child: &Self) {
        self.usage.time += child.usage.time;
        self.resident += child.resident;
        self.usage.memory = self.usage.memory.max(child.usage.memory).max(self.resident);
        self.is_runnable |= child.is_runnable;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    pub output: BString,
    pub messages: String,
    pub usage: Usage,
    /// Whether it ran in a runtime that was already started, and not in a fresh process.
    pub is_warm: bool,
    /// Whether another run on the same input went otherwise.
    pub is_unsteady: bool,
}

impl Run {
    pub fn mishap(&self) -> Mishap {
        let last_words = self.messages.trim_end().lines().last().map(|line| line.trim().into());
        Mishap { ending: self.ending.clone(), last_words }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.ending == other.ending && self.output == other.output
    }

    /// Whether its runtime stopped a recursion that had gone too deep.
    pub fn is_too_deep(&self) -> bool {
        const SIGNS: [&str; 4] = [
            "RecursionError",
            "StackOverflowError",
            "Maximum call stack size",
            "has overflowed its stack",
        ];
        matches!(&self.ending, Ending::Killed(cause) if cause.starts_with(Ending::STACK_OVERFLOW))
            || self.ending != Ending::Normal
                && SIGNS.iter().any(|sign| self.messages.contains(sign))
    }
}
