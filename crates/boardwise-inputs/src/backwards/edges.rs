//! What can be said of the pairs in a list, taken as the edges of a graph.

use rustc_hash::{FxHashMap, FxHashSet};

use super::machine::Read;
use super::marks::Mark;

#[derive(Default)]
pub struct Edges {
    /// As they were written.
    arcs: Vec<[i64; 2]>,
    /// With the lesser end first.
    pairs: FxHashSet<[i64; 2]>,
    leaders: FxHashMap<i64, i64>,
    vertices: i64,
}

impl Edges {
    fn leader(&self, mut vertex: i64) -> i64 {
        while let Some(&next) = self.leaders.get(&vertex) {
            vertex = next;
        }
        vertex
    }

    pub fn add(&mut self, first: &Read, second: &Read, mark: &mut impl FnMut(Mark)) {
        self.arcs.push([first.value, second.value]);
        if !self.pairs.insert([first.value.min(second.value), first.value.max(second.value)]) {
            mark(Mark::RepeatedPair);
        }
        match (self.leader(first.value), self.leader(second.value)) {
            (one, other) if one == other => mark(Mark::Cycle),
            (one, other) => drop(self.leaders.insert(one.max(other), one.min(other))),
        }
        self.vertices = second.high.saturating_sub(first.low).saturating_add(1);
    }

    pub fn close(self, mark: &mut impl FnMut(Mark)) {
        let Some(&[start, _]) = self.arcs.first() else { return };
        if self.vertices > self.leaders.len() as i64 + 1 {
            mark(Mark::Split);
        }
        let [forward, backward] = [0, 1].map(|side| self.neighbours(side));
        if has_cycle(&forward, &backward) {
            mark(Mark::DirectedCycle);
        }
        if [forward, backward].iter().any(|own| reached(own, start) < self.vertices) {
            mark(Mark::OneWay);
        }
    }

    fn neighbours(&self, side: usize) -> Neighbours {
        let mut all = Neighbours::default();
        self.arcs.iter().for_each(|arc| all.entry(arc[side]).or_default().push(arc[1 - side]));
        all
    }
}

type Neighbours = FxHashMap<i64, Vec<i64>>;

fn reached(neighbours: &Neighbours, start: i64) -> i64 {
    let (mut seen, mut open) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(near) = open.pop() {
        open.extend(neighbours.get(&near).into_iter().flatten().filter(|&&far| seen.insert(far)));
    }
    seen.len() as i64
}

/// Whether edges are left when each vertex that none enters is taken away in turn.
fn has_cycle(forward: &Neighbours, backward: &Neighbours) -> bool {
    let mut entering: FxHashMap<i64, usize> =
        backward.iter().map(|(&vertex, from)| (vertex, from.len())).collect();
    let mut free: Vec<i64> =
        forward.keys().copied().filter(|vertex| !entering.contains_key(vertex)).collect();
    while let Some(near) = free.pop() {
        for far in forward.get(&near).into_iter().flatten() {
            let left = entering.get_mut(far).expect("this edge enters it");
            *left -= 1;
            free.extend((*left == 0).then_some(far));
        }
    }
    entering.values().any(|&left| left > 0)
}
