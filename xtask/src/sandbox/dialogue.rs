//! A solver and an interactor, with the launcher between them.
//!
//! When one side fails, the other soon fails too, for want of input; the verdict must not depend on
//! that race. So the interactor sees the end of its input only if the solver exited cleanly.
//! Whatever it rules is then about what the solver said, never about its crash.

use super::job::{Dialogue, DialogueRun};
use super::lifeline::Lifeline;
use super::monitor::Monitor;
use super::transcript::{Log, Side};
use crate::model::{End, Stop};
use crate::platform;
use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a quiet interactor is given to rule once the solver has failed.
const GRACE: Duration = Duration::from_millis(500);

pub fn run(dialogue: &Dialogue, lifeline: &Lifeline) -> io::Result<DialogueRun> {
    let mut interactor = Monitor::start(&dialogue.interactor)?;
    let mut solver = Monitor::start(&dialogue.solver)?;
    let log = Log::new(&dialogue.transcript)?;
    let (mut upstream, mut downstream) = (None, None);
    if let (Some((to_solver, from_solver)), Some((to_judge, from_judge))) =
        (solver.take_pipes(), interactor.take_pipes())
    {
        let (up, down) = (log.clone(), log.clone());
        // Its result is the interactor's input, which stays open until the handle is dropped.
        upstream = Some(thread::spawn(move || relay(from_solver, to_judge, Side::Solver, &up)));
        downstream =
            Some(thread::spawn(move || drop(relay(from_judge, to_solver, Side::Judge, &down))));
    }

    let (mut progress, mut quiet_since) = (None, Instant::now());
    loop {
        lifeline.check()?;
        let solver_succeeded = solver.poll()?.map(|end| *end == End::Exited(0));
        let accepted = interactor.poll()?.map(|end| *end == End::Exited(dialogue.accept));
        let bytes = log.lock().bytes;
        let now = Some((bytes, solver.cpu(), interactor.cpu(), solver_succeeded));
        if now != progress {
            (progress, quiet_since) = (now, Instant::now());
        }
        let quiet = quiet_since.elapsed();

        match (solver_succeeded, accepted) {
            (_, Some(false)) | (Some(_), Some(true)) => break,
            (None, _) if bytes[Side::Solver as usize] > dialogue.solver.limits.output_bytes => {
                solver.stop(Stop::Output)?
            }
            (None, Some(true)) if quiet > dialogue.patience => solver.stop(Stop::Idle)?,
            (None, None) if quiet > dialogue.patience => {
                solver.stop(Stop::Idle)?;
                // An interactor that was really waiting for the solver wakes up now.
                drop(upstream.take());
                await_reaction(&mut interactor)?;
                break;
            }
            (Some(true), None) => drop(upstream.take()),
            (Some(false), None) if quiet > GRACE => break,
            _ => {}
        }
        if solver_succeeded.is_none() { solver.pause() } else { interactor.pause() }
    }

    let (solver, interactor) = (solver.finish()?, interactor.finish()?);
    platform::kill_orphans();
    drain(upstream);
    drain(downstream);
    Ok(DialogueRun { solver, interactor, transcript: log.lock().finish() })
}

/// Stops the interactor as hung unless it ends or at least computes.
fn await_reaction(interactor: &mut Monitor) -> io::Result<()> {
    let (started, cpu) = (Instant::now(), interactor.cpu());
    while interactor.poll()?.is_none() && interactor.cpu() == cpu {
        if started.elapsed() > 2 * GRACE {
            interactor.stop(Stop::Wall)?;
        }
        interactor.pause();
    }
    Ok(())
}

/// Lets a relay log the last words. Bounded, since an escaped process may still hold its pipe.
fn drain<T>(relay: Option<JoinHandle<T>>) {
    let started = Instant::now();
    while relay.as_ref().is_some_and(|relay| !relay.is_finished()) && started.elapsed() < GRACE {
        thread::sleep(Duration::from_micros(100));
    }
}

fn relay(mut from: ChildStdout, mut to: ChildStdin, side: Side, log: &Log) -> ChildStdin {
    let mut buffer = [0; 16 << 10];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        log.lock().record(side, &buffer[..length]);
        // Reading goes on when the listener is gone, so the speaker never meets a broken pipe.
        _ = to.write_all(&buffer[..length]);
    }
    to
}
