//! The statement in a saved page, as lines with their mathematics in TeX.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::lines::{Line, Style};
use super::sections::{continues_limit, names_limit};

/// The id or class of the element that holds the statement, on each site.
const ROOTS: [&str; 4] = ["problem-body", "problem-statement", "task-statement", "problembody"];
const SILENT_TAGS: [&str; 12] = [
    "head",
    "script",
    "style",
    "nav",
    "button",
    "footer",
    "noscript",
    "select",
    "svg",
    "textarea",
    "mjx-math",
    "annotation",
];
/// Buttons, and the drawings of formulas whose source is in the page too.
const SILENT_CLASSES: [&str; 9] = [
    "input-output-copier",
    "btn-copy",
    "input-file",
    "output-file",
    "katex-html",
    "MathJax",
    "MathJax_Preview",
    "MathJax_CHTML",
    "MathJax_SVG",
];
const BLOCKS: [&str; 10] =
    ["p", "div", "section", "tr", "table", "ul", "ol", "blockquote", "center", "dd"];
const VOIDS: [&str; 9] = ["br", "hr", "img", "input", "link", "meta", "col", "source", "wbr"];
/// An end tag closes nothing that is further out than this.
const DEEPEST_SEARCH: usize = 64;

pub fn is_page(text: &str) -> bool {
    regex!(r"(?i)^<(!doctype html|!--|(html|head|body|meta|div|section|p|h[1-6]|table)\b)")
        .is_match(text.trim_start())
        && !text.contains("\n## ")
}

/// An element that is open.
#[derive(Clone, Default)]
struct Open {
    name: Vec<u8>,
    is_silent: bool,
    is_in_root: bool,
    is_math: bool,
    /// Whether it is in a table that has a sample's input and output side by side.
    is_in_sample: bool,
    style: Option<Style>,
    is_block: bool,
    closing: &'static str,
    children: usize,
}

struct Reader {
    /// The first stands for the page.
    open: Vec<Open>,
    /// Each with whether it is within the statement.
    lines: Vec<(Line, bool)>,
    text: String,
    /// The line of the source at which the text began, and that of the token being read.
    numbers: [usize; 2],
    /// Whether formulas come with their TeX, so that their MathML is needless.
    has_tex: bool,
    has_english: bool,
    sample_blocks: usize,
}

pub fn lines(page: &str) -> Vec<Line> {
    let mut reader = Reader {
        open: vec![Open::default()],
        lines: Vec::new(),
        text: String::new(),
        numbers: [1, 1],
        has_tex: ["mjx-copytext\"", "<annotation", "\"math/tex"]
            .iter()
            .any(|own| page.contains(own)),
        has_english: page.contains("lang-en"),
        sample_blocks: 0,
    };
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut counted = 0;
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match token {
            Token::StartTag(tag) => {
                let at = tag.span.start.clamp(counted, page.len());
                reader.numbers[1] +=
                    page.as_bytes()[counted..at].iter().filter(|&&own| own == b'\n').count();
                counted = at;
                reader.start(&tag);
            }
            Token::EndTag(tag) => reader.end(&tag.name),
            Token::String(text) => reader.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.end_line();

    // Some sites give the limits beside the statement, and Baekjoon's title tells of a checker.
    let has_root = reader.lines.iter().any(|(_, is_in_root)| *is_in_root);
    let mut follows_limit = false;
    reader.lines.retain(|(line, is_in_root)| {
        follows_limit = !is_in_root
            && (names_limit(&line.text) || follows_limit && continues_limit(&line.text));
        let is_labelled = line.style == Style::Heading(1) && line.text.contains("스페셜 저지");
        *is_in_root || !has_root || follows_limit || is_labelled
    });
    reader.lines.into_iter().map(|(line, _)| line).collect()
}

impl Reader {
    fn top(&mut self) -> &mut Open {
        self.open.last_mut().expect("the page is never closed")
    }

    fn is_in_code(&mut self) -> bool {
        matches!(self.top().style, Some(Style::Code(_)))
    }

    fn write(&mut self, text: &str) {
        if !self.top().is_silent {
            if self.text.trim_start().is_empty() {
                self.numbers[0] = self.numbers[1];
            }
            self.text.push_str(text);
        }
    }

    /// Within a block of code, a line ends and the block goes on.
    fn break_line(&mut self) {
        if !self.is_in_code() {
            self.end_line();
        } else if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.write("\n");
        }
    }

    fn end_line(&mut self) {
        let text = std::mem::take(&mut self.text);
        let (style, is_in_root) = (self.top().style.clone(), self.top().is_in_root);
        let text = match style {
            Some(Style::Code(_)) => format!("{}\n", text.trim_matches('\n').trim_end()),
            _ => text.split_whitespace().collect::<Vec<_>>().join(" "),
        };
        if !text.trim().is_empty() {
            self.lines.push((
                Line::new(self.numbers[0], style.unwrap_or(Style::Plain), text),
                is_in_root,
            ));
        }
    }

    fn start(&mut self, tag: &StartTag<usize>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if VOIDS.contains(&name.as_str()) || tag.self_closing {
            return match name.as_str() {
                "br" if self.is_in_code() => self.write("\n"),
                "br" | "hr" => self.break_line(),
                // A formula that is only a picture must leave its sentence unread.
                "img" if tag.attributes.values().any(|own| ***own == *b"tex-formula") => {
                    self.write("$\\picture$")
                }
                _ => {}
            };
        }
        let (own, opening) = self.opened(&name, tag);
        match own.style {
            Some(Style::Code(_)) if !self.is_in_code() => self.end_line(),
            _ if own.is_block => self.break_line(),
            _ => {}
        }
        self.top().children += 1;
        self.open.push(own);
        self.write(opening);
    }

    /// What an element does to the text within it, and what is written before that.
    fn opened(&mut self, name: &str, tag: &StartTag<usize>) -> (Open, &'static str) {
        let attribute = |key: &str| {
            tag.attributes
                .get(key.as_bytes())
                .map(|own| String::from_utf8_lossy(own))
                .unwrap_or_default()
        };
        let labels = format!("{} {}", attribute("id"), attribute("class"));
        let has = |label: &str| labels.split_whitespace().any(|own| own == label);
        let parent = self.top().clone();

        let is_source = name == "annotation" || attribute("type").starts_with("math/tex");
        let is_silent = SILENT_TAGS.contains(&name)
            || SILENT_CLASSES.into_iter().any(has)
            || name == "math" && self.has_tex
            || name == "th" && parent.is_in_sample
            || has("lang-ja") && self.has_english
            || attribute("style").replace(' ', "").contains("display:none") && !has("lang-en");
        let is_shown_source = is_source && (!parent.is_silent || self.is_in_shown_formula());

        let style = match name.as_bytes() {
            [b'h', depth @ b'1'..=b'6'] => Some(Style::Heading(usize::from(depth - b'0'))),
            _ if has("section-title") => Some(Style::Heading(2)),
            b"li" => Some(Style::Item),
            b"pre" if parent.is_in_sample => {
                self.sample_blocks += 1;
                Some(Style::Code(["output", "input"][self.sample_blocks % 2].into()))
            }
            b"pre" => Some(Style::Code(String::new())),
            _ => None,
        };
        let is_math = is_source || name == "var" || name == "math" && !self.has_tex;
        let is_code = matches!(name, "code" | "tt" | "samp" | "kbd") || has("tex-font-style-tt");
        let (opening, closing) = match (name, &parent.name[..], parent.children) {
            _ if is_math && !parent.is_math => ("$", "$"),
            ("sub", ..) | (_, b"msub" | b"msubsup" | b"munderover", 1) => ("_{", "}"),
            ("sup", ..) | (_, b"msup", 1) | (_, b"msubsup" | b"munderover", 2) => ("^{", "}"),
            (_, b"mfrac", 0) => ("\\frac{", "}"),
            (_, b"mfrac", _) => ("{", "}"),
            ("td" | "th", ..) => ("", " "),
            _ if is_code && !self.is_in_code() => ("`", "`"),
            _ => ("", ""),
        };
        let own = Open {
            name: tag.name.to_vec(),
            is_silent: !is_shown_source && (parent.is_silent || is_silent),
            is_in_root: parent.is_in_root || ROOTS.into_iter().any(has),
            is_math: parent.is_math || is_math,
            is_in_sample: parent.is_in_sample || name == "table" && has("sample"),
            is_block: style.is_some() || BLOCKS.contains(&name),
            style: style.or(parent.style),
            closing,
            children: 0,
        };
        (own, opening)
    }

    /// Whether all that silences this place is the MathML around it.
    fn is_in_shown_formula(&self) -> bool {
        let mut outer =
            self.open.iter().rev().take(DEEPEST_SEARCH).skip_while(|own| own.name != b"math");
        outer.nth(1).is_some_and(|own| !own.is_silent)
    }

    fn end(&mut self, name: &[u8]) {
        let inner =
            self.open[1..].iter().rev().take(DEEPEST_SEARCH).position(|own| own.name == name);
        for _ in 0..inner.map_or(0, |depth| depth + 1) {
            let Open { closing, is_block, ref name, .. } = *self.top();
            let is_code = name == b"pre";
            self.write(closing);
            if is_code {
                self.end_line();
            } else if is_block {
                self.break_line();
            }
            self.open.pop();
        }
    }
}
