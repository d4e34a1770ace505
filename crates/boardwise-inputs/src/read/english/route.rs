//! "`S` can reach `G` without passing `#`."

use winnow::Parser;
use winnow::combinator::separated;

use super::letters::letter;
use crate::read::math::term;
use crate::read::parser::{Input, Parsed, attempt, eat, eat_any, expect_any, words};
use crate::spec::{Fact, Term};

pub fn route_sentence(input: &mut Input) -> Parsed<Fact> {
    let is_possible = [
        "there is|exists always? a|at least? one? path|way|route",
        "it is always? possible to get|go|move|walk|travel",
        "one|you can always? get|go|move|walk|travel",
    ];
    let ends = if eat_any(input, &is_possible) {
        (words("from"), cell, words("to"), cell)
            .map(|((), from, (), to)| [from, to])
            .parse_next(input)?
    } else {
        let one = cell(input)?;
        if eat(input, "can always? reach") {
            [one, cell(input)?]
        } else {
            expect_any(input, &["is always? reachable from", "can always? be reached from"])?;
            [cell(input)?, one]
        }
    };
    let walls = attempt(input, |input| {
        expect_any(
            input,
            &["without passing|crossing|entering through?", "that avoids", "avoiding"],
        )?;
        let wall = letter.map(|own| Term::Quoted(own.into()));
        separated(1.., wall, words(",|and|or")).parse_next(input)
    });
    Ok(Fact::Reaches { ends, walls: walls.unwrap_or_default() })
}

fn cell(input: &mut Input) -> Parsed<Term> {
    eat(input, "the? cell|square");
    let pair =
        attempt(input, |input| term.verify(|own| matches!(own, Term::Tuple(_))).parse_next(input));
    pair.map_or_else(|| letter(input).map(|own| Term::Quoted(own.into())), Ok)
}
