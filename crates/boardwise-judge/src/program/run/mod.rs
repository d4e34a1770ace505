//! One run of one process, within limits.

mod desk;
mod job;
#[cfg_attr(windows, path = "os/windows.rs")]
pub mod os;
pub mod pool;
mod watch;

use std::io;
use std::process::Command;

pub use desk::{Desk, Scratch};
pub use job::{Allowance, Job, LONGEST_OUTPUT, Run, SHORT_OUTPUT, Start, Stop};
use os::Process;
pub use watch::Watch;

/// Runs `command` in a fresh process. `None` when stopped.
pub fn run(
    command: &Command,
    start: Start,
    allowance: Allowance,
    stop: Stop,
) -> io::Result<Option<Run>> {
    let output = start.output;
    let has_room = || {
        output.is_none_or(|file| {
            file.metadata().is_ok_and(|own| own.len() <= allowance.output as u64)
        })
    };
    let mut process = Process::start(command, start, allowance)?;
    let mut watch = Watch::new(allowance, Default::default());
    while !process.has_ended() && watch.is_within_limits() && has_room() {
        watch.wait(&mut process, None);
        if stop() {
            return Ok(None);
        }
    }
    let (status, usage) = process.end(allowance.usage.memory)?;
    watch.drain(&mut process);
    output.map_or(Ok(()), |file| watch.take_output(file))?;
    Ok(Some(watch.finish(status, usage)))
}
