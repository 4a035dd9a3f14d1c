//! Makes the scene: a node for each placed group, with its cells, levels and colliders.

use std::sync::Arc;

use super::assemble::{self, Assembled};
use super::cells::Cells;
use super::groups::Site;
use super::palette::Palette;
use super::{Built, OptimizeDesc};
use crate::job::Job;
use crate::pace::{LOOKUP, Pace};
use crate::scene::{Collider, Content, Node};
use crate::{Result, Text, memory};

/// What one cell of a group draws at one level.
#[derive(Clone)]
struct Drawn {
    cell: u32,
    /// Counted from the first level that was made.
    level: usize,
    mesh: u32,
    materials: Arc<[u32]>,
}

/// The nodes, meshes, materials, textures and colliders for `built`, which has an item for each group.
/// `cells` cut the first group.
pub(super) fn content(
    mut built: Vec<Built>,
    sites: &[Site],
    cells: &Cells,
    palette: Palette,
    desc: &OptimizeDesc,
    job: &Job,
) -> Result<Content> {
    let mut content = Content::default();
    let mut drawn: Vec<Vec<Drawn>> = Vec::new();
    // For each site, the index of its node.
    let mut nodes = Vec::new();
    let mut pace = Pace::new(job);
    for site in sites {
        pace.tick(LOOKUP)?;
        let group = &mut built[site.group];
        let is_split = site.group == 0 && desc.split_size > 0.0;
        if site.group == drawn.len() {
            let cells = is_split.then_some(cells);
            let meshes = add_meshes(group, &site.node.name, cells, &palette, &mut content, job)?;
            memory::push(&mut drawn, meshes)?;
        }
        let parent = site.node.parent.map(|parent| nodes[parent as usize]);
        let node = add_node(Node { parent, ..site.node.clone() }, &mut content)?;
        memory::push(&mut nodes, node)?;
        for of_cell in drawn[site.group].chunk_by(|a, b| a.cell == b.cell) {
            let holder = match is_split {
                true => {
                    let name = Text::new(cells.name(of_cell[0].cell));
                    add_node(Node::group(name, Some(node)), &mut content)?
                }
                false => node,
            };
            add_levels(holder, of_cell, group, desc, &mut content)?;
        }
        for &bounds in &group.boxes {
            memory::push(&mut content.colliders, Collider { node, bounds })?;
        }
    }
    Ok(Content { materials: palette.materials, textures: palette.textures, ..content })
}

/// Turns a group's soups into meshes, and lists them by cell.
fn add_meshes(
    group: &mut Built,
    name: &Text,
    cells: Option<&Cells>,
    palette: &Palette,
    content: &mut Content,
    job: &Job,
) -> Result<Vec<Drawn>> {
    let (mut drawn, has_levels) = (Vec::new(), group.levels.len() > 1);
    for (level, made) in group.levels.iter_mut().enumerate() {
        let soup = std::mem::take(&mut made.soup);
        for Assembled { cell, mesh, materials } in
            assemble::meshes(&soup, cells.unwrap_or(&Cells::WHOLE), palette, job)?
        {
            let cell_name = cells.map_or(String::new(), |it| format!(" {}", it.name(cell)));
            let level_name = if has_levels { format!(" LOD{level}") } else { String::new() };
            let name = Text::new(format_args!("{name}{cell_name}{level_name}"));
            let (index, materials) = (content.meshes.len() as u32, materials.into());
            memory::push(&mut content.meshes, (name, Arc::new(mesh)))?;
            memory::push(&mut drawn, Drawn { cell, level, mesh: index, materials })?;
        }
    }
    drawn.sort_unstable_by_key(|it| (it.cell, it.level));
    Ok(drawn)
}

/// Gives the node at `holder` its one mesh, or a child for each level.
fn add_levels(
    holder: u32,
    drawn: &[Drawn],
    group: &Built,
    desc: &OptimizeDesc,
    content: &mut Content,
) -> Result<()> {
    for (level, made) in group.levels.iter().enumerate() {
        let mut node = holder;
        if group.levels.len() > 1 {
            let lod = desc.lod as u32 + level as u32;
            let child = Node::group(Text::new(format_args!("LOD{level}")), Some(holder));
            node = add_node(Node { lod: Some(lod), is_hidden: level > 0, ..child }, content)?;
        }
        let node = &mut content.nodes[node as usize];
        node.lod_error = made.error;
        if let Some(Drawn { mesh, materials, .. }) = drawn.iter().find(|it| it.level == level) {
            (node.mesh, node.materials) = (Some(*mesh), materials.clone());
        }
    }
    Ok(())
}

fn add_node(node: Node, content: &mut Content) -> Result<u32> {
    memory::push(&mut content.nodes, node)?;
    Ok(content.nodes.len() as u32 - 1)
}
