//! Starting a program under limits, and ending all that it started.

use std::ffi::OsString;
use std::process::{Child, Command};

pub use platform::*;

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::{Child, Command, OsString};

    /// The shell sets the limits and then becomes the command, whose words it does not interpret.
    /// It limits data and not address space, of which Java and Go reserve far more than they use.
    pub fn command(words: &[OsString], memory_mib: u32) -> Command {
        let limit = match memory_mib {
            0 => String::new(),
            mib => format!("ulimit -d {} 2>/dev/null;", u64::from(mib) << 10),
        };
        let mut command = Command::new("/bin/sh");
        command.arg("-c").arg(format!("ulimit -c 0; {limit} exec \"$@\"")).arg("sh");
        command.args(words).process_group(0);
        command
    }

    pub fn kill_group(leader: &Child) {
        let _ = process::kill_process_group(Pid::from_child(leader), Signal::KILL);
    }

    /// On Linux, descendants that outlive their parents become our children.
    pub fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Ends the adopted ones, which catches those that left the process group.
    pub fn kill_orphans() {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let first =
            || Pid::from_raw(std::fs::read_to_string(&list).ok()?.split(' ').next()?.parse().ok()?);
        while let Some(orphan) = first()
            && process::kill_process(orphan, Signal::KILL).is_ok()
            && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok()
        {}
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{Child, Command, OsString};

    pub fn command(words: &[OsString], _memory_mib: u32) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command
    }

    pub fn kill_group(_leader: &Child) {}

    pub fn adopt_orphans() {}

    pub fn kill_orphans() {}
}
