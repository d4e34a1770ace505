//! Brackets that match.

const PAIRS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

pub fn is_bracket(code: i128) -> bool {
    PAIRS.iter().any(|&(open, close)| code == open as i128 || code == close as i128)
}

/// The closing brackets that are still due, the next one last.
#[derive(Default)]
pub struct Due(Vec<i128>);

impl Due {
    /// How many are due after this letter. `None` if it closes what is not open.
    pub fn count_after(&self, code: i128) -> Option<usize> {
        match (closer(code), is_bracket(code)) {
            (Some(_), _) => Some(self.0.len() + 1),
            (None, true) => (self.0.last() == Some(&code)).then(|| self.0.len() - 1),
            (None, false) => Some(self.0.len()),
        }
    }

    /// Says whether the letter may stand here.
    pub fn take(&mut self, code: i128) -> bool {
        let Some(count) = self.count_after(code) else { return false };
        self.0.extend(closer(code));
        self.0.truncate(count);
        true
    }
}

fn closer(code: i128) -> Option<i128> {
    PAIRS.iter().find(|(open, _)| *open as i128 == code).map(|(_, close)| *close as i128)
}

pub fn are_balanced(mut letters: impl Iterator<Item = i128>) -> bool {
    let mut due = Due::default();
    letters.all(|code| due.take(code)) && due.0.is_empty()
}
