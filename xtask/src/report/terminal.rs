//! Results go to stdout and progress to stderr. Colour follows the terminal and `NO_COLOR`.

use crate::caller::Progress;
use crate::model::{Judgement, Verdict};
use crate::text;
use console::style;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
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
    judgement.notes.iter().map(|(topic, body)| field(topic, body)).collect()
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
