//! Comparisons of numbers, letters, tuples and whole strings.

use super::kinds::Sort;
use super::numbers::total;
use super::scope::Scope;
use crate::shape::{Claim, Expr, Op, Relation};
use crate::spec::{Fact, Over, Term};

impl Scope<'_> {
    /// A claim under a "not", an "or" or an "if". There, a name that stands for a whole list could
    /// mean the list or each of its elements.
    pub fn inner_claim(&mut self, fact: &Fact) -> Option<Claim> {
        let mut names_list = false;
        fact.map_terms(&mut |term| {
            names_list |= !self.whole_lists(term).is_empty();
            term.clone()
        });
        if names_list { None } else { self.claim(fact) }
    }

    pub fn claim(&mut self, fact: &Fact) -> Option<Claim> {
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
            Fact::Multiple(term, of) => {
                let (term, of) = (self.whole_number(term)?, self.whole_number(of)?);
                // A remainder is quicker to generate for, and needs a positive modulus.
                let (left, right) = match self.least(&of) {
                    Some(..=0) => (Expr::binary(Op::Gcd, term, of.clone()), Expr::Abs(of.into())),
                    _ => (Expr::binary(Op::Mod, term, of), Expr::Number(0)),
                };
                Claim::Compare(left, Relation::Equal, right)
            }
            // A name's sort has already come from these.
            Fact::Integer(Term::Tuple(exceptions)) => {
                let mut sorts = exceptions.iter().filter_map(|term| self.declaration(term));
                sorts.all(|own| own.sort != Sort::Integer).then(|| Claim::All(Vec::new()))?
            }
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
            Fact::Not(fact) => denied(self.inner_claim(fact)?),
            Fact::All(facts) => joined(facts.iter().map(|fact| self.claim(fact)), Claim::All)?,
            Fact::Any(facts) => {
                joined(facts.iter().map(|fact| self.inner_claim(fact)), Claim::Any)?
            }
            Fact::If(condition, fact) => {
                Claim::Any(vec![denied(self.inner_claim(condition)?), self.inner_claim(fact)?])
            }
            Fact::Every(over, fact) => match self.within(over, None, |scope| scope.claim(fact))? {
                (claim, binders) if binders.is_empty() => claim,
                (claim, binders) => {
                    let exceptions = total(binders, Expr::Holds(denied(claim).into()));
                    Claim::Compare(exceptions, Relation::Equal, Expr::Number(0))
                }
            },
            Fact::Distinct(terms) if terms.len() > 1 && !terms.iter().any(Term::is_listed) => {
                let unequal = |one: &Term, other: &Term| {
                    Fact::Compare(one.clone(), Relation::Unequal, other.clone())
                };
                let pairs =
                    (1..terms.len()).flat_map(|later| (0..later).map(move |one| (one, later)));
                let indices = self.indices.len();
                let claim = self.claim(&Fact::All(
                    pairs.map(|(one, other)| unequal(&terms[one], &terms[other])).collect(),
                ))?;
                // Values with an index may be distinct in each row, or in all together.
                self.indices[indices..].iter().all(|index| index.is_block).then_some(claim)?
            }
            Fact::ForEach(..)
            | Fact::Distinct(_)
            | Fact::Permutation(..)
            | Fact::Sorted { .. }
            | Fact::Balanced(_)
            | Fact::Reaches { .. }
            | Fact::Graph(_) => return None,
        })
    }

    fn comparison(&mut self, left: &Term, relation: Relation, right: &Term) -> Option<Claim> {
        // A list is compared element by element only where that cannot differ from comparing it whole.
        match (&self.whole_lists(left)[..], &self.whole_lists(right)[..]) {
            ([], []) => {}
            _ if relation == Relation::Unequal => return None,
            (ours, theirs) if ours == theirs => (relation == Relation::Equal).then_some(())?,
            (lists, []) | ([], lists)
                if (1..lists.len()).all(|at| !lists[..at].contains(&lists[at])) => {}
            _ => return None,
        }
        let parts = match (left, right) {
            (Term::Tuple(ours), Term::Tuple(theirs)) if ours.len() == theirs.len() => Some(
                ours.iter()
                    .zip(theirs)
                    .map(|(one, other)| same_part(one, other))
                    .collect::<Option<_>>()?,
            ),
            _ if self.is_string(left) && self.is_symbol(left) => Some(same_string(left, right)),
            (Term::Quoted(_), _) if self.is_string(right) => Some(same_string(right, left)),
            _ => None,
        };
        if let Some(parts) = parts {
            return match relation {
                Relation::Equal => self.claim(&Fact::All(parts)),
                Relation::Unequal => self.claim(&Fact::All(parts).denied()),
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

fn joined(
    claims: impl Iterator<Item = Option<Claim>>,
    join: fn(Vec<Claim>) -> Claim,
) -> Option<Claim> {
    let mut claims: Vec<Claim> = claims.collect::<Option<_>>()?;
    Some(if claims.len() == 1 { claims.remove(0) } else { join(claims) })
}

/// In the forms that the generator looks ahead by.
fn denied(claim: Claim) -> Claim {
    fn is_count(expr: &Expr) -> bool {
        matches!(expr, Expr::Sum(_, term) if matches!(**term, Expr::Holds(_)) || is_count(term))
    }
    match claim {
        Claim::Compare(count, Relation::Equal, Expr::Number(0)) if is_count(&count) => {
            Claim::Compare(Expr::Number(1), Relation::AtMost, count)
        }
        Claim::Compare(left, Relation::Equal, right) => {
            Claim::Compare(left, Relation::Unequal, right)
        }
        Claim::Not(claim) => *claim,
        claim => Claim::Not(claim.into()),
    }
}

/// What makes two parts of a tuple equal. Two runs must go over the same indices.
fn same_part(one: &Term, other: &Term) -> Option<Fact> {
    let are_alike = match (one, other) {
        (Term::Run(ours), Term::Run(theirs)) => {
            (&ours.index, &ours.first, &ours.last) == (&theirs.index, &theirs.first, &theirs.last)
        }
        _ => !matches!(one, Term::Run(_)) && !matches!(other, Term::Run(_)),
    };
    let fact = Fact::equal(one.clone(), other.clone());
    are_alike.then(|| if matches!(one, Term::Run(_)) { fact.for_all(Over::Unnamed) } else { fact })
}

/// What makes a string equal to another, or to a quoted one.
fn same_string(string: &Term, other: &Term) -> Vec<Fact> {
    let letter = |string: &Term, at: Term| string.clone().letter_at(at);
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
