//! Rings of vertices. Every word of a vertex is `a x + b y + c`, where x and y come from its corner
//! and the rest from its ring, so the same kernels make walls and caps.

use std::mem::MaybeUninit;

use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{Vec2, Vec3};

use crate::mesh::{BLOCK, Lanes};
use crate::{Result, memory};

/// A vertex of a section.
pub(super) struct Corner {
    pub point: Vec2,
    /// Zero on a cap.
    pub normal: Vec2,
    pub uv: Vec2,
}

/// A list of corners, in the form that suits each kernel.
#[derive(Default)]
pub(super) struct Corners {
    pub points: Vec<Vec2>,
    columns: Vec<Columns>,
    short: Vec<ShortWords>,
    long: Vec<LongWords>,
}

/// Eight corners.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Columns {
    point: [[f32; 8]; 2],
    normal: [[f32; 8]; 2],
    uv: [[f32; 8]; 2],
    /// The distance from the centre to the line along the wall.
    depth: [f32; 8],
}

/// A corner's x and y for each word of position, normal and UV.
#[repr(align(64))]
struct ShortWords([[f32; 8]; 2]);

/// The same for position, normal, tangent and UV: eight words, and four more.
#[repr(C, align(32))]
struct LongWords([[f32; 8]; 2], [[f32; 4]; 2]);

impl Corners {
    pub fn len(&self) -> usize {
        self.points.len()
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.columns.clear();
        self.short.clear();
        self.long.clear();
    }

    pub fn push(&mut self, Corner { point, normal, uv }: Corner) -> Result<()> {
        let (group, lane) = (self.len() / 8, self.len() % 8);
        memory::resize(&mut self.columns, group + 1, Columns::default())?;
        let columns = &mut self.columns[group];
        for axis in 0..2 {
            columns.point[axis][lane] = point[axis];
            columns.normal[axis][lane] = normal[axis];
            columns.uv[axis][lane] = uv[axis];
        }
        columns.depth[lane] = point.dot(normal);

        let ([x, y], [nx, ny], [u, v]) = (point.to_array(), normal.to_array(), uv.to_array());
        let short = [[x, x, x, nx, nx, nx, u, 0.0], [y, y, y, ny, ny, ny, 0.0, v]];
        let head = [[x, x, x, nx, nx, nx, -ny, -ny], [y, y, y, ny, ny, ny, nx, nx]];
        memory::push(&mut self.short, ShortWords(short))?;
        memory::push(&mut self.long, LongWords(head, [[-ny, 0.0, u, 0.0], [nx, 0.0, 0.0, v]]))?;
        memory::push(&mut self.points, point)
    }
}

/// What places a list of corners.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub center: Vec3,
    /// The section's x and y, of length 1.
    pub axes: [Vec3; 2],
    pub radius: f32,
    /// A cap's normal and tangent. Zero on a wall.
    pub normal: Vec3,
    pub tangent: Vec3,
    /// The tangents' fourth component.
    pub sign: f32,
    pub v: f32,
    /// What multiplies a corner's V.
    pub v_factor: f32,
}

impl Ring {
    /// Stores vertices of position, normal and UV.
    #[inline(always)]
    pub fn store_short<S: Simd>(&self, simd: S, corners: &Corners, out: &mut [Packed<32>]) {
        let words =
            |p: Vec3, n: Vec3, u, v| f32x8::load_array(simd, [p.x, p.y, p.z, n.x, n.y, n.z, u, v]);
        let ([x, y], radius) = (self.axes, self.radius);
        let scale = words(Vec3::splat(radius), Vec3::ONE, 1.0, 1.0);
        let (a, b) = (words(x, x, 1.0, 0.0) * scale, words(y, y, 0.0, self.v_factor) * scale);
        let c = words(self.center, self.normal, 0.0, self.v);
        for (ShortWords([x, y]), out) in corners.short.iter().zip(out) {
            let vertex =
                (f32x8::load_array_ref(simd, x) * a + f32x8::load_array_ref(simd, y) * b) + c;
            out.write(bytemuck::cast(vertex.to_array()));
        }
    }

    /// Stores vertices of position, normal, tangent and UV.
    #[inline(always)]
    pub fn store_long<S: Simd>(&self, simd: S, corners: &Corners, out: &mut [Packed<48>]) {
        let words = |p: Vec3, n: Vec3, t: Vec3, [sign, u, v]: [f32; 3]| {
            let head = f32x8::load_array(simd, [p.x, p.y, p.z, n.x, n.y, n.z, t.x, t.y]);
            (head, f32x4::load_array(simd, [t.z, sign, u, v]))
        };
        let [x, y] = self.axes;
        let a = words(x * self.radius, x, x, [0.0, 1.0, 0.0]);
        let b = words(y * self.radius, y, y, [0.0, 0.0, self.v_factor]);
        let c = words(self.center, self.normal, self.tangent, [self.sign, 0.0, self.v]);
        for (LongWords(head, tail), out) in corners.long.iter().zip(out) {
            let [x, y] = [0, 1].map(|axis| f32x8::load_array_ref(simd, &head[axis]));
            let head = (x * a.0 + y * b.0) + c.0;
            let [x, y] = [0, 1].map(|axis| f32x4::load_array_ref(simd, &tail[axis]));
            let tail = (x * a.1 + y * b.1) + c.1;
            let mut vertex = [0.0f32; 12];
            head.store_slice(&mut vertex[..8]);
            tail.store_slice(&mut vertex[8..]);
            out.write(bytemuck::cast(vertex));
        }
    }
}

/// Room for a vertex of so many bytes.
pub(super) type Packed<const BYTES: usize> = MaybeUninit<[u8; BYTES]>;

/// Gathers rings into blocks, for any layout. What is not asked for is not computed.
pub(super) struct Batch {
    pub len: usize,
    pub positions: Lanes<3>,
    pub normals: Option<Lanes<3>>,
    pub tangents: Option<Lanes<3>>,
    pub uvs: Option<Lanes<2>>,
}

impl Batch {
    #[inline(always)]
    pub fn new(normals: bool, tangents: bool, uvs: bool) -> Self {
        Self {
            len: 0,
            positions: Lanes::new(),
            normals: normals.then(Lanes::new),
            tangents: tangents.then(Lanes::new),
            uvs: uvs.then(Lanes::new),
        }
    }

    /// Adds a ring, calling `flush` first whenever the batch is full. `lean` is what each radius
    /// of a corner's depth adds to its normal, where the tube widens or narrows.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        corners: &Corners,
        ring: &Ring,
        lean: Option<Vec3>,
        flush: &mut dyn FnMut(&Self),
    ) {
        let load = |values| f32x8::load_array_ref(simd, values);
        let spokes = ring.axes.map(|axis| axis * ring.radius);
        let mut left = corners.len();
        for Columns { point, normal, uv, depth } in &corners.columns {
            if self.len + 8 > BLOCK {
                flush(self);
                self.len = 0;
            }
            let at = self.len;
            let [x, y] = [load(&normal[0]), load(&normal[1])];
            let positions = combine([load(&point[0]), load(&point[1])], spokes, ring.center);
            store(positions, &mut self.positions, at);
            if let Some(lanes) = &mut self.normals {
                let upright = combine([x, y], ring.axes, ring.normal);
                match lean {
                    Some(lean) => store(leaned(upright, load(depth), lean), lanes, at),
                    None => store(upright, lanes, at),
                }
            }
            if let Some(lanes) = &mut self.tangents {
                store(combine([-y, x], ring.axes, ring.tangent), lanes, at);
            }
            if let Some(lanes) = &mut self.uvs {
                store([load(&uv[0]), load(&uv[1]) * ring.v_factor + ring.v], lanes, at);
            }
            self.len += left.min(8);
            left -= left.min(8);
        }
    }
}

#[inline(always)]
fn combine<S: Simd>([x, y]: [f32x8<S>; 2], [a, b]: [Vec3; 2], c: Vec3) -> [f32x8<S>; 3] {
    [(x * a.x + y * b.x) + c.x, (x * a.y + y * b.y) + c.y, (x * a.z + y * b.z) + c.z]
}

#[inline(always)]
fn leaned<S: Simd>([x, y, z]: [f32x8<S>; 3], depth: f32x8<S>, lean: Vec3) -> [f32x8<S>; 3] {
    let [x, y, z] = [x + depth * lean.x, y + depth * lean.y, z + depth * lean.z];
    let length = (x * x + y * y + z * z).sqrt();
    [x / length, y / length, z / length]
}

#[inline(always)]
fn store<S: Simd, const N: usize>(values: [f32x8<S>; N], lanes: &mut Lanes<N>, at: usize) {
    for (value, lane) in values.iter().zip(lanes.iter_mut()) {
        value.store_slice(&mut lane[at..at + 8]);
    }
}
