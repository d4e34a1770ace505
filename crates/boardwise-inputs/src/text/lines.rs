//! A description as a row of headings, lines and code blocks, from Markdown or from plain text.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{page, pasted};

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    /// Of this depth, from 1.
    Heading(usize),
    /// The text may be empty, to part one block from the next.
    Plain,
    /// Set off as a format is.
    Quoted,
    /// An item of a list.
    Item,
    /// A whole block, with the word after its opening fence.
    Code(String),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub style: Style,
    pub text: String,
    /// What was taken off its start as the mark of an item or a quotation, which in a sample it is not.
    pub mark: String,
}

impl Line {
    pub fn new(number: usize, style: Style, text: String) -> Self {
        Self { number, style, text, mark: String::new() }
    }
}

pub fn lines(text: &str) -> Vec<Line> {
    if page::is_page(text) {
        return page::lines(text);
    }
    let has_sections = regex!(r"(?mi)^#{1,6} +(input|constraints|입력|제한)").is_match(text);
    if has_sections { markdown(text) } else { plain(text, 0) }
}

/// Markdown would take `2*10^5 ... 2*10^5` for emphasis, and a row of a grid for a heading.
pub fn plain(text: &str, lines_before: usize) -> Vec<Line> {
    let line = |(number, text): (usize, String)| {
        let whole = text.trim();
        // `- x` is a format, and not a list.
        let (style, text) = match regex!(r"^(?:([-*•・]\s+)(.*[ <=≤].*)|>\s+(.*))$").captures(whole)
        {
            Some(found) if found.get(1).is_some() => (Style::Item, found[2].to_owned()),
            Some(found) => (Style::Plain, found[3].to_owned()),
            None if whole.starts_with("```") => (Style::Plain, String::new()),
            None => (Style::Plain, whole.to_owned()),
        };
        let mark = if text.is_empty() { "" } else { &whole[..whole.len() - text.len()] };
        Line { mark: mark.into(), ..Line::new(number + lines_before, style, text) }
    };
    pasted::lines(text).into_iter().map(line).collect()
}

/// The structure comes from Markdown, and the text from the source, where TeX is still intact.
fn markdown(text: &str) -> Vec<Line> {
    let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let number = |at: usize| 1 + breaks.partition_point(|&end| end < at);
    let mut lines = Vec::new();
    let mut styles = vec![Style::Plain];
    let mut inline: Option<Range<usize>> = None;

    for (event, range) in Parser::new_ext(text, Options::ENABLE_MATH).into_offset_iter() {
        let style = styles.last().expect("the first style is never taken off").clone();
        let (opens, closes) = match &event {
            Event::Start(Tag::Heading { level, .. }) => {
                (Some(Style::Heading(*level as usize)), false)
            }
            Event::Start(Tag::BlockQuote(_)) => (Some(Style::Quoted), false),
            Event::Start(Tag::Item) => (Some(Style::Item), false),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                (Some(Style::Code(info.to_string())), false)
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                (Some(Style::Code(String::new())), false)
            }
            Event::End(
                TagEnd::Heading(_) | TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::CodeBlock,
            ) => (None, true),
            Event::Start(Tag::Paragraph | Tag::List(_) | Tag::HtmlBlock)
            | Event::End(TagEnd::Paragraph | TagEnd::List(_) | TagEnd::HtmlBlock)
            | Event::Rule => (None, false),
            Event::Text(code) if matches!(style, Style::Code(_)) => {
                lines.last_mut().into_iter().for_each(|block: &mut Line| block.text.push_str(code));
                continue;
            }
            _ => {
                // An escape's backslash lies outside the range of its text.
                let start = range.start - usize::from(text[..range.start].ends_with('\\'));
                inline =
                    Some(inline.map_or(start..range.end, |earlier| {
                        earlier.start..earlier.end.max(range.end)
                    }));
                continue;
            }
        };

        if let Some(range) = inline.take() {
            lines.extend(paragraph(&text[range.clone()], number(range.start), &style));
        }
        if closes {
            styles.pop();
            if style == Style::Quoted {
                lines.push(Line::new(number(range.end), Style::Plain, String::new()));
            }
        }
        if let Some(code @ Style::Code(_)) = &opens {
            lines.push(Line::new(number(range.start), code.clone(), String::new()));
        }
        styles.extend(opens);
    }
    lines
}

fn paragraph(source: &str, number: usize, style: &Style) -> Vec<Line> {
    let line = |(number, text): (usize, &str)| Line::new(number, style.clone(), text.trim().into());
    match style {
        Style::Item => vec![line((number, &source.replace('\n', " ")))],
        _ => (number..)
            .zip(source.lines().map(|text| text.trim_start_matches(['>', ' '])))
            .map(line)
            .collect(),
    }
}
