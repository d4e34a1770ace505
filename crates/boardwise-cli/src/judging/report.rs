//! A judge's report, for people.

use boardwise::Lang;
use boardwise_judge::{Covered, Ending, Failure, Report, Stage, Verdict, excerpt, excerpt_at};
use unicode_width::UnicodeWidthStr;

use super::{Setting, description, map, tree, words};
use crate::output;

const INPUT_LINES: usize = 20;
const OUTPUT_LINES: usize = 8;

pub fn text(report: &Report, setting: &Setting, lang: Lang) -> String {
    let mut paragraphs = match &report.failure {
        Some(failure) => failed(report, failure, setting, lang),
        None if report.verdict == Verdict::Accepted => accepted(report, lang),
        None => {
            return format!(
                "{}\n\n{}\n",
                words::verdict(report.verdict, lang),
                excerpt(&report.messages, 30)
            );
        }
    };
    paragraphs.extend(caveats(report, setting, lang));
    paragraphs.extend(setting.right_answer.map(|explanation| output::text(explanation.scene())));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn accepted(report: &Report, lang: Lang) -> Vec<String> {
    let total: usize = report.covered.iter().map(|own| own.inputs).sum();
    let group = |&Covered { stage, inputs, most_values }: &Covered| {
        let has_sizes =
            matches!(stage, Stage::Tiny | Stage::Growing | Stage::Generated | Stage::Limits);
        let is_telling = has_sizes
            && report.covered.iter().any(|own| own.most_values != most_values)
            && most_values > 0;
        let size = say!(lang, " (up to {most_values} values)", ", 값 {most_values}개까지");
        format!(
            "{inputs:>6}  {}{}\n",
            words::stage(stage, lang),
            if is_telling { &size } else { "" }
        )
    };
    let (peak, limits) = (words::usage(report.peak, lang), words::usage(report.limits, lang));
    let mut summary = say!(
        lang,
        "At most {peak}, of {limits} allowed.\n",
        "최대 사용량은 {peak}입니다(제한: {limits}).\n"
    );
    if let slow @ 1.. = report.too_slow {
        summary += &say!(
            lang,
            "The reference was too slow for {slow} more, and answers were not compared beyond those.\n",
            "입력 {slow}개는 기준 코드가 너무 느려서, 그보다 큰 입력에서는 답을 비교하지 못했습니다.\n"
        );
    }
    if !report.is_exhaustive {
        summary += &say!(
            lang,
            "Other inputs were not tried, so this is evidence and not proof.\n",
            "시험하지 않은 입력이 남아 있으므로 맞다는 증명은 아닙니다.\n"
        );
    }
    vec![
        say!(lang, "Accepted on {total} inputs\n", "입력 {total}개를 모두 통과했습니다\n"),
        report.covered.iter().map(group).collect(),
        summary,
    ]
}

fn labelled(label: &str, shown: &str, lang: Lang) -> String {
    const LABEL_WIDTH: usize = 10;
    let shown =
        if shown.trim().is_empty() { say!(lang, "(nothing)", "(없음)") } else { shown.into() };
    let gap = " ".repeat(LABEL_WIDTH - label.width());
    format!("  {label}{gap}{}\n", shown.replace('\n', &format!("\n  {}", " ".repeat(LABEL_WIDTH))))
}

fn failed(report: &Report, failure: &Failure, setting: &Setting, lang: Lang) -> Vec<String> {
    let mut paragraphs =
        vec![headline(report.verdict, failure, setting, lang), runs(report, failure, lang)];
    paragraphs.extend(failure.trees.iter().take(3).filter_map(tree::drawing));
    if report.ending != Ending::Normal {
        let (ending, limits) =
            (words::ending(&report.ending, lang), words::usage(report.limits, lang));
        paragraphs.push(say!(
            lang,
            "{ending} It was allowed {limits}.\n",
            "{ending} 제한은 {limits}입니다.\n"
        ));
    } else if let Some(line @ 2..) = failure.differing_line().map(|line| line + 1) {
        paragraphs.push(say!(
            lang,
            "The outputs first differ on line {line}.\n",
            "출력은 {line}번 줄에서 처음 달라집니다.\n"
        ));
    }
    if let Some(faulty) = &failure.faulty_line {
        let (fault, text) = (words::faulty_line(faulty, lang), excerpt(&faulty.text, 1));
        paragraphs.push(say!(
            lang,
            "Run again with checks, it stops at {fault}\n    {text}\n",
            "검사 기능을 켜고 다시 실행했더니 여기서 멈췄습니다. {fault}\n    {text}\n"
        ));
    }
    paragraphs.extend(
        report.diagnosis.as_ref().map(|own| words::diagnosis(own, setting.problem, lang) + "\n"),
    );
    if !report.small.is_empty() {
        paragraphs.push(map::summary(&report.small, lang) + "\n");
        paragraphs.extend(map::picture(&report.small, lang));
    }
    if !failure.was_shrunk {
        paragraphs.push(say!(
            lang,
            "To have it shrunk, describe the input with --input.\n",
            "--input으로 입력 형식을 알려 주면 반례를 더 작게 줄여 줍니다.\n"
        ));
    }
    if failure.input.lines().count() > INPUT_LINES
        || failure.input.lines().any(|line| line.len() > 160)
    {
        paragraphs.push(say!(
            lang,
            "For the whole input, use --save DIR.\n",
            "입력 전체는 --save DIR로 저장할 수 있습니다.\n"
        ));
    }
    paragraphs
}

fn headline(verdict: Verdict, failure: &Failure, setting: &Setting, lang: Lang) -> String {
    let name = words::verdict(verdict, lang);
    if setting.is_in_doubt(verdict) {
        say!(
            lang,
            "{name}, perhaps: see the doubts below. This is the smallest input found:\n",
            "{name}(확실하지 않으니 아래 설명을 확인하세요). 찾은 것 중 가장 작은 입력입니다.\n"
        )
    } else if failure.is_smallest {
        say!(
            lang,
            "{name}. This is the smallest input that fails:\n",
            "{name}. 가장 작은 반례입니다.\n"
        )
    } else {
        say!(
            lang,
            "{name}. This is the smallest failing input found:\n",
            "{name}. 찾은 것 중 가장 작은 반례입니다.\n"
        )
    }
}

fn runs(report: &Report, failure: &Failure, lang: Lang) -> String {
    let (in_expected, in_got) = failure.difference.map_or((0, 0), |at| (at.expected, at.got));
    let got_lines = if report.verdict == Verdict::OutputLimit { 2 } else { OUTPUT_LINES };
    let mut rows = vec![(say!(lang, "input", "입력"), excerpt(&failure.input, INPUT_LINES))];
    rows.extend(
        failure.expected.as_ref().map(|text| {
            (say!(lang, "expected", "정답"), excerpt_at(text, in_expected, OUTPUT_LINES))
        }),
    );
    rows.push((say!(lang, "got", "출력"), excerpt_at(&failure.got, in_got, got_lines)));
    let asides = [
        (say!(lang, "checker", "체커"), failure.complaint.as_deref()),
        ("stderr".into(), Some(report.messages.trim())),
    ];
    for (label, text) in asides {
        rows.extend(text.filter(|text| !text.is_empty()).map(|text| (label, excerpt(text, 10))));
    }
    rows.iter().map(|(label, shown)| labelled(label, shown, lang)).collect()
}

/// What the verdict rests on.
fn caveats(report: &Report, setting: &Setting, lang: Lang) -> Vec<String> {
    let mut caveats = vec![description::unread(setting.unread(), lang)];
    if let skipped @ 1.. = report.skipped {
        caveats[0] += &say!(
            lang,
            "Inputs skipped because they crashed the reference: {skipped}.\n",
            "기준 코드가 비정상 종료해서 건너뛴 입력은 {skipped}개입니다.\n"
        );
    }
    caveats.extend(
        setting.unchecked_answers().map(|sentence| description::several_answers(sentence, lang)),
    );
    caveats.extend(setting.tolerance.map(|error| description::tolerance(error, lang)));
    caveats.extend(
        setting
            .description
            .filter(|own| own.has_lost_exponents)
            .map(|_| description::lost_exponents(lang)),
    );
    if report.spacing_differs && report.failure.is_none() && !setting.has_checker {
        caveats.push(say!(
            lang,
            "Its spaces or line breaks differ from the reference's, which some judges reject.\n",
            "공백이나 줄바꿈이 기준 코드와 다릅니다. 이를 오답으로 처리하는 채점 사이트도 있습니다.\n"
        ));
    }
    caveats
}
