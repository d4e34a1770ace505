//! Tables in two variables: a quasi-polynomial, or a minimum or maximum of some, in each region.

mod evidence;
mod odd;
mod pieces;
mod regions;
mod stock;

use std::collections::BTreeSet;

use super::quasi::Sample;
use super::{Finding, Guess, Kind, Miss, Suspect, Values};
use crate::formula::{Case, Condition, Expr, Formula, Subject, Variable};
use crate::guess::fault::{Fault, Result};
use crate::{Budget, MAX_NUMBER};
use regions::{CASE_COST, Cover, Cutter};

/// A formula is fitted to at most this many rows and columns, and then checked against all.
const MOST_FITTED: usize = 48;
/// A cell among this many first rows and columns may be a true exception.
const EARLY: i64 = 4;

struct Table<'a> {
    /// The indices in use, in order.
    axes: [Vec<i64>; 2],
    cells: Vec<Sample<'a>>,
    most_degree: usize,
}

impl<'a> Table<'a> {
    fn new(values: &'a Values, without: Option<[i64; 2]>) -> Self {
        let axes = [0, 1].map(|axis| {
            values
                .cells
                .keys()
                .map(|at| at[axis])
                .collect::<BTreeSet<_>>()
                .into_iter()
                .take(MOST_FITTED)
                .collect::<Vec<_>>()
        });
        let is_kept = |at: &[i64; 2]| {
            Some(*at) != without && (0..2).all(|axis| axes[axis].last() >= Some(&at[axis]))
        };
        let cells = values
            .cells
            .iter()
            .filter(|(at, _)| is_kept(at))
            .map(|(at, value)| (*at, value))
            .collect();
        Self { axes, cells, most_degree: if values.words.is_empty() { 4 } else { 0 } }
    }

    fn window(&self, [row, col, rows, cols]: [usize; 4]) -> Vec<Sample<'a>> {
        let span = |axis: usize, start: usize, length: usize| {
            self.axes[axis].get(start..).map_or(&[][..], |rest| &rest[..length.min(rest.len())])
        };
        let spans = [span(0, row, rows), span(1, col, cols)];
        self.cells
            .iter()
            .copied()
            .filter(|(at, _)| (0..2).all(|axis| spans[axis].contains(&at[axis])))
            .collect()
    }

    fn formula(&self, cases: Vec<Case>, words: &[String]) -> Formula {
        // A few rows or columns say nothing about later ones.
        let range = |axis: &[i64]| {
            axis[0]..=if axis.len() < 4 { axis[axis.len() - 1] } else { MAX_NUMBER as i64 }
        };
        let variables = ["n", "m"]
            .into_iter()
            .zip(&self.axes)
            .map(|(name, axis)| Variable { name, range: range(axis) })
            .collect();
        Formula { words: words.to_vec(), ..Formula::new(variables, cases, Subject::Values) }
    }
}

pub fn guess(values: &Values, budget: &Budget) -> Result<Finding> {
    let table = Table::new(values, None);
    let pieces = pieces::find(&table, budget)?;
    let formula = |cover: &Cover| table.formula(cover.cases.clone(), &values.words);
    let wrong = |cover: &Cover| {
        let formula = formula(cover);
        let wrong =
            values.cells.iter().filter(|(at, value)| formula.value(&at[..]).as_ref() != Ok(value));
        wrong.map(|(at, _)| *at).take(2).collect::<Vec<_>>()
    };
    let whole = Cutter::new(&table, &pieces).whole();
    let is_close =
        whole.as_ref().is_some_and(|cover| cover.cases.len() <= 4 && wrong(cover).is_empty());
    let mut best = whole.filter(|cover| evidence::convinces(cover, &table));

    // A cell is left out only if that saves a whole case.
    let mut to_beat =
        best.as_ref().map_or(usize::MAX, |cover| cover.cost.saturating_sub(CASE_COST));
    for index in if to_beat > CASE_COST { odd::cells(&table, &pieces) } else { Vec::new() } {
        budget.try_check()?;
        let without = Table::new(values, Some(table.cells[index].0));
        // In a small table, one bad cell can spoil every window that would show a piece.
        let pieces = match table.cells.len() {
            ..=400 => pieces::find(&without, budget)?,
            _ => pieces.iter().map(|piece| piece.without(index)).collect(),
        };
        let simpler = Cutter::new(&without, &pieces).whole();
        if let Some(cover) = simpler.filter(|cover| {
            cover.cost <= to_beat && evidence::convinces(cover, &without) && wrong(cover).len() == 1
        }) {
            (to_beat, best) = (cover.cost - 1, Some(cover));
        }
    }

    let miss = |is_close, suspect| {
        Finding::Nothing(Miss {
            count: values.cells.len(),
            usable: table.cells.len(),
            is_table: true,
            is_close,
            suspect,
        })
    };
    let Some(cover) = best else { return Ok(miss(is_close, None)) };
    let (mut formula, mut suspect) = (formula(&cover), None);
    match wrong(&cover)[..] {
        [] => {}
        [at] => {
            let (given, expected) = (
                values.show(&values.cells[&at]),
                values.show(&formula.try_value(&at).map_err(Fault::Value)?),
            );
            suspect =
                Some(Suspect { at: at.to_vec(), given, expected, formula: formula.to_string() });
            if (0..2).any(|axis| at[axis] - table.axes[axis][0] >= EARLY) {
                return Ok(miss(false, suspect));
            }
            let when = (0..2)
                .filter_map(|axis| Condition::range(axis, Some(at[axis]), Some(at[axis])))
                .collect();
            formula.cases.insert(0, Case { when, value: Expr::Int(values.cells[&at].clone()) });
        }
        _ => return Ok(miss(false, None)),
    }
    let fixed = cover.parameters + usize::from(suspect.is_some());
    Ok(Finding::Fit(Box::new(Guess {
        values: values.clone(),
        formula,
        kind: Kind::Piecewise,
        fixed,
        suspect,
    })))
}
