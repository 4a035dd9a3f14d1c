//! LDraw models (`.ldr`, `.mpd`, `.dat`), as a hierarchy of submodels and parts that share meshes.
//!
//! ```
//! use meshkiln::{Scene, ldraw};
//!
//! let model = b"1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat";
//! let mut scene = Scene::new();
//! ldraw::load_bytes(&mut scene, &ldraw::Library::builtin(), "red.ldr", model, &Default::default())?;
//! assert_eq!(scene.totals().parts, 1);
//! # Ok::<(), meshkiln::Error>(())
//! ```

mod builder;
mod color;
mod decimal;
mod desc;
mod file;
mod flatten;
mod gather;
mod hierarchy;
mod image;
mod library;
mod limits;
mod name;
mod palette;
mod parse;
mod patch;
mod pose;
mod reader;
mod shape;
mod smooth;
mod survey;
mod texmap;
mod words;

use std::path::Path;

pub use builder::{Arranged, Builder, Connection, FileFormat, Fit, Item, ItemId, Pick, Pose};
pub use desc::{LdrawDesc, Resolution};
use flatten::Sources;
use gather::Model;
use hierarchy::Hierarchy;
pub use library::{Catalog, Library, PartInfo};
use library::{Folder, Packer, Search};
use palette::Palette;
use reader::Reader;
use survey::Survey;

use crate::job::Job;
use crate::scene::Content;
use crate::{Result, Scene, bake, memory, optimize};

/// The text that [`load_sample`] loads, for the `meshkiln` command.
#[doc(hidden)]
pub const SAMPLE: &[u8] = include_bytes!("builtin/sample.mpd");

/// Loads the model at `path`: LDraw text, a Studio `.io` file, or what [`pack_file`] made. What it
/// places is looked for in the file itself, in its folder, and then in `library`.
pub fn load_file(
    scene: &mut Scene,
    library: &Library,
    path: &Path,
    desc: &LdrawDesc,
) -> Result<()> {
    scene.reload(|job| load_path(path, library, None, desc, job))
}

/// As [`load_file`], from memory. `name` stands for the model in messages.
pub fn load_bytes(
    scene: &mut Scene,
    library: &Library,
    name: &str,
    bytes: &[u8],
    desc: &LdrawDesc,
) -> Result<()> {
    let search = Search { bundle: None, folder: None, library, packer: None };
    scene.reload(|job| load(name, bytes, search, desc, job))
}

/// As [`load_file`], and gives a zip of the model with just the parts, images and colours that the
/// load used. That loads with no library, and has the resolution and stud logos of `desc`.
pub fn pack_file(
    scene: &mut Scene,
    library: &Library,
    path: &Path,
    desc: &LdrawDesc,
) -> Result<Vec<u8>> {
    let (packer, mut zip) = (Packer::default(), Vec::new());
    scene.reload(|job| {
        let content = load_path(path, library, Some(&packer), desc, job)?;
        zip = packer.zip()?;
        Ok(content)
    })?;
    Ok(zip)
}

/// Loads a small model that is built in.
pub fn load_sample(scene: &mut Scene, desc: &LdrawDesc) -> Result<()> {
    load_bytes(scene, &Library::builtin(), "sample.mpd", SAMPLE, desc)
}

fn load_path(
    path: &Path,
    library: &Library,
    packer: Option<&Packer>,
    desc: &LdrawDesc,
    job: &mut Job,
) -> Result<Content> {
    let bytes = library::read_file(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let search = Search { bundle: None, folder: Some(Folder::around(path)), library, packer };
    load(&name, &bytes, search, desc, job)
}

fn load(
    name: &str,
    bytes: &[u8],
    search: Search,
    desc: &LdrawDesc,
    job: &mut Job,
) -> Result<Content> {
    /// The share of a load that goes into reading the model, if it is optimised or baked.
    const READING: f32 = 0.05;
    if desc.optimize.is_none() && !desc.bake {
        return read(name, bytes, search, desc, job);
    }
    let mut model = job.within(0.0..READING, |job| read(name, bytes, search, desc, job))?;
    job.within(READING..1.0, |job| match &desc.optimize {
        Some(wanted) => optimize::scene(model, wanted, desc.scale, desc.bake, job),
        None => bake::each_mesh(&mut model, desc.scale, job).map(|()| model),
    })
}

fn read(
    name: &str,
    bytes: &[u8],
    mut search: Search,
    desc: &LdrawDesc,
    job: &mut Job,
) -> Result<Content> {
    desc.validate()?;
    let (unpacked, bundle) = library::unpack(name, bytes)?.unzip();
    search.bundle = bundle.or(search.bundle);
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    search.packer.map(|packer| packer.add_model(bytes, search.colors())).transpose()?;

    let model = Model::gather(name, bytes, &Reader::new(&search, desc), job)?;
    let survey = Survey::of(&model)?;
    survey.require_faces(&model, &search)?;
    let mut palette = Palette::new(&model, search.colors(), job)?;
    let mut hierarchy = Hierarchy::expand(&model, &survey, &palette, desc.scale.into(), job)?;
    let sources = Sources { model: &model, survey: &survey, palette: &palette };
    let meshes = shape::build_meshes(sources, &hierarchy.variants, desc, job)?;
    hierarchy.paint(&meshes, &mut palette).map_err(|error| error.at(name, 0))?;

    let parts = hierarchy.count_parts(&palette)?;
    let (materials, textures) = palette.finish(desc.scale);
    Ok(Content {
        nodes: hierarchy.nodes,
        origins: hierarchy.origins,
        meshes: memory::collect(meshes.into_iter().map(|built| (built.name, built.mesh)))?,
        materials,
        textures,
        sources: hierarchy.sources,
        parts,
        missing: model.missing,
        ..Content::default()
    })
}
