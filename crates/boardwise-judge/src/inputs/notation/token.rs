//! Words, numbers and signs, the same whether they were written in TeX, in Unicode or in ASCII.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("it is well formed")
        });
        &*COMPILED
    }};
}
pub(super) use regex;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Letters only.
    Word(String),
    /// Digits, perhaps with a point and an exponent, and without separators.
    Number(String),
    Quoted(String),
    /// Each operation has one sign, such as `≤` for `<=` and `\leq`.
    Sign(char),
    Dots,
    /// A TeX command that has no sign, without its backslash.
    Command(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lexeme {
    pub token: Token,
    /// Whether it stands between dollar signs.
    pub is_math: bool,
    /// Whether no space parts it from the one before.
    pub is_glued: bool,
}

impl Lexeme {
    pub fn glued(token: Token) -> Self {
        Self { token, is_math: true, is_glued: true }
    }

    pub fn is(&self, sign: char) -> bool {
        self.token == Token::Sign(sign)
    }

    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = &self.token { Some(word) } else { None }
    }

    pub fn is_relation(&self) -> bool {
        matches!(self.token, Token::Sign('≤' | '<' | '≥' | '>' | '=' | '≠' | '∈' | '≡'))
    }
}

const SPELLINGS: [(&str, char); 9] = [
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
        '⟹' | '→' => '⇒',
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

/// Without HTML's tags and escapes, or Markdown's bold.
pub fn without_markup(text: &str) -> String {
    const ESCAPES: [(&str, &str); 8] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&le;", "≤"),
        ("&ge;", "≥"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&times;", "×"),
    ];
    let text =
        regex!(r"<(sub|sup)>([^<]*)</su[bp]>").replace_all(text, |found: &regex_lite::Captures| {
            format!("{}{{{}}}", if &found[1] == "sub" { '_' } else { '^' }, &found[2])
        });
    let text = regex!(r"</?code>").replace_all(&text, "`");
    let text = regex!(r"</?var>").replace_all(&text, "$$");
    let text = regex!(r"</?(br|span|font|div|strong|em|pre|ul|li)( [^<>]*)?/?>|</[bip]>")
        .replace_all(&text, "");
    let text = regex!(r"(^|\s)\*\*([^*\s][^*]*)\*\*").replace_all(&text, "$1$2");
    // Some converters escape the escapes.
    let text = text.replace("&amp;", "&");
    ESCAPES.iter().fold(text, |text, (escape, plain)| text.replace(escape, plain))
}

/// Without TeX's fonts and spaces, and with Unicode's raised and lowered characters spelt out.
fn without_styling(text: &str) -> String {
    static FONTS: LazyLock<Regex> = LazyLock::new(|| {
        let fonts = "text|textrm|textit|textbf|mathrm|mathit|mathbf|mathsf|rm|it|bf|operatorname";
        Regex::new(&format!(r"\\(?:{fonts}) ?\{{([^{{}}]*)\}}|\{{\\(?:{fonts}) ([^{{}}]*)\}}"))
            .expect("it is well formed")
    });
    let text = regex!(r"\\(?:texttt|mathtt) ?\{([^{}]*)\}").replace_all(text, "`$1`");
    let text = FONTS.replace_all(&text, "\u{2063}$1$2\u{2063}");
    let text = regex!(r"\\(?:hspace|phantom|kern)\*?\{[^{}]*\}").replace_all(&text, " ");
    let text = regex!(r"\\pmod ?(\{[^{}]*\}|\w+)").replace_all(&text, " (mod $1)");
    let text =
        text.replace("\\not=", "≠").replace("\\not =", "≠").replace("\\(", "$").replace("\\)", "$");

    const SCRIPTS: [(char, &str, &str); 2] =
        [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n"), ('_', "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn")];
    let mut plain = String::new();
    let mut open = None;
    for character in text.chars() {
        let script = SCRIPTS.iter().find_map(|(mark, styled, level)| {
            Some((*mark, level.chars().nth(styled.chars().position(|own| own == character)?)?))
        });
        let mark = script.map(|(mark, _)| mark);
        if mark != open {
            plain.extend(open.map(|_| '}'));
            plain.extend(mark.into_iter().flat_map(|mark| [mark, '{']));
            open = mark;
        }
        plain.push(script.map_or(upright(character), |(_, level)| level));
    }
    plain.extend(open.map(|_| '}'));
    plain
}

/// Browsers copy some mathematics as Unicode's italic letters.
fn upright(letter: char) -> char {
    match letter {
        '𝐴'..='𝑍' => char::from(b'A' + (letter as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (letter as u32 - '𝑎' as u32) as u8),
        'ℎ' => 'h',
        _ => letter,
    }
}

pub fn lex(text: &str) -> Vec<Lexeme> {
    let text = without_styling(text);
    let mut lexer = Lexer {
        rest: &text,
        lexemes: Vec::new(),
        is_math: false,
        is_glued: false,
        lists: Vec::new(),
    };
    while let Some(first) = lexer.rest.chars().next() {
        if let Some(token) = lexer.token(first) {
            lexer.push(token);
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

    fn push(&mut self, token: Token) {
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
        self.lexemes.push(Lexeme { token, is_math: self.is_math, is_glued });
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
        if self.take_match(regex!(r"^(\.\.+|[…⋯⋮⋱︙]|・・+)")).is_some() {
            return Some(Token::Dots);
        }
        let starts_word = !self.is_glued
            || self.lexemes.last().is_none_or(|last| matches!(last.token, Token::Sign(_)));
        match first {
            '0'..='9' => Some(self.number()),
            '\\' => self.command(),
            '`' => self.quoted(regex!(r"^`[^`]+`"), first),
            '\'' | '"' | '‘' | '“' if starts_word => {
                self.quoted(regex!(r#"^['"‘“][^\s'"’”]+['"’”]"#), first)
            }
            _ if first.is_alphabetic() && first != 'Σ' => Some(self.word(first)),
            _ => {
                self.take(first.len_utf8());
                match first {
                    '$' => self.is_math = !self.is_math,
                    // The mark that ends a word in a font.
                    '\u{2063}' => {}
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
        Some(Token::Quoted(inside.as_str().into()))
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
            false => regex!(r"^\d{1,3}(((_|\{,\}|\\,|,)\d{3})+|( 000)+)\b"),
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
        let length =
            self.rest.find(|letter: char| !letter.is_alphabetic()).unwrap_or(self.rest.len());
        // The subscript in `A_iB_i` is one letter.
        let is_cut =
            self.follows_script_mark() && (self.is_math || self.rest[length..].starts_with('_'));
        Token::Word(self.take(if is_cut { first.len_utf8() } else { length }).into())
    }
}
