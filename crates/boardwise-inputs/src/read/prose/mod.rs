//! Statements that tell their input in prose, in any language that has words for the cues.
//!
//! Sentences become cues (`tagger`), and those the steps of a layout and claims about its values
//! (`outline`). The samples choose among the layouts that the steps allow (`search`). Claims then
//! find their values by name or by noun (`rules`), and the gaps that are left get `guesses`.

mod aliases;
mod claim;
pub mod cue;
mod forms;
mod glossary;
mod guesses;
mod hints;
mod nouns;
mod options;
mod outline;
mod phrase;
mod plan;
mod rules;
mod search;
mod subjects;
mod tables;
mod tagger;
mod totals;
mod typed;
mod value;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};

use super::english::story;
use super::names::Names;
use crate::fault::Fault;
use crate::shape::Op;
use crate::spec::{Assumption, Clause, Fact, Fate, Guess, Obstacle, Part, Reason, Term, Topic};
use crate::text::{Document, Place, Sentence, are_exponents_surely_lost, with_exponents};
use forms::Form;
use glossary::Glossary;
use guesses::{Guesser, Hint};
pub use hints::names_a_line;
use outline::{Force, Outline, Source, Step};
use phrase::Phrase;
use plan::Plan;
use rules::Rules;
use tables::Tables;
pub use typed::{constraint, ending, only_explains};

/// The layout is sought on the samples up to this many bytes, or else on the shortest.
const LONGEST_SAMPLE: usize = 8000;
/// A row that strays this far from the words may only happen to fit.
const STRAINED: options::Cost = 7;
/// Sentences of a story that are looked through for bounds.
const MOST_FROM_STORY: usize = 100;

pub struct Prose {
    pub layout: Vec<Part>,
    /// As the statement writes them.
    pub names: Names,
    /// Of the sentences that were read here.
    pub fates: BTreeMap<usize, Fate>,
    pub clauses: Vec<Clause>,
    pub guesses: Vec<Guess>,
    glossary: Glossary,
}

impl Prose {
    /// A fact that another reader found, in the names of the layout.
    pub fn renamed(&self, clause: &Clause) -> Clause {
        Clause {
            fact: Fact::All(self.glossary.renamed(&clause.fact, usize::MAX)),
            ..clause.clone()
        }
    }
}

/// The sentences that are read, with their exponents put back where copying lost them.
struct Texts<'a> {
    document: &'a Document,
    sources: Vec<Source>,
    mended: BTreeMap<usize, String>,
    are_surely_mended: bool,
}

impl<'a> Texts<'a> {
    fn of(document: &'a Document) -> Self {
        let force = |place: Place, text: &str| match place {
            Place::BesideFormat | Place::BeforeFormat | Place::Format => Some(Force::Input),
            Place::Constraints => Some(Force::Constraint),
            Place::Subtask(_) => Some(Force::Subtask),
            Place::Story | Place::Output
                if hints::is_promise(text, place == Place::Output)
                    && !story::is_consequence(text) =>
            {
                Some(Force::Promise)
            }
            Place::Story if hints::may_bound(text) => Some(Force::Story),
            _ => None,
        };
        let sentences = document.sentences.iter().enumerate();
        let sources = sentences.filter_map(|(sentence, (place, own))| {
            Some(Source { sentence, force: force(*place, &own.text)? })
        });
        let (mut sources, of_story): (Vec<Source>, Vec<Source>) =
            sources.partition(|own| own.force != Force::Story);
        sources.sort_by_key(|own| own.force != Force::Input);
        sources.extend(of_story.into_iter().take(MOST_FROM_STORY));

        let written: Vec<&str> =
            sources.iter().map(|own| document.sentences[own.sentence].1.text.as_str()).collect();
        let mended = with_exponents(&written).filter(|_| !document.is_page).into_iter().flatten();
        let mended = sources.iter().zip(&written).zip(mended).filter(|((_, old), new)| *old != new);
        let mended = mended.map(|((source, _), text)| (source.sentence, text)).collect();
        Self { document, mended, are_surely_mended: are_exponents_surely_lost(&written), sources }
    }

    fn get(&self, sentence: usize) -> &str {
        self.mended.get(&sentence).unwrap_or(&self.document.sentences[sentence].1.text)
    }

    fn line(&self, sentence: usize) -> usize {
        self.document.sentences[sentence].1.line
    }

    fn unread(&self, sentence: usize, span: &std::ops::Range<usize>) -> Fate {
        let is_as_written = !self.mended.contains_key(&sentence) && !span.is_empty();
        Fate::Unread(if is_as_written { Obstacle::Words(span.clone()) } else { Obstacle::Meaning })
    }
}

/// The power as it stood before it was mended: 105 for 10^5.
fn as_written(fact: &Fact) -> Fact {
    fact.map_terms(&mut |term| {
        term.map(&mut |part| match &part {
            Term::Binary(Op::Pow, base, exponent)
                if base.is_constant() && matches!(**exponent, Term::Number(..=64)) =>
            {
                format!("{base}{exponent}").parse().map_or(part, Term::Number)
            }
            _ => part,
        })
    })
}

pub fn read(document: &Document) -> Result<Prose, Fault> {
    let texts = Texts::of(document);
    let of_input =
        texts.sources.iter().filter(|own| own.is_of_input()).map(|own| texts.get(own.sentence));
    let mut vocabulary = vocabulary::names(of_input);
    let forms = forms(document, &texts, &mut vocabulary);
    let outline = outline(&texts, &forms, &vocabulary);
    if outline.steps.is_empty() {
        return Err(Fault::NoFormat);
    }

    let shortest = document.samples.iter().map(|own| own.input.len()).min().unwrap_or(0);
    let samples =
        document.samples.iter().filter(|own| own.input.len() <= LONGEST_SAMPLE.max(shortest));
    let samples: Vec<_> = samples.map(|own| plan::lines(&own.input)).collect();
    let found = search::search(&outline, &samples, &forms, &vocabulary).map_err(|step| {
        Fault::NoLayout(document.sentences[outline.steps[step].sentence].1.clone())
    })?;
    let plan = &found.plan;

    let mut rules = Rules::of(Glossary::of(plan, &samples, &vocabulary), &outline);
    let mut fates = fates(&texts, &outline, plan, &rules);
    let of_sentence =
        |(id, (place, own)): (usize, &(Place, Sentence))| match (fates.get(&id), place) {
            (Some(Fate::Unread(_)), _) => hints::of_unread(&own.text),
            (Some(Fate::Read(Topic::Constraint)), _) => Vec::new(),
            (Some(_), _) | (None, Place::Story) => hints::of_story(&own.text),
            _ => Vec::new(),
        };
    let hinted: BTreeSet<Hint> =
        document.sentences.iter().enumerate().flat_map(of_sentence).collect();
    let Guesser { guesses, vague, .. } =
        Guesser::run(&mut rules, plan, &outline, &hinted, &Tables::of(document));

    let unclear = found.unclear_step.map(|step| outline.steps[step].sentence);
    let weakened = unclear.map(|id| (id, Fate::Assumed(Assumption::Layout))).into_iter();
    for (id, fate) in
        weakened.chain(vague.into_iter().map(|id| (id, Fate::Unread(Obstacle::Vague))))
    {
        if !matches!(fates.get(&id), Some(Fate::Unread(_))) {
            fates.insert(id, fate);
        }
    }
    let guess =
        |(sentence, fact, assumption)| Guess { line: texts.line(sentence), fact, assumption };
    Ok(Prose {
        layout: rules.glossary.layout(plan, &|sentence| texts.line(sentence)),
        names: vocabulary_of_values(&rules.glossary),
        fates,
        clauses: clauses(&texts, &rules),
        guesses: guesses.into_iter().map(guess).collect(),
        glossary: rules.glossary,
    })
}

fn vocabulary_of_values(glossary: &Glossary) -> Names {
    let named = glossary
        .values
        .iter()
        .filter_map(|own| Some((own.written.as_ref()?.head()?.into(), own.dimensions())));
    Names(named.collect())
}

/// The types of query that the story or the input lists, if there are several. Their names join the vocabulary.
fn forms(document: &Document, texts: &Texts, vocabulary: &mut Names) -> Vec<Form> {
    let mut forms: Vec<Form> = Vec::new();
    for (id, _) in document.at(|place| place == Place::Story || place.is_binding()) {
        if let Some(form) = forms::form(id, texts.get(id), vocabulary) {
            forms.retain(|own| own.tag != form.tag);
            forms.push(form);
        }
    }
    if forms.len() < 2 || forms.iter().all(|own| own.phrase.names.is_empty()) {
        return Vec::new();
    }
    let of_forms = vocabulary::names(forms.iter().map(|own| texts.get(own.phrase.sentence)));
    for (name, arity) in of_forms.0 {
        vocabulary.0.entry(name).or_insert(arity);
    }
    forms
}

fn outline(texts: &Texts, forms: &[Form], vocabulary: &Names) -> Outline {
    let letters = texts
        .document
        .samples
        .iter()
        .flat_map(|own| own.input.chars())
        .filter(char::is_ascii_alphabetic);
    let mut outline = Outline { letters: letters.collect(), ..Outline::default() };
    for &source in &texts.sources {
        let text = texts.get(source.sentence);
        let is_form = forms.iter().any(|own| own.phrase.sentence == source.sentence);
        if !hints::is_advice(text) {
            let force = if is_form { Force::Story } else { source.force };
            outline.take(Source { force, ..source }, &tagger::tag(text, vocabulary));
        }
    }
    outline
}

fn fates(texts: &Texts, outline: &Outline, plan: &Plan, rules: &Rules) -> BTreeMap<usize, Fate> {
    let binding = texts.sources.iter().filter(|own| own.is_binding());
    let mut fates: BTreeMap<usize, Fate> =
        binding.map(|own| (own.sentence, Fate::Ignored(Reason::ExplainsFormat))).collect();
    for (source, _) in &rules.facts {
        let fate = if source.force == Force::Subtask {
            Fate::Assumed(Assumption::LastSubtask)
        } else {
            Fate::Read(Topic::Constraint)
        };
        fates.insert(source.sentence, fate);
    }
    let laid_out =
        plan.rows.iter().flat_map(|row| &outline.steps[row.steps.clone()]).map(|own| own.sentence);
    let formats = laid_out
        .chain(plan.slots().map(|own| own.phrase.sentence))
        .chain(outline.endings.iter().copied());
    fates.extend(formats.map(|sentence| (sentence, Fate::Read(Topic::Format))));
    for (source, _) in rules.facts.iter().filter(|(_, fact)| as_written(fact) != *fact) {
        let mended = texts.mended.get(&source.sentence).cloned();
        fates.extend(
            mended.map(|text| (source.sentence, Fate::Assumed(Assumption::LostExponents(text)))),
        );
    }

    // A step that no line stands for was a remark, and must say no more than is known.
    let known: Vec<String> = rules
        .glossary
        .values
        .iter()
        .flat_map(|own| own.phrase.nouns.iter().chain(&own.further_nouns))
        .cloned()
        .collect();
    let is_known = |noun: &String| {
        nouns::is_general(noun) || known.iter().any(|own| nouns::are_same(noun, own))
    };
    for (place, step) in outline.steps.iter().enumerate() {
        let is_used = plan.rows.iter().any(|row| row.steps.contains(&place));
        let is_preface = step.is_placed
            || plan.rows.iter().all(|row| place < row.steps.start)
            || step.is_of_order;
        let says_more = step.phrases.iter().any(|own| {
            own.is_named()
                || !own.obstacles.is_empty()
                || own.qualities.iter().any(|own| !own.is_indirect)
                || !is_preface && !own.nouns.iter().all(is_known)
        });
        if !is_used && says_more || is_used && has_loose_end(step, plan) {
            fates.insert(step.sentence, texts.unread(step.sentence, &step.span));
        }
    }
    let irregular = (0..plan.rows.len()).filter(|&row| rules.glossary.blank_lines[row].is_none());
    let strained = (0..plan.rows.len()).filter(|&row| plan.rows[row].cost >= STRAINED);
    let unclear = irregular
        .chain(strained)
        .filter_map(|row| Some(plan.rows[row].slots.first()?.phrase.sentence))
        .chain(rules.unclear.iter().copied());
    fates.extend(unclear.map(|sentence| (sentence, Fate::Unread(Obstacle::Meaning))));
    fates.extend(
        outline
            .obstacles
            .iter()
            .chain(&rules.obstacles)
            .map(|(&id, span)| (id, texts.unread(id, span))),
    );
    fates
}

/// Whether words after a named value, such as ", not both zero", belong to no value of the layout.
fn has_loose_end(step: &Step, plan: &Plan) -> bool {
    let is_kept = |phrase: &Phrase| {
        let mut slots = plan.slots().map(|own| &own.phrase);
        slots.any(|own| {
            own.sentence == phrase.sentence
                && own.names == phrase.names
                && own.nouns.starts_with(&phrase.nouns)
        })
    };
    let says_something = |own: &Phrase| {
        !own.obstacles.is_empty()
            || !own.qualities.is_empty()
            || !own.nouns.iter().all(|noun| nouns::is_general(noun))
    };
    let mut later = step.phrases.iter().skip_while(|own| !own.is_named());
    later.any(|own| !own.is_named() && says_something(own) && !is_kept(own))
}

fn clauses(texts: &Texts, rules: &Rules) -> Vec<Clause> {
    let values = rules.glossary.values.iter().enumerate();
    let of_layout: Vec<(Source, Fact)> = values
        .map(|(id, own)| {
            (
                Source { sentence: own.phrase.sentence, force: Force::Input },
                rules.glossary.facts(id),
            )
        })
        .collect();
    let clause = |(source, fact): &(Source, Fact)| {
        let may_be_as_written =
            texts.mended.contains_key(&source.sentence) && !texts.are_surely_mended;
        Clause {
            sentence: source.sentence,
            literal: Some(as_written(fact)).filter(|own| may_be_as_written && own != fact),
            fact: fact.clone(),
            is_from_story: false,
            excuse: match (source.force, texts.document.sentences[source.sentence].0) {
                (Force::Story, Place::Story) => Some(Reason::Story),
                (Force::Story, _) => Some(Reason::Implied),
                (Force::Subtask, _) => Some(Reason::Subtask),
                _ => None,
            },
        }
    };
    of_layout.iter().chain(&rules.facts).map(clause).collect()
}
