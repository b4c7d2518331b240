//! Work in several sandboxes at once comes back in its own order, and stops when it is not wanted.

use crate::harness::{eventually, launcher, scripted};
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use sandbox::{Cancel, Limits, Sandbox};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use xtask_judge::Pool;

const WORKERS: NonZeroUsize = NonZeroUsize::new(2).unwrap();

fn run_endless_program(sandbox: &mut Sandbox) -> Result<()> {
    let job = sandbox.job("solver", scripted(&["sleep"]), Limits::NONE);
    sandbox.run(&job)?;
    Ok(())
}

#[test]
fn results_come_in_the_order_of_the_work_though_the_first_ends_last() {
    let pool = Pool { launcher: &launcher(), cancel: &Cancel::default(), workers: WORKERS };
    let last_has_started = AtomicBool::new(false);
    let work = |_: &mut Sandbox, _: &mut (), index| {
        match index {
            0 => eventually("the last starts", || last_has_started.load(Ordering::Relaxed)),
            4 => last_has_started.store(true, Ordering::Relaxed),
            _ => {}
        }
        Ok(index)
    };
    let mut taken = Vec::new();
    let take = |index| {
        taken.push(index);
        Ok(ControlFlow::Continue(()))
    };
    pool.run_in_order(5, work, take).unwrap();
    assert_eq!(taken, [0, 1, 2, 3, 4]);
}

#[test]
fn breaking_off_ends_the_other_work_and_leaves_no_folder() {
    let cancel = Cancel::default();
    let pool = Pool { launcher: &launcher(), cancel: &cancel, workers: WORKERS };
    let folders = Mutex::new(Vec::<Utf8PathBuf>::new());
    let work = |sandbox: &mut Sandbox, _: &mut (), index| {
        folders.lock().unwrap().push(sandbox.folder().to_owned());
        if index > 0 {
            assert!(run_endless_program(sandbox).is_err());
            // A worker may well go on to prepare another case.
            std::fs::write(sandbox.fresh_file("late.in").unwrap(), "1\n").unwrap();
        }
        Ok(())
    };
    pool.run_in_order(100, work, |()| Ok(ControlFlow::Break(()))).unwrap();
    assert!(folders.into_inner().unwrap().iter().all(|folder| !folder.exists()));
    assert!(!cancel.is_cancelled());
}

#[test]
fn an_error_ends_the_other_work_and_is_the_one_returned() {
    let pool = Pool { launcher: &launcher(), cancel: &Cancel::default(), workers: WORKERS };
    let work = |sandbox: &mut Sandbox, _: &mut (), index| {
        ensure!(index > 0, "the disk is on fire");
        run_endless_program(sandbox)
    };
    let error = pool.run_in_order(100, work, |()| Ok(ControlFlow::Continue(()))).unwrap_err();
    assert_eq!(error.to_string(), "the disk is on fire");
}

#[test]
fn cancelled_work_is_an_error_and_never_looks_complete() {
    let cancel = Cancel::default();
    let pool = Pool { launcher: &launcher(), cancel: &cancel, workers: WORKERS };
    let work = |sandbox: &mut Sandbox, _: &mut (), index| {
        if index == 1 {
            cancel.cancel();
        }
        run_endless_program(sandbox)
    };
    assert!(pool.run_in_order(100, work, |()| Ok(ControlFlow::Continue(()))).is_err());
}
