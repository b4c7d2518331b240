//! A round as JSON, one object on each line. What is only for people goes to stderr.

use crate::ui::terminal::{print_laid_out_remark, print_result};
use crate::verify::{FileKind, case_object};
use crate::watch::state::effect::News;
use crate::watch::state::event::BuildKind;
use crate::watch::state::round::Round;
use anyhow::Result;
use camino::Utf8Path;
use serde_json::json;

/// `root` is the workspace's.
pub fn print_json(round: &Round, news: &News, root: &Utf8Path) -> Result<()> {
    match news {
        News::Listening { port } => print_result(json!({ "kind": "listening", "port": port })),
        News::Added(problem) => print_result(json!({ "kind": "added", "problem": problem })),
        News::Verdict { problem, build, result } => {
            let mut object = case_object(problem, result.case.as_deref(), &result.result);
            object["build"] = if *build == BuildKind::Quick { "quick" } else { "judge" }.into();
            print_result(object)
        }
        News::File(problem) => {
            let Some(file) = round.rows[problem].ready_file() else { return Ok(()) };
            let kind = match file.kind {
                FileKind::Green => "bundle",
                FileKind::Unchecked => "unchecked-bundle",
            };
            print_result(json!({ "kind": kind, "problem": problem, "path": root.join(&file.path) }))
        }
        News::Remark(remark) => {
            print_laid_out_remark(remark);
            Ok(())
        }
        News::Failure(_) | News::Row(_) => Ok(()),
    }
}
