//! Decides which programs may share one call of cargo, so that each comes out as it would alone.
//!
//! Each call reads every manifest again, so calls must be few. But cargo merges the features that
//! all the packages of a call ask for, and it puts two programs of one name in the same file. Neither
//! may happen, or a verdict would depend on which other problems were verified with it.

use crate::workspace::{BuildProfile, CargoProgram, Workspace};
use cargo_metadata::{Dependency, DependencyKind, Package, PackageId};
use sandbox::platform::MAX_PROGRAMS_PER_COMMAND;
use std::collections::HashMap;

struct Batch<'a> {
    key: BatchKey<'a>,
    programs: Vec<&'a CargoProgram>,
    /// The package to which each name belongs, for every binary and example of the batch's packages.
    /// Cargo would build all that have a name which is asked for.
    name_owners: HashMap<&'a str, &'a PackageId>,
}

/// All that decides how a program's libraries are built. Only programs with equal keys share a call.
#[derive(PartialEq)]
struct BatchKey<'a> {
    profile: BuildProfile,
    judge_flags: Option<Vec<String>>,
    dependencies: &'a [Dependency],
    /// Building an example turns on the features that dev-dependencies ask for, so examples and
    /// binaries are kept apart. This is `None` where there are no features to turn on.
    is_example: Option<bool>,
    /// This keeps a package with features of its own, or a program that requires some, by itself.
    own_features: Option<(&'a PackageId, &'a [String])>,
}

/// Divides `programs` into lists that one call each can build.
pub fn batches<'a>(
    workspace: &Workspace,
    programs: Vec<&'a CargoProgram>,
) -> Vec<Vec<&'a CargoProgram>> {
    let mut batches: Vec<Batch> = Vec::new();
    for program in programs {
        let key = BatchKey::of(workspace, program);
        match batches.iter_mut().find(|batch| batch.key == key && batch.has_room_for(program)) {
            Some(batch) => batch.add(program),
            None => {
                let mut batch = Batch { key, programs: Vec::new(), name_owners: HashMap::new() };
                batch.add(program);
                batches.push(batch);
            }
        }
    }
    batches.into_iter().map(|batch| batch.programs).collect()
}

impl<'a> Batch<'a> {
    fn has_room_for(&self, program: &CargoProgram) -> bool {
        let package = &program.package;
        let is_free = |name| self.name_owners.get(name).is_none_or(|owner| **owner == package.id);
        self.programs.len() < MAX_PROGRAMS_PER_COMMAND && program_names(package).all(is_free)
    }

    fn add(&mut self, program: &'a CargoProgram) {
        self.programs.push(program);
        for name in program_names(&program.package) {
            self.name_owners.insert(name, &program.package.id);
        }
    }
}

impl<'a> BatchKey<'a> {
    fn of(workspace: &Workspace, program: &'a CargoProgram) -> Self {
        let CargoProgram { package, target, profile, .. } = program;
        let has_own_features = !package.features.is_empty() || !target.required_features.is_empty();
        Self {
            profile: *profile,
            judge_flags: program.judge_flags(),
            dependencies: &package.dependencies,
            is_example: may_have_features(workspace, package).then(|| target.is_example()),
            own_features: has_own_features.then_some((&package.id, &target.required_features)),
        }
    }
}

/// The names of a package's binaries and examples.
fn program_names(package: &Package) -> impl Iterator<Item = &str> {
    let programs = package.targets.iter().filter(|target| target.is_bin() || target.is_example());
    programs.map(|target| target.name.as_str())
}

/// Whether anything that goes into a package's binaries may have a feature. Cargo has described
/// only the workspace's members, so any other dependency may.
fn may_have_features(workspace: &Workspace, package: &Package) -> bool {
    let mut seen = vec![&package.id];
    let mut pending = vec![package];
    while let Some(package) = pending.pop() {
        if !package.features.is_empty() {
            return true;
        }
        for dependency in &package.dependencies {
            if dependency.kind == DependencyKind::Development {
                continue;
            }
            let (Some(_), Some(member)) = (&dependency.path, workspace.member(&dependency.name))
            else {
                return true;
            };
            if !seen.contains(&&member.id) {
                seen.push(&member.id);
                pending.push(member);
            }
        }
    }
    false
}
