//! Shares the machine among requests, so that a long search holds up no quick one.

use std::sync::Arc;
use std::time::Duration;

use boardwise::Budget;
use tokio::sync::Semaphore;

const MEMORY: u64 = 256 << 20;
/// How long a request may wait for its turn.
const QUEUE_TIME: Duration = Duration::from_secs(2);

struct Lane {
    places: Arc<Semaphore>,
    time: Duration,
    threads: usize,
}

/// Every job starts in the quick lane. One that outlasts it starts again in the slow lane.
pub struct Lanes {
    quick: Lane,
    slow: Lane,
}

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// There was no room for the job.
    Busy,
    Panicked,
}

/// A request is dropped when its client leaves.
pub struct CancelOnDrop(pub Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lanes {
    pub fn new() -> Self {
        let lane = |places, millis, threads| Lane {
            places: Arc::new(Semaphore::new(places)),
            time: Duration::from_millis(millis),
            threads,
        };
        Self { quick: lane(8, 100, 1), slow: lane(2, 5000, Budget::default().threads() / 2) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        let job = Arc::new(job);
        let (result, was_in_time) = self.quick.run(job.clone()).await?;
        if was_in_time { Ok(result) } else { Ok(self.slow.run(job).await?.0) }
    }
}

impl Lane {
    /// The job's result, and whether it ended within the lane's time.
    async fn run<T: Send + 'static>(
        &self,
        job: Arc<impl Fn(&Budget) -> T + Send + Sync + 'static>,
    ) -> Result<(T, bool), Failure> {
        let turn = self.places.clone().acquire_owned();
        let place = tokio::time::timeout(QUEUE_TIME, turn).await.map_err(|_| Failure::Busy)?;
        let budget =
            Budget::default().with_time(self.time).with_memory(MEMORY).with_threads(self.threads);
        let switch = CancelOnDrop(budget.clone());
        let work = move || {
            // Held until the work really ends, which can be after the request is gone.
            let _place = place;
            job(&budget)
        };
        let result = tokio::task::spawn_blocking(work).await.map_err(|_| Failure::Panicked)?;
        Ok((result, switch.0.check().is_ok()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_one_job_and_frees_its_place() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let lanes = Lanes::new();
        for _ in 0..=lanes.quick.places.available_permits() {
            let failed: Result<(), _> = runtime.block_on(lanes.run(|_| panic!("a bug")));
            assert_eq!(failed, Err(Failure::Panicked));
        }
        assert_eq!(runtime.block_on(lanes.run(|_| 7)), Ok(7));
    }
}
