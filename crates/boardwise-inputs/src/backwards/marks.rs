//! What can be said of the values at a spot. A mark that only rejected inputs have is a law.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edges::Edges;
use super::literals::{Literals, is_numeral};
use super::machine::{Read, Sort, Spot, Trace};
use super::spelling::{self, Class, Position};

/// Numbers with a wider range than this are not told apart one by one.
const FEW: i64 = 12;
/// A longer input is known by its start.
const MOST_READS: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    /// A value or length compares so with the last at that spot, which may be its own.
    Order(Spot, Ordering),
    Repeat,
    /// This value and the one before it on its line have come before, in either order.
    RepeatedPair,
    /// Such pairs, as edges, close a cycle.
    Cycle,
    /// They leave some vertices apart.
    Split,
    /// Followed from their first end to their second, they close a cycle.
    DirectedCycle,
    /// Followed so, they leave some vertex with no way to another.
    OneWay,
    /// A number or a letter.
    Has(i64),
    HasMany(i64),
    Lacks(i64),
    Parity(i64),
    NoNumeral,
    /// A text is none of the validator's literals.
    Unquoted,
    /// A text is no numeral, and is in no earlier list either.
    Novel,
    Letter(Position, Class),
    RepeatedLetter,
    /// A number occurs more or less often than the count at that spot says.
    Miscounted(i64, Spot),
}

impl Mark {
    pub fn is_of_one_value(self) -> bool {
        matches!(self, Self::Has(_) | Self::HasMany(_) | Self::Lacks(_) | Self::Miscounted(..))
    }
}

pub type Marks = FxHashSet<(Spot, Mark)>;

/// The values at one spot since a count before it was last read: those of one test case or row.
#[derive(Default)]
struct List<'a> {
    last: Option<i64>,
    seen: FxHashSet<&'a [u8]>,
    tally: FxHashMap<i64, usize>,
    /// What it might have held.
    options: Vec<i64>,
    /// The counts before it, if it is of a few kinds of numbers.
    counts: Vec<(Spot, i64)>,
    edges: Edges,
}

impl List<'_> {
    fn close(self, mark: &mut impl FnMut(Mark)) {
        for (&value, &count) in &self.tally {
            mark(Mark::Has(value));
            if count > 1 {
                mark(Mark::HasMany(value));
            }
        }
        let missing = self.options.iter().filter(|option| !self.tally.contains_key(option));
        missing.for_each(|&option| mark(Mark::Lacks(option)));
        for &(spot, count) in &self.counts {
            let times = |option: &i64| self.tally.get(option).map_or(0, |&times| times as i64);
            let others = self.options.iter().filter(|option| times(option) != count);
            others.for_each(|&option| mark(Mark::Miscounted(option, spot)));
        }
        self.edges.close(mark);
    }
}

pub fn is_narrow(low: i64, high: i64) -> bool {
    high.saturating_sub(low) <= FEW
}

/// Whether two values that follow each other may be the ends of an edge, or a point.
pub fn is_pair(trace: &Trace, first: &Read, second: &Read) -> bool {
    [first.sort, second.sort] == [Sort::Integer; 2]
        && first.spot != second.spot
        && !trace.starts_line(second)
}

pub fn marks(trace: &Trace, literals: &Literals, is_counter: impl Fn(Spot) -> bool) -> Marks {
    let mut marks = Marks::default();
    let mut lists: Vec<(Spot, List)> = Vec::new();
    let reads = &trace.reads[..trace.reads.len().min(MOST_READS)];
    for (place, read) in reads.iter().enumerate().filter(|(_, read)| read.sort != Sort::End) {
        let own = lists.iter().position(|(spot, _)| *spot == read.spot).unwrap_or_else(|| {
            lists.push((read.spot, List::default()));
            lists.len() - 1
        });
        for (spot, list) in lists[own + 1..].iter_mut().filter(|_| is_counter(read.spot)) {
            std::mem::take(list).close(&mut |mark| marks.extend([(*spot, mark)]));
        }

        let mut mark = |mark| marks.extend([(read.spot, mark)]);
        for (spot, list) in &lists {
            list.last.inspect(|last| mark(Mark::Order(*spot, read.value.cmp(last))));
        }
        let text = trace.text_of(read);
        let is_novel =
            read.sort.is_text() && lists[..own].iter().all(|(_, list)| !list.seen.contains(text));
        let list = &mut lists[own].1;
        list.last = Some(read.value);
        if !list.seen.insert(text) {
            mark(Mark::Repeat);
        }
        mark(Mark::Parity(read.value.rem_euclid(2)));
        if read.sort.is_text() {
            text.iter().for_each(|&letter| *list.tally.entry(letter.into()).or_default() += 1);
            list.options = literals.letters.iter().map(|&letter| letter.into()).collect();
            let is_quoted = literals.words.iter().any(|word| word == text);
            let unusual = [
                (!is_numeral(text), Mark::NoNumeral),
                (!is_numeral(text) && is_novel, Mark::Novel),
                (!is_quoted, Mark::Unquoted),
            ];
            spelling::marks(text).for_each(&mut mark);
            unusual.into_iter().filter(|(holds, _)| *holds).for_each(|(_, own)| mark(own));
        } else if is_narrow(read.low, read.high) {
            let counters = lists[..own].iter().filter(|(spot, _)| is_counter(*spot));
            let counts = counters.filter_map(|(spot, list)| Some((*spot, list.last?))).collect();
            let list = &mut lists[own].1;
            list.counts = counts;
            *list.tally.entry(read.value).or_default() += 1;
            list.options = (read.low..=read.high).collect();
        }
        if let Some(before) = reads[..place].last().filter(|before| is_pair(trace, before, read)) {
            lists[own].1.edges.add(before, read, &mut mark);
        }
    }
    for (spot, list) in lists.into_iter().filter(|_| reads.len() == trace.reads.len()) {
        list.close(&mut |mark| marks.extend([(spot, mark)]));
    }
    marks
}
