//! What is said of a number: "odd", "between 1 and N", "at least twice".

use winnow::error::EmptyError;

use crate::read::it::{about, it, parity};
use crate::read::math::{range, term};
use crate::read::parser::{Input, Parsed, attempt, eat, eat_any, expect, require, sees};
use crate::shape::Relation;
use crate::spec::{Fact, Over, Term};

pub const MOST_PLACES: i128 = 18;

/// A term, or a small number in words.
pub fn amount(input: &mut Input) -> Parsed<Term> {
    const SPELT: [&str; 11] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match (0..).zip(SPELT).find(|(_, word)| eat(input, word)) {
        Some((value, _)) => Ok(Term::Number(value)),
        None => term(input),
    }
}

/// An amount, unless it only begins one, as the 2 of "2 less than B" does.
pub fn whole_amount(input: &mut Input) -> Parsed<Term> {
    let amount = amount(input)?;
    require(!sees(input, "less|more|greater|smaller|larger|fewer")).map(|()| amount)
}

pub fn number(input: &mut Input) -> Parsed<Fact> {
    let zero = || Term::Number(0);
    let adjectives = [
        ("integer|integers", Fact::Integer(it())),
        ("whole number|numbers", Fact::Integer(it())),
        ("positive", Fact::Compare(zero(), Relation::Less, it())),
        ("negative", Fact::Compare(it(), Relation::Less, zero())),
        ("non -? negative", Fact::at_most(zero(), it())),
        ("nonnegative", Fact::at_most(zero(), it())),
        ("non -? zero", Fact::Compare(it(), Relation::Unequal, zero())),
        ("nonzero", Fact::Compare(it(), Relation::Unequal, zero())),
        ("odd number|numbers?", parity(it(), 1)),
        ("even number|numbers?", parity(it(), 0)),
        ("prime|primes number|numbers?", Fact::Prime(it())),
    ];
    if let Some((_, fact)) = adjectives.into_iter().find(|(words, _)| eat(input, words)) {
        return Ok(fact);
    }
    if let Some(digits) = attempt(input, |input| {
        let Term::Number(digits @ 2..=MOST_PLACES) = amount(input)? else { return Err(EmptyError) };
        expect(input, "- digit").map(|()| digits as u32)
    }) {
        return Ok(Fact::between(
            Term::Number(10i128.pow(digits - 1)),
            it(),
            Term::Number(10i128.pow(digits) - 1),
        ));
    }
    if eat_any(input, &["multiple|multiples of", "divisible by"]) {
        return Ok(Fact::Multiple(it(), amount(input)?));
    }
    if eat(input, "divisor of") {
        return Ok(Fact::Multiple(amount(input)?, it()));
    }
    bound(input)
}

/// "between 1 and N, inclusive", "at most 5", "2 or more".
pub fn bound(input: &mut Input) -> Parsed<Fact> {
    let ends = if eat(input, "between") {
        let low = amount(input)?;
        expect(input, "and")?;
        let high = amount(input)?;
        if eat_any(input, &["( both? exclusive )", ",? both? exclusive"]) {
            let less = |one, other| Fact::Compare(one, Relation::Less, other);
            return Ok(Fact::All(vec![less(low, it()), less(it(), high)]));
        }
        Some((low, high))
    } else if eat_any(input, &["from", "in the range from|of?"]) {
        Some(range(input)?)
    } else {
        None
    };
    if let Some((low, high)) = ends {
        eat_any(input, &["( both? inclusive )", ",? both? inclusive"]);
        return Ok(Fact::between(low, it(), high));
    }

    // Each with whether the subject is on the left.
    const BOUNDS: [(&str, Relation, bool); 11] = [
        ("at most", Relation::AtMost, true),
        ("at least", Relation::AtMost, false),
        ("less|smaller than or equal to", Relation::AtMost, true),
        ("greater|larger than or equal to", Relation::AtMost, false),
        ("no|not greater|larger|more than", Relation::AtMost, true),
        ("no|not less|smaller|fewer than", Relation::AtMost, false),
        ("not exceeding", Relation::AtMost, true),
        ("strictly? less|smaller|fewer than", Relation::Less, true),
        ("strictly? greater|larger|more than", Relation::Less, false),
        ("equal to", Relation::Equal, true),
        ("exactly", Relation::Equal, true),
    ];
    if let Some((_, relation, is_left)) = BOUNDS.into_iter().find(|(words, ..)| eat(input, words)) {
        let limit = whole_amount(input)?;
        return Ok(if is_left {
            Fact::Compare(it(), relation, limit)
        } else {
            Fact::Compare(limit, relation, it())
        });
    }
    let limit = amount(input)?;
    if eat(input, "or more|greater") {
        return Ok(Fact::at_most(limit, it()));
    }
    expect(input, "or less|fewer").map(|()| Fact::at_most(it(), limit))
}

/// Bounds on a length or a count, or else its value.
pub fn quantity(input: &mut Input, of: &Term) -> Parsed<Fact> {
    let mut facts = Vec::new();
    while let Some(fact) = attempt(input, |input| {
        eat(input, if facts.is_empty() { "a|an?" } else { "and?" });
        number(input)
    }) {
        facts.push(fact);
    }
    if facts.is_empty() {
        facts.push(Fact::equal(it(), amount(input)?));
    }
    let fact = if facts.len() == 1 { facts.remove(0) } else { Fact::All(facts) };
    Ok(about(&fact, of))
}

/// "exactly once", "at least twice", "at most K times".
pub fn times(input: &mut Input) -> Parsed<Fact> {
    for (word, count) in [("once", 1), ("twice", 2)] {
        let count = Term::Number(count);
        let start = input.input;
        let fact = match (eat(input, "at least"), eat(input, "at most"), eat(input, "exactly")) {
            (true, ..) => Fact::at_most(count, it()),
            (_, true, _) => Fact::at_most(it(), count),
            _ => Fact::equal(it(), count),
        };
        if eat(input, word) {
            return Ok(fact);
        }
        input.input = start;
    }
    let fact = quantity(input, &it())?;
    expect(input, "times").map(|()| fact)
}

pub fn at_least_one() -> Fact {
    Fact::at_most(Term::Number(1), it())
}

pub fn none() -> Fact {
    Fact::equal(it(), Term::Number(0))
}

/// That a fact holds for some amount of the values of its indices.
pub fn holds_for(amount: &Fact, over: Over, fact: Fact) -> Fact {
    if *amount == none() {
        fact.denied().for_all(over)
    } else {
        about(amount, &Term::count(over, fact))
    }
}

/// "a", "no", "at least one", "K".
pub fn how_many(input: &mut Input) -> Parsed<Fact> {
    if eat(input, "a|an|some") {
        return Ok(at_least_one());
    }
    attempt(input, |input| quantity(input, &it()))
        .map_or_else(|| expect(input, "no|none").map(|()| none()), Ok)
}
