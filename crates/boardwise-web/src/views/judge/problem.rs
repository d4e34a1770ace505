//! What a solution is judged against: a problem by its number or title, or a statement.

use boardwise::input::decode;
use boardwise::problems::Problem;
use boardwise::view::counted;
use boardwise::{Lang, say};
use boardwise_inputs::{Description, Limits, regex};
use boardwise_judge::archive::{self, Listed};
use boardwise_judge::{Inputs, Task, problem_in};

use super::{Judge, MOST_MATCHES};
use crate::reply::{Refusal, Result};
use crate::request::{Request, blame};

fn worked(lang: Lang) -> impl Iterator<Item = Listed> {
    let titles = [
        (Problem::SickKnight, say!(lang, "The sick knight", "병든 나이트")),
        (Problem::KnightGame, say!(lang, "The knight game", "나이트 게임")),
        (Problem::FireEscape, say!(lang, "The fire escape", "불장난")),
    ];
    titles.into_iter().map(|(problem, title)| Listed { number: problem.number(), title })
}

impl Judge {
    pub(super) fn archived(&self) -> Option<&[Listed]> {
        if self.listed.get().is_none() {
            let listed = archive::problems(self.options.archive.as_ref()?).ok()?;
            self.listed.get_or_init(|| listed);
        }
        self.listed.get().map(Vec::as_slice)
    }

    /// The problem that was typed, if that is clear, and some others that match.
    pub(super) fn find(&self, request: &Request) -> (Option<Listed>, Vec<Listed>) {
        let typed = request.text("problem").trim();
        let own: Vec<Listed> = worked(request.lang).collect();
        let others = self.archived().into_iter().flatten().filter(|_| !typed.is_empty());
        let others = others.filter(|other| own.iter().all(|own| own.number != other.number));
        let all = own.iter().chain(others);
        let has = |listed: &Listed, words: &str| {
            let mut in_korean = worked(Lang::Korean).filter(|own| own.number == listed.number);
            listed.matches(words) || in_korean.any(|own| own.matches(words))
        };

        // As in "백준 1931번: 회의실 배정", or its old address. A title may start with a number too.
        let numbered = regex!(r"(?i)^(?:백준|boj|baekjoon|\S*/)?\s*(\d+)(?:번|$|\b):?(.*)");
        if let Some(found) = numbered.captures(typed)
            && let Some(listed) = all.clone().find(|own| found[1].parse() == Ok(own.number))
            && has(listed, &found[2])
        {
            return (Some(listed.clone()), Vec::new());
        }
        let mut found: Vec<Listed> = all.filter(|own| has(own, typed)).cloned().collect();
        found.sort_by_key(|listed| listed.title != typed);
        let is_clear = match &found[..] {
            [_] => typed.parse::<u32>().is_err(),
            [first, second, ..] => first.title == typed && second.title != typed,
            [] => false,
        };
        let chosen = is_clear.then(|| found.remove(0));
        found.truncate(MOST_MATCHES);
        (chosen, found)
    }

    pub(super) fn not_found(&self, request: &Request) -> Refusal {
        let message = match self.archived() {
            Some(_) => say!(
                request.lang,
                "No number or title in the archive matches. You can paste its statement instead.",
                "문제 모음에 일치하는 번호나 제목이 없습니다. 대신 지문을 붙여 넣어 채점할 수 있습니다."
            ),
            None => say!(
                request.lang,
                "Only 1783, 16884 and 14945 are built in. The others need the archive.",
                "내장된 문제는 1783, 16884, 14945번뿐입니다. 다른 문제는 문제 모음을 받아야 합니다."
            ),
        };
        Refusal::new("problem", message)
    }

    pub(super) fn task(&self, request: &Request) -> Result<Task> {
        let lang = request.lang;
        if request.has("by_statement") {
            let statement = Statement::read(request)?.ok_or_else(|| {
                let message = say!(lang, "Paste the statement.", "문제 지문을 붙여 넣어 주세요.");
                Refusal::new("statement", message)
            })?;
            return Ok(Task::new(Inputs::Described(statement.description)));
        }
        let number = match self.find(request) {
            (Some(listed), _) => listed.number,
            (None, matches) if matches.is_empty() => return Err(self.not_found(request)),
            (None, _) => {
                let message = say!(lang, "Choose a problem.", "문제를 골라 주세요.");
                return Err(Refusal::new("problem", message));
            }
        };
        if let Ok(problem) = number.to_string().parse::<Problem>() {
            return Ok(problem.into());
        }
        let root = self.options.archive.as_ref().expect("the problem was found there");
        let detail = say!(
            lang,
            "You can paste its statement and a brute force instead.",
            "대신 지문과 기준 코드를 붙여 넣어 채점할 수 있습니다."
        );
        let refuse = |fault| Refusal { detail: detail.clone(), ..blame("problem", &fault, lang) };
        problem_in(&archive::folder_of(root, number).map_err(refuse)?).map_err(refuse)
    }
}

/// A reading belongs to the statement that it was written for, and waits while the form has another.
pub fn is_corrected(request: &Request) -> bool {
    let words = |field| request.text(field).split_whitespace();
    request.has("reading") && words("reading_of").eq(words("statement"))
}

pub struct Statement {
    pub description: Description,
    is_corrected: bool,
}

impl Statement {
    /// A corrected reading takes the place of the statement, whose samples and limits still hold.
    pub fn read(request: &Request) -> Result<Option<Self>> {
        let read = |field| {
            let text = request.optional(field, |text| decode(text.as_bytes()))?;
            let refuse = |fault| blame(field, &fault, request.lang);
            text.map(|text| Description::read(&text).map_err(refuse)).transpose()
        };
        let stated = read("statement");
        let Some(mut description) =
            is_corrected(request).then(|| read("reading")).transpose()?.flatten()
        else {
            return Ok(stated?.map(|description| Self { description, is_corrected: false }));
        };
        // A statement that was refused is one reason to type a reading.
        if let Ok(Some(Description { limits, samples, .. })) = stated {
            let own = description.limits;
            description.limits = Limits {
                site: limits.site.or(own.site),
                time: own.time.or(limits.time),
                memory: own.memory.or(limits.memory),
                ..limits
            };
            description.samples.extend(samples);
        }
        Ok(Some(Self { description, is_corrected: true }))
    }

    pub fn status(&self, lang: Lang) -> String {
        let ledger = &self.description.ledger;
        let (unread, assumed) = (ledger.unread().count() as u64, ledger.assumed().count() as u64);
        let (sentences, assumptions) =
            (counted(unread, "sentence"), counted(assumed, "assumption"));
        let outcome = match (unread, assumed) {
            (0, 0) => say!(lang, "Every sentence was read.", "모든 문장을 읽었습니다."),
            (0, _) => say!(
                lang,
                "It was read with {assumptions}.",
                "{assumed}가지를 가정하고 읽었습니다."
            ),
            _ => say!(
                lang,
                "{sentences} could not be read, so a failure will be in doubt.",
                "문장 {unread}개를 읽지 못해서, 반례를 찾더라도 확실하지 않습니다."
            ),
        };
        match self.is_corrected {
            true => {
                say!(lang, "Your reading is used. {outcome}", "바로잡은 내용을 씁니다. {outcome}")
            }
            false => outcome,
        }
    }
}
