//! One JSON object a line. Scripts rely on these fields: add to them, and never change one.

use super::terminal::{milliseconds, note, say, with_pointer};
use crate::model::Judgement;
use crate::verify::{Event, Finding, Status, Task};
use crate::watch::{self, Stage};
use anyhow::Result;
use serde_json::{Value, json};

pub fn event(event: Event) -> Result<()> {
    match event {
        Event::Planned(_) | Event::Finished(_) => Ok(()),
        Event::Done(task, finding) => say(line(task, finding)),
    }
}

/// What is only for people goes to stderr.
pub fn watch(event: watch::Event) -> Result<()> {
    use watch::Event::{Bundled, Joined, Listening, NotBundled, Started, Trouble, Verdict};
    match event {
        Listening(port) => say(json!({ "kind": "listening", "port": port }))?,
        Joined(problem, Some(_)) => say(json!({ "kind": "added", "problem": problem }))?,
        Verdict(stage, task, finding) => {
            let mut line = line(task, finding);
            line["build"] = if stage == Stage::Quick { "quick" } else { "judge" }.into();
            say(line)?
        }
        Bundled(problem, _, path) => {
            say(json!({ "kind": "bundle", "problem": problem, "path": path }))?
        }
        NotBundled(problem, made) => {
            note(format!("{problem}: {}", made.map_or_else(String::from, super::bundle::faults)))
        }
        Trouble(_, text) => note(text),
        Joined(_, None) | Started(..) => {}
    }
    Ok(())
}

fn line(task: &Task, finding: &Finding) -> Value {
    let wrong_solution = |rejected_by: Value, notes: Value| {
        let name = if let Task::Wrong { name, .. } = task { Some(name) } else { None };
        json!({
            "kind": "wrong-solution",
            "problem": task.problem(),
            "solution": name,
            "rejected_by": rejected_by,
            "notes": notes,
        })
    };
    match finding {
        Finding::Case(judgement, snapshot) => json!({
            "kind": "case",
            "problem": task.problem(),
            "case": task.case(),
            "verdict": judgement.verdict.to_string(),
            "cpu_ms": judgement.usage.and_then(|usage| usage.cpu).map(milliseconds),
            "wall_ms": judgement.usage.map(|usage| milliseconds(usage.wall)),
            "peak_kib": judgement.usage.and_then(|usage| usage.peak_kib),
            "snapshot": snapshot.as_ref().map(|status| match status {
                Status::Matches => "matches",
                Status::Missing | Status::Spared => "missing",
                Status::Changed(_) => "changed",
                Status::Written => "written",
            }),
            "notes": notes(judgement),
        }),
        Finding::Rejected { case, verdict } => {
            wrong_solution(json!({ "case": case, "verdict": verdict.to_string() }), json!({}))
        }
        Finding::NotRejected(judgement) => wrong_solution(Value::Null, notes(judgement)),
    }
}

fn notes(judgement: &Judgement) -> Value {
    judgement.notes.iter().map(|note| (note.topic.to_string(), with_pointer(note))).collect()
}
