//! Turns terms into expressions: resolves each name, and gives each index its range.
//!
//! Every step gives `None` for what it cannot express exactly, and the sentence is then unread.

use super::declare::{Declaration, Declared, Subscript};
use super::kinds::Sort;
use super::term::{Fact, Over, Run, Term};
use crate::inputs::rule::{Binder, Claim, Expr, MOST_INDICES, Op, Relation, gcd};
use crate::inputs::shape::{Kind, LoopId, Role, VarId};

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Named(String),
    /// The index of a loop for which a name was given no subscript.
    Implicit(LoopId),
}

#[derive(Clone, Debug)]
pub struct Index {
    pub key: Key,
    pub slot: usize,
    /// Unknown until it is seen as a subscript.
    pub range: Option<(Expr, Expr)>,
    pub is_block: bool,
}

impl Index {
    pub fn binder(&self) -> Option<Binder> {
        let (first, last) = self.range.clone()?;
        Some(Binder { slot: self.slot, first, last })
    }
}

/// An expression over a positive constant, so that `M <= 3N/2` stays exact.
struct Fraction(Expr, i128);

impl Fraction {
    fn scaled_to(self, denominator: i128) -> Expr {
        Expr::binary(Op::Mul, Expr::Number(denominator / self.1), self.0)
    }

    fn common(self, other: Self) -> Option<(Expr, Expr, i128)> {
        let denominator = (self.1 / gcd(self.1, other.1)).checked_mul(other.1)?;
        Some((self.scaled_to(denominator), other.scaled_to(denominator), denominator))
    }

    fn reduced(self) -> Self {
        match self.0.as_number().and_then(i128::checked_abs).map(|top| gcd(top, self.1)) {
            Some(factor) => {
                Self(Expr::binary(Op::Div, self.0, Expr::Number(factor)), self.1 / factor)
            }
            None => self,
        }
    }
}

/// The indices of one rule.
pub struct Scope<'a> {
    pub declared: &'a mut Declared,
    /// An index comes after those that its range depends on.
    pub indices: Vec<Index>,
    slots_used: usize,
    /// The indices before this are hidden, inside a sum over the whole input.
    visible_from: usize,
    is_closed: bool,
}

impl<'a> Scope<'a> {
    pub fn new(declared: &'a mut Declared) -> Self {
        Self { declared, indices: Vec::new(), slots_used: 0, visible_from: 0, is_closed: false }
    }

    /// Where the only indices are those of these loops.
    pub fn in_layout(declared: &'a mut Declared, loops: &[(String, LoopId)]) -> Self {
        let mut indices = Vec::new();
        for (slot, (name, id)) in loops.iter().enumerate() {
            let range = Some((Expr::Number(0), Expr::Number(0)));
            let is_block = declared.shape.loops[*id].role == Role::Block;
            let mut keys = vec![Key::Named(name.clone()), Key::Implicit(*id)];
            keys.extend(is_block.then(|| Key::Named("i".into())));
            indices.extend(keys.into_iter().map(|key| Index {
                key,
                slot,
                range: range.clone(),
                is_block,
            }));
        }
        Self { indices, is_closed: true, ..Self::new(declared) }
    }

    fn find(&self, key: &Key) -> Option<usize> {
        (self.visible_from..self.indices.len()).rfind(|&place| self.indices[place].key == *key)
    }

    fn add(&mut self, key: Key, range: Option<(Expr, Expr)>, is_block: bool) -> Option<usize> {
        let slot = Some(self.slots_used).filter(|&slot| slot < MOST_INDICES && !self.is_closed)?;
        self.slots_used += 1;
        self.indices.push(Index { key, slot, range, is_block });
        Some(slot)
    }

    fn index(&mut self, key: Key) -> Option<usize> {
        match self.find(&key) {
            Some(place) => Some(self.indices[place].slot),
            None => self.add(key, None, false),
        }
    }

    /// Lets the index in `subscript` run over a loop, unless it has a range already.
    fn give_range(&mut self, subscript: &Expr, id: LoopId, outer: &[Expr]) -> Option<()> {
        let (Some(&Expr::Index(slot)), offset) = subscript.split_offset() else { return Some(()) };
        if let Some(place) =
            self.indices.iter().position(|index| index.slot == slot && index.range.is_none())
        {
            let (first, last) = self.declared.shape.range(id, outer)?;
            let mut index = self.indices.remove(place);
            index.range = Some((first.plus(offset.checked_neg()?), last.plus(-offset)));
            index.is_block = self.declared.shape.loops[id].role == Role::Block;
            self.indices.push(index);
        }
        Some(())
    }

    pub fn declaration(&self, term: &Term) -> Option<Declaration> {
        let (name, written) = match term {
            Term::Name(name, written) => (name, written),
            Term::Run(run) => return self.declaration(&run.body),
            Term::Letter(string, _) => return self.declaration(string),
            _ => return None,
        };
        let fits = |own: &&Declaration| {
            let is_met = |(place, subscript): (usize, &Subscript)| match subscript {
                Subscript::Fixed(label) => written.get(place) == Some(label),
                Subscript::Loop(_) => true,
            };
            own.name == *name && own.subscripts.iter().enumerate().all(is_met)
        };
        // Where both `A` and `A_i` are in the layout, the count of subscripts tells them apart.
        let distance = |own: &&Declaration| own.subscripts.len().abs_diff(written.len());
        self.declared.names.iter().filter(fits).min_by_key(distance).cloned()
    }

    /// The subscript written for each loop around a name, where one is.
    fn by_depth<'t>(
        &self,
        own: &Declaration,
        mut written: &'t [Term],
    ) -> Option<Vec<Option<&'t Term>>> {
        let shape = &self.declared.shape;
        let loops = &shape.vars[own.var].loops;
        let mut by_depth = vec![None; loops.len()];
        let is_implicit_block = |depth: &usize| {
            shape.loops[loops[*depth]].role == Role::Block
                && !own.subscripts.contains(&Subscript::Loop(*depth))
        };
        let mut spare = written.len().saturating_sub(own.subscripts.len());
        // A spare subscript is the number of a query or test case, or else the place of a letter.
        let block = (0..loops.len()).rfind(is_implicit_block);
        let is_query = block.is_some_and(|depth| {
            depth > 0 || shape.vars.iter().filter(|var| var.loops.is_empty()).count() > 1
        });
        if let Some(depth) =
            block.filter(|_| spare > usize::from(own.length.is_some() && !is_query))
        {
            by_depth[depth] = written.first();
            written = &written[1..];
            spare -= 1;
        }
        if spare > usize::from(own.length.is_some()) {
            return None;
        }
        for (place, term) in written.iter().enumerate() {
            match own.subscripts.get(place) {
                Some(Subscript::Loop(depth)) => by_depth[*depth] = Some(term),
                Some(Subscript::Fixed(_)) => {}
                None => *by_depth.last_mut()? = Some(term),
            }
        }
        Some(by_depth)
    }

    fn subscripts(&mut self, var: VarId, written: &[Option<&Term>]) -> Option<Vec<Expr>> {
        let mut subscripts = Vec::new();
        for (depth, term) in written.iter().enumerate() {
            let id = self.declared.shape.vars[var].loops[depth];
            let subscript = match term {
                Some(term) => self.whole_number(term)?,
                None => Expr::Index(self.implicit(id)?),
            };
            self.give_range(&subscript, id, &subscripts)?;
            subscripts.push(subscript);
        }
        Some(subscripts)
    }

    fn implicit(&mut self, id: LoopId) -> Option<usize> {
        // `x` and `y_i` are of the same query.
        let repeat = &self.declared.shape.loops[id];
        let range = Some((repeat.first.clone(), repeat.last.clone()));
        let named = self.indices[self.visible_from..]
            .iter()
            .find(|index| index.is_block && index.range == range);
        named
            .filter(|_| repeat.role == Role::Block)
            .map(|index| index.slot)
            .or_else(|| self.index(Key::Implicit(id)))
    }

    /// Takes the index of a run into scope, and gives its body.
    pub fn open<'t>(&mut self, term: &'t Term) -> Option<&'t Term> {
        let Term::Run(run) = term else { return Some(term) };
        let Run { index, first, last, body } = &**run;
        let range = Some((self.whole_number(first)?, self.whole_number(last)?));
        let key = Key::Named(index.clone());
        if self.find(&key).is_none_or(|place| self.indices[place].range != range) {
            self.add(key, range, false)?;
        }
        self.open(body)
    }

    /// Whether a term is a whole string or row of letters, and not one letter.
    pub fn is_string(&self, term: &Term) -> bool {
        match (term, self.declaration(term)) {
            (Term::Run(run), _) => self.is_string(&run.body),
            (Term::Name(_, written), Some(own)) => {
                let shape = &self.declared.shape;
                let is_word = shape.vars[own.var]
                    .loops
                    .last()
                    .is_some_and(|&id| shape.loops[id].role == Role::Word);
                is_word
                    && self.by_depth(&own, written).is_some_and(|given| given.last() == Some(&None))
            }
            _ => false,
        }
    }

    /// A list or string as its variable, with a subscript for each loop but the last.
    pub fn row(&mut self, term: &Term) -> Option<(Declaration, Vec<Expr>)> {
        let term = self.open(term)?;
        let (Term::Name(_, written), own) = (term, self.declaration(term)?) else { return None };
        let given = self.by_depth(&own, written)?;
        let (None, outer) = given.split_last()? else { return None };
        let subscripts = self.subscripts(own.var, outer)?;
        Some((own, subscripts))
    }

    fn length(&mut self, term: &Term) -> Option<Expr> {
        if let Term::Run(run) = term
            && !self.is_string(&run.body)
        {
            return self
                .whole_number(&Term::binary(Op::Sub, run.last.clone(), run.first.clone()).plus(1));
        }
        let (own, outer) = self.row(term)?;
        if let Some(length) = own.length {
            return Some(Expr::Value(length, outer));
        }
        let (first, last) =
            self.declared.shape.range(*self.declared.shape.vars[own.var].loops.last()?, &outer)?;
        Some(Expr::binary(Op::Sub, last, first).plus(1))
    }

    /// One value: an element, or a letter.
    fn element(&mut self, term: &Term) -> Option<Expr> {
        let term = self.open(term)?;
        let own = self.declaration(term)?;
        let (name, position) = match term {
            Term::Letter(string, position) => (self.open(string)?, position.as_deref()),
            _ if self.is_string(term) && own.length.is_some() => return None,
            _ => (term, None),
        };
        let Term::Name(_, written) = name else { return None };
        let mut given = self.by_depth(&own, written)?;
        if position.is_some() {
            *given.last_mut().filter(|last| last.is_none() && self.is_string(name))? = position;
        }
        Some(Expr::Value(own.var, self.subscripts(own.var, &given)?))
    }

    pub fn is_symbol(&self, term: &Term) -> bool {
        let var = match term {
            Term::QueryType | Term::NthType(_) => {
                self.declared.query_types.as_ref().map(|(tag, _)| *tag)
            }
            _ => self.declaration(term).map(|own| own.var),
        };
        var.is_some_and(|var| self.declared.shape.vars[var].kind == Kind::Symbol)
    }

    /// The code of a letter or word.
    pub fn symbol(&mut self, term: &Term) -> Option<Expr> {
        match term {
            Term::Quoted(_) | Term::Number(_) => {
                Some(Expr::Number(self.declared.shape.intern(&term.to_string())))
            }
            Term::QueryType | Term::NthType(_) => self.query_type(term),
            _ => self.is_symbol(term).then(|| self.element(term))?,
        }
    }

    fn query_type(&mut self, term: &Term) -> Option<Expr> {
        let (tag, types) = self.declared.query_types.clone()?;
        if let Term::NthType(place) = term {
            return types.get(place.checked_sub(1)?).copied().map(Expr::Number);
        }
        let unwritten = vec![None; self.declared.shape.vars[tag].loops.len()];
        Some(Expr::Value(tag, self.subscripts(tag, &unwritten)?))
    }

    pub fn whole_number(&mut self, term: &Term) -> Option<Expr> {
        let Fraction(top, 1) = self.fraction(term)? else { return None };
        Some(top)
    }

    fn fraction(&mut self, term: &Term) -> Option<Fraction> {
        let whole = |expr| Some(Fraction(expr, 1));
        match term {
            Term::Number(value) => whole(Expr::Number(*value)),
            Term::Quoted(text) => whole(Expr::Number(text.parse().ok()?)),
            _ if self.is_symbol(term) => None,
            Term::QueryType | Term::NthType(_) => whole(self.query_type(term)?),
            Term::Name(name, subscripts) if subscripts.is_empty() && self.is_index(name) => {
                whole(Expr::Index(self.index(Key::Named(name.clone()))?))
            }
            Term::Name(..) | Term::Letter(..) => match self.declaration(term)?.sort {
                Sort::Decimal { places, .. } => {
                    Some(Fraction(self.element(term)?, 10i128.pow(places)))
                }
                _ => whole(self.element(term)?),
            },
            Term::Run(_) => self.open(term).and_then(|body| self.fraction(body)),
            Term::Binary(op, left, right) => {
                let (left, right) = (self.fraction(left)?, self.fraction(right)?);
                combine(*op, left, right).map(Fraction::reduced)
            }
            Term::Floor(inner) => {
                match &**inner {
                    Term::Binary(Op::Div, top, bottom) if !bottom.is_constant() => whole(
                        Expr::binary(Op::Div, self.whole_number(top)?, self.whole_number(bottom)?),
                    ),
                    _ => self.fraction(inner).and_then(|Fraction(top, bottom)| {
                        whole(Expr::binary(Op::Div, top, Expr::Number(bottom)))
                    }),
                }
            }
            Term::Bars(inner) if !self.is_string(inner) => self
                .fraction(inner)
                .map(|Fraction(top, bottom)| Fraction(Expr::Abs(top.into()), bottom)),
            Term::Bars(inner) | Term::Length(inner) => whole(self.length(inner)?),
            Term::Sum(over, summed) => self.sum(over, summed),
            Term::Holds(fact) => whole(Expr::Holds(self.claim(fact)?.into())),
            Term::Tuple(_) => None,
        }
    }

    /// A name that is no variable; or one that a run or a sum has made its index.
    fn is_index(&self, name: &str) -> bool {
        let is_variable =
            self.declared.names.iter().any(|own| own.name == name && own.subscripts.is_empty());
        let is_list = self.declared.names.iter().any(|own| own.name == name);
        self.find(&Key::Named(name.into())).is_some()
            || !is_variable && (!is_list || ["i", "j", "k"].contains(&name))
    }

    fn sum(&mut self, over: &Over, summed: &Term) -> Option<Fraction> {
        let mark = self.slots_used;
        let was_visible_from = self.visible_from;
        match (over, summed) {
            (Over::Everything, _) => self.visible_from = self.indices.len(),
            (Over::Index(name), Term::Run(run)) => {
                let range = Some((self.whole_number(&run.first)?, self.whole_number(&run.last)?));
                self.add(Key::Named(name.clone()), range, false)?;
            }
            (Over::Index(name), _) => drop(self.add(Key::Named(name.clone()), None, false)?),
            (Over::Unnamed | Over::Elements, _) => {}
        }
        let Fraction(mut total, denominator) = self.fraction(summed)?;
        self.visible_from = was_visible_from;

        let is_summed = |index: &Index, with_blocks: bool| {
            index.slot >= mark
                && match (over, &index.key) {
                    (Over::Index(name), key) => *key == Key::Named(name.clone()),
                    (Over::Unnamed, Key::Named(name)) => name.starts_with('#'),
                    (Over::Everything, _) => true,
                    (Over::Unnamed | Over::Elements, _) => !index.is_block || with_blocks,
                }
        };
        // A sum of single numbers can only be over the queries or test cases that they are in.
        let has_elements = self.indices.iter().any(|index| is_summed(index, false));
        let innermost_block =
            self.indices.iter().rfind(|index| is_summed(index, true)).map(|index| index.slot);
        let takes = |index: &Index| match (has_elements, over) {
            (true, _) => is_summed(index, false),
            (false, Over::Elements) => Some(index.slot) == innermost_block,
            (false, _) => false,
        };
        let (inside, outside): (Vec<Index>, Vec<Index>) =
            std::mem::take(&mut self.indices).into_iter().partition(takes);
        self.indices = outside;
        let is_inside = |part: &Expr| inside.iter().any(|index| *part == Expr::Index(index.slot));
        let depends = |index: &Index| {
            index
                .range
                .iter()
                .any(|(first, last)| first.contains(is_inside) || last.contains(is_inside))
        };
        if self.indices.iter().any(depends) || inside.is_empty() && *over == Over::Elements {
            return None;
        }
        for index in inside.iter().rev() {
            total = Expr::Sum(index.binder()?.into(), total.into());
        }
        Some(Fraction(total, denominator))
    }

    pub fn claim(&mut self, fact: &Fact) -> Option<Claim> {
        let each = |scope: &mut Self, facts: &[Fact]| {
            facts.iter().map(|fact| scope.claim(fact)).collect::<Option<Vec<_>>>()
        };
        Some(match fact {
            Fact::Compare(left, relation, right) => self.comparison(left, *relation, right)?,
            Fact::Among(subject, options)
                if self.is_string(subject) && self.declaration(subject)?.length.is_some() =>
            {
                let is_option = |option: &Term| Fact::equal(subject.clone(), option.clone());
                self.claim(&Fact::Any(options.iter().map(is_option).collect()))?
            }
            Fact::Among(subject, options) => {
                let read = if self.is_symbol(subject) { Self::symbol } else { Self::whole_number };
                let options = options.iter().map(|option| read(self, option)?.as_number());
                let mut options: Vec<i128> = options.collect::<Option<_>>()?;
                options.sort_unstable();
                options.dedup();
                Claim::Among(read(self, subject)?, options)
            }
            Fact::Prime(term) => Claim::Prime(self.whole_number(term)?),
            // A name's sort has already come from these.
            Fact::Integer(Term::Tuple(_)) => Claim::All(Vec::new()),
            Fact::Integer(term) | Fact::Text(term) | Fact::Decimal { subject: term, .. } => {
                let sort = self.declaration(term).map(|own| own.sort);
                let is_met = match fact {
                    Fact::Integer(_) => {
                        matches!(sort, Some(Sort::Integer | Sort::Digits))
                            || self.whole_number(term).is_some()
                    }
                    _ => sort.is_some_and(|sort| sort != Sort::Integer) || self.is_string(term),
                };
                is_met.then(|| Claim::All(Vec::new()))?
            }
            Fact::Not(fact) => match self.claim(fact)? {
                Claim::Compare(left, Relation::Equal, right) => {
                    Claim::Compare(left, Relation::Unequal, right)
                }
                claim => Claim::Not(claim.into()),
            },
            Fact::All(facts) => match each(self, facts)? {
                mut only if only.len() == 1 => only.remove(0),
                claims => Claim::All(claims),
            },
            Fact::Any(facts) => Claim::Any(each(self, facts)?),
            Fact::If(condition, fact) => {
                Claim::Any(vec![Claim::Not(self.claim(condition)?.into()), self.claim(fact)?])
            }
            Fact::ForEach(..)
            | Fact::Distinct(_)
            | Fact::Permutation(..)
            | Fact::Sorted { .. }
            | Fact::Graph(_) => return None,
        })
    }

    fn comparison(&mut self, left: &Term, relation: Relation, right: &Term) -> Option<Claim> {
        let parts = match (left, right) {
            (Term::Tuple(ours), Term::Tuple(theirs)) if ours.len() == theirs.len() => Some(
                ours.iter()
                    .zip(theirs)
                    .map(|(one, other)| Fact::equal(one.clone(), other.clone()))
                    .collect(),
            ),
            _ if self.is_string(left) && self.is_symbol(left) => Some(same_string(left, right)),
            _ => None,
        };
        if let Some(parts) = parts {
            return match relation {
                Relation::Equal => self.claim(&Fact::All(parts)),
                Relation::Unequal => self.claim(&Fact::Not(Fact::All(parts).into())),
                Relation::Less | Relation::AtMost => None,
            };
        }
        if self.is_symbol(left) || self.is_symbol(right) {
            return Some(Claim::Compare(self.symbol(left)?, relation, self.symbol(right)?));
        }
        // The side with more subscripts goes first, so that it is the one to give them their ranges.
        let (left, right) = match left.is_constant() || left.bare_name().is_some() {
            true => self.fraction(right).and_then(|right| Some((self.fraction(left)?, right)))?,
            false => (self.fraction(left)?, self.fraction(right)?),
        };
        let (left, right, _) = left.common(right)?;
        Some(Claim::Compare(left, relation, right))
    }
}

/// What makes a string equal to another, or to a quoted one.
fn same_string(string: &Term, other: &Term) -> Vec<Fact> {
    let letter = |string: &Term, at: Term| Term::Letter(string.clone().into(), Some(at.into()));
    if let Term::Quoted(text) = other {
        let length =
            Fact::equal(string.clone().length(), Term::Number(text.chars().count() as i128));
        let is_at = |(at, own): (i128, char)| {
            Fact::equal(letter(string, Term::Number(at)), Term::Quoted(own.into()))
        };
        return [length].into_iter().chain((1..).zip(text.chars()).map(is_at)).collect();
    }
    let at = || Term::name("#same");
    let differs = Fact::Compare(letter(string, at()), Relation::Unequal, letter(other, at()));
    let differences = Term::count(Over::Index("#same".into()), differs);
    vec![
        Fact::equal(string.clone().length(), other.clone().length()),
        Fact::equal(differences, Term::Number(0)),
    ]
}

fn combine(op: Op, left: Fraction, right: Fraction) -> Option<Fraction> {
    match op {
        Op::Add | Op::Sub | Op::Min | Op::Max => {
            let (left, right, denominator) = left.common(right)?;
            Some(Fraction(Expr::binary(op, left, right), denominator))
        }
        Op::Mul => Some(Fraction(Expr::binary(op, left.0, right.0), left.1.checked_mul(right.1)?)),
        Op::Div => {
            let divisor = right.0.as_number().filter(|&divisor| divisor > 0)?;
            Some(Fraction(
                Expr::binary(Op::Mul, left.0, Expr::Number(right.1)),
                left.1.checked_mul(divisor)?,
            ))
        }
        _ if left.1 != 1 || right.1 != 1 => None,
        Op::Pow if right.0.as_number().is_some_and(|exponent| exponent < 0) => {
            let divisor = op.apply(left.0.as_number()?, right.0.as_number()?.checked_neg()?)?;
            (divisor > 0).then_some(Fraction(Expr::Number(1), divisor))
        }
        Op::Pow | Op::Mod | Op::Gcd => Some(Fraction(Expr::binary(op, left.0, right.0), 1)),
    }
}
