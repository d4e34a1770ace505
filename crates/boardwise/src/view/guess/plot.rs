//! A sequence as points: the given values, and a few predicted ones.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::Lang;
use crate::board::{Cell, Size};
use crate::formula::Formula;
use crate::guess::Values;
use crate::picture::{Grid, Key, Look, Mark, Scene, Shape, Tone};
use crate::view::formula::abridge;

const PLOTTED: usize = 20;
const PREDICTED: usize = 4;
const HEIGHT: u64 = 12;
/// A point labels its row only if it lies this near the row's middle.
const NEAR: f64 = 0.3;

/// How values become heights.
struct Scale<'a> {
    least: &'a IBig,
    most: &'a IBig,
    rows: u64,
    is_logarithmic: bool,
}

impl<'a> Scale<'a> {
    fn new(values: &'a [IBig]) -> Option<Self> {
        let (least, most) = (values.iter().min()?, values.iter().max()?);
        let rows = u64::try_from(most - least).map_or(HEIGHT, |range| range.min(HEIGHT - 1) + 1);
        Some(Self { least, most, rows, is_logarithmic: (most - least).bit_len() > 16 })
    }

    fn level(&self, value: &IBig) -> f64 {
        if !self.is_logarithmic {
            (value - self.least).to_f64().value()
        } else if value.bit_len() > 1000 {
            // Too large for a float, but its length is its logarithm.
            value.bit_len() as f64 * value.signum().to_f64().value()
        } else {
            value.to_f64().value().asinh() / std::f64::consts::LN_2
        }
    }

    /// In rows from the bottom.
    fn height(&self, value: &IBig) -> f64 {
        let span = (self.level(self.most) - self.level(self.least)).max(1e-9);
        (self.level(value) - self.level(self.least)) / span * (self.rows - 1) as f64
    }
}

/// The first given values; with a formula, also those in their gaps and a few beyond.
fn points(given: &Values, formula: Option<&Formula>) -> (Vec<i64>, Vec<IBig>) {
    let Some(formula) = formula else {
        let first = given.cells.iter().take(PLOTTED + PREDICTED);
        return first.map(|(at, value)| (at[0], value.clone())).unzip();
    };
    let (first, stride) = (given.indices(0)[0].max(formula.first(0)), given.stride(0));
    let count = given.cells.len().min(PLOTTED) + PREDICTED;
    let indices = (0..count as i64).map_while(|step| first.checked_add(step.checked_mul(stride)?));
    let budget = crate::Budget::default();
    let mut evaluator = formula.modest_evaluator(&budget);
    indices.map_while(|n| Some((n, evaluator.value(&[n]).ok()?))).unzip()
}

pub fn sequence(scene: &mut Scene, given: &Values, formula: Option<&Formula>, lang: Lang) {
    let (indices, values) = points(given, formula);
    let Some(scale) = Scale::new(&values) else { return };

    let given_mark = Mark::new('o', Shape::Disc, Tone::BLUE);
    let predicted_mark = Mark::new('?', Shape::Disc, Tone::ORANGE);
    let size = Size { rows: scale.rows, cols: values.len() as u64 };
    let mut grid = Grid::new(Look::Plot, Cell::default(), size);
    grid.row_labels = vec![String::new(); scale.rows as usize];
    let mut nearest = vec![NEAR; scale.rows as usize];
    // A column has room for two characters.
    let longest = indices.iter().map(|n| n.to_string().len() as u64).fold(1, u64::max);
    let label_every = (longest + 1).div_ceil(3);
    let is_given = |n: i64| given.cells.contains_key(&[n, 0, 0]);
    let drawn_given = indices.iter().filter(|&&n| is_given(n)).count();
    for ((col, n), value) in (0..).zip(indices).zip(&values) {
        let height = scale.height(value);
        let row = (height.round() as u64).min(scale.rows - 1);
        let lift = height - row as f64;
        let mark = if is_given(n) { &given_mark } else { &predicted_mark };
        grid.mark(Cell { row, col }, mark.clone());
        grid.lifts.push(lift);
        if lift.abs() < nearest[row as usize] {
            nearest[row as usize] = lift.abs();
            grid.row_labels[row as usize] = abridge(given.show(value));
        }
        let is_labelled = col % label_every == label_every / 3;
        grid.col_labels.push(if is_labelled { n.to_string() } else { String::new() });
    }
    if scale.is_logarithmic {
        grid.caption.push(say!(lang, "On a logarithmic scale", "로그 눈금"));
    }
    let all = given.cells.len();
    if drawn_given < all {
        grid.caption.push(say!(
            lang,
            "The first {drawn_given} of the {all} given values",
            "주어진 값 {all}개 중 처음 {drawn_given}개"
        ));
    }
    scene.draw([grid]);
    if drawn_given < values.len() {
        scene.legend([
            Key::mark(given_mark, say!(lang, "given", "주어진 값")),
            Key::mark(predicted_mark, say!(lang, "predicted", "예측한 값")),
        ]);
    }
}
