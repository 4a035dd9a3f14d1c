//! Makes a scene of many parts ready for a game: few meshes, with only what can be seen.
//!
//! ```
//! use meshkiln::{Scene, ldraw};
//!
//! let desc = ldraw::LdrawDesc { optimize: Some(Default::default()), ..Default::default() };
//! let mut scene = Scene::new();
//! ldraw::load_sample(&mut scene, &desc)?;
//! assert!(scene.totals().triangles < scene.totals().source_triangles);
//! # Ok::<(), meshkiln::Error>(())
//! ```

mod assemble;
mod cells;
mod colliders;
mod desc;
mod dice;
mod faces;
mod gather;
mod groups;
mod hierarchy;
mod lod;
mod merge;
mod names;
mod order;
mod palette;
mod refine;
mod shade;
mod sight;
mod soup;

use std::ops::Range;

use cells::Cells;
pub use desc::{OptimizeDesc, Removal};
use groups::Group;
use palette::Palette;
use soup::{Placed, Soup};

use crate::job::Job;
use crate::mesh::OwnedMesh;
use crate::scene::{Content, Material, placement};
use crate::{Bounds, Error, ErrorKind, Result, memory};

/// The most triangles in all distinct groups together, with every part's placement counted.
const MAX_TRIANGLES: u64 = 50_000_000;

/// The share of the work that is done once every group is built.
const BUILT: f32 = 0.97;

/// What is made of one group.
struct Built {
    /// From `desc.lod` on.
    levels: Vec<Level>,
    boxes: Vec<Bounds>,
}

struct Level {
    soup: Soup,
    /// How far it lies from the full model.
    error: f32,
}

/// `source`, which has one root, as `desc` wants it. `unit` is the length that its parts are
/// modelled in, of which a stud's pitch is 20. If it is to `bake`, each group shades itself.
/// Progress runs over the job's span.
pub(crate) fn scene(
    source: Content,
    desc: &OptimizeDesc,
    unit: f32,
    bake: bool,
    job: &mut Job,
) -> Result<Content> {
    let totals = job.within(0.0..0.0, |job| placement::totals(&source, job))?;
    let cells = Cells::over(totals.bounds, desc.split_size)?;
    let (groups, sites) = groups::find(&source, &desc.separate, job)?;
    let shares = shares(&groups, &source, job)?;

    let (mut owned, mut meshes, mut built) = (Vec::new(), Vec::new(), Vec::new());
    for (_, plan) in &source.meshes {
        memory::push(&mut owned, OwnedMesh::of(&**plan, job.options.simd)?)?;
    }
    memory::refill(&mut meshes, owned.iter().map(|mesh| &**mesh))?;
    for (group, share) in groups.iter().zip(shares) {
        job.progress(share.start)?;
        let placed = group.placed(&source.nodes, &meshes)?;
        let made = job.within(share, |job| build(&placed, &source, desc, unit, bake, job))?;
        memory::push(&mut built, made)?;
    }

    let soups = built.iter().flat_map(|made| &made.levels).map(|level| &level.soup);
    let palette = Palette::new(&source, soups)?;
    let content = job
        .within(BUILT..1.0, |job| hierarchy::content(built, &sites, &cells, palette, desc, job))?;
    let Content { sources, parts, missing, .. } = source;
    Ok(Content { sources, parts, missing, source_totals: Some(totals), ..content })
}

/// The levels and boxes of one group, which may have no members.
fn build(
    placed: &[Placed],
    source: &Content,
    desc: &OptimizeDesc,
    unit: f32,
    bake: bool,
    job: &mut Job,
) -> Result<Built> {
    let made = if bake { 0.6 } else { 0.98 };
    let mut levels = job.within(0.0..made, |job| lod::levels(placed, source, desc, unit, job))?;
    if bake {
        job.within(made..0.98, |job| {
            shade::bake(&mut levels, desc.lod == 0, placed, &source.materials, unit, job)
        })?;
    }
    let boxes = job.within(0.98..1.0, |job| colliders::boxes(placed, desc, unit, job))?;
    Ok(Built { levels, boxes })
}

/// The triangles of `placed` that `desc` keeps, with their faces merged.
fn combine(
    placed: &[Placed],
    materials: &[Material],
    desc: &OptimizeDesc,
    unit: f32,
    job: &mut Job,
) -> Result<Soup> {
    let kept =
        job.within(0.0..0.88, |job| sight::keep(placed, materials, desc.remove, unit, job))?;
    let mut soup = job.within(0.88..0.9, |job| Soup::gather(placed, |n| kept.get(n), unit, job))?;
    if desc.merge_faces {
        job.within(0.9..1.0, |job| merge::merge_faces(&mut soup, materials, unit, job))?;
    }
    Ok(soup)
}

/// Each group's part of the work, by its triangles. Refuses work that is too large.
fn shares(groups: &[Group], source: &Content, job: &Job) -> Result<Vec<Range<f32>>> {
    let (mut vertices, mut triangles, mut spans) = (0, 0, Vec::new());
    for group in groups {
        let start = triangles;
        for mesh in group.members.iter().filter_map(|&(node, _)| source.nodes[node as usize].mesh) {
            let outline = source.meshes[mesh as usize].1.outline();
            vertices += outline.vertex_count as u64;
            triangles += outline.triangle_count() as u64;
        }
        memory::push(&mut spans, start as f32..triangles as f32)?;
    }
    let cure = "Name a submodel that is placed often in `separate`";
    if triangles > MAX_TRIANGLES {
        let message = format!(
            "optimize: the model places {triangles} triangles; the limit is {MAX_TRIANGLES}. {cure}"
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    job.afford(vertices, triangles * 3, "optimize: the placed parts", cure)?;
    let share = |triangles_before: f32| BUILT * (triangles_before / triangles.max(1) as f32);
    spans.iter_mut().for_each(|span| *span = share(span.start)..share(span.end));
    Ok(spans)
}
