//! A task as the Competitive Companion browser extension sends it, in JSON.
//!
//! Its samples must keep their bytes, since a trailing space may be a part of the answer.

use crate::disk::MAX_TEXT_BYTES;
use crate::import::{ImportedProblem, NewFile};
use crate::{RefereeSetting, is_file_name};
use anyhow::{Result, anyhow};
use camino::Utf8Path;
use judge::Unsupported;
use serde::Deserialize;

/// A problem from the browser.
#[derive(Clone, Debug)]
pub struct BrowserTask {
    pub problem: ImportedProblem,
    /// The samples, whose files are the problem's fixtures.
    pub samples: Vec<Sample>,
    /// The judge and the contest, as in `Kattis - NWERC 2021`. It may be empty.
    pub group: String,
    /// The tasks that were sent together with it. Old versions of the extension do not say.
    pub batch: Option<Batch>,
}

/// The tasks that one click sends. A contest is `size` tasks with the same `id`.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Batch {
    pub id: String,
    pub size: usize,
    /// How many of its tasks have arrived before this one. The listener counts them.
    #[serde(skip)]
    pub index: usize,
}

/// A sample from the statement.
#[derive(Clone, Debug)]
pub struct Sample {
    pub input: String,
    pub output: String,
    /// The endings of its two files. An interactive sample records a dialogue and is no case, so it
    /// has endings that no case has.
    pub extensions: [&'static str; 2],
}

impl Sample {
    /// The name of a task's sample, by its index.
    pub fn name(index: usize) -> String {
        format!("sample-{}", index + 1)
    }
}

/// The fields of a task that we use.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Competitive Companion task")]
struct TaskJson {
    name: String,
    tests: Vec<SampleJson>,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    #[serde(rename = "timeLimit")]
    time_limit_ms: Option<f64>,
    #[serde(rename = "memoryLimit")]
    memory_limit_mib: Option<f64>,
    input: Option<StreamJson>,
    output: Option<StreamJson>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct SampleJson {
    input: String,
    output: String,
}

/// Where the judge gives the input, or takes the output.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamJson {
    /// `stdin`, `stdout`, `file`, or `regex` for any file whose name matches a pattern.
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
    pattern: Option<String>,
}

/// Reads a task that was saved in a file.
pub fn read_task(path: &Utf8Path) -> Result<BrowserTask> {
    let text = bytewise::read_text(path, MAX_TEXT_BYTES)?;
    BrowserTask::parse(&text)
}

impl BrowserTask {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let json: TaskJson = serde_json::from_str(text)
            .map_err(|error| anyhow!("not a Competitive Companion task in JSON: {error}"))?;

        let mut problem = ImportedProblem::default();
        problem.settings.title = json.name;
        problem.settings.url = json.url.unwrap_or_default();
        problem.set_limits(json.time_limit_ms, json.memory_limit_mib);

        let mut extensions = ["in", "ans"];
        if json.interactive == Some(true) {
            problem.settings.interactor = Some(RefereeSetting::Jury);
            problem.warnings.push(
                "an interactive sample is a transcript and no case, so it is kept as .txt files"
                    .to_owned(),
            );
            extensions = ["judge.txt", "solver.txt"];
        }
        let mut samples = Vec::new();
        for (index, SampleJson { input, output }) in json.tests.into_iter().enumerate() {
            for (extension, text) in extensions.into_iter().zip([&input, &output]) {
                let path = format!("{}.{extension}", Sample::name(index));
                problem.fixtures.push(NewFile::with_text(path, text));
            }
            samples.push(Sample { input, output, extensions });
        }

        let input_file = named_file(&mut problem, json.input, "stdin");
        let output_file = named_file(&mut problem, json.output, "stdout");
        if input_file.is_some() && input_file == output_file {
            problem.mark_as_unsupported(Unsupported::NamedFiles);
        } else {
            problem.settings.input_file = input_file;
            problem.settings.output_file = output_file;
        }
        problem.warn_of_unsupported();
        Ok(Self { problem, samples, group: json.group.unwrap_or_default(), batch: json.batch })
    }
}

/// The name of the file that the judge uses in place of `stream`.
fn named_file(
    problem: &mut ImportedProblem,
    json: Option<StreamJson>,
    stream: &str,
) -> Option<String> {
    let json = json?;
    if json.kind == stream {
        return None;
    }
    let file = json.file_name.or(json.pattern).unwrap_or_default();
    // A pattern stands for a download on which the contestant runs the solver, so the stream will do.
    // And an interactor needs both streams.
    if json.kind == "regex" || problem.settings.interactor.is_some() {
        let warning = format!(
            "the judge uses a file ({file}) in place of {stream}; this crate uses {stream}"
        );
        problem.warnings.push(warning);
        return None;
    }
    if json.kind != "file" || !is_file_name(&file) {
        problem.mark_as_unsupported(Unsupported::NamedFiles);
        return None;
    }
    Some(file)
}
