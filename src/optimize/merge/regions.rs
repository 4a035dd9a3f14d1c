//! Chooses the corners that each region keeps, and puts new triangles in the place of its old ones.
//!
//! A point in the middle of a straight side goes only if everything that meets there lets it go.
//! Otherwise a corner would be left in the middle of an edge, where a rasteriser shows a crack.

use std::ops::Range;

use glam::{DVec2, Vec3};

use super::Places;
use super::ears::{Corner, Cutter};
use super::plane::{Frame, lies_between};
use crate::lists::NONE;
use crate::optimize::soup::Soup;
use crate::pace::Pace;
use crate::{Result, memory};

/// A region that stays as it is holds its neighbours' points, which may make them stay too. After
/// this many rounds of that, every point is held.
const MOST_ROUNDS: usize = 12;

/// A point on a region's outline.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    place: u32,
    /// Those of the edges into and out of it. Both are [`NONE`] where an edge was only cut.
    vertices: [u32; 2],
    is_corner: bool,
}

impl Stop {
    /// Either of `vertices` stands in for the other, if that is [`NONE`].
    pub fn new(place: u32, vertices: [u32; 2]) -> Self {
        let least = vertices[0].min(vertices[1]);
        let vertices = vertices.map(|vertex| if vertex == NONE { least } else { vertex });
        Self { place, vertices, is_corner: false }
    }

    fn stays(&self, is_held: &[bool]) -> bool {
        is_held[self.place as usize] && self.vertices[0] != NONE
    }
}

/// Triangles of one colour that make one flat area.
struct Region {
    normal: Vec3,
    rings: Range<usize>,
    old_count: usize,
    /// Its new triangles, among all that were cut. There are none yet, or it stays as it is.
    cut: Range<usize>,
    is_given_up: bool,
}

pub(super) struct Regions {
    regions: Vec<Region>,
    /// Where each ring starts, and then where the last one ends.
    starts: Vec<usize>,
    stops: Vec<Stop>,
    /// Whether a ring of the region that is being added is of no use.
    is_spoilt: bool,
    /// For each of the soup's triangles, its region or [`NONE`].
    of_triangle: Vec<u32>,
    cut: Vec<[u32; 3]>,
    /// For each place, whether some triangle will have a corner there.
    is_held: Vec<bool>,
}

impl Regions {
    pub fn new(triangle_count: usize) -> Result<Self> {
        let (regions, stops, cut, is_held) = Default::default();
        let of_triangle = memory::filled(triangle_count, NONE)?;
        Ok(Self { regions, starts: vec![0], stops, is_spoilt: false, of_triangle, cut, is_held })
    }

    /// Adds a ring, if it has any stops, to the next region. `points` has one for each place.
    pub fn add_ring(&mut self, ring: &mut [Stop], points: &[DVec2]) -> Result<()> {
        if ring.is_empty() {
            return Ok(());
        }
        self.is_spoilt |= !mark_corners(ring, points);
        memory::extend(&mut self.stops, ring)?;
        memory::push(&mut self.starts, self.stops.len())
    }

    /// Makes a region of the rings that came after the last one, unless nothing can be gained.
    pub fn end_region(
        &mut self,
        triangles: impl ExactSizeIterator<Item = u32>,
        normal: Vec3,
    ) -> Result<()> {
        let rings = self.regions.last().map_or(0, |last| last.rings.end)..self.starts.len() - 1;
        let (old_count, index) = (triangles.len(), self.regions.len() as u32);
        let stops = self.stops_of(rings.clone());
        let is_least = stops.len() + 2 * rings.len() >= old_count + 4
            && stops.iter().all(|stop| stop.is_corner);
        if std::mem::take(&mut self.is_spoilt) || rings.is_empty() || is_least {
            self.stops.truncate(self.starts[rings.start]);
            self.starts.truncate(rings.start + 1);
            return Ok(());
        }
        triangles.for_each(|triangle| self.of_triangle[triangle as usize] = index);
        let region = Region { normal, rings, old_count, cut: 0..0, is_given_up: false };
        memory::push(&mut self.regions, region)
    }

    /// Cuts new triangles for each region that gains by it.
    pub fn cut(&mut self, soup: &Soup, places: &Places, pace: &mut Pace) -> Result<()> {
        self.is_held = memory::filled(places.points.len(), false)?;
        let others = soup.triangles.iter().zip(&self.of_triangle).filter(|(_, it)| **it == NONE);
        let corners = self.stops.iter().filter(|stop| stop.is_corner).map(|stop| stop.place);
        for place in others.flat_map(|(&triangle, _)| places.of_corners(triangle)).chain(corners) {
            self.is_held[place as usize] = true;
        }

        let mut cutter = Cutter::default();
        for round in 0.. {
            if round == MOST_ROUNDS {
                self.is_held.fill(true);
            }
            let mut holds_more = false;
            for index in 0..self.regions.len() {
                if !self.regions[index].is_given_up
                    && !self.try_cut(index, places, &mut cutter, pace)?
                {
                    holds_more |= self.give_up(index);
                }
            }
            if !holds_more {
                break;
            }
        }
        Ok(())
    }

    fn stops_of(&self, rings: Range<usize>) -> &[Stop] {
        &self.stops[self.starts[rings.start]..self.starts[rings.end]]
    }

    /// Says whether the region now has triangles that use every point that is held.
    fn try_cut(
        &mut self,
        index: usize,
        places: &Places,
        cutter: &mut Cutter,
        pace: &mut Pace,
    ) -> Result<bool> {
        let region = &self.regions[index];
        let stops = self.stops_of(region.rings.clone());
        pace.tick(stops.len())?;
        let kept = stops.iter().filter(|stop| stop.stays(&self.is_held)).count();
        // Each hole adds two triangles.
        let count = kept + 2 * region.rings.len() - 4;
        if count == region.cut.len() {
            return Ok(true);
        }
        // One that gains nothing itself may still let its neighbours lose a point.
        let frees_a_point =
            stops.iter().any(|it| it.vertices[0] != NONE && !it.stays(&self.is_held));
        if count >= region.old_count + usize::from(frees_a_point) {
            return Ok(false);
        }

        let frame = Frame::facing(region.normal);
        let corner = |stop: &Stop| Corner {
            point: frame.point(places.points[stop.place as usize]),
            place: stop.place,
            vertex: stop.vertices[0],
        };
        cutter.clear();
        for ring in region.rings.clone() {
            let stops = self.stops_of(ring..ring + 1).iter();
            cutter.add_ring(stops.filter(|stop| stop.stays(&self.is_held)).map(corner))?;
        }
        let first = self.cut.len();
        let is_cut = cutter.cut(&mut self.cut, pace)?;
        self.regions[index].cut = first..self.cut.len();
        Ok(is_cut)
    }

    /// Leaves a region as it is, and says whether that holds a point that was free.
    fn give_up(&mut self, index: usize) -> bool {
        let region = &mut self.regions[index];
        (region.is_given_up, region.cut) = (true, 0..0);
        let stops = &self.stops[self.starts[region.rings.start]..self.starts[region.rings.end]];
        let mut holds_more = false;
        for stop in stops.iter().filter(|stop| stop.vertices[0] != NONE) {
            holds_more |= !std::mem::replace(&mut self.is_held[stop.place as usize], true);
        }
        holds_more
    }

    /// Puts each region's new triangles where the first of its old ones was.
    pub fn replace(mut self, soup: &mut Soup, places: &Places) -> Result<()> {
        self.join_parts(soup, places)?;
        let mut triangles = Vec::new();
        memory::reserve(&mut triangles, soup.triangles.len())?;
        for (&triangle, &region) in soup.triangles.iter().zip(&self.of_triangle) {
            match self.regions.get_mut(region as usize).filter(|region| !region.is_given_up) {
                Some(region) => triangles.extend(&self.cut[std::mem::take(&mut region.cut)]),
                None => triangles.push(triangle),
            }
        }
        soup.triangles = triangles;
        Ok(())
    }

    /// Where one corner now stands for two that rounding had set apart, moves all that meet there
    /// onto it.
    fn join_parts(&self, soup: &mut Soup, places: &Places) -> Result<()> {
        let mut leaders = memory::filled(places.points.len(), NONE)?;
        for region in self.regions.iter().filter(|region| !region.is_given_up) {
            for stop in self.stops_of(region.rings.clone()) {
                let position = |end: usize| soup.vertices[stop.vertices[end] as usize].position;
                if stop.stays(&self.is_held) && position(0) != position(1) {
                    leaders[stop.place as usize] = stop.vertices[0];
                }
            }
        }
        for (vertex, &place) in places.of_vertex.iter().enumerate() {
            if let Some(leader) = soup.vertices.get(leaders[place as usize] as usize) {
                soup.vertices[vertex].position = leader.position;
            }
        }
        Ok(())
    }
}

/// Finds the stops at which a ring turns, and says whether they make a ring of vertices.
fn mark_corners(ring: &mut [Stop], points: &[DVec2]) -> bool {
    let count = ring.len();
    let point = |ring: &[Stop], index: usize| points[ring[index % count].place as usize];
    for index in 0..count {
        let [before, at, after] = [count - 1, 0, 1].map(|step| point(ring, index + step));
        ring[index].is_corner = !lies_between(at, before, after);
    }
    let Some(first) = ring.iter().position(|stop| stop.is_corner) else { return false };
    // A gentle arc is straight at each of its points, but not as a whole.
    let mut start = first;
    for end in first + 1..=first + count {
        if ring[end % count].is_corner {
            let (a, b) = (point(ring, start), point(ring, end));
            if !(start + 1..end).all(|index| lies_between(point(ring, index), a, b)) {
                for index in (start + 1..end).map(|index| index % count) {
                    ring[index].is_corner = true;
                }
            }
            start = end;
        }
    }
    let mut corners = ring.iter().filter(|stop| stop.is_corner);
    corners.clone().count() >= 3 && corners.all(|stop| stop.vertices[0] != NONE)
}
