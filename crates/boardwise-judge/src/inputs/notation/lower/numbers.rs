//! Arithmetic, kept exact by carrying a constant denominator.

use super::{Index, Key, Scope};
use crate::inputs::notation::kinds::Sort;
use crate::inputs::notation::term::{Over, Term};
use crate::inputs::rule::{Expr, Op, gcd};

/// An expression over a positive constant, so that `M <= 3N/2` stays exact.
pub(super) struct Fraction(Expr, i128);

impl Fraction {
    fn scaled_to(self, denominator: i128) -> Expr {
        Expr::binary(Op::Mul, Expr::Number(denominator / self.1), self.0)
    }

    pub(super) fn common(self, other: Self) -> Option<(Expr, Expr, i128)> {
        let denominator = (self.1 / gcd(self.1, other.1)).checked_mul(other.1)?;
        Some((self.scaled_to(denominator), other.scaled_to(denominator), denominator))
    }

    fn reduced(self) -> Self {
        match self.0.as_number().and_then(i128::checked_abs).map(|top| gcd(top, self.1)) {
            Some(factor) => {
                Self(Expr::binary(Op::Div, self.0, Expr::Number(factor)), self.1 / factor)
            }
            None => self,
        }
    }
}

impl Scope<'_> {
    pub fn whole_number(&mut self, term: &Term) -> Option<Expr> {
        let Fraction(top, 1) = self.fraction(term)? else { return None };
        Some(top)
    }

    pub(super) fn fraction(&mut self, term: &Term) -> Option<Fraction> {
        let whole = |expr| Some(Fraction(expr, 1));
        match term {
            Term::Number(value) => whole(Expr::Number(*value)),
            Term::Quoted(text) => whole(Expr::Number(text.parse().ok()?)),
            _ if self.is_symbol(term) => None,
            Term::QueryType | Term::NthType(_) => whole(self.query_type(term)?),
            Term::Name(name, subscripts) if subscripts.is_empty() && self.is_index(name) => {
                whole(Expr::Index(self.index(Key::Named(name.clone()))?))
            }
            Term::Name(..) | Term::Letter(..) => match self.declaration(term)?.sort {
                Sort::Decimal { places, .. } => {
                    Some(Fraction(self.element(term)?, 10i128.pow(places)))
                }
                _ => whole(self.element(term)?),
            },
            Term::Run(_) => self.open(term).and_then(|body| self.fraction(body)),
            Term::Binary(op, left, right) => {
                let (left, right) = (self.fraction(left)?, self.fraction(right)?);
                combine(*op, left, right).map(Fraction::reduced)
            }
            Term::Floor(inner) => {
                match &**inner {
                    Term::Binary(Op::Div, top, bottom) if !bottom.is_constant() => whole(
                        Expr::binary(Op::Div, self.whole_number(top)?, self.whole_number(bottom)?),
                    ),
                    _ => self.fraction(inner).and_then(|Fraction(top, bottom)| {
                        whole(Expr::binary(Op::Div, top, Expr::Number(bottom)))
                    }),
                }
            }
            Term::Bars(inner) if !self.is_string(inner) => self
                .fraction(inner)
                .map(|Fraction(top, bottom)| Fraction(Expr::Abs(top.into()), bottom)),
            Term::Bars(inner) | Term::Length(inner) => whole(self.length(inner)?),
            Term::Sum(over, summed) => self.sum(over, summed),
            Term::Holds(fact) => whole(Expr::Holds(self.claim(fact)?.into())),
            Term::Tuple(_) => None,
        }
    }

    /// A name that is no variable; or one that a run or a sum has made its index.
    fn is_index(&self, name: &str) -> bool {
        let is_variable =
            self.declared.names.iter().any(|own| own.name == name && own.subscripts.is_empty());
        let is_list = self.declared.names.iter().any(|own| own.name == name);
        self.find(&Key::Named(name.into())).is_some()
            || !is_variable && (!is_list || ["i", "j", "k"].contains(&name))
    }

    fn sum(&mut self, over: &Over, summed: &Term) -> Option<Fraction> {
        let mark = self.slots_used;
        let was_visible_from = self.visible_from;
        match (over, summed) {
            (Over::Everything, _) => self.visible_from = self.indices.len(),
            (Over::Index(name), Term::Run(run)) => {
                let range = Some((self.whole_number(&run.first)?, self.whole_number(&run.last)?));
                self.add(Key::Named(name.clone()), range, false)?;
            }
            (Over::Index(name), _) => drop(self.add(Key::Named(name.clone()), None, false)?),
            (Over::Unnamed | Over::Elements, _) => {}
        }
        let Fraction(mut total, denominator) = self.fraction(summed)?;
        self.visible_from = was_visible_from;

        let is_summed = |index: &Index, with_blocks: bool| {
            index.slot >= mark
                && match (over, &index.key) {
                    (Over::Index(name), key) => *key == Key::Named(name.clone()),
                    (Over::Unnamed, Key::Named(name)) => name.starts_with('#'),
                    (Over::Everything, _) => true,
                    (Over::Unnamed | Over::Elements, _) => !index.is_block || with_blocks,
                }
        };
        // A sum of single numbers can only be over the queries or test cases that they are in.
        let has_elements = self.indices.iter().any(|index| is_summed(index, false));
        let innermost_block =
            self.indices.iter().rfind(|index| is_summed(index, true)).map(|index| index.slot);
        let takes = |index: &Index| match (has_elements, over) {
            (true, _) => is_summed(index, false),
            (false, Over::Elements) => Some(index.slot) == innermost_block,
            (false, _) => false,
        };
        let (inside, outside): (Vec<Index>, Vec<Index>) =
            std::mem::take(&mut self.indices).into_iter().partition(takes);
        self.indices = outside;
        let is_inside = |part: &Expr| inside.iter().any(|index| *part == Expr::Index(index.slot));
        let depends = |index: &Index| {
            index
                .range
                .iter()
                .any(|(first, last)| first.contains(is_inside) || last.contains(is_inside))
        };
        if self.indices.iter().any(depends) || inside.is_empty() && *over == Over::Elements {
            return None;
        }
        for index in inside.iter().rev() {
            total = Expr::Sum(index.binder()?.into(), total.into());
        }
        Some(Fraction(total, denominator))
    }
}

fn combine(op: Op, left: Fraction, right: Fraction) -> Option<Fraction> {
    match op {
        Op::Add | Op::Sub | Op::Min | Op::Max => {
            let (left, right, denominator) = left.common(right)?;
            Some(Fraction(Expr::binary(op, left, right), denominator))
        }
        Op::Mul => Some(Fraction(Expr::binary(op, left.0, right.0), left.1.checked_mul(right.1)?)),
        Op::Div => {
            let divisor = right.0.as_number().filter(|&divisor| divisor > 0)?;
            Some(Fraction(
                Expr::binary(Op::Mul, left.0, Expr::Number(right.1)),
                left.1.checked_mul(divisor)?,
            ))
        }
        _ if left.1 != 1 || right.1 != 1 => None,
        Op::Pow if right.0.as_number().is_some_and(|exponent| exponent < 0) => {
            let divisor = op.apply(left.0.as_number()?, right.0.as_number()?.checked_neg()?)?;
            (divisor > 0).then_some(Fraction(Expr::Number(1), divisor))
        }
        Op::Pow | Op::Mod | Op::Gcd => Some(Fraction(Expr::binary(op, left.0, right.0), 1)),
    }
}
