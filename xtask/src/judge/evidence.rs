//! The parts of a run's files that a report shows.

use crate::model::{Judgement, Printed, Rules, Topic};
use crate::{files, text};
use anyhow::Result;
use bytewise::{Diff, Row};
use camino::Utf8Path;

const LINES: usize = 8;
const COLUMN: usize = 32;

pub fn with_head(judgement: Judgement, topic: Topic, file: &Utf8Path) -> Result<Judgement> {
    Ok(judgement.quote(topic, text::excerpt(&files::head(file)?, LINES), file))
}

/// Adds the end of stderr, which is where a panic stands.
pub fn with_stderr(judgement: Judgement, Printed { stderr, .. }: &Printed) -> Result<Judgement> {
    let start = fs_err::metadata(stderr)?.len().saturating_sub(4096);
    let tail = files::slice(stderr, start, 4096)?;
    let is_news =
        |line: &&[u8]| *line != b"\n" && !line.starts_with(b"note: run with `RUST_BACKTRACE");
    let lines: Vec<_> = tail.split_inclusive(|&byte| byte == b'\n').filter(is_news).collect();
    let first = lines.len().saturating_sub(2 * LINES);
    let dots = if start > 0 || first > 0 { "...\n" } else { "" };
    Ok(judgement.quote(
        Topic::Stderr,
        dots.to_owned() + &text::excerpt(&lines[first..].concat(), 2 * LINES),
        stderr,
    ))
}

/// Adds the lines that differ, side by side, unless each text is a single line.
pub fn with_diff(
    judgement: Judgement,
    [input, output, answer]: [&Utf8Path; 3],
    rules: &Rules,
) -> Result<Judgement> {
    let diff = bytewise::diff(rules.comparison, output, answer, LINES)?;
    if diff.lines < 2 || diff.differing == 0 {
        return Ok(judgement);
    }
    let cell = |line: &Option<Vec<u8>>| {
        let text = line.as_ref().map_or("(nothing)".into(), |line| {
            text::escape_line(&line[..line.len().min(4 * COLUMN + 4)])
        });
        text.char_indices()
            .nth(COLUMN)
            .map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
    };
    let width = diff.rows.iter().map(|row| cell(&row.answer).chars().count()).fold(8, usize::max);
    let line = |row: &Row| {
        format!(
            "{} {:>4}  {:width$} | {}",
            if row.differs { '>' } else { ' ' },
            row.number,
            cell(&row.answer),
            cell(&row.output)
        )
    };
    let mut lines = vec![
        format!("{} of {} lines differ{}", diff.differing, diff.lines, which_case(&diff, input)?),
        format!("  line  {:width$} | found", "expected"),
    ];
    lines.extend(diff.rows.iter().map(line));
    lines.extend(
        (diff.rows.iter().filter(|row| row.differs).count() < diff.differing as usize)
            .then(|| "...".into()),
    );
    Ok(judgement.quote(Topic::Diff, lines.join("\n"), output))
}

/// For an input that starts with a count of cases, each of which has a line of the answer.
fn which_case(diff: &Diff, input: &Utf8Path) -> Result<String> {
    let head = String::from_utf8_lossy(&files::head(input)?).into_owned();
    let cases = head.lines().next().and_then(|line| line.trim().parse::<u64>().ok());
    let first = diff.rows.iter().find(|row| row.differs).map(|row| row.number);
    let (Some(cases), Some(first)) = (cases.filter(|&cases| cases == diff.answer_lines), first)
    else {
        return Ok(String::new());
    };
    let rest = bytewise::count_lines(input)?.saturating_sub(1);
    Ok(match rest.checked_div(cases) {
        _ if first > cases => String::new(),
        Some(each @ 1..) if rest % cases == 0 => format!(
            "; the first is case {first}, from line {} of the input if all are as long",
            2 + (first - 1) * each
        ),
        _ => format!("; the first is case {first}"),
    })
}

/// Copies what the notes cut short out of the sandbox, which the next run would overwrite.
pub fn keep_evidence(mut judgement: Judgement, rules: &Rules, case: &str) -> Judgement {
    let scratch = judgement
        .printed
        .as_ref()
        .and_then(|printed| printed.stderr.parent().map(Utf8Path::to_owned));
    for note in &mut judgement.notes {
        let Some(whole) = note
            .whole
            .as_ref()
            .filter(|whole| scratch.as_ref().is_some_and(|scratch| whole.starts_with(scratch)))
        else {
            continue;
        };
        let kind = if matches!(note.topic, Topic::Diff | Topic::Found) {
            Topic::Stdout
        } else {
            note.topic
        };
        let copy = rules.evidence.join(format!("{case}.{kind}"));
        let copied = fs_err::create_dir_all(copy.with_file_name(""))
            .and_then(|()| fs_err::copy(whole, &copy));
        note.whole = copied.is_ok().then_some(copy);
    }
    judgement
}
