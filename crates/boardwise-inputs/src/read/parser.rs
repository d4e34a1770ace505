//! What the rules of every grammar are made of. A sentence is understood only if they cover all
//! its words.
//!
//! No rule calls itself except through brackets, whose depth is limited, so the time is linear
//! in the sentence for each of a fixed number of alternatives.

use std::cell::Cell;

use winnow::Parser;
use winnow::combinator::opt;
use winnow::error::EmptyError;
use winnow::stream::Stateful;

use super::names::Names;
use crate::spec::Term;
use crate::text::{Lexeme, Token};

const MOST_TOKENS: usize = 400;
const DEEPEST_BRACKETS: usize = 12;

#[derive(Clone, Debug)]
pub struct Context<'a> {
    pub names: &'a Names,
    /// What the last subject was, for "it" and "the length".
    pub topic: Vec<Term>,
    /// How many times an "and" has joined two things that are said of a subject.
    pub joins: usize,
    /// The end of the furthest lexeme that any rule has taken.
    reached: &'a Cell<usize>,
}

pub type Input<'a> = Stateful<&'a [Lexeme], Context<'a>>;
pub type Parsed<T> = winnow::Result<T, EmptyError>;

/// What `rule` makes of all the lexemes; or else the byte up to which they could be followed.
/// `topic` is what the sentence before was about, and becomes this one's.
pub fn parse_all<T>(
    lexemes: &[Lexeme],
    names: &Names,
    topic: &mut Vec<Term>,
    rule: impl FnOnce(&mut Input) -> Parsed<T>,
) -> Result<T, usize> {
    let reached = Cell::new(0);
    let state = Context { names, topic: std::mem::take(topic), joins: 0, reached: &reached };
    let mut input = Stateful { input: lexemes, state };
    match require(is_within_limits(lexemes)).and_then(|()| rule(&mut input)) {
        Ok(read) if input.is_empty() => {
            *topic = input.state.topic;
            Ok(read)
        }
        _ => Err(reached.get()),
    }
}

/// Whether the rules may be given these without recursing too deep.
fn is_within_limits(lexemes: &[Lexeme]) -> bool {
    let mut depth: usize = 0;
    lexemes.len() <= MOST_TOKENS
        && lexemes.iter().all(|lexeme| {
            match lexeme.token {
                Token::Sign('(' | '{' | '[' | '⌊' | '⌈') => depth += 1,
                Token::Sign(')' | '}' | ']' | '⌋' | '⌉') => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth <= DEEPEST_BRACKETS
        })
}

/// Takes the next lexeme if `read` makes something of it.
pub fn next<'a, T>(input: &mut Input<'a>, read: impl FnOnce(&'a Lexeme) -> Option<T>) -> Parsed<T> {
    let (first, rest) = input.input.split_first().ok_or(EmptyError)?;
    let value = read(first).ok_or(EmptyError)?;
    input.input = rest;
    input.state.reached.set(input.state.reached.get().max(first.span.end));
    Ok(value)
}

pub fn sign<'a>(sign: char) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| next(input, |lexeme| lexeme.is(sign).then_some(()))
}

pub fn dots(input: &mut Input) -> Parsed<()> {
    next(input, |lexeme| (lexeme.token == Token::Dots).then_some(()))
}

/// Words in a row. `a|an` is either word, and `?` after it makes it optional. Case is ignored.
pub fn words<'a>(pattern: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| {
        let start = input.input;
        for item in pattern.split(' ') {
            if !take_word(input, item) {
                input.input = start;
                return Err(EmptyError);
            }
        }
        Ok(())
    }
}

/// Takes one of `a|an`, or with a `?` after them perhaps none.
pub fn take_word(input: &mut Input, item: &str) -> bool {
    let optional = item.strip_suffix('?');
    let mut options = optional.unwrap_or(item).split('|');
    match options.find_map(|word| length_of(word, input.input)) {
        Some(length) => skip(input, length),
        None => return optional.is_some(),
    }
    true
}

/// Takes lexemes that have been looked at.
pub fn skip(input: &mut Input, count: usize) {
    for _ in 0..count {
        next(input, Some).expect("they were seen");
    }
}

/// How many of the lexemes a word is. Korean is spaced as its writer likes.
fn length_of(word: &str, lexemes: &[Lexeme]) -> Option<usize> {
    let first = lexemes.first()?;
    if first.syllable().is_none() {
        return is_word(first, word).then_some(1);
    }
    let mut syllables = lexemes.iter().map(Lexeme::syllable);
    word.chars().all(|own| syllables.next() == Some(Some(own))).then(|| word.chars().count())
}

fn is_word(lexeme: &Lexeme, word: &str) -> bool {
    match &lexeme.token {
        // A variable is not the article.
        Token::Word(own) => own.eq_ignore_ascii_case(word) && !(lexeme.is_math && own.len() == 1),
        Token::Sign(sign) => word.chars().eq([*sign]),
        _ => false,
    }
}

/// Takes the words if they are there, and says whether they were.
pub fn eat(input: &mut Input, pattern: &'static str) -> bool {
    words(pattern).parse_next(input).is_ok()
}

/// Whether the words come next. It takes nothing.
pub fn sees(input: &Input, pattern: &'static str) -> bool {
    let unnoticed = Cell::new(0);
    let state = Context { topic: Vec::new(), reached: &unnoticed, ..input.state };
    eat(&mut Stateful { input: input.input, state }, pattern)
}

/// Takes the first of the patterns that is there.
pub fn eat_any(input: &mut Input, patterns: &[&'static str]) -> bool {
    patterns.iter().any(|pattern| eat(input, pattern))
}

pub fn expect(input: &mut Input, pattern: &'static str) -> Parsed<()> {
    words(pattern).parse_next(input)
}

pub fn expect_any(input: &mut Input, patterns: &[&'static str]) -> Parsed<()> {
    require(eat_any(input, patterns))
}

pub fn require(condition: bool) -> Parsed<()> {
    if condition { Ok(()) } else { Err(EmptyError) }
}

/// What `rule` reads, or `None` with nothing taken.
pub fn attempt<'a, T>(
    input: &mut Input<'a>,
    rule: impl FnMut(&mut Input<'a>) -> Parsed<T>,
) -> Option<T> {
    opt(rule).parse_next(input).ok().flatten()
}
