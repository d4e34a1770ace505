//! The grammar of constraints. A sentence is understood only if a rule covers all its words.
//!
//! No rule calls itself except through brackets, whose depth is limited, so the time is linear
//! in the sentence for each of a fixed number of alternatives.

mod chain;
mod counts;
mod graph;
mod letters;
mod math;
mod predicate;
mod sentence;
mod subject;
mod text;

use winnow::Parser;
use winnow::combinator::{opt, separated};
use winnow::error::EmptyError;
use winnow::stream::Stateful;

use super::names::Names;
use super::term::{Fact, Term};
use super::token::{Lexeme, Token};

pub const MOST_TOKENS: usize = 400;
pub const DEEPEST_BRACKETS: usize = 12;

#[derive(Clone, Debug)]
struct Context<'a> {
    names: &'a Names,
    /// What the last subject was, for "it" and "the length".
    topic: Vec<Term>,
}

type Input<'a> = Stateful<&'a [Lexeme], Context<'a>>;
type Parsed<T> = winnow::Result<T, EmptyError>;

/// Whether the grammar may be given these without recursing too deep.
pub fn is_within_limits(lexemes: &[Lexeme]) -> bool {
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

/// What a sentence says. `topic` is what the one before was about, and becomes this one's.
pub fn sentence(lexemes: &[Lexeme], names: &Names, topic: &mut Vec<Term>) -> Option<Fact> {
    let mut input =
        Stateful { input: lexemes, state: Context { names, topic: std::mem::take(topic) } };
    let fact = sentence::sentence(&mut input).ok().filter(|_| input.is_empty())?;
    *topic = input.state.topic;
    Some(fact)
}

/// Terms parted by commas.
pub fn subscripts(lexemes: &[Lexeme], names: &Names) -> Option<Vec<Term>> {
    let mut input = Stateful { input: lexemes, state: Context { names, topic: Vec::new() } };
    separated(1.., math::term, sign(',')).parse_next(&mut input).ok().filter(|_| input.is_empty())
}

/// Takes the next lexeme if `read` makes something of it.
fn next<'a, T>(input: &mut Input<'a>, read: impl FnOnce(&'a Lexeme) -> Option<T>) -> Parsed<T> {
    let (first, rest) = input.input.split_first().ok_or(EmptyError)?;
    let value = read(first).ok_or(EmptyError)?;
    input.input = rest;
    Ok(value)
}

fn sign<'a>(sign: char) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| next(input, |lexeme| lexeme.is(sign).then_some(()))
}

fn dots(input: &mut Input) -> Parsed<()> {
    next(input, |lexeme| (lexeme.token == Token::Dots).then_some(()))
}

/// Words in a row. `a|an` is either word, and `?` after it makes it optional. Case is ignored.
fn words<'a>(pattern: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| {
        let start = input.input;
        for item in pattern.split(' ') {
            let options = item.strip_suffix('?');
            let is_match = |lexeme: &Lexeme| {
                options.unwrap_or(item).split('|').any(|word| is_word(lexeme, word))
            };
            if next(input, |lexeme| is_match(lexeme).then_some(())).is_err() && options.is_none() {
                input.input = start;
                return Err(EmptyError);
            }
        }
        Ok(())
    }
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
fn eat(input: &mut Input, pattern: &'static str) -> bool {
    words(pattern).parse_next(input).is_ok()
}

/// Takes the first of the patterns that is there.
fn eat_any(input: &mut Input, patterns: &[&'static str]) -> bool {
    patterns.iter().any(|pattern| eat(input, pattern))
}

fn expect(input: &mut Input, pattern: &'static str) -> Parsed<()> {
    words(pattern).parse_next(input)
}

fn expect_any(input: &mut Input, patterns: &[&'static str]) -> Parsed<()> {
    require(eat_any(input, patterns))
}

fn require(condition: bool) -> Parsed<()> {
    if condition { Ok(()) } else { Err(EmptyError) }
}

/// What `rule` reads, or `None` with nothing taken.
fn attempt<'a, T>(
    input: &mut Input<'a>,
    rule: impl FnMut(&mut Input<'a>) -> Parsed<T>,
) -> Option<T> {
    opt(rule).parse_next(input).ok().flatten()
}
