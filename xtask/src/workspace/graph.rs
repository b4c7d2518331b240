//! The resolved dependencies of a workspace, and the compiler for which they were resolved.
//!
//! Resolving is slow, and may need the network. So only the bundler asks for it, and a workspace
//! keeps the answer.

use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, Metadata, MetadataCommand};
use std::collections::HashSet;
use std::process::Command;

/// Every dependency that this machine would build.
#[derive(Debug)]
pub struct DependencyGraph {
    pub metadata: Metadata,
    pub compiler: Compiler,
}

/// The compiler that cargo uses in a workspace.
#[derive(Debug)]
pub struct Compiler {
    /// All that `rustc -vV` prints, which tells any two compilers apart.
    pub description: String,
    pub release: Version,
    /// The platform that it runs on, such as `x86_64-unknown-linux-gnu`.
    pub host: String,
}

impl DependencyGraph {
    /// Resolves the dependencies of the workspace at `root`.
    pub(super) fn resolve(root: &Utf8Path) -> Result<Self> {
        let compiler = Compiler::used_in(root)?;
        let options = ["--filter-platform".to_owned(), compiler.host.clone()];
        log::debug!("running cargo metadata {options:?}");
        let metadata = MetadataCommand::new().current_dir(root).other_options(options).exec();
        Ok(Self { metadata: metadata.context("cannot resolve the dependencies")?, compiler })
    }

    /// Whether it has the package of each of these artifacts.
    pub fn knows_all(&self, artifacts: &[Artifact]) -> bool {
        let ids: HashSet<_> = self.metadata.packages.iter().map(|package| &package.id).collect();
        artifacts.iter().all(|artifact| ids.contains(&artifact.package_id))
    }
}

impl Compiler {
    /// The folder matters, because rustup chooses a toolchain by it.
    fn used_in(folder: &Utf8Path) -> Result<Self> {
        let mut command = Command::new(rustc());
        command.arg("-vV").current_dir(folder);
        log::debug!("running {command:?}");
        let output = command.output().context("cannot run rustc")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`rustc -vV` failed: {}", complaint.trim_end());
        Self::from_description(&String::from_utf8_lossy(&output.stdout))
    }

    fn from_description(description: &str) -> Result<Self> {
        let value_after = |label: &str| {
            let value = description.lines().find_map(|line| line.strip_prefix(label));
            value.with_context(|| format!("`rustc -vV` prints no {label:?}"))
        };
        Ok(Self {
            description: description.to_owned(),
            release: value_after("release: ")?.parse().context("cannot read rustc's release")?,
            host: value_after("host: ")?.to_owned(),
        })
    }
}

/// The compiler that cargo uses.
pub fn rustc() -> String {
    std::env::var("RUSTC").unwrap_or("rustc".into())
}

#[cfg(test)]
mod tests {
    use super::Compiler;

    #[test]
    fn the_release_and_the_host_are_read_from_the_description() {
        let description =
            "rustc 1.90.0-nightly\nhost: x86_64-pc-windows-gnu\nrelease: 1.90.0-nightly\n";
        let compiler = Compiler::from_description(description).unwrap();
        assert_eq!(compiler.release.minor, 90);
        assert_eq!(compiler.host, "x86_64-pc-windows-gnu");
    }
}
