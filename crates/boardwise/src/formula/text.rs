//! Brackets and signs, which people and programs write alike.

use dashu_int::IBig;

use super::{Condition, Expr};

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Grip {
    Sum,
    Quotient,
    Product,
    Power,
    Atom,
}

pub struct Text {
    pub text: String,
    pub grip: Grip,
}

impl Text {
    pub fn atom(text: String) -> Self {
        Self { text, grip: Grip::Atom }
    }

    pub fn number(value: &IBig) -> Self {
        Self {
            text: value.to_string(),
            grip: if *value < IBig::ZERO { Grip::Sum } else { Grip::Atom },
        }
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{name}({})", list(arguments)))
    }

    /// `above / below`, or another operator that binds as division does.
    pub fn ratio(above: Self, sign: &str, below: Self) -> Self {
        let text =
            format!("{} {sign} {}", above.at_least(Grip::Product), below.at_least(Grip::Power));
        Self { text, grip: Grip::Quotient }
    }

    pub fn power(base: Self, sign: &str, exponent: Self) -> Self {
        let text = format!("{}{sign}{}", base.at_least(Grip::Atom), exponent.at_least(Grip::Atom));
        Self { text, grip: Grip::Power }
    }

    /// Always in brackets, as languages disagree on how tightly these bind.
    pub fn bitwise(one: Self, sign: &str, other: Self) -> Self {
        Self::atom(format!("({} {sign} {})", one.at_least(Grip::Atom), other.at_least(Grip::Atom)))
    }

    pub fn at_least(self, needed: Grip) -> String {
        if self.grip < needed { format!("({})", self.text) } else { self.text }
    }
}

pub fn list(parts: impl IntoIterator<Item = Text>) -> String {
    parts.into_iter().map(|part| part.text).collect::<Vec<_>>().join(", ")
}

pub fn sum(terms: &[Expr], write: impl Fn(&Expr) -> Text) -> Text {
    let is_negative = |term: &Expr| term.factors().0 < IBig::ZERO;
    let mut terms: Vec<&Expr> = terms.iter().collect();
    // People write 5 - n, and not -n + 5.
    if let Some(positive) = terms.iter().position(|term| !is_negative(term)) {
        terms[..=positive].rotate_right(1);
    }
    let mut text = match terms[0] {
        first if is_negative(first) => write(first).text,
        first => write(first).at_least(Grip::Quotient),
    };
    for &term in &terms[1..] {
        text += &match is_negative(term) {
            true => {
                format!(" - {}", write(&(Expr::int(-1) * term.clone())).at_least(Grip::Quotient))
            }
            false => format!(" + {}", write(term).at_least(Grip::Quotient)),
        };
    }
    Text { text, grip: Grip::Sum }
}

pub fn product(product: &Expr, times: &str, write: impl Fn(&Expr) -> Text) -> Text {
    let (constant, factors) = product.factors();
    let rest: Vec<String> =
        factors.iter().map(|factor| write(factor).at_least(Grip::Product)).collect();
    let rest = rest.join(times);
    let grip = if constant < IBig::ZERO { Grip::Sum } else { Grip::Product };
    let text = match i8::try_from(&constant) {
        Ok(1) => rest,
        Ok(-1) => format!("-{rest}"),
        _ => format!("{}{times}{rest}", write(&Expr::Int(constant)).text),
    };
    Text { text, grip }
}

/// How a language writes conditions.
pub struct Logic {
    pub and: &'static str,
    pub equals: &'static str,
    /// Whether `1 <= n <= 9` means what it says.
    pub chains: bool,
}

pub fn conditions(
    conditions: &[Condition],
    logic: &Logic,
    write: impl Fn(&Expr) -> Text,
) -> String {
    let Logic { and, equals, chains } = logic;
    let text = |expr: &Expr| write(expr).text;
    let one = |Condition { low, subject, high }: &Condition| {
        let name = text(subject);
        match (low, high) {
            (Some(low), Some(high)) if low == high => format!("{name} {equals} {}", text(low)),
            (Some(low), Some(high)) if *chains => {
                format!("{} <= {name} <= {}", text(low), text(high))
            }
            (Some(low), Some(high)) => {
                format!("{} <= {name}{and}{name} <= {}", text(low), text(high))
            }
            (Some(low), None) => format!("{name} >= {}", text(low)),
            (None, Some(high)) => match high.constant() {
                Some(high) => format!("{name} < {}", text(&Expr::Int(high + 1))),
                None => format!("{name} <= {}", text(high)),
            },
            (None, None) => unreachable!("a condition has a bound"),
        }
    };
    conditions.iter().map(one).collect::<Vec<_>>().join(and)
}
