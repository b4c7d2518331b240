//! What macOS adds to Unix: a running process can be sampled, though not with its whole group.

use crate::Usage;
use rustix::process::Pid;
use std::time::Duration;
use std::{mem, thread};

/// `ru_maxrss` is in bytes here.
pub const MAXRSS_UNITS_PER_KIB: u64 = 1024;

/// The length of the kernel's unit of time, as a fraction of a nanosecond.
#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn mach_timebase_info(timebase: *mut Timebase) -> libc::c_int;
}

/// Nothing here can kill a program when the launcher dies.
pub struct Lifeline;

impl Lifeline {
    pub fn tie(_: Pid) -> Option<Self> {
        None
    }
}

/// Only Linux is known to count a parent's memory towards its child's peak.
pub fn inherited_peak_kib() -> u64 {
    0
}

/// Nothing wakes us when the program ends, so we look again soon.
pub fn wait_for_exit(_: Pid, timeout: Duration) {
    thread::sleep(timeout / 10);
}

/// The CPU time of the program and of the children that it has waited for, and its resident memory
/// at this moment.
pub fn sample(pid: Pid) -> Usage {
    // SAFETY: the struct holds only integers, so all zeros is a valid value.
    let mut info: libc::rusage_info_v2 = unsafe { mem::zeroed() };
    // SAFETY: the pointer is to the struct that this flavour of the call writes.
    let info_status = unsafe {
        libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V2, (&raw mut info).cast())
    };
    let mut timebase = Timebase { numerator: 0, denominator: 0 };
    // SAFETY: `Timebase` has the layout of `mach_timebase_info_data_t`.
    let timebase_status = unsafe { mach_timebase_info(&mut timebase) };
    if info_status != 0 || timebase_status != 0 {
        return Usage::default();
    }

    let units = info.ri_user_time
        + info.ri_system_time
        + info.ri_child_user_time
        + info.ri_child_system_time;
    let cpu = Duration::from_nanos(units) * timebase.numerator / timebase.denominator;
    Usage { cpu: Some(cpu), peak_kib: Some(info.ri_resident_size / 1024), ..Usage::default() }
}

/// macOS lets no process adopt orphans, so what leaves a program's group escapes.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}
