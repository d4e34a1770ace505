//! Sorts the lines of a description into its sections, and its formats apart from its prose.

use super::lines::{Line, Style, lines, plain, sentences};
use super::names::is_english;
use super::token::{Lexeme, Token, lex, regex, without_markup};
use crate::inputs::Example;
use crate::inputs::shape::Sentence;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Input,
    Constraints,
    Output,
    SampleInput,
    SampleOutput,
    /// Explanations of samples, and scores for subtasks.
    Aside,
}

/// Lines of a format that stand together.
#[derive(Default)]
pub struct Block {
    /// The prose between the block before and this one.
    pub introduction: String,
    pub lines: Vec<Sentence>,
}

/// A sentence that may be a constraint.
pub struct Prose {
    pub sentence: Sentence,
    /// Whether it stands among the formats, and may only be explaining them.
    pub is_beside_format: bool,
    /// Whether a format comes straight after its line.
    pub introduces_format: bool,
}

#[derive(Default)]
pub struct Document {
    pub story: Vec<Sentence>,
    pub blocks: Vec<Block>,
    pub prose: Vec<Prose>,
    pub output: Vec<Sentence>,
    pub samples: Vec<Example>,
    introduction: String,
    is_in_block: bool,
    /// The names seen with a number glued on, as in `a1`, after which `an` is no English word.
    numbered: Vec<String>,
}

fn title(line: &Line) -> Option<Section> {
    let title = without_markup(&line.text).to_lowercase();
    let title = regex!(r"(copy|복사)$|[\d#:*]").replace_all(&title, "");
    Some(match title.trim() {
        "problem statement" | "statement" | "description" | "problem" | "task" | "문제" => {
            Section::Story
        }
        "input" | "input format" | "입력" => Section::Input,
        "constraints" | "constraint" | "limits" | "제한" => Section::Constraints,
        "output" | "output format" | "출력" => Section::Output,
        "sample input" | "example input" | "예제 입력" => Section::SampleInput,
        "sample output" | "example output" | "예제 출력" => Section::SampleOutput,
        "notes" | "note" | "hint" | "힌트" | "노트" => Section::Story,
        "example" | "examples" | "partial score" | "scoring" | "subtasks" => Section::Aside,
        _ if line.style == Style::Heading => Section::Aside,
        _ => return None,
    })
}

impl Document {
    pub fn read(text: &str) -> Self {
        let lines = lines(text);
        let can_be_title = |line: &&Line| {
            line.text.len() < 40 && matches!(line.style, Style::Heading | Style::Plain)
        };
        let title = |line: &Line| Some(line).filter(can_be_title).and_then(title);
        let has_input_title = lines.iter().any(|line| title(line) == Some(Section::Input));
        let mut section = if has_input_title { Section::Story } else { Section::Input };
        let mut document = Self::default();
        let mut has_had_output = false;

        for line in &lines {
            if let Some(next) = title(line) {
                // After the Output section, "input" and "output" are the titles of a sample.
                section = match next {
                    Section::Input if has_had_output => Section::SampleInput,
                    Section::Output if has_had_output => Section::SampleOutput,
                    _ => next,
                };
                has_had_output |= next == Section::Output && !document.blocks.is_empty();
                document.is_in_block = false;
                if section == Section::SampleInput {
                    document.begin_sample(line.number);
                }
                continue;
            }
            section = document.take(line, section);
        }
        document.samples.retain(|sample| !sample.input.trim().is_empty());
        document
    }

    /// Says which section the next line is in.
    fn take(&mut self, line: &Line, section: Section) -> Section {
        match (&line.style, section) {
            (Style::Code(info), _) if regex!(r"^input\d*$").is_match(info) => {
                self.begin_sample(line.number);
                return self.take_sample(line, Section::SampleInput);
            }
            (Style::Code(info), _) if regex!(r"^output\d*$").is_match(info) => {
                return self.take_sample(line, Section::SampleOutput);
            }
            (_, Section::SampleInput | Section::SampleOutput) => {
                return self.take_sample(line, section);
            }
            (Style::Code(_), Section::Input | Section::Constraints) => {
                for inner in plain(&line.text, line.number) {
                    self.take_description(&inner, section);
                }
                self.is_in_block = false;
            }
            (_, Section::Input | Section::Constraints) => self.take_description(line, section),
            (_, Section::Story) => self.story.extend(numbered(line)),
            (_, Section::Output) => self.output.extend(numbered(line)),
            (_, Section::Aside) => {}
        }
        section
    }

    fn begin_sample(&mut self, line: usize) {
        let name = format!("the sample at line {line}");
        self.samples.push(Example { name, input: String::new(), output: None, may_run_on: false });
    }

    fn take_sample(&mut self, line: &Line, section: Section) -> Section {
        let Some(sample) = self.samples.last_mut() else { return Section::Aside };
        let is_block = matches!(line.style, Style::Code(_));
        let text = match section {
            Section::SampleInput => &mut sample.input,
            _ => sample.output.get_or_insert_default(),
        };
        if is_block {
            // Converters leave the escapes of HTML in samples too.
            *text = without_markup(&line.text);
            return Section::Aside;
        }
        let is_filler = line.text == "Copy" || line.text.is_empty() && text.is_empty();
        if !is_filler {
            text.extend([line.text.as_str(), "\n"]);
        }
        // Nothing marks where a copied output ends and its explanation begins.
        sample.may_run_on = true;
        section
    }

    fn take_description(&mut self, line: &Line, section: Section) {
        let text = without_markup(&line.text);
        let lexemes = lex(&text);
        let is_numbered =
            |pair: &&[Lexeme]| pair[1].is_glued && matches!(pair[1].token, Token::Number(_));
        self.numbered.extend(
            lexemes
                .windows(2)
                .filter(is_numbered)
                .filter_map(|pair| pair[0].word().map(String::from)),
        );
        if lexemes.is_empty() {
            self.is_in_block = false;
        } else if section == Section::Input
            && line.style != Style::Item
            && is_format(&lexemes, &line.style, &self.numbered)
        {
            if !std::mem::replace(&mut self.is_in_block, true) {
                let introduction = std::mem::take(&mut self.introduction);
                let last_line = self
                    .prose
                    .last()
                    .map(|own| own.sentence.line)
                    .filter(|_| !introduction.is_empty());
                let before = self
                    .prose
                    .iter_mut()
                    .rev()
                    .take_while(|own| Some(own.sentence.line) == last_line);
                before.for_each(|own| own.introduces_format = true);
                self.blocks.push(Block { introduction, lines: Vec::new() });
            }
            let block = self.blocks.last_mut().expect("one was just begun");
            block.lines.push(Sentence { line: line.number, text });
        } else {
            self.is_in_block = false;
            self.introduction = text;
            let is_beside_format = section == Section::Input;
            self.prose.extend(numbered(line).map(|sentence| Prose {
                sentence,
                is_beside_format,
                introduces_format: false,
            }));
        }
    }
}

fn numbered(line: &Line) -> impl Iterator<Item = Sentence> {
    sentences(&line.text).into_iter().map(|text| Sentence { line: line.number, text })
}

/// Whether a line only names values, as `N K` and `A_1 ... A_N` do.
fn is_format(lexemes: &[Lexeme], style: &Style, numbered: &[String]) -> bool {
    const PROSE: [&str; 10] = [
        "consists", "contains", "distinct", "sorted", "the", "then", "follow", "follows", "where",
        "integers",
    ];
    if *style == Style::Quoted
        || lexemes.iter().all(|lexeme| lexeme.is(':') || lexeme.token == Token::Dots)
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
    let ends_sentence = lexemes.last().is_some_and(|last| last.is(':') || last.is('.'));
    !ends_sentence && !lexemes.iter().any(|lexeme| lexeme.is_relation() || is_prose(lexeme))
}

/// Whether a sentence beside the formats only explains them, as "Each query is one of:" does.
pub fn only_explains_format(prose: &Prose, is_variable: impl Fn(&str) -> bool) -> bool {
    const VOCABULARY: &str = "a additionally also an and are as below by case cases contain contains corresponds \
        denote denotes describe describes description describing each either event first follow followed following \
        follows for form format formats forms from given gives has here i if in input integer integers is it its kind \
        kinds line lines means next number of on one operation operations or order other queries query represent \
        representing represents s second separated single space spaces standard stands test testcase tests th that the \
        then there these third this three four five two type types where which with words";
    let text = &prose.sentence.text;
    // With no format to show them, the values that "then N integers" speaks of would be left out.
    let adds_values = regex!(r"(?i)\b(then|next|contains?|followed|integers|lines?)\b|\bfollows?\b|\.\.|…").is_match(text)
        && !regex!(r"(?i)^(here|where|each query|the (i|\W+i\W+)-?th query)\b|\b(represents?|denotes?)\b|^if\b").is_match(text);
    if !prose.is_beside_format || adds_values && !prose.introduces_format {
        return false;
    }
    let text = regex!(r"\([^()]*[ij]\s*(\\leq?|≤|<=)[^()]*\)").replace_all(text, "");
    let lexemes = lex(&text);
    let is_harmless = |lexeme: &Lexeme| match &lexeme.token {
        Token::Word(word) => {
            let lower = word.to_lowercase();
            word.chars().count() == 1
                || is_variable(word)
                || VOCABULARY.split_whitespace().any(|known| known == lower)
        }
        Token::Command(_) => false,
        _ => true,
    };
    // A value beside a variable is a claim about it, as in "If N = 1, x is given first".
    let has_value = lexemes.iter().enumerate().any(|(place, lexeme)| {
        let is_subscript = lexeme.is_glued
            && place > 0
            && (lexemes[place - 1].is('_') || lexemes[place - 1].is('{'));
        lexeme.is_relation()
            || !is_subscript && matches!(lexeme.token, Token::Number(_) | Token::Quoted(_))
    });
    let has_variable = lexemes.iter().filter_map(Lexeme::word).any(&is_variable);
    let is_about_giving = regex!(r"given|format|follow").is_match(&text);
    let compares = lexemes.iter().any(|lexeme| lexeme.is_relation() && !lexeme.is('='));
    lexemes.iter().all(is_harmless)
        && !compares
        && (!has_value || is_about_giving || !has_variable && !text.contains('='))
}
