//! A large random grid seldom lets one cell reach another, so a way is opened through it.

use super::space::Space;
use crate::shape::{Cell, Demand, Exact, Grid, Route, Values};

pub fn open_ways(space: &Space, values: &mut Values) {
    for rule in &space.shape.rules {
        let Demand::Route(route) = &rule.demand else { continue };
        let Some(floor) = floor(space, route) else { continue };
        let mut walls = Vec::new();
        let outcome = Exact::at(values, &[]).for_all(&rule.over, &mut |exact| {
            let grid = Grid::at(&space.shape, exact, route)?;
            if let Some(grid) = grid.filter(|grid| !grid.has_way(&route.walls)) {
                walls.extend(walls_on_staircase(&grid, route));
            }
            Ok(true)
        });
        // The validator reports whatever stopped the search.
        for path in walls.iter().filter(|_| outcome.is_ok()) {
            values.set(route.grid, path, floor);
        }
    }
}

/// What an open cell holds.
fn floor(space: &Space, route: &Route) -> Option<i128> {
    let is_plain =
        |code: &i128| !route.walls.contains(code) && !route.ends.contains(&Cell::Holding(*code));
    let span = space.bounds[route.grid];
    match &space.traits[route.grid].choices {
        Some(choices) => choices.iter().copied().find(is_plain),
        None => (span.low..=span.high).find(is_plain),
    }
}

/// The path to each wall on a shortest way between the ends.
fn walls_on_staircase(grid: &Grid, route: &Route) -> Vec<Vec<i128>> {
    let [start, goal] = grid.ends;
    let step = |&at: &[usize; 2]| {
        let side = usize::from(at[1].abs_diff(goal[1]) > at[0].abs_diff(goal[0]));
        let mut next = at;
        next[side] = if at[side] < goal[side] { at[side] + 1 } else { at[side].wrapping_sub(1) };
        (at != goal).then_some(next)
    };
    let is_wall = |&[down, across]: &[usize; 2]| {
        grid.rows[down].get(across).is_some_and(|code| route.walls.contains(code))
    };
    let path = |[down, across]: [usize; 2]| {
        let mut path = grid.corner.clone();
        let depth = path.len();
        path[depth - 2] += down as i128;
        path[depth - 1] += across as i128;
        path
    };
    std::iter::successors(Some(start), step).filter(is_wall).map(path).collect()
}
