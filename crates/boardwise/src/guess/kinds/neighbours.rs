//! Tables in which each cell follows from those above it and to its left, as in Pascal's triangle.
//!
//! The weights, which may be linear in the indices, come from one linear system on the inner cells.
//! An edge that does not follow the rule is guessed as a sequence. Tested by
//! `tables_with_a_recurrence_come_back_from_their_values`.

use dashu_int::IBig;

use super::{Part, PartSolver};
use crate::budget::Stop;
use crate::formula::{Case, Condition, Expr, Fault, Point};
use crate::guess::pool::Pool;
use crate::guess::values::{At, Values};
use crate::guess::{Kind, system};

/// With how many first rows and columns they leave out of the equations.
fn feature_sets(values: &Values) -> Vec<(Vec<Expr>, i64)> {
    let [n, m] = [0, 1].map(Expr::Var);
    let back = |up: Expr, left: Expr| Expr::Own(vec![n.clone() - up, m.clone() - left]);
    let steps = |steps: &[(i64, i64)]| {
        steps.iter().map(|&(up, left)| back(Expr::int(up), Expr::int(left))).collect::<Vec<Expr>>()
    };
    let near = steps(&[(1, 0), (0, 1), (1, 1)]);
    let scaled = [&n, &m]
        .map(|index| near.iter().map(|own| index.clone() * own.clone()).collect::<Vec<Expr>>())
        .concat();
    let one = [Expr::int(1)];
    let mut sets = vec![
        ([&near[..], &one].concat(), 1),
        ([&near[..], &scaled, &one].concat(), 1),
        ([&near[..], &steps(&[(2, 0), (0, 2), (2, 1), (1, 2), (2, 2)]), &one].concat(), 2),
    ];
    // As for partitions. The step has to be at least 1.
    for (axis, far) in [(1, back(m.clone(), Expr::int(0))), (0, back(Expr::int(0), n.clone()))] {
        if values.indices(axis)[0] >= 1 {
            sets.push(([&near[..], &[far], &one].concat(), 1));
        }
    }
    sets
}

struct Table<'a> {
    values: &'a Values,
    first: [i64; 2],
    diagonal: Option<i64>,
    modulus: Option<u64>,
}

impl Table<'_> {
    /// With the given values for the other cells, and 0 outside the table.
    fn evaluate(&self, expr: &Expr, at: &At) -> Option<IBig> {
        let own = |other: &[i64]| {
            let is_outside = other[0] < self.first[0]
                || other[1] < self.first[1]
                || self.diagonal.is_some_and(|shift| other[1] > other[0] + shift);
            match is_outside {
                true => Ok(IBig::ZERO),
                false => {
                    self.values.cells.get(&[other[0], other[1], 0]).cloned().ok_or(Fault::Undefined)
                }
            }
        };
        expr.within(Point { own: Some(&own), ..Point::new(at, &[]) }, self.modulus).ok()
    }

    /// The lines that may have a formula of their own, each with the variable that runs along it.
    fn edges(&self, depth: i64) -> Vec<(Condition, usize)> {
        let straight = |axis: usize, line: i64| {
            (Condition::equal(Expr::Var(axis), Expr::int(self.first[axis] + line)), 1 - axis)
        };
        let slanted =
            |shift: i64| (Condition::equal(Expr::Var(1), Expr::Var(0) + Expr::int(shift)), 0);
        let straight = (0..depth).flat_map(|line| [straight(1, line), straight(0, line)]);
        self.diagonal.map(slanted).into_iter().chain(straight).collect()
    }
}

pub fn offer(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let values = pool.values;
    if !values.words.is_empty() || values.stride(0) > 1 || values.stride(1) > 1 {
        return Ok(());
    }
    let first = [0, 1].map(|axis| values.indices(axis)[0]);
    let table = Table { values, first, diagonal: values.diagonal(), modulus: pool.modulus };
    for (features, depth) in feature_sets(values) {
        let edges = table.edges(depth);
        let mut inner: Vec<(At, &IBig)> = pool
            .fitted
            .iter()
            .copied()
            .filter(|(at, _)| edges.iter().all(|(edge, _)| edge.holds(at) == Ok(false)))
            .collect();
        // Cells of one row or one region would leave some weights open.
        fastrand::Rng::with_seed(0).shuffle(&mut inner);
        let row = |&(at, value): &(At, &IBig)| {
            features
                .iter()
                .map(|feature| table.evaluate(feature, &at))
                .chain([Some(value.clone())])
                .collect()
        };
        if let Some(rule) = system::combination(&features, inner.iter().map(row), pool.modulus)
            .filter(Expr::is_recursive)
            && let Some(cases) = with_edges(rule, &edges, &table, pool, solve)?
        {
            return pool.offer(Kind::Neighbours, cases);
        }
    }
    Ok(())
}

fn with_edges(
    rule: Expr,
    edges: &[(Condition, usize)],
    table: &Table,
    pool: &Pool,
    solve: PartSolver,
) -> Result<Option<Vec<Case>>, Stop> {
    let mut misfits: Vec<(At, &IBig)> = pool
        .fitted
        .iter()
        .copied()
        .filter(|(at, value)| table.evaluate(&rule, at).as_ref() != Some(value))
        .collect();
    let mut cases = Vec::new();
    if let Some(shift) = table.diagonal {
        let beyond = Condition::at_least(Expr::Var(1), Expr::Var(0) + Expr::int(shift + 1));
        cases.push(Case { when: vec![beyond], value: Expr::int(0) });
    }
    // A lone misfit on an edge is left for later, as it may be the corner of another.
    for (edge, along) in edges {
        let is_on = |at: &At| edge.holds(at) == Ok(true);
        if misfits.iter().filter(|(at, _)| is_on(at)).count() > 1 {
            let terms = pool
                .fitted
                .iter()
                .filter(|(at, _)| is_on(at))
                .map(|&(at, value)| ([at[*along], 0, 0], value.clone()));
            let Some(part) =
                Part::guess(pool.values.derived(1, terms), &[Expr::Var(*along)], pool, solve)?
            else {
                return Ok(None);
            };
            cases.extend(part.under(edge));
            misfits.retain(|(at, _)| !is_on(at));
        }
    }
    for (at, value) in misfits {
        if (0..2).any(|axis| at[axis] > table.first[axis] + 1) {
            return Ok(None);
        }
        let when =
            (0..2).map(|axis| Condition::equal(Expr::Var(axis), Expr::int(at[axis]))).collect();
        cases.push(Case { when, value: Expr::Int(value.clone()) });
    }
    cases.push(Case::always(rule));
    Ok(Some(cases))
}
