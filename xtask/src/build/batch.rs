//! Which programs one call of cargo may build, so that each comes out as it would alone.
//!
//! Cargo merges the features that all the packages of a call ask for, and puts programs of one name
//! in one place. But each call reads every manifest again, so calls must be few.

use crate::platform;
use crate::workspace::{Profile, Unit, Workspace};
use cargo_metadata::{Dependency, DependencyKind, Package, PackageId};
use std::collections::HashMap;

struct Batch<'a> {
    wishes: Wishes<'a>,
    programs: Vec<&'a Unit>,
    /// Whose each name is, among the binaries and examples of all its packages.
    owners: HashMap<&'a str, &'a PackageId>,
}

/// All that decides which features a program's libraries get.
#[derive(PartialEq)]
struct Wishes<'a> {
    profile: Profile,
    dependencies: &'a [Dependency],
    /// Building an example turns on the features that dev-dependencies ask for.
    is_example: Option<bool>,
    /// A package with features of its own shares with none, nor a program that requires some.
    alone: Option<(&'a PackageId, &'a [String])>,
}

pub fn batches<'a>(workspace: &Workspace, programs: Vec<&'a Unit>) -> Vec<Vec<&'a Unit>> {
    let mut batches: Vec<Batch> = Vec::new();
    for program in programs {
        let (package, target) = (&*program.package, &program.target);
        let has_features = !package.features.is_empty() || !target.required_features.is_empty();
        let wishes = Wishes {
            profile: program.profile,
            dependencies: &package.dependencies,
            is_example: (!is_featureless(workspace, package)).then(|| target.is_example()),
            alone: has_features.then_some((&package.id, &target.required_features)),
        };
        let runnable =
            package.targets.iter().filter(|target| target.is_bin() || target.is_example());
        let names: Vec<_> = runnable.map(|target| (target.name.as_str(), &package.id)).collect();
        let fits = |batch: &Batch| {
            batch.wishes == wishes
                && batch.programs.len() < platform::LONGEST_BATCH
                && names
                    .iter()
                    .all(|(name, id)| batch.owners.get(name).is_none_or(|owner| owner == id))
        };
        let index = batches.iter().position(fits).unwrap_or(batches.len());
        if index == batches.len() {
            batches.push(Batch { wishes, programs: Vec::new(), owners: HashMap::new() });
        }
        batches[index].programs.push(program);
        batches[index].owners.extend(names);
    }
    batches.into_iter().map(|batch| batch.programs).collect()
}

/// Whether it is certain that nothing which goes into the package's binaries has a feature.
fn is_featureless(workspace: &Workspace, package: &Package) -> bool {
    let mut packages = vec![package];
    for index in 0.. {
        let Some(&package) = packages.get(index) else { break };
        for used in
            package.dependencies.iter().filter(|used| used.kind != DependencyKind::Development)
        {
            match workspace
                .members
                .iter()
                .find(|member| used.path.is_some() && member.name == used.name)
            {
                Some(member) if packages.iter().any(|known| known.id == member.id) => {}
                Some(member) => packages.push(member),
                None => return false,
            }
        }
    }
    packages.iter().all(|package| package.features.is_empty())
}
