//! The JSON of every explanation. A field that has been released keeps its name and its meaning.
//!
//! Numbers that can pass 2^53 are [`Text`].

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::board::Cell;
use crate::walk::Routes;

pub fn to_value(json: &impl Serialize) -> Value {
    serde_json::to_value(json).expect("these types have no map whose keys are not strings")
}

/// A value that is written as a JSON string.
#[derive(Clone, Copy, Debug)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub fn texts<T: Copy>(values: &[T]) -> Vec<Text<T>> {
    values.iter().copied().map(Text).collect()
}

#[derive(Serialize)]
pub struct Explanation<'a> {
    pub answer: &'a str,
    pub certainty: &'static str,
    #[serde(flatten)]
    pub details: &'a Details,
    pub reason: Vec<&'a str>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Details {
    Path {
        #[serde(flatten)]
        rules: Rules,
        rows: Text<u64>,
        cols: Text<u64>,
        method: &'static str,
        trip: Vec<Run>,
    },
    PathFormula {
        #[serde(flatten)]
        rules: Rules,
        cases: Vec<Case>,
    },
    Game {
        rows: Text<u64>,
        cols: Text<u64>,
        piece: String,
        torus: bool,
        placed: Vec<Text<Cell>>,
        winner: &'static str,
        nimber: Option<u32>,
        best: Option<Text<Cell>>,
        method: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<Vec<Text<Cell>>>,
        moves: Moves,
    },
    Walk {
        method: &'static str,
        modulus: Option<Text<u64>>,
        rows: Text<u64>,
        starts: Vec<Text<i64>>,
        steps: Vec<i64>,
        ends: Option<Vec<Text<i64>>>,
        ordered: bool,
        routes: Vec<Vec<Vec<Text<i64>>>>,
        routes_complete: bool,
    },
    Guess {
        formula: String,
        cases: Vec<Case>,
        kind: String,
        fixed: usize,
        confirmed: usize,
        evidence: String,
        bits: Bits,
        is_candidate: bool,
        reading: Option<String>,
        suspect: Option<Suspect>,
        test_at: Option<Vec<Text<i64>>>,
        predicted: Option<String>,
        challenge: Option<Challenge>,
    },
    Problem {
        #[serde(flatten)]
        witness: Witness,
        problem: u32,
        numbers: Vec<Text<u64>>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Witness {
    SickKnight {
        case: &'static str,
        formula: &'static str,
        trip: Vec<Run>,
    },
    KnightGame {
        winner: &'static str,
        first_move: Option<Text<Cell>>,
        game: Vec<Text<Cell>>,
    },
    FireEscape {
        modulus: Text<u64>,
        formula: String,
        routes: Vec<Routes>,
        routes_complete: bool,
        distances: Vec<Vec<u64>>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    pub moves: Vec<[i64; 2]>,
    pub every_move_from: Option<Text<u64>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Run {
    pub pattern: Vec<[i64; 2]>,
    pub times: Text<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub when: String,
    pub value: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Moves {
    pub winning: Vec<Text<Cell>>,
    pub losing: Vec<Text<Cell>>,
    pub unsettled: Vec<Text<Cell>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Suspect {
    pub at: Vec<Text<i64>>,
    pub given: String,
    pub expected: String,
    pub formula: String,
}

#[derive(Serialize)]
pub struct Miss {
    /// Always null.
    pub answer: (),
    pub reason: [String; 1],
    pub suspect: Option<Suspect>,
    pub candidate: Option<Candidate>,
    pub likely_modulus: Option<Text<u64>>,
    pub refuted: Option<Refuted>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Challenge {
    pub table: Vec<Vec<Text<i64>>>,
    pub survived: usize,
    pub reach: Vec<Text<i64>>,
    pub is_complete: bool,
    pub modulus: Option<Text<u64>>,
}

#[derive(Serialize)]
pub struct Refuted {
    pub formula: String,
    pub at: Vec<Text<i64>>,
    pub predicted: Option<String>,
    pub answer: String,
}

#[derive(Serialize)]
pub struct Candidate {
    pub formula: String,
    pub bits: Bits,
    pub test_at: Option<Vec<Text<i64>>>,
    pub predicted: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bits {
    pub held: i64,
    pub spent: i64,
}
