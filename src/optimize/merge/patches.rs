//! Finds the sheets within each part: triangles that share vertices, in one plane.
//!
//! Their shading may be smooth, as on a cylinder's side. It is enough that the normal changes evenly
//! across the plane, for then any triangles between the same vertices are shaded alike.

use glam::{DMat3, DVec3};

use super::sheets::{Member, Sheets};
use super::{ON, Places};
use crate::lists::Lists;
use crate::optimize::soup::Soup;
use crate::pace::Pace;
use crate::scene::Material;
use crate::{Result, memory};

/// A vertex's normal may be this far from what its patch leads one to expect: half a degree.
const BEND: f64 = 0.01;

/// A neighbour is sought among this many of the triangles round a vertex.
const MOST_AROUND: usize = 128;

/// The triangle that a patch grows from, carried on past its edges.
struct Seed {
    origin: DVec3,
    /// Of its plane.
    normal: DVec3,
    /// The shading normal at the origin, and what a step from there adds to it.
    shading: DVec3,
    slope: DMat3,
}

impl Seed {
    fn new([a, b, c]: [DVec3; 3], normals: [DVec3; 3]) -> Self {
        let across = (b - a).cross(c - a);
        // How the weights of the second and the third corner change.
        let weights =
            [(c - a).cross(across), across.cross(b - a)].map(|it| it / across.length_squared());
        let [to_b, to_c] = [1, 2].map(|corner| normals[corner] - normals[0]);
        let [x, y, z] = [0, 1, 2].map(|axis| to_b * weights[0][axis] + to_c * weights[1][axis]);
        let slope = DMat3::from_cols(x, y, z);
        Self { origin: a, normal: across.normalize(), shading: normals[0], slope }
    }

    fn fits(&self, points: [DVec3; 3], normals: [DVec3; 3]) -> bool {
        let fits = |corner: usize| {
            let offset = points[corner] - self.origin;
            offset.dot(self.normal).abs() <= ON
                && normals[corner].abs_diff_eq(self.shading + self.slope * offset, BEND)
        };
        let [a, b, c] = points;
        (0..3).all(fits) && (b - a).cross(c - a).dot(self.normal) > 0.0
    }
}

/// The patches of more than one triangle that have no print.
pub(super) fn find(
    soup: &Soup,
    places: &Places,
    materials: &[Material],
    pace: &mut Pace,
) -> Result<Sheets> {
    let corners = |triangle: u32| soup.triangles[triangle as usize];
    let points = |triangle: u32| places.points_of(corners(triangle));
    let normals =
        |it: u32| corners(it).map(|vertex| soup.vertices[vertex as usize].normal.as_dvec3());
    let around = Lists::around(soup.vertices.len(), &soup.triangles)?;

    // A large triangle tells its plane best.
    let mut seeds = Vec::new();
    for triangle in 0..soup.triangles.len() as u32 {
        pace.tick(2)?;
        let [a, b, c] = points(triangle);
        let area = (b - a).cross(c - a).length();
        let material = soup.vertices[corners(triangle)[0] as usize].material;
        if area > ON * ON && materials[material as usize].texture.is_none() {
            memory::push(&mut seeds, (area as f32, triangle))?;
        }
    }
    for batch in seeds.chunks_mut(1 << 14) {
        pace.tick(batch.len() * 4)?;
        batch.sort_unstable_by_key(|&(area, triangle)| (!area.to_bits(), triangle));
    }

    let mut sheets = Sheets::default();
    let mut is_taken = memory::filled(soup.triangles.len(), false)?;
    for (done, &(_, first)) in seeds.iter().enumerate() {
        if std::mem::replace(&mut is_taken[first as usize], true) {
            continue;
        }
        let seed = Seed::new(points(first), normals(first));
        let (start, facing) = (sheets.members.len(), sheets.normals.len() as u32);
        memory::push(&mut sheets.members, Member { facing, offset: 0.0, triangle: first })?;
        let mut next = start;
        while let Some(member) = sheets.members.get(next) {
            let [a, b, c] = corners(member.triangle);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let fans = [around.of(from as usize), around.of(to as usize)];
                let fan = if fans[0].len() < fans[1].len() { fans[0] } else { fans[1] };
                pace.step(fan.len().min(MOST_AROUND), done as f32 / seeds.len() as f32)?;
                for &triangle in fan.iter().take(MOST_AROUND) {
                    if !is_taken[triangle as usize]
                        && [from, to].iter().all(|end| corners(triangle).contains(end))
                        && seed.fits(points(triangle), normals(triangle))
                    {
                        is_taken[triangle as usize] = true;
                        memory::push(
                            &mut sheets.members,
                            Member { facing, offset: 0.0, triangle },
                        )?;
                    }
                }
            }
            next += 1;
        }
        match next - start {
            1 => sheets.members.truncate(start),
            _ => memory::push(&mut sheets.normals, seed.normal.as_vec3())?,
        }
    }
    Ok(sheets)
}
