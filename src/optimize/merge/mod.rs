//! Draws each flat area of one colour with as few triangles as its outline allows.
//!
//! The edges that an area's triangles share cancel, and the rings that are left are cut into new
//! triangles. Triangles that all face one way cover what their outline encloses, however they are
//! laid. So an area is covered just as it was, and one that cannot be cut stays as it is.

mod bridges;
mod ears;
mod flips;
mod outline;
mod plane;
mod regions;
mod sheets;
mod strips;

use glam::Vec3;

use super::soup::Soup;
use crate::job::Job;
use crate::scene::Material;
use crate::welder::{NONE, Welder};
use crate::{Result, memory};
use outline::{Joining, Outliner};
use regions::Regions;

/// A point this near to a line or a plane lies on it, in LDraw units.
const ON: f64 = 0.003;

/// Merges the faces of `soup`, which never gains triangles. `unit` is the length of an LDraw unit.
pub(super) fn merge_faces(
    soup: &mut Soup,
    materials: &[Material],
    unit: f32,
    job: &mut Job,
) -> Result<()> {
    let places = job.within(0.0..0.1, |job| Places::of(soup, unit, job))?;
    // Where a wall of many parts is no better as one area, its parts keep what they gained alone.
    for (joining, shares) in [(Joining::SharedVertices, 0.1..0.55), (Joining::Touch, 0.55..1.0)] {
        job.within(shares, |job| merge(soup, &places, materials, joining, &mut Pace::new(job)))?;
    }
    Ok(())
}

fn merge(
    soup: &mut Soup,
    places: &Places,
    materials: &[Material],
    joining: Joining,
    pace: &mut Pace,
) -> Result<()> {
    let flats = sheets::flats(soup, places, materials, pace)?;
    let mut regions = Regions::new(soup.triangles.len())?;
    let mut outliner = Outliner::new(soup, places, joining)?;
    for sheet in flats.chunk_by(sheets::Flat::is_level_with) {
        pace.share += 0.5 * sheet.len() as f32 / flats.len() as f32;
        outliner.outline(sheet, &mut regions, pace)?;
    }
    regions.cut(soup, places, pace)?;
    regions.replace(soup, places)
}

/// The points at which vertices meet.
struct Places {
    /// For each vertex, the index of its place.
    of_vertex: Vec<u32>,
    /// In LDraw units.
    points: Vec<Vec3>,
}

impl Places {
    fn of(soup: &Soup, unit: f32, job: &Job) -> Result<Self> {
        let mut welder = Welder::with_room(soup.vertices.len() * 5 / 4)?;
        let mut of_vertex = memory::filled(soup.vertices.len(), NONE)?;
        for (done, (place, vertex)) in of_vertex.iter_mut().zip(&soup.vertices).enumerate() {
            super::let_cancel(job, done, 0.0)?;
            *place = welder.add(vertex.position / unit);
        }
        Ok(Self { of_vertex, points: welder.points })
    }

    fn of_corners(&self, triangle: [u32; 3]) -> [u32; 3] {
        triangle.map(|vertex| self.of_vertex[vertex as usize])
    }
}

/// Counts steps of a few nanoseconds each, and lets the caller cancel every so many.
struct Pace<'a> {
    job: &'a Job<'a>,
    share: f32,
    steps: u64,
}

impl<'a> Pace<'a> {
    fn new(job: &'a Job) -> Self {
        Self { job, share: 0.0, steps: 0 }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<()> {
        let before = self.steps;
        self.steps += steps as u64;
        if before >> 19 == self.steps >> 19 { Ok(()) } else { self.job.progress(self.share) }
    }
}
