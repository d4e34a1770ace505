//! Validators run backwards, held against descriptions of the same inputs.

use std::collections::VecDeque;

use super::read;
use crate::{
    Backwards, Chooser, Input, Lines, Machine, Read, Request, Sort, Spot, Supply, Trace, Wish,
};

/// One run of a validator, in either direction.
struct Tape<'a> {
    trace: Trace,
    next: Box<dyn FnMut(Request) -> Option<i64> + 'a>,
    is_lenient: bool,
}

impl Tape<'_> {
    fn int(&mut self, spot: Spot, low: i64, high: i64, after: u8) -> Option<i64> {
        let sort = Sort::Integer;
        let value = (self.next)(Request {
            spot,
            sort,
            low,
            high,
            pattern: Vec::new(),
            name: String::new(),
        })?;
        let start = self.trace.text.len() as u32;
        self.trace.text.extend(value.to_string().bytes());
        let end = self.trace.text.len() as u32;
        self.trace.text.push(after);
        self.trace.reads.push(Read { spot, sort, start, end, low, high, value });
        self.ensure((low..=high).contains(&value)).map(|()| value)
    }

    fn ensure(&mut self, holds: bool) -> Option<()> {
        self.trace.progress += u64::from(holds);
        (holds || self.is_lenient).then_some(())
    }
}

pub struct Validator(fn(&mut Tape) -> Option<()>);

impl Validator {
    fn run(&self, is_lenient: bool, next: impl FnMut(Request) -> Option<i64>) -> Trace {
        let mut tape = Tape { trace: Trace::default(), next: Box::new(next), is_lenient };
        tape.trace.is_accepted = self.0(&mut tape).is_some();
        tape.trace
    }
}

impl Machine for Validator {
    fn write(&self, is_lenient: bool, chooser: Chooser) -> Option<Trace> {
        let mut wishes: VecDeque<Wish> = VecDeque::new();
        Some(self.run(is_lenient, |request| {
            let (low, high) = (request.low, request.high);
            if wishes.front().is_none_or(|wish| wish.spot != request.spot) {
                wishes = chooser(request, wishes.len()).into();
            }
            Some(wishes.pop_front()?.value.min(high).max(low))
        }))
    }

    fn read(&self, text: &[u8]) -> Option<Trace> {
        let mut words = str::from_utf8(text).ok()?.split_whitespace();
        let trace = self.run(false, |_| words.next()?.parse().ok());
        Some(Trace { is_accepted: trace.is_accepted && trace.text == text, ..trace })
    }

    fn is_stopped(&self) -> bool {
        false
    }
}

fn distinct_list(tape: &mut Tape) -> Option<()> {
    let (count, mut seen) = (tape.int(0, 1, 3000, b'\n')?, std::collections::HashSet::new());
    (1..=count).try_for_each(|place| {
        let value = tape.int(1, 1, 1_000_000, if place < count { b' ' } else { b'\n' })?;
        tape.ensure(seen.insert(value))
    })
}

fn tree(tape: &mut Tape) -> Option<()> {
    let count = tape.int(0, 2, 3000, b'\n')?;
    let mut parts: Vec<i64> = (0..=count).collect();
    (1..count).try_for_each(|_| {
        let ends = [tape.int(1, 1, count, b' ')?, tape.int(2, 1, count, b'\n')?];
        let [one, other] = ends.map(|end| parts[end as usize]);
        parts.iter_mut().filter(|part| **part == one).for_each(|part| *part = other);
        tape.ensure(one != other)
    })
}

/// Each validator, with a description of its inputs.
pub fn validators() -> [(Backwards<Validator>, &'static str); 2] {
    [
        (
            Validator(distinct_list),
            "N / A_1 ... A_N / 1 <= N <= 3000 / 1 <= A_i <= 10^6 / A_i are distinct.",
        ),
        (
            Validator(tree),
            "N / u_1 v_1 / ... / u_{N-1} v_{N-1} / 2 <= N <= 3000 / 1 <= u_i, v_i <= N / The graph is a tree.",
        ),
    ]
    .map(|(validator, text)| (Backwards::new(validator, ""), text))
}

#[test]
fn drawn_inputs_fit_the_description_and_shrink_as_far_as_its_own() {
    for (backwards, text) in validators() {
        let description = read(text);
        let parsed = |input: &Input| description.parse(input.text(), Lines::AsDescribed);
        let drawn: Vec<Input> = backwards.growing(7, Box::new(|size| size < 60)).take(80).collect();
        assert!(drawn.len() == 80 && drawn.iter().all(|input| parsed(input).is_ok()), "{text}");

        for (seed, failing) in (0..).zip(drawn.iter().filter(|own| own.size().count > 12).take(6)) {
            let least = 4 + seed;
            let mut fails = |input: &Input| parsed(input).is_ok() && input.size().count >= least;
            let plain = description.shrink(parsed(failing).unwrap(), &mut fails).input;
            let shrunk = backwards.shrink(failing.clone(), &mut fails).input;
            assert!(fails(&shrunk), "{}", shrunk.text());
            assert_eq!(shrunk.size().count, plain.size().count, "{}", shrunk.text());
        }
    }
}
