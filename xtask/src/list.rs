//! Says how each problem stands, from what verify and watch have recorded.
//!
//! It must build nothing and run nothing. Nor may it trust a record whose files have changed.

use crate::build::{Digester, VerdictFiles};
use crate::context::Context;
use crate::scaffold::is_still_the_template;
use crate::ui::outcome::{Exit, OutputFormat};
use crate::ui::terminal::print_result;
use crate::ui::text::{escape_line, plural};
use crate::verify::{Score, Standing, describe_score, named_problems};
use crate::workspace::{ContestPlace, Problem, Workspace};
use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, style};
use serde_json::json;
use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::thread;

/// Show each problem's status and last verdict, without building anything
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask list
  cargo xtask list cf2000 --format json")]
pub struct Args {
    /// The problems or contests to show [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// `json` prints one object a line
    #[arg(long, value_enum, default_value = "human")]
    format: OutputFormat,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let problems = list(workspace, &args.problems, context)?;
    match args.format {
        OutputFormat::Human => show(&problems)?,
        OutputFormat::Json => show_json(&problems)?,
    }
    Ok(Exit::Success)
}

/// Each thread reads the libraries for itself, which does not pay for fewer problems than this.
const MIN_SHARE: usize = 50;

pub struct ListedProblem {
    pub name: String,
    pub title: String,
    pub url: String,
    pub contest: Option<String>,
    pub status: Status,
    pub skip_reason: Option<String>,
    /// How it fared when it was last judged, even if it has changed since.
    pub last_score: Option<Score>,
}

/// Totals are given in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passing,
    Failing,
    /// It was never judged in this target folder, or it has changed since.
    Unjudged,
    /// Its solver is still the template.
    New,
    /// Its manifest asks verify to leave it out.
    Skipped,
}

/// The problems and contests that were typed, or all. They come contest by contest, and those that are in
/// none come last.
fn list(workspace: &Workspace, names: &[String], context: &Context) -> Result<Vec<ListedProblem>> {
    let problems = named_problems(workspace, names, context)?;
    problems.iter().try_for_each(Problem::require_own_solver)?;
    // Nearly all the time goes into reading the problems' files, so each core takes a share.
    let share = problems.len().div_ceil(judge::available_cores().get()).max(MIN_SHARE);
    let mut listed = Vec::new();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for some in problems.chunks(share) {
            threads.push(scope.spawn(|| look_at(workspace, some)));
        }
        for thread in threads {
            listed.extend(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
    });
    listed.sort_by(|a, b| match (&a.contest, &b.contest) {
        (Some(a), Some(b)) => alphanumeric_sort::compare_str(a, b),
        (a, b) => a.is_none().cmp(&b.is_none()),
    });
    Ok(listed)
}

fn look_at(workspace: &Workspace, problems: &[Problem]) -> Vec<ListedProblem> {
    let mut digester = Digester::new(workspace);
    let mut listed = Vec::new();
    for problem in problems {
        let standing = Standing::load(workspace, &problem.name);
        listed.push(ListedProblem {
            name: problem.name.clone(),
            title: problem.settings.title.clone(),
            url: problem.settings.url.clone(),
            contest: workspace.member(&problem.name).and_then(|it| ContestPlace::contest_of(it)),
            status: status_of(workspace, problem, standing.as_ref(), &mut digester),
            skip_reason: problem.settings.skip.clone(),
            last_score: standing.map(|standing| standing.score),
        });
    }
    listed
}

fn status_of(
    workspace: &Workspace,
    problem: &Problem,
    standing: Option<&Standing>,
    digester: &mut Digester,
) -> Status {
    if problem.settings.skip.is_some() {
        return Status::Skipped;
    }
    let current = standing.filter(|standing| {
        let digest = digester.digest(&VerdictFiles::of_problem(workspace, problem));
        standing.is_current(digest)
    });
    match current {
        Some(standing) if standing.score.is_green() => Status::Passing,
        _ if is_still_the_template(workspace, problem) => Status::New,
        Some(_) => Status::Failing,
        None => Status::Unjudged,
    }
}

/// One very long name or title must not push every verdict off the screen.
const MAX_COLUMN_WIDTH: usize = 32;

fn show(problems: &[ListedProblem]) -> Result<()> {
    if problems.is_empty() {
        return print_result("There are no problems yet. Add one with `cargo xtask new NAME`.");
    }
    let mut name_width = 0;
    let mut title_width = 0;
    for problem in problems {
        name_width = problem.name.len().max(name_width).min(MAX_COLUMN_WIDTH);
        title_width = measure_text_width(&title(problem)).max(title_width).min(MAX_COLUMN_WIDTH);
    }

    let mut lines = Vec::new();
    for contest in problems.chunk_by(|a, b| a.contest == b.contest) {
        let heading = escape_line(contest[0].contest.as_deref().unwrap_or("In no contest"));
        lines.push(format!("{}: {}", style(heading).bold(), totals(contest)));
        for problem in contest {
            let title = title(problem);
            let title = pad_str(&title, title_width, Alignment::Left, Some("..."));
            let line = format!("  {:name_width$}  {title}  {}", problem.name, outcome(problem));
            lines.push(line);
        }
        lines.push(String::new());
    }
    lines.push(format!("{}: {}", plural(problems.len(), "problem"), totals(problems)));
    print_result(lines.join("\n"))
}

/// These words are in the JSON too, so none may change.
fn status_word(status: Status) -> &'static str {
    match status {
        Status::Passing => "passing",
        Status::Failing => "failing",
        Status::Unjudged => "unjudged",
        Status::New => "new",
        Status::Skipped => "skipped",
    }
}

fn title(problem: &ListedProblem) -> String {
    escape_line(&problem.title)
}

/// The status, and the last verdict if that says anything.
fn outcome(problem: &ListedProblem) -> String {
    let word = style(status_word(problem.status));
    match (problem.status, &problem.last_score) {
        (Status::New, _) => word.cyan().to_string(),
        (Status::Skipped, _) => format!(
            "{}   {}",
            word.yellow(),
            escape_line(problem.skip_reason.as_deref().unwrap_or_default())
        ),
        (_, None) => word.yellow().to_string(),
        (Status::Unjudged, Some(score)) => {
            format!("{}  changed since its {}", word.yellow(), score.verdict())
        }
        (Status::Passing, Some(score)) => format!("{}   {}", word.green(), describe_score(score)),
        (Status::Failing, Some(score)) => format!("{}   {}", word.red(), describe_score(score)),
    }
}

/// A count for each status, as in `2 passing, 1 new`.
fn totals(problems: &[ListedProblem]) -> String {
    let mut counts: BTreeMap<Status, usize> = BTreeMap::new();
    for problem in problems {
        *counts.entry(problem.status).or_default() += 1;
    }
    let mut parts = Vec::new();
    for (status, count) in counts {
        parts.push(format!("{count} {}", status_word(status)));
    }
    parts.join(", ")
}

fn show_json(problems: &[ListedProblem]) -> Result<()> {
    for listed in problems {
        let mut object = json!({
            "kind": "problem",
            "problem": listed.name,
            "title": listed.title,
            "url": listed.url,
            "status": status_word(listed.status),
        });
        if let Some(reason) = &listed.skip_reason {
            object["reason"] = reason.as_str().into();
        }
        print_result(object)?;
    }
    Ok(())
}
