//! A program that judges outputs, by testlib's conventions or by Kattis's.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bstr::ByteSlice;

use crate::fault::{Fault, Result, Role};
use crate::options::Options;
use crate::program::build::Program;
use crate::program::run::{Job, Run, Stop};
use crate::program::site::Terms;
use crate::report::Ending;
use crate::task::Call;

/// How a checker is given its three texts.
#[derive(Clone, Copy)]
enum Convention {
    /// The files of the input, the output and the answer.
    Testlib,
    /// The files of the input and the answer, and a folder. The output is its standard input.
    Kattis,
}

/// What its exit status says.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Right,
    Wrong,
    /// The score that its message gives.
    Points(f64),
    /// The answer is wrong, or worse than the output.
    Failure,
    /// It broke down.
    Crash,
}

pub enum Ruling {
    Accepts,
    /// With what it said.
    Rejects(String),
}

pub struct Checker {
    pub program: Program,
    /// After its three paths.
    arguments: Vec<String>,
    /// Whether it counts on outputs with no space at the ends of their lines.
    is_strict: bool,
    /// The one by which it has accepted an output.
    convention: OnceLock<Convention>,
    /// Whether it has ever said "right", so that points mean less than that.
    gives_full_marks: AtomicBool,
}

fn said(run: &Run) -> String {
    (run.output.to_str_lossy().into_owned() + &run.messages).trim().into()
}

fn mark(run: &Run) -> Mark {
    match run.ending {
        Ending::Normal | Ending::Status(42) => Mark::Right,
        Ending::Status(3) => Mark::Failure,
        Ending::Status(7) => {
            let said = said(run);
            let points =
                regex!(r"(?i)(?:^|\bpoints\s+)([-+]?[\d.]+(?:e[-+]?\d+)?)").captures(&said);
            points.and_then(|found| found[1].parse().ok()).map_or(Mark::Crash, Mark::Points)
        }
        // No output can be to blame for these.
        _ if regex!(r"(?m)^(Name|UnboundLocal|Import|ModuleNotFound|Attribute)Error\b")
            .is_match(&run.messages) =>
        {
            Mark::Crash
        }
        Ending::Status(_) => Mark::Wrong,
        _ => Mark::Crash,
    }
}

/// Whether a checker's words are those of an exception that it did not mean to throw.
pub fn is_accident(said: &str) -> bool {
    regex!(r"Traceback|Exception in thread|panicked at").is_match(said)
        && !regex!(r"(?i)assert").is_match(said)
}

impl Checker {
    pub fn build(call: &Call, terms: Terms, options: &Options) -> Result<Self> {
        /// It is built without optimisation, and may have to check a million answers.
        const TIME: Duration = Duration::from_secs(60);
        let mut program = Program::build_helper(&call.source, Role::Checker, terms, options)?;
        program.room.limits.time = program.room.limits.time.max(TIME);
        Ok(Self {
            program,
            arguments: call.arguments.clone(),
            is_strict: false,
            convention: OnceLock::new(),
            gives_full_marks: false.into(),
        })
    }

    /// For one whose convention is known, so that the other is never tried.
    pub fn of_kattis(self) -> Self {
        Self { convention: Convention::Kattis.into(), ..self }
    }

    /// testcase-ac trims both outputs before its checkers see them.
    pub fn of_archive(self) -> Self {
        Self { is_strict: true, ..self }
    }

    pub fn has_accepted(&self) -> bool {
        self.convention.get().is_some()
    }

    /// Holds an output against the right answer.
    pub fn rule(&self, input: &[u8], answer: &[u8], got: &[u8], stop: Stop) -> Result<Ruling> {
        // A checker that is broken rejects everything, and must not make a counterexample.
        let of_answer = || match self.run_alone(input, answer, stop)? {
            run if matches!(mark(&run), Mark::Right | Mark::Points(_)) => Ok(run),
            run if mark(&run) == Mark::Crash => Err(failed(&run, input)),
            run => Err(Fault::CheckerRejectsRight { input: input.into(), said: said(&run) }),
        };
        if !self.has_accepted() {
            of_answer()?;
        }
        let convention = self.convention.get().copied().unwrap_or(Convention::Testlib);
        let run = self.run(convention, [input, answer, got], stop)?;
        if mark(&run) == Mark::Right {
            return Ok(Ruling::Accepts);
        }
        match (mark(&run), mark(&of_answer()?)) {
            (Mark::Points(own), Mark::Points(best)) if own >= best => Ok(Ruling::Accepts),
            (Mark::Failure, _) => {
                Err(Fault::ReferenceBettered { input: input.into(), said: said(&run) })
            }
            (Mark::Crash, _) => Err(failed(&run, input)),
            _ => Ok(Ruling::Rejects(said(&run))),
        }
    }

    /// With no answer to hold it against, an output stands in for its own.
    pub fn rule_alone(&self, input: &[u8], got: &[u8], stop: Stop) -> Result<Ruling> {
        let run = self.run_alone(input, got, stop)?;
        let has_thrown =
            regex!(r"Traceback|Exception in thread|panicked at").is_match(&run.messages);
        match mark(&run) {
            Mark::Right => Ok(Ruling::Accepts),
            Mark::Points(points) if points > 0.0 && !self.gives_full_marks.load(Relaxed) => {
                Ok(Ruling::Accepts)
            }
            Mark::Crash => Err(failed(&run, input)),
            _ if has_thrown && !self.has_accepted() => Err(failed(&run, input)),
            _ => Ok(Ruling::Rejects(said(&run))),
        }
    }

    /// Whether it takes nonsense in the shape of `output` for an answer, as one does that only
    /// prints its verdict, or only compares with an answer that it is not given.
    pub fn accepts_anything(
        &self,
        input: &[u8],
        answer: Option<&[u8]>,
        output: &[u8],
        stop: Stop,
    ) -> Result<bool> {
        let output = output.to_str_lossy();
        let nonsense = match output.contains(|own: char| own.is_ascii_digit()) {
            true => regex!(r"-?\d+(\.\d+)?").replace_all(&output, "-987654321"),
            false => regex!(r"\S|^$").replace_all(&output, "?"),
        };
        let convention = self.convention.get().copied().unwrap_or(Convention::Testlib);
        let nonsense = nonsense.as_bytes();
        let run = self.run(convention, [input, answer.unwrap_or(nonsense), nonsense], stop)?;
        Ok(mark(&run) == Mark::Right)
    }

    /// Its run on an output that is also the answer. The first that it accepts shows its convention.
    fn run_alone(&self, input: &[u8], output: &[u8], stop: Stop) -> Result<Run> {
        let texts = [input, output, output];
        if let Some(&convention) = self.convention.get() {
            return self.run(convention, texts, stop);
        }
        let mut rejections = Vec::new();
        for convention in [Convention::Testlib, Convention::Kattis] {
            let run = self.run(convention, texts, stop)?;
            if matches!(mark(&run), Mark::Right | Mark::Points(_)) {
                // An empty output is the same by either.
                if !output.trim_ascii().is_empty() {
                    self.convention.get_or_init(|| convention);
                }
                return Ok(run);
            }
            rejections.push(run);
        }
        let is_kattis = rejections[1].ending == Ending::Status(43);
        Ok(rejections.swap_remove(is_kattis.into()))
    }

    fn run(
        &self,
        convention: Convention,
        [input, answer, got]: [&[u8]; 3],
        stop: Stop,
    ) -> Result<Run> {
        let trimmed = |output: &[u8]| {
            bstr::join("\n", output.trim_ascii_end().lines().map(<[u8]>::trim_ascii_end))
        };
        let trimmed = self.is_strict.then(|| [answer, got].map(trimmed));
        let [answer, got] =
            trimmed.as_ref().map_or([answer, got], |both| both.each_ref().map(Vec::as_slice));
        let files = [("input.txt", input), ("output.txt", got), ("answer.txt", answer)];
        let (arguments, piped) = match convention {
            Convention::Testlib => (["input.txt", "output.txt", "answer.txt"], &b""[..]),
            Convention::Kattis => (["input.txt", "answer.txt", "./"], got),
        };
        let arguments: Vec<&str> =
            arguments.into_iter().chain(self.arguments.iter().map(String::as_str)).collect();
        let job = Job { arguments: &arguments, files: &files, ..Job::reading(piped) };
        let run_job = |job| self.program.run(job, stop).map_err(|fault| fault.of(Role::Checker));
        let mut run = run_job(job)?;
        if run.ending == Ending::Status(43) && said(&run).is_empty() {
            run = run_job(Job { is_fresh: true, message_file: Some("judgemessage.txt"), ..job })?;
        }
        self.gives_full_marks.fetch_or(mark(&run) == Mark::Right, Relaxed);
        Ok(run)
    }
}

fn failed(run: &Run, input: &[u8]) -> Fault {
    Fault::CheckerFailed { mishap: run.mishap(), input: input.into() }
}
