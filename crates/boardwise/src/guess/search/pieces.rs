//! Formulas in several pieces: a minimum, a maximum, or cases with conditions.
//!
//! A simple expression that gives many cells is peeled off, and the other cells are a smaller task.
//! The two are joined by `min` or `max` if that fits, and otherwise by a condition that is searched
//! for. A few expressions are tried at each of a few depths. Tested by
//! `conditions_come_back_from_their_values`.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::bank::{Bank, LANES};
use super::conditions;
use super::task::{Cell, Task};
use super::whole::{self, Effort};
use crate::budget::{Budget, Stop};
use crate::formula::{Case, Condition, Expr};
use crate::guess::evidence::length;
use crate::guess::values::At;

/// How many expressions are peeled off in turn, at each depth.
const BREADTHS: [usize; 3] = [4, 2, 2];
/// A piece that is not constant gives at least this many cells.
const LEAST_CELLS: usize = 6;
/// Searches for a condition are the dear part.
const MOST_SEPARATIONS: usize = 10;

pub struct Pieces<'a> {
    /// Words have no arithmetic, so each piece is one of them.
    are_words: bool,
    separations: usize,
    budget: &'a Budget,
}

/// The shortest cases that are found with a length below `limit`.
pub fn shortest(
    task: &Task,
    are_words: bool,
    limit: u32,
    budget: &Budget,
) -> Result<Option<Vec<Case>>, Stop> {
    Pieces { are_words, separations: 0, budget }.split(task, 0, limit)
}

impl Pieces<'_> {
    fn solve(&mut self, task: &Task, depth: usize, limit: u32) -> Result<Option<Vec<Case>>, Stop> {
        let first = &task.cells[0].value;
        if task.cells.iter().all(|cell| cell.value == *first) {
            return Ok(Some(vec![Case::always(Expr::Int(first.clone()))]));
        }
        if !self.are_words && task.cells.len() >= LEAST_CELLS {
            let effort = if depth == 1 { Effort::FAIR.halved() } else { Effort::QUICK };
            // An expression about as long as the values themselves would only repeat them.
            let limit = limit.min(2 * task.cells.len() as u32);
            if let Some(expr) = whole::shortest(task, limit, effort, self.budget)? {
                return Ok(Some(vec![Case::always(expr)]));
            }
        }
        self.split(task, depth, limit)
    }

    fn split(
        &mut self,
        task: &Task,
        depth: usize,
        mut limit: u32,
    ) -> Result<Option<Vec<Case>>, Stop> {
        let Some(&breadth) = BREADTHS.get(depth) else { return Ok(None) };
        let mut best = None;
        for piece in self.common_pieces(task)?.into_iter().take(breadth) {
            let (own, others): (Vec<Cell>, Vec<Cell>) =
                task.cells.iter().cloned().partition(|cell| task.gives(&piece, cell));
            let Some(left) = limit.checked_sub(length::of_expr(&piece, task.variables)) else {
                continue;
            };
            let rest = match others.is_empty() {
                true => continue,
                false => task.with_cells(others),
            };
            let Some(cases) = self.solve(&rest, depth + 1, left)? else { continue };
            if let Some(joined) = self.join(task, piece, &own, cases, &rest)?
                && length::of_cases(&joined, task.variables) < limit
            {
                limit = length::of_cases(&joined, task.variables);
                best = Some(joined);
            }
        }
        Ok(best)
    }

    /// `piece` gives the cells `own`, and `cases` give the `rest`.
    fn join(
        &mut self,
        task: &Task,
        piece: Expr,
        own: &[Cell],
        cases: Vec<Case>,
        rest: &Task,
    ) -> Result<Option<Vec<Case>>, Stop> {
        let gives = |cases: &[Case], cell: &Cell| {
            Case::applying(cases, &cell.at).is_ok_and(|index| task.gives(&cases[index].value, cell))
        };
        for is_min in [true, false].into_iter().filter(|_| !self.are_words) {
            let clip =
                |case: &Case| Case { value: extreme(is_min, &case.value, &piece), ..case.clone() };
            let clipped: Vec<Case> = cases.iter().map(clip).collect();
            if task.cells.iter().all(|cell| gives(&clipped, cell)) {
                return Ok(Some(clipped));
            }
        }
        // Where both are right, the condition is free.
        let needed: Vec<At> =
            own.iter().filter(|cell| !gives(&cases, cell)).map(|cell| cell.at).collect();
        let others: Vec<At> = rest.cells.iter().map(|cell| cell.at).collect();
        let mut options = Vec::new();
        if let Some(when) = self.separate(&needed, &others, task)? {
            options.push([vec![Case { when, value: piece.clone() }], cases.clone()].concat());
        }
        // A threshold has the same length both ways round.
        let is_threshold =
            |cases: &Vec<Case>| matches!(&cases[0].when[..], [only] if only.low != only.high);
        if !options.iter().any(|option| {
            is_threshold(option) && length::of_cases(&option[..1], task.variables) < 20
        }) && let Some(when) = self.separate(&others, &needed, task)?
        {
            let guarded = cases
                .into_iter()
                .map(|case| Case { when: [when.clone(), case.when].concat(), ..case });
            options.push(guarded.chain([Case::always(piece)]).collect());
        }
        Ok(options.into_iter().min_by_key(|cases| length::of_cases(cases, task.variables)))
    }

    fn separate(
        &mut self,
        yes: &[At],
        no: &[At],
        task: &Task,
    ) -> Result<Option<Vec<Condition>>, Stop> {
        self.separations += 1;
        if self.separations > MOST_SEPARATIONS {
            return Ok(None);
        }
        conditions::separate(yes, no, task.variables, self.budget)
    }

    /// Simple expressions that give many cells, the most promising first.
    fn common_pieces(&self, task: &Task) -> Result<Vec<Expr>, Stop> {
        let mut pieces = common_constants(task);
        if !self.are_words {
            pieces.extend(planes(task));
            pieces.extend(shifted_entries(task, self.budget)?);
        }
        let mut scored: Vec<(Vec<bool>, Expr)> = Vec::new();
        pieces.sort_by_cached_key(|piece| length::of_expr(piece, task.variables));
        for piece in pieces {
            let given: Vec<bool> = task.cells.iter().map(|cell| task.gives(&piece, cell)).collect();
            if scored.iter().all(|(others, _)| *others != given) {
                scored.push((given, piece));
            }
        }
        scored.sort_by_cached_key(|(given, piece)| {
            let cells = given.iter().filter(|&&is_given| is_given).count();
            std::cmp::Reverse(1000 * cells / (8 + length::of_expr(piece, task.variables) as usize))
        });
        Ok(scored.into_iter().map(|(_, piece)| piece).collect())
    }
}

fn extreme(is_min: bool, value: &Expr, piece: &Expr) -> Expr {
    let is_alike =
        if is_min { matches!(value, Expr::Min(_)) } else { matches!(value, Expr::Max(_)) };
    let others = if is_alike { value.children() } else { vec![value] };
    let parts = [piece].into_iter().chain(others).cloned().collect();
    if is_min { Expr::Min(parts) } else { Expr::Max(parts) }
}

/// The commonest few items that occur at least `least` times.
fn commonest<T: Ord>(items: impl Iterator<Item = T>, least: usize) -> Vec<T> {
    const MOST: usize = 5;
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut counted: Vec<(T, usize)> =
        counts.into_iter().filter(|(_, count)| *count >= least).collect();
    counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counted.into_iter().take(MOST).map(|(item, _)| item).collect()
}

fn common_constants(task: &Task) -> Vec<Expr> {
    commonest(task.cells.iter().map(|cell| &cell.value), 2)
        .into_iter()
        .cloned()
        .map(Expr::Int)
        .collect()
}

/// The linear functions through a cell and its neighbours, where many cells have the same one.
fn planes(task: &Task) -> Vec<Expr> {
    let values: BTreeMap<At, &IBig> =
        task.cells.iter().map(|cell| (cell.at, &cell.value)).collect();
    let plane = |cell: &Cell| {
        let mut constant = cell.value.clone();
        let mut slopes = Vec::new();
        for axis in 0..task.variables {
            let mut before = cell.at;
            before[axis] -= 1;
            slopes.push(&cell.value - *values.get(&before)?);
            constant -= &slopes[axis] * cell.at[axis];
        }
        Some((slopes, constant))
    };
    let expr = |(slopes, constant): (Vec<IBig>, IBig)| {
        let terms =
            slopes.into_iter().enumerate().map(|(axis, slope)| Expr::Int(slope) * Expr::Var(axis));
        terms.fold(Expr::Int(constant), |sum, term| sum + term)
    };
    commonest(task.cells.iter().filter_map(plane), 3).into_iter().map(expr).collect()
}

/// Short expressions that, plus a small constant, give over a third of the samples.
fn shifted_entries(task: &Task, budget: &Budget) -> Result<Vec<Expr>, Stop> {
    const MOST: usize = 6;
    let Some(samples) = task.samples().filter(|samples| samples.distinct == LANES) else {
        return Ok(Vec::new());
    };
    let mut bank = Bank::new(samples.at, task.variables);
    while bank.grow(Effort::QUICK.kept, budget)?.is_some() {}
    let mut found = Vec::new();
    for (place, lanes) in bank.lanes.iter().enumerate() {
        for shift in -2..=2 {
            let given = lanes
                .iter()
                .zip(&samples.values)
                .filter(|&(own, wanted)| own + shift == *wanted)
                .count();
            let length = bank.length_of(place) + if shift == 0 { 0 } else { 4 };
            if 3 * given > LANES {
                found.push((i64::from(length) - given as i64, place, shift));
            }
        }
    }
    found.sort_unstable();
    Ok(found
        .into_iter()
        .take(MOST)
        .map(|(_, place, shift)| bank.expr(place) + Expr::int(shift))
        .collect())
}
