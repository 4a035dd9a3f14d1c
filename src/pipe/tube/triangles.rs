//! The solids' indices: each wall's bands, and then its two caps.

use super::{Solid, Tubes};
use crate::Primitive::Triangles;
use crate::mesh::{Cells, IndexSink};

/// Triangles, what is added to their indices, and whether they are turned over.
type List<'a> = (&'a [u32], u32, bool);

impl Tubes {
    pub fn write_indices(&self, sink: &mut IndexSink) {
        if self.mirrored {
            sink.turn_over();
        }
        let solids = self.solids.iter().scan(0, |next, solid| {
            Some((solid, std::mem::replace(next, *next + self.size(solid).0 as u32)))
        });
        if sink.suits_streaming() {
            let lists = |(solid, base)| self.bands(solid, base).chain(self.caps(solid, base));
            return sink.stream(solids.flat_map(lists));
        }
        for (solid, base) in solids {
            let section = &self.sections.list[solid.section];
            if section.is_smooth() {
                let cells =
                    Cells::grid(section.wall.len() - 1, solid.rings - 1, [0, 1, 2, 1, 3, 2]);
                sink.cells(Cells { first: cells.first.map(|index| index + base), ..cells });
            } else {
                self.bands(solid, base)
                    .for_each(|(band, base, _)| sink.push(Triangles, band, base));
            }
            // The first cap is turned over, and the second is not.
            for (fan, base, _) in self.caps(solid, base) {
                sink.turn_over();
                sink.push(Triangles, fan, base);
            }
        }
    }

    /// `base` is the solid's first vertex.
    fn bands(&self, solid: &Solid, base: u32) -> impl Iterator<Item = List<'_>> + use<'_> {
        let section = &self.sections.list[solid.section];
        let first = move |band| base + (band * section.wall.len()) as u32;
        (0..solid.rings - 1).map(move |band| (&*section.band, first(band), false))
    }

    fn caps(&self, solid: &Solid, base: u32) -> impl Iterator<Item = List<'_>> + use<'_> {
        let (section, rings) = (&self.sections.list[solid.section], solid.rings);
        let first = move |end| base + (rings * section.wall.len() + end * section.cap.len()) as u32;
        (0..2 * usize::from(solid.caps)).map(move |end| (&*section.fan, first(end), end == 0))
    }
}
