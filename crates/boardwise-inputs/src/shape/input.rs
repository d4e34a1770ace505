//! An input that has passed the validator, with its text and its size.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::exact::{Exact, Gap};
use super::model::{Item, Kind, LoopId, Role, Shape};
use super::rule::{Rule, VarId};
use super::validate::broken_rule;
use super::values::Values;

/// Orders inputs, the smallest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// Numbers and string characters.
    pub count: usize,
    /// Of the numbers' absolute values.
    pub sum: i128,
    /// The numbers and letter codes, in reading order.
    pub reading: Vec<i128>,
}

/// One valid input.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) values: Values,
    pub(crate) size: Size,
    extents: Vec<i128>,
    text: String,
}

/// What is met while reading through an input.
pub enum Event<'a> {
    Value(VarId, &'a [i128], i128),
    /// A loop begins, where the loops around it are at this path.
    Enter(LoopId, &'a [i128], std::ops::Range<i128>),
    Leave,
    EndLine,
}

impl Input {
    /// One for which a program vouches, and not a shape. It has no values that a shape could read.
    pub(crate) fn of_text(text: String) -> Self {
        /// Counts come first, and are told apart from the values after them.
        const LEADING: usize = 3;
        /// Enough to tell apart all inputs that are worth it.
        const MOST_READ: usize = 1000;
        let (mut size, mut extents) = (Size::default(), vec![0; LEADING + 1]);
        for (place, word) in text.split_ascii_whitespace().enumerate() {
            let is_padded = word.len() > 1 && word.starts_with('0') && !word.starts_with("0.");
            let decimal =
                || word.parse::<f64>().ok().filter(|own| word.contains('.') && own.is_finite());
            let number = word
                .parse::<i64>()
                .ok()
                .or_else(|| decimal().map(|own| own as i64))
                .map(i128::from);
            let room = MOST_READ.saturating_sub(size.reading.len());
            match number.filter(|_| !is_padded) {
                Some(number) => {
                    (size.count, size.sum) = (size.count + 1, size.sum + number.abs());
                    extents[place.min(LEADING)] = extents[place.min(LEADING)].max(number.abs());
                    size.reading.extend(
                        [number]
                            .into_iter()
                            .chain(word.bytes().skip_while(|&own| own != b'.').map(i128::from))
                            .take(room),
                    );
                }
                None => {
                    size.count += word.chars().count();
                    size.reading.extend(word.bytes().map(i128::from).take(room));
                }
            }
        }
        Self { values: Values::default(), size, extents, text }
    }

    /// The only way to make an input of a shape, so that none can skip its rules.
    pub(crate) fn validated(shape: &Shape, values: Values) -> Result<Self, (&Rule, Option<Gap>)> {
        if let Some(broken) = broken_rule(shape, &shape.rules, &values) {
            return Err(broken);
        }
        let mut printer = Printer {
            shape,
            text: String::new(),
            size: Size::default(),
            extents: vec![0; shape.vars.len()],
            is_in_word: false,
            needs_space: false,
        };
        walk(shape, &values, &shape.layout, &mut Vec::new(), &mut |event| printer.take(event));
        let Printer { text, size, extents, .. } = printer;
        Ok(Self { values, size, extents, text })
    }

    /// The exact text that a program is given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How large it is.
    pub fn size(&self) -> &Size {
        &self.size
    }

    /// The greatest absolute value of each variable.
    pub fn extents(&self) -> &[i128] {
        &self.extents
    }

    /// The text, without a copy.
    pub fn into_text(self) -> String {
        self.text
    }

    pub(crate) fn visit(&self, shape: &Shape, mut visitor: impl FnMut(Event)) {
        walk(shape, &self.values, &shape.layout, &mut Vec::new(), &mut visitor);
    }
}

/// Stands for a text in a set of them. Two texts share one about once in 2^64 pairs.
pub fn fingerprint(text: impl AsRef<[u8]>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text.as_ref())
}

fn walk(
    shape: &Shape,
    values: &Values,
    items: &[Item],
    path: &mut Vec<i128>,
    visitor: &mut impl FnMut(Event),
) {
    const WHOLE: &str = "the values were made by following this layout";
    for item in items {
        match item {
            Item::Value(var) => {
                visitor(Event::Value(*var, path, values.get(*var, path).expect(WHOLE)));
            }
            Item::Repeat(id, body) => {
                let mut exact = Exact::at(values, path);
                let first = exact.value(&shape.loops[*id].first).expect(WHOLE);
                let range = first..exact.value(&shape.loops[*id].last).expect(WHOLE) + 1;
                visitor(Event::Enter(*id, path, range.clone()));
                for index in range {
                    path.push(index);
                    walk(shape, values, body, path, visitor);
                    path.pop();
                }
                visitor(Event::Leave);
            }
            Item::Choice(tag, variants) => {
                let tag = values.get(*tag, path);
                let (_, body) = variants.iter().find(|(own, _)| Some(*own) == tag).expect(WHOLE);
                walk(shape, values, body, path, visitor);
            }
            Item::EndLine => visitor(Event::EndLine),
        }
    }
}

struct Printer<'a> {
    shape: &'a Shape,
    text: String,
    size: Size,
    extents: Vec<i128>,
    is_in_word: bool,
    needs_space: bool,
}

impl Printer<'_> {
    fn take(&mut self, event: Event) {
        match event {
            Event::Value(var, _, value) => self.value(var, value),
            Event::Enter(id, ..) => self.is_in_word = self.shape.loops[id].role == Role::Word,
            Event::Leave if self.is_in_word => {
                self.is_in_word = false;
                self.needs_space = !self.text.is_empty() && !self.text.ends_with([' ', '\n']);
            }
            Event::Leave => {}
            Event::EndLine => {
                self.text.push('\n');
                self.needs_space = false;
            }
        }
    }

    fn value(&mut self, var: VarId, value: i128) {
        let kind = self.shape.vars[var].kind;
        if kind != Kind::Symbol {
            self.extents[var] = self.extents[var].max(value.abs());
        }
        if !kind.is_printed() {
            return;
        }
        if self.needs_space {
            self.text.push(' ');
        }
        self.needs_space = !self.is_in_word;
        self.size.reading.push(value);
        let start = self.text.len();
        write_value(self.shape, kind, value, &mut self.text);
        if kind == Kind::Symbol {
            self.size.count += self.text[start..].chars().count();
        } else {
            self.size.count += 1;
            self.size.sum = self.size.sum.saturating_add(value.abs());
        }
    }
}

pub fn write_value(shape: &Shape, kind: Kind, value: i128, text: &mut String) {
    match kind {
        Kind::Symbol => shape.spell(value, text),
        Kind::Integer | Kind::Length | Kind::Count => match i64::try_from(value) {
            // Several times faster than printing all 128 bits.
            Ok(small) => text.push_str(itoa::Buffer::new().format(small)),
            Err(_) => text.push_str(itoa::Buffer::new().format(value)),
        },
        Kind::Decimal { places, is_padded } => {
            let unit = 10i128.pow(places);
            let sign = if value < 0 { "-" } else { "" };
            let (whole, fraction) = (value.abs() / unit, value.abs() % unit);
            write!(text, "{sign}{whole}.{fraction:0width$}", width = places as usize)
                .expect("a string takes any text");
            if !is_padded {
                text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
            }
        }
    }
}
