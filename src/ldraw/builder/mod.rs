//! A model that can be edited, and saved again as LDraw text.

mod arrange;
mod document;
mod edit;
mod embed;
mod fit;
mod history;
mod inline;
mod line;
mod marks;
mod nesting;
mod pose;
mod read;
mod scenes;
mod write;

use std::path::{Path, PathBuf};

pub use arrange::Arranged;
use document::{BlockId, Document, MAIN, NameId, Placed};
pub use fit::{Connection, Fit, Pick};
use history::History;
use marks::Marks;
use pose::Frame;
pub use pose::Pose;

use super::gather::{Model, ROOT};
use super::library::{self, Folder, Search};
use super::reader::Reader;
use super::survey::Survey;
use super::{LdrawDesc, Library};
use crate::job::Job;
use crate::{Error, Options, Result, Text, memory, save};

/// An LDraw model that can be edited. Lines that no edit touches are saved byte for byte.
///
/// Edits act on the submodel that is [current](Self::current), and one that fails changes nothing.
/// Points and poses are in the space of the [options](Self::options), at the description's scale.
///
/// ```
/// use meshkiln::glam::Vec3;
/// use meshkiln::ldraw::{Builder, FileFormat, Library, Pose};
///
/// let mut builder = Builder::new(&Library::builtin(), &Default::default())?;
/// builder.add("brick-2x4.dat", 4, Pose::at(Vec3::new(0.0, 0.0096, 0.0)), 0)?;
/// let text = builder.to_bytes(FileFormat::Ldr)?;
/// assert!(text.ends_with(b"1 4 0 -24 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\r\n"));
/// # Ok::<(), meshkiln::Error>(())
/// ```
pub struct Builder {
    library: Library,
    desc: LdrawDesc,
    options: Options,
    is_strict: bool,
    origin: Origin,
    warnings: Vec<Text>,
    document: Document,
    /// The block that edits act on.
    open: BlockId,
    history: History,
    /// What the caller has yet to hear of.
    changed: Marks,
    /// What the index has yet to hear of.
    moved: Marks,
    index: fit::Index,
}

/// One placed part or submodel. It holds through edits, undo and redo, until another model is
/// opened. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub u32);

/// A placed part or submodel, as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What edits call it.
    pub id: ItemId,
    /// The file that it places, as the model first spells it.
    pub name: Text,
    /// An LDraw colour code. 16 is the colour of whatever places its submodel.
    pub color: u32,
    /// Where it is, within its submodel.
    pub pose: Pose,
    /// The building step that adds it, from 0.
    pub step: u32,
    /// Whether [`Builder::enter`] takes its name.
    pub is_submodel: bool,
}

/// How a model is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// One list of parts, with each submodel's in its place. Parts and images that the model
    /// itself defines follow as blocks, since nothing else could hold them.
    Ldr,
    /// Each submodel as a block of its own. Nothing is lost.
    Mpd,
}

/// Where a model came from. What it places may lie there too.
#[derive(Default)]
struct Origin {
    path: Option<PathBuf>,
    bundle: Option<Library>,
}

impl Origin {
    fn search<'a>(&self, library: &'a Library) -> Search<'a> {
        let folder = self.path.as_deref().map(Folder::around);
        Search { bundle: self.bundle.clone(), folder, library, packer: None }
    }
}

impl Builder {
    /// An empty model, whose parts come from `library` and are drawn as `desc` says.
    pub fn new(library: &Library, desc: &LdrawDesc) -> Result<Self> {
        desc.validate()?;
        let options = Options::default();
        let document = Document::read("", b"0 Untitled\r\n", &Job::start(&options)?)?;
        Ok(Self {
            library: library.clone(),
            desc: desc.clone(),
            options,
            is_strict: true,
            origin: Origin::default(),
            warnings: Vec::new(),
            document,
            open: MAIN,
            history: History::default(),
            changed: Marks::default(),
            moved: Marks::default(),
            index: fit::Index::default(),
        })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. A new space holds for the items that are there, too.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        options.validate()?;
        self.options = options;
        Ok(())
    }

    /// Whether edits refuse a part that runs into another, or that cannot be found. Default `true`.
    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    /// Turns those refusals on or off. Without them, editing and saving need no library.
    pub fn set_strict(&mut self, is_strict: bool) {
        self.is_strict = is_strict;
    }

    /// Replaces the model with the one at `path`, which is anything that
    /// [`load_file`](super::load_file) reads, and clears the history. Parts may collide or be missing.
    pub fn open_file(&mut self, path: &Path) -> Result<()> {
        let bytes = library::read_file(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Parts are read long after this call, when the working directory may be another.
        self.open_from(&name, &bytes, std::path::absolute(path).ok())
    }

    /// As [`open_file`](Self::open_file), from memory. `name` stands for the model in messages.
    pub fn open_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.open_from(name, bytes, None)
    }

    fn open_from(&mut self, name: &str, bytes: &[u8], path: Option<PathBuf>) -> Result<()> {
        let mut job = Job::start(&self.options)?;
        let (unpacked, bundle) = library::unpack(name, bytes)?.unzip();
        let (bytes, origin) = (unpacked.as_deref().unwrap_or(bytes), Origin { path, bundle });
        let search = origin.search(&self.library);
        let model = Model::gather(name, bytes, &Reader::new(&search, &self.desc), &mut job)?;
        let (survey, main) = (Survey::of(&model)?, &model.files[ROOT].file);
        // An empty model is a fine start, and edits can empty one that has faults. But a file of
        // nothing but faults is no model.
        let has_header = main.block.is_some() || main.title.is_some();
        if !has_header && main.references.is_empty() && !main.faults.is_empty() {
            survey.require_faces(&model, &search)?;
        }
        let mut document = (job.within(0.5..1.0, |job| Document::read(name, bytes, job)))
            .map_err(|error| error.at(name, 0))?;
        document.learn_from(&model);
        // The loader skips a texture's fallback, which an edit can bring into view.
        document.check_nesting(MAIN).map_err(|error| error.at(name, 0))?;
        if origin.bundle.is_some() {
            self.warn_of_packed_files(name, &document, &mut job)?;
        }
        self.changed.cover(document.lines.len())?;
        self.moved.cover(document.lines.len())?;

        self.warnings = job.finish();
        self.mark_all();
        (self.document, self.origin) = (document, origin);
        self.history.start_anew();
        self.arrive_in(MAIN);
        Ok(())
    }

    /// A model from a zip is saved without the files that were in it.
    fn warn_of_packed_files(&self, zip: &str, document: &Document, job: &mut Job) -> Result<()> {
        let search = Origin::default().search(&self.library);
        let reader = Reader::new(&search, &self.desc);
        for name in document.names.items.iter().filter(|name| name.block.is_none()) {
            job.progress(1.0)?;
            if reader.fetch(&name.key(), &name.shown)?.is_none() {
                job.warn(format_args!(
                    "{zip}: a saved file will lack \"{}\" and any other part that is not in the \
                     library ({})",
                    name.shown, self.library
                ));
                break;
            }
        }
        Ok(())
    }

    /// What the last good open had to say.
    pub fn warnings(&self) -> &[Text] {
        &self.warnings
    }

    /// The whole model as text, whichever submodel is current.
    pub fn to_bytes(&self, format: FileFormat) -> Result<Vec<u8>> {
        self.spell_out(format, &Job::start(&self.options)?)
    }

    fn spell_out(&self, format: FileFormat, job: &Job) -> Result<Vec<u8>> {
        match format {
            FileFormat::Ldr => self.document.inlined(job),
            FileFormat::Mpd => self.document.whole(job),
        }
    }

    /// Writes the model to `path`, which ends in `.ldr` or `.mpd`. If that fails, or the power
    /// does, the file that was there stays whole. Unlike [`to_bytes`](Self::to_bytes), it adds the
    /// built-in bricks that the model places, so that other programs can open the file.
    pub fn save_file(&self, path: &Path) -> Result<()> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ldr") => FileFormat::Ldr,
            Some("mpd") => FileFormat::Mpd,
            _ => {
                let error = Error::invalid("the name must end in .ldr or .mpd");
                return Err(error.at(path.display().to_string(), 0));
            }
        };
        save::save_durably(path, &self.to_portable_bytes(format)?)
    }

    /// The names that [`enter`](Self::enter) takes. The first is the main model's.
    pub fn submodels(&self) -> impl Iterator<Item = &Text> {
        let blocks = self.document.blocks.iter().enumerate();
        blocks
            .filter(|&(id, block)| self.document.submodel(block.name) == Some(id))
            .map(|(_, block)| self.document.name(block.name))
    }

    /// The name of the submodel that edits act on.
    pub fn current(&self) -> &Text {
        self.document.name(self.document.blocks[self.open].name)
    }

    /// Makes a submodel the current one, or the main model if `name` is empty. It is not an edit.
    pub fn enter(&mut self, name: &str) -> Result<()> {
        let named = || self.document.submodel(self.document.find(name)?);
        let block = (if name.is_empty() { Some(MAIN) } else { named() })
            .ok_or_else(|| self.no_submodel(name))?;
        self.document.check_nesting(block)?;
        self.switch_to(block);
        Ok(())
    }

    /// The items of the current submodel, in the order of their lines.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let frame = self.frame();
        self.document.items(self.open).map(move |(id, placed)| self.describe(id, placed, frame))
    }

    /// How many items the current submodel has.
    pub fn item_count(&self) -> usize {
        self.document.blocks[self.open].item_count
    }

    /// One item, unless it is gone or in another submodel.
    pub fn item(&self, id: ItemId) -> Option<Item> {
        Some(self.describe(id, &self.placed(id)?, self.frame()))
    }

    /// How many steps the current submodel has, empty ones too. At least 1.
    pub fn step_count(&self) -> u32 {
        self.document.blocks[self.open].step_ends.len() as u32 + 1
    }

    /// The items that have come, changed or gone since the last call, each once. Opening a model or
    /// entering a submodel lists all the old items and all the new.
    pub fn take_changed(&mut self) -> Result<Vec<ItemId>> {
        let changed = memory::copied(self.changed())?;
        self.forget_changed();
        Ok(changed)
    }

    pub(crate) fn changed(&self) -> &[ItemId] {
        self.changed.items()
    }

    pub(crate) fn forget_changed(&mut self) {
        self.changed.clear();
    }

    /// How many items [`take_changed`](Self::take_changed) would give.
    pub fn changed_count(&self) -> usize {
        self.changed.items().len()
    }

    fn no_submodel(&self, name: &str) -> Error {
        const LISTED: usize = 8;
        let first: Vec<_> = self.submodels().take(LISTED).map(|it| format!("\"{it}\"")).collect();
        let rest = match self.submodels().skip(LISTED).count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let known = first.join(", ");
        Error::invalid(format!(
            "builder: there is no submodel {name:?}; the model has {known}{rest}"
        ))
    }

    fn describe(&self, id: ItemId, placed: &Placed, frame: Frame) -> Item {
        Item {
            id,
            name: self.document.name(placed.name).clone(),
            color: placed.color,
            pose: frame.pose_out(&placed.placement),
            step: placed.step,
            is_submodel: self.document.submodel(placed.name).is_some(),
        }
    }

    fn placed(&self, id: ItemId) -> Option<Placed> {
        let line = self.document.lines.get(id.0 as usize)?;
        line.placed().copied().filter(|_| line.block == Some(self.open))
    }

    fn frame(&self) -> Frame {
        Frame::new(&self.options.space, self.desc.scale)
    }

    /// Whether a block, the model's folder or the library has a file of this name.
    fn exists(&mut self, id: NameId) -> Result<bool> {
        let name = &mut self.document.names.items[id.0 as usize];
        if name.block.is_none() && !name.is_found {
            let search = self.origin.search(&self.library);
            let found = Reader::new(&search, &self.desc).fetch(&name.key(), &name.shown)?;
            name.is_found = found.is_some();
        }
        Ok(name.block.is_some() || name.is_found)
    }

    fn switch_to(&mut self, block: BlockId) {
        if block != self.open {
            self.mark_all();
            self.arrive_in(block);
        }
    }

    fn arrive_in(&mut self, block: BlockId) {
        self.open = block;
        self.index = fit::Index::default();
        self.moved.clear();
        self.mark_all();
    }

    fn mark_all(&mut self) {
        self.document.items(self.open).for_each(|(id, _)| self.changed.mark(id));
    }
}
