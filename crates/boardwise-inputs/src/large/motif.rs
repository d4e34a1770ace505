//! The patterns that a long list or a grid can have.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::keys;
use crate::generate::Interval;
use crate::generate::habit::{below, one_of, shuffle, spread_apart, within};
use crate::shape::is_prime;

/// A pattern of values. Letters count as their places in the alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Motif {
    Random,
    Top,
    Bottom,
    Middle,
    Rising,
    Falling,
    NearlySorted,
    Mountain,
    Alternating,
    Periodic,
    FewValues,
    Outlier,
    /// The least value and then the next, as when all that was pushed is popped.
    Halves,
    /// The three least values as a word that stands inside itself, as in `aaabcbcbc`.
    Nested,
    ThueMorse,
    /// One long corridor of the least value, between walls of the greatest.
    Winding,
    /// And the other way round.
    WindingOnTop,
    Primes,
    ManyDivisors,
    KeysOfCpp,
    KeysOfDict,
    KeysOfSet,
}

/// What the rules demand of a list.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub is_distinct: bool,
    /// Whether it must fall, if it must be sorted.
    pub order: Option<bool>,
}

impl Motif {
    /// The values of a grid, row after row. `None` if the span has no room for the pattern.
    pub(crate) fn values(
        self,
        random: &mut Rng,
        span: Interval,
        [rows, columns]: [usize; 2],
    ) -> Option<Vec<i128>> {
        let (count, width) = (rows * columns, span.high - span.low);
        let each = |value: &mut dyn FnMut(usize) -> i128| (0..count).map(value).collect::<Vec<_>>();
        let end = |is_top: bool| if is_top { span.high } else { span.low };
        // So far along the span as `place` is along the list.
        let along = |place: usize| match (width + 1).checked_mul(place as i128) {
            Some(product) => span.low + product / count as i128,
            None => span.low + width / count as i128 * place as i128,
        };
        let is_wall = |place: usize| {
            let (row, column) = (place / columns, place % columns);
            row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 }
        };
        let is_wide = width >= count as i128;
        Some(match self {
            Self::Random => each(&mut |_| within(random, span)),
            Self::Top | Self::Bottom => vec![end(self == Self::Top); count],
            Self::Middle => vec![span.low + width / 2; count],
            Self::Rising if is_wide => {
                let first = span.clamp(1).min(span.high + 1 - count as i128);
                each(&mut |place| first + place as i128)
            }
            Self::Rising => each(&mut { along }),
            Self::Falling if is_wide => each(&mut |place| span.high - place as i128),
            Self::Falling => each(&mut |place| along(count - 1 - place)),
            Self::NearlySorted => {
                let mut list = each(&mut { along });
                (0..count.div_ceil(100))
                    .for_each(|_| list.swap(below(random, count), below(random, count)));
                list
            }
            Self::Mountain => each(&mut |place| along(2 * place.min(count - 1 - place))),
            Self::Alternating => {
                each(&mut |place| end((place / columns + place % columns) % 2 == 1))
            }
            Self::Periodic => {
                let period = (count.isqrt() as i128).min(width + 1);
                each(&mut |place| span.low + place as i128 % period)
            }
            Self::FewValues => {
                let few = [(); 3].map(|()| within(random, span));
                each(&mut |_| one_of(random, &few))
            }
            Self::Outlier => each(&mut |place| end(place + 1 == count)),
            Self::Halves => {
                each(&mut |place| span.clamp(span.low + i128::from(2 * place >= count)))
            }
            Self::Nested if width < 2 => return None,
            Self::Nested => each(&mut |place| {
                span.low + place.checked_sub(count / 3).map_or(0, |past| 1 + past as i128 % 2)
            }),
            Self::ThueMorse => {
                each(&mut |place| span.clamp(span.low + i128::from(place.count_ones() % 2)))
            }
            Self::Winding | Self::WindingOnTop if rows < 3 => return None,
            Self::Winding => each(&mut |place| end(is_wall(place))),
            Self::WindingOnTop => each(&mut |place| end(!is_wall(place))),
            Self::Primes => {
                let primes = Some(greatest_primes(span, count)).filter(|own| !own.is_empty())?;
                each(&mut |place| primes[place % primes.len()])
            }
            Self::ManyDivisors => vec![many_divisors(span)?; count],
            Self::KeysOfCpp => keys::of_cpp(span, count)?,
            Self::KeysOfDict => keys::of_python_dict(span, count)?,
            Self::KeysOfSet => keys::of_python_set(span, count)?,
        })
    }

    /// Those values as the rules allow them, with whether they still have the pattern.
    pub(crate) fn arranged(
        self,
        random: &mut Rng,
        span: Interval,
        sides: [usize; 2],
        rules: Arrangement,
    ) -> (Vec<i128>, bool) {
        let Some(mut list) = self.values(random, span, sides) else {
            return (Self::Random.arranged(random, span, sides, rules).0, false);
        };
        let is_free = !rules.is_distinct && rules.order.is_none();
        let pattern = (!is_free && self != Self::Random).then(|| list.clone());
        if rules.is_distinct {
            // Each value keeps its rank. Equal ones are ranked at random, or else from the left.
            let mut places: Vec<usize> = (0..list.len()).collect();
            if matches!(self, Self::Random | Self::FewValues) {
                shuffle(random, &mut places);
            }
            places.sort_by_key(|&place| list[place]);
            let mut apart = list.clone();
            spread_apart(&mut apart, span);
            places.into_iter().zip(apart).for_each(|(place, value)| list[place] = value);
        }
        if let Some(is_falling) = rules.order {
            list.sort_unstable_by_key(|&value| if is_falling { -value } else { value });
        }
        let is_kept = pattern.is_none_or(|pattern| pattern == list);
        (list, is_kept)
    }
}

fn greatest_primes(span: Interval, count: usize) -> Vec<i128> {
    /// Enough to defeat a program that remembers its answers.
    const MOST: usize = 500;
    let candidates = span.low.max(2)..=span.high.min(u64::MAX.into());
    candidates.rev().filter(|&own| is_prime(own)).take(count.min(MOST)).collect()
}

/// The greatest multiple of the greatest superior highly composite number in the span.
fn many_divisors(span: Interval) -> Option<i128> {
    const FACTORS: [i128; 22] =
        [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2];
    let products = FACTORS.iter().scan(1, |product, factor| {
        *product *= factor;
        Some(*product)
    });
    let base = products.take_while(|&own| own <= span.high).last()?;
    Some(span.high / base * base).filter(|&own| span.contains(own))
}
