//! The length of a formula in bits: about the logarithm of how many others are no longer.
//!
//! Common operators and small constants are short. `docs/formulas.md` lists the figures.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use crate::formula::{Binary, Case, Condition, Expr, Formula, Linear, Unary};

/// A sum, a product, a case or a comparison.
const JOIN: u32 = 2;
/// Pointing to a part that has been written before.
const AGAIN: u32 = 3;

pub fn of_variable(variables: usize) -> u32 {
    if variables == 1 { 1 } else { 2 }
}

pub fn of_constant(value: &IBig) -> u32 {
    let bits = value.unsigned_abs().bit_len() as u32;
    match u8::try_from(value.unsigned_abs()) {
        Ok(0..=2) => 2,
        Ok(3) => 3,
        Ok(4 | 5 | 10) => 4,
        Ok(6..=9) => 5,
        _ => bits + 2 * bits.ilog2() - 1,
    }
}

pub fn of_expr(expr: &Expr, variables: usize) -> u32 {
    Meter::new(variables).expr(expr)
}

pub fn of_condition(condition: &Condition, variables: usize) -> u32 {
    Meter::new(variables).condition(condition)
}

pub fn of_cases(cases: &[Case], variables: usize) -> u32 {
    let mut meter = Meter::new(variables);
    let mut length = JOIN * (cases.len() as u32 - 1);
    for case in cases {
        length += case.when.iter().map(|condition| meter.condition(condition)).sum::<u32>();
        length += meter.expr(&case.value);
    }
    length
}

pub fn of_formula(formula: &Formula) -> u32 {
    of_cases(&formula.cases, formula.variables.len()) + of_constants(&formula.initial)
}

pub fn of_constants(values: &[IBig]) -> u32 {
    values.iter().map(of_constant).sum()
}

struct Meter<'a> {
    variables: usize,
    written: Vec<&'a Expr>,
}

impl<'a> Meter<'a> {
    fn new(variables: usize) -> Self {
        Self { variables, written: Vec::new() }
    }

    fn condition(&mut self, condition: &'a Condition) -> u32 {
        JOIN + condition.sides().map(|side| self.expr(side)).sum::<u32>()
    }

    fn expr(&mut self, expr: &'a Expr) -> u32 {
        /// So that a huge formula is measured in linear time.
        const MOST_REMEMBERED: usize = 64;
        let mut children = expr.children();
        if !children.is_empty() && self.written.contains(&expr) {
            return AGAIN;
        } else if !children.is_empty() && self.written.len() < MOST_REMEMBERED {
            self.written.push(expr);
        }
        if matches!(expr, Expr::Product(_)) {
            // A minus sign is as short as a plus.
            children.retain(|factor| **factor != Expr::int(-1));
        }
        let joins = children.len().saturating_sub(1) as u32;
        let own = match expr {
            Expr::Int(value) => of_constant(value),
            Expr::Var(_) => of_variable(self.variables),
            Expr::Earlier(back) => 1 + of_constant(&(*back).into()),
            Expr::Own(_) => 2,
            Expr::Sum(_) | Expr::Product(_) => JOIN * joins,
            Expr::Min(_) | Expr::Max(_) => 3 * joins,
            Expr::Floor(_, by) | Expr::Mod(_, by) => 3 + of_constant(&(*by).into()),
            Expr::Quotient(..) => 3,
            Expr::Power(_, exponent) if exponent.constant().is_some() => 1,
            Expr::Power(..) | Expr::Factorial(_) | Expr::Binomial(..) => 4,
            Expr::Cycle(entries, _) => 3 + of_constants(entries),
            Expr::Term(sequence, _) if **sequence == Linear::fibonacci() => 5,
            Expr::Term(sequence, _) => {
                5 + sequence.entries().filter_map(Expr::constant).map(of_constant).sum::<u32>()
            }
            Expr::Last(sequence, _) => 4 + of_expr(sequence, 1),
            Expr::Unary(Unary::Abs, _) => 3,
            Expr::Unary(Unary::Sqrt | Unary::Popcount, _) => 4,
            Expr::Unary(Unary::LowBit, _) => 5,
            Expr::Unary(Unary::DivisorCount | Unary::DivisorSum | Unary::Totient, _) => 5,
            Expr::Unary(Unary::DivisorCounts | Unary::DivisorSums, _) => 7,
            Expr::Binary(Binary::FloorDiv | Binary::Rem | Binary::Log, ..) => 3,
            Expr::Binary(Binary::CeilDiv | Binary::Gcd, ..) => 4,
            Expr::Binary(Binary::Lcm | Binary::Xor | Binary::And, ..) => 5,
        };
        own + children.into_iter().map(|child| self.expr(child)).sum::<u32>()
    }
}
