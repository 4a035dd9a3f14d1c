//! What a pipe is made from.

use glam::{Affine3, DAffine3, DMat3, Vec3};

use crate::check::{Check, MAX_LENGTH};
use crate::{Error, ErrorKind, Result, Space};

/// The most ring moves in one kind of smoothing: about a second's work.
const MAX_SMOOTHING_WORK: u64 = 1 << 28;

/// A pipe. Its points and directions are in the mesh's [`Space`].
#[derive(Clone, Debug, PartialEq)]
pub struct PipeDesc {
    /// Where it begins. Default (0, 0.5, 0).
    pub start: Vec3,
    /// The way in which it leaves the start. Any length but 0. Default (1, 0, 0).
    pub start_direction: Vec3,
    /// Where it ends. Default (5, 0.5, 2).
    pub end: Vec3,
    /// The way in which it travels as it enters the end. Default (1, 0, 0).
    pub end_direction: Vec3,
    /// The length of the first segment, which stays straight, in metres. Above 0. Default 0.25.
    pub start_lead: f32,
    /// The same for the last segment. Default 0.25.
    pub end_lead: f32,
    /// Pieces along it. From 5 to 1,000,000. Default 32.
    pub segments: i32,
    /// Faces around it. From 3 to 4,096. Default 16.
    pub sides: i32,
    /// From the centre line to the wall, in metres. Above 0. Default 0.1.
    pub radius: f32,
    /// Passes that round its bends. From 0 to 100,000. Default 10.
    pub smoothing_steps: i32,
    /// Passes that lift it out of the ground's dips. From 0 to 100,000. Default 10.
    pub height_smoothing_steps: i32,
    /// How far above the higher port the rays start, in metres: lower hills are climbed, and higher
    /// roofs are not. Default `None`: the distance between the ports.
    pub max_climb: Option<f32>,
    /// Whether the ends are closed. Default `false`.
    pub caps: bool,
    /// The placement of the object that will show the mesh. The ports and the rays are then in the
    /// world, and the vertices in that object's frame. Default `None`.
    pub local_to_world: Option<Affine3>,
}

impl Default for PipeDesc {
    fn default() -> Self {
        Self {
            start: Vec3::new(0.0, 0.5, 0.0),
            start_direction: Vec3::X,
            end: Vec3::new(5.0, 0.5, 2.0),
            end_direction: Vec3::X,
            start_lead: 0.25,
            end_lead: 0.25,
            segments: 32,
            sides: 16,
            radius: 0.1,
            smoothing_steps: 10,
            height_smoothing_steps: 10,
            max_climb: None,
            caps: false,
            local_to_world: None,
        }
    }
}

const CHECK: Check = Check("pipe");

impl PipeDesc {
    /// The checked description, with its ports in Unity's space and its directions of length 1.
    pub(super) fn in_unity(&self, space: &Space) -> Result<Self> {
        CHECK.point("start", self.start)?;
        CHECK.point("end", self.end)?;
        CHECK.positive("start_lead", self.start_lead)?;
        CHECK.positive("end_lead", self.end_lead)?;
        CHECK.count("segments", self.segments, 5..=1_000_000)?;
        CHECK.count("sides", self.sides, 3..=4096)?;
        CHECK.positive("radius", self.radius)?;
        self.check_steps("smoothing_steps", self.smoothing_steps)?;
        self.check_steps("height_smoothing_steps", self.height_smoothing_steps)?;
        CHECK.within("max_climb", self.max_climb.unwrap_or(0.0), 0.0..=MAX_LENGTH)?;
        Ok(Self {
            start: space.point_in(self.start),
            end: space.point_in(self.end),
            start_direction: space.direction_in(unit("start_direction", self.start_direction)?),
            end_direction: space.direction_in(unit("end_direction", self.end_direction)?),
            ..*self
        })
    }

    fn check_steps(&self, field: &str, steps: i32) -> Result<()> {
        let segments = self.segments as u64;
        if CHECK.count(field, steps, 0..=100_000)? as u64 * segments <= MAX_SMOOTHING_WORK {
            return Ok(());
        }
        let most = MAX_SMOOTHING_WORK / segments;
        let message =
            format!("pipe: {field} is {steps}; with {segments} segments the limit is {most}");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    /// The inverse of `local_to_world`, in Unity's space.
    pub(super) fn world_to_local(&self, space: &Space) -> Result<Option<DAffine3>> {
        let Some(placement) = self.local_to_world else { return Ok(None) };
        CHECK.point("local_to_world's origin", placement.translation)?;
        CHECK.scaling("local_to_world", placement.matrix3)?;
        let [x, y, z] = Vec3::AXES.map(|axis| {
            space.direction_in(placement.matrix3 * space.direction_out(axis)).as_dvec3()
        });
        let linear = DMat3::from_cols(x, y, z);
        let origin = space.point_in(placement.translation).as_dvec3();
        Ok(Some(DAffine3::from_mat3_translation(linear, origin).inverse()))
    }
}

fn unit(field: &str, direction: Vec3) -> Result<Vec3> {
    let Vec3 { x, y, z } = direction;
    let unit = direction.as_dvec3().try_normalize().map(|unit| unit.as_vec3());
    unit.ok_or_else(|| CHECK.fail(field, format!("({x:?}, {y:?}, {z:?})"), "finite and not zero"))
}
