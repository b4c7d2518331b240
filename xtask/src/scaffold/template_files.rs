//! Finds the text of a template. The user's own always wins over ours.
//!
//! For a problem on the judge `codeforces`, the template `solver.rs` is the first of these:
//!
//! 1. `.config/xtask/templates/codeforces/solver.rs`
//! 2. `.config/xtask/templates/solver.rs`
//! 3. `xtask/templates/solver.rs`, if the user has edited it
//! 4. ours for that judge
//! 5. ours for any judge

use crate::workspace::Workspace;
use anyhow::{Context, Result};

pub const MAX_TEMPLATE_BYTES: u64 = 1 << 20;

/// These serve a workspace that has no `xtask/templates/`.
const BUILT_IN: [(&str, &str); 9] = [
    ("checker.rs", include_str!("../../templates/checker.rs")),
    ("codeforces/solver.rs", include_str!("../../templates/codeforces/solver.rs")),
    ("generator.rs", include_str!("../../templates/generator.rs")),
    ("interactive-jury.rs", include_str!("../../templates/interactive-jury.rs")),
    ("interactive-solver.rs", include_str!("../../templates/interactive-solver.rs")),
    ("jury.rs", include_str!("../../templates/jury.rs")),
    ("manifest.toml", include_str!("../../templates/manifest.toml")),
    ("readme.md", include_str!("../../templates/readme.md")),
    ("solver.rs", include_str!("../../templates/solver.rs")),
];

/// The digest of every template for a solver that we have shipped. Any other text is the user's.
/// [`BUILT_IN`] cannot tell, since it is compiled from the very files that the user may edit.
///
/// Whoever changes one of those templates adds its digest.
const SHIPPED_SOLVERS: [u64; 5] = [
    0x6aee_b03a_cc84_ecb7,
    0x2fc3_e4c2_422e_f197,
    0xf30b_3c0f_a0bb_8194,
    0xae49_a384_15c5_6796,
    0xf87a_40c8_e064_79e3,
];

pub struct Template {
    /// Where it is from, for an error message.
    pub origin: String,
    pub text: String,
}

/// The template `file`, for a problem whose URL is on the judge of this name.
pub fn find(workspace: &Workspace, file: &str, judge: Option<&str>) -> Result<Template> {
    let for_judge = judge.map(|judge| format!("{judge}/{file}"));
    for name in for_judge.as_deref().into_iter().chain([file]) {
        if let Some(users) = read(workspace, &format!(".config/xtask/templates/{name}"))? {
            return Ok(users);
        }
    }

    let general =
        shipped(workspace, file)?.with_context(|| format!("there is no template {file}"))?;
    if let Some(name) = for_judge
        && is_a_shipped_solver(&general.text)
        && let Some(special) = shipped(workspace, &name)?
    {
        return Ok(special);
    }
    Ok(general)
}

/// A template in `xtask/templates/`, which the user may have edited, or else the built-in one.
fn shipped(workspace: &Workspace, name: &str) -> Result<Option<Template>> {
    if let Some(template) = read(workspace, &format!("xtask/templates/{name}"))? {
        return Ok(Some(template));
    }
    let built_in = BUILT_IN.iter().find(|(other, _)| *other == name);
    Ok(built_in.map(|(_, text)| Template { origin: name.to_owned(), text: (*text).to_owned() }))
}

fn read(workspace: &Workspace, relative: &str) -> Result<Option<Template>> {
    let path = workspace.root.join(relative);
    if !path.exists() {
        return Ok(None);
    }
    let text = bytewise::read_text(&path, MAX_TEMPLATE_BYTES)?;
    Ok(Some(Template { origin: relative.to_owned(), text }))
}

/// Git on Windows may have changed the line ends, which is no edit.
pub fn is_a_shipped_solver(text: &str) -> bool {
    SHIPPED_SOLVERS.contains(&bytewise::digest_bytes(text.replace("\r\n", "\n").as_bytes()))
}
