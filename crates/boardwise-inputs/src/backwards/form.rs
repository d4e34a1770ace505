//! testlib's patterns, such as `[a-z]{1,9}` and `YES|NO`.
//!
//! They are greedy and never go back, spaces in them mean nothing, and a group can only come last.

/// A run of letters from one class.
#[derive(Clone, Debug)]
pub struct Piece {
    /// In order.
    letters: Vec<u8>,
    pub least: usize,
    pub most: usize,
}

/// The alternatives of a pattern. One that is malformed has none.
#[derive(Clone, Debug)]
pub struct Form(pub Vec<Vec<Piece>>);

/// A byte, and whether a backslash made it an ordinary one.
type Sign = (u8, bool);

/// Whether a text matches one of testlib's patterns.
pub fn matches_pattern(pattern: &[u8], text: &[u8]) -> bool {
    Form::of(pattern).matches(text)
}

impl Form {
    pub fn of(pattern: &[u8]) -> Self {
        let (mut bytes, mut signs) = (pattern.iter().copied(), Vec::new());
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' => signs.extend(bytes.next().map(|escaped| (escaped, true))),
                b' ' => {}
                _ => signs.push((byte, false)),
            }
        }
        Self(alternatives(&mut signs.as_slice(), 0).unwrap_or_default())
    }

    pub fn matches(&self, text: &[u8]) -> bool {
        let rest_after = |rest: &[u8], piece: &Piece| {
            let fitting = rest.iter().take(piece.most).take_while(|own| piece.has(**own)).count();
            (fitting >= piece.least).then_some(fitting)
        };
        self.0.iter().any(|pieces| {
            pieces.iter().try_fold(0, |at, piece| Some(at + rest_after(&text[at..], piece)?))
                == Some(text.len())
        })
    }

    pub fn least_length(&self) -> usize {
        let lengths = self.0.iter().map(|pieces| pieces.iter().map(|piece| piece.least).sum());
        lengths.min().unwrap_or(0)
    }

    /// Whether it lets nearly any letter through, so that the validator's own code must choose.
    pub fn is_loose(&self) -> bool {
        self.0.iter().flatten().any(|piece| piece.letters.len() > 80)
    }

    /// Its words, if it is a choice among fixed ones, as `push|pop` is.
    pub fn words(&self) -> Option<Vec<Vec<u8>>> {
        let letter = |piece: &Piece| match (&piece.letters[..], piece.least, piece.most) {
            (&[letter], 1, 1) => Some(letter),
            _ => None,
        };
        self.0.iter().map(|pieces| pieces.iter().map(letter).collect()).collect()
    }

    /// The letters of all its pieces.
    pub fn letters(&self, may_have_spaces: bool) -> Vec<u8> {
        let mut letters: Vec<u8> =
            self.0.iter().flatten().flat_map(|piece| piece.drawable(may_have_spaces)).collect();
        letters.sort_unstable();
        letters.dedup();
        letters
    }
}

impl Piece {
    pub fn has(&self, letter: u8) -> bool {
        self.letters.binary_search(&letter).is_ok()
    }

    /// Those that a person can read. A lone letter may be a byte of a longer one.
    pub fn drawable(&self, may_have_spaces: bool) -> Vec<u8> {
        let is_fit = |letter: &u8| {
            letter.is_ascii_graphic()
                || may_have_spaces && *letter == b' '
                || self.letters.len() == 1
        };
        self.letters.iter().copied().filter(is_fit).collect()
    }
}

fn eat(signs: &mut &[Sign], command: u8) -> bool {
    let is_there = signs.first() == Some(&(command, false));
    *signs = &signs[usize::from(is_there)..];
    is_there
}

fn alternatives(signs: &mut &[Sign], depth: usize) -> Option<Vec<Vec<Piece>>> {
    const DEEPEST: usize = 50;
    let (mut all, mut pieces) = (Vec::new(), Vec::new());
    loop {
        let is_group = depth < DEEPEST && is_last_group(signs, depth) && eat(signs, b'(');
        let is_end = match signs.first() {
            None | Some((b'|', false)) => true,
            next => depth > 0 && next == Some(&(b')', false)),
        };
        if !is_group && !is_end {
            pieces.push(piece(signs)?);
            continue;
        }
        let tails = if is_group { alternatives(signs, depth + 1)? } else { vec![Vec::new()] };
        if is_group {
            eat(signs, b')');
        }
        all.extend(tails.into_iter().map(|tail| [pieces.clone(), tail].concat()));
        pieces.clear();
        if !eat(signs, b'|') {
            return Some(all);
        }
    }
}

/// Anywhere else, a bracket is a letter.
fn is_last_group(signs: &[Sign], depth: usize) -> bool {
    if signs.first() != Some(&(b'(', false)) {
        return false;
    }
    let mut open = 0;
    let close = signs.iter().position(|sign| {
        open += i32::from(*sign == (b'(', false)) - i32::from(*sign == (b')', false));
        open == 0
    });
    close.is_some_and(|close| match signs.get(close + 1) {
        None | Some((b'|', false)) => true,
        next => depth > 0 && next == Some(&(b')', false)),
    })
}

fn piece(signs: &mut &[Sign]) -> Option<Piece> {
    let letters = if eat(signs, b'[') { class(signs)? } else { vec![signs.split_off_first()?.0] };
    let (least, most) = if eat(signs, b'{') {
        let inside = signs.split_off(..signs.iter().position(|sign| sign.0 == b'}')? + 1)?;
        let inside: String = inside.iter().map(|sign| char::from(sign.0)).collect();
        let inside = inside.trim_end_matches('}');
        let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
        (least.parse().ok()?, most.parse().ok()?)
    } else {
        let counts = [(b'?', (0, 1)), (b'*', (0, usize::MAX)), (b'+', (1, usize::MAX))];
        counts.into_iter().find(|(sign, _)| eat(signs, *sign)).map_or((1, 1), |(_, counts)| counts)
    };
    (least <= most).then_some(Piece { letters, least, most })
}

fn class(signs: &mut &[Sign]) -> Option<Vec<u8>> {
    let is_negated = eat(signs, b'^');
    let mut is_listed = [false; 256];
    while !eat(signs, b']') {
        let first = signs.split_off_first()?.0;
        let last = match **signs {
            [(b'-', false), last, ..] if last != (b']', false) => {
                *signs = &signs[2..];
                last.0
            }
            _ => first,
        };
        (first..=last).for_each(|letter| is_listed[usize::from(letter)] = true);
    }
    Some((0..=u8::MAX).filter(|&letter| is_listed[usize::from(letter)] != is_negated).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_testlib_takes_them_to() {
        for (pattern, fitting, others) in [
            ("[a-c]{2,3}", &["ab", "ccc"][..], &["a", "abcc", "ad"][..]),
            ("YES|NO", &["YES", "NO"], &["YESNO", ""]),
            ("-?(0|[1-9][0-9]*)", &["0", "-120"], &["01", "-"]),
            ("[()]+", &["(()"], &["", "[]"]),
            ("[a-]?[^ab]", &["-c", "c"], &["aa"]),
            (r"[a\ ]{3} b", &["a ab"], &["a a b"]),
            ("[a-z]*z", &[], &["az"]),
            ("[a", &[], &["a", "[a"]),
        ] {
            let matches = |text: &&str| matches_pattern(pattern.as_bytes(), text.as_bytes());
            assert!(fitting.iter().all(matches) && !others.iter().any(matches), "{pattern}");
        }
    }
}
