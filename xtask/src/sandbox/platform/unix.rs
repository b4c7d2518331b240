//! A process group for each program. Samples come from `/proc`, where there is one.
//!
//! Safety: each call passes integers, or pointers to locals of the type that it expects. All zeros
//! is a valid value of each C struct here.

use crate::sandbox::{End, Limits, Usage};
use libc::pid_t;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io, mem, ptr, thread};

pub struct Process {
    pub child: Child,
    /// Also the id of its group.
    pid: pid_t,
    reaped: bool,
}

impl Process {
    pub fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        let soft_limit = |resource, wanted: u64| {
            let mut limit: libc::rlimit = unsafe { mem::zeroed() };
            unsafe { libc::getrlimit(resource, &mut limit) };
            libc::rlimit { rlim_cur: limit.rlim_max.min(wanted as _), ..limit }
        };
        let stack = soft_limit(libc::RLIMIT_STACK, limits.memory_kib * 1024);
        let core = soft_limit(libc::RLIMIT_CORE, 0);
        // Safety: between fork and exec this makes system calls only. It also forces a true fork,
        // after which only the code that runs there counts towards the child's peak.
        unsafe {
            command.process_group(0).pre_exec(move || {
                libc::setrlimit(libc::RLIMIT_STACK, &stack);
                libc::setrlimit(libc::RLIMIT_CORE, &core);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            })
        };
        let child = command.spawn()?;
        Ok(Self { pid: child.id() as pid_t, child, reaped: false })
    }

    /// It is left unreaped, so that its id still names its group when that is killed.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let mut info: libc::siginfo_t = unsafe { mem::zeroed() };
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        check(unsafe { libc::waitid(libc::P_PID, self.pid as _, &mut info, flags) })?;
        Ok(info.si_signo != 0)
    }

    pub fn await_exit(&self, timeout: Duration) {
        #[cfg(target_os = "linux")]
        if let Ok(fd) = check(unsafe { libc::syscall(libc::SYS_pidfd_open, self.pid, 0) } as i32) {
            let mut exit = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
            unsafe { libc::poll(&mut exit, 1, timeout.as_millis() as i32) };
            unsafe { libc::close(fd) };
            return;
        }
        thread::sleep(timeout / 10);
    }

    /// The group's CPU time so far, and the peak of its largest process.
    pub fn sample(&self) -> Usage {
        let group: Vec<_> =
            processes().filter(|&pid| unsafe { libc::getpgid(pid) } == self.pid).collect();
        // Fields 14 to 17: user and system time, of the process and of the children it waited for.
        let ticks =
            group.iter().filter_map(|&pid| Some(stat(pid)?.get(14..=17)?.iter().sum::<u64>()));
        let per_second = unsafe { libc::sysconf(libc::_SC_CLK_TCK) } as u32;
        let cpu = ticks.reduce(|a, b| a + b).map(|ticks| Duration::from_secs(ticks) / per_second);
        Usage { cpu, peak_kib: group.into_iter().filter_map(peak_kib).max(), ..Usage::default() }
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(End, Usage)> {
        let (mut status, mut usage): (_, libc::rusage) = (0, unsafe { mem::zeroed() });
        // Both, because it may have left its group.
        for target in [-self.pid, self.pid] {
            unsafe { libc::kill(target, libc::SIGKILL) };
        }
        self.reaped = true;
        check(unsafe { libc::wait4(self.pid, &mut status, 0, &mut usage) })?;

        let status = ExitStatus::from_raw(status);
        // This displays as "signal: 11 (SIGSEGV)".
        let end = status.code().map_or_else(|| End::Crashed(status.to_string()), End::Exited);
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let cpu = Some(time(usage.ru_utime) + time(usage.ru_stime));
        let peak_kib = usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 };
        Ok((
            end,
            Usage { cpu, peak_kib: Some(peak_kib).filter(|&peak| peak > 0), ..Usage::default() },
        ))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            _ = self.kill_and_reap();
        }
    }
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Makes this process the parent of whatever its children leave behind, even in a new session.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1)
    };
}

/// Kills and reaps every child of this process. Each death may hand over more.
pub fn kill_orphans() {
    let own_id = u64::from(std::process::id());
    while unsafe { libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) } != -1 {
        // Field 4 is the parent.
        let is_ours = |&pid: &pid_t| stat(pid).is_some_and(|fields| fields.get(4) == Some(&own_id));
        let killed = processes()
            .filter(is_ours)
            .filter(|&pid| unsafe { libc::kill(pid, libc::SIGKILL) } == 0);
        if killed.count() == 0 {
            break;
        }
    }
}

fn processes() -> impl Iterator<Item = pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// The numbers in `/proc/PID/stat`, indexed as its manual counts them.
fn stat(pid: pid_t) -> Option<Vec<u64>> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    // Field 2 is a name in brackets, which may hold anything.
    let numbers = line.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().unwrap_or(0));
    Some([0; 3].into_iter().chain(numbers).collect())
}

fn peak_kib(pid: pid_t) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn check(result: i32) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
