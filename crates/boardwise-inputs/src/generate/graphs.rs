//! Random trees and graphs, among them the paths and stars that break programs.

use fastrand::Rng;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::habit::{below, one_in, shuffle};
use crate::shape::Property;
use crate::shape::Shape;

/// Up to this many vertices, the further edges of a graph are drawn from a list of all pairs.
const MOST_VERTICES_TO_LIST: usize = 1000;

/// The form of a tree, or of the spanning tree that a graph begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "`view` words each")]
pub enum Growth {
    Random,
    Path,
    Star,
    Binary,
    /// A long path with short branches.
    Deep,
    /// A path with a leaf at each vertex.
    Caterpillar,
    /// No tree: many ways of two edges from the first vertex to a hub, and its edges to the rest.
    Funnel,
    /// Likewise, with three vertices and parallel edges.
    Bundles,
}

impl Growth {
    pub(crate) const TREES: [Self; 6] =
        [Self::Random, Self::Path, Self::Star, Self::Binary, Self::Deep, Self::Caterpillar];
}

/// What a graph must be.
#[derive(Clone, Copy)]
pub struct Demands {
    pub most_degree: usize,
    /// Whether its first edges must make a spanning tree.
    pub needs_tree: bool,
    pub is_acyclic: bool,
}

impl Demands {
    pub fn of(shape: &Shape) -> Self {
        let most_degree = shape.rules.iter().find_map(|rule| match rule.property()? {
            Property::DegreeAtMost(most) => usize::try_from(most).ok(),
            _ => None,
        });
        let with_tree = [Property::Tree, Property::Connected, Property::Forest];
        Self {
            most_degree: most_degree.unwrap_or(usize::MAX),
            needs_tree: with_tree.into_iter().any(|property| shape.has(property)),
            is_acyclic: shape.has(Property::Acyclic),
        }
    }
}

/// Up to `count` edges among vertices that count from 0, with no loop and none twice. `turn`
/// chooses the form of the spanning tree.
pub fn edges(
    Demands { most_degree, needs_tree, is_acyclic }: Demands,
    random: &mut Rng,
    turn: usize,
    vertices: usize,
    count: usize,
) -> Vec<[usize; 2]> {
    const FORMS: [Growth; 6] =
        [Growth::Random, Growth::Path, Growth::Star, Growth::Random, Growth::Binary, Growth::Deep];
    let mut graph =
        Graph { edges: Vec::with_capacity(count), degrees: vec![0; vertices], most_degree };
    if needs_tree || random.bool() {
        graph.grow_tree(random, FORMS[turn % FORMS.len()], count);
    }
    graph.add_random_edges(random, count);
    scrambled(graph.edges, random, vertices, is_acyclic)
}

/// Likewise, with a spanning tree of this form. Unless that is random, it is written in order from vertex 0.
pub fn laid_out(
    demands: Demands,
    random: &mut Rng,
    growth: Growth,
    vertices: usize,
    count: usize,
) -> Vec<[usize; 2]> {
    let Demands { most_degree, is_acyclic, .. } = demands;
    let mut graph =
        Graph { edges: Vec::with_capacity(count), degrees: vec![0; vertices], most_degree };
    match growth {
        Growth::Funnel => graph.add_funnel(count, demands.needs_tree),
        Growth::Bundles => graph.add_bundles(count, demands.needs_tree),
        _ => graph.grow_tree(random, growth, count),
    }
    graph.add_random_edges(random, count);
    graph.use_up_degrees(random, count);
    match growth {
        Growth::Random => scrambled(graph.edges, random, vertices, is_acyclic),
        _ => graph.edges,
    }
}

/// Likewise, with a way along the edges from each vertex to each other, if `count` is enough for that.
pub fn around_ring(random: &mut Rng, vertices: usize, count: usize) -> Vec<[usize; 2]> {
    let mut graph =
        Graph { edges: Vec::new(), degrees: vec![0; vertices], most_degree: usize::MAX };
    graph.grow_tree(random, Growth::Path, count);
    if (2..=count).contains(&vertices) {
        graph.add([0, vertices - 1]);
    }
    graph.add_random_edges(random, count);
    for (place, ends) in graph.edges.iter_mut().enumerate() {
        if place + 1 == vertices || place >= vertices && random.bool() {
            ends.reverse();
        }
    }
    scrambled(graph.edges, random, vertices, true)
}

fn scrambled(
    mut edges: Vec<[usize; 2]>,
    random: &mut Rng,
    vertices: usize,
    is_acyclic: bool,
) -> Vec<[usize; 2]> {
    let mut labels: Vec<usize> = (0..vertices).collect();
    if !one_in(random, 3) {
        shuffle(random, &mut labels);
        shuffle(random, &mut edges);
    }
    let may_turn = !is_acyclic && !one_in(random, 3);
    for ends in &mut edges {
        if may_turn && random.bool() {
            ends.reverse();
        }
        *ends = ends.map(|end| labels[end]);
    }
    edges
}

/// Each edge goes from a lower vertex to a higher one.
struct Graph {
    edges: Vec<[usize; 2]>,
    degrees: Vec<usize>,
    most_degree: usize,
}

impl Graph {
    fn add(&mut self, ends: [usize; 2]) {
        if ends.iter().all(|&end| self.degrees[end] < self.most_degree) {
            ends.iter().for_each(|&end| self.degrees[end] += 1);
            self.edges.push(ends);
        }
    }

    fn grow_tree(&mut self, random: &mut Rng, growth: Growth, most_edges: usize) {
        for child in (1..self.degrees.len()).take(most_edges) {
            let parent = match growth {
                Growth::Random => below(random, child),
                Growth::Path => child - 1,
                Growth::Star => 0,
                Growth::Binary => (child - 1) / 2,
                Growth::Caterpillar => (child - 1) & !1,
                Growth::Deep => child - 1 - below(random, child.min(3)),
                Growth::Funnel | Growth::Bundles => unreachable!("they are no trees"),
            };
            let is_full = self.degrees[parent] >= self.most_degree;
            self.add([if is_full { child - 1 } else { parent }, child]);
        }
    }

    /// With weights that fall by one a row, the ways to the hub get shorter in the order in which
    /// Dijkstra's method meets them: their second edges are two rows apart, and their first ones one.
    fn add_funnel(&mut self, count: usize, is_connected: bool) {
        let vertices = self.degrees.len();
        let spare = if is_connected { (count + 2).saturating_sub(vertices) } else { count };
        let ways = (count / 3).min(vertices.saturating_sub(2) / 2).min(spare);
        let hub = ways + 1;
        let mut beyond = (hub + 1..vertices).rev().map(|far| [hub, far]);
        let inward = (1..hub).rev().zip(beyond.by_ref()).flat_map(|(way, out)| [[way, hub], out]);
        let mut edges: Vec<_> = (1..hub).map(|way| [0, way]).chain(inward).collect();
        edges.extend((ways == 0 && vertices > 1).then_some([0, hub]).into_iter().chain(beyond));
        edges.into_iter().take(count).for_each(|ends| self.add(ends));
        // A further edge of the first vertex would be a short cut.
        if ways > 0 && vertices.pow(2) > 8 * count {
            self.degrees[0] = self.most_degree;
        }
    }

    fn add_bundles(&mut self, count: usize, is_connected: bool) {
        let last = self.degrees.len().saturating_sub(1);
        let joined = if is_connected { 2..last } else { 0..0 };
        let each = count.saturating_sub(joined.len());
        if last > 1 && each > 1 {
            let bundles = (0..each).map(|place| if 2 * place < each { [0, 1] } else { [1, last] });
            bundles.chain(joined.map(|far| [1, far])).for_each(|ends| self.add(ends));
        } else {
            (0..last).take(count).for_each(|near| self.add([near, near + 1]));
        }
    }

    /// Random pairs seldom hit the last vertices that have room for an edge.
    fn use_up_degrees(&mut self, random: &mut Rng, count: usize) {
        const ROUNDS: usize = 20;
        if self.edges.len() >= count || self.most_degree == usize::MAX {
            return;
        }
        let mut seen: FxHashSet<[usize; 2]> = self.edges.iter().copied().collect();
        for _ in 0..ROUNDS {
            let has_room = |&vertex: &usize| self.degrees[vertex] < self.most_degree;
            let mut open: Vec<usize> = (0..self.degrees.len()).filter(has_room).collect();
            shuffle(random, &mut open);
            for pair in open.chunks_exact(2) {
                let ends = [pair[0].min(pair[1]), pair[0].max(pair[1])];
                if self.edges.len() < count && seen.insert(ends) {
                    self.add(ends);
                }
            }
        }
    }

    fn add_random_edges(&mut self, random: &mut Rng, count: usize) {
        let vertices = self.degrees.len();
        if self.edges.len() >= count || vertices < 2 {
            return;
        }
        let pairs: Vec<[usize; 2]> =
            if vertices <= MOST_VERTICES_TO_LIST && vertices.pow(2) < 8 * count {
                let higher = |low| (low + 1..vertices).map(move |high| [low, high]);
                let mut pairs: Vec<_> = (0..vertices).flat_map(higher).collect();
                shuffle(random, &mut pairs);
                pairs
            } else {
                let mut pair = |_| {
                    let (one, other) = (below(random, vertices), below(random, vertices));
                    [one.min(other), one.max(other)]
                };
                (0..2 * count + 10).map(&mut pair).collect()
            };
        let mut seen: FxHashSet<[usize; 2]> = self.edges.iter().copied().collect();
        for ends in pairs {
            if self.edges.len() < count && ends[0] != ends[1] && seen.insert(ends) {
                self.add(ends);
            }
        }
    }
}
