//! Whether one cell of a grid can reach another.

use super::exact::{Exact, Gap};
use super::model::Shape;
use super::rule::{Cell, Route};

/// The grid of one test case, with the ends of a route in it.
pub struct Grid {
    pub rows: Vec<Vec<i128>>,
    /// The path to its first cell.
    pub corner: Vec<i128>,
    /// From 0.
    pub ends: [[usize; 2]; 2],
}

impl Grid {
    /// That of the test case which `exact` is at. `None` if it lacks an end.
    pub fn at(shape: &Shape, exact: &mut Exact, route: &Route) -> Result<Option<Self>, Gap> {
        let binders = shape.binders(route.grid);
        let [.., row, column] = &binders[..] else { unreachable!("a grid has two loops") };
        let mut corner = exact.indices[..row.slot].to_vec();
        let range = exact.range(row)?;
        let cells = |index| exact.values.row(route.grid, &[&corner[..], &[index]].concat());
        let rows: Vec<Vec<i128>> = range.clone().map(|index| cells(index).collect()).collect();
        exact.indices[row.slot] = range.start;
        let first = [range.start, exact.value(&column.first)?];
        corner.extend(first);

        let mut place = |cell: &Cell| match cell {
            Cell::Holding(code) => Ok((rows.iter().enumerate())
                .find_map(|(at, row)| Some([at, row.iter().position(|own| own == code)?]))),
            Cell::At([down, across]) => {
                let down = usize::try_from(exact.value(down)? - first[0]).ok();
                let across = usize::try_from(exact.value(across)? - first[1]).ok();
                let is_inside = |&[down, across]: &[usize; 2]| {
                    rows.get(down).is_some_and(|row| across < row.len())
                };
                Ok(down.zip(across).map(<[usize; 2]>::from).filter(is_inside))
            }
        };
        let ends = place(&route.ends[0])?.zip(place(&route.ends[1])?);
        Ok(ends.map(|ends| Self { rows, corner, ends: ends.into() }))
    }

    pub fn has_way(&self, walls: &[i128]) -> bool {
        let open_cells = |row: &Vec<i128>| row.iter().map(|own| !walls.contains(own)).collect();
        let mut is_open: Vec<Vec<bool>> = self.rows.iter().map(open_cells).collect();
        let mut waiting = vec![self.ends[0]];
        while let Some([down, across]) = waiting.pop() {
            let cell = is_open.get_mut(down).and_then(|row| row.get_mut(across));
            if cell.is_some_and(std::mem::take) {
                if [down, across] == self.ends[1] {
                    return true;
                }
                waiting.extend([[down.wrapping_sub(1), across], [down, across.wrapping_sub(1)]]);
                waiting.extend([[down + 1, across], [down, across + 1]]);
            }
        }
        false
    }
}
