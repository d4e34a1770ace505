//! The words, numbers and signs that every reader works on.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Letters only.
    Word(String),
    /// Of Hangul, in which a particle is written onto whatever it follows.
    Syllable(char),
    /// Digits, perhaps with a point and an exponent, and without separators.
    Number(String),
    Quoted(String),
    /// Each operation has one sign, such as `≤` for `<=` and `\leq`.
    Sign(char),
    Dots,
    /// A TeX command that has no sign, without its backslash.
    Command(String),
}

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    /// Whether it stands between dollar signs.
    pub is_math: bool,
    /// Whether no space parts it from the one before.
    pub is_glued: bool,
    /// The bytes of the text that it was written as.
    pub span: Range<usize>,
}

impl Lexeme {
    /// A token that this one implies, as `Ai` does a `_`.
    pub fn implied(&self, token: Token) -> Self {
        Self { token, is_math: true, is_glued: true, span: self.span.clone() }
    }

    pub fn is(&self, sign: char) -> bool {
        self.token == Token::Sign(sign)
    }

    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = &self.token { Some(word) } else { None }
    }

    pub fn syllable(&self) -> Option<char> {
        if let Token::Syllable(syllable) = self.token { Some(syllable) } else { None }
    }

    pub fn is_relation(&self) -> bool {
        matches!(self.token, Token::Sign('≤' | '<' | '≥' | '>' | '=' | '≠' | '∈' | '∉' | '≡'))
    }
}

/// Short words that are English and never a product, whatever the variables are called.
const ENGLISH: [&str; 30] = [
    "all", "an", "and", "any", "are", "as", "at", "be", "by", "each", "for", "has", "if", "in",
    "is", "it", "its", "max", "min", "mod", "no", "not", "odd", "of", "on", "one", "or", "sum",
    "th", "to",
];

pub fn is_english(word: &str) -> bool {
    let is_capitalised = word.chars().skip(1).all(char::is_lowercase);
    is_capitalised && ENGLISH.contains(&word.to_lowercase().as_str())
}

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}
