//! The names of the judge's findings.

use std::fmt;
use std::time::Duration;

use boardwise::{Lang, input::quote, view::Tell};

use super::excerpt::excerpt;
use crate::fault::Mishap;
use crate::report::{Activity, Ending, FaultyLine, Growth, Stage, Usage, Verdict, Warning};
use crate::task::Origin;

pub fn verdict(verdict: Verdict, lang: Lang) -> String {
    match verdict {
        Verdict::Accepted => say!(lang, "Accepted", "통과"),
        Verdict::WrongAnswer => say!(lang, "Wrong answer", "틀렸습니다"),
        Verdict::TimeLimit => say!(lang, "Time limit", "시간 초과"),
        Verdict::MemoryLimit => say!(lang, "Memory limit", "메모리 초과"),
        Verdict::OutputLimit => say!(lang, "Output limit", "출력 초과"),
        Verdict::RuntimeError => say!(lang, "Runtime error", "런타임 에러"),
        Verdict::CompileError => say!(lang, "Compile error", "컴파일 에러"),
    }
}

pub fn usage(usage: Usage, lang: Lang) -> String {
    let seconds = usage.time.as_secs_f64();
    let megabytes = usage.memory.div_ceil(1 << 20);
    say!(lang, "{seconds:.3} s and {megabytes} MB", "{seconds:.3}초, {megabytes} MB")
}

/// A sentence on how the time grows.
pub fn growth(&Growth { factor, at_limits, .. }: &Growth, lang: Lang) -> String {
    let rounded =
        |value: f64| if value < 10.0 { format!("{value:.1}") } else { format!("{value:.0}") };
    let time = |time: Duration| match time.as_secs_f64() {
        seconds @ ..300.0 => say!(lang, "about {} s", "약 {}초", rounded(seconds)),
        seconds @ ..18_000.0 => say!(lang, "about {} minutes", "약 {}분", rounded(seconds / 60.0)),
        _ => say!(lang, "many hours", "몇 시간 이상"),
    };
    let estimate = at_limits.map(time).map_or(String::new(), |time| {
        say!(
            lang,
            " That comes to {time} at the limits.",
            " 최대 크기에서는 {time} 걸릴 것으로 보입니다."
        )
    });
    say!(
        lang,
        "Timed on smaller inputs, twice the size takes {} times as long.{estimate}\n",
        "더 작은 입력으로 재어 보니 크기가 두 배가 될 때마다 시간이 {}배로 늘어납니다.{estimate}\n",
        rounded(factor)
    )
}

/// It completes "the program ...".
impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => write!(out, "ended normally"),
            Self::Silent => write!(out, "printed nothing"),
            Self::Status(code) => write!(out, "ended with exit status {code}"),
            Self::Killed(signal) => write!(out, "was killed by {signal}"),
            Self::ThreadCrashed => write!(out, "crashed in one of its threads"),
            Self::Overflowed => write!(out, "overflowed a signed number"),
            Self::OutOfTime(limit) => write!(out, "used more than {limit:?} of CPU time"),
            Self::Stalled(wait) => write!(out, "was still sleeping or waiting after {wait:?}"),
            Self::OutOfMemory => write!(out, "ran out of memory"),
            Self::Flooded(bytes) => write!(out, "printed more than {} MiB", bytes >> 20),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::SumUpTo(sum) => {
                return write!(out, "every input whose numbers sum to at most {sum}");
            }
            Self::AbsoluteSumUpTo(sum) => {
                return write!(out, "every input whose absolute values sum to at most {sum}");
            }
            Self::SingleCases(size) => return write!(out, "one test case, up to {size}"),
            Self::Given => "samples and saved tests",
            Self::Whole => "every possible input",
            Self::Some => "some of the few possible inputs",
            Self::Tiny => "tiny inputs, smallest first",
            Self::Generated => "from the generator",
            Self::Edges => "the limits, and where types overflow",
            Self::EverySize => "every size, in inputs with the most test cases",
            Self::MostCases => "the most test cases, all at one limit",
            Self::Seeded => "seeded large inputs",
            Self::Growing => "growing inputs, with ties, orders and extremes",
            Self::Recalled => "the input that failed last time",
            Self::Limits => "large patterns, for time, memory and crashes only",
            Self::AnsweredLimits => "large patterns",
        })
    }
}

/// What a program did, to follow its name.
pub fn ending(ending: &Ending, lang: Lang) -> String {
    if lang != Lang::Korean {
        return ending.to_string();
    }
    match ending {
        Ending::Normal => "정상적으로 끝났습니다".into(),
        Ending::Silent => "아무것도 출력하지 않았습니다".into(),
        Ending::Status(code) => format!("비정상적으로 끝났습니다(종료 코드 {code})"),
        Ending::Killed(signal) => format!("강제로 종료되었습니다({signal})"),
        Ending::ThreadCrashed => "스레드에서 예외를 일으켰습니다".into(),
        Ending::Overflowed => "정수 오버플로를 일으켰습니다".into(),
        Ending::OutOfTime(limit) => format!("CPU 시간을 {}초 넘게 썼습니다", limit.as_secs_f64()),
        Ending::Stalled(wait) => {
            format!("{}초가 지나도록 멈춘 채 기다리고 있었습니다", wait.as_secs_f64())
        }
        Ending::OutOfMemory => "메모리를 다 썼습니다".into(),
        Ending::Flooded(bytes) => format!("{} MiB 넘게 출력했습니다", bytes >> 20),
    }
}

/// The last line that a program wrote, to end a sentence about it.
pub fn last_words(said: Option<&str>, lang: Lang) -> String {
    said.map_or(String::new(), |said| {
        say!(lang, " (it said {})", " (마지막 메시지: {})", quote(said))
    })
}

/// What a program did and said, to follow its name.
pub fn mishap(mishap: &Mishap, lang: Lang) -> String {
    ending(&mishap.ending, lang) + &last_words(mishap.last_words.as_deref(), lang)
}

pub fn origin(origin: &Origin, lang: Lang) -> String {
    match origin {
        Origin::Sample(line) => say!(lang, "the sample at line {line}", "{line}번 줄의 예제"),
        Origin::File(path) => path.display().to_string(),
        Origin::Listed(path, number) => {
            say!(lang, "test {number} of {}", "{}의 {number}번 테스트", path.display())
        }
        Origin::Seed(name, seed) => say!(
            lang,
            "the generator's input for the seed {seed} ({name})",
            "생성기가 시드 {seed}에서 만든 입력({name})"
        ),
        Origin::Script(command) => {
            say!(lang, "the test that '{command}' prints", "'{command}'의 출력으로 만든 테스트")
        }
        Origin::Made => {
            say!(lang, "an input made from the constraints", "제약 조건에 맞춰 만든 입력")
        }
    }
}

/// A warning, without a label.
pub fn warning(warning: &Warning, lang: Lang) -> String {
    let before_submitting = |fix: String| {
        say!(
            lang,
            "the judge will not run this file as it is saved; {fix} before you submit it",
            "채점 서버는 이 파일을 그대로 실행하지 못합니다. 제출하기 전에 {fix}"
        )
    };
    match warning {
        Warning::OtherStandard { file, usual, used } => say!(
            lang,
            "{file} does not compile with {usual}, so {used} was used; choose that on the judge too",
            "{file}: {usual} 옵션으로는 컴파일되지 않아 {used} 옵션을 썼습니다. 제출할 때도 같은 버전을 고르세요"
        ),
        Warning::LowStack { bytes } => say!(
            lang,
            "the stack is limited to {} MB here (ulimit -s), so deep recursion may crash that a judge would allow",
            "이 컴퓨터는 스택이 {} MB로 제한되어 있어(ulimit -s), 채점 서버에서는 괜찮은 깊은 재귀도 실패할 수 있습니다",
            bytes >> 20
        ),
        Warning::Skipped { file, cause } => {
            let cause = match cause {
                Some(fault) => {
                    fault.tell(lang).to_string().lines().take(2).collect::<Vec<_>>().join(" ")
                }
                None => say!(
                    lang,
                    "it is not one source file in a language that can be built here",
                    "여기서 빌드할 수 있는 언어의 소스 파일 하나가 아닙니다"
                ),
            };
            say!(lang, "{file} was skipped: {cause}", "{file} 파일은 건너뜁니다. {cause}")
        }
        Warning::PassedOver(fault) => say!(
            lang,
            "an input was passed over, as the folder is at fault: {}",
            "문제 폴더에 잘못이 있어 입력 하나를 건너뛰었습니다. {}",
            fault.tell(lang)
        ),
        Warning::JavaPackage => {
            before_submitting(say!(lang, "remove its package line", "package 줄을 지우세요"))
        }
        Warning::JavaClassName => before_submitting(say!(
            lang,
            "name its main class Main",
            "main이 있는 클래스의 이름을 Main으로 바꾸세요"
        )),
        Warning::GeneratorRepeats { runs, different } => say!(
            lang,
            "the generator repeats itself: its {runs} runs gave only {}; see that it uses its seed",
            "생성기가 같은 입력을 되풀이합니다. {runs}번 실행해서 나온 입력은 {}뿐이니 시드를 쓰는지 확인하세요",
            inputs(*different, lang)
        ),
    }
}

/// "1 input", "2 inputs".
pub fn inputs(count: usize, lang: Lang) -> String {
    if lang == Lang::Korean {
        format!("{count}개")
    } else {
        boardwise::view::counted(count as u64, "input")
    }
}

/// The fault is in the words of the tool that found it.
pub fn faulty_line(FaultyLine { line, fault, .. }: &FaultyLine, lang: Lang) -> String {
    let fault = excerpt(fault, 1);
    say!(lang, "line {line}: {fault}", "{line}번 줄: {fault}")
}

pub fn stage(stage: Stage, lang: Lang) -> String {
    if lang != Lang::Korean {
        return stage.to_string();
    }
    match stage {
        Stage::Given => "예제와 저장해 둔 테스트".into(),
        Stage::Whole => "가능한 모든 입력".into(),
        Stage::SumUpTo(sum) => format!("수의 합이 {sum} 이하인 모든 입력"),
        Stage::AbsoluteSumUpTo(sum) => format!("절댓값의 합이 {sum} 이하인 모든 입력"),
        Stage::Some => "가능한 입력 가운데 일부".into(),
        Stage::Tiny => "아주 작은 입력(작은 것부터)".into(),
        Stage::SingleCases(size) => format!("크기가 {size} 이하인 테스트 케이스 하나"),
        Stage::Generated => "생성기가 만든 입력".into(),
        Stage::Edges => "범위의 양 끝과 자료형이 넘치는 값".into(),
        Stage::EverySize => "모든 크기(테스트 케이스를 최대한 채운 입력)".into(),
        Stage::MostCases => "범위의 한쪽 끝 값으로만 테스트 케이스를 채운 입력".into(),
        Stage::Seeded => "무작위로 만든 큰 입력".into(),
        Stage::Growing => "같은 값, 정렬, 극단값을 섞어 점점 키운 입력".into(),
        Stage::Recalled => "지난번에 틀린 입력".into(),
        Stage::AnsweredLimits => "여러 패턴의 큰 입력".into(),
        Stage::Limits => "여러 패턴의 큰 입력(시간, 메모리, 런타임 에러만 확인)".into(),
    }
}

pub fn activity(activity: Activity, lang: Lang) -> String {
    match activity {
        Activity::GettingArchive => say!(lang, "getting the archive", "문제 모음을 받는 중"),
        Activity::Precompiling => {
            say!(lang, "precompiling headers, once", "헤더를 미리 컴파일하는 중(처음 한 번만)")
        }
        Activity::Compiling => say!(lang, "compiling", "컴파일하는 중"),
        Activity::MakingInputs => say!(lang, "making inputs", "입력을 만드는 중"),
        Activity::Trying(own, tried) => format!("{} ({tried})", stage(own, lang)),
        Activity::ConfirmingSlowRun => {
            say!(lang, "confirming a slow run", "느렸던 입력을 다시 확인하는 중")
        }
        Activity::Shrinking(bytes) => {
            say!(lang, "shrinking, now {bytes} bytes", "반례를 줄이는 중(지금 {bytes}바이트)")
        }
        Activity::SeekingFaultyLine => {
            say!(lang, "looking for the faulty line", "문제가 된 줄을 찾는 중")
        }
        Activity::MeasuringGrowth => {
            say!(lang, "measuring how the time grows", "시간이 늘어나는 정도를 재는 중")
        }
    }
}
