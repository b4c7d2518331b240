//! A program and its process group, through which all that it starts is measured and killed.

use super::flavour;
use crate::platform::ProcessGroup;
use crate::{Run, Termination, Usage};
use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, mem};

/// After this many programs, a launcher starts the rest without a true fork.
///
/// That saves a third of a tiny run. But Linux then counts the launcher's own memory as the least that
/// the program has used, so a smaller peak is unknown. An ordinary verify never gets that far.
const FORKED_STARTS: usize = 100;

/// A program is always forked if its memory limit is below this, since that is too near the launcher's.
const MIN_QUICK_LIMIT_KIB: u64 = 32 * 1024;

/// A program that was started. Dropping this kills it.
pub struct Process {
    pub child: Child,
    /// The program's id, which is also that of its group if it has one of its own.
    pid: Pid,
    is_reaped: bool,
    /// A peak that is no larger than this may be the launcher's own.
    least_peak_kib: u64,
    _lifeline: Option<flavour::Lifeline>,
}

impl Process {
    /// Starts a program whose stack may grow to its memory limit.
    pub fn spawn(command: &mut Command, memory_kib: u64, group: ProcessGroup) -> io::Result<Self> {
        set_inherited_limits(memory_kib);
        let group_id = match group {
            ProcessGroup::Own => 0,
            ProcessGroup::Callers => system::getpgid(system::getppid())?.as_raw_pid(),
        };
        command.process_group(group_id);

        static STARTS: AtomicUsize = AtomicUsize::new(0);
        let may_be_quick = STARTS.fetch_add(1, Ordering::Relaxed) >= FORKED_STARTS
            && memory_kib >= MIN_QUICK_LIMIT_KIB;
        // Only a fork can start a script that has no `#!` line, so that gets a second try.
        let (child, least_peak_kib) = if may_be_quick && let Ok(child) = command.spawn() {
            (child, flavour::inherited_peak_kib())
        } else {
            // SAFETY: the hook does nothing. Having one is what makes std fork.
            (unsafe { command.pre_exec(|| Ok(())) }.spawn()?, 0)
        };
        let pid = Pid::from_child(&child);
        let _lifeline = flavour::Lifeline::tie(pid);
        Ok(Self { pid, child, is_reaped: false, least_peak_kib, _lifeline })
    }

    /// This leaves the program unreaped, so that its id still names its group when that is killed.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(system::waitid(WaitId::Pid(self.pid), options)?.is_some())
    }

    /// Sleeps for `timeout` at the most, and wakes soon after the program ends.
    pub fn wait_for_exit(&self, timeout: Duration) {
        flavour::wait_for_exit(self.pid, timeout);
    }

    /// The CPU time and the peak memory so far.
    pub fn sample(&self) -> Usage {
        flavour::sample(self.pid)
    }

    /// Kills whatever is left of the program and its group, and says how it ended.
    pub fn kill_and_reap(&mut self) -> io::Result<Run> {
        // Both are needed, because the program may have left its group.
        _ = system::kill_process_group(self.pid, Signal::KILL);
        _ = system::kill_process(self.pid, Signal::KILL);
        self.is_reaped = true;

        let mut status = 0;
        // SAFETY: `rusage` holds only integers, so all zeros is a valid value.
        let mut usage: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: both pointers are to locals of the types that `wait4` writes.
        if unsafe { libc::wait4(self.pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
            return Err(io::Error::last_os_error());
        }

        let status = ExitStatus::from_raw(status);
        let termination = match status.code() {
            Some(code) => Termination::Exited(code),
            // This reads "signal: 11 (SIGSEGV)".
            None => Termination::Crashed(status.to_string()),
        };
        let peak_kib = usage.ru_maxrss as u64 / flavour::MAXRSS_UNITS_PER_KIB;
        let usage = Usage {
            cpu: Some(duration(usage.ru_utime) + duration(usage.ru_stime)),
            peak_kib: (peak_kib > self.least_peak_kib).then_some(peak_kib),
            ..Usage::default()
        };
        Ok(Run { termination, usage })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_reaped {
            _ = self.kill_and_reap();
        }
    }
}

/// Sets the stack and turns off core dumps in this process, from which the next program inherits that.
fn set_inherited_limits(memory_kib: u64) {
    static USUAL_STACK: LazyLock<Rlimit> = LazyLock::new(|| system::getrlimit(Resource::Stack));
    let mut stack = *USUAL_STACK;
    // With no memory limit the product overflows, and the stack keeps its usual size.
    if let Some(bytes) = memory_kib.checked_mul(1024) {
        stack.current = Some(bytes.min(stack.maximum.unwrap_or(u64::MAX)));
    }
    _ = system::setrlimit(Resource::Stack, stack);
    let core = Rlimit { current: Some(0), ..system::getrlimit(Resource::Core) };
    _ = system::setrlimit(Resource::Core, core);
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
