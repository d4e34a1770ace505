//! Tables that are hypergeometric in every variable: binomials, factorials and powers.
//!
//! Give each small prime a random weight, and weigh a number by its prime factors. Products then
//! become sums, so the exponents in c · aⁿ · bᵐ · Π (linear form)!^e solve a linear system. A value
//! with a large prime factor ends the search at once. Tested by
//! `hypergeometric_tables_come_back_from_their_values`.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::budget::Stop;
use crate::formula::{Case, Condition, Expr};
use crate::guess::Kind;
use crate::guess::echelon::content;
use crate::guess::pool::Pool;
use crate::guess::system::{self, PRIME};
use crate::guess::values::At;
use crate::math::modular::add;
use crate::math::{big, primes};

/// No factorial's argument is larger on a cell that is fitted.
const LARGEST: i64 = 400;
const MOST_EXPONENT: u64 = 4;
const MOST_CELLS: usize = 200;

/// `slopes · indices + shift`
#[derive(Clone, Copy, PartialEq)]
struct Form {
    slopes: At,
    shift: i64,
}

impl Form {
    fn at(self, at: &At) -> i64 {
        self.slopes.iter().zip(at).map(|(slope, index)| slope * index).sum::<i64>() + self.shift
    }

    fn expr(self) -> Expr {
        let terms =
            self.slopes.iter().enumerate().map(|(axis, &slope)| Expr::int(slope) * Expr::Var(axis));
        terms.fold(Expr::int(self.shift), |sum, term| sum + term)
    }

    fn minus(self, other: Self) -> Self {
        Self {
            slopes: std::array::from_fn(|axis| self.slopes[axis] - other.slopes[axis]),
            shift: self.shift - other.shift,
        }
    }
}

/// A product of factorials over another. A form stands once for each time that it occurs.
#[derive(Default)]
struct Ratio {
    above: Vec<Form>,
    below: Vec<Form>,
}

pub fn offer(pool: &mut Pool) -> Result<(), Stop> {
    let exact = pool
        .fitted
        .iter()
        .zip(&pool.is_exact)
        .filter(|((_, value), is_exact)| **is_exact && !value.is_zero());
    let mut cells: Vec<(At, &IBig)> = exact.map(|(&cell, _)| cell).collect();
    if !pool.values.words.is_empty()
        || cells.iter().any(|(at, _)| at.iter().any(|index| index.abs() > LARGEST))
    {
        return Ok(());
    }
    cells.sort_by_key(|(at, _)| at.iter().max().copied());
    cells.truncate(MOST_CELLS);
    let Some(weights) =
        cells.iter().map(|(_, value)| weigh((*value).unsigned_abs())).collect::<Option<Vec<u64>>>()
    else {
        return Ok(());
    };

    let variables = pool.values.variables();
    let Some(ratio) = [1, 2]
        .into_iter()
        .find_map(|steepest| solve(&forms(&cells, variables, steepest), &cells, &weights))
    else {
        return Ok(());
    };
    let vanishing =
        ratio.below.iter().filter(|form| pool.fitted.iter().any(|(at, _)| form.at(at) < 0));
    let zeros: Vec<Case> = vanishing
        .map(|form| Case {
            when: vec![Condition::at_most(form.expr(), Expr::int(-1))],
            value: Expr::int(0),
        })
        .collect();
    for origin in [[0; 3], pool.fitted[0].0] {
        let Some(value) = ratio.written(&cells, variables, origin) else { continue };
        pool.offer(Kind::Hypergeometric, vec![Case::always(value.clone())])?;
        pool.offer(Kind::Hypergeometric, [&zeros[..], &[Case::always(value)]].concat())?;
    }
    Ok(())
}

/// `None` if it has a prime factor above [`LARGEST`].
fn weigh(mut number: UBig) -> Option<u64> {
    let mut weight = 0;
    for prime in primes::up_to(LARGEST as u64) {
        while !number.is_one() && &number % prime == 0 {
            number /= prime;
            weight = add(weight, fastrand::Rng::with_seed(prime).u64(..PRIME), PRIME);
        }
    }
    number.is_one().then_some(weight)
}

/// Those that are not negative on any cell, plainest first.
fn forms(cells: &[(At, &IBig)], variables: usize, steepest: i64) -> Vec<Form> {
    let slopes = |axis: usize| if axis < variables { -steepest..=steepest } else { 0..=0 };
    let mut all: Vec<At> = slopes(0)
        .flat_map(|n| slopes(1).flat_map(move |m| slopes(2).map(move |k| [n, m, k])))
        .collect();
    all.retain(|slopes| slopes.iter().any(|&slope| slope > 0));
    all.sort_by_key(|slopes| slopes.iter().map(|slope| slope.abs()).sum::<i64>());
    let mut forms = Vec::new();
    for slopes in all {
        for shift in [0, -1, 1, -2, 2] {
            let form = Form { slopes, shift };
            if cells.iter().all(|(at, _)| (0..=LARGEST).contains(&form.at(at))) {
                forms.push(form);
            }
        }
    }
    forms
}

fn solve(forms: &[Form], cells: &[(At, &IBig)], weights: &[u64]) -> Option<Ratio> {
    /// For the constant and the powers.
    const FREE: usize = 4;
    let mut factorials = vec![0];
    for factor in 1..=cells.iter().flat_map(|(at, _)| forms.iter().map(|form| form.at(at))).max()? {
        factorials.push(add(
            factorials[factor as usize - 1],
            weigh(factor.unsigned_abs().into())?,
            PRIME,
        ));
    }
    let equation = |((at, _), &weight): (&(At, &IBig), &u64)| {
        let free = [1, at[0], at[1], at[2]].map(|index| index.rem_euclid(PRIME as i64) as u64);
        free.into_iter()
            .chain(forms.iter().map(|form| factorials[form.at(at) as usize]))
            .chain([weight])
            .collect()
    };
    let exponents = system::solve(cells.iter().zip(weights).map(equation).collect(), PRIME)?;
    let mut ratio = Ratio::default();
    for (&form, &exponent) in forms.iter().zip(&exponents[FREE..]) {
        match (exponent, PRIME - exponent) {
            (times @ ..=MOST_EXPONENT, _) => ratio.above.extend(vec![form; times as usize]),
            (_, times @ ..=MOST_EXPONENT) => ratio.below.extend(vec![form; times as usize]),
            _ => return None,
        }
    }
    Some(ratio)
}

/// In lowest terms, with a positive denominator.
fn fraction(above: IBig, below: IBig) -> [IBig; 2] {
    let shared = IBig::from(content([&above, &below])) * below.signum();
    [above / &shared, below / shared]
}

impl Ratio {
    /// What is left of a value when the factorials are divided out.
    fn rest(&self, (at, value): (At, &IBig)) -> [IBig; 2] {
        let product = |forms: &[Form]| {
            forms
                .iter()
                .map(|form| IBig::from(big::product(1..=form.at(&at) as u64, 1)))
                .product::<IBig>()
        };
        fraction(value * product(&self.below), product(&self.above))
    }

    /// With the powers counted from `origin`.
    fn written(&self, cells: &[(At, &IBig)], variables: usize, origin: At) -> Option<Expr> {
        let (start, _) = *cells.first()?;
        let [mut scale_above, mut scale_below] = self.rest(cells[0]);
        let [mut above, mut below] = self.arranged();
        for axis in 0..variables {
            let next = |(mut at, _): (At, &IBig)| {
                at[axis] += 1;
                cells.iter().copied().find(|(other, _)| *other == at)
            };
            let (before, after) =
                cells.iter().find_map(|&cell| Some((self.rest(cell), self.rest(next(cell)?))))?;
            let [grows, shrinks] = fraction(&after[0] * &before[1], &after[1] * &before[0]);
            let steps = usize::try_from(start[axis] - origin[axis]).ok()?;
            scale_above *= shrinks.pow(steps);
            scale_below *= grows.pow(steps);
            let exponent = Expr::Var(axis) - Expr::int(origin[axis]);
            above = Expr::Int(grows).pow(exponent.clone()) * above;
            below = Expr::Int(shrinks).pow(exponent) * below;
        }
        let [scale_above, scale_below] = fraction(scale_above, scale_below);
        Some((Expr::Int(scale_above) * above).over(Expr::Int(scale_below) * below))
    }

    /// The factorials as a numerator and a denominator: binomials first, then quotients that cancel.
    fn arranged(&self) -> [Expr; 2] {
        let [mut above, mut below] = [Expr::int(1), Expr::int(1)];
        let mut unmatched = Vec::new();
        let mut unused = self.below.clone();
        for &top in &self.above {
            let pair = (0..unused.len()).find_map(|one| {
                let other = (one + 1..unused.len())
                    .find(|&other| top.minus(unused[one]) == unused[other])?;
                Some([unused[one], unused[other]])
            });
            match pair {
                Some(pair) => {
                    for form in pair {
                        unused.remove(
                            unused.iter().position(|&own| own == form).expect("it was just found"),
                        );
                    }
                    above = above * Expr::Binomial(top.expr().into(), pair[0].expr().into());
                }
                None => unmatched.push(top),
            }
        }
        for top in unmatched {
            let Some(place) = unused.iter().position(|bottom| bottom.slopes == top.slopes) else {
                above = above * Expr::Factorial(top.expr().into());
                continue;
            };
            let bottom = unused.remove(place);
            let factors = |low: Form, high: Form| {
                (low.shift + 1..=high.shift)
                    .fold(Expr::int(1), |all, shift| all * Form { shift, ..low }.expr())
            };
            above = above * factors(bottom, top);
            below = below * factors(top, bottom);
        }
        [
            above,
            unused
                .into_iter()
                .fold(below, |below, form| below * Expr::Factorial(form.expr().into())),
        ]
    }
}
