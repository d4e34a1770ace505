//! Comparisons of numbers, letters, tuples and whole strings.

use super::Scope;
use crate::inputs::notation::kinds::Sort;
use crate::inputs::notation::term::{Fact, Over, Term};
use crate::inputs::rule::{Claim, Relation};

impl Scope<'_> {
    pub fn claim(&mut self, fact: &Fact) -> Option<Claim> {
        let each = |scope: &mut Self, facts: &[Fact]| {
            facts.iter().map(|fact| scope.claim(fact)).collect::<Option<Vec<_>>>()
        };
        Some(match fact {
            Fact::Compare(left, relation, right) => self.comparison(left, *relation, right)?,
            Fact::Among(subject, options)
                if self.is_string(subject) && self.declaration(subject)?.length.is_some() =>
            {
                let is_option = |option: &Term| Fact::equal(subject.clone(), option.clone());
                self.claim(&Fact::Any(options.iter().map(is_option).collect()))?
            }
            Fact::Among(subject, options) => {
                let read = if self.is_symbol(subject) { Self::symbol } else { Self::whole_number };
                let options = options.iter().map(|option| read(self, option)?.as_number());
                let mut options: Vec<i128> = options.collect::<Option<_>>()?;
                options.sort_unstable();
                options.dedup();
                Claim::Among(read(self, subject)?, options)
            }
            Fact::Prime(term) => Claim::Prime(self.whole_number(term)?),
            // A name's sort has already come from these.
            Fact::Integer(Term::Tuple(_)) => Claim::All(Vec::new()),
            Fact::Integer(term) | Fact::Text(term) | Fact::Decimal { subject: term, .. } => {
                let sort = self.declaration(term).map(|own| own.sort);
                let is_met = match fact {
                    Fact::Integer(_) => {
                        matches!(sort, Some(Sort::Integer | Sort::Digits))
                            || self.whole_number(term).is_some()
                    }
                    _ => sort.is_some_and(|sort| sort != Sort::Integer) || self.is_string(term),
                };
                is_met.then(|| Claim::All(Vec::new()))?
            }
            Fact::Not(fact) => match self.claim(fact)? {
                Claim::Compare(left, Relation::Equal, right) => {
                    Claim::Compare(left, Relation::Unequal, right)
                }
                claim => Claim::Not(claim.into()),
            },
            Fact::All(facts) => match each(self, facts)? {
                mut only if only.len() == 1 => only.remove(0),
                claims => Claim::All(claims),
            },
            Fact::Any(facts) => Claim::Any(each(self, facts)?),
            Fact::If(condition, fact) => {
                Claim::Any(vec![Claim::Not(self.claim(condition)?.into()), self.claim(fact)?])
            }
            Fact::ForEach(..)
            | Fact::Distinct(_)
            | Fact::Permutation(..)
            | Fact::Sorted { .. }
            | Fact::Graph(_) => return None,
        })
    }

    fn comparison(&mut self, left: &Term, relation: Relation, right: &Term) -> Option<Claim> {
        let parts = match (left, right) {
            (Term::Tuple(ours), Term::Tuple(theirs)) if ours.len() == theirs.len() => Some(
                ours.iter()
                    .zip(theirs)
                    .map(|(one, other)| Fact::equal(one.clone(), other.clone()))
                    .collect(),
            ),
            _ if self.is_string(left) && self.is_symbol(left) => Some(same_string(left, right)),
            _ => None,
        };
        if let Some(parts) = parts {
            return match relation {
                Relation::Equal => self.claim(&Fact::All(parts)),
                Relation::Unequal => self.claim(&Fact::Not(Fact::All(parts).into())),
                Relation::Less | Relation::AtMost => None,
            };
        }
        if self.is_symbol(left) || self.is_symbol(right) {
            return Some(Claim::Compare(self.symbol(left)?, relation, self.symbol(right)?));
        }
        // The side with more subscripts goes first, so that it is the one to give them their ranges.
        let (left, right) = match left.is_constant() || left.bare_name().is_some() {
            true => self.fraction(right).and_then(|right| Some((self.fraction(left)?, right)))?,
            false => (self.fraction(left)?, self.fraction(right)?),
        };
        let (left, right, _) = left.common(right)?;
        Some(Claim::Compare(left, relation, right))
    }
}

/// What makes a string equal to another, or to a quoted one.
fn same_string(string: &Term, other: &Term) -> Vec<Fact> {
    let letter = |string: &Term, at: Term| Term::Letter(string.clone().into(), Some(at.into()));
    if let Term::Quoted(text) = other {
        let length =
            Fact::equal(string.clone().length(), Term::Number(text.chars().count() as i128));
        let is_at = |(at, own): (i128, char)| {
            Fact::equal(letter(string, Term::Number(at)), Term::Quoted(own.into()))
        };
        return [length].into_iter().chain((1..).zip(text.chars()).map(is_at)).collect();
    }
    let at = || Term::name("#same");
    let differs = Fact::Compare(letter(string, at()), Relation::Unequal, letter(other, at()));
    let differences = Term::count(Over::Index("#same".into()), differs);
    vec![
        Fact::equal(string.clone().length(), other.clone().length()),
        Fact::equal(differences, Term::Number(0)),
    ]
}
