//! Values with few outcomes, as the winners of a game are.
//!
//! What is guessed is where the outcomes lie: the cells of a rare one, the borders between them, or
//! the period of each line. Those are sequences. Each shape is tested in a pass over the cells before
//! any is guessed. Tested by `games_come_back_from_their_values`.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::{Part, PartSolver, edges, stairs};
use crate::budget::Stop;
use crate::formula::{Binary, Case, Condition, Expr, Unary};
use crate::guess::pool::Pool;
use crate::guess::values::{At, Values};
use crate::guess::{Kind, probes};

const MOST_RUNS: usize = 4;
const LEAST_LINES: usize = 6;
/// For choosing the lines.
const VIEW_BITS: u32 = 4;

/// A table by two numbers made of its indices. A symmetric one is folded along its diagonal.
struct View<'a> {
    /// The number of a line, and the place along it.
    indices: [Expr; 2],
    /// Each in order.
    lines: BTreeMap<i64, Vec<(i64, &'a IBig)>>,
}

impl<'a> View<'a> {
    fn new(values: &'a Values, indices: [Expr; 2]) -> Option<Self> {
        const MOST_CELLS: usize = 40_000;
        let mut lines: BTreeMap<i64, Vec<(i64, &IBig)>> = BTreeMap::new();
        for (at, value) in values.corner(MOST_CELLS) {
            let [line, place] =
                indices.each_ref().map(|own| i32::try_from(own.value(&at).ok()?).ok());
            lines.entry(line?.into()).or_default().push((place?.into(), value));
        }
        for line in lines.values_mut() {
            line.sort_unstable();
            line.dedup();
        }
        (lines.len() >= LEAST_LINES).then_some(Self { indices, lines })
    }

    /// By rows, by columns and by diagonals.
    fn all(values: &'a Values) -> Vec<Self> {
        let [n, m] = [0, 1].map(Expr::Var);
        let both = || vec![n.clone(), m.clone()];
        let indices = match probes::symmetries(values).is_empty() {
            true => {
                [[n.clone(), m.clone()], [m.clone(), n.clone()], [m.clone() - n.clone(), n.clone()]]
            }
            false => [
                [Expr::Min(both()), Expr::Max(both())],
                [Expr::Max(both()), Expr::Min(both())],
                [(n.clone() - m.clone()).unary(Unary::Abs), Expr::Min(both())],
            ],
        };
        indices.into_iter().filter_map(|indices| Self::new(values, indices)).collect()
    }

    /// A formula for one number of each line, where `number` finds one.
    fn guess(
        &self,
        number: impl Fn(&[(i64, &'a IBig)]) -> Option<i64>,
        pool: &Pool,
        solve: PartSolver,
    ) -> Result<Option<Part>, Stop> {
        let terms =
            self.lines.iter().filter_map(|(&line, own)| Some(([line, 0, 0], number(own)?.into())));
        let values = Values::numbers(1, terms).filter(|own| own.cells.len() >= LEAST_LINES);
        Part::guess(values, &self.indices[..1], pool, solve)
    }
}

/// The rarer and the commoner, if there are just two.
fn outcomes(values: &Values) -> Option<[&IBig; 2]> {
    let first = values.cells.values().next()?;
    let other = values.cells.values().find(|&value| value != first)?;
    let count = |own: &IBig| values.cells.values().filter(|&value| value == own).count();
    let mut both = [first, other];
    both.sort_by_cached_key(|own| count(own));
    (count(first) + count(other) == values.cells.len()).then_some(both)
}

fn constant(value: &IBig) -> Case {
    Case::always(Expr::Int(value.clone()))
}

/// A sequence in which one outcome grows ever rarer, as at the squares.
pub fn rare_terms(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let Some([rare, common]) = outcomes(pool.values) else { return Ok(()) };
    let places = pool.values.first_run().filter(|(_, value)| *value == rare);
    let places = (1..).zip(places).map(|(index, (n, _))| ([index, 0, 0], n.into()));
    let part = Part::guess(Values::numbers(1, places), &[Expr::Var(0)], pool, solve)?;
    let is_spread = |part: &Part| part.kind == Kind::Slope || stairs::outgrows_lines(part.rule());
    let Some(part) = part.filter(is_spread) else { return Ok(()) };
    let index = Expr::Last(part.rule().clone().into(), Expr::Var(0).into());
    let when = vec![Condition::equal(Expr::Var(0), part.rule().with_variables(&[index]))];
    let cases = vec![Case { when, ..constant(rare) }, constant(common)];
    pool.offer_as(Kind::Rare, cases, Some(part.evidence), part.length)
}

/// A table in which no line has one outcome twice.
pub fn rare_cells(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let Some([rare, common]) = outcomes(pool.values) else { return Ok(()) };
    let places = |line: &[(i64, &IBig)]| -> Vec<i64> {
        line.iter().filter(|(_, value)| *value == rare).map(|(place, _)| *place).collect()
    };
    for view in View::all(pool.values) {
        if view.lines.values().all(|line| places(line).len() <= 1)
            && let Some(part) = view.guess(|line| places(line).pop(), pool, solve)?
        {
            let mut cases = Vec::new();
            for Case { when, value } in part.cases {
                let place = Condition::equal(view.indices[1].clone(), value);
                cases.push(Case { when: [&when[..], &[place]].concat(), ..constant(rare) });
                cases.push(Case { when, ..constant(common) });
            }
            pool.offer_as(Kind::Rare, cases, Some(part.evidence), part.length + VIEW_BITS)?;
        }
    }
    Ok(())
}

/// A table whose lines all pass through the same few outcomes in turn.
pub fn borders(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    'views: for view in View::all(pool.values) {
        let runs = |line: &Vec<(i64, &'_ IBig)>| -> Vec<IBig> {
            line.chunk_by(|one, other| one.1 == other.1).map(|run| run[0].1.clone()).collect()
        };
        let order = view.lines.values().map(runs).max_by_key(Vec::len).expect("a view has lines");
        if !(2..=MOST_RUNS).contains(&order.len()) || pool.is_convinced() {
            continue;
        }
        let (mut cases, mut length, mut weakest) = (Vec::new(), VIEW_BITS, None);
        for run in 0..order.len() - 1 {
            let Some(part) = view.guess(|line| end_of_run(line, &order, run), pool, solve)? else {
                continue 'views;
            };
            let when = vec![Condition::at_most(view.indices[1].clone(), part.rule().clone())];
            cases.push(Case { when, ..constant(&order[run]) });
            length += part.length;
            weakest = Some(part.evidence.weaker(weakest.unwrap_or(part.evidence)));
        }
        cases.extend(order.last().map(constant));
        pool.offer_as(Kind::Borders, cases, weakest, length)?;
    }
    Ok(())
}

/// The last place of a run, or of those before it if it is empty, where the line shows that.
fn end_of_run(line: &[(i64, &IBig)], order: &[IBig], run: usize) -> Option<i64> {
    let mut own = 0;
    for (step, &(place, value)) in line.iter().enumerate() {
        own += order[own..].iter().position(|outcome| outcome == value)?;
        if own > run {
            return (step > 0).then_some(place - 1);
        }
    }
    None
}

/// A table whose lines repeat, each with a period of its own. One period of each is a smaller table.
pub fn periods(pool: &mut Pool, solve: PartSolver, thorough: PartSolver) -> Result<(), Stop> {
    for axis in 0..2 {
        let (line, place) = (Expr::Var(1 - axis), Expr::Var(axis));
        let Some(mut view) = View::new(pool.values, [line.clone(), place.clone()]) else {
            continue;
        };
        // After a line that is too short to show its period, others may show a false one.
        if let Some((&first, _)) = view.lines.iter().find(|(_, own)| period(own).is_none()) {
            view.lines.split_off(&first);
        }
        let later = view.lines.values().skip(1).map(|own| period(own));
        if later.clone().min() == later.max() || pool.is_convinced() {
            continue;
        }
        let Some(lengths) = view.guess(period, pool, solve)? else { continue };
        let Some(cells) = first_periods(&view, lengths.rule()) else { continue };
        let indices = [place.binary(Binary::Rem, lengths.rule().clone()), line];
        if let Some(part) = Part::guess(pool.values.derived(2, cells), &indices, pool, thorough)? {
            let found = (part.cases, part.evidence.weaker(lengths.evidence));
            edges::offer_patched(
                pool,
                Kind::Periods,
                found,
                &edges::first_lines(pool, |_| 1),
                solve,
            )?;
        }
    }
    Ok(())
}

/// The shortest that the line shows twice.
fn period(line: &[(i64, &IBig)]) -> Option<i64> {
    let repeats = |&period: &usize| {
        line.iter()
            .zip(&line[period..])
            .all(|(one, other)| (one.0 + period as i64, one.1) == *other)
    };
    (1..line.len() / 2).find(repeats).map(|period| period as i64)
}

/// The values by their place in the period, and their line, on the lines that have that period.
fn first_periods(view: &View, length: &Expr) -> Option<BTreeMap<At, IBig>> {
    let mut cells = BTreeMap::new();
    for (&line, own) in &view.lines {
        let period = period(own)?;
        if length.modest_value(&[line, line], None) == Ok(period.into()) {
            cells.extend(
                own.iter()
                    .map(|&(place, value)| ([place.rem_euclid(period), line, 0], value.clone())),
            );
        }
    }
    Some(cells)
}
