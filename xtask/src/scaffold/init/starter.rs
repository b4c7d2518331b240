//! Makes a workspace for the user's own problems, which takes the tool from git.
//!
//! No upgrade can change its files. So they must hold nothing that a later release might need to change,
//! such as a template, a judge's profile, or a cargo profile on which a verdict depends.

use super::git_url::GitUrl;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use files::Transaction;

/// Each file's path, and its text. Ours have other names, or cargo and git would obey them here.
const FILES: [(&str, &str); 12] = [
    (".cargo/config.toml", include_str!("../../../starter/cargo-config.toml")),
    (".config/xtask/config.toml", include_str!("../../../starter/xtask-config.toml")),
    (".gitattributes", include_str!("../../../starter/gitattributes")),
    (".github/workflows/verify.yml", include_str!("../../../starter/verify.yml")),
    (".gitignore", include_str!("../../../starter/gitignore")),
    ("Cargo.toml", include_str!("../../../starter/workspace.toml")),
    ("README.md", include_str!("../../../starter/readme.md")),
    // Cargo refuses `crates/*` if that matches nothing, and git keeps no empty folder.
    ("crates/.gitkeep", ""),
    ("docs/cheat-sheet.md", include_str!("../../../../docs/cheat-sheet.md")),
    ("fixtures/verify.rs", include_str!("../../../starter/verify.rs")),
    ("xtask/Cargo.toml", include_str!("../../../starter/xtask.toml")),
    ("xtask/src/main.rs", include_str!("../../main.rs")),
];

/// Makes all of the workspace or nothing, and returns the URL of the tool's repository.
pub fn init(folder: &Utf8Path, typed_url: Option<&str>) -> Result<GitUrl> {
    let absolute = files::normalize(&camino::absolute_utf8(folder)?);
    if absolute.symlink_metadata().is_ok() {
        let is_empty = fs_err::read_dir(folder)?.next().is_none();
        ensure!(is_empty, "{folder} is not empty");
    }
    let workspace = Workspace::around(".".into());
    if let Ok(workspace) = &workspace {
        let is_among_problems = absolute.starts_with(workspace.crates_folder())
            || absolute.starts_with(workspace.fixtures_folder());
        ensure!(
            !is_among_problems,
            "{folder} is in crates/ or fixtures/, and would pass for a problem"
        );
    }
    let url = match typed_url {
        Some(typed) => GitUrl::parse(typed, ".".into())?,
        None => {
            GitUrl::of_the_tool_in(&workspace.context("give --git URL, or run this in a clone")?)?
        }
    };

    let quoted_url = toml_edit::Value::from(url.to_string()).to_string();
    // The folder cannot be made aside and then renamed, since it may be the one that the user's shell is in.
    Transaction::run(|transaction| {
        for (path, text) in FILES {
            let text = text.replace("{{url}}", &quoted_url);
            transaction.create(&[(&absolute.join(path), text.as_bytes())])?;
        }
        anyhow::Ok(())
    })
    .context("nothing was made")?;
    Ok(url)
}
