//! Every input in turn, from the least.
//!
//! An input's level is the number of steps from the least input to it, where a step raises one
//! value to the next magnitude that is allowed there. Levels are finite even where sizes are not:
//! a list of one number can have 10^9 values before the list of two begins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::fill::{Stuck, Wishes, fill};
use super::room::{Direction, GaveUp, Room};
use super::space::Space;
use crate::shape::{Input, Size};
use crate::shape::{Kind, Loop, MOST_VALUES};

/// Values written since the last valid input, after which the rest are given up on.
const MOST_FRUITLESS_WORK: usize = 300_000;
const MOST_BRANCHES: usize = 500_000;

/// The inputs that begin with the first `shared` values of `earlier`, and then `value`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    level: usize,
    /// Keeps the order within a level fixed.
    serial: usize,
    earlier: Arc<[i128]>,
    shared: usize,
    value: Option<i128>,
}

/// Yields each input with its level, the lowest level first.
pub struct Tiny<'a> {
    space: &'a Space,
    /// Leaves out inputs with more values, or a greater sum, than these.
    most: Option<Most>,
    branches: BinaryHeap<Reverse<Branch>>,
    serial: usize,
    /// Whether no input has been passed over so far.
    is_complete: bool,
}

#[derive(Clone, Copy)]
struct Most {
    count: usize,
    sum: i128,
}

impl<'a> Tiny<'a> {
    pub(crate) fn new(space: &'a Space) -> Self {
        let root = Branch { level: 0, serial: 0, earlier: Arc::new([]), shared: 0, value: None };
        Self { space, most: None, branches: [Reverse(root)].into(), serial: 0, is_complete: true }
    }

    /// All the rest, in order of size, if they are at most `most` and none is passed over.
    pub fn all(mut self, most: usize) -> Option<Vec<Input>> {
        // Large inputs are never few.
        let mut values_left = MOST_VALUES as usize / 10;
        let mut inputs = Vec::new();
        for (_, input) in self.by_ref() {
            values_left = values_left.checked_sub(input.size.count)?;
            inputs.push(input);
            if inputs.len() > most {
                return None;
            }
        }
        inputs.sort_by(|one, other| one.size.cmp(&other.size));
        self.is_complete.then_some(inputs)
    }

    /// The next whole levels, up to `most` inputs, in order of size. A level that is too large by
    /// itself is cut.
    pub fn batch(&mut self, most: usize) -> Vec<Input> {
        let mut inputs: Vec<(usize, Input)> = Vec::new();
        let mut values = 0;
        while inputs.len() < most && values < MOST_VALUES as usize / 10 {
            let Some((level, input)) = self.next() else { break };
            values += input.size.count;
            inputs.push((level, input));
        }
        inputs.sort_by(|(_, one), (_, other)| one.size.cmp(&other.size));
        inputs.into_iter().map(|(_, input)| input).collect()
    }

    fn follow(&mut self, branch: &Branch) -> (Result<Input, Stuck>, usize) {
        let mut path = Path {
            branch,
            most: self.most,
            values: Vec::new(),
            forks: Vec::new(),
            count: 0,
            sum: 0,
            has_given_up: false,
            has_too_many: false,
        };
        let filled = fill(self.space, &mut path, MOST_VALUES / 10);
        let is_known_outcome = matches!(filled, Ok(_) | Err(Stuck::DeadEnd(_)));
        // An input that is too large to write is also past any bound on its count.
        let is_past_most = self.most.is_some() && filled.as_ref().err() == Some(&Stuck::TooLarge);
        self.is_complete &= !path.has_given_up && (is_known_outcome || is_past_most);

        // Other values in the same structure would be too many as well.
        if (path.has_too_many || is_past_most) && self.space.has_free_structure() {
            path.forks.retain(|fork| fork.is_structural);
        }
        let earlier: Arc<[i128]> = path.values.into();
        for fork in path.forks {
            if self.branches.len() >= MOST_BRANCHES {
                self.is_complete = false;
                break;
            }
            self.serial += 1;
            self.branches.push(Reverse(Branch {
                level: branch.level + fork.steps,
                serial: self.serial,
                earlier: earlier.clone(),
                shared: fork.place,
                value: Some(fork.value),
            }));
        }
        (filled, earlier.len())
    }
}

impl Iterator for Tiny<'_> {
    type Item = (usize, Input);

    fn next(&mut self) -> Option<Self::Item> {
        let mut work = 0;
        while work < MOST_FRUITLESS_WORK {
            let Reverse(branch) = self.branches.pop()?;
            match self.follow(&branch) {
                (Ok(input), _) => return Some((branch.level, input)),
                (Err(_), written) => work += written + 1,
            }
        }
        self.branches.clear();
        self.is_complete = false;
        None
    }
}

/// The inputs below `size`, smallest first, and whether they are all of them. If there are more
/// than `most`, it tries for those with no greater sum either, and otherwise gives none.
pub fn smaller_than(space: &Space, size: &Size, most: usize) -> (Vec<Input>, bool) {
    let within =
        |count, sum| Tiny { most: Some(Most { count, sum }), ..Tiny::new(space) }.all(most);
    let Some(mut inputs) = within(size.count, size.sum) else { return (Vec::new(), false) };
    let shorter = within(size.count.saturating_sub(1), i128::MAX);
    let is_complete = shorter.is_some();
    inputs.extend(shorter.into_iter().flatten().filter(|input| input.size.sum > size.sum));
    inputs.retain(|input| input.size < *size);
    inputs.sort_by(|one, other| one.size.cmp(&other.size));
    (inputs, is_complete)
}

/// Another value that a place could have had.
struct Fork {
    place: usize,
    value: i128,
    steps: usize,
    /// Whether it is a count, a length or a type, on which the number of values depends.
    is_structural: bool,
}

/// Follows a branch, then takes the least value everywhere, noting the next one as it goes.
struct Path<'a> {
    branch: &'a Branch,
    most: Option<Most>,
    values: Vec<i128>,
    forks: Vec<Fork>,
    count: usize,
    sum: i128,
    has_given_up: bool,
    has_too_many: bool,
}

impl Path<'_> {
    /// The first allowed value after `previous` in the order 0, −1, 1, −2, 2, ...
    fn after(&mut self, room: &mut Room, previous: Option<i128>) -> Option<i128> {
        let (down_from, up_from) = match previous {
            None => (-1, 0),
            Some(negative @ ..0) => (negative - 1, -negative),
            Some(other) => (-other - 1, other + 1),
        };
        let found = [(down_from, Direction::Down), (up_from, Direction::Up)].map(|(from, way)| {
            room.next_allowed(from, way).unwrap_or_else(|GaveUp| {
                self.has_given_up = true;
                None
            })
        });
        found
            .into_iter()
            .flatten()
            .min_by_key(|value| value.abs())
            .filter(|&next| self.fits(room, next))
    }

    fn fits(&self, room: &Room, value: i128) -> bool {
        let Some(most) = self.most else { return true };
        let var = &room.space.shape.vars[room.var];
        let (count, sum) = match var.kind {
            Kind::Length | Kind::Count => (value, 0),
            Kind::Symbol => (1, 0),
            Kind::Integer | Kind::Decimal { .. } => (1, value.abs()),
        };
        self.count as i128 + count <= most.count as i128 && self.sum + sum <= most.sum
    }

    /// Whether this value of a counter, and so any greater one, makes a list of too many values.
    fn is_too_long(&self, room: &Room, value: i128) -> bool {
        let shape = &room.space.shape;
        let is_too_long = |(id, repeat): (usize, &Loop)| {
            let (counter, offset) = repeat.last.split_offset();
            let mut inside = shape.vars.iter().filter(|var| var.loops.last() == Some(&id));
            let is_always_read = repeat.depth == room.loops.len()
                && inside.any(|var| var.only_in.is_none() && var.kind.is_printed());
            let rows = repeat.first.as_number().map(|first| value + offset - first + 1);
            counter.and_then(|counter| counter.as_var()) == Some(room.var)
                && is_always_read
                && rows.zip(self.most).is_some_and(|(rows, most)| rows > most.count as i128)
        };
        shape.loops.iter().enumerate().any(is_too_long)
    }
}

impl Wishes for Path<'_> {
    fn pick(&mut self, room: &mut Room) -> Option<i128> {
        let place = self.values.len();
        let value = if place < self.branch.shared {
            self.branch.earlier[place]
        } else {
            let given = self.branch.value.filter(|_| place == self.branch.shared);
            let is_counted = room.space.shape.vars[room.var].kind.is_printed();
            self.has_too_many =
                is_counted && self.most.is_some_and(|most| self.count >= most.count);
            let value = given.or_else(|| self.after(room, None))?;
            let is_too_long = self.is_too_long(room, value);
            if let Some(next) = self.after(room, Some(value)).filter(|_| !is_too_long) {
                let steps = usize::from(next.abs() > value.abs());
                self.forks.push(Fork {
                    place,
                    value: next,
                    steps,
                    is_structural: room.space.is_structural(room.var),
                });
            }
            value
        };
        match room.space.shape.vars[room.var].kind {
            Kind::Length | Kind::Count => {}
            Kind::Symbol => self.count += 1,
            Kind::Integer | Kind::Decimal { .. } => {
                self.count += 1;
                self.sum = self.sum.saturating_add(value.abs());
            }
        }
        self.values.push(value);
        Some(value)
    }
}
