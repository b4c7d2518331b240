//! Says which crate keeps a solver from being bundled, and what the contestant can do about it.

use crate::crates::{LibraryId, Supply, depends_on};
use crate::libraries::Libraries;
use anyhow::anyhow;
use std::fmt::Display;

/// The refusal for a library that the solver needs, and that cannot get to the judge.
pub fn unsupported(libraries: &Libraries, id: LibraryId) -> Option<anyhow::Error> {
    let Supply::Unsupported { reason } = &libraries.all[id].supply else { return None };
    Some(refusal(libraries, id, reason))
}

/// The refusal for an inlined library, of which `trouble` says what went wrong.
pub fn not_bundled(libraries: &Libraries, id: LibraryId, trouble: impl Display) -> anyhow::Error {
    let name = &libraries.all[id].package_name;
    let reason = format!(
        "{name} cannot be bundled: {trouble}; use another crate, or copy what you need of it into \
         a module of your own"
    );
    refusal(libraries, id, &reason)
}

/// The solver may never have heard of the culprit, so the dependency that needs it is named too.
fn refusal(libraries: &Libraries, culprit: LibraryId, reason: &str) -> anyhow::Error {
    let name = &libraries.all[culprit].package_name;
    for dependency in &libraries.solver_dependencies {
        let library = &libraries.all[dependency.library];
        let Some(code) = library.code() else { continue };
        if !depends_on(code, culprit, &libraries.all) {
            continue;
        }
        let user = &library.package_name;
        let mut advice = format!("do without the part of {user} that needs it");
        if code.origin.cfgs.iter().any(|cfg| cfg == "feature=\"default\"") {
            advice += &format!(
                ", and try {user} with `default-features = false` and only the features that you use"
            );
        }
        // This is by far the most common refusal.
        if user == "rand" {
            advice += ". `SmallRng::seed_from_u64` can be bundled, and before rand 0.10 it needs the \
                       feature `small_rng`";
        }
        return anyhow!("{reason}\n{user} brings {name} in; {advice}");
    }
    anyhow!("{reason}")
}
