//! A layout, in the notation.

use super::writer::Writer;
use super::{is_literal, written};
use crate::shape::{Expr, Item, Kind, LoopId, Role, Shape};

/// The lines of the format, and after them those of its test cases and queries.
pub fn format(shape: &Shape) -> Vec<String> {
    let mut formatter = Formatter { shape, at: Vec::new(), definitions: Vec::new() };
    let mut lines = formatter.lines(&shape.layout);
    lines.extend(formatter.definitions);
    lines
}

struct Formatter<'a> {
    shape: &'a Shape,
    /// The index of each loop around the lines being written.
    at: Vec<Expr>,
    /// What the placeholders so far stand for.
    definitions: Vec<String>,
}

impl Formatter<'_> {
    fn lines(&mut self, items: &[Item]) -> Vec<String> {
        let shape = self.shape;
        let writer = Writer::for_binders(shape, &[]);
        let (mut done, mut line) = (Vec::new(), Vec::<String>::new());
        let mut items = items.iter();
        while let Some(item) = items.next() {
            match item {
                Item::Value(var) => match shape.vars[*var].kind {
                    Kind::Count => {}
                    Kind::Length => {
                        line.push(writer.value(var + 1, &self.at));
                        items.next();
                    }
                    kind => line.push(match shape.listed(*var) {
                        Some(&[only]) if is_literal(shape, *var) => written(shape, kind, only),
                        _ => writer.value(*var, &self.at),
                    }),
                },
                Item::Repeat(id, body) if has_line_end(item) => done.extend(self.rows(*id, body)),
                Item::Repeat(id, body) => line.push(self.elements(*id, body)),
                Item::Choice(tag, variants) => {
                    line.clear();
                    for (code, body) in variants {
                        let mut lines = self.lines(body);
                        let tag = written(shape, shape.vars[*tag].kind, *code);
                        lines[0] = format!("{tag} {}", lines[0]).trim_end().into();
                        done.extend(lines);
                    }
                }
                Item::EndLine => done.push(std::mem::take(&mut line).join(" ")),
            }
        }
        done.extend((!line.is_empty()).then(|| line.join(" ")));
        done
    }

    fn lines_at(&mut self, index: Expr, body: &[Item]) -> Vec<String> {
        self.at.push(index);
        let lines = self.lines(body);
        self.at.pop();
        lines
    }

    fn range(&self, id: LoopId) -> (Expr, Expr) {
        self.shape.range(id, &self.at).expect("a layout has no sums")
    }

    fn rows(&mut self, id: LoopId, body: &[Item]) -> Vec<String> {
        let (first, last) = self.range(id);
        if self.shape.loops[id].role != Role::Block {
            return [self.lines_at(first, body), vec!["...".into()], self.lines_at(last, body)]
                .concat();
        }
        let (noun, title) = match body.iter().any(|item| matches!(item, Item::Choice(..))) {
            true => ("query", "Each query is one of:"),
            false if id == 0 && self.shape.counter(id) == Some(0) => ("case", "Each case:"),
            false => ("query", "Each query:"),
        };
        let place = self.definitions.len();
        let lines = self.lines_at(last.clone(), body);
        self.definitions.splice(place..place, [title.into()].into_iter().chain(lines));
        let writer = Writer::for_binders(self.shape, &[]);
        let placeholder = |index: &Expr| match writer.expr(index).replace(' ', "") {
            text if text.len() == 1 => format!("{noun}_{text}"),
            text => format!("{noun}_{{{text}}}"),
        };
        vec![placeholder(&first), "...".into(), placeholder(&last)]
    }

    fn elements(&mut self, id: LoopId, body: &[Item]) -> String {
        let (first, last) = self.range(id);
        if first == last {
            return self.lines_at(first, body).concat();
        }
        let [first, second, last] =
            [first.clone(), first.plus(1), last].map(|index| self.lines_at(index, body).concat());
        match self.shape.loops[id].role {
            Role::Word => format!("{first}{second}...{last}"),
            _ => format!("{first} ... {last}"),
        }
    }
}

fn has_line_end(item: &Item) -> bool {
    match item {
        Item::Value(_) => false,
        Item::Repeat(_, body) => body.iter().any(has_line_end),
        Item::Choice(..) | Item::EndLine => true,
    }
}
