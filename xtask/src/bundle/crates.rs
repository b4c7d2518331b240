//! The crates that a solver names, and how each gets to the judge.

use super::profile::Profile;
use crate::build::Build;
use crate::source::{self, Conditions, Role};
use crate::workspace::{Unit, Workspace};
use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{DependencyKind, Metadata, Package, PackageId, Target};
use std::collections::HashSet;

/// The solver comes first.
pub struct Crate {
    pub package: Package,
    /// Its name in the bundle, which no other has.
    pub name: String,
    pub is_old_edition: bool,
    pub supply: Supply,
    /// The names that its code has for other crates, with their places in the list.
    pub externs: Vec<(String, usize)>,
    /// As cargo built it.
    pub built: Option<Utf8PathBuf>,
}

pub enum Supply {
    /// With its text.
    Inlined(String),
    /// The judge has it.
    Offered,
    /// With the reason, as the rest of a sentence about it.
    Barred(&'static str),
}

/// A dependency that no code names is never linked, so it is left out, whatever it is.
pub fn gather(
    workspace: &Workspace,
    solver: &Unit,
    build: &Build,
    profile: &Profile,
) -> Result<Vec<Crate>> {
    let graph = workspace.graph()?;
    let features_of = |id: &PackageId| match build.library(solver, id) {
        Some(artifact) => artifact.features.clone(),
        None => node(&graph, id)
            .map(|node| node.features.iter().map(ToString::to_string).collect())
            .unwrap_or_default(),
    };
    let (solvers_features, online_judge) =
        (features_of(&solver.package.id), Some(profile.sets_online_judge()));
    let describe = |package: &Package, target: &Target, others: &[Crate]| -> Result<Crate> {
        let supply = if is_offered(package, profile) {
            Supply::Offered
        } else if target.is_proc_macro() {
            Supply::Barred("is a procedural macro, which cannot be bundled")
        } else if package.targets.iter().any(Target::is_custom_build) {
            Supply::Barred("has a build script, which a judge will not run")
        } else {
            let role =
                if others.is_empty() { Role::Solver } else { Role::Library(&solvers_features) };
            let conditions = Conditions { features: Some(&features_of(&package.id)), online_judge };
            Supply::Inlined(source::flatten(&target.src_path, role, conditions)?)
        };
        let is_taken = others.iter().skip(1).any(|other| other.name == target.name);
        let name = if is_taken {
            format!("{}_{}", target.name, others.len())
        } else {
            target.name.clone()
        };
        let built = build
            .library(solver, &package.id)
            .and_then(|artifact| artifact.filenames.first().cloned());
        let is_old_edition = target.edition.as_str() < "2024";
        Ok(Crate {
            package: package.clone(),
            name,
            is_old_edition,
            supply,
            externs: Vec::new(),
            built,
        })
    };

    let mut crates = vec![describe(&solver.package, &solver.target, &[])?];
    ensure!(
        matches!(crates[0].supply, Supply::Inlined(_)),
        "{} has a build script, which a judge will not run",
        solver.package.name
    );
    // A macro may name a crate for whoever calls it, so every word so far counts.
    let (mut words, mut read) = (HashSet::new(), 0);
    loop {
        for new in &crates[read..] {
            let Supply::Inlined(text) = &new.supply else { continue };
            words.extend(
                source::tokens(text)?
                    .iter()
                    .filter(|token| token.is_word)
                    .map(|token| token.text.to_owned()),
            );
        }
        read = crates.len();
        for index in 0..read {
            let Supply::Inlined(_) = crates[index].supply else { continue };
            crates[index].externs.clear();
            for (name, package) in dependencies(&graph, &crates[index].package, index == 0)? {
                let Some(target) = library(package).filter(|_| words.contains(&name)) else {
                    continue;
                };
                let known = crates.iter().skip(1).position(|other| other.package.id == package.id);
                if known.is_none() {
                    crates.push(describe(package, target, &crates)?);
                }
                let place = known.map_or(crates.len() - 1, |place| place + 1);
                crates[index].externs.push((name, place));
            }
        }
        if crates.len() == read {
            return Ok(crates);
        }
    }
}

fn node<'a>(graph: &'a Metadata, id: &PackageId) -> Option<&'a cargo_metadata::Node> {
    graph.resolve.as_ref()?.nodes.iter().find(|node| node.id == *id)
}

/// By the names that the code has for them. A binary also has its own package's library.
fn dependencies<'a>(
    graph: &'a Metadata,
    package: &Package,
    is_binary: bool,
) -> Result<Vec<(String, &'a Package)>> {
    let node = node(graph, &package.id)
        .with_context(|| format!("cargo does not know {}", package.name))?;
    let normal = node
        .deps
        .iter()
        .filter(|used| used.dep_kinds.iter().any(|use_| use_.kind == DependencyKind::Normal));
    let own = library(package)
        .filter(|_| is_binary)
        .map(|target| (target.name.clone(), &graph[&package.id]));
    Ok(normal.map(|used| (used.name.clone(), &graph[&used.pkg])).chain(own).collect())
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| {
        target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
    })
}

/// Whether the judge has this very crate, in a version that cargo would call compatible.
fn is_offered(package: &Package, profile: &Profile) -> bool {
    let Some(offered) = profile.crates.get(package.name.as_str()) else { return false };
    let (older, newer) = (offered.min(&package.version), offered.max(&package.version));
    package.source.as_ref().is_some_and(|source| source.is_crates_io())
        && VersionReq::parse(&older.to_string()).is_ok_and(|compatible| compatible.matches(newer))
}
