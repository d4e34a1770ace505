//! How a description was read, in words.

use boardwise::Lang;
use boardwise_judge::{Description, Sentence, excerpt};
use serde::Serialize;

fn quoted(sentence: &Sentence, lang: Lang) -> String {
    let (line, text) = (sentence.line, excerpt(&sentence.text, 1));
    say!(lang, "  line {line}: {text}\n", "  {line}번 줄: {text}\n")
}

/// Empty when all was read.
pub fn unread(sentences: &[Sentence], lang: Lang) -> String {
    if sentences.is_empty() {
        return String::new();
    }
    let listed: String = sentences.iter().map(|sentence| quoted(sentence, lang)).collect();
    say!(
        lang,
        "These constraints were not understood, so an input may break them:\n{listed}\
         Restate each as in '1 <= A_i <= N', 'A_i are distinct' or 'The graph is a tree', or delete it\n\
         if it always holds. Or assert it in the reference: an input that crashes that is then skipped.\n",
        "다음 제약 조건은 이해하지 못했으므로 입력이 이를 어길 수 있습니다.\n{listed}\
         '1 <= A_i <= N', 'A_i are distinct', 'The graph is a tree' 같은 꼴로 고쳐 쓰고, 항상 성립하는\n\
         조건이라면 지우세요. 기준 코드에서 assert로 검사하면 거기에 걸리는 입력은 건너뜁니다.\n"
    )
}

pub fn several_answers(sentence: &Sentence, lang: Lang) -> String {
    let sentence = quoted(sentence, lang);
    say!(
        lang,
        "The statement allows several answers, so outputs that differ may both be right:\n{sentence}\
         Give a program that judges them with --checker.\n",
        "정답이 여러 개일 수 있는 문제이므로 출력이 달라도 둘 다 맞을 수 있습니다.\n{sentence}\
         답을 판정하는 프로그램을 --checker로 지정하세요.\n"
    )
}

pub fn tolerance(error: f64, lang: Lang) -> String {
    say!(
        lang,
        "Numbers may differ by {error:e}, absolutely or relatively.\n",
        "절대 오차 또는 상대 오차는 {error:e}까지 허용합니다.\n"
    )
}

pub fn lost_exponents(lang: Lang) -> String {
    say!(
        lang,
        "The text has lost its exponents, so numbers such as 105 were read as 10^5.\n",
        "복사하면서 지수 표기가 사라진 것으로 보여 105 같은 수는 10^5으로 읽었습니다.\n"
    )
}

/// The whole reading, in paragraphs.
pub fn text(description: &Description, lang: Lang) -> String {
    let reading = description.reading();
    let indented = |lines: &[String]| {
        lines.iter().map(|line| format!("  {}\n", excerpt(line, 1))).collect::<String>()
    };
    let (format, constraints) = (indented(&reading.format), indented(&reading.constraints));
    let mut paragraphs = vec![
        say!(lang, "Format\n{format}", "입력 형식\n{format}"),
        say!(lang, "Constraints\n{constraints}", "제약 조건\n{constraints}"),
        unread(&description.unread, lang),
    ];
    if let count @ 1.. = description.samples.len() {
        paragraphs.push(say!(
            lang,
            "Samples that fit this: {count} of {count}.\n",
            "예제 {count}개가 모두 이 형식에 맞습니다.\n"
        ));
    }
    paragraphs.extend(description.has_lost_exponents.then(|| lost_exponents(lang)));
    paragraphs.extend(description.tolerance.map(|error| tolerance(error, lang)));
    paragraphs.extend(
        description.several_answers.as_ref().map(|sentence| several_answers(sentence, lang)),
    );
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

pub fn texts(sentences: &[Sentence]) -> Vec<&str> {
    sentences.iter().map(|sentence| sentence.text.as_str()).collect()
}

#[derive(Serialize)]
pub struct Json<'a> {
    format: Vec<String>,
    constraints: Vec<String>,
    unread: Vec<&'a str>,
    samples: usize,
    tolerance: Option<f64>,
    several_answers: Option<&'a str>,
}

pub fn json(description: &Description) -> Json<'_> {
    let reading = description.reading();
    Json {
        format: reading.format,
        constraints: reading.constraints,
        unread: texts(&description.unread),
        samples: description.samples.len(),
        tolerance: description.tolerance,
        several_answers: description
            .several_answers
            .as_ref()
            .map(|sentence| sentence.text.as_str()),
    }
}
