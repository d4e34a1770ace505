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

use dashu_int::IBig;

use super::evidence::{Evidence, Fitting, Lattice, Skill};
use super::pool::{Candidate, Pool};
use super::{Kind, Suspect, Values};
use crate::budget::{Budget, Stop};
use crate::formula::{Case, Condition, Expr, Formula};
use cover::{CASE_COST, Cover};
use grid::Table;
use piece::Piece;

/// A cell among this many first rows and columns may be a true exception.
const EARLY: i64 = 4;
/// A cover that fits but does not convince is worth showing if it has at most this many cases.
const MOST_CLOSE_CASES: usize = 4;
/// Up to this many cells, one bad cell can spoil every window that would show a piece.
const SMALL_TABLE: usize = 200;

/// Offers the cheapest cover. If it convinces, but leaving one value out saves a whole case, that
/// value is a suspect.
pub fn offer(pool: &mut Pool) -> Result<(), Stop> {
    let search = Search::new(pool);
    let pieces = candidates::find(&search.table, pool.budget)?;
    let Some(whole) = regions::cheapest_cover(&search.table, &pieces) else { return Ok(()) };
    if evidence::is_sound(&whole, &search.table) {
        let shorter = search.cover_without_one_cell(&pieces, Some(&whole))?;
        search.conclude(&shorter.unwrap_or(whole), pool);
    } else if whole.regions.len() <= MOST_CLOSE_CASES
        && matches!(search.misfits(&whole), Misfits::None)
    {
        pool.admit(Candidate {
            is_misleading: true,
            ..search.candidate(search.formula(&whole), whole.parameters)
        });
    }
    Ok(())
}

/// The same when no cover of all the values convinces.
pub fn offer_with_exception(pool: &mut Pool) -> Result<(), Stop> {
    let search = Search::new(pool);
    let pieces = candidates::find(&search.table, pool.budget)?;
    if let Some(cover) = search.cover_without_one_cell(&pieces, None)? {
        search.conclude(&cover, pool);
    }
    Ok(())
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

impl<'a> Search<'a> {
    fn new(pool: &Pool<'a>) -> Self {
        Self { values: pool.values, table: Table::new(pool.values, None), budget: pool.budget }
    }

    fn formula(&self, cover: &Cover) -> Formula {
        self.values.formula(cover.cases())
    }

    fn misfits(&self, cover: &Cover) -> Misfits {
        let formula = self.formula(cover);
        let mut evaluator = formula.modest_evaluator(self.budget);
        let cells = self.values.cells.iter();
        let mut wrong = cells.filter(|(at, value)| evaluator.value(&at[..2]).as_ref() != Ok(value));
        let Some((&[n, m, _], _)) = wrong.next() else { return Misfits::None };
        if wrong.next().is_none() { Misfits::One([n, m]) } else { Misfits::Several }
    }

    /// The cheapest convincing cover that misses one value. It must save a whole case over `whole`.
    fn cover_without_one_cell(
        &self,
        pieces: &[Piece],
        whole: Option<&Cover>,
    ) -> Result<Option<Cover>, Stop> {
        let mut most_cost = whole.map_or(usize::MAX, |cover| cover.cost.saturating_sub(CASE_COST));
        if most_cost <= CASE_COST {
            return Ok(None);
        }
        let mut best = None;
        for cell in odd::cells(&self.table, pieces) {
            self.budget.check()?;
            let rest = Table::new(self.values, Some(self.table.cells[cell].at));
            let pieces = if self.table.cells.len() <= SMALL_TABLE {
                candidates::find(&rest, self.budget)?
            } else {
                pieces.iter().map(|piece| piece.without(cell)).collect()
            };
            if let Some(cover) = regions::cheapest_cover(&rest, &pieces)
                && cover.cost <= most_cost
                && evidence::is_sound(&cover, &rest)
                && matches!(self.misfits(&cover), Misfits::One(_))
            {
                most_cost = cover.cost - 1;
                best = Some(cover);
            }
        }
        Ok(best)
    }

    fn conclude(&self, cover: &Cover, pool: &mut Pool) {
        match self.misfits(cover) {
            Misfits::None => pool.admit(self.candidate(self.formula(cover), cover.parameters)),
            Misfits::One(at) => self.conclude_with_exception(cover, at, pool),
            Misfits::Several => {}
        }
    }

    /// The odd cell gets a case of its own, and is a suspect unless a program gave it.
    fn conclude_with_exception(&self, cover: &Cover, at: [i64; 2], pool: &mut Pool) {
        let mut formula = self.formula(cover);
        let given = &self.values.cells[&[at[0], at[1], 0]];
        let Ok(expected) = formula.value_within(&at, self.budget) else { return };
        let is_early = (0..2).all(|axis| at[axis] - self.table.axes[axis][0] < EARLY);
        if self.values.source.is_none() {
            let (given, expected) = (self.values.show(given), self.values.show(&expected));
            pool.accuse(Suspect {
                at: at.to_vec(),
                given,
                expected,
                formula: formula.clone(),
                is_early,
            });
        }
        if is_early || self.values.source.is_some() {
            let equation = |axis: usize| Condition::equal(Expr::Var(axis), Expr::int(at[axis]));
            let when = vec![equation(0), equation(1)];
            formula.cases.insert(0, Case { when, value: Expr::Int(given.clone()) });
            pool.admit(self.candidate(formula, cover.parameters + 1));
        }
    }

    fn candidate(&self, formula: Formula, fixed: usize) -> Candidate {
        let cells =
            self.table.cells.iter().map(|cell| ([cell.at[0], cell.at[1], 0], cell.value.clone()));
        let (cells, values): (Vec<_>, Vec<IBig>) = cells.unzip();
        let fitting = Fitting { known: self.values.cells.len(), fixed, exceptions: 0 };
        let evidence = Evidence::of_fit(&Lattice::new(cells, 2), &values, Skill::Steps(1), fitting);
        Candidate { formula, kind: Kind::Piecewise, fixed, evidence, is_misleading: false }
    }
}
