//! A problem's line on the board.

use crate::ui::notes::Notes;
use crate::ui::paragraph::{Paragraph, with_fields};
use crate::ui::terminal::badge;
use crate::ui::text::{escape_line, plural};
use crate::verify::{CaseResult, FileKind, TaskResult, describe_score};
use crate::watch::state::round::Round;
use crate::watch::state::row::{File, Report, Stage};
use crate::workspace::ProblemDefect;
use console::style;

/// What follows a problem's name on its line.
pub fn describe_row(round: &Round, problem: &str) -> String {
    let row = &round.rows[problem];
    let verdict = match row.stage {
        Stage::New => format!("{}  crates/{problem}/src/main.rs", style("new").cyan()),
        Stage::Error => style("error").red().to_string(),
        Stage::Unjudged if round.is_judging(problem) => verdict_so_far(&row.report),
        Stage::Unjudged => format!("{}  waiting", style("...").dim()),
        Stage::Judged => describe_score(&row.report.score),
    };
    let mut parts = vec![verdict];
    match &row.file {
        File::None => {}
        File::Coming(_) => parts.push(style("bundling").dim().to_string()),
        File::Refused => parts.push(style("no bundle").red().to_string()),
        File::Ready(file) if file.kind == FileKind::Green => {
            parts.push(style(&file.path).bold().to_string())
        }
        File::Ready(file) => parts.push(style(&file.path).yellow().to_string()),
    }
    if !row.report.notes.is_empty() && row.stage == Stage::Judged {
        parts.push(style(plural(row.report.notes.len(), "note")).yellow().to_string());
    }
    parts.extend(row.stress_progress.clone());
    parts.join("  ")
}

/// A problem's failure, with its evidence.
pub fn describe_failure(problem: &str, CaseResult { case, result }: &CaseResult) -> Paragraph {
    // A program that does not compile is no more about one case than about another.
    let case = escape_line(result.judgement().and(case.as_deref()).unwrap_or_default());
    let headline = match result {
        TaskResult::Defect(ProblemDefect::NoInteractor) => {
            format!("{problem} cannot be judged yet.")
        }
        _ => format!("{}  {problem} {case}", badge(result.verdict())),
    };
    with_fields(headline.trim_end(), &Notes::of_result(problem, result).fields())
}

fn verdict_so_far(Report { score, quick_score, .. }: &Report) -> String {
    let dots = style("...").dim();
    if !score.is_green() {
        describe_score(score)
    } else if !quick_score.is_green() {
        describe_score(quick_score)
    } else if quick_score.passed > 0 {
        format!("{dots}  {} right so far", quick_score.passed)
    } else {
        dots.to_string()
    }
}
