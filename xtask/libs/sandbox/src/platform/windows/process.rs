//! A program and its job object, through which all that it starts is killed.
//!
//! SAFETY: each call here passes handles that [`Process`] owns, and pointers to locals along with
//! their sizes. Each C struct here holds only integers, so all zeros is a valid value of it.

use crate::platform::ProcessGroup;
use crate::{Run, Termination, Usage};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, mem, ptr};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::{JobObjects, ProcessStatus, Threading};

const ACCESS_VIOLATION: u32 = 0xC000_0005;
const STACK_OVERFLOW: u32 = 0xC000_00FD;

/// A program that dies of an exception has that exception's number for its exit code.
const EXCEPTIONS: std::ops::Range<u32> = 0xC000_0000..0xD000_0000;

// std does not hand out a child's first thread, which the documented `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// A program that was started. Dropping this kills it.
pub struct Process {
    pub child: Child,
    /// Closing this kills all that is in it, even when the launcher itself is killed.
    job_object: OwnedHandle,
}

impl Process {
    /// Starts a program. The linker has fixed its stack, and any program may read the console.
    pub fn spawn(command: &mut Command, _stack_kib: u64, _: ProcessGroup) -> io::Result<Self> {
        let job_object = create_job_object()?;
        // Microsoft's linker starts a server, `mspdbsrv.exe`, which other builds would share and then
        // lose when this job object ends. Under a name of its own, it serves this launcher alone.
        command.env("_MSPDBSRV_ENDPOINT_", format!("xtask-{}", std::process::id()));
        // It is suspended until it is in the job object, so that no child of its own starts
        // outside.
        let mut child = command.creation_flags(Threading::CREATE_SUSPENDED).spawn()?;
        let process = child.as_raw_handle();
        let is_running = unsafe {
            JobObjects::AssignProcessToJobObject(job_object.as_raw_handle(), process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            _ = child.kill();
            _ = child.wait();
            return Err(error);
        }
        Ok(Self { child, job_object })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// Sleeps for `timeout` at the most, and wakes when the program ends.
    pub fn wait_for_exit(&self, timeout: Duration) {
        let milliseconds = timeout.as_millis() as u32;
        unsafe { Threading::WaitForSingleObject(self.child.as_raw_handle(), milliseconds) };
    }

    /// The CPU time and the peak working set so far, of the program without its children.
    pub fn sample(&self) -> Usage {
        Usage { cpu: self.cpu_time(), peak_kib: self.peak_kib(), ..Usage::default() }
    }

    /// Kills whatever is left of the program and its children, and says how it ended.
    pub fn kill_and_reap(&mut self) -> io::Result<Run> {
        unsafe { JobObjects::TerminateJobObject(self.job_object.as_raw_handle(), 1) };
        _ = self.child.kill();
        let code = self.child.wait()?.code().unwrap_or(1);
        let termination = match code as u32 {
            ACCESS_VIOLATION => Termination::Crashed("an access violation".into()),
            STACK_OVERFLOW => Termination::Crashed("a stack overflow".into()),
            other if EXCEPTIONS.contains(&other) => {
                Termination::Crashed(format!("exception {other:#X}"))
            }
            _ => Termination::Exited(code),
        };
        Ok(Run { termination, usage: self.sample() })
    }

    fn cpu_time(&self) -> Option<Duration> {
        let process = self.child.as_raw_handle();
        let [mut created, mut exited, mut kernel, mut user]: [FILETIME; 4] =
            unsafe { mem::zeroed() };
        let succeeded = unsafe {
            Threading::GetProcessTimes(process, &mut created, &mut exited, &mut kernel, &mut user)
        };
        (succeeded != 0).then(|| duration(kernel) + duration(user))
    }

    fn peak_kib(&self) -> Option<u64> {
        let process = self.child.as_raw_handle();
        let mut memory: ProcessStatus::PROCESS_MEMORY_COUNTERS = unsafe { mem::zeroed() };
        let size = size_of_val(&memory) as u32;
        unsafe { ProcessStatus::K32GetProcessMemoryInfo(process, &mut memory, size) };
        let peak_kib = memory.PeakWorkingSetSize as u64 / 1024;
        (peak_kib > 0).then_some(peak_kib)
    }
}

/// A job object that kills its processes when it is closed, and shows no dialog when one crashes.
fn create_job_object() -> io::Result<OwnedHandle> {
    let handle = unsafe {
        HandleOrNull::from_raw_handle(JobObjects::CreateJobObjectW(ptr::null(), ptr::null()))
    };
    let job_object = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;

    let mut limits: JobObjects::JOBOBJECT_EXTENDED_LIMIT_INFORMATION = unsafe { mem::zeroed() };
    limits.BasicLimitInformation.LimitFlags = JobObjects::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JobObjects::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    unsafe {
        JobObjects::SetInformationJobObject(
            job_object.as_raw_handle(),
            JobObjects::JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    };
    Ok(job_object)
}

/// A `FILETIME` counts units of 100 ns, in two halves.
fn duration(time: FILETIME) -> Duration {
    let units = u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * units)
}
