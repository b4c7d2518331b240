//! The packages in `Cargo.lock`.
//!
//! Cargo keeps that file in order, and reports one that is damaged. So here a file that is missing or
//! cannot be read simply has no packages.

use camino::Utf8Path;
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap};

#[derive(Debug, Default)]
pub struct LockFile {
    /// A dependency may be there in several versions.
    by_name: HashMap<String, Vec<LockedPackage>>,
}

#[derive(Debug, Deserialize)]
struct LockedPackage {
    name: String,
    version: String,
    /// Its registry, or its git repository and commit. A package on this disk has none.
    source: Option<String>,
    /// Each is a name, which is followed by a version if it has to be.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl LockFile {
    pub fn read(root: &Utf8Path) -> Self {
        #[derive(Default, Deserialize)]
        struct Contents {
            package: Vec<LockedPackage>,
        }

        let text = fs_err::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
        let contents: Contents = toml_edit::de::from_str(&text).unwrap_or_default();
        let mut lock_file = LockFile::default();
        for package in contents.package {
            lock_file.by_name.entry(package.name.clone()).or_default().push(package);
        }
        lock_file
    }

    /// Whether a package from a registry or from git has this name.
    pub fn has_foreign_package(&self, name: &str) -> bool {
        self.versions_of(name).any(|package| package.source.is_some())
    }

    /// A digest of the exact versions of all that a package takes from registries and from git.
    pub fn digest_of_dependencies(&self, name: &str) -> u64 {
        let mut seen = BTreeSet::from([name]);
        let mut unread = vec![name];
        let mut digest: u64 = 0;
        while let Some(dependency) = unread.pop() {
            for package in self.versions_of(dependency) {
                if let Some(source) = &package.source {
                    let id = format!("{} {} {source}", package.name, package.version);
                    digest = digest.wrapping_add(bytewise::digest_bytes(id.as_bytes()));
                }
                let dependencies = package.dependencies.iter().map(String::as_str);
                unread.extend(dependencies.filter(|dependency| seen.insert(dependency)));
            }
        }
        digest
    }

    /// The packages that an entry such as `syn` or `syn 2.0.1` means.
    fn versions_of(&self, dependency: &str) -> impl Iterator<Item = &LockedPackage> {
        let mut words = dependency.split(' ');
        let versions = self.by_name.get(words.next().unwrap_or_default());
        let wanted = words.next();
        let is_wanted =
            move |package: &&LockedPackage| wanted.is_none_or(|it| it == package.version);
        versions.into_iter().flatten().filter(is_wanted)
    }
}
