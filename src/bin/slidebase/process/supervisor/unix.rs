//! The supervisor for Unix, where each run has its own process group. On Linux, `/proc` also shows
//! the descendants that have left the group.

use std::cell::RefCell;
use std::fs;
use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::{Usage, unix_usage};

/// A shell script that outlives this process, even if it is killed. When its stdin closes, the
/// script kills the processes on the last line that it read, and removes the temporary folder.
const WATCHDOG: &str = r#"trap '' HUP INT TERM
while read -r line; do last=$line; done
[ -z "$last" ] || kill -s KILL -- $last
rm -rf -- "$1""#;

pub struct Supervisor {
    /// The stdin of the [`WATCHDOG`].
    watchdog: PipeWriter,
    /// The process groups that are never ended: our own, and those of the children that we had
    /// before any program ran.
    foreign_groups: Vec<Option<Pid>>,
    /// The leader of the next run's group. It starts while a program runs, so that no run waits for
    /// one.
    next_leader: RefCell<Option<Child>>,
}

/// A program, and the idle process that leads its group.
pub struct ProcessGroup {
    pub program: Child,
    leader: Child,
    /// The processor time of our children that had ended before this run.
    earlier_time: Duration,
}

impl Supervisor {
    /// Starts the watchdog, which removes `temp_folder` once this process has ended.
    pub fn new(temp_folder: &Path) -> io::Result<Self> {
        // Descendants that outlive their parents become our children.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // With an inherited ignored SIGCHLD there would be no exit status to wait for.
        crate::signals::absorb(signal_hook::consts::SIGCHLD);
        let core = process::getrlimit(Resource::Core);
        let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..core });
        let (reader, watchdog) = io::pipe()?;
        shell(WATCHDOG)
            .arg(temp_folder)
            .stdin(reader)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let own = process::getpid();
        let foreign_groups = children(own).into_iter().chain([own]).map(group).collect();
        Ok(Self { watchdog, foreign_groups, next_leader: RefCell::default() })
    }

    /// Starts a command in a new group, whose number the watchdog knows before the program runs.
    pub fn start(&self, command: &mut Command) -> io::Result<ProcessGroup> {
        let leader = self.next_leader.take().map_or_else(new_leader, Ok)?;
        self.tell_watchdog(&format!("-{}\n", leader.id()));
        let program = command.process_group(leader.id() as i32).spawn()?;
        self.next_leader.replace(new_leader().ok());
        Ok(ProcessGroup { program, leader, earlier_time: unix_usage::of_ended_children() })
    }

    /// What the run has used so far. It also gives the watchdog the current list of the run's
    /// processes.
    pub fn usage(&self, ProcessGroup { program, leader, .. }: &ProcessGroup) -> Usage {
        if !cfg!(target_os = "linux") {
            return unix_usage::of_group(Pid::from_child(leader));
        }
        let (mut members, mut visited) = (self.own_children(), 0);
        while let Some(&member) = members.get(visited) {
            members.extend(children(member));
            visited += 1;
        }
        let ids: String =
            members.iter().map(|member| format!(" {}", member.as_raw_nonzero())).collect();
        self.tell_watchdog(&format!("-{}{ids}\n", leader.id()));
        // Some kernels are built without the lists of children.
        if members.is_empty() {
            members.push(Pid::from_child(program));
        }
        unix_usage::of_processes(&members)
    }

    /// Kills the run's group, and then any descendant that has left it. Returns the processor
    /// time of those that were waited for, which on Linux is all of them.
    pub fn end(&self, ProcessGroup { program, leader, earlier_time }: ProcessGroup) -> Duration {
        let _ = process::kill_process_group(Pid::from_child(&leader), Signal::KILL);
        for mut member in [program, leader] {
            let _ = member.kill().and_then(|()| member.wait());
        }
        let end = |&orphan: &Pid| {
            process::kill_process(orphan, Signal::KILL).is_ok()
                && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok()
        };
        // Ending an orphan makes orphans of its children.
        while self.own_children().iter().filter(|orphan| end(orphan)).count() > 0 {}
        self.tell_watchdog("\n");
        unix_usage::of_ended_children().saturating_sub(earlier_time)
    }

    /// Our children that belong to the current run, adopted orphans included.
    fn own_children(&self) -> Vec<Pid> {
        let mut children = children(process::getpid());
        let next_leader = self.next_leader.borrow().as_ref().map(Pid::from_child);
        children.retain(|&child| {
            Some(child) != next_leader && !self.foreign_groups.contains(&group(child))
        });
        children
    }

    fn tell_watchdog(&self, line: &str) {
        let _ = (&self.watchdog).write_all(line.as_bytes());
    }
}

/// An idle process to lead a group. It ends when it is killed, or when this process ends.
fn new_leader() -> io::Result<Child> {
    shell("read -r line").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

/// A shell in a group of its own, so that the terminal's Ctrl-C goes to this process alone.
fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script, "sh"]).process_group(0);
    command
}

fn group(process: Pid) -> Option<Pid> {
    process::getpgid(Some(process)).ok()
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
        .into_iter()
        .flatten()
        .flatten();
    let ids: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    ids.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
