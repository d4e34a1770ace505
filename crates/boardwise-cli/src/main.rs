//! The `boardwise` command.

#[macro_use(say)]
extern crate boardwise;

// First, for its macros.
#[macro_use]
mod failure;

mod answers;
mod arguments;
mod commands;
mod help;
mod hints;
mod input;
mod judging;
mod language;
mod memory;
mod output;
mod places;
mod position;
mod sizes;
mod status;
mod usage;
mod work;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use language::Language;
use status::Status;

/// From a wrong or slow contest solution to a right one that you understand
#[derive(Parser)]
#[command(name = "boardwise", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    language: Language,
}

fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    if let Some(solve) = commands::solve::Args::plain(words) {
        return Ok(Cli { command: commands::Command::Solve(solve), language: Language::default() });
    }
    Cli::from_arg_matches(&help::grouped(Cli::command()).try_get_matches_from(words)?)
}

fn main() -> ExitCode {
    // The main thread has 1 MB of stack there, and 8 MB elsewhere.
    if cfg!(windows)
        && let Ok(thread) = std::thread::Builder::new().stack_size(8 << 20).spawn(run)
    {
        return thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    run()
}

fn run() -> ExitCode {
    #[cfg(unix)]
    output::file::survive_size_limit();
    let words: Vec<_> = std::env::args_os().map(arguments::shield_negative_numbers).collect();
    let cli = parse(&words);
    let lang = match &cli {
        Ok(cli) => cli.language.chosen(),
        Err(_) => Language::among(&words).chosen(),
    };
    memory::fail_in(lang);
    let outcome = match cli {
        Ok(cli) => cli.command.run(lang),
        Err(mistake) if mistake.use_stderr() => return status::refuse(&mistake, lang),
        // Help and the version, which clap would let fail in silence.
        Err(help) => help.print().map(|()| Status::Done).map_err(|error| output::unwritten(&error)),
    };
    status::report(outcome, lang)
}
