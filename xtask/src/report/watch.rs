//! A round at a glance: the current failure, and below it a line for each problem.

use super::terminal::{badge, milliseconds, reasons, say};
use crate::model::{Judgement, Topic, Verdict};
use crate::text::{escape, escape_line};
use crate::verify::Finding;
use crate::watch::{Event, Stage};
use crate::workspace::Workspace;
use anyhow::Result;
use console::{Term, style};
use std::collections::BTreeMap;
use std::sync::Mutex;

pub struct Board<'a> {
    workspace: &'a Workspace,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    heading: String,
    rows: BTreeMap<String, Row>,
    /// Of the problem that was saved last.
    details: Vec<String>,
}

#[derive(Default)]
struct Row {
    status: String,
    passed: usize,
    slowest_ms: u64,
    has_failed: bool,
    /// What the quick build's checks found, which the judge's build may pass over.
    overflow: Option<String>,
}

impl<'a> Board<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, state: Mutex::default() }
    }

    pub fn event(&self, event: Event) -> Result<()> {
        let mut state = self.state.lock().expect("printing does not panic");
        let news = self.apply(&mut state, event);
        let terminal = Term::stdout();
        match news {
            None => Ok(()),
            Some(news) if !terminal.is_term() => news.iter().try_for_each(say),
            Some(_) => {
                let width = state.rows.keys().map(String::len).max().unwrap_or(0);
                let rows =
                    state.rows.iter().map(|(name, row)| format!("{name:width$}  {}", row.status));
                let details = state.details.iter().map(|detail| format!("{detail}\n"));
                terminal.clear_screen()?;
                say(Vec::from_iter(
                    details.chain(rows).chain([style(&state.heading).dim().to_string()]),
                )
                .join("\n"))
            }
        }
    }

    /// `None` if nothing shows. Otherwise, the lines for a reader who has no screen to redraw.
    fn apply(&self, state: &mut State, event: Event) -> Option<Vec<String>> {
        let (name, status, detail) = match event {
            Event::Listening(port) => {
                state.heading = format!(
                    "Listening on port {port}: click Competitive Companion's +. Ctrl-C ends."
                );
                return Some(vec![state.heading.clone()]);
            }
            Event::Trouble(None, text) => {
                state.details.retain(|detail| *detail != escape(&text));
                state.details.push(escape(&text));
                return Some(vec![escape(text)]);
            }
            Event::Joined(name, None) if state.rows.contains_key(name) => return None,
            Event::Joined(name, draft) => {
                let remarks = draft
                    .iter()
                    .flat_map(|draft| &draft.remarks)
                    .map(|remark| format!("{name}: {}", escape_line(remark)));
                let remarks =
                    Some(Vec::from_iter(remarks).join("\n")).filter(|all| !all.is_empty());
                (name, format!("{}  crates/{name}/src/main.rs", style("new").cyan()), remarks)
            }
            Event::Started(name, stage) => {
                let row = state.rows.entry(name.into()).or_default();
                match stage {
                    Stage::Quick => {
                        *row = Row { status: style("...").dim().to_string(), ..Row::default() };
                        state.details.clear();
                    }
                    Stage::Judge if row.has_failed => {
                        *row = Row {
                            status: row.status.clone(),
                            overflow: row.overflow.take(),
                            ..Row::default()
                        }
                    }
                    Stage::Judge => {
                        *row = Row {
                            status: format!("{}  {} right so far", style("...").dim(), row.passed),
                            ..Row::default()
                        }
                    }
                    Stage::Bundle => {
                        row.status = format!("{}  bundling", row.summary());
                        state.details = Vec::from_iter(row.overflow.iter().map(|what| {
                            format!("warning: {name} passes, but with checks on: {what}")
                        }));
                        return Some(state.details.clone());
                    }
                }
                return Some(Vec::new());
            }
            Event::Verdict(stage, task, Finding::Case(judgement, _)) => {
                let name = task.problem();
                if !state.rows.entry(name.into()).or_default().count(stage, judgement) {
                    return None;
                }
                let case = if judgement.verdict == Verdict::CompileError {
                    ""
                } else {
                    task.case().unwrap_or_default()
                };
                let status = format!("{}  {}", badge(judgement.verdict), escape_line(case));
                let detail = format!(
                    "{}  {name} {}{}",
                    badge(judgement.verdict),
                    escape_line(case),
                    reasons(judgement)
                );
                let is_news = std::mem::take(&mut state.details).first() != Some(&detail);
                (state.details, state.rows.get_mut(name)?.status) = (vec![detail.clone()], status);
                return Some(Vec::from_iter(is_news.then_some(detail)));
            }
            Event::Verdict(..) => return None,
            Event::Bundled(name, bundle, path) => {
                let (summary, editions) =
                    (state.rows.get(name)?.summary(), bundle.editions.join(" or "));
                (
                    name,
                    format!(
                        "{summary}  {}  (edition {editions})",
                        style(self.workspace.relative(path)).bold()
                    ),
                    None,
                )
            }
            Event::NotBundled(name, made) => {
                let detail = made.map_or_else(
                    |message| format!("the bundle does not compile\n{message}"),
                    super::bundle::faults,
                );
                (name, style("no bundle").red().to_string(), Some(escape(detail)))
            }
            Event::Trouble(Some(name), text) => {
                (name, style("error").red().to_string(), Some(escape(text)))
            }
        };
        let line = format!("{name}  {status}");
        state.rows.entry(name.into()).or_default().status = status;
        state.details.extend(detail.clone());
        Some(detail.into_iter().chain([line]).collect())
    }
}

impl Row {
    /// Whether it is the first failure of its build.
    fn count(&mut self, stage: Stage, judgement: &Judgement) -> bool {
        if !judgement.is_failure() {
            self.passed += 1;
            self.slowest_ms = self.slowest_ms.max(
                judgement.usage.map_or(0, |usage| milliseconds(usage.cpu.unwrap_or(usage.wall))),
            );
            return false;
        }
        if stage == Stage::Quick {
            self.overflow = judgement.says(Topic::Checks).map(escape_line);
        }
        !std::mem::replace(&mut self.has_failed, true)
    }

    fn summary(&self) -> String {
        format!("{}  {} passed, {} ms", badge(Verdict::Accepted), self.passed, self.slowest_ms)
    }
}
