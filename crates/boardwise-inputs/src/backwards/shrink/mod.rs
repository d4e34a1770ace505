//! Shrinks an input by editing its text. The edits are guesses, and the oracle passes over those
//! that the validator rejects.

mod lists;
mod sheet;
mod values;
mod vertices;

use std::ops::Range;
use std::rc::Rc;

use super::machine::{Sort, Trace};
use super::{Backwards, Machine};
use crate::shape::{Input, fingerprint};
use crate::shrink::{Oracle, Shrinker, Shrunk};
use crate::supply::Supply;
use lists::{Family, Way, counters, drop_letters, end_of_rows, families, guesses};
use sheet::{Change, Changes, Sheet};
use vertices::{Graph, labels};

/// An input with more values than this gets only the edits that take few runs.
const FEW_VALUES: usize = 200;

pub fn shrink<M: Machine>(
    backwards: &Backwards<M>,
    failing: Input,
    oracle: &mut dyn Oracle,
) -> Shrunk {
    /// Inputs that no edit of the failing one may lead to, of each kind.
    const SECOND_LOOKS: usize = 60;
    const MOST_TO_PROVE: usize = 400;
    let machine: &dyn Machine = &backwards.machine;
    let shrinker =
        Shrinker { space: machine, oracle, best: failing, is_stopped: false, was_unsure: false };
    let mut editor = Editor { shrinker, is_plain: false, sheet: None };
    editor.settle();
    if editor.shrinker.is_stopped || editor.shrinker.oracle.is_in_haste() {
        return Shrunk { input: editor.shrinker.best, is_smallest: false };
    }

    let all = backwards.all(MOST_TO_PROVE);
    let is_all = all.is_some();
    let mut others = all.unwrap_or_else(|| {
        // A failure that is still long is worth a longer search for another.
        let looks = SECOND_LOOKS * if editor.shrinker.best.size.count > 15 { 8 } else { 1 };
        backwards.tiny().take(SECOND_LOOKS).chain(backwards.small(1).take(looks)).collect()
    });
    others.sort_by(|one, other| one.size.cmp(&other.size));
    others.dedup_by(|one, other| one.text() == other.text());
    editor.shrinker.was_unsure = false;
    if editor.shrinker.try_inputs(others) && !is_all {
        editor.settle();
    }
    let Shrinker { best, is_stopped, was_unsure, .. } = editor.shrinker;
    Shrunk { input: best, is_smallest: is_all && !is_stopped && !was_unsure }
}

struct Editor<'a, 'b> {
    shrinker: Shrinker<'a, dyn Machine + 'b>,
    /// Whether the text is taken word by word, whatever the validator reads at once.
    is_plain: bool,
    /// That of the best input, with its fingerprint.
    sheet: Option<(u64, Rc<Sheet>)>,
}

/// Some items of an input, of which a range can be taken out or made plain, in several ways.
struct Cut<'a> {
    items: usize,
    widest: usize,
    ways: usize,
    changes: Box<dyn Fn(Range<usize>, usize) -> Option<Changes> + 'a>,
}

/// Ranges of ever fewer items, from the end first. Among many items, only some of the wider ones.
fn ranges(items: usize, widest: usize) -> impl Iterator<Item = Range<usize>> {
    let (most, narrowest) =
        if items > 10 * FEW_VALUES { (4, items / 64) } else { (FEW_VALUES / 4, 1) };
    let widths = std::iter::successors(Some(widest), move |width| {
        Some(width.div_ceil(2).min(width.checked_sub(1)?))
    });
    widths.take_while(move |&width| width >= narrowest.min(widest).max(1)).flat_map(move |width| {
        let places = items.div_ceil(width).min(most);
        let step = move |place: usize| (items - width) * place / (places - 1).max(1);
        (0..places).map(move |place| items - width - step(place)..items - step(place))
    })
}

impl Editor<'_, '_> {
    fn sheet(&mut self) -> Rc<Sheet> {
        let text = self.shrinker.best.text();
        let key = fingerprint(text) ^ u64::from(self.is_plain);
        if self.sheet.as_ref().is_none_or(|(known, _)| *known != key) {
            self.sheet = None;
            let is_whole = |trace: &Trace| {
                trace.is_accepted
                    && trace
                        .reads
                        .iter()
                        .all(|read| text.get(read.start as usize..read.end as usize).is_some())
            };
            let trace =
                (!self.is_plain).then(|| self.shrinker.space.read(text.as_bytes())).flatten();
            let sheet = trace
                .filter(is_whole)
                .map_or_else(|| Sheet::plain(text), |trace| Sheet::traced(text, trace));
            self.sheet = Some((key, sheet.into()));
        }
        self.sheet.as_ref().expect("it has just been made").1.clone()
    }

    /// Runs the passes, the cheapest first, until none gains.
    fn settle(&mut self) {
        let tiers: [fn(&mut Self); 6] = [
            Self::drop_counted,
            Self::drop_uncounted,
            Self::simplify_lists,
            Self::lower_values,
            Self::reorder,
            Self::look_into_lines,
        ];
        /// Rounds that only lower values.
        const MOST_LOWERINGS: usize = 8;
        let (mut tier, mut lowerings) = (0, 0);
        while tier < tiers.len() - usize::from(self.is_plain) && !self.shrinker.is_stopped {
            let (count, sum) = (self.shrinker.best.size.count, self.shrinker.best.size.sum);
            tiers[tier](self);
            let size = &self.shrinker.best.size;
            lowerings += usize::from(size.count == count && size.sum < sum);
            let has_gained = size.count < count || size.sum < sum && lowerings <= MOST_LOWERINGS;
            tier = if has_gained { 0 } else { tier + 1 };
        }
    }

    fn look_into_lines(&mut self) {
        let sheet = self.sheet();
        if (0..sheet.reads.len()).any(|place| sheet.word(place).contains(' ')) {
            self.is_plain = true;
            self.settle();
            self.is_plain = false;
        }
    }

    /// Keeps the first of the edits that still fails, and gives its tag.
    fn first_of<T>(
        &mut self,
        sheet: &Sheet,
        edits: impl Iterator<Item = (T, Changes)>,
    ) -> Option<T> {
        let mut tags = Vec::new();
        let inputs = edits.filter_map(|(tag, changes)| {
            let input = sheet.with(&changes);
            let key = fingerprint(input.text());
            let is_new = tags.iter().all(|(known, _)| *known != key);
            tags.push((key, tag));
            is_new.then_some(input)
        });
        self.shrinker.try_inputs(inputs).then_some(())?;
        let kept = fingerprint(self.shrinker.best.text());
        tags.into_iter().find(|(key, _)| *key == kept).map(|(_, tag)| tag)
    }

    /// Cuts for as long as that gains. Among many items, it keeps to the way that worked.
    fn cut(&mut self, plan: impl for<'s> Fn(&'s Sheet) -> Option<Cut<'s>>) {
        let (mut widest, mut proven) = (usize::MAX, None);
        while !self.shrinker.is_stopped {
            let sheet = self.sheet();
            let Some(cut) = plan(&sheet) else { return };
            let ways = proven
                .filter(|&(_, ways)| ways == cut.ways && cut.items > FEW_VALUES / 4)
                .map_or(0..cut.ways, |(way, _)| way..way + 1);
            let edits = ranges(cut.items, cut.widest.min(widest)).flat_map(|range| {
                let cut = &cut;
                ways.clone().filter_map(move |way| {
                    Some(((range.len(), way), (cut.changes)(range.clone(), way)?))
                })
            });
            let Some((width, way)) = self.first_of(&sheet, edits) else { return };
            (widest, proven) = (2 * width, Some((way, cut.ways)));
        }
    }

    fn drop_counted(&mut self) {
        let mut next = 0;
        while let Some(counter) = counters(&self.sheet()).into_iter().find(|&place| place >= next) {
            self.cut(|sheet| vertices_of(sheet, counter));
            self.cut(|sheet| items_of(sheet, counter));
            next = counter + 1;
        }
    }

    /// Test cases that end at a mark, lines that end with the file, and letters.
    fn drop_uncounted(&mut self) {
        self.cut(|sheet| {
            let first = sheet.reads.first()?.spot;
            let mut starts: Vec<usize> = sheet
                .lines
                .iter()
                .map(|line| line.start)
                .filter(|&start| sheet.reads[start].spot == first)
                .collect();
            starts.push(end_of_rows(sheet, &starts, sheet.reads.len()));
            uncounted(sheet, Way::Rows, starts)
        });
        if self.sheet().reads.len() <= FEW_VALUES {
            self.cut(|sheet| {
                uncounted(
                    sheet,
                    Way::Rows,
                    sheet.lines.iter().map(|line| line.start).chain([sheet.reads.len()]).collect(),
                )
            });
        }
        if self.sheet().lines.len() <= 2 {
            self.cut(|sheet| {
                uncounted(
                    sheet,
                    Way::Columns,
                    sheet.lines.last()?.clone().chain([sheet.reads.len()]).collect(),
                )
            });
        }
        const MOST_WORDS: usize = 20;
        let sheet = self.sheet();
        let is_word = |place: &usize| {
            sheet.reads[*place].sort != Sort::Integer && sheet.word(*place).is_ascii()
        };
        let columns = sheet
            .columns()
            .into_iter()
            .filter(|column| column.len() > 1 && column.iter().all(is_word));
        let words: Vec<usize> = (0..sheet.reads.len()).filter(is_word).take(MOST_WORDS).collect();
        for group in columns.chain([words.clone()]).chain(words.into_iter().map(|word| vec![word]))
        {
            self.cut(|sheet| letters_of(sheet, group.clone()));
        }
    }
}

fn uncounted(sheet: &Sheet, way: Way, starts: Vec<usize>) -> Option<Cut<'_>> {
    let (items, family) = (starts.len() - 1, Family { way, is_exact: true, lists: vec![starts] });
    let changes = move |range, _| {
        let mut changes = sheet.unchanged();
        family.drop(sheet, &range, &mut changes);
        Some(changes)
    };
    (items > 1).then(|| Cut { items, widest: items - 1, ways: 1, changes: Box::new(changes) })
}

/// The same letters of each of these words.
fn letters_of(sheet: &Sheet, words: Vec<usize>) -> Option<Cut<'_>> {
    let length = |&place: &usize| {
        sheet
            .reads
            .get(place)
            .and_then(|_| Some(sheet.word(place)).filter(|word| word.is_ascii()))
            .map(str::len)
    };
    let items = words.iter().map(length).min()??;
    let changes = move |range: Range<usize>, _| {
        let mut changes = sheet.unchanged();
        words.iter().for_each(|&place| drop_letters(sheet, place, range.clone(), &mut changes));
        Some(changes)
    };
    Some(Cut { items, widest: items.checked_sub(1)?, ways: 1, changes: Box::new(changes) })
}

/// By how much a count can be lowered, if it is still one.
fn slack(sheet: &Sheet, counter: usize) -> Option<usize> {
    let read = sheet.reads.get(counter).filter(|read| read.sort == Sort::Integer)?;
    usize::try_from(read.value - read.low.max(0)).ok().filter(|&slack| slack > 0 && read.value > 0)
}

fn vertices_of(sheet: &Sheet, counter: usize) -> Option<Cut<'_>> {
    let (slack, graph) = (slack(sheet, counter)?, Graph::of(sheet, counter)?);
    let items = graph.spare();
    let changes = move |range, way| Some(graph.without(range, way == 0));
    Some(Cut { items, widest: slack.min(items), ways: 2, changes: Box::new(changes) })
}

fn items_of(sheet: &Sheet, counter: usize) -> Option<Cut<'_>> {
    let (widest, count) = (slack(sheet, counter)?, sheet.reads[counter].value);
    let (families, labels) = (families(sheet, counter), labels(sheet, counter));
    let guesses = Some(guesses(&families)).filter(|guesses| !guesses.is_empty())?;
    // The labels stay, or move down past the gap, or are ranked.
    let namings = if labels.is_empty() { 1 } else { 3 };
    let ways = guesses.len() * namings;
    // Where N and K are equal, the labels may be those of the other.
    let header = sheet.lines.iter().find(|line| line.contains(&counter))?.end;
    let has_twin =
        sheet.reads[..header].iter().rev().take(4).filter(|own| own.value == count).count() > 1;
    let changes = move |range: Range<usize>, way: usize| {
        let (mut changes, width) = (sheet.unchanged(), range.len() as i64);
        guesses[way / namings]
            .iter()
            .for_each(|&family| families[family].drop(sheet, &range, &mut changes));
        changes[counter] = Change::Number(count - width);
        let kept: Vec<usize> =
            labels.iter().copied().filter(|&place| changes[place] == Change::Keep).collect();
        match way % namings {
            0 => kept
                .iter()
                .all(|&place| {
                    has_twin || sheet.reads[place].value <= sheet.reads[place].high - width
                })
                .then_some(())?,
            1 => kept.iter().for_each(|&place| {
                let read = &sheet.reads[place];
                let gap = range.start as i64 + 1 - (count - read.high);
                let moved =
                    if read.value < gap { read.value } else { (read.value - width).max(gap - 1) };
                changes[place] = Change::Number(moved.max(sheet.least(place).min(1)));
            }),
            _ => values::rank(sheet, &kept, &mut changes),
        }
        Some(changes)
    };
    Some(Cut { items: count as usize, widest, ways, changes: Box::new(changes) })
}
