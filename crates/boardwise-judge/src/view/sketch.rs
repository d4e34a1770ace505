//! The trees and grids in a small input. A folder does not say what its lines mean, so they are told
//! by their form.

use boardwise_inputs::Tree;
use serde::Serialize;

const MOST_SKETCHES: usize = 3;
const MOST_VERTICES: usize = 31;
const LONGEST_SIDE: usize = 30;
const MOST_LINES: usize = 100;

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sketch {
    /// Each parent comes before its children.
    Tree(Vec<Vertex>),
    Grid(Vec<Vec<String>>),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Vertex {
    label: String,
    /// Its place in the list.
    parent: Option<usize>,
    column: f64,
    depth: usize,
}

type Line<'a> = Vec<&'a str>;

/// `known` are the trees that a statement has declared.
pub fn sketches(input: &str, known: &[Tree]) -> Vec<Sketch> {
    let words = |line| str::split_whitespace(line).take(LONGEST_SIDE + 1).collect();
    let lines: Vec<Line> = input.lines().take(MOST_LINES).map(words).collect();
    let mut sketches: Vec<Sketch> = known.iter().filter_map(hung).collect();
    let mut start = 1;
    while start < lines.len() && known.is_empty() {
        // The sizes are on the first line, or on one just above.
        let above = lines[..1].iter().chain(lines[1..start].iter().rev().take(1)).flatten();
        let sizes: Vec<usize> = above.filter_map(|word| word.parse().ok()).collect();
        let rest = &lines[start..];
        let found = sizes.iter().find_map(|&size| {
            let grid = rest.get(..size).and_then(|rows| Some((grid(rows, &sizes)?, size)));
            grid.or_else(|| Some((hung(&tree(rest.get(..size.checked_sub(1)?)?)?)?, size - 1)))
        });
        start += found.as_ref().map_or(1, |(_, lines)| *lines);
        sketches.extend(found.map(|(sketch, _)| sketch));
    }
    sketches.truncate(MOST_SKETCHES);
    sketches
}

fn grid(rows: &[Line], sizes: &[usize]) -> Option<Sketch> {
    let is_glued = rows.iter().all(|row| row.len() == 1);
    let cells = |row: &Line| match is_glued {
        true => row[0].chars().take(LONGEST_SIDE + 1).map(String::from).collect(),
        false => row.iter().map(|&word| word.into()).collect(),
    };
    let cells: Vec<Vec<String>> = rows.iter().map(cells).collect();
    let (height, width) = (cells.len(), cells.first()?.len());
    let all = || cells.iter().flatten();
    // Short rows of numbers are mostly edges or ranges, and one number is no row of digits.
    let is_map = match is_glued {
        true => {
            width > 1 && height > 1 || all().any(|own| own.parse::<u8>().is_err() && own != "-")
        }
        false => height > 1 && (width > 3 || all().all(|own| ["-1", "0", "1"].contains(&&**own))),
    };
    // Two pairs under a lone 2 are a list of two.
    let is_pairs = !is_glued && width == 2 && sizes.len() < 2;
    let is_stated = sizes.contains(&width) && height * width > 1 && !is_pairs;
    let fits = height.max(width) <= LONGEST_SIDE && all().all(|own| own.chars().count() <= 4);
    (is_map && is_stated && fits && cells.iter().all(|row| row.len() == width))
        .then_some(Sketch::Grid(cells))
}

/// Rows that begin with two of the vertices, which count from 0 or from 1.
fn tree(rows: &[Line]) -> Option<Tree> {
    let ends = |row: &Line| match row[..] {
        [one, other] | [one, other, _] => Some([one.parse().ok()?, other.parse().ok()?]),
        _ => None,
    };
    let edges: Vec<[usize; 2]> = rows.iter().map(ends).collect::<Option<_>>()?;
    let first = *edges.iter().flatten().min().filter(|&&least| least <= 1 && edges.len() > 1)?;
    let edges = edges.iter().map(|ends| ends.map(|end| end - first)).collect();
    Some(Tree { first_label: first as i128, edges })
}

/// From its first vertex, with a column for each leaf. `None` unless the edges join all the vertices.
fn hung(tree: &Tree) -> Option<Sketch> {
    let count = tree.edges.len() + 1;
    if !(2..=MOST_VERTICES).contains(&count) || tree.edges.iter().flatten().any(|&end| end >= count)
    {
        return None;
    }
    let mut hanger = Hanger { tree, is_hung: vec![false; count], vertices: Vec::new(), leaves: 0 };
    hanger.hang(0, None, 0);
    (hanger.vertices.len() == count).then_some(Sketch::Tree(hanger.vertices))
}

struct Hanger<'a> {
    tree: &'a Tree,
    is_hung: Vec<bool>,
    vertices: Vec<Vertex>,
    leaves: u32,
}

impl Hanger<'_> {
    fn hang(&mut self, vertex: usize, parent: Option<usize>, depth: usize) {
        let (place, first_leaf) = (self.vertices.len(), self.leaves);
        let label = (self.tree.first_label + vertex as i128).to_string();
        self.is_hung[vertex] = true;
        self.vertices.push(Vertex { label, parent, column: 0.0, depth });
        for child in super::tree::neighbours(self.tree, vertex) {
            if !self.is_hung[child] {
                self.hang(child, Some(place), depth + 1);
            }
        }
        self.leaves = self.leaves.max(first_leaf + 1);
        self.vertices[place].column = f64::from(first_leaf + self.leaves - 1) / 2.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trees_and_grids_are_told_from_other_lists() {
        let kinds = |input: &str| -> String {
            let letter = |own: &Sketch| if matches!(own, Sketch::Tree(_)) { 't' } else { 'g' };
            sketches(&input.replace('/', "\n"), &[]).iter().map(letter).collect()
        };
        for (input, expected) in [
            ("2 3/.#./S.E", "g"),
            ("2/2 2/0 1/1 1/1 2/#.", "gg"),
            ("4/7 7 7 7/1 2/3 2/2 4", "t"),
            ("3/1 2/1 2", ""),
            ("2/1 4/3 5", ""),
            ("2/1 1/0 1", ""),
            ("3/5/6/7", ""),
            ("1 2/10", ""),
            ("0/18446744073709551615/", ""),
        ] {
            assert_eq!(kinds(input), expected, "{input}");
        }
        let [Sketch::Tree(vertices)] = &sketches("3\n1 3\n2 1\n", &[])[..] else { panic!() };
        let places: Vec<_> = vertices.iter().map(|own| (&*own.label, own.column)).collect();
        assert_eq!(places, [("1", 0.5), ("2", 0.0), ("3", 1.0)]);
    }
}
