//! A process group for each program. Samples come from `/proc`, where there is one.

use super::Shell;
use crate::model::{End, Limits, Usage};
use camino::Utf8Path;
use rustix::process::{self as system, Pid, Resource, Signal, WaitIdOptions, WaitOptions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io, mem, thread};

pub const SHELL: Shell = Shell::Posix;
pub const PYTHON: &str = "python3";
pub const END_OF_INPUT: &str = "Ctrl-D";

/// How many programs fit on one of cargo's command lines.
pub const LONGEST_BATCH: usize = 5000;

/// The stack is set when a program starts, so rustc needs no flags for it.
pub const STACK_FLAGS: &[&str] = &[];

/// These linkers write no date.
pub const REPRODUCIBLE_FLAGS: &[&str] = &[];

/// Commands that take the clipboard's new text. The last serves WSL.
pub const CLIPBOARDS: &[&[&str]] = &[
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

pub struct Process {
    pub child: Child,
    /// Also the id of its group.
    pid: Pid,
    reaped: bool,
}

impl Process {
    pub fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        limit(command, limits.memory_kib);
        let child = command.process_group(0).spawn()?;
        Ok(Self { pid: Pid::from_child(&child), child, reaped: false })
    }

    /// It is left unreaped, so that its id still names its group when that is killed.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(system::waitid(system::WaitId::Pid(self.pid), options)?.is_some())
    }

    pub fn await_exit(&self, timeout: Duration) {
        #[cfg(target_os = "linux")]
        if let Ok(exit) = system::pidfd_open(self.pid, system::PidfdFlags::empty()) {
            use rustix::event::{PollFd, PollFlags, poll};
            _ = poll(&mut [PollFd::new(&exit, PollFlags::IN)], timeout.try_into().ok().as_ref());
            return;
        }
        thread::sleep(timeout / 10);
    }

    /// The group's CPU time so far, and the peak of its largest process.
    pub fn sample(&self) -> Usage {
        // Safety: it takes and gives an integer. rustix's own call cannot give a kernel thread's 0.
        let is_member =
            |pid: &Pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == self.pid.as_raw_pid();
        let group: Vec<_> = processes().filter(is_member).collect();
        // Fields 14 to 17: user and system time, of the process and of the children it waited for.
        let ticks =
            group.iter().filter_map(|&pid| Some(stat(pid)?.get(14..=17)?.iter().sum::<u64>()));
        let per_second = rustix::param::clock_ticks_per_second() as u32;
        let cpu = ticks.reduce(|a, b| a + b).map(|ticks| Duration::from_secs(ticks) / per_second);
        Usage { cpu, peak_kib: group.into_iter().filter_map(peak_kib).max(), ..Usage::default() }
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(End, Usage)> {
        // Both, because it may have left its group.
        _ = system::kill_process_group(self.pid, Signal::KILL);
        _ = system::kill_process(self.pid, Signal::KILL);
        self.reaped = true;
        // Safety: all zeros is a valid `rusage`, and both pointers are to locals of the right type.
        let (mut status, mut usage): (_, libc::rusage) = (0, unsafe { mem::zeroed() });
        if unsafe { libc::wait4(self.pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
            return Err(io::Error::last_os_error());
        }

        let status = ExitStatus::from_raw(status);
        // This displays as "signal: 11 (SIGSEGV)".
        let end = status.code().map_or_else(|| End::Crashed(status.to_string()), End::Exited);
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let cpu = Some(time(usage.ru_utime) + time(usage.ru_stime));
        let peak = usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 };
        Ok((end, Usage { cpu, peak_kib: (peak > 0).then_some(peak), ..Usage::default() }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            _ = self.kill_and_reap();
        }
    }
}

/// Lets the stack grow to `memory_kib`, and the program end with this process.
pub fn limit(command: &mut Command, memory_kib: u64) {
    let soft_limit = |resource, wanted: u64| {
        let most = system::getrlimit(resource).maximum.unwrap_or(libc::RLIM_INFINITY);
        libc::rlimit { rlim_cur: wanted.min(most), rlim_max: most }
    };
    let stack = memory_kib.checked_mul(1024).map(|size| soft_limit(Resource::Stack, size));
    let core = soft_limit(Resource::Core, 0);
    // Safety: between fork and exec this makes system calls only. It also forces a true fork,
    // after which only the code that runs there counts towards the child's peak. That is why
    // the calls are libc's: rustix's, unoptimised, add about 0.4 MiB.
    unsafe {
        command.pre_exec(move || {
            if let Some(stack) = &stack {
                libc::setrlimit(libc::RLIMIT_STACK, stack);
            }
            libc::setrlimit(libc::RLIMIT_CORE, &core);
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
}

/// A linker replaces its output and never writes into it, so a link keeps the old program.
pub fn pin(built: &Utf8Path, pinned: &Utf8Path) -> io::Result<()> {
    fs::hard_link(built, pinned).or_else(|_| fs_err::copy(built, pinned).map(drop))
}

pub fn make_executable(script: &Utf8Path) -> io::Result<()> {
    fs_err::set_permissions(script, PermissionsExt::from_mode(0o755))
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Makes this process the parent of whatever its children leave behind, even in a new session.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = system::set_child_subreaper(Some(system::getpid()));
}

/// Kills and reaps every child of this process. Each death may hand over more.
pub fn kill_orphans() {
    let own_id = u64::from(std::process::id());
    while system::wait(WaitOptions::NOHANG).is_ok() {
        // Field 4 is the parent.
        let is_ours = |&pid: &Pid| stat(pid).is_some_and(|fields| fields.get(4) == Some(&own_id));
        let kill = |&pid: &Pid| system::kill_process(pid, Signal::KILL).is_ok();
        if processes().filter(is_ours).filter(kill).count() == 0 {
            break;
        }
    }
}

fn processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.ok()?.file_name().to_str()?.parse().ok()?))
}

/// The numbers in `/proc/PID/stat`, indexed as its manual counts them.
fn stat(pid: Pid) -> Option<Vec<u64>> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    // Field 2 is a name in brackets, which may hold anything.
    let numbers = line.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().unwrap_or(0));
    Some([0; 3].into_iter().chain(numbers).collect())
}

fn peak_kib(pid: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
