//! Spreads independent tasks over the threads that a job may use.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

use crate::job::Job;
use crate::{Result, memory};

/// Runs `work` on each task, while progress moves through `shares`. The results come in the tasks'
/// order, and an error is that of the first task that has one, on any number of threads.
pub fn map<T: Sync, R: Send>(
    job: &Job,
    shares: Range<f32>,
    tasks: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    map_on(job.options.threads, job, shares, tasks, work)
}

/// As [`map`], on at most `threads`.
pub fn map_on<T: Sync, R: Send>(
    threads: i32,
    job: &Job,
    shares: Range<f32>,
    tasks: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let stop = || next.store(tasks.len(), Relaxed);
    let take_tasks = |report: &dyn Fn(usize) -> Result<()>| {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(task) = tasks.get(index) else { return Ok(done) };
            report(index).inspect_err(|_| stop())?;
            let result = work(task).inspect_err(|_| stop());
            memory::push(&mut done, (index, result))?;
        }
    };
    let per_task = (shares.end - shares.start) / tasks.len() as f32;
    let report = |index: usize| job.progress(shares.start + per_task * index as f32);
    let threads = tasks.len().min(threads as usize);
    if threads <= 1 {
        // A scope gives the host's thread a record that leak checkers then report.
        return take_tasks(&report)?.into_iter().map(|(_, result)| result).collect();
    }
    let mut done = thread::scope(|scope| -> Result<_> {
        // A thread that the system refuses only leaves more for the others.
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| {
                thread::Builder::new().spawn_scoped(scope, || take_tasks(&|_| Ok(()))).ok()
            })
            .collect();
        let own = take_tasks(&report);
        // Joining waits until a thread is gone, so that the library can be unloaded afterwards.
        let theirs: Vec<_> = helpers.into_iter().map(|helper| helper.join()).collect();
        let mut done = own?;
        for more in theirs {
            let more = more.unwrap_or_else(|fault| panic::resume_unwind(fault))?;
            memory::reserve(&mut done, more.len())?;
            done.extend(more);
        }
        Ok(done)
    })?;
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
