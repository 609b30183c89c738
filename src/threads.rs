//! The crate's own rayon pool.

use std::sync::atomic::{AtomicPtr, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

struct Pool {
    process: u32,
    threads: ThreadPool,
}

/// No lock guards this: one that was held during a `fork()` would stay held in the child for ever.
static POOL: AtomicPtr<Pool> = AtomicPtr::new(std::ptr::null_mut());

/// Runs `work`, and the parallel iterators inside it, on the pool of this process.
///
/// A forked child inherits its parent's pool but none of its threads, so rayon's global pool would hang there.
pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let process = std::process::id();
    // SAFETY: the pointer is null or comes from `Box::leak` below, and nothing frees it.
    let known = unsafe { POOL.load(Ordering::Acquire).as_ref() }.filter(|pool| pool.process == process);
    let pool = known.unwrap_or_else(|| {
        // A system that refuses more threads still has the one that called.
        let threads = (ThreadPoolBuilder::new().thread_name(|number| format!("gamedefs-{number}")).build())
            .or_else(|_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build())
            .expect("a pool of only the calling thread starts no thread");
        let pool = Box::leak(Box::new(Pool { process, threads }));
        POOL.store(pool, Ordering::Release);
        pool
    });
    pool.threads.install(work)
}
