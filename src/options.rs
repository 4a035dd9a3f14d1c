//! Settings that belong to a handle, whichever generator fills it.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::check::Check;
use crate::workers::MAX_THREADS;
use crate::{Result, SimdLevel, Space};

/// Hears how far a build has come, from 0 to 1, on the thread that called it. `Break` cancels.
pub type Progress = Arc<dyn Fn(f32) -> ControlFlow<()> + Send + Sync>;

/// How a [`Mesh`](crate::Mesh) or a [`Scene`](crate::Scene) builds and reports.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The space of every point and direction, in and out. Default: Unity's.
    pub space: Space,
    /// A build that needs more vertices is refused before it allocates. Default 2^28.
    pub max_vertices: u32,
    /// The most threads that a build or a write may use, the caller's included. From 1 to 256. Default 1.
    pub threads: i32,
    /// Called as each build starts, and now and then during a long one. Default: none.
    pub progress: Option<Progress>,
    /// The vector instructions to use. Default: the CPU's best.
    #[doc(hidden)]
    pub simd: SimdLevel,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            space: Space::UNITY,
            max_vertices: 1 << 28,
            threads: 1,
            progress: None,
            simd: SimdLevel::default(),
        }
    }
}

impl Options {
    /// The defaults, in `space`.
    pub fn in_space(space: Space) -> Self {
        Self { space, ..Self::default() }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        Check("options").count("threads", self.threads, 1..=MAX_THREADS as i32)?;
        self.space.validate()
    }
}
