//! Guesses and misses, put into words and pictures.

mod challenge;
mod given;
mod miss;
mod plot;

use super::counted;
use super::json::{self, Details};
use crate::guess::{Challenge, Guess, Kind, Reading, Suspect, Values};
use crate::input::quote;
use crate::picture::Scene;
use crate::{Certainty, Explanation, Lang};

/// A table is drawn this far past its values.
const PREDICTED_LINES: i64 = 2;

/// As a program reads it.
pub(super) fn spaced(at: &[i64]) -> String {
    at.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

/// A value that fits into a sentence.
fn short(value: &str, lang: Lang) -> String {
    match value.chars().count() {
        ..=40 => value.into(),
        digits => say!(lang, "a value of {digits} characters", "{digits}자짜리 값"),
    }
}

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
            Self::Expression => say!(lang, "short expression", "짧은 식"),
            Self::Conditions => say!(lang, "expressions with conditions", "조건이 붙은 식"),
            Self::Sum => say!(lang, "running sum", "누적 합"),
            Self::Halves => say!(lang, "recurrence on halves", "절반으로 줄이는 점화식"),
            Self::InTurns => say!(lang, "sequences in turn", "번갈아 나오는 수열"),
            Self::Composed => say!(lang, "function of a simpler number", "더 간단한 수의 함수"),
            Self::Separable => say!(lang, "sum or product of sequences", "수열의 합 또는 곱"),
            Self::Neighbours => say!(lang, "recurrence on neighbours", "이웃한 칸의 점화식"),
            Self::Previous => say!(lang, "expression of the value before", "바로 앞 값의 식"),
            Self::Along => say!(lang, "recurrence along one side", "한 방향의 점화식"),
            Self::Binomials => say!(lang, "sum of binomials", "이항계수의 합"),
            Self::Stairs => say!(lang, "polynomial on growing stairs", "길어지는 구간별 다항식"),
            Self::Slope => say!(lang, "irrational slope", "무리수 기울기"),
            Self::Rare => say!(lang, "places of a rare outcome", "드문 결과의 위치"),
            Self::Borders => say!(lang, "borders between outcomes", "결과 사이의 경계"),
            Self::Periods => say!(lang, "a period for each line", "줄마다 다른 주기"),
        }
    }
}

impl Values {
    /// How the text was read, if it could have been read in another way.
    pub fn reading(&self, lang: Lang) -> Option<String> {
        let [before, after] = &self.frame;
        let framed = quote(&format!("{before}…{after}"));
        let frame = (!before.is_empty() || !after.is_empty()).then(|| {
            say!(
                lang,
                "Every value is written as {framed}.",
                "모든 값이 {framed} 꼴로 적혀 있습니다."
            )
        });
        [self.layout(lang), frame].into_iter().flatten().reduce(|one, other| one + " " + &other)
    }

    /// Whether a layout or an offset would change how the text was read.
    pub fn has_open_layout(&self) -> bool {
        !matches!(
            self.reading,
            None | Some(Reading::Named { .. } | Reading::TwoRows | Reading::Line { .. })
        )
    }

    fn layout(&self, lang: Lang) -> Option<String> {
        let count = self.cells.len();
        Some(match self.reading.as_ref()? {
            Reading::List { first } => say!(
                lang,
                "Read as one list of {count} values, from index {first}.",
                "값 {count}개로 된 목록 하나로 읽었습니다. 첫 번호는 {first}입니다."
            ),
            Reading::Columns(1) => say!(
                lang,
                "Read as rows of an index and its value.",
                "줄마다 번호와 그 값이 있는 것으로 읽었습니다."
            ),
            Reading::Columns(indices) => say!(
                lang,
                "Read as rows of {indices} indices and their value.",
                "줄마다 번호 {indices}개와 그 값이 있는 것으로 읽었습니다."
            ),
            Reading::Table { first } => say!(
                lang,
                "Read as a table without headings, whose rows n and columns m count from {first}.",
                "머리글이 없는 표로 읽었습니다. 행 n과 열 m은 {first}부터 셉니다."
            ),
            Reading::Triangle { first } => say!(
                lang,
                "Read as a triangle, whose rows n and columns m count from {first}.",
                "삼각형으로 읽었습니다. 행 n과 열 m은 {first}부터 셉니다."
            ),
            Reading::Headed => say!(
                lang,
                "Read as a table whose first row and first column are headings.",
                "첫 행과 첫 열이 머리글인 표로 읽었습니다."
            ),
            Reading::CountedRows { first } => say!(
                lang,
                "Read as a table whose rows have no labels, and count from {first}.",
                "행 번호가 적혀 있지 않은 표로 읽었습니다. 행은 {first}부터 셉니다."
            ),
            Reading::CountedColumns { first } => say!(
                lang,
                "Read as labelled rows, whose columns count from {first}.",
                "번호가 붙은 행들로 읽었습니다. 열은 {first}부터 셉니다."
            ),
            Reading::Named { indices, value, unused } => {
                let listed = |names: &[String]| {
                    names.iter().map(|own| quote(own)).collect::<Vec<_>>().join(", ")
                };
                let (indices, value, others) = (listed(indices), quote(value), listed(unused));
                let mut text = say!(
                    lang,
                    "Read the column {value} as a function of {indices}.",
                    "{value} 열을 {indices}의 함수로 읽었습니다."
                );
                if !unused.is_empty() {
                    text += &say!(
                        lang,
                        " Left out: {others}. To choose a column, name it 'value'.",
                        " 뺀 열: {others}. 다른 열을 고르려면 그 열의 이름을 'value'로 바꾸세요."
                    );
                }
                text
            }
            Reading::TwoRows => say!(
                lang,
                "Read as a row of indices, with their values below it.",
                "윗줄은 번호, 아랫줄은 그 값으로 읽었습니다."
            ),
            Reading::Line { name, index, .. } => say!(
                lang,
                "Read as a sequence in {}, as {name} is always {index}.",
                "{name}의 값이 늘 {index}이므로 {}에 대한 수열로 읽었습니다.",
                self.names[0]
            ),
        })
    }
}

impl Guess {
    /// That it is a guess, how many values fixed and confirmed it, and the bits for and against it.
    /// Then how it fared against a brute force, or else the input that would test it best.
    pub fn evidence(&self, lang: Lang) -> String {
        let challenge = self.challenge.as_ref().map(|own| own.describe(&self.values.names, lang));
        let test = challenge.or_else(|| self.best_test(lang));
        test.into_iter().fold(self.weight(lang), |weight, test| weight + "\n" + &test)
    }

    fn best_test(&self, lang: Lang) -> Option<String> {
        let (at, value) = self.test.as_ref()?;
        let (at, value) = (spaced(at), short(value, lang));
        Some(say!(
            lang,
            "The input {at} would test it best: the formula predicts {value}.",
            "입력 {at}에서 확인해 보는 것이 가장 좋습니다. 이 식이 예측하는 값: {value}"
        ))
    }

    fn weight(&self, lang: Lang) -> String {
        let kind = self.kind.name(lang);
        let json::Bits { held, spent } = self.bits_json();
        if self.is_candidate && held < spent {
            return say!(
                lang,
                "A candidate that lacks evidence ({kind}): the values that bear on it hold {held} bits, and finding it spent {spent}.",
                "근거가 부족한 후보입니다({kind}). 이 식을 뒷받침하는 값의 정보량은 {held}비트인데, 식을 찾는 데 {spent}비트가 들었습니다."
            );
        } else if self.is_candidate {
            return say!(
                lang,
                "A candidate that lacks evidence ({kind}): the pattern may change just beyond these values.",
                "근거가 부족한 후보입니다({kind}). 주어진 값 바로 너머에서 규칙이 바뀔 수 있습니다."
            );
        }
        if self.challenge.is_some() {
            return say!(lang, "A guess, not a proof ({kind}).", "증명이 아닌 추측입니다({kind}).");
        }
        let (fixed, confirmed) = (self.fixed, self.confirmed());
        let fixing = counted(fixed as u64, "value");
        say!(
            lang,
            "A guess, not a proof ({kind}): {fixing} fixed it, and {confirmed} more confirmed it, with {} bits to spare.",
            "증명이 아닌 추측입니다({kind}). 값 {fixed}개로 식을 정했고, 나머지 {confirmed}개로 확인했습니다. 근거에는 {}비트의 여유가 있습니다.",
            held - spent
        )
    }

    fn confirmed(&self) -> usize {
        self.values.cells.len().saturating_sub(self.fixed)
    }

    /// Rounded so that the comparison of the two stays as it was.
    fn bits_json(&self) -> json::Bits {
        let spent = self.evidence.spent.round() as i64;
        json::Bits { held: spent + self.evidence.surplus().floor() as i64, spent }
    }

    /// Points to a given value without which a simpler formula would fit.
    pub fn warning(&self, lang: Lang) -> Option<String> {
        self.suspect.as_ref().map(|suspect| suspect.describe(lang))
    }

    /// The formula, with the sequence plotted or the table's regions coloured.
    pub fn explain(&self, lang: Lang) -> Explanation {
        let mut scene = Scene::new(say!(lang, "A guessed formula", "추측한 식"));
        if self.values.variables() > 1 {
            let span = |axis: usize, most: i64| {
                let range = &self.formula.variables[axis].range;
                let last_given = *self.values.indices(axis).last().expect("values are never empty");
                let first = self.values.indices(axis)[0];
                let last = last_given.saturating_add(PREDICTED_LINES).min(first + most - 1);
                first..=last.min(*range.end())
            };
            let is_predicted = |at: &[i64]| {
                !self.values.cells.contains_key(&[
                    at[0],
                    at[1],
                    at.get(2).map_or(0, |&third| third),
                ])
            };
            self.formula.draw_cases(&mut scene, span(0, 12), span(1, 14), is_predicted, lang);
        } else {
            self.formula.to_string().lines().for_each(|line| scene.caption(line.into()));
            plot::sequence(&mut scene, &self.values, Some(&self.formula), lang);
        }
        let details = Details::Guess {
            formula: self.formula.to_string(),
            cases: self.formula.cases_json(),
            kind: self.kind.name(Lang::English),
            fixed: self.fixed,
            confirmed: self.confirmed(),
            evidence: self.evidence(lang),
            bits: self.bits_json(),
            is_candidate: self.is_candidate,
            reading: self.values.reading(lang),
            suspect: self.suspect.as_ref().map(Suspect::to_json),
            test_at: self.test.as_ref().map(|(at, _)| json::texts(at)),
            predicted: self.test.as_ref().map(|(_, value)| value.clone()),
            challenge: self.challenge.as_ref().map(Challenge::to_json),
        };
        Explanation {
            answer: self.formula.to_string(),
            certainty: Certainty::Guess,
            scene,
            details,
        }
    }
}
