//! Prepares the race on one dataset: builds the programs, writes the inputs, and lists the rows.
//!
//! Nothing is timed here, so that no compiler and no writing to disk can slow a timed program down.

use super::Table;
use super::entry::{Contender, Entry};
use super::peer::{Peer, Peers};
use super::workload::{Dataset, Workload};
use crate::build::{self, Build};
use crate::context::Context;
use crate::workspace::{Program, Workspace};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::platform::{SHELL, Shell};
use std::io::Write;
use std::iter;

/// The programs of one race. Their executables last as long as this does.
pub struct LineUp<'a> {
    dataset: Dataset,
    program: Program,
    plain_read_program: Option<Program>,
    build: Build,
    peers: &'a Peers,
}

impl<'a> LineUp<'a> {
    /// Builds our programs, and adds the dataset's peers to `peers` if they are not there yet.
    pub fn build(
        workspace: &Workspace,
        dataset: Dataset,
        peers: &'a mut Peers,
        context: &Context,
    ) -> Result<Self> {
        let program = dataset.program(workspace)?;
        let plain_read_program = dataset.plain_read_program(workspace)?;
        let programs = iter::once(&program).chain(&plain_read_program);
        let build = build::build(workspace, programs, context)?;
        for &peer in dataset.peers() {
            peers.entry(peer).or_insert_with(|| peer.build(workspace, context));
        }
        Ok(Self { dataset, program, plain_read_program, build, peers })
    }

    /// Writes inputs of about `bytes` into `folder`, and returns the table with no times yet.
    pub fn table(&self, bytes: usize, folder: &Utf8Path) -> Result<Table> {
        let text = self.dataset.input(bytes);
        let input = write_input(folder, "plain.in", &text)?;
        let ours = self.build.executable(&self.program)?;

        let mut others = Vec::new();
        let mut skipped = Vec::new();
        for &peer in self.dataset.peers() {
            let executable = match &self.peers[&peer] {
                Ok(wc) if peer == Peer::Wc => wc.clone(),
                // One source serves every dataset, and is told which one this is.
                Ok(executable) => executable.args([self.program.name(), self.dataset.name()]),
                Err(error) => {
                    skipped.push((peer, format!("{error:#}")));
                    continue;
                }
            };
            others.push(Entry::new(Contender::Peer(peer), executable, &input));
        }
        if let Some(program) = &self.plain_read_program {
            let executable = self.build.executable(program)?.clone();
            others.push(Entry::new(Contender::OursWithPlainRead, executable, &input));
        }
        let crlf_input = write_input(folder, "crlf.in", &text.replace('\n', "\r\n"))?;
        others.push(Entry::new(Contender::OursOnCrlf, ours.clone(), &crlf_input));

        if SHELL == Shell::Posix {
            others.push(Entry::piped(Contender::OursPiped, ours, &input));
            if let Some(Ok(wc)) = self.peers.get(&Peer::Wc) {
                others.push(Entry::piped(Contender::WcPiped, wc, &input));
            }
        }
        let growth = self.dataset.growth_input(bytes);
        let growth_input = write_input(folder, "growth.in", &growth.text)?;
        others.push(Entry::new(growth.contender, ours.clone(), &growth_input));

        let ours = Entry::new(Contender::Ours, ours.clone(), &input);
        Ok(Table { workload: Workload::Race(self.dataset), ours, others, skipped })
    }
}

fn write_input(folder: &Utf8Path, name: &str, text: &str) -> Result<Utf8PathBuf> {
    let path = folder.join(name);
    let mut file = fs_err::File::create(&path)?;
    file.write_all(text.as_bytes())?;
    // Otherwise the kernel would write it out while programs are being timed.
    file.sync_all()?;
    Ok(path)
}
