//! Reads the text of an input that came from elsewhere: a sample, a saved test or a generator.

use boardwise::input::quote;

use super::exact::{Exact, Gap};
use super::input::Input;
use super::shape::{Item, Kind, LoopId, MOST_VALUES, Role, Shape, VarId};
use super::values::Values;

/// The largest absolute value in an input, well clear of overflow in sums and products.
pub const LARGEST_VALUE: i128 = 10i128.pow(36);

/// Whether an input must break its lines where the layout does.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    AsDescribed,
    Anywhere,
}

/// The error says why the text does not fit, as in "it breaks '1 <= N' (line 4)".
pub fn parse(shape: &Shape, text: &str, lines: Lines) -> Result<Input, String> {
    let mut parser = Parser {
        shape,
        rest: text,
        lines,
        is_line_fresh: true,
        values: Values::default(),
        path: Vec::new(),
        steps: 0,
    };
    let read = parser.items(&shape.layout).and_then(|()| parser.end());
    let line = 1 + text[..text.len() - parser.rest.len()].matches('\n').count();
    read.map_err(|cause| format!("on its line {line}, {cause}"))?;

    Input::validated(shape, parser.values).map_err(|(rule, gap)| {
        let sentence = &shape.sentences[rule.sentence];
        let verb = match gap {
            Some(Gap::TooCostly) => "is too large to be checked against",
            _ => "breaks",
        };
        let place = match sentence.line {
            0 => String::new(),
            line => format!(" (line {line} of the description)"),
        };
        format!("it {verb} {}{place}", quote(&sentence.text))
    })
}

struct Parser<'a> {
    shape: &'a Shape,
    rest: &'a str,
    lines: Lines,
    /// Whether nothing has been read on this line yet.
    is_line_fresh: bool,
    values: Values,
    path: Vec<i128>,
    steps: i128,
}

impl<'a> Parser<'a> {
    fn items(&mut self, items: &[Item]) -> Result<(), String> {
        for item in items {
            match item {
                Item::Value(var) => self.value(*var)?,
                Item::Repeat(id, body) => self.repeat(*id, body)?,
                Item::Choice(tag, variants) => {
                    let tag = self.values.get(*tag, &self.path);
                    let variant = variants.iter().find(|(own, _)| Some(*own) == tag);
                    self.items(&variant.ok_or("the query is of no described type")?.1)?;
                }
                Item::EndLine => self.end_line()?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, id: LoopId, body: &[Item]) -> Result<(), String> {
        let repeat = &self.shape.loops[id];
        let mut exact = Exact::at(&self.values, &self.path);
        let (Ok(first), Ok(last)) = (exact.value(&repeat.first), exact.value(&repeat.last)) else {
            return Err("the length of a list cannot be worked out".into());
        };
        let count = last.saturating_sub(first).saturating_add(1).max(0);
        self.steps = self.steps.saturating_add(count);
        if self.steps > 2 * MOST_VALUES || first.saturating_abs() > MOST_VALUES {
            return Err(format!("it needs more than the limit of {MOST_VALUES} values"));
        }

        if let (Role::Word, [Item::Value(var)], 1..) = (repeat.role, body, count) {
            let word = self.word(*var)?;
            if word.chars().count() as i128 != count {
                let name = &self.shape.vars[*var].name;
                return Err(format!("{name} needs {count} characters, and is {}", quote(word)));
            }
            for (index, letter) in (first..).zip(word.chars()) {
                self.path.push(index);
                self.store(*var, letter.encode_utf8(&mut [0; 4]))?;
                self.path.pop();
            }
            return Ok(());
        }
        for index in first..first + count {
            self.path.push(index);
            self.items(body)?;
            self.path.pop();
        }
        Ok(())
    }

    fn value(&mut self, var: VarId) -> Result<(), String> {
        if self.shape.vars[var].kind != Kind::Length {
            let word = self.word(var)?;
            return self.store(var, word);
        }
        // A blank line is an empty string, so it is not skipped.
        if self.lines == Lines::Anywhere && !self.is_line_fresh {
            self.rest = self.rest.trim_start();
        }
        let length = self.peek().chars().count();
        self.values.set(var, &self.path, length as i128);
        Ok(())
    }

    fn store(&mut self, var: VarId, word: &str) -> Result<(), String> {
        let (value, wanted) = match self.shape.vars[var].kind {
            Kind::Symbol => (self.shape.code(word), "one of its words".into()),
            Kind::Integer | Kind::Length => (scaled(word, 0), "a whole number".into()),
            Kind::Decimal { places, .. } => {
                (scaled(word, places), std::borrow::Cow::from("a number with its decimal places"))
            }
        };
        let name = &self.shape.vars[var].name;
        let value = value.ok_or_else(|| format!("{name} is {}, not {wanted}", quote(word)))?;
        self.values.set(var, &self.path, value);
        Ok(())
    }

    /// The next word on this line, which may be empty.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        &self.rest[..self.rest.find(char::is_whitespace).unwrap_or(self.rest.len())]
    }

    fn word(&mut self, var: VarId) -> Result<&'a str, String> {
        if self.is_line_fresh || self.lines == Lines::Anywhere {
            self.rest = self.rest.trim_start();
        }
        let word = self.peek();
        if word.is_empty() {
            return Err(format!("{} is missing", self.shape.vars[var].name));
        }
        self.rest = &self.rest[word.len()..];
        self.is_line_fresh = false;
        Ok(word)
    }

    fn end_line(&mut self) -> Result<(), String> {
        let next = self.peek();
        if let Some(rest) = self.rest.strip_prefix('\n') {
            self.rest = rest;
        } else if !next.is_empty() && !self.is_line_fresh && self.lines == Lines::AsDescribed {
            return Err(format!("{} is one value too many", quote(next)));
        }
        self.is_line_fresh = true;
        Ok(())
    }

    fn end(&mut self) -> Result<(), String> {
        self.rest = self.rest.trim_start();
        match self.rest.split_whitespace().next() {
            None => Ok(()),
            Some(extra) => Err(format!("{} comes after the end of the input", quote(extra))),
        }
    }
}

/// A number with at most `places` decimal places, in units of the last.
fn scaled(word: &str, places: u32) -> Option<i128> {
    let value: i128 = match word.split_once('.') {
        None => word.parse::<i128>().ok()?.checked_mul(10i128.pow(places))?,
        Some((whole, fraction)) if (1..=places as usize).contains(&fraction.len()) => {
            format!("{whole}{fraction:0<width$}", width = places as usize).parse().ok()?
        }
        Some(_) => return None,
    };
    (value.saturating_abs() <= LARGEST_VALUE).then_some(value)
}
