//! Splits walkers into groups that cannot meet, whose counts multiply.
//!
//! Seen from a frame that drifts with the leftmost step, a walker stays in its residue class and
//! only moves right, by a bounded reach. So walkers of different classes, or further apart than the
//! reach, never share a cell. It costs one sort, and `every_method_agrees_with_enumeration` tests
//! it.

use super::Walkers;
use super::fault::{Fault, Result};
use crate::math::gcd;

/// A column in the drifting frame. Places sort by class first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    class: i128,
    column: i128,
}

/// The largest number that divides all their differences; 0 if there are none.
fn common_gap(numbers: &[i64]) -> u64 {
    numbers.iter().fold(0, |shared, number| gcd(shared, number.abs_diff(numbers[0])))
}

fn count_classes(all: &Walkers) -> i128 {
    let mut classes = common_gap(&all.steps);
    if all.is_ordered {
        // Walkers in different classes could pass, so they must all stay in one.
        classes = gcd(classes, common_gap(&all.starts));
    }
    classes.max(1).into()
}

fn sorted_places(columns: &[i64], drift: i128, classes: i128) -> Vec<Place> {
    let place = |&column: &i64| {
        let column = i128::from(column) - drift;
        Place { class: column.rem_euclid(classes), column }
    };
    let mut places: Vec<Place> = columns.iter().map(place).collect();
    places.sort_unstable();
    places
}

/// `None` when the ends do not match the groups, so that the count is 0. Without a board, each
/// group is rescaled to start from column 0, with steps from 0 that share no factor with its gaps.
pub fn split(all: &Walkers) -> Result<Option<Vec<Walkers>>> {
    let (left, right) = all.extremes();
    let moves = i128::from(all.moves);
    let reach = moves * i128::from(right - left);
    let reaches = |from: &Place, to: &Place| {
        from.class == to.class && (0..=reach).contains(&(to.column - from.column))
    };

    let classes = count_classes(all);
    let drift = moves * i128::from(left);
    let starts = sorted_places(&all.starts, 0, classes);
    let ends = all.ends.as_ref().map(|ends| sorted_places(ends, drift, classes));
    // In order, each end must be within reach of its own start.
    if let Some(ends) = &ends
        && !starts.iter().zip(ends).all(|(start, end)| reaches(start, end))
    {
        return Ok(None);
    }

    let mut groups = Vec::new();
    let mut done = 0;
    for members in starts.chunk_by(reaches) {
        let own_ends = ends.as_ref().map(|ends| &ends[done..][..members.len()]);
        let frame = match all.board {
            // Walls stay where they are, so the drift is put back.
            Some(_) => Frame { origin: 0, scale: 1, slant: 0, end_drift: drift },
            None => Frame { origin: members[0].column, scale: classes, slant: left, end_drift: 0 },
        };
        groups.push(frame.group(all, members, own_ends)?);
        done += members.len();
    }
    Ok(Some(groups))
}

/// The coordinates that a group is counted in.
struct Frame {
    origin: i128,
    scale: i128,
    /// The step that becomes 0.
    slant: i64,
    /// Added to the places of the ends.
    end_drift: i128,
}

impl Frame {
    fn columns(&self, places: &[Place], drift: i128) -> Result<Vec<i64>> {
        let columns = places.iter().map(|place| (place.column + drift - self.origin) / self.scale);
        columns.map(|column| i64::try_from(column).map_err(|_| Fault::TooWide)).collect()
    }

    fn group(&self, all: &Walkers, starts: &[Place], ends: Option<&[Place]>) -> Result<Walkers> {
        Ok(Walkers {
            starts: self.columns(starts, 0)?,
            steps: all.steps.iter().map(|step| (step - self.slant) / self.scale as i64).collect(),
            ends: ends.map(|ends| self.columns(ends, self.end_drift)).transpose()?,
            board: all.board.clone(),
            ..*all
        })
    }
}
