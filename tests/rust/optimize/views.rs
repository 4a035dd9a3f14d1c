//! Compares two scenes in random views, with a plain rasteriser that shares no code with the library.

use meshkiln::glam::{DVec2, DVec3, Vec2, Vec3};
use meshkiln::scene::Texture;
use meshkiln::{Attribute, Buffers, Format, Mesh, Primitive, Scene};

/// Depths that differ by less than this share of the model's diagonal are the same.
const DEPTH_TOLERANCE: f64 = 1e-4;

/// A scene's triangles, with what colours them.
pub struct Figure {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    indices: Vec<u32>,
    coats: Vec<Coat>,
    center: DVec3,
    radius: f64,
}

struct Coat {
    indices: std::ops::Range<usize>,
    color: [u8; 4],
    texture: Option<Texture>,
}

/// Counts of pixels, over all the views.
#[derive(Debug, Default)]
pub struct Difference {
    /// Those that the source covers.
    pub covered: u64,
    /// Those that only one of the two covers.
    pub silhouette: u64,
    /// Those and the ones whose nearest face, or whose nearest opaque face, lies at another depth.
    pub depth: u64,
    /// Those and the ones where either of these faces has another colour.
    pub any: u64,
}

impl Difference {
    pub fn percent(&self, pixels: u64) -> f64 {
        100.0 * pixels as f64 / self.covered as f64
    }
}

/// Where a view is from. Its picture holds the source's bounding sphere.
pub struct Camera {
    eye: DVec3,
    axes: [DVec3; 3],
    /// Pixels to a unit, at a distance of 1.
    focal: f64,
    side: usize,
}

#[derive(Clone, Copy)]
struct Pixel {
    /// One over the distance: 0 where there is nothing.
    nearness: f64,
    color: [u8; 4],
}

const EMPTY: Pixel = Pixel { nearness: 0.0, color: [0; 4] };

impl Figure {
    pub fn of(scene: &Scene) -> Self {
        let mut mesh = Mesh::new();
        scene.flatten(&mut mesh).unwrap();
        let mut positions = vec![[0.0f32; 3]; mesh.vertex_count()];
        let mut uvs = vec![[0.0f32; 2]; mesh.vertex_count()];
        let mut indices = vec![0; mesh.index_count()];
        let buffers = Buffers::new()
            .vertices(&mut positions, &[(Attribute::Position, Format::Float32x3)])
            .vertices(&mut uvs, &[(Attribute::Uv0, Format::Float32x2)]);
        mesh.write(buffers.indices32(&mut indices)).unwrap();
        let faces = mesh.submeshes().filter(|part| part.primitive == Primitive::Triangles);
        let coats = faces.map(|part| {
            let material = &scene.materials()[part.material as usize];
            Coat {
                indices: part.first_index as usize..(part.first_index + part.index_count) as usize,
                color: material.color,
                texture: material.texture.map(|index| scene.textures()[index as usize].clone()),
            }
        });
        let (min, max) = (mesh.bounds().min.as_dvec3(), mesh.bounds().max.as_dvec3());
        let (center, radius) = (min.midpoint(max), min.distance(max) / 2.0);
        Self { positions, uvs, indices, coats: coats.collect(), center, radius }
    }

    /// Views from all round, above and below, from near and far.
    pub fn random_views(&self, seed: u64, count: usize, side: usize) -> Vec<Camera> {
        let mut random = fastrand::Rng::with_seed(seed);
        let view = |_| {
            let [forward, up] = [(); 2].map(|()| direction(&mut random));
            let distance = 2.0 + 8.0 * random.f64();
            let right = up.cross(forward).normalize();
            Camera {
                eye: self.center - forward * distance * self.radius,
                axes: [right, forward.cross(right), forward],
                focal: side as f64 / 2.0 * (distance * distance - 1.0).sqrt(),
                side,
            }
        };
        (0..count).map(view).collect()
    }

    /// How `other` differs from this one.
    pub fn compare(&self, other: &Self, views: &[Camera]) -> Difference {
        let mut sum = Difference::default();
        let tolerance = DEPTH_TOLERANCE * 2.0 * self.radius;
        let is_moved = |a: &Pixel, b: &Pixel| {
            (a.nearness - b.nearness).abs() > tolerance * a.nearness * b.nearness
        };
        for camera in views {
            for (ours, theirs) in self.draw(camera).iter().zip(other.draw(camera)) {
                let pairs = || ours.iter().zip(&theirs);
                let moved = pairs().any(|(a, b)| is_moved(a, b));
                sum.covered += u64::from(ours[0].nearness > 0.0);
                sum.silhouette += u64::from((ours[0].nearness > 0.0) != (theirs[0].nearness > 0.0));
                sum.depth += u64::from(moved);
                sum.any += u64::from(moved || pairs().any(|(a, b)| a.color != b.color));
            }
        }
        sum
    }

    /// For each pixel, the nearest front face and the nearest opaque one.
    fn draw(&self, camera: &Camera) -> Vec<[Pixel; 2]> {
        let mut picture = vec![[EMPTY; 2]; camera.side * camera.side];
        let projected: Vec<DVec3> = self.positions.iter().map(|&at| camera.project(at)).collect();
        for coat in &self.coats {
            for triangle in self.indices[coat.indices.clone()].as_chunks::<3>().0 {
                let corners = triangle.map(|index| projected[index as usize]);
                cover(corners, camera.side, |index, weights| {
                    let weights = weights * DVec3::from(corners.map(|corner| corner.z));
                    let nearness = weights.element_sum();
                    if nearness <= picture[index][1].nearness {
                        return;
                    }
                    let uvs = triangle.map(|index| Vec2::from(self.uvs[index as usize]).as_dvec2());
                    let uv = uvs[0] * weights.x + uvs[1] * weights.y + uvs[2] * weights.z;
                    let color = coat.color_at(uv / nearness);
                    let layers = if color[3] == u8::MAX { 2 } else { 1 };
                    for pixel in &mut picture[index][..layers] {
                        if nearness > pixel.nearness {
                            *pixel = Pixel { nearness, color };
                        }
                    }
                });
            }
        }
        picture
    }
}

impl Coat {
    fn color_at(&self, uv: DVec2) -> [u8; 4] {
        let Some(texture) = &self.texture else { return self.color };
        let x = ((uv.x * f64::from(texture.width)) as u32).min(texture.width - 1);
        let y = (((1.0 - uv.y) * f64::from(texture.height)) as u32).min(texture.height - 1);
        let texel = texture.pixels[(y * texture.width + x) as usize];
        std::array::from_fn(|c| (u32::from(texel[c]) * u32::from(self.color[c]) / 255) as u8)
    }
}

impl Camera {
    /// The place in the picture, with Y up, and one over the distance.
    fn project(&self, point: [f32; 3]) -> DVec3 {
        let [x, y, z] = self.axes.map(|axis| axis.dot(Vec3::from(point).as_dvec3() - self.eye));
        let middle = self.side as f64 / 2.0;
        DVec3::new(middle + self.focal * x / z, middle + self.focal * y / z, 1.0 / z)
    }
}

fn direction(random: &mut fastrand::Rng) -> DVec3 {
    loop {
        let point = DVec3::from([(); 3].map(|()| random.f64() * 2.0 - 1.0));
        if (0.01..1.0).contains(&point.length_squared()) {
            return point.normalize();
        }
    }
}

/// Visits the pixels whose middles a clockwise triangle covers, with each corner's weight there.
fn cover(corners: [DVec3; 3], side: usize, mut visit: impl FnMut(usize, DVec3)) {
    let [a, b, c] = corners.map(DVec3::truncate);
    let area = (b - a).perp_dot(c - a);
    if area >= 0.0 {
        return;
    }
    let first = (a.min(b).min(c) + 0.5).as_uvec2();
    let end = (a.max(b).max(c) + 0.5).min(DVec2::splat(side as f64)).as_uvec2();
    for y in first.y..end.y {
        for x in first.x..end.x {
            let middle = DVec2::new(x.into(), y.into()) + 0.5;
            let [a, b, c] = [a - middle, b - middle, c - middle];
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            if weights.max_element() <= 0.0 {
                visit(y as usize * side + x as usize, weights / weights.element_sum());
            }
        }
    }
}
