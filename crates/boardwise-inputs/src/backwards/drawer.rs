//! Answers the requests of one attempt: from a draft where there is one, and otherwise at random,
//! keeping the laws that are known.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::foresight::{Foresight, Step};
use super::form::Form;
use super::ladder::Reach;
use super::large::{Part, Tally};
use super::lore::Lore;
use super::machine::{Request, Sort, Spot, Wish};
use super::marks::{Mark, is_narrow};
use super::words::Manner;
use crate::generate::Interval;
use crate::generate::habit::{Pattern, Spread, one_in, one_of};
use crate::large::{Recipe, Split};
use crate::shape::fingerprint;

#[derive(Clone, Copy)]
pub struct Aim {
    /// About how long lists are.
    pub size: i128,
    /// For a large input.
    pub recipe: Option<Recipe>,
    pub reach: Reach,
    /// The numbers and letters past which the attempt is given up.
    pub most: usize,
}

/// The values to use at each spot, in order. `None` is one to draw anew.
pub type Draft = FxHashMap<Spot, VecDeque<Option<Wish>>>;

/// How the values at one spot are drawn.
pub struct Column {
    pub spot: Spot,
    pub laws: FxHashSet<Mark>,
    /// The laws that compare it with other spots.
    orders: Vec<(Spot, Ordering)>,
    pub spread: Spread,
    pub pattern: Pattern,
    pub manner: Option<Manner>,
    pub is_graph: bool,
    pub reads: usize,
    pub list: List,
    pub part: Part,
    pub tally: Tally,
}

/// What a column holds of one test case or row.
#[derive(Default)]
pub struct List {
    pub count: usize,
    pub last: Option<i64>,
    /// Drawn ahead, with the next one last.
    pub coming: Vec<i128>,
    pub seen: FxHashSet<u64>,
    pub pairs: FxHashSet<[i64; 2]>,
    /// In a large input, kept only if later ones must be among them.
    pub texts: Vec<Vec<u8>>,
}

pub struct Drawer<'a> {
    pub random: &'a mut Rng,
    pub lore: &'a Lore,
    pub aim: Aim,
    pub laws: Vec<(Spot, Mark)>,
    /// In the order in which they were first read.
    pub columns: Vec<Column>,
    /// The value before this one.
    pub previous: i64,
    pub related: Vec<i128>,
    pub earlier_text: Vec<u8>,
    pub draft: Draft,
    /// Which of several kinds of letters the texts of a large input share.
    pub alphabet: usize,
    keeps_texts: bool,
    /// The last value that was one of a few, as the kind of a query is.
    last_choice: i64,
    forms: FxHashMap<Vec<u8>, Rc<Form>>,
    spent: usize,
    /// The test cases before the line that ends the input.
    cases: usize,
    /// Past this many values it gives the 0 or -1 that may end an input.
    winds_down_at: usize,
    foresight: Foresight,
}

impl<'a> Drawer<'a> {
    /// It keeps this `share` of the laws, as only an input that breaks a false one can refute it.
    pub fn new(random: &'a mut Rng, lore: &'a Lore, aim: Aim, draft: Draft, share: f64) -> Self {
        let may_wind_down = lore.valid.len() < 3 && random.bool();
        let most_cases =
            aim.size.min(1000) as usize / aim.recipe.map_or(1, |own| own.divisor as usize);
        let laws: Vec<_> = lore.laws().filter(|_| random.f64() < share).collect();
        Self {
            keeps_texts: aim.recipe.is_none() || laws.iter().any(|(_, law)| *law == Mark::Novel),
            laws,
            last_choice: 0,
            alphabet: random.usize(..),
            cases: match aim.recipe {
                Some(recipe) if lore.has_cases() && recipe.split == Split::Whole => 1,
                Some(_) if !lore.lengths.is_empty() => 3,
                Some(_) => most_cases.max(1),
                None => one_of(random, &[1, 1, 1, 2, 3, most_cases]),
            },
            winds_down_at: if may_wind_down { one_of(random, &[1, 3, 10, 30]) } else { usize::MAX },
            random,
            lore,
            aim,
            columns: Vec::new(),
            previous: 0,
            related: Vec::new(),
            earlier_text: Vec::new(),
            draft,
            forms: FxHashMap::default(),
            spent: 0,
            foresight: Foresight::default(),
        }
    }

    /// For an attempt that begins as an earlier one did, with these requests.
    pub fn replaying(self, requests: VecDeque<Request>) -> Self {
        Self { foresight: Foresight::replaying(requests), ..self }
    }

    pub fn answer(&mut self, request: Request, unused: usize) -> Vec<Wish> {
        let (mut request, mut wishes) = (Rc::new(request), Vec::new());
        self.spent -= self.foresight.begin(&request, unused);
        if self.spent > self.aim.most {
            return wishes;
        }
        let mut foresight = std::mem::take(&mut self.foresight);
        while let Some(wish) = self.choose(&request) {
            let (step, cost) = self.step_and_cost(&request, &wish);
            self.spent += cost;
            wishes.push(wish);
            let is_replayed = foresight.is_replaying();
            // A counter begins a new list, and so must not be drawn in vain.
            match foresight.after(step, cost, |spot| self.has_more(spot)) {
                Some(next) if is_replayed || !self.lore.is_counter(next.spot) => request = next,
                _ => break,
            }
        }
        self.foresight = foresight;
        wishes
    }

    /// Whether the list at a spot is known to go on.
    fn has_more(&self, spot: Spot) -> bool {
        let place = self.columns.iter().position(|column| column.spot == spot);
        place.is_some_and(|place| self.length(place) > Some(self.columns[place].list.count))
    }

    /// A command that is one word costs as much as a number, and any other text as its letters.
    fn step_and_cost(&mut self, request: &Request, wish: &Wish) -> (Step, usize) {
        let place = self.place_of(request);
        let is_command = self.columns[place].manner.as_ref().is_some_and(Manner::is_command);
        let choice = match request.sort.is_text() {
            false => is_narrow(request.low, request.high).then_some(wish.value),
            true => (wish.text.len() == 1 || is_command && request.sort == Sort::Word)
                .then(|| fingerprint(&wish.text).cast_signed()),
        };
        self.last_choice = choice.unwrap_or(self.last_choice);
        ((wish.spot, self.last_choice), if choice.is_some() { 1 } else { wish.text.len().max(1) })
    }

    fn choose(&mut self, request: &Request) -> Option<Wish> {
        let (place, spot) = (self.place_of(request), request.spot);
        let ending = self.lore.ending();
        if ending.first().is_some_and(|first| first.spot == spot)
            && self.columns[place].reads == self.cases
        {
            for wish in ending {
                self.draft.entry(wish.spot).or_default().push_back(Some(wish.clone()));
            }
        }
        let drafted = self.draft.get_mut(&spot).and_then(VecDeque::pop_front).flatten();
        let wish = if request.sort.is_text() {
            let form = self.form(&request.pattern);
            let drafted = drafted.map(|wish| wish.text).filter(|text| form.matches(text));
            Wish::text(
                spot,
                drafted.or_else(|| self.text(place, &form, request.sort == Sort::Line))?,
            )
        } else {
            let drafted = drafted
                .map(|wish| wish.value)
                .filter(|value| (request.low..=request.high).contains(value));
            Wish::number(spot, drafted.unwrap_or_else(|| self.draw_number(place, request)))
        };
        self.note(place, request, &wish);
        Some(wish)
    }

    fn draw_number(&mut self, place: usize, request: &Request) -> i64 {
        match request.sort {
            Sort::End => i64::from(self.columns[place].reads >= self.cases),
            _ if self.spent >= self.winds_down_at => request.low.max(-1).min(request.high),
            _ => {
                let (low, high) = (request.low, request.high.max(request.low));
                self.number(place, Interval::new(low.into(), high.into()))
                    .clamp(low.into(), high.into()) as i64
            }
        }
    }

    fn form(&mut self, pattern: &[u8]) -> Rc<Form> {
        if !self.forms.contains_key(pattern) {
            self.forms.insert(pattern.into(), Form::of(pattern).into());
        }
        self.forms[pattern].clone()
    }

    fn place_of(&mut self, request: &Request) -> usize {
        let spot = request.spot;
        self.columns.iter().position(|column| column.spot == spot).unwrap_or_else(|| {
            let column = self.new_column(request);
            self.columns.push(column);
            self.columns.len() - 1
        })
    }

    fn new_column(&mut self, request: &Request) -> Column {
        let (spot, is_text) = (request.spot, request.sort.is_text());
        let laws_at = |wanted: Spot| {
            self.laws.iter().filter(move |(own, _)| *own == wanted).map(|(_, law)| *law)
        };
        let is_free = self.aim.reach == Reach::Bold && self.lore.is_counter(spot);
        let orders = laws_at(spot).filter_map(|law| match law {
            Mark::Order(other, order) if !is_free => Some((other, order)),
            _ => None,
        });
        let is_graph = self.lore.partners.get(&spot).is_some_and(|(partner, _)| {
            // The pairs after a graph are queries about it.
            let is_first = !self.columns.iter().any(|own| own.is_graph);
            self.aim
                .recipe
                .map_or_else(|| self.random.bool(), |own| own.graph.is_some() && is_first)
                || laws_at(*partner).any(|law| {
                    matches!(law, Mark::Cycle | Mark::Split | Mark::DirectedCycle | Mark::OneWay)
                })
        });
        // Values that are alike in range meet only if they are drawn alike.
        let shared =
            self.columns.last().map(|before| before.spread).filter(|_| !one_in(self.random, 3));
        let spread = shared.unwrap_or_else(|| Spread::random(self.random, self.aim.size));
        let pattern = Pattern::random(self.random, is_text);
        Column {
            spot,
            laws: laws_at(spot).collect(),
            orders: orders.collect(),
            spread,
            pattern,
            manner: None,
            is_graph,
            reads: 0,
            list: List::default(),
            part: self.aim.recipe.map_or(Part::Single, |own| self.part(spot, is_text, &own)),
            tally: Tally { name: request.name.clone(), greatest: i64::MIN, ..Tally::default() },
        }
    }

    fn note(&mut self, place: usize, request: &Request, wish: &Wish) {
        const MOST_RELATED: usize = 12;
        if self.lore.is_counter(wish.spot) {
            self.columns[place + 1..].iter_mut().for_each(|later| later.list = List::default());
        }
        let (column, value) = (&mut self.columns[place], wish.value);
        column.reads += 1;
        column.tally.greatest = column.tally.greatest.max(value);
        if request.sort == Sort::Integer {
            column.tally.most = column.tally.most.max(Some(request.high));
        }
        column.list.count += 1;
        column.list.last = Some(value);
        if self.keeps_texts && !wish.text.is_empty() {
            column.list.texts.push(wish.text.clone());
        }
        if column.laws.contains(&Mark::Repeat) {
            column.list.seen.insert(if wish.text.is_empty() {
                value.cast_unsigned()
            } else {
                fingerprint(&wish.text)
            });
        }
        if column.laws.contains(&Mark::RepeatedPair) {
            column.list.pairs.insert([value.min(self.previous), value.max(self.previous)]);
        }
        self.previous = value;
        if !wish.text.is_empty() {
            self.earlier_text.clone_from(&wish.text);
        } else if self.related.len() < MOST_RELATED {
            self.related.push(value.into());
        } else {
            self.related[column.reads % MOST_RELATED] = value.into();
        }
    }

    pub fn last_at(&self, spot: Spot) -> Option<i128> {
        self.columns.iter().find(|column| column.spot == spot)?.list.last.map(i128::from)
    }

    /// The part of `span` that the laws of order leave, or all of it if they leave none.
    pub fn lawful_span(&self, place: usize, span: Interval) -> Interval {
        let column = &self.columns[place];
        column.orders.iter().fold(span, |span, &(other, order)| {
            let Some(last) = self.last_at(other) else { return span };
            let gap = i128::from(column.laws.contains(&Mark::Order(other, Ordering::Equal)));
            let left = span.meet(match order {
                Ordering::Less => Interval::at_least(last + gap),
                Ordering::Greater => Interval::at_most(last - gap),
                Ordering::Equal => span,
            });
            if left.is_empty() { span } else { left }
        })
    }

    /// Whether a number or a length is unlike all that the laws say it must be unlike.
    pub fn keeps_apart(&self, place: usize, value: i128) -> bool {
        let column = &self.columns[place];
        let is_same = |&(other, order): &(Spot, Ordering)| {
            order.is_eq() && self.last_at(other) == Some(value)
        };
        !column.orders.iter().any(is_same)
            && !column.laws.contains(&Mark::Parity(value.rem_euclid(2) as i64))
    }

    /// How many values the list at a column has, if that is known.
    pub fn length(&self, place: usize) -> Option<usize> {
        let (counter, more) = self.lore.lengths.get(&self.columns[place].spot)?;
        usize::try_from(self.last_at(*counter)? + i128::from(*more))
            .ok()
            .map(|length| length.clamp(1, self.aim.most))
    }
}
