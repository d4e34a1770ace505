//! Shares jobs among the budget's threads, with results that do not depend on how many there are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::{Budget, Stop};

/// Fewer jobs than this are over before a thread could start.
const WORTH_SHARING: usize = 8;

/// The result of each job, in order.
pub fn map<J: Sync, T: Send>(
    jobs: &[J],
    budget: &Budget,
    work: impl Fn(&J) -> T + Sync,
) -> Result<Vec<T>, Stop> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let mut done = Vec::new();
        while budget.check().is_ok() {
            let index = next.fetch_add(1, Relaxed);
            let Some(job) = jobs.get(index) else { break };
            done.push((index, work(job)));
        }
        done
    };
    let helpers = if jobs.len() < WORTH_SHARING { 0 } else { budget.threads() - 1 };
    let mut done = std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, take_jobs).ok();
        let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
        let mut done = take_jobs();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    budget.check()?;
    done.sort_unstable_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
