//! Work on a whole [`Mesh`](crate::Mesh), whichever generator built it, or one that was
//! [read](crate::Mesh::read). Each call changes it in place, or fails and leaves it as it was.
#![allow(dead_code, unused_imports)]

mod places;

pub(crate) use places::{firsts, places};

use crate::Result;
use crate::job::Job;

/// Reports `share` at every so many of a loop's quick steps, of which `done` lie behind.
#[inline]
pub(crate) fn let_cancel(job: &Job, done: usize, share: f32) -> Result<()> {
    if done % (1 << 15) == (1 << 15) - 1 { job.progress(share) } else { Ok(()) }
}
