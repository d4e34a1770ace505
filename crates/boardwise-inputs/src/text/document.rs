//! Gives each sentence of a description its place, and tells the formats from the prose.

use super::lexer::lex;
use super::lines::{Line, Style, lines, plain};
use super::markup::without_markup;
use super::page::is_page;
use super::sections::{Section, continues_limit, names_limit, names_stream, names_subtask, title};
use super::sentence::{Sentence, sentences};
use super::token::{Lexeme, Token, is_english, is_hangul};

/// Where a sentence stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Title,
    Limits,
    Story,
    Note,
    Format,
    /// Among the formats, which it may only be explaining.
    BesideFormat,
    /// On the line before a format.
    BeforeFormat,
    Constraints,
    /// In the subtask of this number.
    Subtask(usize),
    Output,
    Sample,
    BesideSample,
    /// Below the statement.
    Footer,
    /// Under a title that says nothing of what follows.
    Unknown,
}

impl Place {
    pub fn is_story(self) -> bool {
        matches!(self, Self::Story | Self::Note)
    }

    /// Whether what stands here is a constraint, unless it shows itself to be something else.
    pub fn is_binding(self) -> bool {
        matches!(self, Self::Constraints | Self::BesideFormat | Self::BeforeFormat)
    }
}

/// Lines of a format that stand together.
pub struct Block {
    /// The prose between the block before and this one.
    pub introduction: String,
    pub lines: Vec<Sentence>,
}

/// An input that a statement shows.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Where it starts in the statement.
    pub line: usize,
    /// Its text.
    pub input: String,
    /// The right output, if that is shown too.
    pub output: Option<String>,
    /// Whether prose may follow the output, as it does in text copied from a browser.
    pub may_run_on: bool,
}

#[derive(Default)]
pub struct Document {
    /// All of the text, in order.
    pub sentences: Vec<(Place, Sentence)>,
    pub blocks: Vec<Block>,
    pub samples: Vec<Sample>,
    /// Whether it is a saved page, which loses no exponent.
    pub is_page: bool,
}

impl Document {
    pub fn read(text: &str) -> Self {
        let lines = lines(text);
        let has_input_title = lines.iter().any(|line| title(line) == Some(Section::Input));
        let mut sorter = Sorter {
            document: Self { is_page: is_page(text), ..Self::default() },
            section: if has_input_title { Section::Story } else { Section::Input },
            depth: 0,
            subtasks: 0,
            has_had_input: false,
            has_had_output: false,
            introduction: String::new(),
            is_in_block: false,
            numbered: Vec::new(),
        };
        let mut lines = lines.into_iter().peekable();
        while let Some(mut line) = lines.next() {
            while let Some(next) =
                lines.next_if(|next| !sorter.is_in_sample() && goes_on(&line, next))
            {
                line.text = format!("{} {}", line.text, next.text);
            }
            sorter.take(&line);
        }
        sorter.document.samples.retain(|sample| !sample.input.trim().is_empty());
        // A program that reads to the end of its input would trip over the gap before the next title.
        for sample in &mut sorter.document.samples {
            sample.input = format!("{}\n", sample.input.trim_end_matches('\n'));
        }
        sorter.document
    }

    /// The sentences in some places, each with its index.
    pub fn at(
        &self,
        is_wanted: impl Fn(Place) -> bool,
    ) -> impl Iterator<Item = (usize, &Sentence)> {
        let all = self.sentences.iter().enumerate();
        all.filter(move |(_, (place, _))| is_wanted(*place)).map(|(id, (_, own))| (id, own))
    }
}

struct Sorter {
    document: Document,
    section: Section,
    /// Of the section's heading.
    depth: usize,
    subtasks: usize,
    has_had_input: bool,
    has_had_output: bool,
    introduction: String,
    is_in_block: bool,
    /// The names seen with a number glued on, as in `a1`, after which `an` is no English word.
    numbered: Vec<String>,
}

impl Sorter {
    fn take(&mut self, line: &Line) {
        if self.gives_limit(line) {
            return self.add_whole(Place::Limits, line);
        }
        if !self.is_in_sample() && names_stream(&line.text) {
            return self.add_whole(Place::Title, line);
        }
        if let Some(section) = title(line) {
            self.add_whole(Place::Title, line);
            return self.enter(section, line);
        }
        match (&line.style, self.section) {
            (Style::Code(info), _) if regex!(r"^input\d*$").is_match(info) => {
                self.begin_sample(line.number);
                self.take_sample(line);
            }
            (Style::Code(info), _) if regex!(r"^output\d*$").is_match(info) => {
                self.section = Section::SampleOutput;
                self.take_sample(line);
            }
            (_, Section::SampleInput | Section::SampleOutput) => self.take_sample(line),
            (Style::Code(_), Section::Input | Section::Constraints) => {
                plain(&line.text, line.number)
                    .iter()
                    .for_each(|inner| self.take_description(inner));
                self.is_in_block = false;
            }
            (_, Section::Input | Section::Constraints) => self.take_description(line),
            (_, Section::Story) => self.add(Place::Story, line),
            (_, Section::Note) => self.add(Place::Note, line),
            (_, Section::Subtask) => self.add(Place::Subtask(self.subtasks), line),
            (_, Section::Output) => self.add(Place::Output, line),
            (_, Section::Examples) => self.add(Place::BesideSample, line),
            (_, Section::Footer) => self.add_whole(Place::Footer, line),
            (_, Section::Unknown) => self.add(Place::Unknown, line),
        }
    }

    fn is_in_sample(&self) -> bool {
        matches!(self.section, Section::SampleInput | Section::SampleOutput)
    }

    fn gives_limit(&self, line: &Line) -> bool {
        let follows_limit = matches!(self.document.sentences.last(), Some((Place::Limits, _)));
        let text = without_markup(&line.text);
        !self.is_in_sample()
            && !matches!(line.style, Style::Code(_))
            && (names_limit(&text) || follows_limit && continues_limit(&text))
    }

    fn enter(&mut self, section: Section, title: &Line) {
        let depth = if let Style::Heading(depth) = title.style { depth } else { self.depth };
        let is_in_story = matches!(self.section, Section::Story | Section::Note);
        // Among the constraints, a title may be the condition of those under it.
        let is_among_constraints = matches!(self.section, Section::Constraints | Section::Subtask);
        let is_part = depth > self.depth && self.section != Section::Constraints
            || is_in_story && !self.has_had_input;
        self.is_in_block = false;
        self.section = match section {
            // After the Output section, "input" and "output" are the titles of a sample.
            Section::Input if self.has_had_output => Section::SampleInput,
            Section::Output if self.has_had_output => Section::SampleOutput,
            Section::Unknown if self.is_in_sample() => Section::Unknown,
            Section::Unknown if self.section == Section::Footer => Section::Footer,
            Section::Unknown if is_among_constraints && names_subtask(&title.text) => {
                Section::Subtask
            }
            Section::Unknown if regex!(r"(?i)constraint|제한").is_match(&title.text) => {
                Section::Constraints
            }
            Section::Unknown if is_part => return,
            _ => section,
        };
        self.depth = depth;
        self.subtasks += usize::from(self.section == Section::Subtask);
        self.has_had_input |= section == Section::Input;
        self.has_had_output |=
            section == Section::Output && (self.has_had_input || !self.document.blocks.is_empty());
        if self.section == Section::SampleInput {
            self.begin_sample(title.number);
        }
    }

    fn add(&mut self, place: Place, line: &Line) {
        let placed = |text| (place, Sentence { line: line.number, text });
        self.document.sentences.extend(sentences(&line.text).into_iter().map(placed));
    }

    fn add_whole(&mut self, place: Place, line: &Line) {
        let text = without_markup(line.text.trim());
        if !text.is_empty() {
            self.document.sentences.push((place, Sentence { line: line.number, text }));
        }
    }

    fn begin_sample(&mut self, line: usize) {
        self.section = Section::SampleInput;
        let sample = Sample { line, input: String::new(), output: None, may_run_on: false };
        self.document.samples.push(sample);
    }

    fn take_sample(&mut self, line: &Line) {
        let Some(sample) = self.document.samples.last_mut() else {
            return self.add(Place::BesideSample, line);
        };
        let text = match self.section {
            Section::SampleInput => &mut sample.input,
            _ => sample.output.get_or_insert_default(),
        };
        if matches!(line.style, Style::Code(_)) {
            // Converters leave the escapes of HTML in samples too.
            *text =
                if self.document.is_page { line.text.clone() } else { without_markup(&line.text) };
            self.section = Section::Examples;
        } else {
            let is_filler = ["", "Copy", "복사"].contains(&line.text.as_str()) && text.is_empty();
            if !is_filler {
                text.extend([&line.mark, &line.text, "\n"]);
            }
            // Nothing marks where a copied output ends and its explanation begins.
            sample.may_run_on = true;
        }
        self.add_whole(Place::Sample, line);
    }

    fn take_description(&mut self, line: &Line) {
        let text = without_markup(&line.text);
        let lexemes = lex(&text);
        let is_numbered =
            |pair: &&[Lexeme]| pair[1].is_glued && matches!(pair[1].token, Token::Number(_));
        let numbered = lexemes.windows(2).filter(is_numbered).filter_map(|pair| pair[0].word());
        self.numbered.extend(numbered.map(String::from));

        let is_input = self.section == Section::Input;
        if lexemes.is_empty() {
            self.is_in_block = false;
        } else if is_input
            && line.style != Style::Item
            && is_format(&lexemes, &line.style, &self.numbered)
        {
            self.take_format(Sentence { line: line.number, text });
        } else {
            self.is_in_block = false;
            self.introduction = text;
            self.add(if is_input { Place::BesideFormat } else { Place::Constraints }, line);
        }
    }

    fn take_format(&mut self, line: Sentence) {
        let Document { sentences, blocks, .. } = &mut self.document;
        if !std::mem::replace(&mut self.is_in_block, true) {
            let last_line = sentences.last().map(|(_, own)| own.line);
            let before = sentences.iter_mut().rev().take_while(|(place, own)| {
                *place == Place::BesideFormat && Some(own.line) == last_line
            });
            before.for_each(|(place, _)| *place = Place::BeforeFormat);
            blocks.push(Block {
                introduction: std::mem::take(&mut self.introduction),
                lines: Vec::new(),
            });
        }
        blocks.last_mut().expect("one was begun").lines.push(line.clone());
        sentences.push((Place::Format, line));
    }
}

/// Whether a line was only broken off from the one before, as text from a PDF is.
fn goes_on(line: &Line, next: &Line) -> bool {
    const NARROWEST_PAGE: usize = 50;
    if line.style != Style::Plain || next.style != Style::Plain {
        return false;
    }
    let is_cut = line.text.len() >= NARROWEST_PAGE
        && !line.text.trim_end_matches('$').ends_with(['.', ':', ';', '!', '?', ')', '다'])
        && regex!(r"[a-z]{3} [a-z]+ [a-z]{2}|[가-힣] [가-힣]").is_match(&line.text);
    let is_rest = regex!(r"^([a-z]{2,}[ ,.]|[(—])").is_match(&next.text) && !is_constraint(line)
        || next.text.starts_with(is_hangul) && line.text.ends_with(is_hangul);
    is_cut && is_rest && title(next).is_none()
        || line.text.len() < 12 && names_stream(&format!("{} {}", line.text, next.text))
}

/// Such lines are typed without a full stop.
fn is_constraint(line: &Line) -> bool {
    regex!(r"^(if |the graph is |the degree of |\S+ (consists of|is one of|can reach) )")
        .is_match(&line.text)
}

/// Whether a line only names values, as `N K` and `A_1 ... A_N` do.
fn is_format(lexemes: &[Lexeme], style: &Style, numbered: &[String]) -> bool {
    const PROSE: [&str; 10] = [
        "consists", "contains", "distinct", "sorted", "the", "then", "follow", "follows", "where",
        "integers",
    ];
    if *style == Style::Quoted
        || lexemes
            .iter()
            .all(|lexeme| lexeme.is(':') || lexeme.is('.') || lexeme.token == Token::Dots)
    {
        return true;
    }
    let is_prose = |lexeme: &Lexeme| {
        lexeme.word().is_some_and(|word| {
            let is_foreign = word.chars().any(|letter| letter > 'ω');
            let is_last_element = word
                .strip_suffix(['n', 't'])
                .is_some_and(|name| numbered.iter().any(|own| own == name));
            is_foreign
                || is_english(word) && !is_last_element
                || PROSE.contains(&word.to_lowercase().as_str())
        })
    };
    let is_prose = |lexeme: &Lexeme| is_prose(lexeme) || lexeme.syllable().is_some();
    let ends_sentence = lexemes.last().is_some_and(|last| last.is(':') || last.is('.'));
    !ends_sentence && !lexemes.iter().any(|lexeme| lexeme.is_relation() || is_prose(lexeme))
}
