//! The program has a process group. On Linux, `/proc` shows the descendants that left it too.

use std::cell::RefCell;
use std::fs;
use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

/// It outlives us, however we die. Then it ends the processes on the last line that it was told,
/// and removes our temporary folder.
const WATCHDOG: &str = r#"trap '' HUP INT TERM
while read -r line; do last=$line; done
[ -z "$last" ] || kill -s KILL -- $last
rm -rf -- "$1""#;

pub struct Family {
    watchdog: PipeWriter,
    /// Our own group, and those of the children that we had before any program ran.
    strangers: Vec<Option<Pid>>,
    /// The next run's anchor. It starts while a program runs, so that no run waits for one.
    spare: RefCell<Option<Child>>,
}

/// A program, and the idle process that leads its group.
pub struct Members {
    pub program: Child,
    anchor: Child,
}

impl Family {
    /// `litter` is a folder to remove after our end.
    pub fn new(litter: &Path) -> io::Result<Self> {
        // Descendants that outlive their parents become our children.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // With an inherited ignored SIGCHLD there would be no exit status to wait for.
        crate::signals::absorb(signal_hook::consts::SIGCHLD);
        let core = process::getrlimit(Resource::Core);
        let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..core });
        let (reader, watchdog) = io::pipe()?;
        shell(WATCHDOG)
            .arg(litter)
            .stdin(reader)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let own = process::getpid();
        let strangers = children(own).into_iter().chain([own]).map(group).collect();
        Ok(Self { watchdog, strangers, spare: RefCell::default() })
    }

    /// Starts a member of a new group, whose number the watchdog knows before the program runs.
    pub fn start(&self, command: &mut Command) -> io::Result<Members> {
        let anchor = self.spare.take().map_or_else(new_anchor, Ok)?;
        self.tell(&format!("-{}\n", anchor.id()));
        let program = command.process_group(anchor.id() as i32).spawn()?;
        self.spare.replace(new_anchor().ok());
        Ok(Members { program, anchor })
    }

    /// The bytes that the largest member has in use, other than mapped files. The watchdog is told
    /// who they are.
    pub fn largest_memory(&self, Members { program, anchor }: &Members) -> u64 {
        let (mut members, mut visited) = (self.own_children(), 0);
        while let Some(&member) = members.get(visited) {
            members.extend(children(member));
            visited += 1;
        }
        let ids: String =
            members.iter().map(|member| format!(" {}", member.as_raw_nonzero())).collect();
        self.tell(&format!("-{}{ids}\n", anchor.id()));
        members.into_iter().chain([Pid::from_child(program)]).filter_map(memory).max().unwrap_or(0)
    }

    pub fn end(&self, Members { program, anchor }: &mut Members) {
        let _ = process::kill_process_group(Pid::from_child(anchor), Signal::KILL);
        for member in [program, anchor] {
            let _ = member.kill().and_then(|()| member.wait());
        }
        let end = |&orphan: &Pid| {
            process::kill_process(orphan, Signal::KILL).is_ok()
                && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok()
        };
        // Ending an orphan makes orphans of its children.
        while self.own_children().iter().filter(|orphan| end(orphan)).count() > 0 {}
        self.tell("\n");
    }

    fn own_children(&self) -> Vec<Pid> {
        let mut children = children(process::getpid());
        let spare = self.spare.borrow().as_ref().map(Pid::from_child);
        children.retain(|&child| Some(child) != spare && !self.strangers.contains(&group(child)));
        children
    }

    fn tell(&self, line: &str) {
        let _ = (&self.watchdog).write_all(line.as_bytes());
    }
}

/// A process that waits until it is ended, or we are.
fn new_anchor() -> io::Result<Child> {
    shell("read -r line").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

/// In a group of its own, so that the terminal's Ctrl-C goes to us alone.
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

fn memory(process: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.as_raw_nonzero())).ok()?;
    let kib = |key: &str| status.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok();
    Some(["RssAnon:", "RssShmem:", "VmSwap:"].into_iter().filter_map(kib).sum::<u64>() << 10)
}
