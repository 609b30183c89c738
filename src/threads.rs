//! Parallel work on the crate's own rayon pool.

use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

struct Pool {
    process: u32,
    /// One thread fewer than there are cores, because the caller works too. None if there is no other to be had.
    helpers: Option<ThreadPool>,
}

/// No lock guards this: one that was held during a `fork()` would stay held in the child for ever.
static POOL: AtomicPtr<Pool> = AtomicPtr::new(std::ptr::null_mut());

/// A forked child inherits its parent's pool but none of its threads, so each process makes its own.
fn helpers() -> Option<&'static ThreadPool> {
    let process = std::process::id();
    // SAFETY: the pointer is null or comes from `Box::leak` below, and nothing frees it.
    let known = unsafe { POOL.load(Ordering::Acquire).as_ref() }.filter(|pool| pool.process == process);
    let pool = known.unwrap_or_else(|| {
        let wanted =
            std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok()).filter(|&count| count > 0);
        let count: usize = wanted.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, Into::into));
        let builder =
            ThreadPoolBuilder::new().num_threads(count - 1).thread_name(|number| format!("gamedefs-{number}"));
        let pool = Box::leak(Box::new(Pool { process, helpers: (count > 1).then(|| builder.build().ok()).flatten() }));
        POOL.store(pool, Ordering::Release);
        pool
    });
    pool.helpers.as_ref()
}

/// How many threads share the work of a [`map`].
pub fn count() -> usize {
    1 + helpers().map_or(0, ThreadPool::current_num_threads)
}

/// Applies `work` to every item and keeps their order. A thread takes `batch` items at a time.
///
/// The calling thread starts at once. With a parallel iterator it would sleep while the pool woke up, and most of
/// our jobs take about a millisecond.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
    batch: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = items.into_iter();
    let batches = items.len().div_ceil(batch);
    let Some(helpers) = (batches > 1).then(helpers).flatten() else { return items.map(work).collect() };
    let mut results: Vec<Option<R>> = std::iter::repeat_with(|| None).take(items.len()).collect();
    let queue = Mutex::new(items.zip(&mut results));
    let drain = || {
        let mut taken = Vec::with_capacity(batch);
        loop {
            taken.extend(queue.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(batch));
            if taken.is_empty() {
                return;
            }
            taken.drain(..).for_each(|(item, result)| *result = Some(work(item)));
        }
    };
    helpers.in_place_scope(|scope| {
        (0..helpers.current_num_threads().min(batches - 1)).for_each(|_| scope.spawn(|_| drain()));
        drain();
    });
    drop(queue);
    results.into_iter().map(|result| result.expect("the queue was drained")).collect()
}
