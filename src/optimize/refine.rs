//! Cuts the large triangles that a shadow falls on, so that there are vertices to hold it: a floor
//! has none where a wall stands on it. A triangle is cut at the middle of its longest side, and so is
//! whatever else has that side, so no crack opens.

use std::array;

use super::soup::{Soup, Vertex};
use crate::bake::Moments;
use crate::bits::key_of;
use crate::job::Job;
use crate::pace::{LOOKUP, Pace};
use crate::table::Table;
use crate::{Result, memory};

/// A side of this many LDraw units is short enough. It is above the diagonal of a stud's square.
pub const SHORT: f32 = 30.0;

/// Occlusion that differs by less than this over a triangle needs no more vertices.
const EVEN: f32 = 0.15;

/// The most triangles that `soup` may grow to.
pub fn most_triangles(soup: &Soup) -> usize {
    soup.triangles.len() + soup.triangles.len() / 2 + 1024
}

/// One round of cuts, which leaves the pieces with no `moments`. It says whether it cut, which it
/// does not if that would make more than `most` triangles. `unit` is the length of an LDraw unit.
pub fn cut(
    soup: &mut Soup,
    moments: &mut Vec<Option<Moments>>,
    most: usize,
    unit: f32,
    job: &Job,
) -> Result<bool> {
    let mut marked = Table::<Key, ()>::default();
    let mut pace = Pace::new(job);
    for (triangle, moments) in moments.iter().enumerate() {
        pace.tick(LOOKUP)?;
        if moments.as_ref().is_some_and(|it| it.contrast > EVEN)
            && let Some(side) = longest(long_sides(soup, triangle, unit))
        {
            marked.index_or_add(side.key, || Ok(()))?;
        }
    }
    let marked_sides = |soup: &Soup, triangle| {
        long_sides(soup, triangle, unit).filter(|side| marked.index(&side.key).is_some())
    };
    let mut cuts = 0;
    for triangle in 0..soup.triangles.len() {
        pace.tick(LOOKUP)?;
        cuts += marked_sides(soup, triangle).count();
    }
    let count = soup.triangles.len() + cuts;
    if cuts == 0 || count > most {
        return Ok(false);
    }

    // A piece that goes to the end has its own turn there.
    memory::resize(moments, count, None)?;
    let mut triangle = 0;
    while triangle < soup.triangles.len() {
        pace.tick(LOOKUP)?;
        match longest(marked_sides(soup, triangle)).filter(|_| soup.triangles.len() < count) {
            Some(side) => {
                halve(soup, triangle, side.corner)?;
                moments[triangle] = None;
            }
            None => triangle += 1,
        }
    }
    moments.truncate(soup.triangles.len());
    Ok(true)
}

/// The bits of a side's ends, the lesser first.
type Key = [[u32; 3]; 2];

struct Side {
    /// It runs from this corner to the next.
    corner: usize,
    length: f32,
    key: Key,
}

fn long_sides(soup: &Soup, triangle: usize, unit: f32) -> impl Iterator<Item = Side> + use<> {
    let corners = soup.triangles[triangle].map(|it| soup.vertices[it as usize].position);
    (0..3).filter_map(move |corner| {
        let (from, to) = (corners[corner], corners[(corner + 1) % 3]);
        let length = ((to - from) / unit).length();
        let key = || [key_of(from).min(key_of(to)), key_of(from).max(key_of(to))];
        (length > SHORT).then(|| Side { corner, length, key: key() })
    })
}

fn longest(sides: impl Iterator<Item = Side>) -> Option<Side> {
    sides.max_by(|a, b| a.length.total_cmp(&b.length))
}

/// The new vertex has the same bits from either side, so it is welded later.
fn halve(soup: &mut Soup, triangle: usize, corner: usize) -> Result<()> {
    let [from, to, tip] = array::from_fn(|nth| soup.triangles[triangle][(corner + nth) % 3]);
    let [a, b] = [from, to].map(|it| soup.vertices[it as usize]);
    let middle = soup.vertices.len() as u32;
    let vertex = Vertex {
        position: a.position.midpoint(b.position),
        normal: (a.normal + b.normal).normalize_or(a.normal),
        uv: a.uv.midpoint(b.uv),
        material: a.material,
    };
    memory::push(&mut soup.vertices, vertex)?;
    soup.triangles[triangle] = [from, middle, tip];
    memory::push(&mut soup.triangles, [middle, to, tip])
}
