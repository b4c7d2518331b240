//! A job object for each program.
//!
//! Safety: each call passes handles that `Process` owns, and pointers to locals with their sizes.
//! All zeros is a valid value of each C struct here.

use super::Shell;
use crate::model::{End, Limits, Usage};
use camino::Utf8Path;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, mem, ptr};
use windows_sys::Win32::System::{
    JobObjects as jobs, ProcessStatus as status, Threading as threading,
};

pub const SHELL: Shell = Shell::Windows;
pub const PYTHON: &str = "python";
pub const END_OF_INPUT: &str = "Ctrl-Z";

/// How many programs fit on one of cargo's command lines, which may take 32 KiB.
pub const LONGEST_BATCH: usize = 200;

/// The linker fixes a program's stack. `.cargo/config.toml` has the same size.
pub const STACK_FLAGS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/STACK:268435456"]
} else {
    &["-Clink-arg=-Wl,--stack,268435456"]
};

/// So that the linker writes no date, and no name of a debug file.
pub const REPRODUCIBLE_FLAGS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/Brepro", "-Clink-arg=/DEBUG:NONE"]
} else {
    &["-Clink-arg=-Wl,--no-insert-timestamp"]
};

/// Commands that take the clipboard's new text.
pub const CLIPBOARDS: &[&[&str]] = &[&["clip.exe"]];

// std does not hand out the first thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub struct Process {
    pub child: Child,
    /// Closing it kills all that is in it, even when the launcher itself is killed.
    job: OwnedHandle,
}

impl Process {
    pub fn spawn(command: &mut Command, _: &Limits) -> io::Result<Self> {
        let job = unsafe {
            HandleOrNull::from_raw_handle(jobs::CreateJobObjectW(ptr::null(), ptr::null()))
        };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits: jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION = unsafe { mem::zeroed() };
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        unsafe {
            jobs::SetInformationJobObject(
                job.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size,
            )
        };

        // Suspended until it is in the job, so that no child of its own can start outside.
        let mut child = command.creation_flags(threading::CREATE_SUSPENDED).spawn()?;
        let process = child.as_raw_handle();
        if unsafe {
            jobs::AssignProcessToJobObject(job.as_raw_handle(), process) == 0
                || NtResumeProcess(process) < 0
        } {
            let error = io::Error::last_os_error();
            _ = child.kill().and_then(|()| child.wait());
            return Err(error);
        }
        Ok(Self { child, job })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn await_exit(&self, timeout: Duration) {
        unsafe {
            threading::WaitForSingleObject(self.child.as_raw_handle(), timeout.as_millis() as u32)
        };
    }

    /// The CPU time and peak working set of the program itself, without its children.
    pub fn sample(&self) -> Usage {
        let process = self.child.as_raw_handle();
        let [mut created, mut exited, mut kernel, mut user] = unsafe { mem::zeroed::<[_; 4]>() };
        let timed = unsafe {
            threading::GetProcessTimes(process, &mut created, &mut exited, &mut kernel, &mut user)
        };
        let ticks = [kernel, user]
            .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime));
        let cpu = (timed != 0).then(|| Duration::from_nanos(100 * (ticks[0] + ticks[1])));

        let mut memory: status::PROCESS_MEMORY_COUNTERS = unsafe { mem::zeroed() };
        unsafe {
            status::K32GetProcessMemoryInfo(process, &mut memory, size_of_val(&memory) as u32)
        };
        let peak_kib = Some(memory.PeakWorkingSetSize as u64 / 1024).filter(|&peak| peak > 0);
        Usage { cpu, peak_kib, ..Usage::default() }
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(End, Usage)> {
        unsafe { jobs::TerminateJobObject(self.job.as_raw_handle(), 1) };
        _ = self.child.kill();
        let code = self.child.wait()?.code().unwrap_or(1);
        let end = match code as u32 {
            0xC000_0005 => End::Crashed("an access violation".into()),
            0xC000_00FD => End::Crashed("a stack overflow".into()),
            exception @ 0xC000_0000..0xD000_0000 => {
                End::Crashed(format!("exception {exception:#X}"))
            }
            _ => End::Exited(code),
        };
        Ok((end, self.sample()))
    }
}

/// The linker has fixed the stack already.
pub fn limit(_: &mut Command, _memory_kib: u64) {}

/// A copy, since a file that runs cannot be replaced under any of its names.
pub fn pin(built: &Utf8Path, pinned: &Utf8Path) -> io::Result<()> {
    fs_err::copy(built, pinned).map(drop)
}

/// Here a file's name decides that.
pub fn make_executable(_: &Utf8Path) -> io::Result<()> {
    Ok(())
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(threading::CREATE_NEW_PROCESS_GROUP);
}

/// A job object leaves no orphans.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}
