//! Compares the crates that a judge offers with the copies of them that the solver was built with.

use super::cargo_facts::{self, are_compatible, is_provided, judge_version};
use super::{Library, Supply};
use crate::request::BundleRequest;
use anyhow::Result;
use cargo_metadata::Package;
use cargo_metadata::semver::Version;
use std::collections::{BTreeSet, HashSet};

/// A crate from crates.io that the judge has too, in another version.
#[derive(Clone, Debug, PartialEq)]
pub struct OtherVersion {
    /// The name of its package.
    pub name: String,
    /// The package in whose manifest it stands.
    pub user: String,
    pub our_version: Version,
    pub judge_version: Version,
    /// Whether the two are compatible. Then the bundle uses the judge's, and otherwise holds ours.
    pub is_compatible: bool,
    /// Another package of the workspace's lock file that needs a later version than the judge's. A
    /// lock file holds only one of two compatible versions, so `user` then cannot have the judge's.
    pub ruled_out_by: Option<String>,
}

/// The features that are on in our copy of one of the judge's crates, and off in the judge's.
#[derive(Clone, Debug, PartialEq)]
pub struct MissingFeatures {
    pub package: String,
    pub features: Vec<String>,
}

/// Looks at the manifests that the user can edit: the solver's, and those of its local libraries.
pub fn other_versions(request: &BundleRequest) -> Result<Vec<OtherVersion>> {
    let mut others = Vec::new();
    let mut seen = HashSet::new();
    let mut users = vec![request.package];
    while let Some(user) = users.pop() {
        for edge in cargo_facts::dependencies(request, user)? {
            let package = edge.package;
            if !seen.insert(&package.id) {
                continue;
            }
            if package.source.is_none() {
                users.push(package);
            } else if let Some(offered) = judge_version(request.profile, package)
                && offered.is_exact
                && offered.lowest != package.version
            {
                let judge_version = offered.lowest.clone();
                others.push(OtherVersion {
                    name: package.name.to_string(),
                    user: user.name.to_string(),
                    our_version: package.version.clone(),
                    is_compatible: is_provided(request.profile, package),
                    ruled_out_by: package_ruling_out(request, user, &package.name, &judge_version),
                    judge_version,
                });
            }
        }
    }
    Ok(others)
}

/// A package other than `user` that shares the crate `name` with it, and cannot take this version.
fn package_ruling_out(
    request: &BundleRequest,
    user: &Package,
    name: &str,
    version: &Version,
) -> Option<String> {
    let graph = request.graph;
    let is_shared =
        |package: &&Package| package.name == name && are_compatible(&package.version, version);
    let shared = graph.packages.iter().find(is_shared)?;
    for node in &graph.resolve.as_ref()?.nodes {
        let other = &graph[&node.id];
        if other.id == user.id || !node.dependencies.contains(&shared.id) {
            continue;
        }
        for dependency in other.dependencies.iter().filter(|dependency| dependency.name == name) {
            if dependency.req.matches(&shared.version) && !dependency.req.matches(version) {
                return Some(other.name.to_string());
            }
        }
    }
    None
}

/// Looks at those of a solver's libraries that the judge provides.
pub fn missing_features(request: &BundleRequest, libraries: &[Library]) -> Vec<MissingFeatures> {
    let mut missing = Vec::new();
    for library in libraries {
        let Supply::ProvidedByJudge(id) = &library.supply else { continue };
        let package = &request.graph[id];
        let on_judge = features_on_judge(request, package);
        let mut features = cargo_facts::features(request, package);
        features.retain(|feature| !on_judge.contains(feature.as_str()));
        if !features.is_empty() {
            missing.push(MissingFeatures { package: package.name.to_string(), features });
        }
    }
    missing
}

/// The default features, those that the profile lists, and all that these turn on.
fn features_on_judge<'a>(request: &BundleRequest<'a>, package: &'a Package) -> BTreeSet<&'a str> {
    let mut unread = vec!["default"];
    if let Some(listed) = request.profile.features.get(package.name.as_str()) {
        unread.extend(listed.iter().map(String::as_str));
    }
    let mut features = BTreeSet::new();
    while let Some(entry) = unread.pop() {
        // `serde/std` also turns on the feature `serde`, if there is one.
        let feature = entry.split_once('/').map_or(entry, |(dependency, _)| dependency);
        if features.insert(feature) {
            unread.extend(package.features.get(feature).into_iter().flatten().map(String::as_str));
        }
    }
    features
}
