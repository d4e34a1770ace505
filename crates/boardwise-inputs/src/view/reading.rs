//! How a description was read.

use boardwise::Lang;
use boardwise::input::{printable, quote};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::fates;
use crate::description::Description;
use crate::spec::{Entry, Site, Tolerance};

/// A line on the error that numbers may have.
pub fn tolerance(Tolerance { absolute, relative }: Tolerance, lang: Lang) -> String {
    if absolute == relative {
        say!(
            lang,
            "Numbers may differ by {absolute:e}, absolutely or relatively.\n",
            "절대 오차 또는 상대 오차는 {absolute:e}까지 허용합니다.\n"
        )
    } else if relative == 0.0 {
        say!(
            lang,
            "Numbers may differ by {absolute:e}, absolutely.\n",
            "절대 오차는 {absolute:e}까지 허용합니다.\n"
        )
    } else if absolute == 0.0 {
        say!(
            lang,
            "Numbers may differ by {relative:e}, relatively.\n",
            "상대 오차는 {relative:e}까지 허용합니다.\n"
        )
    } else {
        say!(
            lang,
            "Numbers may differ by {absolute:e} absolutely, or by {relative:e} relatively.\n",
            "절대 오차 {absolute:e} 또는 상대 오차 {relative:e}까지 허용합니다.\n"
        )
    }
}

/// A line that says that the case of letters is free.
pub fn any_case(lang: Lang) -> String {
    say!(lang, "Letters may be in either case.\n", "대소문자는 구분하지 않습니다.\n")
}

/// A paragraph with the text of [`Description::restated`].
pub fn restated(text: &str, site: Site, lang: Lang) -> String {
    let (lines, site) = (indented(text.lines()), site.name());
    say!(
        lang,
        "The statement was read as follows. To settle the doubt, save these lines, correct them, and run\n\
         again with --input FILE --site {site}.\n{lines}",
        "지문을 다음과 같이 읽었습니다. 아래 내용을 파일로 저장해 바로잡은 뒤\n\
         --input FILE --site {site} 옵션으로 다시 실행하면 확실한 결과를 얻을 수 있습니다.\n{lines}"
    )
}

fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| format!("  {}\n", printable(line.as_ref().chars()))).collect()
}

/// The whole reading, in paragraphs, to follow `made` different inputs.
pub fn text(description: &Description, made: usize, lang: Lang) -> String {
    let (reading, ledger) = (description.reading(), &description.ledger);
    let (format, constraints) = (indented(&reading.format), indented(&reading.constraints));
    let sentences: String = ledger.entries().iter().map(|entry| ledger_line(entry, lang)).collect();
    let mut paragraphs = vec![
        say!(lang, "Format\n{format}", "입력 형식\n{format}"),
        say!(lang, "Constraints\n{constraints}", "제약 조건\n{constraints}"),
        say!(lang, "Sentences, by line\n{sentences}", "문장별 처리(줄 번호 순)\n{sentences}"),
        fates::unread(ledger.unread(), lang),
        fates::assumed(ledger.assumed(), lang),
    ];
    if let count @ 1.. = description.samples.len() {
        paragraphs.push(say!(
            lang,
            "Samples that fit this: {count} of {count}.\n",
            "예제 {count}개가 모두 이 형식에 맞습니다.\n"
        ));
    }
    paragraphs.extend(
        description
            .has_at_most(made)
            .then(|| say!(lang, "No other input exists.\n", "이 밖의 입력은 없습니다.\n")),
    );
    paragraphs.extend(description.answers.tolerance.map(|own| tolerance(own, lang)));
    paragraphs.extend(description.answers.is_any_case.then(|| any_case(lang)));
    paragraphs.extend(ledger.several_answers().map(|entry| fates::several_answers(entry, lang)));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn ledger_line(Entry { sentence, fate }: &Entry, lang: Lang) -> String {
    const FATE_WIDTH: usize = 9;
    let word = fates::word(fate, lang);
    let gap = " ".repeat(FATE_WIDTH - word.width());
    format!(
        "{:>5}  {word}{gap}{} ({})\n",
        sentence.line,
        quote(&sentence.text),
        fates::reason(fate, lang)
    )
}

/// The sentences as they were written.
pub fn texts<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<&'a str> {
    entries.into_iter().map(|entry| entry.sentence.text.as_str()).collect()
}

/// A reading, for programs. Its words are English whatever the locale.
#[derive(Serialize)]
pub struct Json<'a> {
    format: Vec<String>,
    constraints: Vec<String>,
    unread: Vec<&'a str>,
    assumed: Vec<&'a str>,
    samples: usize,
    tolerance: Option<f64>,
    several_answers: Option<&'a str>,
    site: Option<&'static str>,
    ledger: Vec<Told>,
}

/// A sentence with its fate.
#[derive(Serialize)]
pub struct Told {
    line: usize,
    text: String,
    fate: &'static str,
    reason: String,
}

/// Every sentence, in order.
pub fn ledger(description: &Description, lang: Lang) -> Vec<Told> {
    let told = |Entry { sentence, fate }: &Entry| Told {
        line: sentence.line,
        text: sentence.text.clone(),
        fate: fates::name(fate),
        reason: fates::reason(fate, lang),
    };
    description.ledger.entries().iter().map(told).collect()
}

/// The reading as JSON.
pub fn json(description: &Description) -> Json<'_> {
    let (reading, ledger) = (description.reading(), &description.ledger);
    Json {
        format: reading.format,
        constraints: reading.constraints,
        unread: texts(ledger.unread()),
        assumed: texts(ledger.assumed()),
        samples: description.samples.len(),
        tolerance: description.answers.tolerance.map(Tolerance::greater),
        several_answers: texts(ledger.several_answers()).pop(),
        site: description.limits.site.map(|site| site.name()),
        ledger: self::ledger(description, Lang::English),
    }
}
