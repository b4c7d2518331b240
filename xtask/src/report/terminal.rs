//! Results go to stdout and progress to stderr. Colour follows the terminal and `NO_COLOR`.

use crate::caller::Progress;
use crate::model::{Judgement, Note, Topic, Usage, Verdict};
use crate::platform::END_OF_INPUT;
use crate::text;
use console::style;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

/// The bar of the stage at hand. It shows on a terminal, once the work has proved long.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Prints a result. Other people's text in it must be escaped already.
pub fn say(result: impl Display) -> anyhow::Result<()> {
    Ok(past_the_bar(|| writeln!(io::stdout(), "{result}"))?)
}

/// Prints progress, a warning or an error.
pub fn note(message: impl Display) {
    _ = past_the_bar(|| writeln!(io::stderr(), "{}", text::escape(message.to_string())));
}

/// Standard input. On a terminal, it says how to end it when it is first read.
pub fn typed_input() -> impl Read {
    struct Prompt;

    impl Read for Prompt {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if io::stdin().is_terminal() {
                note(format!("Type an input, and end it with {END_OF_INPUT}."));
            }
            Ok(0)
        }
    }

    Prompt.chain(io::stdin())
}

fn past_the_bar(print: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match &*BAR.lock().expect("printing does not panic") {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub fn show(progress: Progress) {
    match progress {
        Progress::Note(text) => note(text),
        Progress::Stage(name, steps) => {
            let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} {elapsed}");
            let bar =
                ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());
            let bar = bar.with_message(name).with_style(style.expect("the template is valid"));
            replace_bar(Some(bar.clone()));
            thread::spawn(move || {
                thread::sleep(Duration::from_millis(400));
                if !bar.is_finished() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(200));
                }
            });
        }
        Progress::Step => {
            BAR.lock().expect("printing does not panic").iter().for_each(|bar| bar.inc(1))
        }
    }
}

pub fn replace_bar(next: Option<ProgressBar>) {
    let last = std::mem::replace(&mut *BAR.lock().expect("printing does not panic"), next);
    last.inspect(ProgressBar::finish_and_clear);
}

pub fn badge(verdict: Verdict) -> impl Display {
    let badge = style(format!("{verdict:<3}")).bold();
    match verdict {
        Verdict::Accepted => badge.green(),
        Verdict::Ran => badge.cyan(),
        Verdict::JudgeError => badge.magenta(),
        _ => badge.red(),
    }
}

/// A labelled block of text, set under a verdict's line.
pub fn field(label: impl Display, body: &str) -> String {
    let body = text::escape(body).replace('\n', &format!("\n{:17}", ""));
    format!("\n     {}  {body}", style(format!("{label:>10}")).dim())
}

/// Why a verdict is not `AC`, as fields.
pub fn reasons(judgement: &Judgement) -> String {
    // A table that shows the lines whole leaves nothing to quote.
    let is_tabled = judgement.notes.iter().any(|note| {
        note.topic == Topic::Diff && !note.text.contains("... |") && !note.text.contains("...\n")
    });
    let is_news =
        |note: &&Note| !(is_tabled && matches!(note.topic, Topic::Expected | Topic::Found));
    judgement
        .notes
        .iter()
        .filter(is_news)
        .map(|note| field(note.topic, &with_pointer(note)))
        .collect()
}

pub fn with_pointer(note: &Note) -> String {
    let Some(whole) = &note.whole else { return note.text.clone() };
    let near = std::env::current_dir().ok().and_then(|here| whole.strip_prefix(here).ok());
    format!("{}\n(cut; the whole is in {})", note.text, near.unwrap_or(whole))
}

pub fn figures(usage: Usage) -> String {
    let cpu = usage.cpu.map_or("?".into(), |cpu| milliseconds(cpu).to_string());
    let peak = usage.peak_kib.map_or("?".into(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    style(format!("{cpu:>4} ms cpu {:>4} ms wall {peak:>6} MiB", milliseconds(usage.wall)))
        .dim()
        .to_string()
}

/// Rounded up, so that a time that was measured never reads as zero.
pub fn milliseconds(time: Duration) -> u64 {
    time.as_micros().div_ceil(1000) as u64
}

/// A jury's drawing, with its colours if they are wanted and any other control spelt out.
pub fn picture(drawing: &[u8]) -> String {
    let drawing = String::from_utf8_lossy(drawing);
    let piece = |(piece, is_code): (&str, bool)| match is_code
        && piece.starts_with("\x1b[")
        && piece.ends_with('m')
    {
        true if console::colors_enabled() => piece.into(),
        true => String::new(),
        false => text::escape(piece),
    };
    let picture: String = console::AnsiCodeIterator::new(&drawing).map(piece).collect();
    picture.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
