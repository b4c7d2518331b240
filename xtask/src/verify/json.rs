//! Prints results as JSON, one object on each line.
//!
//! Scripts rely on these fields. They may be added to, and must never be renamed or change their
//! meaning. What is only for people goes to stderr.

use super::run::VerifyEvent;
use super::snapshot::SnapshotStatus;
use super::task::{Task, TaskResult};
use crate::ui::notes::Notes;
use crate::ui::terminal::{milliseconds, print_result};
use anyhow::Result;
use judge::Judgement;
use serde_json::{Map, Value, json};

pub fn verify_event(event: VerifyEvent) -> Result<()> {
    match event {
        VerifyEvent::Planned(_) | VerifyEvent::Finished(_) => Ok(()),
        VerifyEvent::Skipped { problem, reason } => {
            print_result(json!({ "kind": "skipped", "problem": problem, "reason": reason }))
        }
        VerifyEvent::Done(task, result) | VerifyEvent::Unsolved(task, result) => {
            print_result(result_object(task, result))
        }
    }
}

fn result_object(task: &Task, result: &TaskResult) -> Value {
    let problem = task.problem_name();
    let Task::WrongSolution { solution, .. } = task else {
        let mut object = case_object(problem, task.case_name(), result);
        if task.subject() != problem {
            object["solution"] = task.subject().into();
        }
        return object;
    };
    let rejected_by = match result {
        TaskResult::Rejected { case, verdict } => {
            json!({ "case": case, "verdict": verdict.to_string() })
        }
        _ => Value::Null,
    };
    json!({
        "kind": "wrong-solution",
        "problem": problem,
        "solution": solution.name,
        "rejected_by": rejected_by,
        "notes": notes_object(problem, result),
    })
}

fn notes_object(problem: &str, result: &TaskResult) -> Map<String, Value> {
    let mut notes = Map::new();
    for (topic, text) in Notes::of_result(problem, result).iter() {
        notes.insert(topic.label().to_owned(), text.as_str().into());
    }
    notes
}

pub fn case_object(problem: &str, case: Option<&str>, result: &TaskResult) -> Value {
    let usage = result.judgement().and_then(Judgement::usage);
    json!({
        "kind": "case",
        "problem": problem,
        "case": case,
        "verdict": result.verdict().to_string(),
        "cpu_ms": usage.and_then(|usage| usage.cpu).map(milliseconds),
        "wall_ms": usage.map(|usage| milliseconds(usage.wall)),
        "peak_kib": usage.and_then(|usage| usage.peak_kib),
        "snapshot": result.snapshot().map(|check| snapshot_word(&check.status)),
        "notes": notes_object(problem, result),
    })
}

fn snapshot_word(status: &SnapshotStatus) -> &'static str {
    match status {
        SnapshotStatus::Matches => "matches",
        SnapshotStatus::Missing | SnapshotStatus::NotRequired => "missing",
        SnapshotStatus::Changed { .. } | SnapshotStatus::Unreadable(_) => "changed",
        SnapshotStatus::Written => "written",
    }
}
