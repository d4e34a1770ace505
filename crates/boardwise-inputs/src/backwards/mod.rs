//! Runs a validator backwards: each value that it would read is chosen here, and written.
//!
//! Its bounds and patterns come with each request. Its other conditions show only as rejections,
//! so they are learnt (`marks`, `lore`), kept in drawing (`drawer`, `numbers`, `words`), and
//! otherwise met by trial (`maker`). Run forwards, it tells how to shrink an input (`shrink`).

mod cells;
mod commands;
mod drawer;
mod edges;
mod foresight;
mod form;
mod ladder;
mod large;
mod literals;
mod lore;
mod machine;
mod maker;
mod marks;
mod numbers;
mod shrink;
mod spelling;
mod tiny;
mod words;

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::fault::Misfit;
use crate::generate::growing_sizes;
use crate::generate::habit::one_of;
use crate::large::{Features, Large, Motif, Portrait, Recipe, Split};
use crate::shape::{Input, Lines};
use crate::shrink::{Oracle, Shrunk};
use crate::supply::{Inputs, MayHave, Stop, Supply};
use drawer::Aim;
pub use form::matches_pattern;
use ladder::{QUICK, Reach, Rung};
use literals::Literals;
use lore::Lore;
pub use machine::{Chooser, Machine, Read, Request, Sort, Spot, Trace, Wish};
use maker::Maker;
use tiny::Tiny;

/// A series ends when it has gone this long without an input.
const PATIENCE: Duration = Duration::from_secs(3);
/// The numbers and letters in an input at the limits, and in one of the least that a problem has.
const MOST_VALUES: usize = 3_000_000;
const MOST_IN_LEAST: usize = 50_000;

/// The inputs that a validator accepts.
pub struct Backwards<M> {
    machine: M,
    lore: Mutex<Lore>,
    /// For each split that has been tried, how the largest random input that was accepted was made.
    longest: Mutex<FxHashMap<Split, Option<Rung>>>,
    lessons: Once,
}

impl<M: Machine> Backwards<M> {
    /// With the validator's source, for its literals.
    pub fn new(machine: M, source: &str) -> Self {
        Self {
            machine,
            lore: Lore::new(Literals::of(source)).into(),
            longest: Mutex::default(),
            lessons: Once::new(),
        }
    }

    /// The validator itself.
    pub fn machine(&self) -> &M {
        &self.machine
    }

    /// Takes an input as an example, if it is valid.
    pub fn learn(&self, text: &[u8]) {
        const LONGEST: usize = 20_000;
        let trace = (text.len() <= LONGEST).then(|| self.machine.read(text)).flatten();
        if let Some(trace) = trace.filter(|trace| trace.is_accepted && trace.keeps_patterns()) {
            self.lore().note(&self.machine, &trace, &mut Rng::with_seed(0));
        }
    }

    /// Whether an input has a text of no letters, with another value after it.
    pub fn has_empty_text(&self, text: &[u8]) -> bool {
        self.machine.read(text).is_some_and(|trace| {
            let mut reads = trace.reads.iter().filter(|read| read.sort != Sort::End);
            reads.any(|read| read.start == read.end) && reads.any(|read| read.start < read.end)
        })
    }

    fn lore(&self) -> MutexGuard<'_, Lore> {
        self.lore.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After some small inputs have shown what a large one must keep to.
    fn schooled(&self) -> MutexGuard<'_, Lore> {
        const LESSONS: usize = 100;
        let mut lore = self.lore();
        self.lessons.call_once(|| {
            let (started, random) = (Instant::now(), &mut Rng::with_seed(0));
            let mut maker =
                Maker { machine: &self.machine, lore: &mut lore, random, portrait: None };
            let mut learnt = 0;
            for lesson in 0..LESSONS {
                // Lessons that succeed are slow only because the machine is, and are worth the wait.
                let patience = if 2 * learnt > lesson { PATIENCE } else { PATIENCE / 6 };
                if started.elapsed() >= patience {
                    break;
                }
                learnt +=
                    usize::from(of_size(&mut maker, 2 + lesson as i128 % 7, lesson).is_some());
            }
        });
        lore
    }

    fn tiny_step(&self, tiny: &mut Tiny) -> Option<Input> {
        let mut lore = self.lore();
        let trace = tiny.step(&self.machine, &lore.literals)?;
        // They are too much alike to be worth learning from for long.
        if lore.valid.len() < 10 {
            lore.note(&self.machine, &trace, &mut Rng::with_seed(0));
        }
        input(trace)
    }

    /// `make` is given the number of each turn.
    fn series<'a>(
        &'a self,
        seed: u64,
        mut make: impl FnMut(&mut Maker, usize) -> Option<Trace> + Send + 'a,
    ) -> Inputs<'a> {
        let (mut random, mut turns) = (Rng::with_seed(seed), 0..);
        Box::new(std::iter::from_fn(move || {
            let (started, mut lore) = (Instant::now(), self.lore());
            let mut maker = Maker {
                machine: &self.machine,
                lore: &mut lore,
                random: &mut random,
                portrait: None,
            };
            let mut turns = turns
                .by_ref()
                .take_while(|_| started.elapsed() < PATIENCE && !self.machine.is_stopped());
            turns.find_map(|turn| input(make(&mut maker, turn)?))
        }))
    }

    /// Random inputs with short lists.
    fn small(&self, seed: u64) -> Inputs<'_> {
        self.series(seed, |maker, turn| {
            let size = one_of(maker.random, &[1, 2, 2, 3, 3, 4, 5]);
            of_size(maker, size, turn)
        })
    }
}

fn input(trace: Trace) -> Option<Input> {
    let text = String::from_utf8(trace.text).ok().filter(|_| trace.is_accepted)?;
    // A pattern for numbers often lets this through, and no problem means to.
    let has_minus_zero = text.split_ascii_whitespace().any(|word| word == "-0");
    (!has_minus_zero).then(|| Input::of_text(text))
}

fn of_size(maker: &mut Maker, size: i128, turn: usize) -> Option<Trace> {
    let least = maker.lore.valid.iter().map(|trace| trace.text.len()).min();
    let most = 40 * size as usize + 500 + least.map_or(MOST_IN_LEAST, |least| 2 * least);
    let aim = Aim { size, recipe: None, reach: Reach::Lawful, most };
    if size <= 20 && turn % 4 == 2 {
        return maker.edited(aim).or_else(|| maker.fresh(aim));
    }
    // A grid is as large with shorter sides.
    let sides = Aim { size: size.isqrt() + 1, ..aim };
    maker.fresh(aim).or_else(|| if size > 8 { maker.fresh(sides) } else { maker.edited(aim) })
}

impl<M: Machine> Supply for Backwards<M> {
    fn all(&self, most: usize) -> Option<Vec<Input>> {
        let (mut tiny, mut inputs, started) = (Tiny::new(), Vec::new(), Instant::now());
        let mut runs = 0;
        while !tiny.is_done() {
            inputs.extend(self.tiny_step(&mut tiny));
            runs += 1;
            // By the share that has been accepted, with room for luck.
            let likely = tiny.widest * (inputs.len() as f64 / f64::from(runs + 10)).max(0.25);
            let is_hopeless = !tiny.is_exact || likely.max(inputs.len() as f64) > most as f64;
            if is_hopeless || started.elapsed() > PATIENCE {
                return None;
            }
        }
        inputs.sort_by(|one, other| one.size.cmp(&other.size));
        inputs.dedup_by(|one, other| one.text() == other.text());
        Some(inputs).filter(|inputs| !inputs.is_empty())
    }

    fn tiny(&self) -> Inputs<'_> {
        const MOST_REJECTIONS: usize = 200;
        let mut tiny = Tiny::new();
        Box::new(std::iter::from_fn(move || {
            let started = Instant::now();
            let mut tries = (0..MOST_REJECTIONS).take_while(|_| started.elapsed() < PATIENCE / 10);
            tries.find_map(|_| self.tiny_step(&mut tiny))
        }))
    }

    fn edges(&self) -> Vec<Input> {
        Vec::new()
    }

    fn growing<'a>(&'a self, seed: u64, may_have: MayHave<'a>) -> Inputs<'a> {
        /// So many bytes take about as long as starting the programs on one input.
        const BYTES_PER_TURN: usize = 2000;
        let (mut sizes, mut bytes) = (growing_sizes(seed, may_have), 0);
        self.series(seed, move |maker, turn| {
            // The large ones, which have odd turns, must not crowd out the rest.
            let size = sizes(if bytes > BYTES_PER_TURN * turn { turn & !1 } else { turn });
            let trace = of_size(maker, size, turn);
            bytes += trace.as_ref().map_or(40 * size as usize, |trace| trace.text.len());
            trace
        })
    }

    fn features(&self) -> Features {
        self.schooled().features()
    }

    fn large(&self, recipe: Recipe, _: Stop) -> Option<Large> {
        let (mut lore, mut random) = (self.schooled(), Rng::with_seed(recipe.seed));
        let rungs = ladder::rungs(lore.has_counts_in_order());
        let mut make = |asked: Recipe, Rung { size, graph, reach }| {
            let recipe = Recipe { graph: asked.graph.or(graph), ..asked };
            let mut maker = Maker {
                machine: &self.machine,
                lore: &mut lore,
                random: &mut random,
                portrait: None,
            };
            let trace =
                maker.fresh(Aim { size, recipe: Some(recipe), reach, most: MOST_VALUES })?;
            Some(Large {
                input: input(trace)?,
                portrait: Portrait { recipe: asked, ..maker.portrait? },
            })
        };
        let mut longest = self.longest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(accepted) = longest.get(&recipe.split) {
            // Where a long random list breaks some condition, a pattern may keep it.
            let is_short = accepted.is_none_or(|own| own.size <= QUICK);
            let bold = Rung { size: 100_000, graph: None, reach: Reach::Lawful };
            let long = (is_short && recipe.column(0) != Motif::Random).then(|| make(recipe, bold));
            return long.flatten().or_else(|| make(recipe, (*accepted)?));
        }
        let random = Recipe { split: recipe.split, seed: recipe.seed, ..Recipe::of(Motif::Random) };
        let started = Instant::now();
        let mut ways = rungs.filter(|own| own.size <= QUICK || started.elapsed() < PATIENCE);
        let found = ways.find_map(|way| Some((way, make(random, way)?)));
        longest.insert(recipe.split, found.as_ref().map(|(way, _)| *way));
        found
            .and_then(|(way, large)| if recipe == random { Some(large) } else { make(recipe, way) })
    }

    fn parse(&self, text: &str, _: Lines) -> Result<Input, Misfit> {
        Ok(Input::of_text(text.into()))
    }

    fn shrink(&self, failing: Input, oracle: &mut dyn Oracle) -> Shrunk {
        shrink::shrink(self, failing, oracle)
    }
}
