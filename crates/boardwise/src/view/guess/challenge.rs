//! How a formula fared against the brute force.

use super::spaced;
use crate::Lang;
use crate::guess::{Challenge, Refutation};
use crate::view::counted;
use crate::view::json::{self, Text};

impl Challenge {
    pub(super) fn describe(&self, names: &[String], lang: Lang) -> String {
        let table: Vec<String> =
            self.table.iter().map(|range| format!("{}..{}", range.start(), range.end())).collect();
        let reach: Vec<String> = names
            .iter()
            .zip(&self.reach)
            .map(|(name, reach)| format!("{name} = {reach}"))
            .collect();
        let (table, reach, survived) = (table.join(" "), reach.join(", "), self.survived);
        let inputs = counted(survived as u64, "input");
        let mut text = match survived {
            _ if self.is_complete => say!(
                lang,
                "It agrees with the brute force on every input of the ranges.",
                "범위 안의 모든 입력에서 완전 탐색과 답이 같습니다."
            ),
            0 => say!(
                lang,
                "It fits the table for {table}, and could be tried on no input beyond it.",
                "{table}의 표에 맞습니다. 표 밖의 입력으로는 시험하지 못했습니다."
            ),
            _ => say!(
                lang,
                "It fits the table for {table}, and survived {inputs} beyond it, up to {reach}.",
                "{table}의 표에 맞고, 표 밖의 입력 {survived}개({reach}까지)도 통과했습니다."
            ),
        };
        if let Some(modulus) = self.modulus {
            text += &say!(
                lang,
                " The answers wrap round, and the modulus {modulus} was solved for.",
                " 답이 어떤 수로 나눈 나머지여서 그 수도 구했습니다: {modulus}"
            );
        }
        text
    }

    pub(super) fn to_json(&self) -> json::Challenge {
        json::Challenge {
            table: self
                .table
                .iter()
                .map(|range| json::texts(&[*range.start(), *range.end()]))
                .collect(),
            survived: self.survived,
            reach: json::texts(&self.reach),
            is_complete: self.is_complete,
            modulus: self.modulus.map(Text),
        }
    }
}

impl Refutation {
    pub(super) fn describe(&self, lang: Lang) -> String {
        let (formula, at, answer) =
            (&self.formula, spaced(&self.at), super::short(&self.answer, lang));
        // A long list of first terms would hide the rule.
        let formula = formula.to_string();
        let formula =
            formula.lines().filter(|line| line.len() < 200).collect::<Vec<_>>().join("\n");
        let predicted = match &self.predicted {
            Some(value) => super::short(value, lang),
            None => say!(lang, "no value", "없음"),
        };
        let mut text = say!(
            lang,
            "This formula fitted the table, but for the input {at} it gives {predicted}, and the brute force {answer}.\n{formula}",
            "아래 식은 표에는 맞았지만 입력 {at}에서 틀렸습니다. 식의 값: {predicted}, 완전 탐색의 답: {answer}\n{formula}"
        );
        if self.is_overflow {
            text += &say!(
                lang,
                "\nThe two agree in their last 32 bits, so the brute force has probably overflowed.",
                "\n두 값의 마지막 32비트가 같으므로 완전 탐색에서 오버플로가 난 것 같습니다."
            );
        }
        text
    }

    pub(super) fn to_json(&self) -> json::Refuted {
        let Self { formula, at, predicted, answer, .. } = self.clone();
        json::Refuted { formula: formula.to_string(), at: json::texts(&at), predicted, answer }
    }
}
