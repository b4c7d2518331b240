//! Writes the crates and the fixtures of new problems.
//!
//! Each folder is made aside and then moved into place, and all are moved back if cargo cannot read
//! the result. So not even Ctrl-C leaves half a crate.

use crate::build;
use crate::context::Context;
use crate::scaffold::manifest::Manifest;
use crate::scaffold::solver;
use crate::scaffold::template::Templates;
use crate::workspace::{JURY_PATH, Recent, Workspace};
use anyhow::{Context as _, Result};
use camino::Utf8PathBuf;
use files::Transaction;
use packages::{ImportedProblem, NewFile, RefereeSetting, write_files};

/// A problem with the name of its crate.
pub struct NewProblem {
    pub name: String,
    pub imported: ImportedProblem,
    /// How to get each interpreter that its referees need, and that is not installed.
    pub missing_interpreters: Vec<String>,
}

/// A folder that has been made aside, and the place that it is meant for.
struct Move {
    staged: Utf8PathBuf,
    destination: Utf8PathBuf,
}

/// Returns the workspace as it is with the new problems.
///
/// Afterwards each problem has the settings that were stored for it, since a template may add to them.
pub fn create(
    workspace: &Workspace,
    problems: &mut [NewProblem],
    context: &Context,
) -> Result<Workspace> {
    // A rename cannot leave its disk, and `crates/` or `fixtures/` may be a link to another. A crate
    // cannot be staged inside `crates/`, where cargo would take the staging folder for a member.
    let real_crates = workspace.crates_folder().canonicalize_utf8()?;
    let crates_stage = context.temp_folder_in(real_crates.parent().unwrap_or(&real_crates))?;
    let fixtures = workspace.fixtures_folder();
    let fixtures_stage =
        context.temp_folder_in(if fixtures.is_dir() { &fixtures } else { &workspace.root })?;

    let file_count = problems.iter().map(|problem| problem.imported.fixtures.len()).sum();
    context.start("copying", file_count);
    let mut moves = Vec::new();
    for problem in problems.iter() {
        let staged = fixtures_stage.path().join(&problem.name);
        write_files(&staged, &problem.imported.fixtures, || context.step())?;
        moves.push(Move { staged, destination: fixtures.join(&problem.name) });

        let staged = crates_stage.path().join(&problem.name);
        write_files(&staged, &crate_files(workspace, problem)?, || {})?;
        write_files(&staged, &problem.imported.crate_files(), || {})?;
        moves.push(Move { staged, destination: workspace.crates_folder().join(&problem.name) });
    }

    let changed = Transaction::run(|transaction| {
        for Move { staged, destination } in &moves {
            transaction.rename(staged, destination)?;
        }
        read_back(workspace, problems, context)
    });
    let changed = changed.context("nothing was added")?;
    Recent::note_arrivals(&changed, problems.iter().map(|problem| problem.name.as_str()));
    Ok(changed)
}

/// Only cargo can say whether a template that the user has edited still makes a crate.
fn read_back(
    workspace: &Workspace,
    problems: &mut [NewProblem],
    context: &Context,
) -> Result<Workspace> {
    let changed = workspace.reload()?;
    for problem in problems.iter_mut() {
        let stored = changed.problem_named(&problem.name)?;
        problem.missing_interpreters =
            stored.referee_programs().into_iter().filter_map(build::missing_interpreter).collect();
        problem.imported.settings = stored.settings;
    }
    // One dependency that cannot be resolved would stop cargo for the whole workspace, and so xtask too.
    if problems.iter().any(|problem| problem.imported.solver.is_some()) {
        context.start("resolving the dependencies", 1);
        changed.dependency_graph()?;
        context.step();
    }
    Ok(changed)
}

/// The files that a new crate gets from the templates.
fn crate_files(workspace: &Workspace, problem: &NewProblem) -> Result<Vec<NewFile>> {
    let settings = &problem.imported.settings;
    let templates = Templates::new(workspace, &problem.name, settings);
    let in_the_template = "in the template manifest.toml, so nothing was added";
    let mut manifest =
        Manifest::parse(&templates.render("manifest.toml")?).context(in_the_template)?;
    manifest.add_settings(&problem.imported).context(in_the_template)?;

    let readme =
        link_statement(templates.render("readme.md")?, problem.imported.statement.as_deref());
    let mut files = vec![NewFile::with_text("README.md", readme)];
    if let Some(RefereeSetting::Jury) = settings.interactor {
        manifest.add_example(&format!("{}-jury", problem.name), JURY_PATH)?;
        files.push(NewFile::with_text(JURY_PATH, templates.render("interactive-jury.rs")?));
    }
    match &problem.imported.solver {
        Some(solver) => manifest.fit_to(solver),
        None => {
            files.push(NewFile::with_text("src/main.rs", solver::render(&templates, settings)?))
        }
    }
    files.push(NewFile::with_text("Cargo.toml", manifest.to_string()));
    Ok(files)
}

/// Puts a link below the first line, which is the title in any template.
fn link_statement(readme: String, statement: Option<&str>) -> String {
    let Some(path) = statement else { return readme };
    let (title, rest) = readme.split_once('\n').unwrap_or((&readme, ""));
    format!("{title}\n\n[Statement]({path})\n\n{}", rest.trim_start())
}
