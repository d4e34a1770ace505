//! One line of a format, as terms: `N K`, `A_1 A_2 ... A_N`, `2 l r`, `C_{1,1}...C_{1,W}`.

use std::collections::{BTreeMap, BTreeSet};

use super::fold::{Items, fold_all};
use super::grammar;
use super::names::{Names, Usage};
use super::term::Term;
use super::token::{Lexeme, Token, lex};
use crate::inputs::shape::Sentence;

/// A value in a format, with its subscript not yet parsed.
struct Field {
    head: Token,
    subscript: Vec<Lexeme>,
    /// Whether the subscript came with `_` or brackets, and not only by being next to the name.
    is_marked: bool,
    is_glued: bool,
}

/// All the format lines of a description, which must be read together.
pub struct Formats {
    lines: Vec<Vec<Field>>,
    pub names: Names,
    /// The names whose elements are written with no space between them.
    pub glued: BTreeSet<String>,
    /// The line of the description on which each name first stands.
    pub first_lines: BTreeMap<String, usize>,
}

impl Formats {
    pub fn new(source: &[&Sentence]) -> Self {
        let mut lines: Vec<Vec<Field>> =
            source.iter().map(|line| fields(&lex(&line.text))).collect();
        restore_subscripts(&mut lines);
        unpack_subscripts(&mut lines);
        let mut formats = Self {
            lines,
            names: Names::default(),
            glued: BTreeSet::new(),
            first_lines: BTreeMap::new(),
        };
        for (line, written) in formats.lines.iter().zip(source) {
            for (place, field) in line.iter().enumerate() {
                let Token::Word(name) = &field.head else { continue };
                formats.names.0.insert(name.clone(), arity(&field.subscript));
                formats.first_lines.entry(name.clone()).or_insert(written.line);
                if place > 0 && field.is_glued && line[place - 1].head == field.head {
                    formats.glued.insert(name.clone());
                }
            }
        }
        formats
    }

    /// The terms of the line at this place; none if it is only dots. The error is an example.
    pub fn line(&self, place: usize, usage: &Usage) -> Result<Option<Vec<Term>>, &'static str> {
        const UNCLEAR: &str = "is not a row of names, such as 'N K' or 'A_1 ... A_N'";
        let fields = &self.lines[place];
        if fields.iter().all(|field| matches!(field.head, Token::Dots | Token::Sign(':' | '.'))) {
            return Ok(None);
        }
        let item = |field: &Field| match &field.head {
            Token::Dots => Some(None),
            Token::Word(name) if field.subscript.is_empty() => Some(Some(Term::name(name))),
            Token::Word(name) => {
                let lexemes = self.names.split_words(field.subscript.clone())?;
                let subscripts = grammar::is_within_limits(&lexemes)
                    .then(|| grammar::subscripts(&lexemes, &self.names))?;
                let label = || {
                    field.subscript[0]
                        .word()
                        .filter(|_| field.subscript.len() == 1)
                        .map(|word| vec![Term::name(word)])
                };
                Some(Some(Term::Name(name.clone(), subscripts.or_else(label)?)))
            }
            Token::Number(text) | Token::Quoted(text) => Some(Some(Term::Quoted(text.clone()))),
            Token::Sign(sign) if !"(){}[]_^".contains(*sign) => {
                Some(Some(Term::Quoted(sign.to_string())))
            }
            Token::Sign(_) | Token::Command(_) => None,
        };
        let items: Items = fields.iter().map(item).collect::<Option<_>>().ok_or(UNCLEAR)?;
        let terms = fold_all(items, &|name| usage.is_list(name))
            .ok_or("has dots that need an element on each side, as in 'A_1 ... A_N'")?;
        Ok(Some(terms))
    }
}

fn arity(subscript: &[Lexeme]) -> usize {
    let mut depth = 0;
    let is_parting = |lexeme: &&Lexeme| {
        depth += i32::from(lexeme.is('{') || lexeme.is('('))
            - i32::from(lexeme.is('}') || lexeme.is(')'));
        depth == 0 && lexeme.is(',')
    };
    usize::from(!subscript.is_empty()) + subscript.iter().filter(is_parting).count()
}

fn fields(lexemes: &[Lexeme]) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut rest = lexemes;
    while let Some((first, after)) = rest.split_first() {
        rest = after;
        if first.is(',') {
            continue;
        }
        let mut field = Field {
            head: first.token.clone(),
            subscript: Vec::new(),
            is_marked: false,
            is_glued: first.is_glued,
        };
        if let Some(name) = first.word() {
            field.is_marked =
                rest.first().is_some_and(|next| next.is('_') || next.is('[') && next.is_glued);
            rest = &rest[usize::from(rest.first().is_some_and(|next| next.is('_')))..];
            field.subscript = match field.is_marked {
                true => bracketed(&mut rest).unwrap_or_else(|| glued_run(&mut rest, name)),
                false => glued_run(&mut rest, name),
            };
        }
        fields.push(field);
    }
    fields
}

/// What is inside `{...}`, `(...)` or a row of `[...]`.
fn bracketed(rest: &mut &[Lexeme]) -> Option<Vec<Lexeme>> {
    let first = rest.first()?;
    let (open, close) =
        [('{', '}'), ('(', ')'), ('[', ']')].into_iter().find(|(open, _)| first.is(*open))?;
    let mut inside = Vec::new();
    while rest.first().is_some_and(|next| next.is(open)) && (inside.is_empty() || open == '[') {
        let mut depth = 0;
        let end = rest.iter().position(|lexeme| {
            depth += i32::from(lexeme.is(open)) - i32::from(lexeme.is(close));
            depth == 0
        })?;
        inside.extend((!inside.is_empty()).then(|| Lexeme::glued(Token::Sign(','))));
        inside.extend_from_slice(&rest[1..end]);
        *rest = &rest[end + 1..];
    }
    Some(inside)
}

/// All up to the next space or the next field, as `N-1` is in `u_N-1`.
fn glued_run(rest: &mut &[Lexeme], name: &str) -> Vec<Lexeme> {
    let ends_at = |place: &usize| {
        let (lexeme, next) = (&rest[*place], rest.get(place + 1));
        let is_next_field = *place > 0
            && lexeme.word().is_some_and(|word| {
                word.starts_with(name) || next.is_some_and(|next| next.is('_'))
            });
        let is_list_comma =
            lexeme.is(',') && !next.is_some_and(|next| next.is_glued && next.token != Token::Dots);
        !lexeme.is_glued || lexeme.token == Token::Dots || is_next_field || is_list_comma
    };
    let run;
    (run, *rest) = rest.split_at((0..rest.len()).find(ends_at).unwrap_or(rest.len()));
    run.to_vec()
}

/// Where `A1` is a field, `AN` is `A_N`.
fn restore_subscripts(lines: &mut [Vec<Field>]) {
    let is_list = |field: &&Field| {
        !field.is_marked
            && matches!(field.subscript.first(), Some(Lexeme { token: Token::Number(_), .. }))
    };
    let heads = lines.iter().flatten().filter(is_list).filter_map(|field| match &field.head {
        Token::Word(name) => Some(name.clone()),
        _ => None,
    });
    let lists: BTreeSet<String> = heads.collect();
    for field in lines.iter_mut().flatten().filter(|field| !field.is_marked) {
        let Token::Word(word) = &field.head else { continue };
        let fits = |list: &&String| {
            word.strip_prefix(list.as_str()).is_some_and(|tail| (1..=2).contains(&tail.len()))
        };
        if let Some(list) = lists.iter().find(fits).filter(|_| !lists.contains(word)) {
            field.subscript.insert(0, Lexeme::glued(Token::Word(word[list.len()..].into())));
            field.head = Token::Word(list.clone());
        }
    }
}

/// Where a matrix starts at `A_{11}`, each character of its subscripts is one of them.
fn unpack_subscripts(lines: &mut [Vec<Field>]) {
    let mut seen: Vec<(Token, bool)> = Vec::new();
    for field in lines.iter_mut().flatten() {
        let is_first_cell = matches!(&field.subscript[..], [Lexeme { token: Token::Number(digits), .. }] if digits == "11" || digits == "00");
        let known =
            seen.iter().find(|(head, _)| *head == field.head).map(|(_, is_packed)| *is_packed);
        if known.is_none() {
            seen.push((field.head.clone(), is_first_cell));
        }
        if known.unwrap_or(is_first_cell) {
            let text = |lexeme: &Lexeme| match &lexeme.token {
                Token::Word(text) | Token::Number(text) => text.clone(),
                _ => String::new(),
            };
            let characters: Vec<String> = field
                .subscript
                .iter()
                .map(text)
                .collect::<String>()
                .chars()
                .map(String::from)
                .collect();
            field.subscript = lex(&characters.join(","));
        }
    }
}
