//! What `new` and `add` have added, and what to do next.
//!
//! An import must say which of its settings are only defaults, and name whatever it left out.

use super::add::case::{AddedCase, AnswerOrigin};
use super::add::program::ExtraProgram;
use super::new::browser::ListenEvent;
use super::new::create::NewProblem;
use super::new::problems::Origin;
use super::new::resend::Update;
use crate::jury::{
    JuryFailure, describe_agreement, describe_jury_failure, juror_name, notes_on_failure,
};
use crate::ui::notes::Topic;
use crate::ui::paragraph::{Paragraph, with_fields};
use crate::ui::terminal::{print_laid_out_remark, print_remark, print_result};
use crate::ui::text::{escape_line, list, plural};
use crate::ui::verdict_sentences::role_name;
use crate::workspace::{JURY_PATH, Workspace};
use anyhow::{Result, ensure};
use bytewise::{CompareMode, Tolerance};
use camino::Utf8Path;
use judge::{Protocol, RefereeRole};
use packages::{ImportedProblem, LimitKind, RefereeSetting, Refusal, Settings};
use std::collections::{BTreeMap, BTreeSet};

const ONLY_A_DEFAULT: &str = " (only a default)";

pub fn show_listen_event(event: ListenEvent) {
    print_remark(match event {
        ListenEvent::Listening(address) => {
            format!("Listening on {address}. Click Competitive Companion's + in your browser.")
        }
        ListenEvent::Received { title } => format!("received {}", escape_line(title)),
        ListenEvent::Ignored { title } => {
            format!("ignored {}: it is not part of this contest", escape_line(title))
        }
        ListenEvent::Refused(refusal) => describe_refusal(refusal),
    });
}

pub fn describe_refusal(refusal: &Refusal) -> String {
    format!("refused a request: {refusal}")
}

pub fn show_new_problem(problem: &NewProblem, origin: &Origin) -> Result<()> {
    let NewProblem { name, imported, missing_interpreters } = problem;
    let mut lines = vec![format!("Added {name}, with {}.", plural(imported.case_count(), "case"))];
    if !matches!(origin, Origin::Nothing) {
        lines.extend(chosen_rules(imported));
    }
    for warning in &imported.warnings {
        lines.push(format!("  note: {}", escape_line(warning)));
    }
    for advice in missing_interpreters {
        lines.push(format!(
            "  note: its referee cannot run yet, so verdicts will be JE: {}",
            escape_line(advice)
        ));
    }

    if let Some(statement) = &imported.statement {
        lines.push(row("read it in", &format!("crates/{name}/{statement}")));
    }
    let interactor = &imported.settings.interactor;
    lines.push(row("solve it in", &format!("crates/{name}/src/main.rs")));
    if let Some(RefereeSetting::Jury) = interactor {
        lines.push(row("judge it in", &format!("crates/{name}/{JURY_PATH}")));
    }
    if imported.case_count() == 0 {
        let answer = if interactor.is_some() { "" } else { " and 1.ans" };
        lines.push(row("add a case as", &format!("fixtures/{name}/1.in{answer}")));
    }
    lines.push(row("then run", &format!("cargo xtask verify {name}")));
    print_result(lines.join("\n"))
}

/// Sums up the problems that have come with their solvers. There may be thousands, so each note stands
/// once, with the problems that it is about.
pub fn show_moved_problems(problems: &[&NewProblem]) -> Result<()> {
    if problems.is_empty() {
        return Ok(());
    }
    let mut names_by_note: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for NewProblem { name, imported, .. } in problems {
        let settings = &imported.settings;
        let mut notes = BTreeSet::from_iter(imported.warnings.iter().map(escape_line));
        for limit in &imported.default_limits {
            let value = match limit {
                LimitKind::Time => settings.time_limit_ms,
                LimitKind::Memory => settings.memory_limit_mib,
            };
            notes.insert(format!("the {}{ONLY_A_DEFAULT}", describe_limit(limit, &value)));
        }
        for note in notes {
            names_by_note.entry(note).or_default().push(name);
        }
    }

    let cases = plural(problems.iter().map(|problem| problem.imported.case_count()).sum(), "case");
    let names: Vec<&str> = problems.iter().map(|problem| problem.name.as_str()).collect();
    let mut lines = vec![format!("Added {}, with {cases}.", list(&names))];
    for (note, concerned) in names_by_note {
        let whom = if concerned == names { "each".to_owned() } else { list(&concerned) };
        lines.push(format!("  note: {note}\n        for {whom}"));
    }
    lines.push("Each has only the dependencies that it names. Now run: cargo xtask verify".into());
    print_result(lines.join("\n"))
}

/// Names each contest that a round of packages has become.
pub fn show_new_contests(problems: &[NewProblem]) -> Result<()> {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    for NewProblem { imported, .. } in problems {
        if let (Some(_), Some(contest)) = (&imported.round, &imported.settings.contest) {
            *sizes.entry(contest).or_default() += 1;
        }
    }
    for (contest, size) in sizes {
        let size = plural(size, "problem");
        print_result(format!("The contest {contest} has {size}: cargo xtask verify {contest}"))?;
    }
    Ok(())
}

pub fn show_new_program(
    workspace: &Workspace,
    problem: &str,
    program: ExtraProgram,
    path: &Utf8Path,
) -> Result<()> {
    let (task, command) = match program {
        ExtraProgram::Jury => ("Write its generator and brute force", "stress"),
        ExtraProgram::Checker => ("Write what makes an answer right", "verify"),
        ExtraProgram::BruteForce => {
            ("Write the generator in jury/main.rs and a faster solver", "stress")
        }
        ExtraProgram::Wrong(_) => ("Make sure that it is wrong", "verify"),
    };
    let path = workspace.display_path(path);
    print_result(format!("Added {path}\n{task}, then run: cargo xtask {command} {problem}"))
}

/// It is an error if the jury has given an answer that cannot be believed.
pub fn show_new_case(workspace: &Workspace, problem: &str, case: &AddedCase) -> Result<()> {
    for remark in remarks_on_answer(problem, &case.answer) {
        print_laid_out_remark(&remark);
    }
    print_result(describe_new_case(workspace, case))?;
    let is_refused = matches!(
        case.answer,
        AnswerOrigin::Nobody(Some(
            JuryFailure::Contradicts { .. } | JuryFailure::PrintedNothing(_)
        ))
    );
    ensure!(!is_refused, "the jury's answer is refused");
    Ok(())
}

/// What the jury's audit has found, or why it has given no answer.
pub fn remarks_on_answer(problem: &str, answer: &AnswerOrigin) -> Vec<Paragraph> {
    match answer {
        AnswerOrigin::Jury(_, agreement) => describe_agreement(agreement, problem),
        AnswerOrigin::Nobody(Some(failure)) => {
            let notes = notes_on_failure(failure, problem).without(&[Topic::Reason]);
            vec![with_fields(describe_jury_failure(failure), &notes.fields())]
        }
        _ => Vec::new(),
    }
}

pub fn describe_new_case(workspace: &Workspace, case: &AddedCase) -> String {
    let about_the_answer = match case.answer {
        AnswerOrigin::User => ", with your answer",
        AnswerOrigin::Jury(juror, _) => &format!(", with the {}'s answer", juror_name(juror)),
        AnswerOrigin::NotNeeded => "",
        AnswerOrigin::Nobody(_) => ". It has no answer, so it is run for time, memory and crashes",
    };
    format!("Added {}{about_the_answer}.", escape_line(workspace.display_path(&case.input)))
}

/// What has become of a task that was sent again.
pub fn describe_updates(problem: &str, updates: &[Update]) -> String {
    let mut parts = Vec::new();
    for update in updates {
        parts.push(match update {
            Update::SampleAdded(name) => format!("added {name}"),
            Update::SampleReplaced(name) => format!("updated {name}"),
            Update::SampleRemoved(name) => format!("removed {name}"),
            Update::SampleKept(name) => format!("kept {name}, which differs and may be yours"),
            Update::LimitChanged { limit: kind, to } => {
                format!("the {} now", describe_limit(kind, to))
            }
            Update::LimitKept { limit: kind, sent } => {
                format!("the judge's {}, and yours is kept", describe_limit(kind, sent))
            }
        });
    }
    if parts.is_empty() {
        return format!("{problem} was sent again, and has not changed.");
    }
    escape_line(format!("{problem} was sent again: {}.", parts.join("; ")))
}

fn describe_limit(kind: &LimitKind, value: &u64) -> String {
    match kind {
        LimitKind::Time => format!("time limit is {value} ms"),
        LimitKind::Memory => format!("memory limit is {value} MiB"),
    }
}

/// The limits, and the comparison or the referees, that an import has chosen.
fn chosen_rules(imported: &ImportedProblem) -> Vec<String> {
    let settings = &imported.settings;
    let mark = |limit| if imported.default_limits.contains(&limit) { ONLY_A_DEFAULT } else { "" };
    let time = format!("{} ms{}", settings.time_limit_ms, mark(LimitKind::Time));
    let memory = format!("{} MiB{}", settings.memory_limit_mib, mark(LimitKind::Memory));
    let mut lines = vec![row("limits", &format!("{time}, {memory}"))];

    for (group, ms) in &settings.group_time_limits_ms {
        lines.push(row("", &format!("{ms} ms for {}", escape_line(group))));
    }
    if let Some(passes) = settings.passes {
        lines.push(row("passes", &passes.to_string()));
    }
    for checker in &settings.checker {
        lines.extend(referee_row(RefereeRole::Checker, checker));
    }
    if let Some(interactor) = &settings.interactor {
        lines.extend(referee_row(RefereeRole::Interactor, interactor));
    }
    if !imported.referee_files.is_empty() {
        lines.push(
            "  note: nothing from the package was run; judging will build and run its code".into(),
        );
    } else if settings.interactor.is_none() {
        let mark = if imported.states_comparison { "" } else { ONLY_A_DEFAULT };
        lines.push(row("comparison", &(describe_comparison(settings) + mark)));
    }
    lines
}

/// The row for a referee that came with the package.
fn referee_row(role: RefereeRole, referee: &RefereeSetting) -> Option<String> {
    let RefereeSetting::Source { protocol, source } = referee else { return None };
    let protocol = match protocol {
        Protocol::Kattis => "Kattis's protocol",
        Protocol::Testlib => "testlib's protocol",
        Protocol::Google => "Google's protocol (`google`)",
        Protocol::GoogleStatus => {
            "Google's protocol with a status file (`google-status`), since its source says `status: `"
        }
    };
    Some(row(role_name(role), &format!("{}, in {protocol}", escape_line(source))))
}

fn describe_comparison(settings: &Settings) -> String {
    let comparison = settings.comparison();
    let mode = match comparison.mode {
        CompareMode::Tokens => "tokens",
        CompareMode::Lines => "lines",
        CompareMode::Exact => "exact",
    };
    let mut parts = vec![mode.to_owned()];
    if comparison.ignore_case {
        parts.push("in either case".into());
    }
    match comparison.tolerance {
        Some(Tolerance::Reals(error)) => parts.push(format!("tolerance {error:e}")),
        Some(Tolerance::Numbers { absolute, relative }) => {
            parts.extend(absolute.map(|error| format!("absolute tolerance {error:e}")));
            parts.extend(relative.map(|error| format!("relative tolerance {error:e}")));
        }
        None => {}
    }
    parts.join(", ")
}

fn row(label: &str, text: &str) -> String {
    format!("  {label:15}{text}")
}
