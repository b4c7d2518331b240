//! `compete.toml`, which says where the test suites are, and what a new binary starts with.

use super::manifest::{Binary, Manifest};
use crate::disk;
use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

/// These two are what `cargo compete init` writes.
const USUAL_TEST_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";
const USUAL_TEMPLATE: &str = "fn main() { todo!(); }";

pub(super) struct Config {
    /// The canonical path of the repository, or of the package if that has come without one.
    pub folder: Utf8PathBuf,
    document: Value,
}

impl Config {
    /// Reads the nearest one, in the package's folder or above it.
    pub(super) fn around(package: &Utf8Path) -> Result<Self> {
        for folder in package.ancestors() {
            let path = folder.join("compete.toml");
            if disk::is_file(&path)? {
                let text = disk::read_settings(&path)?;
                let document = toml_edit::de::from_str(&text).context(format!("in {path}"))?;
                return Ok(Self { folder: folder.canonicalize_utf8()?, document });
            }
        }
        Ok(Self { folder: package.canonicalize_utf8()?, document: Value::Null })
    }

    /// Whether a source differs from the template in nothing but its spacing.
    pub(super) fn is_template(&self, source: &str) -> bool {
        let older_place = &self.document["new"]["template"]["src"]["content"];
        let template = self.document["template"]["src"].as_str().or(older_place.as_str());
        let is_same = |text: &str| text.split_whitespace().eq(source.split_whitespace());
        template.is_some_and(is_same) || is_same(USUAL_TEMPLATE)
    }

    /// The path of a binary's test suite. The setting is in Liquid, of which we know only the variables.
    pub(super) fn test_suite_of(
        &self,
        manifest: &Manifest,
        binary: &Binary,
    ) -> Result<Utf8PathBuf> {
        let setting = self.document["test-suite"].as_str().unwrap_or(USUAL_TEST_SUITE);
        let mut start = &manifest.workspace_folder;
        let mut pieces = setting.split("{{");
        let mut path = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (expression, rest) = piece.split_once("}}").unwrap_or_default();
            let expression = expression.replace(' ', "");
            let kebab_variable = expression.strip_suffix("|kebabcase");
            let value = match kebab_variable.unwrap_or(&expression) {
                // Windows takes no `/` in the text of a canonical path, so that is joined on at the end.
                "manifest_dir" => {
                    start = &manifest.folder;
                    "."
                }
                "contest" => contest_in_url(&binary.url),
                "bin_name" => &binary.name,
                "bin_alias" | "problem" => &binary.alias,
                _ => bail!("cannot fill in the `test-suite` of compete.toml: {setting}"),
            };
            match kebab_variable {
                Some(_) => path += &value.to_lowercase().replace('_', "-"),
                None => path += value,
            }
            path += rest;
        }
        Ok(files::normalize(&start.join(path)))
    }
}

/// `abc300`, in `https://atcoder.jp/contests/abc300/tasks/abc300_a`. Codeforces has `contest/`.
fn contest_in_url(url: &str) -> &str {
    url.split('/').skip_while(|step| !matches!(*step, "contest" | "contests")).nth(1).unwrap_or("")
}
