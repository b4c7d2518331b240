//! The programs that we are timed against. Their sources are in `xtask/peers/`.

use crate::build;
use crate::caller::Caller;
use crate::model::Executable;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_EXTENSION;
use std::process::Command;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Peer {
    /// The cost of merely reading.
    Wc,
    Unchecked,
    Vector,
    Cin,
    Proconio,
    Idiomatic,
}

impl Peer {
    pub fn label(self) -> &'static str {
        match self {
            Self::Wc => "wc -l",
            Self::Unchecked => "unchecked C++",
            Self::Vector => "unchecked AVX2 C++",
            Self::Cin => "C++ cin",
            Self::Proconio => "proconio",
            Self::Idiomatic => "idiomatic Rust",
        }
    }

    /// Builds it apart from the workspace.
    pub fn build(self, workspace: &Workspace, caller: &Caller) -> Result<Executable> {
        let (sources, folder) =
            (workspace.root.join("xtask/peers"), workspace.target.join("peers"));
        fs_err::create_dir_all(&folder)?;
        let cpp = |name: &str| {
            let (source, program) = (
                sources.join(name).with_extension("cpp"),
                folder.join(name).with_extension(EXE_EXTENSION),
            );
            run(Command::new("g++").args([
                "-std=c++17",
                "-O2",
                "-march=native",
                source.as_str(),
                "-o",
                program.as_str(),
            ]))?;
            Ok(Executable(vec![program.into()]))
        };
        let rust = |name: &str, dependencies: &str| {
            let package = folder.join(name);
            fs_err::create_dir_all(package.join("src"))?;
            fs_err::write(
                package.join("src/main.rs"),
                fs_err::read(sources.join(name).with_extension("rs"))?,
            )?;
            let manifest = format!(
                "[workspace]\n[package]\nname = 'peer'\nedition = '2024'\n[dependencies]\n{dependencies}"
            );
            fs_err::write(package.join("Cargo.toml"), manifest)?;
            let apart = Workspace::around(&package)?;
            let (source, program) = (
                apart.program("peer", "peer")?,
                package.join("peer").with_extension(EXE_EXTENSION),
            );
            fs_err::copy(
                &build::build(&apart, [&source], caller)?.executable(&source)?.0[0],
                &program,
            )?;
            Ok(Executable(vec![program.into()]))
        };
        match self {
            Self::Wc => run(Command::new("wc").arg(sources.join("cin.cpp")))
                .map(|()| Executable(vec!["wc".into()])),
            Self::Unchecked => cpp("unchecked"),
            Self::Vector => cpp("vector"),
            Self::Cin => cpp("cin"),
            Self::Proconio => rust("proconio", "proconio = '0.6'"),
            Self::Idiomatic => rust("idiomatic", ""),
        }
    }
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{}",
        message.lines().find(|line| line.contains("error")).unwrap_or("it does not build")
    );
    Ok(())
}
