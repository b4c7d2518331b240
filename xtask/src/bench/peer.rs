//! The programs that ours are timed against. Their sources are in `xtask/peers/`.
//!
//! They are built apart from the workspace, so that nobody else has to fetch proconio or own a C++
//! compiler. A peer that cannot be built is skipped, and named.

use crate::build;
use crate::context::Context;
use crate::workspace::Workspace;
use anyhow::{Context as _, Result, bail};
use camino::Utf8PathBuf;
use sandbox::Executable;
use std::collections::HashMap;
use std::env::consts::EXE_EXTENSION;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peer {
    /// `wc -l`, for the cost of merely reading the input.
    Wc,
    /// A contestant's fast C++ reader, which checks nothing.
    UncheckedCpp,
    /// io-util's own method in C++, with no checks.
    VectorCpp,
    CppCin,
    Proconio,
    /// Rust's standard library, as it is commonly used.
    IdiomaticRust,
}

/// Each peer that has been needed so far, with its executable or with why it could not be built.
pub type Peers = HashMap<Peer, Result<Executable>>;

impl Peer {
    pub fn build(self, workspace: &Workspace, context: &Context) -> Result<Executable> {
        fs_err::create_dir_all(build_folder(workspace))?;
        match self {
            Self::Wc => {
                // There is nothing to build, but it may not be installed.
                run(Command::new("wc").arg(workspace.root.join("Cargo.toml")))?;
                Ok(Executable::new("wc").arg("-l"))
            }
            Self::UncheckedCpp => build_cpp(workspace, "unchecked"),
            Self::VectorCpp => build_cpp(workspace, "vector"),
            Self::CppCin => build_cpp(workspace, "cin"),
            Self::Proconio => build_rust(workspace, "proconio", "proconio = '0.6'", context),
            Self::IdiomaticRust => build_rust(workspace, "idiomatic", "", context),
        }
    }
}

fn source_folder(workspace: &Workspace) -> Utf8PathBuf {
    workspace.root.join("xtask/peers")
}

fn build_folder(workspace: &Workspace) -> Utf8PathBuf {
    workspace.target.join("peers")
}

fn build_cpp(workspace: &Workspace, name: &str) -> Result<Executable> {
    let source = source_folder(workspace).join(name).with_extension("cpp");
    let program = build_folder(workspace).join(name).with_extension(EXE_EXTENSION);
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-O2", "-march=native"]).arg(source).arg("-o").arg(&program);
    run(&mut compiler)?;
    Ok(Executable::new(program))
}

/// Makes a workspace of one package, whose manifest has the lines `dependencies`, and builds that.
fn build_rust(
    workspace: &Workspace,
    name: &str,
    dependencies: &str,
    context: &Context,
) -> Result<Executable> {
    let source = fs_err::read(source_folder(workspace).join(name).with_extension("rs"))?;
    let manifest = format!(
        "[workspace]\n[package]\nname = 'peer'\nedition = '2024'\n[dependencies]\n{dependencies}"
    );
    let folder = build_folder(workspace).join(name);
    fs_err::create_dir_all(folder.join("src"))?;
    fs_err::write(folder.join("src/main.rs"), source)?;
    fs_err::write(folder.join("Cargo.toml"), manifest)?;

    let apart = Workspace::around(&folder)?;
    let program = apart.program("peer", "peer")?;
    let build = build::build(&apart, [&program], context)?;
    // The build's own copy goes when the build is dropped.
    let kept = folder.join("peer").with_extension(EXE_EXTENSION);
    fs_err::copy(&build.executable(&program)?.program, &kept)?;
    Ok(Executable::new(kept))
}

/// Runs a command to its end. If it fails, the error is its first line that tells of an error.
fn run(command: &mut Command) -> Result<()> {
    log::debug!("running {command:?}");
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let first_error = stderr.lines().find(|line| line.contains("error"));
        bail!("{}", first_error.unwrap_or("it does not build"));
    }
    Ok(())
}
