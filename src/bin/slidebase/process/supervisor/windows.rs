//! The supervisor for Windows, where each run has its own job object. A process that is in a job
//! starts its children in it, and closing the job ends them all.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::Usage;

pub struct Supervisor;

pub struct ProcessGroup {
    pub program: Child,
    job: Job,
}

impl Supervisor {
    /// Puts this process in a job too, which the system closes as the process ends. That catches a
    /// child that a program has started in the moment before it joined its own job.
    pub fn new(_temp_folder: &Path) -> io::Result<Self> {
        let job = new_job()?;
        if job.assign_current_process().is_ok() {
            job.into_handle();
        }
        Ok(Self)
    }

    pub fn start(&self, command: &mut Command) -> io::Result<ProcessGroup> {
        let job = new_job()?;
        let program = command.spawn()?;
        // This fails for a program that has ended already.
        let _ = job.assign_process(program.as_raw_handle() as isize);
        Ok(ProcessGroup { program, job })
    }

    pub fn usage(&self, group: &ProcessGroup) -> Usage {
        let totals = group.job.query_basic_and_io_accounting_info();
        let processor = totals.map(|totals| totals.total_user_time + totals.total_kernel_time);
        Usage { processor: processor.unwrap_or_default(), memory: 0 }
    }

    /// Ends the run's processes, and returns their processor time.
    pub fn end(&self, group: ProcessGroup) -> Duration {
        let processor = self.usage(&group).processor;
        let ProcessGroup { mut program, job } = group;
        drop(job);
        let _ = program.kill().and_then(|()| program.wait());
        processor
    }
}

fn new_job() -> io::Result<Job> {
    Ok(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?)
}
