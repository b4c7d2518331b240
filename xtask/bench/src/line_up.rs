//! Prepares the race on one dataset: builds the programs, writes the inputs, and lists the rows.
//!
//! Nothing is timed here, so that no compiler and no writing to disk can slow a timed program down.

use crate::entry::{Contender, Entry, Table};
use crate::peer::Peer;
use crate::repository::Repository;
use crate::workload::{Dataset, Ours};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::platform::{SHELL, Shell};
use std::io::Write;

/// Writes inputs of about `bytes` into `folder`, and returns the table with no times yet.
///
/// A peer that cannot be built is skipped, and named.
pub fn table(
    repository: &Repository,
    dataset: Dataset,
    bytes: usize,
    folder: &Utf8Path,
) -> Result<Table> {
    let text = dataset.input(bytes);
    let input = write_input(folder, "plain.in", &text)?;
    let (name, ours) = match dataset.ours() {
        Ours::Solver(name) => (name, repository.solver(name)?),
        Ours::Rows(name) | Ours::Macros(name) => (name, repository.program(name)?),
    };

    let mut others = Vec::new();
    let mut skipped = Vec::new();
    for &peer in dataset.ours().peers() {
        match peer.build(repository, name, dataset.name()) {
            Ok(executable) => others.push(Entry::new(Contender::Peer(peer), executable, &input)),
            Err(error) => skipped.push((peer, format!("{error:#}"))),
        }
    }
    if let Some((contender, twin)) = dataset.ours().twin() {
        others.push(Entry::new(contender, repository.program(&twin)?, &input));
    }
    let crlf_input = write_input(folder, "crlf.in", &text.replace('\n', "\r\n"))?;
    others.push(Entry::new(Contender::OursOnCrlf, ours.clone(), &crlf_input));

    if SHELL == Shell::Posix {
        others.push(Entry::piped(Contender::OursPiped, &ours, &input));
        if let Some(wc) = others.iter().find(|entry| entry.contender == Contender::Peer(Peer::Wc)) {
            others.push(Entry::piped(Contender::WcPiped, &wc.executable, &input));
        }
    }
    let growth = dataset.growth_input(bytes);
    let growth_input = write_input(folder, "growth.in", &growth.text)?;
    others.push(Entry::new(growth.contender, ours.clone(), &growth_input));

    Ok(Table { ours: Entry::new(Contender::Ours, ours, &input), others, skipped })
}

fn write_input(folder: &Utf8Path, name: &str, text: &str) -> Result<Utf8PathBuf> {
    let path = folder.join(name);
    let mut file = fs_err::File::create(&path)?;
    file.write_all(text.as_bytes())?;
    // Otherwise the kernel would write it out while programs are being timed.
    file.sync_all()?;
    Ok(path)
}
