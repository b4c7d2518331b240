//! Several judges at once, with their results in a fixed order.

use super::Judge;
use anyhow::Result;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Does `work` for each index below `count`; `take` gets the results in order until it breaks.
pub fn in_order<T: Send, B>(
    jobs: NonZeroUsize,
    count: usize,
    work: impl Fn(&mut Judge, usize) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<B>>,
) -> Result<Option<B>> {
    let judges: Vec<_> =
        (0..count.min(jobs.get())).map(|_| Judge::start()).collect::<Result<_>>()?;
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        // Workers stop when the receiver is dropped, which any return from here does.
        let (sender, results) = mpsc::channel();
        for mut judge in judges {
            let sender = sender.clone();
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut indices = indices.take_while(|&index| index < count);
                _ = indices.try_for_each(|index| sender.send((index, work(&mut judge, index))));
            });
        }
        drop(sender);

        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                if let ControlFlow::Break(value) = take(result?)? {
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    })
}
