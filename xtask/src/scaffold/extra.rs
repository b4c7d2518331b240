//! Adds a program to a problem that exists.

use super::name;
use super::template::Templates;
use crate::files::{self, Existing};
use crate::model::settings::Settings;
use crate::source;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Package;
use fs_err as fs;

/// A program that a problem may have beside its solver.
pub enum Extra<'a> {
    Jury,
    Wrong(&'a str),
}

impl Extra<'_> {
    fn target(&self, problem: &str) -> String {
        match self {
            Self::Jury => format!("{problem}-jury"),
            Self::Wrong(name) => format!("{problem}-{name}"),
        }
    }

    fn path(&self) -> String {
        match self {
            Self::Jury => "jury/main.rs".into(),
            Self::Wrong(name) => format!("wrong/{name}.rs"),
        }
    }

    pub(super) fn manifest_entry(&self, problem: &str) -> String {
        format!("\n[[example]]\nname = \"{}\"\npath = \"{}\"\n", self.target(problem), self.path())
    }
}

/// Declares an extra program, and starts its file unless that is there already. Returns the file.
pub fn add(workspace: &Workspace, package: &Package, extra: &Extra) -> Result<Utf8PathBuf> {
    if let Extra::Wrong(name) = *extra {
        let is_word =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        ensure!(
            is_word && !["", "jury"].contains(&name),
            "`{name}` cannot name a wrong solution: use letters, digits and hyphens, and not `jury`; rename its file if it has one"
        );
    }
    let (manifest, problem) = (&package.manifest_path, package.name.as_str());
    let (path, target) = (manifest.with_file_name(extra.path()), extra.target(problem));
    let is_declared = package.targets.iter().any(|declared| declared.src_path == path);
    ensure!(!(is_declared && path.exists()), "{} is there already", workspace.relative(&path));
    ensure!(
        is_declared || !name::is_target(workspace, &target),
        "there is a target named `{target}` already"
    );
    if !path.exists() {
        let settings = Settings::parse(&package.metadata["problem"])?;
        let templates = Templates::new(workspace, problem, &settings);
        let source = match extra {
            Extra::Jury if settings.interactor.is_some() => {
                templates.render("interactive-jury.rs")?
            }
            Extra::Jury => templates.render("jury.rs")?,
            Extra::Wrong(_) => source::flatten(&manifest.with_file_name("src/main.rs"))?,
        };
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        files::write(&path, source.as_bytes(), Existing::Keep)?;
    }
    if is_declared {
        return Ok(path);
    }
    let before = fs::read_to_string(manifest)?;
    let newline = if before.contains("\r\n") { "\r\n" } else { "\n" };
    let after = before.clone() + &extra.manifest_entry(problem).replace('\n', newline);
    files::write(manifest, after.as_bytes(), Existing::Replace)?;
    Workspace::find().map(|_| path).or_else(|error| {
        files::write(manifest, before.as_bytes(), Existing::Replace).and(Err(error))
    })
}
