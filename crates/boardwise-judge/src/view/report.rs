//! A judge's report, for people.

use boardwise::Lang;
use boardwise::problems::Problem;
use boardwise_inputs::view as statement;
use unicode_width::UnicodeWidthStr;

use super::excerpt::{both_ends, excerpt, excerpt_at, shown, shown_at};
use super::{diagnoses, folders, map, tree, words};
use crate::report::{Covered, Doubt, Ending, Failure, Quirk, Report, Stage, Verdict};
use crate::task::Origin;

pub(super) const INPUT_LINES: usize = 20;
const OUTPUT_LINES: usize = 8;

/// Where a report is shown, which decides what it can advise.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Front {
    Terminal,
    Page,
}

/// A report in paragraphs.
pub fn text(report: &Report, lang: Lang) -> String {
    let mut paragraphs = Vec::from_iter(folders::title(report));
    paragraphs.push(headline(report, lang, Front::Terminal));
    if let Some(failure) = &report.failure {
        paragraphs.push(runs(report, failure, lang));
        paragraphs.extend(failure.trees.iter().take(3).filter_map(tree::drawing));
    }
    paragraphs.extend(remarks(report, lang, Front::Terminal));
    paragraphs.retain(|paragraph| !paragraph.trim().is_empty());
    paragraphs.join("\n")
}

pub(super) fn headline(report: &Report, lang: Lang, front: Front) -> String {
    match &report.failure {
        Some(failure) => headline_of_failure(report.verdict, failure, lang),
        None if report.verdict == Verdict::Accepted => headline_of_pass(report, lang, front),
        None => words::verdict(report.verdict, lang) + "\n",
    }
}

/// The paragraphs that follow the headline and the failing run. Some may be empty.
pub(super) fn remarks(report: &Report, lang: Lang, front: Front) -> Vec<String> {
    let mut paragraphs = match &report.failure {
        Some(failure) => [failed(report, failure, lang, front), doubts(failure, lang)].concat(),
        None if report.verdict == Verdict::Accepted => accepted(report, lang, front),
        None => {
            let complaints =
                (front == Front::Terminal).then(|| excerpt(&report.messages, 30) + "\n");
            return complaints.into_iter().chain(diagnosis(report, lang)).collect();
        }
    };
    paragraphs.extend(caveats(report, lang, front));
    paragraphs.extend(folders::credit(report, lang));
    paragraphs
}

fn site(report: &Report, front: Front) -> String {
    let flag = if front == Front::Terminal { "--site " } else { "" };
    format!("{flag}{}", report.site.name())
}

/// What lets any answer be checked.
fn means_to_check(lang: Lang, front: Front) -> String {
    match front {
        Front::Terminal => say!(lang, "a reference or --checker", "기준 코드나 --checker"),
        Front::Page => say!(lang, "a reference", "기준 코드"),
    }
}

fn diagnosis(report: &Report, lang: Lang) -> Option<String> {
    Some(diagnoses::diagnosis(report.diagnosis.as_ref()?, report.task.problem(), lang) + "\n")
}

fn accepted(report: &Report, lang: Lang, front: Front) -> Vec<String> {
    let group = |&Covered { stage, inputs, most_values }: &Covered| {
        let has_sizes = matches!(
            stage,
            Stage::Tiny | Stage::Growing | Stage::Generated | Stage::Limits | Stage::AnsweredLimits
        );
        let is_telling = has_sizes
            && report.covered.iter().any(|own| own.most_values != most_values)
            && most_values > 0;
        let values = boardwise::view::counted(most_values as u64, "value");
        let size = say!(lang, " (up to {values})", ", 값 최대 {most_values}개");
        format!(
            "{inputs:>6}  {}{}\n",
            words::stage(stage, lang),
            if is_telling { &size } else { "" }
        )
    };
    let (peak, limits) = (words::usage(report.peak, lang), words::usage(report.limits, lang));
    let mut summary = say!(
        lang,
        "At most {peak}, of {limits} allowed ({}).\n",
        "최대 사용량은 {peak}입니다(제한: {limits}, {}).\n",
        site(report, front)
    );
    if let Some((portrait, used)) = &report.slowest {
        let (pattern, seconds) = (statement::portrait(portrait, lang), used.time.as_secs_f64());
        let percent = 100.0 * used.time.div_duration_f64(report.limits.time);
        summary += &say!(
            lang,
            "The slowest input at the limits took {seconds:.2} s, {percent:.0}% of the time allowed: {pattern}.\n",
            "최대 크기에서 가장 오래 걸린 입력은 {seconds:.2}초로, 제한 시간의 {percent:.0}%입니다: {pattern}\n"
        );
    }
    if report.lacks_large_inputs() {
        summary += &say!(
            lang,
            "No pattern could be tried at the limits, so a large input may still break it.\n",
            "최대 크기의 입력 패턴은 시험하지 못했으므로, 큰 입력에서는 틀리거나 느릴 수 있습니다.\n"
        );
    }
    if report.is_near_time_limit() {
        summary += &say!(
            lang,
            "That is over half the time allowed, so it may be too slow on a judge's machine.\n",
            "제한 시간의 절반을 넘게 썼으므로, 채점 서버에서는 시간 초과가 날 수도 있습니다.\n"
        );
    }
    summary += &statement::bounds(&report.bounds, lang);
    if let slow @ 1.. = report.too_slow {
        summary += &say!(
            lang,
            "The reference was too slow or too deep for {slow} more, and answers were not compared beyond those.\n",
            "입력 {slow}개는 기준 코드가 너무 느리거나 재귀가 깊어서, 그보다 큰 입력에서는 답을 비교하지 못했습니다.\n"
        );
    }
    let has_run_all = report.covered.iter().any(|own| own.stage == Stage::Whole);
    if !report.is_exhaustive && !has_run_all {
        summary += &say!(
            lang,
            "Other inputs were not tried, so this is evidence and not proof.\n",
            "시험하지 않은 입력이 남아 있으므로 맞다는 증명은 아닙니다.\n"
        );
    }
    vec![report.covered.iter().map(group).collect(), summary]
}

fn headline_of_pass(report: &Report, lang: Lang, front: Front) -> String {
    let total: usize = report.covered.iter().map(|own| own.inputs).sum();
    let (inputs, compared) = (words::inputs(total, lang), words::inputs(report.compared, lang));
    let means = means_to_check(lang, front);
    if report.task.judges_any_answer() || report.compared == total {
        say!(lang, "Accepted on {compared}\n", "입력 {compared}를 모두 통과했습니다\n")
    } else if report.task.package.is_some() {
        say!(
            lang,
            "No failure on {inputs}, but its answer was checked on only {compared}, as the folder has no reference.\n",
            "입력 {inputs}에서 문제가 없었지만, 폴더에 기준 코드가 없어 답이 맞는지는 {compared}에서만 확인했습니다.\n"
        )
    } else if report.compared == 0 {
        say!(
            lang,
            "No crash or limit on {inputs}, but no answer was checked.\n\
             To check them, give {means}.\n",
            "입력 {inputs}에서 런타임 에러나 제한 초과는 없었지만, 답이 맞는지는 확인하지 못했습니다.\n\
             답도 확인하려면 {means}를 지정하세요.\n"
        )
    } else {
        say!(
            lang,
            "No failure on {inputs}, but its answer was checked on only {compared}.\n\
             To check the others, give {means}.\n",
            "입력 {inputs}에서 문제가 없었지만, 답이 맞는지는 {compared}에서만 확인했습니다.\n\
             나머지도 확인하려면 {means}를 지정하세요.\n"
        )
    }
}

pub(super) fn labelled(label: &str, shown: &str, lang: Lang) -> String {
    const LABEL_WIDTH: usize = 10;
    let shown =
        if shown.trim().is_empty() { say!(lang, "(nothing)", "(없음)") } else { shown.into() };
    let gap = " ".repeat(LABEL_WIDTH - label.width());
    format!("  {label}{gap}{}\n", shown.replace('\n', &format!("\n  {}", " ".repeat(LABEL_WIDTH))))
}

fn failed(report: &Report, failure: &Failure, lang: Lang, front: Front) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if report.ending != Ending::Normal {
        let (ending, limits) =
            (words::ending(&report.ending, lang), words::usage(report.limits, lang));
        paragraphs.push(say!(
            lang,
            "The program {ending}. It was allowed {limits} ({}).\n",
            "프로그램이 {ending}. 제한은 {limits}입니다({}).\n",
            site(report, front)
        ));
        paragraphs.extend(failure.growth.as_ref().map(|own| words::growth(own, lang)));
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
    paragraphs.extend(diagnosis(report, lang));
    if failure.is_unsteady {
        paragraphs.push(say!(
            lang,
            "The program is not deterministic: it did not do the same each time on this input. Look for\n\
             values that were never set, the order of a set or hash table, randomness, or threads.\n",
            "이 프로그램은 같은 입력에서도 실행할 때마다 결과가 다릅니다. 초기화하지 않은 값, set이나 해시 테이블의\n\
             순서, 난수, 스레드를 확인해 보세요.\n"
        ));
    }
    if report.could_use_pypy && report.verdict == Verdict::TimeLimit {
        let way = match front {
            Front::Terminal => say!(lang, "add --run pypy3", "--run pypy3를 붙이세요"),
            Front::Page => say!(lang, "choose that language", "언어를 PyPy로 바꾸세요"),
        };
        paragraphs.push(say!(
            lang,
            "It ran on CPython. If you submit it as PyPy, {way}.\n",
            "CPython으로 실행한 결과입니다. PyPy로 제출한다면 {way}.\n"
        ));
    }
    if !report.small.is_empty() {
        paragraphs.push(
            map::summary(&report.small, report.task.problem() == Some(Problem::SickKnight), lang)
                + "\n",
        );
        paragraphs.extend(map::picture(&report.small, lang));
    }
    let origin = words::origin(&failure.origin, lang);
    if !failure.was_shrunk && failure.portrait.is_none() && report.task.package.is_some() {
        paragraphs.push(say!(
            lang,
            "This is {origin}. The folder has no validator or no reference, so it cannot be shrunk.\n",
            "출처: {origin}. 폴더에 밸리데이터나 기준 코드가 없어 반례를 더 줄이지는 못했습니다.\n"
        ));
    } else if !failure.was_shrunk && failure.origin != Origin::Made {
        let way = match report.task.description().is_some() || !report.task.validators.is_empty() {
            true => {
                say!(lang, "give {}", "{}를 지정하면", means_to_check(lang, front))
            }
            false => {
                say!(
                    lang,
                    "describe the input with --input or --validator",
                    "--input이나 --validator로 입력 형식을 알려 주면"
                )
            }
        };
        paragraphs.push(say!(
            lang,
            "This is {origin}. To have it shrunk, {way}.\n",
            "출처: {origin}. {way} 반례를 더 작게 줄여 줍니다.\n"
        ));
    }
    let input = shown(&failure.input);
    let is_cut = input.lines().count() > INPUT_LINES || input.lines().any(|line| line.len() > 160);
    if is_cut && front == Front::Terminal {
        paragraphs.push(say!(
            lang,
            "For the whole input, use --save DIR.\n",
            "입력 전체는 --save DIR로 저장할 수 있습니다.\n"
        ));
    }
    paragraphs
}

fn headline_of_failure(verdict: Verdict, failure: &Failure, lang: Lang) -> String {
    let name = words::verdict(verdict, lang);
    if failure.portrait.is_some() {
        let hedge = say!(
            lang,
            ", perhaps: see the doubts below",
            "(확실하지 않으니 아래 설명을 확인하세요)"
        );
        let hedge = if failure.doubts.is_empty() { "" } else { &hedge };
        say!(
            lang,
            "{name}{hedge}. It fails on this large input:\n",
            "{name}{hedge}. 다음과 같은 큰 입력이 반례입니다.\n"
        )
    } else if !failure.doubts.is_empty() {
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
    let [input_lines, output_lines] =
        if failure.portrait.is_some() { [3, 3] } else { [INPUT_LINES, OUTPUT_LINES] };
    let got_lines = if report.verdict == Verdict::OutputLimit { 2 } else { output_lines };
    let near = |bytes: &[u8], offset, lines| {
        let (text, offset) = shown_at(bytes, offset);
        excerpt_at(&text, offset, lines)
    };
    let pattern = |own| (say!(lang, "pattern", "패턴"), statement::portrait(own, lang));
    let mut rows = Vec::from_iter(failure.portrait.as_ref().map(pattern));
    rows.push((say!(lang, "input", "입력"), near(&failure.input, 0, input_lines)));
    rows.extend(
        failure
            .expected
            .as_ref()
            .map(|text| (say!(lang, "expected", "정답"), near(text, in_expected, output_lines))),
    );
    rows.push((say!(lang, "got", "출력"), near(&failure.got, in_got, got_lines)));
    let asides = [
        (say!(lang, "checker", "체커"), failure.complaint.as_deref()),
        ("stderr".into(), Some(report.messages.trim())),
    ];
    for (label, text) in asides {
        rows.extend(text.filter(|text| !text.is_empty()).map(|text| (label, both_ends(text, 5))));
    }
    rows.iter().map(|(label, shown)| labelled(label, shown, lang)).collect()
}

/// Those that the statement's own caveats, and the diagnosis, do not cover.
fn doubts(failure: &Failure, lang: Lang) -> Vec<String> {
    let doubt = |doubt: &Doubt| match doubt {
        Doubt::LowStack => Some(say!(
            lang,
            "The stack here is smaller than the judge's, which may be all that made it crash.\n",
            "이 컴퓨터의 스택이 채점 서버보다 작아서 생긴 문제일 수 있습니다.\n"
        )),
        Doubt::Quirk(Quirk::ShortLong) => Some(say!(
            lang,
            "A long has 32 bits here and 64 on a judge, and one of the programs could not be built with 64. Write long long.\n",
            "이 컴퓨터에서는 long이 32비트이고 채점 서버에서는 64비트인데, 64비트로 바꿔 빌드하지 못한 프로그램이 있습니다. long long을 쓰세요.\n"
        )),
        Doubt::Quirk(Quirk::ShortReals) => Some(say!(
            lang,
            "One of the programs uses long double, which is less precise here than on a judge.\n",
            "long double을 쓰는 프로그램이 있는데, 이 컴퓨터에서는 그 정밀도가 채점 서버보다 낮습니다.\n"
        )),
        Doubt::Quirk(Quirk::SlowStreams) => Some(say!(
            lang,
            "Reading and printing are slower on Windows than on a judge, and on this much text that may be all it took.\n",
            "Windows는 채점 서버보다 입출력이 느려서, 이렇게 큰 입력에서는 그 때문에 시간 초과가 났을 수도 있습니다.\n"
        )),
        Doubt::UntriedChecker => Some(say!(
            lang,
            "The checker has accepted no output yet, so it may be the one at fault. A sample or --tests would show.\n",
            "체커가 아직 어떤 출력도 정답으로 판정하지 않았으므로 체커가 잘못되었을 수도 있습니다. 예제나 --tests로 확인할 수 있습니다.\n"
        )),
        Doubt::CheckerThrew => Some(say!(
            lang,
            "The checker threw an exception on this output, so it may be the one at fault.\n",
            "체커가 이 출력을 읽다가 예외를 일으켰으므로 체커가 잘못되었을 수도 있습니다.\n"
        )),
        Doubt::MissingChecker => Some(say!(
            lang,
            "The problem allows more than one answer, and its folder has no checker, so this one may be right too.\n",
            "정답이 여러 개일 수 있는 문제인데 폴더에 체커가 없으므로, 이 출력도 정답일 수 있습니다.\n"
        )),
        Doubt::MissingValidator => Some(say!(
            lang,
            "One of the folder's validators could not be run, so this input may break a constraint.\n",
            "폴더의 밸리데이터 중 하나를 실행하지 못했으므로, 이 입력이 제약 조건을 어길 수도 있습니다.\n"
        )),
        Doubt::OnlyOverflow => Some(say!(
            lang,
            "No answer was to be had for this input, so the overflow is all that was seen. It is a bug unless it is meant.\n",
            "이 입력의 정답은 구하지 못했고 오버플로만 확인했습니다. 일부러 낸 것이 아니라면 고쳐야 합니다.\n"
        )),
        Doubt::ReferenceOverflows(faulty) => Some(say!(
            lang,
            "The reference overflows on this input too, so it may be the one that is wrong: {}\n",
            "이 입력에서는 기준 코드에서도 오버플로가 나므로 기준 코드가 틀렸을 수도 있습니다. {}\n",
            words::faulty_line(faulty, lang)
        )),
        Doubt::Sentence(_) | Doubt::MissingLibrary => None,
    };
    failure.doubts.iter().filter_map(doubt).collect()
}

/// What the verdict rests on.
fn caveats(report: &Report, lang: Lang, front: Front) -> Vec<String> {
    let task = &report.task;
    let ledger = task.ledger();
    let mut caveats =
        vec![statement::unread(ledger.into_iter().flat_map(|own| own.unread()), lang)];
    if let skipped @ 1.. = report.skipped {
        caveats[0] += &say!(
            lang,
            "Inputs skipped because they crashed the reference: {skipped}.\n",
            "기준 코드가 비정상 종료해서 건너뛴 입력은 {skipped}개입니다.\n"
        );
    }
    caveats.push(statement::assumed(ledger.into_iter().flat_map(|own| own.assumed()), lang));
    caveats.extend(task.unchecked_answers().map(|entry| statement::several_answers(entry, lang)));
    caveats.extend(task.tolerance().map(|error| statement::tolerance(error, lang)));
    if task.description().is_some_and(|own| own.answers.is_any_case) && !task.has_checker() {
        caveats.push(statement::any_case(lang));
    }
    caveats.extend(report.reading_in_doubt().map(|reading| match front {
        Front::Terminal => statement::restated(&reading, report.site, lang),
        Front::Page => say!(
            lang,
            "To settle the doubt, correct the reading under the statement, and judge again.\n",
            "지문 아래에서 읽은 결과를 바로잡은 뒤 다시 채점하면 확실한 결과를 얻을 수 있습니다.\n"
        ),
    }));
    if report.spacing_differs && report.failure.is_none() && !task.has_checker() {
        caveats.push(say!(
            lang,
            "Its spaces or line breaks differ from the reference's, which some judges reject.\n",
            "공백이나 줄바꿈이 기준 코드와 다릅니다. 이를 오답으로 처리하는 채점 사이트도 있습니다.\n"
        ));
    }
    caveats
}
