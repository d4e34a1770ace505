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
        // A third variable is held at a value that is likely to be no special case.
        let third = self
            .variables
            .get(2)
            .map(|third| (&third.name, (*third.range.end()).min(third.range.start() + 2)));
        if let Some((name, value)) = third {
            grid.caption.push(format!("{name} = {value}"));
        }
        grid.row_labels = side.iter().map(i64::to_string).collect();
        grid.col_labels = top.iter().map(i64::to_string).collect();

        let budget = crate::Budget::default();
        let mut evaluator = self.modest_evaluator(&budget);
        // The regions that appear, each with a letter in that order.
        let mut shown: Vec<usize> = Vec::new();
        let letter = |place: usize| char::from(b'a' + (place % 26) as u8);
        for (row, &n) in side.iter().enumerate().rev() {
            for (col, &m) in top.iter().enumerate() {
                let at: Vec<i64> =
                    [n, m].into_iter().chain(third.map(|(_, value)| value)).collect();
                let (Some(region), Ok(value)) = (self.region_at(&at), evaluator.value(&at)) else {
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
        match self.show(value) {
            text if text.chars().count() <= LONGEST => text,
            text if text == value.to_string() => format!("~{}e{}", &text[..3], text.len() - 3),
            text => text.chars().take(LONGEST - 1).chain(['~']).collect(),
        }
    }
}
