//! Markdown, HTML and pasted text become sections and tokens, with their places.

mod document;
mod doubled;
mod lexer;
mod lines;
mod markup;
mod page;
mod pasted;
mod sections;
mod sentence;
mod styling;
mod token;

pub use document::{Block, Document, Place, Sample};
pub use lexer::lex;
pub use page::is_page;
pub use pasted::{are_exponents_surely_lost, with_exponents};
pub use sentence::{Passage, Sentence};
pub use styling::Unstyled;
pub use token::{Lexeme, Token, is_english, is_hangul};
