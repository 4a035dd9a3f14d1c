//! The flags that every generator shares, which say what it may use.

use std::thread;

use clap::Args;
use meshkiln::{Mesh, Options, Result, Scene};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The most threads to use. The result is the same with any number [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<i32>,
    /// Refuse a job that needs more vertices than this
    #[arg(long, value_name = "N", default_value_t = Options::default().max_vertices)]
    max_vertices: u32,
}

impl Limits {
    pub fn options(&self) -> Options {
        // The library allows no more.
        let cores = thread::available_parallelism().map_or(1, |cores| cores.get().min(256) as i32);
        let mut options = Options::default();
        (options.threads, options.max_vertices) =
            (self.threads.unwrap_or(cores), self.max_vertices);
        options
    }

    pub fn mesh(&self) -> Result<Mesh> {
        let mut mesh = Mesh::new();
        mesh.set_options(self.options()).map(|()| mesh)
    }

    pub fn scene(&self) -> Result<Scene> {
        let mut scene = Scene::new();
        scene.set_options(self.options()).map(|()| scene)
    }
}
