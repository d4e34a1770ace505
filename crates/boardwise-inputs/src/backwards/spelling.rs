//! The laws of a text's letters: which kinds may stand first, inside and last, and that none repeats.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::marks::Mark;
use crate::generate::habit::one_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Class {
    Lower,
    Upper,
    Digit,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Position {
    First,
    Inside,
    Last,
}

pub fn mark_of(position: Position, letter: u8) -> Mark {
    let class = match letter {
        b'a'..=b'z' => Class::Lower,
        b'A'..=b'Z' => Class::Upper,
        b'0'..=b'9' => Class::Digit,
        _ => Class::Other,
    };
    Mark::Letter(position, class)
}

pub fn marks(text: &[u8]) -> impl Iterator<Item = Mark> {
    let ends = [(Position::First, text.first()), (Position::Last, text.last())];
    let ends = ends.into_iter().filter_map(|(position, own)| Some(mark_of(position, *own?)));
    let mut is_inside = [false; 256];
    let inside = text.get(1..text.len().saturating_sub(1)).into_iter().flatten();
    inside.for_each(|&own| is_inside[usize::from(own)] = true);
    let inside = (0..=u8::MAX).filter(move |&own| is_inside[usize::from(own)]);
    let repeats = (1..text.len()).any(|place| text[..place].contains(&text[place]));
    ends.chain(inside.map(|own| mark_of(Position::Inside, own)))
        .chain(repeats.then_some(Mark::RepeatedLetter))
}

/// Replaces the letters that break a law by others among `options`, or drops them if all are used.
pub fn respell(random: &mut Rng, text: &mut Vec<u8>, options: &[u8], laws: &FxHashSet<Mark>) {
    if laws.contains(&Mark::RepeatedLetter) {
        let mut spare = options.to_vec();
        spare
            .retain(|&own| !text.contains(&own) && !laws.contains(&mark_of(Position::Inside, own)));
        let mut seen = FxHashSet::default();
        let once = |own: u8| if seen.insert(own) { Some(own) } else { spare.pop() };
        *text = std::mem::take(text).into_iter().filter_map(once).collect();
    }
    let Some(last) = text.len().checked_sub(1) else { return };
    for (position, place) in [(Position::Last, last), (Position::First, 0)] {
        let is_lawful = |own: &u8| !laws.contains(&mark_of(position, *own));
        if !is_lawful(&text[place]) && options.iter().any(is_lawful) {
            text[place] =
                one_of(random, &Vec::from_iter(options.iter().copied().filter(is_lawful)));
        }
    }
}
