//! Reports and faults in words and as JSON, for every front end.

mod diagnoses;
mod excerpt;
mod faults;
mod folders;
mod json;
mod map;
mod page;
mod report;
mod sketch;
mod survey;
mod tree;
mod words;

pub(crate) use excerpt::shown;
pub use excerpt::{excerpt, excerpt_at};
pub use json::{Json, json};
pub use page::{Page, page, where_options_go};
pub use report::text;
pub use survey::{survey_json, survey_text};
pub(crate) use words::activity;
pub use words::{mishap, warning};
