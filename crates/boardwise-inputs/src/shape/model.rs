//! What all the valid inputs of a problem have in common: a layout of variables, and rules.
//!
//! Every value is a whole number. A string is a row of letter codes, printed without spaces,
//! that follows a length which is not printed at all.

use super::rule::{Binder, Claim, Demand, Expr, Op, Property, Relation, Rule, VarId};

pub type LoopId = usize;

/// How deep loops may nest: test cases, queries, rows, columns, letters, and one to spare.
pub const DEEPEST: usize = 6;
/// The numbers and letters of one input. A grid of 2,000 by 2,000 fits.
pub const MOST_VALUES: i128 = 5_000_000;
/// The largest absolute value in an input, well clear of overflow in sums and products.
pub const LARGEST_VALUE: i128 = 10i128.pow(36);
/// The code of the first word of several letters, past every character's.
const FIRST_WORD: i128 = char::MAX as i128 + 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    /// Held in units of its last place. Unless `is_padded`, it is printed without final zeros.
    Decimal {
        places: u32,
        is_padded: bool,
    },
    /// A letter, or one of a few words.
    Symbol,
    /// The length of the string that comes next.
    Length,
    /// How many rows come next, where only the end of the input shows that.
    Count,
}

impl Kind {
    pub fn is_printed(self) -> bool {
        !matches!(self, Self::Length | Self::Count)
    }
}

#[derive(Clone, Debug)]
pub struct Var {
    pub name: String,
    pub kind: Kind,
    /// The loops around it, outermost first.
    pub loops: Vec<LoopId>,
    /// For a part of a query: the variable that holds the type, and the types that have the part.
    pub only_in: Option<(VarId, Vec<i128>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Test cases or queries, whose variables carry no subscript for it.
    Block,
    /// Elements or rows.
    List,
    /// One word, a character for each index.
    Word,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub first: Expr,
    pub last: Expr,
    pub role: Role,
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum Item {
    Value(VarId),
    Repeat(LoopId, Vec<Item>),
    /// What follows each value of a variable that was just read.
    Choice(VarId, Vec<(i128, Vec<Item>)>),
    EndLine,
}

/// Which values are the edges of a graph. Its expressions index as the layout's do.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The loop that has a row for each edge.
    pub rows: LoopId,
    pub ends: [Expr; 2],
    pub first_vertex: i128,
    pub last_vertex: Expr,
}

impl Graph {
    pub fn row_count(&self, shape: &Shape) -> Expr {
        let rows = &shape.loops[self.rows];
        match rows.first.as_number() {
            Some(first) => rows.last.clone().plus(1 - first),
            None => Expr::binary(Op::Sub, rows.last.clone(), rows.first.clone()).plus(1),
        }
    }

    pub fn vertex_count(&self) -> Expr {
        self.last_vertex.clone().plus(1 - self.first_vertex)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// In reading order.
    pub vars: Vec<Var>,
    pub loops: Vec<Loop>,
    pub layout: Vec<Item>,
    pub rules: Vec<Rule>,
    pub graph: Option<Graph>,
    /// The words of several letters that a symbol can be.
    pub words: Vec<String>,
    /// The letters of the strings that may hold spaces, and so run to the end of their line.
    pub spaced: Vec<VarId>,
}

impl Shape {
    pub fn has_rule(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|old| {
            (&old.over, &old.guard, &old.demand) == (&rule.over, &rule.guard, &rule.demand)
        })
    }

    /// Adds a rule, unless it was said before.
    pub fn add_rule(&mut self, rule: Rule) {
        if !self.has_rule(&rule) {
            self.rules.push(rule);
        }
    }

    /// Adds a rule about every value of `var`, on behalf of the format.
    pub fn require(&mut self, var: VarId, claim: impl FnOnce(Expr) -> Claim) {
        self.add_rule(Rule {
            over: self.binders(var),
            guard: Vec::new(),
            demand: Demand::Claim(claim(self.each_value(var))),
            sentence: None,
            is_implied: false,
        });
    }

    /// The indices of the loops around `var`, each in the slot of its depth.
    pub fn binders(&self, var: VarId) -> Vec<Binder> {
        let binder = |&id: &LoopId| {
            let Loop { first, last, depth, .. } = self.loops[id].clone();
            Binder { slot: depth, first, last }
        };
        self.vars[var].loops.iter().map(binder).collect()
    }

    /// `var` at the indices of [`binders`](Self::binders).
    pub fn each_value(&self, var: VarId) -> Expr {
        Expr::Value(var, (0..self.vars[var].loops.len()).map(Expr::Index).collect())
    }

    /// The first and last index of a loop, where the loops around it are at `outer`.
    pub fn range(&self, id: LoopId, outer: &[Expr]) -> Option<(Expr, Expr)> {
        let index = |depth: usize| outer.get(depth).cloned();
        Some((self.loops[id].first.substitute(&index)?, self.loops[id].last.substitute(&index)?))
    }

    /// Whether `reference` runs through every value of its variable as `binders` run.
    pub fn covers(&self, reference: &Expr, binders: &[&Binder]) -> bool {
        let Expr::Value(var, subscripts) = reference else { return false };
        let mut loops = self.vars[*var].loops.iter().zip(subscripts).enumerate();
        loops.all(|(depth, (&id, subscript))| {
            let outer = &subscripts[..depth];
            let binder = binders.iter().find(|binder| *subscript == Expr::Index(binder.slot));
            let range = binder.map(|binder| (binder.first.clone(), binder.last.clone()));
            !outer.contains(subscript) && range.is_some() && range == self.range(id, outer)
        })
    }

    /// The variable that says how long a loop is, as `N` does in `A_1 ... A_{2N-1}`.
    pub fn counter(&self, id: LoopId) -> Option<VarId> {
        let mut counter = None;
        self.loops[id].last.visit(&mut |part| counter = counter.or(part.as_var()));
        counter
    }

    /// Whether it counts rows, letters or vertices.
    pub fn is_counter(&self, var: VarId) -> bool {
        let vertices = self.graph.iter().map(|graph| &graph.last_vertex);
        self.loops.iter().map(|repeat| &repeat.last).chain(vertices).any(|last| last.mentions(var))
    }

    /// The greatest value that the rules give `var` by name: the `N` of `x <= y <= N`.
    pub fn ceiling(&self, var: VarId) -> Option<Expr> {
        let mut var = var;
        for _ in 0..self.vars.len() {
            let (relation, above) = self.rules.iter().find_map(|rule| {
                let (left, relation, right) = rule.comparison()?;
                let is_other = right.as_number().is_none() && !right.mentions(var);
                (relation.is_order() && left.as_var() == Some(var) && is_other)
                    .then_some((relation, right))
            })?;
            match above {
                Expr::Value(next, _) if self.vars[*next].loops == self.vars[var].loops => {
                    var = *next;
                }
                // A parent, which is below its own index.
                Expr::Index(_) => {
                    return Some(self.loops[*self.vars[var].loops.last()?].last.clone());
                }
                _ => return Some(above.clone().plus(-i128::from(relation == Relation::Less))),
            }
        }
        None
    }

    /// Whether it holds the type of a query.
    pub fn is_tag(&self, var: VarId) -> bool {
        self.vars.iter().any(|own| matches!(own.only_in, Some((tag, _)) if tag == var))
    }

    /// Whether a rule keeps `one` at most `other`.
    pub fn is_before(&self, one: VarId, other: VarId) -> bool {
        self.rules.iter().filter_map(Rule::comparison).any(|(left, relation, right)| {
            relation.is_order() && left.as_var() == Some(one) && right.as_var() == Some(other)
        })
    }

    /// The letters or values that a rule lists for `var`.
    pub fn listed(&self, var: VarId) -> Option<&[i128]> {
        self.rules.iter().find_map(|rule| match rule.claim()? {
            Claim::Among(subject, values) if subject.as_var() == Some(var) => Some(&values[..]),
            _ => None,
        })
    }

    pub fn has(&self, property: Property) -> bool {
        self.rules.iter().any(|rule| rule.property() == Some(property))
    }

    /// Whether the input is a few numbers, or test cases that each are.
    pub fn is_flat(&self) -> bool {
        let is_cases = |repeat: &Loop| repeat.role == Role::Block;
        self.loops.len() <= 1
            && self.loops.iter().all(is_cases)
            && self.vars.iter().all(|var| var.kind == Kind::Integer && var.only_in.is_none())
    }

    /// The code of a letter or word, which is added to the words if it is new.
    pub fn intern(&mut self, word: &str) -> i128 {
        self.code(word).unwrap_or_else(|| {
            self.words.push(word.into());
            FIRST_WORD + self.words.len() as i128 - 1
        })
    }

    pub fn code(&self, word: &str) -> Option<i128> {
        let mut letters = word.chars();
        match (letters.next(), letters.next()) {
            (Some(letter), None) => Some(letter as i128),
            _ => Some(FIRST_WORD + self.words.iter().position(|known| known == word)? as i128),
        }
    }

    /// Appends the letter or word that has this code.
    pub fn spell(&self, code: i128, text: &mut String) {
        match u32::try_from(code).ok().and_then(char::from_u32) {
            Some(letter) => text.push(letter),
            None => text.push_str(&self.words[(code - FIRST_WORD) as usize]),
        }
    }
}
