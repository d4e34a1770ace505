//! The operators of the search, on small numbers.
//!
//! Each has no value where its result would not fit, or where a formula should not use it, as for a
//! negative divisor. `operators_agree_with_their_expressions` holds them to exact evaluation.

use std::sync::LazyLock;

use crate::formula::{Binary, Expr, Linear, Unary};
use crate::guess::evidence::length;

/// No value is larger, so a sum or a product of two fits 64 bits with room to spare.
pub const LARGEST: i64 = 1 << 30;
/// Divisor functions are looked up below this.
const TABULATED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Square,
    Abs,
    Sqrt,
    Popcount,
    LowBit,
    Factorial,
    Fibonacci,
    DivisorCount,
    DivisorSum,
    Totient,
    DivisorCounts,
    DivisorSums,
    Add,
    Sub,
    Mul,
    FloorDiv,
    CeilDiv,
    Rem,
    Min,
    Max,
    Pow,
    Gcd,
    Lcm,
    Xor,
    And,
    Choose,
    Log,
}

/// Defines [`Op::ALL`], and [`Op::specialise`] with an arm for each.
macro_rules! list_operators {
    ($($name:ident),*) => {
        impl Op {
            /// Of two equal expressions of one length, the earlier operator's is kept.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Calls `work` with this operator as a constant, so that its loops hold no `match`.
            #[inline(always)]
            pub fn specialise<T>(self, work: impl FnOnce(Self) -> T) -> T {
                match self { $(Self::$name => work(Self::$name)),* }
            }
        }
    };
}

list_operators!(
    Square,
    Add,
    Sub,
    Mul,
    FloorDiv,
    Rem,
    Min,
    Max,
    Abs,
    CeilDiv,
    Pow,
    Gcd,
    Lcm,
    Sqrt,
    Log,
    Xor,
    And,
    Popcount,
    LowBit,
    Factorial,
    Choose,
    Fibonacci,
    DivisorCount,
    DivisorSum,
    Totient,
    DivisorCounts,
    DivisorSums
);

struct Tables {
    divisor_counts: Vec<i64>,
    divisor_sums: Vec<i64>,
    totients: Vec<i64>,
    /// The running sums of the first two.
    totals: [Vec<i64>; 2],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables {
        divisor_counts: vec![0; TABULATED],
        divisor_sums: vec![0; TABULATED],
        totients: (0..TABULATED as i64).collect(),
        totals: [vec![0], vec![0]],
    };
    for divisor in 1..TABULATED {
        for multiple in (divisor..TABULATED).step_by(divisor) {
            tables.divisor_counts[multiple] += 1;
            tables.divisor_sums[multiple] += divisor as i64;
            // The totients of a number's divisors add up to it.
            if multiple > divisor {
                tables.totients[multiple] -= tables.totients[divisor];
            }
        }
        for (total, own) in
            tables.totals.iter_mut().zip([&tables.divisor_counts, &tables.divisor_sums])
        {
            total.push(total[divisor - 1] + own[divisor]);
        }
    }
    tables
});

impl Op {
    pub fn is_unary(self) -> bool {
        (self as u8) < Self::Add as u8
    }

    pub fn commutes(self) -> bool {
        matches!(
            self,
            Self::Add
                | Self::Mul
                | Self::Min
                | Self::Max
                | Self::Gcd
                | Self::Lcm
                | Self::Xor
                | Self::And
        )
    }

    /// Its share of an expression's length.
    pub fn cost(self) -> u32 {
        let (one, other) = (Expr::Var(0), Expr::Var(1));
        let operands = if self.is_unary() { 1 } else { 2 };
        length::of_expr(&self.expr(one, other), 2) - operands * length::of_variable(2)
    }

    /// A unary operator ignores `b`.
    #[inline(always)]
    pub fn apply(self, a: i32, b: i32) -> Option<i32> {
        let (x, y) = (i64::from(a), i64::from(b));
        let look_up =
            |table: &[i64]| table.get(usize::try_from(a).ok().filter(|&n| n > 0)?).copied();
        let value = match self {
            Self::Square => x * x,
            Self::Abs => x.abs(),
            Self::Sqrt => a.checked_isqrt()?.into(),
            Self::Popcount if a >= 0 => a.count_ones().into(),
            Self::LowBit => x & -x,
            Self::Factorial if (0..=12).contains(&a) => (1..=x).product(),
            Self::Fibonacci if (0..=44).contains(&a) => {
                (0..a).fold((0, 1), |(now, next), _| (next, now + next)).0
            }
            Self::DivisorCount => look_up(&TABLES.divisor_counts)?,
            Self::DivisorSum => look_up(&TABLES.divisor_sums)?,
            Self::Totient => look_up(&TABLES.totients)?,
            Self::DivisorCounts => look_up(&TABLES.totals[0])?,
            Self::DivisorSums => look_up(&TABLES.totals[1])?,
            Self::Add => x + y,
            Self::Sub => x - y,
            Self::Mul => x * y,
            Self::FloorDiv if b > 0 => a.div_euclid(b).into(),
            Self::CeilDiv if b > 0 => (-(-a).div_euclid(b)).into(),
            Self::Rem if b > 0 => a.rem_euclid(b).into(),
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Pow => a.checked_pow(b.try_into().ok()?)?.into(),
            Self::Gcd if a >= 0 && b >= 0 => gcd(a, b).into(),
            Self::Lcm if a > 0 && b > 0 => i64::from(a / gcd(a, b)) * y,
            Self::Xor if a >= 0 && b >= 0 => x ^ y,
            Self::And if a >= 0 && b >= 0 => x & y,
            Self::Choose if a >= 0 => choose(x, y)?,
            Self::Log => a.checked_ilog(b)?.into(),
            Self::Popcount
            | Self::Factorial
            | Self::Fibonacci
            | Self::FloorDiv
            | Self::CeilDiv
            | Self::Rem
            | Self::Gcd
            | Self::Lcm
            | Self::Xor
            | Self::And
            | Self::Choose => return None,
        };
        (value.abs() < LARGEST).then_some(value as i32)
    }

    pub fn expr(self, one: Expr, other: Expr) -> Expr {
        match self {
            Self::Square => one.pow(Expr::int(2)),
            Self::Abs => one.unary(Unary::Abs),
            Self::Sqrt => one.unary(Unary::Sqrt),
            Self::Popcount => one.unary(Unary::Popcount),
            Self::LowBit => one.unary(Unary::LowBit),
            Self::Factorial => Expr::Factorial(one.into()),
            Self::Fibonacci => Expr::Term(Linear::fibonacci().into(), one.into()),
            Self::DivisorCount => one.unary(Unary::DivisorCount),
            Self::DivisorSum => one.unary(Unary::DivisorSum),
            Self::Totient => one.unary(Unary::Totient),
            Self::DivisorCounts => one.unary(Unary::DivisorCounts),
            Self::DivisorSums => one.unary(Unary::DivisorSums),
            Self::Add => one + other,
            Self::Sub => one - other,
            Self::Mul => one * other,
            Self::FloorDiv => one.binary(Binary::FloorDiv, other),
            Self::CeilDiv => one.binary(Binary::CeilDiv, other),
            Self::Rem => one.binary(Binary::Rem, other),
            Self::Min => Expr::Min(vec![one, other]),
            Self::Max => Expr::Max(vec![one, other]),
            Self::Pow => one.pow(other),
            Self::Gcd => one.binary(Binary::Gcd, other),
            Self::Lcm => one.binary(Binary::Lcm, other),
            Self::Xor => one.binary(Binary::Xor, other),
            Self::And => one.binary(Binary::And, other),
            Self::Choose => Expr::Binomial(one.into(), other.into()),
            Self::Log => one.binary(Binary::Log, other),
        }
    }
}

fn gcd(mut a: i32, mut b: i32) -> i32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

fn choose(n: i64, k: i64) -> Option<i64> {
    if !(0..=n).contains(&k) {
        return Some(0);
    }
    (0..k.min(n - k)).try_fold(1, |value, taken| {
        Some(value * (n - taken) / (taken + 1)).filter(|&next| next < LARGEST)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_agree_with_their_expressions() {
        let numbers =
            || (-4..14).chain([44, 45, 360, 4095, 4096, LARGEST as i32 - 1, 1 - LARGEST as i32]);
        for &op in Op::ALL {
            let expr = op.expr(Expr::Var(0), Expr::Var(1));
            let mut defined = 0;
            for (a, b) in numbers().flat_map(|a| numbers().map(move |b| (a, b))) {
                if let Some(value) = op.apply(a, b) {
                    assert_eq!(
                        expr.value(&[a.into(), b.into()]),
                        Ok(value.into()),
                        "{op:?} {a} {b}"
                    );
                    defined += 1;
                }
            }
            assert!(defined > 100, "{op:?}");
        }
    }
}
