//! Draws each flat area of one colour with as few triangles as its outline allows.
//!
//! The edges that an area's triangles share cancel, and the rings that are left are cut into new
//! triangles. Triangles that all face one way cover what their outline encloses, however they are
//! laid. So an area is covered just as it was, and one that cannot be cut stays as it is.

mod bridges;
mod ears;
mod flips;
mod outline;
mod patches;
mod plane;
mod regions;
mod sheets;
mod strips;

use glam::{DVec3, Vec3};

use super::soup::Soup;
use crate::job::Job;
use crate::lists::NONE;
use crate::pace::Pace;
use crate::scene::Material;
use crate::welder::Welder;
use crate::{Result, memory};
use outline::{Joining, Outliner};
use regions::Regions;
use sheets::Sheets;

/// A point this near to a line or a plane lies on it, in LDraw units.
const ON: f64 = 0.003;

/// Merges the faces of `soup`, which never gains triangles. `unit` is the length of an LDraw unit.
pub(super) fn merge_faces(
    soup: &mut Soup,
    materials: &[Material],
    unit: f32,
    job: &Job,
) -> Result<()> {
    let mut pace = Pace::new(job);
    let places = Places::of(soup, unit, pace.until(0.1))?;
    // Each step joins more than the last. Where that gains nothing, what was gained before stays.
    let patches = patches::find(soup, &places, materials, pace.until(0.3))?;
    merge(soup, &places, patches, Joining::WholeEdges, pace.until(0.6))?;
    for (joining, end) in [(Joining::WholeEdges, 0.8), (Joining::AnyStretch, 1.0)] {
        let sheets = sheets::find(soup, &places, materials, pace.until(end))?;
        merge(soup, &places, sheets, joining, &mut pace)?;
    }
    Ok(())
}

fn merge(
    soup: &mut Soup,
    places: &Places,
    sheets: Sheets,
    joining: Joining,
    pace: &mut Pace,
) -> Result<()> {
    let mut regions = Regions::new(soup.triangles.len())?;
    let mut outliner = Outliner::new(soup, places, joining)?;
    let mut done = 0;
    for (sheet, normal) in sheets.iter() {
        done += sheet.len();
        pace.step(sheet.len() * 16, done as f32 / sheets.members.len() as f32)?;
        outliner.outline(sheet, normal, &mut regions, pace)?;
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
    fn of(soup: &Soup, unit: f32, pace: &mut Pace) -> Result<Self> {
        let mut welder = Welder::with_room(soup.vertices.len() * 5 / 4)?;
        let mut of_vertex = memory::filled(soup.vertices.len(), NONE)?;
        for (place, vertex) in of_vertex.iter_mut().zip(&soup.vertices) {
            pace.tick(2)?;
            *place = welder.add(vertex.position / unit);
        }
        Ok(Self { of_vertex, points: welder.points })
    }

    fn of_corners(&self, triangle: [u32; 3]) -> [u32; 3] {
        triangle.map(|vertex| self.of_vertex[vertex as usize])
    }

    fn points_of(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        self.of_corners(triangle).map(|place| self.points[place as usize].as_dvec3())
    }
}
