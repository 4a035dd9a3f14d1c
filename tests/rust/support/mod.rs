//! What the tests share.

mod allocations;
mod geometry;

use std::path::PathBuf;

pub use allocations::allocations_in;
pub use geometry::{Geometry, read};
use meshkiln::{Mesh, Options, SimdLevel, Space};

/// `path` in the folder of real files that `MESHKILN_CORPUS` names, if it is set.
pub fn corpus(path: &str) -> Option<PathBuf> {
    let path = PathBuf::from(std::env::var_os("MESHKILN_CORPUS")?).join(path);
    assert!(path.exists(), "MESHKILN_CORPUS is set, but {} is not there", path.display());
    Some(path)
}

pub fn mesh_in(space: Space) -> Mesh {
    let mut mesh = Mesh::new();
    mesh.set_options(Options::in_space(space)).unwrap();
    mesh
}

/// Holds a build to one hash, on every SIMD level that this CPU has, and on 1 and 8 threads.
#[track_caller]
pub fn assert_golden(expected: u64, build: impl Fn(&mut Mesh)) {
    for (simd, threads) in SimdLevel::available().flat_map(|simd| [(simd, 1), (simd, 8)]) {
        let mut options = Options::default();
        (options.simd, options.threads) = (simd, threads);
        let mut mesh = Mesh::new();
        mesh.set_options(options).unwrap();
        build(&mut mesh);
        let hash = Geometry::of(&mesh).hash();
        assert_eq!(hash, expected, "{} gives {hash:#018x} on {threads} threads", simd.name());
    }
}
