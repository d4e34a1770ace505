//! Constraints, with every name resolved and every index bound.

/// A variable, by its place in reading order.
pub type VarId = usize;

/// How many indices one rule may bind, those of its sums included.
pub const MOST_INDICES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// Rounds down.
    Div,
    Mod,
    Pow,
    Min,
    Max,
    Gcd,
}

impl Op {
    /// `None` if the result overflows or is not defined.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Sub => left.checked_sub(right),
            Self::Mul => left.checked_mul(right),
            Self::Div => (right > 0).then(|| left.div_euclid(right)),
            Self::Mod => (right > 0).then(|| left.rem_euclid(right)),
            Self::Pow => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => Some(gcd(left.checked_abs()?, right.checked_abs()?)),
        }
    }
}

pub fn gcd(one: i128, other: i128) -> i128 {
    if other == 0 { one } else { gcd(other, one % other) }
}

pub fn is_prime(number: i128) -> bool {
    u64::try_from(number).is_ok_and(boardwise::is_prime)
}

/// A whole number. Letters and words count as their codes.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    /// In a rule, the binder with this slot. In a layout, the loop at this depth.
    Index(usize),
    /// One subscript for each loop around the variable, outermost first.
    Value(VarId, Vec<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    Abs(Box<Expr>),
    /// Terms that name an absent value are left out.
    Sum(Box<Binder>, Box<Expr>),
    /// 1 if the claim is true, and otherwise 0.
    Holds(Box<Claim>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Relation {
    pub fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }

    pub fn is_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Compare(Expr, Relation, Expr),
    /// The list is sorted.
    Among(Expr, Vec<i128>),
    Prime(Expr),
    Not(Box<Claim>),
    All(Vec<Claim>),
    Any(Vec<Claim>),
}

/// An index and the values that it takes, both ends included.
#[derive(Clone, Debug, PartialEq)]
pub struct Binder {
    pub slot: usize,
    pub first: Expr,
    pub last: Expr,
}

/// A tuple for each value of some indices. A string stands in it with one subscript too few.
#[derive(Clone, Debug, PartialEq)]
pub struct Family {
    pub along: Vec<Binder>,
    pub key: Vec<Expr>,
}

/// Of the shape's graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Tree,
    Connected,
    Forest,
    /// No cycle follows the edges from their first end to their second.
    Acyclic,
    DegreeAtMost(i128),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    Claim(Claim),
    /// No tuple occurs twice in all the families together.
    Distinct(Vec<Family>),
    Graph(Property),
    /// The brackets of this string match.
    Balanced(VarId),
    Route(Box<Route>),
}

/// A way through a grid, from cell to cell across their sides. Its expressions index as the
/// layout's do.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub grid: VarId,
    pub ends: [Cell; 2],
    /// What the cells that it avoids hold.
    pub walls: Vec<i128>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// The first that holds this.
    Holding(i128),
    /// By row and column.
    At([Expr; 2]),
}

/// For all values of `over` at which `guard` holds, so does `demand`. Where either names a value
/// that the input lacks, such as the successor of the last element, nothing is demanded.
#[derive(Clone, Debug)]
pub struct Rule {
    pub over: Vec<Binder>,
    pub guard: Vec<Claim>,
    pub demand: Demand,
    /// The place in the ledger of the sentence that says it, unless the format does.
    pub sentence: Option<usize>,
    /// Whether it follows from the others, and only helps the generator to look ahead.
    pub is_implied: bool,
}

impl Expr {
    /// Folds constants, and keeps `x + c` in one form so that equal bounds compare equal.
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&left, &right)
            && let Some(value) = op.apply(*left, *right)
        {
            return Self::Number(value);
        }
        match (op, left, right) {
            (Op::Add, other, Self::Number(step)) | (Op::Add, Self::Number(step), other) => {
                other.plus(step)
            }
            (Op::Sub, other, Self::Number(step @ 0..)) => other.plus(-step),
            (Op::Mul | Op::Div, other, Self::Number(1)) | (Op::Mul, Self::Number(1), other) => {
                other
            }
            (op, left, right) => Self::Binary(op, left.into(), right.into()),
        }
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

    /// The `x` and `c` of `x + c`. A constant has no `x`.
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

    /// `self − other`, if that is the same in every input.
    pub fn excess_over(&self, other: &Self) -> Option<i128> {
        let (base, offset) = self.split_offset();
        let (other_base, other_offset) = other.split_offset();
        if base == other_base { offset.checked_sub(other_offset) } else { None }
    }

    pub fn as_number(&self) -> Option<i128> {
        if let Self::Number(value) = self { Some(*value) } else { None }
    }

    pub fn as_var(&self) -> Option<VarId> {
        if let Self::Value(var, _) = self { Some(*var) } else { None }
    }

    /// Calls `visitor` on this and on everything inside it.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        match self {
            Self::Number(_) | Self::Index(_) => {}
            Self::Value(_, subscripts) => subscripts.iter().for_each(|one| one.visit(visitor)),
            Self::Binary(_, left, right) => {
                left.visit(visitor);
                right.visit(visitor);
            }
            Self::Abs(inner) => inner.visit(visitor),
            Self::Sum(binder, term) => {
                binder.first.visit(visitor);
                binder.last.visit(visitor);
                term.visit(visitor);
            }
            Self::Holds(claim) => claim.visit(visitor),
        }
    }

    pub fn contains(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |part| found |= test(part));
        found
    }

    pub fn mentions(&self, var: VarId) -> bool {
        self.contains(|part| part.as_var() == Some(var))
    }

    /// Replaces each index. `None` if there is a sum or a count, whose indices would clash.
    pub fn substitute(&self, index: &dyn Fn(usize) -> Option<Self>) -> Option<Self> {
        Some(match self {
            Self::Number(_) => self.clone(),
            Self::Index(slot) => index(*slot)?,
            Self::Value(var, subscripts) => {
                let subscripts = subscripts.iter().map(|one| one.substitute(index));
                Self::Value(*var, subscripts.collect::<Option<_>>()?)
            }
            Self::Binary(op, left, right) => {
                Self::binary(*op, left.substitute(index)?, right.substitute(index)?)
            }
            Self::Abs(inner) => Self::Abs(inner.substitute(index)?.into()),
            Self::Sum(..) | Self::Holds(_) => return None,
        })
    }
}

impl Claim {
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Expr)) {
        match self {
            Self::Compare(left, _, right) => {
                left.visit(visitor);
                right.visit(visitor);
            }
            Self::Among(expr, _) | Self::Prime(expr) => expr.visit(visitor),
            Self::Not(claim) => claim.visit(visitor),
            Self::All(claims) | Self::Any(claims) => {
                claims.iter().for_each(|claim| claim.visit(visitor));
            }
        }
    }
}

impl Rule {
    pub fn claim(&self) -> Option<&Claim> {
        if let Demand::Claim(claim) = &self.demand { Some(claim) } else { None }
    }

    /// The rule as one comparison, if it is that and has no condition.
    pub fn comparison(&self) -> Option<(&Expr, Relation, &Expr)> {
        match self.claim()? {
            Claim::Compare(left, relation, right) if self.guard.is_empty() => {
                Some((left, *relation, right))
            }
            _ => None,
        }
    }

    pub fn property(&self) -> Option<Property> {
        if let Demand::Graph(property) = self.demand { Some(property) } else { None }
    }

    pub fn families(&self) -> &[Family] {
        if let Demand::Distinct(families) = &self.demand { families } else { &[] }
    }
}
