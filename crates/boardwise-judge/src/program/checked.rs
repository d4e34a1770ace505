//! A second build of a program, with its language's checks for overflow and stray memory access.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use boardwise::Budget;

use super::build::Program;
use super::language::Language;
use super::run::{Allowance, Desk, Job, LONGEST_OUTPUT, Stop};
use super::sanitize;
use super::site::{Checks, Terms};
use crate::fault::Result;
use crate::options::Options;
use crate::report::{FaultyLine, Usage};
use crate::source::Source;

/// It is built when it is first needed, unless that was begun ahead.
pub struct Checked {
    /// `None` if its language has no checks.
    source: Option<Source>,
    terms: Terms,
    is_begun_ahead: AtomicBool,
    built: OnceLock<Option<Program>>,
}

impl Checked {
    pub fn new(source: Option<&Source>, terms: Terms, checks: Checks) -> Self {
        let has_checks = |own: &&Source| {
            let language = own.path().and_then(Language::of).filter(|_| own.command.is_none());
            // MinGW has no sanitizers.
            language == Some(Language::Rust)
                || !cfg!(windows) && matches!(language, Some(Language::C | Language::Cpp))
        };
        Self {
            source: source.filter(has_checks).cloned(),
            terms: terms.with_checks(checks),
            is_begun_ahead: false.into(),
            built: OnceLock::new(),
        }
    }

    /// Builds it while `work` is done, and gives that up if the work ends without it.
    pub fn ahead_of<T>(&self, options: &Options, work: impl FnOnce() -> T) -> T {
        let aside = Options { budget: Budget::default(), ..options.clone() };
        std::thread::scope(|scope| {
            let builder = std::thread::Builder::new().spawn_scoped(scope, || self.build(&aside));
            self.is_begun_ahead.store(builder.is_ok(), Relaxed);
            let done = work();
            aside.budget.cancel();
            done
        })
    }

    /// The sanitizers may be missing, and the checks are only an aid.
    fn build(&self, options: &Options) -> Option<&Program> {
        let build = || Program::build(self.source.as_ref()?, self.terms, options).ok()?.ok();
        self.built.get_or_init(build).as_ref()
    }

    /// The lines that the checks blame on this input, in the order in which they were reached.
    pub fn faulty_lines(
        &self,
        input: &[u8],
        options: &Options,
        stop: Stop,
    ) -> Result<Vec<FaultyLine>> {
        const PATIENCE: Duration = Duration::from_secs(3);
        while self.is_begun_ahead.load(Relaxed) && self.built.get().is_none() {
            options.budget.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        let Some(program) = self.build(options) else {
            return Ok(options.budget.check().map(|()| Vec::new())?);
        };
        let memory = program.room.limits.memory.saturating_mul(3).saturating_add(512 << 20);
        let usage = Usage { time: PATIENCE, memory };
        let allowance = Allowance { usage, stack: program.room.stack, output: LONGEST_OUTPUT };
        let command = |desk: &Desk| {
            let mut command = program.command(&program.start.fresh, desk);
            command.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1");
            if self.terms.checks == Some(Checks::All) {
                command.env("UBSAN_OPTIONS", "print_stacktrace=1").env("RUST_BACKTRACE", "1");
            }
            command
        };
        let said = program.run_fresh(Job::reading(input), allowance, command, stop)?.messages;
        let language = program.language.expect("it has checks");
        let file = program.compiler(language, options).copy_name();
        // A build that goes on after an overflow reports each place once.
        let reports = match (self.terms.checks, language) {
            (Some(Checks::Overflow), Language::C | Language::Cpp) => said.lines().collect(),
            _ => vec![said.as_str()],
        };
        let found = |report| sanitize::faulty_line(report, &file, &program.source);
        Ok(reports.into_iter().filter_map(found).collect())
    }
}
