//! Makes charts of the flat pieces: cuts those that overlap themselves or would pack badly, and
//! turns each into its least box.

use std::ops::Range;

use glam::DVec2;

use super::UnwrapDesc;
use super::cut::{self, Cut};
use super::frame::{Framer, Rect};
use super::gaps;
use super::overlap::Overlaps;
use super::surface::Surface;
use crate::pace::Pace;
use crate::{Result, memory};

/// The fill that is assumed before anything is packed.
const LIKELY_FILL: f64 = 0.6;

/// A seam is worth it if the two boxes take no more than this share of the one's room.
const SAVING: f64 = 0.8;

/// A piece is cut to save room at most so many times over.
const MOST_CUTS: u32 = 8;

#[derive(Default)]
pub struct Charts {
    pub list: Vec<Chart>,
    pub gaps: Vec<Rect>,
    /// That of all the triangles, in the plane.
    pub area: f64,
}

pub struct Chart {
    /// Its range of the surface's order.
    pub triangles: Range<usize>,
    /// Its box starts at the origin, and is at least as wide as it is high.
    pub size: DVec2,
    /// Its range of the gaps.
    pub gaps: Range<usize>,
}

/// What is known of a piece from the one that it was cut from.
#[derive(Clone, Copy, Default)]
struct History {
    has_no_overlap: bool,
    cuts: u32,
}

pub fn find(surface: &mut Surface, desc: &UnwrapDesc, pace: &mut Pace) -> Result<Charts> {
    let total = surface.order.len();
    // The side of a square with the surface's area.
    let side = surface.areas.iter().sum::<f64>().sqrt();
    let texel = side / LIKELY_FILL.sqrt() / f64::from(desc.resolution);
    let padding = texel * f64::from(desc.padding);
    // No chart would fit a narrower gap.
    let least_gap = 2.0 * padding + texel;

    let (mut framer, mut overlaps) = (Framer::default(), Overlaps::default());
    let (mut charts, mut done) = (Charts::default(), 0);
    let (mut pieces, mut histories) = (Vec::new(), Vec::new());
    surface.find_pieces(0..total, &mut pieces, pace)?;
    memory::resize(&mut histories, pieces.len(), History::default())?;
    while let Some((piece, mut history)) = pieces.pop().zip(histories.pop()) {
        pace.step(piece.len() * 16, done as f32 / total as f32)?;
        let size = framer.frame(surface, piece.clone(), padding)?;
        let triangles = &surface.order[piece.clone()];
        history.has_no_overlap =
            history.has_no_overlap || overlaps.are_absent(surface, triangles, size, pace)?;
        let area: f64 = triangles.iter().map(|&triangle| surface.flat_area(triangle)).sum();
        let room = (size + padding).element_product();
        let has_waste = size.element_product() - area > least_gap * least_gap;

        let is_long = size.x > (1.25 * side).max(2.5 * size.y);
        let shorter = || Cut::to_shorten(surface, triangles, size, 1.1 * side);
        let tighter = || {
            let (cut, left) = Cut::to_save_room(surface, triangles, size, padding)?;
            (left < SAVING * room).then_some(cut)
        };
        let may_save = has_waste && area < SAVING * room && history.cuts < MOST_CUTS;
        if !history.has_no_overlap {
            cut::halve(surface, piece.clone(), pace)?;
        } else if let Some(cut) = is_long.then(shorter).flatten() {
            cut.apply(surface, piece.clone(), pace)?;
        } else if let Some(cut) = may_save.then(tighter).flatten() {
            cut.apply(surface, piece.clone(), pace)?;
            history.cuts += 1;
        } else {
            let first_gap = charts.gaps.len();
            if has_waste && size.y > least_gap {
                gaps::find(surface, triangles, size, least_gap, &mut charts.gaps)?;
            }
            charts.area += area;
            done += piece.len();
            let gaps = first_gap..charts.gaps.len();
            memory::push(&mut charts.list, Chart { triangles: piece, size, gaps })?;
            continue;
        }
        surface.find_pieces(piece, &mut pieces, pace)?;
        memory::resize(&mut histories, pieces.len(), history)?;
    }
    Ok(charts)
}
