//! The methods, from the quickest to the slowest.
//!
//! The quickest all run, so that the shortest formula wins. The others run only while no formula
//! convinces, or while one that does must be stepped through.

use super::kinds::{
    along, binomials, composed, edges, factorials, games, halves, neighbours, stairs,
};
use super::pool::{Pool, Verdict};
use super::search::{self, Effort};
use super::values::Values;
use super::{sequence, table};
use crate::budget::{Budget, Stop};

/// A formula this short has no rival worth the search.
const SHORTEST_SOUGHT: u32 = 4;

type Method = fn(&mut Pool) -> Result<(), Stop>;
/// A method, and the numbers of variables that it is for.
type Step = (Method, &'static [usize]);

const ANY: &[usize] = &[1, 2, 3];
const TABLES: &[usize] = &[2, 3];

/// These give up in a pass over the cells, or after a few linear systems.
const SHAPED: [Step; 10] = [
    (|pool| composed::by_key(pool, part), TABLES),
    (|pool| composed::separable(pool, part), TABLES),
    (binomials::offer, &[2]),
    (|pool| neighbours::by_fractions(pool, part), TABLES),
    (|pool| stairs::offer(pool, likely_part), &[1]),
    (|pool| games::rare_terms(pool, likely_part), &[1]),
    (|pool| games::rare_cells(pool, likely_part), &[2]),
    (|pool| games::borders(pool, likely_part), &[2]),
    (|pool| along::offer(pool, part), TABLES),
    (|pool| neighbours::by_neighbours(pool, part), &[2]),
];

const SLOW: [Step; 9] = [
    (|pool| composed::in_turns(pool, part), &[1]),
    (|pool| search::expressions(pool, Effort::FAIR), ANY),
    (search::near_the_start, ANY),
    (search::cases, ANY),
    (|pool| games::periods(pool, likely_part, part_with_conditions), &[2]),
    (|pool| edges::without_special_value(pool, shaped_part), TABLES),
    (|pool| edges::without_first_lines(pool, shaped_part, part), TABLES),
    (|pool| neighbours::by_previous(pool, part), ANY),
    (|pool| search::expressions(pool, Effort::FULL), ANY),
];

/// Offers what every method finds.
pub fn run(pool: &mut Pool) -> Result<(), Stop> {
    quick(pool, pool.values.source.is_none())?;
    if pool.values.variables() == 2 && !pool.is_convinced() && pool.suspect.is_none() {
        table::offer_with_exception(pool)?;
    }
    // With one value wrong, whatever a long search found would be chance.
    if pool.settle_on_suspect() {
        return Ok(());
    }
    take(pool, &SLOW, Pool::is_settled)
}

fn take<'a>(
    pool: &mut Pool<'a>,
    steps: &[Step],
    is_done: fn(&Pool<'a>) -> bool,
) -> Result<(), Stop> {
    for (method, variables) in steps {
        if variables.contains(&pool.values.variables()) && !is_done(pool) {
            method(pool)?;
        }
    }
    Ok(())
}

fn solved(pool: &mut Pool, seeks_suspect: bool) -> Result<(), Stop> {
    match pool.values.variables() {
        1 => sequence::offer(pool, seeks_suspect),
        2 => table::offer(pool),
        _ => Ok(()),
    }
}

fn quick(pool: &mut Pool, seeks_suspect: bool) -> Result<(), Stop> {
    solved(pool, seeks_suspect)?;
    if pool.limit() <= SHORTEST_SOUGHT {
        return Ok(());
    }
    if pool.values.variables() == 1 { halves::offer(pool) } else { factorials::offer(pool) }?;
    search::expressions(pool, Effort::QUICK)?;
    take(pool, &SHAPED, Pool::reaches_far)
}

fn verdict(
    values: &Values,
    modulus: Option<u64>,
    budget: &Budget,
    method: Method,
) -> Result<Option<Verdict>, Stop> {
    let mut pool = Pool::new(values, modulus, budget);
    method(&mut pool)?;
    Ok(pool.verdict())
}

fn convincing(verdict: Option<Verdict>) -> Option<Verdict> {
    verdict.filter(|own| own.candidate.convinces())
}

/// A part of the values gets only the quickest methods. The whole shares any lack of evidence.
fn likely_part(
    values: &Values,
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Option<Verdict>, Stop> {
    let found = verdict(values, modulus, budget, |pool| {
        solved(pool, false)?;
        search::expressions(pool, Effort::QUICK)
    })?;
    Ok(found.filter(|own| !own.candidate.is_misleading))
}

fn part(values: &Values, modulus: Option<u64>, budget: &Budget) -> Result<Option<Verdict>, Stop> {
    likely_part(values, modulus, budget).map(convincing)
}

/// For a part that is most of the values.
pub fn shaped_part(
    values: &Values,
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Option<Verdict>, Stop> {
    verdict(values, modulus, budget, |pool| quick(pool, false)).map(convincing)
}

fn part_with_conditions(
    values: &Values,
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Option<Verdict>, Stop> {
    verdict(values, modulus, budget, |pool| {
        quick(pool, false)?;
        search::cases(pool)
    })
}
