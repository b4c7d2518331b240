//! A package's constants. Each `{{name}}` in its validators and its groups' settings stands for a value.

use super::yaml::scalar;
use crate::disk::MAX_TEXT_BYTES;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::sync::Arc;
use yaml_rust2::Yaml;

/// The values, by what stands between the braces: `max`, `max.value` or a variant such as `max.tex`.
#[derive(Clone, Debug, Default)]
pub struct Constants(Arc<HashMap<String, String>>);

impl Constants {
    /// Reads the value of `constants` in `problem.yaml`.
    pub(super) fn of(yaml: &Yaml) -> Self {
        let mut values = HashMap::new();
        for (name, definition) in yaml.as_hash().into_iter().flatten() {
            let Some(name) = scalar(name) else { continue };
            if let Some(value) = scalar(definition).or(scalar(&definition["value"])) {
                values.insert(format!("{name}.value"), value.clone());
                values.insert(name.clone(), value);
            }
            for (variant, value) in definition.as_hash().into_iter().flatten() {
                if let (Some(variant), Some(value)) = (scalar(variant), scalar(value)) {
                    values.insert(format!("{name}.{variant}"), value);
                }
            }
        }
        Self(Arc::new(values))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces each constant in a text, which need not be UTF-8. Other braces stay as they are, as in
    /// C++'s `{{1, 2}}`, and so does the first of the three in `{{{max}}}`.
    pub(crate) fn fill_in(&self, text: &[u8]) -> Result<Vec<u8>> {
        let mut filled = Vec::new();
        let mut rest = text;
        while let Some(&first) = rest.first() {
            match self.at_start_of(rest) {
                Some((value, after)) => {
                    filled.extend(value.as_bytes());
                    rest = after;
                    let max_mib = MAX_TEXT_BYTES >> 20;
                    let has_fit = filled.len() as u64 <= MAX_TEXT_BYTES;
                    ensure!(
                        has_fit,
                        "it is larger than {max_mib} MiB with its constants filled in"
                    );
                }
                None => {
                    filled.push(first);
                    rest = &rest[1..];
                }
            }
        }
        Ok(filled)
    }

    /// The value of the constant with which `text` starts, and the text after it.
    fn at_start_of<'a>(&self, text: &'a [u8]) -> Option<(&str, &'a [u8])> {
        let inner = text.strip_prefix(b"{{")?;
        let length = inner.iter().position(|byte| b"{}".contains(byte))?;
        let (name, rest) = inner.split_at(length);
        Some((self.0.get(str::from_utf8(name).ok()?)?, rest.strip_prefix(b"}}")?))
    }
}
