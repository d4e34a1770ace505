//! The types of a query, which a statement lists as "1 i x: set A_i to x".

use std::rc::Rc;

use super::claim::subject;
use super::phrase::Phrase;
use super::tagger::tag;
use crate::read::math::name;
use crate::read::names::Names;
use crate::read::parser::parse_all;
use crate::text::lex;

pub struct Form {
    /// The word that the query starts with.
    pub tag: String,
    /// The values after it.
    pub phrase: Rc<Phrase>,
}

/// The form that a sentence starts with.
pub fn form(sentence: usize, text: &str, names: &Names) -> Option<Form> {
    let listed = regex!(
        r#"^[-\s$`"']*(\d|[a-z_]{2,12}|[A-Z]{1,8}|[+?!-])((?:[\s$`"']+(?:\\[,; ])?[\s$]*[A-Za-z](?:_?\{?\w\}?)?)*)[\s$`"']*(?::|—|–|\s-\s)"#
    );
    let found = listed.captures(text)?;
    let value = |word: &str| {
        let lexemes = names.split_words(lex(&format!("${word}$")))?;
        parse_all(&lexemes, names, &mut Vec::new(), name).ok()
    };
    let words =
        found[2].split([' ', '$', '`', '"', '\'', '\\', ',', ';']).filter(|own| !own.is_empty());
    let nouns = subject(&tag(&text[found[0].len()..], names)).nouns;
    let names = words.map(value).collect::<Option<_>>()?;
    Some(Form {
        tag: found[1].into(),
        phrase: Rc::new(Phrase { sentence, names, nouns, ..Phrase::default() }),
    })
}
