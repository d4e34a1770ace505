//! A formula in two variables as a table, with each value marked by its case.

use std::ops::RangeInclusive;

use super::json;
use crate::Lang;
use crate::board::{Cell, Size};
use crate::formula::{self, Expr, Formula};
use crate::picture::{Grid, Ground, Key, Look, Mark, Scene, Shape, Tone};

impl Formula {
    /// The arguments of a formula that is one minimum or maximum: each rules a region.
    fn rivals(&self) -> Option<&[Expr]> {
        match (self.cases.len(), &self.cases[0].value) {
            (1, Expr::Min(parts) | Expr::Max(parts)) => Some(parts),
            _ => None,
        }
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
        lang: Lang,
    ) {
        let (side, top): (Vec<i64>, Vec<i64>) = (side.rev().collect(), top.collect());
        let mut grid = Grid::new(
            Look::Table,
            Cell::default(),
            Size { rows: side.len() as u64, cols: top.len() as u64 },
        );
        let (down, across) = (&self.variables[0].name, &self.variables[1].name);
        grid.caption.push(say!(
            lang,
            "{down} down the side, {across} across the top",
            "세로는 {down}, 가로는 {across}"
        ));
        grid.row_labels = side.iter().map(i64::to_string).collect();
        grid.col_labels = top.iter().map(i64::to_string).collect();

        // The regions that appear, each with a letter in that order.
        let mut shown: Vec<usize> = Vec::new();
        let letter = |place: usize| char::from(b'a' + (place % 26) as u8);
        for (row, &n) in side.iter().enumerate().rev() {
            for (col, &m) in top.iter().enumerate() {
                let (Some(region), Ok(value)) = (self.region_at(&[n, m]), self.value(&[n, m]))
                else {
                    continue;
                };
                let place = shown.iter().position(|&seen| seen == region).unwrap_or_else(|| {
                    shown.push(region);
                    shown.len() - 1
                });
                let (cell, tone) = (Cell { row: row as u64, col: col as u64 }, Tone::Hue(place));
                let gap = if self.words.is_empty() { "" } else { " " };
                let text = self.abridge(&value) + gap;
                grid.mark(
                    cell,
                    Mark { tag: Some(letter(place)), ..Mark::new(text, Shape::Bare, tone) },
                );
                grid.lay(cell, Ground::Tinted(tone));
            }
        }
        scene.draw([grid]);
        for (place, region) in shown.into_iter().enumerate() {
            let mark = Mark::new(letter(place), Shape::Disc, Tone::Hue(place));
            scene.legend([Key::mark(mark, self.region_meaning(region, lang))]);
        }
    }

    pub(super) fn cases_json(&self) -> Vec<json::Case> {
        self.cases().into_iter().map(|(when, value)| json::Case { when, value }).collect()
    }

    /// A value short enough for a picture.
    pub(super) fn abridge(&self, value: &dashu_int::IBig) -> String {
        const LONGEST: usize = 12;
        match formula::show(value, &self.words) {
            text if text.chars().count() <= LONGEST => text,
            text if self.words.is_empty() => format!("~{}e{}", &text[..3], text.len() - 3),
            text => text.chars().take(LONGEST - 1).chain(['~']).collect(),
        }
    }
}
