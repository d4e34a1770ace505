//! Rules and expressions, in the notation.

use super::{listed, written};
use crate::shape::{
    Binder, Cell, Claim, Demand, Expr, Kind, Op, Property, Relation, Role, Route, Rule, Shape,
    VarId,
};

const INDEX_NAMES: &str = "ijkpqrxyzuvwabcdefghlmnost";

pub struct Writer<'a> {
    shape: &'a Shape,
    /// Each slot with its name. That of a test case or query is empty.
    names: Vec<(usize, &'static str)>,
}

impl<'a> Writer<'a> {
    pub fn for_binders(shape: &'a Shape, binders: &[Binder]) -> Self {
        let mut writer = Self { shape, names: Vec::new() };
        binders.iter().for_each(|binder| writer.name(binder));
        writer
    }

    pub fn of_rule(shape: &'a Shape, rule: &Rule) -> Self {
        let mut writer = Self::for_binders(shape, &rule.over);
        rule.families()
            .iter()
            .flat_map(|family| &family.along)
            .for_each(|binder| writer.name(binder));
        for claim in rule.guard.iter().chain(rule.claim()) {
            claim.visit(&mut |part| {
                if let Expr::Sum(binder, _) = part {
                    writer.name(binder);
                }
            });
        }
        writer
    }

    fn name(&mut self, binder: &Binder) {
        let counter = binder.last.as_var();
        let is_block = self.shape.loops.iter().any(|own| {
            own.role == Role::Block && counter.is_some() && own.last.as_var() == counter
        });
        let taken = self.names.iter().filter(|(_, name)| !name.is_empty()).count();
        let is_only_block = self
            .shape
            .loops
            .iter()
            .all(|own| own.role == Role::Block || own.last.as_var() != counter);
        let is_variable = |name: &str| self.shape.vars.iter().any(|var| var.name == name);
        let letters = (0..INDEX_NAMES.len()).map(|at| &INDEX_NAMES[at..=at]);
        let free = letters.filter(|name| name == &"i" || !is_variable(name)).nth(taken);
        let name = if is_block && is_only_block { "" } else { free.unwrap_or("i") };
        self.names.push((binder.slot, name));
    }

    fn index(&self, slot: usize) -> &'static str {
        self.names.iter().find(|(own, _)| *own == slot).map_or("", |(_, name)| name)
    }

    pub fn rule(&self, rule: &Rule) -> String {
        let demand = match &rule.demand {
            Demand::Claim(Claim::Among(expr, values)) => self.among(expr, values),
            Demand::Claim(claim) => self.claim(claim),
            Demand::Balanced(var) => {
                let outer: Vec<Expr> = (0..rule.over.len()).map(Expr::Index).collect();
                format!("{} is balanced", self.value(*var, &outer))
            }
            Demand::Route(route) => self.route(route),
            Demand::Distinct(families) => {
                let family = |key: &[Expr]| match key {
                    [only] => self.expr(only),
                    _ => format!("({})", self.list(key)),
                };
                let keys: Vec<String> = families.iter().map(|own| family(&own.key)).collect();
                let outer =
                    self.names.iter().take(rule.over.len()).filter(|(_, name)| !name.is_empty());
                let each: String = outer.map(|(_, name)| format!(" for each {name}")).collect();
                format!("{} are distinct{each}", keys.join(", "))
            }
            Demand::Graph(property) => self.graph(*property),
        };
        let is_whole = |binder: &&Binder| {
            let end =
                |last: &Expr| (last.split_offset().0.and_then(Expr::as_var), last.split_offset().1);
            let ends = (binder.first.split_offset().1, end(&binder.last));
            self.shape.loops.iter().any(|own| (own.first.split_offset().1, end(&own.last)) == ends)
        };
        let range = |own: &Binder| {
            format!(
                " ({} <= {} <= {})",
                self.expr(&own.first),
                self.index(own.slot),
                self.expr(&own.last)
            )
        };
        let along = rule.families().iter().flat_map(|family| &family.along);
        let demand = demand
            + &rule
                .over
                .iter()
                .chain(along)
                .filter(|own| !is_whole(own))
                .map(range)
                .collect::<String>();
        match rule.guard.as_slice() {
            [] => demand,
            conditions => format!("if {}, then {demand}", self.joined(conditions, " and ")),
        }
    }

    fn graph(&self, property: Property) -> String {
        let graph = self.shape.graph.as_ref().expect("a rule about the graph has found it");
        let kind = match property {
            Property::Tree => "tree",
            Property::Connected => "connected graph",
            Property::Forest => "forest",
            Property::Acyclic => "DAG",
            Property::DegreeAtMost(most) => {
                return format!("the degree of each vertex is at most {most}");
            }
        };
        let [vertices, edges] =
            [graph.vertex_count(), graph.row_count(self.shape)].map(|own| self.expr(&own));
        format!("the graph is a {kind} with {vertices} vertices and {edges} edges")
    }

    fn route(&self, route: &Route) -> String {
        let letter = |&code: &i128| written(self.shape, self.shape.vars[route.grid].kind, code);
        let [from, to] = route.ends.each_ref().map(|cell| match cell {
            Cell::Holding(code) => letter(code),
            Cell::At(place) => format!("({})", self.list(place)),
        });
        let walls: Vec<String> = route.walls.iter().map(letter).collect();
        format!("{from} can reach {to} without passing {}", walls.join(", "))
    }

    fn kind(&self, expr: &Expr) -> Option<Kind> {
        expr.as_var().map(|var| self.shape.vars[var].kind)
    }

    fn among(&self, expr: &Expr, values: &[i128]) -> String {
        let values = listed(self.shape, self.kind(expr).unwrap_or(Kind::Integer), values);
        format!("{} is one of {values}", self.expr(expr))
    }

    fn joined(&self, claims: &[Claim], word: &str) -> String {
        let part = |claim: &Claim| match claim {
            Claim::All(_) | Claim::Any(_) => format!("({})", self.claim(claim)),
            _ => self.claim(claim),
        };
        claims.iter().map(part).collect::<Vec<_>>().join(word)
    }

    fn claim(&self, claim: &Claim) -> String {
        match claim {
            Claim::Compare(left, relation, right) => {
                let side = |own: &Expr, other: &Expr| match (own.as_number(), self.kind(other)) {
                    (Some(value), Some(kind)) => written(self.shape, kind, value),
                    _ => self.expr(own),
                };
                let sign = match relation {
                    Relation::Less => "<",
                    Relation::AtMost => "<=",
                    Relation::Equal => "=",
                    Relation::Unequal => "!=",
                };
                format!("{} {sign} {}", side(left, right), side(right, left))
            }
            Claim::Among(expr, values) => {
                let kind = self.kind(expr).unwrap_or(Kind::Integer);
                let values: Vec<String> =
                    values.iter().map(|&own| written(self.shape, kind, own)).collect();
                format!("{} in {{{}}}", self.expr(expr), values.join(", "))
            }
            Claim::Prime(expr) => format!("{} is prime", self.expr(expr)),
            Claim::Not(claim) => format!("not ({})", self.claim(claim)),
            Claim::All(claims) => self.joined(claims, " and "),
            Claim::Any(claims) => self.joined(claims, " or "),
        }
    }

    fn list(&self, exprs: &[Expr]) -> String {
        exprs.iter().map(|expr| self.expr(expr)).collect::<Vec<_>>().join(", ")
    }

    pub fn value(&self, var: VarId, subscripts: &[Expr]) -> String {
        let own = &self.shape.vars[var];
        let is_shown = |(id, _): &(&usize, &Expr)| self.shape.loops[**id].role != Role::Block;
        let shown = own.loops.iter().zip(subscripts).filter(is_shown);
        let is_length = own.kind == Kind::Length;
        // The label of `x_1` is one more subscript.
        let mut name = own.name.trim_matches('|').split('_').map(String::from);
        let head = name.next().expect("a split has a part");
        let shown = shown.map(|(_, subscript)| self.expr(subscript).replace(' ', ""));
        let text = match name.chain(shown).collect::<Vec<_>>().join(",") {
            text if text.is_empty() => head,
            text if text.len() == 1 => format!("{head}_{text}"),
            text => format!("{head}_{{{text}}}"),
        };
        if is_length { format!("|{text}|") } else { text }
    }

    pub fn expr(&self, expr: &Expr) -> String {
        let precedence = |expr: &Expr| match expr {
            Expr::Binary(Op::Add | Op::Sub, ..) => 1,
            Expr::Binary(Op::Mul | Op::Mod, ..) | Expr::Sum(..) => 2,
            Expr::Binary(Op::Pow, ..) => 3,
            _ => 4,
        };
        let operand = |inner: &Expr, least: i32| match self.expr(inner) {
            text if precedence(inner) < least => format!("({text})"),
            text => text,
        };
        match expr {
            Expr::Number(value) => value.to_string(),
            Expr::Index(slot) => self.index(*slot).into(),
            Expr::Value(var, subscripts) => self.value(*var, subscripts),
            Expr::Binary(op, left, right) => match (op, right.as_number()) {
                (Op::Add, Some(step @ ..0)) => {
                    format!("{} - {}", operand(left, 1), step.unsigned_abs())
                }
                (Op::Add, _) => format!("{} + {}", operand(left, 1), operand(right, 1)),
                (Op::Sub, _) => format!("{} - {}", operand(left, 1), operand(right, 2)),
                (Op::Mul, _) => format!("{} * {}", operand(left, 2), operand(right, 3)),
                (Op::Mod, _) => format!("{} mod {}", operand(left, 3), operand(right, 3)),
                (Op::Pow, _) => match self.expr(right) {
                    power if power.len() == 1 => format!("{}^{power}", operand(left, 4)),
                    power => format!("{}^{{{power}}}", operand(left, 4)),
                },
                (Op::Div, _) => format!("floor({} / {})", operand(left, 2), operand(right, 3)),
                (Op::Min, _) => format!("min({}, {})", self.expr(left), self.expr(right)),
                (Op::Max, _) => format!("max({}, {})", self.expr(left), self.expr(right)),
                (Op::Gcd, _) => format!("gcd({}, {})", self.expr(left), self.expr(right)),
            },
            Expr::Abs(inner) => format!("|{}|", self.expr(inner)),
            Expr::Sum(binder, term) => match self.index(binder.slot) {
                "" => format!("sum({})", self.expr(term)),
                index => {
                    let [first, last] = [&binder.first, &binder.last].map(|end| self.expr(end));
                    format!("\\sum_{{{index}={first}}}^{{{last}}} {}", operand(term, 2))
                }
            },
            Expr::Holds(claim) => format!("[{}]", self.claim(claim)),
        }
    }
}
