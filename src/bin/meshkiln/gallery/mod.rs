//! `meshkiln gallery`

mod exhibits;
mod island;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use meshkiln::Result;
use meshkiln::export::{self, Image, Model, View};
use meshkiln::save::{cannot_write, save};

use crate::report::print_line;

/// A .glb and a .png from each generator, and overview.png with all five
#[derive(Args)]
pub struct Gallery {
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "DIR", default_value = "gallery")]
    output: PathBuf,
}

struct Exhibit {
    name: &'static str,
    build: fn() -> Result<Model>,
    /// Its place in the overview, from the top left, and its size there.
    corner: [u32; 2],
    size: [u32; 2],
}

const OVERVIEW_SIZE: [u32; 2] = [960, 560];
const EXHIBITS: [Exhibit; 5] = [
    Exhibit { name: "pipe", build: exhibits::pipe, corner: [0, 350], size: [320, 210] },
    Exhibit { name: "surface", build: exhibits::surface, corner: [320, 350], size: [320, 210] },
    Exhibit { name: "terrain", build: exhibits::terrain, corner: [640, 350], size: [320, 210] },
    Exhibit { name: "voxels", build: exhibits::voxels, corner: [480, 0], size: [480, 350] },
    Exhibit { name: "ldraw", build: exhibits::ldraw, corner: [0, 0], size: [480, 350] },
];

impl Gallery {
    pub fn run(self) -> Result<()> {
        let folder = &self.output;
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;

        let area = OVERVIEW_SIZE[0] * OVERVIEW_SIZE[1];
        let mut overview = Image { size: OVERVIEW_SIZE, pixels: vec![[0; 4]; area as usize] };
        for Exhibit { name, build, corner, size } in EXHIBITS {
            let (model, path) = (build()?, folder.join(name));
            save(&path.with_extension("glb"), |out| export::write_glb(&model, out))?;
            save_image(&path.with_extension("png"), &export::render(&model, &View::default())?)?;
            paste(
                &export::render(&model, &View { size, ..View::default() })?,
                corner,
                &mut overview,
            );
            print_line(format_args!("{0}.glb  {0}.png", path.display()))?;
        }
        let path = folder.join("overview.png");
        save_image(&path, &overview)?;
        print_line(path.display())
    }
}

fn save_image(path: &Path, image: &Image) -> Result<()> {
    save(path, |out| image.write_png(out))
}

fn paste(tile: &Image, [left, top]: [u32; 2], onto: &mut Image) {
    let rows = onto.pixels.chunks_mut(onto.size[0] as usize).skip(top as usize);
    for (row, pixels) in rows.zip(tile.pixels.chunks(tile.size[0] as usize)) {
        row[left as usize..][..pixels.len()].copy_from_slice(pixels);
    }
}
