//! Starting and watching a process on macOS.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{io, mem};

use super::{Id, Setup, resident_bytes};
use crate::program::run::job::{Look, copy_of};
use crate::report::Usage;

pub(super) fn spawn(command: &Command, setup: Setup) -> io::Result<Id> {
    // There is no signal on a parent's death here.
    let _ = setup.dies_with_thread;
    let mut own = copy_of(command);
    // SAFETY: `apply` makes only async-signal-safe calls.
    unsafe { own.pre_exec(move || setup.apply()) };
    Ok(own.spawn()?.id() as Id)
}

pub(super) fn wait_for_end(_: Id, patience: Duration) {
    std::thread::sleep(patience.min(Duration::from_micros(200)));
}

/// A process that has left its group cannot be told from any other here.
pub fn kill_strays(_: &Path) {}

pub(super) fn peak_memory(used: &libc::rusage, _: u64) -> u64 {
    resident_bytes(used.ru_maxrss as u64)
}

/// The kernel counts in ticks, which are nanoseconds on Intel and longer on Apple's own processors.
fn duration(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> libc::c_int;
    }
    let mut fraction = [1, 1];
    // SAFETY: it only writes the numerator and the denominator.
    unsafe { mach_timebase_info(&mut fraction) };
    Duration::from_nanos(ticks) * fraction[0] / fraction[1]
}

fn look_at_one(id: Id) -> Option<Look> {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: the buffer is a `proc_taskinfo`, as the flavour says, and zeroes are valid for it.
    let (written, info) = unsafe {
        let mut info: libc::proc_taskinfo = mem::zeroed();
        (libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), size), info)
    };
    let (time, resident) =
        (duration(info.pti_total_user + info.pti_total_system), info.pti_resident_size);
    let usage = Usage { time, memory: resident };
    (written == size).then_some(Look { usage, resident, is_runnable: info.pti_numrunning > 0 })
}

/// What a process has used, with the rest of its group if `is_thorough`. `None` once it is gone.
pub fn look_at(id: Id, is_thorough: bool) -> Option<Look> {
    let mut look = look_at_one(id)?;
    let mut members: [Id; 64] = [0; 64];
    if is_thorough {
        let size = size_of_val(&members) as libc::c_int;
        // SAFETY: the size is that of the buffer.
        unsafe { libc::proc_listpgrppids(id, members.as_mut_ptr().cast(), size) };
    }
    let others = members.into_iter().filter(|&other| other != 0 && other != id);
    others.filter_map(look_at_one).for_each(|other| look.add(&other));
    Some(look)
}
