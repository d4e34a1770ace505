//! How programs are run, whatever the task.

use std::path::PathBuf;
use std::time::Duration;

use boardwise::{Budget, Lang};
use boardwise_inputs::Site;

use crate::report::Activity;

/// How programs are run.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// CPU time for one run, in place of the problem's limit and the language's allowance.
    pub time_limit: Option<Duration>,
    /// Bytes for one run, likewise.
    pub memory_limit: Option<u64>,
    /// Whose allowances, stack and flags apply, in place of the site that the task shows.
    pub site: Option<Site>,
    /// How long to search. By default it is 10 s, and the planned inputs of ranges are all tried.
    pub search_time: Option<Duration>,
    /// Threads, progress and cancelling.
    pub budget: Budget,
    /// The language in which the budget is told of progress.
    pub lang: Lang,
    /// Told each command that builds or starts a program.
    pub log: Option<fn(&str)>,
    /// Added to the commands that compile C and C++.
    pub compiler_flags: Vec<String>,
    /// Where builds are kept for later runs. By default, none is.
    pub cache: Option<PathBuf>,
    /// Where the archive of problems is, or would be. Programs that lack a testlib.h get its one.
    pub archive: Option<PathBuf>,
    /// Whether every run has a process of its own, and none a runtime that is already started.
    pub is_always_fresh: bool,
}

impl Options {
    /// For work whose length is not known.
    pub(crate) fn announce(&self, activity: Activity) {
        self.report(activity, 0, 1);
    }

    pub(crate) fn report(&self, activity: Activity, done: u64, total: u64) {
        self.budget.report(crate::view::activity(activity, self.lang), done, total);
    }
}
