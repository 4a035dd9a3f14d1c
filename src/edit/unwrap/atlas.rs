//! Chooses the resolution, and finds the smallest square that holds the charts.

use super::charts::Charts;
use super::pack::{Greatest, Packer, Spot};
use super::{Atlas, UnwrapDesc};
use crate::pace::Pace;
use crate::{Error, ErrorKind, Result, memory};

/// The resolution is raised no further than this to make room.
const MOST_TEXELS: u32 = 1 << 16;

/// The share of the side that is added to the padding, for the rounding of UVs.
const ROUNDING: f64 = 4e-7;

/// The search ends when it knows the side to within this factor.
const PRECISION: f64 = 1.004;

#[derive(Default)]
pub struct Layout {
    /// For each chart.
    pub spots: Vec<Spot>,
    /// That of the square, in metres.
    pub side: f64,
    pub atlas: Atlas,
}

/// The gap between charts, in metres and as a share of the square's side.
#[derive(Clone, Copy)]
struct Padding {
    metres: f64,
    share: f64,
}

impl Padding {
    fn at(self, side: f64) -> f64 {
        self.metres + (self.share + ROUNDING) * side
    }
}

pub fn lay_out(charts: &Charts, desc: &UnwrapDesc, pace: &mut Pace) -> Result<Layout> {
    if charts.list.is_empty() {
        return Ok(Layout::default());
    }
    let (padding, asked) = (f64::from(desc.padding), f64::from(desc.resolution));
    let finish = |spots, side: f64, resolution: f64| {
        let atlas = Atlas {
            charts: charts.list.len() as u32,
            fill: (charts.area / (side * side)) as f32,
            texels_per_meter: ((resolution / side) as f32).min(f32::MAX),
            resolution: resolution as u32,
        };
        Layout { spots, side, atlas }
    };

    let density = f64::from(desc.texels_per_meter);
    if density > 0.0 && charts.area.sqrt() * density <= asked {
        let (spots, side) =
            search(charts, Padding { metres: padding / density, share: 0.0 }, pace)?;
        let resolution = (side * density).ceil();
        if resolution <= asked {
            return Ok(finish(spots, resolution / density, resolution));
        }
    }
    let resolution = f64::from(with_room(charts.list.len(), desc)?);
    let (spots, side) = search(charts, Padding { metres: 0.0, share: padding / resolution }, pace)?;
    Ok(finish(spots, side, resolution))
}

/// The resolution, doubled until each chart can have a texel and its padding.
fn with_room(charts: usize, desc: &UnwrapDesc) -> Result<u32> {
    let holds = |&resolution: &u32| {
        let row = (f64::from(resolution) / f64::from(desc.padding + 1.0)) as u64;
        row * row >= charts as u64
    };
    let doubled = std::iter::successors(Some(desc.resolution as u32), |it| Some(it * 2));
    doubled.take_while(|&it| it <= MOST_TEXELS).find(holds).ok_or_else(|| too_many(charts))
}

fn too_many(charts: usize) -> Error {
    let message = format!(
        "unwrap: {charts} charts do not fit {MOST_TEXELS} texels a side. Lower the padding, or \
         simplify or split the mesh"
    );
    Error::new(ErrorKind::TooLarge, message)
}

/// The spots in the least square that was found, and its side.
fn search(charts: &Charts, padding: Padding, pace: &mut Pace) -> Result<(Vec<Spot>, f64)> {
    let mut best = memory::filled(charts.list.len(), Spot::default())?;
    let mut trial = memory::copied(&best)?;
    let (guess, mut least) = (first_guess(charts, padding), f64::INFINITY);
    for (done, greatest) in [Greatest::Thickest, Greatest::Longest].into_iter().enumerate() {
        pace.step(best.len() * 16, done as f32 / 2.0)?;
        let mut packer = Packer::new(charts, greatest)?;
        // Steps grow until one side has failed and one has held, and then halve what is between.
        let (mut failed, mut step) = (0.0, 0.02);
        let mut side = if least.is_finite() { least / PRECISION } else { guess };
        while least > failed * PRECISION * 1.0001 {
            if packer.pack(side, padding.at(side), &mut trial, pace)? {
                std::mem::swap(&mut best, &mut trial);
                least = side;
            } else {
                failed = side;
            }
            side = match (failed > 0.0, least.is_finite()) {
                (true, true) => (failed * least).sqrt(),
                (true, false) => failed * (1.0 + step),
                (false, _) => least / (1.0 + step),
            };
            step *= 2.0;
            if !side.is_normal() {
                return Err(too_many(best.len()));
            }
        }
    }
    Ok((best, least))
}

/// The side at which the padded boxes, less a third of what is empty in them, have the square's area.
fn first_guess(charts: &Charts, padding: Padding) -> f64 {
    let (mut boxes, mut edges, mut longest) = (0.0, 0.0, 0.0);
    for chart in &charts.list {
        boxes += chart.size.element_product();
        edges += chart.size.element_sum();
        longest = chart.size.x.max(longest);
    }
    let (area, count) = ((2.0 * boxes + charts.area) / 3.0, charts.list.len() as f64);
    (0..16).fold(longest, |side, _| {
        let padding = padding.at(side);
        (area + padding * (edges + count * padding)).sqrt().max(longest + padding)
    })
}
