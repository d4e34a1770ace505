//! A formula in two variables as a table, with each value marked by its case.

use std::ops::RangeInclusive;

use super::json;
use crate::Lang;
use crate::board::{Cell, Size};
use crate::formula::{Case, Expr, Formula};
use crate::picture::{Grid, Ground, Key, Look, Mark, Scene, Shape, Tone};

impl Formula {
    /// The arguments of a formula that is one minimum or maximum: each rules a region.
    fn rivals(&self) -> Option<&[Expr]> {
        let [Case { value: Expr::Min(parts) | Expr::Max(parts), .. }] = &self.cases[..] else {
            return None;
        };
        Some(parts)
    }

    fn region_at(&self, at: &[i64]) -> Option<usize> {
        let Some(parts) = self.rivals() else { return self.case_at(at).ok() };
        let value = self.cases[0].value.value(at);
        parts.iter().position(|part| part.value(at) == value)
    }

    fn region_meaning(&self, region: usize, lang: Lang) -> String {
        let case = match self.rivals() {
            Some(parts) => (String::new(), self.text_of(&parts[region])),
            None => self.cases().swap_remove(region),
        };
        match case {
            (when, value) if when.is_empty() => value,
            (when, value) => say!(lang, "{value}, for {when}", "{value} ({when}일 때)"),
        }
    }

    pub(super) fn draw_cases(
        &self,
        scene: &mut Scene,
        side: RangeInclusive<i64>,
        top: RangeInclusive<i64>,
        is_predicted: impl Fn(&[i64]) -> bool,
        lang: Lang,
    ) {
        let (mut side, top): (Vec<i64>, Vec<i64>) = (side.collect(), top.collect());
        let mut grid = table([0, 1].map(|axis| &*self.variables[axis].name), &side, &top, lang);
        side.reverse();
        // A third variable is held at a value that is likely to be no special case.
        let third = self
            .variables
            .get(2)
            .map(|third| (&third.name, (*third.range.end()).min(third.range.start() + 2)));
        if let Some((name, value)) = third {
            grid.caption.push(format!("{name} = {value}"));
        }

        let budget = crate::Budget::default();
        let mut evaluator = self.modest_evaluator(&budget);
        let mut entries = Vec::new();
        for (row, &n) in side.iter().enumerate().rev() {
            for (col, &m) in (0..).zip(&top) {
                let at: Vec<i64> =
                    [n, m].into_iter().chain(third.map(|(_, value)| value)).collect();
                if let (Some(region), Ok(value)) = (self.region_at(&at), evaluator.value(&at)) {
                    entries.push((
                        Cell { row: row as u64, col },
                        region,
                        abridge(self.show(&value)),
                        is_predicted(&at),
                    ));
                }
            }
        }

        // The regions that appear, each with a letter in that order if there are several.
        let mut shown: Vec<usize> = Vec::new();
        for &(_, region, ..) in &entries {
            if !shown.contains(&region) {
                shown.push(region);
            }
        }
        let letter =
            |place: usize| (shown.len() > 1).then_some(char::from(b'a' + (place % 26) as u8));
        let gap = if self.words.is_empty() || shown.len() == 1 { "" } else { " " };
        for (cell, region, text, is_predicted) in &entries {
            let place = shown.iter().position(|seen| seen == region).expect("it was listed");
            let tone = Tone::Hue(place);
            let (shape, ground) = match is_predicted {
                true => (Shape::Ring, Ground::Absent),
                false => (Shape::Bare, Ground::Tinted(tone)),
            };
            grid.mark(
                *cell,
                Mark { tag: letter(place), ..Mark::new(format!("{text}{gap}"), shape, tone) },
            );
            grid.lay(*cell, ground);
        }
        scene.draw([grid]);
        for (place, &region) in shown.iter().enumerate() {
            let meaning = self.region_meaning(region, lang);
            match letter(place) {
                Some(letter) => scene
                    .legend([Key::mark(Mark::new(letter, Shape::Disc, Tone::Hue(place)), meaning)]),
                None => scene.caption(meaning),
            }
        }
        if entries.iter().any(|&(.., is_predicted)| is_predicted) {
            let meaning = say!(
                lang,
                "predicted; the other values were given",
                "예측한 값. 나머지는 주어진 값"
            );
            scene.legend([Key::mark(Mark::new(' ', Shape::Ring, Tone::Ink), meaning)]);
        }
    }

    pub(super) fn cases_json(&self) -> Vec<json::Case> {
        self.cases().into_iter().map(|(when, value)| json::Case { when, value }).collect()
    }
}

/// A value short enough for a picture.
pub(super) fn abridge(text: String) -> String {
    const LONGEST: usize = 12;
    let is_number = text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    match text.chars().count() {
        ..=LONGEST => text,
        length if is_number => format!("~{}e{}", &text[..3], length - 3),
        _ => text.chars().take(LONGEST - 1).chain(['~']).collect(),
    }
}

/// An empty table, whose first row is drawn on top.
pub(super) fn table([down, across]: [&str; 2], side: &[i64], top: &[i64], lang: Lang) -> Grid {
    let size = Size { rows: side.len() as u64, cols: top.len() as u64 };
    let mut grid = Grid::new(Look::Table, Cell::default(), size);
    grid.caption.push(say!(
        lang,
        "{down} down the side, {across} across the top",
        "세로는 {down}, 가로는 {across}"
    ));
    grid.row_labels = side.iter().rev().map(i64::to_string).collect();
    grid.col_labels = top.iter().map(i64::to_string).collect();
    grid
}
