//! Whole processes timed against each other on generated input.

mod peer;
mod race;
mod spawning;
mod workload;

pub use peer::Peer;
pub use race::{Disagreement, Entry};
pub use workload::{Goal, Workload};

use crate::build;
use crate::caller::Caller;
use crate::model::Executable;
use crate::platform::{SHELL, Shell};
use crate::sandbox::Sandbox;
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8Path;
use race::Role;
use std::collections::HashMap;
use workload::save;

/// The label of our program that reads an integer at a time.
pub const PLAIN: &str = "ours, plain read";

pub struct Options {
    pub workloads: Vec<Workload>,
    /// Of each input.
    pub bytes: usize,
    pub rounds: usize,
}

pub struct Table {
    pub workload: Workload,
    /// Ours comes first.
    pub entries: Vec<Entry>,
    pub skipped: Vec<(Peer, String)>,
}

/// Each peer's executable, or why it is skipped.
type Peers = HashMap<Peer, Result<Executable>>;

pub fn bench(
    workspace: &Workspace,
    Options { workloads, bytes, rounds }: &Options,
    caller: &Caller,
    mut report: impl FnMut(Table) -> Result<()>,
) -> Result<()> {
    let programs_of = |workload: &Workload| -> Result<Vec<_>> {
        let names = [workload.program()].into_iter().chain(workload.plain_program());
        names.map(|(package, name)| workspace.program(package, name)).collect()
    };
    let programs: Vec<_> = workloads.iter().map(programs_of).collect::<Result<_>>()?;
    let (build, mut peers) =
        (build::build(workspace, programs.iter().flatten(), caller)?, Peers::new());
    for (peer, _) in workloads.iter().flat_map(|workload| workload.peers()) {
        peers.entry(peer).or_insert_with(|| peer.build(workspace, caller));
    }
    for (&workload, programs) in workloads.iter().zip(&programs) {
        let ours = programs.iter().map(|program| build.executable(program));
        let (ours, mut sandbox) =
            (ours.collect::<Result<Vec<_>, _>>()?, Sandbox::start(&caller.cancel)?);
        caller.stage("timing", rounds + 1);
        let entries = if workload == Workload::Verify {
            spawning::verify_against_spawning(ours[0], &sandbox.scratch, *rounds, caller)?
        } else {
            let mut entries = entries(workload, &ours, &peers, &sandbox.scratch, *bytes)?;
            race::race(&mut sandbox, &mut entries, *rounds, caller).map(|()| entries)?
        };
        let reason = |(peer, _)| Some((peer, format!("{:#}", peers[&peer].as_ref().err()?)));
        let skipped = workload.peers().into_iter().filter_map(reason).collect();
        report(Table { workload, entries, skipped })?;
    }
    Ok(())
}

fn entries(
    workload: Workload,
    programs: &[&Executable],
    peers: &Peers,
    scratch: &Utf8Path,
    bytes: usize,
) -> Result<Vec<Entry>> {
    let [input, crlf, smaller] = ["lf.in", "crlf.in", "smaller.in"].map(|name| scratch.join(name));
    let text = workload.input(bytes);
    save(&input, &text)?;
    save(&crlf, &text.replace('\n', "\r\n"))?;
    let ours = programs[0];
    let mut entries = vec![Entry::new("ours", ours, &input, Role::Rival)];
    for (peer, goal) in workload.peers() {
        let Ok(program) = &peers[&peer] else { continue };
        let (program, role) = match peer {
            Peer::Wc => (program.with(["-l"]), Role::Yardstick),
            _ => (program.with([workload.program().1, workload.name()]), Role::Rival),
        };
        entries.push(Entry { goal, ..Entry::new(peer.label(), &program, &input, role) });
    }
    let piped: Vec<_> =
        entries.iter().take(2).filter(|_| SHELL == Shell::Posix).map(Entry::piped).collect();
    entries.extend(programs.get(1).map(|plain| Entry::new(PLAIN, plain, &input, Role::Rival)));
    let goal = Some(Goal::Costs(1.3));
    entries.push(Entry { goal, ..Entry::new("ours, CRLF", ours, &crlf, Role::Rival) });
    entries.extend(piped);

    let (label, text) = match workload {
        Workload::JoinKLarge => ("ours, N = 400", Workload::medium_boards(bytes)),
        _ => ("ours, a tenth of the input", workload.input(bytes / 10)),
    };
    save(&smaller, &text)?;
    entries.push(Entry::new(label, ours, &smaller, Role::Yardstick));
    Ok(entries)
}
