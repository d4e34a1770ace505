//! Turns a layout into the variables and loops of a shape.

use std::collections::BTreeSet;

use super::kinds::{Sort, Sorts};
use super::names::{Declaration, Declared, Subscript};
use super::scope::Scope;
use crate::fault::{Fault, FormatFlaw, Limit};
use crate::shape::{Claim, DEEPEST, Expr, Item, Kind, Loop, LoopId, Relation, Role, Var, VarId};
use crate::spec::{Part, Term};

type Result<T> = std::result::Result<T, Fault>;

const MOST_VARIABLES: usize = 100;

/// Whether the elements of a row of letters have spaces between them. A format often leaves
/// that unclear, and its samples do not.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    AsWritten,
    Never,
    Always,
}

pub fn declare(
    parts: &[Part],
    sorts: &Sorts,
    glued: &BTreeSet<String>,
    spacing: Spacing,
) -> Result<Declared> {
    let mut declarer = Declarer {
        declared: Declared::default(),
        sorts,
        glued,
        spacing,
        loops: Vec::new(),
        only_in: None,
    };
    let layout = declarer.items(parts)?;
    declarer.declared.shape.layout = layout;
    Ok(declarer.declared)
}

struct Declarer<'a> {
    declared: Declared,
    sorts: &'a Sorts,
    glued: &'a BTreeSet<String>,
    spacing: Spacing,
    /// The loops around the part being declared, each with its index.
    loops: Vec<(String, LoopId)>,
    only_in: Option<(VarId, i128)>,
}

impl Declarer<'_> {
    fn items(&mut self, parts: &[Part]) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        for part in parts {
            match part {
                Part::Field { name, subscripts, line } => {
                    items.extend(self.field(name, subscripts, *line)?)
                }
                Part::Unwritten { name, line } => {
                    // Nothing but a sentinel could show where its rows end.
                    let after = parts.iter().skip_while(|own| !std::ptr::eq(*own, part)).skip(2);
                    if after.into_iter().any(|own| !matches!(own, Part::Literal(_) | Part::EndLine))
                    {
                        return Err(Fault::Format(*line, FormatFlaw::LateLength));
                    }
                    let var = self.add_var(name.clone(), Kind::Count)?;
                    self.declared.names.push(Declaration {
                        name: name.clone(),
                        subscripts: Vec::new(),
                        sort: Sort::Integer,
                        var,
                        length: None,
                        line: *line,
                    });
                    items.push(Item::Value(var));
                }
                Part::Literal(text) => {
                    items.push(Item::Value(self.listed(text, std::slice::from_ref(text))?.0))
                }
                Part::Repeat { index, first, last, body, line } => {
                    items.push(self.repeat(index, [first, last], body, *line)?);
                }
                Part::Choice(variants) => items.extend(self.choice(variants)?),
                Part::EndLine => items.push(Item::EndLine),
            }
        }
        Ok(items)
    }

    fn add_var(&mut self, name: String, kind: Kind) -> Result<VarId> {
        let vars = &mut self.declared.shape.vars;
        if vars.len() == MOST_VARIABLES {
            return Err(Fault::Past(Limit::Names(MOST_VARIABLES)));
        }
        let loops = self.loops.iter().map(|(_, id)| *id).collect();
        vars.push(Var {
            name,
            kind,
            loops,
            only_in: self.only_in.map(|(tag, own)| (tag, vec![own])),
        });
        Ok(vars.len() - 1)
    }

    fn add_loop(
        &mut self,
        index: &str,
        [first, last]: [Expr; 2],
        role: Role,
        line: usize,
    ) -> Result<LoopId> {
        if self.loops.len() == DEEPEST {
            return Err(Fault::Past(Limit::Depth { line, levels: DEEPEST }));
        }
        let loops = &mut self.declared.shape.loops;
        loops.push(Loop { first, last, role, depth: self.loops.len() });
        self.loops.push((index.into(), loops.len() - 1));
        Ok(loops.len() - 1)
    }

    /// A variable that is one of some numbers or words, and their codes.
    fn listed(&mut self, name: &str, options: &[String]) -> Result<(VarId, Vec<i128>)> {
        let number = |text: &String| {
            text.parse::<i64>().ok().filter(|value| value.to_string() == *text).map(i128::from)
        };
        let numbers: Option<Vec<i128>> = options.iter().map(number).collect();
        let var = self
            .add_var(name.into(), if numbers.is_some() { Kind::Integer } else { Kind::Symbol })?;
        let shape = &mut self.declared.shape;
        let codes =
            numbers.unwrap_or_else(|| options.iter().map(|word| shape.intern(word)).collect());
        let mut sorted = codes.clone();
        sorted.sort_unstable();
        shape.require(var, |value| Claim::Among(value, sorted));
        Ok((var, codes))
    }

    fn choice(&mut self, variants: &[(String, Vec<Part>)]) -> Result<[Item; 2]> {
        let tags: Vec<String> = variants.iter().map(|(tag, _)| tag.clone()).collect();
        let is_repeated = (1..tags.len()).any(|place| tags[..place].contains(&tags[place]));
        if is_repeated || self.only_in.is_some() {
            return Err(Fault::SameType);
        }
        let (tag, codes) = self.listed("type", &tags)?;
        self.declared.query_types = Some((tag, codes.clone()));
        let mut bodies = Vec::new();
        for (code, (_, parts)) in codes.into_iter().zip(variants) {
            self.only_in = Some((tag, code));
            bodies.push((code, self.items(parts)?));
        }
        self.only_in = None;
        Ok([Item::Value(tag), Item::Choice(tag, bodies)])
    }

    fn repeat(
        &mut self,
        index: &str,
        ends: [&Term; 2],
        body: &[Part],
        line: usize,
    ) -> Result<Item> {
        let end =
            |term: &Term| Scope::in_layout(&mut self.declared, &self.loops).whole_number(term);
        let [Some(first), Some(last)] = ends.map(end) else {
            return Err(Fault::Format(line, FormatFlaw::LateLength));
        };
        let role = match body {
            [Part::Field { name, .. }] if self.is_word(name) => Role::Word,
            _ if body.iter().all(|part| is_indexed(part, index)) => Role::List,
            _ => Role::Block,
        };
        let id = self.add_loop(index, [first, last], role, line)?;
        let items = self.items(body);
        self.loops.pop();
        Ok(Item::Repeat(id, items?))
    }

    fn is_word(&self, name: &str) -> bool {
        let is_written_so = self.glued.contains(name);
        match self.sorts.of(name) {
            Sort::Symbol => {
                self.spacing == Spacing::Never
                    || self.spacing == Spacing::AsWritten && is_written_so
            }
            Sort::Integer | Sort::Text => is_written_so && self.spacing != Spacing::Always,
            Sort::Decimal { .. } | Sort::Digits => false,
        }
    }

    fn field(&mut self, name: &str, written: &[Term], line: usize) -> Result<Vec<Item>> {
        let loops = &self.declared.shape.loops;
        let is_in_block = self.loops.iter().any(|(_, id)| loops[*id].role == Role::Block);
        let is_in_word = self.loops.last().is_some_and(|(_, id)| loops[*id].role == Role::Word);
        let subscript = |term: &Term| {
            let depth = self.loops.iter().rposition(|(index, _)| term.bare_name() == Some(index));
            match depth {
                Some(depth) => Some(Subscript::Loop(depth)),
                // The `i` of `x_i` in a query is that query's number.
                None if is_in_block && term.bare_name() == Some("i") => None,
                None => Some(Subscript::Fixed(term.clone())),
            }
        };
        let subscripts: Vec<Subscript> = written.iter().filter_map(subscript).collect();
        let is_label = |term: &Term| matches!(term, Term::Number(_)) || term.bare_name().is_some();
        if subscripts.iter().any(|one| matches!(one, Subscript::Fixed(term) if !is_label(term))) {
            return Err(Fault::Format(line, FormatFlaw::Steps(name.into())));
        }
        let sort = match self.sorts.of(name) {
            Sort::Text if is_in_word => Sort::Symbol,
            sort => sort,
        };
        let is_same = |old: &&Declaration| old.name == name && old.subscripts == subscripts;
        if let Some(old) = self.declared.names.iter().find(is_same).cloned() {
            return self.shared(&old, line);
        }

        let shown = shown_name(name, &subscripts);
        let mut declaration =
            Declaration { name: name.into(), subscripts, sort, var: 0, length: None, line };
        let kind = match sort {
            Sort::Integer => Kind::Integer,
            Sort::Decimal { places, is_padded } => Kind::Decimal { places, is_padded },
            Sort::Symbol | Sort::Text | Sort::Digits => Kind::Symbol,
        };
        if matches!(sort, Sort::Text | Sort::Digits) {
            let length = self.add_var(format!("|{shown}|"), Kind::Length)?;
            let shape = &mut self.declared.shape;
            shape.require(length, |value| Claim::Compare(Expr::Number(0), Relation::AtMost, value));
            let ends = [Expr::Number(1), shape.each_value(length)];
            self.add_loop("#letter", ends, Role::Word, line)?;
            declaration.length = Some(length);
            declaration.var = self.add_var(shown, kind)?;
            self.loops.pop();
            if self.sorts.has_spaces(name) {
                self.declared.shape.spaced.push(declaration.var);
            }
        } else {
            declaration.var = self.add_var(shown, kind)?;
        }
        let items = self.items_of(&declaration);
        self.declared.names.push(declaration);
        Ok(items)
    }

    fn items_of(&self, declaration: &Declaration) -> Vec<Item> {
        let value = Item::Value(declaration.var);
        match (declaration.length, self.declared.shape.vars[declaration.var].loops.last()) {
            (Some(length), Some(&letters)) => {
                vec![Item::Value(length), Item::Repeat(letters, vec![value])]
            }
            _ => vec![value],
        }
    }

    /// A name may come twice only in two types of one query.
    fn shared(&mut self, old: &Declaration, line: usize) -> Result<Vec<Item>> {
        let here: Vec<LoopId> = self.loops.iter().map(|(_, id)| *id).collect();
        let vars = &mut self.declared.shape.vars;
        let is_beside = vars[old.length.unwrap_or(old.var)].loops == here;
        for var in old.length.into_iter().chain([old.var]) {
            match (&mut vars[var].only_in, self.only_in) {
                (Some((tag, types)), Some((own_tag, own)))
                    if *tag == own_tag && !types.contains(&own) && is_beside =>
                {
                    types.push(own);
                }
                _ => return Err(Fault::Format(line, FormatFlaw::NameTwice(old.name.clone()))),
            }
        }
        Ok(self.items_of(old))
    }
}

fn is_indexed(part: &Part, index: &str) -> bool {
    match part {
        Part::Field { subscripts, .. } => {
            subscripts.iter().any(|one| one.bare_name() == Some(index))
        }
        Part::Repeat { index: own, body, .. } => {
            own != index && body.iter().all(|part| is_indexed(part, index))
        }
        Part::Literal(_) | Part::EndLine => true,
        Part::Choice(_) | Part::Unwritten { .. } => false,
    }
}

/// The name with the subscripts that are part of it, and without its indices.
fn shown_name(name: &str, subscripts: &[Subscript]) -> String {
    let fixed = subscripts.iter().filter_map(|subscript| match subscript {
        Subscript::Fixed(term) => Some(format!("_{term}")),
        Subscript::Loop(_) => None,
    });
    [name.to_owned()].into_iter().chain(fixed).collect()
}
