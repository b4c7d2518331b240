//! Compiles a bundle as a judge does: plain rustc, far from the workspace.

use super::crates::{Crate, Supply};
use super::profile::Profile;
use crate::model::{End, Executable, Limits};
use crate::sandbox::{Cancel, Sandbox};
use crate::{platform, workspace};
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;

/// Equal programs must give equal files, whatever else their sources held.
const OPTIMISED: [&str; 4] =
    ["-O", "-Ccodegen-units=1", "-Cstrip=symbols", "-Csymbol-mangling-version=v0"];

/// Every function that `main` can reach, with its lines.
const TRACED: [&str; 5] = [
    "--emit=llvm-ir",
    "-Cdebuginfo=line-tables-only",
    "-Cdebug-assertions=off",
    "-Cno-prepopulate-passes",
    "-Copt-level=0",
];

#[derive(Clone)]
pub struct Rustc(Executable);

/// The sandbox holds the file.
pub struct Binary {
    pub executable: Executable,
    pub bytes: Vec<u8>,
    _sandbox: Sandbox,
}

pub struct Errors(pub Vec<Diagnostic>);

impl Errors {
    pub fn rendered(&self) -> String {
        self.0.iter().filter_map(|error| error.rendered.as_deref()).collect()
    }
}

impl Rustc {
    pub fn new(profile: &Profile, crates: &[Crate]) -> Self {
        let rustc = Executable(vec![workspace::rustc()]).with([
            "bundle.rs",
            "--error-format=json",
            "-Awarnings",
        ]);
        Self(rustc.with(&profile.flags)).linking(crates, |supply| matches!(supply, Supply::Offered))
    }

    /// For a text that is not pruned, and may name what the judge does not have.
    pub fn with_barred(&self, crates: &[Crate]) -> Self {
        self.linking(crates, |supply| matches!(supply, Supply::Barred(_)))
    }

    fn linking(&self, crates: &[Crate], wanted: fn(&Supply) -> bool) -> Self {
        let built = crates
            .iter()
            .filter(|each| wanted(&each.supply))
            .filter_map(|each| Some((&each.name, each.built.as_ref()?)));
        let flags = built.flat_map(|(name, file)| {
            [format!("--extern={name}={file}"), format!("-Ldependency={}", file.with_file_name(""))]
        });
        Self(self.0.with(flags))
    }

    pub fn compile(
        &self,
        source: &str,
        edition: &str,
        cancel: &Cancel,
    ) -> Result<Result<Binary, Errors>> {
        let flags = [&OPTIMISED[..], platform::STACK_FLAGS, platform::REPRODUCIBLE_FLAGS].concat();
        let (sandbox, file) = match self.run(source, edition, &flags, cancel)? {
            Ok((sandbox, source)) => (sandbox, source.with_extension(EXE_EXTENSION)),
            Err(errors) => return Ok(Err(errors)),
        };
        Ok(Ok(Binary {
            bytes: fs_err::read(&file)?,
            executable: Executable(vec![file.into()]),
            _sandbox: sandbox,
        }))
    }

    /// The lines, counted from 1, that went into the program.
    pub fn live_lines(
        &self,
        source: &str,
        edition: &str,
        cancel: &Cancel,
    ) -> Result<Result<BTreeSet<usize>, Errors>> {
        match self.run(source, edition, &TRACED, cancel)? {
            Ok((_sandbox, file)) => lines_in(&file.with_extension("ll")).map(Ok),
            Err(errors) => Ok(Err(errors)),
        }
    }

    fn run(
        &self,
        source: &str,
        edition: &str,
        flags: &[&str],
        cancel: &Cancel,
    ) -> Result<Result<(Sandbox, Utf8PathBuf), Errors>> {
        let mut sandbox = Sandbox::start(cancel)?;
        let file = sandbox.scratch.join("bundle.rs");
        fs_err::write(&file, source)?;
        let command = self.0.with(["--edition", edition]).with(flags.iter().copied());
        let job = sandbox.job("rustc", command, Limits::NONE);
        let end = sandbox.run(&job)?.end;
        let said = String::from_utf8_lossy(&fs_err::read(job.printed.stderr)?).into_owned();
        let errors = said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        match Vec::from_iter(errors.filter(|said| said.level == DiagnosticLevel::Error)) {
            _ if end == End::Exited(0) => Ok(Ok((sandbox, file))),
            errors if errors.is_empty() => bail!("rustc {end}\n{said}"),
            errors => Ok(Err(Errors(errors))),
        }
    }
}

/// Reads LLVM's debug records, such as `!7 = !DILocation(line: 3, column: 9, scope: !5)`.
fn lines_in(ir: &Utf8Path) -> Result<BTreeSet<usize>> {
    let ir = String::from_utf8_lossy(&fs_err::read(ir)?).into_owned();
    let records = Vec::from_iter(
        ir.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = ")),
    );
    let field = |record: &'_ str, name: &str| {
        Some(record.rsplit_once(name)?.1.split([',', ')']).next()?.to_owned())
    };
    let ids = |wanted: &dyn Fn(&str) -> bool| {
        BTreeSet::from_iter(records.iter().filter(|(_, record)| wanted(record)).map(|(id, _)| *id))
    };
    let files = ids(&|record| record.starts_with("!DIFile(filename: \"bundle.rs\""));
    let is_in = |ids: &BTreeSet<&str>, record: &str, name| {
        field(record, name).is_some_and(|id| ids.contains(&*id))
    };
    let scopes = ids(&|record| is_in(&files, record, " file: "));
    let locations = records.iter().filter(|(_, record)| {
        record.contains("!DILocation(") && is_in(&scopes, record, " scope: ")
    });
    Ok(locations.filter_map(|(_, record)| field(record, "(line: ")?.parse().ok()).collect())
}
