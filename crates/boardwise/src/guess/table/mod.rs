//! Tables in two variables: a quasi-polynomial, or a minimum or maximum of some, in each region.
//!
//! Pieces are fitted to small windows, and the table is cut into regions that one piece each fits.
//! The search is then repeated without each of up to ten odd cells, in case one is wrong. Whatever
//! it finds, the formula is evaluated at every given cell before it is returned.
//!
//! Tested by `tables_come_back_from_their_values` and `one_wrong_value_is_pointed_out`.

mod bands;
mod candidates;
mod cover;
mod evidence;
mod grid;
mod joins;
mod odd;
mod piece;
mod regions;
mod slants;
mod stock;

use super::{Finding, Guess, Kind, Miss, Suspect, Values};
use crate::Budget;
use crate::formula::{Case, Condition, Expr, Formula};
use crate::guess::fault::{Fault, Result};
use cover::{CASE_COST, Cover};
use grid::Table;
use piece::Piece;

/// A cell among this many first rows and columns may be a true exception.
const EARLY: i64 = 4;
/// A cover that fits but does not convince is a near miss if it has at most this many cases.
const MOST_CLOSE_CASES: usize = 4;
/// Up to this many cells, one bad cell can spoil every window that would show a piece.
const SMALL_TABLE: usize = 400;

pub fn guess(values: &Values, budget: &Budget) -> Result<Finding> {
    let search = Search { values, table: Table::new(values, None), budget };
    let pieces = candidates::find(&search.table, budget)?;
    let whole = regions::cheapest_cover(&search.table, &pieces);
    let is_close = whole.as_ref().is_some_and(|cover| {
        cover.regions.len() <= MOST_CLOSE_CASES && matches!(search.misfits(cover), Misfits::None)
    });
    let whole = whole.filter(|cover| evidence::convinces(cover, &search.table));
    match search.cover_without_one_cell(&pieces, whole.as_ref())?.or(whole) {
        Some(cover) => search.conclude(&cover),
        None => Ok(search.miss(is_close, None)),
    }
}

/// The given values that a formula gets wrong.
enum Misfits {
    None,
    One([i64; 2]),
    Several,
}

struct Search<'a> {
    values: &'a Values,
    table: Table<'a>,
    budget: &'a Budget,
}

impl Search<'_> {
    fn formula(&self, cover: &Cover) -> Formula {
        self.table.formula(cover.cases(), &self.values.words)
    }

    fn misfits(&self, cover: &Cover) -> Misfits {
        let formula = self.formula(cover);
        let cells = self.values.cells.iter();
        let mut wrong = cells.filter(|(at, value)| formula.value(&at[..]).as_ref() != Ok(value));
        let Some((&first, _)) = wrong.next() else { return Misfits::None };
        if wrong.next().is_none() { Misfits::One(first) } else { Misfits::Several }
    }

    /// The cheapest convincing cover that misses one value. It must save a whole case over `whole`.
    fn cover_without_one_cell(
        &self,
        pieces: &[Piece],
        whole: Option<&Cover>,
    ) -> Result<Option<Cover>> {
        let mut most_cost = whole.map_or(usize::MAX, |cover| cover.cost.saturating_sub(CASE_COST));
        if most_cost <= CASE_COST {
            return Ok(None);
        }
        let mut best = None;
        for cell in odd::cells(&self.table, pieces) {
            self.budget.try_check()?;
            let rest = Table::new(self.values, Some(self.table.cells[cell].at));
            let pieces = if self.table.cells.len() <= SMALL_TABLE {
                candidates::find(&rest, self.budget)?
            } else {
                pieces.iter().map(|piece| piece.without(cell)).collect()
            };
            if let Some(cover) = regions::cheapest_cover(&rest, &pieces)
                && cover.cost <= most_cost
                && evidence::convinces(&cover, &rest)
                && matches!(self.misfits(&cover), Misfits::One(_))
            {
                most_cost = cover.cost - 1;
                best = Some(cover);
            }
        }
        Ok(best)
    }

    fn conclude(&self, cover: &Cover) -> Result<Finding> {
        match self.misfits(cover) {
            Misfits::None => Ok(self.fit(self.formula(cover), cover.parameters, None)),
            Misfits::One(at) => self.conclude_with_suspect(cover, at),
            Misfits::Several => Ok(self.miss(false, None)),
        }
    }

    /// An early cell is kept as an exception. A later one is only pointed out.
    fn conclude_with_suspect(&self, cover: &Cover, at: [i64; 2]) -> Result<Finding> {
        let mut formula = self.formula(cover);
        let given = &self.values.cells[&at];
        let expected = formula.try_value(&at, self.budget).map_err(Fault::Value)?;
        let suspect = Suspect {
            at: at.to_vec(),
            given: self.values.show(given),
            expected: self.values.show(&expected),
            formula: formula.to_string(),
        };
        if (0..2).any(|axis| at[axis] - self.table.axes[axis][0] >= EARLY) {
            return Ok(self.miss(false, Some(suspect)));
        }
        let equation = |axis: usize| {
            Condition::range(axis, Some(at[axis]), Some(at[axis])).expect("both ends are given")
        };
        let when = vec![equation(0), equation(1)];
        formula.cases.insert(0, Case { when, value: Expr::Int(given.clone()) });
        Ok(self.fit(formula, cover.parameters + 1, Some(suspect)))
    }

    fn fit(&self, formula: Formula, fixed: usize, suspect: Option<Suspect>) -> Finding {
        let values = self.values.clone();
        Finding::Fit(Box::new(Guess { values, formula, kind: Kind::Piecewise, fixed, suspect }))
    }

    fn miss(&self, is_close: bool, suspect: Option<Suspect>) -> Finding {
        Finding::Nothing(Miss {
            count: self.values.cells.len(),
            usable: self.table.cells.len(),
            is_table: true,
            is_close,
            suspect,
        })
    }
}
