//! The values of a whole formula: its cases, and the recurrence that it may be.

use std::cell::RefCell;
use std::collections::HashMap;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::eval::{MODEST_BITS, Work};
use super::fault::{Fault, Result};
use super::{Case, Formula, MOST_WORK, Point, Scheme, reduce};
use crate::Budget;
use crate::math::big;

/// Nanoseconds for one step of a recurrence, for each term that it reads, however small.
const STEP_COST: f64 = 300.0;
const MOST_TERM_BITS: f64 = 4e6;
/// Stepping this far past the known terms is quicker than powering.
const NEAR: u64 = 64;

impl Formula {
    /// The value, given a number for each variable. It is exact, unless the formula has a modulus.
    /// Closed forms answer at once, and recurrences with constant coefficients in O(log n) steps.
    ///
    /// # Errors
    /// When the numbers are outside the formula's range, or the value is too large or too far.
    pub fn value(&self, at: &[i64]) -> Result<IBig> {
        self.value_within(at, &Budget::default())
    }

    /// Like [`value`](Self::value), but it keeps to the budget.
    ///
    /// # Errors
    /// Also when the budget runs out.
    pub fn value_within(&self, at: &[i64], budget: &Budget) -> Result<IBig> {
        Evaluator::new(self, Work { budget, factorials: None }).value(at)
    }

    /// For many values, which are quickest in rising order.
    pub(crate) fn evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        let factorials = self.modulus.map(|modulus| (modulus, RefCell::default()));
        Evaluator::new(self, Work { budget, factorials })
    }

    /// For a formula that is only being tried, which gives up early on a large or a far value.
    pub(crate) fn modest_evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        Evaluator { is_modest: true, ..self.evaluator(budget) }
    }

    /// The values of a formula in one variable at these indices.
    pub(crate) fn run(
        &self,
        indices: impl Iterator<Item = i64>,
        budget: &Budget,
    ) -> Result<Vec<IBig>> {
        let mut evaluator = self.evaluator(budget);
        let mut values = Vec::new();
        let mut bits = 0;
        for n in indices {
            budget.check()?;
            let value = evaluator.value(&[n])?;
            bits += value.bit_len();
            big::check_size(bits as f64).map_err(|_| Fault::LongList { listed: values.len() })?;
            values.push(value);
        }
        Ok(values)
    }
}

/// Works out values of one formula, and keeps what later ones will need.
pub struct Evaluator<'a> {
    formula: &'a Formula,
    cases: Vec<Case>,
    scheme: Scheme,
    work: Work<'a>,
    /// That of the formula, unless its recurrence needs exact values.
    modulus: Option<u64>,
    is_modest: bool,
    /// Of a sequence, after the first `dropped`.
    terms: Vec<IBig>,
    dropped: usize,
    halves: RefCell<HashMap<Vec<i64>, IBig>>,
    /// By the first cell of a line: the index that was last reached, and the value there.
    lines: HashMap<Vec<i64>, (i64, IBig)>,
    rows: Vec<Vec<IBig>>,
}

impl<'a> Evaluator<'a> {
    fn new(formula: &'a Formula, work: Work<'a>) -> Self {
        Self {
            formula,
            cases: formula.capped_cases(),
            scheme: formula.scheme(),
            work,
            modulus: formula.residues(|_| true),
            terms: formula.initial.clone(),
            is_modest: false,
            dropped: 0,
            halves: RefCell::default(),
            lines: HashMap::new(),
            rows: Vec::new(),
        }
    }

    pub fn value(&mut self, at: &[i64]) -> Result<IBig> {
        self.formula.admit(at)?;
        if let Some(mark) = self.mark_at(at)? {
            return Ok(mark.clone());
        }
        let value = match self.unreduced(at) {
            Err(Fault::Undefined) if self.modulus.is_some() && self.scheme != Scheme::Closed => {
                let work = Work { budget: self.work.budget, factorials: None };
                *self = Self {
                    modulus: None,
                    is_modest: self.is_modest,
                    ..Self::new(self.formula, work)
                };
                self.unreduced(at)?
            }
            value => value?,
        };
        Ok(match self.formula.modulus {
            Some(modulus) => reduce(&value, modulus).into(),
            None => value,
        })
    }

    /// Under a modulus, only an initial term or a case of a closed form can be a mark.
    fn mark_at(&self, at: &[i64]) -> Result<Option<&IBig>> {
        let formula = self.formula;
        Ok(match formula.initial.get(at[0].abs_diff(formula.first(0)) as usize) {
            Some(given) => Some(given).filter(|given| formula.is_mark(given)),
            None if formula.marks.is_empty() || self.scheme != Scheme::Closed => None,
            None => formula.mark_of(&self.cases[Case::applying(&self.cases, at)?].value),
        })
    }

    fn unreduced(&mut self, at: &[i64]) -> Result<IBig> {
        let index = at[0].abs_diff(self.formula.first(0));
        if let Some(given) = self.formula.initial.get(index as usize) {
            return Ok(given.clone());
        }
        match self.scheme {
            Scheme::Closed => self.rule(Point::new(at, &[])),
            Scheme::Halves => self.by_halves(at),
            Scheme::Line(axis) => self.along(axis, at),
            Scheme::Grid => self.in_grid(index, at[1].abs_diff(self.formula.first(1))),
            Scheme::Steps | Scheme::List => {
                let is_far = index > (self.dropped + self.terms.len()) as u64 + NEAR;
                match is_far.then(|| self.formula.linear_tail()).flatten() {
                    Some((tail, first)) => {
                        let point = Point { work: Some(&self.work), ..Point::new(at, &[]) };
                        let modulus = self.modulus.map(IBig::from);
                        tail.term(at[0].abs_diff(first), point, modulus.as_ref())
                    }
                    None => self.step_to(index as usize),
                }
            }
        }
    }

    fn rule(&self, point: Point) -> Result<IBig> {
        let case = &self.cases[Case::applying(&self.cases, point.at)?];
        case.value.within(
            Point { work: Some(&self.work), is_modest: self.is_modest, ..point },
            self.modulus,
        )
    }

    fn by_halves(&self, at: &[i64]) -> Result<IBig> {
        if (0..at.len()).any(|axis| at[axis] < self.formula.first(axis)) {
            return Ok(IBig::ZERO);
        }
        let given = self.formula.initial.get(at[0].abs_diff(self.formula.first(0)) as usize);
        if let Some(value) = given.cloned().or_else(|| self.halves.borrow().get(at).cloned()) {
            return Ok(value);
        }
        let own =
            |other: &[i64]| if other < at { self.by_halves(other) } else { Err(Fault::Undefined) };
        let value = self.rule(Point { own: Some(&own), ..Point::new(at, &[]) })?;
        self.halves.borrow_mut().insert(at.to_vec(), value.clone());
        Ok(value)
    }

    fn along(&mut self, axis: usize, at: &[i64]) -> Result<IBig> {
        let mut cell = at.to_vec();
        cell[axis] = self.formula.first(axis);
        let line = cell.clone();
        let known = self.lines.remove(&line).filter(|(reached, _)| *reached <= at[axis]);
        let (reached, mut value) = known.unwrap_or((cell[axis] - 1, IBig::ZERO));
        for index in reached + 1..=at[axis] {
            cell[axis] = index;
            let own = |_: &[i64]| Ok(value.clone());
            value = self.rule(Point { own: Some(&own), ..Point::new(&cell, &[]) })?;
            self.afford((at[axis] - index) as f64, 1, &value, (index - reached) as usize)?;
        }
        self.lines.insert(line, (at[axis], value.clone()));
        Ok(value)
    }

    fn step_to(&mut self, index: usize) -> Result<IBig> {
        let formula = self.formula;
        if index < self.dropped {
            self.terms = formula.initial.clone();
            self.dropped = 0;
        }
        let first = formula.first(0);
        let order = formula.cases.iter().map(|case| case.value.order()).fold(1, usize::max);
        for next in self.dropped + self.terms.len()..=index {
            let own = |at: &[i64]| {
                Ok(usize::try_from(at[0] - first)
                    .map_or(IBig::ZERO, |index| self.terms[index].clone()))
            };
            let at = [first + next as i64];
            let value = self.rule(Point { own: Some(&own), ..Point::new(&at, &self.terms) })?;
            self.afford((index - next) as f64, order, &value, next)?;
            self.terms.push(value);
            if self.scheme == Scheme::Steps && self.terms.len() > 2 * order {
                self.terms.drain(..order);
                self.dropped += order;
            }
        }
        Ok(self.terms[index - self.dropped].clone())
    }

    fn in_grid(&mut self, last_row: u64, last_col: u64) -> Result<IBig> {
        const NEIGHBOURS: usize = 3;
        let cells = (last_row + 1) as f64 * (last_col + 1) as f64;
        self.afford(cells, NEIGHBOURS, &IBig::ZERO, 0)?;
        let (last_row, last_col) = (last_row as usize, last_col as usize);
        let (top, left) = (self.formula.first(0), self.formula.first(1));
        self.rows.resize(self.rows.len().max(last_row + 1), Vec::new());
        for row in 0..=last_row {
            for col in self.rows[row].len()..=last_col {
                let own = |at: &[i64]| match (
                    usize::try_from(at[0] - top),
                    usize::try_from(at[1] - left),
                ) {
                    (Ok(row), Ok(col)) => Ok(self.rows[row][col].clone()),
                    _ => Ok(IBig::ZERO),
                };
                let at = [top + row as i64, left + col as i64];
                let value = self.rule(Point { own: Some(&own), ..Point::new(&at, &[]) })?;
                self.afford(cells, NEIGHBOURS, &value, row + col)?;
                self.rows[row].push(value);
            }
        }
        Ok(self.rows[last_row][last_col].clone())
    }

    /// Refuses to make `left` more values of at least this one's size, if that is too much.
    fn afford(&self, left: f64, reads: usize, value: &IBig, step: usize) -> Result<()> {
        if step.is_multiple_of(256) {
            self.work.budget.check()?;
        }
        let bits = value.bit_len();
        let work = left * reads as f64 * (STEP_COST + bits as f64 / 4.0);
        let kept = if matches!(self.scheme, Scheme::Steps | Scheme::Line(_)) { 0.0 } else { left };
        let bytes = kept * (size_of::<IBig>() + bits / 8) as f64;
        let (most_work, most_bits) = if self.is_modest {
            (MOST_WORK / 100.0, MODEST_BITS)
        } else {
            (MOST_WORK, MOST_TERM_BITS)
        };
        match work > most_work
            || bits as f64 > most_bits
            || bytes > self.work.budget.memory() as f64
        {
            true => Err(Fault::TooFar),
            false => Ok(()),
        }
    }
}
