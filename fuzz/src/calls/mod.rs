//! The input is a sequence of calls, on two meshes, a scene, a voxel world and a builder.

mod edits;
mod pipe;
mod surface;
mod terrain;
mod voxel;
mod world;

use arbitrary::Unstructured;
use meshkiln::ffi::*;

use crate::builder::{Builder, Library};
use crate::call::zeroed;
use crate::dice::Dice;
use crate::mesh::Mesh;
use crate::options::Options;
use crate::scene::Scene;
use crate::{descs, limits};
use world::World;

const MOST_CALLS: usize = 24;

const LDRAW_FILES: &[&[u8]] = &[
    include_bytes!("../../seeds/ldraw/bricks.mpd"),
    include_bytes!("../../seeds/ldraw/faces.ldr"),
    include_bytes!("../../seeds/ldraw/textures.mpd"),
    b"",
];

const VOX_FILES: &[&[u8]] = &[include_bytes!("../../seeds/vox/scene.vox"), b""];

/// A call that builds into the mesh that it is given.
type Build<'a> = Box<dyn Fn(*mut mk_mesh) -> bool + 'a>;

struct Handles {
    /// The first is built and edited. The second is a source, or the ground.
    meshes: [Mesh; 2],
    /// Of the meshes as they last were.
    hashes: [u64; 2],
    scene: Scene,
    world: World,
    builder: Option<Builder>,
}

pub fn run(input: &[u8]) {
    limits::timed(|| {
        let meshes = [(); 2].map(|()| Mesh::new(Options::default()));
        let mut handles = Handles {
            hashes: [meshes[0].check(); 2],
            meshes,
            scene: Scene::new(Options::default()),
            world: World::new(),
            builder: None,
        };
        let mut dice = Dice(Unstructured::new(input));
        for _ in 0..MOST_CALLS {
            if dice.0.is_empty() || limits::is_late() {
                break;
            }
            handles.act(&mut dice);
        }
        handles.builder.as_ref().map(Builder::check_saving);
    });
}

impl Handles {
    fn act(&mut self, dice: &mut Dice) {
        let [mesh, other] = [self.meshes[0].handle, self.meshes[1].handle];
        let scene = self.scene.0;
        match dice.below(32) {
            0..3 => self.build(edits::read(dice), dice),
            3..5 => self.build(terrain::build(dice), dice),
            5..7 => self.build(surface::build(other, dice), dice),
            7..10 => self.build(pipe::build(other, dice), dice),
            10..12 => self.build(voxel::build(dice), dice),
            12 => self.build(self.world.build_chunk(dice), dice),
            13 => {
                let index = dice.index(3);
                self.changed(call!(mk_scene_get_mesh(scene, index, mesh, &mut zeroed())));
            }
            14 => self.build(Box::new(|mesh| call!(mk_scene_flatten(scene, mesh))), dice),
            15..19 => self.changed(edits::edit(&self.meshes[0], dice)),
            19 => {
                self.meshes.swap(0, 1);
                self.hashes.swap(0, 1);
            }
            20 => {
                let is_set = self.meshes[0].set_options(Options::any(dice));
                self.changed(is_set);
            }
            21 => self.meshes[0].check_layout(dice),
            22 => {
                dice.pick(&[terrain::ask, pipe::ask])(mesh, dice);
                self.changed(false);
            }
            23 => self.load(dice),
            24..28 => self.world.act(dice),
            _ => {
                let builder = self.builder.get_or_insert_with(Builder::new);
                if dice.chance(16) {
                    builder.open(dice.pick(LDRAW_FILES));
                }
                builder.act(dice);
            }
        }
    }

    /// What a mesh held before, and its threads, change nothing in what is built.
    fn build(&mut self, build: Build, dice: &mut Dice) {
        let is_built = build(self.meshes[0].handle);
        self.changed(is_built);
        if is_built && dice.chance(4) {
            let fresh = Mesh::new(Options { threads: 1, ..self.meshes[0].options });
            if build(fresh.handle) {
                assert_eq!(fresh.check(), self.hashes[0], "a rebuild differs from a first build");
            }
        }
    }

    fn changed(&mut self, may_have: bool) {
        let hash = self.meshes[0].check();
        assert!(may_have || hash == self.hashes[0], "a failed call changed the mesh");
        self.hashes[0] = hash;
    }

    fn load(&self, dice: &mut Dice) {
        let (scene, mut optimize) = (&self.scene, zeroed());
        let before = scene.check();
        let is_changed = match dice.below(4) {
            0 => scene.load_vox(dice.pick(VOX_FILES), &descs::vox(dice)),
            1 => {
                let desc = descs::ldraw(dice, &mut optimize, 8);
                scene.load_ldraw(Library::builtin(), dice.pick(LDRAW_FILES), &desc)
            }
            2 => scene.set_options(Options::any(dice)),
            _ => return scene.go_on(dice),
        };
        assert!(scene.check() == before || is_changed, "a failed call changed the scene");
    }
}
