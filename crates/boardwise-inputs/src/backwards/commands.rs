//! Commands such as `push 3` and `pop`, which a large input arranges by a pattern as it does numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::form::Form;
use super::lore::Lore;
use super::machine::Spot;

/// The texts that are valid at a spot, in groups that start with the same word.
pub type Commands = Vec<Vec<Vec<u8>>>;

impl Lore {
    /// `None` unless each text there starts with one of a few words that the validator names.
    pub fn commands(&self, spot: Spot, form: &Form) -> Option<Commands> {
        let commands = match form.is_loose() {
            true => self.commands_seen(spot)?,
            false => form.words()?.into_iter().map(|word| vec![word]).collect(),
        };
        (commands.len() > 1 && self.is_list(spot)).then_some(commands)
    }

    fn commands_seen(&self, spot: Spot) -> Option<Commands> {
        let mut groups: BTreeMap<&[u8], BTreeSet<&[u8]>> = BTreeMap::new();
        for trace in &self.valid {
            for read in trace.reads.iter().filter(|read| read.spot == spot) {
                let text = trace.text_of(read);
                let word = text.split(|&letter| letter == b' ').next().expect("a text has a start");
                self.literals.words.iter().find(|own| *own == word)?;
                groups.entry(word).or_default().insert(text);
            }
        }
        let owned = |texts: BTreeSet<&[u8]>| texts.into_iter().map(Vec::from).collect();
        Some(groups.into_values().map(owned).collect())
    }
}
