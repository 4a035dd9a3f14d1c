//! Where pipes are laid.

use glam::{Affine3, DAffine3, DMat3, Vec3};

use super::Obstacle;
use super::desc::{CHECK, MAX_LIST, check_list};
use crate::non_exhaustive::NonExhaustive;
use crate::{Ground, Result, Space, memory};

/// What the pipes of one build share.
pub struct Site<'a> {
    /// What they lie on. Default `None`: they hang free.
    pub ground: Option<&'a mut dyn Ground>,
    /// What the routed ones go around. At most 100,000. Default none.
    pub obstacles: &'a [Obstacle],
    /// The placement of the object that will show the mesh. The ports, the obstacles and the rays
    /// are then in the world, and the vertices in that object's frame. Default `None`.
    pub local_to_world: Option<Affine3>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Site<'_> {
    fn default() -> Self {
        Self {
            ground: None,
            obstacles: &[],
            local_to_world: None,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl Site<'_> {
    /// Fills `out` with the checked obstacles, in Unity's space.
    pub(super) fn obstacles_in(&self, space: &Space, out: &mut Vec<Obstacle>) -> Result<()> {
        check_list("obstacles", self.obstacles, MAX_LIST, |name, obstacle| obstacle.check(name))?;
        memory::refill(out, self.obstacles.iter().map(|obstacle| obstacle.in_unity(space)))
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
