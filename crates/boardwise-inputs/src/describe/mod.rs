//! Writes a shape back in the notation, so that a user can see how a description was read, and
//! save that to correct it.

mod format;
mod writer;

use crate::generate::Space;
use crate::shape::{Claim, Expr, Kind, LARGEST_VALUE, Rule, Shape, Var, VarId, write_value};
use crate::spec::{Answers, Fate, Ledger, Topic};
use writer::Writer;

/// How a description was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The lines of the input.
    pub format: Vec<String>,
    /// The range or alphabet of each name, and then the other rules.
    pub constraints: Vec<String>,
}

/// A description of the same problem, in which what was not read is still to be restated.
pub fn restated(reading: &Reading, ledger: &Ledger, answers: &Answers) -> String {
    let said = |is_wanted: fn(&Fate) -> bool| {
        let entries = ledger.entries().iter().filter(move |own| is_wanted(&own.fate));
        entries.map(|own| own.sentence.text.as_str())
    };
    let mut lines: Vec<&str> = said(|fate| *fate == Fate::Read(Topic::Limits)).collect();
    lines.push("Input");
    lines.extend(reading.format.iter().map(String::as_str));
    lines.push("Constraints");
    lines.extend(reading.constraints.iter().map(String::as_str));
    lines.extend(said(|fate| matches!(fate, Fate::Unread(_))));

    let mut of_output: Vec<&str> =
        said(|fate| matches!(fate, Fate::Read(Topic::Answers | Topic::SeveralAnswers))).collect();
    if answers.has_integers && answers.tolerance.is_some() {
        of_output.push("Print an integer too.");
    }
    lines.extend((!of_output.is_empty()).then_some("Output"));
    lines.into_iter().chain(of_output).map(|line| format!("{line}\n")).collect()
}

pub fn reading(space: &Space) -> Reading {
    let shape = &space.shape;
    let is_named = |&var: &VarId| !is_literal(shape, var) && !shape.is_tag(var);
    let named = || (0..shape.vars.len()).filter(is_named);
    let is_open_ended = shape.vars.iter().any(|var| var.kind == Kind::Count);
    let ending = is_open_ended.then(|| "The input ends at the end of the file.".into());
    let others = shape
        .rules
        .iter()
        .filter(|own| own.sentence.is_some() && !own.is_implied && !space.is_plain(own));
    Reading {
        format: format::format(shape),
        constraints: (ending.into_iter())
            .chain(named().filter_map(|var| range(space, var)))
            .chain(named().filter_map(|var| decimal_places(shape, var)))
            .chain(others.map(|own| rule(shape, own)))
            .collect(),
    }
}

pub fn rule(shape: &Shape, rule: &Rule) -> String {
    match rule.claim() {
        Some(Claim::Among(letter @ Expr::Value(var, _), letters))
            if is_letters(shape, *var)
                && *letter == shape.each_value(*var)
                && rule.guard.is_empty()
                && rule.over == shape.binders(*var) =>
        {
            choices(shape, *var, letters)
        }
        _ => Writer::of_rule(shape, rule).rule(rule),
    }
}

/// Whether it is text of the format, which is named after itself.
fn is_literal(shape: &Shape, var: VarId) -> bool {
    let Var { name, kind, .. } = &shape.vars[var];
    matches!(shape.listed(var), Some(&[only]) if written(shape, *kind, only).trim_matches('`') == name)
}

fn choices(shape: &Shape, var: VarId, values: &[i128]) -> String {
    let verb = if is_letters(shape, var) { "consists of" } else { "is one of" };
    format!("{} {verb} {}", element_name(shape, var), listed(shape, shape.vars[var].kind, values))
}

fn decimal_places(shape: &Shape, var: VarId) -> Option<String> {
    let Kind::Decimal { places, is_padded } = shape.vars[var].kind else { return None };
    let bound = if is_padded { "exactly" } else { "at most" };
    Some(format!("{} has {bound} {places} decimal places", element_name(shape, var)))
}

/// `A_i`, or `|S_i|`; and for the letters of a string, `S_i`.
pub fn element_name(shape: &Shape, var: VarId) -> String {
    let writer = Writer::for_binders(shape, &shape.binders(var));
    let Expr::Value(_, mut subscripts) = shape.each_value(var) else {
        unreachable!("it is a value")
    };
    subscripts.truncate(subscripts.len() - usize::from(is_letters(shape, var)));
    writer.value(var, &subscripts)
}

fn is_letters(shape: &Shape, var: VarId) -> bool {
    var > 0 && shape.vars[var - 1].kind == Kind::Length
}

fn range(space: &Space, var: VarId) -> Option<String> {
    let shape = &space.shape;
    let (name, kind) = (element_name(shape, var), shape.vars[var].kind);
    if let Some(values) = &space.traits[var].choices {
        return Some(choices(shape, var, values));
    }
    let span = space.bounds[var];
    let is_given = kind == Kind::Length && !space.traits[var].is_counter;
    if is_given && span.low == span.high {
        return Some(format!("{name} = {}", span.low));
    }
    let [low, high] = [span.low, span.high]
        .map(|end| (end.abs() <= LARGEST_VALUE).then(|| written(shape, kind, end)));
    let sides: Vec<String> = [low, Some(name), high].into_iter().flatten().collect();
    (sides.len() > 1 && !is_given).then(|| sides.join(" <= "))
}

fn written(shape: &Shape, kind: Kind, value: i128) -> String {
    let mut text = String::new();
    write_value(shape, kind, value, &mut text);
    if kind == Kind::Symbol { format!("`{text}`") } else { text }
}

fn listed(shape: &Shape, kind: Kind, values: &[i128]) -> String {
    let run = |run: &[i128]| match run {
        [first, _, _, .., last] if kind == Kind::Symbol => {
            format!("{} to {}", written(shape, kind, *first), written(shape, kind, *last))
        }
        _ => run.iter().map(|&value| written(shape, kind, value)).collect::<Vec<_>>().join(", "),
    };
    let is_next = |one: &i128, next: &i128| one + 1 == *next && *next <= char::MAX as i128;
    values.chunk_by(is_next).map(run).collect::<Vec<_>>().join(", ")
}
