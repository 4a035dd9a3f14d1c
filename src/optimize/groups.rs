//! Sorts a scene's nodes into groups that are each combined on their own: the model, and whatever
//! is to stay separate.

use glam::DAffine3;

use super::names::Names;
use super::soup::Placed;
use crate::job::Job;
use crate::mesh::{Affine, OwnedMesh};
use crate::pace::{LOOKUP, Pace};
use crate::scene::{Content, Node};
use crate::table::Table;
use crate::{Result, memory};

/// Two placements of a submodel are alike if their parts agree to this share of its size. Files
/// round their matrices, and the parts of a turned submodel take up that rounding.
const ALIKE: f32 = 0.002;

/// A placement is compared with this many earlier ones.
const RIVALS: usize = 16;

/// The nodes whose meshes are combined.
#[derive(Clone, Default)]
pub(crate) struct Group {
    /// Each node's index, and its way into the group's frame.
    pub members: Vec<(u32, Affine)>,
}

/// One placement of a group.
pub(super) struct Site {
    /// It draws nothing yet. Its parent is the index of an earlier site.
    pub node: Node,
    pub group: usize,
}

impl Group {
    /// Its members, with `meshes` for the scene's own.
    pub fn placed<'a>(
        &self,
        nodes: &'a [Node],
        meshes: &[&'a OwnedMesh],
    ) -> Result<Vec<Placed<'a>>> {
        let place = |&(node, to_group): &(u32, Affine)| {
            let Node { mesh, materials, .. } = &nodes[node as usize];
            let mesh_index = mesh.expect("a member has a mesh");
            Placed { mesh_index, mesh: meshes[mesh_index as usize], materials, to_group }
        };
        memory::collect(self.members.iter().map(place))
    }

    /// Whether it draws what `other` does.
    fn is_like(&self, other: &Self, content: &Content) -> bool {
        let node = |index: u32| &content.nodes[index as usize];
        let reach = |&(index, to_group): &(u32, Affine)| {
            let mesh = node(index).mesh.map(|mesh| &content.meshes[mesh as usize].1);
            let bounds = to_group.bounds(mesh.map(|it| it.outline().bounds()).unwrap_or_default());
            bounds.min.abs().max(bounds.max.abs()).length()
        };
        let slack = ALIKE * self.members.iter().map(reach).fold(0.0, f32::max);
        let agree = |(&(a, to_a), &(b, to_b)): (&(u32, Affine), &(u32, Affine))| {
            (node(a).mesh, &node(a).materials) == (node(b).mesh, &node(b).materials)
                && to_a.linear.abs_diff_eq(to_b.linear, ALIKE)
                && to_a.translation.abs_diff_eq(to_b.translation, slack)
        };
        self.members.len() == other.members.len()
            && self.members.iter().zip(&other.members).all(agree)
    }
}

/// The distinct groups of a scene that has one root, and where they are placed. The first of each
/// is the model itself.
pub(super) fn find(
    content: &Content,
    separate: &[String],
    job: &Job,
) -> Result<(Vec<Group>, Vec<Site>)> {
    let is_separate = Names::new(separate)?.among(&content.sources)?;
    let (mut groups, mut sites) = (Vec::<Group>::new(), Vec::new());
    // For each node, its site, and its way into that site's frame.
    let mut homes: Vec<(usize, DAffine3)> = Vec::new();
    memory::reserve(&mut homes, content.nodes.len())?;
    let mut pace = Pace::new(job);
    for (index, node) in content.nodes.iter().enumerate() {
        pace.tick(LOOKUP)?;
        let above = node.parent.map(|parent| homes[parent as usize]);
        let frame = above.map_or(node.to_parent(), |(_, frame)| frame * node.to_parent());
        let home = match above {
            Some((site, _)) if !node.source.is_some_and(|it| is_separate[it as usize]) => {
                (site, frame)
            }
            _ => {
                let node = posed(node, above.map(|(site, _)| site as u32), frame);
                memory::push(&mut sites, Site { node, group: groups.len() })?;
                memory::push(&mut groups, Group::default())?;
                (sites.len() - 1, DAffine3::IDENTITY)
            }
        };
        if node.mesh.is_some() {
            memory::push(&mut groups[home.0].members, (index as u32, Affine::rounded(home.1)))?;
        }
        homes.push(home);
    }
    Ok((distinct(groups, &mut sites, content, job)?, sites))
}

/// A node in place of `node`, at `frame`. That has no shear, as what has children scales evenly.
fn posed(node: &Node, parent: Option<u32>, frame: DAffine3) -> Node {
    let (scale, rotation, position) = frame.to_scale_rotation_translation();
    Node {
        position: position.as_vec3(),
        rotation: rotation.to_array().map(|value| value as f32),
        scale: scale.as_vec3(),
        source: node.source,
        step: node.step,
        ..Node::group(node.name.clone(), parent)
    }
}

/// Of `groups`, one for each site, keeps one of each kind.
fn distinct(
    groups: Vec<Group>,
    sites: &mut [Site],
    content: &Content,
    job: &Job,
) -> Result<Vec<Group>> {
    let mut kept: Vec<Group> = Vec::new();
    let mut of_source = Table::<Option<u32>, Vec<usize>>::default();
    let mut pace = Pace::new(job);
    for (group, site) in groups.into_iter().zip(sites) {
        pace.tick(LOOKUP)?;
        let list = of_source.index_or_add(site.node.source, || Ok(Vec::new()))?;
        let rivals = &mut of_source.items[list as usize];
        let twin = rivals.iter().rev().take(RIVALS).find(|&&it| group.is_like(&kept[it], content));
        site.group = twin.copied().unwrap_or(kept.len());
        if site.group == kept.len() {
            memory::push(rivals, kept.len())?;
            memory::push(&mut kept, group)?;
        }
    }
    Ok(kept)
}
