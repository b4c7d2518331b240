//! What `init` has made, and what to do next.

use super::git_url::GitUrl;
use crate::ui::terminal::print_result;
use crate::ui::text::{escape_line, shell_quote};
use anyhow::Result;
use camino::Utf8Path;

pub fn show(folder: &Utf8Path, url: &GitUrl) -> Result<()> {
    let mut lines = vec![escape_line(format!("Made {folder}, which takes the tool from {url}"))];
    if url.is_local() {
        lines.push(
            "  note: only this machine can reach that, and only what is committed there is used"
                .into(),
        );
    }
    lines.push("Its first command builds the tool, which takes about a minute:".into());
    lines.push(format!("  cd {}", shell_quote(folder.as_str())));
    lines.push("  cargo xtask new two-sum".into());
    print_result(lines.join("\n"))
}
