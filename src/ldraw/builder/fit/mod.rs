//! How parts fit together: picking, snapping, collision and connections, from their faces alone.
//!
//! ```text
//! faces -> surface -> connectors, probes -> solid -> index -> snap -> rest
//! ```

mod boxes;
mod connectors;
mod index;
mod probes;
mod rest;
mod seat;
mod snap;
mod solid;
mod surface;
mod sync;

use glam::{DAffine3, DVec3, Vec3};

pub(super) use index::Index;
use index::Part;
use snap::{Held, Seated};
use solid::Solid;

use super::document::NameId;
use super::{Builder, ItemId, Pose};
use crate::check::Check;
use crate::job::Job;
use crate::pace::Pace;
use crate::{Error, ErrorKind, Ray, Result};

/// Where a ray first meets a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The part, or the submodel that holds it.
    pub item: ItemId,
    /// The point on its surface.
    pub point: Vec3,
    /// That face's normal, of length 1, on the side that the ray came from.
    pub normal: Vec3,
    /// From the ray's origin, in metres, whatever the length of its direction.
    pub distance: f32,
}

/// A pose in which a part collides with nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// What to give [`Builder::add`] or [`Builder::set_pose`].
    pub pose: Pose,
    /// The studs that join it to the model there, its own and those of others.
    pub studs: u32,
}

/// An item that another is joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connection {
    /// The item.
    pub item: ItemId,
    /// The studs of either that the other holds. At least 1.
    pub studs: u32,
}

/// Each of these looks at the open submodel, and leaves out the item `ignore`: the one that is being
/// moved. The first call after opening or entering studies every part, and reports progress.
impl Builder {
    /// What `ray` meets first. Its direction may have any length but zero.
    pub fn pick(&mut self, ray: Ray, ignore: Option<ItemId>) -> Result<Option<Pick>> {
        let (frame, ray) = (self.frame(), self.ray_in(ray)?);
        self.ask(None, |index, _, pace| {
            Ok(index.pick(ray, Solid::touch, ignore, pace)?.map(|picked| Pick {
                item: picked.item,
                point: frame.point_out(picked.point),
                normal: frame.direction_out(picked.normal).normalize(),
                distance: (picked.distance * frame.scale) as f32,
            }))
        })
    }

    /// The pose nearest to `near` in which the part or submodel `name` joins a stud and collides
    /// with nothing. The stud and its socket are at most `reach` metres apart at `near`, and at
    /// most sixteen studs. It may be tilted by 45 degrees, and turned square to the studs.
    pub fn snap(
        &mut self,
        name: &str,
        near: Pose,
        reach: f32,
        ignore: Option<ItemId>,
    ) -> Result<Option<Fit>> {
        Check("builder").within("reach", reach, 0.0..=f32::INFINITY)?;
        let (near, reach) =
            (self.frame().placement_in(near)?, f64::from(reach) / self.frame().scale);
        let name = self.document.name_id(name)?;
        self.refuse_unknown(name)?;
        let seated = self.ask(Some(name), |index, parts, pace| {
            Held { index, parts, ignore }.snap(near, reach, pace)
        })?;
        Ok(self.fit_out(seated))
    }

    /// Rests `name` on what `ray` meets, turned as `held` is, and snaps it from there. A stud that
    /// faces another way turns it. If nothing near takes it, it only rests there, with no studs.
    /// There is no fit if the ray meets nothing, or if there is no room.
    pub fn snap_to_ray(
        &mut self,
        name: &str,
        ray: Ray,
        held: Pose,
        ignore: Option<ItemId>,
    ) -> Result<Option<Fit>> {
        let (held, ray) = (self.frame().placement_in(held)?, self.ray_in(ray)?);
        let name = self.document.name_id(name)?;
        self.refuse_unknown(name)?;
        let seated = self.ask(Some(name), |index, parts, pace| {
            let Some(on) = index.pick(ray, Solid::touch_with_full_studs, ignore, pace)? else {
                return Ok(None);
            };
            Held { index, parts, ignore }.rest(&on, held, pace)
        })?;
        Ok(self.fit_out(seated))
    }

    /// An item that `name` would run into at `pose`. Parts may touch, and studs may enter sockets.
    pub fn find_collision(
        &mut self,
        name: &str,
        pose: Pose,
        ignore: Option<ItemId>,
    ) -> Result<Option<ItemId>> {
        let (placement, name) = (self.frame().placement_in(pose)?, self.document.name_id(name)?);
        self.obstacle(name, placement, ignore)
    }

    /// The items that studs join to `item`, in the order of their ids.
    pub fn connections(&mut self, item: ItemId) -> Result<Vec<Connection>> {
        let placed = self.require(item)?;
        self.ask(Some(placed.name), |index, parts, pace| {
            index.connections(index.bodies(parts, placed.placement), Some(item), pace)
        })
    }

    pub(super) fn refuse_collision(
        &mut self,
        name: NameId,
        placement: &DAffine3,
        ignore: Option<ItemId>,
    ) -> Result<()> {
        let Some(item) = self.obstacle(name, *placement, ignore)? else { return Ok(()) };
        let [held, other] = [name, self.require(item)?.name].map(|name| self.document.name(name));
        let message = format!("builder: \"{held}\" would run into \"{other}\" (item {})", item.0);
        Err(Error::new(ErrorKind::Collision, message))
    }

    fn obstacle(
        &mut self,
        name: NameId,
        placement: DAffine3,
        ignore: Option<ItemId>,
    ) -> Result<Option<ItemId>> {
        self.ask(Some(name), |index, parts, pace| {
            index.collision(index.bodies(parts, placement), ignore, pace)
        })
    }

    /// Brings the index up to date, and puts a `question` about the parts of what is `held`.
    fn ask<T>(
        &mut self,
        held: Option<NameId>,
        question: impl FnOnce(&Index, &[Part], &mut Pace) -> Result<T>,
    ) -> Result<T> {
        let options = self.options.clone();
        let job = &mut Job::start(&options)?;
        self.update_index(job)?;
        let parts = held.map(|name| self.studied_parts(name, job)).transpose()?;
        job.span = 1.0..1.0;
        question(&self.index, &parts.unwrap_or_default(), &mut Pace::new(job))
    }

    fn ray_in(&self, Ray { origin, direction }: Ray) -> Result<[DVec3; 2]> {
        Check("builder").point("the ray's origin", origin)?;
        let way = self.frame().direction_in(direction).try_normalize().ok_or_else(|| {
            Check("builder").fail("the ray's direction", direction, "finite, and not zero")
        })?;
        Ok([self.frame().point_in(origin), way])
    }

    fn fit_out(&self, seated: Option<Seated>) -> Option<Fit> {
        seated.map(|(placement, studs)| Fit { pose: self.frame().pose_out(&placement), studs })
    }
}
