//! Finds the line of a submodel that each object of a group came from.

use glam::{DAffine3, DVec3};

use super::Group;
use crate::job::Job;
use crate::ldraw::builder::document::{BlockId, NameId, Placed};
use crate::ldraw::builder::inline::INHERITED;
use crate::ldraw::builder::{Builder, ItemId};
use crate::ldraw::file::Kind;
use crate::ldraw::gather::ROOT;
use crate::table::Table;
use crate::{Result, memory};

/// The colour of its parent's edges, which a node shows as its parent's.
const EDGE: u32 = 24;

/// Lines are sorted along this, which no row of a brick grid is square to. Its entries sum to 1.
const ASKEW: DVec3 = DVec3::new(0.207_107, 0.467_891, 0.325_002);

/// The most lines at one place that an object is compared with.
const MOST_CANDIDATES: usize = 32;

/// The line that one object calls for.
pub struct Wanted {
    pub name: NameId,
    pub is_group: bool,
    /// With an inherited one filled in.
    pub color: u32,
    pub placement: DAffine3,
    /// The size of the coordinates that the position was computed from.
    pub reach: f64,
    pub step: u32,
    pub item: Option<ItemId>,
}

impl Wanted {
    /// How far each of the placement's numbers may be off through an engine's `f32` transforms.
    pub fn slack(&self) -> [f64; 12] {
        let largest = self.placement.matrix3.to_cols_array().map(f64::abs);
        let axes = 2e-5 * largest.into_iter().fold(1.0, f64::max);
        std::array::from_fn(|i| if i < 9 { axes } else { 0.005 + 2e-6 * self.reach })
    }

    pub fn lies_at(&self, placement: &DAffine3) -> bool {
        let (own, other) = (self.placement.to_cols_array(), placement.to_cols_array());
        self.slack().iter().enumerate().all(|(i, slack)| (own[i] - other[i]).abs() <= *slack)
    }

    pub fn is_colored(&self, line: u32, inherited: u32) -> bool {
        line == self.color || (matches!(line, INHERITED | EDGE) && self.color == inherited)
    }

    fn is_said_by(&self, line: &Placed, inherited: u32) -> bool {
        self.step == line.step
            && self.is_colored(line.color, inherited)
            && self.lies_at(&line.placement)
    }
}

/// For each name, whether its lines get objects. Only those can have been deleted.
pub struct Objects(Table<NameId, bool>);

impl Objects {
    pub fn of<'a>(lines: impl Iterator<Item = &'a Wanted>) -> Result<Self> {
        let mut known = Table::default();
        for line in lines {
            known.index_or_add(line.name, || Ok(true))?;
        }
        Ok(Self(known))
    }

    fn include(&mut self, name: NameId, builder: &Builder, job: &mut Job) -> Result<bool> {
        let index = self.0.index_or_add(name, || {
            if builder.document.submodel(name).is_some() {
                return Ok(true);
            }
            let model = builder.gather(&[name], job)?;
            let root = &model.files[ROOT];
            let target = root.file.references.first().and_then(|line| root.target(line));
            Ok(target.is_some_and(|target| model.files[target].kind != Kind::Piece))
        })?;
        Ok(self.0.items[index as usize])
    }
}

pub struct Pairing {
    /// For each wanted line, the one to make it of.
    pub sources: Vec<Option<(ItemId, Placed)>>,
    /// The lines whose objects were deleted.
    pub gone: Vec<ItemId>,
    /// Whether there is nothing to change.
    pub is_same: bool,
}

struct Candidate {
    key: (u32, f64),
    id: ItemId,
    placed: Placed,
    is_taken: bool,
}

impl Builder {
    /// An object takes the line that it names, or else one that says the same, or else one at its
    /// place, or else any of its part.
    pub(super) fn pair(
        &self,
        block: BlockId,
        group: &Group,
        objects: &mut Objects,
        job: &mut Job,
    ) -> Result<Pairing> {
        let mut lines = Vec::new();
        for (id, &placed) in self.document.items(block) {
            let key = (placed.name.0, placed.placement.translation.dot(ASKEW));
            memory::push(&mut lines, Candidate { key, id, placed, is_taken: false })?;
        }
        let mut sources = memory::filled(group.lines.len(), None)?;
        let mut round =
            |lines: &mut [Candidate],
             find: &mut dyn FnMut(&[Candidate], &Wanted) -> Option<usize>| {
                for (source, wanted) in sources.iter_mut().zip(&group.lines) {
                    if source.is_none()
                        && let Some(line) =
                            find(lines, wanted).and_then(|index| lines.get_mut(index))
                        && !line.is_taken
                        && line.placed.name == wanted.name
                    {
                        (*source, line.is_taken) = (Some((line.id, line.placed)), true);
                    }
                }
            };

        lines.sort_unstable_by_key(|line| line.id);
        round(&mut lines, &mut |lines, wanted| {
            lines.binary_search_by_key(&wanted.item?, |line| line.id).ok()
        });
        lines.sort_unstable_by(|a, b| {
            a.key.0.cmp(&b.key.0).then(a.key.1.total_cmp(&b.key.1)).then(a.id.cmp(&b.id))
        });
        round(&mut lines, &mut |lines, wanted| {
            near(lines, wanted, |line| wanted.is_said_by(line, group.color))
        });
        round(&mut lines, &mut |lines, wanted| {
            near(lines, wanted, |line| wanted.lies_at(&line.placement))
        });
        lines.retain(|line| !line.is_taken);
        lines.sort_unstable_by_key(|line| (line.key.0, line.id));
        round(&mut lines, &mut |lines, wanted| {
            // Those that are taken come first among a part's.
            let order = |line: &Candidate| (line.key.0, !line.is_taken);
            Some(lines.partition_point(|line| order(line) < (wanted.name.0, true)))
        });

        let mut gone = Vec::new();
        for line in lines.iter().filter(|line| !line.is_taken) {
            if objects.include(line.placed.name, self, job)? {
                memory::push(&mut gone, line.id)?;
            }
        }
        let is_same = gone.is_empty()
            && sources.iter().zip(&group.lines).all(|(source, wanted)| {
                source.is_some_and(|(_, line)| wanted.is_said_by(&line, group.color))
            });
        Ok(Pairing { sources, gone, is_same })
    }
}

/// The first free line at the wanted place that `fits`.
fn near(lines: &[Candidate], wanted: &Wanted, fits: impl Fn(&Placed) -> bool) -> Option<usize> {
    let (along, slack) = (wanted.placement.translation.dot(ASKEW), wanted.slack()[11]);
    let first = lines.partition_point(|line| line.key < (wanted.name.0, along - slack));
    let within = lines[first..].iter().take_while(|it| it.key <= (wanted.name.0, along + slack));
    let found = within.take(MOST_CANDIDATES).position(|line| !line.is_taken && fits(&line.placed));
    Some(first + found?)
}
