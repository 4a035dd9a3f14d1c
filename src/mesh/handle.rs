//! The mesh that callers hold: the last good plan, and scratch for the next.

use std::any::Any;
use std::mem;
use std::sync::{Arc, OnceLock};

use super::{Attribute, Bounds, Buffers, Outline, OwnedMesh, Plan, Submesh};
use crate::job::Job;
use crate::{Options, Result, Text};

/// A mesh that any generator can build, again and again.
///
/// A failed build leaves the last good one in place. From the third build by one generator on,
/// nothing is allocated unless the mesh grows or has warnings.
pub struct Mesh {
    options: Options,
    plan: Arc<dyn Plan>,
    /// The plan before the current one. The next build reuses its memory.
    spare: Option<Arc<dyn Plan>>,
    warnings: Vec<Text>,
    spare_warnings: Vec<Text>,
    topology: u32,
    /// How often the plan was replaced.
    builds: u64,
    /// Made for the first [`Stamp`].
    identity: OnceLock<Arc<()>>,
}

/// Tells one build of one mesh from any other. Unlike a share of the plan, it leaves the mesh free
/// to reuse that plan's memory.
pub(crate) struct Stamp {
    /// No other mesh can get its address while it is held.
    identity: Arc<()>,
    builds: u64,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.identity, &other.identity) && self.builds == other.builds
    }
}

impl Default for Mesh {
    fn default() -> Self {
        Self::new()
    }
}

impl Mesh {
    /// An empty mesh, with default options.
    pub fn new() -> Self {
        Self::of_plan(Arc::new(OwnedMesh::default()), Options::default())
    }

    pub(crate) fn of_plan(plan: Arc<dyn Plan>, options: Options) -> Self {
        Self {
            options,
            plan,
            spare: None,
            warnings: Vec::new(),
            spare_warnings: Vec::new(),
            topology: 0,
            builds: 0,
            identity: OnceLock::new(),
        }
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. A new space holds for the mesh already built, too.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        options.validate()?;
        if options.space.winding != self.options.space.winding {
            self.topology = self.topology.wrapping_add(1);
        }
        self.options = options;
        Ok(())
    }

    /// How many vertices [`write`](Self::write) gives.
    pub fn vertex_count(&self) -> usize {
        self.outline().vertex_count
    }

    /// How many indices [`write`](Self::write) gives.
    pub fn index_count(&self) -> usize {
        self.outline().index_count()
    }

    /// How many triangles the submeshes hold.
    pub fn triangle_count(&self) -> usize {
        self.outline().triangle_count()
    }

    /// Whether the generator gave `attribute`. Any other is written with a neutral value.
    pub fn has(&self, attribute: Attribute) -> bool {
        self.outline().attributes.has(attribute)
    }

    /// The box around the submeshes.
    pub fn bounds(&self) -> Bounds {
        self.options.space.bounds_out(self.outline().bounds())
    }

    /// The submeshes, in the order of their indices. An empty mesh has none.
    pub fn submeshes(&self) -> impl ExactSizeIterator<Item = Submesh> {
        let space = self.options.space;
        let submeshes = self.outline().submeshes.iter();
        submeshes
            .map(move |&submesh| Submesh { bounds: space.bounds_out(submesh.bounds), ..submesh })
    }

    /// A number that stays the same while the indices and the vertex count do. If a rebuild left
    /// it unchanged, only the vertices need writing again.
    pub fn topology(&self) -> u32 {
        self.topology
    }

    /// What the last good build had to say.
    pub fn warnings(&self) -> &[Text] {
        &self.warnings
    }

    /// Fills `buffers`, or leaves all of them untouched and says which one does not fit.
    pub fn write(&self, buffers: Buffers) -> Result<()> {
        buffers.fill(&*self.plan, &self.options)
    }

    /// The same mesh, written in another space. No vertices are copied.
    pub(crate) fn in_space(&self, space: crate::Space) -> Self {
        Self::of_plan(self.plan.clone(), Options::in_space(space))
    }

    /// The plan of the last good build, if it is a `P`.
    pub(crate) fn plan<P: Plan>(&self) -> Option<&P> {
        (&*self.plan as &dyn Any).downcast_ref()
    }

    /// The plan of the last good build, whatever its type.
    pub(crate) fn any_plan(&self) -> &dyn Plan {
        &*self.plan
    }

    /// It stays equal while the plan does.
    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { identity: self.identity.get_or_init(Arc::default).clone(), builds: self.builds }
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.plan.outline()
    }

    /// Runs `plan` on scratch, which becomes the mesh if it succeeds. The scratch is a default `P`
    /// or an earlier one, perhaps left half-made by a failure.
    pub(crate) fn rebuild<P: Plan + Default>(
        &mut self,
        plan: impl FnOnce(&mut P, &mut Job) -> Result<()>,
    ) -> Result<()> {
        self.rebuild_after(|scratch, _, job| plan(scratch, job))
    }

    /// As [`rebuild`](Self::rebuild), and `plan` also gets the last good plan, if that is a `P` that
    /// nothing else holds. It may take memory from that one once it can no longer fail.
    pub(crate) fn rebuild_after<P: Plan + Default>(
        &mut self,
        plan: impl FnOnce(&mut P, Option<&mut P>, &mut Job) -> Result<()>,
    ) -> Result<()> {
        let mut job = Job::start(&self.options)?.with_room(mem::take(&mut self.spare_warnings));
        plan(scratch(&mut self.spare), unshared(&mut self.plan), &mut job)?;

        let scratch = self.spare.as_mut().expect("the plan was just made there");
        let key = scratch.outline().topology_key;
        let same_type = (&*self.plan as &dyn Any).is::<P>();
        if !(same_type && key.is_some() && key == self.plan.outline().topology_key) {
            self.topology = self.topology.wrapping_add(1);
        }
        mem::swap(&mut self.plan, scratch);
        self.builds += 1;
        self.spare_warnings = mem::replace(&mut self.warnings, job.finish());
        Ok(())
    }

    /// Runs `work` on the scratch that the next build will use, and leaves the mesh as it is.
    pub(crate) fn prepare<P: Plan + Default>(
        &mut self,
        work: impl FnOnce(&mut P, &mut Job) -> Result<()>,
    ) -> Result<&P> {
        let mut job = Job::start(&self.options)?;
        let scratch = scratch(&mut self.spare);
        work(scratch, &mut job)?;
        Ok(scratch)
    }

    /// Replaces the mesh with what `edit` makes of it, if that succeeds. Its warnings stay.
    pub(crate) fn edit<R>(
        &mut self,
        edit: impl FnOnce(&OwnedMesh, &mut Job) -> Result<(OwnedMesh, R)>,
    ) -> Result<R> {
        let mut job = Job::start(&self.options)?;
        let (edited, result) = edit(&*OwnedMesh::of(&*self.plan, self.options.simd)?, &mut job)?;
        for warning in job.finish() {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self.spare = Some(mem::replace(&mut self.plan, Arc::new(edited)));
        self.builds += 1;
        self.topology = self.topology.wrapping_add(1);
        Ok(result)
    }

    /// Makes the mesh show a plan that something else holds too.
    pub(crate) fn share(&mut self, plan: Arc<dyn Plan>) {
        self.plan = plan;
        self.builds += 1;
        self.topology = self.topology.wrapping_add(1);
        self.warnings.clear();
    }
}

/// The spare plan if it is a `P` that nothing else holds, or a new one in its place.
fn scratch<P: Plan + Default>(spare: &mut Option<Arc<dyn Plan>>) -> &mut P {
    if spare.as_mut().and_then(unshared::<P>).is_none() {
        *spare = None;
    }
    unshared(spare.get_or_insert_with(|| Arc::new(P::default()))).expect("it is an unshared P")
}

fn unshared<P: Plan>(plan: &mut Arc<dyn Plan>) -> Option<&mut P> {
    (Arc::get_mut(plan)? as &mut dyn Any).downcast_mut()
}
