//! Splits walkers into groups that cannot meet, whose counts multiply.

use super::Walkers;
use super::fault::{Fault, Result};
use crate::math::gcd;

/// `None` when the ends do not match the groups, so that the count is 0. Without a board, each
/// group is rescaled to start from column 0, with steps from 0 that share no factor with its gaps.
pub fn split(all: &Walkers) -> Result<Option<Vec<Walkers>>> {
    let ((left, right), moves) = (all.extremes(), i128::from(all.moves));
    let common = |numbers: &[i64]| {
        numbers.iter().fold(0, |shared, number| gcd(shared, number.abs_diff(numbers[0])))
    };
    // Walkers in different classes never share a cell, though they may pass.
    let classes = i128::from(
        if all.is_ordered {
            gcd(common(&all.steps), common(&all.starts))
        } else {
            common(&all.steps)
        }
        .max(1),
    );
    let reach = moves * i128::from(right - left);
    let in_classes = |columns: &[i64], drift: i128| {
        let mut keyed: Vec<_> = columns
            .iter()
            .map(|&column| i128::from(column) - drift)
            .map(|at| (at.rem_euclid(classes), at))
            .collect();
        keyed.sort_unstable();
        keyed
    };
    let drift = moves * i128::from(left);
    let (starts, ends) =
        (in_classes(&all.starts, 0), all.ends.as_ref().map(|ends| in_classes(ends, drift)));
    // In order, each end must be within reach of its own start.
    let is_reached = |(start, end): (&(i128, i128), &(i128, i128))| {
        start.0 == end.0 && (0..=reach).contains(&(end.1 - start.1))
    };
    if ends.as_ref().is_some_and(|ends| !starts.iter().zip(ends).all(is_reached)) {
        return Ok(None);
    }

    let (mut groups, mut done) = (Vec::new(), 0);
    for members in starts.chunk_by(|one, next| one.0 == next.0 && next.1 - one.1 <= reach) {
        let (origin, scale, slant) =
            if all.board.is_some() { (0, 1, 0) } else { (members[0].1, classes, left) };
        let rescaled = |columns: &[(i128, i128)], shift: i128| -> Result<Vec<i64>> {
            let column = |&(_, at): &(i128, i128)| {
                i64::try_from((at + shift - origin) / scale).map_err(|_| Fault::TooWide)
            };
            columns.iter().map(column).collect()
        };
        let own_ends = ends.as_ref().map(|ends| {
            rescaled(&ends[done..][..members.len()], drift - moves * i128::from(slant))
        });
        groups.push(Walkers {
            starts: rescaled(members, 0)?,
            steps: all.steps.iter().map(|step| (step - slant) / scale as i64).collect(),
            ends: own_ends.transpose()?,
            board: all.board.clone(),
            ..*all
        });
        done += members.len();
    }
    Ok(Some(groups))
}
