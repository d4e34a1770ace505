//! A pasted program, and the language that it is in.

use std::io;
use std::path::Path;

use boardwise::view::io_cause;
use boardwise::{Lang, say};
use boardwise_inputs::regex;
use boardwise_judge::Source;

use crate::reply::{Refusal, Result};
use crate::request::Request;

#[derive(Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    ending: &'static str,
}

const fn language(name: &'static str, ending: &'static str) -> Language {
    Language { name, ending }
}

const C: Language = language("C", "c");
const PYPY: Language = language("PyPy", "py");
const LANGUAGES: [Language; 9] = [
    language("Python", "py"),
    PYPY,
    language("C++", "cpp"),
    C,
    language("Java", "java"),
    language("Kotlin", "kt"),
    language("JavaScript", "js"),
    language("Go", "go"),
    language("Rust", "rs"),
];

/// By what no other language would have. Most C is C++ too.
fn name_of_language(text: &str) -> &'static str {
    let signs = [
        (regex!(r#"(?m)^\s*#\s*include\s*[<"]"#), "C++"),
        (regex!(r"\bfun\s+main\s*\("), "Kotlin"),
        (regex!(r"\bfn\s+main\s*\("), "Rust"),
        (regex!(r"\bfunc\s+main\s*\("), "Go"),
        (regex!(r"\bvoid\s+main\s*\(|\bimport\s+java\.|\bSystem\.out\."), "Java"),
        (regex!(r#"\brequire\s*\(\s*['"`]|\bconsole\.log\b|\bprocess\.std"#), "JavaScript"),
        (regex!(r"\bmain\s*\([^)]*\)\s*\{"), "C++"),
    ];
    signs.into_iter().find(|(sign, _)| sign.is_match(text)).map_or("Python", |(_, name)| name)
}

pub struct Code<'a> {
    field: &'static str,
    text: &'a str,
    pub language: Language,
    is_chosen: bool,
}

impl<'a> Code<'a> {
    /// `None` if the field is blank.
    pub fn read(request: &'a Request, field: &'static str) -> Option<Self> {
        let text = Some(request.text(field)).filter(|_| request.has(field))?;
        let named = |name: &str| LANGUAGES.into_iter().find(|own| own.name == name);
        let chosen = named(request.text(&format!("{field}_in")));
        let language = chosen.or_else(|| named(name_of_language(text))).expect("it is listed");
        Some(Self { field, text, language, is_chosen: chosen.is_some() })
    }

    /// The same text as C, if it was only taken for C++ and has none of that language's headers.
    pub fn as_c(&self) -> Option<Self> {
        let is_cpp = regex!(r"#\s*include\s*<(bits/|\w+>)").is_match(self.text);
        (self.language.name == "C++" && !self.is_chosen && !is_cpp)
            .then_some(Self { language: C, ..*self })
    }

    pub fn save(&self, folder: &Path, lang: Lang) -> Result<Source> {
        let path = folder.join(self.field).with_extension(self.language.ending);
        std::fs::write(&path, self.text).map_err(|error| unsaved(&error, lang))?;
        Ok(match self.language.name == PYPY.name {
            true => Source::command("pypy3 {}", Some(path)),
            false => Source::file(path),
        })
    }
}

pub fn unsaved(error: &io::Error, lang: Lang) -> Refusal {
    let cause = io_cause(error, lang);
    let message = say!(
        lang,
        "cannot write to the temporary folder: {cause}",
        "임시 폴더에 쓸 수 없습니다: {cause}"
    );
    Refusal::new("", message)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_language_is_told_from_its_text() {
        for (text, name) in [
            ("# include the ends\nprint(1)", "Python"),
            ("#include<bits/stdc++.h>\nint main(){}", "C++"),
            ("#include <stdio.h>\nint main(){ bool a; }", "C++"),
            ("main(a){ scanf(\"%d\", &a); }", "C++"),
            ("class Main { public void main(String[] a) {} }", "Java"),
            ("fun main() {}", "Kotlin"),
            ("fn main() {}", "Rust"),
            ("package main\nfunc main() {}", "Go"),
            ("const fs = require('fs')", "JavaScript"),
        ] {
            assert_eq!(super::name_of_language(text), name, "{text}");
        }
    }
}
