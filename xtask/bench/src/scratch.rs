//! The temporary workspace in which xtask's own commands are timed.
//!
//! It has the user's root manifest and io-util, so that it builds as the user's own workspace does.

use crate::repository::{Repository, build, cargo};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::Executable;
use std::process::{Command, Stdio};
use toml_edit::{Array, DocumentMut};

pub struct ScratchWorkspace {
    folder: Utf8PathBuf,
    xtask: Executable,
}

impl ScratchWorkspace {
    /// Makes a workspace in `folder` with io-util, and no problem yet.
    pub fn create(users: &Repository, folder: Utf8PathBuf) -> Result<Self> {
        let scratch = Self { folder, xtask: users.xtask()? };
        scratch.write("Cargo.toml", root_manifest(users)?)?;
        scratch.copy_library(users, "io-util")?;
        Ok(scratch)
    }

    pub fn copy_library(&self, users: &Repository, name: &str) -> Result<()> {
        for file in files::files_below(&users.root.join("crates").join(name))? {
            self.write(file.strip_prefix(&users.root)?, fs_err::read(&file)?)?;
        }
        Ok(())
    }

    /// Adds a problem whose one case is of a + b. Its manifest ends with its dependency on io-util, and
    /// then `more_lines`.
    pub fn add_problem(&self, name: &str, source: &str, more_lines: &str) -> Result<()> {
        let mut manifest = package_table(name);
        manifest += "[package.metadata.problem]\ntime-limit-ms = 10000\nmemory-limit-mib = 256\n";
        manifest += "require-snapshots = false\n";
        manifest += "[dependencies]\nio-util.path = '../io-util'\n";
        self.write(format!("crates/{name}/Cargo.toml"), manifest + more_lines)?;
        self.write(format!("fixtures/{name}/sample.in"), "1 2\n")?;
        self.write(format!("fixtures/{name}/sample.ans"), "3\n")?;
        self.save(name, source)
    }

    pub fn save(&self, problem: &str, source: &str) -> Result<()> {
        self.write(format!("crates/{problem}/src/main.rs"), source)
    }

    pub fn release_build(&self, problem: &str) -> Result<Executable> {
        build(&mut self.cargo(&["build", "--release", "--package", problem]))
    }

    /// A command for xtask that does not go through `cargo run`.
    pub fn xtask(&self, arguments: &[&str]) -> Command {
        self.set_up(Command::new(&self.xtask.program), arguments)
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        self.set_up(cargo(&self.folder), arguments)
    }

    fn set_up(&self, mut command: Command, arguments: &[&str]) -> Command {
        let root = &self.folder;
        command.args(arguments).current_dir(root).stdin(Stdio::null());
        // The user may have one target folder for every workspace.
        command.env("CARGO_TARGET_DIR", root.join("target"));
        command
    }

    pub fn write(&self, path: impl AsRef<Utf8Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(path);
        fs_err::create_dir_all(path.with_file_name(""))?;
        Ok(fs_err::write(path, contents)?)
    }
}

/// The user's root manifest, with only our crates for its members.
fn root_manifest(users: &Repository) -> Result<String> {
    let text = fs_err::read_to_string(users.root.join("Cargo.toml"))?;
    let mut manifest: DocumentMut = text.parse()?;
    // Anything else, such as a `[patch]`, may name a path that is not here.
    manifest.retain(|key, _| matches!(key, "workspace" | "profile"));
    manifest["workspace"]["members"] = toml_edit::value(Array::from_iter(["crates/*"]));
    if let Some(workspace) = manifest["workspace"].as_table_like_mut() {
        workspace.remove("default-members");
    }
    Ok(manifest.to_string())
}

pub fn package_table(name: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2024'\n")
}
