//! What the views' replies have in common.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// The result, in a line and a sentence.
#[derive(Serialize)]
pub struct Summary {
    pub headline: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mood: Option<Mood>,
    pub status: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Plain,
    Good,
    Bad,
}

/// Where the reader is among numbered things. The numbers can pass 2^53.
#[derive(Serialize)]
pub struct Pager {
    pub at: String,
    pub first: &'static str,
    pub last: String,
}

/// Why a view shows nothing.
#[derive(Debug, Serialize)]
pub struct Refusal {
    /// The field at fault, or empty.
    pub field: &'static str,
    pub message: String,
    pub detail: String,
}

impl Refusal {
    pub fn new(field: &'static str, message: String) -> Self {
        Self { field, message, detail: String::new() }
    }

    /// The body of a response, which holds only an `error`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Failure<'a> {
            error: &'a Refusal,
        }

        json(&Failure { error: self })
    }
}

pub type Result<T> = std::result::Result<T, Refusal>;

pub fn to_json(reply: Result<impl Serialize>) -> String {
    reply.map_or_else(|refusal| refusal.to_json(), |shown| json(&shown))
}

fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies have no map whose keys are not strings")
}

pub fn response(status: StatusCode, json: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], json).into_response()
}

/// For a request that reaches no view.
pub fn refusal(status: StatusCode, message: &str) -> Response {
    response(status, Refusal::new("", message.into()).to_json())
}

/// A list, as a field holds it.
pub fn names(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
