//! The titles that part a statement, and the lines that give its limits.

use super::lines::{Line, Style};
use super::markup::without_markup;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Story,
    Note,
    Input,
    Constraints,
    /// Tighter constraints, for part of the score.
    Subtask,
    Output,
    SampleInput,
    SampleOutput,
    /// Whatever stands among the samples.
    Examples,
    /// What a site puts below a statement, such as its source.
    Footer,
    Unknown,
}

/// The section that a line is the title of.
pub fn title(line: &Line) -> Option<Section> {
    const LONGEST: usize = 60;
    let is_heading = matches!(line.style, Style::Heading(_));
    if !(is_heading || line.style == Style::Plain && line.text.len() < LONGEST) {
        return None;
    }
    let title = without_markup(&line.text).to_lowercase();
    let title = regex!(r"(copy|복사)$|[\d#:*]").replace_all(&title, "");
    let subtask = regex!(
        r"^(partial scores?|scoring|subtasks?|test set|서브태스크|부분 ?(점수|문제))\s*(\([^()<≤=]*\))?$"
    );
    let constraints =
        regex!(r"^((additional|extra|further|other) )?constraints?$|^(추가 )?제한 ?(조건|사항)?$");
    let explanation = regex!(
        r"^((sample|example) explanation|explanation (of|for) (sample|example)|예제 +설명)$"
    );
    Some(match title.trim() {
        "problem statement" | "statement" | "description" | "problem" | "task" | "story"
        | "문제" => Section::Story,
        "notes" | "note" | "hint" | "힌트" | "노트" => Section::Note,
        "input" | "input format" | "input specification" | "입력" | "입력 형식" => {
            Section::Input
        }
        "limits" | "guarantees" | "assumptions" | "restrictions" => Section::Constraints,
        "output" | "output format" | "output specification" | "출력" | "출력 형식" => {
            Section::Output
        }
        "sample input" | "example input" | "예제 입력" => Section::SampleInput,
        "sample output" | "example output" | "예제 출력" => Section::SampleOutput,
        "example" | "examples" | "sample" | "samples" | "explanation" | "예제" => {
            Section::Examples
        }
        "출처"
        | "알고리즘 분류"
        | "메모"
        | "비슷한 문제"
        | "채점 및 기타 정보"
        | "제출할 수 있는 언어" => Section::Footer,
        title if explanation.is_match(title) => Section::Examples,
        title if subtask.is_match(title) => Section::Subtask,
        title if constraints.is_match(title) => Section::Constraints,
        _ if is_heading => Section::Unknown,
        _ => return None,
    })
}

/// Whether a title among the constraints is that of a part of the tests.
pub fn names_subtask(title: &str) -> bool {
    regex!(r"(?i)\b(group|subtask|small|large|easy|hard|dataset|points|tests)\b|%").is_match(title)
}

/// Whether a line names the time or the memory limit. Its value may be on the next.
pub fn names_limit(text: &str) -> bool {
    let label = regex!(
        r"(?ix) ((time|memory)\ limit(\ per\ test)?|(시간|메모리)\ ?제한|(時間|メモリ)制限) [\s:：*|$]* \d[\d.,]*\W*([mkgs]|초)
        | ^\W*(cpu\ )?((time|memory)\ limit(\ per\ test)?|(시간|메모리)\ ?제한) [\s:：*|]* ($|\d|memory|메모리)"
    );
    text.len() < 200 && !text.contains(['<', '≤']) && label.is_match(text)
}

/// Whether a line gives the value of a limit that was named above it, or is the rule of their table.
pub fn continues_limit(text: &str) -> bool {
    regex!(
        r"(?i)^\W*\d[\d.,]*\W*(m?s\b|sec|milli|초|[kmg]i?b\b|(kilo|mega|giga|mebi)byte)|^[-|: ]+\|$"
    )
    .is_match(text)
}

/// Whether it only says where input comes from, or where output goes.
pub fn names_stream(text: &str) -> bool {
    regex!(r"(?i)^(in|out)put( file)?:? ?(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))$")
        .is_match(text)
}
