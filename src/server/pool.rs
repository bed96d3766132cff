//! Solving off the async thread: so many requests at once, and so many waiting.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::Budget;

/// More workers than cores, so that a few hard questions do not hold up the easy ones.
const WORKERS_A_CORE: usize = 4;
const MOST_WORKERS: usize = 16;
const MOST_WAITING: usize = 512;
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(super) struct Pool {
    workers: Arc<Semaphore>,
    waiting: Semaphore,
    memory: usize,
    time: Duration,
}

/// Raises its flag when dropped, as a request is when its client goes away.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Pool {
    pub fn new(budget: &Budget, time: Duration) -> Pool {
        let workers = budget.thread_count().saturating_mul(WORKERS_A_CORE).min(MOST_WORKERS);
        let memory = budget.free_memory() / workers;
        let workers = Semaphore::new(workers).into();
        let waiting = Semaphore::new(MOST_WAITING);
        Pool { workers, waiting, memory, time }
    }

    /// The result of `work`, or `None` if no worker was free in time.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Option<T> {
        let place = self.waiting.try_acquire().ok()?;
        let free_worker = self.workers.clone().acquire_owned();
        let worker = tokio::time::timeout(LONGEST_WAIT, free_worker).await.ok()?.ok()?;
        drop(place);
        let cancel = CancelOnDrop(Arc::default());
        let budget = Budget::default().timeout(Some(self.time)).max_memory(self.memory);
        let budget = budget.cancel_on(cancel.0.clone());
        // The worker is given back when the work has stopped, not when the client has left.
        let done = tokio::task::spawn_blocking(move || {
            let result = work(&budget);
            drop(worker);
            result
        });
        done.await.ok()
    }
}
