//! The `Cargo.toml` of a cargo-compete package: its binaries, its edition and its dependencies.

use crate::disk;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) const FILE: &str = "Cargo.toml";

/// Dependencies by their names. Each is a version, or a table.
pub(super) type Dependencies = BTreeMap<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Manifest {
    #[serde(skip)]
    pub folder: Utf8PathBuf,
    /// The root of its workspace, which is mostly its own folder.
    #[serde(skip)]
    pub workspace_folder: Utf8PathBuf,
    pub package: Package,
    pub lib: Target,
    bin: Vec<Target>,
    example: Vec<Target>,
    pub dependencies: Dependencies,
    pub dev_dependencies: Dependencies,
    workspace: Option<Workspace>,
    /// The replacements for each registry's crates.
    patch: BTreeMap<String, Dependencies>,
    #[serde(flatten)]
    pub other_tables: BTreeMap<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Package {
    pub name: String,
    /// A text, or `{ workspace = true }`.
    edition: Value,
    pub metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Metadata {
    pub cargo_compete: Option<Problems>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Problems {
    bin: BTreeMap<String, ProblemEntry>,
    example: BTreeMap<String, ProblemEntry>,
}

/// Its key is the binary's name. In older manifests the key is the alias, and `name` is given.
#[derive(Deserialize)]
struct ProblemEntry {
    name: Option<String>,
    alias: Option<String>,
    /// A URL, or a table that has a `url`.
    problem: Value,
}

#[derive(Default, Deserialize)]
pub(super) struct Target {
    pub name: Option<String>,
    pub path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Workspace {
    package: Package,
    dependencies: Dependencies,
}

/// One dependency, with the keys in the order in which they are usually written.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, expecting = "a version or a table")]
pub(super) struct Dependency {
    pub version: Option<String>,
    pub path: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    features: Vec<String>,
    #[serde(flatten)]
    other_keys: BTreeMap<String, Value>,
}

/// A binary that is meant for a problem.
pub(super) struct Binary {
    pub name: String,
    /// What the problem is called in its contest, such as `a`.
    pub alias: String,
    pub url: String,
    /// Its main file, which may not exist.
    pub source: Utf8PathBuf,
}

impl Manifest {
    pub(super) fn read(folder: &Utf8Path) -> Result<Self> {
        let path = folder.join(FILE);
        let text = disk::read_settings(&path)?;
        let manifest: Self = toml_edit::de::from_str(&text).context(format!("in {path}"))?;
        Ok(Self { folder: folder.to_owned(), workspace_folder: folder.to_owned(), ..manifest })
    }

    /// Reads it with the `[workspace]` and the `[patch]` of the workspace that it is in.
    pub(super) fn read_in_workspace(folder: &Utf8Path) -> Result<Self> {
        let manifest = Self::read(folder)?;
        for above in folder.ancestors() {
            if disk::is_file(&above.join(FILE))?
                && let Self { workspace: workspace @ Some(_), patch, .. } = Self::read(above)?
            {
                return Ok(Self {
                    workspace_folder: above.to_owned(),
                    workspace,
                    patch,
                    ..manifest
                });
            }
        }
        Ok(manifest)
    }

    pub(super) fn edition(&self) -> &str {
        let edition = match &self.workspace {
            Some(workspace) if self.package.edition.is_object() => &workspace.package.edition,
            _ => &self.package.edition,
        };
        edition.as_str().unwrap_or("2015")
    }

    pub(super) fn binaries(&self) -> Result<Vec<Binary>> {
        let Some(problems) = &self.package.metadata.cargo_compete else { return Ok(Vec::new()) };
        let mut binaries = Vec::new();
        for (entries, targets, usual_folder) in
            [(&problems.bin, &self.bin, "src/bin"), (&problems.example, &self.example, "examples")]
        {
            for (key, entry) in entries {
                let name = entry.name.as_ref().unwrap_or(key);
                let target = targets.iter().find(|target| target.name.as_ref() == Some(name));
                let path = match target.and_then(|target| target.path.clone()) {
                    Some(path) => path,
                    None if *name == self.package.name => "src/main.rs".to_owned(),
                    None if disk::is_folder(&self.folder.join(usual_folder).join(name))? => {
                        format!("{usual_folder}/{name}/main.rs")
                    }
                    None => format!("{usual_folder}/{name}.rs"),
                };
                let url = entry.problem.as_str().or(entry.problem["url"].as_str());
                binaries.push(Binary {
                    name: name.clone(),
                    alias: entry.alias.as_ref().unwrap_or(key).clone(),
                    url: url.unwrap_or_default().to_owned(),
                    source: files::normalize(&self.folder.join(path)),
                });
            }
        }
        Ok(binaries)
    }

    /// A dependency as a crate elsewhere must write it: with what it inherits, from the source that a
    /// patch gives it, and with an absolute path.
    pub(super) fn spell_out(&self, name: &str, entry: &Value) -> Result<Dependency> {
        let mut dependency = Dependency::read(entry, &self.folder)?;
        // The feature that would turn it on does not come along.
        dependency.other_keys.remove("optional");
        if dependency.other_keys.contains_key("workspace") {
            let inherited = self.workspace.as_ref().and_then(|it| it.dependencies.get(name));
            let inherited = inherited.context("its workspace does not have it")?;
            let own_features = dependency.features;
            dependency = Dependency::read(inherited, &self.workspace_folder)?;
            dependency.features.extend(own_features);
        }
        if let Some(patch) = self.patch.get("crates-io").and_then(|patches| patches.get(name)) {
            let patch = Dependency::read(patch, &self.workspace_folder)?;
            dependency.path = patch.path;
            dependency.other_keys.extend(patch.other_keys);
        }
        Ok(dependency)
    }
}

impl Dependency {
    /// Reads an entry of the manifest in `folder`.
    fn read(entry: &Value, folder: &Utf8Path) -> Result<Self> {
        if let Some(version) = entry.as_str() {
            return Ok(Self { version: Some(version.to_owned()), ..Self::default() });
        }
        let mut dependency = Self::deserialize(entry)?;
        if let Some(path) = &mut dependency.path {
            *path = files::normalize(&folder.join(&path)).into_string();
        }
        Ok(dependency)
    }
}
