//! Alphabets and options: "알파벳 소문자와 숫자로만 이루어진", "L, R 중 하나", "0 또는 1".

use std::collections::BTreeSet;

use winnow::error::EmptyError;

use super::endings;
use crate::read::it::it;
use crate::read::parser::{Input, Parsed, attempt, dots, eat, expect, next, require, sees};
use crate::read::prose::cue::{Cue, Sort, Tagged};
use crate::spec::{Fact, Over, Term};
use crate::text::Token;

/// How sure some words are to name letters.
#[derive(PartialEq)]
enum Class {
    Named,
    /// 숫자 is also "a number", and 공백 what parts values.
    Vague,
    Listed,
}

/// One letter, quoted or not.
pub fn letter(input: &mut Input) -> Parsed<char> {
    let text = literal(input)?;
    let mut letters = text.chars();
    letters.next().filter(|_| letters.next().is_none()).ok_or(EmptyError)
}

fn literal(input: &mut Input) -> Parsed<String> {
    let is_negative =
        input.get(1).is_some_and(|own| own.is_glued && matches!(own.token, Token::Number(_)))
            && eat(input, "-");
    let is_last = input.len() == 1;
    let text = next(input, |own| match &own.token {
        Token::Quoted(text) | Token::Number(text) => Some(text.clone()),
        Token::Word(word) if word.len() == 1 => Some(word.clone()),
        Token::Sign(sign) if "#.*+?@/".contains(*sign) && !is_last => Some(sign.to_string()),
        _ => None,
    })?;
    require(!input.first().is_some_and(|own| own.is('_') || own.is('^')))?;
    Ok(if is_negative { format!("-{text}") } else { text })
}

fn class(input: &mut Input) -> Parsed<(Vec<String>, Class)> {
    const NAMED: [(&str, &str); 11] = [
        ("대소문자", "A-Za-z"),
        ("대 ,|/|* 소문자", "A-Za-z"),
        ("대문자", "A-Z"),
        ("소문자", "a-z"),
        ("큰따옴표", "\""),
        ("작은따옴표", "'"),
        ("쉼표|콤마", ","),
        ("마침표|온점", "."),
        ("하이픈", "-"),
        ("언더바|밑줄", "_"),
        ("물음표", "?"),
    ];
    let span = |first: char, last: char| (first..=last).map(String::from).collect::<Vec<_>>();
    let mut is_alphabet = false;
    while eat(input, "알파벳|영문자|영문|영어|로마자") {
        is_alphabet = true;
    }
    let range = attempt(input, |input| {
        let first = letter(input)?;
        let is_spelt = eat(input, "부터|에서");
        require(is_spelt || attempt(input, dots).is_some() || eat(input, "-"))?;
        let last = letter(input)?;
        require(eat(input, "까지|사이 의?") || !is_spelt)?;
        require(first < last && first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric())
            .map(|()| span(first, last))
    });
    let named =
        NAMED.into_iter().find(|(words, _)| eat(input, words)).map(|(_, letters)| match letters {
            "A-Za-z" => [span('A', 'Z'), span('a', 'z')].concat(),
            "A-Z" => span('A', 'Z'),
            "a-z" => span('a', 'z'),
            sign => vec![sign.into()],
        });
    if let Some(letters) = range.or(named) {
        eat(input, "알파벳|영문자|숫자");
        return Ok((letters, Class::Named));
    }
    if is_alphabet {
        require(sees(input, "으로|로|과|와|만|,|or"))?;
        return Ok(([span('A', 'Z'), span('a', 'z')].concat(), Class::Vague));
    }
    if eat(input, "숫자") {
        return Ok((span('0', '9'), Class::Vague));
    }
    if eat(input, "공백 문자?") || eat(input, "띄어쓰기") {
        return Ok((vec![" ".into()], Class::Vague));
    }
    Ok((vec![literal(input)?], Class::Listed))
}

pub fn alphabet(input: &mut Input, before: &[Tagged]) -> Parsed<Vec<Cue>> {
    let has_names =
        input.first().is_some_and(|own| own.word().is_some_and(|word| input.state.names.has(word)));
    let mut classes = vec![class(input)?];
    let mut has_or = false;
    while let Some(more) = attempt(input, |input| {
        let start = input.len();
        eat(input, "와|과|,? ,? 그리고|및?");
        let is_or = eat(input, "or|이나|나");
        require(input.len() < start)?;
        let more = class(input)?;
        // In "소문자와 길이", the next noun is another value.
        require(endings::of_noun(&endings::peek(input)).is_some() || sees(input, "중"))?;
        has_or |= is_or;
        Ok(more)
    }) {
        classes.push(more);
    }
    let is_choice = eat(input, "중 에서|의? 어느?");
    if is_choice {
        next(input, |own| (own.token == Token::Number("1".into())).then_some(()))?;
        expect(input, "개|글자")?;
    }
    let is_made_of = attempt(input, |input| {
        eat(input, "들? 만?");
        require(
            eat(input, "으로만|으로|로만|로")
                && eat(input, "만? 이루어|구성되|구성된|구성|되어|된|쓰여")
                || eat(input, "을|를? 포함하는|포함한"),
        )?;
        Ok(())
    });
    let is_sure = classes.iter().any(|(_, class)| *class == Class::Named);
    let is_several = classes.len() > 1;
    let are_values = has_names
        && before
            .iter()
            .rfind(|own| !matches!(own.cue, Cue::Noun(_)))
            .is_some_and(|own| own.cue == Cue::Sort(Sort::Number));
    let are_listed = classes.iter().all(|(_, class)| *class == Class::Listed);
    require(
        is_sure
            || !are_values
                && (is_choice && is_several
                    || has_or && are_listed
                    || is_made_of.is_some() && (is_several || !are_listed)),
    )?;

    let options: BTreeSet<String> = classes.into_iter().flat_map(|(letters, _)| letters).collect();
    let options: Vec<Term> = options.into_iter().map(Term::Quoted).collect();
    let is_one = is_made_of.is_none() && are_listed;
    let fact = if is_one {
        Fact::Among(it(), options)
    } else {
        Fact::Among(it().letters(), options).for_all(Over::Letters)
    };
    Ok(vec![Cue::Quality(fact)])
}
