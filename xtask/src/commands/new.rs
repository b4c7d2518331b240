//! `cargo xtask new`: a crate, its README and its fixture folder.

use super::Outcome;
use crate::import::{self, Draft, Listener};
use crate::model::settings::RefereeSetting;
use crate::scaffold::{self, name};
use crate::workspace::Workspace;
use crate::{terminal, text};
use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;

/// Add a problem, empty or imported
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new two-sum
  cargo xtask new --from downloads/rotate
  cargo xtask new abc400 --listen")]
pub struct Args {
    /// The crate's name, or the prefix of a contest's [default: from the title]
    #[arg(required_unless_present_any = ["from", "listen"])]
    name: Option<String>,
    /// Import a Competitive Companion JSON task, a Kattis package, or a folder of cases
    #[arg(long, value_name = "PATH", conflicts_with = "listen")]
    from: Option<Utf8PathBuf>,
    /// Take one task or one contest from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// Start from an interactive solver and jury
    #[arg(long)]
    interactive: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let typed = args.name.as_deref().map(name::typed).transpose()?;
    let drafts = match &args.from {
        Some(path) => vec![import::from_path(path)?],
        None if args.listen => listen()?,
        None => vec![Draft::default()],
    };

    let is_contest = drafts.len() > 1;
    let mut problems = Vec::new();
    for mut draft in drafts {
        if args.interactive {
            draft.settings.interactor = Some(RefereeSetting::Jury);
        }
        let name = match &typed {
            Some(name) if !is_contest => {
                name::conflict(workspace, name).map_or(Ok(name.clone()), |why| bail!(why))?
            }
            prefix => free_name(workspace, prefix.as_deref(), &draft, &problems)?,
        };
        if draft.settings.title.trim().is_empty() {
            draft.settings.title = args.name.clone().unwrap_or(name.clone());
        }
        problems.push((name, draft));
    }
    scaffold::create(workspace, &problems)?;

    for (name, draft) in &problems {
        terminal::say(next_steps(name, draft))?;
    }
    Ok(Outcome::Success)
}

fn listen() -> Result<Vec<Draft>> {
    let listener = Listener::bind()?;
    terminal::note(format!(
        "Listening on {}. Click Competitive Companion's + in your browser.",
        listener.address()?
    ));
    listener.receive(terminal::note)
}

/// Titles repeat from contest to contest, so a name that is taken gets a number.
fn free_name(
    workspace: &Workspace,
    prefix: Option<&str>,
    draft: &Draft,
    others: &[(String, Draft)],
) -> Result<String> {
    let (title, url) = (&draft.settings.title, &draft.settings.url);
    let name = name::derived(title, url)
        .context("there is no title or URL to make a name from; give a NAME")?;
    let name = prefix.map_or(name.clone(), |prefix| format!("{prefix}-{name}"));
    let is_same = |problem: &serde_json::Value| {
        problem["url"] == url.as_str() && problem["title"] == title.as_str()
    };
    if let Some(twin) = workspace
        .members
        .iter()
        .find(|package| prefix.is_none() && is_same(&package.metadata["problem"]))
    {
        bail!("`{title}` is here already, as {}; to add it again, give a NAME", twin.name);
    }
    let is_free = |name: &String| {
        name::conflict(workspace, name).is_none() && others.iter().all(|other| other.0 != *name)
    };
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    [name.clone()].into_iter().chain(numbered).find(is_free).context("no name is free")
}

fn next_steps(name: &str, draft: &Draft) -> String {
    let cases = draft.files.iter().filter(|(file, _)| file.ends_with(".in")).count();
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
    lines.join("\n")
}
