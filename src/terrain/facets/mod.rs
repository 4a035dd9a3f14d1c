//! A patch that is not the whole smooth grid: a level of detail, an adaptive mesh, or flat shading.

mod adaptive;
mod delaunay;
mod lattice;
mod sampler;
mod write;

use super::TerrainDesc;
use super::frame::Frame;
use super::paint::Paint;
use super::query::FacetIndex;
use crate::job::Job;
use crate::mesh::{Extent, Outline};
use crate::pace::Pace;
use crate::{Options, Result, memory};
use adaptive::Refiner;
use lattice::Lattice;
use sampler::Sampler;

#[derive(Default)]
pub(super) struct FacetPlan {
    outline: Outline,
    pub frame: Frame,
    /// Each point's column and row within the patch.
    pub points: Vec<[u32; 2]>,
    pub heights: Vec<f32>,
    /// Indices into `points`, whatever the shading.
    pub triangles: Vec<[u32; 3]>,
    flat: bool,
    /// For smooth shading, the heights one cell from each point at -X, +X, -Z and +Z.
    neighbors: [Vec<f32>; 4],
    /// The lattice that `points` and `triangles` hold, if they hold one and no more.
    laid_out: Option<Lattice>,
    paint: Paint,
    pub index: FacetIndex,
    sampler: Sampler,
    refiner: Refiner,
}

impl FacetPlan {
    pub fn plan(&mut self, desc: &TerrainDesc, job: &mut Job) -> Result<()> {
        let lattice = Lattice::new(desc);
        let budget = Budget { desc, job, lattice };
        let mut pace = Pace::new(job);
        self.frame = Frame::new(desc);
        self.index.clear();
        self.flat = desc.flat_shading;
        self.paint.set(desc)?;
        self.sampler.tune(desc, job)?;

        if desc.max_error > 0.0 {
            self.adapt(&budget, &mut pace)?;
        } else {
            budget.afford(lattice.vertex_count(), "")?;
            self.lay_out(lattice, pace.until(0.3))?;
        }
        let neighbors = (!self.flat).then_some(&mut self.neighbors);
        let (points, heights) = (&self.points, &mut self.heights);
        self.sampler.measure(desc, &lattice, points, heights, neighbors, pace.until(1.0))?;
        self.describe(desc);
        Ok(())
    }

    /// Makes the points and triangles those of `lattice`.
    fn lay_out(&mut self, lattice: Lattice, pace: &mut Pace) -> Result<()> {
        if self.laid_out == Some(lattice) {
            return Ok(());
        }
        self.laid_out = None;
        self.points.clear();
        self.triangles.clear();
        let count = lattice.vertex_count();
        memory::reserve(&mut self.points, count as usize)?;
        memory::reserve(&mut self.triangles, lattice.triangles_among(count) as usize)?;
        for band in lattice.regions().into_iter().flat_map(|region| region.bands()) {
            band.points().for_each(|point| self.points.push(point));
            pace.step(band.len(), 0.5 * self.points.len() as f32 / count as f32)?;
        }
        let rows = lattice.rows.gaps();
        for row in 0..rows {
            lattice.triangulate(row, &mut self.triangles);
            pace.step(lattice.columns.gaps() as usize, 0.5 + 0.5 * row as f32 / rows as f32)?;
        }
        self.laid_out = Some(lattice);
        Ok(())
    }

    /// Keeps the sides of the lattice, and as little of its inside as `max_error` allows.
    fn adapt(&mut self, budget: &Budget, pace: &mut Pace) -> Result<()> {
        let Budget { desc, lattice, .. } = *budget;
        let seed = lattice.coarser(adaptive::SEED_LEVELS);
        budget.afford_search()?;
        budget.afford(seed.vertex_count(), UNFINISHED)?;
        self.sampler.heights(desc, lattice.inside(), &mut self.refiner.grid, pace.until(0.1))?;
        self.lay_out(seed, pace.until(0.11))?;
        self.sampler.measure(
            desc,
            &seed,
            &self.points,
            &mut self.heights,
            None,
            pace.until(0.12),
        )?;
        self.laid_out = None;
        let (points, heights, triangles) =
            (&mut self.points, &mut self.heights, &mut self.triangles);
        self.refiner.refine(budget, points, heights, triangles, pace.until(0.9))?;
        self.refiner.sort(&lattice, points, triangles)
    }

    fn describe(&mut self, desc: &TerrainDesc) {
        let mut extent = Extent::EMPTY;
        extent.take(&self.heights);
        let bounds = self.frame.bounds(desc, extent.range());

        let indices = self.triangles.len() * 3;
        let (vertices, key) = match self.flat {
            true => (indices, Some([indices, 0, 0])),
            false => (self.points.len(), self.laid_out.as_ref().map(Lattice::key)),
        };
        self.outline.set_triangles(vertices, indices, bounds);
        self.outline.topology_key = key;
        self.outline.attributes = self.paint.attributes();
    }
}

/// How a refusal speaks of an adaptive mesh, whose whole size is not yet known.
const UNFINISHED: &str = ", before they are within max_error,";

/// Holds one build to the caller's vertex budget.
struct Budget<'a> {
    desc: &'a TerrainDesc<'a>,
    job: &'a Job<'a>,
    lattice: Lattice,
}

impl Budget<'_> {
    /// Refuses a mesh with the lattice's sides and this many points, if it is too large.
    fn afford(&self, points: u64, state: &str) -> Result<()> {
        let TerrainDesc { columns, rows, lod, flat_shading, max_error, .. } = *self.desc;
        let indices = self.lattice.triangles_among(points) * 3;
        let (vertices, shading) =
            if flat_shading { (indices, "flat-shaded ") } else { (points, "") };
        let what = format_args!("terrain: {columns} x {rows} {shading}cells at lod {lod}{state}");
        let cure = match max_error > 0.0 {
            true => "Build it as chunks, or raise max_error",
            false => "Build it as chunks",
        };
        self.job.afford(vertices, indices, what, cure)
    }

    /// Refuses to search a lattice that is too large. It is not output, so a small budget does not
    /// count against it.
    fn afford_search(&self) -> Result<()> {
        let TerrainDesc { columns, rows, lod, .. } = *self.desc;
        let count = self.lattice.vertex_count();
        if count <= Options::default().max_vertices.into() {
            return Ok(());
        }
        let what = format_args!("terrain: {columns} x {rows} cells at lod {lod}");
        self.job.afford(count, 0, what, "Build it as chunks")
    }
}
