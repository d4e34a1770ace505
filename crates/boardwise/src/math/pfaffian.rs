//! Pfaffians of skew-symmetric matrices of even order, in O(n³) steps.
//!
//! Adding a multiple of one row and column to another keeps the Pfaffian, and a swap negates it. It
//! is tested through `walk`, by `every_method_agrees_with_enumeration`, with composite moduli too.

use dashu_int::IBig;

use super::fault::Result;
use super::modular::{inverse, mul, sub};
use crate::Budget;
use crate::budget::Stage;

fn swap<T>(matrix: &mut [Vec<T>], one: usize, other: usize) {
    matrix.swap(one, other);
    matrix.iter_mut().for_each(|row| row.swap(one, other));
}

/// Fraction-free elimination: every entry stays a Pfaffian of a submatrix, so each division is
/// exact.
pub fn exact(mut a: Vec<Vec<IBig>>, budget: &Budget) -> Result<IBig> {
    let order = a.len();
    let mut previous = IBig::ONE;
    let mut is_negated = false;
    for top in (0..order).step_by(2) {
        let next = top + 1;
        let Some(pivot) = (next..order).find(|&col| !a[top][col].is_zero()) else {
            return Ok(IBig::ZERO);
        };
        swap(&mut a, next, pivot);
        is_negated ^= pivot != next;
        for i in next + 1..order {
            budget.step(Stage::Eliminating, top, order)?;
            for j in i + 1..order {
                a[i][j] = (&a[top][next] * &a[i][j] - &a[top][i] * &a[next][j]
                    + &a[top][j] * &a[next][i])
                    / &previous;
                a[j][i] = -&a[i][j];
            }
        }
        previous = std::mem::take(&mut a[top][next]);
    }
    Ok(if is_negated { -previous } else { previous })
}

/// Where a pivot has no inverse, Euclid's algorithm on whole rows clears the entry instead.
pub fn modulo(mut a: Vec<Vec<u64>>, modulus: u64, budget: &Budget) -> Result<u64> {
    let order = a.len();
    let mut pfaffian = 1 % modulus;
    for top in (0..order).step_by(2) {
        budget.step(Stage::Eliminating, top, order)?;
        let next = top + 1;
        for col in next + 1..order {
            while a[top][col] != 0 {
                let times = match inverse(a[top][next], modulus) {
                    Some(inverse) => mul(a[top][col], inverse, modulus),
                    // A pivot of 0 takes nothing away, and is swapped out below.
                    None => a[top][col].checked_div(a[top][next]).unwrap_or(0),
                };
                for other in (top..order).filter(|&other| other != col) {
                    a[other][col] =
                        sub(a[other][col], mul(times, a[other][next], modulus), modulus);
                    a[col][other] = sub(0, a[other][col], modulus);
                }
                if a[top][col] != 0 {
                    swap(&mut a, next, col);
                    pfaffian = sub(0, pfaffian, modulus);
                }
            }
        }
        pfaffian = mul(pfaffian, a[top][next], modulus);
    }
    Ok(pfaffian)
}
