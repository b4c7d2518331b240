//! What Linux adds to Unix: `/proc` shows every process, and orphans can be adopted.

use crate::Usage;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self as system, Pid, PidfdFlags, Signal, WaitOptions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

/// `ru_maxrss` is in KiB here.
pub const MAXRSS_UNITS_PER_KIB: u64 = 1;

/// The fields of `/proc/PID/stat` that we use.
struct Stat {
    parent: i32,
    /// The user and system time of the process, and of the children that it has waited for.
    cpu_ticks: u64,
}

/// Kills a program when the launcher dies, even by `kill -9`.
///
/// Each end of a pipe is set to send the program SIGKILL when the other end closes. Only the launcher
/// holds them, so its death closes one of them first.
pub struct Lifeline {
    _ends: (PipeReader, PipeWriter),
}

impl Lifeline {
    pub fn tie(pid: Pid) -> Option<Self> {
        /// The libc crate lacks this command of `fcntl`, which chooses the signal.
        const F_SETSIG: libc::c_int = 10;
        let (reader, writer) = io::pipe().ok()?;
        for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
            // SAFETY: the descriptor is open, and each of these commands takes an integer.
            unsafe {
                libc::fcntl(end, libc::F_SETOWN, pid.as_raw_pid());
                libc::fcntl(end, F_SETSIG, libc::SIGKILL);
                libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC);
            }
        }
        Some(Self { _ends: (reader, writer) })
    }
}

/// The most that a program can inherit of this process's peak memory, if it is started without a fork.
pub fn inherited_peak_kib() -> u64 {
    /// It is read only once, so this allows for what the launcher may touch later.
    const GROWTH_KIB: u64 = 1024;
    static PEAK: LazyLock<Option<u64>> = LazyLock::new(|| read_peak_kib(system::getpid()));
    PEAK.unwrap_or(0) + GROWTH_KIB
}

pub fn wait_for_exit(pid: Pid, timeout: Duration) {
    match system::pidfd_open(pid, PidfdFlags::empty()) {
        Ok(exit) => {
            let timeout = timeout.try_into().ok();
            _ = poll(&mut [PollFd::new(&exit, PollFlags::IN)], timeout.as_ref());
        }
        // Kernels before 5.3 cannot wake us, so we look again soon.
        Err(_) => thread::sleep(timeout / 10),
    }
}

/// The CPU time of a whole process group, and the peak memory of its largest process.
pub fn sample(group: Pid) -> Usage {
    let ticks_per_second = rustix::param::clock_ticks_per_second() as u32;
    let mut usage = Usage::default();
    for pid in all_processes() {
        // rustix's own call cannot return the group of a kernel thread, which is 0.
        // SAFETY: `getpgid` takes an integer and returns one.
        if unsafe { libc::getpgid(pid.as_raw_pid()) } != group.as_raw_pid() {
            continue;
        }
        if let Some(stat) = read_stat(pid) {
            let cpu = Duration::from_secs(stat.cpu_ticks) / ticks_per_second;
            usage.cpu = Some(usage.cpu.unwrap_or_default() + cpu);
        }
        usage.peak_kib = usage.peak_kib.max(read_peak_kib(pid));
    }
    usage
}

/// Makes this process the parent of whatever its children leave behind, even in a new session.
pub fn adopt_orphans() {
    _ = system::set_child_subreaper(Some(system::getpid()));
}

/// Kills and reaps every child of this process. It loops, since each death may leave more orphans.
pub fn kill_orphans() {
    let own_id = system::getpid().as_raw_pid();
    // Waiting fails once there are no children, which is at once after most runs.
    while system::wait(WaitOptions::NOHANG).is_ok() {
        let mut killed_any = false;
        for pid in all_processes() {
            if read_stat(pid).is_some_and(|stat| stat.parent == own_id) {
                killed_any |= system::kill_process(pid, Signal::KILL).is_ok();
            }
        }
        if !killed_any {
            break;
        }
    }
}

/// Each process has a folder in `/proc` that is named for its id.
fn all_processes() -> Vec<Pid> {
    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let pid_of = |entry: fs::DirEntry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?);
    entries.flatten().filter_map(pid_of).collect()
}

/// Returns `None` if the process has gone.
fn read_stat(pid: Pid) -> Option<Stat> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    // Field 2 is the program's name in brackets, which may hold spaces and brackets of its own.
    let (_, after_name) = line.rsplit_once(") ")?;
    let fields: Vec<&str> = after_name.split(' ').collect();
    // The numbers are those of the manual, proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3).copied();

    let mut cpu_ticks = 0;
    for number in 14..=17 {
        cpu_ticks += field(number)?.parse::<u64>().ok()?;
    }
    Some(Stat { parent: field(4)?.parse().ok()?, cpu_ticks })
}

fn read_peak_kib(pid: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let (_, after_label) = status.split_once("VmHWM:")?;
    after_label.split_whitespace().next()?.parse().ok()
}
