//! A row of test pieces, seen head on and in parallel, so that each has the same view and light.

use std::f32::consts::PI;
use std::fmt::Write;

use anyhow::Result;

use super::Studio;

/// A piece's place, in LDraw units. A pixel is half of one.
const PITCH: usize = 48;
const PIXELS: usize = 2 * PITCH;
/// How far from its middle a piece is looked at, in pixels: just inside a ball's outline.
const LOOKED_AT: usize = 37;

#[derive(Clone, Copy)]
pub enum Shape {
    /// A square of this thickness, facing the camera.
    Slab(f32),
    Ball,
    /// The inside of a brick.
    Hollow,
}

/// A shape, and what follows `VALUE` in its colour's definition.
pub type Piece<'a> = (Shape, &'a str);

/// The linear light at the pixels around a piece's middle.
pub struct Patch(pub Vec<[f32; 3]>);

impl Patch {
    pub fn levels(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|pixel| pixel.iter().sum::<f32>() / 3.0)
    }

    pub fn mean(&self) -> f32 {
        self.levels().sum::<f32>() / self.0.len() as f32
    }

    pub fn mean_color(&self) -> [f32; 3] {
        [0, 1, 2].map(|i| self.0.iter().map(|pixel| pixel[i]).sum::<f32>() / self.0.len() as f32)
    }

    pub fn peak(&self) -> f32 {
        self.levels().fold(0.0, f32::max)
    }

    pub fn share_above(&self, level: f32) -> f32 {
        self.levels().filter(|&it| it > level).count() as f32 / self.0.len() as f32
    }

    /// The mean difference in light, pixel by pixel.
    pub fn distance(&self, other: &Self) -> f32 {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.map(|(a, b)| (a - b).abs()).sum::<f32>() / (3 * self.0.len()) as f32
    }
}

/// It is dark, but for what `settings` turn on.
pub fn draw<const N: usize>(
    studio: &Studio,
    pieces: [Piece; N],
    settings: &str,
) -> Result<[Patch; N]> {
    let mut model = String::from("0 FILE board.ldr\n");
    for (i, (shape, color)) in pieces.iter().enumerate() {
        let (code, x) = (900 + i, (i as f32 + 0.5 - N as f32 / 2.0) * PITCH as f32);
        writeln!(model, "0 !COLOUR Piece CODE {code} EDGE #000000 VALUE {color}")?;
        let placed = match shape {
            Shape::Slab(_) | Shape::Ball => format!("1 0 0 0 1 0 0 0 1 piece{i}.dat"),
            Shape::Hollow => "1 0 0 0 0 1 0 -1 0 brick-2x2.dat".into(),
        };
        writeln!(model, "1 {code} {x} 0 0 {placed}")?;
    }
    for (i, (shape, _)) in pieces.iter().enumerate() {
        writeln!(model, "0 FILE piece{i}.dat\n0 !LDRAW_ORG Unofficial_Part\n0 BFC CERTIFY CCW")?;
        for [a, b, c] in triangles(*shape) {
            let numbers = [a, b, c].as_flattened().iter().map(f32::to_string).collect::<Vec<_>>();
            writeln!(model, "3 16 {}", numbers.join(" "))?;
        }
    }
    let (across, width) = (N * PITCH, N * PIXELS);
    let view = format!("across={across} width={width} height={PIXELS} turn=0 tilt=0 samples=1");
    let picture =
        studio.draw(&model, &format!("{view} gap=0 sun=0 sky=0 backdrop=0 {settings}"))?;

    let is_looked_at = |&(x, y): &(usize, usize)| {
        x.abs_diff(PIXELS / 2).pow(2) + y.abs_diff(PIXELS / 2).pow(2) < LOOKED_AT.pow(2)
    };
    Ok(std::array::from_fn(|i| {
        let places = (0..PIXELS * PIXELS).map(|at| (at % PIXELS, at / PIXELS)).filter(is_looked_at);
        Patch(places.map(|(x, y)| picture.at(i * PIXELS + x, y)).collect())
    }))
}

fn triangles(shape: Shape) -> Vec<[[f32; 3]; 3]> {
    let quads: Vec<[[f32; 3]; 4]> = match shape {
        Shape::Slab(thickness) => {
            let corner = |bits: usize| {
                let sign = |axis: usize| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 };
                [22.0 * sign(0), 22.0 * sign(1), thickness / 2.0 * sign(2)]
            };
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
                .map(|face| face.map(corner))
                .into()
        }
        Shape::Ball => {
            let point = |(column, row): (usize, usize)| {
                let (around, down) = ((column % 24) as f32 * PI / 12.0, row as f32 * PI / 12.0);
                let radius = if row % 12 == 0 { 0.0 } else { 20.0 * down.sin() };
                [radius * around.cos(), 20.0 * down.cos(), radius * around.sin()]
            };
            let cells = (0..24 * 12).map(|cell| (cell % 24, cell / 24));
            cells
                .map(|(x, y)| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(point))
                .collect()
        }
        Shape::Hollow => Vec::new(),
    };
    let halves = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.filter(|[a, b, c]| a != b && b != c && a != c).collect()
}
