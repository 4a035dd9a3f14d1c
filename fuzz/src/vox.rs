//! The input is a `.vox` file.

use crate::options::Options;
use crate::scene::Scene;
use crate::{descs, dice};

pub fn run(input: &[u8]) {
    dice::for_file(input, |dice| {
        let scene = Scene::new(Options::any(dice));
        if scene.load_vox(input, &descs::vox(dice)) {
            scene.check();
            scene.go_on(dice);
        }
    });
}
