//! The clone in which bench runs, and how its programs are built.
//!
//! The programs in `programs/` and `peers/` are built apart from the workspace. So they take no name
//! that a problem might want, and nobody else has to fetch proconio or own a C++ compiler.

use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Message, MetadataCommand};
use sandbox::Executable;
use std::env;
use std::process::Command;

pub struct Repository {
    pub root: Utf8PathBuf,
    /// Where the programs that are not the workspace's own are built.
    build_folder: Utf8PathBuf,
}

impl Repository {
    /// The workspace around the current folder.
    pub fn here() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let build_folder = metadata.target_directory.join("peers");
        fs_err::create_dir_all(&build_folder)?;
        Ok(Self { root: metadata.workspace_root, build_folder })
    }

    pub fn io_util(&self) -> Utf8PathBuf {
        self.root.join("crates/io-util")
    }

    /// xtask, as `cargo xtask` builds it.
    pub fn xtask(&self) -> Result<Executable> {
        build(cargo(&self.root).args(["build", "--package", "xtask"]))
    }

    /// A release build of one of the workspace's solvers.
    pub fn solver(&self, name: &str) -> Result<Executable> {
        build(cargo(&self.root).args(["build", "--release", "--package", name]))
    }

    /// A release build of one of the programs in `programs/`, which use io-util.
    pub fn program(&self, name: &str) -> Result<Executable> {
        let io_util = toml_edit::Value::from(self.io_util().as_str());
        self.build_apart("programs", name, &format!("io-util.path = {io_util}"))
    }

    /// A release build of a peer in Rust, whose manifest has the lines `dependencies`.
    pub fn rust_peer(&self, name: &str, dependencies: &str) -> Result<Executable> {
        self.build_apart("peers", name, dependencies)
    }

    pub fn cpp_peer(&self, name: &str) -> Result<Executable> {
        let source = self.root.join(format!("xtask/bench/peers/{name}.cpp"));
        let program = self.build_folder.join(name).with_extension(env::consts::EXE_EXTENSION);
        let mut compiler = Command::new("g++");
        compiler.args(["-std=c++17", "-O2", "-march=native"]).arg(source).arg("-o").arg(&program);
        stdout_of(&mut compiler)?;
        Ok(Executable::new(program))
    }

    /// Makes a workspace of one package for a source file of ours, and builds that.
    fn build_apart(&self, folder: &str, name: &str, dependencies: &str) -> Result<Executable> {
        let source = self.root.join(format!("xtask/bench/{folder}/{name}.rs"));
        let source = toml_edit::Value::from(source.as_str());
        let manifest = format!(
            "[workspace]\n\
             [package]\nname = 'bench-{name}'\nedition = '2024'\n\
             [[bin]]\nname = 'bench-{name}'\npath = {source}\n\
             [dependencies]\n{dependencies}\n"
        );
        let package = self.build_folder.join("packages").join(name);
        fs_err::create_dir_all(&package)?;
        fs_err::write(package.join("Cargo.toml"), manifest)?;
        // They share a target folder, so that each library is built once.
        let target = self.build_folder.join("target");
        build(cargo(&package).args(["build", "--release", "--target-dir", target.as_str()]))
    }
}

pub fn cargo(folder: &Utf8Path) -> Command {
    let mut cargo = Command::new(env::var("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// Runs a `cargo build` of one program, and returns the executable that its messages name.
pub fn build(cargo: &mut Command) -> Result<Executable> {
    let messages = stdout_of(cargo.arg("--message-format=json-render-diagnostics"))?;
    for message in Message::parse_stream(&messages[..]) {
        if let Message::CompilerArtifact(artifact) = message?
            && let Some(executable) = artifact.executable
        {
            return Ok(Executable::new(executable));
        }
    }
    bail!("{cargo:?} built no program")
}

/// Runs a command to its end. If it fails, the error is its first line that tells of an error.
pub fn stdout_of(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let first_error = stderr.lines().find(|line| line.contains("error"));
        bail!("{}", first_error.unwrap_or("it does not build"));
    }
    Ok(output.stdout)
}
