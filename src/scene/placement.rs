//! Where a scene's meshes end up, and the box around them.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use glam::DAffine3;

use super::{Content, Node, Totals};
use crate::job::Job;
use crate::mesh::{Affine, Extent, Lanes, OwnedMesh, blocks};
use crate::{Attribute, Bounds, Error, ErrorKind, Result, memory};

/// A node that draws a mesh, with its way into the scene's frame.
pub(super) struct Placement<'a> {
    pub node: &'a Node,
    pub mesh: usize,
    pub to_scene: Affine,
}

pub(super) fn placements(content: &Content) -> Result<Vec<Placement<'_>>> {
    place(&content.nodes, |node, mesh, frame| Placement {
        node,
        mesh,
        to_scene: Affine::rounded(frame),
    })
}

/// What `make` gives for each shown node that has a mesh, from the mesh's index and the node's way into
/// the frame of them all. A parent comes before its children.
pub(crate) fn place<'a, T>(
    nodes: &'a [Node],
    make: impl Fn(&'a Node, usize, DAffine3) -> T,
) -> Result<Vec<T>> {
    let (mut frames, mut placed): (Vec<DAffine3>, _) = (Vec::new(), Vec::new());
    memory::reserve(&mut frames, nodes.len())?;
    for (node, is_shown) in nodes.iter().zip(shown(nodes)?) {
        let local = node.to_parent();
        let frame = node.parent.map_or(local, |parent| frames[parent as usize] * local);
        frames.push(frame);
        if is_shown && let Some(mesh) = node.mesh {
            memory::push(&mut placed, make(node, mesh as usize, frame))?;
        }
    }
    Ok(placed)
}

/// For each node, whether neither it nor one above it is hidden.
fn shown(nodes: &[Node]) -> Result<Vec<bool>> {
    let mut shown = memory::filled(nodes.len(), false)?;
    for (index, node) in nodes.iter().enumerate() {
        shown[index] = !node.is_hidden && node.parent.is_none_or(|parent| shown[parent as usize]);
    }
    Ok(shown)
}

/// The mesh of the node at `index` and those of its children that are fixed parts, in that node's frame.
pub(super) fn of_group(content: &Content, index: usize) -> Result<Vec<Placement<'_>>> {
    let Some((group, later)) = content.nodes.get(index..).and_then(<[Node]>::split_first) else {
        let count = content.nodes.len();
        return Err(Error::invalid(format!("there is no node {index}: the node count is {count}")));
    };
    let below = later.iter().take_while(|node| node.parent >= Some(index as u32));
    let children = below.filter(|node| node.parent == Some(index as u32));
    let parts = children.filter(|node| node.is_part && !node.is_hidden && node.track.is_none());
    let mut placements = Vec::new();
    for (node, to_group) in
        [(group, DAffine3::IDENTITY)].into_iter().chain(parts.map(|part| (part, part.to_parent())))
    {
        if let Some(mesh) = node.mesh {
            memory::push(
                &mut placements,
                Placement { node, mesh: mesh as usize, to_scene: Affine::rounded(to_group) },
            )?;
        }
    }
    Ok(placements)
}

pub(crate) fn totals(content: &Content, job: &Job) -> Result<Totals> {
    let nodes = content.nodes.iter().zip(shown(&content.nodes)?);
    let parts = nodes.filter(|&(node, is_shown)| is_shown && node.is_part).count() as u32;
    let mut totals = Totals { parts, ..Totals::default() };
    let mut bounds = GrowingBounds::default();
    let mut placements = placements(content)?;
    // The square ones cost nothing, and spare most of the others a look at their vertices.
    placements.sort_unstable_by_key(|placement| !placement.to_scene.keeps_axes());
    for (done, Placement { node, mesh, to_scene }) in placements.into_iter().enumerate() {
        if done % 1024 == 1023 {
            job.progress(1.0)?;
        }
        let plan = &*content.meshes[mesh].1;
        let outline = plan.outline();
        let rough = to_scene.bounds(outline.bounds());
        if !(rough.min.is_finite() && rough.max.is_finite() && to_scene.linear.is_finite()) {
            let message = format!("scene: {:?} is placed too far away or too large", node.name);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        totals.vertices += outline.vertex_count as u64;
        totals.triangles += outline.triangle_count() as u64;
        totals.draw_calls += outline.submeshes.len() as u64;
        if bounds.needs_vertices(outline.bounds(), &to_scene) {
            let mesh = OwnedMesh::of(plan, job.options.simd)?;
            bounds.add_vertices(&mesh, 0..outline.vertex_count, &to_scene, job.options.simd.level);
        }
    }
    let Totals { parts, triangles: source_triangles, .. } = content.source_totals.unwrap_or(totals);
    Ok(Totals { parts, source_triangles, bounds: bounds.0.unwrap_or_default(), ..totals })
}

/// The least box around placed vertices, found by looking at as few of them as it can.
#[derive(Default)]
pub(super) struct GrowingBounds(pub Option<Bounds>);

impl GrowingBounds {
    /// Takes in the vertices within `local` if their box is enough to go by. Otherwise it says so,
    /// and they must go through [`Self::add_vertices`].
    pub fn needs_vertices(&mut self, local: Bounds, to_scene: &Affine) -> bool {
        let rough = to_scene.bounds(local);
        if to_scene.keeps_axes() {
            self.add(rough);
        }
        self.0.is_none_or(|bounds| bounds.union(rough) != bounds)
    }

    pub fn add_vertices(
        &mut self,
        mesh: &OwnedMesh,
        vertices: Range<usize>,
        to_scene: &Affine,
        level: Level,
    ) {
        let positions = mesh.get::<3>(Attribute::Position).map(|values| &values[vertices.clone()]);
        let mut placed = Lanes::<3>::new();
        let mut extents = [Extent::EMPTY; 3];
        dispatch!(level, _ => for range in blocks(vertices.len()) {
            to_scene.points(positions.map(|values| &values[range.clone()]), &mut placed);
            for (extent, values) in extents.iter_mut().zip(placed.iter()) {
                extent.take(&values[..range.len()]);
            }
        });
        self.add(Bounds::of_extents(extents));
    }

    fn add(&mut self, other: Bounds) {
        self.0 = Some(self.0.map_or(other, |bounds| bounds.union(other)));
    }
}
