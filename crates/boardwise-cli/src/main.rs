//! The `boardwise` command.

#[macro_use(say)]
extern crate boardwise;

mod arguments;
mod commands;
mod help;
mod hints;
mod input;
mod judging;
mod memory;
mod output;
mod position;
mod sizes;
mod status;
mod work;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, FromArgMatches, Parser};

/// From a brute force to an accepted, understood solution
#[derive(Parser)]
#[command(name = "boardwise", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn parse(words: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&help::grouped(Cli::command()).try_get_matches_from(words)?)
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().map(arguments::shield_negative_numbers).collect();
    status::report(match commands::solve::Args::plain(&words) {
        Some(solve) => solve.run(),
        None => match parse(words) {
            Ok(cli) => cli.command.run(),
            Err(mistake) if mistake.use_stderr() => mistake.exit(),
            // Help and the version, which clap would let fail in silence.
            Err(help) => help
                .print()
                .map(|()| status::Status::Done)
                .context("cannot write to standard output"),
        },
    })
}
