//! A judge's report in parts, for a page to lay out. Its words are those of the text.

use boardwise::Lang;
use boardwise::input::printable;
use boardwise_inputs::view::portrait;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::excerpt::{both_ends, excerpt, shown, shown_at};
use super::report::{Front, INPUT_LINES, headline, remarks};
use super::sketch::{Sketch, sketches};
use super::{folders, words};
use crate::report::{Failure, Report, Verdict};

/// A report, for a page.
#[derive(Serialize)]
pub struct Page {
    title: Option<String>,
    headline: String,
    /// `good`, `bad`, or `plain` for a verdict that is in doubt, narrow, or checked few answers.
    mood: &'static str,
    #[serde(flatten)]
    run: Option<Run>,
    /// What the compiler or the program wrote to standard error.
    messages: String,
    /// Of the source, from 1.
    blamed_line: Option<usize>,
    remarks: Vec<Remark>,
}

#[derive(Serialize)]
struct Run {
    pattern: Option<String>,
    input: String,
    expected: Option<Marked>,
    got: Marked,
    checker: Option<String>,
    sketches: Vec<Sketch>,
    growth: Option<Growth>,
}

/// The text before the word at which two outputs part, that word, and the text after it.
type Marked = [String; 3];

/// Each point is a share of the full size, and seconds.
#[derive(Serialize)]
struct Growth {
    measured: Vec<[f64; 2]>,
    estimate: Option<f64>,
    limit: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Remark {
    Prose(String),
    /// Its columns line up.
    Lines(String),
}

/// A report in parts.
pub fn page(report: &Report, lang: Lang) -> Page {
    let headline = headline(report, lang, Front::Page);
    let warnings = report
        .warnings
        .iter()
        .map(|own| say!(lang, "Warning: {}", "경고: {}", words::warning(own, lang)));
    let mut paragraphs = remarks(report, lang, Front::Page);
    paragraphs.extend(warnings);
    paragraphs.retain(|own| !own.trim().is_empty());
    paragraphs.extend(where_options_go(&paragraphs.join("\n"), lang));
    let total: usize = report.covered.iter().map(|own| own.inputs).sum();
    let is_checked = report.task.judges_any_answer() || report.compared == total;
    let is_clear = is_checked && !report.is_near_time_limit() && !report.lacks_large_inputs();
    Page {
        title: folders::title(report).map(|own| own.trim().into()),
        headline: in_one_line(&headline),
        mood: match &report.failure {
            Some(failure) if !failure.doubts.is_empty() => "plain",
            None if report.verdict == Verdict::Accepted && is_clear => "good",
            None if report.verdict == Verdict::Accepted => "plain",
            _ => "bad",
        },
        run: report.failure.as_ref().map(|failure| run(report, failure, lang)),
        messages: both_ends(report.messages.trim(), 15),
        blamed_line: blamed_line(report),
        remarks: paragraphs.into_iter().flat_map(remarks_in).collect(),
    }
}

/// A page has no field for what only a few problems need, so advice that names an option says where it goes.
pub fn where_options_go(advice: &str, lang: Lang) -> Option<String> {
    let option = regex!(
        r"--(checker|tolerance|generator|tests|for|time-limit|memory-limit|run|compiler-flags|get)\b"
    );
    // Quoted code is indented, and may count a variable down.
    let mut prose = advice.lines().filter(|line| !line.starts_with(' '));
    let option = prose.find_map(|line| option.find(line))?.as_str();
    Some(say!(
        lang,
        "Options such as {option} are given on the command line, which 'boardwise --help' explains.",
        "{option} 같은 옵션은 명령줄에서 지정합니다. 사용법은 'boardwise --help'로 볼 수 있습니다."
    ))
}

fn in_one_line(text: &str) -> String {
    text.lines().collect::<Vec<_>>().join(" ")
}

/// A terminal's prose is wrapped by hand, and only what is laid out has two spaces in a row.
fn remarks_in(paragraph: String) -> Vec<Remark> {
    let lines: Vec<&str> = paragraph.lines().collect();
    let is_laid_out = |line: &str| line.contains("  ");
    let parts = lines.chunk_by(|one, other| is_laid_out(one) == is_laid_out(other));
    let remark = |part: &[&str]| match is_laid_out(part[0]) {
        true => Remark::Lines(part.join("\n")),
        false => Remark::Prose(unwrapped(part)),
    };
    parts.map(remark).collect()
}

/// Only a long line that ends no sentence has been wrapped.
fn unwrapped(lines: &[&str]) -> String {
    let is_wrapped = |line: &str| line.width() > 85 && !line.ends_with('.');
    let joined = lines.iter().flat_map(|&line| [line, if is_wrapped(line) { " " } else { "\n" }]);
    joined.collect::<String>().trim_end().into()
}

fn run(report: &Report, failure: &Failure, lang: Lang) -> Run {
    let input = shown(&failure.input);
    let point = |(share, time): &(f64, std::time::Duration)| [*share, time.as_secs_f64()];
    Run {
        pattern: failure.portrait.as_ref().map(|own| portrait(own, lang)),
        input: excerpt(&input, if failure.portrait.is_some() { 5 } else { 2 * INPUT_LINES }),
        expected: (failure.expected.as_ref())
            .map(|text| marked(text, failure.difference.map(|at| at.expected))),
        got: marked(&failure.got, failure.difference.map(|at| at.got)),
        checker: failure.complaint.as_ref().map(|own| both_ends(own, 5)),
        sketches: sketches(&input, &failure.trees),
        growth: failure.growth.as_ref().map(|own| Growth {
            measured: own.measured.iter().map(point).collect(),
            estimate: own.at_limits.map(|time| time.as_secs_f64()),
            limit: report.limits.time.as_secs_f64(),
        }),
    }
}

fn marked(output: &[u8], offset: Option<usize>) -> Marked {
    /// Characters and lines on each side of the mark.
    const REACH: usize = 300;
    const LINES: usize = 8;
    let (text, at) = shown_at(output, offset.unwrap_or(0));
    let is_space = |own: char| own.is_ascii_whitespace();
    let start = text[..at].rfind(is_space).map_or(0, |space| space + 1);
    let end = text[at..].find(is_space).map_or(text.len(), |space| at + space);
    // In a long word, as a row of a grid is, it is the one letter that matters.
    let (start, end) = match offset {
        None => (0, 0),
        Some(_) if end - start > 24 => {
            (at, at + text[at..].chars().next().map_or(0, char::len_utf8))
        }
        Some(_) => (start, end),
    };
    let near = |letters: &mut dyn Iterator<Item = char>| {
        let mut lines = 0;
        let is_near = |own: &char| {
            lines += usize::from(*own == '\n');
            lines <= LINES
        };
        let mut letters = letters.peekable();
        let mut near: Vec<char> = letters.by_ref().take(REACH).take_while(is_near).collect();
        near.extend(letters.peek().map(|_| '…'));
        near
    };
    let before: String = near(&mut text[..start].chars().rev()).into_iter().rev().collect();
    let after: String = near(&mut text[end..].trim_end().chars()).into_iter().collect();
    let safe = |part: &str| {
        part.split('\n').map(|line| printable(line.chars())).collect::<Vec<_>>().join("\n")
    };
    [safe(&before), safe(&text[start..end]), safe(&after)]
}

/// By the checks, or else by a traceback or the compiler.
fn blamed_line(report: &Report) -> Option<usize> {
    if let Some(faulty) = report.failure.as_ref().and_then(|own| own.faulty_line.as_ref()) {
        return Some(faulty.line);
    }
    // Python names the innermost call last, and the others first.
    let in_python = regex!(r#"File "(?:main|solution)\.py", line (\d+)"#);
    let in_others = regex!(
        r"(?m)^.*?(?:\b(?:[Mm]ain|solution)\.(?:c|cpp|rs|go|kt|[cm]?js)|\.java):(\d+)(?:$|[:)]).*"
    );
    let is_elsewhere = regex!(r"warning|note:|\bat (java|jdk|boardwise)\.");
    let found = in_python.captures_iter(&report.messages).last().or_else(|| {
        in_others.captures_iter(&report.messages).find(|found| !is_elsewhere.is_match(&found[0]))
    });
    found.filter(|_| report.verdict != Verdict::WrongAnswer)?[1].parse().ok()
}

#[cfg(test)]
mod tests {
    use super::marked;

    #[test]
    fn the_word_that_differs_is_marked() {
        assert_eq!(marked(b"1 2\n345 6\n", Some(5)), ["1 2\n", "345", " 6"]);
        assert_eq!(marked(b"1\n", Some(2)), ["1\n", "", ""]);
        assert_eq!(marked("가나\n".as_bytes(), Some(4)), ["", "가나", ""]);
        assert_eq!(marked(b"7 8", None), ["", "", "7 8"]);
        let [before, word, after] = marked(&[b'.'; 2000], Some(1000));
        assert!(before.starts_with('…') && word == "." && after.ends_with('…'));
    }
}
