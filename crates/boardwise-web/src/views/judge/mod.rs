//! Judging a pasted solution. Showing the form runs nothing; only a job does.

mod code;
mod problem;

use std::sync::OnceLock;

use boardwise::input::decode_verbatim;
use boardwise::problems::Problem;
use boardwise::view::Tell;
use boardwise::{Budget, Lang, say};
use boardwise_inputs::view::{Told, ledger};
use boardwise_judge::archive::{self, Listed};
use boardwise_judge::{Fault, Options, Report, Scratch, Site, Truth, Verdict, check, view};
use serde::Serialize;
use serde_json::{Value, json};

use crate::reply::{Refusal, Result, to_json};
use crate::request::{Request, blame};
use code::Code;
use problem::Statement;

const MOST_MATCHES: usize = 8;

pub struct Judge {
    options: Options,
    /// The name of the temporary folder for a job's sources.
    folder: String,
    /// The archive's problems, once it is there.
    listed: OnceLock<Vec<Listed>>,
}

#[derive(Default, Serialize)]
pub struct Reply {
    lacks_archive: bool,
    /// The problem that the field names.
    chosen: Option<String>,
    matches: Vec<Listed>,
    /// How the reading went, in a line.
    status: Option<String>,
    sentences: Option<Vec<Told>>,
    /// The reading in the notation, to be corrected, or as it has been.
    restated: Option<String>,
    /// The names of the languages that the programs are taken to be in.
    solution_language: Option<&'static str>,
    reference_language: Option<&'static str>,
    /// What is amiss in a form that is still being filled in.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Refusal>,
}

impl Judge {
    pub fn new(options: Options, folder: String) -> Self {
        Self { options, folder, listed: OnceLock::new() }
    }

    pub fn show(&self, request: &Request) -> Result<Reply> {
        let language = |field| Code::read(request, field).map(|own| own.language.name);
        let mut reply = Reply {
            solution_language: language("solution"),
            reference_language: language("reference"),
            ..Reply::default()
        };
        if request.has("by_statement") {
            match Statement::read(request) {
                Ok(Some(statement)) => {
                    let description = &statement.description;
                    reply.status = Some(statement.status(request.lang));
                    reply.sentences = Some(ledger(description, request.lang));
                    reply.restated = Some(description.restated());
                }
                Ok(None) => {}
                Err(refusal) => reply.fault = Some(refusal),
            }
            if problem::is_corrected(request) {
                reply.restated = Some(request.text("reading").into());
            }
        } else {
            reply.lacks_archive = self.archived().is_none();
            let (chosen, matches) = self.find(request);
            reply.chosen = chosen.map(|Listed { number, title }| format!("{number} {title}"));
            reply.matches = matches;
            if request.has("problem") && reply.chosen.is_none() && reply.matches.is_empty() {
                reply.fault = Some(self.not_found(request));
            }
        }
        Ok(reply)
    }

    /// The last line of a job. It speaks both languages, so that switching them runs nothing again.
    pub fn run(&self, name: &str, request: &Request, budget: Budget) -> String {
        let mut options = self.options.clone();
        (options.budget, options.lang) = (budget, request.lang);
        let site = |site: &Site| site.name() == request.text("site");
        options.site = Site::ALL.into_iter().find(site).filter(|_| request.has("by_statement"));
        let reply = match name {
            "judge" => self.judge(request, &options),
            "archive" => get_archive(&options),
            _ => Err(Refusal::new("", "the jobs are judge and archive".into())),
        };
        to_json(reply)
    }

    fn judge(&self, request: &Request, options: &Options) -> Result<Value> {
        let lang = request.lang;
        let mut task = self.task(request)?;
        let solution = Code::read(request, "solution").ok_or_else(|| {
            let message = say!(
                lang,
                "Paste or open your solution.",
                "풀이를 붙여 넣거나 파일을 열어 주세요."
            );
            Refusal::new("solution", message)
        })?;
        let folder = Scratch::named(&self.folder).map_err(|error| code::unsaved(&error, lang))?;
        if let Some(code) = Code::read(request, "reference").filter(|_| request.has("by_statement"))
        {
            task.truth = Some(Truth::Reference(code.save(folder.path(), lang)?));
        }
        let mut judged = check(task.clone(), &solution.save(folder.path(), lang)?, options);
        let is_built = |judged: &std::result::Result<Report, _>| {
            !judged.as_ref().is_ok_and(|own| own.verdict == Verdict::CompileError)
        };
        if let Some(in_c) = solution.as_c().filter(|_| !is_built(&judged)) {
            let again = check(task, &in_c.save(folder.path(), lang)?, options);
            judged = if is_built(&again) { again } else { judged };
        }
        Ok(match judged {
            Ok(report) => verdict(&report),
            Err(fault) => in_both(|lang| json!({ "error": refusal("", &fault, lang) })),
        })
    }
}

fn refusal(field: &'static str, fault: &Fault, lang: Lang) -> Refusal {
    let refusal = blame(field, fault, lang);
    Refusal {
        detail: view::where_options_go(&refusal.message, lang).unwrap_or_default(),
        ..refusal
    }
}

fn in_both(tell: impl Fn(Lang) -> Value) -> Value {
    json!({ "en": tell(Lang::English), "ko": tell(Lang::Korean) })
}

fn verdict(report: &Report) -> Value {
    let right_answer = |problem: Problem, lang| {
        let failure = report.failure.as_ref()?;
        let cases = problem.read(&failure.input.to_string()).expect("the judge's inputs are valid");
        let case = &cases[failure.differing_line().unwrap_or(0).min(cases.len() - 1)];
        let explanation = problem.explain(case, lang).expect("a case that was read is explained");
        Some(explanation.scene().to_figure())
    };
    let mut reply = in_both(|lang| {
        let mut page = json!(view::page(report, lang));
        page["proof"] = json!(report.task.problem().and_then(|own| right_answer(own, lang)));
        page
    });
    reply["report"] = json!(view::json(report, None));
    reply
}

fn get_archive(options: &Options) -> Result<Value> {
    let lang = options.lang;
    let root = options.archive.as_ref().ok_or_else(|| {
        let message = say!(
            lang,
            "There is no home folder to keep the archive in. Set BOARDWISE_PROBLEMS to a folder.",
            "문제 모음을 둘 홈 폴더가 없습니다. BOARDWISE_PROBLEMS에 폴더를 지정해 주세요."
        );
        Refusal::new("problem", message)
    })?;
    archive::get(root, None, options).map_err(|fault| refusal("problem", &fault, lang))?;
    Ok(json!({}))
}

/// The JSON with the `text` of a file, or with why it has none.
pub fn decode(bytes: &[u8]) -> String {
    let reply = match decode_verbatim(bytes) {
        Ok(text) => json!({ "text": text }),
        Err(fault) => in_both(|lang| fault.tell(lang).to_string().into()),
    };
    reply.to_string()
}
