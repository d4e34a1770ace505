//! Words, numbers and signs, the same whether they were written in TeX, in Unicode or in ASCII.

use std::ops::Range;

use regex_lite::Regex;

use super::styling::{FONT_MARK, Unstyled};
use super::token::{Lexeme, Token, is_hangul};

const SPELLINGS: [(&str, char); 10] = [
    ("<=>", '⇔'),
    ("<=", '≤'),
    (">=", '≥'),
    ("!=", '≠'),
    ("=/=", '≠'),
    ("==", '='),
    ("=>", '⇒'),
    ("**", '^'),
    ("\\{", '{'),
    ("\\}", '}'),
];

fn plain_sign(sign: char) -> char {
    match sign {
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '×' | '⋅' | '·' | '∗' => '*',
        '−' | '–' => '-',
        '（' => '(',
        '）' => ')',
        '，' => ',',
        '＜' => '<',
        '⟹' | '→' => '⇒',
        '⟺' => '⇔',
        'Σ' => '∑',
        '∣' => '|',
        '’' => '\'',
        _ => sign,
    }
}

/// `None` for a command that only affects the look.
fn command(name: &str) -> Option<Token> {
    let sign = match name {
        "le" | "leq" | "leqq" | "leqslant" => '≤',
        "ge" | "geq" | "geqq" | "geqslant" => '≥',
        "lt" => '<',
        "gt" => '>',
        "ne" | "neq" => '≠',
        "times" | "cdot" | "ast" => '*',
        "in" => '∈',
        "equiv" => '≡',
        "implies" | "Rightarrow" | "Longrightarrow" | "rightarrow" => '⇒',
        "iff" | "Leftrightarrow" | "Longleftrightarrow" => '⇔',
        "sum" | "Sigma" => '∑',
        "lbrace" => '{',
        "rbrace" => '}',
        "vert" | "lvert" | "rvert" => '|',
        "lfloor" => '⌊',
        "rfloor" => '⌋',
        "lceil" => '⌈',
        "rceil" => '⌉',
        "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsc" | "dotsb" => {
            return Some(Token::Dots);
        }
        "min" | "max" | "gcd" | "mod" => return Some(Token::Word(name.into())),
        "bmod" => return Some(Token::Word("mod".into())),
        "land" | "wedge" => return Some(Token::Word("and".into())),
        "lor" | "vee" => return Some(Token::Word("or".into())),
        "ell" => return Some(Token::Word("l".into())),
        "dfrac" | "tfrac" => return Some(Token::Command("frac".into())),
        "left" | "right" | "displaystyle" | "textstyle" | "limits" | "rm" | "it" | "bf" | "big"
        | "bigl" | "bigr" | "Big" | "Bigl" | "Bigr" | "quad" | "qquad" | "space" | "enspace" => {
            return None;
        }
        _ => return Some(Token::Command(name.into())),
    };
    Some(Token::Sign(sign))
}

pub fn lex(text: &str) -> Vec<Lexeme> {
    let unstyled = Unstyled::of(text);
    let mut lexer = Lexer {
        rest: &unstyled.text,
        lexemes: Vec::new(),
        is_math: false,
        is_glued: false,
        lists: Vec::new(),
    };
    while let Some(first) = lexer.rest.chars().next() {
        let start = unstyled.text.len() - lexer.rest.len();
        if let Some(token) = lexer.token(first) {
            let end = unstyled.text.len() - lexer.rest.len();
            lexer.push(token, unstyled.origin(start..end));
        }
    }
    lexer.lexemes
}

struct Lexer<'a> {
    rest: &'a str,
    lexemes: Vec<Lexeme>,
    is_math: bool,
    is_glued: bool,
    /// For each open bracket, whether its commas part items and never thousands.
    lists: Vec<bool>,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_match(&mut self, pattern: &Regex) -> Option<&'a str> {
        Some(self.take(pattern.find(self.rest)?.end()))
    }

    fn follows_script_mark(&self) -> bool {
        self.lexemes.last().is_some_and(|last| last.is('_') || last.is('^'))
    }

    fn push(&mut self, token: Token, span: Range<usize>) {
        let follows_function =
            matches!(self.lexemes.last().and_then(Lexeme::word), Some("min" | "max" | "gcd"));
        match token {
            Token::Sign('{' | '[') => self.lists.push(true),
            Token::Sign('(') => self.lists.push(follows_function),
            Token::Sign(')' | '}' | ']') => drop(self.lists.pop()),
            _ => {}
        }
        // TeX ignores the spaces in `A _ i`.
        let is_glued =
            self.is_glued || self.follows_script_mark() || matches!(token, Token::Sign('_' | '^'));
        self.lexemes.push(Lexeme { token, is_math: self.is_math, is_glued, span });
        self.is_glued = true;
    }

    /// Takes at least one character.
    fn token(&mut self, first: char) -> Option<Token> {
        if let Some((spelling, sign)) =
            SPELLINGS.iter().find(|(spelling, _)| self.rest.starts_with(spelling))
        {
            self.take(spelling.len());
            return Some(Token::Sign(*sign));
        }
        if self.take_match(regex!(r"^(\.\.+|[…⋯⋮⋱︙∼～]|・・+)")).is_some() {
            return Some(Token::Dots);
        }
        let starts_word = !self.is_glued
            || self.lexemes.last().is_none_or(|last| matches!(last.token, Token::Sign(_)));
        match first {
            '0'..='9' => Some(self.number()),
            '\\' => self.command(),
            '`' => self.quoted(regex!(r"^`[^`]+`"), first),
            '\'' | '"' | '‘' | '“' if starts_word => {
                self.quoted(regex!(r#"^['"‘“]([^\s'"’”]+| )['"’”]"#), first)
            }
            _ if is_hangul(first) => {
                self.take(first.len_utf8());
                Some(Token::Syllable(first))
            }
            _ if first.is_alphabetic() && first != 'Σ' => Some(self.word(first)),
            _ => {
                self.take(first.len_utf8());
                match first {
                    '$' => self.is_math = !self.is_math,
                    FONT_MARK => {}
                    '~' if !self.is_math => return Some(Token::Dots),
                    _ if first.is_whitespace() || first == '~' => self.is_glued = false,
                    _ => return Some(Token::Sign(plain_sign(first))),
                }
                None
            }
        }
    }

    fn quoted(&mut self, pattern: &Regex, first: char) -> Option<Token> {
        let Some(whole) = self.take_match(pattern) else {
            self.take(first.len_utf8());
            return Some(Token::Sign(first));
        };
        let mut inside = whole.chars();
        inside.next();
        inside.next_back();
        // Codeforces sets a quoted letter as code too.
        let code = inside.as_str().strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
        Some(Token::Quoted(code.filter(|own| !own.is_empty()).unwrap_or(inside.as_str()).into()))
    }

    fn command(&mut self) -> Option<Token> {
        if let Some(name) = self.take_match(regex!(r"^\\[a-zA-Z]+ *")) {
            let name = name[1..].trim_end();
            self.is_glued &= !name.contains("quad") && !name.contains("space");
            return command(name);
        }
        self.take(1);
        let escaped = self.rest.chars().next()?;
        self.take(escaped.len_utf8());
        self.is_glued &= !" ,;:!\\".contains(escaped);
        (!" ,;:!\\".contains(escaped)).then_some(Token::Sign(escaped))
    }

    fn number(&mut self) -> Token {
        let grouped = match self.lists.last() == Some(&true) || self.follows_script_mark() {
            true => regex!(r"^\d{1,3}((_|\{,\}|\\,)\d{3})+\b"),
            // Nothing else could follow a number after a relation.
            false
                if self
                    .lexemes
                    .iter()
                    .rfind(|own| !own.is('-'))
                    .is_some_and(Lexeme::is_relation) =>
            {
                regex!(r"^\d{1,3}((_|\{,\}|\\[, ;] ?|[,' ~])\d{3})+\b")
            }
            false => regex!(r"^\d{1,3}(((_|\{,\}|\\[, ;] ?|[,'])\d{3})+|([ ~]000)+)\b"),
        };
        let text = self
            .take_match(grouped)
            .or_else(|| self.take_match(regex!(r"^\d+(\.\d+)?([eE]\d+\b)?")));
        let is_kept = |character: &char| character.is_ascii_alphanumeric() || *character == '.';
        Token::Number(text.expect("it starts with a digit").chars().filter(is_kept).collect())
    }

    fn word(&mut self, first: char) -> Token {
        let follows_number =
            matches!(self.lexemes.last(), Some(Lexeme { token: Token::Number(_), .. }));
        if follows_number && regex!(r"^x ?10").is_match(self.rest) {
            self.take(1);
            return Token::Sign('*');
        }
        let ends_word = |letter: char| !letter.is_alphabetic() || is_hangul(letter);
        let length = self.rest.find(ends_word).unwrap_or(self.rest.len());
        // The subscript in `A_iB_i` is one letter.
        let is_cut =
            self.follows_script_mark() && (self.is_math || self.rest[length..].starts_with('_'));
        Token::Word(self.take(if is_cut { first.len_utf8() } else { length }).into())
    }
}
