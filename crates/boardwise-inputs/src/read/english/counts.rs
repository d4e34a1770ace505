//! Sentences that count: "There is at least one `o` in S_i", "`S` appears exactly once".

use winnow::Parser;
use winnow::combinator::alt;
use winnow::error::EmptyError;

use super::amounts::{at_least_one, holds_for, how_many, none, times};
use super::claim::described;
use super::indices::{bracketed_range, index_names};
use super::letters::{letter, letters, plural};
use super::subject::{queries_of_type, things};
use crate::read::it::about;
use crate::read::math::chain;
use crate::read::parser::{
    Input, Parsed, attempt, eat, eat_any, expect, expect_any, next, require, sees,
};
use crate::shape::{Op, Relation};
use crate::spec::{Fact, Over, THE_GRID, Term};

pub fn count_sentence(input: &mut Input) -> Parsed<Fact> {
    alt((existence, in_grid, occurrence, totals)).map(Fact::for_all_listed).parse_next(input)
}

/// "There is at least one `o` in S_i", "... one query of type 2", "... one i such that ...".
fn existence(input: &mut Input) -> Parsed<Fact> {
    expect(input, "there is|are|exists|exist")?;
    // "There exists i such that" has no number.
    if let Some(fact) = attempt(input, |input| such_that(input, &at_least_one())) {
        return Ok(fact);
    }
    let amount = how_many(input)?;
    if let Some(fact) = attempt(input, |input| such_that(input, &amount)) {
        return Ok(fact);
    }
    if let Some(is_of_type) = attempt(input, queries_of_type) {
        return Ok(holds_for(&amount, Over::Elements, is_of_type));
    }
    if let Some(count) = attempt(input, |input| {
        next(input, |lexeme| lexeme.word().filter(|noun| noun.len() > 3 && noun.ends_with('s')))?;
        expect(input, "with")?;
        Ok(Term::count(Over::Elements, chain(input)?))
    }) {
        return Ok(about(&amount, &count));
    }
    let counted = counted_letters(input, amount)?;
    in_places(input, &counted)
}

/// "i such that ...", "pairs (i, j) with ...".
fn such_that(input: &mut Input, amount: &Fact) -> Parsed<Fact> {
    let is_cell = eat(input, "cell|cells|square|squares");
    eat(input, "pair|pairs? of? integer|integers|index|indices?");
    let names = index_names(input)?;
    let mut facts = Vec::from_iter(attempt(input, bracketed_range));
    expect_any(input, &["such that", "with|satisfying", "for which"])?;

    let has_name = |fact: &Fact| names.iter().any(|name| fact.mentions(name));
    let claim = |input: &mut Input| alt((chain, described)).verify(has_name).parse_next(input);
    let mut claims = vec![claim(input)?];
    let is_or = sees(input, ",? or");
    // All that goes on to name the index is said of it.
    while let Some(more) = attempt(input, |input| {
        require(eat_any(input, if is_or { &[",? or"] } else { &[",? and", ","] }))?;
        claim(input)
    }) {
        claims.push(more);
    }
    facts.push(if is_or { Fact::Any(claims) } else { Fact::All(claims) });
    facts.extend(attempt(input, bracketed_range));
    // A "for all j" here may reach over the "there is", or stand inside it.
    require(!sees(input, ",? for"))?;
    for_indices(amount, &names, Fact::All(facts), is_cell)
}

/// That a fact holds for some amount of the values of these indices.
pub fn for_indices(amount: &Fact, names: &[String], fact: Fact, is_cell: bool) -> Parsed<Fact> {
    let over = |name: &String| Over::Index(name.clone());
    let [one, other] = names else {
        let [only] = names else { return Err(EmptyError) };
        return Ok(holds_for(amount, over(only), fact));
    };
    // Whether two places in one list may be the same, or count in either order, must not matter.
    let is_of_one_list = |name: &String| {
        fact.contains(
            |part| matches!(part, Term::Name(_, at) if at.len() == 1 && at[0].mentions(name)),
        )
    };
    if !is_cell && names.iter().all(is_of_one_list) {
        let merged = |term: &Term| term.substitute(other, &Term::name(one));
        let parts_them = |relations: &[Relation]| {
            fact.conjuncts().iter().any(|part| {
                matches!(part, Fact::Compare(left, relation, right)
                    if relations.contains(relation) && merged(left) == merged(right))
            })
        };
        let is_yes_or_no = [none(), at_least_one()].contains(amount);
        require(parts_them(&[Relation::Less]) || is_yes_or_no && parts_them(&[Relation::Unequal]))?;
    }
    if *amount == none() {
        return Ok(fact.denied().for_all(Over::Elements));
    }
    Ok(about(amount, &Term::count(Over::Elements, fact)))
}

/// After the first amount of "one `S` and one `G`": each letter with how many there are of it.
fn counted_letters(input: &mut Input, first: Fact) -> Parsed<Vec<(Term, Fact)>> {
    let one = |input: &mut Input| {
        eat(input, "occurrence|occurrences of");
        let letter = Term::Quoted(letter(input)?.into());
        plural(input);
        Ok(letter)
    };
    let mut counted = vec![(one(input)?, first)];
    while let Some(more) = attempt(input, |input| {
        expect_any(input, &[",? and", ","])?;
        let amount = how_many(input)?;
        Ok((one(input)?, amount))
    }) {
        counted.push(more);
    }
    Ok(counted)
}

fn in_places(input: &mut Input, counted: &[(Term, Fact)]) -> Parsed<Fact> {
    let start = input.input;
    let mut facts = Vec::new();
    for (letter, amount) in counted {
        input.input = start;
        facts.extend(
            places(input, std::slice::from_ref(letter))?.iter().map(|count| about(amount, count)),
        );
    }
    Ok(Fact::All(facts))
}

/// "The grid contains exactly one `S`."
fn in_grid(input: &mut Input) -> Parsed<Fact> {
    expect(input, "the given? grid contains|has")?;
    let amount = how_many(input)?;
    let counted = counted_letters(input, amount)?;
    in_places(input, &counted)
}

/// "in S_i", or "among A_{i,j}": how often the letters stand in each, or in them all.
fn places(input: &mut Input, letters: &[Term]) -> Parsed<Vec<Term>> {
    let is_unsaid = eat(input, "in|on the given? grid") || matches!(input.input, [] | [_]);
    if is_unsaid {
        return Ok(vec![Term::count(
            Over::Elements,
            Fact::Among(Term::name(THE_GRID).letters(), letters.to_vec()),
        )]);
    }
    let is_among = eat(input, "among");
    require(is_among || eat(input, "in"))?;
    let is_each = sees(input, "each|every");
    let strings = things(input)?;
    // In `S_1, ..., S_H` and in `A_{i,j}` it is the whole grid that is meant.
    let is_grid = |string: &Term| {
        matches!(string, Term::Run(_)) || matches!(string, Term::Name(_, at) if at.len() > 1)
    };
    let count = |string: &Term| {
        let over =
            if !is_each && (is_among || is_grid(string)) { Over::Elements } else { Over::Letters };
        Term::count(over, Fact::Among(string.clone().letters(), letters.to_vec()))
    };
    require(strings.len() == 1 || is_each)?;
    Ok(strings.iter().map(count).collect())
}

/// "Each of `S` and `G` occurs exactly once among A_{i,j}."
fn occurrence(input: &mut Input) -> Parsed<Fact> {
    let is_each = eat(input, "each of");
    let letters = letters(input)?;
    let is_each = eat(input, "each") || is_each;
    expect(input, "occurs|occur|appears|appear")?;
    let amount = times(input)?;
    require(eat(input, "each") || is_each || letters.len() == 1)?;
    let counted: Vec<(Term, Fact)> =
        letters.into_iter().map(|letter| (letter, amount.clone())).collect();
    in_places(input, &counted)
}

/// "S_1 and S_2 have two or more `#`s in total."
fn totals(input: &mut Input) -> Parsed<Fact> {
    let strings = things(input)?;
    expect(input, "has|have|contains|contain")?;
    let amount = how_many(input)?;
    let letters = letters(input)?;
    expect(input, "in total")?;
    let count =
        |string: Term| Term::count(Over::Elements, Fact::Among(string.letters(), letters.clone()));
    let total =
        strings.into_iter().map(count).reduce(|sum, count| Term::binary(Op::Add, sum, count));
    Ok(about(&amount, &total.ok_or(EmptyError)?))
}
