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

use super::Measurement;
use super::Table;
use super::bundling::BundleTimes;
use super::bundling::sources::Libraries;
use super::entry::{Contender, Entry};
use super::peer::Peer;
use super::spread::Spread;
use super::workload::{Dataset, Workload};
use crate::ui::terminal::{mebibytes, print_remark, print_result};
use crate::ui::text::escape_line;
use anyhow::Result;
use console::style;
use std::time::Duration;

/// The width of the first column, with the indentation of its rows.
const LABEL_WIDTH: usize = 28;

/// The width of each column of figures.
const FIGURE_WIDTH: usize = 8;

pub fn show(measurement: Measurement) -> Result<()> {
    match measurement {
        Measurement::Table(table) => show_table(table)?,
        Measurement::Bundling(times) => show_bundle_times(times)?,
    }
    print_result("")
}

fn show_table(table: &Table) -> Result<()> {
    print_heading(table.workload.name(), &["ms", "MB/s", "MiB"], "ours / this")?;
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
        let label = format!("  {}", peer_label(*peer));
        print_result(format!("{label:LABEL_WIDTH$}skipped: {}", escape_line(reason)))?;
    }
    Ok(())
}

fn show_bundle_times(times: &BundleTimes) -> Result<()> {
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
    Ok(())
}

pub fn show_disagreement(contender: Contender) {
    print_remark(format!("{} gives another answer than ours", label(contender)));
}

/// A line about a workload, for `--help`.
pub fn describe_workload(workload: Workload) -> &'static str {
    match workload {
        Workload::Race(Dataset::ManyAplusb) => "Pairs of integers up to 10^18",
        Workload::Race(Dataset::Sum) => "Random signed 32-bit integers",
        Workload::Race(Dataset::SumSmall) => "Signed integers of up to three digits",
        Workload::Race(Dataset::JoinK) => "Boards of 50 x 50",
        Workload::Race(Dataset::JoinKLarge) => "Boards of 4096 x 4096, against boards of 400 x 400",
        Workload::Race(Dataset::CoinGames) => "Circles of 100 coins",
        Workload::Race(Dataset::CoinGamesHuge) => "One huge circle",
        Workload::Race(Dataset::RbsGame) => "Games within the judge's bounds",
        Workload::Verify => "1,000 tiny cases, against a bare loop that starts the solver",
        Workload::Bundle => "From a save to the proved file, against a release rebuild",
    }
}

fn print_entry(entry: &Entry, ratio: Option<Spread>) -> Result<()> {
    let times = entry.times();
    let seconds = Spread::of_seconds(&times).median;
    let megabytes_a_second = match entry.input.metadata() {
        Ok(file) if file.is_file() => format!("{:.0}", file.len() as f64 / 1e6 / seconds),
        // Its input is a folder of cases.
        _ => "-".to_owned(),
    };
    let peak_kib = entry.usages.iter().filter_map(|usage| usage.peak_kib).max();
    let peak = peak_kib.map_or("-".into(), mebibytes);
    print_row(
        label(entry.contender),
        &[&median_milliseconds(&times), &megabytes_a_second, &peak],
        ratio,
    )
}

fn print_heading(title: &str, units: &[&str], ratio: &str) -> Result<()> {
    print_result(style(format!("{}  {ratio}", in_columns(title, units))).bold())
}

fn print_row(label: &str, figures: &[&str], ratio: Option<Spread>) -> Result<()> {
    let mut row = in_columns(&format!("  {label}"), figures);
    if let Some(Spread { lower_quartile, median, upper_quartile }) = ratio {
        row += &format!("  {median:.2} ({lower_quartile:.2} to {upper_quartile:.2})");
    }
    print_result(row)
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

fn label(contender: Contender) -> &'static str {
    match contender {
        Contender::Ours => "ours",
        Contender::OursWithPlainRead => "ours, plain read",
        Contender::OursOnCrlf => "ours, CRLF",
        Contender::OursPiped => "ours, piped",
        Contender::OursOnATenth => "ours, a tenth of the input",
        Contender::OursOnMediumBoards => "ours, N = 400",
        Contender::Peer(peer) => peer_label(peer),
        Contender::WcPiped => "wc -l, piped",
        Contender::Verify => "verify --jobs 1",
        Contender::SpawnLoop => "bare spawn loop",
    }
}

fn peer_label(peer: Peer) -> &'static str {
    match peer {
        Peer::Wc => "wc -l",
        Peer::UncheckedCpp => "unchecked C++",
        Peer::VectorCpp => "unchecked AVX2 C++",
        Peer::CppCin => "C++ cin",
        Peer::Proconio => "proconio",
        Peer::IdiomaticRust => "idiomatic Rust",
    }
}
