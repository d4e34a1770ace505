//! Guessing the formula behind pasted values.

use boardwise::formula::Language;
use boardwise::guess::{Fault, Finding, Flaw, Guess, Layout, ReadFault, Values};
use boardwise::input::{parse_integer, parse_modulus};
use boardwise::picture::Figure;
use boardwise::{Budget, Lang, say};
use serde::Serialize;

use crate::reply::{Mood, Refusal, Result, Summary};
use crate::request::{Request, blame, too_large};

const FOLLOWING: u64 = 5;

struct Form {
    values: Values,
    modulus: Option<u64>,
}

impl Form {
    fn read(request: &Request) -> Result<Self> {
        let offset = request.optional("offset", parse_integer)?;
        let modulus = request.optional("mod", parse_modulus)?;
        let layout = request.optional("as", str::parse::<Layout>)?;
        let values = Values::read_column(
            request.text("values"),
            offset,
            layout,
            Some(request.text("column")),
        );
        Ok(Self { values: values.map_err(|fault| unread(&fault, request.lang))?, modulus })
    }
}

/// With the field that offers the way out.
fn unread(fault: &ReadFault, lang: Lang) -> Refusal {
    let field = if *fault == ReadFault::NeedlessOffset { "offset" } else { "values" };
    let detail = match fault {
        ReadFault::Line(_, Flaw::WordAmongNumbers(_)) => {
            say!(lang, "“First index” gives that index.", "그 번호는 ‘첫 항의 번호’에 적습니다.")
        }
        ReadFault::ListOrTable { .. } => {
            say!(lang, "Or say which under “Read as”.", "‘읽는 방법’에서 골라도 됩니다.")
        }
        _ => String::new(),
    };
    Refusal { detail, ..blame(field, fault, lang) }
}

#[derive(Serialize)]
pub struct Reply {
    #[serde(flatten)]
    summary: Summary,
    /// How the values were read, if there was a choice.
    reading: Option<String>,
    /// Those that could hold the value, if there are several. The first does.
    columns: Option<Vec<String>>,
    picture: Figure,
    #[serde(flatten)]
    fit: Option<Fit>,
}

#[derive(Serialize)]
struct Fit {
    formula: String,
    warning: Option<String>,
    next: Option<String>,
    python: String,
    cpp: String,
}

pub fn show(request: &Request, budget: &Budget) -> Result<Reply> {
    let lang = request.lang;
    let form = Form::read(request)?;
    let finding = form.values.guess(form.modulus, budget).map_err(|fault| match fault {
        Fault::Modulus(_) | Fault::ModulusForWords => blame("mod", &fault, lang),
        _ => too_large("values", &fault, lang),
    })?;
    let reading = form.values.reading(lang);
    let columns: Vec<String> = form.values.columns().into_iter().map(String::from).collect();
    let columns = Some(columns).filter(|own| own.len() > 1);
    Ok(match finding {
        Finding::Nothing(miss) => {
            let headline = say!(lang, "No formula", "식을 찾지 못했습니다");
            let summary = Summary { headline, mood: Some(Mood::Bad), status: miss.describe(lang) };
            Reply { summary, reading, columns, picture: miss.scene(lang).to_figure(), fit: None }
        }
        Finding::Fit(guess) => {
            let headline = say!(lang, "A guessed formula", "추측한 식");
            let summary = Summary { headline, mood: None, status: guess.evidence(lang) };
            let picture = guess.explain(lang).scene().to_figure();
            Reply { summary, reading, columns, picture, fit: Some(fit(&guess, lang, budget)) }
        }
    })
}

fn fit(guess: &Guess, lang: Lang, budget: &Budget) -> Fit {
    Fit {
        formula: guess.formula().to_string(),
        warning: guess.warning(lang),
        next: guess.next_within(FOLLOWING, budget).ok().map(|next| next.join(", ")),
        python: guess.formula().emit(Language::Python),
        cpp: guess.formula().emit(Language::Cpp),
    }
}
