//! Formulas as people write them.

use std::fmt;

use dashu_int::IBig;

use super::text::{self, Grip, Logic, Text};
use super::{Binary, Condition, Expr, Formula, Linear, Scheme, Unary};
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
        let is_free =
            |letter: &&str| self.variables.iter().all(|variable| variable.name != *letter);
        ["a", "u", "v", "w", "f", "g", "h", "p", "q", "r", "s", "t"].into_iter().filter(is_free)
    }

    fn own_name(&self) -> &str {
        self.letters().next().expect("there are more letters than variables")
    }

    /// The other sequences that it refers to, each with its name.
    fn sequences(&self) -> Vec<(&Linear, String)> {
        let mut found: Vec<&Linear> = Vec::new();
        for part in self.cases.iter().flat_map(|case| case.value.parts()) {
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
        let write = |expr: &Expr| self.write(expr);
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
            Expr::Var(index) => Text::atom(self.name(*index)),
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
            Expr::Term(sequence, _) => {
                match self.sequences().into_iter().find(|(own, _)| *own == &**sequence) {
                    Some((_, name)) => call(&name),
                    None => call("fibonacci"),
                }
            }
            Expr::Unary(operator, _) => match operator {
                Unary::Abs => call("abs"),
                Unary::Sqrt => Text::call("floor", [call("sqrt")]),
                Unary::Popcount => call("popcount"),
                Unary::DivisorCount => call("divisors"),
                Unary::DivisorSum => call("sigma"),
                Unary::Totient => call("phi"),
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
        cases
            .iter()
            .map(|(when, value)| format!("{:width$}  {own}{value}{reduced}", label(when)))
            .collect()
    }
}

fn given(name: &str, first: i64, values: &[IBig], show: impl Fn(&IBig) -> String) -> String {
    let each = (first..).zip(values).map(|(n, value)| format!("{name}({n}) = {}", show(value)));
    each.collect::<Vec<_>>().join(", ")
}

fn definition(name: &str, sequence: &Linear) -> String {
    let weighted = (1..)
        .zip(&sequence.coefficients)
        .map(|(back, weight)| Expr::Int(weight.clone()) * Expr::Earlier(back));
    let rule = weighted.fold(Expr::int(0), |sum, term| sum + term);
    let write = |term: &Expr| {
        let (weight, [Expr::Earlier(back)]) = term.factors() else {
            unreachable!("each term is weighted")
        };
        Text::atom(match i8::try_from(&weight) {
            Ok(1) => format!("{name}(i-{back})"),
            Ok(-1) => format!("-{name}(i-{back})"),
            _ => format!("{weight}*{name}(i-{back})"),
        })
    };
    format!(
        "{}, {name}(i) = {}",
        given(name, 0, &sequence.initial, IBig::to_string),
        text::sum(rule.terms(), write).text
    )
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
                .map(|(sequence, name)| format!("where {}", definition(name, sequence))),
        );
        if self.scheme() == Scheme::Grid {
            lines.push(format!("where {} is 0 outside the table", self.own_name()));
        }
        let is_named =
            |mark: &IBig| self.cases.iter().any(|case| case.value.constant() == Some(mark));
        let marks =
            (1..=self.marks.len()).map(|place| -IBig::from(place)).filter(|mark| !is_named(mark));
        lines.extend(marks.map(|mark| format!("where {mark} stands for {}", self.show(&mark))));
        if !self.domain.is_empty() {
            lines.push(format!("for {}", self.text_of_conditions(&self.domain)));
        }
        out.write_str(&lines.join("\n"))
    }
}
