//! What was added, and what to do next.

use super::terminal::say;
use crate::import::Draft;
use crate::scaffold::{Answer, Extra};
use crate::text;
use anyhow::Result;

pub fn problem(name: &str, draft: &Draft) -> Result<()> {
    let cases = draft.fixtures.iter().filter(|(file, _)| file.ends_with(".in")).count();
    let mut lines = vec![format!("Added {name}, with {}.", text::plural(cases, "case"))];
    lines.extend(
        draft.remarks.iter().map(|remark| format!("  note: {}", text::escape_line(remark))),
    );
    lines.push(format!("  solve it in    crates/{name}/src/main.rs"));
    if draft.settings.interactor.is_some() {
        lines.push(format!("  judge it in    crates/{name}/jury/main.rs"));
    }
    if cases == 0 {
        let answer = if draft.settings.interactor.is_some() { "" } else { " and 1.ans" };
        lines.push(format!("  add a case as  fixtures/{name}/1.in{answer}"));
    }
    lines.push(format!("  then run       cargo xtask verify {name}"));
    say(lines.join("\n"))
}

pub fn extra(problem: &str, extra: &Extra, path: &str) -> Result<()> {
    let next = match extra {
        Extra::Jury => "Write its generator and brute force, then run: cargo xtask stress",
        Extra::Checker => "Write what makes an answer right, then run: cargo xtask verify",
        Extra::BruteForce => {
            "Write the generator in jury/main.rs and a faster solver, then run: cargo xtask stress"
        }
        Extra::Wrong(_) => "Make sure that it is wrong, then run: cargo xtask verify",
    };
    say(format!("Added {path}\n{next} {problem}"))
}

pub fn case(path: &str, answer: Answer) -> Result<()> {
    let answer = match answer {
        Answer::Given => ", with your answer",
        Answer::FromJury => ", with the jury's answer",
        Answer::NotNeeded => "",
        Answer::Unknown => ". It has no answer, so it is run for time, memory and crashes",
    };
    say(format!("Added {}{answer}.", text::escape_line(path)))
}
