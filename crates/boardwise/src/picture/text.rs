//! Scenes for a terminal.
//!
//! Grids are drawn in ASCII alone: East Asian terminals give dots and box lines a double
//! width, which would break the columns.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::{Block, Grid, Ground, Key, Look, Mark, Scene, Shape, Symbol, Tone, wrap};

const GAP: usize = 3;
const GLUE: char = '\u{a0}';

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// Columns of characters.
    pub width: usize,
    /// Whether to use ANSI colours. The picture is as clear without them.
    pub colour: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { width: 80, colour: false }
    }
}

impl TextStyle {
    fn paint(self, text: &str, style: Style) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn faint(self, text: &str) -> String {
        self.paint(text, Style::new().dimmed())
    }

    fn toned(self, text: &str, tone: Tone) -> String {
        use AnsiColor::{Blue, BrightBlue, BrightMagenta, BrightRed, Cyan, Green, Magenta, Red};
        const HUES: [AnsiColor; Tone::HUES] =
            [BrightBlue, Red, Green, Magenta, Cyan, BrightRed, Blue, BrightMagenta];
        match tone {
            Tone::Ink => text.to_owned(),
            Tone::Hue(hue) => self.paint(text, HUES[hue % Tone::HUES].on_default().bold()),
        }
    }

    fn mark(self, mark: &Mark) -> String {
        let text: String = mark.text.chars().chain(mark.tag).collect();
        let text = match mark.shape {
            Shape::Bare | Shape::Disc => text,
            Shape::Square => format!("[{text}]"),
            Shape::Ring => format!("({text})"),
        };
        self.toned(&text, mark.tone)
    }

    fn ground(self, ground: Ground) -> String {
        match ground {
            Ground::Absent => " ".into(),
            Ground::Open | Ground::Tinted(_) => self.faint("."),
            Ground::Hole => "#".into(),
            Ground::Shaded => "x".into(),
        }
    }

    fn key(self, key: &Key) -> Vec<String> {
        let symbol = match &key.symbol {
            Symbol::Mark(mark) => self.mark(mark),
            Symbol::Ground(ground) => self.ground(*ground),
        };
        self.fill(&format!("{symbol} = {}", key.meaning))
    }

    fn fill(self, text: &str) -> Vec<String> {
        let options = textwrap::Options::new(self.width)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&glue_formulas(text), options)
            .iter()
            .map(|line| line.replace(GLUE, " "))
            .collect()
    }
}

/// Keeps `a + b` and `C(n, k)` on one line.
fn glue_formulas(text: &str) -> String {
    let is_operator = |word: &str| ["=", "+", "-", "/", "<", ">", "<=", ">="].contains(&word);
    let mut glued = String::new();
    let mut previous = None;
    for word in text.split(' ') {
        if let Some(previous) = previous {
            let in_pair =
                |word: &str| word.ends_with(',') && word.contains('(') && !word.contains(')');
            glued.push(if is_operator(word) || is_operator(previous) || in_pair(previous) {
                GLUE
            } else {
                ' '
            });
        }
        glued += word;
        previous = Some(word);
    }
    glued
}

pub fn render(scene: &Scene, style: TextStyle) -> String {
    let bold = |line: &String| style.paint(line, Style::new().bold());
    let mut lines: Vec<String> = style.fill(&scene.title).iter().map(bold).collect();
    for block in &scene.blocks {
        match block {
            Block::Paragraph(text) | Block::Caption(text) => {
                lines.push(String::new());
                lines.extend(style.fill(text));
            }
            Block::Grids(grids) => {
                let panels = grids.iter().map(|grid| panel(grid, style)).collect();
                for row in wrap(panels, style.width, GAP, |lines| width(lines)) {
                    lines.push(String::new());
                    lines.extend(side_by_side(&row));
                }
            }
            Block::Legend(keys) => {
                let keys = keys.iter().map(|key| style.key(key)).collect();
                for row in wrap(keys, style.width, GAP, |lines| width(lines)) {
                    lines.extend(side_by_side(&row));
                }
            }
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(|line| display_width(line)).max().unwrap_or(0)
}

fn side_by_side(panels: &[Vec<String>]) -> Vec<String> {
    let mut lines = vec![String::new(); panels.iter().map(Vec::len).max().unwrap_or(0)];
    for panel in panels {
        let room = width(panel) + GAP;
        for (index, line) in lines.iter_mut().enumerate() {
            let part = panel.get(index).map_or("", String::as_str);
            *line += part;
            *line += &" ".repeat(room - display_width(part));
        }
    }
    lines
}

fn panel(grid: &Grid, style: TextStyle) -> Vec<String> {
    let tiles: Vec<String> = grid
        .tiles()
        .map(|(_, tile)| match &tile.mark {
            Some(mark) => style.mark(mark),
            None if grid.look == Look::Plot => String::new(),
            None => style.ground(tile.ground),
        })
        .collect();
    let margin = width(&grid.row_labels);
    // A plot's long labels are spaced out, and run on under the next columns.
    let runs_on = grid.look == Look::Plot && width(&grid.col_labels) > 2;
    let pitch = width(&tiles).max(if runs_on { 2 } else { width(&grid.col_labels) });
    let line = |label: &str, entries: &[String]| {
        let entries = entries.iter().map(|entry| {
            let spare = pitch - display_width(entry);
            let before = if grid.look == Look::Table { spare } else { spare / 2 };
            format!("{}{entry}{}", " ".repeat(before), " ".repeat(spare - before))
        });
        let label = (margin > 0).then(|| style.faint(&format!("{label:>margin$} ")));
        label.into_iter().chain(entries).collect::<Vec<_>>().join(" ")
    };

    let mut lines = Vec::new();
    for (row, tiles) in tiles.chunks(grid.size.cols as usize).enumerate().rev() {
        lines.push(line(grid.row_labels.get(row).map_or("", String::as_str), tiles));
    }
    if runs_on {
        let mut labels = String::new();
        for (col, label) in grid.col_labels.iter().enumerate() {
            let start = margin + 2 + col * (pitch + 1);
            labels = format!("{labels:start$}{label}");
        }
        lines.push(style.faint(labels.trim_end()));
    } else if !grid.col_labels.is_empty() {
        let labels: Vec<String> = grid.col_labels.iter().map(|label| style.faint(label)).collect();
        lines.insert(if grid.look == Look::Table { 0 } else { lines.len() }, line("", &labels));
    }
    grid.caption.iter().flat_map(|caption| style.fill(caption)).chain(lines).collect()
}
