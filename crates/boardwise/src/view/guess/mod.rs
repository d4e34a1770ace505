//! Guesses and misses, put into words and pictures.

mod plot;

use serde_json::Value;

use super::counted;
use super::json::{self, Details};
use crate::guess::{Guess, Kind, Miss, Suspect};
use crate::picture::Scene;
use crate::{Certainty, Explanation, Lang};

impl Kind {
    fn name(self, lang: Lang) -> String {
        match self {
            Self::Periodic => say!(lang, "periodic", "주기 수열"),
            Self::Polynomial => say!(lang, "polynomial", "다항식"),
            Self::QuasiPolynomial => say!(lang, "quasi-polynomial", "준다항식"),
            Self::LinearRecurrence => say!(lang, "linear recurrence", "선형 점화식"),
            Self::Hypergeometric => say!(lang, "hypergeometric", "초기하 항"),
            Self::PolynomialRecurrence => say!(lang, "polynomial recurrence", "다항식 계수 점화식"),
            Self::Product => say!(lang, "product", "비율의 곱"),
            Self::Piecewise => say!(lang, "piecewise quasi-polynomial", "영역별 준다항식"),
        }
    }
}

impl Suspect {
    fn describe(&self, lang: Lang) -> String {
        let Self { given, expected, formula, .. } = self;
        let at = self.at.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        say!(
            lang,
            "Check the value at {at}: it is {given}, and if it were {expected} this formula would fit them all. \
             That is probably a bug in the program that made it.\n{formula}",
            "{at}의 값을 확인해 보세요. 주어진 값은 {given}이지만, {expected}(이)라면 아래 식이 모든 값에 맞습니다. \
             값을 만든 프로그램의 버그일 가능성이 높습니다.\n{formula}"
        )
    }

    fn to_json(&self) -> json::Suspect {
        let Self { at, given, expected, formula } = self.clone();
        json::Suspect { at: json::texts(&at), given, expected, formula }
    }
}

impl Miss {
    /// What was tried, and whether more values would help.
    pub fn describe(&self, lang: Lang) -> String {
        let (count, usable) = (self.count, self.usable);
        let given = counted(count as u64, "value");
        let tried = match self.is_table {
            true => say!(
                lang,
                "quasi-polynomials, with min and max, in regions cut by lines",
                "직선으로 나눈 영역별 준다항식과 그 최솟값·최댓값"
            ),
            false => say!(
                lang,
                "periods, polynomials, quasi-polynomials, linear recurrences, hypergeometric terms, recurrences with polynomial coefficients, and products",
                "주기, 다항식, 준다항식, 선형 점화식, 초기하 항, 다항식 계수 점화식, 비율의 곱"
            ),
        };
        let advice = match &self.suspect {
            Some(suspect) => suspect.describe(lang),
            None if usable < count && self.is_table => say!(
                lang,
                "Only the {usable} cells in the first rows and columns were fitted, so a later change of pattern is missed.",
                "앞쪽 행과 열의 {usable}칸에만 식을 맞추므로 그 뒤에서 바뀌는 규칙은 찾지 못합니다."
            ),
            None if usable < count => say!(
                lang,
                "Most kinds need consecutive indices, and the longest run has {usable}. Filling the gaps would help.",
                "대부분의 식에는 번호가 연속한 값이 필요한데, 가장 길게 이어진 값이 {usable}개입니다. 빈 값을 채우면 도움이 됩니다."
            ),
            None if self.is_close => say!(
                lang,
                "Something fits, but with too few values to spare to be believed. More values would help.",
                "맞는 식이 있기는 하지만 확인에 쓸 값이 부족해 믿을 수 없습니다. 값을 더 주면 도움이 됩니다."
            ),
            None if count < if self.is_table { 150 } else { 30 } => say!(
                lang,
                "That is few, so more values may help.",
                "값이 적은 편이므로 더 주면 찾을 수도 있습니다."
            ),
            None => say!(
                lang,
                "More values will help only if the formula is a long one.",
                "식이 아주 긴 경우가 아니라면 값을 더 주어도 찾기 어렵습니다."
            ),
        };
        say!(
            lang,
            "No formula fits the {given}. Tried: {tried}.\n{advice}",
            "값 {count}개에 맞는 식을 찾지 못했습니다. 시도한 것: {tried}.\n{advice}"
        )
    }

    /// The same for programs: a null `answer`, the `reason`, and any `suspect` value.
    pub fn to_json(&self, lang: Lang) -> Value {
        json::to_value(&json::Miss {
            answer: (),
            reason: [self.describe(lang)],
            suspect: self.suspect.as_ref().map(Suspect::to_json),
        })
    }
}

impl Guess {
    /// That it is a guess, and how many values fixed and confirmed it.
    pub fn evidence(&self, lang: Lang) -> String {
        let (kind, fixed, confirmed) =
            (self.kind.name(lang), self.fixed, self.values.cells.len() - self.fixed);
        let fixing = counted(fixed as u64, "value");
        say!(
            lang,
            "A guess, not a proof ({kind}): {fixing} fixed it, and {confirmed} more confirmed it.",
            "증명이 아닌 추측입니다({kind}). 값 {fixed}개로 식을 정했고, 나머지 {confirmed}개로 확인했습니다."
        )
    }

    /// Points to a given value without which a simpler formula would fit.
    pub fn warning(&self, lang: Lang) -> Option<String> {
        self.suspect.as_ref().map(|suspect| suspect.describe(lang))
    }

    /// The formula, with the sequence plotted or the table's regions coloured.
    pub fn explain(&self, lang: Lang) -> Explanation {
        let mut scene = Scene::new(say!(lang, "A guessed formula", "추측한 식"));
        if self.values.is_table {
            let span = |axis: usize, most: i64| {
                let range = &self.formula.variables[axis].range;
                *range.start()..=*range.end().min(&(range.start() + most - 1))
            };
            self.formula.draw_cases(&mut scene, span(0, 12), span(1, 14), lang);
        } else {
            self.formula.to_string().lines().for_each(|line| scene.caption(line.into()));
            plot::sequence(&mut scene, self, lang);
        }
        let details = Details::Guess {
            formula: self.formula.to_string(),
            cases: self.formula.cases_json(),
            kind: self.kind.name(Lang::English),
            fixed: self.fixed,
            confirmed: self.values.cells.len() - self.fixed,
            evidence: self.evidence(lang),
            suspect: self.suspect.as_ref().map(Suspect::to_json),
        };
        Explanation {
            answer: self.formula.to_string(),
            certainty: Certainty::Guess,
            scene,
            details,
        }
    }
}
