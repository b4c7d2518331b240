//! The terminal's streams, and the pieces of layout that every report shares.
//!
//! Results go to stdout, and all else to stderr. Colour follows the terminal and `NO_COLOR`.

use super::bar::with_bar_hidden;
use super::text;
use anyhow::Result;
use console::style;
use judge::Verdict;
use sandbox::Usage;
use sandbox::platform::END_OF_INPUT_KEY;
use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::time::Duration;

/// Prints a result on stdout. It may have colours, so other people's text in it must be escaped.
pub fn print_result(result: impl Display) -> Result<()> {
    Ok(with_bar_hidden(|| writeln!(io::stdout(), "{result}"))?)
}

/// Prints a warning or any other remark on stderr. It is escaped here, so it has no colours.
pub fn print_remark(remark: impl Display) {
    let plain = text::escape(remark.to_string());
    // With no stderr there is nobody left to tell.
    _ = with_bar_hidden(|| writeln!(io::stderr(), "{plain}"));
}

/// As [`print_remark`], for text that was laid out for stdout. Its colours are left out.
pub fn print_laid_out_remark(remark: &impl Display) {
    print_remark(console::strip_ansi_codes(&remark.to_string()));
}

/// Prints the error with which a command has ended.
pub fn print_error(error: &anyhow::Error) {
    // A reader such as `head` has had enough, which needs no message.
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind != Some(io::ErrorKind::BrokenPipe) {
        print_remark(format!("error: {error:#}"));
    }
}

/// With `XTASK_LOG=debug`, shows the commands that are run and the decisions that are taken.
pub fn start_logging() {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("XTASK_LOG", "off")).init();
}

/// Standard input. On a terminal it says how to end it, at the moment when it is first read.
pub fn typed_input() -> impl Read {
    /// An empty reader that prints the prompt.
    struct Prompt;

    impl Read for Prompt {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if io::stdin().is_terminal() {
                print_remark(format!("Type an input, and end it with {END_OF_INPUT_KEY}."));
            }
            Ok(0)
        }
    }

    Prompt.chain(io::stdin())
}

/// A verdict's abbreviation, in its colour and three characters wide.
pub fn badge(verdict: Verdict) -> impl Display {
    let badge = style(format!("{verdict:<3}")).bold();
    match verdict {
        Verdict::Accepted => badge.green(),
        Verdict::Ran => badge.cyan(),
        Verdict::JudgeError => badge.magenta(),
        _ => badge.red(),
    }
}

/// What a run took, in columns. A figure that could not be measured is `?`.
pub fn usage_columns(usage: Usage) -> impl Display {
    let cpu = usage.cpu.map_or("?".into(), |cpu| milliseconds(cpu).to_string());
    let wall = milliseconds(usage.wall);
    let peak = usage.peak_kib.map_or("?".into(), mebibytes);
    style(format!("{cpu:>4} ms cpu {wall:>4} ms wall {peak:>6} MiB")).dim()
}

/// This rounds up, so that a time which was measured never reads as zero.
pub fn milliseconds(time: Duration) -> u64 {
    time.as_micros().div_ceil(1000) as u64
}

pub fn mebibytes(kib: u64) -> String {
    format!("{:.1}", kib as f64 / 1024.0)
}

/// A jury's drawing. Its colours stay if colours are wanted, and any other control is spelt out.
pub fn picture(drawing: &[u8]) -> String {
    let drawing = String::from_utf8_lossy(drawing);
    let mut picture = String::new();
    for (piece, is_code) in console::AnsiCodeIterator::new(&drawing) {
        let is_colour = is_code && piece.starts_with("\x1b[") && piece.ends_with('m');
        if !is_colour {
            picture += &text::escape(piece);
        } else if console::colors_enabled() {
            picture += piece;
        }
    }
    let lines: Vec<&str> = picture.trim_end().lines().map(str::trim_end).collect();
    lines.join("\n")
}
