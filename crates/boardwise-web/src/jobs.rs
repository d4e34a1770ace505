//! Work that runs or downloads programs: one job at a time, told as it goes, and ended when its page leaves.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use boardwise::{Budget, Progress};
use hyper::body::{Body, Bytes, Frame};
use serde_json::json;
use tokio::sync::{Semaphore, mpsc};

use crate::lanes::CancelOnDrop;

/// A job that was stopped may take this long to end its programs.
const QUEUE_TIME: Duration = Duration::from_secs(3);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// As much as the command line has.
const STACK: usize = 8 << 20;

pub struct Jobs {
    place: Arc<Semaphore>,
    /// That of the latest.
    budget: Mutex<Budget>,
}

/// Lines of JSON: any number with a `progress`, and then the reply. A job that panics sends none.
pub struct Lines {
    lines: mpsc::Receiver<String>,
    _switch: CancelOnDrop,
}

impl Jobs {
    pub fn new() -> Self {
        Self { place: Arc::new(Semaphore::new(1)), budget: Mutex::default() }
    }

    /// `None` if another is running.
    pub async fn start(
        &self,
        job: impl FnOnce(Budget) -> String + Send + 'static,
    ) -> Option<Lines> {
        let turn = self.place.clone().acquire_owned();
        let place = tokio::time::timeout(QUEUE_TIME, turn).await.ok()?;
        let (sender, lines) = mpsc::channel(4);
        let budget = Budget::default().with_progress(reporter(sender.downgrade()));
        self.budget.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&budget);
        let switch = CancelOnDrop(budget.clone());
        let work = move || {
            let reply = job(budget);
            // A page that is slow to read must not hold up the next job.
            drop(place);
            // A page that has left wants no reply.
            let _ = sender.blocking_send(reply);
        };
        std::thread::Builder::new().stack_size(STACK).spawn(work).ok()?;
        Some(Lines { lines, _switch: switch })
    }

    /// Stops the one that is running, and waits until it has left nothing behind.
    pub async fn end(&self) {
        let mut turn = std::pin::pin!(self.place.acquire());
        loop {
            self.budget.lock().unwrap_or_else(PoisonError::into_inner).cancel();
            if tokio::time::timeout(BETWEEN_REPORTS, &mut turn).await.is_ok() {
                return self.place.close();
            }
        }
    }
}

/// It holds the channel weakly, so that the lines end when the job does.
fn reporter(lines: mpsc::WeakSender<String>) -> impl Fn(Progress) {
    let last = Mutex::new((Instant::now(), String::new()));
    move |Progress { stage, done, total, .. }| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        // A new activity is told at once, as it may say nothing more for a long time.
        let is_due =
            last.0.elapsed() >= BETWEEN_REPORTS || (done == 0 || total == 1) && last.1 != stage;
        if let Some(lines) = lines.upgrade().filter(|_| is_due) {
            *last = (Instant::now(), stage.into());
            let line = json!({ "progress": { "stage": stage, "done": done, "total": total } });
            // A page that lags behind misses some.
            let _ = lines.try_send(line.to_string());
        }
    }
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let frame = |line: String| Ok(Frame::data((line + "\n").into()));
        self.lines.poll_recv(context).map(|line| line.map(frame))
    }
}
