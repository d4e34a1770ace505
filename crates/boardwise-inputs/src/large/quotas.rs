//! The letters that a grid or a string may hold only so often, as a maze does its start.

use crate::generate::{Interval, Space};
use crate::shape::{Cell, Claim, Demand, Expr, Relation, Rule, VarId};

pub struct Quota {
    pub letter: i128,
    pub times: Interval,
}

pub fn quotas(space: &Space, var: VarId) -> Vec<Quota> {
    let mut quotas: Vec<Quota> = Vec::new();
    for rule in &space.shape.rules {
        let ends = match &rule.demand {
            Demand::Route(route) if route.grid == var => &route.ends[..],
            _ => &[],
        };
        let of_ends = ends.iter().filter_map(|end| match *end {
            Cell::Holding(letter) => Some(Quota { letter, times: Interval::at_least(1) }),
            Cell::At(_) => None,
        });
        for Quota { letter, times } in of_ends.chain(quota(rule, var)) {
            match quotas.iter_mut().find(|own| own.letter == letter) {
                Some(known) => known.times = known.times.meet(times),
                None => quotas.push(Quota { letter, times }),
            }
        }
    }
    quotas
}

/// What a rule says, if it only compares the count of one letter with a number.
pub fn quota(rule: &Rule, var: VarId) -> Option<Quota> {
    let (left, relation, right) = rule.comparison()?;
    let gap = Interval::gap(relation)?;
    let (mut count, times) = match (left.as_number(), right.as_number()) {
        (Some(least), _) => (right, Interval::point(least).plus(gap)),
        (_, Some(most)) => (left, Interval::point(most).minus(gap)),
        _ => return None,
    };
    while let Expr::Sum(_, term) = count {
        count = term;
    }
    let Expr::Holds(claim) = count else { return None };
    let (subject, letter) = match &**claim {
        Claim::Among(subject, letters) if letters.len() == 1 => (subject, letters[0]),
        Claim::Compare(subject, Relation::Equal, Expr::Number(letter)) => (subject, *letter),
        _ => return None,
    };
    (subject.as_var() == Some(var)).then_some(Quota { letter, times })
}

/// Puts in the letters that are due: the first at the start, the second at the end, and the rest between.
pub fn place(quotas: &[Quota], cells: &mut [i128]) {
    let due = |own: &Quota| {
        std::iter::repeat_n(own.letter, own.times.low.clamp(0, cells.len() as i128) as usize)
    };
    let due: Vec<i128> = quotas.iter().flat_map(due).collect();
    let last = cells.len() - 1;
    for (turn, &letter) in due.iter().enumerate() {
        let place = match turn {
            0 => 0,
            1 => last,
            _ => (turn - 1) * last / (due.len() - 1),
        };
        cells[place] = letter;
    }
}
