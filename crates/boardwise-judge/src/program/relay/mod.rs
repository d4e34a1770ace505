//! A testlib validator, built with a header that relays its reads, and kept running.
//!
//! Each message is its length and then its fields, which are 64-bit numbers or texts with their
//! lengths. An order is a mode and a text. Until the run has `ENDED`, it may send:
//!
//! | Message | Fields | Reply |
//! | --- | --- | --- |
//! | `ASK` | spot, sort, low, high, unused wishes, pattern, name | a count, and each wish's spot, value and text |
//! | `MATCH` | pattern, text | 1 or 0 |
//! | `RECORD` | progress, whether it read the end, the input, its reads, their patterns | |
//!
//! Each run is a fork of the server. On Windows it is the server itself, and its exit stands for `ENDED`.

use std::io::{self, PipeWriter, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use boardwise_inputs::{Chooser, Read, Request, Sort, Trace, matches_pattern};

use super::build::Program;
use super::run::os::Process;
use super::run::{Allowance, Desk, LONGEST_OUTPUT, Start, Stop};
use crate::report::Usage;

pub const HEADER: &str = include_str!("testlib.hpp");

const ASK: i64 = 0;
const MATCH: i64 = 1;
const RECORD: i64 = 2;
const ENDED: i64 = 3;
const SORTS: [Sort; 5] = [Sort::Integer, Sort::Real, Sort::Word, Sort::Line, Sort::End];

/// How long a validator may think between two messages, and more for each value that it has had.
const PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE_PER_VALUE: Duration = Duration::from_micros(5);
const TICK: Duration = Duration::from_millis(20);

pub enum Order<'a> {
    Write { is_lenient: bool, chooser: Chooser<'a> },
    Read(&'a [u8]),
}

pub struct Relay {
    /// First, so that they end before the folder in which they run is removed.
    idle: Mutex<Vec<Server>>,
    pub program: Program,
    arguments: Vec<String>,
}

struct Server {
    process: Process,
    orders: PipeWriter,
    /// Its standard output and error, which are dropped, and its messages.
    outputs: [Vec<u8>; 3],
    _desk: Desk,
}

#[derive(Default)]
struct Fields(Vec<u8>);

impl Fields {
    fn number(mut self, number: i64) -> Self {
        self.0.extend(number.to_ne_bytes());
        self
    }

    fn text(self, text: &[u8]) -> Self {
        let mut own = self.number(text.len() as i64);
        own.0.extend(text);
        own
    }
}

fn number(fields: &mut &[u8]) -> Option<i64> {
    Some(i64::from_ne_bytes(fields.split_off(..8)?.try_into().ok()?))
}

fn text<'a>(fields: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = number(fields)?.try_into().ok()?;
    fields.split_off(..length)
}

impl Relay {
    pub fn new(program: Program, arguments: Vec<String>) -> Self {
        Self { idle: Mutex::default(), program, arguments }
    }

    /// `None` if the run left no record, as when it was given up, crashed or hung.
    pub fn run(&self, order: Order, stop: Stop) -> Option<Trace> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let server = idle().pop();
        let mut server = server.or_else(|| self.start().ok())?;
        let trace = server.converse(order, self.program.limits().memory, stop)?;
        idle().extend(cfg!(unix).then_some(server));
        trace
    }

    fn start(&self) -> io::Result<Server> {
        let desk = Desk::new(self.program.folder.path())?;
        let mut command = self.program.command(&self.program.start.fresh, &desk);
        command.args(&self.arguments);
        let usage = Usage { time: Duration::from_secs(3600), ..self.program.limits() };
        let allowance = Allowance { usage, stack: self.program.room.stack, output: LONGEST_OUTPUT };
        let (reader, orders) = io::pipe()?;
        let process = Process::start(
            &command,
            Start { requests: Some(reader), ..Start::reading(&desk.input) },
            allowance,
        )?;
        Ok(Server { process, orders, outputs: Default::default(), _desk: desk })
    }
}

impl Server {
    /// `None` if it is unfit for another run.
    fn converse(&mut self, mut order: Order, memory: u64, stop: Stop) -> Option<Option<Trace>> {
        let (mode, input) = match order {
            Order::Write { is_lenient, .. } => (is_lenient.into(), &[][..]),
            Order::Read(input) => (2, input),
        };
        self.send(Fields::default().number(mode).text(input))?;
        let (mut trace, mut values): (Option<Trace>, _) = (None, input.len());
        loop {
            let message =
                self.receive(PATIENCE + PATIENCE_PER_VALUE * values as u32, memory, stop)?;
            let fields = &mut message.as_slice();
            match (number(fields)?, &mut order) {
                (ASK, Order::Write { chooser, .. }) => {
                    let (request, unused) = request(fields)?;
                    let wishes = chooser(request, unused);
                    values += wishes.iter().map(|wish| 1 + wish.text.len()).sum::<usize>();
                    let count = Fields::default().number(wishes.len() as i64);
                    self.send(wishes.iter().fold(count, |all, wish| {
                        all.number(wish.spot.into()).number(wish.value).text(&wish.text)
                    }))?;
                }
                (MATCH, _) => self.send(
                    Fields::default().number(matches_pattern(text(fields)?, text(fields)?).into()),
                )?,
                (RECORD, _) => trace = Some(record(fields)?),
                (ENDED, _) => {
                    let has_passed = matches!(number(fields)?, 0 | 42);
                    return Some(
                        trace
                            .map(|own| Trace { is_accepted: own.is_accepted && has_passed, ..own }),
                    );
                }
                _ => return None,
            }
        }
    }

    fn send(&mut self, fields: Fields) -> Option<()> {
        self.orders.write_all(&Fields::default().text(&fields.0).0).ok()
    }

    fn receive(&mut self, patience: Duration, memory: u64, stop: Stop) -> Option<Vec<u8>> {
        let started = Instant::now();
        loop {
            if let Some(length) = text(&mut self.outputs[2].as_slice()).map(<[u8]>::len) {
                let rest = self.outputs[2].split_off(8 + length);
                let mut message = std::mem::replace(&mut self.outputs[2], rest);
                message.drain(..8);
                return Some(message);
            }
            if cfg!(windows) && !self.process.can_print() {
                self.process.wait(PATIENCE);
                let (status, _) = self.process.end(memory).ok()?;
                return Some(Fields::default().number(ENDED).number(status.code()?.into()).0);
            }
            let is_quiet = !self.process.read(TICK, &mut self.outputs);
            self.outputs[..2].iter_mut().for_each(Vec::clear);
            let is_too_large = || self.process.look(None).is_some_and(|own| own.resident > memory);
            let is_gone = cfg!(unix) && !self.process.can_print();
            if stop() || started.elapsed() > patience || is_gone || is_quiet && is_too_large() {
                return None;
            }
        }
    }
}

fn request(fields: &mut &[u8]) -> Option<(Request, usize)> {
    let [spot, sort, low, high, unused] = [(); 5].map(|()| number(fields));
    let (spot, sort) = (spot?.try_into().ok()?, *SORTS.get(usize::try_from(sort?).ok()?)?);
    let (pattern, name) = (text(fields)?.into(), String::from_utf8_lossy(text(fields)?).into());
    Some((Request { spot, sort, low: low?, high: high?, pattern, name }, unused?.try_into().ok()?))
}

fn record(fields: &mut &[u8]) -> Option<Trace> {
    let (progress, has_read_end) = (number(fields)?, number(fields)?);
    let (input, reads, mut patterns) = (text(fields)?, text(fields)?, text(fields)?);
    let patterns: Vec<Vec<u8>> =
        std::iter::from_fn(|| text(&mut patterns).map(Vec::from)).collect();
    let read = |mut fields: &[u8]| {
        let [place, span, low, high, value] = [(); 5].map(|()| number(&mut fields));
        let (spot, sort) = ((place? >> 8) as u32, *SORTS.get((place? & 0xff) as usize)?);
        Some(Read {
            spot,
            sort,
            start: (span? >> 32) as u32,
            end: span? as u32,
            low: low?,
            high: high?,
            value: value?,
        })
    };
    Some(Trace {
        text: input.into(),
        reads: reads.chunks(40).map(read).collect::<Option<_>>()?,
        patterns,
        progress: progress.cast_unsigned(),
        is_accepted: has_read_end != 0,
    })
}
