//! The values that the rules leave for the next place in an input.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::estimate::{Estimator, Missing, Unknown};
use super::interval::Interval;
use super::space::{Closer, Mention, Solved, Space};
use crate::shape::LARGEST_VALUE;
use crate::shape::VarId;
use crate::shape::{Binder, Claim, Due, Expr, Op, Relation, Rule};

/// Past this many, the other indices of a rule about pairs are left to the validator.
const MOST_PARTNERS: i128 = 100;
/// Enough to cross the widest gap between primes below 2^64.
const MOST_PROBES: usize = 4000;

/// A search for an allowed value was too long, so there may still be one.
pub struct GaveUp;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up = 1,
    Down = -1,
}

/// The tuples so far of a rule that they be distinct.
#[derive(Clone, Default)]
struct Seen {
    /// The rule's outer indices, such as the test case.
    context: Vec<Interval>,
    hashes: FxHashSet<u64>,
}

pub struct Room<'a> {
    pub space: &'a Space,
    pub var: VarId,
    /// No value outside is allowed, and not every value inside need be.
    pub span: Interval,
    /// The first and last index of each loop around this place.
    pub loops: Vec<(i128, i128)>,
    /// The rule that last refused a value.
    pub blame: Option<usize>,
    pub(super) estimator: Estimator<'a>,
    /// A modulus, and the remainder that every allowed value has.
    stride: Option<(i128, i128)>,
    /// By rule.
    seen: Vec<Seen>,
    /// Of the string being written, if it must be balanced.
    due: Due,
}

impl<'a> Room<'a> {
    pub(super) fn new(space: &'a Space) -> Self {
        Self {
            space,
            var: 0,
            span: Interval::ALL,
            loops: Vec::new(),
            blame: None,
            estimator: Estimator::new(&space.shape, &space.bounds, Unknown::At(0, Vec::new())),
            stride: None,
            seen: vec![Seen::default(); space.shape.rules.len()],
            due: Due::default(),
        }
    }

    /// The index of each loop around this place.
    pub fn path(&self) -> &[i128] {
        match &self.estimator.unknown {
            Unknown::At(_, path) => path,
            Unknown::Named(_) => unreachable!("a room is always at a place"),
        }
    }

    pub fn choices(&self) -> Option<&'a [i128]> {
        self.space.traits[self.var].choices.as_deref()
    }

    /// Points the estimator at a place. No place has the variable `usize::MAX`.
    pub(super) fn point_at(&mut self, var: VarId, path: &[i128]) {
        if let Unknown::At(own, at) = &mut self.estimator.unknown {
            *own = var;
            at.clear();
            at.extend_from_slice(path);
        }
    }

    /// The value of an expression of the layout, in the loops around this place.
    pub fn known(&mut self, expr: &Expr) -> Option<i128> {
        let path = self.path().to_vec();
        self.estimator.in_layout(expr, &path).ok()?.exact()
    }

    pub(super) fn open(&mut self, var: VarId, path: &[i128]) {
        self.var = var;
        self.stride = None;
        self.point_at(var, path);
        if self.space.traits[var].is_balanced && path.last() == self.loops.last().map(|own| &own.0)
        {
            self.due = Due::default();
        }
        self.estimator.trial = self.space.bounds[var];
        for mention in &self.space.traits[var].mentions {
            self.narrow(mention);
            if self.estimator.trial.is_empty() {
                self.blame = Some(mention.rule);
                break;
            }
        }
        self.span = self.estimator.trial;
        // A rule such as `K^D <= 10^18` bounds a value in a way that narrowing cannot undo.
        if self.span.high > LARGEST_VALUE && !self.may_hold(Interval::at_least(LARGEST_VALUE)) {
            self.span.high = LARGEST_VALUE;
        }
        if self.span.low < -LARGEST_VALUE && !self.may_hold(Interval::at_most(-LARGEST_VALUE)) {
            self.span.low = -LARGEST_VALUE;
        }
    }

    fn narrow(&mut self, mention: &Mention) {
        if let Some(Solved { other, gap }) = &mention.solved {
            self.bind(mention);
            if let Ok(other) = self.estimator.estimate(other) {
                self.estimator.trial = self.estimator.trial.meet(other.plus(*gap));
            }
            return;
        }
        self.each_instance(mention, &mut |room, rule, claim| {
            if room.estimator.settled_by(false, &rule.guard)? == Some(true) {
                room.estimator.narrow(claim)?;
                room.note_stride(claim);
            }
            Ok(!room.estimator.trial.is_empty())
        });
    }

    fn note_stride(&mut self, claim: &Claim) {
        if let Claim::Compare(Expr::Binary(Op::Mod, subject, modulus), Relation::Equal, rest) =
            claim
            && let Expr::Value(var, subscripts) = &**subject
            && let (Some(modulus @ 1..), Some(rest)) = (modulus.as_number(), rest.as_number())
            && *var == self.var
            && let Ok(Some(path)) = self.estimator.path(subscripts)
            && path[..subscripts.len()] == *self.path()
        {
            self.stride = Some((modulus, rest));
        }
    }

    /// Calls `test` with the rule's indices at each instance that names this place, until it
    /// says no.
    fn each_instance(
        &mut self,
        mention: &Mention,
        test: &mut impl FnMut(&mut Self, &'a Rule, &'a Claim) -> Result<bool, Missing>,
    ) -> bool {
        let rule = &self.space.shape.rules[mention.rule];
        let claim = rule.claim().expect("only claims have mentions");
        self.bind(mention);
        let binders = if mention.is_in_step { &[] } else { rule.over.as_slice() };
        let passes = self.run_binders(mention, binders, &mut |room| test(room, rule, claim));
        if !passes {
            self.blame = Some(mention.rule);
        }
        passes
    }

    fn bind(&mut self, mention: &Mention) {
        self.estimator.rule = mention.rule;
        for (position, place) in mention.pattern.iter().enumerate() {
            if let Some((slot, offset)) = place {
                self.estimator.indices[*slot] = Interval::point(self.path()[position] - offset);
            }
        }
    }

    fn run_binders(
        &mut self,
        mention: &Mention,
        binders: &[Binder],
        test: &mut dyn FnMut(&mut Self) -> Result<bool, Missing>,
    ) -> bool {
        let Some((binder, inner)) = binders.split_first() else {
            return test(self).unwrap_or(true);
        };
        let first = self.estimator.estimate(&binder.first);
        let (Ok(first), Ok(last)) = (first, self.estimator.estimate(&binder.last)) else {
            return true;
        };
        let sure = Interval::new(first.high, last.low);
        if mention.pattern.iter().flatten().any(|(slot, _)| *slot == binder.slot) {
            let is_inside = sure.contains(self.estimator.indices[binder.slot].low);
            return !is_inside || self.run_binders(mention, inner, test);
        }
        // A single number can afford a look at each element of the lists before it.
        let is_single = self.loops.len() <= mention.pattern.iter().flatten().count()
            && inner.is_empty()
            && self.is_list_written(mention.rule);
        let last = if is_single { sure.high } else { sure.high.min(sure.low + MOST_PARTNERS) };
        let is_affordable = is_single || last == sure.high;
        !is_affordable
            || (sure.low..=last).all(|index| {
                self.estimator.indices[binder.slot] = Interval::point(index);
                self.run_binders(mention, inner, test)
            })
    }

    /// Whether this is the last of a rule's variables to be read, and is in fewer loops than one.
    fn is_list_written(&self, rule: usize) -> bool {
        let shape = &self.space.shape;
        let (mut is_last, mut has_list) = (true, false);
        if let Some(claim) = shape.rules[rule].claim() {
            claim.visit(&mut |part| {
                if let Some(var) = part.as_var() {
                    is_last &= var <= self.var;
                    has_list |= shape.vars[var].loops.len() > self.loops.len();
                }
            });
        }
        is_last && has_list
    }

    /// Whether some value of `trial` may meet the claims.
    fn may_hold(&mut self, trial: Interval) -> bool {
        self.estimator.trial = trial;
        let mentions = &self.space.traits[self.var].mentions;
        mentions.iter().filter(|mention| mention.solved.is_none()).all(|mention| {
            self.each_instance(mention, &mut |room, rule, claim| {
                Ok(room.estimator.settled_by(false, &rule.guard)? != Some(true)
                    || room.estimator.truth(claim)? != Some(false))
            })
        })
    }

    pub fn allows(&mut self, value: i128) -> bool {
        self.span.contains(value)
            && self.choices().is_none_or(|choices| choices.binary_search(&value).is_ok())
            && self.may_hold(Interval::point(value))
            && self.space.traits[self.var].closers.iter().all(|closer| self.is_new(closer))
            && (!self.space.traits[self.var].is_balanced || self.can_be_closed(value))
    }

    fn can_be_closed(&self, letter: i128) -> bool {
        let depth = self.loops.len() - 1;
        let left = self.loops[depth].1 - self.path()[depth];
        self.due.count_after(letter).is_some_and(|due| due as i128 <= left)
    }

    fn is_new(&mut self, closer: &Closer) -> bool {
        let rule = closer.mention.rule;
        let is_new = self.tuple(closer).is_none_or(|hash| !self.seen[rule].hashes.contains(&hash));
        if !is_new {
            self.blame = Some(rule);
        }
        is_new
    }

    /// The hash of the tuple that the trial value completes, if it completes one.
    fn tuple(&mut self, closer: &Closer) -> Option<u64> {
        let shape = &self.space.shape;
        let rule = &shape.rules[closer.mention.rule];
        self.bind(&closer.mention);
        let outer = closer.subscripts.len();
        let is_string = outer < self.loops.len();
        if self.estimator.path(&closer.subscripts).ok()??[..outer] != self.path()[..outer]
            || is_string && self.path()[outer] < self.loops[outer].1
            || self.estimator.settled_by(false, &rule.guard) != Ok(Some(true))
            || !closer.mention.is_in_step && !self.is_in_range(rule, closer)
        {
            return None;
        }

        let seen = &mut self.seen[closer.mention.rule];
        let context = rule.over.iter().map(|binder| self.estimator.indices[binder.slot]);
        if !context.clone().eq(seen.context.iter().copied()) {
            *seen = Seen { context: context.collect(), hashes: FxHashSet::default() };
        }
        let mut hasher = FxHasher::default();
        for part in &rule.families()[closer.family].key {
            match part {
                Expr::Value(var, subscripts) if subscripts.len() < shape.vars[*var].loops.len() => {
                    let path = self.estimator.path(subscripts).ok()??;
                    let letters = self.estimator.values.row(*var, &path[..subscripts.len()]);
                    letters.for_each(|letter| letter.hash(&mut hasher));
                    (*var == self.var).then_some(self.estimator.trial.low).hash(&mut hasher);
                }
                _ => self.estimator.estimate(part).ok()?.exact()?.hash(&mut hasher),
            }
        }
        Some(hasher.finish())
    }

    /// Whether the indices at this place are surely among those that a rule covers.
    fn is_in_range(&mut self, rule: &Rule, closer: &Closer) -> bool {
        rule.over.iter().chain(&rule.families()[closer.family].along).all(|binder| {
            let is_bound =
                closer.mention.pattern.iter().flatten().any(|(slot, _)| *slot == binder.slot);
            let ends = [&binder.first, &binder.last].map(|end| self.estimator.estimate(end));
            let index = self.estimator.indices[binder.slot].low;
            matches!(ends, [Ok(first), Ok(last)] if is_bound && first.high <= index && index <= last.low)
        })
    }

    pub(super) fn write(&mut self, value: i128, path: &[i128]) {
        self.estimator.trial = Interval::point(value);
        for closer in &self.space.traits[self.var].closers {
            if let Some(hash) = self.tuple(closer) {
                self.seen[closer.mention.rule].hashes.insert(hash);
            }
        }
        if self.space.traits[self.var].is_balanced {
            self.due.take(value);
        }
        self.estimator.values.set(self.var, path, value);
    }

    /// Forgets the tuples of rules that begin afresh in each row of a loop at this depth.
    pub(super) fn forget_tuples_within(&mut self, depth: usize) {
        for seen in self.seen.iter_mut().filter(|seen| seen.context.len() > depth) {
            *seen = Seen::default();
        }
    }

    /// The first allowed value from `from` on.
    pub fn next_allowed(
        &mut self,
        from: i128,
        direction: Direction,
    ) -> Result<Option<i128>, GaveUp> {
        if let Some(choices) = self.choices() {
            let mut choices = choices.iter().copied();
            return Ok(match direction {
                Direction::Up => choices.find(|&choice| choice >= from && self.allows(choice)),
                Direction::Down => choices.rfind(|&choice| choice <= from && self.allows(choice)),
            });
        }
        let sign = direction as i128;
        let mut at = match direction {
            Direction::Up => from.max(self.span.low),
            Direction::Down => from.min(self.span.high),
        };
        // Skips ever wider blocks while they are impossible, and halves one that is not.
        let mut width: i128 = 1;
        for _ in 0..MOST_PROBES {
            if let Some((modulus, remainder)) = self.stride {
                at += sign * (sign * (remainder - at)).rem_euclid(modulus);
            }
            if !self.span.contains(at) {
                return Ok(None);
            }
            let block = Interval::point(at).join(Interval::point(at + sign * (width - 1)));
            let is_possible = if width == 1 { self.allows(at) } else { self.may_hold(block) };
            match (is_possible, width) {
                (true, 1) => return Ok(Some(at)),
                (true, _) => width /= 2,
                (false, _) => {
                    at += sign * width;
                    width *= 2;
                }
            }
        }
        Err(GaveUp)
    }

    /// The allowed value closest to `wish`, if one can be found.
    pub fn nearest(&mut self, wish: i128) -> Option<i128> {
        let wish = self.span.clamp(wish);
        if self.allows(wish) {
            return Some(wish);
        }
        let found = [Direction::Down, Direction::Up]
            .map(|direction| self.next_allowed(wish, direction).ok().flatten());
        found.into_iter().flatten().min_by_key(|value| (value.abs_diff(wish), value.abs()))
    }
}
