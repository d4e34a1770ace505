//! One thread's search.
//!
//! It asks "has this position the nimber h?", that is, "is it lost beside a nim heap of h?"
//! (Lemoine and Viennot). That holds when moves reach every smaller nimber and none reaches h, so
//! one move to nimber h refutes it, where a mex would need them all. Of a sum of components, all
//! but the largest are solved outright and folded into h.
//!
//! The order of these sub-questions decides the time. A lower nimber is a question about the whole
//! position, so the children that are much smaller than it come first.
//!
//! Every thread starts at the root, and puts off moves that another is working on. It still tries
//! them in the end, so the threads change the order of the work and never the answer. The time is
//! exponential in the number of cells.
//!
//! Tested by `every_width_and_processor_agrees_with_the_plain_mex`,
//! `threads_memory_and_processor_change_nothing` and `large_nimbers_agree_with_the_strip_proof`.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::Bits;
use super::children::{self, Child};
use super::cpu::Cpu;
use super::knowledge::Knowledge;
use super::shared::Shared;
use super::small::{SMALL, Small};
use super::tiny::TINY;

/// Abandons the search back to the question at this depth of the shared path.
pub struct Unwind(usize);

/// Past every depth: the round is over.
const HALT: Unwind = Unwind(usize::MAX);
/// No position has this nimber, so asking about it finds the real one.
pub const ANY: u32 = 1 << 20;
/// Questions between two looks at the other threads and the budget.
const POLL_EVERY: u32 = 32;
/// Positions of fewer cells are solved too soon to be worth telling other threads about.
const SHARE_FROM: u32 = 26;
/// The same on a crowded board, where each move takes more cells.
const SHARE_FROM_CROWDED: u32 = 48;
/// A child with this many cells gone, asked for at most `CHEAP_HEAP`, is cheaper than a lower nimber.
const MUCH_SMALLER: u32 = 4;
const CHEAP_HEAP: u32 = 1;
const ANY_EFFORT: u32 = u32::MAX;

type Answer<T> = Result<T, Unwind>;

/// A child's effort above its index, so that sorting puts the easiest first.
#[inline(always)]
fn ticket(effort: u32, index: usize) -> u64 {
    u64::from(effort) << u32::BITS | index as u64
}

#[inline(always)]
fn index_on(ticket: u64) -> usize {
    ticket as u32 as usize
}

pub struct Worker<'a, C, const W: usize> {
    cpu: C,
    shared: &'a Shared<'a, W>,
    small: Small,
    /// The unsolved children of every open question, as a stack.
    children: Vec<Child<W>>,
    /// Tickets for `children` in the order to try them, also as a stack.
    queue: Vec<u64>,
    /// The key and heap of each open question that is large enough to share.
    path: Vec<(Bits<W>, u32)>,
    /// Positions of at least this many cells are shared between threads.
    share_from: u32,
    /// Table entries taken since the last poll.
    new_entries: usize,
    until_poll: u32,
}

impl<'a, C: Cpu, const W: usize> Worker<'a, C, W> {
    pub fn new(cpu: C, shared: &'a Shared<'a, W>) -> Self {
        Self {
            cpu,
            shared,
            small: Small::new(),
            children: Vec::new(),
            queue: Vec::new(),
            path: Vec::new(),
            share_from: if shared.graph.is_crowded { SHARE_FROM_CROWDED } else { SHARE_FROM },
            new_entries: 0,
            until_poll: 0,
        }
    }

    /// Whether `cells` have the nimber `heap`; `None` if the round ended first.
    pub fn root(&mut self, cells: Bits<W>, heap: u32) -> Option<bool> {
        let answer = self.sum_has_nimber(cells, heap);
        debug_assert!(self.children.is_empty() && self.queue.is_empty() && self.path.is_empty());
        debug_assert!(matches!(answer, Ok(_) | Err(Unwind(usize::MAX))), "only a halt gets here");
        self.shared.entries.fetch_add(self.new_entries, Relaxed);
        answer.ok()
    }

    /// A move that gives `cells`, which are one component, this nimber.
    pub fn move_to(&mut self, cells: Bits<W>, nimber: u32) -> Answer<Option<usize>> {
        debug_assert!(self.children.is_empty(), "no question is open");
        self.cpu.run(
            #[inline(always)]
            || {
                self.poll()?;
                let mut found = None;
                let mut known = self.list_children(cells, nimber, |cell, reached| {
                    found = found.or((reached == nimber).then_some(cell));
                });
                if found.is_none() {
                    found =
                        self.move_among(0..self.children.len(), nimber, ANY_EFFORT, &mut known)?;
                }
                self.children.clear();
                Ok(found)
            },
        )
    }

    fn sum_has_nimber(&mut self, cells: Bits<W>, heap: u32) -> Answer<bool> {
        let main = self.shared.graph.largest_component(cells);
        let wanted = heap ^ self.nimber_of_sum(cells - main)?;
        Ok(self.study(main, wanted)?.nimber() == Some(wanted))
    }

    #[inline(always)]
    pub fn nimber_of_sum(&mut self, mut cells: Bits<W>) -> Answer<u32> {
        let mut sum = 0;
        while !cells.is_empty() {
            let part = self.shared.graph.component(cells);
            cells = cells - part;
            sum ^= self.study(part, ANY)?.nimber().expect("every nimber is below `ANY`");
        }
        Ok(sum)
    }

    /// Knowledge that is exact if `cells` have the nimber `heap`, or a smaller one that was found
    /// on the way. Anything else means "no", even if `heap` is too large to be noted as ruled out.
    pub fn study(&mut self, cells: Bits<W>, heap: u32) -> Answer<Knowledge> {
        self.cpu.run(
            #[inline(always)]
            || {
                let graph = self.shared.graph;
                if cells.len() <= TINY {
                    return Ok(Knowledge::is(graph.tiny(self.cpu, cells)));
                }
                match graph.key(&graph.images(self.cpu, cells)) {
                    Some(key) => self.ask(cells, key, heap),
                    // The second player has a mirror strategy.
                    None => Ok(Knowledge::is(0)),
                }
            },
        )
    }

    /// Like `study`, with the key at hand.
    #[inline(always)]
    fn ask(&mut self, cells: Bits<W>, key: Bits<W>, heap: u32) -> Answer<Knowledge> {
        debug_assert!(cells.len() > TINY, "tiny positions have no key");
        debug_assert_eq!(key.len(), cells.len(), "a key is an image of its position");
        let known = self.shared.table.get(key);
        if known.has(heap).is_some() { Ok(known) } else { self.work_out(cells, key, heap, known) }
    }

    /// Opens a question that the table cannot answer, and closes it however the search ends.
    fn work_out(
        &mut self,
        cells: Bits<W>,
        key: Bits<W>,
        heap: u32,
        known: Knowledge,
    ) -> Answer<Knowledge> {
        self.cpu.run(
            #[inline(always)]
            || {
                self.poll()?;
                let depth = self.path.len();
                let is_shared = self.is_shared(cells);
                let children_before = self.children.len();
                let queue_before = self.queue.len();
                if is_shared {
                    self.path.push((key, heap));
                    self.shared.mark_busy(key, heap);
                }

                let answer = self.expand(cells, key, heap, known);

                self.children.truncate(children_before);
                self.queue.truncate(queue_before);
                if is_shared {
                    self.path.truncate(depth);
                    self.shared.mark_idle(key, heap);
                }
                match answer {
                    Ok(learnt) => self.note(key, learnt),
                    // Another thread has answered this very question.
                    Err(Unwind(to)) if is_shared && to == depth => {
                        return self.ask(cells, key, heap);
                    }
                    Err(_) => {}
                }
                answer
            },
        )
    }

    #[inline(always)]
    fn is_shared(&self, cells: Bits<W>) -> bool {
        cells.len() >= self.share_from
    }

    #[inline(always)]
    fn note(&mut self, key: Bits<W>, knowledge: Knowledge) {
        self.new_entries += usize::from(self.shared.table.put(key, knowledge));
    }

    /// Now and then, looks for a reason to stop: another thread may have answered a question above.
    #[inline(always)]
    fn poll(&mut self) -> Answer<()> {
        if self.until_poll > 0 {
            self.until_poll -= 1;
            return Ok(());
        }
        self.until_poll = POLL_EVERY;
        if self.shared.should_halt(std::mem::take(&mut self.new_entries)) {
            return Err(HALT);
        }
        let is_answered =
            |&(key, heap): &(Bits<W>, u32)| self.shared.table.get(key).has(heap).is_some();
        match self.path.iter().position(is_answered) {
            Some(depth) => Err(Unwind(depth)),
            None => Ok(()),
        }
    }

    /// Seeks a cheap move to `heap`, and then rules out the nimbers from 0 to `heap` in turn, until
    /// one cannot be.
    #[inline(always)]
    fn expand(
        &mut self,
        cells: Bits<W>,
        key: Bits<W>,
        heap: u32,
        mut known: Knowledge,
    ) -> Answer<Knowledge> {
        let graph = self.shared.graph;
        if graph.is_crowded
            && cells.len() <= SMALL
            && let Some(learnt) = self.solve_small(cells, heap)
        {
            return Ok(learnt);
        }
        let first_child = self.children.len();
        known = known.and(self.list_children(cells, heap, |_, _| {}));
        let children = first_child..self.children.len();
        if known.has(heap).is_some() {
            return Ok(known);
        }
        if !known.rules_out_below(heap)
            && let Some(most_effort) = self.early_effort(cells, heap)
            && self.move_among(children.clone(), heap, most_effort, &mut known)?.is_some()
        {
            return Ok(known);
        }
        for nimber in 0..=heap {
            debug_assert!(nimber <= cells.len(), "a nimber is at most the number of moves");
            if known.has(nimber).is_some() {
                continue;
            }
            if self.move_among(children.clone(), nimber, ANY_EFFORT, &mut known)?.is_none() {
                return Ok(Knowledge::is(nimber));
            }
            if known.has(heap).is_some() {
                break;
            }
            if self.is_shared(cells) {
                // For the other threads, and for the next round.
                self.note(key, known);
            }
        }
        Ok(known)
    }

    #[inline(always)]
    fn list_children(
        &mut self,
        cells: Bits<W>,
        heap: u32,
        on_solved: impl FnMut(usize, u32),
    ) -> Knowledge {
        let Shared { graph, table, .. } = self.shared;
        children::list(self.cpu, graph, table, cells, heap, &mut self.children, on_solved)
    }

    /// The most effort that a child may need, to be asked about `heap` before the lower nimbers.
    #[inline(always)]
    fn early_effort(&self, cells: Bits<W>, heap: u32) -> Option<u32> {
        if heap == ANY {
            None
        } else if self.shared.graph.is_crowded {
            // Every child is much smaller, but few have a nimber above 1.
            (heap == 1).then_some(ANY_EFFORT)
        } else {
            Some(children::effort_of(cells.len() - MUCH_SMALLER) + CHEAP_HEAP)
        }
    }

    #[inline(always)]
    fn solve_small(&mut self, cells: Bits<W>, heap: u32) -> Option<Knowledge> {
        let all = self.small.load(self.cpu, cells, &self.shared.graph.closed);
        if heap == ANY {
            return self.small.nimber(self.cpu, all).map(Knowledge::is);
        }
        let has_it = self.small.has_nimber(self.cpu, all, heap)?;
        Some(if has_it { Knowledge::is(heap) } else { Knowledge::is_not(heap) })
    }

    /// The move to one of these children that has this nimber and needs at most this effort.
    /// Each nimber that a child is found to have is ruled out in `parent`.
    #[inline(always)]
    fn move_among(
        &mut self,
        children: Range<usize>,
        nimber: u32,
        most_effort: u32,
        parent: &mut Knowledge,
    ) -> Answer<Option<usize>> {
        let first = self.queue.len();
        let total = children.len();
        self.enqueue(children, nimber, most_effort);
        // A child is put off by queueing it again past `end`, and so at most once.
        let end = self.queue.len();

        let mut next = first;
        while next < self.queue.len() {
            let ticket = self.queue[next];
            let child = self.children[index_on(ticket)];
            // On a crowded board the first child often settles the question, so all help with it.
            let first_to_wait = first + usize::from(self.shared.graph.is_crowded);
            let may_wait = (first_to_wait..end).contains(&next) && self.is_shared(child.main);
            next += 1;

            let of_rest = self.nimber_of_sum(child.rest)?;
            let beside_main = child.solved ^ of_rest;
            let heap = nimber ^ beside_main;
            if may_wait && self.shared.is_busy(child.key, heap) {
                self.queue.push(ticket);
                continue;
            }
            let known = if child.main.is_empty() {
                Knowledge::is(0)
            } else {
                self.ask(child.main, child.key, heap)?
            };
            self.children[index_on(ticket)].learn(of_rest, known);
            if let Some(of_main) = known.nimber() {
                *parent = parent.and(Knowledge::is_not(of_main ^ beside_main));
                if of_main == heap {
                    self.queue.truncate(first);
                    return Ok(Some(child.cell()));
                }
            }
            let is_at_root = self.path.len() == 1;
            if is_at_root && self.is_shared(child.main) {
                let waiting = self.queue.len() - next;
                self.shared.report(total - waiting, total);
            }
        }
        self.queue.truncate(first);
        Ok(None)
    }

    /// Queues the children that may have this nimber, easiest first.
    #[inline(always)]
    fn enqueue(&mut self, children: Range<usize>, nimber: u32, most_effort: u32) {
        let first = self.queue.len();
        for index in children {
            let child = &self.children[index];
            let effort = child.effort(nimber);
            if effort <= most_effort && !child.is_known_to_lack(nimber) {
                self.queue.push(ticket(effort, index));
            }
        }
        self.queue[first..].sort_unstable();
    }
}
