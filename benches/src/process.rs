//! Whole processes: their time and their memory.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const RUNS: usize = 5;

/// The median time of `command`, which must succeed.
pub fn median_time(command: &mut Command) -> Result<Duration> {
    let mut times = [Duration::ZERO; RUNS];
    for time in &mut times {
        let start = Instant::now();
        let output = command.output()?;
        *time = start.elapsed();
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    Ok(*times.select_nth_unstable(RUNS / 2).1)
}

/// The most megabytes that `command` has resident, by GNU time, if this machine has that.
pub fn peak_megabytes(command: &Command) -> Option<f64> {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["--format", "%M"]).arg(command.get_program()).args(command.get_args());
    let report = String::from_utf8(timed.stdout(Stdio::null()).output().ok()?.stderr).ok()?;
    Some(report.lines().last()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// How far `work` raises this process's peak resident memory above what it holds now, in bytes, if
/// this is Linux.
pub fn peak_growth(work: impl FnOnce()) -> Option<f64> {
    let peak = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
    };
    // This sets the peak back to what is resident.
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    let before = peak()?;
    work();
    Some(peak()? - before)
}
