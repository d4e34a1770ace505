//! Formulas that contests are full of. A small table may show too little of one to fit it.
//!
//! An argument of a minimum or maximum stays on one side of the table, so only such formulas are
//! kept. Each of about 220 is evaluated until a cell crosses it. Tested through
//! `small_tables_are_written_as_a_person_would`.

use std::cmp::Ordering;

use super::grid::Table;
use super::piece::Piece;
use crate::formula::Expr;
use crate::guess::quasi::{Quasi, Sample};

/// Rows and columns that may be exceptions.
const MARGIN: usize = 2;
/// Beyond this many, a formula is kept only if it fits most of the table.
const MOST_KEPT: usize = 12;
const LEAST_MEETINGS: usize = 6;
/// How many values the choice of a stock formula counts as.
const PARAMETERS: usize = 3;
const MOST_DIVISOR: u8 = 4;
/// Shifts run this far each way, and up to the divisor if that is further.
const SHIFT_REACH: i64 = 2;
/// The weights of n and m in the linear formulas.
const WEIGHTS: [[i64; 2]; 9] =
    [[1, 0], [0, 1], [1, 1], [2, 0], [0, 2], [2, 1], [1, 2], [1, -1], [-1, 1]];

/// Those that bound the table from above or below, and meet it often.
pub fn bounds(table: &Table) -> Vec<Piece> {
    let inner: Vec<&Sample> = table.cells.iter().filter(|cell| is_inner(table, cell.at)).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    for expr in formulas() {
        let is_never = |side: Ordering| {
            inner
                .iter()
                .all(|cell| expr.value(&cell.at).is_ok_and(|own| own.cmp(cell.value) != side))
        };
        if !is_never(Ordering::Less) && !is_never(Ordering::Greater) {
            continue;
        }
        let piece = Piece::new(Quasi { expr, parameters: PARAMETERS }, table);
        let meetings = piece.sides.iter().filter(|side| side.is_eq()).count();
        let fits_most = 2 * meetings > table.cells.len();
        let is_wanted = fits_most || (meetings >= LEAST_MEETINGS && pieces.len() < MOST_KEPT);
        if is_wanted && pieces.iter().all(|known| known.sides != piece.sides) {
            pieces.push(piece);
        }
    }
    pieces
}

/// An axis that is no longer than the margin has none.
fn is_inner(table: &Table, at: [i64; 2]) -> bool {
    (0..2).all(|axis| table.axes[axis].get(MARGIN).is_none_or(|&first| first <= at[axis]))
}

/// The simplest first.
fn formulas() -> Vec<Expr> {
    let n = || Expr::Var(0);
    let m = || Expr::Var(1);
    let mut all = Vec::new();
    for divisor in 1..=MOST_DIVISOR {
        let floor = |above: Expr, shift: i64| (above + Expr::int(shift)).floor(divisor.into());
        for shift in -SHIFT_REACH..=i64::from(divisor).max(SHIFT_REACH) {
            for [down, across] in WEIGHTS {
                all.push(floor(Expr::int(down) * n() + Expr::int(across) * m(), shift));
            }
        }
        // Rounded down, and rounded up.
        for shift in [0, i64::from(divisor) - 1] {
            all.push(floor(n() * m(), shift));
            all.push(floor(n(), shift) * floor(m(), shift));
        }
    }
    all.sort_by_key(Expr::size);
    all
}
