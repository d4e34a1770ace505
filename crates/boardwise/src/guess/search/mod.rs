//! The search over short expressions, and what it is aimed at.
//!
//! `whole` looks for one expression, and `pieces` for several with their conditions. The same search
//! is aimed at the steps and the ratios along an axis, which finds running sums and products, and at
//! each value given the one before it.

mod bank;
mod conditions;
mod finish;
mod ops;
mod pairs;
mod pieces;
mod task;
mod whole;

use dashu_int::IBig;
use dashu_int::ops::DivRem;

pub use conditions::separate;
pub use task::gives;
pub use whole::Effort;

use super::Kind;
use super::pool::Pool;
use super::values::At;
use crate::budget::Stop;
use crate::formula::{Case, Expr, reduce};
use task::{Cell, Task};

/// A sequence's first terms are often exceptions, so a long one is searched without them.
const SKIPPED: usize = 2;
const LONG_SEQUENCE: usize = 16;
/// The search fits the first terms alone, which are small enough for its arithmetic.
const MOST_TERMS: usize = 200;

/// Among this many first indices, for each number of variables, powers and factorials stay small.
const NEAR: [u64; 3] = [12, 8, 8];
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

/// With a few scattered answers that an expression must give too, and that are checked last.
fn with_scattered(task: &Task, pool: &Pool) -> Task {
    const LARGEST_INDEX: i64 = 4000;
    const MOST: usize = 300;
    let is_exact = pool.is_exact.iter().all(|&own| own);
    let near = pool
        .values
        .scattered()
        .filter(|(at, _)| at.iter().all(|index| index.abs() <= LARGEST_INDEX));
    let mut near: Vec<Cell> =
        near.map(|(&at, value)| Cell { at, value: value.clone(), is_exact }).collect();
    fastrand::Rng::with_seed(0).shuffle(&mut near);
    near.truncate(MOST);
    task.with_cells([near, task.cells.clone()].concat())
}

/// The cells for which `relate` gives one, from the value one step back along the axis.
fn between(pool: &Pool, axis: usize, relate: impl Fn(&IBig, &Cell) -> Option<Cell>) -> Task {
    let task = task(pool, true);
    let cell = |cell: &Cell| {
        let mut before = cell.at;
        before[axis] -= 1;
        relate(pool.values.cells.get(&before)?, cell)
    };
    task.with_cells(task.cells.iter().filter_map(cell).collect())
}

pub fn expressions(pool: &mut Pool, effort: Effort) -> Result<(), Stop> {
    if !pool.values.words.is_empty() {
        return Ok(());
    }
    let task = with_scattered(&task(pool, true), pool);
    let is_sequence = task.variables == 1;
    let effort = if is_sequence { effort.halved() } else { effort };
    if let Some(expr) = whole::shortest(&task, pool.limit(), effort, pool.budget)? {
        pool.offer(Kind::Expression, vec![Case::always(expr)])?;
    }
    for (kind, find) in RUNNING.into_iter().filter(|_| is_sequence) {
        if let Some(rule) = find(pool, 0, effort.at_most(Effort::FOR_STEPS))? {
            pool.offer(kind, vec![Case::always(rule)])?;
        }
    }
    Ok(())
}

/// Searches for a rule that leads from each value to the next along an axis.
pub type Stepper = fn(&Pool, usize, Effort) -> Result<Option<Expr>, Stop>;

pub const RUNNING: [(Kind, Stepper); 2] =
    [(Kind::Sum, running_sum), (Kind::Product, running_product)];

fn running_sum(pool: &Pool, axis: usize, effort: Effort) -> Result<Option<Expr>, Stop> {
    let steps = between(pool, axis, |before, cell| {
        let step = &cell.value - before;
        let value = pool.modulus.map_or(step.clone(), |modulus| reduce(&step, modulus).into());
        Some(Cell { value, ..cell.clone() })
    });
    let added = whole::shortest(&steps, pool.limit(), effort, pool.budget)?;
    Ok(added.map(|added| Expr::previous(steps.variables, axis) + added))
}

fn running_product(pool: &Pool, axis: usize, effort: Effort) -> Result<Option<Expr>, Stop> {
    let exact = between(pool, axis, |_, cell| cell.is_exact.then(|| cell.clone()));
    let ratios = between(pool, axis, |before, cell| {
        let (value, rest) =
            (cell.is_exact && !before.is_zero()).then(|| (&cell.value).div_rem(before))?;
        rest.is_zero().then(|| Cell { value, ..cell.clone() })
    });
    // A few ratios may be fractions, as where a power has yet to bring its factors.
    if 4 * ratios.cells.len() < 3 * exact.cells.len() {
        return Ok(None);
    }
    let factor = whole::shortest(&ratios, pool.limit(), effort.halved(), pool.budget)?;
    let previous = Expr::previous(ratios.variables, axis);
    Ok(factor.map(|factor| match factor {
        Expr::Quotient(above, below) => (previous * *above).over(*below),
        factor => previous * factor,
    }))
}

/// With samples from the first cells alone, for formulas such as n^m mod 10 whose steps soon get large.
pub fn near_the_start(pool: &mut Pool) -> Result<(), Stop> {
    let mut task = with_scattered(&task(pool, false), pool);
    let (start, near) = (pool.fitted[0].0, NEAR[task.variables - 1]);
    for cell in &mut task.cells {
        cell.is_exact &=
            cell.at.iter().zip(start).all(|(index, first)| index.abs_diff(first) < near);
    }
    if pool.values.words.is_empty()
        && let Some(expr) = whole::shortest(&task, pool.limit(), Effort::FAIR, pool.budget)?
    {
        pool.offer(Kind::Expression, vec![Case::always(expr)])?;
    }
    Ok(())
}

/// An expression in the indices and the value one step back along the axis, as in the Josephus
/// problem. That value is one more variable to the search.
pub fn from_previous(pool: &Pool, axis: usize, effort: Effort) -> Result<Option<Expr>, Stop> {
    let variables = pool.values.variables();
    if variables == At::default().len() {
        return Ok(None);
    }
    let task = between(pool, axis, |before, cell| {
        let mut at = cell.at;
        at[variables] = before.try_into().ok()?;
        Some(Cell { at, ..cell.clone() })
    });
    let task = Task { variables: variables + 1, ..task };
    let found = whole::shortest(&task, pool.limit(), effort, pool.budget)?;
    let previous = Expr::previous(variables, axis);
    Ok(found
        .map(|rule| rule.replacing(&Expr::Var(variables), &previous))
        .filter(Expr::is_recursive))
}

pub fn cases(pool: &mut Pool) -> Result<(), Stop> {
    let are_words = !pool.values.words.is_empty();
    let all = task(pool, false);
    let later = Some(task(pool, true)).filter(|later| later.cells.len() < all.cells.len());
    let limit =
        if all.variables == 1 { pool.limit().min(LONGEST_WITH_CONDITIONS) } else { pool.limit() };
    for task in [all].into_iter().chain(later) {
        if !pool.is_convinced()
            && let Some(cases) =
                pieces::shortest(&with_scattered(&task, pool), are_words, limit, pool.budget)?
        {
            let kind = if cases.len() == 1 { Kind::Expression } else { Kind::Conditions };
            pool.offer(kind, cases)?;
        }
    }
    Ok(())
}
