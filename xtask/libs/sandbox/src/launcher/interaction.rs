//! Runs a solver and an interactor, and passes on what each says to the other.
//!
//! The judge has to say who is to blame, and that must not depend on a race. But when one side
//! fails, the other soon fails too, for want of input. Say the interactor sends `4` and waits:
//!
//! - The solver panics. If the interactor now met the end of its input, it would reject, and a
//!   crash would look like a wrong answer.
//! - The solver says `9`, and the interactor rejects and exits. The solver meets the end of its
//!   input and panics, and a wrong answer would look like a crash.
//!
//! So the two are not joined by plain pipes. The launcher stands between them, and lets the
//! interactor see the end of its input only if the solver has exited with code 0. In the first
//! example the interactor goes on waiting, and is killed without having ruled. In the second it has
//! ruled, and that can only have been about what the solver said.
//!
//! This module only decides when to stop. The judge's `interaction` module gives the verdict.

use super::monitor::{Monitor, Wiring};
use super::transcript::Transcript;
use crate::leash::ParentWatch;
use crate::{Interaction, InteractionRun, KillReason, Side, Termination, platform};
use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a quiet interactor is given to rule once the solver has failed.
const RULING_TIME: Duration = Duration::from_millis(500);

/// How long an interactor is given to react to the end of its input.
const REACTION_TIME: Duration = Duration::from_secs(1);

/// How long a relay is given to record the last words of a side that has ended.
const DRAINING_TIME: Duration = Duration::from_millis(500);

const RELAY_BUFFER_BYTES: usize = 16 << 10;

/// How one side stands. The solver succeeds by exiting with code 0, the interactor by accepting.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Running,
    Succeeded,
    Failed,
}

/// Everything that changes while either side speaks or computes.
#[derive(PartialEq)]
struct Activity {
    solver_bytes: u64,
    interactor_bytes: u64,
    solver_cpu: Option<Duration>,
    interactor_cpu: Option<Duration>,
    solver_status: Status,
}

/// Runs both sides until each has ended, or until it is settled that one of them has failed.
pub fn run(interaction: &Interaction, parent_watch: &ParentWatch) -> io::Result<InteractionRun> {
    let mut interactor = Monitor::start(&interaction.interactor, Wiring::Pipes)?;
    let mut solver = Monitor::start(&interaction.solver, Wiring::Pipes)?;
    let transcript = Transcript::create(&interaction.transcript)?;
    let mut relays = Relays::start(&mut solver, &mut interactor, &transcript);

    let mut last_activity = None;
    let mut quiet_since = Instant::now();
    loop {
        parent_watch.check()?;
        let solver_status = status(&mut solver, 0)?;
        let interactor_status = status(&mut interactor, interaction.accept_code)?;

        let activity = Activity {
            solver_bytes: transcript.bytes_said(Side::Solver),
            interactor_bytes: transcript.bytes_said(Side::Interactor),
            solver_cpu: solver.cpu_time(),
            interactor_cpu: interactor.cpu_time(),
            solver_status,
        };
        let said_too_much = activity.solver_bytes > interaction.solver.limits.output_bytes;
        if last_activity.as_ref() != Some(&activity) {
            last_activity = Some(activity);
            quiet_since = Instant::now();
        }
        let quiet_time = quiet_since.elapsed();
        // Where CPU time cannot be sampled, a silent solver may be busy. Its wall time limit then
        // ends the wait.
        let is_idle = quiet_time > interaction.idle_timeout && solver.cpu_time().is_some();

        match (solver_status, interactor_status) {
            // Nothing that the solver does can undo a rejection or the interactor's own fault.
            (_, Status::Failed) => break,
            (Status::Succeeded | Status::Failed, Status::Succeeded) => break,
            (Status::Running, _) if said_too_much => solver.kill(KillReason::Output)?,
            (Status::Running, Status::Succeeded) if is_idle => solver.kill(KillReason::Idle)?,
            (Status::Running, Status::Running) if is_idle => {
                // Either side may be the one that should have spoken. An interactor that was really
                // waiting for the solver wakes up at the end of its input.
                solver.kill(KillReason::Idle)?;
                relays.let_interactors_input_end();
                wait_for_reaction(&mut interactor)?;
                break;
            }
            // The interactor is left to rule. If it never does, its own wall time limit ends it.
            (Status::Succeeded, Status::Running) => relays.let_interactors_input_end(),
            // The interactor's input stays open here, so it can rule only on what it was told.
            (Status::Failed, Status::Running) if quiet_time > RULING_TIME => break,
            _ => {}
        }
        if solver_status == Status::Running {
            solver.wait_a_tick();
        } else {
            interactor.wait_a_tick();
        }
    }

    let solver = solver.finish()?;
    let interactor = interactor.finish()?;
    // An orphan may hold a pipe open, and the relays end only when their pipes are closed.
    platform::kill_orphans();
    relays.drain();
    Ok(InteractionRun { solver, interactor, transcript: transcript.finish() })
}

fn status(monitor: &mut Monitor, success_code: i32) -> io::Result<Status> {
    Ok(match monitor.poll()? {
        None => Status::Running,
        Some(Termination::Exited(code)) if *code == success_code => Status::Succeeded,
        Some(_) => Status::Failed,
    })
}

/// Waits until the interactor ends or at least computes. If it does neither, it is killed as hung.
///
/// This decides who is blamed for a silence: the solver (`ILE`) if the interactor was only waiting
/// for it, and the interactor (`JE`) if it has hung.
fn wait_for_reaction(interactor: &mut Monitor) -> io::Result<()> {
    let started = Instant::now();
    let cpu_before = interactor.cpu_time();
    while interactor.poll()?.is_none() && interactor.cpu_time() == cpu_before {
        if started.elapsed() > REACTION_TIME {
            interactor.kill(KillReason::WallTime)?;
        }
        interactor.wait_a_tick();
    }
    Ok(())
}

/// The two threads that pass on what each side says. There are none if a side did not start.
#[derive(Default)]
struct Relays {
    /// This thread's result is the interactor's stdin. A result lives as long as its handle, so
    /// that pipe stays open after the solver has gone, until we drop the handle.
    to_interactor: Option<JoinHandle<ChildStdin>>,
    to_solver: Option<JoinHandle<()>>,
}

impl Relays {
    fn start(solver: &mut Monitor, interactor: &mut Monitor, transcript: &Transcript) -> Self {
        let (Some(solver), Some(interactor)) = (solver.take_pipes(), interactor.take_pipes())
        else {
            return Self::default();
        };
        let to_interactor = thread::spawn({
            let transcript = transcript.clone();
            let mut interactors_stdin = interactor.stdin;
            move || {
                relay(solver.stdout, &mut interactors_stdin, Side::Solver, &transcript);
                interactors_stdin
            }
        });
        let to_solver = thread::spawn({
            let transcript = transcript.clone();
            let mut solvers_stdin = solver.stdin;
            move || relay(interactor.stdout, &mut solvers_stdin, Side::Interactor, &transcript)
        });
        Self { to_interactor: Some(to_interactor), to_solver: Some(to_solver) }
    }

    /// The interactor will meet the end of its input once it has got all that the solver said.
    fn let_interactors_input_end(&mut self) {
        // The handle keeps the interactor's stdin open, so dropping the handle lets it close.
        self.to_interactor = None;
    }

    /// Lets the threads record the last words. The wait is bounded, since a process that has
    /// escaped us may still hold a pipe open.
    fn drain(&self) {
        let started = Instant::now();
        while !self.are_finished() && started.elapsed() < DRAINING_TIME {
            thread::sleep(Duration::from_micros(100));
        }
    }

    fn are_finished(&self) -> bool {
        self.to_interactor.as_ref().is_none_or(JoinHandle::is_finished)
            && self.to_solver.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

/// Passes on and records all that one side says, until that side closes its stdout.
fn relay(mut from: ChildStdout, to: &mut ChildStdin, speaker: Side, transcript: &Transcript) {
    let mut buffer = [0; RELAY_BUFFER_BYTES];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        transcript.record(speaker, &buffer[..length]);
        // We read on when the listener is gone, so that the speaker never meets a broken pipe.
        _ = to.write_all(&buffer[..length]);
    }
}
