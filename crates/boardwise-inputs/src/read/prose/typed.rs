//! A sentence of prose beside a typed format, whose values have names and no nouns.

use super::cue::Sort;
use super::outline::{Force, Outline, Source, Step};
use super::phrase::{Phrase, flattened};
use super::tagger::tag;
use super::value::alphabet;
use crate::read::it::{IT, about};
use crate::read::names::Names;
use crate::read::prose::claim::Claim;
use crate::read::prose::cue::Measure;
use crate::shape::Op;
use crate::spec::{Fact, Obstacle, Over, THE_GRID, Term};

fn outline(text: &str, names: &Names) -> Outline {
    let mut outline = Outline::default();
    outline.take(Source { sentence: 0, force: Force::Constraint }, &tag(text, names));
    outline
}

/// If it says how the input ends: the words of its last line, which are none at the end of the file.
pub fn ending(text: &str, names: &Names) -> Option<Vec<String>> {
    let may_end =
        ["end", "EOF", "last line", "끝", "마지막"].iter().any(|word| text.contains(word));
    let outline = may_end.then(|| outline(text, names))?;
    let says_no_more =
        outline.obstacles.is_empty() && outline.claims.is_empty() && outline.formulas.is_empty();
    (outline.is_open_ended && says_no_more).then_some(outline.sentinel)
}

/// Whether it only says that formats follow, or what their names stand for.
pub fn only_explains(text: &str, introduces_format: bool, names: &Names) -> bool {
    let mut outline = Outline::default();
    outline.take(Source { sentence: 0, force: Force::Input }, &tag(text, names));
    let adds_values = |step: &Step| {
        let says_more = |own: &Phrase| !own.qualities.is_empty() || !own.obstacles.is_empty();
        step.phrases.iter().any(says_more)
            || !introduces_format
                && (step.is_placed
                    || step.phrases.iter().any(|own| own.count.is_some() || own.is_named()))
    };
    outline.obstacles.is_empty()
        && outline.claims.is_empty()
        && outline.formulas.is_empty()
        && !outline.is_open_ended
        && !outline.steps.iter().any(adds_values)
}

/// All that it says, or else why it is not read.
pub fn constraint(text: &str, names: &Names) -> Result<Fact, Obstacle> {
    let outline = outline(text, names);
    if let Some(span) = outline.obstacles.into_values().next() {
        return Err(Obstacle::Words(span));
    }
    // Without the prose that brought the values in, an explanation cannot be told from a claim.
    let explains =
        !outline.legends.is_empty() || !outline.definitions.is_empty() || outline.is_open_ended;
    let sources =
        outline.formulas.iter().map(|own| own.0).chain(outline.claims.iter().map(|own| own.0));
    if explains
        || !sources.clone().all(Source::is_binding)
        || sources.count() == 0 && !regex!(r"^[^()]*정수(이다|입니다|다)\W*$").is_match(text)
    {
        return Err(Obstacle::Meaning);
    }
    let mut facts: Vec<Fact> = outline.formulas.into_iter().map(|(_, fact)| fact).collect();
    let mut subjects = Vec::new();
    for (_, claim) in &outline.claims {
        // "S is of letters, and the length is at most 5."
        if !claim.subject.names.is_empty() {
            subjects.clone_from(&claim.subject.names);
        }
        facts.push(fact_of(claim, &subjects, names).ok_or(Obstacle::Meaning)?);
    }
    Ok(Fact::All(facts))
}

fn fact_of(claim: &Claim, subjects: &[Term], names: &Names) -> Option<Fact> {
    let subject = &claim.subject;
    let is_plain =
        |noun: &String| super::nouns::is_general(noun) || subject.measure_nouns.contains(noun);
    let mut facts = Vec::new();
    for quality in &claim.qualities {
        for part in quality.fact.conjuncts() {
            let each = |fact: &dyn Fn(&Term) -> Fact| {
                Fact::All(flattened(subjects).iter().map(fact).collect())
            };
            let measure = quality.measure.or(subject.measure);
            facts.push(match (part, measure) {
                _ if !part.mentions(IT) => part.clone(),
                _ if !subject.nouns.iter().all(is_plain) => return None,
                (_, Some(Measure::Count)) if !subject.literals.is_empty() => {
                    let string = subjects.first().cloned().unwrap_or(Term::name(THE_GRID));
                    let count = |own: &String| {
                        Term::count(
                            Over::Elements,
                            Fact::Among(string.clone().letters(), vec![Term::Quoted(own.clone())]),
                        )
                    };
                    Fact::All(subject.literals.iter().map(|own| about(part, &count(own))).collect())
                }
                _ if subjects.is_empty() || !subject.literals.is_empty() => return None,
                (Fact::Distinct(_), None) => Fact::Distinct(subjects.to_vec()),
                (Fact::Every(Over::Letters, _), _) if alphabet(part).is_some() => each(&|own| {
                    let is_list = own.bare_name().is_some_and(|name| names.arity(name) > Some(0))
                        && subject.sort != Some(Sort::Text);
                    match alphabet(part).filter(|_| is_list) {
                        Some(options) => Fact::Among(own.clone(), options.to_vec()),
                        None => Fact::All(vec![Fact::Text(own.clone()), about(part, own)]),
                    }
                }),
                _ if part.contains(|own| matches!(own, Term::Length(_) | Term::Letter(..))) => {
                    each(&|own| about(part, own))
                }
                (_, None) => each(&|own| about(part, own)),
                (_, Some(Measure::Length)) => each(&|own| about(part, &own.clone().length())),
                (_, Some(Measure::Size)) => {
                    each(&|own| about(part, &Term::Bars(own.clone().into())))
                }
                (_, Some(Measure::Sum)) => {
                    let is_of_lengths = subject.measure_nouns.len() > 1;
                    let sum = |own: &Term| {
                        let is_single =
                            own.bare_name().is_some_and(|name| names.arity(name) == Some(0));
                        let own = if is_of_lengths { own.clone().length() } else { own.clone() };
                        match (subject.has_cases, is_single && subjects.len() > 1) {
                            (true, _) => Term::Sum(Over::Everything, own.into()),
                            (false, true) => own,
                            (false, false) => Term::Sum(Over::Elements, own.into()),
                        }
                    };
                    about(
                        part,
                        &subjects
                            .iter()
                            .map(sum)
                            .reduce(|total, own| Term::binary(Op::Add, total, own))?,
                    )
                }
                (_, Some(Measure::Count)) => return None,
            });
        }
    }
    Some(Fact::All(facts))
}
