//! The names that the layout introduces, and how they split the words of a constraint.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::{Lexeme, Token, is_english, lex};

/// How the prose uses words, which must be known before the formats can be read.
#[derive(Default)]
pub struct Usage {
    words: BTreeSet<String>,
    /// Those that somewhere stand for more than one numbered element, as `A_i` and `A` do.
    general: BTreeSet<String>,
}

impl Usage {
    pub fn of<'a>(sentences: impl Iterator<Item = &'a str>) -> Self {
        let mut usage = Self::default();
        for lexemes in sentences.map(lex) {
            let has_dots = lexemes.iter().any(|lexeme| lexeme.token == Token::Dots);
            for (place, lexeme) in lexemes.iter().enumerate() {
                let Some(word) = lexeme.word() else { continue };
                let mut after =
                    lexemes[place + 1..].iter().skip_while(|next| next.is('_') || next.is('{'));
                let is_numbered = matches!(
                    after.next(),
                    Some(Lexeme { token: Token::Number(_), is_glued: true, .. })
                ) && !matches!((after.next(), after.next()), (Some(comma), Some(next)) if comma.is(',') && next.is_glued && after.next().is_some_and(|end| end.is('}')));
                usage.words.insert(word.into());
                usage.general.extend((has_dots || !is_numbered).then(|| word.into()));
            }
        }
        usage
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether `x_1 x_2` is a list, and not two names that have constraints of their own.
    pub fn is_list(&self, name: &str) -> bool {
        self.general.contains(name)
            || self.general.contains(&format!("{name}i"))
            || !self.mentions(name)
    }
}

/// Each name, with how many subscripts it has.
#[derive(Clone, Debug, Default)]
pub struct Names(pub BTreeMap<String, usize>);

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// How many subscripts a name has in the layout.
    pub fn arity(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }

    /// The first of some letters that is no name, or else another that is none.
    pub fn unused(&self, letters: &str) -> String {
        let letters = letters.chars().chain('A'..='Z').map(String::from);
        let longer =
            (2..).flat_map(|length| ('A'..='Z').map(move |own| own.to_string().repeat(length)));
        letters.chain(longer).find(|name| !self.has(name)).expect("the names never end")
    }

    /// Those in a text, once for each time that it has them.
    pub fn found_in(&self, text: &str) -> Vec<String> {
        let lexemes = lex(text);
        let lexemes = self.split_words(lexemes.clone()).unwrap_or(lexemes);
        // "A" may begin a sentence, and "a" is in most.
        let is_article = |place: usize| {
            let next_word = lexemes.get(place + 1).and_then(Lexeme::word);
            !lexemes[place].is_math
                && lexemes[place].word().is_some_and(|word| word.eq_ignore_ascii_case("a"))
                && next_word.is_some_and(|word| word.len() > 3)
        };
        let words = (0..lexemes.len()).filter(|&place| !is_article(place));
        let words = words.filter_map(|place| lexemes[place].word());
        words.filter(|word| self.has(word)).map(String::from).collect()
    }

    /// Spells out `NM` as a product, and `Ai` and `A1` as subscripts. `None` where a lost subscript
    /// leaves two readings, as `Ai+1` does.
    pub fn split_words(&self, lexemes: Vec<Lexeme>) -> Option<Vec<Lexeme>> {
        let mut split: Vec<Lexeme> = Vec::new();
        let mut rest = lexemes.as_slice();
        while let Some((lexeme, after)) = rest.split_first() {
            rest = after;
            // "can" is no product of c, a and n.
            let is_amid_words = !lexeme.is_math
                && [split.last(), rest.first()].into_iter().flatten().all(|own| {
                    own.word().is_some()
                        || ",.:".chars().any(|sign| own.is(sign))
                        || !own.is_glued && !matches!(own.token, Token::Sign(_))
                });
            let is_prose = |word: &str| {
                is_english(word)
                    || is_amid_words && word.len() > 2 && word.chars().all(char::is_lowercase)
            };
            let Some(word) = lexeme.word().filter(|word| !is_prose(word)) else {
                split.push(lexeme.clone());
                continue;
            };
            let is_subscript = split.last().is_some_and(|last| last.is('_'))
                || matches!(split.as_slice(), [.., mark, brace] if mark.is('_') && brace.is('{'));
            let named = |name: &str| Lexeme { token: Token::Word(name.into()), ..lexeme.clone() };
            let letters: Vec<String> = word.chars().map(String::from).collect();

            // The J of `(U_j, V_J)` is a slip, where no J is defined and j is an index.
            let lower = word.to_lowercase();
            let is_index = |pair: &[Lexeme]| pair[0].is('_') && pair[1].word() == Some(&lower);
            if split.last().is_some_and(|last| last.is('_'))
                && letters.len() == 1
                && !self.has(word)
                && lexemes.windows(2).any(is_index)
            {
                split.push(named(&lower));
            } else if let Some((name, subscripts)) =
                self.with_lost_subscript(word, &mut rest).filter(|_| !is_subscript)
            {
                if matches!(rest, [sign, next, ..] if (sign.is('+') || sign.is('-')) && sign.is_glued
                    && next.is_glued && matches!(next.token, Token::Number(_)))
                {
                    return None;
                }
                split.push(named(name));
                push_subscripts(&mut split, lexeme, subscripts);
            } else if self.has(word) || letters.len() == 1 {
                split.push(lexeme.clone());
            } else if letters.iter().all(|letter| self.has(letter)) {
                split.push(named(&letters[0]));
                split.extend(
                    letters[1..].iter().map(|letter| lexeme.implied(Token::Word(letter.clone()))),
                );
            } else if is_subscript && word == "ij" {
                let pair = [Token::Word("i".into()), Token::Sign(','), Token::Word("j".into())];
                let is_braced = split.last().is_some_and(|last| last.is('{'));
                split.extend((!is_braced).then(|| lexeme.implied(Token::Sign('{'))));
                split.extend(pair.map(|token| lexeme.implied(token)));
                split.extend((!is_braced).then(|| lexeme.implied(Token::Sign('}'))));
            } else {
                split.push(lexeme.clone());
            }
        }
        Some(split)
    }

    /// Reads `Ai`, `Aij`, `Ai,j` or `A1`, taking from `rest` what belongs to it.
    fn with_lost_subscript(&self, word: &str, rest: &mut &[Lexeme]) -> Option<(&str, Vec<Token>)> {
        let mut lists = self.0.iter().filter(|(_, arity)| **arity > 0);
        let (name, &arity) = lists.rfind(|(name, _)| word.starts_with(name.as_str()))?;
        let tail = &word[name.len()..];
        let mut subscripts: Vec<Token> =
            tail.chars().map(|letter| Token::Word(letter.into())).collect();
        let is_index =
            |letter: char| "ijk".contains(letter) || self.0.get(&letter.to_string()) == Some(&0);
        let is_marked = rest.first().is_some_and(|next| next.is('_'));
        if is_marked
            || !tail.is_empty() && self.has(word)
            || subscripts.len() > arity
            || !tail.chars().all(is_index)
        {
            return None;
        }
        match *rest {
            [next @ Lexeme { token: Token::Number(_), is_glued: true, .. }, ..]
                if tail.is_empty() =>
            {
                subscripts.push(next.token.clone());
                *rest = &rest[1..];
            }
            _ if tail.is_empty() => return None,
            _ => {}
        }
        while let [comma, next, after @ ..] = *rest
            && subscripts.len() < arity
            && comma.is(',')
            && next.is_glued
        {
            subscripts.push(next.token.clone());
            *rest = after;
        }
        Some((name, subscripts))
    }
}

fn push_subscripts(lexemes: &mut Vec<Lexeme>, name: &Lexeme, subscripts: Vec<Token>) {
    lexemes.push(name.implied(Token::Sign('_')));
    for (place, subscript) in subscripts.into_iter().enumerate() {
        let parting = Token::Sign(if place == 0 { '{' } else { ',' });
        lexemes.extend([parting, subscript].map(|token| name.implied(token)));
    }
    lexemes.push(name.implied(Token::Sign('}')));
}
