//! A format that goes on to the end of the input, or to a sentinel.

use crate::read::names::Names;
use crate::spec::{Part, Term};

/// The rows whose count the format does not give run to the end. If there are none, all of the
/// format is repeated.
pub fn run_to_the_end(layout: &mut Vec<Part>, names: &mut Names, sentinel: &[String], line: usize) {
    let is_uncounted = |(place, part): (usize, &Part)| match part {
        Part::Repeat { last, .. } => {
            let count = last.split_offset().0?.bare_name().filter(|name| !names.has(name))?;
            Some((place, count.to_owned()))
        }
        _ => None,
    };
    let (place, name) = layout.iter().enumerate().find_map(is_uncounted).unwrap_or_else(|| {
        let name = names.unused("T");
        let (first, last, body) = (Term::Number(1), Term::name(&name), std::mem::take(layout));
        layout.push(Part::Repeat { index: "#block".into(), first, last, body, line });
        (0, name)
    });
    names.0.insert(name.clone(), 0);
    layout.insert(place, Part::Unwritten { name, line });
    if !sentinel.is_empty() && !layout.iter().any(|part| matches!(part, Part::Literal(_))) {
        layout.extend(sentinel.iter().cloned().map(Part::Literal).chain([Part::EndLine]));
    }
}
