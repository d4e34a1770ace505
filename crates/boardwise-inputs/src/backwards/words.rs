//! Draws texts. Where a pattern says little, they come from the validator's literals and from
//! the texts that it has accepted.

use super::commands::Commands;
use super::drawer::Drawer;
use super::form::{Form, Piece};
use super::large::Part;
use super::marks::Mark;
use super::spelling::{self, Position};
use crate::generate::Interval;
use crate::generate::habit::{Pattern, Spread, below, one_in, one_of, shuffle, within};
use crate::large::Motif;
use crate::shape::fingerprint;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Letters,
    Brackets,
    Numeral,
    /// A literal.
    Quote,
    /// Several literals and numerals, end to end or with spaces.
    Phrase,
    /// One that was valid here, perhaps with a letter changed.
    Known,
    /// One that was valid here, as the recipe's pattern has it.
    Command,
    /// One from an earlier list of this input.
    Echo,
}

/// How the texts at one spot are drawn.
#[derive(Clone)]
pub struct Manner {
    style: Style,
    /// The commonest first, and more than once.
    letters: Vec<u8>,
    /// Those that may replace one which breaks a law.
    spare: Vec<u8>,
    /// Whether each is as long as some earlier number says, or as the one before it.
    like: Option<usize>,
    commands: Commands,
}

impl Manner {
    pub fn is_command(&self) -> bool {
        self.style == Style::Command
    }
}

impl Drawer<'_> {
    pub fn text(&mut self, place: usize, form: &Form, is_line: bool) -> Option<Vec<u8>> {
        const TRIES: usize = 12;
        let mut fitting = None;
        for again in 0..TRIES {
            if again == 1 {
                // A pattern that repeats a word is given up where words must differ.
                let column = &mut self.columns[place];
                column.part = if column.part == Part::Single {
                    Part::Single
                } else {
                    Part::List(Motif::Random)
                };
                column.list.coming.clear();
            }
            let manner = match self.columns[place].manner.take() {
                Some(manner) if again < 2 => manner,
                None => self
                    .as_commands(place, form)
                    .unwrap_or_else(|| self.manner(place, form, is_line)),
                Some(_) => self.manner(place, form, is_line),
            };
            let is_last_resort = again + 1 == TRIES && fitting.is_none();
            let text = match if is_last_resort { Style::Letters } else { manner.style } {
                Style::Letters => self.letters(place, form, &manner, is_line),
                Style::Brackets => Some(self.brackets(place, form, &manner)),
                Style::Numeral => self.numerals(1).pop(),
                Style::Quote => self.quote(form),
                Style::Phrase => Some(self.phrase(is_line)),
                Style::Echo => self.echo(place),
                Style::Known => self.known(place, &manner),
                Style::Command => self.command(place, &manner.commands),
            };
            let column = &mut self.columns[place];
            column.tally.missed +=
                if matches!(manner.style, Style::Letters | Style::Command) { 0 } else { 3 };
            let is_command = manner.is_command();
            column.manner = Some(manner);
            let is_whole = |text: &Vec<u8>| is_line || !text.is_empty() && !text.contains(&b' ');
            let Some(text) = text.filter(|text| form.matches(text) && is_whole(text)) else {
                continue;
            };
            let length = text.len() as i128;
            let is_lawful = !self.columns[place].list.seen.contains(&fingerprint(&text))
                && self.lawful_span(place, Interval::at_least(0)).contains(length)
                && self.keeps_apart(place, length);
            fitting = Some(text);
            if is_lawful || is_command || length > 1000 && again > 0 {
                break;
            }
        }
        fitting
    }

    fn as_commands(&self, place: usize, form: &Form) -> Option<Manner> {
        self.aim.recipe?;
        let commands = self.lore.commands(self.columns[place].spot, form)?;
        Some(Manner {
            style: Style::Command,
            letters: Vec::new(),
            spare: Vec::new(),
            like: None,
            commands,
        })
    }

    fn command(&mut self, place: usize, commands: &Commands) -> Option<Vec<u8>> {
        let Part::List(motif) = self.columns[place].part else { return None };
        let [_, rows] = self.sides(place);
        let groups = Vec::from_iter(0..commands.len() as i128);
        let group = self.next_row(place, motif, &groups, [rows, 1]).next()?;
        let group = &commands[group];
        Some(group[below(self.random, group.len())].clone())
    }

    fn manner(&mut self, place: usize, form: &Form, is_line: bool) -> Manner {
        let (laws, literals) = (&self.columns[place].laws, &self.lore.literals);
        let mut letters = form.letters(is_line);
        let has_brackets = letters.contains(&b'(')
            && letters.contains(&b')')
            && (!form.is_loose() || literals.letters.contains(&b'('));
        let style = match below(self.random, 12) {
            _ if laws.contains(&Mark::Unquoted) => Style::Quote,
            0..6 if laws.contains(&Mark::NoNumeral) => Style::Numeral,
            turn if (turn < 8 || self.aim.recipe.is_some())
                && laws.contains(&Mark::Novel)
                && !laws.contains(&Mark::NoNumeral) =>
            {
                Style::Echo
            }
            _ if self.aim.recipe.is_some()
                && !has_brackets
                && !(form.is_loose() && self.aim.size <= 100) =>
            {
                Style::Letters
            }
            6..10 if has_brackets => Style::Brackets,
            10 if self.columns[..place].iter().any(|own| own.list.texts.len() > 1) => Style::Echo,
            0..6 if form.is_loose() => {
                one_of(self.random, &[Style::Numeral, Style::Quote, Style::Phrase, Style::Known])
            }
            0 => Style::Numeral,
            1 => one_of(self.random, &[Style::Quote, Style::Phrase]),
            2 => Style::Known,
            _ => Style::Letters,
        };

        let narrow = |letters: &mut Vec<u8>, is_kept: &dyn Fn(&u8) -> bool| {
            if letters.iter().any(is_kept) {
                letters.retain(is_kept);
            }
        };
        let forbids = |law: fn(i64) -> Mark, letter: &u8| laws.contains(&law((*letter).into()));
        // A letter that must stand exactly once is put in when the attempt is mended.
        let is_scarce =
            |own: &u8| forbids(Mark::HasMany, own) && !laws.contains(&Mark::RepeatedLetter);
        narrow(&mut letters, &|own| !(forbids(Mark::Has, own) || is_scarce(own)));
        let spare = letters.clone();
        narrow(&mut letters, &|&own| !laws.contains(&spelling::mark_of(Position::Inside, own)));
        if form.is_loose() {
            let is_quoted = |own: &u8| literals.letters.contains(own);
            let classes: [&dyn Fn(&u8) -> bool; 6] = [
                &u8::is_ascii_lowercase,
                &u8::is_ascii_uppercase,
                &u8::is_ascii_digit,
                &is_quoted,
                &is_quoted,
                &|_| true,
            ];
            let turn = self.aim.recipe.map_or_else(|| self.random.usize(..), |_| self.alphabet);
            narrow(&mut letters, classes[turn % classes.len()]);
        }
        if !(letters.is_empty() || self.aim.recipe.is_some()) {
            if letters.len() < 6 || self.random.bool() {
                shuffle(self.random, &mut letters);
            }
            letters.truncate(one_of(self.random, &[2, 2, 3, 5, 99, 99]));
            let more = letters.len() * one_of(self.random, &[0, 0, 0, 1, 3]);
            letters.extend(vec![letters[0]; more]);
        }
        let like = one_in(self.random, 3).then(|| below(self.random, place + 1));
        Manner { style, letters, spare, like, commands: Commands::new() }
    }

    fn text_length(&mut self, place: usize, allowed: Interval, manner: &Manner) -> usize {
        const SHORT: i128 = 20;
        let span = self.lawful_span(place, allowed);
        let rows = self.length(place).unwrap_or(1) as i128;
        let lists = if rows > 1 && self.aim.recipe.is_some() { self.lore.text_lists() } else { 1 };
        let size = self.aim.size.min(self.aim.most as i128 / 2 / rows / lists.max(1) as i128);
        let like = manner.like.and_then(|other| self.columns[other].list.last).map(i128::from);
        if let Some(recipe) = &self.aim.recipe {
            let divisor = if rows > 1 { i128::from(recipe.divisor) } else { 1 };
            let length = self.scaled(span.high.min(size) * divisor, recipe).min(size);
            let is_later = self.columns[..place].iter().any(|own| own.manner.is_some());
            return span.clamp(recipe.tapered(length, is_later)).min(self.aim.most as i128 + 1)
                as usize;
        }
        let length = match like.filter(|like| span.contains(*like) && *like <= 4 * size) {
            Some(like) => like,
            None if span.high <= SHORT && one_in(self.random, 4) => within(self.random, span),
            None => {
                within(self.random, Interval::new(span.low, span.clamp(span.low + size + size / 2)))
            }
        };
        span.clamp(length).min(self.aim.most as i128 + 1) as usize
    }

    fn letters(
        &mut self,
        place: usize,
        form: &Form,
        manner: &Manner,
        is_line: bool,
    ) -> Option<Vec<u8>> {
        let pieces = form.0.get(below(self.random, form.0.len().max(1)))?;
        let total = |of: fn(&Piece) -> usize| pieces.iter().map(|piece| of(piece) as i128).sum();
        let (least, most) = (total(|piece| piece.least), total(|piece| piece.most));
        let length = self.text_length(place, Interval::new(least, most), manner);
        let (mut text, mut spare) = (Vec::new(), length.checked_sub(least as usize)?);
        for (number, piece) in pieces.iter().enumerate() {
            let room = (piece.most - piece.least).min(spare);
            let more = if number + 1 == pieces.len() { room } else { below(self.random, room + 1) };
            spare -= more;
            let mut options: Vec<u8> =
                manner.letters.iter().copied().filter(|own| piece.has(*own)).collect();
            if options.is_empty() {
                options = Some(piece.drawable(is_line)).filter(|all| !all.is_empty())?;
            }
            if let Part::List(motif) = self.columns[place].part {
                // A pattern of spaces cannot be seen.
                if motif != Motif::Random && options.len() > 2 {
                    options.retain(|&own| own != b' ');
                }
                let sides = [self.length(place).unwrap_or(1), piece.least + more];
                let codes = Vec::from_iter(options.iter().copied().map(i128::from));
                text.extend(self.next_row(place, motif, &codes, sides).map(|own| options[own]));
                continue;
            }
            let mut run: Vec<i128> =
                (0..piece.least + more).map(|_| one_of(self.random, &options).into()).collect();
            let pattern = self.columns[place].pattern;
            if !run.is_empty() && pattern != Pattern::Quotes {
                let earlier = self.earlier_text.iter().filter(|own| piece.has(**own));
                let earlier: Vec<i128> = earlier.map(|&own| own.into()).collect();
                pattern.apply(self.random, &mut run, &earlier);
            }
            text.extend(run.into_iter().map(|letter| letter as u8));
        }
        // Where each piece has its own letters, the pattern has settled their places.
        if pieces.len() == 1 {
            spelling::respell(self.random, &mut text, &manner.spare, &self.columns[place].laws);
        }
        Some(text)
    }

    /// Balanced, of the kinds that the pattern has.
    fn brackets(&mut self, place: usize, form: &Form, manner: &Manner) -> Vec<u8> {
        let letters =
            if form.is_loose() { self.lore.literals.letters.clone() } else { form.letters(false) };
        let kinds: Vec<&[u8; 2]> = [b"()", b"[]", b"{}"]
            .into_iter()
            .filter(|kind| *kind == b"()" || letters.contains(&kind[0]))
            .collect();
        let most = form.0.iter().flatten().map(|piece| piece.most as i128).sum();
        let length =
            self.text_length(place, Interval::new(form.least_length() as i128, most), manner);
        let (mut text, mut closing, mut left) = (Vec::new(), Vec::new(), (length / 2).max(1));
        while left > 0 || !closing.is_empty() {
            if left > 0 && (closing.is_empty() || self.random.bool()) {
                let kind = one_of(self.random, &kinds);
                text.push(kind[0]);
                closing.push(kind[1]);
                left -= 1;
            } else {
                text.extend(closing.pop());
            }
        }
        text
    }

    fn numerals(&mut self, count: usize) -> Vec<Vec<u8>> {
        let numbers = &self.lore.literals.numbers;
        let most = match numbers.is_empty() || self.random.bool() {
            true => one_of(self.random, &[self.aim.size, 9, 1000, 1_000_000_000, i64::MAX.into()]),
            false => one_of(self.random, numbers),
        };
        let span = Interval::new(if one_in(self.random, 8) { -most } else { 0 }, most);
        let spread = Spread::random(self.random, self.aim.size);
        (0..count)
            .map(|_| spread.draw(self.random, span, &self.related).to_string().into())
            .collect()
    }

    fn quote(&mut self, form: &Form) -> Option<Vec<u8>> {
        let words: Vec<&Vec<u8>> =
            self.lore.literals.words.iter().filter(|word| form.matches(word)).collect();
        (!words.is_empty()).then(|| one_of(self.random, &words).clone())
    }

    fn phrase(&mut self, is_line: bool) -> Vec<u8> {
        let words = &self.lore.literals.words;
        // A line of numbers alone is a list.
        let is_list = is_line && (words.is_empty() || self.random.bool());
        let count = match is_list {
            true => 1 + below(self.random, self.aim.size.min(100_000) as usize),
            false => 2 + below(self.random, 3),
        };
        let numerals = self.numerals(count);
        let part = |numeral| match is_list || words.is_empty() || one_in(self.random, 3) {
            true => numeral,
            false => words[below(self.random, words.len())].clone(),
        };
        let parts: Vec<Vec<u8>> = numerals.into_iter().map(part).collect();
        parts.join(if is_list || is_line && !one_in(self.random, 3) { &b" "[..] } else { b"" })
    }

    fn echo(&mut self, place: usize) -> Option<Vec<u8>> {
        // Those past the end of a list were foreseen in vain.
        let written =
            |own: usize| self.columns[own].list.texts.len().min(self.length(own).unwrap_or(1));
        let (earlier, count) = (0..place).map(|own| (own, written(own))).find(|own| own.1 > 0)?;
        self.columns[place].part = Part::List(Motif::Random);
        Some(self.columns[earlier].list.texts[below(self.random, count)].clone())
    }

    fn known(&mut self, place: usize, manner: &Manner) -> Option<Vec<u8>> {
        let trace = self.lore.valid.get(below(self.random, self.lore.valid.len().max(1)))?;
        let reads: Vec<_> =
            trace.reads.iter().filter(|read| read.spot == self.columns[place].spot).collect();
        let mut text = trace.text_of(reads.get(below(self.random, reads.len().max(1)))?).to_vec();
        if self.random.bool() {
            change_letter(self.random, &mut text, &manner.letters);
        }
        Some(text)
    }
}

/// Replaces, swaps, adds or removes one letter. A digit stays a digit.
pub fn change_letter(random: &mut fastrand::Rng, text: &mut Vec<u8>, letters: &[u8]) {
    if text.is_empty() || letters.is_empty() {
        return;
    }
    let [at, other] = [(); 2].map(|()| below(random, text.len()));
    match below(random, 8) {
        0 => text.swap(at, other),
        1 => text.insert(at, text[other]),
        2 => drop(text.remove(at)),
        3 => text[at] = text[other],
        _ if text[at].is_ascii_digit() && letters.len() > 10 => text[at] = random.u8(b'0'..=b'9'),
        _ => text[at] = one_of(random, letters),
    }
}
