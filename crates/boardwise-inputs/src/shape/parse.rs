//! Reads the text of an input that came from elsewhere: a sample, a saved test or a generator.

use super::exact::{Exact, Gap};
use super::input::Input;
use super::model::{Item, Kind, LARGEST_VALUE, LoopId, MOST_VALUES, Role, Shape};
use super::rule::VarId;
use super::values::Values;

/// Whether an input must break its lines where the layout does.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// It must.
    AsDescribed,
    /// Any space will do for a line break.
    Anywhere,
}

/// How a text departs from the layout. Each `name` is a variable's, and each `word` the text's.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Flaw {
    UnknownQuery,
    UnknownLength,
    TooManyValues,
    Missing { name: String },
    OtherLength { name: String, length: i128, word: String },
    NotWhole { name: String, word: String },
    NotDecimal { name: String, word: String },
    NotListed { name: String, word: String },
    PastLineEnd { word: String },
    PastEnd { word: String },
}

/// Why a text is no input. A rule is known by its sentence.
pub enum Unfit {
    Layout { line: usize, flaw: Flaw },
    Breaks(Option<usize>),
    TooCostly(Option<usize>),
}

pub fn parse(shape: &Shape, text: &str, lines: Lines) -> Result<Input, Unfit> {
    Input::validated(shape, values_in(shape, text, lines)?).map_err(|(rule, gap)| match gap {
        Some(Gap::TooCostly) => Unfit::TooCostly(rule.sentence),
        _ => Unfit::Breaks(rule.sentence),
    })
}

/// What a text holds if it follows the layout, whether or not it keeps the rules.
pub fn values_in(shape: &Shape, text: &str, lines: Lines) -> Result<Values, Unfit> {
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
    read.map(|()| parser.values).map_err(|flaw| Unfit::Layout { line, flaw })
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
    fn items(&mut self, items: &[Item]) -> Result<(), Flaw> {
        let mut items = items.iter();
        while let Some(item) = items.next() {
            match item {
                Item::Value(var) if self.shape.vars[*var].kind == Kind::Count => {
                    let Some(Item::Repeat(id, body)) = items.next() else {
                        unreachable!("a count is declared with its loop")
                    };
                    let sentinel = items.clone().filter(|own| matches!(own, Item::Value(_)));
                    self.rows_to_the_end(*var, *id, body, sentinel.count())?;
                }
                Item::Value(var) => self.value(*var)?,
                Item::Repeat(id, body) => self.repeat(*id, body)?,
                Item::Choice(tag, variants) => {
                    let tag = self.values.get(*tag, &self.path);
                    let variant = variants.iter().find(|(own, _)| Some(*own) == tag);
                    self.items(&variant.ok_or(Flaw::UnknownQuery)?.1)?;
                }
                Item::EndLine => self.end_line()?,
            }
        }
        Ok(())
    }

    /// Reads rows until only the words of the sentinel are left, and counts them.
    fn rows_to_the_end(
        &mut self,
        count: VarId,
        id: LoopId,
        body: &[Item],
        sentinel: usize,
    ) -> Result<(), Flaw> {
        let first = self.shape.loops[id].first.as_number().ok_or(Flaw::UnknownLength)?;
        let mut rows = 0;
        while self.rest.split_whitespace().nth(sentinel).is_some() {
            self.steps += 1;
            if self.steps > MOST_VALUES {
                return Err(Flaw::TooManyValues);
            }
            self.path.push(first + rows);
            self.items(body)?;
            self.path.pop();
            rows += 1;
        }
        let offset = self.shape.loops[id].last.split_offset().1;
        self.values.set(count, &self.path, first + rows - 1 - offset);
        Ok(())
    }

    fn repeat(&mut self, id: LoopId, body: &[Item]) -> Result<(), Flaw> {
        let repeat = &self.shape.loops[id];
        let mut exact = Exact::at(&self.values, &self.path);
        let (Ok(first), Ok(last)) = (exact.value(&repeat.first), exact.value(&repeat.last)) else {
            return Err(Flaw::UnknownLength);
        };
        let count = last.saturating_sub(first).saturating_add(1).max(0);
        self.steps = self.steps.saturating_add(count);
        if self.steps > 2 * MOST_VALUES || first.saturating_abs() > MOST_VALUES {
            return Err(Flaw::TooManyValues);
        }

        if let (Role::Word, [Item::Value(var)], 1..) = (repeat.role, body, count) {
            let word = self.word(*var)?;
            if word.chars().count() as i128 != count {
                let name = self.shape.vars[*var].name.clone();
                return Err(Flaw::OtherLength { name, length: count, word: word.into() });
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

    fn value(&mut self, var: VarId) -> Result<(), Flaw> {
        if self.shape.vars[var].kind != Kind::Length {
            let word = self.word(var)?;
            return self.store(var, word);
        }
        // A blank line is an empty string, so it is not skipped.
        if self.lines == Lines::Anywhere && !self.is_line_fresh {
            self.rest = self.rest.trim_start();
        }
        let length = self.peek_for(var + 1).chars().count();
        self.values.set(var, &self.path, length as i128);
        Ok(())
    }

    fn store(&mut self, var: VarId, word: &str) -> Result<(), Flaw> {
        let own = &self.shape.vars[var];
        let value = match own.kind {
            Kind::Symbol => self.shape.code(word),
            Kind::Integer | Kind::Length | Kind::Count => scaled(word, 0),
            Kind::Decimal { places, .. } => scaled(word, places),
        };
        let value = value.ok_or_else(|| {
            let (name, word) = (own.name.clone(), word.into());
            match own.kind {
                Kind::Symbol => Flaw::NotListed { name, word },
                Kind::Integer | Kind::Length | Kind::Count => Flaw::NotWhole { name, word },
                Kind::Decimal { .. } => Flaw::NotDecimal { name, word },
            }
        })?;
        self.values.set(var, &self.path, value);
        Ok(())
    }

    /// The next word on this line, which may be empty.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        &self.rest[..self.rest.find(char::is_whitespace).unwrap_or(self.rest.len())]
    }

    /// The text of the next value of `var`.
    fn peek_for(&mut self, var: VarId) -> &'a str {
        let word = self.peek();
        match self.shape.spaced.contains(&var) {
            true => self.rest.lines().next().unwrap_or(word).trim_end(),
            false => word,
        }
    }

    fn word(&mut self, var: VarId) -> Result<&'a str, Flaw> {
        if self.is_line_fresh || self.lines == Lines::Anywhere {
            self.rest = self.rest.trim_start();
        }
        let word = self.peek_for(var);
        if word.is_empty() {
            return Err(Flaw::Missing { name: self.shape.vars[var].name.clone() });
        }
        self.rest = &self.rest[word.len()..];
        self.is_line_fresh = false;
        Ok(word)
    }

    fn end_line(&mut self) -> Result<(), Flaw> {
        let next = self.peek();
        if let Some(rest) = self.rest.strip_prefix('\n') {
            self.rest = rest;
        } else if !next.is_empty() && !self.is_line_fresh && self.lines == Lines::AsDescribed {
            return Err(Flaw::PastLineEnd { word: next.into() });
        }
        self.is_line_fresh = true;
        Ok(())
    }

    fn end(&mut self) -> Result<(), Flaw> {
        self.rest = self.rest.trim_start();
        match self.rest.split_whitespace().next() {
            None => Ok(()),
            Some(extra) => Err(Flaw::PastEnd { word: extra.into() }),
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
