//! Which triangles of a mesh lie beside each other.

use crate::job::Job;
use crate::mesh::{OwnedMesh, Plan};
use crate::{Result, edit, memory};

/// For each edge of each triangle, the same edge of another, as three times that triangle plus the
/// corner where it starts. More than two form a ring. An open edge gets one of a triangle
/// that is next in the mesh's order, which is mostly near too.
pub fn neighbors(mesh: &OwnedMesh, job: &Job) -> Result<Vec<[u32; 3]>> {
    let count = mesh.outline().triangle_count();
    let places = edit::places(mesh, job)?;
    let (mut edges, mut neighbors) = (Vec::new(), Vec::new());
    memory::reserve(&mut edges, count * 3)?;
    memory::reserve(&mut neighbors, count)?;
    for (triangle, corners) in (0u32..).zip(&mesh.indices.as_chunks::<3>().0[..count]) {
        let [a, b, c] = corners.map(|corner| places[corner as usize]);
        for (side, (from, to)) in (0..).zip([(a, b), (b, c), (c, a)]) {
            edges.push((
                u64::from(from.min(to)) << 32 | u64::from(from.max(to)),
                triangle * 3 + side,
            ));
        }
        let (before, after) = (triangle.saturating_sub(1), (triangle + 1).min(count as u32 - 1));
        neighbors.push([before * 3, after * 3 + 1, [before, after][triangle as usize % 2] * 3 + 2]);
    }
    job.progress(0.0)?;
    edges.sort_unstable();
    for ring in edges.chunk_by(|a, b| a.0 == b.0).filter(|ring| ring.len() > 1) {
        for (&(_, edge), &(_, next)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            neighbors[edge as usize / 3][edge as usize % 3] = next;
        }
    }
    Ok(neighbors)
}
