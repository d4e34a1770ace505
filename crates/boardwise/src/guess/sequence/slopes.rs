//! Lines of irrational slope, rounded down, such as ⌊nφ⌋ in Wythoff's game.
//!
//! Their steps have two sizes and never repeat. Each slope (p ± √d) / q with small d and q is tried,
//! and the plainest that fits is offered. Tested by `games_come_back_from_their_values`.

use dashu_int::IBig;

use super::fit::Terms;
use crate::budget::Stop;
use crate::formula::{Case, Expr, Unary};
use crate::guess::Kind;
use crate::guess::evidence::{Evidence, Lattice, length};
use crate::guess::pool::Pool;

const MOST_RADICAND: i64 = 32;
const MOST_DIVISOR: i64 = 4;
const LEAST_TERMS: usize = 8;
const MOST_TERMS: usize = 300;
const LARGEST_INDEX: i64 = 1 << 20;

/// ⌊(n + shift) · (whole + sign·√radicand) / divisor⌋
#[derive(Clone, Copy)]
struct Line {
    shift: i64,
    whole: i64,
    sign: i64,
    radicand: i64,
    divisor: i64,
}

impl Line {
    /// The root is never whole, so minus it rounds down by one more.
    fn expr(self) -> Expr {
        let index = || Expr::Var(0) + Expr::int(self.shift);
        let root = (Expr::int(self.radicand) * index().pow(Expr::int(2))).unary(Unary::Sqrt);
        let above = Expr::int(self.whole) * index() + Expr::int(self.sign) * root;
        (above + Expr::int(self.sign.min(0))).floor(self.divisor.unsigned_abs())
    }

    fn at(self, n: i64) -> i64 {
        let index = n + self.shift;
        let root = (self.radicand * index * index).isqrt();
        (self.whole * index + self.sign * root + self.sign.min(0)).div_euclid(self.divisor)
    }

    /// The golden ratio is far the commonest.
    fn length(self) -> u32 {
        let constant = |value: i64| length::of_constant(&value.into());
        let family = match (self.radicand, self.divisor) {
            (5, 2) => 2,
            (radicand, divisor) => constant(radicand) + constant(divisor) + 2,
        };
        family + 2 * u32::from(self.shift != 0) + u32::from(self.sign < 0)
    }
}

pub fn offer(pool: &mut Pool, terms: Terms) -> Result<(), Stop> {
    let values = terms.head(MOST_TERMS).values;
    // At index 0 the line is whole, so rounding up makes that term an exception.
    let later = values.iter().zip(terms.first..).skip(1);
    let points: Option<Vec<(i64, i64)>> =
        later.map(|(value, n)| Some((n, i32::try_from(value).ok()?.into()))).collect();
    let is_fit = pool.values.words.is_empty() && (0..LARGEST_INDEX).contains(&terms.first);
    let Some((line, lift)) = points.filter(|_| is_fit).and_then(|points| plainest(&points)) else {
        return Ok(());
    };
    let length = line.length() + if lift == 0 { 0 } else { length::of_constant(&lift.into()) };
    let lattice = Lattice::new((0..values.len() as i64).map(|n| [n, 0, 0]).collect(), 1);
    let evidence = Evidence::of_choice(&lattice, values, length);
    let cases = vec![Case::always(line.expr() + Expr::Int(IBig::from(lift)))];
    pool.offer_as(Kind::Slope, cases, Some(evidence), length + 8)
}

/// With the constant that is added to it.
fn plainest(points: &[(i64, i64)]) -> Option<(Line, i64)> {
    let steps = || points.windows(2).map(|pair| pair[1].1 - pair[0].1);
    if points.len() < LEAST_TERMS || steps().max()? - steps().min()? != 1 {
        return None;
    }
    let slope = steps().sum::<i64>() as f64 / steps().count() as f64;
    let mut lines = Vec::new();
    for radicand in (2..=MOST_RADICAND).filter(|own| own.isqrt().pow(2) != *own) {
        for (divisor, sign) in (1..=MOST_DIVISOR).flat_map(|divisor| [(divisor, 1), (divisor, -1)])
        {
            let whole =
                (slope * divisor as f64 - sign as f64 * (radicand as f64).sqrt()).round() as i64;
            lines.extend([0, 1, -1].map(|shift| Line { shift, whole, sign, radicand, divisor }));
        }
    }
    let lifted = lines.into_iter().map(|line| (line, points[0].1 - line.at(points[0].0)));
    let fitting =
        lifted.filter(|&(line, lift)| points.iter().all(|&(n, value)| line.at(n) + lift == value));
    fitting.min_by_key(|(line, _)| line.length())
}
