//! What was added, and what to do next.

use super::terminal::say;
use crate::import::{Draft, Limit};
use crate::model::{Protocol, RefereeSetting};
use crate::scaffold::{Answer, Extra};
use crate::text;
use anyhow::Result;
use bytewise::{Mode, Tolerance};

pub fn problem(name: &str, draft: &Draft, rules: Option<Vec<String>>) -> Result<()> {
    let cases = draft.fixtures.iter().filter(|(file, _)| file.ends_with(".in")).count();
    let mut lines = vec![format!("Added {name}, with {}.", text::plural(cases, "case"))];
    lines.extend(rules.into_iter().flatten());
    lines.extend(
        draft.remarks.iter().map(|remark| format!("  note: {}", text::escape_line(remark))),
    );
    lines.push(format!("  solve it in    crates/{name}/src/main.rs"));
    if let Some(RefereeSetting::Jury) = draft.settings.interactor {
        lines.push(format!("  judge it in    crates/{name}/jury/main.rs"));
    }
    if cases == 0 {
        let answer = if draft.settings.interactor.is_some() { "" } else { " and 1.ans" };
        lines.push(format!("  add a case as  fixtures/{name}/1.in{answer}"));
    }
    lines.push(format!("  then run       cargo xtask verify {name}"));
    say(lines.join("\n"))
}

/// What an import chose.
pub fn rules(Draft { settings, defaults, sources, .. }: &Draft) -> Vec<String> {
    let mark = |limit| if defaults.contains(&limit) { " (only a default)" } else { "" };
    let (time, memory) = (settings.time_limit_ms, settings.memory_limit_mib);
    let mut lines = vec![format!(
        "  limits         {time} ms{}, {memory} MiB{}",
        mark(Limit::Time),
        mark(Limit::Memory)
    )];
    let roles = settings
        .checker
        .iter()
        .map(|checker| ("checker", checker))
        .chain(settings.interactor.iter().map(|interactor| ("interactor", interactor)));
    for (role, referee) in roles {
        if let RefereeSetting::Source { protocol, source } = referee {
            let protocol = if *protocol == Protocol::Kattis { "Kattis's" } else { "testlib's" };
            lines.push(format!("  {role:15}{}, in {protocol} protocol", text::escape_line(source)));
        }
    }
    if !sources.is_empty() {
        lines.push(
            "  note: nothing from the package was run; judging will build and run its code".into(),
        );
    } else if settings.interactor.is_none() {
        let comparison = settings.comparison();
        let mut words =
            vec![if comparison.mode == Mode::Exact { "exact" } else { "tokens" }.to_owned()];
        words.extend(comparison.ignore_case.then(|| "in either case".into()));
        if let Some(Tolerance::Numbers { absolute, relative }) = comparison.tolerance {
            words.extend(
                [("absolute", absolute), ("relative", relative)]
                    .iter()
                    .filter_map(|(kind, most)| Some(format!("{kind} tolerance {:e}", (*most)?))),
            );
        }
        let mark = if comparison == Default::default() { " (only a default)" } else { "" };
        lines.push(format!("  comparison     {}{mark}", words.join(", ")));
    }
    lines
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
