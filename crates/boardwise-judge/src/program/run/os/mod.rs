//! Every system call that starts, watches or ends a process, for Linux and macOS.
#![allow(unsafe_code, reason = "the operating-system edge")]

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "macos.rs")]
mod system;

use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, Once};
use std::time::Duration;
use std::{fs, mem};

pub use system::{kill_strays, look_at};

use super::job::{Allowance, Look, Start};
use crate::report::{Ending, Usage};

/// A program that goes mad with a file stops before the disk is full.
const LARGEST_FILE: u64 = 256 << 20;
/// The descriptors that a server gets beyond the standard three, and then the first free one.
const MOST_FILES: usize = 5;

/// macOS refuses a larger stack, and elsewhere each thread would take this much address space.
pub const STACK_CEILING: u64 = if cfg!(target_os = "macos") { 63 << 20 } else { 1 << 30 };

pub type Id = libc::pid_t;

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

/// The largest stack that a program can be given.
pub fn most_stack() -> u64 {
    hard_limit(libc::RLIMIT_STACK as libc::c_int).min(STACK_CEILING)
}

/// The largest file that a program can write.
pub fn most_file_bytes() -> u64 {
    hard_limit(libc::RLIMIT_FSIZE as libc::c_int)
}

fn hard_limit(resource: libc::c_int) -> u64 {
    // SAFETY: `getrlimit` only writes to `limit`, for which zeroes are valid.
    unsafe {
        let mut limit: libc::rlimit = mem::zeroed();
        libc::getrlimit(resource as _, &mut limit);
        limit.rlim_max
    }
}

pub fn private<'a, 'b, 'c>(
    folder: &'c mut tempfile::Builder<'a, 'b>,
) -> &'c mut tempfile::Builder<'a, 'b> {
    folder.permissions(fs::Permissions::from_mode(0o700))
}

/// Makes a folder if it is missing, and says whether it is now the user's alone.
pub fn make_private(folder: &Path) -> bool {
    // SAFETY: `geteuid` has no preconditions.
    let user = unsafe { libc::geteuid() };
    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder).is_ok()
        && fs::metadata(folder).is_ok_and(|own| own.uid() == user && own.mode() & 0o077 == 0)
}

pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
        .and_then(|()| fs::set_permissions(path, fs::Permissions::from_mode(0o700)))
}

/// Whether the system's own limit on CPU time ended it, or the program that its shell started.
pub fn is_out_of_time(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGXCPU) || status.code() == Some(128 + libc::SIGXCPU)
}

/// How a process ended, if that was by a signal.
pub fn crash(status: ExitStatus) -> Option<Ending> {
    status.signal().map(|_| Ending::Killed(status.to_string()))
}

/// Moves or removes files, which here no reader can hinder.
pub fn patiently(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    change()
}

pub fn status_from_wait(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

/// The bytes in a `ru_maxrss`.
pub fn resident_bytes(max_rss: u64) -> u64 {
    max_rss * if cfg!(target_os = "macos") { 1 } else { 1024 }
}

/// The group must still have a process, or its number may be another's by now.
pub fn kill_group(leader: Id) {
    // SAFETY: sending a signal touches no memory.
    unsafe {
        libc::killpg(leader, libc::SIGKILL);
        libc::kill(leader, libc::SIGKILL);
    }
}

/// What a new process is to be, ready to be applied between `fork` and `exec`.
struct Setup {
    /// What becomes its descriptors 0, 1, 2, and so on.
    files: Vec<OwnedFd>,
    allowance: Allowance,
    /// A server outlives the thread that starts it, and watches for our end by itself.
    dies_with_thread: bool,
}

impl Setup {
    /// Makes only async-signal-safe calls, and allocates nothing.
    fn apply(&self) -> io::Result<()> {
        let succeeded = |result: libc::c_int| {
            if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
        };
        let limits = [
            (libc::RLIMIT_STACK, self.allowance.stack.min(STACK_CEILING)),
            // A backstop, for processes that the watcher cannot see.
            (libc::RLIMIT_CPU, self.allowance.usage.time.as_secs().saturating_add(2)),
            (libc::RLIMIT_FSIZE, LARGEST_FILE),
            (libc::RLIMIT_CORE, 0),
        ];
        // SAFETY: these calls read and write only the locals that they are given.
        unsafe {
            succeeded(libc::setpgid(0, 0))?;
            // A source may sit where an earlier one is to go, so all are moved clear first.
            let mut moved = [0; MOST_FILES];
            for (copy, file) in moved.iter_mut().zip(&self.files) {
                *copy = succeeded(libc::fcntl(
                    file.as_raw_fd(),
                    libc::F_DUPFD_CLOEXEC,
                    MOST_FILES as libc::c_int,
                ))?;
            }
            for (target, &copy) in (0..).zip(&moved[..self.files.len()]) {
                succeeded(libc::dup2(copy, target))?;
            }
            for (resource, wanted) in limits {
                let mut limit: libc::rlimit = mem::zeroed();
                libc::getrlimit(resource, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
        }
        Ok(())
    }
}

/// A process that leads its own group. Dropping it kills the group.
pub struct Process {
    pub id: Id,
    /// Standard output, standard error and a server's replies, until each ends.
    pipes: [Option<fs::File>; 3],
    is_reaped: bool,
}

impl Process {
    pub fn start(command: &Command, start: Start, allowance: Allowance) -> io::Result<Self> {
        static KEEP_STATUSES: Once = Once::new();
        // SAFETY: the default action runs none of our code. Were the signal left ignored, as a
        // parent can leave it, the system would throw each exit status away.
        KEEP_STATUSES.call_once(|| unsafe {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        });

        // A pipe is inherited there for a moment after it is made, so no other thread may fork meanwhile.
        static STARTING: Mutex<()> = Mutex::new(());
        let _turn = cfg!(target_os = "macos").then(|| STARTING.lock());

        let mut files = vec![OwnedFd::from(start.input.try_clone()?)];
        files.extend(start.output.map(fs::File::try_clone).transpose()?.map(OwnedFd::from));
        let mut pipe = || -> io::Result<Option<fs::File>> {
            let (reader, writer) = io::pipe()?;
            files.push(writer.into());
            Ok(Some(OwnedFd::from(reader).into()))
        };
        let output = if start.output.is_none() { pipe()? } else { None };
        let pipes = [output, pipe()?, if start.requests.is_some() { pipe()? } else { None }];
        let dies_with_thread = start.requests.is_none();
        files.extend(start.requests.map(OwnedFd::from));
        let id = system::spawn(command, Setup { files, allowance, dies_with_thread })?;
        Ok(Self { id, pipes, is_reaped: false })
    }

    pub fn can_print(&self) -> bool {
        self.pipes.iter().any(Option::is_some)
    }

    /// Waits up to `patience` for output and appends it. Says whether anything happened.
    pub fn read(&mut self, patience: Duration, outputs: &mut [Vec<u8>; 3]) -> bool {
        let mut polls = self.pipes.each_ref().map(|pipe| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, AsRawFd::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the pointer and the count describe `polls`.
        let ready = unsafe {
            libc::poll(
                polls.as_mut_ptr(),
                polls.len() as libc::nfds_t,
                patience.as_millis() as libc::c_int,
            )
        };
        let mut buffer = [0; 1 << 14];
        for ((poll, pipe), output) in polls.iter().zip(&mut self.pipes).zip(outputs) {
            match pipe.as_mut().filter(|_| poll.revents != 0).map(|pipe| pipe.read(&mut buffer)) {
                None => {}
                Some(Ok(length @ 1..)) => output.extend(&buffer[..length]),
                Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
                Some(_) => *pipe = None,
            }
        }
        ready > 0
    }

    /// Waits up to `patience` for the process to end, and may return sooner.
    pub fn wait(&self, patience: Duration) {
        system::wait_for_end(self.id, patience);
    }

    /// Does not reap, so that the group's number cannot be reused before it is killed.
    pub fn has_ended(&self) -> bool {
        // SAFETY: a zeroed `siginfo_t` is valid, and `waitid` only writes to it.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, flags) != 0
                || info.si_signo != 0
        }
    }

    /// At the process and its descendants, or at `child` and its own.
    pub fn look(&self, child: Option<Id>) -> Option<Look> {
        look_at(child.unwrap_or(self.id), true)
    }

    /// Kills the group and reaps its leader.
    pub fn end(&mut self, most_memory: u64) -> io::Result<(ExitStatus, Usage)> {
        self.is_reaped = true;
        kill_group(self.id);
        let mut status = 0;
        // SAFETY: zeroes are a valid `rusage`.
        let mut used: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: `wait4` only writes to `status` and `used`.
        while unsafe { libc::wait4(self.id, &mut status, 0, &mut used) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let time = duration(used.ru_utime) + duration(used.ru_stime);
        Ok((
            ExitStatus::from_raw(status),
            Usage { time, memory: system::peak_memory(&used, most_memory) },
        ))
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
