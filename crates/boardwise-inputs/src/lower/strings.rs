//! Rules about a string or a grid as a whole.

use super::names::Declared;
use super::scope::Scope;
use crate::shape::{
    Cell, Claim, Demand, Kind, Relation, Role, Route, Rule, Shape, VarId, is_bracket,
};
use crate::spec::Term;

/// For each of the strings or grids that the last `within` loops of `var` make.
fn rule(shape: &Shape, var: VarId, within: usize, sentence: usize, demand: Demand) -> Rule {
    let mut over = shape.binders(var);
    over.truncate(over.len() - within);
    Rule { over, guard: Vec::new(), demand, sentence: Some(sentence), is_implied: false }
}

pub fn balanced(declared: &mut Declared, sentence: usize, string: &Term) -> Option<Rule> {
    let scope = Scope::new(declared);
    let is_usual = |index: &Term| index.bare_name().is_some_and(|name| name == "i");
    let is_each = !matches!(string, Term::Name(_, at) if !at.iter().all(is_usual));
    let var = scope.declaration(string).filter(|_| scope.is_string(string) && is_each)?.var;
    // Of other letters, the word means something else.
    let has_brackets = |letters: &[i128]| letters.iter().copied().any(is_bracket);
    (declared.shape.listed(var).is_none_or(has_brackets))
        .then(|| rule(&declared.shape, var, 1, sentence, Demand::Balanced(var)))
}

/// The grid is the only value in two lists. Unless they are named, its walls are `#`, or
/// else the letter that its ends do not hold.
pub fn route(
    declared: &mut Declared,
    sentence: usize,
    ends: &[Term; 2],
    walls: &[Term],
) -> Option<Rule> {
    let shape = &declared.shape;
    let is_grid = |&var: &VarId| {
        matches!(shape.vars[var].loops[..], [.., rows, cells]
            if shape.loops[rows].role == Role::List && shape.loops[cells].role != Role::Block)
    };
    let [grid] = (0..shape.vars.len()).filter(is_grid).collect::<Vec<_>>()[..] else { return None };
    let code = |term: &Term| match shape.vars[grid].kind {
        Kind::Symbol => shape
            .code(&term.to_string())
            .filter(|own| shape.listed(grid).is_some_and(|letters| letters.contains(own))),
        _ => term.to_string().parse().ok(),
    };
    let usual = Term::Quoted("#".into());
    let walls = match walls {
        [] => vec![code(&usual).or_else(|| other_than_fixed(shape, grid))?],
        named => named.iter().map(code).collect::<Option<_>>()?,
    };
    let letters = ends.each_ref().map(code);

    let loops = &shape.vars[grid].loops;
    let outer: Vec<_> = loops[..loops.len() - 2].iter().map(|&id| ("#case".into(), id)).collect();
    let mut scope = Scope::in_layout(declared, &outer);
    let mut cell = |end: usize| match &ends[end] {
        Term::Tuple(pair) => match &pair[..] {
            [row, column] => {
                Some(Cell::At([scope.whole_number(row)?, scope.whole_number(column)?]))
            }
            _ => None,
        },
        _ => letters[end].map(Cell::Holding),
    };
    let route = Route { grid, ends: [cell(0)?, cell(1)?], walls };
    Some(rule(&declared.shape, grid, 2, sentence, Demand::Route(route.into())))
}

/// Of a grid's two letters, the one that no rule puts in a cell.
fn other_than_fixed(shape: &Shape, grid: VarId) -> Option<i128> {
    let fixed = |rule: &Rule| match rule
        .claim()
        .filter(|_| rule.over.is_empty() && rule.guard.is_empty())?
    {
        Claim::Compare(cell, Relation::Equal, letter) if cell.as_var() == Some(grid) => {
            letter.as_number()
        }
        Claim::Among(cell, letters) if cell.as_var() == Some(grid) && letters.len() == 1 => {
            Some(letters[0])
        }
        _ => None,
    };
    let fixed: Vec<i128> = shape.rules.iter().filter_map(fixed).collect();
    let letters = shape.listed(grid).filter(|own| own.len() == 2)?;
    match letters.iter().filter(|own| !fixed.contains(own)).collect::<Vec<_>>()[..] {
        [&wall] => Some(wall),
        _ => None,
    }
}
