//! Times the shipped library, through its C ABI, beside its floors and peers, and prints the ratios.

mod chart;
mod plugin;
mod process;
mod table;
mod timing;
mod workloads;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use plugin::Plugin;
use table::Table;

#[derive(Parser)]
struct Arguments {
    /// The shared library to time
    #[arg(long)]
    library: PathBuf,
    /// The `meshkiln` command
    #[arg(long)]
    command: PathBuf,
    /// A Python that has ldraw2mesh and xatlas
    #[arg(long)]
    python: PathBuf,
    /// A folder for unpacked files
    #[arg(long)]
    scratch: PathBuf,
    /// Run only the workloads whose names hold this
    #[arg(long, default_value = "")]
    filter: String,
    /// The command that runs the managed C# versions
    #[arg(last = true, required = true)]
    managed: Vec<String>,
}

/// What the workloads share.
pub struct Bench {
    pub plugin: Plugin,
    pub command: PathBuf,
    pub python: PathBuf,
    pub scratch: PathBuf,
    /// The folder of real files that `MESHKILN_CORPUS` names.
    pub corpus: Option<PathBuf>,
    filter: String,
    managed: Vec<String>,
}

impl Bench {
    /// Whether the workload of this name is to run.
    pub fn wants(&self, name: &str) -> bool {
        name.to_lowercase().contains(&self.filter.to_lowercase())
    }

    /// Times a managed C# version, which must make as many `triangles` as we do.
    pub fn managed(&self, arguments: &[&str], triangles: u32) -> Result<Duration> {
        self.managed_in_turns(arguments, triangles).map(|[time]| time)
    }

    /// The same for a workload that has several versions, which one process times in turns.
    pub fn managed_in_turns<const N: usize>(
        &self,
        arguments: &[&str],
        triangles: u32,
    ) -> Result<[Duration; N]> {
        let mut command = Command::new(&self.managed[0]);
        let output = command.args(&self.managed[1..]).args(arguments).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout)?;
        let (mut lines, mut times) = (text.lines(), [Duration::ZERO; N]);
        for time in &mut times {
            let line = lines.next().and_then(|line| line.split_once(' '));
            let (seconds, made) = line.context("no time was printed")?;
            ensure!(
                made.parse() == Ok(triangles),
                "{arguments:?}: {made} triangles, not {triangles}"
            );
            *time = Duration::from_secs_f64(seconds.parse()?);
        }
        Ok(times)
    }
}

fn main() -> Result<()> {
    let Arguments { library, command, python, scratch, filter, managed } = Arguments::parse();
    let corpus = std::env::var_os("MESHKILN_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        eprintln!("MESHKILN_CORPUS is not set, so the workloads on real files are left out");
    }
    let bench = Bench {
        plugin: Plugin::load(&library)?,
        command,
        python,
        scratch,
        corpus,
        filter,
        managed,
    };
    let level = meshkiln::SimdLevel::default().name();
    println!("SIMD level: {level}\n");
    let table = Table::start();
    for run in workloads::ALL {
        run(&bench, &table)?;
    }
    workloads::growth::run(&bench)?;
    if bench.filter.is_empty() {
        let path = bench.scratch.join("speed.svg");
        chart::draw(&table, level, &path)?;
        eprintln!("The chart is {}", path.display());
    }
    Ok(())
}
