//! Turns a sentence into cues. Its mathematics is read here, and its words by its language.

use winnow::Parser;
use winnow::combinator::{alt, delimited};
use winnow::error::EmptyError;

use super::cue::{Cue, Language, Tagged};
use crate::read::english::{self, English};
use crate::read::korean::{self, Korean};
use crate::read::math::{Items, chain, folded, name, quoted, term};
use crate::read::names::Names;
use crate::read::parser::{Input, Parsed, attempt, dots, eat, parse_all, require, sees, sign};
use crate::spec::{Fact, Term};
use crate::text::{Lexeme, Token, is_english, lex};

pub fn tag(text: &str, names: &Names) -> Vec<Tagged> {
    let lexemes = lex(text);
    let is_korean = lexemes.iter().any(|own| own.syllable().is_some());
    let lexemes = if is_korean { korean::prepared(lexemes) } else { english::prepared(lexemes) };
    let language: &dyn Language = if is_korean { &Korean } else { &English };
    match names.split_words(with_subscripts_parted(lexemes)) {
        Some(lexemes) => Tagger { language, names }.sentence(&lexemes),
        None => vec![Tagged { cue: Cue::Restricts, span: 0..text.len() }],
    }
}

/// `a_{i1}` and `a_{im}` have two subscripts.
fn with_subscripts_parted(mut lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    for place in (2..lexemes.len().saturating_sub(1)).rev() {
        let is_first = lexemes[place - 2].is('_') && lexemes[place - 1].is('{');
        let Some((row, rest)) = lexemes[place].word().and_then(|own| own.split_at_checked(1))
        else {
            continue;
        };
        let is_numbered = rest.is_empty() && matches!(lexemes[place + 1].token, Token::Number(_));
        if is_first && ["i", "j"].contains(&row) && (rest.len() == 1 || is_numbered) {
            let column = (!is_numbered).then(|| Token::Word(rest.into()));
            let tokens = [Token::Word(row.into()), Token::Sign(',')].into_iter().chain(column);
            let parted: Vec<Lexeme> = tokens.map(|token| lexemes[place].implied(token)).collect();
            lexemes.splice(place..=place, parted);
        }
    }
    lexemes
}

struct Tagger<'a> {
    language: &'a dyn Language,
    names: &'a Names,
}

impl Tagger<'_> {
    fn sentence(&self, lexemes: &[Lexeme]) -> Vec<Tagged> {
        let Some((first, last)) = lexemes.first().zip(lexemes.last()) else { return Vec::new() };
        let whole = |cue| vec![Tagged { cue, span: first.span.start..last.span.end }];
        // The grammar of constraints is exact, so it has the first word.
        if let Ok(fact) = parse_all(lexemes, self.names, &mut Vec::new(), english::sentence) {
            return whole(Cue::Formula(fact));
        }
        let (main, asides) = without_asides(lexemes);
        let read = parse_all(&main, self.names, &mut Vec::new(), |input| Ok(self.cues(input)));
        let Ok(mut cues) = read else { return whole(Cue::Restricts) };
        for aside in asides {
            let span = aside[0].span.start..aside[aside.len() - 1].span.end;
            let place = cues.partition_point(|own| own.span.start < span.start);
            cues.insert(
                place,
                Tagged { cue: Cue::Aside(self.sentence(&aside[1..aside.len() - 1])), span },
            );
        }
        cues
    }

    fn cues(&self, input: &mut Input) -> Vec<Tagged> {
        let mut tagged = Vec::new();
        while !input.is_empty() {
            let start = input.input;
            let cues = attempt(input, |input| formula(input).map(|fact| vec![Cue::Formula(fact)]))
                .or_else(|| attempt(input, |input| self.language.phrase(input, &tagged)))
                .or_else(|| attempt(input, |input| self.mathematics(input).map(|cue| vec![cue])))
                .or_else(|| attempt(input, stray_sign))
                .unwrap_or_else(|| self.language.word(input, &tagged));
            let span = start[0].span.start..start[start.len() - input.len() - 1].span.end;
            tagged.extend(cues.into_iter().map(|cue| Tagged { cue, span: span.clone() }));
        }
        tagged
    }

    fn mathematics(&self, input: &mut Input) -> Parsed<Cue> {
        if let Some(text) = attempt(input, quoted) {
            return Ok(Cue::Literal(text));
        }
        if let Some(names) = attempt(input, |input| self.names(input)) {
            let is_alone = self.language.stands_alone(input);
            return Ok(if is_alone { Cue::Names(names) } else { Cue::Mention(names) });
        }
        Ok(match term(input)? {
            Term::Number(value) if self.language.stands_alone(input) => {
                Cue::Literal(value.to_string())
            }
            other => Cue::Mention(vec![other]),
        })
    }

    /// `n, m and k`, `a_1 ... a_n`, `(x, y)`.
    fn names(&self, input: &mut Input) -> Parsed<Vec<Term>> {
        let pair = |input: &mut Input| {
            let listed = |input: &mut Input| self.names(input).map(Term::Tuple);
            delimited(sign('('), listed, sign(')')).parse_next(input)
        };
        let item = |input: &mut Input| {
            let item = alt((name.map(Some), dots.value(None), pair.map(Some))).parse_next(input)?;
            let is_operand = input.first().is_some_and(|next| {
                next.is_relation()
                    || next.is('*')
                    || (next.is_math || next.is_glued) && sees(input, "+|-|/|^")
            });
            require(!is_operand).map(|()| item)
        };
        let mut items: Items = vec![Some(item(input)?.ok_or(EmptyError)?)];
        while let Some(next) = attempt(input, |input| {
            eat(input, ",");
            self.language.joins_names(input);
            // In "a_1, ..., a_n, a_i is the cost", the last begins a clause.
            let next = item(input)?;
            let is_after_run = items.last().is_some_and(Option::is_some) && items.contains(&None);
            require(!(is_after_run && sees(input, "is|are"))).map(|()| next)
        }) {
            items.push(next);
        }
        folded(items)
    }
}

/// A comparison, unless a word or a sign that it could not take belongs to it.
fn formula(input: &mut Input) -> Parsed<Fact> {
    require(input.iter().take_while(|own| own.syllable().is_none()).any(Lexeme::is_relation))?;
    let fact = chain(input)?;
    require(attempt(&mut input.clone(), stray_sign).is_none()).map(|()| fact)
}

/// What is left of mathematics that could not be read.
fn stray_sign(input: &mut Input) -> Parsed<Vec<Cue>> {
    let is_stray = |own: &Lexeme| {
        own.is_relation() || matches!(own.token, Token::Command(_) | Token::Sign('^' | '_' | '∑'))
    };
    crate::read::parser::next(input, |own| is_stray(own).then(|| vec![Cue::Restricts]))
}

/// The sentence without what it says in brackets, and each of those with its brackets.
fn without_asides(lexemes: &[Lexeme]) -> (Vec<Lexeme>, Vec<&[Lexeme]>) {
    let (mut main, mut asides) = (Vec::new(), Vec::new());
    let mut rest = lexemes;
    while let Some(first) = rest.first() {
        let mut depth = 0;
        let closes = |own: &Lexeme| {
            depth += i32::from(own.is('(')) - i32::from(own.is(')'));
            depth == 0
        };
        let bracketed = first.is('(').then(|| rest.iter().position(closes)).flatten();
        match bracketed.map(|end| &rest[..=end]).filter(|inside| inside.iter().any(is_prose)) {
            Some(aside) => {
                asides.push(aside);
                rest = &rest[aside.len()..];
            }
            None => {
                main.push(first.clone());
                rest = &rest[1..];
            }
        }
    }
    (main, asides)
}

fn is_prose(lexeme: &Lexeme) -> bool {
    let is_word = |word: &str| {
        !lexeme.is_math
            && (word.len() > 3 || is_english(word))
            && !["min", "max", "mod"].contains(&word)
    };
    lexeme.is_relation() || lexeme.syllable().is_some() || lexeme.word().is_some_and(is_word)
}
