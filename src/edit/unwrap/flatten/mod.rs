//! Lays every triangle in the plane, right side up and at nearly its true size, and makes seams
//! where its neighbours had to go elsewhere. Pieces may still overlap themselves.

mod cluster;
mod project;
mod texture;
mod unroll;

use std::ops::Range;

use cluster::Clusters;
use texture::Islands;
use unroll::Unroller;

use super::surface::{Surface, next};
use crate::pace::Pace;
use crate::{Result, memory};

/// A piece whose faces are within this cosine of their mean, 5 degrees, counts as a plane.
const PLANE: f32 = 0.996;

/// A way of flattening is taken if it suits this share of a piece's area.
const MOST: f64 = 0.75;

/// The ways to flatten a piece, from the best to the one that always works. What one cannot take
/// is cut off, and goes on to the next.
#[derive(Clone, Copy)]
enum Way {
    Exactly,
    ByTexture,
    FromOneSide,
    FromManySides,
}

pub fn flatten(surface: &mut Surface, pace: &mut Pace) -> Result<()> {
    let mut unroller = Unroller::new(surface)?;
    let (mut islands, mut clusters) = (Islands::default(), Clusters::default());
    let mut is_laid = memory::filled(surface.areas.len(), false)?;
    let (mut pieces, mut left) = (Vec::new(), Vec::new());
    let total = surface.order.len();
    surface.find_pieces(0..total, &mut pieces, pace)?;

    let mut done = 0;
    for way in [Way::Exactly, Way::ByTexture, Way::FromOneSide, Way::FromManySides] {
        for piece in pieces.drain(..) {
            pace.step(piece.len() * 4, done as f32 / total as f32)?;
            match way {
                Way::Exactly => {
                    if project::plane(surface, piece.clone(), PLANE)
                        || unroller.unroll(surface, piece.clone(), pace)?
                    {
                        done += piece.len();
                    } else {
                        memory::push(&mut left, piece)?;
                    }
                    continue;
                }
                Way::ByTexture => islands.lay(surface, piece.clone(), &mut is_laid, pace)?,
                Way::FromOneSide => project::most(surface, piece.clone(), &mut is_laid),
                Way::FromManySides => {
                    clusters.lay(surface, piece.clone(), pace)?;
                    done += piece.len();
                    continue;
                }
            }
            done += cut_off_rest(surface, piece, &is_laid, &mut left, pace)?;
        }
        std::mem::swap(&mut pieces, &mut left);
    }
    Ok(())
}

/// Parts what is laid of `piece` from the rest, whose pieces go to `left`. Says how much is laid.
fn cut_off_rest(
    surface: &mut Surface,
    piece: Range<usize>,
    is_laid: &[bool],
    left: &mut Vec<Range<usize>>,
    pace: &mut Pace,
) -> Result<usize> {
    let mut rest = piece.start;
    for at in piece.clone() {
        if is_laid[surface.order[at] as usize] {
            surface.order.swap(rest, at);
            rest += 1;
        }
    }
    if rest == piece.start {
        memory::push(left, piece)?;
        return Ok(0);
    }
    surface.sever(piece.clone(), pace, |surface, a, b| match [a, b].map(|it| is_laid[it / 3]) {
        [true, true] => !meet(surface, a, b),
        [one, other] => one != other,
    })?;
    surface.find_pieces(rest..piece.end, left, pace)?;
    Ok(rest - piece.start)
}

/// Whether two twins lie on each other in the plane.
fn meet(surface: &Surface, a: usize, b: usize) -> bool {
    surface.points[a] == surface.points[next(b)] && surface.points[next(a)] == surface.points[b]
}
