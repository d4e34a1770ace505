//! Cuts text into rows of cells, whatever parts them.

use super::MOST_VALUES;
use super::fault::{Fault, Flaw, Result};
use super::numbers::{is_grouped, is_number};

const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// Three indices and a value for each, and room for titles and empty cells.
const MOST_CELLS: usize = 5 * MOST_VALUES;

pub struct Row<'a> {
    pub line: usize,
    /// The indices before a colon or an equals sign, as in `3: 9` and `f(3, 4) = 9`.
    pub label: Vec<&'a str>,
    /// Without empty ones at the end.
    pub cells: Vec<String>,
    pub ending: Ending,
    /// Whether only spaces part its cells, which hides an empty one.
    pub is_spaced: bool,
}

/// What a row shows of being whole, or only a piece of a longer list.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Plain,
    /// A separator follows its last cell.
    Separator,
    /// It has brackets of its own.
    Bracketed,
    /// It opens or closes a bracket that spans lines.
    Unbalanced,
}

struct Cutter<'a> {
    rows: Vec<Row<'a>>,
    cells: usize,
}

pub fn rows(text: &str) -> Result<Vec<Row<'_>>> {
    let mut cutter = Cutter { rows: Vec::new(), cells: 0 };
    match inner_lists(text)? {
        Some(lists) => lists
            .into_iter()
            .try_for_each(|(line, list)| cutter.push(line, Vec::new(), list, Ending::Bracketed))?,
        None => {
            let has_comments =
                text.lines().any(|line| line.starts_with('#') && !is_hidden_number(line));
            for (line, content) in (1..).zip(text.lines()) {
                cutter.line(line, without_comment(content, has_comments).trim_matches(' '))?;
            }
        }
    }
    // Spreadsheets add empty columns at the left.
    let mut rows = cutter.rows;
    if let Some(margin) =
        rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min()
    {
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
    }
    Ok(rows)
}

/// For a list of lists: each inner one, with the line that it starts on.
fn inner_lists(text: &str) -> Result<Option<Vec<(usize, &str)>>> {
    let Some(start) = text.find(['[', '{']) else { return Ok(None) };
    if !text[start + 1..].trim_start().starts_with(['[', '{', '(']) {
        return Ok(None);
    }
    let mut lists = Vec::new();
    let mut line = 1 + text[..start].matches('\n').count();
    let mut opened: Vec<(usize, usize)> = Vec::new();
    for (place, character) in text.char_indices().skip_while(|&(place, _)| place < start) {
        match character {
            '\n' => line += 1,
            '[' | '{' | '(' if opened.len() == 2 => {
                return Err(Fault::Line(line, Flaw::ManyIndices));
            }
            '[' | '{' | '(' => opened.push((line, place + 1)),
            ']' | '}' | ')' => match (opened.pop(), opened.len()) {
                (Some((line, from)), 1) => lists.push((line, &text[from..place])),
                _ => break,
            },
            _ => {}
        }
        if lists.len() > MOST_VALUES {
            return Err(Fault::ManyValues { most: MOST_VALUES });
        }
    }
    Ok(Some(lists))
}

fn is_hidden_number(text: &str) -> bool {
    text.starts_with("###")
        && text.trim_start_matches('#').chars().next().is_none_or(|next| SEPARATORS.contains(&next))
}

/// What a spreadsheet shows in place of a number is no comment, and has to be reported. Among
/// comments, a line of `#` is a rule.
fn without_comment(line: &str, has_comments: bool) -> &str {
    let is_comment = |&place: &usize| {
        let rest = line[place..].trim_end();
        // As in `Case #1`.
        let is_count = place > 0 && rest[1..].starts_with(|first: char| first.is_ascii_digit());
        let is_hidden = is_hidden_number(rest) && (place > 0 || !has_comments);
        !(is_count || is_hidden || is_spreadsheet_error(rest) || line[..place].ends_with('#'))
    };
    match line.match_indices('#').map(|(place, _)| place).find(is_comment) {
        _ if line.starts_with("```") => "",
        Some(place) => &line[..place],
        None => line,
    }
}

/// Such as `#N/A`, `#DIV/0!` and `#NAME?`.
fn is_spreadsheet_error(text: &str) -> bool {
    let is_of_name = |own: char| own.is_ascii_uppercase() || "/0_".contains(own);
    let rest = text[1..].trim_start_matches(is_of_name);
    text.starts_with("#N/A") || rest.len() + 3 < text.len() && rest.starts_with(['!', '?'])
}

/// The numbers of `i=1 j=2 res=0`, of which the last is the value. No name may come twice.
fn split_assignments(content: &str) -> Option<(Vec<&str>, &str)> {
    let (first, rest) = content.split_once('=')?;
    let (middle, value) = rest.rsplit_once('=')?;
    let mut names = vec![first.trim()];
    let mut indices = Vec::new();
    for between in middle.split('=') {
        let (index, name) = between.trim().split_once([' ', ',', '\t', ';'])?;
        let name = name.trim_start_matches([' ', ',', '\t', ';']);
        if names.contains(&name)
            || !is_number(index)
            || !name.chars().all(|own| own.is_alphanumeric() || own == '_')
        {
            return None;
        }
        names.push(name);
        indices.push(index);
    }
    Some((indices, value.trim()))
}

/// The indices of `3: …`, `3 4 -> …`, `f(3, 4) = …`, `dp[3][4] = …` or `n = 3: …`, and the rest.
fn split_label(content: &str) -> Option<(Vec<&str>, &str)> {
    let (label, rest) = [":", "->", "=>", "→"]
        .iter()
        .find_map(|sign| content.split_once(sign))
        .or_else(|| content.rsplit_once('='))?;
    let words = label.split(|character: char| !(character.is_alphanumeric() || character == '-'));
    let (indices, names): (Vec<&str>, Vec<&str>) =
        words.filter(|word| !word.is_empty()).partition(|word| is_number(word));
    // `int a[20] = {…}` declares a list, and `First 20 terms: …` is a title.
    let is_declaration = rest.trim_start().starts_with('{');
    let is_title = names.len() > indices.len()
        || !names.is_empty() && !label.contains(['(', '[', '=', '_', '#']);
    let is_label = !(indices.is_empty() || is_declaration || is_title);
    let has_values = rest.trim_start().starts_with(['[', '{'])
        || is_number(rest.trim_start())
            && rest.contains([',', ' '])
            && rest.split([',', ' ']).filter(|word| is_number(word)).count() > 2;
    (is_label || has_values).then(|| (if is_label { indices } else { Vec::new() }, rest.trim()))
}

impl<'a> Cutter<'a> {
    fn line(&mut self, line: usize, content: &'a str) -> Result<()> {
        let is_rule =
            content.contains("--") && content.chars().all(|character| "|-:+ ".contains(character));
        if content.starts_with("sep=") || is_rule {
            return Ok(());
        }
        // A dictionary, or several labelled values on one line.
        if content.matches(':').count() > 1 && !content.contains('"') {
            let items = content.trim_matches(['{', '}']).split(',');
            if items.clone().all(|item| item.matches(':').count() == 1) {
                return items.into_iter().try_for_each(|item| self.line(line, item.trim()));
            }
        }
        let is_cells = content.contains(['"', '|'])
            || content.split_once([':', '=', '>']).is_some_and(|(label, _)| {
                label.contains([',', '\t'])
                    && !label.contains(['(', '[', '='])
                    && label.ends_with(char::is_alphabetic)
            });
        let is_headings = content.matches('=').count() > 2 && !content.contains(':');
        let labelled = split_label(content).filter(|_| !is_cells && !is_headings);
        let (label, rest) =
            split_assignments(content).or(labelled).unwrap_or((Vec::new(), content));
        // A bar after the first cell only sets the index apart.
        if let Some((index, cells)) = rest.split_once('|')
            && !index.trim().is_empty()
            && !cells.contains('|')
            && cells.split([' ', ',', '\t']).filter(|word| is_number(word)).count() > 1
        {
            let cells = cells.replace(',', " ");
            let cells = cells.trim_end_matches([' ', '.', '…']);
            return self.push(line, label, &format!("{index} {cells}"), Ending::Plain);
        }
        let rest =
            rest.strip_prefix('|').map_or(rest, |inner| inner.strip_suffix('|').unwrap_or(inner));
        // Full stops and round brackets belong to words, such as `No.` and `:)`.
        if !rest.contains(|own: char| own.is_ascii_digit() || "[]{}…".contains(own))
            && !rest.contains("...")
            && !rest.starts_with("('")
        {
            let ending = if rest.ends_with(SEPARATORS) { Ending::Separator } else { Ending::Plain };
            return self.push(line, label, rest, ending);
        }
        let rest = rest
            .strip_suffix("};")
            .or(rest.strip_suffix("];"))
            .map_or(rest, |list| &rest[..=list.len()]);
        let ending = match (
            rest.starts_with(['[', '{', '(']),
            rest.trim_end_matches(',').ends_with([']', '}', ')']),
        ) {
            (true, true) => Ending::Bracketed,
            (false, false) if rest.ends_with(SEPARATORS) => Ending::Separator,
            (false, false) => Ending::Plain,
            (false, true) if rest.contains(['(', '[']) => {
                return self.push(line, label, rest, Ending::Plain);
            }
            _ => Ending::Unbalanced,
        };
        let rest = rest.trim_start_matches(['[', '{', '(', ' ']);
        let bare = rest.trim_end_matches([']', '}', ')', ' ', '.', '…', ',']);
        let is_word = ending != Ending::Bracketed
            && !bare.ends_with(|last: char| last.is_ascii_digit() || "'\"".contains(last))
            && matches!(&rest[bare.len()..], "." | ")");
        self.push(line, label, if is_word { rest } else { bare }, ending)
    }

    fn push(
        &mut self,
        line: usize,
        label: Vec<&'a str>,
        content: &str,
        ending: Ending,
    ) -> Result<()> {
        let content = content
            .trim_end_matches(|last: char| last.is_whitespace() || SEPARATORS.contains(&last));
        let separator = content
            .split('"')
            .step_by(2)
            .filter_map(|outside| SEPARATORS.iter().position(|&own| outside.contains(own)))
            .min()
            .map(|place| SEPARATORS[place]);
        self.cells += label.len()
            + separator.map_or_else(
                || content.split_whitespace().count(),
                |own| content.split(own).count(),
            );
        if self.cells > MOST_CELLS {
            return Err(Fault::ManyValues { most: MOST_VALUES });
        }
        let mut words = content.split_whitespace().map(|word| word.trim_end_matches(','));
        if content.contains(", ")
            && let Some(grouped) = words.find(|word| is_grouped(word))
        {
            return Err(Fault::Line(line, Flaw::Thousands(grouped.into())));
        }
        let mut cells = split(content, separator);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            self.rows.push(Row { line, label, cells, ending, is_spaced: separator.is_none() });
        }
        Ok(())
    }
}

/// At the separator, or else at spaces, outside quotes.
fn split(content: &str, separator: Option<char>) -> Vec<String> {
    let tidy = |cell: &str| cell.trim().trim_matches(['\'', '"', '*', '`']).to_owned();
    let mut cells: Vec<String> = match separator {
        _ if content.contains('"') => {
            let delimiter = separator.unwrap_or(' ') as u8;
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .delimiter(delimiter)
                .buffer_capacity(256)
                .from_reader(content.as_bytes());
            reader
                .records()
                .flatten()
                .flat_map(|record| record.iter().map(tidy).collect::<Vec<_>>())
                .collect()
        }
        Some(separator) => content.split(separator).map(tidy).collect(),
        None => content.split_whitespace().map(tidy).collect(),
    };
    cells.retain(|cell| separator.is_some() || !cell.is_empty());
    cells
}
