//! One run of a program: warm if that can be trusted, and otherwise in a process of its own.

use std::ffi::OsString;
use std::path::MAIN_SEPARATOR;
use std::process::Command;
use std::sync::PoisonError;
use std::{fs, io};

use bstr::ByteSlice;

use super::build::Program;
use super::language::Language;
use super::launch::{self, launch};
use super::run::{Allowance, Desk, Job, Run, Start, Stop, os};
use super::shell::FILE_VARIABLE;
use super::warm::{self, Runtime, Warm};
use crate::fault::{Fault, Result};
use crate::report::{Ending, Usage};

/// On this many bytes a warm start saves little, and a slow run would be made twice.
const LONG_INPUT: usize = 100_000;
/// Resident bytes beyond the limit. A JVM's heap is held by `-Xmx`; this is the JVM itself.
const JVM_MEMORY: u64 = 128 << 20;

impl Program {
    pub fn run(&self, job: Job, stop: Stop) -> Result<Run> {
        let mut run = match self.run_warm(job, stop) {
            Some(warm) if matches!(warm.ending, Ending::Normal | Ending::OutOfTime(_)) => warm,
            warm => {
                let command = |desk: &Desk| self.command(&self.start.fresh, desk);
                let fresh = self.run_fresh(job, self.allowance(job), command, stop)?;
                self.warm.iter().for_each(|warm| warm.note_fresh(&fresh));
                self.settle(warm, fresh, job, stop)?
            }
        };
        if cfg!(unix) && self.is_shell && matches!(run.ending, Ending::Status(126 | 127)) {
            return Err(Fault::NoCommand(run.messages.trim().into()));
        }
        // The folder's name is random, and a report should be the same every time.
        if !run.messages.is_empty() {
            let folder = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
            run.messages = run.messages.replace(&folder, "");
        }
        Ok(run)
    }

    /// The run that counts, after a warm one has failed and a fresh one has been made.
    fn settle(&self, failed: Option<Run>, fresh: Run, job: Job, stop: Stop) -> Result<Run> {
        // Near a limit of depth or memory, small differences between the two decide.
        let is_borderline = |own: &Run| {
            own.is_too_deep()
                || own.ending == Ending::OutOfMemory
                    && fresh.usage.memory > self.room.limits.memory / 4
        };
        let Some(failed) =
            failed.filter(|own| fresh.ending == Ending::Normal && !is_borderline(own))
        else {
            return Ok(fresh);
        };
        let is_artifact = self.is_artifact(&failed, &fresh, job, stop)?;
        Ok(if is_artifact { fresh } else { Run { is_unsteady: true, ..failed } })
    }

    /// Whether a warm run differs from a fresh one only by being warm. If so, there are no more.
    ///
    /// A forked Python is as good as a fresh one. A program can tell that its JVM is shared, and
    /// then each kind of run is steady by itself.
    pub fn is_artifact(&self, warm: &Run, fresh: &Run, job: Job, stop: Stop) -> Result<bool> {
        const REPEATS: usize = 3;
        let Some(server) = self.warm.as_ref().filter(|own| own.runtime() == Runtime::Jvm) else {
            return Ok(false);
        };
        let command = |desk: &Desk| self.command(&self.start.fresh, desk);
        for _ in 0..REPEATS {
            let is_warm_steady = self.run_warm(job, stop).is_none_or(|again| again.is_like(warm));
            if !is_warm_steady
                || !self.run_fresh(job, self.allowance(job), command, stop)?.is_like(fresh)
            {
                return Ok(false);
            }
        }
        server.give_up();
        Ok(true)
    }

    fn allowance(&self, job: Job) -> Allowance {
        let limits = self.room.limits;
        let runtime = if self.language.is_some_and(Language::is_jvm) { JVM_MEMORY } else { 0 };
        let time = job.patience.map_or(limits.time, |patience| patience.min(limits.time));
        Allowance {
            usage: Usage { time, memory: limits.memory.saturating_add(runtime) },
            stack: self.room.stack,
            output: job.most_output,
        }
    }

    fn run_warm(&self, job: Job, stop: Stop) -> Option<Run> {
        // A request to a server is a line of words.
        let is_word =
            |argument: &&str| !argument.is_empty() && !argument.contains(char::is_whitespace);
        let can_be_warm =
            !job.is_fresh && job.input.len() < LONG_INPUT && job.arguments.iter().all(is_word);
        let warm = self.warm.as_ref().filter(|_| can_be_warm)?;
        let allowance = self.allowance(job);
        let limits = Usage { time: self.room.limits.time, ..allowance.usage };
        warm.run(limits, allowance, job, || self.server(warm), stop)
    }

    fn server(&self, warm: &Warm) -> io::Result<(Desk, Command)> {
        let desk = Desk::new(self.folder.path())?;
        let words = self.start.server.as_ref().expect("a program is warm only if it has a server");
        let mut command = self.command(words, &desk);
        if warm.runtime() == Runtime::Python {
            let source =
                if self.is_shell { self.path.clone() } else { self.folder.path().join("main.py") };
            warm::python::hook(&mut command, self.folder.path(), &source)?;
        }
        Ok((desk, command))
    }

    pub(super) fn command(&self, words: &[OsString], desk: &Desk) -> Command {
        let scratch = desk.folder.path();
        let mut command = launch::command(words, self.language, scratch);
        command.envs(self.terms.customs().defines.iter().map(|name| (name, "1")));
        if let Some(paths) = &self.start.python_path {
            command.env("PYTHONPATH", paths).env("PYTHONDONTWRITEBYTECODE", "1");
        }
        if self.is_shell {
            command.env(FILE_VARIABLE, &self.path);
        } else {
            command.current_dir(scratch);
        }
        command
    }

    pub(super) fn run_fresh(
        &self,
        job: Job,
        allowance: Allowance,
        command: impl FnOnce(&Desk) -> Command,
        stop: Stop,
    ) -> Result<Run> {
        let idle = || self.idle_desks.lock().unwrap_or_else(PoisonError::into_inner);
        let desk = idle().pop();
        let mut desk =
            desk.map_or_else(|| Desk::new(self.folder.path()), Ok).map_err(Fault::scratch)?;
        desk.lay_out(job.input, job.files).map_err(Fault::scratch)?;
        // On `process.exit`, Node drops what a pipe has not yet taken. A judge gives it a file.
        let is_node = self.language == Some(Language::JavaScript);
        let output = is_node.then(|| tempfile::tempfile_in(self.folder.path()));
        let output = output.transpose().map_err(Fault::scratch)?;

        let mut command = command(&desk);
        command.args(job.arguments);
        let start = Start { output: output.as_ref(), ..Start::reading(&desk.input) };
        let mut run = launch(&command, start, allowance, self.language, stop)?;
        if is_node && run.output.len() as u64 >= os::most_file_bytes() {
            return Err(Fault::scratch(io::ErrorKind::FileTooLarge.into()));
        }
        let left = job.message_file.and_then(|name| fs::read(desk.folder.path().join(name)).ok());
        run.messages.extend(left.as_deref().map(<[u8]>::to_str_lossy));
        if desk.clear() {
            idle().push(desk);
        }
        Ok(run)
    }

    /// Such as "Python 3.12.1", if it is run by a Python.
    pub fn python_version(&self, stop: Stop) -> Result<Option<String>> {
        let Some(python) = &self.start.python else { return Ok(None) };
        let job = Job::reading(b"");
        let command = |desk: &Desk| self.command(&[python.clone(), "-V".into()], desk);
        let run = self.run_fresh(job, self.allowance(job), command, stop)?;
        let said = run.output.to_str_lossy();
        let name = if said.contains("PyPy") { "PyPy for " } else { "" };
        Ok(regex!(r"^Python [\d.]+").find(&said).map(|found| format!("{name}{}", found.as_str())))
    }
}
