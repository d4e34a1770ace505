//! A tree, drawn hanging from its first vertex.

use boardwise_inputs::Tree;

/// A larger drawing says less than the list of edges.
const MOST_EDGES: usize = 30;

pub fn drawing(tree: &Tree) -> Option<String> {
    (1..=MOST_EDGES).contains(&tree.edges.len()).then(|| {
        let mut drawing = format!("  {}\n", tree.first_label);
        draw_children(tree, 0, None, "  ", &mut drawing);
        drawing
    })
}

/// In order.
pub fn neighbours(tree: &Tree, vertex: usize) -> Vec<usize> {
    let edges = tree.edges.iter().filter(|ends| ends.contains(&vertex));
    let mut neighbours: Vec<usize> = edges.map(|[one, other]| one + other - vertex).collect();
    neighbours.sort_unstable();
    neighbours
}

fn draw_children(
    tree: &Tree,
    vertex: usize,
    parent: Option<usize>,
    margin: &str,
    drawing: &mut String,
) {
    let mut children = neighbours(tree, vertex);
    children.retain(|&other| Some(other) != parent);
    for &child in &children {
        let (branch, below) =
            if children.last() == Some(&child) { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        *drawing += &format!("{margin}{branch}{}\n", tree.first_label + child as i128);
        draw_children(tree, child, Some(vertex), &format!("{margin}{below}"), drawing);
    }
}
