//! Prints a round as JSON, one object on each line. What is only for people goes to stderr.

use super::event::{Stage, WatchEvent};
use super::view::describe_kept_task;
use crate::bundle::{faults, print_warnings};
use crate::scaffold::{describe_refusal, describe_updates};
use crate::ui::progress::describe_notice;
use crate::ui::terminal::{print_laid_out_remark, print_remark, print_result};
use crate::verify::{FileKind, result_object};
use anyhow::Result;
use serde_json::json;

pub fn watch_event(event: WatchEvent) -> Result<()> {
    match event {
        WatchEvent::Listening { port } => {
            print_result(json!({ "kind": "listening", "port": port }))?
        }
        WatchEvent::Added { problem, .. } => {
            print_result(json!({ "kind": "added", "problem": problem }))?;
        }
        WatchEvent::Verdict { stage, task, result } => {
            let mut object = result_object(task, result);
            object["build"] = if stage == Stage::QuickBuild { "quick" } else { "judge" }.into();
            print_result(object)?;
        }
        WatchEvent::Bundled { problem, bundle, kind, path } => {
            print_warnings(bundle);
            let kind = match kind {
                FileKind::Green => "bundle",
                FileKind::Unchecked => "unchecked-bundle",
            };
            print_result(json!({ "kind": kind, "problem": problem, "path": path }))?;
        }
        WatchEvent::BundleRefused { problem, bundle } => {
            print_laid_out_remark(&format!("{problem}: {}", faults(problem, bundle)));
        }
        WatchEvent::BundleNotCompiled { problem, message } => {
            print_remark(format!("{problem}: {message}"));
        }
        WatchEvent::RequestRefused(refusal) => print_remark(describe_refusal(refusal)),
        WatchEvent::Resent { problem, updates } => print_remark(describe_updates(problem, updates)),
        WatchEvent::TaskKept { title } => print_remark(describe_kept_task(title)),
        WatchEvent::Notice { notice, .. } => print_remark(describe_notice(notice)),
        WatchEvent::Error { error, .. } | WatchEvent::WorkspaceBroken(error) => {
            print_remark(format!("{error:#}"));
        }
        // The rest is progress for the board, or the effect of a key.
        _ => {}
    }
    Ok(())
}
