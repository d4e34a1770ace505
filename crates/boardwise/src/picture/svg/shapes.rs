//! The small parts of an SVG picture.

use unicode_width::UnicodeWidthStr;

use crate::picture::{Ground, Mark, Shape, Tone};

pub type Point = (f64, f64);

pub fn escape(text: &str) -> String {
    // XML has no way to write most control characters.
    let text = text.replace(|character: char| character.is_control() && character != '\n', " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A generous estimate, as the reader's font is unknown.
pub fn text_width(text: &str, font_size: usize) -> usize {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let signs = text.bytes().filter(|byte| b"<=>".contains(byte)).count();
    (text.width() * 55 + digits * 10 + signs * 30) * font_size / 100
}

pub fn text(x: f64, y: f64, class: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>", escape(content))
}

pub fn tone_class(tone: Tone) -> String {
    match tone {
        Tone::Ink => "ink".into(),
        Tone::Hue(hue) => format!("hue{}", hue % Tone::HUES),
    }
}

pub fn circle((x, y): Point, radius: f64, class: &str) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" class=\"{class}\"/>")
}

fn rectangle((x, y): Point, (width, height): Point, rounding: f64, class: &str) -> String {
    let (x, y) = (x - width / 2.0, y - height / 2.0);
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
         rx=\"{rounding:.0}\" class=\"{class}\"/>"
    )
}

pub fn square(ground: Ground, dark: bool, centre: Point, size: Point) -> String {
    let layer = |class| rectangle(centre, size, 0.0, class);
    let floor = layer(if dark { "dark" } else { "light" });
    match ground {
        Ground::Absent => String::new(),
        Ground::Open => floor,
        Ground::Hole => floor + &rectangle(centre, (size.0 * 0.8, size.1 * 0.8), 3.0, "hole"),
        Ground::Tinted(tone) => rectangle(centre, size, 0.0, &format!("tint {}", tone_class(tone))),
        Ground::Shaded => {
            let (x, y) = (centre.0 - 4.0, centre.1 - 4.0);
            format!("{floor}{}<path d=\"M{x} {y}l8 8m0-8l-8 8\" class=\"cross\"/>", layer("shade"))
        }
    }
}

pub fn mark(mark: &Mark, centre: Point, radius: f64) -> String {
    let font_size = (radius as usize + 1).min(14);
    let height = 2.0 * radius;
    let size = (height.max(text_width(&mark.text, font_size) as f64 + 6.0), height);
    let (back, class) = match mark.shape {
        Shape::Bare => (String::new(), "middle"),
        Shape::Disc => (rectangle(centre, size, radius, "solid"), "middle strong reverse"),
        Shape::Square => (rectangle(centre, size, 4.0, "solid"), "middle strong reverse"),
        Shape::Ring => (rectangle(centre, size, radius, "hollow"), "middle strong"),
    };
    let label = text(centre.0, centre.1 + font_size as f64 * 0.36, class, &mark.text);
    format!("<g class=\"{}\" font-size=\"{font_size}\">{back}{label}</g>", tone_class(mark.tone))
}
