//! Several judges at once, with their results in a fixed order.

use super::Judge;
use crate::sandbox::Cancel;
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
    cancel: &Cancel,
    jobs: NonZeroUsize,
    count: usize,
    work: impl Fn(&mut Judge, usize) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<B>>,
) -> Result<Option<B>> {
    let cancel = cancel.child();
    let judges: Vec<_> =
        (0..count.min(jobs.get())).map(|_| Judge::start(&cancel)).collect::<Result<_>>()?;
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

        let mut early = BTreeMap::new();
        let mut outcomes = (0..count).map(|due| {
            while !early.contains_key(&due) {
                early.extend([results.recv()?]);
            }
            Ok(take(early.remove(&due).expect("it has arrived")?)?.break_value())
        });
        let outcome = outcomes.find_map(Result::transpose).transpose();
        // What still runs is of no use now.
        cancel.cancel();
        outcome
    })
}
