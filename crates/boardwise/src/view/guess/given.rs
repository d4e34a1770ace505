//! The given values as a picture, in which people often see what the search cannot.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::plot;
use crate::Lang;
use crate::board::Cell;
use crate::guess::Values;
use crate::picture::{Ground, Key, Mark, Scene, Shape, Tone};
use crate::view::formula::{abridge, table};

/// Rows and columns: of numbers, and of outcomes that take one character each.
const MOST_NUMBERS: [usize; 2] = [16, 14];
const MOST_OUTCOMES: [usize; 2] = [32, 24];
const LETTERS: &str = ".#o+x*=%";

pub fn draw(values: &Values, lang: Lang) -> Scene {
    let mut scene = Scene::new(say!(lang, "The given values", "주어진 값"));
    match values.variables() {
        1 => plot::sequence(&mut scene, values, None, lang),
        _ => draw_table(&mut scene, values, lang),
    }
    scene
}

/// The different values, commonest first, if each can have a hue.
fn outcomes(values: &Values) -> Option<Vec<&IBig>> {
    let mut counts: BTreeMap<&IBig, usize> = BTreeMap::new();
    values.cells.values().for_each(|value| *counts.entry(value).or_default() += 1);
    let mut outcomes: Vec<&IBig> = counts.keys().copied().collect();
    outcomes.sort_by_key(|value| std::cmp::Reverse(counts[value]));
    (outcomes.len() <= Tone::HUES).then_some(outcomes)
}

fn draw_table(scene: &mut Scene, values: &Values, lang: Lang) {
    let outcomes = outcomes(values);
    let most = if outcomes.is_some() { MOST_OUTCOMES } else { MOST_NUMBERS };
    let [side, top] =
        [0, 1].map(|axis| values.indices(axis).into_iter().take(most[axis]).collect::<Vec<_>>());
    let mut grid = table([0, 1].map(|axis| &*values.names[axis]), &side, &top, lang);
    // A third variable is held at a value that is likely to be no special case.
    let third = *values.indices(2).iter().take(3).next_back().expect("values are never empty");
    grid.caption.extend(values.names.get(2).map(|name| format!("{name} = {third}")));

    let are_lettered =
        outcomes.iter().flatten().any(|value| values.show(value).chars().count() > 2);
    let mark = |value: &IBig| match outcomes.iter().flatten().position(|own| *own == value) {
        Some(place) if are_lettered => {
            Mark::new(&LETTERS[place..=place], Shape::Bare, Tone::Hue(place))
        }
        Some(place) => Mark::new(values.show(value), Shape::Bare, Tone::Hue(place)),
        None => Mark::bare(abridge(values.show(value))),
    };
    for (row, &n) in (0..).zip(side.iter().rev()) {
        for (col, &m) in (0..).zip(&top) {
            let (cell, own) = (Cell { row, col }, values.cells.get(&[n, m, third]).map(mark));
            let ground = |own: &Mark| {
                if own.tone == Tone::Ink { Ground::Open } else { Ground::Tinted(own.tone) }
            };
            grid.lay(cell, own.as_ref().map_or(Ground::Absent, ground));
            own.into_iter().for_each(|own| grid.mark(cell, own));
        }
    }
    scene.draw([grid]);
    if are_lettered {
        let keys = outcomes
            .iter()
            .flatten()
            .map(|value| Key::mark(mark(value), abridge(values.show(value))));
        scene.legend(keys);
    }
}
