//! Which libraries a solver needs, and whether they can go into one file.

use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::{DependencyKind, Package};

pub struct Library {
    pub name: String,
    /// Other names that manifests give it.
    pub aliases: Vec<String>,
    pub source: Utf8PathBuf,
}

pub fn libraries(workspace: &Workspace, solver: &Package) -> Result<Vec<Library>> {
    let (mut packages, mut aliases) = (vec![solver], Vec::new());
    let mut done = 0;
    while let Some(&package) = packages.get(done) {
        done += 1;
        let name = &package.name;
        ensure!(
            !package.targets.iter().any(|target| target.is_custom_build()),
            "{name} has a build script, which a judge will not run"
        );
        ensure!(
            !package.targets.iter().any(|target| target.is_proc_macro()),
            "{name} is a procedural macro, which cannot be bundled"
        );
        ensure!(
            package.features.get("default").is_none_or(Vec::is_empty),
            "{name} has default features, which a judge will not set"
        );
        for dependency in
            package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal && !d.optional)
        {
            let used = &dependency.name;
            let member = workspace
                .members
                .iter()
                .find(|member| member.manifest_path.parent() == dependency.path.as_deref());
            let member = member.with_context(|| {
                format!("{name} depends on {used}, which is not a library of this workspace")
            })?;
            ensure!(
                dependency.features.is_empty(),
                "{name} turns on features of {used}, which a judge will not set"
            );
            aliases.extend(
                dependency.rename.iter().map(|alias| (&member.id, alias.replace('-', "_"))),
            );
            if packages.iter().all(|known| known.id != member.id) {
                packages.push(member);
            }
        }
    }
    aliases.sort();
    aliases.dedup();

    let library = |package: &Package| {
        let target = package.targets.iter().find(|target| target.is_lib())?;
        let own = aliases.iter().filter(|(id, alias)| **id == package.id && *alias != target.name);
        let aliases = own.map(|(_, alias)| alias.clone()).collect();
        Some(Library { name: target.name.clone(), aliases, source: target.src_path.clone() })
    };
    Ok(packages.into_iter().filter_map(library).collect())
}
