//! Writes new problems' crates and fixtures.

use super::extra::Extra;
use super::name::folders;
use super::template::Templates;
use crate::import::{Contents, Draft};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use camino::Utf8Path;
use fs_err as fs;
use std::io::{self, Write};

/// Half a crate in `crates/` would break `cargo xtask` itself, so each is made aside and moved in.
pub fn create(workspace: &Workspace, problems: &[(String, Draft)]) -> Result<()> {
    // Git ignores this folder, and a rename from it stays on one disk.
    let target = workspace.root.join("target");
    fs::create_dir_all(&target)?;
    let stage = tempfile::Builder::new().prefix("new-").tempdir_in(&target)?;
    let stage_path = <&Utf8Path>::try_from(stage.path())?;

    let mut moves = Vec::new();
    for (name, draft) in problems {
        let staged = ["fixtures", "crates"].map(|kind| stage_path.join(kind).join(name));
        stage_fixtures(&staged[0], draft)?;
        stage_crate(&staged[1], &Templates::new(workspace, name, &draft.settings), name, draft)?;
        moves.extend(staged.into_iter().zip(folders(workspace, name)));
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

fn stage_fixtures(folder: &Utf8Path, draft: &Draft) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (name, contents) in &draft.files {
        let mut file = new_file(&folder.join(name))?;
        match contents {
            Contents::Text(text) => file.write_all(text.as_bytes())?,
            // Not `fs::copy`, which would keep a read-only source's permissions.
            Contents::CopyOf(path) => _ = io::copy(&mut fs::File::open(path)?, &mut file)?,
        }
    }
    Ok(())
}

fn stage_crate(folder: &Utf8Path, templates: &Templates, name: &str, draft: &Draft) -> Result<()> {
    let mut manifest = templates.render("manifest.toml")?;
    let mut files = vec![("README.md", templates.render("readme.md")?)];
    if draft.settings.interactor.is_some() {
        manifest += &Extra::Jury.manifest_entry(name);
        files.push(("jury/main.rs", templates.render("interactive-jury.rs")?));
        files.push(("src/main.rs", templates.render("interactive-solver.rs")?));
    } else {
        files.push(("src/main.rs", templates.render("solver.rs")?));
    }
    for (path, text) in files.into_iter().chain([("Cargo.toml", manifest)]) {
        new_file(&folder.join(path))?.write_all(text.as_bytes())?;
    }
    Ok(())
}

fn new_file(path: &Utf8Path) -> io::Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::File::create_new(path)
}
