//! A shaded picture of a model, drawn in software.
//!
//! Pieces are drawn one after another from their shared geometry, so memory goes with the picture
//! and the distinct meshes, not with the triangles drawn. There are three passes: depth as the sun
//! sees it, depth as the eye sees it, and colour, which shades only what won the second.

mod atlas;
mod camera;
mod light;
mod raster;

use glam::{DVec3, Vec3};

pub use self::atlas::render_atlas;
use self::camera::Camera;
use self::light::Lighting;
use self::raster::{DepthMap, Triangle};
use super::color::{to_linear, to_srgb};
use super::geometry::{Geometry, Piece};
use super::{Image, Model};
use crate::check::Check;
use crate::{Error, ErrorKind, Result, Scene, memory};

/// How a model is looked at. The projection is parallel, and the model fills the picture.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Degrees round the model: at 0 the eye is on Unity's -Z side, at 90 on its +X side.
    pub azimuth: f32,
    /// Degrees above the horizon, from -90 to 90.
    pub elevation: f32,
    /// Width and height in pixels, each from 1 to 4096.
    pub size: [u32; 2],
    /// Whether every triangle's edges are drawn over a faded picture, hidden ones too.
    pub wireframe: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { azimuth: 35.0, elevation: 30.0, size: [1024, 768], wireframe: false }
    }
}

impl View {
    /// Refuses a view that is out of range.
    pub fn validate(&self) -> Result<()> {
        let check = Check("picture");
        check.within("azimuth", self.azimuth, -360.0..=360.0)?;
        check.within("elevation", self.elevation, -90.0..=90.0)?;
        check.within("width", self.size[0] as f32, 1.0..=4096.0)?;
        check.within("height", self.size[1] as f32, 1.0..=4096.0)
    }

    /// Samples along each side of a pixel.
    fn samples(&self) -> usize {
        if self.size[0] * self.size[1] <= 1 << 20 { 3 } else { 2 }
    }
}

const BACKGROUND: [u8; 4] = [226, 232, 240, 255];

/// The widest thumbnail, in pixels.
const THUMBNAIL_SIDE: u32 = 128;

/// The most that a thumbnail draws, since nothing can cancel it.
const THUMBNAIL_TRIANGLES: u64 = 1_000_000;

/// A small, square picture of `scene`, in the default view.
pub fn thumbnail(scene: &Scene, side: u32) -> Result<Image> {
    Check("thumbnail").within("side", side as f32, 1.0..=THUMBNAIL_SIDE as f32)?;
    let triangles = scene.totals().triangles;
    if triangles > THUMBNAIL_TRIANGLES {
        let message = format!(
            "thumbnail: the scene has {triangles} triangles; the limit is {THUMBNAIL_TRIANGLES}"
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    render(&Model::still_of(scene)?, &View { size: [side; 2], ..View::default() })
}

/// Draws the front faces and the lines of `model`. A face that is flipped shows as a hole.
pub fn render(model: &Model, view: &View) -> Result<Image> {
    view.validate()?;
    let (geometries, placements) = (Geometry::of_shapes(model)?, model.placements()?);
    let mut pieces = Vec::new();
    for piece in placements.iter().flat_map(|at| Piece::all_of(at, model, &geometries)) {
        memory::push(&mut pieces, piece)?;
    }

    let size = view.size.map(|side| side as usize * view.samples());
    let eye = Camera::framing(&pieces, camera::turn_for(view), size);
    let (opaque, glass) = sort_for_drawing(&mut pieces, &eye)?;
    let seen = DepthMap::of(opaque, &eye)?;
    let lighting = Lighting::new(opaque, &eye, &seen, view.samples())?;

    let mut canvas = Canvas::new(size)?;
    let mut points = Vec::new();
    for piece in opaque.iter().filter(|piece| !piece.triangles.is_empty()) {
        eye.project(piece, &mut points)?;
        canvas.paint(piece, &points, &eye, &seen, &lighting);
    }
    for piece in opaque.iter().chain(glass).filter(|piece| !piece.lines.is_empty()) {
        eye.project(piece, &mut points)?;
        canvas.draw_lines(piece, &points, &seen, view.samples());
    }
    for piece in glass {
        eye.project(piece, &mut points)?;
        canvas.paint(piece, &points, &eye, &seen, &lighting);
    }
    if view.wireframe {
        canvas.fade();
        for piece in opaque.iter().chain(glass) {
            eye.project(piece, &mut points)?;
            canvas.draw_edges(piece, &points);
        }
    }
    canvas.shrink(view)
}

/// Splits `pieces` into the opaque ones and the glass, which is put in order from back to front.
fn sort_for_drawing<'a, 'b>(
    pieces: &'a mut [Piece<'b>],
    eye: &Camera,
) -> Result<(&'a [Piece<'b>], &'a [Piece<'b>])> {
    memory::sort_by_key(pieces, Piece::is_glass)?;
    let (opaque, glass) = pieces.split_at_mut(pieces.partition_point(|piece| !piece.is_glass()));
    let nearness = |piece: &Piece| {
        let point = Vec3::from(piece.geometry.positions[piece.vertices.start]).as_dvec3();
        let bits = (eye.to_screen * piece.placement.to_model).transform_point3(point).z.to_bits();
        // A whole number, in the order of the floats.
        if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
    };
    memory::sort_by_key(glass, nearness)?;
    Ok((opaque, glass))
}

/// Linear light at each sample, row after row from the bottom, with 1 as `u16::MAX`.
struct Canvas {
    size: [usize; 2],
    samples: Vec<[u16; 3]>,
}

fn pack(light: Vec3) -> [u16; 3] {
    (light * f32::from(u16::MAX) + 0.5).to_array().map(|share| share as u16)
}

fn unpack(sample: [u16; 3]) -> Vec3 {
    Vec3::from(sample.map(f32::from)) / f32::from(u16::MAX)
}

impl Canvas {
    fn new(size: [usize; 2]) -> Result<Self> {
        Ok(Self { size, samples: memory::filled(size[0] * size[1], pack(to_linear(BACKGROUND)))? })
    }

    /// Shades the samples of `piece` that nothing opaque hides. `points` are its vertices on screen.
    fn paint(
        &mut self,
        piece: &Piece,
        points: &[Vec3],
        eye: &Camera,
        seen: &DepthMap,
        lighting: &Lighting,
    ) {
        let for_normals = eye.turn * piece.for_normals();
        for vertices in piece.triangles {
            let vertices = vertices.map(|vertex| vertex as usize);
            let corners = vertices.map(|vertex| points[vertex - piece.vertices.start]);
            let Some(triangle) = Triangle::facing_us(corners) else { continue };
            let normal_at = |vertex: usize| match piece.geometry.normals.get(vertex) {
                Some(&normal) => {
                    (for_normals * DVec3::from(normal.map(f64::from))).normalize().as_vec3()
                }
                None => triangle.normal(),
            };

            // Most triangles of a large model are hidden, and never need these.
            let mut shading = None;
            triangle.cover(self.size, |x, y, depth| {
                let index = y * self.size[0] + x;
                if depth < seen.depths[index] {
                    return;
                }
                let (normals, colors, uvs) = shading.get_or_insert_with(|| {
                    let uvs = vertices.map(|vertex| piece.uv_at(vertex).extend(0.0));
                    (vertices.map(normal_at), vertices.map(|vertex| piece.color_at(vertex)), uvs)
                });
                let normal = triangle.blend(normals, x, y).normalize_or(Vec3::Z);
                let texel = piece.texel(triangle.blend(uvs, x, y).truncate());
                let color = triangle.blend(colors, x, y) * to_linear(texel);
                // As in glTF, a texture's alpha counts only where the material is see-through.
                let alpha = if piece.is_glass() {
                    piece.alpha_at(vertices[0]) * f32::from(texel[3]) / 255.0
                } else {
                    1.0
                };
                let light = lighting.shade(x, y, depth, normal, color, piece.material);
                self.samples[index] = pack(unpack(self.samples[index]).lerp(light, alpha));
            });
        }
    }

    /// Draws the lines of `piece` that nothing opaque hides, unlit and `width` samples wide.
    fn draw_lines(&mut self, piece: &Piece, points: &[Vec3], seen: &DepthMap, width: usize) {
        let span = |middle: f32, limit: usize| {
            let start = (middle + 1.0 - width as f32 / 2.0) as usize;
            start.min(limit)..start.saturating_add(width).min(limit)
        };
        for ends in piece.lines {
            let start = ends[0] as usize;
            let color = pack(piece.color_at(start) * to_linear(piece.texel(piece.uv_at(start))));
            let ends = ends.map(|vertex| points[vertex as usize - piece.vertices.start]);
            for point in raster::along(ends).filter(|&point| !seen.hides(point)) {
                for y in span(point.y, self.size[1]) {
                    self.samples[y * self.size[0]..][span(point.x, self.size[0])].fill(color);
                }
            }
        }
    }

    /// Takes every sample part of the way to the background, so that dark lines show on it.
    fn fade(&mut self) {
        let background = to_linear(BACKGROUND);
        self.samples.iter_mut().for_each(|it| *it = pack(unpack(*it).lerp(background, 0.55)));
    }

    /// Darkens the samples along each edge of each triangle, so that crowds of them show darkest.
    fn draw_edges(&mut self, piece: &Piece, points: &[Vec3]) {
        for vertices in piece.triangles {
            let [a, b, c] = vertices.map(|vertex| points[vertex as usize - piece.vertices.start]);
            for point in [[a, b], [b, c], [c, a]].into_iter().flat_map(raster::along) {
                let [x, y] = [0, 1].map(|i| ((point[i] + 0.5) as usize).min(self.size[i] - 1));
                let sample = &mut self.samples[y * self.size[0] + x];
                *sample = sample.map(|light| light - light / 4);
            }
        }
    }

    /// Makes each pixel the mean of its samples.
    fn shrink(&self, view: &View) -> Result<Image> {
        let (samples, width) = (view.samples(), self.size[0]);
        let mut pixels = Vec::new();
        memory::reserve(&mut pixels, self.samples.len() / (samples * samples))?;
        for rows in self.samples.rchunks(width * samples) {
            pixels.extend((0..width).step_by(samples).map(|x| {
                let square = rows.chunks(width).flat_map(|row| &row[x..x + samples]);
                to_srgb(square.copied().map(unpack).sum::<Vec3>() / (samples * samples) as f32)
            }));
        }
        Ok(Image { size: view.size, pixels })
    }
}
