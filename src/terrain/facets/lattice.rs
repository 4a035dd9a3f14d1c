//! Where the vertices of a level of detail lie, and the triangles that join its sides to its inside.

use crate::terrain::TerrainDesc;

/// A vertex's column and row within the patch.
pub(super) type Point = [u32; 2];

/// Places along a line of `cells` cells: one every 2^`lod` cells, and one at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Marks {
    pub cells: u32,
    pub lod: u32,
}

impl Marks {
    /// How many gaps the marks leave. The last may be narrower than the rest.
    pub fn gaps(self) -> u32 {
        self.index_of(self.cells)
    }

    fn at(self, index: u32) -> u32 {
        (index << self.lod).min(self.cells)
    }

    /// The first mark at or after `cell`.
    pub fn index_of(self, cell: u32) -> u32 {
        (cell + (1 << self.lod) - 1) >> self.lod
    }

    /// The marks between the two ends.
    pub fn inner(self) -> Run {
        Run { first: 1 << self.lod, count: self.gaps() - 1 }
    }

    /// The marks before the far end, and that end too if it is a whole step from the last of them.
    fn even(self) -> Run {
        Run { first: 0, count: (self.cells >> self.lod) + 1 }
    }

    /// The far end, unless it is among [`even`](Self::even).
    fn odd(self) -> Run {
        Run { first: self.cells, count: self.gaps() - (self.cells >> self.lod) }
    }
}

/// Evenly spaced columns or rows.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: u32,
    pub count: u32,
}

/// A rectangle of vertices, 2^`lod` cells apart, row after row.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub columns: Run,
    pub rows: Run,
    pub lod: u32,
}

impl Region {
    pub fn len(self) -> usize {
        self.columns.count as usize * self.rows.count as usize
    }

    /// The region in bands of whole rows, sized to stay in the cache.
    pub fn bands(self) -> impl Iterator<Item = Self> {
        let depth = ((1 << 15) / self.columns.count.max(1)).max(16);
        let rows = if self.columns.count == 0 { 0 } else { self.rows.count };
        (0..rows).step_by(depth as usize).map(move |done| {
            let first = self.rows.first + (done << self.lod);
            Self { rows: Run { first, count: depth.min(rows - done) }, ..self }
        })
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        let along = move |run: Run| (0..run.count).map(move |i| run.first + (i << self.lod));
        along(self.rows).flat_map(move |row| along(self.columns).map(move |column| [column, row]))
    }
}

/// A grid whose four sides may be finer than its inside. South is row 0, and west is column 0.
///
/// Its vertices are numbered along the south and north sides, then along the west and east sides
/// between those, and then through the inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    pub columns: Marks,
    pub rows: Marks,
    west: Marks,
    east: Marks,
    south: Marks,
    north: Marks,
}

impl Lattice {
    pub fn new(desc: &TerrainDesc) -> Self {
        let [columns, rows, lod] = [desc.columns, desc.rows, desc.lod].map(|count| count as u32);
        let side =
            |cells, side: usize| Marks { cells, lod: lod.min(desc.neighbor_lods[side] as u32) };
        Self {
            columns: Marks { cells: columns, lod },
            rows: Marks { cells: rows, lod },
            west: side(rows, 0),
            east: side(rows, 1),
            south: side(columns, 2),
            north: side(columns, 3),
        }
    }

    /// The same sides around an inside that is coarser by `levels`.
    pub fn coarser(mut self, levels: u32) -> Self {
        self.columns.lod += levels;
        self.rows.lod += levels;
        self
    }

    /// Equal for two lattices only if they are equal. Its last item is never 0.
    pub fn key(&self) -> [usize; 3] {
        let all = [self.columns, self.west, self.east, self.south, self.north];
        let lods = all.iter().fold(1, |key, marks| key << 5 | marks.lod);
        [self.columns.cells, self.rows.cells, lods].map(|item| item as usize)
    }

    /// The vertices on the sides.
    pub fn border_count(&self) -> u32 {
        [self.west, self.east, self.south, self.north].map(Marks::gaps).iter().sum()
    }

    pub fn vertex_count(&self) -> u64 {
        let Region { columns, rows, .. } = self.inside();
        u64::from(self.border_count()) + u64::from(columns.count) * u64::from(rows.count)
    }

    /// The triangles of any mesh that has these sides and `vertices` in all, by Euler's formula.
    pub fn triangles_among(&self, vertices: u64) -> u64 {
        2 * vertices - u64::from(self.border_count()) - 2
    }

    pub fn inside(&self) -> Region {
        Region { columns: self.columns.inner(), rows: self.rows.inner(), lod: self.columns.lod }
    }

    /// All the vertices, in order. Some regions may be empty.
    pub fn regions(&self) -> [Region; 7] {
        let only = |first| Run { first, count: 1 };
        let region = |side: Marks, columns, rows| Region { columns, rows, lod: side.lod };
        [
            region(self.south, self.south.even(), only(0)),
            region(self.south, self.south.odd(), only(0)),
            region(self.north, self.north.even(), only(self.rows.cells)),
            region(self.north, self.north.odd(), only(self.rows.cells)),
            region(self.west, only(0), self.west.inner()),
            region(self.east, only(self.columns.cells), self.east.inner()),
            self.inside(),
        ]
    }

    /// The number of the vertex at a point.
    pub fn vertex(&self, [column, row]: Point) -> u32 {
        let north = self.south.gaps() + 1;
        let west = north + self.north.gaps() + 1;
        let east = west + self.west.gaps() - 1;
        let inside = east + self.east.gaps() - 1;
        if row == 0 {
            self.south.index_of(column)
        } else if row == self.rows.cells {
            north + self.north.index_of(column)
        } else if column == 0 {
            west + self.west.index_of(row) - 1
        } else if column == self.columns.cells {
            east + self.east.index_of(row) - 1
        } else {
            let rows_before = self.rows.index_of(row) - 1;
            inside + rows_before * (self.columns.gaps() - 1) + self.columns.index_of(column) - 1
        }
    }

    /// Appends the triangles of a row of cells, with the full grid's diagonal and winding.
    pub fn triangulate(&self, row: u32, triangles: &mut Vec<[u32; 3]>) {
        let columns = self.columns.gaps();
        if row == 0 || row == self.rows.gaps() - 1 || columns <= 2 {
            return (0..columns).for_each(|column| self.stitch_cell(column, row, triangles));
        }
        self.stitch_cell(0, row, triangles);
        let first = self.vertex([self.columns.at(1), self.rows.at(row)]);
        for a in first..first + columns - 2 {
            let b = a + columns - 1;
            triangles.extend([[a, b, a + 1], [a + 1, b, b + 1]]);
        }
        self.stitch_cell(columns - 1, row, triangles);
    }

    /// Triangulates a cell that may touch the sides. Its diagonal cuts it into two right
    /// triangles, whose legs may hold further vertices.
    fn stitch_cell(&self, column: u32, row: u32, triangles: &mut Vec<[u32; 3]>) {
        let [west, east] = [column, column + 1].map(|column| self.columns.at(column));
        let [south, north] = [row, row + 1].map(|row| self.rows.at(row));
        let along_z = if west == 0 { self.west } else { self.rows };
        let along_x = if south == 0 { self.south } else { self.columns };
        self.zip(Leg::new(along_x, west, east), Leg::new(along_z, south, north), triangles);
        let along_z = if east == self.columns.cells { self.east } else { self.rows };
        let along_x = if north == self.rows.cells { self.north } else { self.columns };
        self.zip(Leg::new(along_x, east, west), Leg::new(along_z, north, south), triangles);
    }

    /// Fills a right triangle from its corner outwards, at the same pace along both legs. Each
    /// triangle has an edge on one leg and a vertex off it, so none is without area.
    fn zip(&self, along_x: Leg, along_z: Leg, triangles: &mut Vec<[u32; 3]>) {
        let on_x = |step| self.vertex([along_x.at(step), along_z.at(0)]);
        let on_z = |step| self.vertex([along_x.at(0), along_z.at(step)]);
        let (x_steps, z_steps) = (u64::from(along_x.steps()), u64::from(along_z.steps()));
        let (mut x_step, mut z_step) = (1, 1);
        let (mut x_vertex, mut z_vertex) = (on_x(1), on_z(1));
        // A cell with no further vertices lists its corners in the full grid's order.
        triangles.push(match along_x.from < along_x.to {
            true => [on_x(0), z_vertex, x_vertex],
            false => [z_vertex, x_vertex, on_x(0)],
        });
        for _ in 2..x_steps + z_steps {
            let before = [z_vertex, x_vertex];
            let next = if u64::from(x_step + 1) * z_steps <= u64::from(z_step + 1) * x_steps {
                x_step += 1;
                x_vertex = on_x(x_step);
                x_vertex
            } else {
                z_step += 1;
                z_vertex = on_z(z_step);
                z_vertex
            };
            triangles.push([before[0], next, before[1]]);
        }
    }
}

/// A walk from one mark to another, in either direction.
#[derive(Clone, Copy)]
struct Leg {
    marks: Marks,
    from: u32,
    to: u32,
}

impl Leg {
    fn new(marks: Marks, from_cell: u32, to_cell: u32) -> Self {
        Self { marks, from: marks.index_of(from_cell), to: marks.index_of(to_cell) }
    }

    fn steps(self) -> u32 {
        self.from.abs_diff(self.to)
    }

    fn at(self, step: u32) -> u32 {
        self.marks.at(if self.from < self.to { self.from + step } else { self.from - step })
    }
}
