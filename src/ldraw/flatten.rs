//! Gathers all that one mesh draws, from its file and those that it places, into one frame.

use glam::{DAffine3, Vec3};

use super::file::{Face, Kind, Line, Reference};
use super::gather::{Entry, FileId, Model};
use super::palette::{Ink, Palette};
use super::patch::Patch;
use super::survey::{Survey, is_child};
use super::texmap::Projection;
use crate::{Result, memory};

/// A quad is bent, and two faces, unless the cosine between its halves is above this (one degree).
const FLAT: f32 = 0.99985;

/// What a file inherits from the chain of references that leads to it.
#[derive(Clone, Copy)]
pub struct Context {
    /// In LDraw's axes and units.
    pub placement: DAffine3,
    pub ink: Ink,
    /// Kept apart from the placement, whose determinant says nothing once it is flat.
    pub turns_over: bool,
    pub has_front: bool,
}

impl Context {
    pub const TOP: Self =
        Self { placement: DAffine3::IDENTITY, ink: Ink::MAIN, turns_over: false, has_front: true };

    /// The context of the file `placed` by a reference, whose own file has `inks`.
    pub fn enter(&self, reference: &Reference, inks: &[Ink], placed: &Entry) -> Self {
        Self {
            placement: self.placement * reference.placement,
            ink: self.ink(inks, reference.paint),
            turns_over: self.turns_over != reference.turns_over,
            // A part is a closed solid, so it answers for its own fronts.
            has_front: placed.kind == Kind::Part || (self.has_front && reference.has_front),
        }
    }

    #[inline(always)]
    fn place(&self, point: Vec3) -> Vec3 {
        self.placement.transform_point3(point.as_dvec3()).as_vec3()
    }

    /// What one of a file's paints becomes here.
    #[inline(always)]
    fn ink(&self, inks: &[Ink], paint: u32) -> Ink {
        inks[paint as usize].within(self.ink)
    }
}

/// What the steps after gathering all read.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub model: &'a Model,
    pub survey: &'a Survey,
    pub palette: &'a Palette<'a>,
}

/// The content of one mesh, in its file's frame. Colours are inks.
#[derive(Default)]
pub struct Flat<'a> {
    /// Each is flat and has one front. What has no known front is here twice.
    pub faces: Vec<Face>,
    pub lines: Vec<Line>,
    /// What a face's texmap counts through, from 1: the palette's image, and its projection.
    pub decals: Vec<(u32, Projection)>,
    /// Files that are already shaded.
    pub stamps: Vec<(&'a Patch, Context)>,
}

impl<'a> Flat<'a> {
    /// The mesh of `top`. Whatever has a node answers for its own fronts, since hardly any model
    /// that places it is certified. A file that has one of `stamps` is not opened.
    pub fn of(top: FileId, sources: Sources, stamps: &'a [Option<Patch>]) -> Result<Self> {
        Self::gather(top, sources, stamps, true)
    }

    /// All the lines of the mesh of `top`, with those that stamps leave out.
    pub fn lines_of(top: FileId, sources: Sources) -> Result<Vec<Line>> {
        Ok(Self::gather(top, sources, &[], false)?.lines)
    }

    fn gather(
        top: FileId,
        sources: Sources,
        stamps: &'a [Option<Patch>],
        has_faces: bool,
    ) -> Result<Self> {
        let Sources { model, survey, palette } = sources;
        let mut flat = Self::default();
        let mut pending = vec![(top, Context::TOP, 0)];
        while let Some((id, context, inherited)) = pending.pop() {
            let (entry, inks) = (&model.files[id], palette.inks(id));
            let decals_before = flat.decals.len() as u32;
            for (texmap, &image) in entry.file.texmaps.iter().zip(palette.images(id)) {
                memory::push(
                    &mut flat.decals,
                    (image, texmap.projection.placed(&context.placement)),
                )?;
            }
            let decal = |texmap: u32| if texmap == 0 { inherited } else { decals_before + texmap };
            flat.add_lines(entry, &context, inks)?;
            if has_faces {
                flat.add_faces(entry, &context, inks, decal)?;
            }

            for reference in entry.file.references.iter().rev() {
                let Some(target) = entry.target(reference) else { continue };
                let placed = &model.files[target];
                let has_node = id == top && is_child(entry.kind, placed.kind);
                if has_node || survey.sizes[target].whole.is_empty() {
                    continue;
                }
                let (inner, decal) =
                    (context.enter(reference, inks, placed), decal(reference.texmap));
                let is_plain = decal == 0
                    && inner.has_front
                    && inner.placement.matrix3.determinant().abs() > 1e-3;
                match stamps.get(target) {
                    Some(Some(patch)) if is_plain => {
                        memory::push(&mut flat.stamps, (patch, inner))?
                    }
                    _ => memory::push(&mut pending, (target, inner, decal))?,
                }
            }
        }
        Ok(flat)
    }

    fn add_lines(&mut self, entry: &Entry, context: &Context, inks: &[Ink]) -> Result<()> {
        memory::reserve(&mut self.lines, entry.file.lines.len())?;
        self.lines.extend(entry.file.lines.iter().map(|&Line { ends: [a, b], color, is_hard }| {
            Line {
                ends: [context.place(a), context.place(b)],
                color: context.ink(inks, color).0,
                is_hard,
            }
        }));
        Ok(())
    }

    fn add_faces(
        &mut self,
        entry: &Entry,
        context: &Context,
        inks: &[Ink],
        decal: impl Fn(u32) -> u32,
    ) -> Result<()> {
        memory::reserve(&mut self.faces, entry.file.faces.len())?;
        for face in &entry.file.faces {
            let corners = face.corners.map(|corner| context.place(corner));
            let has_front = face.has_front && context.has_front;
            let (color, texmap) = (context.ink(inks, face.color).0, decal(face.texmap));
            let mut placed = Face { corners, color, texmap, has_front, ..*face };
            if context.turns_over {
                placed.turn_over();
            }
            self.add_face(placed)?;
            if !has_front {
                placed.turn_over();
                self.add_face(placed)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn add_face(&mut self, face: Face) -> Result<()> {
        let [a, b, c, d] = face.corners;
        let (first, second) = ((b - a).cross(c - a), (c - a).cross(d - a));
        let sizes = (first.length_squared() * second.length_squared()).sqrt();
        if face.is_quad && first.dot(second) < FLAT * sizes {
            memory::push(&mut self.faces, Face { corners: [a, b, c, a], is_quad: false, ..face })?;
            return memory::push(
                &mut self.faces,
                Face { corners: [a, c, d, a], is_quad: false, ..face },
            );
        }
        memory::push(&mut self.faces, face)
    }
}
