//! Facts about a subject that is named elsewhere in the sentence.

use crate::shape::{Op, Relation};
use crate::spec::{Fact, Over, POSITION, Term};

/// Stands for each subject in turn, in a name that no user can write.
pub const IT: &str = "#it";

pub fn it() -> Term {
    Term::name(IT)
}

/// What a rule said of its stand-in, said of `subject`.
pub fn about(fact: &Fact, subject: &Term) -> Fact {
    fact.map_terms(&mut |term| term.substitute(IT, subject))
}

pub fn parity(term: Term, rest: i128) -> Fact {
    Fact::equal(Term::binary(Op::Mod, term, Term::Number(2)), Term::Number(rest))
}

/// That a word stands in the string, from this position on.
pub fn stands_at(word: &str, start: &Term) -> Fact {
    let is_at = |(step, own): (i128, char)| {
        Fact::equal(it().letter_at(start.clone().plus(step)), Term::Quoted(own.into()))
    };
    Fact::All((0..).zip(word.chars()).map(is_at).collect())
}

/// That a word stands nowhere in the string.
pub fn lacks(word: &str) -> Fact {
    stands_at(word, &Term::name(POSITION)).denied().for_all(Over::Letters)
}

pub fn no_leading_zero() -> Fact {
    let first = it().letter_at(Term::Number(1));
    let is_long = Fact::at_most(Term::Number(2), it().length());
    Fact::Compare(first, Relation::Unequal, Term::Quoted("0".into())).provided(is_long)
}

/// That it is a power of `base`, which is 2 or more.
pub fn power_of(base: i128) -> Fact {
    let powers = std::iter::successors(Some(1), |power: &i128| power.checked_mul(base));
    Fact::Among(it(), powers.take_while(|&own| own <= u64::MAX.into()).map(Term::Number).collect())
}

/// That its strings are of one length.
pub fn of_one_length() -> Fact {
    Fact::Sorted { list: it().length(), relation: Relation::Equal, is_falling: false }
}
