//! Joins the blocks of a format into one layout, putting test cases and queries in their places.

use std::collections::VecDeque;

use super::format::Formats;
use crate::fault::{Fault, FormatFlaw, Limit};
use crate::read::math::{Items, fold_all};
use crate::read::names::Usage;
use crate::shape::DEEPEST;
use crate::spec::{Part, Term};
use crate::text::{Block, Document, Lexeme, Place, Sentence, lex};

type Result<T> = std::result::Result<T, Fault>;

const MOST_FORMAT_LINES: usize = 200;
const LONGEST_FORMAT_LINE: usize = 1000;

/// A block with its dots worked out. Each of `rows` is a tuple, or a run of them.
struct Folded {
    introduction: String,
    rows: Vec<Term>,
    line: usize,
}

fn is_placeholder(name: &str) -> bool {
    regex!(r"(?i)^(case|test|testcase|query|operation|event|op|command)s?$").is_match(name)
}

/// The layout, the names in it, and the sentences of the story that it took formats from.
pub fn layout(document: &Document, usage: &Usage) -> Result<(Vec<Part>, Formats, Vec<usize>)> {
    let mut formats = formats_of(&document.blocks)?;
    let mut blocks = folded(&document.blocks, &formats, usage)?;
    let needed = |blocks: &VecDeque<Folded>| {
        blocks.iter().filter(|block| has_placeholder(&block.rows)).count()
    };
    let mut from_story = Vec::new();
    if needed(&blocks) >= blocks.len() {
        let lines;
        (from_story, lines) = formats_in_story(document, usage).into_iter().unzip();
        let listed =
            (!from_story.is_empty()).then(|| Block { introduction: "queries".into(), lines });
        let all: Vec<&Block> = document.blocks.iter().chain(&listed).collect();
        formats = formats_of(all.iter().copied())?;
        blocks = folded(all, &formats, usage)?;
    }

    let mut joiner = Joiner { blocks, usage, depth: 0 };
    let parts = joiner.rest(&formats)?;
    let mut used = Vec::new();
    names_in(&parts, &mut used);
    formats.names.0.retain(|name, _| used.contains(name));
    Ok((parts, formats, from_story))
}

fn names_in(parts: &[Part], names: &mut Vec<String>) {
    for part in parts {
        match part {
            Part::Field { name, .. } | Part::Unwritten { name, .. } => names.push(name.clone()),
            Part::Repeat { body, .. } => names_in(body, names),
            Part::Choice(variants) => variants.iter().for_each(|(_, body)| names_in(body, names)),
            Part::Literal(_) | Part::EndLine => {}
        }
    }
}

fn formats_of<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Result<Formats> {
    let lines: Vec<&Sentence> = blocks.into_iter().flat_map(|block| &block.lines).collect();
    if lines.is_empty() {
        return Err(Fault::NoFormat);
    }
    if lines.len() > MOST_FORMAT_LINES
        || lines.iter().any(|line| line.text.len() > LONGEST_FORMAT_LINE)
    {
        let limit = Limit::Format { lines: MOST_FORMAT_LINES, bytes: LONGEST_FORMAT_LINE };
        return Err(Fault::Past(limit));
    }
    Ok(Formats::new(&lines))
}

fn folded<'a>(
    blocks: impl IntoIterator<Item = &'a Block>,
    formats: &Formats,
    usage: &Usage,
) -> Result<VecDeque<Folded>> {
    let mut joined: Vec<(String, Items, usize)> = Vec::new();
    let mut place = 0;
    for block in blocks {
        let mut rows: Items = Vec::new();
        for line in &block.lines {
            rows.push(formats.line(place, line, usage)?.map(Term::Tuple));
            place += 1;
        }
        // A blank line parts two blocks only where the second is what a placeholder stands for.
        let is_open = |rows: &Items| {
            rows.first().is_some_and(|row| {
                row.as_ref().is_none_or(|row| has_placeholder(std::slice::from_ref(row)))
            })
        };
        match joined.last_mut() {
            Some((_, earlier, _))
                if block.introduction.is_empty()
                    && (is_open(&rows)
                        || !earlier
                            .iter()
                            .flatten()
                            .any(|row| has_placeholder(std::slice::from_ref(row)))) =>
            {
                earlier.extend(rows);
            }
            _ => joined.push((block.introduction.clone(), rows, block.lines[0].line)),
        }
    }
    let fold = |(introduction, rows, line)| {
        let rows = fold_all(rows, &|name| usage.is_list(name))
            .ok_or(Fault::Format(line, FormatFlaw::OpenRows))?;
        Ok(Folded { introduction, rows, line })
    };
    joined.into_iter().map(fold).collect()
}

fn has_placeholder(rows: &[Term]) -> bool {
    rows.iter().any(|row| {
        row.contains(
            |part| matches!(part, Term::Name(name, at) if !at.is_empty() && is_placeholder(name)),
        )
    })
}

/// Query formats that a statement lists in its story, as in "`1 x`: add x".
fn formats_in_story(document: &Document, usage: &Usage) -> Vec<(usize, Sentence)> {
    let listed = regex!(
        r"(?x) ^(?:Type\ \S+?\ ?:?\ *)? (?: `([^`]+)` | (\S{1,8}(?:\ \S{1,5}){0,6}?)\ ?(?::|$) )
        | (?:format|form|as)\ `([^`]+)`"
    );
    let mut lines: Vec<(usize, Sentence)> = Vec::new();
    for (id, sentence) in document.at(Place::is_story) {
        let Some(found) = listed.captures(&sentence.text) else { continue };
        let Some(text) = found.iter().skip(1).flatten().next().map(|part| part.as_str()) else {
            continue;
        };
        let lexemes = lex(text);
        // Outside code, a word at the start of a line is prose.
        let is_tag = |first: &Lexeme| match first.word() {
            Some(word) => found.get(2).is_none() && !usage.mentions(word),
            None => !lexemes.iter().any(Lexeme::is_relation),
        };
        let is_name = |lexeme: &Lexeme| {
            lexeme.word().map_or(lexeme.is('_'), |word| word == "i" || usage.mentions(word))
        };
        let is_new =
            |tag: &Lexeme| lines.iter().all(|(_, line)| lex(&line.text)[0].token != tag.token);
        if lexemes.first().is_some_and(|tag| is_tag(tag) && is_new(tag))
            && lexemes[1..].iter().all(is_name)
        {
            lines.push((id, Sentence { line: sentence.line, text: text.into() }));
        }
    }
    if lines.len() > 1 { lines } else { Vec::new() }
}

struct Joiner<'a> {
    blocks: VecDeque<Folded>,
    usage: &'a Usage,
    depth: usize,
}

impl Joiner<'_> {
    /// The remaining blocks. Each follows the one before, once or as often as its prose says.
    fn rest(&mut self, formats: &Formats) -> Result<Vec<Part>> {
        let first = self.blocks.pop_front().expect("the caller saw a block");
        let mut parts = self.rows(&first.rows, first.line, formats)?;
        while let Some(block) = self.blocks.front() {
            let line = block.line;
            let Some(count) = repeat_count(&block.introduction, &parts, formats) else {
                if regex!(r"(?i)\b(each|every|or|where|here)\b").is_match(&block.introduction) {
                    return Err(Fault::Format(line, FormatFlaw::NoPlace));
                }
                let block = self.blocks.pop_front().expect("it was just seen");
                parts.extend(self.rows(&block.rows, line, formats)?);
                continue;
            };
            let body = self.definition(line, formats)?;
            parts.push(Part::Repeat {
                index: "#block".into(),
                first: Term::Number(1),
                last: count,
                body,
                line,
            });
        }
        Ok(parts)
    }

    fn deeper<T>(&mut self, line: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > 2 * DEEPEST {
            return Err(Fault::Past(Limit::Depth { line, levels: DEEPEST }));
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn rows(&mut self, rows: &[Term], line: usize, formats: &Formats) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for row in rows {
            match row {
                Term::Run(run) => {
                    let body =
                        self.deeper(line, |joiner| joiner.rows(items(&run.body), line, formats))?;
                    let (index, first, last) =
                        (run.index.clone(), run.first.clone(), run.last.clone());
                    parts.push(Part::Repeat { index, first, last, body, line });
                }
                _ => match items(row) {
                    [Term::Name(name, at)] if !at.is_empty() && is_placeholder(name) => {
                        parts.extend(self.definition(line, formats)?);
                    }
                    // `query_1 ... query_Q` on one line still means a line for each.
                    [Term::Run(run)]
                        if has_placeholder(items(row)) && items(&run.body).len() == 1 =>
                    {
                        let of_lines = run.of(Term::Tuple(vec![run.body.clone()]));
                        parts.extend(self.rows(&[of_lines], line, formats)?);
                    }
                    terms => {
                        parts.extend(fields(terms, line, formats));
                        parts.push(Part::EndLine);
                    }
                },
            }
        }
        Ok(parts)
    }

    /// What a placeholder stands for: the next block, or all the next that start with a type.
    fn definition(&mut self, line: usize, formats: &Formats) -> Result<Vec<Part>> {
        let mut variants: Vec<(String, Vec<Term>, usize)> = Vec::new();
        while let Some(block) =
            self.blocks.front().filter(|block| self.tag(&block.rows[0]).is_some())
        {
            for row in &block.rows {
                match (self.tag(row), variants.last_mut()) {
                    (Some(tag), _) => variants.push((
                        tag,
                        vec![Term::Tuple(items(row)[1..].to_vec())],
                        block.line,
                    )),
                    (None, Some((_, rows, _))) => rows.push(row.clone()),
                    (None, None) => unreachable!("the first row has a tag"),
                }
            }
            self.blocks.pop_front();
        }
        if !variants.is_empty() {
            let variant = |(tag, rows, line): (String, Vec<Term>, usize)| {
                Ok((tag, self.deeper(line, |joiner| joiner.rows(&rows, line, formats))?))
            };
            return Ok(vec![Part::Choice(
                variants.into_iter().map(variant).collect::<Result<_>>()?,
            )]);
        }
        let block = self.blocks.pop_front().ok_or(Fault::Format(line, FormatFlaw::NoDefinition))?;
        self.deeper(line, |joiner| joiner.rows(&block.rows, block.line, formats))
    }

    /// The number, sign or word that tells a query's type.
    fn tag(&self, row: &Term) -> Option<String> {
        match items(row).first().filter(|_| matches!(row, Term::Tuple(_)))? {
            Term::Quoted(text) => Some(text.clone()),
            first => first
                .bare_name()
                .filter(|word| word.len() > 1 && !self.usage.mentions(word))
                .map(String::from),
        }
    }
}

fn items(term: &Term) -> &[Term] {
    match term {
        Term::Tuple(items) => items,
        _ => std::slice::from_ref(term),
    }
}

fn fields(terms: &[Term], line: usize, formats: &Formats) -> Vec<Part> {
    let field = |term: &Term| match term {
        Term::Run(run) => {
            let (index, first, last) = (run.index.clone(), run.first.clone(), run.last.clone());
            Part::Repeat { index, first, last, body: fields(items(&run.body), line, formats), line }
        }
        Term::Name(name, subscripts) => Part::Field {
            name: name.clone(),
            subscripts: subscripts.clone(),
            line: formats.first_lines[name],
        },
        other => Part::Literal(other.to_string()),
    };
    terms.iter().map(field).collect()
}

/// How often a block comes, from prose such as "Then, T test cases follow".
fn repeat_count(introduction: &str, earlier: &[Part], formats: &Formats) -> Option<Term> {
    let lexemes = lex(introduction);
    let is_counted = |word: &str| {
        regex!(r"(?i)^(test|cases?|testcases|quer(y|ies)|lines|operations|events)$").is_match(word)
    };
    let count = lexemes.windows(2).find_map(|pair| {
        let name = pair[0].word().filter(|name| formats.names.arity(name) == Some(0))?;
        (pair[1].word().is_some_and(is_counted) || pair[1].syllable() == Some('개'))
            .then(|| Term::name(name))
    });
    count.or_else(|| match earlier {
        [Part::Field { name, .. }, Part::EndLine]
            if regex!(r"(?i)\beach\b|각|테스트").is_match(introduction) =>
        {
            Some(Term::name(name))
        }
        _ => None,
    })
}
