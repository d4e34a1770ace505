//! Quasi-polynomials in one or two variables: a polynomial for each class of remainders.
//!
//! In a class, each sample gives a linear equation for the coefficients and their denominator. They
//! are solved exactly, so a fit passes through every sample. The classes are then brought over one
//! denominator, and each coefficient is written as a cycle.
//!
//! With t monomials it costs O(samples · t²) operations on big integers, and stops at the first
//! contradiction. Tested by `sequences_are_written_as_a_person_would`,
//! `small_tables_are_written_as_a_person_would` and `tables_come_back_from_their_values`.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use dashu_int::IBig;

use super::echelon::{Echelon, common_multiple};
use crate::formula::Expr;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub at: [i64; 2],
    pub value: &'a IBig,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub degree: usize,
    pub periods: [i64; 2],
}

pub struct Quasi {
    pub expr: Expr,
    /// How many values it takes to fix it.
    pub parameters: usize,
}

/// The exponents of n and m.
type Powers = [usize; 2];

pub fn monomial(powers: Powers) -> Expr {
    Expr::Var(0).pow(Expr::int(powers[0])) * Expr::Var(1).pow(Expr::int(powers[1]))
}

/// For each axis, whether the samples differ along it.
pub fn varying_axes(samples: &[Sample]) -> [bool; 2] {
    [0, 1].map(|axis| samples.iter().any(|sample| sample.at[axis] != samples[0].at[axis]))
}

/// The quasi-polynomial of this shape through all the samples, if each class has one to spare.
pub fn fit(samples: &[Sample], Shape { degree, periods }: Shape) -> Option<Quasi> {
    let basis = Basis::new(degree, varying_axes(samples));
    let mut classes = Vec::new();
    for row in 0..periods[0] {
        for col in 0..periods[1] {
            let members = samples.iter().filter(|Sample { at, .. }| {
                at[0].rem_euclid(periods[0]) == row && at[1].rem_euclid(periods[1]) == col
            });
            classes.push(basis.fit(members)?);
        }
    }
    let parameters = classes.iter().map(|class| class.parameters).sum();
    Some(Quasi { expr: combine(&classes, &basis, periods), parameters })
}

/// The polynomial of one class.
struct ClassFit {
    /// One for each monomial of the basis.
    numerators: Vec<IBig>,
    denominator: IBig,
    parameters: usize,
}

struct Basis {
    /// By rising degree, so the constant is first.
    monomials: Vec<Powers>,
    varies: [bool; 2],
}

impl Basis {
    fn new(degree: usize, varies: [bool; 2]) -> Self {
        let monomials = (0..=degree)
            .flat_map(|total| (0..=total).map(move |second| [total - second, second]))
            .filter(|powers| (0..2).all(|axis| varies[axis] || powers[axis] == 0))
            .collect();
        Self { monomials, varies }
    }

    /// Σ numerator · monomial − denominator · value = 0
    fn equation(&self, sample: &Sample) -> Vec<IBig> {
        let [n, m] = sample.at.map(IBig::from);
        let terms = self.monomials.iter().map(|powers| n.pow(powers[0]) * m.pow(powers[1]));
        terms.chain([-sample.value]).collect()
    }

    fn fit<'a>(&self, samples: impl Iterator<Item = &'a Sample<'a>>) -> Option<ClassFit> {
        let denominator_column = self.monomials.len();
        let mut equations = Echelon::default();
        let mut places = Vec::new();
        for sample in samples {
            // A pivot there forces the denominator to 0: the samples contradict each other.
            if equations.push(self.equation(sample)) == Some(denominator_column) {
                return None;
            }
            places.push(sample.at);
        }
        let parameters = equations.rank();
        if places.len() <= parameters {
            return None;
        }
        let mut numerators =
            equations.solution(denominator_column + 1).expect("the denominator is free");
        let denominator = numerators.pop().expect("the denominator is the last unknown");
        if !(0..2).all(|axis| self.has_spare_line(&numerators, &places, axis)) {
            return None;
        }
        Some(ClassFit { numerators, denominator, parameters })
    }

    /// Many rows must not vouch for a curve that merely passes through a few columns.
    fn has_spare_line(&self, numerators: &[IBig], places: &[[i64; 2]], axis: usize) -> bool {
        if !self.varies[axis] {
            return true;
        }
        let used = self.monomials.iter().zip(numerators).filter(|(_, weight)| !weight.is_zero());
        // The zero polynomial counts as a constant.
        let degree = used.map(|(powers, _)| powers[axis]).max().unwrap_or(0);
        let lines: BTreeSet<i64> = places.iter().map(|at| at[axis]).collect();
        lines.len() > degree + 1
    }
}

/// One expression for all the classes, with the highest powers first.
fn combine(classes: &[ClassFit], basis: &Basis, periods: [i64; 2]) -> Expr {
    let divisor = common_multiple(classes.iter().map(|class| &class.denominator));
    let coefficient = |term: usize| {
        let scaled = |class: &ClassFit| &class.numerators[term] * &divisor / &class.denominator;
        let [rows, cols] = periods.map(|period| period as usize);
        Tile { rows, cols, values: classes.iter().map(scaled).collect() }
    };

    let mut terms: Vec<(usize, &Powers)> = basis.monomials.iter().enumerate().skip(1).collect();
    terms.sort_by_key(|(_, powers)| Reverse((powers[0] + powers[1], powers[0])));
    let mut varying = Expr::int(0);
    for (term, &powers) in terms {
        varying = varying + coefficient(term).expr() * monomial(powers);
    }

    let constants = coefficient(0);
    let least = constants.values.iter().min().expect("there is a class");
    let most = constants.values.iter().max().expect("there is a class");
    // Constants that differ by less than the divisor only do the rounding.
    let is_rounding = least != most && most - least < divisor;
    match u64::try_from(&divisor) {
        Ok(small) if is_rounding => (varying + Expr::Int(most.clone())).floor(small),
        _ => (varying + constants.expr()).over(Expr::Int(divisor)),
    }
}

/// A value for each class of n and m, row by row. It repeats in both directions.
struct Tile {
    rows: usize,
    cols: usize,
    values: Vec<IBig>,
}

impl Tile {
    fn at(&self, row: usize, col: usize) -> &IBig {
        &self.values[row * self.cols + col]
    }

    fn equals<'a>(&self, other: impl Fn(usize, usize) -> &'a IBig) -> bool {
        (0..self.rows).all(|row| (0..self.cols).all(|col| self.at(row, col) == other(row, col)))
    }

    /// The same values with the shortest periods.
    fn smallest(&self) -> Self {
        let rows = shortest_period(self.rows, |down| self.equals(|n, m| self.at(n % down, m)));
        let cols = shortest_period(self.cols, |across| self.equals(|n, m| self.at(n, m % across)));
        let values = (0..rows * cols).map(|index| self.at(index / cols, index % cols).clone());
        Self { rows, cols, values: values.collect() }
    }

    fn expr(&self) -> Expr {
        let tile = self.smallest();
        let [n, m] = [0, 1].map(Expr::Var);
        match (tile.rows, tile.cols) {
            (1, 1) => Expr::Int(tile.at(0, 0).clone()),
            (_, 1) => cycle(tile.values, n),
            (1, _) => cycle(tile.values, m),
            (_, cols) => match Combination::ALL.into_iter().find_map(|way| tile.cycle_in(way)) {
                Some(expr) => expr,
                None => cycle(tile.values, Expr::int(cols) * n + remainder(m, cols)),
            },
        }
    }

    /// A checkerboard, and its kin, depend on one combination of the indices.
    fn cycle_in(&self, combination: Combination) -> Option<Expr> {
        if self.rows != self.cols {
            return None;
        }
        let period = self.rows;
        // Down column 1, every combination climbs by 1 and so meets each remainder.
        let first = combination.class(0, 1, period);
        let entries: Vec<IBig> = (0..period)
            .map(|class| self.at((class + period - first) % period, 1).clone())
            .collect();
        let holds = self.equals(|row, col| &entries[combination.class(row, col, period)]);
        holds.then(|| cycle(entries, combination.expr()))
    }
}

/// The least divisor of `period` with which the values repeat.
fn shortest_period(period: usize, repeats: impl Fn(usize) -> bool) -> usize {
    (1..period)
        .find(|&shorter| period.is_multiple_of(shorter) && repeats(shorter))
        .unwrap_or(period)
}

#[derive(Clone, Copy)]
enum Combination {
    Sum,
    Difference,
    Product,
}

impl Combination {
    const ALL: [Self; 3] = [Self::Sum, Self::Difference, Self::Product];

    fn expr(self) -> Expr {
        let [n, m] = [0, 1].map(Expr::Var);
        match self {
            Self::Sum => n + m,
            Self::Difference => n - m,
            Self::Product => n * m,
        }
    }

    fn class(self, row: usize, col: usize, period: usize) -> usize {
        match self {
            Self::Sum => (row + col) % period,
            Self::Difference => (row + period - col % period) % period,
            Self::Product => row * col % period,
        }
    }
}

fn remainder(of: Expr, period: usize) -> Expr {
    Expr::Mod(Box::new(of), period as u64)
}

/// The entry at `index` modulo their number. Those that climb evenly from some point are written
/// as a remainder.
fn cycle(entries: Vec<IBig>, index: Expr) -> Expr {
    let length = entries.len();
    for shift in 0..length {
        let entry = |place: usize| &entries[(place + length - shift) % length];
        let step = entry(1) - entry(0);
        if step > IBig::ZERO && (0..length).all(|place| *entry(place) == entry(0) + &step * place) {
            let climb = Expr::Int(step) * remainder(index + Expr::int(shift), length);
            return climb + Expr::Int(entry(0).clone());
        }
    }
    Expr::Cycle(entries, Box::new(index))
}
