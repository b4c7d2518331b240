//! What the board shows below its rows.

use super::row_line::describe_failure;
use crate::ui::notes::Notes;
use crate::ui::paragraph::{Paragraph, field, with_fields};
use crate::ui::terminal::{badge, usage_columns};
use crate::ui::text::{escape, escape_line};
use crate::verify::{FileKind, TaskResult};
use crate::watch::state::case_form::CaseForm;
use crate::watch::state::keys::KEYS;
use crate::watch::state::round::{Pane, Round};
use crate::watch::state::row::{MAX_OUTPUTS, Row, Stage};
use console::style;

/// How many of the last lines of a case's part are shown while it is typed.
const MAX_TYPED_LINES: usize = 200;

/// The pane's text, whose first line is its headline.
pub fn pane_text(round: &Round) -> Vec<Paragraph> {
    if let Some(form) = &round.form {
        return vec![form_text(form).into()];
    }
    if round.pane == Pane::Keys {
        let keys = KEYS.map(|(key, meaning)| field(key, meaning));
        return vec![with_fields("The keys act on the selected problem (? goes back)", &keys)];
    }
    if let Some(breakage) = &round.breakage {
        return vec![
            format!("{}\n{breakage}", style("Nothing is judged until this is mended:").red())
                .into(),
        ];
    }
    let Some((name, row)) = round.selected_row() else {
        return vec![match round.port {
            Some(port) => format!(
                "Listening on port {port}.\nClick Competitive Companion's + in your browser, or save a solver."
            ).into(),
            None => "Save a solver.".into(),
        }];
    };
    match &round.pane {
        Pane::Report | Pane::Keys => report(round, name, row),
        Pane::Outputs => outputs(name, row),
        Pane::Stress => {
            let mut text = vec![format!("Stress of {name} (Esc goes back)").into()];
            text.extend(row.stress_report.iter().cloned());
            text
        }
        Pane::Submission(output) => vec![output.as_str().into()],
    }
}

fn report(round: &Round, name: &str, row: &Row) -> Vec<Paragraph> {
    let mut first = match (&row.report.failure, row.stage) {
        (Some(failure), _) => describe_failure(name, failure),
        (None, Stage::New) => {
            format!("{name} is still the template. Press e to edit it, and save.").into()
        }
        (None, Stage::Unjudged) if round.is_judging(name) => {
            format!("{name} is being judged.").into()
        }
        (None, Stage::Unjudged) => format!("{name} is waiting to be judged.").into(),
        (None, Stage::Error) => format!("{name} cannot be judged.").into(),
        (None, Stage::Judged) if row.report.score.is_green() => {
            format!("{name} has passed every case.").into()
        }
        (None, Stage::Judged) => {
            format!("{name} failed before watch was started. Press r to see why.").into()
        }
    };
    let file = row.ready_file();
    if row.suggestion().is_some() {
        first.fields.push(field("key", "a writes that setting into the manifest"));
    } else if file.is_some_and(|file| file.kind == FileKind::Unchecked) {
        first.fields.push(field("key", "if it is right all the same, c twice copies it"));
    }
    let mut text = vec![first];
    text.extend(row.report.notes.iter().cloned());
    if let Some(file) = file.filter(|file| file.kind == FileKind::Green) {
        text.push(
            format!("Press c to copy it, and submit it as edition {}.", file.editions).into(),
        );
    }
    text
}

fn outputs(name: &str, row: &Row) -> Vec<Paragraph> {
    let mut text = vec![format!("What {name} has printed (o goes back)").into()];
    for output in &row.report.outputs {
        let TaskResult::Judged { judgement, printed: Some(printed), .. } = &output.result else {
            continue;
        };
        let case = escape_line(output.case.as_deref().unwrap_or_default());
        let usage = usage_columns(judgement.usage().unwrap_or_default());
        let headline = format!("{}  {case}  {usage}", badge(judgement.verdict()));
        text.push(with_fields(headline, &Notes::of_printed(printed).fields()));
    }
    if text.len() == 1 {
        return vec![format!("No case of {name} has run in this round.").into()];
    }
    if row.report.outputs.len() == MAX_OUTPUTS {
        text.push(format!("(Only the first {MAX_OUTPUTS} cases are shown.)").into());
    }
    text
}

fn form_text(form: &CaseForm) -> String {
    let last_lines = |text: &str| {
        let start = text.rmatch_indices('\n').nth(MAX_TYPED_LINES).map_or(0, |(at, _)| at + 1);
        escape(&text[start..])
    };
    let name = &form.problem;
    let input = last_lines(&form.input);
    match &form.answer {
        None => {
            format!("Type or paste the input of a new case of {name}, and press Ctrl-D.\n{input}_")
        }
        Some(answer) => format!(
            "Now its answer, and Ctrl-D. With none, the jury answers if there is one.\n{}\n{}\n{}_",
            input.trim_end(),
            style("answer:").dim(),
            last_lines(answer)
        ),
    }
}
