//! An answer with its picture, its reason and its witness.

use serde_json::Value;

use super::json::{self, Details};
use crate::Certainty;
use crate::picture::Scene;

impl Certainty {
    /// The word used in JSON: `proved`, `exhaustive` or `guess`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Exhaustive => "exhaustive",
            Self::Guess => "guess",
        }
    }
}

/// An answer made ready for people ([`scene`](Self::scene)) and programs
/// ([`to_json`](Self::to_json)).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) answer: String,
    pub(super) certainty: Certainty,
    pub(super) scene: Scene,
    pub(super) details: Details,
}

impl Explanation {
    /// The bare answer.
    pub fn answer(&self) -> &str {
        &self.answer
    }

    /// How far the answer can be trusted.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// The picture and the reason.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The answer, its certainty, the puzzle, the witness and the reason, as one object.
    /// Numbers that can pass 2^53 are strings.
    pub fn to_json(&self) -> Value {
        json::to_value(&json::Explanation {
            answer: &self.answer,
            certainty: self.certainty.name(),
            details: &self.details,
            reason: self.scene.paragraphs().collect(),
        })
    }
}
