//! Tells the caller how far a long job is, and lets it stop the job.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, ThreadId};
use std::time::Instant;

use crate::error::{Result, refuse};

/// Takes the bytes done and the bytes in all. Only the thread that started the job calls it.
pub type Report<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

const MILLISECONDS_BETWEEN_REPORTS: u64 = 50;

pub struct Progress<'a> {
    report: Report<'a>,
    caller: ThreadId,
    started: Instant,
    /// In milliseconds after the start.
    next_report: AtomicU64,
    done: AtomicU64,
    total: u64,
    is_stopped: AtomicBool,
}

impl<'a> Progress<'a> {
    pub fn new(report: Report<'a>, total: u64) -> Self {
        let (caller, started) = (thread::current().id(), Instant::now());
        Self { report, caller, started, next_report: 0.into(), done: 0.into(), total, is_stopped: false.into() }
    }

    /// Counts bytes as done, from any thread. Fails once the job has been stopped.
    pub fn advance(&self, bytes: usize) -> Result<()> {
        let done = self.done.fetch_add(bytes as u64, Relaxed) + bytes as u64;
        if thread::current().id() == self.caller && !self.is_stopped.load(Relaxed) {
            let now = self.started.elapsed().as_millis() as u64;
            if now >= self.next_report.load(Relaxed) {
                self.next_report.store(now + MILLISECONDS_BETWEEN_REPORTS, Relaxed);
                if (self.report)(done, self.total).is_break() {
                    self.stop();
                }
            }
        }
        if self.is_stopped.load(Relaxed) {
            refuse!("the work was stopped");
        }
        Ok(())
    }

    /// Makes the last report, which is also the caller's last chance to stop.
    pub fn finish(&self) -> Result<()> {
        self.next_report.store(0, Relaxed);
        self.advance(0)
    }

    /// Returns whether the job was still running.
    pub fn stop(&self) -> bool {
        !self.is_stopped.swap(true, Relaxed)
    }
}
