//! The chunks of the scene graph.

use glam::{DMat3, DVec3, IVec3, Vec3Swizzles};

use super::bytes::{Reader, is_set, name_of};
use crate::scene::track::between;
use crate::{Result, Text, memory};

pub(super) struct GraphNode<'a> {
    pub id: u32,
    pub name: Option<Text>,
    pub is_hidden: bool,
    /// Their ids, little-endian.
    pub children: &'a [[u8; 4]],
    pub kind: Kind,
}

pub(super) enum Kind {
    Transform { layer: u32, poses: Keys<Pose> },
    Group,
    Shape { models: Keys<u32> },
}

/// Values with their frames, which rise.
pub(super) struct Keys<T> {
    pub list: Vec<(u32, T)>,
    pub loops: bool,
}

/// A turn about the origin, which may mirror, and then a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    /// The file's code for it, which is a valid one.
    turn: Option<u8>,
    pub shift: IVec3,
}

impl<'a> GraphNode<'a> {
    pub fn read(chunk: &mut Reader<'a>) -> Result<Self> {
        let id = chunk.u32()?;
        let [name, hidden, loops] = chunk.dictionary(["_name", "_hidden", "_loop"])?;
        let (children, kind) = match &chunk.id {
            b"nTRN" => {
                let child = chunk.take(4)?.as_chunks().0;
                let (_reserved, layer) = (chunk.u32()?, chunk.u32()?);
                let poses = Keys::read(chunk, is_set(loops), read_pose)?;
                (child, Kind::Transform { layer, poses })
            }
            b"nGRP" => (chunk.words()?, Kind::Group),
            _ => (&[][..], Kind::Shape { models: Keys::read(chunk, is_set(loops), read_model)? }),
        };
        Ok(Self { id, name: name_of(name), is_hidden: is_set(hidden), children, kind })
    }

    /// The shape that stands in for a graph: it shows one of `count` models in each frame.
    pub fn flip_book(count: usize) -> Result<Self> {
        let mut list = Vec::new();
        memory::refill(&mut list, (0..count as u32).map(|model| (model, model)))?;
        let kind = Kind::Shape { models: Keys { list, loops: false } };
        Ok(Self { id: 0, name: None, is_hidden: false, children: &[], kind })
    }

    pub fn last_frame(&self) -> u32 {
        match &self.kind {
            Kind::Transform { poses, .. } => poses.last_frame(),
            Kind::Group => 0,
            Kind::Shape { models } => models.last_frame(),
        }
    }
}

/// A value, and its frame if the file gives one.
type Dated<T> = (Option<u32>, T);

impl<T> Keys<T> {
    /// A key with no frame is at 0, unless none has one: then they follow each other.
    fn read(
        chunk: &mut Reader,
        loops: bool,
        read_key: fn(&mut Reader) -> Result<Dated<T>>,
    ) -> Result<Self> {
        let (mut list, mut has_frames) = (Vec::new(), false);
        for _ in 0..chunk.u32()? {
            let (frame, value) = read_key(chunk)?;
            has_frames |= frame.is_some();
            memory::push(&mut list, (frame.unwrap_or(0), value))?;
        }
        if !has_frames {
            list.iter_mut().zip(0..).for_each(|(key, frame)| key.0 = frame);
        }
        memory::sort_by_key(&mut list, |key| key.0)?;
        list.dedup_by_key(|key| key.0);
        Ok(Self { list, loops })
    }

    pub fn last_frame(&self) -> u32 {
        self.list.last().map_or(0, |key| key.0)
    }

    fn around(&self, frame: u32) -> Option<(&T, &T, f64)> {
        self.list.first()?;
        let (from, to, share) = between(&self.list, |key| key.0, self.loops, frame.into());
        Some((&from.1, &to.1, share))
    }
}

impl Keys<u32> {
    pub fn model_at(&self, frame: u32) -> Option<u32> {
        self.around(frame).map(|(&model, ..)| model)
    }
}

impl Keys<Pose> {
    /// Between two keys, the place is cut to whole voxels, toward 0.
    pub fn pose_at(&self, frame: u32) -> Pose {
        /// Keeps a whole number that rounding has left a hair short from losing a voxel.
        const SLACK: f64 = 1e-5;
        let Some((from, to, share)) = self.around(frame) else { return Pose::default() };
        let exact = from.shift.as_dvec3().lerp(to.shift.as_dvec3(), share);
        Pose { shift: (exact + exact.signum() * SLACK).as_ivec3(), ..*from }
    }
}

impl Pose {
    pub fn turn(&self) -> DMat3 {
        self.turn.and_then(unpack_turn).unwrap_or(DMat3::IDENTITY)
    }
}

fn read_frame(chunk: &Reader, text: Option<&[u8]>) -> Result<Option<u32>> {
    let Some([frame]) = chunk.numbers::<i32, 1>("_f", text)? else { return Ok(None) };
    if !(0..i32::MAX).contains(&frame) {
        let last = i32::MAX - 1;
        return Err(chunk.fail(format_args!("has {frame} for _f; a frame is from 0 to {last}")));
    }
    Ok(Some(frame as u32))
}

fn read_model(chunk: &mut Reader) -> Result<Dated<u32>> {
    let (model, [frame]) = (chunk.u32()?, chunk.dictionary(["_f"])?);
    Ok((read_frame(chunk, frame)?, model))
}

fn read_pose(chunk: &mut Reader) -> Result<Dated<Pose>> {
    let [frame, turn, shift] = chunk.dictionary(["_f", "_r", "_t"])?;
    let [x, y, z] = chunk.numbers("_t", shift)?.unwrap_or_default();
    let turn = chunk.numbers("_r", turn)?.map(|[code]| code);
    if let Some(code) = turn.filter(|&code| unpack_turn(code).is_none()) {
        return Err(chunk.fail(format_args!("has {code} for _r, which is no rotation")));
    }
    Ok((read_frame(chunk, frame)?, Pose { turn, shift: IVec3::new(x, z, y) }))
}

/// Bits 0-1 and 2-3 give the column of the one entry in the first and the second row, and bits 4
/// to 6 say which rows are negative.
fn unpack_turn(code: u8) -> Option<DMat3> {
    let (first, second) = (usize::from(code & 3), usize::from(code >> 2 & 3));
    if first == second || first.max(second) == 3 {
        return None;
    }
    let row = |row: usize, column: usize| {
        let sign = if code >> (4 + row) & 1 == 1 { -1.0 } else { 1.0 };
        DVec3::AXES[column].xzy() * sign
    };
    Some(DMat3::from_cols(row(0, first), row(2, 3 - first - second), row(1, second)).transpose())
}
