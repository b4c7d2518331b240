//! Works in several sandboxes at once, and hands over the results in a fixed order.
//!
//! The order is that of the work, never that of the finishing, so that no report and no first
//! failure depends on the number of cores.

use anyhow::Result;
use sandbox::{Cancel, Launcher, Sandbox};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// How many programs this machine can run at once.
pub fn available_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// What it takes to start some workers, each of which has a thread and a sandbox.
#[derive(Debug)]
pub struct Pool<'a> {
    pub launcher: &'a Launcher,
    pub cancel: &'a Cancel,
    pub workers: NonZeroUsize,
}

impl Pool<'_> {
    /// Does `work` for each index below `count`, and passes the results to `take` in that order.
    ///
    /// Each worker has a state `S` of its own, which lasts from one piece of work to the next.
    ///
    /// If `take` breaks, or either function fails, the work that is still running is cancelled.
    pub fn run_in_order<T: Send, S: Default>(
        &self,
        count: usize,
        work: impl Fn(&mut Sandbox, &mut S, usize) -> Result<T> + Sync,
        take: impl FnMut(T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let cancel = self.cancel.child();
        let mut sandboxes = Vec::new();
        for _ in 0..count.min(self.workers.get()) {
            sandboxes.push(Sandbox::start(self.launcher, &cancel)?);
        }

        let next_index = &AtomicUsize::new(0);
        let work = &work;
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sandbox in &mut sandboxes {
                let sender = sender.clone();
                scope.spawn(move || {
                    let mut state = S::default();
                    loop {
                        let index = next_index.fetch_add(1, Ordering::Relaxed);
                        if index >= count {
                            break;
                        }
                        // Sending fails once the results are no longer wanted.
                        if sender.send((index, work(sandbox, &mut state, index))).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);

            let taken = take_in_order(results, count, take);
            cancel.cancel();
            taken
        })
    }
}

fn take_in_order<T>(
    results: Receiver<(usize, Result<T>)>,
    count: usize,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut arrived_early = BTreeMap::new();
    for index in 0..count {
        let result = loop {
            if let Some(result) = arrived_early.remove(&index) {
                break result;
            }
            let (finished_index, result) = results.recv()?;
            arrived_early.insert(finished_index, result);
        };
        if take(result?)?.is_break() {
            break;
        }
    }
    Ok(())
}
