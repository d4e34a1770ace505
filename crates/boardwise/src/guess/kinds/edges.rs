//! Tables whose first lines, or whose cells of one special value, follow a rule of their own.
//!
//! The other cells are guessed first. An edge that their rule misses is then guessed as a smaller
//! table, and a condition is sought for the special value. Tested by `edges_and_marks_are_set_apart`.

use dashu_int::IBig;

use super::{Part, PartSolver, gives, slice};
use crate::budget::Stop;
use crate::formula::{Case, Condition, Expr};
use crate::guess::evidence::{Evidence, Lattice};
use crate::guess::pool::Pool;
use crate::guess::values::At;
use crate::guess::{Kind, search};

/// Cells on which the variable of `axis` follows from the others.
pub struct Edge {
    pub condition: Condition,
    pub axis: usize,
}

impl Edge {
    pub fn holds(&self, at: &At) -> bool {
        self.condition.holds(at) == Ok(true)
    }
}

/// The first lines along each axis, as many as `depth` gives for it.
pub fn first_lines(pool: &Pool, depth: impl Fn(usize) -> i64) -> Vec<Edge> {
    let mut edges = Vec::new();
    for axis in (0..pool.values.variables()).rev() {
        let first = pool.values.indices(axis)[0];
        let line = |index| {
            (
                index - first,
                Edge { condition: Condition::equal(Expr::Var(axis), Expr::int(index)), axis },
            )
        };
        edges.extend((first..first + depth(axis)).map(line));
    }
    edges.sort_by_key(|(depth, _)| *depth);
    edges.into_iter().map(|(_, edge)| edge).collect()
}

/// The fitted cells that lie on none of the edges, shuffled: those of one row or one region would
/// leave some weights of a rule open.
pub fn inner_cells<'a>(pool: &Pool<'a>, edges: &[Edge]) -> Vec<(At, &'a IBig)> {
    let mut cells = pool.fitted.clone();
    cells.retain(|(at, _)| !edges.iter().any(|edge| edge.holds(at)));
    fastrand::Rng::with_seed(0).shuffle(&mut cells);
    cells
}

pub struct Patches {
    pub cases: Vec<Case>,
    /// The weakest evidence of any line that was guessed.
    weakest: Option<Evidence>,
}

/// Cases for the cells that a rule does not give, if they all lie on the edges.
pub fn patches(
    pool: &Pool,
    edges: &[Edge],
    is_given: impl Fn(&At, &IBig) -> bool,
    solve: PartSolver,
) -> Result<Option<Patches>, Stop> {
    let mut misfits = pool.fitted.clone();
    misfits.retain(|(at, value)| !is_given(at, value));
    if !misfits.iter().all(|(at, _)| edges.iter().any(|edge| edge.holds(at))) {
        return Ok(None);
    }
    let (mut cases, mut weakest) = (Vec::new(), None::<Evidence>);
    // A lone misfit on an edge is left for later, as it may be the corner of another.
    for edge in edges {
        let missed: Vec<At> =
            misfits.iter().map(|(at, _)| *at).filter(|at| edge.holds(at)).collect();
        let [first_missed, _, ..] = missed[..] else { continue };
        // A line that breaks the rule only late is cut by a slanted border.
        let line: Vec<&At> =
            pool.fitted.iter().map(|(at, _)| at).filter(|at| edge.holds(at)).collect();
        let (values, indices) = slice(pool, edge.axis, |at| edge.holds(at));
        let values = values.filter(|_| first_missed <= *line[line.len() / 2]);
        let Some(part) = Part::guess(values, &indices, pool, solve)? else { return Ok(None) };
        weakest = Some(weakest.map_or(part.evidence, |weakest| weakest.weaker(part.evidence)));
        cases.extend(part.under(&edge.condition));
        misfits.retain(|(at, _)| !edge.holds(at));
    }
    let (variables, first) = (pool.values.variables(), pool.fitted[0].0);
    for (at, value) in misfits {
        if (0..variables).any(|axis| at[axis] > first[axis] + 1) {
            return Ok(None);
        }
        let equation = |axis| Condition::equal(Expr::Var(axis), Expr::int(at[axis]));
        cases.push(Case {
            when: (0..variables).map(equation).collect(),
            value: Expr::Int(value.clone()),
        });
    }
    Ok(Some(Patches { cases, weakest }))
}

/// Offers a closed form for the inner cells, with whatever the edges need.
pub fn offer_patched(
    pool: &mut Pool,
    kind: Kind,
    (cases, evidence): (Vec<Case>, Evidence),
    edges: &[Edge],
    solve: PartSolver,
) -> Result<(), Stop> {
    let is_given = |at: &At, value: &IBig| gives(&cases, at, value, pool.modulus);
    let Some(patches) = patches(pool, edges, is_given, solve)? else { return Ok(()) };
    let evidence = patches.weakest.into_iter().fold(evidence, Evidence::weaker);
    pool.offer_with(kind, [patches.cases, cases].concat(), Some(evidence))
}

fn guess_among(
    pool: &Pool,
    cells: Vec<(At, &IBig)>,
    solve: PartSolver,
) -> Result<Option<Part>, Stop> {
    let variables = pool.values.variables();
    let values =
        pool.values.derived(variables, cells.into_iter().map(|(at, value)| (at, value.clone())));
    Part::guess(values, &(0..variables).map(Expr::Var).collect::<Vec<_>>(), pool, solve)
}

/// Without the first two lines along each axis, of which the rule may give one or both after all.
pub fn without_first_lines(
    pool: &mut Pool,
    inner: PartSolver,
    solve: PartSolver,
) -> Result<(), Stop> {
    // Too few lines would be left to tell a rule from chance.
    const LEAST_LEFT: i64 = 7;
    let depth = |axis| (pool.values.indices(axis).len() as i64 - LEAST_LEFT).clamp(0, 2);
    let edges = first_lines(pool, depth);
    if edges.is_empty() {
        return Ok(());
    }
    match guess_among(pool, inner_cells(pool, &edges), inner)? {
        Some(part) => offer_patched(pool, part.kind, (part.cases, part.evidence), &edges, solve),
        None => Ok(()),
    }
}

/// The commonest of the values that say "no way": 0, or one below it.
pub fn without_special_value(pool: &mut Pool, inner: PartSolver) -> Result<(), Stop> {
    let count = |value: &IBig| pool.fitted.iter().filter(|(_, own)| *own == value).count();
    let least = pool.fitted.iter().map(|&(_, value)| value).min().expect("values are never empty");
    let is_special = *least <= IBig::ZERO && 20 * count(least) > pool.fitted.len();
    if !is_special || !pool.values.words.is_empty() {
        return Ok(());
    }
    let (special, others): (Vec<_>, Vec<_>) =
        pool.fitted.iter().partition(|(_, own)| *own == least);
    let Some(part) = guess_among(pool, others.clone(), inner)? else { return Ok(()) };

    // Where the rule gives the special value too, the condition is free.
    let needed = special.iter().filter(|(at, value)| !gives(&part.cases, at, value, pool.modulus));
    let needed: Vec<At> = needed.map(|(at, _)| *at).collect();
    let others: Vec<At> = others.into_iter().map(|(at, _)| at).collect();
    let (variables, value) = (pool.values.variables(), Expr::Int(least.clone()));
    let lattice = Lattice::new(pool.fitted.iter().map(|(at, _)| *at).collect(), variables);
    let weigh = |when: &[Condition]| {
        let each = when.iter().map(|own| Evidence::of_condition(own, &lattice, variables));
        Some(each.fold(part.evidence, Evidence::weaker))
    };
    if let Some(when) = search::separate(&needed, &others, variables, pool.budget)? {
        let evidence = weigh(&when);
        let cases = [vec![Case { when, value: value.clone() }], part.cases.clone()].concat();
        pool.offer_with(Kind::Conditions, cases, evidence)?;
    }
    if !pool.is_convinced()
        && let Some(when) = search::separate(&others, &needed, variables, pool.budget)?
    {
        let guarded = |case: &Case| Case { when: [&when[..], &case.when].concat(), ..case.clone() };
        let cases = part.cases.iter().map(guarded).chain([Case::always(value)]).collect();
        pool.offer_with(Kind::Conditions, cases, weigh(&when))?;
    }
    Ok(())
}
