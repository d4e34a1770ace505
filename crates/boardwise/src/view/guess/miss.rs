//! Why there is no formula, and what to try next.

use serde_json::Value;

use crate::Lang;
use crate::guess::{Guess, Miss, Suspect};
use crate::picture::Scene;
use crate::view::counted;
use crate::view::json::{self, Text};

/// Fewer values than this, for each number of variables, leave most formulas without evidence.
const FEW: [usize; 3] = [30, 100, 300];
/// For a search in the OEIS.
const SOUGHT_TERMS: usize = 12;
const LONGEST_SOUGHT: usize = 20;

impl Suspect {
    pub(super) fn describe(&self, lang: Lang) -> String {
        let Self { given, expected, formula, .. } = self;
        let at = super::spaced(&self.at);
        say!(
            lang,
            "Check the value at {at}: it is {given}, and if it were {expected} this formula would fit them all. \
             That is probably a bug in the program that made it.\n{formula}",
            "{at}의 값을 확인해 보세요. 주어진 값은 {given}인데, 그 자리에 {expected}만 넣으면 아래 식이 모든 값에 맞습니다. \
             값을 만든 프로그램의 버그일 가능성이 높습니다.\n{formula}"
        )
    }

    pub(super) fn to_json(&self) -> json::Suspect {
        let Self { at, given, expected, formula, .. } = self.clone();
        json::Suspect { at: json::texts(&at), given, expected, formula: formula.to_string() }
    }
}

impl Guess {
    fn candidate_json(&self) -> json::Candidate {
        let test = self.test.as_ref();
        json::Candidate {
            formula: self.formula.to_string(),
            bits: self.bits_json(),
            test_at: test.map(|(at, _)| json::texts(at)),
            predicted: test.map(|(_, value)| value.clone()),
        }
    }
}

impl Miss {
    /// What was tried, the best candidate if there is one, and whether more values would help.
    pub fn describe(&self, lang: Lang) -> String {
        let count = self.values.cells.len();
        let given = counted(count as u64, "value");
        let tried = match self.values.variables() {
            1 => say!(
                lang,
                "periods, polynomials, recurrences, binomials, recurrences on halves, running sums, growing stairs, and short expressions with conditions",
                "주기, 다항식, 점화식, 이항계수, 절반으로 줄이는 점화식, 누적 합, 길어지는 구간, 조건이 붙은 짧은 식"
            ),
            _ => say!(
                lang,
                "polynomials by region, binomials, recurrences like Pascal's, sums and products of sequences, the borders and periods of games, and short expressions with conditions",
                "영역별 다항식, 이항계수, 파스칼 삼각형 같은 점화식, 수열의 합과 곱, 게임의 경계와 주기, 조건이 붙은 짧은 식"
            ),
        };
        let enough = match self.candidate {
            Some(_) => say!(lang, " with enough evidence", "근거가 충분한 "),
            None => String::new(),
        };
        say!(
            lang,
            "No formula fits the {given}{enough}.\n{}\nTried: {tried}.",
            "값 {count}개에 맞는 {enough}식을 찾지 못했습니다.\n{}\n시도한 것: {tried}.",
            self.advice(lang)
        )
    }

    fn advice(&self, lang: Lang) -> String {
        let (usable, count, variables) =
            (self.usable, self.values.cells.len(), self.values.variables());
        if let Some(suspect) = &self.suspect {
            return suspect.describe(lang);
        } else if let Some(refutation) = &self.refutation {
            return refutation.describe(lang);
        }
        match (self.unstated_modulus, &self.candidate) {
            (Some(Some(modulus)), _) => say!(
                lang,
                "The terms look reduced modulo {modulus}. Give that modulus.",
                "항들이 어떤 수로 나눈 나머지 같고, 나누는 수는 {modulus}일 듯합니다. 이 수를 지정해 보세요."
            ),
            (Some(None), _) => say!(
                lang,
                "The terms grow and then scatter, so they look reduced by a modulus. Give it.",
                "항들이 커지다가 흩어지는 것으로 보아 어떤 수로 나눈 나머지 같습니다. 나누는 수를 지정해 보세요."
            ),
            (None, Some(candidate)) => {
                format!("{}\n{}", candidate.formula, candidate.evidence(lang))
            }
            _ if usable < count && variables == 1 => say!(
                lang,
                "Most kinds need consecutive indices, and the longest run has {usable}. Filling the gaps may help.",
                "대부분의 식에는 번호가 연속한 값이 필요한데, 가장 길게 이어진 값이 {usable}개입니다. 빈 값을 채우면 찾을 수도 있습니다."
            ),
            _ if variables == 1 && self.values.words.is_empty() => {
                let terms =
                    self.values.cells.values().take(SOUGHT_TERMS).map(|own| own.to_string());
                let terms: Vec<String> =
                    terms.take_while(|own| own.len() <= LONGEST_SOUGHT).collect();
                say!(
                    lang,
                    "More values help only with a long recurrence or period. Many sequences have no formula, but a name: https://oeis.org/search?q={}",
                    "긴 점화식이나 긴 주기가 아니라면 값을 더 주어도 찾기 어렵습니다. 식은 없어도 이름이 있는 수열이 많으니 찾아보세요: https://oeis.org/search?q={}",
                    terms.join(",")
                )
            }
            _ if count < FEW[variables - 1] && self.values.source.is_none() => say!(
                lang,
                "That is few, so more values may help.",
                "값이 적은 편이므로 더 주면 찾을 수도 있습니다."
            ),
            _ => say!(
                lang,
                "More values are unlikely to help. A picture of them may show the pattern.",
                "값을 더 주어도 찾기 어렵습니다. 그림으로 보면 규칙이 보일 수도 있습니다."
            ),
        }
    }

    /// The given values as a plot or a table.
    pub fn scene(&self, lang: Lang) -> Scene {
        super::given::draw(&self.values, lang)
    }

    /// Whether the terms look reduced by a modulus that was not given.
    pub fn looks_reduced(&self) -> bool {
        self.suspect.is_none() && self.unstated_modulus.is_some()
    }

    /// The same for programs: a null `answer`, the `reason`, and any `suspect` value or `candidate`.
    pub fn to_json(&self, lang: Lang) -> Value {
        json::to_value(&json::Miss {
            answer: (),
            reason: [self.describe(lang)],
            suspect: self.suspect.as_deref().map(Suspect::to_json),
            refuted: self.refutation.as_ref().map(|own| own.to_json()),
            candidate: self.candidate.as_deref().map(Guess::candidate_json),
            likely_modulus: self.unstated_modulus.flatten().map(Text),
        })
    }
}
