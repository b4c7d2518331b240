//! Adds a program to a problem that exists.

use super::change::Change;
use super::name;
use super::template::Templates;
use crate::model::settings::Settings;
use crate::source::{self, Conditions, Role};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Package;

/// A program that a problem may have beside its solver.
pub enum Extra<'a> {
    Jury,
    Checker,
    BruteForce,
    Wrong(&'a str),
}

pub(super) fn example(problem: &str, name: &str, path: &str) -> String {
    format!("\n[[example]]\nname = \"{problem}-{name}\"\npath = \"{path}\"\n")
}

/// Declares an extra program, and starts its file unless that is there already. Returns the file.
pub fn add(workspace: &Workspace, package: &Package, extra: &Extra) -> Result<Utf8PathBuf> {
    let settings = Settings::parse(&package.metadata["problem"])?;
    let templates = Templates::new(workspace, &package.name, &settings);
    let mut change = Change::new(package.manifest_path.with_file_name(""));
    let is_declared = |path: &str| {
        package
            .targets
            .iter()
            .any(|target| target.src_path == package.manifest_path.with_file_name(path))
    };
    let start =
        |change: &mut Change, name: &str, path: &str, source: &dyn Fn() -> Result<String>| {
            if !change.has(path) {
                change.write(path, source()?);
            }
            if !is_declared(path) {
                let target = format!("{}-{name}", package.name);
                ensure!(
                    !name::is_target(workspace, &target),
                    "there is a target named `{target}` already"
                );
                change.edit("Cargo.toml", |manifest| {
                    Some(manifest + &example(&package.name, name, path))
                })?;
            }
            Ok(())
        };
    let jury = || {
        templates.render(if settings.interactor.is_some() {
            "interactive-jury.rs"
        } else {
            "jury.rs"
        })
    };
    let path = match *extra {
        Extra::Jury => start(&mut change, "jury", JURY, &jury).map(|()| JURY.into())?,
        Extra::Checker => {
            ensure!(
                settings.checker.is_empty() && !change.has(CHECKER),
                "{} has a checker already",
                package.name
            );
            start(&mut change, "jury", JURY, &jury)?;
            change.write(CHECKER, templates.render("checker.rs")?);
            change.edit(JURY, with_checker).context("add `.checker(...)` to the jury by hand")?;
            change.set("checker = \"jury\"")?;
            CHECKER.into()
        }
        Extra::BruteForce => {
            ensure!(settings.brute_force.is_none(), "{} has a brute force already", package.name);
            ensure!(
                settings.interactor.is_none(),
                "an interactive problem has no answers for a brute force to give"
            );
            if settings.generator.is_none() {
                start(&mut change, "jury", JURY, &|| templates.render("generator.rs"))?;
            }
            start(&mut change, "brute", "brute.rs", &|| solver_as_one_file(package))?;
            change.set("brute-force = { source = \"brute.rs\" }")?;
            "brute.rs".into()
        }
        Extra::Wrong(name) => {
            let is_word =
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            ensure!(
                is_word && !["", "jury"].contains(&name),
                "`{name}` cannot name a wrong solution: use letters, digits and hyphens, and not `jury`; rename its file if it has one"
            );
            let path = format!("wrong/{name}.rs");
            start(&mut change, name, &path, &|| solver_as_one_file(package))
                .map(|()| path.clone())?
        }
    };
    let path = package.manifest_path.with_file_name(path);
    ensure!(!change.is_empty(), "{} is there already", workspace.relative(&path));
    change.apply(|| {
        Settings::parse(&Workspace::find()?.problem_package(&package.name)?.metadata["problem"])
            .map(drop)
    })?;
    Ok(path)
}

pub(super) const JURY: &str = "jury/main.rs";
const CHECKER: &str = "jury/checker.rs";

fn solver_as_one_file(package: &Package) -> Result<String> {
    source::flatten(
        &package.manifest_path.with_file_name("src/main.rs"),
        Role::Solver,
        Conditions::default(),
    )
}

fn with_checker(jury: String) -> Option<String> {
    let (before, after) =
        jury.split_once("Jury::default()").filter(|_| !jury.contains(".checker("))?;
    let first_item = before.find("\nuse ").map_or(before.rfind("fn main")?, |at| at + 1);
    let (docs, items) = before.split_at(first_item);
    Some(format!("{docs}mod checker;\n\n{items}Jury::default().checker(checker::check){after}"))
}
