//! Starting and watching a process on Linux.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, io, mem, ptr};

use bstr::ByteSlice;

use super::{Id, Setup, resident_bytes};
use crate::program::run::job::Look;
use crate::report::Usage;

/// Enough for `execvpe`, which keeps a path on the stack.
const CHILD_STACK: usize = 64 << 10;

struct Child<'a> {
    setup: &'a Setup,
    folder: Option<&'a CString>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    /// Set by the child if it could not become the program.
    error: c_int,
}

/// Starts a process as `posix_spawn` does, which cannot set limits. The child borrows our memory
/// until `exec`. A `fork` would copy our page tables, at a cost that grows with the inputs we hold.
pub(super) fn spawn(command: &Command, setup: Setup) -> io::Result<Id> {
    let text = |text: &OsStr| CString::new(text.as_bytes()).map_err(io::Error::from);
    let arguments = [command.get_program()].into_iter().chain(command.get_args()).map(text);
    let arguments = arguments.collect::<io::Result<Vec<_>>>()?;
    let inherited =
        std::env::vars_os().filter(|(name, _)| command.get_envs().all(|(own, _)| own != name));
    let added = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
    let assignment = |(mut name, value): (OsString, OsString)| {
        name.extend([OsStr::new("="), &value]);
        text(&name)
    };
    let environment = inherited.chain(added).map(assignment).collect::<io::Result<Vec<_>>>()?;
    let folder = command.get_current_dir().map(|path| text(path.as_os_str())).transpose()?;
    let pointers =
        |texts: &[CString]| texts.iter().map(|own| own.as_ptr()).chain([ptr::null()]).collect();
    let mut child = Child {
        setup: &setup,
        folder: folder.as_ref(),
        arguments: pointers(&arguments),
        environment: pointers(&environment),
        error: 0,
    };

    let mut stack = Vec::<u128>::with_capacity(CHILD_STACK / size_of::<u128>());
    // SAFETY: CLONE_VFORK holds this thread until the child has called `exec` or ended, so `child`
    // and `stack` outlive its use of them and nothing else touches them. Signals are blocked
    // meanwhile, so that none of our handlers can run on the child's stack.
    let (id, failure) = unsafe {
        let (mut all, mut before): (libc::sigset_t, libc::sigset_t) =
            (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let top = stack.as_mut_ptr().add(stack.capacity()).cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        let id = libc::clone(become_program, top, flags, (&raw mut child).cast());
        let failure = io::Error::last_os_error();
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        (id, failure)
    };
    match (id, child.error) {
        (..0, _) => Err(failure),
        (_, 0) => Ok(id),
        (_, error) => {
            // SAFETY: the child has ended, and its status is not wanted.
            unsafe { libc::waitpid(id, ptr::null_mut(), 0) };
            Err(io::Error::from_raw_os_error(error))
        }
    }
}

extern "C" fn become_program(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Child`, and is held until this ends. Each call below is
    // async-signal-safe, and is given strings and arrays that `spawn` ended with a null.
    unsafe {
        let child = &mut *child.cast::<Child>();
        if child.setup.dies_with_thread {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        }
        // Rust ignores the first, and we handle the rest.
        for signal in [libc::SIGPIPE, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGHUP] {
            libc::signal(signal, libc::SIG_DFL);
        }
        if child.setup.apply().is_ok()
            && child.folder.is_none_or(|folder| libc::chdir(folder.as_ptr()) == 0)
        {
            let mut none: libc::sigset_t = mem::zeroed();
            libc::sigemptyset(&mut none);
            libc::sigprocmask(libc::SIG_SETMASK, &none, ptr::null_mut());
            libc::execvpe(child.arguments[0], child.arguments.as_ptr(), child.environment.as_ptr());
        }
        child.error = *libc::__errno_location();
        libc::_exit(127)
    }
}

pub(super) fn wait_for_end(id: Id, patience: Duration) {
    // SAFETY: `pidfd_open` takes no pointer and returns a descriptor that nothing else owns, and
    // `poll` is given one `pollfd`.
    unsafe {
        let handle = libc::syscall(libc::SYS_pidfd_open, id, 0);
        if handle < 0 {
            // Before Linux 5.3.
            return std::thread::sleep(patience.min(Duration::from_micros(200)));
        }
        let handle = OwnedFd::from_raw_fd(handle as c_int);
        let mut poll = libc::pollfd { fd: handle.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        libc::poll(&mut poll, 1, patience.as_millis() as c_int);
    }
}

/// Ends the processes that have left their groups, as with `setsid`. They are known by their
/// environment, which names a temporary folder within `folder`.
pub fn kill_strays(folder: &Path) {
    let mark = [b"TMPDIR=", folder.as_os_str().as_bytes(), b"/"].concat();
    for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Some(id) = process.file_name().to_str().and_then(|name| name.parse::<Id>().ok()) else {
            continue;
        };
        if fs::read(process.path().join("environ"))
            .is_ok_and(|variables| variables.contains_str(&mark))
        {
            // SAFETY: sending a signal touches no memory.
            unsafe { libc::kill(id, libc::SIGKILL) };
        }
    }
}

fn configured(name: c_int) -> u64 {
    // SAFETY: `sysconf` has no preconditions.
    unsafe { libc::sysconf(name) as u64 }
}

/// Across `exec`, a child inherits our own peak as its `ru_maxrss`. A figure no higher than ours
/// may be only that, so the pages that the child touched stand in for it, and convict nobody.
pub(super) fn peak_memory(used: &libc::rusage, most_memory: u64) -> u64 {
    /// The kernel's counts of resident pages lag by a batch for each core.
    const SLACK: u64 = 4 << 20;
    // SAFETY: `getrusage` only writes to `own`, for which zeroes are valid.
    let own = unsafe {
        let mut own: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        own
    };
    let peak = resident_bytes(used.ru_maxrss as u64);
    if peak > resident_bytes(own.ru_maxrss as u64) + SLACK {
        return peak;
    }
    peak.min(used.ru_minflt as u64 * configured(libc::_SC_PAGESIZE)).min(most_memory)
}

/// The fields of a `stat` file after the name, which may itself hold spaces; see proc_pid_stat(5).
fn stat_fields(stat: &str) -> Option<Vec<&str>> {
    Some(stat.rsplit_once(") ")?.1.split(' ').collect())
}

fn kilobytes(status: &str, name: &str) -> Option<u64> {
    status.split_once(name)?.1.split_whitespace().next()?.parse().ok()
}

/// What a process has used, with its descendants if `is_thorough`. `None` once it is gone.
pub fn look_at(id: Id, is_thorough: bool) -> Option<Look> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let ticks: u64 = stat_fields(&stat)?
        .get(11..15)?
        .iter()
        .map(|field| field.parse::<u64>().ok())
        .sum::<Option<_>>()?;
    let time = Duration::from_millis(ticks * 1000 / configured(libc::_SC_CLK_TCK));
    // A process that has ended, and is not yet reaped, has no memory to list.
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let [resident, peak] =
        ["VmRSS:", "VmHWM:"].map(|name| kilobytes(&status, name).map_or(0, |size| size << 10));
    let mut look = Look { usage: Usage { time, memory: peak }, resident, is_runnable: false };
    if !is_thorough {
        return Some(look);
    }

    for thread in fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten() {
        // A thread can end between the listing and the reading.
        let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        look.is_runnable = look.is_runnable
            || stat_fields(&read("stat")).is_some_and(|fields| matches!(fields[0], "R" | "D"));
        for child in read("children")
            .split_whitespace()
            .filter_map(|child| look_at(child.parse().ok()?, true))
        {
            look.add(&child);
        }
    }
    Some(look)
}
