//! One table of times for each workload.
//!
//! It gives figures and no ruling on them, since what is fast depends on the machine.
//!
//! ```text
//! sum                               ms    MB/s     MiB  ours / this
//!   ours                          80.0    1250     2.1
//!   unchecked C++                104.0     962     3.4  0.77 (0.74 to 0.81)
//! ```
//!
//! A row is a label, some figures and a ratio. A time is the median of the rounds. So is a ratio, and
//! its quartiles follow it in brackets.

use crate::bundling::{BundleTimes, Libraries};
use crate::entry::{Contender, Entry, Table};
use crate::peer::Peer;
use crate::spawning::{INPUT_COUNT, JudgingTimes};
use crate::spread::Spread;
use anyhow::Result;
use console::style;
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

/// The width of the first column, with the indentation of its rows.
const LABEL_WIDTH: usize = 28;

/// The width of each column of figures.
const FIGURE_WIDTH: usize = 8;

pub fn show_table(title: &str, table: &Table) -> Result<()> {
    print_heading(title, &["ms", "MB/s", "MiB"], "ours / this")?;
    print_entry(&table.ours, None)?;
    for entry in &table.others {
        print_entry(entry, Some(Spread::of_ratios(&table.ours.times(), &entry.times())))?;
    }

    let find = |contender| table.others.iter().find(|entry| entry.contender == contender);
    if let Some(plain_read) = find(Contender::OursWithPlainRead)
        && let Some(cpp) = find(Contender::Peer(Peer::UncheckedCpp))
    {
        let ratio = Spread::of_ratios(&plain_read.times(), &cpp.times());
        print_row("plain read / unchecked C++", &["", "", ""], Some(ratio))?;
    }
    for (peer, reason) in &table.skipped {
        let label = format!("  {}", peer.label());
        print_line(format!("{label:LABEL_WIDTH$}skipped: {reason}"))?;
    }
    print_line("")
}

pub fn show_judging_times(command: &str, times: &JudgingTimes) -> Result<()> {
    print_heading(&format!("{command}, a + b"), &["ms", "per s"], "speed / the loop's")?;
    let share = Spread::of_ratios(&times.bare_loop, &times.command);
    for (label, rounds, ratio) in
        [("bare loop", &times.bare_loop, None), (command, &times.command, Some(share))]
    {
        let per_second = format!("{:.0}", INPUT_COUNT as f64 / Spread::of_seconds(rounds).median);
        print_row(label, &[&median_milliseconds(rounds), &per_second], ratio)?;
    }
    print_line("")
}

pub fn show_bundle_times(times: &BundleTimes) -> Result<()> {
    let title = match times.libraries {
        Libraries::IoUtil => "bundle, a + b with io-util",
        Libraries::IoUtilAndLarge => "bundle, a library of 500 KB",
    };
    print_heading(title, &["ms"], "this / rebuild")?;
    print_row("release rebuild", &[&median_milliseconds(&times.rebuild)], None)?;
    for (label, rounds) in [
        ("save, no new library code", &times.save),
        ("save, new library code", &times.save_with_new_code),
        ("bundle, nothing changed", &times.unchanged_bundle),
    ] {
        let ratio = Spread::of_ratios(rounds, &times.rebuild);
        print_row(label, &[&median_milliseconds(rounds)], Some(ratio))?;
    }
    print_line("")
}

fn print_entry(entry: &Entry, ratio: Option<Spread>) -> Result<()> {
    let times = entry.times();
    let seconds = Spread::of_seconds(&times).median;
    let megabytes_a_second = format!("{:.0}", entry.input.metadata()?.len() as f64 / 1e6 / seconds);
    let peak_kib = entry.usages.iter().filter_map(|usage| usage.peak_kib).max();
    let peak = peak_kib.map_or("-".into(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    print_row(
        entry.contender.label(),
        &[&median_milliseconds(&times), &megabytes_a_second, &peak],
        ratio,
    )
}

fn print_heading(title: &str, units: &[&str], ratio: &str) -> Result<()> {
    print_line(style(format!("{}  {ratio}", in_columns(title, units))).bold())
}

fn print_row(label: &str, figures: &[&str], ratio: Option<Spread>) -> Result<()> {
    let mut row = in_columns(&format!("  {label}"), figures);
    if let Some(Spread { lower_quartile, median, upper_quartile }) = ratio {
        row += &format!("  {median:.2} ({lower_quartile:.2} to {upper_quartile:.2})");
    }
    print_line(row)
}

fn in_columns(label: &str, figures: &[&str]) -> String {
    let mut line = format!("{label:LABEL_WIDTH$}");
    for figure in figures {
        line += &format!("{figure:>FIGURE_WIDTH$}");
    }
    line
}

fn median_milliseconds(times: &[Duration]) -> String {
    format!("{:.1}", Spread::of_seconds(times).median * 1000.0)
}

/// Unlike `println!`, this does not panic if the pipe is closed.
fn print_line(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}
