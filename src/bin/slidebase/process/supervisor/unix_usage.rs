//! Measuring processes on Unix.

use std::fs;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use rustix::process::{Pid, getpgid};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::Usage;

/// The usage of these processes, as Linux shows it. A parent must come before its children, so that
/// one that ends meanwhile is not counted twice.
pub fn of_processes(processes: &[Pid]) -> Usage {
    Usage {
        processor: processes.iter().copied().filter_map(processor_time).sum(),
        memory: processes.iter().copied().filter_map(memory).max().unwrap_or(0),
    }
}

/// The usage of a process group, on any system. It leaves out the processes that have ended.
pub fn of_group(leader: Pid) -> Usage {
    let mut system = System::new();
    let only_time = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_time);
    let is_member = |process: &&sysinfo::Process| {
        let id = Pid::from_raw(process.pid().as_u32() as i32);
        id.is_some() && getpgid(id) == Ok(leader)
    };
    let members = system.processes().values().filter(is_member);
    let milliseconds = members.map(sysinfo::Process::accumulated_cpu_time).sum();
    Usage { processor: Duration::from_millis(milliseconds), memory: 0 }
}

/// The processor time of all our children that have ended and been waited for, and of theirs.
pub fn of_ended_children() -> Duration {
    let Ok(usage) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Duration::ZERO };
    Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64)
}

/// The processor time of a process, and of the children that it has waited for.
fn processor_time(process: Pid) -> Option<Duration> {
    let stat = read(process, "stat")?;
    // The fields `utime`, `stime`, `cutime` and `cstime`, counted from after the program's name.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    let ticks: u64 = times.filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

fn memory(process: Pid) -> Option<u64> {
    let status = read(process, "status")?;
    let kib = |key: &str| status.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok();
    Some(["RssAnon:", "RssShmem:", "VmSwap:"].into_iter().filter_map(kib).sum::<u64>() << 10)
}

fn read(process: Pid, file: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{}/{file}", process.as_raw_nonzero())).ok()?;
    // A program's name is cut to 15 bytes, perhaps within a character.
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn the_portable_measure_agrees_with_linux_s_own() {
        let script = "i=0; while [ $i -lt 200000 ]; do i=$((i + 1)); done; kill -s STOP $$";
        let mut child = Command::new("sh").args(["-c", script]).process_group(0).spawn().unwrap();
        let id = Pid::from_child(&child);
        rustix::process::waitpid(Some(id), rustix::process::WaitOptions::UNTRACED).unwrap();
        let [own, portable] = [of_processes(&[id]), of_group(id)].map(|usage| usage.processor);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(own > Duration::ZERO);
        assert_eq!(own, portable);
    }
}
