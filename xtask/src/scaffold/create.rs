//! Writes new problems' crates and fixtures.

use super::extra::{JURY, example};
use super::name::folders;
use super::template::Templates;
use crate::caller::Caller;
use crate::import::{Contents, Draft, write};
use crate::model::RefereeSetting;
use crate::model::settings::Settings;
use crate::sandbox::Sandbox;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use camino::Utf8Path;
use fs_err as fs;

/// Half a crate in `crates/` would break `cargo xtask` itself, so each is made aside and moved in.
pub fn create(workspace: &Workspace, problems: &[(String, Draft)], caller: &Caller) -> Result<()> {
    // A rename cannot leave its disk, and either folder may be a link to another.
    let crates = workspace.root.join("crates").canonicalize_utf8()?;
    let beside_crates = crates.parent().unwrap_or(&crates);
    let fixtures = Some(workspace.fixtures()).filter(|fixtures| fixtures.is_dir());
    let stage = |parent: &Utf8Path| Sandbox::start_in(parent, &caller.cancel);
    let stages = [stage(fixtures.as_ref().unwrap_or(&workspace.root))?, stage(beside_crates)?];

    caller.stage("copying", problems.iter().map(|(_, draft)| draft.fixtures.len()).sum());
    let mut moves = Vec::new();
    for (name, draft) in problems {
        let [fixtures, sources] = stages.each_ref().map(|stage| stage.scratch.join(name));
        write(&sources, &crate_files(workspace, name, draft)?, || {})?;
        write(&sources, &draft.sources, || {})?;
        write(&fixtures, &draft.fixtures, || caller.step())?;
        moves.extend([fixtures, sources].into_iter().zip(folders(workspace, name)));
    }

    let mut moved = Vec::new();
    let result = moves.iter().try_for_each(|(from, to)| -> Result<()> {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        // An empty folder may be in the way, and Windows will not rename over it.
        _ = fs::remove_dir(to);
        fs::rename(from, to)?;
        moved.push((from, to));
        Ok(())
    });
    // Only cargo can say whether a template that was edited still makes a crate.
    let result = result.and_then(|()| {
        let changed = Workspace::find()?;
        problems.iter().try_for_each(|(name, _)| changed.problem(name).map(drop))
    });
    if result.is_err() {
        moved.into_iter().try_for_each(|(from, to)| fs::rename(to, from))?;
    }
    result.context("nothing was added")
}

fn crate_files(
    workspace: &Workspace,
    name: &str,
    draft: &Draft,
) -> Result<Vec<(String, Contents)>> {
    let templates = Templates::new(workspace, name, &draft.settings);
    let mut manifest = templates.render("manifest.toml")?;
    let mut files = vec![("README.md", templates.render("readme.md")?)];
    if let Some(RefereeSetting::Jury) = draft.settings.interactor {
        manifest += &example(name, "jury", JURY);
        files.push((JURY, templates.render("interactive-jury.rs")?));
    }
    let solver =
        if draft.settings.interactor.is_some() { "interactive-solver.rs" } else { "solver.rs" };
    files.push(("src/main.rs", with_files(templates.render(solver)?, &draft.settings)));
    files.push(("Cargo.toml", manifest));
    Ok(files.into_iter().map(|(path, text)| (path.into(), Contents::Text(text))).collect())
}

/// Whatever the template has become, it starts the solver with `io_util::run`.
fn with_files(solver: String, settings: &Settings) -> String {
    match [&settings.input_file, &settings.output_file].map(|name| name.as_deref().unwrap_or("-")) {
        ["-", "-"] => solver,
        [input, output] => {
            solver.replace("io_util::run(", &format!("io_util::run_files({input:?}, {output:?}, "))
        }
    }
}
