//! One optimised build for everything that a command will run.

use super::Workspace;
use anyhow::{Context, Result, anyhow, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Package, Target};
use std::collections::{BTreeSet, HashMap};
use std::env;
use std::io::{self, BufReader, IsTerminal};
use std::process::{Command, Stdio};

/// A binary or example target.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Program {
    profile: &'static str,
    pub name: String,
    pub source: Utf8PathBuf,
    package: String,
    kind_flag: &'static str,
}

impl Program {
    pub fn new(package: &Package, target: &Target) -> Self {
        let kind_flag = if target.is_example() { "--example" } else { "--bin" };
        let (name, source) = (target.name.clone(), target.src_path.clone());
        Self { profile: "release", name, source, package: package.name.to_string(), kind_flag }
    }

    pub fn into_jury(self) -> Self {
        Self { profile: "jury", ..self }
    }
}

/// What a build made. A broken crate's old binary stays on disk, so only cargo's word is taken.
#[derive(Default)]
pub struct Binaries {
    /// By the source file of the target, as are the errors.
    built: HashMap<Utf8PathBuf, Utf8PathBuf>,
    errors: HashMap<Utf8PathBuf, String>,
    library_errors: String,
    pub warnings: BTreeSet<String>,
}

impl Binaries {
    /// The executable, or the compiler's message.
    pub fn get(&self, program: &Program) -> Result<&Utf8Path, String> {
        self.built.get(&program.source).map(Utf8PathBuf::as_path).ok_or_else(|| {
            let message = self.errors.get(&program.source).unwrap_or(&self.library_errors);
            match message.trim_end() {
                "" => "cargo did not build it; its message is above".into(),
                message => message.into(),
            }
        })
    }

    /// The executable of a program without which a command cannot go on.
    pub fn require(&self, program: &Program) -> Result<&Utf8Path> {
        self.get(program).map_err(|message| anyhow!("{} does not compile\n{message}", program.name))
    }
}

pub fn build<'a>(
    workspace: &Workspace,
    programs: impl IntoIterator<Item = &'a Program>,
) -> Result<Binaries> {
    let programs: BTreeSet<_> = programs.into_iter().collect();
    let mut binaries = Binaries::default();
    let programs = Vec::from_iter(programs);
    for batch in programs
        .chunk_by(|a, b| a.profile == b.profile)
        .flat_map(|alike| alike.chunks(crate::platform::LONGEST_BATCH))
    {
        let mut cargo = cargo(&workspace.root);
        cargo.args([
            "build",
            "--profile",
            batch[0].profile,
            "--keep-going",
            "--message-format=json",
        ]);
        for program in batch {
            cargo.args(["-p", &program.package, program.kind_flag, &program.name]);
        }
        run(&mut cargo, &mut binaries)?;
    }
    Ok(binaries)
}

/// Cargo, showing its progress on a terminal only.
pub fn cargo(folder: &Utf8Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(folder)
        .stdin(Stdio::null())
        .args((!io::stderr().is_terminal()).then_some("--quiet"));
    cargo
}

fn run(cargo: &mut Command, binaries: &mut Binaries) -> Result<()> {
    let mut cargo = cargo.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
    let messages = BufReader::new(cargo.stdout.take().context("cargo has no output")?);
    let mut finished = false;
    for message in Message::parse_stream(messages) {
        match message? {
            Message::CompilerArtifact(artifact) => {
                binaries
                    .built
                    .extend(artifact.executable.map(|path| (artifact.target.src_path, path)));
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                let errors = match said.target.is_bin() || said.target.is_example() {
                    true => binaries.errors.entry(said.target.src_path).or_default(),
                    false => &mut binaries.library_errors,
                };
                // A library is built once for each profile.
                errors.extend(said.message.rendered.filter(|message| !errors.contains(message)));
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Warning => {
                binaries.warnings.extend(said.message.rendered);
            }
            Message::BuildFinished(_) => finished = true,
            _ => {}
        }
    }
    cargo.wait()?;
    ensure!(finished, "cargo could not start the build; its message is above");
    Ok(())
}
