//! Sequences and tables as people have them. Where two readings are possible, it says so.

mod fault;
mod layout;
mod rows;

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::Values;
use fault::Result;
pub use fault::{Fault, Flaw};
use layout::layout;
use rows::{is_grouped, is_number, rows, too_many};

const MOST_VALUES: usize = 250_000;
const MOST_DIGITS: usize = 100_000;

fn number(text: &str) -> std::result::Result<IBig, Flaw> {
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
    let digits = if is_grouped(whole) { whole.replace(',', "") } else { whole.to_owned() };
    let magnitude = digits.strip_prefix(['-', '+']).unwrap_or(&digits);
    if digits.len() > MOST_DIGITS {
        Err(Flaw::ManyDigits { most: MOST_DIGITS })
    } else if magnitude.len() == 3 && magnitude.starts_with('0') {
        Err(Flaw::DigitGroup(text.into()))
    } else if text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok() {
        Err(Flaw::Rounded(text.into()))
    } else {
        digits
            .parse()
            .ok()
            .filter(|_| magnitude.bytes().all(|byte| byte.is_ascii_digit()))
            .ok_or_else(|| Flaw::NotWhole(text.into()))
    }
}

impl Values {
    /// Reads a list, an OEIS b-file, rows of `n,value` or `n,m,value`, or a grid with headings.
    /// A plain list starts at index `offset`, or 1.
    ///
    /// # Errors
    /// Names the line of a value that is malformed, rounded, repeated or ambiguous.
    pub fn read(text: &str, offset: Option<i64>) -> crate::Result<Self> {
        Ok(Self::try_read(text, offset)?)
    }

    #[doc(hidden)]
    pub fn try_read(text: &str, offset: Option<i64>) -> Result<Self> {
        let rows = rows(text)?;
        let (mut entries, indices) = layout(&rows, offset.unwrap_or(1))?;
        entries.retain(|(_, _, text)| !text.is_empty());
        if entries.len() > MOST_VALUES {
            return Err(too_many());
        } else if indices > 0 && offset.is_some() {
            return Err(Fault::NeedlessOffset);
        }
        let are_words = !entries.iter().any(|(_, _, text)| is_number(text));
        let (mut cells, mut words) = (BTreeMap::new(), BTreeMap::new());
        for (line, at, text) in entries {
            let fresh = words.len();
            let value = if are_words {
                IBig::from(*words.entry(text).or_insert(fresh))
            } else {
                number(text).map_err(|flaw| Fault::Line(line, flaw))?
            };
            if cells.insert(at, value.clone()).is_some_and(|earlier| earlier != value) {
                return Err(Fault::Line(line, Flaw::SecondValue(at[..indices.max(1)].to_vec())));
            }
        }
        if cells.is_empty() {
            return Err(Fault::NoValues);
        }
        let mut words: Vec<(&str, usize)> = words.into_iter().collect();
        words.sort_by_key(|&(_, index)| index);
        Ok(Self {
            cells,
            is_table: indices == 2,
            words: words.into_iter().map(|(word, _)| word.into()).collect(),
        })
    }
}
