//! Spreads independent tasks over the threads that a job may use.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use crate::job::Job;
use crate::{Error, Result, memory};

/// The most threads that options may ask for.
pub const MAX_THREADS: usize = 256;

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
    let mut results = Vec::new();
    memory::reserve(&mut results, tasks.len())?;
    results.resize_with(tasks.len(), || None);
    let per_task = (shares.end - shares.start) / tasks.len() as f32;
    share(
        &mut [(); MAX_THREADS][..tasks.len().min(threads as usize)],
        tasks.iter().zip(&mut results).enumerate(),
        |index| job.progress(shares.start + per_task * index as f32),
        |(), (index, (task, result))| {
            memory::keep_headroom(index)?;
            work(task).map(|made| *result = Some(made))
        },
    )?;
    memory::collect(results.into_iter().map(|made| made.expect("every task has run")))
}

/// Runs `work`, which cannot fail, on bands of `rows`: one for each of up to `threads`, if that
/// leaves each enough of the `items_a_row` to be worth a thread.
pub fn in_bands(threads: i32, rows: usize, items_a_row: usize, work: impl Fn(Range<usize>) + Sync) {
    /// Starting a thread takes about a tenth as long as writing this many vertices.
    const LEAST_BAND: usize = 1 << 17;
    let bands = (rows.saturating_mul(items_a_row) / LEAST_BAND).min(threads as usize);
    if bands <= 1 {
        return work(0..rows);
    }
    let length = rows.div_ceil(bands);
    let tasks = (0..rows).step_by(length).map(|first| first..rows.min(first + length));
    let run = |_: &mut (), band| {
        work(band);
        Ok(())
    };
    share(&mut [(); MAX_THREADS][..bands], tasks, |_| Ok(()), run).expect("no task fails");
}

/// Runs `work` on each task, on one thread for each item of `scratch`. The caller's thread is the
/// first, and tells `report` the number of each task that it takes. An error ends the work, and is
/// that of the first task that has one. On one thread, nothing is allocated.
pub fn share<S: Send, T>(
    scratch: &mut [S],
    tasks: impl Iterator<Item = T> + Send,
    report: impl Fn(usize) -> Result<()>,
    work: impl Fn(&mut S, T) -> Result<()> + Sync,
) -> Result<()> {
    let queue = Mutex::new((tasks.enumerate(), None::<(usize, Error)>));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || match &mut *lock() {
        (tasks, None) => tasks.next(),
        (_, Some(_)) => None,
    };
    let take_tasks = |scratch: &mut S, report: &dyn Fn(usize) -> Result<()>| {
        while let Some((index, task)) = next() {
            if let Err(error) = report(index).and_then(|()| work(scratch, task)) {
                let failure = &mut lock().1;
                if failure.as_ref().is_none_or(|&(first, _)| index < first) {
                    *failure = Some((index, error));
                }
            }
        }
    };
    match scratch {
        [] => {}
        // A scope gives the host's thread a record that leak checkers then report.
        [own] => take_tasks(own, &report),
        [own, others @ ..] => thread::scope(|scope| {
            // A thread that the system refuses only leaves more for the others.
            let start = |scratch| {
                let help = || take_tasks(scratch, &|_| Ok(()));
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = others.iter_mut().map_while(start).collect();
            take_tasks(own, &report);
            // Joining waits until a thread is gone, so that the library can be unloaded afterwards.
            for helper in helpers {
                helper.join().unwrap_or_else(|fault| panic::resume_unwind(fault));
            }
        }),
    }
    lock().1.take().map_or(Ok(()), |(_, error)| Err(error))
}
