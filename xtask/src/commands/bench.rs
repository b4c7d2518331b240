//! `cargo xtask bench`: our programs against their peers, as a table.

use super::{Outcome, compile};
use crate::bench::{self, Disagreement, Entry, Goal, Peer, Role, Workload};
use crate::sandbox::Sandbox;
use crate::terminal::{self, Progress, say};
use crate::text::escape_line;
use crate::workspace::Workspace;
use crate::workspace::build::Program;
use anyhow::{Context, Result};
use camino::Utf8Path;
use clap::ValueEnum;
use console::style;
use std::collections::HashMap;

/// Time io-util and the solvers against their peers
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask bench many-aplusb join-k")]
pub struct Args {
    /// What to time [default: all]
    #[arg(value_name = "WORKLOAD")]
    workloads: Vec<Workload>,
    /// The size of each input
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
    megabytes: u16,
    /// How often each program is timed
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

/// Each peer's program, or why it is skipped.
type Peers = HashMap<Peer, Result<String>>;

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let workloads =
        if args.workloads.is_empty() { Workload::value_variants() } else { &args.workloads };
    let programs: Vec<_> =
        workloads.iter().map(|workload| program(workspace, *workload)).collect::<Result<_>>()?;
    let binaries = compile(workspace, &programs)?;
    let mut peers = Peers::new();
    for (peer, _) in workloads.iter().flat_map(|workload| workload.peers()) {
        peers.entry(peer).or_insert_with(|| peer.build(workspace));
    }

    for (&workload, program) in workloads.iter().zip(&programs) {
        let (ours, rounds) = (binaries.require(program)?, usize::from(args.rounds));
        let (mut sandbox, progress) =
            (Sandbox::start(&Default::default())?, Progress::new("timing", rounds + 1));
        let entries = if workload == Workload::Verify {
            bench::verify_against_spawning(ours, &sandbox.scratch, rounds, || progress.step())?
        } else {
            let mut entries = entries(
                workload,
                ours,
                &peers,
                &sandbox.scratch,
                usize::from(args.megabytes) * 1_000_000,
            )?;
            match bench::race(&mut sandbox, &mut entries, rounds, || progress.step()) {
                Err(error) if error.is::<Disagreement>() => {
                    terminal::note(format!("{}: {error}", name(workload)));
                    return Ok(Outcome::Failure);
                }
                result => result.map(|()| entries)?,
            }
        };
        drop(progress);

        let heading = format!(
            "{:28}{:>8}{:>8}{:>8}  {:24}goal",
            name(workload),
            "ms",
            "MB/s",
            "MiB",
            "ours / this"
        );
        say(style(heading).bold())?;
        entries.iter().try_for_each(|entry| say(row(&entries[0], entry).trim_end()))?;
        for (peer, _) in workload.peers() {
            if let Err(reason) = &peers[&peer] {
                say(format!(
                    "  {:26}skipped: {}",
                    peer.label(),
                    escape_line(format!("{reason:#}"))
                ))?;
            }
        }
        say("")?;
    }
    Ok(Outcome::Success)
}

fn name(workload: Workload) -> String {
    workload.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn program(workspace: &Workspace, workload: Workload) -> Result<Program> {
    let (package, target) = workload.program();
    let package = workspace.members.iter().find(|member| member.name == package);
    let found = package.and_then(|package| {
        Some(Program::new(package, package.targets.iter().find(|t| t.name == target)?))
    });
    found.with_context(|| format!("the workspace has no program `{target}` to time"))
}

/// Ours comes first.
fn entries(
    workload: Workload,
    ours: &Utf8Path,
    peers: &Peers,
    scratch: &Utf8Path,
    bytes: usize,
) -> Result<Vec<Entry>> {
    let [input, crlf, smaller] = ["lf.in", "crlf.in", "smaller.in"].map(|name| scratch.join(name));
    let text = workload.input(bytes);
    bench::save(&input, &text)?;
    bench::save(&crlf, &text.replace('\n', "\r\n"))?;
    let ours = [ours.to_string()];
    let mut entries = vec![Entry::new("ours", &ours, &input, Role::Rival)];
    for (peer, goal) in workload.peers() {
        let Ok(program) = &peers[&peer] else { continue };
        let (arguments, role) = match peer {
            Peer::Wc => (vec!["-l".into()], Role::Yardstick),
            _ => (vec![workload.program().1.into(), name(workload)], Role::Rival),
        };
        entries.push(Entry {
            goal,
            ..Entry::new(peer.label(), &[vec![program.clone()], arguments].concat(), &input, role)
        });
    }
    let piped: Vec<_> =
        entries.iter().take(if cfg!(unix) { 2 } else { 0 }).map(Entry::piped).collect();
    entries.push(Entry {
        goal: Some(Goal::Costs(1.3)),
        ..Entry::new("ours, CRLF", &ours, &crlf, Role::Rival)
    });
    entries.extend(piped);

    let (label, text) = match workload {
        Workload::JoinKLarge => ("ours, N = 400", Workload::medium_boards(bytes)),
        _ => ("ours, a tenth of the input", workload.input(bytes / 10)),
    };
    bench::save(&smaller, &text)?;
    entries.push(Entry::new(label, &ours, &smaller, Role::Yardstick));
    Ok(entries)
}

fn row(ours: &Entry, entry: &Entry) -> String {
    let (seconds, ratio) = (entry.seconds().median, ours.over(entry));
    let bytes = entry.input.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let speed = bytes.map_or("-".into(), |bytes| format!("{:.0}", bytes as f64 / 1e6 / seconds));
    let peak = entry.usages.iter().filter_map(|usage| usage.peak_kib).max();
    let peak = peak.map_or("-".into(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    let goal = entry.goal.map(|goal| {
        let (claim, is_met) = match goal {
            Goal::Within(most) => (format!("<= {most}"), ratio.median <= most),
            Goal::Faster(least) => (
                format!("{:.1} x faster, >= {least}", ratio.median.recip()),
                ratio.median.recip() >= least,
            ),
            Goal::Costs(most) => (
                format!("{:.2} x ours, <= {most}", ratio.median.recip()),
                ratio.median.recip() <= most,
            ),
        };
        format!("{claim}: {}", if is_met { style("met").green() } else { style("missed").red() })
    });
    let ratio = if std::ptr::eq(ours, entry) {
        String::new()
    } else {
        format!("{:.2} ({:.2} to {:.2})", ratio.median, ratio.low, ratio.high)
    };
    format!(
        "  {:26}{:8.1}{speed:>8}{peak:>8}  {ratio:24}{}",
        entry.label,
        seconds * 1000.0,
        goal.unwrap_or_default()
    )
}
