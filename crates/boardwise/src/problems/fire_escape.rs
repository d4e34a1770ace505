//! 14945, the fire escape.

use super::{Field, Meaning, Spec, Witness};
use crate::math::binomial;
use crate::walk::Routes;

pub(super) const SPEC: Spec = Spec {
    number: 14945,
    name: "fire-escape",
    korean_name: "불장난",
    fields: &[Field { name: "n", meaning: Meaning::Rows, judge_range: 2..=100 }],
    most_cases: None,
    seconds: 1,
    megabytes: 128,
    sample: "4",
    answer: |case| ways(case[0]).to_string(),
    witness: |case| Witness::FireEscape(Proof::new(case[0])),
};

pub const MODULUS: u64 = 10_007;
/// Up to this height every pair of routes is listed.
const ALL_PAIRS: u64 = 4;
pub const TALLEST: u64 = 6;
const SAMPLES: usize = 5;

fn ways(rows: u64) -> u64 {
    binomial::modulo(2 * rows - 2, &[rows - 1], MODULUS).expect("a small prime is never refused")[0]
}

/// Every pair of routes, straight from the rules: a bit of `choices` is one person's one step.
fn pairs(rows: u64) -> impl Iterator<Item = Routes> {
    let route = move |choices: u64| -> Vec<i64> {
        (0..rows).map(|row| (choices & ((1 << row) - 1)).count_ones().into()).collect()
    };
    (0..1u64 << (2 * rows - 2))
        .map(move |choices| vec![route(choices >> (rows - 1)), route(choices)])
        .filter(|pair| (1..pair[0].len()).all(|row| pair[0][row] != pair[1][row]))
}

/// `d[i][k]`, the ways to be k apart on row i, for i from 2.
pub fn distances(rows: usize) -> Vec<Vec<u64>> {
    let mut d = vec![vec![0; rows + 1]; rows + 1];
    d[2][1] = 2;
    for i in 3..=rows {
        for k in 1..i {
            d[i][k] = 2 * d[i - 1][k] + d[i - 1][k - 1] + d[i - 1][k + 1];
        }
    }
    d
}

/// `d[row][apart]` under the modulus, for a row from 2 to 10^18. It is the reflection argument, for
/// the walks that end at one height.
pub fn distance(row: u64, apart: u64) -> u64 {
    let choose = |ups: u64| match ups <= 2 * row - 3 {
        true => binomial::modulo(2 * row - 3, &[ups], MODULUS)
            .expect("a small prime is never refused")[0],
        false => 0,
    };
    2 * (choose(row - 2 + apart) + MODULUS - choose(row - 1 + apart)) % MODULUS
}

/// The count, with pairs of routes listed straight from the rules.
pub struct Proof {
    pub rows: u64,
    pub ways: u64,
    /// Cut off after [`TALLEST`] rows.
    pub pairs: Vec<Routes>,
    pub is_complete: bool,
}

impl Proof {
    fn new(rows: u64) -> Self {
        let all: Vec<Routes> = pairs(rows.min(TALLEST)).collect();
        let is_complete = rows <= ALL_PAIRS;
        let spread = |index: usize| all[all.len() * (2 * index + 1) / (2 * SAMPLES + 1)].clone();
        let pairs = if is_complete { all.clone() } else { (0..SAMPLES).map(spread).collect() };
        Self { rows, ways: ways(rows), pairs, is_complete }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closed_form_and_the_table_agree_with_listing_every_pair() {
        let d = distances(10);
        for rows in 2..=10 {
            let mut apart = vec![0; 11];
            for pair in pairs(rows) {
                apart[pair[0].last().unwrap().abs_diff(*pair[1].last().unwrap()) as usize] += 1;
            }
            assert_eq!(apart, d[rows as usize]);
            assert_eq!(ways(rows), apart.iter().sum::<u64>() % MODULUS);
        }
        assert_eq!(ways(1), pairs(1).count() as u64);
    }

    #[test]
    fn lucas_agrees_with_the_recurrence_past_the_modulus() {
        let mut d = vec![0, 2, 0, 0];
        for rows in 2..=MODULUS + 200 {
            if rows <= 100 || rows % 50 == 4 || rows > MODULUS {
                assert_eq!(ways(rows), d.iter().sum::<u64>() % MODULUS, "{rows}");
                assert_eq!([1, 2, 3].map(|apart| distance(rows, apart)), d[1..4], "{rows}");
            }
            let next = d.windows(3).map(|near| (near[0] + 2 * near[1] + near[2]) % MODULUS);
            d = [0].into_iter().chain(next).chain([0, 0]).collect();
        }
    }
}
