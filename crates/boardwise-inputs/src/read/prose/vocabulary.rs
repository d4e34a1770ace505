//! Which words of a statement are names, and how many subscripts each has. The formulas tell, and
//! must be split by this before any sentence can be read.

use crate::read::names::Names;
use crate::text::{Lexeme, Token, is_english, lex};

const FUNCTIONS: [&str; 8] = ["gcd", "lcm", "abs", "len", "floor", "ceil", "log", "sqrt"];

pub fn names<'a>(sentences: impl Iterator<Item = &'a str>) -> Names {
    let mut names = Names::default();
    let mut longer = Vec::new();
    for lexemes in sentences.map(lex) {
        let is_korean = lexemes.iter().any(|own| own.syllable().is_some());
        for (place, lexeme) in lexemes.iter().enumerate() {
            let Some(word) = lexeme.word().filter(|own| !FUNCTIONS.contains(own)) else { continue };
            let (before, after) = (&lexemes[..place], &lexemes[place + 1..]);
            let is_mathematics = lexeme.is_math || is_in_formula(before, after);
            let mut note = |name: &str, arity: usize| {
                let known = names.0.entry(name.into()).or_default();
                *known = arity.max(*known);
            };
            let is_letter = word.chars().count() == 1;
            if matches!(before, [.., mark] | [.., mark, _] if mark.is('_') && before.last().is_some_and(|own| own.is('_') || own.is('{')))
            {
                continue;
            }
            // The `g` of "500g" is a unit, and the `s` of "Bob's" an ending, unless they stand alone too.
            let is_suffix = |own: &Lexeme| own.is('\'') || matches!(own.token, Token::Number(_));
            if !lexeme.is_math
                && lexeme.is_glued
                && before.last().is_some_and(is_suffix)
                && !is_mathematics
            {
                continue;
            }
            let is_listed =
                after.first().is_some_and(|own| own.is(',') || own.word() == Some("and"));
            match (written_arity(after, is_letter), flattened(word)) {
                (Some(arity), _) if !is_english(word) => note(word, arity),
                _ if is_english(word) || ["i", "j"].contains(&word) => {}
                (_, Some((name, arity))) if is_mathematics || is_korean => note(name, arity),
                _ if is_letter
                    && (is_mathematics || is_korean || is_listed || !"aAI".contains(word)) =>
                {
                    note(word, 0)
                }
                _ if is_mathematics && !is_letter => longer.push(word.to_owned()),
                _ => {}
            }
        }
    }
    // `nm` is a product and `an` an element, where their letters are names.
    longer.retain(|word| !word.chars().all(|letter| names.has(&letter.to_string())));
    for word in longer {
        names.0.entry(word).or_default();
    }
    names
}

/// Whether a word is beside a relation, or in a list that is.
fn is_in_formula(before: &[Lexeme], after: &[Lexeme]) -> bool {
    let reaches_relation = |mut side: &mut dyn Iterator<Item = &Lexeme>| {
        let is_listed = |own: &&Lexeme| {
            own.is(',')
                || own.is('|')
                || own.word().is_some_and(|word| word.len() <= 2 && !is_english(word))
        };
        Iterator::find(&mut side, |own| !is_listed(own)).is_some_and(Lexeme::is_relation)
    };
    let is_beside = |next: Option<&Lexeme>| next.is_some_and(|own| own.word().is_none());
    is_beside(after.first()) && reaches_relation(&mut after.iter())
        || is_beside(before.last()) && reaches_relation(&mut before.iter().rev())
}

/// Of `a_i`, `a_{i,j}`, `a[i][j]` or `a1`, given what follows the name.
fn written_arity(after: &[Lexeme], is_letter: bool) -> Option<usize> {
    match after {
        [mark, open, inside @ ..] if mark.is('_') && open.is('{') => {
            let inside = inside.iter().take_while(|own| !own.is('}'));
            let is_parting = |own: &&Lexeme| {
                own.is(',')
                    || own
                        .word()
                        .is_some_and(|word| word.len() == 2 && word.starts_with(['i', 'j']))
            };
            Some(1 + inside.filter(is_parting).count())
        }
        [open, _, close, again, ..] if open.is('[') && close.is(']') && again.is('[') => Some(2),
        [mark, ..] if mark.is('_') || mark.is('[') && mark.is_glued => Some(1),
        [index, ..] if is_letter && index.is_glued && matches!(index.token, Token::Number(_)) => {
            Some(1)
        }
        _ => None,
    }
}

/// The `A` of `Ai` or `Aij`, whose subscripts were lost in copying.
fn flattened(word: &str) -> Option<(&str, usize)> {
    let (name, indices) = word.split_at_checked(1)?;
    ["i", "j", "ij"].contains(&indices).then_some((name, indices.len()))
}
