//! The search over short expressions, and what it is aimed at.
//!
//! `whole` looks for one expression, and `pieces` for several with their conditions. For a sequence
//! the same search is aimed at the steps and the ratios of its terms, which finds running sums and
//! products.

mod bank;
mod conditions;
mod finish;
mod ops;
mod pairs;
mod pieces;
mod task;
mod threads;
mod whole;

use dashu_int::IBig;
use dashu_int::ops::DivRem;

pub use whole::Effort;

use super::Kind;
use super::pool::Pool;
use crate::budget::Stop;
use crate::formula::{Case, Expr, reduce};
use task::{Cell, Task};

/// A sequence's first terms are often exceptions, so a long one is searched without them.
const SKIPPED: usize = 2;
const LONG_SEQUENCE: usize = 16;
/// The search fits the first terms alone, which are small enough for its arithmetic.
const MOST_TERMS: usize = 200;

/// Among this many first indices, for each number of variables, powers and factorials stay small.
const NEAR: [i64; 3] = [12, 8, 8];
/// With conditions, a longer formula can imitate nearly any sequence of small numbers.
const LONGEST_WITH_CONDITIONS: u32 = 32;

fn task(pool: &Pool, skips: bool) -> Task {
    let variables = pool.values.variables();
    let cells = pool.fitted.iter().zip(&pool.is_exact);
    let cells = cells.map(|(&(at, value), &is_exact)| Cell { at, value: value.clone(), is_exact });
    let cells = match variables {
        1 if skips
            && pool.is_exact.iter().filter(|&&is_exact| is_exact).count() >= LONG_SEQUENCE =>
        {
            cells.skip(SKIPPED).take(MOST_TERMS).collect()
        }
        1 => cells.take(MOST_TERMS).collect(),
        _ => cells.collect(),
    };
    Task { cells, variables, modulus: pool.modulus }
}

/// A cell for each term after another, if `relate` gives one for all of them.
fn between_terms(task: &Task, relate: impl Fn(&IBig, &IBig) -> Option<IBig>) -> Option<Task> {
    let cell = |pair: &[Cell]| {
        let value = (pair[0].at[0] + 1 == pair[1].at[0])
            .then(|| relate(&pair[0].value, &pair[1].value))??;
        Some(Cell { value, ..pair[1].clone() })
    };
    let cells: Vec<Cell> = task.cells.windows(2).map(cell).collect::<Option<_>>()?;
    (!cells.is_empty()).then(|| task.with_cells(cells))
}

pub fn expressions(pool: &mut Pool, effort: Effort) -> Result<(), Stop> {
    if !pool.values.words.is_empty() {
        return Ok(());
    }
    let task = task(pool, true);
    let is_sequence = task.variables == 1;
    let effort = if is_sequence { effort.halved() } else { effort };
    if let Some(expr) = whole::shortest(&task, pool.limit(), effort, pool.budget)? {
        pool.offer(Kind::Expression, vec![Case::always(expr)])?;
    }
    if !is_sequence {
        return Ok(());
    }

    let step = |before: &IBig, after: &IBig| {
        Some(
            task.modulus
                .map_or(after - before, |modulus| reduce(&(after - before), modulus).into()),
        )
    };
    if let Some(steps) = between_terms(&task, step)
        && let Some(added) = whole::shortest(&steps, pool.limit(), effort, pool.budget)?
    {
        pool.offer(Kind::Sum, vec![Case::always(Expr::Earlier(1) + added)])?;
    }
    let ratio = |before: &IBig, after: &IBig| {
        let (ratio, rest) = (!before.is_zero()).then(|| after.div_rem(before))?;
        rest.is_zero().then_some(ratio)
    };
    let exact = task.with_cells(task.cells.iter().filter(|cell| cell.is_exact).cloned().collect());
    if let Some(ratios) = between_terms(&exact, ratio)
        && let Some(factor) = whole::shortest(&ratios, pool.limit(), effort.halved(), pool.budget)?
    {
        pool.offer(Kind::Product, vec![Case::always(Expr::Earlier(1) * factor)])?;
    }
    Ok(())
}

/// With samples from the first cells alone, for formulas such as n^m mod 10 whose steps soon get large.
pub fn near_the_start(pool: &mut Pool) -> Result<(), Stop> {
    let mut task = task(pool, false);
    let (start, near) = (task.cells[0].at, NEAR[task.variables - 1]);
    for cell in &mut task.cells {
        cell.is_exact &= cell.at.iter().zip(start).all(|(index, first)| index - first < near);
    }
    if pool.values.words.is_empty()
        && let Some(expr) = whole::shortest(&task, pool.limit(), Effort::FAIR, pool.budget)?
    {
        pool.offer(Kind::Expression, vec![Case::always(expr)])?;
    }
    Ok(())
}

pub fn cases(pool: &mut Pool) -> Result<(), Stop> {
    let are_words = !pool.values.words.is_empty();
    let all = task(pool, false);
    let later = Some(task(pool, true)).filter(|later| later.cells.len() < all.cells.len());
    let limit =
        if all.variables == 1 { pool.limit().min(LONGEST_WITH_CONDITIONS) } else { pool.limit() };
    for task in [all].into_iter().chain(later) {
        if !pool.is_convinced()
            && let Some(cases) = pieces::shortest(&task, are_words, limit, pool.budget)?
        {
            let kind = if cases.len() == 1 { Kind::Expression } else { Kind::Conditions };
            pool.offer(kind, cases)?;
        }
    }
    Ok(())
}
