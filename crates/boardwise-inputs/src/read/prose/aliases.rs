//! Names that a statement uses without having brought them in.

use super::glossary::Glossary;
use super::outline::Outline;
use super::phrase::names_in;
use super::plan::{INDICES, Width};
use super::value::{Kind, Value};
use crate::shape::Relation;
use crate::spec::{Fact, Term};

/// A formula may name a value that was brought in without a name, or the length of a string.
pub fn adopt_names(glossary: &mut Glossary, outline: &Outline) {
    name_lengths(glossary);
    name_values(glossary, outline);
}

fn name_lengths(glossary: &mut Glossary) {
    for value in &glossary.values {
        let stated =
            value.phrase.qualities.iter().flat_map(|own| own.fact.conjuncts()).find_map(|own| {
                match own {
                    Fact::Compare(Term::Length(_), Relation::Equal, length) => length.bare_name(),
                    _ => None,
                }
            });
        let counted = value
            .phrase
            .count
            .as_ref()
            .and_then(Term::bare_name)
            .filter(|_| value.kind == Kind::Text && value.width == Width::One);
        let last_letter = match &value.written {
            Some(Term::Run(run)) if value.kind == Kind::Text && value.dimensions() == 0 => {
                run.last.bare_name()
            }
            _ => None,
        };
        if let Some(name) = stated
            .or(counted)
            .or(last_letter)
            .filter(|name| glossary.named(&Term::name(name), usize::MAX).is_empty())
        {
            glossary.aliases.insert(name.into(), value.element().length());
        }
    }
}

fn name_values(glossary: &mut Glossary, outline: &Outline) {
    // "N lines", where the count before them had no name.
    let counts = outline.steps.iter().flat_map(|step| {
        step.rows
            .iter()
            .chain(step.phrases.iter().flat_map(|own| &own.count))
            .map(|own| (step.sentence, own))
    });
    let counted: Vec<(usize, Term)> = counts
        .filter_map(|(sentence, count)| Some((sentence, count.split_offset().0?.clone())))
        .collect();
    let bounded =
        outline.formulas.iter().filter(|(source, _)| source.is_binding()).flat_map(
            |(source, fact)| names_in(fact).into_iter().map(|name| (source.sentence, name)),
        );
    for (sentence, name) in counted.into_iter().chain(bounded) {
        let Term::Name(head, subscripts) = &name else { continue };
        let is_taken = glossary.aliases.contains_key(head)
            || glossary.unwritten.as_ref() == Some(head)
            || head == "k"
            || INDICES.contains(&head.as_str());
        if is_taken || !glossary.named(&name, sentence).is_empty() {
            continue;
        }
        let suits = |own: &Value| {
            own.written.is_none()
                && (subscripts.is_empty() || own.dimensions() > 0 || own.is_glued())
        };
        let unnamed: Vec<usize> =
            (0..glossary.values.len()).filter(|&id| suits(&glossary.values[id])).collect();
        let is_count = outline.steps.iter().any(|own| own.sentence == sentence)
            && subscripts.is_empty()
            && !outline
                .formulas
                .iter()
                .any(|(source, fact)| source.sentence == sentence && fact.mentions(head));
        let said_at = |&id: &usize| glossary.values[id].phrase.sentence;
        let before = unnamed.iter().filter(|id| {
            said_at(id) < sentence + usize::from(!is_count)
                && (!is_count || glossary.values[**id].dimensions() == 0)
        });
        let latest = before.clone().map(said_at).max();
        let near: Vec<usize> = before.copied().filter(|id| Some(said_at(id)) == latest).collect();
        let is_adjacent = latest.is_some_and(|at| sentence <= at + 1) || unnamed.len() == 1;
        if let [id] = near[..]
            && (is_adjacent || is_count)
        {
            glossary.values[id].written = Some(name);
        }
    }
}
