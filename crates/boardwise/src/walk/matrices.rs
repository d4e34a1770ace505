//! The determinant and the Pfaffian, for walkers that cannot pass without meeting.

use std::collections::BTreeMap;

use super::Walkers;
use crate::Budget;
use crate::budget::Stage;
use crate::math::Result;
use crate::math::{big::multiply_cost, log2_binomial, ring::Ring};

/// Where a route begins: its row from the top, and its column.
type Source = (u64, i64);

/// Two walkers on one start must part at once, in either order, and so begin on the next row.
/// Returns the sources and the count of such pairs; `None` if three share a start.
fn sources(group: &Walkers) -> Option<(Vec<Source>, u64)> {
    let (mut sources, mut pairs) = (Vec::new(), 0);
    for sharing in group.starts.chunk_by(|one, other| one == other) {
        match *sharing {
            [start] => sources.push((0, start)),
            [start, _] => {
                sources.extend(group.steps.iter().map(|step| (1, start + step)));
                pairs += 1;
            }
            _ => return None,
        }
    }
    Some((sources, pairs))
}

/// Whether single routes are counted by binomials.
fn is_plain(group: &Walkers) -> bool {
    group.board.is_none() && group.steps == [0, 1]
}

/// Refuses a matrix of this order whose Pfaffian has this many bits, if it costs too much.
fn afford<R: Ring>(
    group: &Walkers,
    order: usize,
    bits: f64,
    ring: &R,
    budget: &Budget,
) -> Result<()> {
    let (order, walkers, moves) = (order as f64, group.starts.len() as f64, group.moves as f64);
    let bits = ring.stored_bits(bits);
    let (mut work, mut bytes) =
        (order.powi(3) * multiply_cost(bits / 3.0) / 3.0, order * order * (16.0 + bits / 32.0));
    if !is_plain(group) {
        let (columns, single) =
            (columns(group) as f64, ring.stored_bits(moves * (group.steps.len() as f64).log2()));
        work += walkers * moves * columns * group.steps.len() as f64 * (3.0 + single / 200.0);
        work += if group.ends.is_none() {
            walkers * walkers * columns * multiply_cost(single)
        } else {
            0.0
        };
        bytes += (walkers + 1.0) * columns * (16.0 + single / 8.0);
    }
    ring.afford(work, bytes, budget)
}

/// How many columns, from 0, a walker can stand in.
fn columns(group: &Walkers) -> u128 {
    let reach = u128::from(group.moves) * group.extremes().1.unsigned_abs() as u128;
    group.board.as_ref().map_or(reach + group.starts[group.starts.len() - 1] as u128 + 1, |board| {
        board.size.cols.into()
    })
}

/// The routes of one walker alone to each column of the last row.
fn arrivals<R: Ring>(
    group: &Walkers,
    (first_row, start): Source,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>> {
    let width = columns(group) as i64;
    let mut ways = vec![ring.int(0); width as usize];
    if group.is_open(first_row, start) {
        ways[start as usize] = ring.int(1);
    }
    let (mut next, (left, right), mut span) = (ways.clone(), group.extremes(), (start, start));
    for row in first_row + 1..=group.moves {
        if row % 64 == 0 {
            budget.step(Stage::CountingRoutes, row as usize, group.moves as usize)?;
        }
        span = ((span.0 + left.min(0)).max(0), (span.1 + right.max(0)).min(width - 1));
        for column in span.0..=span.1 {
            let sum = &mut next[column as usize];
            let mut terms = group
                .steps
                .iter()
                .filter_map(|step| ways.get(usize::try_from(column - step).ok()?));
            match terms.next().filter(|_| group.is_open(row, column)) {
                Some(first) => {
                    sum.clone_from(first);
                    terms.for_each(|term| ring.add(sum, term));
                }
                None => *sum = ring.int(0),
            }
        }
        std::mem::swap(&mut ways, &mut next);
    }
    Ok(ways)
}

/// Fetches all the binomials of each row together, which is far cheaper than one by one.
fn binomials<R: Ring>(
    wanted: impl Iterator<Item = (u64, u64)>,
    ring: &R,
) -> Result<BTreeMap<(u64, u64), R::Value>> {
    let mut wanted: Vec<(u64, u64)> = wanted.collect();
    wanted.sort_unstable();
    wanted.dedup();
    let mut values = Vec::new();
    for row in wanted.chunk_by(|one, other| one.0 == other.0) {
        values.extend(ring.binomials(row[0].0, &row.iter().map(|&(_, k)| k).collect::<Vec<_>>())?);
    }
    Ok(wanted.into_iter().zip(values).collect())
}

/// The Pfaffian of the matrix with these entries above its diagonal, doubled for each parted pair.
fn finish<R: Ring>(
    order: usize,
    entry: impl Fn(usize, usize) -> Result<R::Value>,
    pairs: u64,
    ring: &R,
    budget: &Budget,
) -> Result<R::Value> {
    let mut matrix = vec![vec![ring.int(0); order]; order];
    for (i, j) in (0..order).flat_map(|j| (0..j).map(move |i| (i, j))) {
        matrix[i][j] = entry(i, j)?;
        matrix[j][i] = ring.sub(&ring.int(0), &matrix[i][j]);
    }
    ring.mul(&ring.pfaffian(matrix, budget)?, &ring.power(2, pairs)?)
}

/// Lindström, Gessel and Viennot: the determinant of the single-route counts.
pub fn determinant<R: Ring>(
    group: &Walkers,
    ends: &[i64],
    ring: &R,
    budget: &Budget,
) -> Result<R::Value> {
    let Some((sources, pairs)) = sources(group) else { return Ok(ring.int(0)) };
    let route_bits = |(start, end): (&i64, &i64)| match is_plain(group) {
        true => log2_binomial(group.moves as f64, (end - start) as f64),
        false => group.moves as f64 * (group.steps.len() as f64).log2(),
    };
    afford(group, ends.len(), group.starts.iter().zip(ends).map(route_bits).sum(), ring, budget)?;

    let mut counts: Vec<Vec<R::Value>> = Vec::new();
    if is_plain(group) {
        let key = |(row, start): Source, end: i64| {
            Some((group.moves - row, u64::try_from(end - start).ok()?)).filter(|(n, k)| k <= n)
        };
        let known = binomials(
            sources.iter().flat_map(|&source| ends.iter().filter_map(move |&end| key(source, end))),
            ring,
        )?;
        let count = |source, end| key(source, end).map_or(ring.int(0), |key| known[&key].clone());
        counts.extend(
            sources.iter().map(|&source| ends.iter().map(|&end| count(source, end)).collect()),
        );
    } else {
        for &source in &sources {
            let ways = arrivals(group, source, ring, budget)?;
            counts.push(
                ends.iter()
                    .map(|&end| ways.get(end as usize).cloned().unwrap_or_default())
                    .collect(),
            );
        }
    }
    // With sources and ends taking turns, a determinant is a Pfaffian.
    let entry = |i: usize, j: usize| {
        Ok(match (i % 2, j % 2) {
            (0, 1) => counts[i / 2][j / 2].clone(),
            (1, 0) => ring.sub(&ring.int(0), &counts[j / 2][i / 2]),
            _ => ring.int(0),
        })
    };
    finish(2 * ends.len(), entry, pairs, ring, budget)
}

/// Stembridge: the entry for two sources counts their pairs of routes that end in order, less those
/// that end reversed. With an odd number of walkers, a last column holds each one's routes alone.
pub fn pfaffian<R: Ring>(group: &Walkers, ring: &R, budget: &Budget) -> Result<R::Value> {
    let Some((sources, pairs)) = sources(group) else { return Ok(ring.int(0)) };
    let (walkers, order) = (sources.len(), sources.len().next_multiple_of(2));
    afford(
        group,
        order,
        walkers as f64 * group.moves as f64 * (group.steps.len() as f64).log2(),
        ring,
        budget,
    )?;
    if is_plain(group) {
        return plain_pfaffian(group, &sources, pairs, ring, budget);
    }
    let ways: Vec<Vec<R::Value>> = sources
        .iter()
        .map(|&source| arrivals(group, source, ring, budget))
        .collect::<Result<_>>()?;
    let entry = |i: usize, j: usize| {
        let (mut sum, mut first, mut second) = (ring.int(0), ring.int(0), ring.int(0));
        for (column, here) in ways[i].iter().enumerate() {
            if let Some(other) = ways.get(j).map(|ways| &ways[column]) {
                ring.add(&mut sum, &ring.sub(&ring.mul(&first, other)?, &ring.mul(&second, here)?));
                ring.add(&mut second, other);
            }
            ring.add(&mut first, here);
        }
        budget.try_check()?;
        Ok(if j < walkers { sum } else { first })
    };
    finish(order, entry, pairs, ring, budget)
}

/// Two routes are one walk of n steps, and all that survives the subtraction is the middle of the
/// nth row of Pascal's triangle: C(n, t+1) + … + C(n, n−t), where t steps would make them end level.
fn plain_pfaffian<R: Ring>(
    group: &Walkers,
    sources: &[Source],
    pairs: u64,
    ring: &R,
    budget: &Budget,
) -> Result<R::Value> {
    let middle = |i: usize, j: usize| {
        let (first, n) =
            (group.moves - sources[i].0, 2 * group.moves - sources[i].0 - sources[j].0);
        let level = first as i64 - (sources[j].1 - sources[i].1);
        (n, (level + 1).max(0) as u64, (n as i64 - level).clamp(0, n as i64) as u64)
    };
    let mut widest: BTreeMap<u64, (u64, u64)> = BTreeMap::new();
    for (n, from, to) in (0..sources.len())
        .flat_map(|j| (0..j).map(move |i| middle(i, j)))
        .filter(|(_, from, to)| from <= to)
    {
        widest
            .entry(n)
            .and_modify(|span| *span = (span.0.min(from), span.1.max(to)))
            .or_insert((from, to));
    }
    let terms: f64 = widest.values().map(|(from, to)| (to - from) as f64).sum();
    ring.afford(
        2000.0 * terms,
        terms * (200.0 + ring.stored_bits(2.0 * group.moves as f64) / 8.0),
        budget,
    )?;
    // Running sums along each row.
    let mut sums = binomials(
        widest.iter().flat_map(|(&n, &(from, to))| (from..=to).map(move |k| (n, k))),
        ring,
    )?;
    let mut running = ring.int(0);
    for value in sums.values_mut() {
        ring.add(&mut running, value);
        value.clone_from(&running);
    }
    let before = |key| sums.range(..key).next_back().map_or(ring.int(0), |(_, sum)| sum.clone());
    let entry = |i: usize, j: usize| match (j < sources.len()).then(|| middle(i, j)) {
        Some((n, from, to)) if from <= to => Ok(ring.sub(&sums[&(n, to)], &before((n, from)))),
        Some(_) => Ok(ring.int(0)),
        None => ring.power(2, group.moves - sources[i].0),
    };
    finish(sources.len().next_multiple_of(2), entry, pairs, ring, budget)
}
