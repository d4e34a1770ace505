//! Counting walkers, and paging through their routes.

mod field;

use boardwise::input::{parse_list, parse_modulus, quote};
use boardwise::picture::{Figure, Scene};
use boardwise::problems::Problem;
use boardwise::view::counted;
use boardwise::view::problems::fire_escape::distance_table;
use boardwise::view::walk::reason;
use boardwise::walk::{Catalogue, Method, Routes, Walkers};
use boardwise::{Budget, Lang, UBig, say};
use serde::Serialize;

use super::problem::Link;
use crate::reply::{Pager, Refusal, Result, Summary, names};
use crate::request::{Request, past_limit, toggle, too_large};
use field::{Field, Hole, TALLEST, hole_name};

// These keep the arithmetic, which cannot be cancelled, to milliseconds.
const MOST_ROWS: u64 = 1000;
const MOST_LISTED: usize = 12;
const FURTHEST: u64 = 100;

const PAGE: u8 = 8;
const TABLE_ROWS: u64 = 9;
/// A count with more digits does not fit a headline.
const LONGEST_COUNT: usize = 15;

struct Form {
    field: Field,
    /// With those out of reach, which stay in the form as the size may be half typed.
    holes: Vec<Hole>,
    is_ordered: bool,
    /// Which family of routes to show, from 1.
    family: UBig,
    modulus: Option<u64>,
}

impl Form {
    fn read(request: &Request) -> Result<Self> {
        let mut field = Field {
            rows: request.at_most("rows", MOST_ROWS)?,
            starts: read_columns(request, "starts")?,
            steps: read_columns(request, "steps")?,
            holes: Vec::new(),
        };
        let mut holes = read_holes(request, "holes")?;
        for hole in read_holes(request, "press")? {
            toggle(&mut holes, hole);
        }
        holes.sort_unstable();
        let is_reached = |(row, column): &Hole| {
            (1..field.rows).contains(row) && field.reach(*row).contains(column)
        };
        field.holes = holes.iter().copied().filter(is_reached).collect();
        let family = request.text("family").trim().parse().unwrap_or(UBig::ONE);
        let modulus = request.optional("mod", parse_modulus)?;
        Ok(Self { field, holes, is_ordered: request.has("ordered"), family, modulus })
    }
}

fn read_columns(request: &Request, field: &'static str) -> Result<Vec<i64>> {
    let lang = request.lang;
    let mut list = request.read(field, parse_list)?;
    list.sort_unstable();
    if list.is_empty() {
        Err(Refusal::new(
            field,
            say!(lang, "give at least one number", "수를 하나 이상 적어 주세요"),
        ))
    } else if list.len() > MOST_LISTED || list.iter().any(|number| number.unsigned_abs() > FURTHEST)
    {
        let limit = say!(
            lang,
            "the page takes {MOST_LISTED} numbers from -{FURTHEST} to {FURTHEST}",
            "여기서는 -{FURTHEST}부터 {FURTHEST}까지의 수를 {MOST_LISTED}개까지 쓸 수 있습니다"
        );
        Err(past_limit(field, limit, lang))
    } else {
        Ok(list)
    }
}

fn read_holes(request: &Request, field: &'static str) -> Result<Vec<Hole>> {
    let parse = |name: &str| {
        let (row, column) = name.split_once(':')?;
        Some((row.parse::<u64>().ok()?.checked_sub(1)?, column.parse().ok()?))
    };
    let refuse = |name| {
        Refusal::new(
            field,
            say!(request.lang, "{} is not ROW:COLUMN", "'행:열' 꼴이 아닙니다: {}", quote(name)),
        )
    };
    request
        .text(field)
        .split_whitespace()
        .map(|name| parse(name).ok_or_else(|| refuse(name)))
        .collect()
}

#[derive(Serialize)]
pub struct Reply {
    fields: Fields,
    #[serde(flatten)]
    summary: Summary,
    /// In full, when the headline cannot hold it.
    count: Option<String>,
    /// The count under the modulus, and as the contest's judge wants it.
    residues: String,
    contest: Link,
    board: Figure,
    #[serde(flatten)]
    paging: Option<Paging>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Figure>,
}

#[derive(Serialize)]
struct Fields {
    holes: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<String>,
}

#[derive(Serialize)]
struct Paging {
    pager: Pager,
    /// What follows the number of the way.
    of_all: String,
    routes: Figure,
}

pub fn show(request: &Request, budget: &Budget) -> Result<Reply> {
    let lang = request.lang;
    let Form { field, holes, is_ordered, family, modulus } = Form::read(request)?;
    let (walkers, origin) = field.walkers(lang)?;
    let walkers = if is_ordered { walkers.ordered() } else { walkers };
    // The exact count numbers the routes, but a modulus reaches further.
    let (count, reduced_by) = match walkers.count(None, None, budget) {
        Err(_) if modulus.is_some() => (walkers.count(modulus, None, budget), modulus),
        exact => (exact, None),
    };
    let count = count.map_err(|fault| too_large("rows", &fault, lang))?;
    let total = count.value();
    let text = count.to_string();

    let index = family.min(total.clone()).max(UBig::ONE) - 1u8;
    let place = &index % PAGE;
    let first = &index - place;
    let families = match field.rows {
        ..=TALLEST if reduced_by.is_none() => page_of_families(&walkers, &first, origin),
        _ => Vec::new(),
    };
    let paging = (!families.is_empty()).then(|| Paging {
        pager: Pager { at: (index + 1u8).to_string(), first: "1", last: text.clone() },
        of_all: say!(lang, "of {text}", "/ {text}"),
        routes: field.page(&families, first + 1u8, &text, lang).to_figure(),
    });
    let note = (families.is_empty() && !total.is_zero()).then(|| {
        say!(
            lang,
            "Routes are drawn for a few walkers on up to {TALLEST} rows.",
            "경로는 사람이 적고 {TALLEST}행 이하일 때만 그립니다."
        )
    });
    let is_contest = field.is_fire_escape() && !is_ordered;
    let residue = modulus
        .filter(|_| reduced_by.is_none())
        .map(|modulus| say!(lang, "Modulo {modulus}: {}", "mod {modulus}: {}", total % modulus));
    let judged = is_contest.then(|| {
        let answer = Problem::FireEscape.answer(&[field.rows]);
        say!(
            lang,
            "The judge wants it modulo 10007: {answer}",
            "정답(10007로 나눈 나머지): {answer}"
        )
    });
    Ok(Reply {
        residues: residue.into_iter().chain(judged).collect::<Vec<_>>().join("\n"),
        contest: Link::new(Problem::FireEscape, field.rows.to_string(), is_contest, lang),
        fields: Fields {
            holes: names(holes.into_iter().map(hole_name)),
            family: paging.as_ref().map(|paging| paging.pager.at.clone()),
        },
        summary: Summary {
            headline: match reduced_by {
                Some(modulus) => say!(lang, "{text}, modulo {modulus}", "{text} (mod {modulus})"),
                None => headline(&text, lang),
            },
            mood: None,
            status: why(&field, is_contest, count.method(), lang),
        },
        count: (text.len() > LONGEST_COUNT).then_some(text),
        board: field.board(families.get(usize::from(place)), lang).to_figure(),
        paging,
        note,
        table: fire_escape_table(&field, lang),
    })
}

fn why(field: &Field, is_contest: bool, method: Method, lang: Lang) -> String {
    if let Some(group) = field.stuck_group() {
        let ways = field.steps.len() as u64;
        let steps = counted(ways, "step");
        say!(
            lang,
            "{group} walkers cannot leave one cell by {steps}: two of them would meet on row 2.",
            "한 칸에서 {group}명이 출발하는데 갈 수 있는 곳은 {ways}곳뿐이어서, 2행에서 누군가는 만나게 됩니다."
        )
    } else if is_contest {
        let (top, bottom) = (2 * field.rows - 2, field.rows - 1);
        say!(
            lang,
            "Proved by reflection: it is the central binomial coefficient C(2n-2, n-1), here C({top}, {bottom}).",
            "반사 원리로 증명된 답입니다. 중심 이항계수 C(2n-2, n-1)이고, 여기서는 C({top}, {bottom})입니다."
        )
    } else {
        reason(method, lang)
    }
}

fn headline(count: &str, lang: Lang) -> String {
    match count.len() {
        _ if count == "1" => say!(lang, "1 way", "1가지"),
        ..=LONGEST_COUNT => say!(lang, "{count} ways", "{count}가지"),
        digits => say!(lang, "A number of {digits} digits", "{digits}자리 수"),
    }
}

/// The families from number `first` on, moved right by `origin`. None if they are too many to number.
fn page_of_families(walkers: &Walkers, first: &UBig, origin: i64) -> Vec<Routes> {
    let Some(mut catalogue) = Catalogue::new(walkers) else { return Vec::new() };
    let total = catalogue.total.clone();
    let numbers = (0..PAGE).map(|offset| first + offset).filter(|number| *number < total);
    let mut families: Vec<Routes> = numbers.map_while(|number| catalogue.family(number)).collect();
    families.iter_mut().flatten().flatten().for_each(|column| *column += origin);
    families
}

/// Only for the contest's own puzzle.
fn fire_escape_table(field: &Field, lang: Lang) -> Option<Figure> {
    if !field.is_fire_escape() || field.rows == 1 {
        return None;
    }
    let mut scene = Scene::new(say!(lang, "The fire escape's distance table", "불장난의 거리 표"));
    scene.draw([distance_table(field.rows.min(TABLE_ROWS) as usize, lang)]);
    if field.rows > TABLE_ROWS {
        scene.say(say!(lang, "Its first {TABLE_ROWS} rows.", "처음 {TABLE_ROWS}행만 보여 줍니다."));
    }
    Some(scene.to_figure())
}
