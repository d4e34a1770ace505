//! Each fault, with its place and the way out.

use std::fmt;

use boardwise::view::{Tell, io_cause};
use boardwise::{Error, Lang, Stop};

use super::excerpt::{excerpt, quoted};
use super::{diagnoses, folders, words};
use crate::fault::{Fault, Mishap, Role};
use crate::report::Verdict;
use crate::task::Origin;

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tell(Lang::English).fmt(out)
    }
}

impl std::error::Error for Fault {}

macro_rules! invalid {
    ($($words:tt)*) => { Error::Invalid(say!($($words)*)) };
}

macro_rules! too_large {
    ($($words:tt)*) => { Error::TooLarge(say!($($words)*)) };
}

fn role(role: Role, lang: Lang) -> String {
    match role {
        Role::Reference => say!(lang, "the reference", "기준 코드"),
        Role::Generator => say!(lang, "the generator", "생성기"),
        Role::Checker => say!(lang, "the checker", "체커"),
        Role::Validator => say!(lang, "the validator", "밸리데이터"),
        Role::Program => say!(lang, "the program", "프로그램"),
    }
}

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        let said = |text: &str| words::last_words(text.lines().last(), lang);
        match self {
            Self::Stopped(stop) => stop.tell(lang),
            Self::Interrupted { verdict, input, expected, got } => {
                let (name, input, got) = (verdict.name(), quoted(input), quoted(got));
                let expected = expected.as_ref().map_or(String::new(), |text| {
                    say!(lang, "expected {} and ", "정답 {}, ", quoted(text))
                });
                Stop::Cancelled.tell(lang).reword(|cause| {
                    say!(
                        lang,
                        "{cause}; so far: {name} on the input {input}, {expected}got {got}",
                        "{cause}. 지금까지 찾은 반례({name}): 입력 {input}, {expected}출력 {got}"
                    )
                })
            }
            Self::Of(own, fault) => fault.tell(lang).at(role(*own, lang)),

            Self::Unreadable(path, cause) => {
                invalid!(
                    lang,
                    "cannot read {}: {}",
                    "{} 읽기에 실패했습니다: {}",
                    path.display(),
                    io_cause(cause.error(), lang)
                )
            }
            Self::Undecodable(path, fault) => fault.tell(lang).at(path.display()),
            Self::NotAFile(path) => invalid!(
                lang,
                "{} is not a file; name the program itself",
                "{}: 파일이 아닙니다. 프로그램 파일을 지정해 주세요",
                path.display()
            ),
            Self::TooLarge { path, mebibytes } => too_large!(
                lang,
                "{}: such a file is limited to {mebibytes} MiB",
                "{}: 이런 파일은 {mebibytes} MiB까지 읽을 수 있습니다",
                path.display()
            ),
            Self::NoWayToRun(path) => invalid!(
                lang,
                "{} is not executable and does not end in .c, .cpp, .rs, .java, .kt, .go, .py or .js; say how to run it, as in --run 'ruby {{}}'",
                "{}: 실행 파일이 아니고, 확장자도 .c, .cpp, .rs, .java, .kt, .go, .py, .js 중에 없습니다. --run 'ruby {{}}'처럼 실행 방법을 알려 주세요",
                path.display()
            ),
            Self::DoesNotCompile { said, needs } => {
                let hint = needs
                    .as_ref()
                    .map_or(String::new(), |own| format!("\n{}", diagnoses::library(own, lang)));
                invalid!(
                    lang,
                    "it does not compile:\n{}{hint}",
                    "컴파일되지 않습니다.\n{}{hint}",
                    excerpt(said, 20)
                )
            }

            Self::Scratch(cause) => invalid!(
                lang,
                "cannot write in the temporary folder (TMPDIR): {}",
                "임시 폴더(TMPDIR)에 쓸 수 없습니다: {}",
                io_cause(cause.error(), lang)
            ),
            Self::NoTool { name, package, ways } => invalid!(
                lang,
                "{name} was not found; install {package} ({ways})",
                "{name} 명령을 찾지 못했습니다. {package} 설치가 필요합니다({ways})"
            ),
            Self::CannotRun(name, cause) => {
                invalid!(
                    lang,
                    "cannot run {name}: {}",
                    "{name} 실행에 실패했습니다: {}",
                    io_cause(cause.error(), lang)
                )
            }
            Self::NoCommand(said) => {
                invalid!(
                    lang,
                    "the command could not be started: {}",
                    "명령을 실행하지 못했습니다: {}",
                    said.escape_debug()
                )
            }
            Self::NoRoomForJvm => too_large!(
                lang,
                "the Java runtime cannot start; raise the system's memory limit (ulimit -v)",
                "Java 런타임을 시작할 수 없습니다. 시스템의 메모리 한도(ulimit -v)를 높여 주세요"
            ),
            Self::NoThread => too_large!(
                lang,
                "the system refused a thread; raise its limits",
                "시스템이 스레드를 만들어 주지 않습니다. 시스템의 한도를 높여 주세요"
            ),

            Self::NoTests(folder) => invalid!(
                lang,
                "{} holds no tests; they are named like sample-1.in and sample-1.out, or stand in one .json or .prob file",
                "{}에 테스트가 없습니다. 파일 이름은 sample-1.in, sample-1.out 같은 꼴이어야 합니다. .json이나 .prob 파일 하나를 지정해도 됩니다",
                folder.display()
            ),
            Self::NotTests(path, cause) => invalid!(
                lang,
                "{} is neither a folder of tests nor a file from Competitive Companion or cph: {cause}",
                "{}: 테스트 폴더도, Competitive Companion이나 cph가 만든 파일도 아닙니다({cause})",
                path.display()
            ),
            Self::NoAnswers(origin) => invalid!(
                lang,
                "no answer was found for {} or any other test; put NAME.out beside each NAME.in, or give a reference or --checker",
                "{} 등 어느 테스트에도 정답 파일이 없습니다. NAME.in 옆에 NAME.out을 두거나, 기준 코드나 --checker를 지정하세요",
                words::origin(origin, lang)
            ),
            Self::Misfit(origin, misfit) => Error::Invalid(boardwise_inputs::view::misfit(
                &words::origin(origin, lang),
                misfit,
                lang,
            )),
            Self::MarkedInput(origin) => invalid!(
                lang,
                "{} starts with a byte order mark, which a program gets as part of its input; save it as UTF-8 without one",
                "{}: 맨 앞에 BOM이 있어서 프로그램이 이것까지 입력으로 받습니다. BOM 없는 UTF-8로 저장해 주세요",
                words::origin(origin, lang)
            ),

            Self::Invalid(origin, said) => invalid!(
                lang,
                "the validator rejects {}{}",
                "밸리데이터가 올바르지 않은 입력이라고 합니다: {}{}",
                words::origin(origin, lang),
                words::last_words(said.as_deref(), lang)
            ),
            Self::MostlyInvalid { valid, rejected } => invalid!(
                lang,
                "no verdict: only {} passed the validator, which rejected {rejected}; see that it is this problem's, or give --generator or --tests",
                "판정할 수 없습니다. 밸리데이터를 통과한 입력은 {}뿐이고 {rejected}개는 거부되었습니다. 이 문제의 밸리데이터가 맞는지 확인하거나, --generator나 --tests를 지정하세요",
                words::inputs(*valid, lang)
            ),
            Self::CannotMake => invalid!(
                lang,
                "this validator can only filter inputs, as it is no C++ source that reads with testlib's usual calls; give a statement or a generator to make them",
                "testlib의 일반적인 함수로 입력을 읽는 C++ 소스가 아니어서, 이 밸리데이터로는 입력을 거를 수만 있습니다. 입력을 만들 문제 지문이나 생성기를 지정하세요"
            ),

            Self::NoProblem(folder) => invalid!(
                lang,
                "{} is no problem's folder: it has no metadata.yaml, problem.yaml or problem.xml",
                "{}: 문제 폴더가 아닙니다. metadata.yaml, problem.yaml, problem.xml 중 어느 것도 없습니다",
                folder.display()
            ),
            Self::Broken(path, flaw) => {
                Error::Invalid(folders::flaw(flaw, lang)).at(path.display())
            }
            Self::OfFolder(folder, fault) => fault.tell(lang).reword(|cause| {
                say!(
                    lang,
                    "the folder {} is at fault, and not your solution: {cause}",
                    "풀이가 아니라 문제 폴더({})에 잘못이 있습니다. {cause}",
                    folder.display()
                )
            }),
            Self::NoSolutions => invalid!(
                lang,
                "there is no solution here that can be run; name one after the problem",
                "실행할 수 있는 풀이가 없습니다. 문제 뒤에 풀이 파일을 지정해 주세요"
            ),
            Self::NoArchive { root, number } => {
                Error::Invalid(folders::no_archive(root, *number, lang))
            }
            Self::NotInArchive(number) => invalid!(
                lang,
                "the archive has no problem {number}; search it with 'boardwise problems WORD', or test against your own brute force with 'boardwise compare'",
                "문제 모음에 {number}번 문제가 없습니다. 'boardwise problems 검색어'로 찾아보거나, 직접 짠 브루트 포스와 'boardwise compare'로 비교해 보세요"
            ),
            Self::ArchiveInTheWay(root) => invalid!(
                lang,
                "{} holds something other than the archive; point BOARDWISE_PROBLEMS at a new or empty folder",
                "{}에 문제 모음이 아닌 파일이 있습니다. BOARDWISE_PROBLEMS를 새 폴더나 빈 폴더로 지정해 주세요",
                root.display()
            ),
            Self::Unwritable(path, cause) => invalid!(
                lang,
                "cannot write to {}: {}",
                "{}에 저장할 수 없습니다: {}",
                path.display(),
                io_cause(cause.error(), lang)
            ),
            Self::GitFailed { address, said } => invalid!(
                lang,
                "git could not get {address}, so nothing was changed; see to the network, or give another address after --get. It said:\n{}",
                "git으로 가져오지 못해 아무것도 바꾸지 않았습니다({address}). 네트워크를 확인하거나 --get 뒤에 다른 주소를 지정하세요.\n{}",
                excerpt(said.trim(), 5)
            ),
            Self::NotAnArchive(address) => invalid!(
                lang,
                "{address} is no copy of testcase-ac, as it has no testcase/boj; nothing was changed",
                "{address}: testcase/boj가 없으므로 testcase-ac의 사본이 아닙니다. 아무것도 바꾸지 않았습니다"
            ),

            Self::ReferencesDisagree { input, answers } => {
                let [one, other] =
                    answers.each_ref().map(|(name, output)| format!("{name}: {}", quoted(output)));
                invalid!(
                    lang,
                    "its references disagree on the input {} ({one}; {other})",
                    "입력 {}에서 기준 코드끼리 답이 다릅니다({one}, {other})",
                    quoted(input)
                )
            }
            Self::ReferenceBlind { input } => invalid!(
                lang,
                "its validator allows the empty line in the input {}, which its reference skips",
                "입력 {}의 빈 줄을 밸리데이터는 허용하지만 기준 코드는 읽지 않고 건너뜁니다",
                quoted(input)
            ),
            Self::ReferenceFailed { mishap, input, passed, origin, is_of_ranges } => {
                reference_failed(
                    mishap,
                    &quoted(input),
                    *passed,
                    &way_round(origin, *is_of_ranges, lang),
                    lang,
                )
            }
            Self::ReferenceWrong { origin, got, answer } => invalid!(
                lang,
                "the reference is wrong on {}: it prints {}, and the answer is {}; mend it, or give --checker or --tolerance if both are right",
                "{}에서 기준 코드가 틀렸습니다(출력 {}, 정답 {}). 기준 코드를 고치거나, 둘 다 맞는 답이라면 --checker나 --tolerance를 지정하세요",
                words::origin(origin, lang),
                quoted(got),
                quoted(answer)
            ),
            Self::ReferenceUnsteady { input } => invalid!(
                lang,
                "the reference is not deterministic: it gave two answers on the input {}; mend it, or give --checker if both are right",
                "기준 코드가 입력 {}에서 실행할 때마다 다른 답을 냅니다. 기준 코드를 고치거나, 둘 다 맞는 답이라면 --checker를 지정하세요",
                quoted(input)
            ),
            Self::ReferenceBettered { input, said: text } => invalid!(
                lang,
                "on the input {} the checker exits with 3, which says that the solution's answer is better than the reference's{}; mend the reference",
                "입력 {}에서 체커가 종료 코드 3으로 끝났습니다. 풀이의 답이 기준 코드의 답보다 좋다는 뜻이니 기준 코드를 고쳐 주세요{}",
                quoted(input),
                said(text)
            ),
            Self::ReferenceSilent => invalid!(
                lang,
                "the reference printed nothing on every input, so nothing was compared; mend it",
                "기준 코드가 모든 입력에서 아무것도 출력하지 않아 비교한 것이 없습니다. 기준 코드를 고쳐 주세요"
            ),
            Self::ReferenceMostlyCrashed { compared, crashed } => invalid!(
                lang,
                "no verdict: only {} could be compared, as {crashed} crashed the reference; restate the unread constraints (see 'inputs --show'), or give --generator, so that more inputs are valid",
                "판정할 수 없습니다. 비교한 입력은 {}뿐이고, {crashed}개에서는 기준 코드가 비정상 종료했습니다. 읽지 못한 제약 조건('inputs --show' 참고)을 고쳐 쓰거나 --generator를 지정해 올바른 입력을 늘려 주세요",
                words::inputs(*compared, lang)
            ),
            Self::ReferenceMostlySlow { compared } => Error::OutOfTime(say!(
                lang,
                "no verdict: only {} could be compared, as the reference was too slow or too deep for the rest; give it smaller ones, or raise --for",
                "판정할 수 없습니다. 비교한 입력은 {}뿐이고, 나머지에서는 기준 코드가 너무 느리거나 재귀가 너무 깊었습니다. 더 작은 입력을 주거나 --for를 늘려 주세요",
                words::inputs(*compared, lang)
            )),

            Self::GeneratorFailed { mishap, seed } => invalid!(
                lang,
                "the generator {} for the seed {seed}{}; it must print one input",
                "생성기가 시드 {seed}에서 {}{}. 생성기는 입력 하나를 출력해야 합니다",
                words::ending(&mishap.ending, lang),
                words::last_words(mishap.last_words.as_deref(), lang)
            ),

            Self::CheckerFailed { mishap, input } => {
                let (ending, input) = (words::ending(&mishap.ending, lang), quoted(input));
                invalid!(
                    lang,
                    "the checker {ending} on the input {input}{}; it must not crash, and must exit with 0 or 42 to accept, 1, 2 or 43 to reject, or 7 after \"points N\"",
                    "체커가 입력 {input}에서 {ending}{}. 체커는 예외 없이 끝나야 하고, 종료 코드는 정답이면 0이나 42, 오답이면 1, 2, 43, \"points N\"으로 점수를 줄 때는 7이어야 합니다",
                    words::last_words(mishap.last_words.as_deref(), lang)
                )
            }
            Self::CheckerRejectsRight { input, said: text } => invalid!(
                lang,
                "the checker rejects the reference's own output, or a test's answer, on the input {}{}; mend one of the two",
                "체커가 입력 {}에서 기준 코드의 출력이나 테스트의 정답까지 오답으로 판정합니다{}. 둘 중 하나를 고쳐 주세요",
                quoted(input),
                said(text)
            ),
            Self::CheckerAcceptsAll { has_reference } => {
                let cause = say!(
                    lang,
                    "the checker accepts nonsense too, so it judged nothing; it must exit with 1 to reject, whatever it prints",
                    "체커가 엉터리 출력도 정답으로 판정하므로 채점한 것이 없습니다. 오답이면 무엇을 출력하든 종료 코드 1로 끝나야 합니다"
                );
                let or_reference = say!(
                    lang,
                    "; or give it a reference to compare with",
                    ". 정답과 비교하는 체커라면 기준 코드를 지정하세요"
                );
                Error::Invalid(if *has_reference { cause } else { cause + &or_reference })
            }
        }
    }
}

/// What would keep an input from the reference.
fn way_round(origin: &Origin, is_of_ranges: bool, lang: Lang) -> String {
    match origin {
        Origin::Made if is_of_ranges => say!(lang, "narrow the ranges", "범위를 좁히거나"),
        Origin::Made => say!(
            lang,
            "add the constraint that this input breaks,",
            "이 입력이 어기는 제약 조건을 추가하거나"
        ),
        _ => say!(lang, "mend {}", "입력({})을 고치거나", words::origin(origin, lang)),
    }
}

fn reference_failed(
    mishap: &Mishap,
    input: &str,
    passed: usize,
    way_round: &str,
    lang: Lang,
) -> Error {
    let ending = words::ending(&mishap.ending, lang);
    let before = match (passed, words::inputs(passed, lang)) {
        (0, _) => String::new(),
        (_, passed) => {
            say!(lang, " (it passed the {passed} before)", "(그 전의 입력 {passed}는 통과)")
        }
    };
    let with = |fix: String| {
        say!(
            lang,
            "the reference {ending} on the input {input}, so the solution could not be judged there{before}; {way_round} or {fix}",
            "기준 코드가 입력 {input}에서 {ending}. 그래서 이 입력은 채점하지 못했습니다{before}. {way_round} {fix}"
        )
    };
    let mend = say!(lang, "mend the reference", "기준 코드를 고쳐 주세요");
    match mishap.ending.verdict() {
        Verdict::TimeLimit => {
            Error::OutOfTime(with(say!(lang, "raise --time-limit", "--time-limit을 늘려 주세요")))
        }
        Verdict::MemoryLimit => Error::TooLarge(with(say!(
            lang,
            "raise --memory-limit",
            "--memory-limit을 늘려 주세요"
        ))),
        Verdict::OutputLimit => Error::TooLarge(with(mend)),
        _ => Error::Invalid(with(mend) + &words::last_words(mishap.last_words.as_deref(), lang)),
    }
}
