//! What can be told of a sentence that the grammar does not cover.

use crate::read::names::Names;
use crate::spec::{Fact, Term};
use crate::text::{Lexeme, Token, lex};

/// "|S| is the length of S."
pub fn explains_sign(text: &str) -> bool {
    regex!(r"(?i)^(here, )?\W*\|\w+\|\W* (is|denotes|represents) the length of (the string )?\W*\w+\W*$")
        .is_match(text)
}

/// Whether a sentence beside the formats only explains them, as "Each query is one of:" does.
pub fn only_explains_format(text: &str, introduces_format: bool, names: &Names) -> bool {
    const VOCABULARY: &str = "a additionally also an and are as below by case cases contain contains corresponds \
        denote denotes describe describes description describing each either event first follow followed following \
        follows for form format formats forms from given gives has here i if in input integer integers is it its kind \
        kinds line lines means next number of on one operation operations or order other queries query represent \
        representing represents s second separated single space spaces standard stands test testcase tests th that the \
        then there these third this three four five two type types where which with words";
    // With no format to show them, the values that "then N integers" speaks of would be left out.
    let adds_values = regex!(r"(?i)\b(then|next|contains?|followed|integers|lines?)\b|\bfollows?\b|\.\.|…").is_match(text)
        && !regex!(r"(?i)^(here|where|each query|the (i|\W+i\W+)-?th query)\b|\b(represents?|denotes?)\b|^if\b").is_match(text);
    // Without such a verb it makes a claim, as "The first query is of the second type" does.
    let explains = regex!(r"(?i)\b(denot|represent|describ|stands? for|means|correspond|given|form|follow)|\bi\W*-?th\b|\bis the number of\b|\b(types|kinds) of\b").is_match(text);
    if !introduces_format && (adds_values || !explains) {
        return false;
    }
    let text = regex!(r"\([^()]*[ij]\s*(\\leq?|≤|<=)[^()]*\)").replace_all(text, "");
    let lexemes = lex(&text);
    let is_harmless = |lexeme: &Lexeme| match &lexeme.token {
        Token::Word(word) => {
            let lower = word.to_lowercase();
            word.chars().count() == 1
                || names.has(word)
                || VOCABULARY.split_whitespace().any(|known| known == lower)
        }
        Token::Command(_) | Token::Syllable(_) => false,
        _ => true,
    };
    // A value is part of a claim, as in "If N = 1, x is given first", unless it picks a format.
    let has_value = lexemes.iter().enumerate().any(|(place, lexeme)| {
        let is_subscript = lexeme.is_glued
            && place > 0
            && (lexemes[place - 1].is('_') || lexemes[place - 1].is('{'));
        lexeme.is_relation()
            || !is_subscript && matches!(lexeme.token, Token::Number(_) | Token::Quoted(_))
    });
    let has_name = lexemes.iter().filter_map(Lexeme::word).any(|word| names.has(word));
    let picks_format = regex!(r"format|follow|additionally given|the type of").is_match(&text)
        || introduces_format && (text.contains("given") || !has_name && !text.contains('='));
    let compares = lexemes.iter().any(|lexeme| lexeme.is_relation() && !lexeme.is('='));
    lexemes.iter().all(is_harmless) && !compares && (!has_value || picks_format)
}

/// The name that it shows to be a string.
pub fn string_in(text: &str) -> Option<String> {
    let about_text = regex!(
        r"^\W*(?:Each\W+(?:of\W+)?)?([A-Za-z]+?)(?:_\S+)?\W+(?:consists? (?:only )?of|is an? [^,]*string)"
    );
    about_text.captures(text).filter(|_| !text.contains("integer")).map(|found| found[1].into())
}

pub fn speaks_of_cases(text: &str) -> bool {
    regex!(r"(?i)\b(over|across|among) (all )?(the )?(test ?)?cases\b").is_match(text)
}

/// The alphabet that a sentence suggests by explaining its letters: "`#` stands for a wall".
pub fn legend(text: &str, names: &Names) -> Option<(String, Fact)> {
    let explained = regex!(r"`([^`\s])` (?:stands for|represents|denotes|means|indicates)\b");
    let letters: Vec<Term> =
        explained.captures_iter(text).map(|found| Term::Quoted(found[1].into())).collect();
    let is_all_quoted = text.matches('`').count() == 2 * letters.len();
    let list = names.found_in(text).into_iter().find(|name| names.arity(name) > Some(0))?;
    let fact = Fact::Among(Term::name(&list), letters.clone());
    (letters.len() > 1 && is_all_quoted).then_some((list, fact))
}
