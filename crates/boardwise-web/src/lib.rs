//! The local page of `boardwise serve`: its server, its views and its assets.
//!
//! This crate serves the command line, and its API is not stable. `docs/serve.md` lists the
//! routes and the fields, which are.

mod guard;
mod jobs;
mod lanes;
mod reply;
mod request;
mod server;
mod views;

pub use server::Server;

#[cfg(panic = "abort")]
compile_error!("a panic in one request must not end the server; build with panic = \"unwind\"");
