//! One JSON object a line. Scripts rely on these fields: add to them, and never change one.

use super::terminal::{milliseconds, say};
use crate::model::Judgement;
use crate::verify::{Event, Finding, Status, Task};
use anyhow::Result;
use serde_json::{Value, json};

pub fn event(event: Event) -> Result<()> {
    match event {
        Event::Planned(_) | Event::Finished(_) => Ok(()),
        Event::Done(task, finding) => say(line(task, finding)),
    }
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
                Status::Missing => "missing",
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
    judgement.notes.iter().map(|(topic, text)| (topic.to_string(), text.as_str())).collect()
}
