//! A scene handle, and what must hold of any scene.

use std::ffi::CStr;

use meshkiln::ffi::*;

use crate::call::{text, zeroed};
use crate::dice::{Dice, hash};
use crate::mesh::{Mesh, corners};
use crate::options::Options;
use crate::{descs, limits};

/// Of each list, this many items are checked.
const MOST_ITEMS: u32 = 200;

pub struct Scene(pub *mut mk_scene);

impl Drop for Scene {
    fn drop(&mut self) {
        raw!(mk_scene_destroy(self.0));
    }
}

fn first(count: u32) -> std::ops::Range<u32> {
    0..count.min(MOST_ITEMS)
}

fn assert_index(index: i32, count: u32) {
    assert!(index == MK_NONE || index.cast_unsigned() < count, "index {index} of {count}");
}

fn assert_pose(position: mk_vec3, rotation: [f32; 4], scale: mk_vec3) {
    let is_finite = [position, scale].iter().all(|v| [v.x, v.y, v.z].iter().all(|c| c.is_finite()));
    let length: f32 = rotation.iter().map(|part| part * part).sum();
    assert!(is_finite && (length - 1.0).abs() < 1e-3, "pose {position:?} {rotation:?} {scale:?}");
}

impl Scene {
    pub fn new(options: Options) -> Self {
        let scene = Self(mk_scene_create());
        must!(mk_scene_set_options(scene.0, &Options::default().for_c()));
        scene.set_options(options);
        scene
    }

    pub fn set_options(&self, options: Options) -> bool {
        call!(mk_scene_set_options(self.0, &options.for_c()))
    }

    pub fn info(&self) -> mk_scene_info {
        info!(mk_scene_get_info(self.0))
    }

    pub fn load_ldraw(
        &self,
        library: *const mk_ldraw_library,
        file: &[u8],
        desc: &mk_ldraw_desc,
    ) -> bool {
        const NAME: &CStr = c"model.ldr";
        call!(mk_ldraw_load_bytes(self.0, library, NAME.as_ptr(), file.as_ptr(), file.len(), desc))
    }

    pub fn load_vox(&self, file: &[u8], desc: &mk_vox_desc) -> bool {
        call!(mk_vox_load_bytes(self.0, c"model.vox".as_ptr(), file.as_ptr(), file.len(), desc))
    }

    /// Checks the scene, and gives a hash of its meshes and counts.
    pub fn check(&self) -> u64 {
        let info = self.info();
        corners(info.bounds);
        let mesh = Mesh::new(Options::default());
        let meshes = first(info.mesh_count).map(|index| {
            let mut name = zeroed();
            must!(mk_scene_get_mesh(self.0, index, mesh.handle, &mut name));
            text(name);
            (mesh.info().submesh_count, mesh.check())
        });
        let meshes: Vec<_> = meshes.collect();
        for index in first(info.node_count) {
            let node: mk_node = get!(mk_scene_get_node(self.0, index));
            text(node.name);
            assert_index(node.parent, index);
            assert_index(node.mesh, info.mesh_count);
            assert_index(node.source, info.source_count);
            assert_index(node.layer, info.layer_count);
            assert_index(node.track, info.track_count);
            assert_pose(node.position, node.rotation, node.scale);
            assert!(node.scale.x > 0.0 && node.scale.y > 0.0 && node.scale.z > 0.0);
            assert!(node.lod_error.is_finite());
            if let Some(&(submeshes, _)) = meshes.get(node.mesh as usize) {
                assert_eq!(node.material_count, submeshes);
            }
            for slot in 0..node.material_count as usize {
                assert!(raw!(*node.materials.add(slot)) < info.material_count);
            }
        }
        self.check_looks(&info);
        self.check_lists(&info);
        hash((meshes, info.node_count, info.part_count, info.triangle_count))
    }

    fn check_looks(&self, info: &mk_scene_info) {
        for index in first(info.material_count) {
            let look: mk_material = get!(mk_scene_get_material(self.0, index));
            text(look.name);
            assert_index(look.texture, info.texture_count);
            let shares = [look.metallic, look.roughness, look.emission, look.speck_share];
            assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "{shares:?}");
        }
        for index in first(info.texture_count) {
            let texture: mk_texture = get!(mk_scene_get_texture(self.0, index));
            text(texture.name);
            let last = 4 * texture.width as usize * texture.height as usize - 1;
            raw!(texture.pixels.add(last).read_volatile());
        }
    }

    fn check_lists(&self, info: &mk_scene_info) {
        for index in first(info.track_count) {
            let track: mk_track = get!(mk_scene_get_track(self.0, index));
            let keys = first(track.key_count).map(|key| get!(mk_scene_get_key(self.0, index, key)));
            let keys: Vec<mk_key> = keys.collect();
            assert!(!keys.is_empty() && keys.is_sorted_by(|a, b| a.frame < b.frame));
            keys.iter().for_each(|key| assert_pose(key.position, key.rotation, key.scale));
        }
        for index in first(info.part_line_count) {
            let line: mk_part_line = get!(mk_scene_get_part_line(self.0, index));
            let source: mk_source = get!(mk_scene_get_source(self.0, line.source));
            drop([line.color_name, source.name, source.title, source.author].map(text));
        }
        for index in first(info.collider_count) {
            let collider: mk_collider = get!(mk_scene_get_collider(self.0, index));
            assert!(collider.node < info.node_count);
            corners(collider.bounds);
        }
        for index in first(info.warning_count) {
            let mut warning = zeroed();
            must!(mk_scene_get_warning(self.0, index, &mut warning));
            text(warning);
        }
    }

    /// Does one of the things that follow a load.
    pub fn go_on(&self, dice: &mut Dice) {
        let (mesh, info) = (Mesh::new(Options::default()), self.info());
        match dice.below(16) {
            _ if limits::is_late() => {}
            0 if info.triangle_count < 2000 => {
                let (side, mut pixels) = (dice.index(8), [0; 8 * 8 * 4]);
                status!(mk_scene_draw_thumbnail(self.0, side, pixels.as_mut_ptr(), pixels.len()));
            }
            1 => {
                let (desc, atlas) = (descs::unwrap(dice), std::ptr::null_mut());
                if call!(mk_scene_unwrap(self.0, &desc, atlas, 0)) {
                    self.check();
                }
            }
            2..6 => _ = status!(mk_scene_flatten_group(self.0, dice.index(3), mesh.handle)),
            _ => {
                if call!(mk_scene_flatten(self.0, mesh.handle)) {
                    let lists = mesh.submeshes().filter(|part| part.primitive == MK_TRIANGLES);
                    let triangles: u64 = lists.map(|part| u64::from(part.index_count / 3)).sum();
                    assert_eq!(triangles, info.triangle_count, "flattening changes the triangles");
                }
            }
        }
        mesh.check();
    }
}
