//! Checks a finished input against every rule, plainly and without the generator's help.
//!
//! It takes time linear in the input for each rule with one index.

use rustc_hash::FxHashSet;

use super::brackets::are_balanced;
use super::exact::{Exact, Gap};
use super::grid::Grid;
use super::model::{MOST_VALUES, Shape};
use super::rule::{Binder, Demand, Expr, Family, Property, Rule};
use super::values::Values;

/// The first rule that the input breaks, or that cannot be checked on it.
pub fn broken_rule<'a>(
    shape: &Shape,
    rules: &'a [Rule],
    values: &Values,
) -> Option<(&'a Rule, Option<Gap>)> {
    let mut exact = Exact::at(values, &[]);
    rules.iter().filter(|rule| !rule.is_implied).find_map(|rule| {
        let outcome = exact.for_all(&rule.over, &mut |exact| {
            Ok(!exact.all_hold(&rule.guard)? || is_met(shape, exact, &rule.demand)?)
        });
        (outcome != Ok(true)).then(|| (rule, outcome.err()))
    })
}

fn is_met(shape: &Shape, exact: &mut Exact, demand: &Demand) -> Result<bool, Gap> {
    match demand {
        Demand::Claim(claim) => exact.holds(claim),
        Demand::Distinct(families) => are_distinct(shape, exact, families),
        Demand::Graph(property) => has_property(shape, exact, *property),
        Demand::Balanced(var) => {
            let outer = &exact.indices[..shape.vars[*var].loops.len() - 1];
            Ok(are_balanced(exact.values.row(*var, outer)))
        }
        Demand::Route(route) => {
            Ok(Grid::at(shape, exact, route)?.is_some_and(|grid| grid.has_way(&route.walls)))
        }
    }
}

fn are_distinct(shape: &Shape, exact: &mut Exact, families: &[Family]) -> Result<bool, Gap> {
    // All tuples end to end, which saves an allocation for each.
    let mut flat = Vec::new();
    let mut places = Vec::new();
    for family in families {
        exact.for_all(&family.along, &mut |exact| {
            let start = flat.len();
            family.key.iter().try_for_each(|part| append(shape, exact, part, &mut flat))?;
            places.push(start..flat.len());
            Ok(true)
        })?;
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(places.len(), Default::default());
    Ok(places.into_iter().all(|place| seen.insert(&flat[place])))
}

fn append(shape: &Shape, exact: &mut Exact, part: &Expr, flat: &mut Vec<i128>) -> Result<(), Gap> {
    const END_OF_STRING: i128 = -1;
    match part {
        Expr::Value(var, subscripts) if subscripts.len() < shape.vars[*var].loops.len() => {
            let path = exact.path(subscripts)?;
            flat.extend(exact.values.row(*var, &path[..subscripts.len()]));
            flat.push(END_OF_STRING);
        }
        _ => flat.push(exact.value(part)?),
    }
    Ok(())
}

/// A graph whose vertices count from 0.
pub struct Edges {
    pub vertices: usize,
    pub ends: Vec<[usize; 2]>,
}

/// The graph of the test case that `exact` is at. `None` if an edge ends at no vertex.
pub fn edges(shape: &Shape, exact: &mut Exact) -> Result<Option<Edges>, Gap> {
    let graph = shape.graph.as_ref().ok_or(Gap::Absent)?;
    let rows = &shape.loops[graph.rows];
    let edge = Binder { slot: rows.depth, first: rows.first.clone(), last: rows.last.clone() };
    let count = exact.value(&graph.last_vertex)?.saturating_sub(graph.first_vertex - 1).max(0);
    if count > MOST_VALUES {
        return Err(Gap::TooCostly);
    }
    let mut edges = Vec::new();
    for index in exact.range(&edge)? {
        exact.indices[edge.slot] = index;
        let ends = [exact.value(&graph.ends[0])?, exact.value(&graph.ends[1])?];
        let ends = ends.map(|end| end.saturating_sub(graph.first_vertex));
        if !ends.iter().all(|end| (0..count).contains(end)) {
            return Ok(None);
        }
        edges.push(ends.map(|end| end as usize));
    }
    Ok(Some(Edges { vertices: count as usize, ends: edges }))
}

fn has_property(shape: &Shape, exact: &mut Exact, property: Property) -> Result<bool, Gap> {
    let Some(Edges { vertices: count, ends: edges }) = edges(shape, exact)? else {
        return Ok(false);
    };
    let joins = || {
        let mut parts = Parts::new(count);
        edges.iter().filter(|&&[from, to]| parts.join(from, to)).count()
    };
    Ok(match property {
        Property::Tree => edges.len() + 1 == count && joins() == edges.len(),
        Property::Connected => joins() + 1 >= count,
        Property::Forest => joins() == edges.len(),
        Property::Acyclic => can_be_ordered(count, &edges),
        Property::DegreeAtMost(most) => {
            let mut degrees = vec![0; count];
            edges.iter().flatten().for_each(|&end| degrees[end] += 1);
            degrees.iter().all(|&degree| degree <= most)
        }
    })
}

/// Kahn's algorithm: a cycle keeps its vertices from ever being ready.
fn can_be_ordered(count: usize, edges: &[[usize; 2]]) -> bool {
    let mut waiting = vec![0; count];
    let mut successors = vec![Vec::new(); count];
    for &[from, to] in edges {
        waiting[to] += 1;
        successors[from].push(to);
    }
    let mut ready: Vec<usize> = (0..count).filter(|&vertex| waiting[vertex] == 0).collect();
    while let Some(vertex) = ready.pop() {
        for &next in &successors[vertex] {
            waiting[next] -= 1;
            if waiting[next] == 0 {
                ready.push(next);
            }
        }
    }
    waiting.iter().all(|&edges_left| edges_left == 0)
}

/// Disjoint sets of vertices, each led by its least.
pub struct Parts(Vec<usize>);

impl Parts {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Says whether the two were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other)] = one.min(other);
        one != other
    }
}
