//! Quads sorted into submeshes.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::view::Placement;
use crate::mesh::Outline;
use crate::voxel::quads::{Batch, Quad, Quads};
use crate::{Bounds, Result, Submesh, memory};

/// The quads of one batch that are in one submesh. Its vertices are their corners, and then the
/// points that were added to their edges.
#[derive(Clone)]
pub(super) struct Run {
    pub batch: Batch,
    pub group: u32,
    /// Among the plan's added points.
    pub points: Range<usize>,
    /// Among the plan's listed indices. If there are none, its indices follow the pattern.
    pub listed: Range<usize>,
}

impl Run {
    fn new(batch: &Batch, quads: Range<usize>, group: u32) -> Self {
        let corners = batch.corners.filter(|_| quads == batch.quads);
        Self { batch: Batch { quads, corners, ..batch.clone() }, group, points: 0..0, listed: 0..0 }
    }

    pub fn vertex_count(&self) -> usize {
        self.batch.quads.len() * 4 + self.points.len()
    }

    /// Each added point adds a triangle.
    pub fn index_count(&self) -> usize {
        self.batch.quads.len() * 6 + self.points.len() * 3
    }

    /// The least and the greatest corner of its quads. The cells will not do: a face may be hidden
    /// by one that is drawn elsewhere.
    fn corners(&self, quads: &Quads, level: Level) -> [[i32; 3]; 2] {
        let Batch { origin, side, .. } = self.batch;
        let quads = &quads.store[self.batch.quads.clone()];
        let [across, up] = side.plane();
        let (mut least, mut most) = ([i32::MAX; 3], [0; 3]);
        dispatch!(level, _ => for &Quad { shape, .. } in quads {
            let last = [across, up, side.axis].map(|axis| Quad::unpack(axis, shape));
            let reach = [Quad::unpack(Quad::REACH, shape), Quad::unpack(Quad::REACH + 1, shape), 0];
            for way in 0..3 {
                least[way] = least[way].min(last[way] - reach[way]);
                most[way] = most[way].max(last[way]);
            }
        });
        let (mut corners, rise) = ([origin.map(|cell| cell as i32); 2], i32::from(side.is_high));
        for (way, axis, [low, high]) in
            [(0, across, [0, 1]), (1, up, [0, 1]), (2, side.axis, [rise; 2])]
        {
            corners[0][axis] += least[way] + low;
            corners[1][axis] += most[way] + high;
        }
        corners
    }
}

/// Scratch for sorting a batch by counting.
#[derive(Default)]
pub(super) struct Sorter {
    /// For each group, where its next quad goes.
    places: Vec<usize>,
    quads: Vec<Quad>,
    shades: Vec<u8>,
}

impl Sorter {
    /// Orders the quads within each batch by group, and lists the runs that this makes.
    pub fn split(&mut self, quads: &mut Quads, groups: &[u32], runs: &mut Vec<Run>) -> Result<()> {
        let Quads { store, shades, batches, .. } = quads;
        let Some(last_group @ 1..) = groups.iter().copied().max() else {
            let whole = |batch: &Batch| Run::new(batch, batch.quads.clone(), 0);
            return memory::refill(runs, batches.iter().map(whole));
        };
        let group_of = |quad: &Quad| {
            groups.get(quad.value.wrapping_sub(1) as usize).map_or(0, |&group| group as usize)
        };
        runs.clear();
        for batch in batches.iter() {
            memory::reset(&mut self.places, last_group as usize + 1, 0)?;
            memory::refill(&mut self.quads, store[batch.quads.clone()].iter().copied())?;
            let batch_shades = shades.get(batch.quads.clone()).unwrap_or_default();
            memory::refill(&mut self.shades, batch_shades.iter().copied())?;
            self.quads.iter().for_each(|quad| self.places[group_of(quad)] += 1);

            let mut next = batch.quads.start;
            for (place, group) in self.places.iter_mut().zip(0..) {
                let count = std::mem::replace(place, next);
                if count > 0 {
                    memory::push(runs, Run::new(batch, next..next + count, group))?;
                }
                next += count;
            }
            for (index, quad) in self.quads.iter().enumerate() {
                let place = &mut self.places[group_of(quad)];
                store[*place] = *quad;
                if let Some(&shade) = self.shades.get(index) {
                    shades[*place] = shade;
                }
                *place += 1;
            }
        }
        Ok(())
    }
}

/// Puts `runs` in the order in which they are written, and gives `outline` their submeshes.
pub(super) fn outline_submeshes(
    outline: &mut Outline,
    runs: &mut [Run],
    quads: &Quads,
    placement: &Placement,
    level: Level,
) -> Result<()> {
    runs.sort_unstable_by_key(|run| (run.group, run.batch.quads.start));
    outline.submeshes.clear();
    outline.vertex_count = 0;
    for runs in runs.chunk_by(|a, b| a.group == b.group) {
        let corners = runs
            .iter()
            .flat_map(|run| run.batch.corners.unwrap_or_else(|| run.corners(quads, level)));
        let submesh = Submesh {
            first_index: outline.index_count() as u32,
            index_count: runs.iter().map(Run::index_count).sum::<usize>() as u32,
            first_vertex: outline.vertex_count as u32,
            vertex_count: runs.iter().map(Run::vertex_count).sum::<usize>() as u32,
            bounds: Bounds::around(corners.map(|corner| placement.place(corner))),
            material: runs[0].group,
            ..Submesh::default()
        };
        outline.vertex_count += submesh.vertex_count as usize;
        memory::push(&mut outline.submeshes, submesh)?;
    }
    Ok(())
}
