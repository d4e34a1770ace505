//! The programs that say which inputs are legal, by testlib's conventions or by Kattis's.

use std::time::Duration;

use boardwise::Budget;
use boardwise_inputs::{Chooser, Machine, Trace};

use crate::fault::{Fault, Mishap, Result, Role};
use crate::options::Options;
use crate::program::build::Program;
use crate::program::relay::{Order, Relay};
use crate::program::run::{Job, Stop, pool::both};
use crate::program::site::Terms;
use crate::program::testlib;
use crate::report::{Ending, Verdict};
use crate::task::Call;

/// One validator, built as its author meant it, or with our own testlib.h, or both.
pub struct Built {
    real: Option<Program>,
    relay: Option<Relay>,
    arguments: Vec<String>,
}

pub struct Validator {
    /// Each must accept an input.
    all: Vec<Built>,
    budget: Budget,
}

impl Built {
    pub fn build(call: &Call, terms: Terms, options: &Options) -> Result<Self> {
        let build = |source| Program::build_helper(source, Role::Validator, terms, options);
        let path = call.source.path.as_deref().filter(|path| testlib::is_used_by(path));
        let relayed = call.source.relayed();
        let has_real = path.is_none_or(|path| testlib::find(path, options).is_some());
        let (relay, real) =
            both(|| path.map(|_| build(&relayed)), || has_real.then(|| build(&call.source)));
        let real = real.transpose()?;
        // A validator may use a part of testlib that our header lacks, and then still filters.
        let relay = if real.is_some() { relay.and_then(Result::ok) } else { relay.transpose()? };
        let arguments = call.arguments.clone();
        Ok(Self {
            real,
            relay: relay.map(|program| Relay::new(program, arguments.clone())),
            arguments,
        })
    }

    pub fn objection(&self, input: &[u8], stop: Stop) -> Result<Option<Mishap>> {
        /// testlib compiles a pattern anew for each word, and would take minutes over a million.
        const PATIENCE: Duration = Duration::from_millis(1500);
        let Some(real) = &self.real else { return self.objection_of_relay(input, stop) };
        let arguments: Vec<&str> = self.arguments.iter().map(String::as_str).collect();
        let patience = self.relay.as_ref().map(|_| PATIENCE);
        let job = Job { arguments: &arguments, patience, ..Job::reading(input) };
        let run = real.run(job, stop).map_err(|fault| fault.of(Role::Validator))?;
        if run.ending.verdict() == Verdict::TimeLimit && self.relay.is_some() {
            return self.objection_of_relay(input, stop);
        }
        // One that speaks Kattis's way may end with 0 when it gives up.
        let is_kattis =
            regex!(r"(exit|Exit|return)\W*42\b").is_match(&real.source) && self.relay.is_none();
        let is_valid =
            run.ending == Ending::Status(42) || run.ending == Ending::Normal && !is_kattis;
        Ok((!is_valid).then(|| run.mishap()))
    }

    fn objection_of_relay(&self, input: &[u8], stop: Stop) -> Result<Option<Mishap>> {
        let relay = self.relay.as_ref().expect("a validator is built in one way at least");
        let trace = relay.run(Order::Read(input), stop);
        if stop() {
            return Err(Fault::Stopped(boardwise::Stop::Cancelled));
        }
        let is_valid = trace.is_some_and(|trace| trace.is_accepted && trace.keeps_patterns());
        Ok((!is_valid).then_some(Mishap { ending: Ending::Status(3), last_words: None }))
    }
}

impl Validator {
    pub fn new(all: Vec<Built>, options: &Options) -> Self {
        Self { all, budget: options.budget.clone() }
    }

    fn relay(&self) -> Option<&Relay> {
        self.all.iter().find_map(|own| own.relay.as_ref())
    }

    /// Whether it can be run backwards.
    pub fn can_write(&self) -> bool {
        self.relay().is_some()
    }

    /// That of the one that can.
    pub fn source(&self) -> &str {
        self.relay().map_or("", |relay| &relay.program.source)
    }

    /// How the first that rejects an input does so.
    pub fn objection(&self, input: &[u8], stop: Stop) -> Result<Option<Mishap>> {
        self.all.iter().find_map(|own| own.objection(input, stop).transpose()).transpose()
    }
}

impl Machine for Validator {
    fn write(&self, is_lenient: bool, chooser: Chooser) -> Option<Trace> {
        self.relay()?.run(Order::Write { is_lenient, chooser }, &|| self.is_stopped())
    }

    fn read(&self, text: &[u8]) -> Option<Trace> {
        self.relay()?.run(Order::Read(text), &|| self.is_stopped())
    }

    fn is_stopped(&self) -> bool {
        self.budget.check().is_err() || !self.can_write()
    }
}
