//! The bits that values hold: how long they take to write down for someone who knows no formula.
//!
//! That someone may write differences instead, and gives common numbers short names. So a staircase
//! holds only the places of its steps, and a table that is f(n) + g(m) or f(n)·g(m) only a row and
//! a column. It is an estimate, which takes a few passes over the cells. Tested by
//! `plain_values_hold_few_bits`.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use crate::guess::values::At;

/// How hard the writer tries.
#[derive(Clone, Copy)]
pub enum Skill {
    /// Differences along one axis, taken up to this many times.
    Steps(usize),
    /// Also along several axes, by a table's border, or by a key such as n + m.
    Full,
}

const FULL_STEPS: usize = 3;

/// Cells in order, each with the one before it along each axis.
pub struct Lattice {
    pub cells: Vec<At>,
    variables: usize,
    before: Vec<[Option<usize>; 3]>,
}

impl Lattice {
    pub fn new(cells: Vec<At>, variables: usize) -> Self {
        let mut latest: FxHashMap<(usize, At), usize> = FxHashMap::default();
        let mut link = |place: usize, axis: usize| {
            let mut line = cells[place];
            line[axis] = 0;
            latest.insert((axis, line), place)
        };
        let before = (0..cells.len())
            .map(|place| {
                std::array::from_fn(|axis| (axis < variables).then(|| link(place, axis))?)
            })
            .collect();
        Self { cells, variables, before }
    }

    pub fn before(&self, place: usize, axis: usize) -> Option<usize> {
        self.before[place][axis]
    }

    /// Values that differences flatten altogether have a formula of their own. Each of them then
    /// counts one bit, for not having broken the pattern.
    pub fn bits(&self, values: &[IBig], skill: Skill) -> f64 {
        let mut ways: Vec<f64> = self
            .differencings(skill)
            .iter()
            .map(|axes| self.by_differences(values, axes))
            .collect();
        if matches!(skill, Skill::Full) && self.variables > 1 {
            ways.extend(self.by_keys(values));
            ways.extend((0..self.variables).filter_map(|axis| self.by_border(values, axis)));
        }
        if self.variables > 1 {
            ways.extend(
                (0..self.variables).filter_map(|axis| self.by_factors(values, axis, skill)),
            );
        }
        match ways.into_iter().fold(f64::INFINITY, f64::min) {
            0.0 => values.len() as f64,
            bits => bits,
        }
    }

    /// Whether that is so within this skill.
    pub fn is_flat(&self, values: &[IBig], skill: Skill) -> bool {
        self.differencings(skill).iter().any(|axes| self.by_differences(values, axes) == 0.0)
    }

    /// Each is the axes along which differences are taken, one after another.
    fn differencings(&self, skill: Skill) -> Vec<Vec<usize>> {
        let repeated = |most: usize| {
            (0..self.variables).flat_map(move |axis| (0..=most).map(move |times| vec![axis; times]))
        };
        match skill {
            Skill::Steps(most) => repeated(most).collect(),
            Skill::Full if self.variables == 1 => repeated(FULL_STEPS).collect(),
            Skill::Full => (0..1 << self.variables)
                .map(|set| (0..self.variables).filter(|axis| set >> axis & 1 == 1).collect())
                .collect(),
        }
    }

    /// A cell that has nothing to be subtracted from it is written apart, with others like it.
    fn by_differences(&self, values: &[IBig], axes: &[usize]) -> f64 {
        let mut values = values.to_vec();
        let mut groups = vec![0u32; values.len()];
        for (step, &axis) in axes.iter().enumerate() {
            for place in (0..values.len()).rev() {
                if let Some(before) =
                    self.before[place][axis].filter(|&before| groups[before] == groups[place])
                {
                    values[place] = &values[place] - &values[before];
                    groups[place] |= 1 << step;
                }
            }
        }
        let mut grouped: BTreeMap<u32, Vec<&IBig>> = BTreeMap::new();
        groups
            .into_iter()
            .zip(&values)
            .for_each(|(group, value)| grouped.entry(group).or_default().push(value));
        grouped.values().map(|group| by_frequency(group)).sum()
    }

    /// If the values depend only on one number made of the indices, they are a sequence in it.
    fn by_keys(&self, values: &[IBig]) -> Vec<f64> {
        const SINGLE_KEYS: usize = 2;
        let keys: [fn(&[i64]) -> i64; 6] = [
            |at| at[0],
            |at| at[at.len() - 1],
            |at| at.iter().sum(),
            |at| at[0] - at[1],
            |at| at.iter().copied().fold(i64::MAX, i64::min),
            |at| at.iter().copied().fold(i64::MIN, i64::max),
        ];
        let by_key = |(place, key): (usize, fn(&[i64]) -> i64)| {
            let mut terms: BTreeMap<At, &IBig> = BTreeMap::new();
            let is_function = self.cells.iter().zip(values).all(|(at, value)| {
                *terms.entry([key(&at[..self.variables]), 0, 0]).or_insert(value) == value
            });
            let (cells, terms): (Vec<At>, Vec<IBig>) =
                terms.into_iter().map(|(at, value)| (at, value.clone())).unzip();
            let sequence = Lattice::new(cells, 1);
            // A trend or a cut in a key of two variables is a formula, and no way round one.
            let is_cut = place >= SINGLE_KEYS
                && terms.windows(2).filter(|pair| pair[0] != pair[1]).count() <= 2;
            let is_formula = is_cut || sequence.is_flat(&terms, Skill::Full);
            (is_function && !is_formula).then(|| sequence.bits(&terms, Skill::Full))
        };
        keys.into_iter().enumerate().filter_map(by_key).collect()
    }

    /// If every line along the axis is a multiple of one line, that line and the multipliers say
    /// all. A factor that differences flatten says nothing of the other one.
    fn by_factors(&self, values: &[IBig], axis: usize, skill: Skill) -> Option<f64> {
        let pivot = values.iter().position(|value| !value.is_zero())?;
        let others = |at: At| {
            let mut others = (0..3).filter(|&other| other != axis).map(|other| at[other]);
            std::array::from_fn(|_| others.next().unwrap_or(0))
        };
        let cells = || self.cells.iter().copied().zip(values);
        let along: BTreeMap<At, &IBig> = cells()
            .filter(|&(at, _)| others(at) == others(self.cells[pivot]))
            .map(|(at, value)| ([at[axis], 0, 0], value))
            .collect();
        let across: BTreeMap<At, &IBig> = cells()
            .filter(|&(at, _)| at[axis] == self.cells[pivot][axis])
            .map(|(at, value)| (others(at), value))
            .collect();
        // A table that is free of a variable is no product, and its differences say so.
        let is_constant = |line: &BTreeMap<At, &IBig>| line.values().min() == line.values().max();
        if is_constant(&along) || is_constant(&across) {
            return None;
        }
        for (at, value) in cells() {
            let product = *along.get(&[at[axis], 0, 0])? * *across.get(&others(at))?;
            if product != value * &values[pivot] {
                return None;
            }
        }
        let bits = |factor: BTreeMap<At, &IBig>, variables| {
            let (cells, values): (Vec<At>, Vec<IBig>) =
                factor.into_iter().map(|(at, value)| (at, value.clone())).unzip();
            let lattice = Lattice::new(cells, variables);
            (!lattice.is_flat(&values, Skill::Full)).then(|| lattice.bits(&values, skill))
        };
        let factors = [bits(along, 1), bits(across, self.variables - 1)].into_iter().flatten();
        match skill {
            Skill::Steps(_) => factors.reduce(|one, other| one + other),
            // One part of a formula explains one factor, and cannot lean on the other.
            Skill::Full => factors.reduce(f64::min),
        }
    }

    /// If two values lie on either side of one border, where it crosses each line says all.
    fn by_border(&self, values: &[IBig], axis: usize) -> Option<f64> {
        let other = values.iter().find(|&value| *value != values[0])?;
        let mut crossings: BTreeMap<At, IBig> = BTreeMap::new();
        for (place, value) in values.iter().enumerate() {
            if value != other && *value != values[0] {
                return None;
            }
            if self.before[place][axis].is_some_and(|before| values[before] != *value) {
                let at = self.cells[place];
                let line = [at[usize::from(axis == 0)], if axis == 2 { at[1] } else { at[2] }, 0];
                if crossings.insert(line, at[axis].into()).is_some() {
                    return None;
                }
            }
        }
        (!crossings.is_empty())
            .then(|| bits_of(crossings.into_iter(), self.variables - 1, Skill::Steps(1)))
    }
}

fn bits_of(cells: impl Iterator<Item = (At, IBig)>, variables: usize, skill: Skill) -> f64 {
    let (cells, values): (Vec<At>, Vec<IBig>) = cells.unzip();
    Lattice::new(cells, variables).bits(&values, skill)
}

/// Their entropy, and the bits to say which numbers of their range occur at all.
fn by_frequency(values: &[&IBig]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let all = sorted.len() as f64;
    let counts: Vec<f64> =
        sorted.chunk_by(|one, other| one == other).map(|same| same.len() as f64).collect();
    let entropy: f64 = counts.iter().map(|count| count * (all / count).log2()).sum();
    let range: IBig = sorted[sorted.len() - 1] - sorted[0] + 1;
    let range_bits = range.to_f64().value().log2().min(range.bit_len() as f64);
    let distinct = counts.len() as f64;
    entropy + distinct * (range_bits - distinct.log2()).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(value: fn(i64, i64) -> i64) -> f64 {
        bits_of(
            (1..=20).flat_map(|n| (1..=20).map(move |m| ([n, m, 0], value(n, m).into()))),
            2,
            Skill::Full,
        )
    }

    #[test]
    fn plain_values_hold_few_bits() {
        let sequence = |value: fn(i64) -> i64| {
            bits_of((1..=40).map(|n| ([n, 0, 0], value(n).into())), 1, Skill::Full)
        };
        assert!(sequence(|n| n.ilog2().into()) < 25.0);
        assert!(sequence(|n| i64::from(n == 7)) < 8.0);
        assert!(sequence(|n| fastrand::Rng::with_seed(n as u64).i64(0..101)) > 200.0);
        assert!(table(|n, m| m + i64::from(n.ilog2())) < 20.0);
        assert!(table(|n, m| i64::from(7 * n < 13 * m)) < 25.0);
        assert!(table(|n, m| (n * n + (1 << n)) * i64::from(m.ilog2())) < 20.0);
        assert!(table(|n, m| n ^ m) > 300.0);
    }
}
