//! What every workload needs while it times its rounds.

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use std::process::Command;
use std::time::{Duration, Instant};

/// The wall time of a command, which must succeed.
pub fn time(command: &mut Command) -> Result<Duration> {
    let started = Instant::now();
    let output = command.output()?;
    let time = started.elapsed();
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(time)
}

/// A bar on the terminal, which goes when it is dropped.
pub fn progress_bar(steps: usize) -> ProgressBar {
    let bar = ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
