//! Where the parts of the open submodel stand, and what a placed or held thing meets there.
//! Everything is in LDraw's axes and units. No answer depends on the order of earlier edits.

use glam::{DAffine3, DVec3, Vec3};

use super::boxes::{Boxes, overlap};
use super::solid::{Body, SLACK, Solid};
use super::surface::Touch;
use super::{Connection, ItemId, NameId};
use crate::pace::Pace;
use crate::table::Table;
use crate::{Bounds, Result, memory};

/// A part of an item, or of what is held.
#[derive(Clone, Copy)]
pub struct Part {
    pub name: NameId,
    pub placement: DAffine3,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub item: ItemId,
    /// Its place among the item's parts.
    rank: u32,
    part: Part,
}

#[derive(Default)]
pub struct Index {
    /// By name. A part that is missing or has no faces has none.
    pub(super) solids: Table<u32, Option<Solid>>,
    entries: Boxes<Entry>,
    /// The leaves of each item that has ever been here.
    leaves: Table<u32, Vec<u32>>,
    /// Whether it holds every item, as they were before those that are marked as moved.
    pub(super) is_whole: bool,
}

impl Index {
    /// Forgets where things stand, and keeps their shapes.
    pub(super) fn clear(&mut self) {
        *self = Self { solids: std::mem::take(&mut self.solids), ..Self::default() };
    }

    /// Puts `parts` in place of those that `item` had.
    pub(super) fn set(&mut self, item: ItemId, parts: &[Part], pace: &mut Pace) -> Result<()> {
        let slot = self.leaves.index_or_add(item.0, || Ok(Vec::new()))? as usize;
        let mut leaves = std::mem::take(&mut self.leaves.items[slot]);
        leaves.drain(..).for_each(|leaf| self.entries.remove(leaf));
        for (rank, &part) in (0..).zip(parts) {
            pace.tick(100)?;
            let Some(bounds) = self.body(part).map(Body::bounds) else { continue };
            memory::push(&mut leaves, self.entries.insert(bounds, Entry { item, rank, part })?)?;
        }
        if !leaves.is_empty() {
            self.leaves.items[slot] = leaves;
        }
        Ok(())
    }

    /// A part that is flattened, or blown up past all use, has none.
    pub(super) fn body(&self, Part { name, placement }: Part) -> Option<Body<'_>> {
        let solid = self.solids.get(&name.0)?.as_ref()?;
        let is_sound = placement.matrix3.determinant().abs() > 1e-9
            && placement.matrix3.to_cols_array().iter().all(|entry| entry.abs() < 1e6)
            && placement.translation.abs().max_element() < 1e18;
        is_sound.then_some(Body { solid, placement })
    }

    /// The bodies of `parts`, once the frame that they are in is placed.
    pub(super) fn bodies(&self, parts: &[Part], frame: DAffine3) -> impl Iterator<Item = Body<'_>> {
        (parts.iter())
            .filter_map(move |&part| self.body(Part { placement: frame * part.placement, ..part }))
    }

    /// The bodies whose boxes are `wanted`, as for [`Boxes::search`], in the order of their items.
    pub(super) fn search(
        &self,
        ignore: Option<ItemId>,
        wanted: impl Fn(Bounds) -> bool,
    ) -> Result<Vec<(Entry, Body<'_>)>> {
        let mut found = Vec::new();
        for &entry in self.entries.search(wanted).filter(|entry| Some(entry.item) != ignore) {
            if let Some(body) = self.body(entry.part) {
                memory::push(&mut found, (entry, body))?;
            }
        }
        found.sort_unstable_by_key(|(entry, _)| (entry.item.0, entry.rank));
        Ok(found)
    }

    /// The bodies whose boxes reach at least `depth` into `region`.
    pub(super) fn within(
        &self,
        region: Bounds,
        depth: f32,
        ignore: Option<ItemId>,
    ) -> Result<Vec<(Entry, Body<'_>)>> {
        let region = Bounds { min: region.min + depth, max: region.max - depth };
        self.search(ignore, |it| it.min.cmple(region.max).all() && region.min.cmple(it.max).all())
    }

    /// An item that `held` runs into. Those that share more room with it are tried first.
    pub(super) fn collision<'a>(
        &self,
        held: impl Iterator<Item = Body<'a>>,
        ignore: Option<ItemId>,
        pace: &mut Pace,
    ) -> Result<Option<ItemId>> {
        for body in held {
            let bounds = body.bounds();
            let mut near = self.within(bounds, SLACK, ignore)?;
            pace.tick(100 + near.len() * 100)?;
            // Numbers above zero are in the order of their bits.
            near.sort_unstable_by_key(|(entry, other)| {
                let shared = overlap(bounds, other.bounds()).element_product().abs();
                (!shared.to_bits(), entry.item.0, entry.rank)
            });
            for (entry, other) in near {
                if body.collides(other, pace)? {
                    return Ok(Some(entry.item));
                }
            }
        }
        Ok(None)
    }

    /// The items that share studs with `held`, in their order.
    pub(super) fn connections<'a>(
        &self,
        held: impl Iterator<Item = Body<'a>>,
        ignore: Option<ItemId>,
        pace: &mut Pace,
    ) -> Result<Vec<Connection>> {
        let mut joined = Table::default();
        for body in held {
            pace.tick(100)?;
            for (Entry { item, .. }, other) in self.within(body.bounds(), SLACK, ignore)? {
                pace.tick(100)?;
                let studs = body.studs_with(other, pace)?;
                if studs > 0 {
                    let slot = joined.index_or_add(item.0, || Ok(Connection { item, studs: 0 }))?;
                    let sum = &mut joined.items[slot as usize].studs;
                    *sum = sum.saturating_add(studs);
                }
            }
        }
        joined.items.sort_unstable_by_key(|connection| connection.item.0);
        Ok(joined.items)
    }

    /// The first face on a ray, whose `direction` has length 1. `touch` finds it in a part's frame.
    pub(super) fn pick(
        &self,
        [origin, direction]: [DVec3; 2],
        touch: fn(&Solid, Vec3, Vec3) -> Option<Touch>,
        ignore: Option<ItemId>,
        pace: &mut Pace,
    ) -> Result<Option<Picked<'_>>> {
        let inverse = direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        let entry = |Bounds { min, max }| {
            let pad = 0.01 + f64::from(min.abs().max(max.abs()).max_element()) * 1e-6;
            let [a, b] =
                [min.as_dvec3() - pad, max.as_dvec3() + pad].map(|it| (it - origin) * inverse);
            let enters = a.min(b).max_element().max(0.0);
            (enters <= a.max(b).min_element()).then_some(enters)
        };
        let mut first: Option<Picked> = None;
        for (Entry { item, .. }, body) in self.search(ignore, |bounds| entry(bounds).is_some())? {
            pace.tick(100)?;
            let limit = first.as_ref().map_or(f64::INFINITY, |first| first.distance);
            let Some(enters) = entry(body.bounds()).filter(|&it| it < limit) else { continue };
            // From the box on, single precision is enough, however far away the ray began.
            let to_part = body.placement.inverse();
            let start = to_part.transform_point3(origin + direction * enters).as_vec3();
            let way = to_part.transform_vector3(direction).as_vec3();
            let Some(touch) = touch(body.solid, start, way) else { continue };
            let distance = enters + f64::from(touch.distance);
            if distance < limit {
                let normal = to_part.matrix3.transpose() * touch.normal.as_dvec3();
                let normal = (normal * -normal.dot(direction).signum()).normalize_or(-direction);
                let point = origin + direction * distance;
                first = Some(Picked { item, body, point, normal, distance });
            }
        }
        Ok(first)
    }
}

pub struct Picked<'a> {
    pub item: ItemId,
    pub body: Body<'a>,
    pub point: DVec3,
    /// It has length 1, and faces the ray.
    pub normal: DVec3,
    pub distance: f64,
}
