//! A task as the Competitive Companion browser extension sends it.

use crate::import::draft::{Contents, Draft};
use crate::model::RefereeSetting;
use crate::model::settings::is_file_name;
use anyhow::{Result, anyhow};
use serde::Deserialize;

pub struct Task {
    pub draft: Draft,
    pub batch: Option<Batch>,
}

/// A contest is `size` tasks with one `id`.
#[derive(Deserialize, PartialEq)]
pub struct Batch {
    id: String,
    pub size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Competitive Companion task")]
struct Json {
    name: String,
    tests: Vec<Sample>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    #[serde(alias = "pattern")]
    file_name: Option<String>,
}

pub fn parse(text: &str) -> Result<Task> {
    let json: Json = serde_json::from_str(text)
        .map_err(|error| anyhow!("not a Competitive Companion task in JSON: {error}"))?;
    let mut draft = Draft::default();
    draft.settings.title = json.name;
    draft.settings.url = json.url.unwrap_or_default();
    draft.set_limits(json.time_limit, json.memory_limit);

    let mut extensions = ["in", "ans"];
    if json.interactive == Some(true) {
        draft.settings.interactor = Some(RefereeSetting::Jury);
        extensions = ["judge.txt", "solver.txt"];
        draft.remarks.push(
            "an interactive sample is a transcript and no case, so it is kept as .txt files".into(),
        );
    }
    for (number, sample) in (1..).zip(json.tests) {
        for (extension, text) in extensions.iter().zip([sample.input, sample.output]) {
            draft.fixtures.push((format!("sample-{number}.{extension}"), Contents::Text(text)));
        }
    }
    let settings = &mut draft.settings;
    let files = [&mut settings.input_file, &mut settings.output_file];
    for ((stream, standard), file) in
        [(json.input, "stdin"), (json.output, "stdout")].into_iter().zip(files)
    {
        let Some(stream) = stream.filter(|stream| stream.r#type != standard) else { continue };
        let name = stream.file_name.unwrap_or_default();
        if stream.r#type == "file" && is_file_name(&name) && json.interactive != Some(true) {
            *file = Some(name);
        } else {
            draft.remarks.push(format!(
                "the judge uses a file ({name}) in place of {standard}; this crate uses {standard}"
            ));
        }
    }
    if settings.input_file == settings.output_file {
        (settings.input_file, settings.output_file) = (None, None);
    }
    Ok(Task { draft, batch: json.batch })
}
