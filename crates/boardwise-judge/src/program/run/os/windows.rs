//! Every system call that starts, watches or ends a process on Windows, where each has a job object.
#![allow(unsafe_code, reason = "the operating-system edge")]

use std::cell::Cell;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{fs, ptr, thread};

use windows_sys::Win32::Foundation::{
    HANDLE, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_STACK_OVERFLOW, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    WaitForSingleObject,
};

use super::job::{Allowance, Look, Start, copy_of};
use crate::report::{Ending, Usage};

/// A stack is fixed when a program is linked, and this is the usual one of those that we do not link.
pub const STACK_CEILING: u64 = 1 << 20;
/// Job objects count time in these.
const TICK_NANOSECONDS: u64 = 100;
/// Processor time moves in steps of 16 ms, so only a longer standstill is sleep.
const STANDSTILL: Duration = Duration::from_millis(200);
/// How long a job that has been ended may take to close its pipes and files.
const PARTING: Duration = Duration::from_secs(2);

pub type Id = u32;
/// Bytes from the pipe at this place. None are sent when it ends.
type Chunk = (usize, Vec<u8>);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not give out the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

pub fn most_stack() -> u64 {
    STACK_CEILING
}

pub fn most_file_bytes() -> u64 {
    u64::MAX
}

/// The temporary folder is within the user's profile, which is private already.
pub fn private<'a, 'b, 'c>(
    folder: &'c mut tempfile::Builder<'a, 'b>,
) -> &'c mut tempfile::Builder<'a, 'b> {
    folder
}

/// So is the cache.
pub fn make_private(folder: &Path) -> bool {
    fs::create_dir_all(folder).is_ok()
}

pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

/// A job's own limit lies beyond ours, so the time that was used tells.
pub fn is_out_of_time(_: ExitStatus) -> bool {
    false
}

/// How a process ended, if that was by an exception.
pub fn crash(status: ExitStatus) -> Option<Ending> {
    const ERRORS: u32 = 0xC;
    let code = status.code().filter(|code| code.cast_unsigned() >> 28 == ERRORS)?;
    let cause = match code {
        STATUS_STACK_OVERFLOW => Ending::STACK_OVERFLOW,
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        _ => "an exception",
    };
    Some(Ending::Killed(format!("{cause} ({code:#X})")))
}

/// Moves or removes files. A virus scanner holds new ones for a moment.
pub fn patiently(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match change() {
            Err(_) if started.elapsed() < PARTING => thread::sleep(Duration::from_millis(20)),
            done => return done,
        }
    }
}

/// No process can leave its job.
pub fn kill_strays(_: &Path) {}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Bytes now, and at most so far.
fn resident(process: HANDLE) -> Option<[u64; 2]> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the size is that of the buffer.
    let result =
        unsafe { GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    succeeded(result).ok()?;
    Some([counters.WorkingSetSize, counters.PeakWorkingSetSize].map(|bytes| bytes as u64))
}

/// A process and all that it starts. They end when this is closed, even if we are killed.
struct JobObject(OwnedHandle);

impl JobObject {
    /// Its limits are backstops. Memory is committed long before it is used, and only use counts.
    fn new(limits: Usage) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and nothing else owns the handle.
        let job = unsafe {
            let handle = CreateJobObjectW(ptr::null(), ptr::null());
            succeeded((!handle.is_null()).into())?;
            Self(OwnedHandle::from_raw_handle(handle))
        };
        let mut wanted = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let time = limits.time.saturating_add(Duration::from_secs(2)).as_nanos();
        let memory = limits.memory.saturating_mul(4).saturating_add(4 << 30);
        wanted.JobMemoryLimit = memory.try_into().unwrap_or(usize::MAX);
        wanted.BasicLimitInformation.PerJobUserTimeLimit =
            (time / u128::from(TICK_NANOSECONDS)).try_into().unwrap_or(i64::MAX);
        wanted.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_JOB_TIME
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        // SAFETY: the class and the size are those of `wanted`.
        succeeded(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const wanted).cast(),
                size_of_val(&wanted) as u32,
            )
        })?;
        Ok(job)
    }

    /// # Safety
    /// `T` must be laid out as the answer for `class` is.
    unsafe fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> Option<T> {
        let mut answer = T::default();
        let (buffer, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
        // SAFETY: the size is that of the buffer, and the caller vouches for its layout.
        let result = unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), class, buffer, size, ptr::null_mut())
        };
        succeeded(result).ok().map(|()| answer)
    }

    fn accounts(&self) -> Option<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        // SAFETY: that is the type of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    /// `None` where no accounts are kept, as under Wine. Any process that has started has page faults.
    fn time(&self) -> Option<Duration> {
        let accounts = self.accounts().filter(|own| own.TotalPageFaultCount > 0)?;
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime).cast_unsigned();
        Some(Duration::from_nanos(ticks * TICK_NANOSECONDS))
    }

    /// Bytes now, in all its processes.
    fn resident(&self) -> Option<u64> {
        #[derive(Default)]
        #[repr(C)]
        struct Members {
            assigned: u32,
            listed: u32,
            ids: [usize; 32],
        }
        // SAFETY: this is `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
        let members: Members = unsafe { self.query(JobObjectBasicProcessIdList)? };
        let of_one = |&id: &usize| {
            // SAFETY: `OpenProcess` takes no pointer, and nothing else owns its handle.
            let process = unsafe {
                let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as Id);
                (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))?
            };
            Some(resident(process.as_raw_handle())?[0])
        };
        Some(members.ids.iter().take(members.listed as usize).filter_map(of_one).sum())
    }

    /// Waits too, as the files that they hold cannot be removed before.
    fn end(&self) {
        let started = Instant::now();
        let has_members = || self.accounts().is_some_and(|own| own.ActiveProcesses > 0);
        // SAFETY: ending a job touches none of our memory.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        while has_members() && started.elapsed() < PARTING {
            thread::sleep(Duration::from_micros(200));
        }
    }
}

/// A pipe cannot be waited for with a time limit, so a thread reads each.
fn forward(
    mut pipe: impl Read + Send + 'static,
    place: usize,
    chunks: SyncSender<Chunk>,
) -> io::Result<()> {
    let work = move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            // A pipe fails only once its writers are gone.
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if chunks.send((place, buffer[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}

/// A process in a job of its own. Dropping it ends the job.
pub struct Process {
    child: Child,
    job: JobObject,
    chunks: Receiver<Chunk>,
    open_pipes: usize,
    started: Instant,
    /// The processor time that was last seen, and when it had moved.
    progress: Cell<(Duration, Instant)>,
    is_reaped: bool,
}

impl Process {
    /// A server reads its requests on standard input, and replies on standard output.
    pub fn start(command: &Command, start: Start, allowance: Allowance) -> io::Result<Self> {
        // SAFETY: this only sets flags. Children inherit them, and then open no window when they crash.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let job = JobObject::new(allowance.usage)?;
        let output_place = if start.requests.is_some() { 2 } else { 0 };
        let input = match start.requests {
            Some(requests) => Stdio::from(requests),
            None => start.input.try_clone()?.into(),
        };
        let output = start.output.map(fs::File::try_clone).transpose()?;
        // It waits until it is in the job. Its own group keeps Ctrl-C from looking like a crash.
        let mut child = copy_of(command)
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .stdin(input)
            .stdout(output.map_or(Stdio::piped(), Stdio::from))
            .stderr(Stdio::piped())
            .spawn()?;

        let (sender, chunks) = sync_channel(4);
        let (output, messages) = (child.stdout.take(), child.stderr.take().expect("it is piped"));
        let (open_pipes, started) = (1 + usize::from(output.is_some()), Instant::now());
        let progress = Cell::new((Duration::ZERO, started));
        let process = Self { child, job, chunks, open_pipes, started, progress, is_reaped: false };
        output.map(|pipe| forward(pipe, output_place, sender.clone())).transpose()?;
        forward(messages, 1, sender)?;

        let handle = process.child.as_raw_handle();
        // SAFETY: both handles are open.
        unsafe {
            succeeded(AssignProcessToJobObject(process.job.0.as_raw_handle(), handle))?;
            if NtResumeProcess(handle) < 0 {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
        }
        Ok(process)
    }

    pub fn can_print(&self) -> bool {
        self.open_pipes > 0
    }

    /// Waits up to `patience` for output and appends it. Says whether anything happened.
    pub fn read(&mut self, patience: Duration, outputs: &mut [Vec<u8>; 3]) -> bool {
        // The last of what an ended process printed may still be on its way through a thread.
        let patience = if self.is_reaped { PARTING } else { patience };
        let Ok((place, bytes)) = self.chunks.recv_timeout(patience) else { return false };
        self.open_pipes -= usize::from(bytes.is_empty());
        outputs[place].extend(bytes);
        true
    }

    fn ends_within(&self, patience: Duration) -> bool {
        // SAFETY: the handle is open.
        unsafe {
            WaitForSingleObject(self.child.as_raw_handle(), patience.as_millis() as u32)
                != WAIT_TIMEOUT
        }
    }

    /// Waits up to `patience` for the process to end.
    pub fn wait(&self, patience: Duration) {
        self.ends_within(patience);
    }

    pub fn has_ended(&self) -> bool {
        self.ends_within(Duration::ZERO)
    }

    /// Where processor time cannot be read, the clock stands in for it.
    fn usage(&self) -> Usage {
        Usage {
            time: self.job.time().unwrap_or_else(|| self.started.elapsed()),
            memory: resident(self.child.as_raw_handle()).map_or(0, |[_, peak]| peak),
        }
    }

    /// At the whole job, which holds any child too.
    pub fn look(&self, _: Option<Id>) -> Option<Look> {
        let Usage { time, memory } = self.usage();
        if time > self.progress.get().0 {
            self.progress.set((time, Instant::now()));
        }
        let resident = self.job.resident().unwrap_or(memory);
        let is_runnable = self.progress.get().1.elapsed() < STANDSTILL;
        Some(Look { usage: Usage { time, memory: memory.max(resident) }, resident, is_runnable })
    }

    /// Ends the job, and gives the status of its first process.
    pub fn end(&mut self, _: u64) -> io::Result<(ExitStatus, Usage)> {
        self.is_reaped = true;
        let usage = self.usage();
        self.job.end();
        // It is outside the job only if starting it failed halfway.
        self.child.kill()?;
        Ok((self.child.wait()?, usage))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_reaped {
            // Nobody is left to be told how it ended.
            let _ = self.end(0);
        }
    }
}
