//! A contest problem: the judge's output for any input, and the proof that `explain` gives.

use boardwise::picture::Figure;
use boardwise::problems::Problem;
use boardwise::view::problems::rules;
use boardwise::{Lang, say};
use serde::Serialize;

use crate::reply::{Result, Summary};
use crate::request::Request;

const FIRST_INPUT: &str = "3 10";

#[derive(Serialize)]
pub struct Reply {
    #[serde(flatten)]
    summary: Summary,
    fields: Fields,
    rules: String,
    format: String,
    output: String,
    proof: Figure,
}

#[derive(Serialize)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
}

/// The way from a puzzle's view to this one.
#[derive(Serialize)]
pub struct Link {
    label: String,
    number: String,
    input: String,
}

impl Link {
    /// `is_contest` says whether the puzzle on the page is that problem's own.
    pub fn new(problem: Problem, input: String, is_contest: bool, lang: Lang) -> Self {
        let number = problem.number().to_string();
        let own = match is_contest {
            true => String::new(),
            false => say!(lang, ", with its standard moves and board", ", 기본 이동과 기본 판"),
        };
        let label = say!(
            lang,
            "The original problem, {number}{own}: the judge's answer, and its proof →",
            "원래 문제({number}번{own})의 정답과 증명 보기 →"
        );
        Self { label, number, input }
    }
}

pub fn show(request: &Request) -> Result<Reply> {
    let lang = request.lang;
    let problem = request.read("number", str::parse::<Problem>)?;
    // What the reader has typed stays. An example gives way, and so does the input that the page opens with.
    let typed = request.text("input").trim();
    let is_example = |other: &Problem| other.sample().trim() == typed;
    let is_own = !(typed.is_empty() || typed == FIRST_INPUT || Problem::ALL.iter().any(is_example));
    let sample = (request.has("sample") && !is_own).then(|| problem.sample());
    let input = sample.as_deref().unwrap_or(request.text("input"));
    let cases = request.read("input", |_| problem.read(input))?;
    let answers: Vec<String> = cases.iter().map(|case| problem.answer(case)).collect();
    let explanation = problem.explain(&cases[0], lang).expect("a case that was read is explained");
    let status = match cases.len() {
        1 => say!(lang, "It is proved below.", "증명은 아래에 있습니다."),
        _ => say!(
            lang,
            "The first test case is proved below.",
            "첫 번째 테스트 케이스의 증명은 아래에 있습니다."
        ),
    };
    Ok(Reply {
        summary: Summary {
            headline: say!(lang, "The judge's answer", "정답"), mood: None, status
        },
        rules: rules(problem, lang),
        format: say!(lang, "Give {}.", "입력 형식: {}", problem.input_format(lang)),
        output: answers.join("\n"),
        proof: explanation.scene().to_figure(),
        fields: Fields { input: sample },
    })
}
