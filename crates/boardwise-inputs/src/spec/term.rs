//! What a sentence says, before its names are resolved against the layout.

use std::fmt;

use crate::shape::{Op, Property, Relation};

/// Stands for the one variable that holds letters, where a sentence does not name it.
pub const THE_GRID: &str = "#grid";
/// The index of a letter. Like all names that start with `#`, no user can write it.
pub const POSITION: &str = "#position";

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    Quoted(String),
    /// A variable with its subscripts, or an index.
    Name(String, Vec<Term>),
    /// Here `Div` is exact.
    Binary(Op, Box<Term>, Box<Term>),
    Floor(Box<Term>),
    /// An absolute value, or the length of a string.
    Bars(Box<Term>),
    Length(Box<Term>),
    /// The letter of a string at a position, or each of its letters.
    Letter(Box<Term>, Option<Box<Term>>),
    Tuple(Vec<Term>),
    Run(Box<Run>),
    Sum(Over, Box<Term>),
    /// 1 or 0, to count with.
    Holds(Box<Fact>),
    /// The number or word that begins a query.
    QueryType,
    /// That of the first, second, ... format, counting from 1.
    NthType(usize),
}

/// What dots stand for: `body` at each `index` from `first` to `last`.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub index: String,
    pub first: Term,
    pub last: Term,
    pub body: Term,
}

/// Which of the indices in a term a sum runs over, or a fact holds for.
#[derive(Clone, Debug, PartialEq)]
pub enum Over {
    Index(String),
    /// The positions in each string.
    Letters,
    /// Those that have no name: the positions, and what dots stand for.
    Unnamed,
    /// All within a test case.
    Elements,
    /// All, and the test cases too.
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    OneWay,
    BothWays,
    /// Something is directed, and it may be the graph.
    Unclear,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GraphFact {
    NoLoops,
    NoRepeats,
    NoCycles,
    Has(Property),
    Runs(Direction),
    Vertices(Term),
    Edges(Term),
}

impl GraphFact {
    /// Whether an input can break it. The others only say which graph is meant.
    pub fn is_rule(&self) -> bool {
        !matches!(self, Self::Runs(_) | Self::Vertices(_) | Self::Edges(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Compare(Term, Relation, Term),
    Among(Term, Vec<Term>),
    Prime(Term),
    /// The one is a multiple of the other.
    Multiple(Term, Term),
    Integer(Term),
    /// It is a string.
    Text(Term),
    Decimal {
        subject: Term,
        places: u32,
        is_padded: bool,
    },
    Distinct(Vec<Term>),
    /// It holds each number from the one term to the other once.
    Permutation(Term, Term, Term),
    Sorted {
        list: Term,
        relation: Relation,
        is_falling: bool,
    },
    Graph(GraphFact),
    /// Its brackets match.
    Balanced(Term),
    /// In the grid, one cell can reach another. Each is a pair, or the letter that it holds.
    Reaches {
        ends: [Term; 2],
        walls: Vec<Term>,
    },
    Not(Box<Fact>),
    All(Vec<Fact>),
    Any(Vec<Fact>),
    If(Box<Fact>, Box<Fact>),
    /// It holds for each value of these indices separately.
    ForEach(Vec<String>, Box<Fact>),
    /// It holds for all values of some indices. This is what a "not" or an "or" around it is about;
    /// an index that nothing binds belongs to the whole sentence.
    Every(Over, Box<Fact>),
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into(), Vec::new())
    }

    /// The name, if it has no subscripts.
    pub fn bare_name(&self) -> Option<&str> {
        match self {
            Self::Name(name, subscripts) if subscripts.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The variable that this is, or is the elements or letters of.
    pub fn head(&self) -> Option<&str> {
        match self {
            Self::Name(name, _) => Some(name),
            Self::Run(run) => run.body.head(),
            Self::Letter(string, _) => string.head(),
            _ => None,
        }
    }

    /// Keeps `x + c` in one form, so that equal subscripts compare equal.
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        match (op, left, right) {
            (Op::Add, other, Self::Number(step)) | (Op::Add, Self::Number(step), other) => {
                other.plus(step)
            }
            (Op::Sub, other, Self::Number(step @ 0..)) => other.plus(-step),
            (op, left, right) => Self::Binary(op, left.into(), right.into()),
        }
    }

    pub fn negated(self) -> Self {
        Self::binary(Op::Sub, Self::Number(0), self)
    }

    pub fn plus(self, step: i128) -> Self {
        let (base, offset) = self.split_offset();
        match (base, offset.checked_add(step)) {
            (None, Some(total)) => Self::Number(total),
            (Some(base), Some(0)) => base.clone(),
            (Some(base), Some(total)) => {
                Self::Binary(Op::Add, base.clone().into(), Self::Number(total).into())
            }
            (_, None) => Self::Binary(Op::Add, self.into(), Self::Number(step).into()),
        }
    }

    /// The `x` and `c` of `x + c`. A number has no `x`.
    pub fn split_offset(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(value) => (None, *value),
            Self::Binary(Op::Add, base, step) => match **step {
                Self::Number(step) => (Some(base), step),
                _ => (Some(self), 0),
            },
            _ => (Some(self), 0),
        }
    }

    pub fn letters(self) -> Self {
        Self::Letter(self.into(), None)
    }

    pub fn length(self) -> Self {
        Self::Length(self.into())
    }

    /// How many values of its indices make `fact` true.
    pub fn count(over: Over, fact: Fact) -> Self {
        Self::Sum(over, Self::Holds(fact.into()).into())
    }

    /// Rebuilds it from the inside out, with `change` applied to each part.
    pub fn map(&self, change: &mut dyn FnMut(Self) -> Self) -> Self {
        let mut inner = |term: &Self| term.map(change);
        let rebuilt = match self {
            Self::Number(_) | Self::Quoted(_) | Self::QueryType | Self::NthType(_) => self.clone(),
            Self::Name(name, subscripts) => {
                Self::Name(name.clone(), subscripts.iter().map(inner).collect())
            }
            Self::Binary(op, left, right) => Self::binary(*op, inner(left), inner(right)),
            Self::Floor(term) => Self::Floor(inner(term).into()),
            Self::Bars(term) => Self::Bars(inner(term).into()),
            Self::Length(term) => Self::Length(inner(term).into()),
            Self::Letter(string, at) => {
                Self::Letter(inner(string).into(), at.as_ref().map(|at| inner(at).into()))
            }
            Self::Tuple(terms) => Self::Tuple(terms.iter().map(inner).collect()),
            Self::Run(run) => Self::Run(Box::new(Run {
                index: run.index.clone(),
                first: inner(&run.first),
                last: inner(&run.last),
                body: inner(&run.body),
            })),
            Self::Sum(over, term) => Self::Sum(over.clone(), inner(term).into()),
            Self::Holds(fact) => Self::Holds(fact.map_terms(&mut inner).into()),
        };
        change(rebuilt)
    }

    pub fn contains(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.map(&mut |part| {
            found |= test(&part);
            part
        });
        found
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.contains(|part| part.bare_name() == Some(name))
    }

    pub fn has_run(&self) -> bool {
        self.contains(|part| matches!(part, Self::Run(_)))
    }

    /// Whether it stands for several values, by dots or as "each letter" does.
    pub fn is_listed(&self) -> bool {
        self.contains(|part| {
            matches!(part, Self::Run(_) | Self::Letter(_, None))
                || part.bare_name().is_some_and(|name| name.starts_with('#'))
        })
    }

    pub fn letter_at(self, position: Self) -> Self {
        Self::Letter(self.into(), Some(position.into()))
    }

    pub fn is_constant(&self) -> bool {
        !self.contains(|part| matches!(part, Self::Name(..) | Self::QueryType))
    }

    pub fn substitute(&self, name: &str, value: &Self) -> Self {
        self.map(&mut |part| if part.bare_name() == Some(name) { value.clone() } else { part })
    }
}

impl Run {
    pub fn at(&self, index: &Term) -> Term {
        self.body.substitute(&self.index, index)
    }

    /// The same run of another term.
    pub fn of(&self, body: Term) -> Term {
        Term::Run(Box::new(Self { body, ..self.clone() }))
    }
}

impl Fact {
    pub const TRUE: Self = Self::All(Vec::new());

    pub fn at_most(left: Term, right: Term) -> Self {
        Self::Compare(left, Relation::AtMost, right)
    }

    pub fn equal(left: Term, right: Term) -> Self {
        Self::Compare(left, Relation::Equal, right)
    }

    pub fn between(low: Term, term: Term, high: Term) -> Self {
        Self::All(vec![Self::at_most(low, term.clone()), Self::at_most(term, high)])
    }

    pub fn provided(self, condition: Self) -> Self {
        Self::If(condition.into(), self.into())
    }

    pub fn denied(self) -> Self {
        Self::Not(self.into())
    }

    pub fn for_all(self, over: Over) -> Self {
        Self::Every(over, self.into())
    }

    /// Binds whatever in it stands for several values.
    pub fn for_all_listed(self) -> Self {
        if self.contains(Term::is_listed) { self.for_all(Over::Unnamed) } else { self }
    }

    /// It holds for at least one value of some indices.
    pub fn for_some(self, over: Over) -> Self {
        Self::at_most(Term::Number(1), Term::count(over, self))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.contains(|part| part.bare_name() == Some(name))
    }

    /// Rebuilds it with `change` applied to each of its outermost terms.
    pub fn map_terms(&self, change: &mut dyn FnMut(&Term) -> Term) -> Self {
        match self {
            Self::Compare(left, relation, right) => {
                Self::Compare(change(left), *relation, change(right))
            }
            Self::Among(term, options) => {
                Self::Among(change(term), options.iter().map(change).collect())
            }
            Self::Prime(term) => Self::Prime(change(term)),
            Self::Multiple(term, of) => Self::Multiple(change(term), change(of)),
            Self::Integer(term) => Self::Integer(change(term)),
            Self::Text(term) => Self::Text(change(term)),
            Self::Decimal { subject, places, is_padded } => {
                Self::Decimal { subject: change(subject), places: *places, is_padded: *is_padded }
            }
            Self::Distinct(terms) => Self::Distinct(terms.iter().map(change).collect()),
            Self::Permutation(list, low, high) => {
                Self::Permutation(change(list), change(low), change(high))
            }
            Self::Sorted { list, relation, is_falling } => {
                Self::Sorted { list: change(list), relation: *relation, is_falling: *is_falling }
            }
            Self::Graph(_) => self.clone(),
            Self::Balanced(term) => Self::Balanced(change(term)),
            Self::Reaches { ends, walls } => {
                Self::Reaches { ends: ends.each_ref().map(change), walls: walls.clone() }
            }
            Self::Not(fact) => Self::Not(fact.map_terms(change).into()),
            Self::All(facts) => {
                Self::All(facts.iter().map(|fact| fact.map_terms(change)).collect())
            }
            Self::Any(facts) => {
                Self::Any(facts.iter().map(|fact| fact.map_terms(change)).collect())
            }
            Self::If(condition, fact) => {
                Self::If(condition.map_terms(change).into(), fact.map_terms(change).into())
            }
            Self::ForEach(names, fact) => {
                Self::ForEach(names.clone(), fact.map_terms(change).into())
            }
            Self::Every(over, fact) => fact.map_terms(change).for_all(over.clone()),
        }
    }

    pub fn contains(&self, test: impl Fn(&Term) -> bool) -> bool {
        Term::Holds(self.clone().into()).contains(test)
    }

    /// Calls `visitor` on each fact in it that is not made of others.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        match self {
            Self::Not(fact) | Self::ForEach(_, fact) | Self::Every(_, fact) => fact.visit(visitor),
            Self::All(facts) | Self::Any(facts) => {
                facts.iter().for_each(|fact| fact.visit(visitor))
            }
            Self::If(condition, fact) => {
                condition.visit(visitor);
                fact.visit(visitor);
            }
            _ => visitor(self),
        }
    }

    /// What it says of the graph.
    pub fn about_graph(&self) -> Vec<&GraphFact> {
        let mut facts = Vec::new();
        self.visit(&mut |part| {
            if let Self::Graph(fact) = part {
                facts.push(fact);
            }
        });
        facts
    }

    /// The facts that must all hold for it to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(facts) => facts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

/// Only as much as a variable's name needs, as in `S_x`.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => write!(out, "{value}"),
            Self::Name(name, _) | Self::Quoted(name) => write!(out, "{name}"),
            _ => write!(out, "?"),
        }
    }
}
