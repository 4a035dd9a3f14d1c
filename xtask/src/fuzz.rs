//! Builds and runs the fuzz targets in `fuzz/`.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

/// Each target, with the most bytes of its inputs.
const TARGETS: [(&str, u32); 4] =
    [("formula", 256), ("ldraw", 2048), ("vox", 2048), ("calls", 512)];

#[derive(clap::Args)]
pub struct Options {
    /// Without one, each runs in turn
    #[arg(value_parser = TARGETS.map(|target| target.0))]
    target: Option<String>,
    /// How long each target runs
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..100_000))]
    minutes: u32,
    /// Holds a folder of inputs for each target, which grows from run to run
    #[arg(long, default_value = "target/fuzz/corpus")]
    corpus: PathBuf,
    /// Build with AddressSanitizer, which also finds leaks, and is slower
    #[arg(long)]
    sanitize: bool,
    /// Run the target on this one input, and print its calls
    #[arg(long, requires = "target")]
    replay: Option<PathBuf>,
}

/// Runs the targets, with debug assertions and overflow checks, up to the first finding.
pub fn run(sh: &Shell, options: &Options) -> Result<()> {
    tools::require(sh, "c++", "g++")?;
    if cmd!(sh, "cargo fuzz --version").quiet().output().is_err() {
        cmd!(sh, "cargo install --locked cargo-fuzz@0.13.2").run()?;
    }
    let sanitizer = if options.sanitize { "address" } else { "none" };
    // Lets a stable compiler take the sanitizer's flag.
    let _unstable = options.sanitize.then(|| sh.push_env("RUSTC_BOOTSTRAP", "1"));
    let _flags = sh.push_env("RUSTFLAGS", "-Cdebuginfo=0");
    let findings = sh.create_dir("target/fuzz/findings")?;
    let findings = findings.display();
    for (target, max_bytes) in TARGETS {
        if options.target.as_ref().is_some_and(|wanted| wanted != target) {
            continue;
        }
        // Tracing each comparison would slow the geometry most, and the dictionaries have the words.
        let run = cmd!(sh, "cargo fuzz run {target} --sanitizer {sanitizer} --no-trace-compares")
            .args(["--codegen-units", "256", "--target-dir", &format!("target/fuzz/{sanitizer}")]);
        if let Some(input) = &options.replay {
            return Ok(run.arg(input).env("MESHKILN_FUZZ_TRACE", "1").run()?);
        }
        let [seeds, dictionary] =
            [format!("fuzz/seeds/{target}"), format!("fuzz/dictionaries/{target}.dict")];
        run.arg(sh.create_dir(options.corpus.join(target))?)
            .args(sh.path_exists(&seeds).then_some(seeds))
            .arg("--")
            .args(sh.path_exists(&dictionary).then(|| format!("-dict={dictionary}")))
            .arg(format!("-max_total_time={}", options.minutes * 60))
            .arg(format!("-max_len={max_bytes}"))
            .arg(format!("-artifact_prefix={findings}/{target}-"))
            .args(["-len_control=0", "-entropic_scale_per_exec_time=1", "-print_final_stats=1"])
            .run()?;
    }
    Ok(())
}
