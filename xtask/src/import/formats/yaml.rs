//! YAML from strangers.

use crate::import::LARGEST_BYTES;
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use std::collections::HashMap;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::yaml::Hash;
use yaml_rust2::{ScanError, Yaml, YamlLoader};

const MOST_ENTRIES: usize = 50;
const DEEPEST: usize = 64;
const MOST_VALUES: usize = 100_000;

pub fn load(path: &Utf8Path) -> Result<Yaml> {
    parse(&files::read_text(path, LARGEST_BYTES)?).with_context(|| format!("in {path}"))
}

/// As [`load`], less the top-level entries that do not parse. Returns their first lines too.
pub fn salvage(path: &Utf8Path) -> Result<(Yaml, Vec<String>)> {
    match load(path) {
        Err(error) if error.is::<ScanError>() => {}
        whole => return whole.map(|whole| (whole, Vec::new())),
    }
    let (text, mut all, mut broken) =
        (files::read_text(path, LARGEST_BYTES)?, Hash::new(), Vec::new());
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    for entry in
        lines.chunk_by(|_, next| !next.starts_with(char::is_alphanumeric)).take(MOST_ENTRIES)
    {
        match parse(&entry.concat()) {
            Ok(entry) => all.extend(entry.into_hash().into_iter().flatten()),
            Err(_) => broken.push(text::excerpt(entry[0].as_bytes(), 1)),
        }
    }
    Ok((Yaml::Hash(all), broken))
}

fn parse(text: &str) -> Result<Yaml> {
    measure(text)?;
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

/// The loader recurses and copies aliases, so a few bytes could exhaust stack or memory.
fn measure(text: &str) -> Result<()> {
    let (mut parser, mut open, mut anchors) =
        (Parser::new_from_str(text), Vec::new(), HashMap::new());
    let mut values = 0;
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, values))
            }
            Event::SequenceEnd | Event::MappingEnd => {
                values += 1;
                anchors.extend(open.pop().map(|(anchor, before)| (anchor, values - before)));
            }
            Event::Scalar(text, _, anchor, _) => {
                // A long text weighs as much as many values.
                let weight = 1 + text.len() / 256;
                anchors.insert(anchor, weight);
                values += weight;
            }
            Event::Alias(anchor) => values += anchors.get(&anchor).unwrap_or(&1),
            _ => {}
        }
        ensure!(open.len() <= DEEPEST, "more than {DEEPEST} levels");
        ensure!(
            values <= MOST_VALUES,
            "more than {MOST_VALUES} values, with its aliases spelt out"
        );
    }
}

pub fn scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The words of a string, or of a list of them.
pub fn words(yaml: &Yaml) -> Vec<String> {
    match yaml {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => scalar(yaml).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}
