//! The wishes behind one random input: how long its lists are, and what they hold.

use fastrand::Rng;

use super::fill::Wishes;
use super::graphs;
use super::habit::{Pattern, Spread, below, one_in, one_of, shuffle, spread_apart, within};
use super::interval::Interval;
use super::room::Room;
use super::space::Space;
use crate::large::{Follower, Portrait};
use crate::shape::Input;
use crate::shape::{Kind, LoopId, MOST_VALUES, Role, VarId};
use crate::supply::Stop;

/// Up to this size, an input packs many test cases or queries, to make the most of one run.
const PACKED_SIZE: i128 = 12;
const MOST_RELATED: usize = 8;
const MOST_RETRIES: usize = 2000;

/// What a statement suggests about its inputs, beyond their rules.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub samples: Vec<Input>,
    /// Words that it quotes, as letter codes.
    pub words: Vec<Vec<i128>>,
    /// Numbers that it names.
    pub numbers: Vec<i128>,
}

/// How one variable is drawn, throughout a test case.
#[derive(Clone)]
struct Habit {
    spread: Spread,
    pattern: Pattern,
    /// The choices to draw from, where they are listed.
    pool: Vec<i128>,
    /// The rest of the list being written, last value first.
    planned: Vec<i128>,
    planned_span: Interval,
}

pub struct Guide<'a> {
    pub follower: Follower<'a>,
    /// Whether planned lists are written unchecked, which is several times faster and may fail.
    pub is_hasty: bool,
    pub stop: Stop<'a>,
}

pub struct Varied<'a> {
    space: &'a Space,
    hints: &'a Hints,
    random: Rng,
    /// About how long a list is.
    size: i128,
    /// What is wished for in place of random values, in a large input.
    large: Option<Guide<'a>>,
    /// A sample to copy most values from.
    model: Option<&'a Input>,
    habits: Vec<Option<Habit>>,
    /// Most variables share these, so that they can tie with each other.
    common_spread: Spread,
    pool_seed: u64,
    related: Vec<i128>,
    last_list: Vec<i128>,
    /// Each edge's ends, by row.
    edges: Vec<[i128; 2]>,
    /// A quoted word whose length was just wished for.
    quote: Option<Vec<i128>>,
    retries: usize,
    /// Counts down the values that are drawn evenly, to get out of a dead end.
    escaping: usize,
}

impl<'a> Varied<'a> {
    pub fn new(space: &'a Space, hints: &'a Hints, seed: u64, size: i128) -> Self {
        let mut random = Rng::with_seed(seed);
        let copies = !hints.samples.is_empty() && one_in(&mut random, 8);
        let mut varied = Self {
            space,
            hints,
            model: copies.then(|| &hints.samples[below(&mut random, hints.samples.len())]),
            random,
            size,
            large: None,
            habits: Vec::new(),
            common_spread: Spread::Even,
            pool_seed: 0,
            related: Vec::new(),
            last_list: Vec::new(),
            edges: Vec::new(),
            quote: None,
            retries: 0,
            escaping: 0,
        };
        varied.change_mood();
        varied
    }

    pub fn guided(self, guide: Guide<'a>) -> Self {
        Self { large: Some(guide), ..self }
    }

    pub fn portrait(&self, input: &Input) -> Option<Portrait> {
        Some(self.large.as_ref()?.follower.portrait(input))
    }

    fn change_mood(&mut self) {
        self.habits = vec![None; self.space.shape.vars.len()];
        self.common_spread = Spread::random(&mut self.random, self.size);
        self.pool_seed = self.random.u64(..);
        self.related.clear();
        if !self.hints.numbers.is_empty() {
            self.related.push(one_of(&mut self.random, &self.hints.numbers));
        }
    }

    fn new_habit(&mut self, room: &Room) -> Habit {
        let is_text = self.space.shape.vars[room.var].kind == Kind::Symbol;
        let random = &mut self.random;
        let spread = match below(random, 5) {
            0..3 => self.common_spread,
            _ => Spread::random(random, self.size),
        };
        let pattern = Pattern::random(random, is_text);
        let pool = room.choices().map(|choices| self.pool(choices)).unwrap_or_default();
        Habit { spread, pattern, pool, planned: Vec::new(), planned_span: Interval::EMPTY }
    }

    /// A few of the choices, some of them twice. Variables with the same choices get the same few.
    fn pool(&self, choices: &[i128]) -> Vec<i128> {
        let random = &mut Rng::with_seed(self.pool_seed);
        let mut pool = choices.to_vec();
        if !one_in(random, 3) {
            shuffle(random, &mut pool);
        } else if random.bool() {
            // The ends of an alphabet, where `z` wraps round to `a`.
            pool.rotate_right(choices.len().min(1));
        }
        if choices.len() > 4 || one_in(random, 4) {
            pool.truncate(one_of(random, &[2, 2, 3, 3, 4, usize::MAX, usize::MAX]));
        }
        if !pool.is_empty() && one_in(random, 3) {
            let favourite = one_of(random, &pool);
            pool.resize(3 * pool.len(), favourite);
        }
        pool
    }

    fn draw(&mut self, habit: &Habit, room: &Room) -> i128 {
        if !habit.pool.is_empty() {
            return one_of(&mut self.random, &habit.pool);
        }
        let span = self.fair_share(room);
        habit.spread.draw(&mut self.random, span, &self.related)
    }

    /// The span, less what would leave too little of a sum for the rest of the list.
    fn fair_share(&self, room: &Room) -> Interval {
        let span = room.span;
        let is_shared = self.space.traits[room.var].is_summed && !self.pool_seed.is_multiple_of(4);
        match room.loops.last().zip(room.path().last()) {
            Some(((_, last), index)) if is_shared && span.low >= 0 => {
                let share = 2 * (span.high - span.low) / (last - index + 1);
                span.meet(Interval::at_most(span.low + share.max(1)))
            }
            _ => span,
        }
    }

    fn length(&mut self, room: &Room) -> i128 {
        let shape = &self.space.shape;
        let counted = |id: &LoopId| shape.loops[*id].last.mentions(room.var);
        let is_block = |id: &LoopId| shape.loops[*id].role == Role::Block;
        let counts_blocks = (0..shape.loops.len()).filter(counted).any(|id| is_block(&id));
        let counts_cases = counts_blocks && self.space.is_case_count(room.var);
        let span = self.fair_share(room);

        // A grid of this size has sides of its square root.
        let lists_around = |loops: &Vec<LoopId>| loops.iter().filter(|id| !is_block(id)).count();
        let sized = shape.vars.iter().filter(|var| var.loops.iter().any(counted));
        let dimensions = sized.map(|var| lists_around(&var.loops)).max().unwrap_or(1);
        let size = self.size;
        let side =
            (1..dimensions).fold(size, |side, _| side.isqrt()).max(size.min(PACKED_SIZE / 2));
        let random = &mut self.random;
        let most = match (counts_blocks, size <= PACKED_SIZE) {
            (true, true) => one_of(random, &[3, 10, 40, 40]),
            (true, false) if counts_cases && shape.loops.len() > 1 => 2,
            _ => side * one_of(random, &[1, 1, 1, 2]),
        };
        let least = if one_in(random, 3) { 0 } else { most / 2 };
        span.low.max(0) + within(random, Interval::new(least, most))
    }

    /// Now and then a string is one that the statement quotes.
    fn quoted_length(&mut self) -> Option<i128> {
        let words = &self.hints.words;
        if words.is_empty() || !one_in(&mut self.random, 5) {
            return None;
        }
        let word = self.quote.insert(words[below(&mut self.random, words.len())].clone());
        Some(word.len() as i128)
    }

    fn edge_end(&mut self, room: &mut Room) -> Option<i128> {
        let shape = &self.space.shape;
        let graph = shape.graph.as_ref()?;
        let ends = [graph.ends[0].as_var()?, graph.ends[1].as_var()?];
        let side = ends.iter().position(|&end| end == room.var)?;
        let (first, last) = *room.loops.last()?;
        let row = (room.path().last()? - first) as usize;
        if row == 0 && room.var == ends[0].min(ends[1]) {
            let vertices = room.known(&graph.last_vertex)? - graph.first_vertex + 1;
            let vertices = usize::try_from(vertices.min(MOST_VALUES)).ok()?;
            let turn = below(&mut self.random, 60);
            let count = (last - first + 1) as usize;
            let edges =
                graphs::edges(graphs::Demands::of(shape), &mut self.random, turn, vertices, count);
            let (rises, falls) =
                (shape.is_before(ends[0], ends[1]), shape.is_before(ends[1], ends[0]));
            let label = |[from, to]: [usize; 2]| {
                let is_turned = rises && from > to || falls && from < to;
                (if is_turned { [to, from] } else { [from, to] })
                    .map(|end| end as i128 + graph.first_vertex)
            };
            self.edges = edges.into_iter().map(label).collect();
        }
        Some(self.edges.get(row)?[side])
    }

    /// Draws the rest of a list at once, so that it can be arranged.
    fn plan_list(&mut self, habit: &mut Habit, room: &Room, count: usize) {
        let traits = &self.space.traits[room.var];
        let mut list: Vec<i128> = (0..count).map(|_| self.draw(habit, room)).collect();
        let mut pattern = habit.pattern;
        let earlier = match self.quote.take() {
            Some(word) => {
                pattern = Pattern::Quotes;
                word
            }
            None if pattern == Pattern::Quotes && !self.hints.words.is_empty() => {
                let words = &self.hints.words;
                (0..count.min(8))
                    .flat_map(|_| &words[below(&mut self.random, words.len())])
                    .copied()
                    .collect()
            }
            None => std::mem::take(&mut self.last_list),
        };
        pattern.apply(&mut self.random, &mut list, &earlier);

        let is_strict = traits.order.is_some_and(|order| order.is_strict);
        if habit.pool.is_empty() && (is_strict || traits.is_distinct) {
            spread_apart(&mut list, room.span);
            match pattern {
                Pattern::Rising | Pattern::Consecutive => {}
                Pattern::Falling => list.reverse(),
                _ => shuffle(&mut self.random, &mut list),
            }
        }
        if let Some(order) = traits.order {
            list.sort_unstable_by_key(|&value| if order.is_falling { -value } else { value });
        }
        self.last_list.clone_from(&list);
        list.reverse();
        habit.planned = list;
        habit.planned_span = room.span;
    }

    fn element(&mut self, habit: &mut Habit, room: &Room) -> i128 {
        let traits = &self.space.traits[room.var];
        let is_arranged = traits.order.is_some() || traits.is_distinct;
        let Some((&(first, last), &index)) = room.loops.last().zip(room.path().last()) else {
            return self.draw(habit, room);
        };
        let is_random = habit.pattern == Pattern::Random && self.quote.is_none();
        let is_in_case =
            self.space.shape.vars[room.var].loops == [0] && self.space.is_case_count(0);
        if is_in_case || is_random && !is_arranged && last - first > 100 {
            return self.draw(habit, room);
        }
        // A first value that is fixed says nothing about the span of the others.
        if index == first || is_arranged && habit.planned_span.exact().is_some() {
            self.plan_list(habit, room, (last - index + 1) as usize);
        }
        let suits = is_arranged || room.span == habit.planned_span;
        match habit.planned.pop() {
            Some(planned) if suits => planned,
            _ => self.draw(habit, room),
        }
    }

    fn wish(&mut self, room: &mut Room) -> i128 {
        if let Some(guide) = &mut self.large {
            return guide.follower.wish(room);
        }
        if let Some(model) = self.model
            && let Some(value) = model.values.get(room.var, room.path())
            && !one_in(&mut self.random, 2 + model.size.count / 3)
        {
            return value;
        }
        if self.space.shape.vars[room.var].kind == Kind::Length {
            return self.quoted_length().unwrap_or_else(|| self.length(room));
        }
        if self.space.traits[room.var].is_counter {
            return self.length(room);
        }
        if let Some(end) = self.edge_end(room) {
            return end;
        }
        let mut habit = self.habits[room.var].take().unwrap_or_else(|| self.new_habit(room));
        let wish = self.element(&mut habit, room);
        self.habits[room.var] = Some(habit);
        wish
    }

    fn any_value(&mut self, room: &Room) -> i128 {
        match room.choices() {
            Some(choices @ [_, ..]) => one_of(&mut self.random, choices),
            _ => one_of(&mut self.random.fork(), &[Spread::Even, Spread::AnyMagnitude]).draw(
                &mut self.random,
                room.span,
                &[],
            ),
        }
    }
}

impl Wishes for Varied<'_> {
    fn pick(&mut self, room: &mut Room) -> Option<i128> {
        let is_length = self.space.traits[room.var].is_counter;
        if self.large.as_ref().is_some_and(|guide| (guide.stop)()) {
            self.retries = MOST_RETRIES;
            return None;
        }
        let wanted = self.wish(room);
        let mut wish = wanted;
        if self.escaping > 0 && !is_length {
            self.escaping -= 1;
            wish = self.any_value(room);
        }
        let mut is_allowed = room.allows(wish);
        // Among values that must differ, the neighbours of a taken one are likely taken too.
        let must_differ =
            !self.space.traits[room.var].closers.is_empty() || room.choices().is_some();
        for tries in 1..8 {
            if is_allowed || !must_differ || is_length {
                break;
            }
            wish = match room.choices() {
                None if tries < 4 => {
                    wish + within(&mut self.random, Interval::new(-(4 << tries), 4 << tries))
                }
                _ => self.any_value(room),
            };
            is_allowed = room.allows(wish);
        }
        let value = if is_allowed { wish } else { room.nearest(wish)? };
        if let Some(guide) = self.large.as_mut().filter(|_| value != wanted) {
            guide.follower.note_miss(room.var);
        }

        if room.choices().is_none() {
            match self.related.len() {
                MOST_RELATED => self.related[below(&mut self.random, MOST_RELATED)] = value,
                _ => self.related.push(value),
            }
        }
        Some(value)
    }

    fn planned(&mut self, var: VarId) -> Option<i128> {
        self.large.as_mut().filter(|guide| guide.is_hasty)?.follower.sure(var)
    }

    fn begin_row(&mut self, id: LoopId) {
        match &mut self.large {
            Some(guide) => guide.follower.begin_row(id),
            None if id == 0 && self.space.is_case_count(0) => self.change_mood(),
            None => {}
        }
    }

    fn opens_ways(&self) -> bool {
        true
    }

    fn retries_row(&mut self) -> bool {
        self.retries += 1;
        // At the limits, a mood that keeps running out of values would shorten the input.
        let is_hopeless = self.large.is_some() && self.retries > 3;
        self.escaping = if is_hopeless { usize::MAX } else { 2 * self.space.shape.vars.len() };
        self.retries <= MOST_RETRIES
    }
}
