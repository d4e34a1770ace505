//! Writes one input, value by value.

use super::room::Room;
use super::space::Space;
use super::ways::open_ways;
use crate::shape::Expr;
use crate::shape::Gap;
use crate::shape::Input;
use crate::shape::LARGEST_VALUE;
use crate::shape::{Item, LoopId, MOST_VALUES, VarId};

const MOST_TRIES_OF_A_ROW: usize = 100;

/// Chooses the values of an input.
pub trait Wishes {
    /// A value that `room` allows, or `None` to give up.
    fn pick(&mut self, room: &mut Room) -> Option<i128>;

    /// A value that needs no room worked out, as it is part of a list that was planned to be valid.
    fn planned(&mut self, _: VarId) -> Option<i128> {
        None
    }

    /// Told at the start of each row of a loop.
    fn begin_row(&mut self, _: LoopId) {}

    /// Whether to open a way through a grid that needs one and came out without.
    fn opens_ways(&self) -> bool {
        false
    }

    /// Whether to write a row again, after it came to a dead end.
    fn retries_row(&mut self) -> bool {
        false
    }
}

/// Why no input came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuck {
    /// No value was left, or the validator refused the whole, because of this sentence if known.
    DeadEnd(Option<usize>),
    /// Nothing bounds this variable; above if `is_open_above`, and otherwise below.
    Unbounded {
        var: VarId,
        is_open_above: bool,
    },
    TooLarge,
}

/// An input of at most `most_values` values, rows written twice included.
pub fn fill(space: &Space, wishes: &mut impl Wishes, most_values: i128) -> Result<Input, Stuck> {
    let values_left = most_values.min(MOST_VALUES);
    let mut filler = Filler { room: Room::new(space), wishes, path: Vec::new(), values_left };
    filler.items(&space.shape.layout)?;
    let mut values = filler.room.estimator.values;
    if wishes.opens_ways() {
        open_ways(space, &mut values);
    }
    Input::validated(&space.shape, values).map_err(|(rule, gap)| match gap {
        Some(Gap::TooCostly) => Stuck::TooLarge,
        _ => Stuck::DeadEnd(rule.sentence),
    })
}

struct Filler<'a, W> {
    room: Room<'a>,
    wishes: &'a mut W,
    path: Vec<i128>,
    values_left: i128,
}

impl<W: Wishes> Filler<'_, W> {
    fn items(&mut self, items: &[Item]) -> Result<(), Stuck> {
        for item in items {
            match item {
                Item::Value(var) => self.value(*var)?,
                Item::Repeat(id, body) => self.repeat(*id, body)?,
                Item::Choice(tag, variants) => {
                    let tag = self.room.estimator.values.get(*tag, &self.path);
                    let variant = variants.iter().find(|(own, _)| Some(*own) == tag);
                    self.items(&variant.expect("a rule lists the types").1)?;
                }
                Item::EndLine => {}
            }
        }
        Ok(())
    }

    fn value(&mut self, var: VarId) -> Result<(), Stuck> {
        self.values_left -= 1;
        if self.values_left < 0 {
            return Err(Stuck::TooLarge);
        }
        if let Some(value) = self.wishes.planned(var) {
            self.room.estimator.values.set(var, &self.path, value);
            return Ok(());
        }
        self.room.open(var, &self.path);
        let span = self.room.span;
        if !span.is_empty() && span.abs().high > LARGEST_VALUE {
            return Err(Stuck::Unbounded { var, is_open_above: span.high > LARGEST_VALUE });
        }
        let picked = if span.is_empty() { None } else { self.wishes.pick(&mut self.room) };
        let rules = &self.room.space.shape.rules;
        let dead_end = Stuck::DeadEnd(self.room.blame.and_then(|rule| rules[rule].sentence));
        self.room.write(picked.ok_or(dead_end)?, &self.path);
        Ok(())
    }

    fn repeat(&mut self, id: LoopId, body: &[Item]) -> Result<(), Stuck> {
        let repeat = &self.room.space.shape.loops[id];
        self.room.point_at(VarId::MAX, &self.path);
        let (Some(first), Some(last)) =
            (self.room.known(&repeat.first), self.room.known(&repeat.last))
        else {
            return Err(Stuck::TooLarge);
        };
        // A loop that is as long in each row foretells the size of the whole.
        let is_regular = !repeat.last.contains(|part| matches!(part, Expr::Index(_)));
        let rows_left = self.room.loops.iter().zip(&self.path).map(|((_, last), at)| last - at + 1);
        let times = if is_regular { rows_left.max().unwrap_or(1) } else { 1 };
        let count = (last - first + 1).max(0);
        if count.saturating_mul(times) > self.values_left || first.abs() > MOST_VALUES {
            return Err(Stuck::TooLarge);
        }

        self.room.loops.push((first, last));
        let filled = (first..=last).try_for_each(|index| {
            self.path.push(index);
            let filled = self.row(id, body);
            self.path.pop();
            filled
        });
        self.room.loops.pop();
        filled
    }

    fn row(&mut self, id: LoopId, body: &[Item]) -> Result<(), Stuck> {
        let mut tries = 0;
        loop {
            self.wishes.begin_row(id);
            let left_before = self.values_left;
            let filled = self.items(body);
            // A row with no values must cost something too, or there could be 10^18 of them.
            self.values_left = self.values_left.min(left_before - 1);
            tries += 1;
            let is_dead_end = matches!(filled, Err(Stuck::DeadEnd(_)));
            // One value alone has been searched through already.
            let is_worth_retrying =
                !matches!(body, [Item::Value(_)]) && tries < MOST_TRIES_OF_A_ROW;
            if !(is_dead_end && is_worth_retrying && self.wishes.retries_row()) {
                return filled;
            }
            self.erase_row(id);
        }
    }

    fn erase_row(&mut self, id: LoopId) {
        let shape = &self.room.space.shape;
        for (var, own) in shape.vars.iter().enumerate() {
            if own.loops.contains(&id) {
                self.room.estimator.values.clear(var, &self.path);
            }
        }
        self.room.estimator.forget_sums();
        self.room.forget_tuples_within(shape.loops[id].depth);
    }
}
