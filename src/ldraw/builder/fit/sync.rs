//! Keeps the index in step with the document, and studies each part when it is first needed.

use glam::DAffine3;

use super::index::Part;
use super::solid::Solid;
use super::{Builder, ItemId, NameId};
use crate::job::Job;
use crate::ldraw::file::Kind;
use crate::ldraw::flatten::{Flat, Sources};
use crate::ldraw::gather::ROOT;
use crate::ldraw::limits;
use crate::ldraw::palette::Palette;
use crate::ldraw::survey::{Cost, Survey};
use crate::pace::Pace;
use crate::table::Table;
use crate::{Result, memory};

impl Builder {
    /// After a failure, the next call starts afresh.
    pub(super) fn update_index(&mut self, job: &mut Job) -> Result<()> {
        let mut items = Vec::new();
        if std::mem::take(&mut self.index.is_whole) {
            while let Some(item) = self.moved.pop() {
                memory::push(&mut items, item)?;
            }
        } else {
            self.index.clear();
            self.moved.clear();
            for (item, _) in self.document.items(self.open) {
                memory::push(&mut items, item)?;
            }
        }
        // All their parts in one list, and where each item's end.
        let (mut parts, mut ends) = (Vec::new(), Vec::<(ItemId, usize)>::new());
        for item in items {
            if let Some(placed) = self.placed(item) {
                self.add_parts(placed.name, &placed.placement, &mut parts, job)?;
            }
            memory::push(&mut ends, (item, parts.len()))?;
        }
        job.within(0.0..0.8, |job| self.study(&parts, job))?;
        job.within(0.8..1.0, |job| -> Result<()> {
            let (mut start, mut pace) = (0, Pace::new(job));
            pace.until(1.0);
            for (item, end) in ends {
                pace.step(1, start as f32 / parts.len().max(1) as f32)?;
                self.index.set(item, &parts[start..end], &mut pace)?;
                start = end;
            }
            Ok(())
        })?;
        self.index.is_whole = true;
        Ok(())
    }

    /// The parts of a submodel, in its own frame, or the one that a part is.
    pub(super) fn studied_parts(&mut self, name: NameId, job: &mut Job) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        job.within(1.0..1.0, |job| {
            self.add_parts(name, &DAffine3::IDENTITY, &mut parts, job)?;
            self.study(&parts, job)
        })?;
        Ok(parts)
    }

    fn add_parts(
        &self,
        name: NameId,
        placement: &DAffine3,
        parts: &mut Vec<Part>,
        job: &Job,
    ) -> Result<()> {
        self.document.leaves(name, placement, &mut |name, &placement| {
            if parts.len() as u64 >= limits::NODES {
                return Err(limits::exceeded("the model has too many parts", limits::NODES));
            }
            if parts.len() % 16384 == 16383 {
                job.progress(0.0)?;
            }
            memory::push(parts, Part { name, placement })
        })
    }

    /// Makes a solid for each of `parts` whose name is new.
    fn study(&mut self, parts: &[Part], job: &mut Job) -> Result<()> {
        let mut names = Table::default();
        for part in parts.iter().filter(|part| self.index.solids.index(&part.name.0).is_none()) {
            names.index_or_add(part.name.0, || Ok(part.name))?;
        }
        let names = names.items;
        if names.is_empty() {
            return Ok(());
        }
        let mut model = job.within(0.0..0.3, |job| self.gather(&names, job))?;
        let root = &model.files[ROOT];
        let mut files = Vec::new();
        memory::refill(&mut files, root.file.references.iter().map(|it| root.target(it)))?;
        // A model in a file of its own cannot be entered, so it is one solid too.
        files.iter().flatten().for_each(|&file| model.files[file].kind = Kind::Part);

        let survey = Survey::of(&model)?;
        let mut cost = Cost::default();
        files.iter().flatten().for_each(|&file| cost.add(survey.sizes[file].whole));
        if cost.triangles.saturating_add(cost.placements) > limits::STORED
            || cost.lines > limits::STORED_LINES
        {
            return Err(limits::exceeded("the parts have too many triangles", limits::STORED));
        }
        let palette = Palette::new(&model, &self.library, job)?;
        let sources = Sources { model: &model, survey: &survey, palette: &palette };
        for (done, (name, file)) in names.iter().zip(files).enumerate() {
            let share = 0.3 + 0.7 * done as f32 / names.len() as f32;
            let faces = file.map(|file| Flat::of(file, sources, &[])).transpose()?;
            let solid = job.within(share..share, |job| {
                Solid::of(faces.map_or_else(Vec::new, |flat| flat.faces), job)
            })?;
            self.index.solids.add(name.0, solid)?;
        }
        Ok(())
    }
}
