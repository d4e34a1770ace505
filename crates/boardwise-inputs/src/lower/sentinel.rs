//! No row of an input may look like the line that ends it.

use crate::spec::{Fact, Part, Term};

pub fn kept_apart(layout: &[Part]) -> Option<Fact> {
    let start = layout.iter().position(|part| matches!(part, Part::Unwritten { .. }))?;
    let [Part::Repeat { index, body, .. }, sentinel @ ..] = &layout[start + 1..] else {
        return None;
    };
    let is_same = |(part, end): (&Part, &Part)| match (part, end) {
        (Part::Field { name, subscripts, .. }, Part::Literal(word)) => {
            let value = Term::Name(name.clone(), subscripts.clone());
            Some(Fact::equal(value.substitute(index, &Term::name("i")), Term::Quoted(word.clone())))
        }
        _ => None,
    };
    let facts: Vec<Fact> = body.iter().zip(sentinel).map_while(is_same).collect();
    (!facts.is_empty()).then(|| Fact::All(facts).denied())
}
