//! Programs' output, made safe to show.

use boardwise::input::printable;

const WIDEST: usize = 160;

/// The first `most_lines` lines, each cut to a screen's width, with control characters escaped.
///
/// ```
/// assert_eq!(boardwise_judge::excerpt("\u{1b}[2J1\n2\n3\n", 2), "\\u{1b}[2J1\n2\n... (1 more)");
/// ```
pub fn excerpt(text: &str, most_lines: usize) -> String {
    excerpt_at(text, 0, most_lines)
}

/// Like [`excerpt`], but of the lines and columns around a byte offset.
///
/// ```
/// let text = "1\n2\n3\n4\n5\n6\n7\n";
/// assert_eq!(boardwise_judge::excerpt_at(text, 8, 3), "... (3 before)\n4\n5\n6\n... (1 more)");
/// ```
pub fn excerpt_at(text: &str, offset: usize, most_lines: usize) -> String {
    const COLUMNS_BEFORE: usize = 30;
    let focus = text[..offset].matches('\n').count();
    let column = text[..offset].rsplit('\n').next().map_or(0, |start| start.chars().count());
    let first = if focus < most_lines { 0 } else { focus - most_lines / 2 };

    let shown = |(place, line): (usize, &str)| {
        let hidden =
            if place == focus && column > WIDEST / 2 { column - COLUMNS_BEFORE } else { 0 };
        let line: String = line.chars().skip(hidden).take(WIDEST + 1).collect();
        let before = if hidden > 0 { "..." } else { "" };
        let after = if line.chars().count() > WIDEST { "..." } else { "" };
        // Stack traces are indented with tabs.
        format!("{before}{}{after}", printable(line.replace('\t', "    ").chars().take(WIDEST)))
    };
    let mut lines = Vec::from_iter((first > 0).then(|| format!("... ({first} before)")));
    lines.extend(text.lines().enumerate().skip(first).take(most_lines).map(shown));
    if let more @ 1.. = text.lines().skip(first + most_lines).count() {
        lines.push(format!("... ({more} more)"));
    }
    lines.join("\n")
}

/// All of a short text. Of a long one, a few kilobytes around a byte offset, with `...` for the rest.
pub fn around(text: &str, offset: usize) -> String {
    const REACH: usize = 3 << 10;
    if text.len() <= 2 * REACH {
        return text.into();
    }
    let boundary = |from: usize| {
        (from..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())
    };
    let (start, end) = (boundary(offset.saturating_sub(REACH)), boundary(offset + REACH));
    let mark = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}{}{}", mark(start > 0), &text[start..end], mark(end < text.len()))
}
