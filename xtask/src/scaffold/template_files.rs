//! Finds the text of a template. The user's own always wins over ours.
//!
//! For a problem on the judge `codeforces`, the template `solver.rs` is the first of these:
//!
//! 1. `.config/xtask/templates/codeforces/solver.rs`
//! 2. `.config/xtask/templates/solver.rs`
//! 3. ours for that judge
//! 4. ours for any judge

use crate::workspace::Workspace;
use anyhow::{Result, bail};

pub const MAX_TEMPLATE_BYTES: u64 = 1 << 20;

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

pub struct Template {
    /// Where it is from, for an error message.
    pub origin: String,
    pub text: String,
}

/// The template `file`, for a problem whose URL is on the judge of this name.
pub fn find(workspace: &Workspace, file: &str, judge: Option<&str>) -> Result<Template> {
    let for_judge = judge.map(|judge| format!("{judge}/{file}"));
    let names = for_judge.as_deref().into_iter().chain([file]);
    for name in names.clone() {
        let origin = format!(".config/xtask/templates/{name}");
        let path = workspace.root.join(&origin);
        if path.exists() {
            return Ok(Template { origin, text: bytewise::read_text(&path, MAX_TEMPLATE_BYTES)? });
        }
    }
    for name in names {
        if let Some((_, text)) = BUILT_IN.iter().find(|(other, _)| *other == name) {
            return Ok(Template { origin: name.to_owned(), text: (*text).to_owned() });
        }
    }
    bail!("there is no template {file}")
}

/// The text of each of our templates for a solver.
pub fn our_solvers() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().filter(|(name, _)| name.ends_with("solver.rs")).map(|(_, text)| *text)
}
