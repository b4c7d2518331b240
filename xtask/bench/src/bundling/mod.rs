//! Measures how long a user waits for a bundle, against a release rebuild of the same solver.
//!
//! It runs the real `watch` and `bundle` commands, in a scratch workspace. It must write nothing into
//! the user's own, whose `watch` may be running.

mod sources;
mod watching;

pub use sources::Libraries;

use crate::repository::Repository;
use crate::scratch::{ScratchWorkspace, package_table};
use crate::timing::{progress_bar, time};
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use sources::{LARGE_LIBRARY, MAX_NEEDS, Solver};
use std::time::{Duration, Instant};
use watching::RunningWatch;

/// The problem that `watch` and `bundle` work on.
const WATCHED: &str = "watched";

/// Its twin, which only cargo builds. A save of the watched one would start `watch` too.
const REBUILT: &str = "rebuilt";

/// The wall times of each round, for one choice of libraries.
pub struct BundleTimes {
    pub libraries: Libraries,
    /// `cargo build --release`, after a save of the solver.
    pub rebuild: Vec<Duration>,
    /// From a save to the file, when the solver needs the same library code as before.
    pub save: Vec<Duration>,
    /// From a save to the file, when it needs library code that no earlier save did.
    pub save_with_new_code: Vec<Duration>,
    /// `bundle`, when nothing has changed since the last bundle.
    pub unchanged_bundle: Vec<Duration>,
}

/// `folder` is an empty one for the scratch workspace.
pub fn time_bundling(
    repository: &Repository,
    libraries: Libraries,
    folder: Utf8PathBuf,
    rounds: usize,
) -> Result<BundleTimes> {
    ensure!(rounds <= MAX_NEEDS, "the workload `bundle` takes at most {MAX_NEEDS} rounds");
    // The first builds are one more step.
    let progress = progress_bar(rounds + 1);
    let scratch = ScratchWorkspace::create(repository, folder)?;
    let mut dependencies = String::new();
    if libraries == Libraries::IoUtilAndLarge {
        scratch
            .write(format!("crates/{LARGE_LIBRARY}/Cargo.toml"), package_table(LARGE_LIBRARY))?;
        for (name, text) in sources::large_library_files() {
            scratch.write(format!("crates/{LARGE_LIBRARY}/src/{name}"), text)?;
        }
        dependencies = format!("{LARGE_LIBRARY}.path = '../{LARGE_LIBRARY}'\n");
    }
    let mut solver = Solver::new(libraries);
    scratch.add_problem(WATCHED, &solver.source(), &dependencies)?;
    scratch.add_problem(REBUILT, &solver.source(), &dependencies)?;

    // Each command runs once before it is timed, which builds the libraries and fills the caches.
    let mut rebuild = scratch.cargo(&["build", "--release", "--package", REBUILT]);
    let mut bundle = scratch.xtask(&["bundle", WATCHED]);
    time(&mut rebuild)?;
    time(&mut bundle)?;
    let watch = RunningWatch::start(scratch.xtask(&["watch", WATCHED, "--format", "json"]))?;
    watch.wait_for_bundle_with(&solver.stamp())?;
    progress.inc(1);

    let time_save = |solver: &Solver| -> Result<Duration> {
        let started = Instant::now();
        scratch.save(WATCHED, &solver.source())?;
        watch.wait_for_bundle_with(&solver.stamp())?;
        Ok(started.elapsed())
    };
    let mut times = BundleTimes {
        libraries,
        rebuild: Vec::new(),
        save: Vec::new(),
        save_with_new_code: Vec::new(),
        unchanged_bundle: Vec::new(),
    };
    for _ in 0..rounds {
        solver.need_new_library_code();
        times.save_with_new_code.push(time_save(&solver)?);

        solver.edit();
        times.save.push(time_save(&solver)?);
        times.unchanged_bundle.push(time(&mut bundle)?);

        scratch.save(REBUILT, &solver.source())?;
        times.rebuild.push(time(&mut rebuild)?);
        progress.inc(1);
    }
    Ok(times)
}
