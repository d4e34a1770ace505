//! What is said of a string: its length, its alphabet, and what it contains.

use super::amounts::{amount, bound, quantity, times};
use super::letters::{letter, letters, named_class, plural};
use crate::read::it::{about, it, no_leading_zero, parity, stands_at};
use crate::read::math::{quoted, term};
use crate::read::parser::{Input, Parsed, attempt, eat, eat_any, expect, require, sees};
use crate::shape::Op;
use crate::spec::{Fact, Over, POSITION, Term};
use crate::text::Token;

fn alphabet(letters: Vec<Term>) -> Fact {
    Fact::All(vec![Fact::Text(it()), Fact::Among(it().letters(), letters).for_all(Over::Letters)])
}

pub fn text(input: &mut Input) -> Parsed<Fact> {
    let one = || Term::Number(1);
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
    let balanced = [
        "balanced|regular|correct|valid bracket|brackets|parenthesis|parentheses sequence|sequences|string|strings",
        "balanced string|strings|sequence? of? brackets|parentheses?",
    ];
    if eat_any(input, &balanced) {
        return Ok(Fact::Balanced(it()));
    }
    if eat(input, "palindrome") {
        let place = Term::name(POSITION);
        let mirrored = Term::binary(Op::Sub, it().length().plus(1), place.clone());
        let [left, right] = [place, mirrored].map(|at| it().letter_at(at));
        return Ok(Fact::equal(left, right).for_all(Over::Letters));
    }
    for (words, rest) in [("of an? even length", 0), ("of an? odd length", 1)] {
        if eat(input, words) {
            let parity = parity(it().length(), rest);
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
    let is_count = attempt(input, |input| {
        expect(input, "containing|contains|contain only")?;
        let mut ahead = input.clone();
        amount(&mut ahead)?;
        quoted(&mut ahead)
    });
    if is_count.is_some() {
        return presence(input);
    }
    let made_of = [
        "only? consisting|consists|consist only|solely|entirely? of",
        "composed|comprised|formed|made up? only? of",
        "containing|contains|contain only",
        "only contains|contain",
    ];
    if eat_any(input, &made_of) {
        eat(input, "only");
        let fact = contents(input)?;
        eat(input, "only");
        return Ok(fact);
    }
    if let Some(fact) = attempt(input, end) {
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

/// "starts with `ab`", "end with a digit".
fn end(input: &mut Input) -> Parsed<Fact> {
    let is_first = eat(input, "start|starts|begin|begins|starting|beginning with");
    require(is_first || eat(input, "end|ends|ending with"))?;
    let position = if is_first { Term::Number(1) } else { it().length() };
    if let Some(word) = attempt(input, word) {
        let length = word.chars().count() as i128;
        let start = if is_first { position } else { position.plus(1 - length) };
        let has_room = Fact::at_most(Term::Number(length), it().length());
        return Ok(Fact::All(vec![has_room, stands_at(&word, &start)]));
    }
    Ok(Fact::Among(it().letter_at(position), letters(input)?))
}

/// A quoted word of several letters.
fn word(input: &mut Input) -> Parsed<String> {
    let word = quoted(input)?;
    require(word.chars().count() > 1 && !sees(input, "and|or|,")).map(|()| word)
}

/// That a word stands at the index of a letter. It may also be meant as a subsequence, if that is said.
fn substring(input: &mut Input) -> Parsed<Fact> {
    eat(input, "the substring");
    let word = word(input)?;
    eat(input, "as a contiguous? substring");
    Ok(stands_at(&word, &Term::name(POSITION)))
}

/// What a string is made of: "digits", "N lowercase letters", "n `0`s and m `1`s".
fn contents(input: &mut Input) -> Parsed<Fact> {
    let mut facts = Vec::new();
    let mut listed = Vec::new();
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
        listed.push(letter);
    }
    if listed.is_empty() {
        let counted = attempt(input, |input| {
            let length = quantity(input, &it().length())?;
            require(attempt(&mut input.clone(), named_class).is_some()).map(|()| length)
        });
        facts.extend(counted);
        listed = letters(input)?;
        eat_any(input, &[",? inclusive", "( inclusive )"]);
    }
    facts.push(alphabet(listed));
    Ok(Fact::All(facts))
}

fn count_of(letters: Vec<Term>) -> Term {
    Term::count(Over::Letters, Fact::Among(it().letters(), letters))
}

/// After "contains": "at least one `x`", "each of `0`, ..., `9` exactly once", "two characters".
fn presence(input: &mut Input) -> Parsed<Fact> {
    if eat(input, "no") {
        return absence(input);
    }
    if let Some(fact) = attempt(input, substring) {
        return Ok(fact.for_some(Over::Letters));
    }
    if let Some(fact) = attempt(input, named_letters) {
        return Ok(fact);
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
        let others = Fact::Among(it().letters(), letters(input)?).denied();
        return Ok(about(&count, &Term::count(Over::Letters, others)));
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

/// "both `a` and `b`", "`a` or `b`", "`a` exactly once".
fn named_letters(input: &mut Input) -> Parsed<Fact> {
    let is_both = eat(input, "both");
    require(is_both || matches!(input.first().map(|next| &next.token), Some(Token::Quoted(_))))?;
    let start = input.input;
    let letters = letters(input)?;
    let listing = &start[..start.len() - input.len()];
    let has = |word| listing.iter().any(|lexeme| lexeme.word() == Some(word));
    require(letters.len() == 1 || has("and") != has("or"))?;
    let amount = attempt(input, times);
    require(amount.is_none() || letters.len() == 1)?;
    let amount = amount.unwrap_or_else(|| Fact::at_most(Term::Number(1), it()));
    let each = letters.into_iter().map(|letter| about(&amount, &count_of(vec![letter]))).collect();
    Ok(if has("or") { Fact::Any(each) } else { Fact::All(each) })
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
        return Ok(no_leading_zero());
    }
    let unwanted = match attempt(input, substring) {
        Some(fact) => fact,
        None => Fact::Among(it().letters(), letters(input)?),
    };
    Ok(unwanted.denied().for_all(Over::Letters))
}
