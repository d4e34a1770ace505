//! One line of a format, as terms: `N K`, `A_1 A_2 ... A_N`, `2 l r`, `C_{1,1}...C_{1,W}`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::fault::Fault;
use crate::read::math::{Items, fold_all, subscripts};
use crate::read::names::{Names, Usage};
use crate::read::parser::parse_all;
use crate::spec::Term;
use crate::text::{Lexeme, Sentence, Token, lex};

/// A value in a format, with its subscript not yet parsed.
struct Field {
    head: Lexeme,
    subscript: Vec<Lexeme>,
    /// Whether the subscript came with `_` or brackets, and not only by being next to the name.
    is_marked: bool,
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
                let Token::Word(name) = &field.head.token else { continue };
                formats.names.0.insert(name.clone(), arity(&field.subscript));
                formats.first_lines.entry(name.clone()).or_insert(written.line);
                if place > 0
                    && field.head.is_glued
                    && line[place - 1].head.token == field.head.token
                {
                    formats.glued.insert(name.clone());
                }
            }
        }
        formats
    }

    /// The terms of the line at this place; none if it is only dots.
    pub fn line(
        &self,
        place: usize,
        written: &Sentence,
        usage: &Usage,
    ) -> Result<Option<Vec<Term>>, Fault> {
        let fields = &self.lines[place];
        // A full stop on the last line is one that ends the input.
        let is_last = place + 1 == self.lines.len();
        let is_dots = |Field { head, .. }: &Field| {
            head.token == Token::Dots || head.is(':') || head.is('.') && !is_last
        };
        if fields.iter().all(is_dots) {
            return Ok(None);
        }
        let item =
            |field| self.item(field).ok_or_else(|| Fault::NotNames(written.part(field.span())));
        let items: Items = fields.iter().map(item).collect::<Result<_, _>>()?;
        let open_dots = || {
            let dots = fields.iter().rfind(|field| field.head.token == Token::Dots);
            Fault::OpenDots(written.part(dots.expect("only dots fail to fold").span()))
        };
        fold_all(items, &|name| usage.is_list(name)).map(Some).ok_or_else(open_dots)
    }

    /// A term, or none for dots.
    fn item(&self, field: &Field) -> Option<Option<Term>> {
        Some(Some(match &field.head.token {
            Token::Dots => return Some(None),
            Token::Word(name) if field.subscript.is_empty() => Term::name(name),
            Token::Word(name) => {
                let lexemes = self.names.split_words(field.subscript.clone())?;
                let label = || match &field.subscript[..] {
                    [only] => only.word().map(|word| vec![Term::name(word)]),
                    _ => None,
                };
                let read = parse_all(&lexemes, &self.names, &mut Vec::new(), subscripts);
                Term::Name(name.clone(), read.ok().or_else(label)?)
            }
            Token::Number(text) | Token::Quoted(text) => Term::Quoted(text.clone()),
            Token::Sign(sign) if !"(){}[]_^".contains(*sign) => Term::Quoted(sign.to_string()),
            Token::Sign(_) | Token::Command(_) | Token::Syllable(_) => return None,
        }))
    }
}

impl Field {
    fn span(&self) -> Range<usize> {
        self.head.span.start..self.subscript.last().unwrap_or(&self.head).span.end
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
        let mut field = Field { head: first.clone(), subscript: Vec::new(), is_marked: false };
        if let Some(name) = first.word() {
            let opens = |next: &Lexeme| next.is_glued && (next.is('[') || next.is('('));
            field.is_marked = rest.first().is_some_and(|next| next.is('_') || opens(next));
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
        inside.extend((!inside.is_empty()).then(|| rest[0].implied(Token::Sign(','))));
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
    let heads =
        lines.iter().flatten().filter(is_list).filter_map(|field| match &field.head.token {
            Token::Word(name) => Some(name.clone()),
            _ => None,
        });
    let lists: BTreeSet<String> = heads.collect();
    for field in lines.iter_mut().flatten().filter(|field| !field.is_marked) {
        let Token::Word(word) = &field.head.token else { continue };
        let fits = |list: &&String| {
            word.strip_prefix(list.as_str()).is_some_and(|tail| (1..=2).contains(&tail.len()))
        };
        if let Some(list) = lists.iter().find(fits).filter(|_| !lists.contains(word)) {
            field.subscript.insert(0, field.head.implied(Token::Word(word[list.len()..].into())));
            field.head.token = Token::Word(list.clone());
        }
    }
}

/// Where a matrix starts at `A_{11}`, each character of its subscripts is one of them.
fn unpack_subscripts(lines: &mut [Vec<Field>]) {
    let mut seen: Vec<(Token, bool)> = Vec::new();
    for field in lines.iter_mut().flatten() {
        let is_first_cell = matches!(&field.subscript[..], [Lexeme { token: Token::Number(digits), .. }] if digits == "11" || digits == "00");
        let known = seen
            .iter()
            .find(|(head, _)| *head == field.head.token)
            .map(|(_, is_packed)| *is_packed);
        if known.is_none() {
            seen.push((field.head.token.clone(), is_first_cell));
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
            let parted = lex(&characters.join(",")).into_iter();
            field.subscript = parted.map(|own| field.head.implied(own.token)).collect();
        }
    }
}
