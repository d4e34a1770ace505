//! Signs that a cover of a table misleads. A large, easy region must not vouch for the cuts.
//!
//! These are heuristics, each against one way in which a small table misleads; `docs/formulas.md` lists
//! them. They cost a few passes over the cells for each case. Tested by
//! `staircases_and_noise_get_no_wrong_formula`.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::cover::{Cover, Region};
use super::grid::Table;
use crate::formula::Expr;
use crate::guess::quasi::Sample;

/// One cell fixes a parameter, and two confirm it.
const CELLS_PER_PARAMETER: usize = 3;
/// How many cells an argument of a minimum or maximum must decide alone.
const LEAST_DECIDED: usize = 3;
const LEAST_DECIDED_IN_LINE: usize = 2;
const SHORTEST_LAST_BAND: usize = 3;
/// Two formulas are compared on these lines, at 0 and at the squares of 1 to `STEP_PROBES`.
const STEP_LINES: [i64; 3] = [1, 7, 1000];
const STEP_PROBES: i64 = 11;

pub fn is_sound(cover: &Cover, table: &Table) -> bool {
    let cuts_convince =
        |axis| cuts_have_ended(cover, table, axis) && is_square_cut(cover, table, axis);
    CELLS_PER_PARAMETER * cover.parameters <= table.cells.len()
        && (0..cover.regions.len()).all(|region| every_rival_counts(cover, table, region))
        && (0..2).all(cuts_convince)
}

fn gives(expr: &Expr, cell: &Sample) -> bool {
    expr.value(&cell.at).as_ref() == Ok(cell.value)
}

/// Each argument of a minimum or maximum must decide a few cells alone, or it is only a patch.
fn every_rival_counts(cover: &Cover, table: &Table, index: usize) -> bool {
    let Region { case, rectangle } = &cover.regions[index];
    let (Expr::Min(rivals) | Expr::Max(rivals)) = &case.value else { return true };
    let mut decided = vec![0; rivals.len()];
    for cell in table.cells.iter().filter(|cell| region_of(cover, cell) == Some(index)) {
        let mut equal = (0..rivals.len()).filter(|&rival| gives(&rivals[rival], cell));
        if let (Some(only), None) = (equal.next(), equal.next()) {
            decided[only] += 1;
        }
    }
    let is_line = rectangle.iter().any(|span| span.width() == 1);
    let needed = if is_line { LEAST_DECIDED_IN_LINE } else { LEAST_DECIDED };
    decided.into_iter().all(|cells| cells >= needed)
}

fn region_of(cover: &Cover, cell: &Sample) -> Option<usize> {
    cover
        .regions
        .iter()
        .position(|region| region.case.when.iter().all(|when| when.holds(&cell.at) == Ok(true)))
}

/// The more cuts there are, and the later, the longer the last band must be. Otherwise they may
/// be the first steps of a staircase.
fn cuts_have_ended(cover: &Cover, table: &Table, axis: usize) -> bool {
    let starts = cover.regions.iter().map(|region| region.rectangle[axis].start);
    let cuts: BTreeSet<usize> = starts.filter(|&start| start > 0).collect();
    let Some(&last) = cuts.last() else { return true };
    let for_last_cut = if has_step_at(cover, axis, last) { 2 * last } else { last };
    let for_earlier_cuts = cuts.len() - 1;
    let last_band = table.axes[axis].len() - last;
    last_band >= (for_last_cut + for_earlier_cuts).max(SHORTEST_LAST_BAND)
}

/// Whether a region of several lines ends at the cut, and one beyond it is only a step away.
fn has_step_at(cover: &Cover, axis: usize, cut: usize) -> bool {
    let ends_here = |region: &&Region| {
        let span = region.rectangle[axis];
        span.end == cut && span.width() > 1
    };
    let is_step_apart = |before: &Region, after: &Region| {
        after.rectangle[axis].start == cut
            && after.rectangle[1 - axis].overlaps(before.rectangle[1 - axis])
            && is_step(&before.case.value, &after.case.value, axis)
    };
    let mut ending = cover.regions.iter().filter(ends_here);
    ending.any(|before| cover.regions.iter().any(|after| is_step_apart(before, after)))
}

/// Whether the two differ by an amount that does not change along the axis.
fn is_step(one: &Expr, other: &Expr, axis: usize) -> bool {
    let difference = one.clone() - other.clone();
    // Gaps that cannot be computed count as equal, which only asks for more evidence.
    let gap = |along: i64, across: i64| {
        let at = if axis == 0 { [along, across] } else { [across, along] };
        difference.value(&at).ok()
    };
    STEP_LINES.into_iter().all(|across| {
        let first = gap(0, across);
        (1..=STEP_PROBES).all(|probe| gap(probe * probe, across) == first)
    })
}

/// The last exceptional line must differ from the far corner's formula early on. If it differs
/// only late, the true border is slanted, and leaves the table before it reaches the next line.
fn is_square_cut(cover: &Cover, table: &Table, axis: usize) -> bool {
    let along = 1 - axis;
    let last = cover.regions.last().expect("a cover has a region");
    let first_index = |axis: usize| table.axes[axis][last.rectangle[axis].start];
    // The last case has no slant, so its conditions are the straight ones that all these share.
    let straight = last.case.when.len();
    let corner: Vec<&Region> =
        cover.regions.iter().filter(|region| region.rectangle == last.rectangle).collect();
    let corner_would_fit = |cell: &Sample| {
        let applying = corner.iter().find(|region| {
            region.case.when[straight..].iter().all(|slant| slant.holds(&cell.at) == Ok(true))
        });
        gives(&applying.expect("the last case has no slant").case.value, cell)
    };

    let is_beside_corner =
        |cell: &Sample| cell.at[axis] < first_index(axis) && cell.at[along] >= first_index(along);
    let misses =
        table.cells.iter().filter(|cell| is_beside_corner(cell) && !corner_would_fit(cell));
    let first_of_last_line = misses.max_by_key(|cell| (cell.at[axis], Reverse(cell.at[along])));
    let halfway = table.axes[along][table.axes[along].len() / 2];
    first_of_last_line.is_none_or(|cell| cell.at[along] <= halfway)
}
