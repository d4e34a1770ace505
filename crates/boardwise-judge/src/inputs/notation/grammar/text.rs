//! What is said of a string: its length, its alphabet, and what it contains.

use super::letters::{letter, letters, named_class, plural};
use super::math::{amount, term};
use super::predicate::{about, at_least_one, bound, it, quantity, times};
use super::subject::POSITION;
use super::{Input, Parsed, attempt, eat, eat_any, expect, require};
use crate::inputs::notation::term::{Fact, Over, Term};
use crate::inputs::notation::token::Token;
use crate::inputs::rule::{Op, Relation};

pub fn text(input: &mut Input) -> Parsed<Fact> {
    let one = || Term::Number(1);
    let alphabet =
        |letters| Fact::All(vec![Fact::Text(it()), Fact::Among(it().letters(), letters)]);
    if eat(input, "binary string|strings") {
        return Ok(alphabet(vec![Term::Quoted("0".into()), Term::Quoted("1".into())]));
    }
    if let Some(letters) = attempt(input, |input| {
        let range = if eat(input, "lowercase") {
            'a'..='z'
        } else {
            expect(input, "uppercase").map(|()| 'A'..='Z')?
        };
        expect(input, "English? string|strings")
            .map(|()| range.map(|letter| Term::Quoted(letter.into())).collect())
    }) {
        return Ok(alphabet(letters));
    }
    if eat(input, "string|strings") {
        // Some statements name the string a second time.
        attempt(input, |input| term(input).and_then(|name| require(input.state.topic == [name])));
        let counted = |input: &mut Input| {
            expect(input, "of")?;
            let length = quantity(input, &it().length())?;
            expect(input, "characters").map(|()| length)
        };
        let of = attempt(input, counted)
            .or_else(|| attempt(input, |input| expect(input, "of").and_then(|()| contents(input))));
        return Ok(Fact::All([Fact::Text(it())].into_iter().chain(of).collect()));
    }
    if eat_any(input, &["non -? empty", "nonempty"]) {
        return Ok(Fact::at_most(one(), it().length()));
    }
    if eat(input, "palindrome") {
        let place = Term::name(POSITION);
        let mirrored = Term::binary(Op::Sub, it().length().plus(1), place.clone());
        let [left, right] = [place, mirrored].map(|at| Term::Letter(it().into(), Some(at.into())));
        return Ok(Fact::equal(left, right));
    }
    for (words, rest) in [("of an? even length", 0), ("of an? odd length", 1)] {
        if eat(input, words) {
            let parity = Fact::equal(
                Term::binary(Op::Mod, it().length(), Term::Number(2)),
                Term::Number(rest),
            );
            let bounds = attempt(input, bound).map(|bounds| about(&bounds, &it().length()));
            return Ok(Fact::All([parity].into_iter().chain(bounds).collect()));
        }
    }
    let of_length = [
        "of|with|has|have|having a? length|lengths of?",
        "whose length|lengths is|are",
        "length -?",
    ];
    if eat_any(input, &of_length) {
        let fact = quantity(input, &it().length())?;
        eat(input, "each");
        return Ok(fact);
    }
    let made_of = [
        "only? consisting|consists|consist only|solely|entirely? of",
        "composed|formed|made up? only? of",
        "containing|contains|contain only",
        "only contains|contain",
    ];
    if eat_any(input, &made_of) {
        eat(input, "only");
        let fact = contents(input)?;
        eat(input, "only");
        return Ok(fact);
    }
    if let Some(fact) = attempt(input, end_letter) {
        return Ok(fact);
    }
    if eat_any(
        input,
        &["where each|every character is", "each character of which is", "whose characters are"],
    ) {
        eat(input, "either");
        return Ok(alphabet(letters(input)?));
    }
    if eat(input, "containing|contains|contain|has|have|with") {
        return presence(input);
    }
    let length = term(input)?;
    expect(input, "- character|letter").map(|()| Fact::equal(it().length(), length))
}

/// "starts with `a`", "end with a digit".
pub fn end_letter(input: &mut Input) -> Parsed<Fact> {
    let is_first = eat(input, "start|starts|begin|begins|starting|beginning with");
    require(is_first || eat(input, "end|ends|ending with"))?;
    let position = if is_first { Term::Number(1) } else { it().length() };
    Ok(Fact::Among(Term::Letter(it().into(), Some(position.into())), letters(input)?))
}

/// What a string is made of: "digits", "N lowercase letters", "n `0`s and m `1`s".
fn contents(input: &mut Input) -> Parsed<Fact> {
    let mut facts = vec![Fact::Text(it())];
    let mut alphabet = Vec::new();
    while let Some((count, letter)) = attempt(input, |input| {
        eat(input, ",? and?");
        let count = amount(input)?;
        eat(input, "occurrences|copies of");
        require(matches!(input.first().map(|next| &next.token), Some(Token::Quoted(_))))?;
        let letter = Term::Quoted(letter(input)?.into());
        plural(input);
        Ok((count, letter))
    }) {
        facts.push(Fact::equal(count_of(vec![letter.clone()]), count));
        alphabet.push(letter);
    }
    if alphabet.is_empty() {
        let counted = attempt(input, |input| {
            let length = quantity(input, &it().length())?;
            require(attempt(&mut input.clone(), named_class).is_some()).map(|()| length)
        });
        facts.extend(counted);
        alphabet = letters(input)?;
        eat_any(input, &[",? inclusive", "( inclusive )"]);
    }
    facts.push(Fact::Among(it().letters(), alphabet));
    Ok(Fact::All(facts))
}

fn count_of(letters: Vec<Term>) -> Term {
    Term::count(Over::Unnamed, Fact::Among(it().letters(), letters))
}

/// After "contains": "at least one `x`", "each of `0`, ..., `9` exactly once", "two characters".
fn presence(input: &mut Input) -> Parsed<Fact> {
    if eat(input, "no") {
        return absence(input);
    }
    if eat(input, "both") {
        let has = |letter: Term| about(&at_least_one(), &count_of(vec![letter]));
        let letters = letters(input)?;
        return require(letters.len() == 2)
            .map(|()| Fact::All(letters.into_iter().map(has).collect()));
    }
    if eat(input, "each of") {
        let letters = letters(input)?;
        let times = times(input)?;
        return Ok(Fact::All(
            letters.into_iter().map(|letter| about(&times, &count_of(vec![letter]))).collect(),
        ));
    }
    let count = quantity(input, &it())?;
    if eat(input, "character|characters|letter|letters other than") {
        let others = Fact::Not(Fact::Among(it().letters(), letters(input)?).into());
        return Ok(about(&count, &Term::count(Over::Unnamed, others)));
    }
    eat(input, "occurrence|occurrences of");
    match attempt(input, letters) {
        Some(letters) => {
            // "At least one `o` and `x`" could mean of each, or of either.
            require(letters.len() == 1 || letters.len() >= 10)?;
            Ok(about(&count, &count_of(letters)))
        }
        None => expect(input, "character|characters").map(|()| about(&count, &it().length())),
    }
}

/// After "does not contain".
pub fn absence(input: &mut Input) -> Parsed<Fact> {
    let repeats = [
        "two or more of? the? same alphabets|letters|characters",
        "any? repeated|duplicate letters|characters",
        "the same letter|character twice",
    ];
    if eat_any(input, &repeats) {
        return Ok(Fact::Distinct(vec![it().letters()]));
    }
    if eat(input, "a|any? leading zero|zeros|zeroes") {
        let first = Term::Letter(it().into(), Some(Term::Number(1).into()));
        let is_long = Fact::at_most(Term::Number(2), it().length());
        return Ok(
            Fact::Compare(first, Relation::Unequal, Term::Quoted("0".into())).provided(is_long)
        );
    }
    Ok(Fact::Not(Fact::Among(it().letters(), letters(input)?).into()))
}
