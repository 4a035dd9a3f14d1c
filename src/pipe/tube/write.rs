//! Expanding solids into vertices and indices. A solid's wall comes first, ring after ring, and
//! then its two caps.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::frames::{self, Frame, Group};
use super::ring::{Batch, Corners, Packed, Ring};
use super::{Solid, Tubes};
use crate::Attribute::{Normal, Position, Tangent, Uv0};
use crate::Primitive::Triangles;
use crate::mesh::{Block, Cells, IndexSink, Lanes, MINUS_ONE, Mover, ONE, VertexSink};

/// The steepest change of radius that normals follow. It keeps their squares finite.
const MAX_SLOPE: f32 = 1e6;

impl Tubes {
    pub fn write_vertices(&self, sink: &mut VertexSink) {
        let (short, long) = (sink.packed_width() == 8, sink.packed_width() == 12);
        if !(short || long) || self.distortion.is_some() {
            return self.write_blocks(&self.solids, sink);
        }
        let level = sink.level();
        for solids in self.solids.chunk_by(|a, b| a.tapers == b.tapers) {
            if solids[0].tapers {
                self.write_blocks(solids, sink);
                continue;
            }
            for solid in solids {
                let count = self.size(solid).0 as usize;
                if short {
                    let out = sink.claim_packed(count);
                    dispatch!(level, simd => self.pack(solid, out, #[inline(always)] |ring, corners, out| ring.store_short(simd, corners, out)));
                } else {
                    let out = sink.claim_packed(count);
                    dispatch!(level, simd => self.pack(solid, out, #[inline(always)] |ring, corners, out| ring.store_long(simd, corners, out)));
                }
            }
        }
    }

    #[inline(always)]
    fn pack<const BYTES: usize>(
        &self,
        solid: &Solid,
        out: &mut [Packed<BYTES>],
        store: impl Fn(&Ring, &Corners, &mut [Packed<BYTES>]),
    ) {
        let (section, groups) = (&self.sections.list[solid.section], &self.groups[solid.groups()]);
        let (wall, caps) = out.split_at_mut(solid.rings * section.wall.len());
        for (index, out) in wall.chunks_exact_mut(section.wall.len()).enumerate() {
            store(&self.wall_ring(solid, &frames::get(groups, index)), &section.wall, out);
        }
        for (end, out) in caps.chunks_exact_mut(section.cap.len()).enumerate() {
            store(&self.cap_ring(solid, end), &section.cap, out);
        }
    }

    #[inline(never)]
    fn write_blocks(&self, solids: &[Solid], sink: &mut VertexSink) {
        let batch = Batch::new(sink.wants(Normal), sink.wants(Tangent), sink.wants(Uv0));
        let mut mover = None;
        self.sweep(sink.level(), solids, batch, &mut |batch| {
            let mut block = Block::new(batch.len);
            block.set(Position, batch.positions.slices());
            if let Some(normals) = &batch.normals {
                block.set(Normal, normals.slices());
            }
            if let Some([x, y, z]) = batch.tangents.as_ref().map(Lanes::slices) {
                block.set(Tangent, [x, y, z, if self.mirrored { &MINUS_ONE } else { &ONE }]);
            }
            if let Some(uvs) = &batch.uvs {
                block.set(Uv0, uvs.slices());
            }
            match &self.distortion {
                Some(by) => mover.get_or_insert_with(Mover::new).push(sink, &block, by),
                None => sink.push(&block),
            }
        });
    }

    /// Runs every vertex of `solids` through `batch`.
    #[inline(always)]
    pub(super) fn sweep(
        &self,
        level: Level,
        solids: &[Solid],
        mut batch: Batch,
        flush: &mut dyn FnMut(&Batch),
    ) {
        solids.iter().for_each(|solid| self.sweep_solid(level, solid, &mut batch, flush));
        flush(&batch);
    }

    fn sweep_solid(
        &self,
        level: Level,
        solid: &Solid,
        batch: &mut Batch,
        flush: &mut dyn FnMut(&Batch),
    ) {
        let (section, groups) = (&self.sections.list[solid.section], &self.groups[solid.groups()]);
        dispatch!(level, simd => for index in 0..solid.rings + 2 * usize::from(solid.caps) {
            let (corners, ring, lean) = match index.checked_sub(solid.rings) {
                Some(end) => (&section.cap, self.cap_ring(solid, end), None),
                None => {
                    let frame = frames::get(groups, index);
                    let lean = solid.tapers.then(|| self.forward(&frame) * -slope(solid, groups, index));
                    (&section.wall, self.wall_ring(solid, &frame), lean)
                }
            };
            batch.add(simd, corners, &ring, lean, flush);
        });
    }

    #[inline(always)]
    fn wall_ring(&self, solid: &Solid, frame: &Frame) -> Ring {
        Ring {
            center: frame.center,
            axes: [frame.across, frame.beside],
            radius: frame.radius,
            normal: Vec3::ZERO,
            tangent: Vec3::ZERO,
            sign: if self.mirrored { -1.0 } else { 1.0 },
            v: frame.distance * solid.v_rate,
            v_factor: 0.0,
        }
    }

    /// `end` is 0 for the start and 1 for the end.
    fn cap_ring(&self, solid: &Solid, end: usize) -> Ring {
        let frame = frames::get(&self.groups[solid.groups()], end * (solid.rings - 1));
        let facing = [-1.0, 1.0][end];
        let (normal, tangent) = (self.forward(&frame) * facing, frame.across);
        Ring { normal, tangent, v: 0.5, v_factor: facing, ..self.wall_ring(solid, &frame) }
    }

    fn forward(&self, frame: &Frame) -> Vec3 {
        let is_mirror_image = self.mirrored && self.distortion.is_none();
        if is_mirror_image { -frame.forward() } else { frame.forward() }
    }

    pub fn write_indices(&self, sink: &mut IndexSink) {
        if self.mirrored {
            sink.turn_over();
        }
        let mut base = 0;
        for solid in &self.solids {
            let section = &self.sections.list[solid.section];
            let (corners, bands) = (section.wall.len(), solid.rings - 1);
            if section.is_smooth() {
                let cells = Cells::grid(corners - 1, bands, [0, 1, 2, 1, 3, 2]);
                sink.cells(Cells { first: cells.first.map(|index| index + base), ..cells });
            } else {
                for band in 0..bands {
                    sink.push(Triangles, &section.band, base + (band * corners) as u32);
                }
            }
            base += (solid.rings * corners) as u32;
            // The first cap faces back.
            for _ in 0..2 * usize::from(solid.caps) {
                sink.turn_over();
                sink.push(Triangles, &section.fan, base);
                base += section.cap.len() as u32;
            }
        }
    }
}

/// How fast the radius grows at a ring, from the rings on its two sides.
fn slope(solid: &Solid, groups: &[Group], ring: usize) -> f32 {
    let last = solid.rings - 1;
    let spans = match solid.closed && (ring == 0 || ring == last) {
        true => [(last - 1, last), (0, 1)],
        false => [(ring.saturating_sub(1), ring), (ring, last.min(ring + 1))],
    };
    let (mut rise, mut run) = (0.0, 0.0);
    for (from, to) in spans {
        let (from, to) = (frames::get(groups, from), frames::get(groups, to));
        (rise, run) = (rise + (to.radius - from.radius), run + (to.distance - from.distance));
    }
    if run > 0.0 { (rise / run).clamp(-MAX_SLOPE, MAX_SLOPE) } else { 0.0 }
}
