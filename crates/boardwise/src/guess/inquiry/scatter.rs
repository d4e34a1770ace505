//! Inputs that are likely to refute a wrong formula, among those that the brute force can answer.
//!
//! Many are drawn, and the formula and its rivals are worked out on each. Those that are asked are
//! spread over its cases, over the borders between them, and over where the rivals differ.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::Budget;
use crate::formula::{Evaluator, Fault, Formula};
use crate::guess::Guess;
use crate::guess::values::At;
use crate::math::factoring::is_prime;

const DRAWN: usize = 700;
const ASKED: usize = 300;
/// Lines of cells that are searched for borders, and their length.
const LINES: usize = 40;
const LINE_LENGTH: i64 = 250;
/// Working out a formula's values must not take longer than asking for them.
const MOST_TIME: Duration = Duration::from_millis(400);

pub struct Space<'a> {
    pub limits: &'a [RangeInclusive<i64>],
    pub table: &'a [RangeInclusive<i64>],
    /// Any input below one of these should be answered in time.
    pub corners: &'a [At],
}

/// Why an input is worth asking.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// The formula has no value there.
    Undefined,
    Rival(usize),
    Border,
    Case(usize),
    Limit,
}

impl Space<'_> {
    /// Small ones tend to come first, as the time may not last for all.
    pub fn challenges(
        &self,
        guess: &Guess,
        is_new: impl Fn(&At) -> bool,
        seed: u64,
        budget: &Budget,
    ) -> Vec<At> {
        let mut random = Rng::with_seed(seed);
        let formula = &guess.formula;
        // In order, a recurrence is stepped through once.
        let drawn: BTreeSet<At> =
            (0..DRAWN).map(|_| self.draw(&mut random)).filter(&is_new).collect();
        let mut groups = self.sort(guess, &drawn, budget);
        let borders = (0..LINES).flat_map(|_| self.borders(formula, &mut random));
        groups.entry(Interest::Border).or_default().extend(borders.filter(&is_new));
        groups.entry(Interest::Limit).or_default().extend(self.ends().into_iter().filter(&is_new));
        groups.values_mut().for_each(|group| random.shuffle(group));

        let mut chosen = BTreeSet::new();
        let in_round = |round| groups.values().filter_map(move |group| group.get(round).copied());
        let mut inputs: Vec<At> =
            (0..ASKED).flat_map(in_round).filter(|&at| chosen.insert(at)).take(ASKED).collect();
        inputs.sort_by_key(size);
        let mut turns: Vec<(usize, At)> =
            (0..).zip(inputs).map(|(rank, at)| (random.usize(rank / 8..=rank), at)).collect();
        turns.sort_unstable();
        turns.into_iter().map(|(_, at)| at).collect()
    }

    fn sort(
        &self,
        guess: &Guess,
        drawn: &BTreeSet<At>,
        budget: &Budget,
    ) -> BTreeMap<Interest, Vec<At>> {
        let deadline = Instant::now() + MOST_TIME;
        let mut own = guess.formula.modest_evaluator(budget);
        let mut rivals: Vec<_> =
            guess.rivals.iter().map(|rival| rival.modest_evaluator(budget)).collect();
        let mut groups: BTreeMap<Interest, Vec<At>> = BTreeMap::new();
        for at in drawn {
            let indices = &at[..self.limits.len()];
            let case = guess.formula.case_at(indices).map(Interest::Case).ok();
            let interest = match (Instant::now() < deadline).then(|| own.value(indices)) {
                Some(Err(Fault::Undefined)) => Some(Interest::Undefined),
                Some(Err(_)) => None,
                Some(Ok(value)) => {
                    let differs = |rival: &mut Evaluator| {
                        rival.value(indices).is_ok_and(|other| other != value)
                    };
                    // The rarest disagreement is the most telling.
                    let rivals =
                        rivals.iter_mut().map(differs).enumerate().filter(|(_, differs)| *differs);
                    let interests = rivals.map(|(rival, _)| Interest::Rival(rival)).chain(case);
                    interests.min_by_key(|own| groups.get(own).map_or(0, Vec::len))
                }
                None => case,
            };
            interest.into_iter().for_each(|own| groups.entry(own).or_default().push(*at));
        }
        groups
    }

    fn corner(&self, random: &mut Rng) -> At {
        *random.choice(self.corners).expect("there is a variable")
    }

    /// Lopsided, or with indices that are equal or multiples of each other.
    fn draw(&self, random: &mut Rng) -> At {
        let corner = self.corner(random);
        let mut at = [0; 3];
        for (axis, limits) in self.limits.iter().enumerate() {
            let own = number(
                random,
                corner[axis].max(*self.table[axis].end()).max(-self.table[axis].start()),
            );
            let other = at[random.usize(..axis.max(1))];
            at[axis] = match random.u8(..8) {
                0 if axis > 0 => other + random.i64(-1..=1),
                1 if axis > 0 => other.saturating_mul(random.i64(2..5)),
                2 if axis > 0 => other / random.i64(2..5),
                3..=5 if *limits.start() < 0 => -own,
                _ => own,
            };
            at[axis] = at[axis].clamp(*limits.start(), corner[axis]);
        }
        at
    }

    /// The cells on both sides of each change of case, along one line.
    fn borders(&self, formula: &Formula, random: &mut Rng) -> Vec<At> {
        let (mut at, axis) = (self.draw(random), random.usize(..self.limits.len()));
        let is_within = |at: &At| {
            self.corners.iter().any(|corner| at.iter().zip(corner).all(|(own, most)| own <= most))
        };
        at[axis] = (at[axis] - LINE_LENGTH / 2).max(*self.limits[axis].start());
        let step =
            |step: i64| std::array::from_fn(|own| at[own] + if own == axis { step } else { 0 });
        let line = (0..LINE_LENGTH).map(step).take_while(is_within);
        let line: Vec<_> =
            line.map(|at| (at, formula.case_at(&at[..self.limits.len()]).ok())).collect();
        let changes = line.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        changes.flatten().map(|(at, _)| *at).collect()
    }

    /// What lies just beyond the table, and just within the reach.
    fn ends(&self) -> Vec<At> {
        let mut ends = Vec::new();
        for corner in self.corners {
            for (axis, table) in self.table.iter().enumerate() {
                let indices = (table.end() + 1..=corner[axis]).take(4).chain([corner[axis] - 1]);
                let with = |index| {
                    std::array::from_fn(|own| if own == axis { index } else { corner[own] })
                };
                ends.extend(indices.filter(|index| self.limits[axis].contains(index)).map(with));
            }
        }
        ends
    }
}

pub fn size(at: &At) -> u128 {
    at.iter().map(|index| u128::from(index.unsigned_abs())).sum()
}

/// From 0 to about `most`: of any length, and often a power, a prime or a number with many divisors.
fn number(random: &mut Rng, most: i64) -> i64 {
    let most = most.max(2);
    let any =
        if random.bool() { random.i64(0..=most) } else { (most as f64).powf(random.f64()) as i64 };
    let beside = random.i64(-1..=1);
    match random.u8(..10) {
        0 | 1 => {
            let base = random.choice([2, 2, 3, 5, 7, 10, 10]).expect("there are bases");
            i64::pow(base, any.max(1).ilog(base)) + beside
        }
        2 => any.isqrt().pow(2) + beside,
        3 => (2..=any).rev().find(|&own| is_prime(own.unsigned_abs())).unwrap_or(any),
        4 => {
            let step = [720_720, 5040, 360, 60, 12].into_iter().find(|&step| step <= any);
            step.map_or(any, |step| any / step * step)
        }
        _ => any,
    }
}
