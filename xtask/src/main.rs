//! The project's task runner: `cargo xtask <task>`.

mod bench;
mod c;
mod cargo;
mod csharp;
mod docs;
mod frozen;
mod fuzz;
mod generate;
mod gltf;
mod guards;
mod leocad;
mod package;
mod plastic;
mod shader;
mod test;
mod tools;
mod viewer;

use std::path::Path;

use anyhow::{Context, Result};
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the linters and the Rust, C, C++ and C# tests, installing what they need
    Test,
    /// Time each generator beside its floor and its peers
    Bench {
        /// Run only the workloads whose names hold this
        filter: Option<String>,
    },
    /// Fuzz the formula, LDraw and .vox readers, and sequences of C calls
    Fuzz(fuzz::Options),
    /// Run the C and C++ tests and examples, against a dev build of the library
    C,
    /// Build and check the library as it is shipped, for this machine or for each target
    Native { targets: Vec<package::native::Target> },
    /// Run the C tests against the shipped libraries, under Wine, qemu or Node.js
    Emulate { targets: Vec<package::native::Target> },
    /// Refresh the committed C header and C# imports from src/ffi
    Generate,
    /// Record what has been added to the APIs and formats, which is then promised for good
    Freeze {
        /// Only compare, as `test` does
        #[arg(long)]
        check: bool,
    },
    /// Run the C# tests on Mono and .NET, against a dev build of the library
    Csharp {
        /// Run only the tests whose names hold this
        filter: Option<String>,
    },
    /// Compile or run the documentation's code blocks, and check its links
    Docs,
    /// Run Khronos's validator on .glb files of every generator and finish
    Gltf,
    /// Draw the documentation's pictures: those of the commands on its pages, and the plastic's
    Pictures,
    /// Compile the Unity package's shaders with glslang
    Shader,
    /// Have LeoCAD open the LDraw files that we write, and compare the parts that it lists
    Leocad {
        /// Of the real sets, check only those whose names hold this
        filter: Option<String>,
    },
    /// Draw a model with the plastic shader in OpenGL, or with no model, test that shader's pixels
    Plastic {
        /// An .ldr or .mpd file, and then settings such as library=complete.zip or picture=out.png
        arguments: Vec<String>,
    },
    /// Make the Unity package's tarball and the C SDKs, in target/package
    Package(package::Options),
    /// Give each new file and folder of the Unity package its .meta
    Metas,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no project folder")?);
    match task {
        Task::Test => test::all(&sh),
        Task::Bench { filter } => bench::run(&sh, filter),
        Task::C => c::test(&sh, &cargo::build(&sh, &["build", "--lib"])?),
        Task::Native { targets } => package::native::build_and_list(&sh, &targets),
        Task::Emulate { targets } => package::native::emulate::run(&sh, &targets),
        Task::Fuzz(options) => fuzz::run(&sh, &options),
        Task::Generate => generate::refresh(&sh),
        Task::Freeze { check: true } => frozen::check(&sh),
        Task::Freeze { check: false } => frozen::record(&sh),
        Task::Csharp { filter: None } => csharp::test(&sh, &csharp::dev_library(&sh)?),
        Task::Csharp { filter: Some(name) } => csharp::test_named(&sh, &name),
        Task::Docs => docs::test(&sh),
        Task::Gltf => gltf::test(&sh),
        Task::Pictures => docs::draw_pictures(&sh).and_then(|()| plastic::draw_pictures(&sh)),
        Task::Plastic { arguments } => plastic::run(&sh, &arguments),
        Task::Shader => shader::test(&sh),
        Task::Leocad { filter } => leocad::test(&sh, &filter.unwrap_or_default()),
        Task::Package(options) => package::run(&sh, &options),
        Task::Metas => csharp::meta::create_missing(&sh, csharp::PACKAGE.as_ref()),
    }
}
