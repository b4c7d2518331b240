//! Looks up what cargo has said about a package: its dependencies, its features and its files.

use crate::judge_profile::{JudgeProfile, OfferedVersion};
use crate::request::BundleRequest;
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Artifact, BuildScript, DependencyKind, Node, Package, Target};
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;

/// A package that another can name.
#[derive(Clone, Copy)]
pub struct Edge<'a> {
    /// What the depending crate calls it. A manifest may choose any name.
    pub name: &'a str,
    pub package: &'a Package,
    pub library: &'a Target,
}

/// A package's `[dependencies]`.
pub fn dependencies<'a>(request: &BundleRequest<'a>, package: &Package) -> Result<Vec<Edge<'a>>> {
    let node =
        node(request, package).with_context(|| format!("cargo does not know {}", package.name))?;
    let mut edges = Vec::new();
    for dependency in &node.deps {
        let package = &request.graph[&dependency.pkg];
        let is_normal = dependency.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
        if is_normal && let Some(library) = library_target(package) {
            edges.push(Edge { name: &dependency.name, package, library });
        }
    }
    Ok(edges)
}

/// A binary may use its package's dependencies, and also that package's own library.
pub fn solver_dependencies<'a>(request: &BundleRequest<'a>) -> Result<Vec<Edge<'a>>> {
    let package = &request.graph[&request.package.id];
    let mut edges = dependencies(request, package)?;
    if let Some(library) = library_target(package) {
        edges.push(Edge { name: &library.name, package, library });
    }
    Ok(edges)
}

/// The features with which a package went into the solver. The graph is only the second choice,
/// because it also lists the features that other members of the workspace turn on.
pub fn features(request: &BundleRequest, package: &Package) -> Vec<String> {
    if let Some(artifact) = artifact(request, package) {
        return artifact.features.clone();
    }
    match node(request, package) {
        Some(node) => node.features.iter().map(ToString::to_string).collect(),
        None => Vec::new(),
    }
}

/// A package's library as it was linked into the solver, or its binary if it has no library.
///
/// Cargo builds a library a second time if a build script or a procedural macro uses it, with
/// other features and without optimisation. The optimised one is the solver's.
pub fn artifact<'a>(request: &BundleRequest<'a>, package: &Package) -> Option<&'a Artifact> {
    let candidates = request
        .artifacts
        .iter()
        .filter(|artifact| artifact.package_id == package.id && !artifact.target.is_custom_build());
    candidates.max_by_key(|artifact| {
        let is_library = artifact.executable.is_none();
        let is_optimised = artifact.profile.opt_level != "0";
        (is_library, is_optimised)
    })
}

/// The flags that link a macro crate's dependencies. Of two builds of one, they take the one that
/// [`artifact`] passes over.
pub fn flags_to_link_into_macros(
    request: &BundleRequest,
    package: &Package,
) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    for edge in dependencies(request, package)? {
        let builds = request.artifacts.iter().filter(|artifact| {
            artifact.package_id == edge.package.id && artifact.target.kind == edge.library.kind
        });
        if let Some(built) = builds.min_by_key(|artifact| artifact.profile.opt_level != "0") {
            flags
                .extend(linkable_files(built).map(|file| format!("--extern={}={file}", edge.name)));
        }
    }
    Ok(flags)
}

/// The files of a compiled library that rustc must be given. Cargo may keep the code in the `.rlib`,
/// and what the compiler has to know about it only in the `.rmeta`.
pub fn linkable_files(artifact: &Artifact) -> impl Iterator<Item = &Utf8PathBuf> {
    let is_linkable =
        |file: &&Utf8PathBuf| matches!(file.extension(), Some("rlib" | "rmeta" | DLL_EXTENSION));
    artifact.filenames.iter().filter(is_linkable)
}

/// The flags by which rustc finds the dependencies of the crates that it links. Cargo may give each
/// of them a folder of its own.
pub fn search_flags(request: &BundleRequest) -> BTreeSet<String> {
    let files = request.artifacts.iter().flat_map(linkable_files);
    files.filter_map(|file| file.parent()).map(|folder| format!("-Ldependency={folder}")).collect()
}

/// What a package's build script said, if it has one.
pub fn build_script<'a>(request: &BundleRequest<'a>, package: &Package) -> Option<&'a BuildScript> {
    request.build_scripts.iter().find(|script| script.package_id == package.id)
}

/// The version that the judge has of this very crate from crates.io. A namesake from a path or from
/// git is another crate.
pub fn judge_version<'a>(
    profile: &'a JudgeProfile,
    package: &Package,
) -> Option<&'a OfferedVersion> {
    if !package.source.as_ref()?.is_crates_io() {
        return None;
    }
    profile.crates.get(package.name.as_str())
}

/// Whether the judge has the package in a version that cargo would call compatible.
pub fn is_provided(profile: &JudgeProfile, package: &Package) -> bool {
    judge_version(profile, package)
        .is_some_and(|offered| are_compatible(&offered.lowest, &package.version))
}

pub fn are_compatible(first: &Version, second: &Version) -> bool {
    let older = first.min(second);
    let newer = first.max(second);
    VersionReq::parse(&older.to_string())
        .is_ok_and(|compatible_with_older| compatible_with_older.matches(newer))
}

fn node<'a>(request: &BundleRequest<'a>, package: &Package) -> Option<&'a Node> {
    let resolve = request.graph.resolve.as_ref()?;
    resolve.nodes.iter().find(|node| node.id == package.id)
}

pub fn library_target(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| {
        target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
    })
}
