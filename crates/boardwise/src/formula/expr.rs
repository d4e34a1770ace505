//! Integer expressions.

use std::ops::{Add, Mul, Sub};

use dashu_int::IBig;

use super::{Binary, Linear, Unary};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Int(IBig),
    Var(usize),
    /// In a recurrence, the term this many places back.
    Earlier(usize),
    /// In a recurrence, the formula's own value at these indices; 0 below its range.
    Own(Vec<Expr>),
    Sum(Vec<Expr>),
    /// A constant factor, if any, comes first.
    Product(Vec<Expr>),
    /// Rounded down; the divisor is positive.
    Floor(Box<Expr>, u64),
    /// The remainder, from 0.
    Mod(Box<Expr>, u64),
    /// A division that leaves no remainder.
    Quotient(Box<Expr>, Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    Factorial(Box<Expr>),
    Binomial(Box<Expr>, Box<Expr>),
    Min(Vec<Expr>),
    Max(Vec<Expr>),
    /// The entry whose index is the expression modulo the length.
    Cycle(Vec<IBig>, Box<Expr>),
    /// The term of another sequence, from index 0.
    Term(Box<Linear>, Box<Expr>),
    /// The last index from 1 at which a rising sequence is within a limit, or else 0. The sequence
    /// comes first, and has a variable of its own.
    Last(Box<Expr>, Box<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn int(value: impl Into<IBig>) -> Self {
        Self::Int(value.into())
    }

    pub fn floor(self, divisor: u64) -> Self {
        if divisor == 1 { self } else { Self::Floor(Box::new(self), divisor) }
    }

    pub fn unary(self, operator: Unary) -> Self {
        Self::Unary(operator, Box::new(self))
    }

    /// A division by a positive constant gets the form that is meant for it.
    pub fn binary(self, operator: Binary, other: Self) -> Self {
        let divisor = other.constant().and_then(|value| u64::try_from(value).ok());
        match (operator, divisor) {
            (Binary::FloorDiv, Some(divisor @ 1..)) => self.floor(divisor),
            (Binary::Rem, Some(divisor @ 1..)) => Self::Mod(Box::new(self), divisor),
            _ => Self::Binary(operator, Box::new(self), Box::new(other)),
        }
    }

    pub fn constant(&self) -> Option<&IBig> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    /// What it is the sum of, if only of itself.
    pub fn terms(&self) -> &[Self] {
        if let Self::Sum(terms) = self { terms } else { std::slice::from_ref(self) }
    }

    /// The constant factor and the others.
    pub fn factors(&self) -> (IBig, &[Self]) {
        let all =
            if let Self::Product(factors) = self { factors } else { std::slice::from_ref(self) };
        match all[0].constant() {
            Some(value) => (value.clone(), &all[1..]),
            None => (IBig::ONE, all),
        }
    }

    pub fn over(self, divisor: Self) -> Self {
        if divisor == Self::int(1) {
            self
        } else {
            Self::Quotient(Box::new(self), Box::new(divisor))
        }
    }

    pub fn pow(self, exponent: Self) -> Self {
        if exponent == Self::int(0) || self == Self::int(1) {
            Self::int(1)
        } else if exponent == Self::int(1) {
            self
        } else {
            Self::Power(Box::new(self), Box::new(exponent))
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Int(_) | Self::Var(_) | Self::Earlier(_) => Vec::new(),
            Self::Own(parts)
            | Self::Sum(parts)
            | Self::Product(parts)
            | Self::Min(parts)
            | Self::Max(parts) => parts.iter().collect(),
            Self::Floor(inner, _)
            | Self::Mod(inner, _)
            | Self::Cycle(_, inner)
            | Self::Factorial(inner)
            | Self::Last(_, inner)
            | Self::Unary(_, inner) => vec![inner],
            Self::Term(sequence, index) => {
                let varying = sequence.entries().filter(|entry| entry.constant().is_none());
                [&**index].into_iter().chain(varying).collect()
            }
            Self::Quotient(one, other)
            | Self::Power(one, other)
            | Self::Binomial(one, other)
            | Self::Binary(_, one, other) => vec![one, other],
        }
    }

    /// The same operation on changed children, with sums and products tidied.
    pub fn map(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Int(_) | Self::Var(_) | Self::Earlier(_) => self.clone(),
            Self::Own(indices) => Self::Own(indices.iter().map(change).collect()),
            Self::Sum(terms) => terms.iter().map(change).fold(Self::int(0), Add::add),
            Self::Product(factors) => factors.iter().map(change).fold(Self::int(1), Mul::mul),
            Self::Min(parts) => Self::Min(parts.iter().map(change).collect()),
            Self::Max(parts) => Self::Max(parts.iter().map(change).collect()),
            Self::Floor(inner, divisor) => change(inner).floor(*divisor),
            Self::Mod(inner, divisor) => Self::Mod(change(inner).into(), *divisor),
            Self::Cycle(entries, index) => Self::Cycle(entries.clone(), change(index).into()),
            Self::Factorial(inner) => Self::Factorial(change(inner).into()),
            Self::Term(sequence, index) => {
                Self::Term(sequence.map(&mut change).into(), change(index).into())
            }
            Self::Last(sequence, limit) => Self::Last(sequence.clone(), change(limit).into()),
            Self::Unary(operator, inner) => change(inner).unary(*operator),
            Self::Quotient(above, below) => change(above).over(change(below)),
            Self::Power(base, exponent) => change(base).pow(change(exponent)),
            Self::Binomial(n, k) => Self::Binomial(change(n).into(), change(k).into()),
            Self::Binary(operator, one, other) => change(one).binary(*operator, change(other)),
        }
    }

    /// Itself and everything inside it, outermost first.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        parts.extend(self.children().into_iter().flat_map(Self::parts));
        parts
    }

    /// With each variable replaced by the expression at its index.
    pub fn with_variables(&self, values: &[Self]) -> Self {
        if let Self::Var(index) = self {
            values[*index].clone()
        } else {
            self.map(|child| child.with_variables(values))
        }
    }

    /// With one of its parts replaced, wherever that stands.
    pub fn replacing(&self, part: &Self, by: &Self) -> Self {
        if self == part { by.clone() } else { self.map(|child| child.replacing(part, by)) }
    }

    /// In a recurrence, the value one step back along an axis.
    pub fn previous(variables: usize, axis: usize) -> Self {
        let index = |own: usize| Self::Var(own) - Self::int(u8::from(own == axis));
        if variables == 1 {
            Self::Earlier(1)
        } else {
            Self::Own((0..variables).map(index).collect())
        }
    }

    pub fn is_recursive(&self) -> bool {
        matches!(self, Self::Earlier(_) | Self::Own(_))
            || self.children().into_iter().any(Self::is_recursive)
    }

    /// How much there is to read. A list of values is the least telling way to write anything.
    pub fn size(&self) -> usize {
        let own = if let Self::Cycle(entries, _) = self { 3 * entries.len() } else { 1 };
        own + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    /// How many earlier terms it needs.
    pub fn order(&self) -> usize {
        if let Self::Earlier(back) = self {
            *back
        } else {
            self.children().into_iter().map(Self::order).max().unwrap_or(0)
        }
    }

    /// The weight of each earlier term, latest first, if it is only their weighted sum.
    pub fn linear_coefficients(&self) -> Option<Vec<IBig>> {
        let mut coefficients = vec![IBig::ZERO; self.order()];
        for term in self.terms() {
            let (weight, [Self::Earlier(back)]) = term.factors() else { return None };
            coefficients[back - 1] += weight;
        }
        Some(coefficients)
    }

    /// A recurrence with each earlier term replaced.
    pub fn with_earlier(&self, replace: &impl Fn(usize) -> Self) -> Self {
        if let Self::Earlier(back) = self {
            replace(*back)
        } else {
            self.map(|child| child.with_earlier(replace))
        }
    }
}

impl Add for Expr {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let mut constant = IBig::ZERO;
        let mut terms = Vec::new();
        for term in self.terms().iter().chain(other.terms()) {
            match term.constant() {
                Some(value) => constant += value,
                None => terms.push(term.clone()),
            }
        }
        if !constant.is_zero() || terms.is_empty() {
            terms.push(Self::Int(constant));
        }
        if terms.len() == 1 { terms.remove(0) } else { Self::Sum(terms) }
    }
}

impl Mul for Expr {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ((first, some), (second, more)) = (self.factors(), other.factors());
        let constant = first * second;
        let mut factors = if constant.is_zero() { Vec::new() } else { [some, more].concat() };
        if !constant.is_one() || factors.is_empty() {
            factors.insert(0, Self::Int(constant));
        }
        if factors.len() == 1 { factors.remove(0) } else { Self::Product(factors) }
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        other.terms().iter().fold(self, |sum, term| sum + Self::int(-1) * term.clone())
    }
}
