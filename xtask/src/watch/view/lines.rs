//! A round as plain lines, for a reader with no screen. Only what is new is printed.

use super::row_line::{describe_failure, describe_row};
use crate::ui::terminal::print_result;
use crate::watch::state::effect::News;
use crate::watch::state::round::Round;
use anyhow::Result;

pub fn print_news(round: &Round, news: &News) -> Result<()> {
    match news {
        News::Listening { port } => print_result(format!(
            "Listening on port {port}: click Competitive Companion's +. Ctrl-C ends."
        )),
        News::Failure(problem) => match &round.rows[problem].report.failure {
            Some(failure) => print_result(describe_failure(problem, failure)),
            None => Ok(()),
        },
        News::Added(problem) | News::File(problem) | News::Row(problem) => {
            let mut line = format!("{problem}  {}", describe_row(round, problem));
            if let Some(file) = round.rows[problem].ready_file() {
                line += &format!("  (edition {})", file.editions);
            }
            print_result(line)
        }
        News::Remark(remark) => print_result(remark),
        News::Verdict { .. } => Ok(()),
    }
}
