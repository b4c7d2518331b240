//! The temporary workspace in which bundling is timed.
//!
//! It has the user's root manifest and io-util, so that it builds as the user's own workspace does.

use super::sources::{self, LARGE_LIBRARY, Libraries, Solver};
use crate::repository::{Repository, cargo};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::Executable;
use std::process::{Command, Stdio};
use toml_edit::{Array, DocumentMut};

pub struct ScratchWorkspace {
    folder: Utf8PathBuf,
    libraries: Libraries,
    xtask: Executable,
}

impl ScratchWorkspace {
    /// Makes a workspace in `folder` with `libraries`, and no problem yet.
    pub fn create(users: &Repository, libraries: Libraries, folder: Utf8PathBuf) -> Result<Self> {
        let scratch = Self { folder, libraries, xtask: users.xtask()? };
        scratch.write("Cargo.toml", root_manifest(users)?)?;

        let io_util = &users.io_util();
        for file in files::files_below(io_util)? {
            let copy = Utf8Path::new("crates/io-util").join(file.strip_prefix(io_util)?);
            scratch.write(copy, fs_err::read(&file)?)?;
        }

        if libraries == Libraries::IoUtilAndLarge {
            let home = Utf8Path::new("crates").join(LARGE_LIBRARY);
            scratch.write(home.join("Cargo.toml"), package_table(LARGE_LIBRARY))?;
            for (name, text) in sources::large_library_files() {
                scratch.write(home.join("src").join(name), text)?;
            }
        }
        Ok(scratch)
    }

    /// Adds a problem whose one case the solver passes.
    pub fn add_problem(&self, name: &str, solver: &Solver) -> Result<()> {
        let mut manifest = package_table(name);
        manifest += "[package.metadata.problem]\ntime-limit-ms = 10000\nmemory-limit-mib = 256\n";
        manifest += "require-snapshots = false\n";
        manifest += "[dependencies]\nio-util.path = '../io-util'\n";
        if self.libraries == Libraries::IoUtilAndLarge {
            manifest += &format!("{LARGE_LIBRARY}.path = '../{LARGE_LIBRARY}'\n");
        }
        self.write(format!("crates/{name}/Cargo.toml"), manifest)?;
        self.write(format!("fixtures/{name}/sample.in"), "1 2\n")?;
        self.write(format!("fixtures/{name}/sample.ans"), "3\n")?;
        self.save(name, solver)
    }

    pub fn save(&self, problem: &str, solver: &Solver) -> Result<()> {
        self.write(format!("crates/{problem}/src/main.rs"), solver.source())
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

    fn write(&self, path: impl AsRef<Utf8Path>, contents: impl AsRef<[u8]>) -> Result<()> {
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

fn package_table(name: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2024'\n")
}
