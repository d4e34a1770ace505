//! What became of the sentences.

use boardwise::Lang;
use boardwise::input::quote;

use super::passage::{cited, underlined};
use crate::spec::{Assumption, Entry, Fate, Obstacle, Reason, Topic};

/// The word for it in JSON.
pub fn name(fate: &Fate) -> &'static str {
    match fate {
        Fate::Read(_) => "read",
        Fate::Ignored(_) => "ignored",
        Fate::Assumed(_) => "assumed",
        Fate::Unread(_) => "unread",
    }
}

pub fn word(fate: &Fate, lang: Lang) -> String {
    match fate {
        Fate::Read(_) => say!(lang, "read", "읽음"),
        Fate::Ignored(_) => say!(lang, "ignored", "건너뜀"),
        Fate::Assumed(_) => say!(lang, "assumed", "가정"),
        Fate::Unread(_) => say!(lang, "unread", "못 읽음"),
    }
}

pub fn reason(fate: &Fate, lang: Lang) -> String {
    match fate {
        Fate::Read(Topic::Format) => say!(lang, "format", "입력 형식"),
        Fate::Read(Topic::Constraint) => say!(lang, "constraint", "제약 조건"),
        Fate::Read(Topic::Sample) => say!(lang, "sample", "예제"),
        Fate::Read(Topic::Limits) => say!(lang, "limits", "시간·메모리 제한"),
        Fate::Read(Topic::Answers) => say!(lang, "how answers are compared", "답을 비교하는 방법"),
        Fate::Read(Topic::SeveralAnswers) => say!(lang, "several answers", "정답이 여러 개"),
        Fate::Ignored(Reason::Title) => say!(lang, "title", "제목"),
        Fate::Ignored(Reason::Story) => say!(lang, "story", "문제 설명"),
        Fate::Ignored(Reason::Output) => say!(lang, "what to print", "출력 설명"),
        Fate::Ignored(Reason::ExplainsFormat) => say!(lang, "explains the format", "형식 설명"),
        Fate::Ignored(Reason::ExplainsSample) => say!(lang, "explains a sample", "예제 설명"),
        Fate::Ignored(Reason::Subtask) => say!(lang, "only for a subtask", "서브태스크에만 해당"),
        Fate::Ignored(Reason::Implied) => {
            say!(lang, "follows from the constraints", "제약 조건에 이미 포함")
        }
        Fate::Ignored(Reason::Aside) => say!(lang, "names no value of the input", "입력과 무관"),
        Fate::Assumed(Assumption::LostExponents(mended)) => {
            let mended = quote(mended);
            say!(
                lang,
                "exponents lost in copying: {mended}",
                "복사하면서 지수가 사라진 것으로 봄: {mended}"
            )
        }
        Fate::Assumed(Assumption::Alphabet) => {
            say!(lang, "these are all the letters", "여기 나온 문자만 쓰인다고 봄")
        }
        Fate::Assumed(Assumption::LastSubtask) => {
            say!(
                lang,
                "the last subtask is the whole problem",
                "마지막 서브태스크를 전체 제약으로 봄"
            )
        }
        Fate::Assumed(Assumption::FromSamples) => {
            say!(lang, "not stated, so taken from the samples", "지문에 없어 예제로 추정함")
        }
        Fate::Assumed(Assumption::Caution) => {
            say!(lang, "kept to be safe, as the samples keep it", "예제에서 성립하므로 가정함")
        }
        Fate::Assumed(Assumption::Layout) => {
            say!(lang, "one of several formats that it may mean", "가능한 여러 형식 중 하나로 봄")
        }
        Fate::Unread(Obstacle::Vague) => {
            say!(lang, "says too little of a value", "값에 대한 설명이 부족함")
        }
        Fate::Unread(Obstacle::Words(_)) => say!(lang, "words that are not known", "모르는 표현"),
        Fate::Unread(Obstacle::Meaning) => {
            say!(lang, "no one exact meaning", "뜻을 하나로 정할 수 없음")
        }
        Fate::Unread(Obstacle::Conflict) => {
            say!(lang, "at odds with the samples or constraints", "예제나 제약 조건과 어긋남")
        }
        Fate::Unread(Obstacle::Section) => {
            say!(lang, "under an unknown title", "모르는 제목 아래에 있음")
        }
    }
}

/// A paragraph on the unread sentences, which is empty if there are none.
pub fn unread<'a>(entries: impl Iterator<Item = &'a Entry>, lang: Lang) -> String {
    let listed: String = entries.map(|entry| underlined(&entry.passage(), lang)).collect();
    if listed.is_empty() {
        return listed;
    }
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

/// Likewise for the assumed ones.
pub fn assumed<'a>(entries: impl Iterator<Item = &'a Entry>, lang: Lang) -> String {
    let explained = |entry: &Entry| {
        format!("{}    {}\n", cited(&entry.sentence, lang), reason(&entry.fate, lang))
    };
    let listed: String = entries.map(explained).collect();
    if listed.is_empty() {
        return listed;
    }
    say!(
        lang,
        "These are assumptions, and not what the statement says. Correct any that is wrong:\n{listed}",
        "다음은 지문에 적힌 그대로가 아니라 짐작한 내용입니다. 짐작이 틀렸다면 고쳐 쓰세요.\n{listed}"
    )
}

/// A paragraph on the sentence that allows several answers.
pub fn several_answers(entry: &Entry, lang: Lang) -> String {
    let sentence = cited(&entry.sentence, lang);
    say!(
        lang,
        "The statement allows several answers, so outputs that differ may both be right:\n{sentence}\
         Give a program that judges them with --checker.\n",
        "정답이 여러 개일 수 있는 문제이므로 출력이 달라도 둘 다 맞을 수 있습니다.\n{sentence}\
         답을 판정하는 프로그램을 --checker로 지정하세요.\n"
    )
}
