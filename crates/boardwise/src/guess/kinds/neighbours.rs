//! Tables in which each cell follows from earlier ones: its neighbours as in Pascal's triangle, those
//! at a fraction of an index, or just the one before it.
//!
//! The weights, which may be linear in the indices, come from one linear system on the inner cells.
//! An edge that does not follow the rule is guessed apart. Tested by
//! `tables_with_a_recurrence_come_back_from_their_values`.

use dashu_int::IBig;

use super::PartSolver;
use super::edges::{self, Edge};
use crate::budget::Stop;
use crate::formula::{Binary, Case, Condition, Expr, Fault, Point};
use crate::guess::pool::Pool;
use crate::guess::search::{self, Effort, Stepper};
use crate::guess::values::At;
use crate::guess::{Kind, probes, system};

/// With how many first rows and columns they leave out of the equations.
fn neighbour_sets(first: At) -> Vec<(Vec<Expr>, i64)> {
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
    // As for partitions and inversions, a step may be as long as the other index.
    let far = [0, 1].map(|other| back(Expr::int(other), n.clone()));
    sets.extend((first[0] >= 0).then(|| ([&near[..], &far, &one].concat(), 1)));
    let far = [0, 1].map(|other| back(m.clone(), Expr::int(other)));
    sets.extend((first[1] >= 0).then(|| ([&near[..], &far, &one].concat(), 1)));
    sets
}

/// For digits and powers in a base that is another variable.
fn fraction_features(variables: usize, axis: usize) -> Vec<Expr> {
    let index = || Expr::Var(axis);
    let mut features = vec![Expr::int(1)];
    for base in (0..variables).filter(|&other| other != axis).map(Expr::Var) {
        let part = index().binary(Binary::FloorDiv, base.clone());
        let at = (0..variables).map(|own| if own == axis { part.clone() } else { Expr::Var(own) });
        features.extend([
            Expr::Own(at.collect()),
            index().binary(Binary::Rem, base.clone()),
            part,
            base,
        ]);
    }
    features.push(index());
    features
}

struct Table<'a, 'b> {
    pool: &'b Pool<'a>,
    first: At,
    diagonal: Option<i64>,
}

impl<'a, 'b> Table<'a, 'b> {
    /// `None` unless it holds numbers, at every index.
    fn new(pool: &'b Pool<'a>) -> Option<Self> {
        let values = pool.values;
        let is_dense = (0..values.variables()).all(|axis| values.stride(axis) == 1);
        let first = std::array::from_fn(|axis| values.indices(axis)[0]);
        (is_dense && values.words.is_empty()).then(|| Self {
            pool,
            first,
            diagonal: values.diagonal(),
        })
    }

    /// With the given values for earlier cells, and 0 outside the table.
    fn evaluate(&self, expr: &Expr, at: &At) -> Option<IBig> {
        let own = |other: &[i64]| {
            let other: At = std::array::from_fn(|axis| *other.get(axis).unwrap_or(&0));
            let is_outside = other.iter().zip(self.first).any(|(index, first)| *index < first)
                || self.diagonal.is_some_and(|shift| other[1] > other[0] + shift);
            match self.pool.values.cells.get(&other) {
                _ if is_outside => Ok(IBig::ZERO),
                Some(value) if other < *at => Ok(value.clone()),
                _ => Err(Fault::Undefined),
            }
        };
        expr.within(Point { own: Some(&own), ..Point::modest(at, &[]) }, self.pool.modulus).ok()
    }

    fn edges(&self, depth: impl Fn(usize) -> i64) -> Vec<Edge> {
        let slanted = |shift: i64| Edge {
            condition: Condition::equal(Expr::Var(1), Expr::Var(0) + Expr::int(shift)),
            axis: 1,
        };
        self.diagonal.map(slanted).into_iter().chain(edges::first_lines(self.pool, depth)).collect()
    }

    fn solve(
        &self,
        features: &[Expr],
        edges: &[Edge],
        solve: PartSolver,
    ) -> Result<Option<Vec<Case>>, Stop> {
        let row = |(at, value): (At, &IBig)| {
            let own = features.iter().map(|feature| self.evaluate(feature, &at));
            own.chain([Some(value.clone())]).collect()
        };
        let rows = edges::inner_cells(self.pool, edges).into_iter().map(row);
        let rule = system::combination(features, rows, self.pool.modulus);
        rule.filter(Expr::is_recursive).map_or(Ok(None), |rule| self.complete(rule, edges, solve))
    }

    fn complete(
        &self,
        rule: Expr,
        edges: &[Edge],
        solve: PartSolver,
    ) -> Result<Option<Vec<Case>>, Stop> {
        let is_given = |at: &At, value: &IBig| self.evaluate(&rule, at).as_ref() == Some(value);
        let Some(patches) = edges::patches(self.pool, edges, is_given, solve)? else {
            return Ok(None);
        };
        let beyond = self.diagonal.map(|shift| Case {
            when: vec![Condition::at_least(Expr::Var(1), Expr::Var(0) + Expr::int(shift + 1))],
            value: Expr::int(0),
        });
        Ok(Some(beyond.into_iter().chain(patches.cases).chain([Case::always(rule)]).collect()))
    }
}

pub fn by_neighbours(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let Some(table) = Table::new(pool) else { return Ok(()) };
    for (features, depth) in neighbour_sets(table.first) {
        if let Some(cases) = table.solve(&features, &table.edges(|_| depth), solve)? {
            return pool.offer(Kind::Neighbours, cases);
        }
    }
    Ok(())
}

pub fn by_fractions(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let variables = pool.values.variables();
    let is_natural = |table: &Table| table.first.iter().all(|&first| first >= 0);
    let Some(table) = Table::new(pool).filter(is_natural) else { return Ok(()) };
    for axis in 0..variables {
        // An index shrinks only from 1, and only by a base from 2.
        let edges = table.edges(|own| if own == axis { 1 } else { 2 } - table.first[own]);
        if let Some(cases) = table.solve(&fraction_features(variables, axis), &edges, solve)? {
            return pool.offer(Kind::Halves, cases);
        }
    }
    Ok(())
}

/// The running sums and products of a sequence are sought with its expressions.
pub fn by_previous(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let variables = pool.values.variables();
    let running = search::RUNNING.into_iter().filter(|_| variables > 1);
    let effort = Effort::FAIR.halved().halved();
    let searches = running.map(|(kind, find)| (kind, find, effort));
    let mirrored: Vec<usize> =
        probes::symmetries(pool.values).iter().map(|[_, later]| *later).collect();
    for (kind, find, effort) in
        searches.chain([(Kind::Previous, search::from_previous as Stepper, Effort::FAIR)])
    {
        for axis in (0..variables).filter(|axis| !mirrored.contains(axis)) {
            let Some(table) = Table::new(pool).filter(|_| !pool.is_convinced()) else {
                return Ok(());
            };
            let cases = match find(pool, axis, effort)? {
                Some(rule) if variables == 1 => Some(vec![Case::always(rule)]),
                Some(rule) => {
                    table.complete(rule, &table.edges(|own| (own == axis).into()), solve)?
                }
                None => None,
            };
            cases.map_or(Ok(()), |cases| pool.offer(kind, cases))?;
        }
    }
    Ok(())
}
