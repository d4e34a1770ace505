//! One grid as SVG.

use super::shapes::{self, Point, circle, escape, text, text_width, tone_class};
use super::{Drawing, lines};
use crate::board::Cell;
use crate::picture::{Grid, Ground, Link, Look, Mark, Shape, Target};

/// Where the tiles go.
struct Frame<'a> {
    grid: &'a Grid,
    origin: Point,
    pitch: Point,
    radius: f64,
}

impl Frame<'_> {
    fn centre(&self, cell: Cell) -> Point {
        let across = (cell.col - self.grid.corner.col) as f64 + 0.5;
        let down = (self.grid.size.rows - (cell.row - self.grid.corner.row)) as f64 - 0.5;
        (self.origin.0 + across * self.pitch.0, self.origin.1 + down * self.pitch.1)
    }

    /// Where the cell's mark goes.
    fn point(&self, cell: Cell) -> Point {
        let lift = self.grid.lifts.get((cell.col - self.grid.corner.col) as usize).unwrap_or(&0.0);
        let (x, y) = self.centre(cell);
        (x, y - (lift * self.pitch.1).round())
    }

    fn target(&self, Target { cell, name, label, lights }: &Target) -> String {
        let ((x, y), (width, height)) =
            (self.centre(*cell), (self.pitch.0 - 2.0, self.pitch.1 - 2.0));
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        let [name, label, lights] = [name, label, &lights.join(" ")].map(|text| escape(text));
        format!(
            "<rect class=\"target\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"3\" \
             data-name=\"{name}\" data-lights=\"{lights}\" aria-label=\"{label}\"/>"
        )
    }

    fn ground(&self, cell: Cell, ground: Ground) -> String {
        let dark = match self.grid.look {
            Look::Lattice if ground == Ground::Open => {
                return circle(self.centre(cell), 2.5, "dot");
            }
            Look::Board if matches!(ground, Ground::Tinted(_)) => {
                let tint = shapes::square(ground, false, self.centre(cell), self.pitch);
                return self.ground(cell, Ground::Open) + &tint;
            }
            Look::Board => (cell.row + cell.col).is_multiple_of(2),
            Look::Plot => return circle(self.centre(cell), 1.0, "dot"),
            Look::Lattice | Look::Table => false,
        };
        let seam = if self.grid.look == Look::Table { 2.0 } else { 0.0 };
        shapes::square(ground, dark, self.centre(cell), (self.pitch.0 - seam, self.pitch.1 - seam))
    }

    fn mark(&self, cell: Cell, mark: &Mark) -> String {
        let mut markup = shapes::mark(mark, self.point(cell), self.radius);
        if let Some(tag) = mark.tag {
            let (x, y) = self.centre(cell);
            let class = format!("tag {}", tone_class(mark.tone));
            let (left, bottom) = (x - self.pitch.0 / 2.0, y + self.pitch.1 / 2.0);
            markup += &text(left + 3.0, bottom - 4.0, &class, &tag.to_string());
        }
        markup
    }

    fn link(&self, link: &Link) -> String {
        let ((x, y), (to_x, to_y)) = (self.point(link.from), self.point(link.to));
        let class = tone_class(link.tone);
        let mut markup = format!("<path d=\"M{x} {y}L{to_x} {to_y}\" class=\"line {class}\"/>");
        if let Some(label) = link.label {
            let middle = ((x + to_x) / 2.0, (y + to_y) / 2.0);
            markup += &shapes::mark(&Mark::new(label, Shape::Ring, link.tone), middle, 9.0);
        }
        markup
    }
}

pub fn draw(grid: &Grid, with_targets: bool) -> Drawing {
    let (mut markup, mut width, mut top) = (String::new(), 0, 0);
    for (index, caption) in grid.caption.iter().enumerate() {
        let line =
            if index == 0 { lines(caption, "head", 14) } else { lines(caption, "label", 12) };
        markup += &format!("<g transform=\"translate(0 {top})\">{}</g>", line.markup);
        (width, top) = (width.max(line.width), top + line.height);
    }
    top += if top > 0 { 6 } else { 0 };

    let widest = |labels: &[String]| labels.iter().map(|label| text_width(label, 12)).max();
    // A width is an estimate, and a label that outgrew it would be cut off.
    let left = widest(&grid.row_labels).map_or(0, |width| width + width / 8 + 8);
    let label_height = if grid.col_labels.is_empty() { 0 } else { 20 };
    let marks = grid.tiles().filter_map(|(_, tile)| tile.mark.as_ref());
    let longest =
        marks.map(|mark| text_width(&mark.text, 14)).chain(widest(&grid.col_labels)).max();
    let (pitch, radius) = match grid.look {
        Look::Board => ((44, 44), 14.0),
        Look::Lattice | Look::Plot => ((24, 24), 8.0),
        Look::Table => ((longest.unwrap_or(0).max(16) + 24, 38), 13.0),
    };
    let above = if grid.look == Look::Table { label_height } else { 0 };
    let origin = (left as f64, (top + above) as f64);
    let frame = Frame { grid, origin, pitch: (pitch.0 as f64, pitch.1 as f64), radius };
    let (across, down) = (grid.size.cols as usize * pitch.0, grid.size.rows as usize * pitch.1);

    markup.extend(grid.tiles().map(|(cell, tile)| frame.ground(cell, tile.ground)));
    let links = grid.links.iter().filter(|link| grid.shows(link.from) && grid.shows(link.to));
    markup.extend(links.map(|link| frame.link(link)));
    for (cell, tile) in grid.tiles() {
        markup.extend(tile.mark.iter().map(|mark| frame.mark(cell, mark)));
    }
    for (row, label) in (grid.corner.row..).zip(&grid.row_labels) {
        let (_, y) = frame.centre(Cell { row, ..grid.corner });
        markup += &text(origin.0 - 7.0, y + 4.0, "label end", label);
    }
    for (col, label) in (grid.corner.col..).zip(&grid.col_labels) {
        let (x, _) = frame.centre(Cell { col, ..grid.corner });
        let y = top + 14 + if above > 0 { 0 } else { down };
        markup += &text(x, y as f64, "label middle", label);
    }
    if with_targets {
        markup.extend(grid.latest.map(|cell| circle(frame.centre(cell), 1.0, "latest")));
        markup.extend(grid.targets.iter().map(|target| frame.target(target)));
    }
    Drawing { markup, width: width.max(left + across), height: top + down + label_height }
}
