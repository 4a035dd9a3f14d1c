//! Shades each part once, and builds its meshes from that.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::LdrawDesc;
use super::file::Kind;
use super::flatten::{Context, Flat, Sources};
use super::gather::{Entry, FileId, ROOT};
use super::hierarchy::{self, FLIP_Y, Variant};
use super::palette::{Coat, Ink};
use super::patch::{Patch, Shaded};
use crate::job::Job;
use crate::mesh::{Affine, Attributes, OwnedMesh, Plan};
use crate::workers;
use crate::{Attribute, Bounds, Result, Text, memory};

/// A larger file is no stud, whatever its name.
const MAX_STAMP_TRIANGLES: u64 = 10_000;

/// A finished mesh.
pub struct Built {
    pub name: Text,
    pub mesh: Arc<dyn Plan>,
    /// For each submesh.
    pub coats: Vec<Coat>,
}

/// A patch, as one part uses it.
struct Use<'a> {
    coat: Coat,
    patch: &'a Patch,
    context: &'a Context,
}

/// A mesh for each of `variants`, in their order.
pub fn build_meshes(
    sources: Sources,
    variants: &[Variant],
    desc: &LdrawDesc,
    job: &Job,
) -> Result<Vec<Built>> {
    let stamps = shade_studs(sources, job)?;
    // The largest go first, so that no thread is left with one at the end.
    let mut order = memory::collect(variants.iter().enumerate())?;
    order.sort_unstable_by_key(|&(index, variant)| {
        (Reverse(sources.survey.sizes[variant.file].mesh.triangles), variant.file, index)
    });
    let mut tasks = Vec::new();
    for alike in order.chunk_by(|(_, a), (_, b)| a.file == b.file) {
        memory::push(&mut tasks, alike)?;
    }

    let of_files = workers::map(job, hierarchy::PROGRESS..1.0, &tasks, |alike| {
        let file = alike[0].1.file;
        let name = &sources.model.files[file].name;
        build_variants(file, alike, sources, &stamps, desc).map_err(|error| error.at(&**name, 0))
    })?;
    let mut built = Vec::new();
    memory::reserve(&mut built, variants.len())?;
    built.extend(of_files.into_iter().flatten());
    built.sort_unstable_by_key(|&(index, _)| index);

    let vertices = built.iter().map(|(_, built)| built.mesh.outline().vertex_count as u64).sum();
    let what = format_args!("{}: {} meshes", sources.model.files[ROOT].source, built.len());
    job.afford(vertices, 0, what, "Raise max_vertices")?;
    memory::collect(built.into_iter().map(|(_, built)| built))
}

/// For each file, its shaded form if that can be stamped wherever it is placed. Studs and tubes are
/// most of a model's triangles, and edge lines seal them off from what they stand on.
fn shade_studs(sources: Sources, job: &Job) -> Result<Vec<Option<Patch>>> {
    let is_stud = |&(id, entry): &(FileId, &Entry)| {
        let name = entry.name.rsplit(['/', '\\']).next().unwrap_or_default();
        entry.kind == Kind::Piece
            && name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("stud"))
            && (1..MAX_STAMP_TRIANGLES).contains(&sources.survey.sizes[id].whole.triangles)
            && sources.survey.sizes[id].whole.steps() < MAX_STAMP_TRIANGLES * 4
    };
    let mut stamps = Vec::new();
    memory::reserve(&mut stamps, sources.model.files.len())?;
    stamps.resize_with(sources.model.files.len(), || None);
    // The library has about a hundred.
    for (id, _) in sources.model.files.iter().enumerate().filter(is_stud).take(256) {
        job.progress(hierarchy::PROGRESS)?;
        let Shaded { mut patches, is_sealed } =
            Shaded::of(&mut Flat::of(id, sources, &[])?, sources.palette)?;
        if is_sealed && patches.len() == 1 && patches[0].0 == Coat::bare(Ink::MAIN) {
            stamps[id] = patches.pop().map(|(_, patch)| patch);
        }
    }
    Ok(stamps)
}

fn build_variants(
    file: FileId,
    variants: &[(usize, &Variant)],
    sources: Sources,
    stamps: &[Option<Patch>],
    desc: &LdrawDesc,
) -> Result<Vec<(usize, Built)>> {
    let entry = &sources.model.files[file];
    let mut flat = Flat::of(file, sources, stamps)?;
    let mut own = Shaded::of(&mut flat, sources.palette)?.patches;
    if desc.edge_lines {
        own.extend(Patch::of_edges(&mut Flat::lines_of(file, sources)?)?);
    }
    let mut uses = Vec::new();
    memory::reserve(&mut uses, own.len() + flat.stamps.len())?;
    uses.extend(own.iter().map(|(coat, patch)| Use { coat: *coat, patch, context: &Context::TOP }));
    uses.extend(flat.stamps.iter().map(|(patch, context)| Use {
        coat: Coat::bare(context.ink),
        patch,
        context,
    }));
    memory::sort_by_key(&mut uses, Use::submesh)?;

    let has_gap = entry.kind == Kind::Part && desc.gap > 0.0;
    let shrink = if has_gap { shrinking(&uses, desc.gap.into()) } else { DAffine3::IDENTITY };
    let to_unity = DMat3::from_diagonal(FLIP_Y * f64::from(desc.scale));
    let build = |&(index, variant): &(usize, &Variant)| {
        // The change of axes is a mirror too.
        let (mesh, coats) = assemble(
            &uses,
            DAffine3::from_mat3(variant.baked * to_unity) * shrink,
            !variant.turns_over,
        )?;
        Ok((index, Built { name: name_of(entry, variant), mesh: Arc::new(mesh), coats }))
    };
    memory::try_collect(variants.iter().map(build))
}

impl Use<'_> {
    fn submesh(&self) -> (u8, Coat) {
        (self.patch.primitive as u8, self.coat)
    }
}

/// Makes a part `gap` smaller along each of its axes, but never less than half its size.
fn shrinking(uses: &[Use], gap: f64) -> DAffine3 {
    let boxes =
        uses.iter().map(|used| Affine::rounded(used.context.placement).bounds(used.patch.bounds));
    let Bounds { min, max } = boxes.reduce(Bounds::union).unwrap_or_default();
    let (middle, size) = (min.midpoint(max).as_dvec3(), (max - min).as_dvec3());
    let factors = (DVec3::ONE - gap / size).max(DVec3::splat(0.5));
    DAffine3::from_mat3_translation(DMat3::from_diagonal(factors), middle - middle * factors)
}

fn assemble(uses: &[Use], to_mesh: DAffine3, reverse: bool) -> Result<(OwnedMesh, Vec<Coat>)> {
    let mut attributes = Attributes::of(&[Attribute::Position, Attribute::Normal]);
    if uses.iter().any(|used| used.coat.image.is_some()) {
        attributes = attributes.with(Attribute::Uv0);
    }
    let counts = uses.iter().map(|used| used.patch.counts());
    let (vertices, indices) =
        counts.fold((0, 0), |sums, counts| (sums.0 + counts.0, sums.1 + counts.1));
    let mut mesh = OwnedMesh::with_room(attributes, vertices, indices)?;
    let mut coats = Vec::new();
    for alike in uses.chunk_by(|a, b| a.submesh() == b.submesh()) {
        for Use { patch, context, .. } in alike {
            patch.add_to(&mut mesh, to_mesh * context.placement, reverse != context.turns_over)?;
        }
        mesh.end_submesh(alike[0].patch.primitive)?;
        memory::push(&mut coats, alike[0].coat)?;
    }
    Ok((mesh, coats))
}

fn name_of(entry: &Entry, variant: &Variant) -> Text {
    match variant.baked {
        baked if baked == DMat3::IDENTITY => entry.name.clone(),
        baked if baked.determinant() < 0.0 => Text::new(format_args!("{} (mirrored)", entry.name)),
        _ => Text::new(format_args!("{} (deformed)", entry.name)),
    }
}
