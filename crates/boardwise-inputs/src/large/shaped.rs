//! Follows a recipe through a shape: what to wish for at each place.

use fastrand::Rng;

use super::quotas::{self, Quota};
use super::{Arrangement, Bound, Features, Look, Motif, Portrait, Recipe, Split, sizes};
use crate::describe::element_name;
use crate::generate::graphs::{self, Demands, Growth};
use crate::generate::habit::within;
use crate::generate::{Interval, Room, Space};
use crate::shape::{
    Demand, Expr, Input, Kind, LARGEST_VALUE, LoopId, MOST_VALUES, Property, Rule, VarId,
};

/// What is planned for one variable.
#[derive(Default)]
struct Column {
    /// `None` for a size, and for a number that is in no list.
    motif: Option<Motif>,
    /// With the next one last.
    coming: Vec<i128>,
    /// Whether those keep its rules, so that they need no checking.
    is_sure: bool,
    missed: usize,
    count: usize,
}

/// Two numbers of a row that are, or may be, the ends of an edge.
struct Pair {
    ends: [VarId; 2],
    first_vertex: i128,
    last_vertex: Expr,
}

pub struct Follower<'a> {
    space: &'a Space,
    recipe: Recipe,
    /// Sizes are cut to this share of what the recipe asks, where that is too much.
    scale: f64,
    random: Rng,
    columns: Vec<Column>,
    pair: Option<Pair>,
}

/// Whether there are test cases that hold lists.
fn has_cases(space: &Space) -> bool {
    space.is_case_count(0) && space.shape.loops.len() > 1
}

/// The loops around a variable, but for that of test cases with lists.
fn lists_of(space: &Space, var: VarId) -> &[LoopId] {
    let loops = &space.shape.vars[var].loops;
    &loops[usize::from(has_cases(space)).min(loops.len())..]
}

fn pair(space: &Space) -> Option<Pair> {
    let shape = &space.shape;
    if let Some(graph) = &shape.graph {
        let ends = [graph.ends[0].as_var()?, graph.ends[1].as_var()?];
        return Some(Pair {
            ends,
            first_vertex: graph.first_vertex,
            last_vertex: graph.last_vertex.clone(),
        });
    }
    (1..shape.vars.len()).find_map(|other| {
        let ends = [other - 1, other];
        let [one, two] = ends.map(|end| &shape.vars[end]);
        let is_row =
            one.loops == two.loops && two.only_in.is_none() && lists_of(space, other).len() == 1;
        let last_vertex = shape.ceiling(other).filter(|own| is_row && !own.mentions(other - 1))?;
        let is_alike = shape.ceiling(other - 1)?.excess_over(&last_vertex).is_some();
        let first_vertex = space.bounds[other - 1].low;
        (is_alike && (0..=1).contains(&first_vertex)).then_some(Pair {
            ends,
            first_vertex,
            last_vertex,
        })
    })
}

pub fn features(space: &Space) -> Features {
    let vars = || 0..space.shape.vars.len();
    let is_wide = |var: VarId| space.bounds[var].high > 100 && !space.traits[var].is_counter;
    let is_text = |var: VarId| space.shape.vars[var].kind == Kind::Symbol;
    let shape = &space.shape;
    let is_weighted = |Pair { ends: [_, end], last_vertex, .. }: Pair| {
        let loops = &shape.vars[end].loops;
        let count = loops.last().and_then(|&id| shape.loops[id].last.as_var());
        shape.vars.get(end + 1).is_some_and(|weight| weight.loops == *loops)
            && count.is_some_and(|own| !last_vertex.mentions(own))
    };
    let bars_repeats = |rule: &Rule| {
        matches!(rule.demand, Demand::Distinct(_) | Demand::Graph(Property::DegreeAtMost(_)))
    };
    Features {
        has_weighted_edges: pair(space).is_some_and(is_weighted) && !shape.has(Property::Forest),
        may_repeat_edges: !shape.rules.iter().any(bars_repeats),
        can_split: has_cases(space) || vars().any(|var| sizes::partner(space, var).is_some()),
        has_pairs: pair(space).is_some(),
        has_grid: vars().any(|var| lists_of(space, var).len() > 1),
        has_text: vars().any(is_text),
        has_two_texts: vars()
            .filter(|&var| is_text(var) && lists_of(space, var).len() == 1)
            .count()
            > 1,
        has_numbers: vars().any(|var| is_wide(var) && !is_text(var)),
    }
}

impl<'a> Follower<'a> {
    pub fn new(space: &'a Space, recipe: Recipe, scale: f64, random: Rng) -> Self {
        let mut follower =
            Self { space, recipe, scale, random, columns: Vec::new(), pair: pair(space) };
        let mut motifs = (0..).map(|ordinal| recipe.column(ordinal));
        let column = |var: VarId| {
            // Where there is no list, each number has a pattern of its own.
            let is_listed = !lists_of(space, var).is_empty()
                || space.shape.loops.is_empty() && recipe.column(var) != Motif::Random;
            let motif = (is_listed && !follower.is_size(var)).then(|| motifs.next()).flatten();
            Column { motif, ..Column::default() }
        };
        follower.columns = (0..space.shape.vars.len()).map(column).collect();
        if space.shape.graph.is_none() && recipe.graph.is_none() {
            follower.pair = None;
        }
        follower
    }

    /// Whether it counts something, or bounds a list as a number of vertices does.
    fn is_size(&self, var: VarId) -> bool {
        let (space, shape) = (self.space, &self.space.shape);
        let bounds = |list: VarId| {
            !lists_of(space, list).is_empty()
                && shape.ceiling(list).is_some_and(|own| own.mentions(var))
        };
        space.traits[var].is_counter
            || shape.vars[var].kind == Kind::Length
            || lists_of(space, var).is_empty() && (var + 1..shape.vars.len()).any(bounds)
    }

    pub fn begin_row(&mut self, id: LoopId) {
        if id == 0 && has_cases(self.space) {
            self.columns.iter_mut().for_each(|own| own.coming.clear());
        }
    }

    /// A value that needs no checking.
    pub fn sure(&mut self, var: VarId) -> Option<i128> {
        let column = Some(&mut self.columns[var]).filter(|own| own.is_sure)?;
        column.coming.pop()
    }

    pub fn note_miss(&mut self, var: VarId) {
        self.columns[var].missed += 1;
    }

    pub fn wish(&mut self, room: &mut Room) -> i128 {
        let var = room.var;
        let Some(motif) = self.columns[var].motif else {
            return if self.is_size(var) { self.size(room) } else { self.single(room) };
        };
        if self.columns[var].coming.is_empty() && !self.plan_edges(room, None) {
            self.plan_list(room, motif);
        }
        let planned = self.columns[var].coming.pop().expect("a plan has a value");
        // Where the room differs from row to row, these patterns are those of each row's room.
        match motif {
            _ if self.is_end(var) => planned,
            Motif::Random if !room.span.contains(planned) => within(&mut self.random, room.span),
            Motif::Top | Motif::Bottom if room.choices().is_none() => room.span.clamp(planned),
            _ => planned,
        }
    }

    fn is_end(&self, var: VarId) -> bool {
        self.pair.as_ref().is_some_and(|own| own.ends.contains(&var))
    }

    fn scaled(&self, size: i128) -> i128 {
        let divided = size / i128::from(self.recipe.divisor);
        if self.scale < 1.0 {
            (divided.min(MOST_VALUES) as f64 * self.scale) as i128
        } else {
            divided
        }
    }

    fn size(&mut self, room: &mut Room) -> i128 {
        /// Test cases with no bound on their total could hold more than any judge's do.
        const MOST_IN_CASES: i128 = 1_000_000;
        let (space, var) = (self.space, room.var);
        let rows = room.loops.iter().map(|(first, last)| last - first + 1).product::<i128>().max(1);
        let most = space.bounds[var].high;
        let wish = match self.recipe.split {
            Split::Whole if var == 0 && has_cases(space) => 1,
            Split::Few if var == 0 && has_cases(space) => self.scaled(most.isqrt()),
            _ if rows == 1 => self.scaled(sizes::share(space, var, self.recipe.split, 1).min(most)),
            // The rows are fewer already, and each is as long as it would be among all.
            _ => {
                let all = rows * i128::from(self.recipe.divisor);
                let room = if has_cases(space) && room.loops[0].1 > 1 {
                    MOST_IN_CASES
                } else {
                    MOST_VALUES / 2
                };
                let share = sizes::share(space, var, self.recipe.split, all).min(room / all);
                (share as f64 * self.scale).ceil() as i128
            }
        };
        let is_later = (usize::from(has_cases(space))..var).any(|own| self.is_size(own));
        let wish = self.recipe.tapered(wish, is_later);
        let most_listed = if space.traits[var].is_counter { MOST_VALUES / 2 } else { most };
        let wish = room.span.clamp(wish.min(most_listed).max(1));
        self.edge_count(room, wish).unwrap_or(wish)
    }

    /// As many edges as a graph of the recipe's form can have, if that is what is being counted.
    fn edge_count(&mut self, room: &mut Room, wish: i128) -> Option<i128> {
        let (shape, pair) = (&self.space.shape, self.pair.as_ref()?);
        let rows = &shape.loops[*shape.vars[pair.ends[0]].loops.last()?];
        let is_count = rows.last.as_var() == Some(room.var) && !pair.last_vertex.mentions(room.var);
        let vertices = room.known(&pair.last_vertex).filter(|_| is_count)? - pair.first_vertex + 1;
        let wish = if self.recipe.is_sparse { room.span.clamp(vertices - 1) } else { wish };
        let [first, _] = pair.ends;
        (Demands::of(shape).most_degree < usize::MAX && self.plan_edges(room, Some(wish as usize)))
            .then(|| self.columns[first].coming.len() as i128)
            .or(Some(wish))
    }

    fn single(&mut self, room: &Room) -> i128 {
        let is_single = |var: VarId| self.columns[var].motif.is_none() && !self.is_size(var);
        let motif = self.recipe.single(room.var.checked_sub(1).is_some_and(is_single));
        if let Some(choices @ [first, .., last]) = room.choices() {
            return match motif {
                Motif::Top => *last,
                Motif::Bottom => *first,
                _ => choices[self.random.usize(..choices.len())],
            };
        }
        let span = self.span_of_single(room);
        let values = motif.values(&mut self.random, span, [1, 1]);
        values.map_or(room.span.high, |own| own[0])
    }

    /// An input without lists has only its numbers to be smaller in.
    fn span_of_single(&self, room: &Room) -> Interval {
        match self.space.shape.loops.is_empty() {
            true => Interval::new(
                room.span.low,
                room.span.clamp(room.span.high / i128::from(self.recipe.divisor)),
            ),
            false => room.span,
        }
    }

    /// Says whether there are edges to plan here. Their count is the list's, unless it is given.
    fn plan_edges(&mut self, room: &mut Room, count: Option<usize>) -> bool {
        let shape = &self.space.shape;
        let Some(pair) =
            self.pair.as_ref().filter(|own| count.is_some() || own.ends.contains(&room.var))
        else {
            return false;
        };
        let Some(last) = room.known(&pair.last_vertex).filter(|&last| last <= MOST_VALUES) else {
            self.pair = None;
            return false;
        };
        let count = count.unwrap_or_else(|| rows_left(room, room.loops.len() - 1));
        let vertices = (last - pair.first_vertex + 1).max(0) as usize;
        let growth = self.recipe.graph.unwrap_or(Growth::Random);
        let edges = graphs::laid_out(Demands::of(shape), &mut self.random, growth, vertices, count);
        let falls = shape.is_before(pair.ends[1], pair.ends[0]);
        let is_ordered = falls || shape.is_before(pair.ends[0], pair.ends[1]);
        for (side, &var) in pair.ends.iter().enumerate() {
            let end = |&[from, to]: &[usize; 2]| {
                let ends = if is_ordered && (from > to) != falls { [to, from] } else { [from, to] };
                ends[side] as i128 + pair.first_vertex
            };
            let column = &mut self.columns[var];
            column.coming = edges.iter().rev().map(end).collect();
            column.is_sure = shape.graph.is_some();
        }
        !edges.is_empty()
    }

    fn plan_list(&mut self, room: &Room, motif: Motif) {
        let (space, var) = (self.space, room.var);
        let (traits, depth) = (&space.traits[var], room.loops.len());
        let is_strict = traits.order.is_some_and(|own| own.is_strict);
        let rules = Arrangement {
            is_distinct: traits.is_distinct || is_strict,
            order: traits.order.map(|own| own.is_falling),
        };
        let quotas = quotas::quotas(space, var);
        let letters = free_letters(room, &quotas);
        let mut span = match &letters {
            Some(letters) => Interval::new(0, letters.len() as i128 - 1),
            None if depth == 0 => self.span_of_single(room),
            // A first value that is fixed says nothing of the others.
            None if room.span.exact().is_some() && space.bounds[var].is_bounded() => {
                space.bounds[var]
            }
            None => room.span,
        };

        let columns = depth.checked_sub(1).map_or(1, |last| rows_left(room, last));
        let rows = if lists_of(space, var).len() > 1 { rows_left(room, depth - 2) } else { 1 };
        let is_ragged = space.shape.vars[var].loops.last().is_some_and(|&id| {
            rows > 1 && space.shape.loops[id].last.contains(|part| *part == Expr::Index(depth - 2))
        });
        let has_room = !rules.is_distinct || span.high - span.low + 1 >= (rows * columns) as i128;
        let rows = if has_room && !is_ragged && rules.order.is_none() { rows } else { 1 };
        if let Some(total) = sizes::total(space, var).filter(|_| letters.is_none() && span.low >= 0)
        {
            let cases =
                room.loops.first().filter(|_| has_cases(space)).map_or(1, |own| own.1.max(1));
            let shares = cases * (rows * columns) as i128;
            let least =
                if rules.is_distinct { span.low + (rows * columns) as i128 } else { span.low };
            span.high = span.clamp((total / shares).max(least));
        }

        let (mut list, is_kept) = motif.arranged(&mut self.random, span, [rows, columns], rules);
        if let Some(letters) = letters {
            list.iter_mut().for_each(|place| *place = letters[span.clamp(*place) as usize]);
        }
        quotas::place(&quotas, &mut list);
        list.reverse();
        let column = &mut self.columns[var];
        column.count += list.len();
        column.missed += if is_kept { 0 } else { list.len() };
        (column.coming, column.is_sure) =
            (list, is_plain(space, var) && room.span.exact().is_none());
    }

    pub fn portrait(&self, input: &Input) -> Portrait {
        let (space, shape) = (self.space, &self.space.shape);
        let is_named = |&var: &VarId| space.bounds[var].exact().is_none() && !shape.is_tag(var);
        let named = || (0..shape.vars.len()).filter(is_named);
        let look = |var: VarId| {
            let Column { motif, missed, count, .. } = self.columns[var];
            let is_kept = missed <= 2 && self.is_end(var);
            let look = match motif.filter(|_| !shape.vars[var].loops.is_empty()) {
                _ if is_kept => Look::Graph(self.recipe.graph.unwrap_or(Growth::Random)),
                Some(_) if self.is_end(var) => Look::Pattern(Motif::Random),
                Some(motif) => Look::of_list(motif, missed, count),
                None if shape.vars[var].kind == Kind::Length && !space.traits[var].is_counter => {
                    return None;
                }
                None if matches!(shape.vars[var].kind, Kind::Symbol | Kind::Decimal { .. }) => {
                    return None;
                }
                None => Look::Number(input.values.all(var).into_iter().max()?),
            };
            Some((element_name(shape, var), look))
        };
        let bound = |var: VarId| {
            let is_whole = matches!(shape.vars[var].kind, Kind::Integer | Kind::Count)
                || shape.vars[var].kind == Kind::Length && space.traits[var].is_counter;
            let reached = input.values.all(var).into_iter().max().filter(|_| is_whole)?;
            let (name, most) = (element_name(shape, var), space.bounds[var].high);
            (most <= LARGEST_VALUE).then_some(Bound { name, reached, most })
        };
        Portrait {
            recipe: self.recipe,
            looks: named().filter_map(look).collect(),
            bounds: named().filter_map(bound).collect(),
        }
    }
}

/// This row of the loop at some depth, and those after it.
fn rows_left(room: &Room, depth: usize) -> usize {
    (room.loops[depth].1 - room.path()[depth] + 1) as usize
}

/// The values to make a pattern of, if they are listed or some are scarce.
fn free_letters(room: &Room, quotas: &[Quota]) -> Option<Vec<i128>> {
    const FEW: i128 = 100;
    let is_scarce = |letter: &i128| {
        quotas.iter().any(|own| own.letter == *letter && own.times.high <= MOST_VALUES)
    };
    let all = match room.choices() {
        Some(choices) => choices.to_vec(),
        None if quotas.is_empty() || room.span.high - room.span.low > FEW => return None,
        None => (room.span.low..=room.span.high).collect(),
    };
    let free: Vec<i128> = all.iter().copied().filter(|own| !is_scarce(own)).collect();
    Some(if free.is_empty() { all } else { free })
}

/// Whether a plan can keep all the rules of a variable: bounds from outside its list, order, and quotas.
fn is_plain(space: &Space, var: VarId) -> bool {
    let (shape, traits) = (&space.shape, &space.traits[var]);
    let is_outside = |other: &Expr| {
        !other.contains(|part| part.as_var().is_some_and(|own| !lists_of(space, own).is_empty()))
            && (0..shape.vars[var].loops.len())
                .skip(usize::from(has_cases(space)))
                .all(|depth| !other.contains(|part| *part == Expr::Index(depth)))
    };
    let is_kept = traits.mentions.iter().all(|mention| {
        let rule = &shape.rules[mention.rule];
        let is_order = rule.comparison().is_some_and(|(left, _, right)| {
            traits.order.is_some() && [left, right].iter().all(|side| side.as_var() == Some(var))
        });
        is_order
            || quotas::quota(rule, var).is_some()
            || mention.solved.as_ref().is_some_and(|own| is_outside(&own.other))
    });
    is_kept && !traits.is_balanced && (traits.closers.is_empty() || traits.is_distinct)
}
