//! What the runs so far have shown of a validator.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::form::Form;
use super::literals::Literals;
use super::machine::{Machine, Read, Request, Sort, Spot, Trace, Wish};
use super::marks::{Mark, Marks, is_pair, marks};
use crate::generate::habit::below;

/// Valid inputs that are kept to be edited, and the most values in one.
const MOST_KEPT: usize = 300;
const MOST_READS_KEPT: usize = 3000;

/// What a number does to the rest of the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// It says how many values follow.
    Counter,
    /// Some of those are counters too, as in test cases.
    OuterCounter,
}

#[derive(Default)]
pub struct Lore {
    pub literals: Literals,
    pub valid: Vec<Trace>,
    /// Of the spots that have been probed.
    pub roles: FxHashMap<Spot, Role>,
    /// The counter that says how long the list at a spot is, and what to add to it.
    pub lengths: FxHashMap<Spot, (Spot, i64)>,
    /// For a spot whose value has a like one after it on its line: that one's spot, and how much
    /// higher its range ends.
    pub partners: FxHashMap<Spot, (Spot, i64)>,
    /// The last line of every valid input, such as `0 0`.
    ending: Vec<Wish>,
    has_any_ending: bool,
    accepted_spots: FxHashSet<Spot>,
    /// Those of them where a text is read.
    pub text_spots: FxHashSet<Spot>,
    /// Those of the numbers at each spot, unless they have varied.
    bounds: FxHashMap<Spot, Option<[i64; 2]>>,
    allowed: Marks,
    /// How many rejected inputs have had each mark that no valid one has.
    suspects: BTreeMap<(Spot, Mark), usize>,
}

impl Lore {
    pub fn new(literals: Literals) -> Self {
        Self { literals, ..Self::default() }
    }

    pub fn is_counter(&self, spot: Spot) -> bool {
        self.roles.get(&spot).is_some_and(|role| *role != Role::Value)
    }

    pub fn marks(&self, trace: &Trace) -> Marks {
        marks(trace, &self.literals, |spot| self.is_counter(spot))
    }

    /// The marks that valid inputs seem never to have.
    pub fn laws(&self) -> impl Iterator<Item = (Spot, Mark)> {
        let is_law = |((spot, mark), count): &(&(Spot, Mark), &usize)| {
            // A vertex is one of a few values only while the graph is small.
            let is_accident = mark.is_of_one_value() && self.bounds.get(spot) == Some(&None);
            **count >= 2 && self.accepted_spots.contains(spot) && !is_accident
        };
        self.suspects.iter().filter(is_law).map(|(law, _)| *law)
    }

    pub fn ending(&self) -> &[Wish] {
        if self.valid.len() >= 3 { &self.ending } else { &[] }
    }

    pub fn note(&mut self, machine: &dyn Machine, trace: &Trace, random: &mut Rng) {
        for pair in trace.reads.windows(2).take(MOST_READS_KEPT) {
            let more = pair[1].high.saturating_sub(pair[0].high);
            if is_pair(trace, &pair[0], &pair[1]) && (0..=1).contains(&more) {
                self.partners.entry(pair[0].spot).or_insert((pair[1].spot, more));
            }
        }
        for read in trace.reads.iter().take(MOST_READS_KEPT).filter(|read| !read.sort.is_text()) {
            let bounds = [read.low, read.high];
            self.bounds.entry(read.spot).or_insert(Some(bounds)).take_if(|own| *own != bounds);
        }
        let is_kept = trace.is_accepted && trace.reads.len() <= MOST_READS_KEPT;
        if trace.is_accepted {
            self.probe_new_spots(machine, trace);
            self.accepted_spots.extend(trace.reads.iter().map(|read| read.spot));
            let texts = trace.reads.iter().filter(|read| read.sort.is_text());
            self.text_spots.extend(texts.map(|read| read.spot));
        }
        for mark in self.marks(trace) {
            if trace.is_accepted {
                self.suspects.remove(&mark);
                self.allowed.insert(mark);
            } else if !self.allowed.contains(&mark) {
                *self.suspects.entry(mark).or_default() += 1;
            }
        }
        if is_kept && self.valid.iter().all(|known| known.text != trace.text) {
            self.note_ending(trace);
            // The first are the problem's own examples.
            if self.valid.len() == MOST_KEPT {
                self.valid.swap_remove(MOST_KEPT / 10 + below(random, MOST_KEPT * 9 / 10));
            }
            self.valid.push(trace.clone());
        }
    }

    fn note_ending(&mut self, trace: &Trace) {
        let start = trace.reads.iter().rposition(|read| trace.starts_line(read)).unwrap_or(0);
        let ending: Vec<Wish> = trace.reads[start..].iter().map(|read| trace.wish(read)).collect();
        if !std::mem::replace(&mut self.has_any_ending, true) {
            self.ending = ending;
        } else if self.ending != ending {
            self.ending.clear();
        }
    }

    /// Raises one number at each spot of unknown role, and sees whether more is then read.
    fn probe_new_spots(&mut self, machine: &dyn Machine, trace: &Trace) {
        const LEAST_STEP: i64 = 3;
        const STEP: i64 = 7;
        let mut seen = FxHashSet::default();
        for read in trace.reads.iter().filter(|read| seen.insert(read.spot)) {
            let step = read.high.saturating_sub(read.value).min(STEP);
            // Raising the 0 that ends an input would make any number look like a counter.
            let is_ending = read.value <= 0 && read.low >= -1;
            if self.roles.contains_key(&read.spot)
                || read.sort != Sort::Integer
                || step < LEAST_STEP
                || is_ending
            {
                continue;
            }
            let [(before, _), (after, is_whole)] =
                [0, step].map(|step| demands(machine, trace, read, step));
            let earlier = |spot: &Spot| before.get(spot).copied().unwrap_or_default();
            let growth = |spot: &Spot| after[spot].values - earlier(spot).values;
            let is_as_long = |spot: &Spot| after[spot].requests - earlier(spot).requests == step;
            let grown: Vec<Spot> = after.keys().copied().filter(|spot| growth(spot) > 0).collect();
            // A validator may crash or hang on the first value that it would have rejected.
            let is_counter =
                grown.iter().map(growth).sum::<i64>() >= if is_whole { LEAST_STEP } else { 1 };
            self.roles.insert(read.spot, if is_counter { Role::Counter } else { Role::Value });
            for &spot in grown.iter().filter(|spot| is_as_long(spot) || !is_whole) {
                let rest = trace.reads.iter().skip_while(|own| own.spot != read.spot).skip(1);
                let listed =
                    rest.take_while(|own| own.spot != read.spot).filter(|own| own.spot == spot);
                let more = listed.count() as i64 - read.value;
                self.lengths.insert(spot, (read.spot, if more.abs() <= 2 { more } else { 0 }));
            }
        }
        for (spot, (counter, _)) in &self.lengths {
            if self.is_counter(*spot) {
                self.roles.insert(*counter, Role::OuterCounter);
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Demand {
    requests: i64,
    /// Numbers, or the least letters of texts.
    values: i64,
}

/// What each spot asks for, when `raised` is so much higher and all other
/// values are as in the trace, the last at each spot being repeated. With whether the run came to its end.
fn demands(
    machine: &dyn Machine,
    trace: &Trace,
    raised: &Read,
    step: i64,
) -> (BTreeMap<Spot, Demand>, bool) {
    let mut queues: FxHashMap<Spot, VecDeque<Wish>> = FxHashMap::default();
    for read in &trace.reads {
        queues.entry(read.spot).or_default().push_back(trace.wish(read));
    }
    queues.get_mut(&raised.spot).expect("it is one of the reads")[0].value += step;
    let (mut demands, mut left) = (BTreeMap::new(), 20 * trace.reads.len() + 500);
    let record = machine.write(true, &mut |Request { spot, sort, pattern, .. }, _| {
        let letters = if sort.is_text() { Form::of(&pattern).least_length() } else { 0 };
        let demand: &mut Demand = demands.entry(spot).or_default();
        demand.requests += 1;
        demand.values += letters.max(1) as i64;
        left -= 1;
        let queue = queues
            .entry(spot)
            .or_insert_with(|| [Wish { spot, value: 1, text: b"1".into() }].into());
        let mut wish = if queue.len() > 1 { queue.pop_front() } else { queue.front().cloned() };
        // A validator may index a row as far as its pattern has promised.
        wish.iter_mut()
            .filter(|wish| sort.is_text() && wish.text.len() < letters)
            .for_each(|wish| wish.text.resize(letters, wish.text.last().copied().unwrap_or(b'1')));
        wish.into_iter().filter(|_| left > 0).collect()
    });
    (demands, record.is_some() || left == 0)
}
