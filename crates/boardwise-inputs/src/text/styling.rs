//! Takes TeX's fonts and spaces out of a text, and spells out Unicode's raised and lowered
//! characters, while keeping track of where each byte came from.

use std::iter::repeat_n;
use std::ops::Range;

use regex_lite::Regex;

/// Ends a word that was in a font.
pub const FONT_MARK: char = '\u{2063}';

#[derive(Default)]
pub struct Unstyled {
    pub text: String,
    /// For each byte, those of the original that it stands for.
    origins: Vec<Range<usize>>,
}

impl Unstyled {
    pub fn of(text: &str) -> Self {
        let mut whole = Self::default();
        for (at, character) in text.char_indices() {
            whole.push(character, at..at + character.len_utf8());
        }
        let fonts = regex!(
            r"(?x) \\(?:text(?:rm|it|bf)?|math(?:rm|it|bf|sf)|rm|it|bf|operatorname)\ ?\{([^{}]*)\}
            | \{\\(?:text(?:rm|it|bf)?|math(?:rm|it|bf|sf)|rm|it|bf|operatorname)\ ([^{}]*)\}"
        );
        whole
            .replace(regex!(r"\\(?:texttt|mathtt) ?\{([^{}]*)\}"), "`$1`")
            .replace(fonts, &format!("{FONT_MARK}$1$2{FONT_MARK}"))
            .replace(regex!(r"\\(?:hspace|phantom|kern)\*?\{[^{}]*\}"), " ")
            .replace(regex!(r"\\pmod ?(\{[^{}]*\}|\w+)"), " (mod $1)")
            .replace(regex!(r"\\not ?="), "≠")
            .replace(regex!(r"\\not ?\\?in\b"), "∉")
            .replace(regex!(r"\\[()]"), "$$")
            .with_scripts_spelt_out()
    }

    /// The bytes of the original that some bytes of this stand for.
    pub fn origin(&self, span: Range<usize>) -> Range<usize> {
        self.origins[span.start].start..self.origins[span.end - 1].end
    }

    fn push(&mut self, character: char, origin: Range<usize>) {
        self.text.push(character);
        self.origins.extend(repeat_n(origin, character.len_utf8()));
    }

    fn copy(&mut self, source: &Self, span: Range<usize>) {
        self.text.push_str(&source.text[span.clone()]);
        self.origins.extend_from_slice(&source.origins[span]);
    }

    fn replace(self, pattern: &Regex, template: &str) -> Self {
        // Each pattern starts with a command, and most text has none.
        if !self.text.contains('\\') {
            return self;
        }
        let mut replaced = Self::default();
        let mut done = 0;
        for found in pattern.captures_iter(&self.text) {
            let span = found.get(0).expect("a match has a whole").range();
            replaced.copy(&self, done..span.start);
            found.expand(template, &mut replaced.text);
            replaced.origins.resize(replaced.text.len(), self.origin(span.clone()));
            done = span.end;
        }
        replaced.copy(&self, done..self.text.len());
        replaced
    }

    fn with_scripts_spelt_out(self) -> Self {
        let mut plain = Self::default();
        let mut characters = self.text.char_indices().peekable();
        let mut open = None;
        while let Some((at, character)) = characters.next() {
            let origin = || self.origins[at].clone();
            let Some((mark, level)) = script(character) else {
                plain.push(upright(character), origin());
                continue;
            };
            if open.replace(mark).is_none() {
                plain.push(mark, origin());
                plain.push('{', origin());
            }
            plain.push(level, origin());
            let next = characters.peek().and_then(|&(_, next)| script(next));
            if next.is_none_or(|(next_mark, _)| next_mark != mark) {
                plain.push('}', origin());
                open = None;
            }
        }
        plain
    }
}

/// The `^` or `_` that a raised or lowered character implies, and the character at its own level.
fn script(character: char) -> Option<(char, char)> {
    const SCRIPTS: [(char, &str, &str); 2] =
        [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n"), ('_', "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn")];
    SCRIPTS.iter().filter(|_| !character.is_ascii()).find_map(|(mark, styled, level)| {
        Some((*mark, level.chars().nth(styled.chars().position(|own| own == character)?)?))
    })
}

/// Browsers copy some mathematics as Unicode's italic letters.
pub fn upright(letter: char) -> char {
    match letter {
        '𝐴'..='𝑍' => char::from(b'A' + (letter as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (letter as u32 - '𝑎' as u32) as u8),
        'ℎ' => 'h',
        _ => letter,
    }
}
