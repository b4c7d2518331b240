//! Brings a problem up to date when its task is sent again, as after a judge has corrected a sample.
//!
//! The user may have edited a sample or a limit, and that must never be overwritten. So what was
//! received is recorded among the fixtures, and only what is still just as it was received may be
//! replaced. A problem with no such record only ever gains samples.

use crate::scaffold::change::CrateChange;
use crate::workspace::{Problem, Seal, Workspace};
use anyhow::Result;
use camino::Utf8PathBuf;
use files::{IfExists, Transaction};
use packages::{BrowserTask, LimitKind, NewFile, Sample, Settings};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The record's file. It is hidden, so it is never taken for a case.
const RECORD_FILE: &str = ".received.json";

const MAX_RECORD_BYTES: u64 = 1 << 20;

/// What the browser sent last time.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Received {
    time_limit_ms: Option<u64>,
    memory_limit_mib: Option<u64>,
    /// The samples, by their names.
    samples: BTreeMap<String, ReceivedSample>,
}

/// The seal of each of a sample's two files, by the file's ending.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct ReceivedSample(BTreeMap<String, Seal>);

/// One thing that was done about a task that came again.
#[derive(Debug)]
pub enum Update {
    SampleAdded(String),
    SampleReplaced(String),
    SampleRemoved(String),
    /// The sample of this name is not what the judge has now, and may be the user's own work.
    SampleKept(String),
    LimitChanged {
        limit: LimitKind,
        to: u64,
    },
    /// The judge's limit is `sent`, and the stored one may be the user's own choice.
    LimitKept {
        limit: LimitKind,
        sent: u64,
    },
}

/// The record for a task that is about to become a problem.
pub fn first_record(task: &BrowserTask) -> Result<NewFile> {
    let mut record = Received::with_limits_of(&task.problem.settings);
    for (index, sample) in task.samples.iter().enumerate() {
        record.samples.insert(Sample::name(index), ReceivedSample::of(sample));
    }
    Ok(NewFile::with_text(RECORD_FILE, record.to_json()?))
}

/// Takes over a task's samples and limits, and returns what that has changed.
pub fn update(workspace: &Workspace, problem: &Problem, task: &BrowserTask) -> Result<Vec<Update>> {
    let path = problem.fixtures.join(RECORD_FILE);
    let text = bytewise::read_text(&path, MAX_RECORD_BYTES).unwrap_or_default();
    let before: Received = serde_json::from_str(&text).unwrap_or_default();

    let mut updates = update_limits(workspace, problem, task, &before)?;
    let mut after = Received::with_limits_of(&task.problem.settings);
    after.samples = before.samples;
    // A page whose statement is a PDF sends no samples, which does not make the old ones wrong.
    if !task.samples.is_empty() {
        updates.extend(update_samples(problem, &task.samples, &mut after)?);
    }
    fs_err::create_dir_all(&problem.fixtures)?;
    files::write_atomically(&path, after.to_json()?.as_bytes(), IfExists::Replace)?;
    Ok(updates)
}

fn update_limits(
    workspace: &Workspace,
    problem: &Problem,
    task: &BrowserTask,
    before: &Received,
) -> Result<Vec<Update>> {
    let mut change = CrateChange::new(workspace, &problem.folder)?;
    let mut updates = Vec::new();
    for (limit, key, received) in [
        (LimitKind::Time, "time-limit-ms", before.time_limit_ms),
        (LimitKind::Memory, "memory-limit-mib", before.memory_limit_mib),
    ] {
        let value_in = |settings: &Settings| match limit {
            LimitKind::Time => settings.time_limit_ms,
            LimitKind::Memory => settings.memory_limit_mib,
        };
        let stored = value_in(&problem.settings);
        let sent = value_in(&task.problem.settings);
        if sent == stored || Some(sent) == received || task.problem.default_limits.contains(&limit)
        {
            continue;
        }
        if received == Some(stored) {
            change.edit_manifest(|manifest| manifest.set(key, sent as i64))?;
            updates.push(Update::LimitChanged { limit, to: sent });
        } else {
            updates.push(Update::LimitKept { limit, sent });
        }
    }
    change.apply(|| Ok(()))?;
    Ok(updates)
}

/// Samples are matched by their contents, so one that the user has edited or deleted stays so for as
/// long as the judge's own does not change.
fn update_samples(
    problem: &Problem,
    sent: &[Sample],
    record: &mut Received,
) -> Result<Vec<Update>> {
    let sent_digests: Vec<ReceivedSample> = sent.iter().map(ReceivedSample::of).collect();
    let mut removed = Vec::new();
    for (name, received) in record.samples.clone() {
        if sent_digests.contains(&received) {
            continue;
        }
        record.samples.remove(&name);
        if received.is_on_disk(problem, &name) {
            for extension in received.0.keys().map(String::as_str).chain(["snap", "snap.new"]) {
                files::remove_if_present(&file_of(problem, &name, extension))?;
            }
            removed.push(name);
        }
    }

    let mut updates = Vec::new();
    for (index, (sample, digests)) in sent.iter().zip(sent_digests).enumerate() {
        if record.samples.values().any(|received| *received == digests) {
            continue;
        }
        let usual_name = Sample::name(index);
        let name = files::first_free_name(&usual_name, |name| {
            digests.is_on_disk(problem, name) || !is_taken(problem, name, record)
        });
        if !digests.is_on_disk(problem, &name) {
            save(problem, &name, sample)?;
            let was_there = removed.extract_if(.., |other| *other == name).count() > 0;
            let update = if was_there { Update::SampleReplaced } else { Update::SampleAdded };
            updates.push(update(name.clone()));
            if name != usual_name && !record.samples.contains_key(&usual_name) {
                updates.push(Update::SampleKept(usual_name));
            }
        }
        record.samples.insert(name, digests);
    }
    updates.extend(removed.into_iter().map(Update::SampleRemoved));
    Ok(updates)
}

fn is_taken(problem: &Problem, name: &str, record: &Received) -> bool {
    let extensions = ["in", "ans", "out", "judge.txt", "solver.txt"];
    record.samples.contains_key(name)
        || extensions.iter().any(|extension| file_of(problem, name, extension).exists())
}

fn save(problem: &Problem, name: &str, sample: &Sample) -> Result<()> {
    let [input, output] = sample.extensions.map(|extension| file_of(problem, name, extension));
    // The answer comes first, so that watch never meets the input without it.
    let new_files = [(&*output, sample.output.as_bytes()), (&*input, sample.input.as_bytes())];
    Ok(Transaction::run(|transaction| transaction.create(&new_files))?)
}

fn file_of(problem: &Problem, name: &str, extension: &str) -> Utf8PathBuf {
    problem.fixtures.join(format!("{name}.{extension}"))
}

impl Received {
    fn with_limits_of(settings: &Settings) -> Self {
        Self {
            time_limit_ms: Some(settings.time_limit_ms),
            memory_limit_mib: Some(settings.memory_limit_mib),
            samples: BTreeMap::new(),
        }
    }

    fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

impl ReceivedSample {
    fn of(sample: &Sample) -> Self {
        let mut digests = BTreeMap::new();
        for (extension, text) in sample.extensions.into_iter().zip([&sample.input, &sample.output])
        {
            digests.insert(extension.to_owned(), Seal::of(text.as_bytes()));
        }
        Self(digests)
    }

    /// Whether the files of this name are there, just as they were received.
    fn is_on_disk(&self, problem: &Problem, name: &str) -> bool {
        // The record may have come with someone else's repository, and must not lead out of the folder.
        let is_plain = |extension: &str| packages::is_file_name(&format!("{name}.{extension}"));
        self.0.iter().all(|(extension, seal)| {
            is_plain(extension) && seal.fits_file(&file_of(problem, name, extension))
        }) && !self.0.is_empty()
    }
}
