//! Formulas as people write them.

use std::fmt;

use dashu_int::IBig;

use super::text::{self, Grip, Logic, Text};
use super::{Binary, Case, Condition, Expr, Formula, Linear, Scheme, Unary};
use crate::input::printable;

const LOGIC: Logic = Logic { and: ", ", equals: "=", chains: true };

impl Formula {
    /// Each case as text: when it applies (empty for always), and its value.
    pub fn cases(&self) -> Vec<(String, String)> {
        let cases = self.cases.iter();
        cases.map(|case| (self.text_of_conditions(&case.when), self.text_of(&case.value))).collect()
    }

    pub(super) fn text_of_conditions(&self, conditions: &[Condition]) -> String {
        text::conditions(conditions, &LOGIC, |expr| self.write(expr))
    }

    /// An expression in this formula's variables, with words in place of their indices.
    pub(crate) fn text_of(&self, expr: &Expr) -> String {
        let words = &self.words;
        let listed = |values: &[IBig]| {
            values.iter().map(|value| self.show(value)).collect::<Vec<_>>().join(", ")
        };
        if let Some(value) = expr.constant() {
            self.show(value)
        } else if words.is_empty() {
            self.write(expr).text
        } else if let Some(cycle) = self.cycle_of(expr) {
            format!("[{}][{} mod {}]", listed(&cycle), self.name(0), cycle.len())
        } else if let Expr::Cycle(entries, index) = expr {
            format!(
                "[{}][{}]",
                listed(entries),
                self.write(&Expr::Mod(index.clone(), entries.len() as u64)).text
            )
        } else {
            let all: Vec<IBig> = (0..words.len()).map(IBig::from).collect();
            format!("[{}][{}]", listed(&all), self.write(expr).text)
        }
    }

    /// One period from index 0, if a sequence of words is a short cycle, however it is written.
    fn cycle_of(&self, expr: &Expr) -> Option<Vec<IBig>> {
        if self.variables.len() > 1 {
            return None;
        }
        let longest = expr.size() + self.words.len();
        let values: Vec<IBig> =
            (0..4 * longest as i64).map(|n| expr.value(&[n, n]).ok()).collect::<Option<_>>()?;
        let length =
            (1..=longest).find(|&length| values[length..] == values[..values.len() - length])?;
        Some(values[..length].to_vec())
    }

    fn name(&self, variable: usize) -> String {
        printable(self.variables[variable].name.chars())
    }

    /// Letters that no variable has, for the formula itself and then for its other sequences.
    fn letters(&self) -> impl Iterator<Item = &str> {
        self.free(&["a", "u", "v", "w", "f", "g", "h", "p", "q", "r", "s", "t"])
    }

    fn free(&self, letters: &'static [&str]) -> impl Iterator<Item = &str> {
        let is_free =
            |letter: &&str| self.variables.iter().all(|variable| variable.name != *letter);
        letters.iter().copied().filter(is_free)
    }

    fn counter(&self) -> &str {
        self.free(&["i", "j", "l", "z"]).next().expect("there are more letters than variables")
    }

    /// Every expression in it, and in its inner sequences.
    fn all_parts(&self) -> Vec<&Expr> {
        let sides = self.cases.iter().flat_map(|case| case.when.iter().flat_map(Condition::sides));
        let values = self.cases.iter().map(|case| &case.value);
        let mut parts: Vec<&Expr> = values.chain(sides).flat_map(Expr::parts).collect();
        for part in parts.clone() {
            if let Expr::Last(sequence, _) = part {
                parts.extend(sequence.parts());
            }
        }
        parts
    }

    fn definition(&self, name: &str, sequence: &Linear) -> String {
        let index = self.counter();
        let weighted = (1..)
            .zip(&sequence.coefficients)
            .map(|(back, weight)| weight.clone() * Expr::Earlier(back));
        let rule = weighted.fold(Expr::int(0), |sum, term| sum + term);
        let factor = |factor: &Expr| match factor {
            Expr::Earlier(back) => Text::atom(format!("{name}({index}-{back})")),
            _ => self.write(factor),
        };
        let rule = text::sum(rule.terms(), |term| text::product(term, "*", factor)).text;
        let first = given(name, 0, &sequence.initial, |term| self.write(term).text);
        format!("{first}, {name}({index}) = {rule}")
    }

    fn own_name(&self) -> &str {
        self.letters().next().expect("there are more letters than variables")
    }

    /// The other sequences that it refers to, each with its name.
    fn sequences(&self) -> Vec<(&Linear, String)> {
        let mut found: Vec<&Linear> = Vec::new();
        for part in self.all_parts() {
            if let Expr::Term(sequence, _) = part
                && **sequence != Linear::fibonacci()
                && !found.contains(&&**sequence)
            {
                found.push(sequence);
            }
        }
        let numbered = (1..).map(|number| format!("u{number}"));
        found.into_iter().zip(self.letters().skip(1).map(String::from).chain(numbered)).collect()
    }

    fn write(&self, expr: &Expr) -> Text {
        self.write_in(expr, None)
    }

    /// The `counter` is the variable of an inner sequence.
    fn write_in(&self, expr: &Expr, counter: Option<&str>) -> Text {
        let write = |expr: &Expr| self.write_in(expr, counter);
        let added = |name: &str, last: &Expr| {
            let index = self.counter();
            Text::atom(format!("sum({name}({index}), {index} = 1..{})", write(last).text))
        };
        let call = |name: &str| Text::call(name, expr.children().into_iter().map(write));
        let rounded = |how: &str, above: &Expr, below: Text| {
            Text::call(how, [Text::ratio(write(above), "/", below)])
        };
        let remainder = |above: &Expr, below: Text| Text {
            grip: Grip::Sum,
            ..Text::ratio(write(above), "mod", below)
        };
        match expr {
            Expr::Int(value) => Text::number(value),
            Expr::Var(index) => Text::atom(counter.map_or_else(|| self.name(*index), String::from)),
            Expr::Earlier(back) => {
                Text::atom(format!("{}({}-{back})", self.own_name(), self.name(0)))
            }
            Expr::Own(_) => call(self.own_name()),
            Expr::Sum(terms) => text::sum(terms, write),
            Expr::Product(_) => text::product(expr, "*", write),
            Expr::Floor(inner, by) => rounded("floor", inner, Text::atom(by.to_string())),
            Expr::Mod(inner, by) => remainder(inner, Text::atom(by.to_string())),
            Expr::Quotient(above, below) => Text::ratio(write(above), "/", write(below)),
            Expr::Power(base, exponent) => Text::power(write(base), "^", write(exponent)),
            Expr::Factorial(inner) => Text::atom(format!("{}!", write(inner).at_least(Grip::Atom))),
            Expr::Binomial(..) => call("C"),
            Expr::Min(_) => call("min"),
            Expr::Max(_) => call("max"),
            Expr::Cycle(entries, index) => {
                let place = remainder(index, Text::atom(entries.len().to_string())).text;
                Text::atom(format!("[{}][{place}]", text::list(entries.iter().map(Text::number))))
            }
            Expr::Term(sequence, index) => {
                let named = self.sequences().into_iter().find(|(own, _)| *own == &**sequence);
                Text::call(named.as_ref().map_or("fibonacci", |(_, name)| name), [write(index)])
            }
            Expr::Last(sequence, limit) => {
                let (term, limit) = (self.write_in(sequence, Some(self.counter())), write(limit));
                Text::atom(format!("last({}: {} <= {})", self.counter(), term.text, limit.text))
            }
            Expr::Unary(operator, inner) => match operator {
                Unary::Abs => call("abs"),
                Unary::Sqrt => Text::call("floor", [call("sqrt")]),
                Unary::Popcount => call("popcount"),
                Unary::LowBit => call("lowbit"),
                Unary::DivisorCount => call("divisors"),
                Unary::DivisorSum => call("sigma"),
                Unary::Totient => call("phi"),
                Unary::DivisorCounts => added("divisors", inner),
                Unary::DivisorSums => added("sigma", inner),
            },
            Expr::Binary(operator, one, other) => match operator {
                Binary::FloorDiv => rounded("floor", one, write(other)),
                Binary::CeilDiv => rounded("ceil", one, write(other)),
                Binary::Rem => remainder(one, write(other)),
                Binary::Gcd => call("gcd"),
                Binary::Lcm => call("lcm"),
                Binary::Xor => {
                    Text { grip: Grip::Sum, ..Text::power(write(one), " xor ", write(other)) }
                }
                Binary::And => {
                    Text { grip: Grip::Sum, ..Text::power(write(one), " and ", write(other)) }
                }
                Binary::Log => {
                    let name = match other.constant() {
                        Some(base) => format!("log{base}"),
                        None => format!("log_{}", write(other).at_least(Grip::Atom)),
                    };
                    Text::call("floor", [Text::call(&name, [write(one)])])
                }
            },
        }
    }

    /// The lines that give the rule, one for each case.
    fn rule_lines(&self) -> Vec<String> {
        let variables: Vec<String> =
            (0..self.variables.len()).map(|index| self.name(index)).collect();
        let is_named = variables.len() == 1 || self.scheme() != Scheme::Closed;
        let own = if is_named {
            format!("{}({}) = ", self.own_name(), variables.join(", "))
        } else {
            String::new()
        };
        let reduced = self.modulus.map_or(String::new(), |modulus| format!("  (mod {modulus})"));
        let cases = self.cases();
        if let [(when, value)] = &cases[..]
            && when.is_empty()
        {
            return vec![match self.initial.len() {
                0 => format!("{own}{value}{reduced}"),
                _ => {
                    format!("{own}{value}{reduced} for {} >= {}", variables[0], self.first_ruled())
                }
            }];
        }
        let label = |when: &str| if when.is_empty() { "else:".into() } else { format!("{when}:") };
        let width = cases.iter().map(|(when, _)| label(when).chars().count()).fold(0, usize::max);
        let line = |((when, value), case): (&(String, String), &Case)| {
            let reduced = if self.mark_of(&case.value).is_some() { "" } else { &reduced };
            format!("{:width$}  {own}{value}{reduced}", label(when))
        };
        cases.iter().zip(&self.cases).map(line).collect()
    }
}

fn given<T>(name: &str, first: i64, values: &[T], show: impl Fn(&T) -> String) -> String {
    let each = (first..).zip(values).map(|(n, value)| format!("{name}({n}) = {}", show(value)));
    each.collect::<Vec<_>>().join(", ")
}

/// A line for each case.
impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.rule_lines();
        if !self.initial.is_empty() {
            lines.insert(
                0,
                given(self.own_name(), self.first(0), &self.initial, |value| self.show(value)),
            );
        }
        lines.extend(
            self.sequences()
                .iter()
                .map(|(sequence, name)| format!("where {}", self.definition(name, sequence))),
        );
        if self.all_parts().iter().any(|part| matches!(part, Expr::Last(..))) {
            lines.push(format!("where last is the greatest such {} from 1, or 0", self.counter()));
        }
        if self.variables.len() > 1 && self.scheme() != Scheme::Closed {
            lines.push(format!("where {} is 0 outside the table", self.own_name()));
        }
        let is_named = |mark: &IBig| {
            self.show(mark) == mark.to_string()
                || self.cases.iter().any(|case| case.value.constant() == Some(mark))
        };
        let marks =
            (1..=self.marks.len()).map(|place| -IBig::from(place)).filter(|mark| !is_named(mark));
        lines.extend(marks.map(|mark| format!("where {mark} stands for {}", self.show(&mark))));
        if !self.domain.is_empty() {
            lines.push(format!("for {}", self.text_of_conditions(&self.domain)));
        }
        out.write_str(&lines.join("\n"))
    }
}
