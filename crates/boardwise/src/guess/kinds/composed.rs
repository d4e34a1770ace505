//! Formulas that are put together from the formulas of parts of the values.
//!
//! A sequence may be several that take turns. A table may be f(n) + g(m), f(n)·g(m), a function of
//! one number such as n + m or gcd(n, m), or free of one of its variables. Each shape is tested in
//! a pass over the cells before any part is guessed, and the whole is as well supported as its
//! weakest part. Tested by `composed_formulas_come_back_from_their_values`.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::{Part, PartSolver};
use crate::budget::Stop;
use crate::formula::{Binary, Case, Condition, Expr, Unary, reduce};
use crate::guess::Kind;
use crate::guess::echelon::content;
use crate::guess::evidence::Evidence;
use crate::guess::pool::Pool;
use crate::guess::values::At;

const MOST_TURNS: i64 = 6;
/// For choosing how the parts are joined.
const SHAPE_BITS: f64 = 2.0;
const MOST_CASES: usize = 12;

fn offer(pool: &mut Pool, kind: Kind, mut cases: Vec<Case>, weakest: Evidence) -> Result<(), Stop> {
    if cases.len() > MOST_CASES {
        return Ok(());
    }
    cases.last_mut().expect("a part has a case").when.clear();
    // The cells off a separable table's two lines bear out its shape, so the parts need not.
    let shape_bits = if kind == Kind::Separable { 0.0 } else { SHAPE_BITS };
    pool.offer_with(kind, cases, Some(Evidence { spent: weakest.spent + shape_bits, ..weakest }))
}

/// A sequence by the class of n modulo a small number. If only one class is given, only that.
pub fn in_turns(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let stride = pool.values.stride(0);
    let first = pool.fitted[0].0[0];
    let periods = if stride > 1 { stride..=stride } else { 2..=MOST_TURNS };
    'periods: for period in periods {
        let mut cases = Vec::new();
        let mut weakest: Option<Evidence> = None;
        // Such parts make a quasi-polynomial, which has been weighed as a whole already.
        let mut is_quasi_polynomial = stride == 1;
        for class in (first..first + period / stride).map(|n| n.rem_euclid(period)) {
            let own = pool.fitted.iter().filter(|(at, _)| at[0].rem_euclid(period) == class);
            let terms = own.map(|&(at, value)| ([at[0].div_euclid(period), 0, 0], value.clone()));
            let index = [Expr::Var(0).floor(period as u64)];
            let Some(part) = Part::guess(pool.values.derived(1, terms), &index, pool, solve)?
            else {
                continue 'periods;
            };
            weakest = Some(weakest.map_or(part.evidence, |weakest| weakest.weaker(part.evidence)));
            is_quasi_polynomial &=
                matches!(part.kind, Kind::Periodic | Kind::Polynomial | Kind::QuasiPolynomial);
            cases.extend(part.under(&Condition::equal(
                Expr::Mod(Expr::Var(0).into(), period as u64),
                Expr::int(class),
            )));
        }
        if !is_quasi_polynomial {
            return offer(pool, Kind::InTurns, cases, weakest.expect("there is a class"));
        }
    }
    Ok(())
}

/// Numbers that a table may depend on alone.
fn keys(variables: usize) -> Vec<Vec<Expr>> {
    let [n, m, k] = [0, 1, 2].map(Expr::Var);
    let all = || (0..variables).map(Expr::Var);
    let mut single: Vec<Expr> = all().collect();
    single.push(all().fold(Expr::int(0), |sum, each| sum + each));
    single.extend([Expr::Min(all().collect()), Expr::Max(all().collect())]);
    if variables == 2 {
        single.extend([
            (n.clone() - m.clone()).unary(Unary::Abs),
            n.clone() - m.clone(),
            m.clone() - n.clone(),
            n.clone() * m.clone(),
        ]);
        single.extend(
            [Binary::Gcd, Binary::FloorDiv, Binary::Rem, Binary::Xor]
                .map(|operator| n.clone().binary(operator, m.clone())),
        );
    }
    let mut keys: Vec<Vec<Expr>> = single.into_iter().map(|key| vec![key]).collect();
    if variables == 3 {
        for (one, other, third) in [(&n, &m, &k), (&n, &k, &m), (&m, &k, &n)] {
            keys.push(vec![one.clone(), other.clone()]);
            keys.push(vec![one.clone() + other.clone(), third.clone()]);
            keys.push(vec![(one.clone() - other.clone()).unary(Unary::Abs), third.clone()]);
        }
    }
    keys
}

/// A table that depends only on one or two numbers made of its indices.
pub fn by_key(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    for key in keys(pool.values.variables()) {
        let mut keyed: BTreeMap<At, IBig> = BTreeMap::new();
        let mut agrees = |&(at, value): &(At, &IBig)| {
            let mut own = [0; 3];
            for (index, expr) in own.iter_mut().zip(&key) {
                let Some(number) =
                    expr.value(&at).ok().and_then(|number| i32::try_from(number).ok())
                else {
                    return false;
                };
                *index = number.into();
            }
            keyed.entry(own).or_insert_with(|| value.clone()) == value
        };
        if pool.fitted.iter().all(&mut agrees)
            && let Some(part) =
                Part::guess(pool.values.derived(key.len(), keyed), &key, pool, solve)?
        {
            return offer(pool, Kind::Composed, part.cases, part.evidence);
        }
    }
    Ok(())
}

/// A table that is a sum or a product of one sequence for each variable.
pub fn separable(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let Some(&(base, at_base)) = pool.fitted.iter().find(|(_, value)| !value.is_zero()) else {
        return Ok(());
    };
    let variables = pool.values.variables();
    let line = |axis: usize| -> BTreeMap<i64, IBig> {
        let is_on_line =
            |at: &At| (0..variables).all(|other| other == axis || at[other] == base[other]);
        pool.fitted
            .iter()
            .filter(|(at, _)| is_on_line(at))
            .map(|&(at, value)| (at[axis], value.clone()))
            .collect()
    };
    let lines: Vec<BTreeMap<i64, IBig>> = (0..variables).map(line).collect();
    let modulus = pool.modulus;
    let reduced =
        |value: IBig| modulus.map_or(value.clone(), |modulus| reduce(&value, modulus).into());
    let holds = |combine: &dyn Fn(Vec<&IBig>, &IBig) -> IBig| {
        pool.fitted.iter().all(|(at, value)| {
            let own: Option<Vec<&IBig>> =
                lines.iter().zip(at).map(|(line, index)| line.get(index)).collect();
            own.is_none_or(|own| reduced(combine(own, value)).is_zero())
        })
    };

    let others = variables - 1;
    let is_sum = holds(&|own, value| own.into_iter().sum::<IBig>() - at_base * others - value);
    if !is_sum
        && !holds(&|own, value| own.into_iter().product::<IBig>() - at_base.pow(others) * value)
    {
        return Ok(());
    }
    // Each line holds the base value, which the whole holds only once.
    let mut whole =
        vec![Case::always(Expr::Int(if is_sum { -at_base * others } else { IBig::ONE }))];
    let (mut above, below) = (IBig::ONE, at_base.pow(others));
    let mut weakest: Option<Evidence> = None;
    for (axis, line) in lines.iter().enumerate() {
        let factor = if is_sum { IBig::ONE } else { content(line.values()).into() };
        let terms = line.iter().map(|(&index, value)| ([index, 0, 0], value / &factor));
        let Some(part) =
            Part::guess(pool.values.derived(1, terms), &[Expr::Var(axis)], pool, solve)?
        else {
            return Ok(());
        };
        above *= factor;
        weakest = Some(weakest.map_or(part.evidence, |weakest| weakest.weaker(part.evidence)));
        whole =
            cross(&whole, &part.cases, |one, other| if is_sum { one + other } else { one * other });
    }
    if !is_sum {
        let shared = IBig::from(content([&above, &below])) * below.signum();
        for case in &mut whole {
            case.value = (Expr::Int(&above / &shared) * case.value.clone())
                .over(Expr::Int(&below / &shared));
        }
    }
    offer(pool, Kind::Separable, whole, weakest.expect("there is a variable"))
}

fn cross(some: &[Case], others: &[Case], join: impl Fn(Expr, Expr) -> Expr) -> Vec<Case> {
    let pairs = some.iter().flat_map(|one| others.iter().map(move |other| (one, other)));
    let both = |(one, other): (&Case, &Case)| Case {
        when: [&one.when[..], &other.when].concat(),
        value: join(one.value.clone(), other.value.clone()),
    };
    pairs.map(both).collect()
}
