//! The methods, from the quickest to the slowest.
//!
//! The quick ones all run, so that the shortest formula wins. A slow one runs only while no formula
//! convinces.

use super::kinds::{composed, factorials, halves, neighbours};
use super::pool::{Candidate, Pool, Verdict};
use super::search::{self, Effort};
use super::values::Values;
use super::{Suspect, sequence, table};
use crate::budget::{Budget, Stop};

/// A formula this short has no rival worth the search.
const SHORTEST_SOUGHT: u32 = 4;

type Method = fn(&mut Pool) -> Result<(), Stop>;

const SLOW: [Method; 5] = [
    in_turns,
    |pool| search::expressions(pool, Effort::FAIR),
    search::near_the_start,
    search::cases,
    |pool| search::expressions(pool, Effort::FULL),
];

/// Offers what every method finds. If one wrong value seems to hide a formula, that is returned.
pub fn run(pool: &mut Pool) -> Result<Option<Suspect>, Stop> {
    let suspect = match pool.values.variables() {
        1 => sequence::offer(pool, true)?,
        2 => table::offer(pool)?,
        _ => None,
    };
    quick(pool)?;
    let suspect = match suspect {
        _ if pool.is_convinced() => None,
        None if pool.values.variables() == 2 => table::offer_with_exception(pool)?,
        suspect => suspect,
    };
    // With one value wrong, whatever a long search found would be chance.
    if suspect.is_some() {
        return Ok(suspect);
    }
    for method in SLOW {
        if !pool.is_settled() {
            method(pool)?;
        }
    }
    Ok(None)
}

fn quick(pool: &mut Pool) -> Result<(), Stop> {
    if pool.limit() <= SHORTEST_SOUGHT {
        return Ok(());
    }
    let variables = pool.values.variables();
    if variables == 1 {
        halves::offer(pool)?;
    } else {
        factorials::offer(pool)?;
    }
    search::expressions(pool, Effort::QUICK)?;
    if variables > 1 && !pool.is_convinced() {
        composed::by_key(pool, part)?;
        composed::separable(pool, part)?;
    }
    if variables == 2 && !pool.is_convinced() {
        neighbours::offer(pool, part)?;
    }
    Ok(())
}

fn in_turns(pool: &mut Pool) -> Result<(), Stop> {
    match pool.values.variables() {
        1 => composed::in_turns(pool, part),
        _ => Ok(()),
    }
}

/// A part of the values gets only the quickest methods.
fn part(values: &Values, modulus: Option<u64>, budget: &Budget) -> Result<Option<Candidate>, Stop> {
    let mut pool = Pool::new(values, modulus, budget);
    match values.variables() {
        1 => sequence::offer(&mut pool, false)?,
        _ => table::offer(&mut pool)?,
    };
    search::expressions(&mut pool, Effort::QUICK)?;
    Ok(match pool.verdict() {
        Verdict::Convincing(candidate) => Some(candidate),
        Verdict::Doubtful(..) | Verdict::Nothing => None,
    })
}
