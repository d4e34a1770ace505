//! Alphabets: "lowercase English letters and `?`", "`0`, `1`, ..., `9`", "o and x".

use winnow::error::EmptyError;

use crate::read::math::quoted;
use crate::read::parser::{
    Input, Parsed, attempt, dots, eat, eat_any, expect, expect_any, next, require, sees,
};
use crate::spec::Term;
use crate::text::Token;

/// Each as a quoted term.
pub fn letters(input: &mut Input) -> Parsed<Vec<Term>> {
    eat(input, "two|three|four|five kinds|types of");
    eat(input, "the? following? characters|letters|symbols :?");
    let is_braced = eat(input, "{");
    let mut letters = class(input)?;
    while let Some(more) = attempt(input, |input| {
        if attempt(input, through).is_some() {
            let from = *letters.last().ok_or(EmptyError)?;
            let to = letter(input)?;
            require(from < to && to.is_ascii())?;
            return Ok((from..=to).collect());
        }
        expect_any(input, &[",? and / or", ",? and|or", ","])?;
        // In "consists of `a` and N is odd", the letter is the next subject.
        let more = class(input)?;
        require(!sees(input, "is|are|has|consists|_|≤|<|="))?;
        Ok(more)
    }) {
        letters.extend(more);
    }
    require(!is_braced || eat(input, "}"))?;
    if let Some(left_out) = attempt(input, |input| {
        expect_any(input, &["other than", "except for?"])?;
        require(matches!(input.first().map(|next| &next.token), Some(Token::Quoted(_))))?;
        let left_out = letter(input)?;
        require(!sees(input, ",|and|or")).map(|()| left_out)
    }) {
        letters.retain(|&own| own != left_out);
    }
    letters.sort_unstable();
    letters.dedup();
    Ok(letters.into_iter().map(|letter| Term::Quoted(letter.into())).collect())
}

fn through(input: &mut Input) -> Parsed<()> {
    if eat(input, "to|through|-") {
        return Ok(());
    }
    eat(input, ",");
    dots(input)?;
    eat(input, ",? and|or?");
    Ok(())
}

fn class(input: &mut Input) -> Parsed<Vec<char>> {
    let Some(named) = attempt(input, named_class) else { return single(input) };
    // "lowercase letters `a` and `b`" are those two.
    if let Some(first) = attempt(input, |input| {
        eat(input, "from");
        quoted(&mut input.clone())?;
        letter(input).and_then(|first| require(named.contains(&first)).map(|()| first))
    }) {
        return Ok(vec![first]);
    }
    // "digits (`0` - `9`)" says the same twice.
    attempt(input, |input| {
        expect(input, "(")?;
        let first = letter(input)?;
        through(input)?;
        require((first..=letter(input)?).eq(named.iter().copied()))?;
        expect(input, ")")
    });
    Ok(named)
}

fn single(input: &mut Input) -> Parsed<Vec<char>> {
    const SPELT: [(&str, char); 7] = [
        ("zeros|zeroes", '0'),
        ("ones", '1'),
        ("an? dot|dots|period|periods", '.'),
        ("an? asterisk|asterisks", '*'),
        ("an? question mark|marks", '?'),
        ("an? underscore|underscores", '_'),
        ("an? hyphen|hyphens", '-'),
    ];
    if let Some((_, sign)) = SPELT.into_iter().find(|(word, _)| eat(input, word)) {
        attempt(input, |input| quoted(input).and_then(|own| require(own == sign.to_string())));
        return Ok(vec![sign]);
    }
    eat(input, "characters|symbols|signs");
    let is_quoted = attempt(&mut input.clone(), quoted).is_some();
    let letter = letter(input)?;
    plural(input);
    if is_quoted {
        eat(input, "characters|symbols");
    }
    Ok(vec![letter])
}

/// The ending of "`x`s" and "`x`'s".
pub fn plural(input: &mut Input) {
    if input.first().is_some_and(|next| next.is_glued) {
        eat(input, "'? s");
    }
}

/// Text copied from a browser has lost its quotes.
pub fn letter(input: &mut Input) -> Parsed<char> {
    let is_full_stop = matches!(input.input, [only] if only.is('.'));
    let names = input.state.names;
    next(input, |lexeme| {
        let text = match &lexeme.token {
            Token::Word(word) if lexeme.is_math && names.has(word) => return None,
            Token::Quoted(text) | Token::Number(text) | Token::Word(text) => text,
            Token::Sign(sign) => return (!is_full_stop && *sign != ',').then_some(*sign),
            Token::Dots | Token::Command(_) | Token::Syllable(_) => return None,
        };
        let mut characters = text.chars();
        characters
            .next()
            .filter(|only| characters.next().is_none() && (*only == ' ' || !only.is_whitespace()))
    })
}

/// "an uppercase or lowercase English letter", "digits".
pub fn named_class(input: &mut Input) -> Parsed<Vec<char>> {
    const LOWER: [&str; 3] = ["lowercase", "lower -? case", "small"];
    const UPPER: [&str; 3] = ["uppercase", "upper -? case", "capital|large"];
    eat(input, "a|an|the");
    if eat(input, "decimal? digit|digits") {
        // The range that may follow is the whole of what is meant.
        let range = attempt(input, |input| {
            eat(input, "from|between");
            let from = letter(input)?;
            require(attempt(input, through).is_some() || eat(input, "and"))?;
            let to = letter(input).ok().filter(|to| from.is_ascii_digit() && to.is_ascii_digit());
            Ok(from..=to.ok_or(EmptyError)?)
        });
        return Ok(range.unwrap_or('0'..='9').collect());
    }
    if eat_any(input, &["spaces", "space characters"]) {
        return Ok(vec![' ']);
    }
    if eat_any(
        input,
        &["English|Latin alphabet? letter|letters", "letter|letters of the English|Latin alphabet"],
    ) {
        return Ok(('A'..='Z').chain('a'..='z').collect());
    }
    eat(input, "English|Latin");
    let mut letters = Vec::new();
    loop {
        if eat_any(input, &LOWER) {
            letters.extend('a'..='z');
        } else if eat_any(input, &UPPER) {
            letters.extend('A'..='Z');
        } else {
            break;
        }
        if !eat_any(input, &["and / or", "and|or|/"]) {
            break;
        }
    }
    eat(input, "English|Latin");
    require(!letters.is_empty())?;
    expect_any(input, &["alphabet? letter|letters|character|characters", "alphabet|alphabets"])?;
    eat(input, "of|from the? English|Latin alphabet");
    Ok(letters)
}
