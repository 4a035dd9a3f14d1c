//! What a node of an LDraw model must remember to be written as a line again.

use glam::Mat3;

use super::Scene;

/// The line that a node was made from, as far as the node itself does not tell it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Origin {
    /// LDraw's code for the node's colour, with an inherited one filled in.
    pub color: u32,
    /// Its step as a builder counts them. The node's own count leaves out the empty ones.
    pub step: u32,
    /// The length of an LDraw unit.
    pub unit: f32,
    /// The mirror, shear or rounding that the node could not hold. The line places its file as this
    /// does, followed by the node and all its parents.
    pub rest: Mat3,
}

impl Scene {
    /// The origin of the node at `node`. Only an LDraw model that is not optimised has them.
    pub fn origin(&self, node: usize) -> Option<Origin> {
        let (origin, space) = (self.content.origins.get(node)?, &self.options.space);
        let column =
            |axis| space.direction_out(origin.rest * space.direction_in(Mat3::IDENTITY.col(axis)));
        let rest = Mat3::from_cols(column(0), column(1), column(2));
        Some(Origin { unit: origin.unit * space.units_per_meter, rest, ..*origin })
    }
}
