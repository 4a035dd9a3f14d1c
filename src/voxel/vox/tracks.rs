//! A scene's tracks, from the file's keys. Each is made once, however often its node is placed.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::{DMat3, DQuat, DVec3};

use super::nodes::{Keys, Pose};
use crate::scene::{Key, Track, TrackKind};
use crate::{Result, Text, memory};

/// How a scene node and its parent differ from the file's: each may have its X negated.
#[derive(Clone, Copy)]
pub(super) struct Frames {
    pub parent_is_mirrored: bool,
    pub is_mirrored: bool,
    /// The side of a voxel.
    pub unit: f32,
}

impl Frames {
    pub fn key(self, frame: u32, pose: Pose) -> Key {
        let signs = |on| DVec3::new(if on { -1.0 } else { 1.0 }, 1.0, 1.0);
        let flip = |on| DMat3::from_diagonal(signs(on));
        let turn = flip(self.parent_is_mirrored) * pose.turn() * flip(self.is_mirrored);
        let mirrors = turn.determinant() < 0.0;
        let shift = signs(self.parent_is_mirrored) * pose.shift.as_dvec3();
        Key {
            position: shift.as_vec3() * self.unit + 0.0,
            rotation: DQuat::from_mat3(&(turn * flip(mirrors))).to_array().map(|c| c as f32 + 0.0),
            scale: signs(mirrors).as_vec3(),
            ..Key::at_rest(frame)
        }
    }
}

/// One of the models that a shape shows in turn.
pub(super) struct Turn {
    pub model: u32,
    pub name: Text,
    pub track: u32,
}

#[derive(Default)]
pub(super) struct Tracks {
    pub list: Vec<Track>,
    /// By a transform's id, and whether its parent is mirrored.
    poses: BTreeMap<(u32, bool), u32>,
    /// By a shape's id.
    turns: BTreeMap<u32, Vec<Turn>>,
}

impl Tracks {
    /// The index of the track of the transform `id`.
    pub fn of_poses(&mut self, id: u32, poses: &Keys<Pose>, frames: Frames) -> Result<u32> {
        let place = match self.poses.entry((id, frames.parent_is_mirrored)) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(place) => place,
        };
        let mut keys = Vec::new();
        memory::refill(&mut keys, poses.list.iter().map(|&(frame, pose)| frames.key(frame, pose)))?;
        memory::push(&mut self.list, Track { kind: TrackKind::Pose, keys, loops: poses.loops })?;
        Ok(*place.insert(self.list.len() as u32 - 1))
    }

    /// The models of the shape `id`, or none if it always shows the same.
    pub fn of_models(&mut self, id: u32, models: &Keys<u32>) -> Result<&[Turn]> {
        Ok(match self.turns.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(take_turns(models, &mut self.list)?),
        })
    }
}

/// Adds a track for each model. It has keys where the model comes and goes, and at both ends, so
/// that all loop together.
fn take_turns(models: &Keys<u32>, tracks: &mut Vec<Track>) -> Result<Vec<Turn>> {
    let mut turns = Vec::new();
    if models.list.array_windows().all(|[a, b]| a.1 == b.1) {
        return Ok(turns);
    }
    let switch = |frame, is_hidden| Key { is_hidden, ..Key::at_rest(frame) };
    let (first_frame, last_frame) = (models.list[0].0, models.last_frame());
    let mut keys_of = BTreeMap::<u32, Vec<Key>>::new();
    let mut shown = None;
    for &(frame, model) in &models.list {
        if shown == Some(model) {
            continue;
        }
        if let Some(gone) = shown.replace(model) {
            memory::push(keys_of.entry(gone).or_default(), switch(frame, true))?;
        }
        let keys = keys_of.entry(model).or_default();
        if keys.is_empty() && frame != first_frame {
            memory::push(keys, switch(first_frame, true))?;
        }
        memory::push(keys, switch(frame, false))?;
    }
    for (model, mut keys) in keys_of {
        if let Some(&last) = keys.last().filter(|last| last.frame != last_frame) {
            memory::push(&mut keys, Key { frame: last_frame, ..last })?;
        }
        let name = Text::new(format_args!("model {model}"));
        memory::push(&mut turns, Turn { model, name, track: tracks.len() as u32 })?;
        memory::push(tracks, Track { kind: TrackKind::Visibility, keys, loops: models.loops })?;
    }
    Ok(turns)
}
