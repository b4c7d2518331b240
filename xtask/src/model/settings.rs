//! `[package.metadata.problem]`.

use super::referee::{Protocol, RefereeSetting, one_or_many};
use super::run::NamedFiles;
use anyhow::{Result, anyhow, ensure};
use bytewise::{Comparison, Mode, Tolerance};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::ops::RangeInclusive;
use std::time::Duration;

pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=600_000;
pub const MEMORY_LIMITS_MIB: RangeInclusive<u64> = 1..=16_384;

/// An empty Rust program takes about half of this.
pub const SMALLEST_USABLE_MIB: u64 = 4;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct Settings {
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub url: String,
    pub time_limit_ms: u64,
    pub memory_limit_mib: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub compare: Mode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignore_case: bool,
    #[serde(default, deserialize_with = "tolerance")]
    pub float_tolerance: Option<f64>,
    #[serde(default, deserialize_with = "tolerance")]
    pub absolute_tolerance: Option<f64>,
    #[serde(default, deserialize_with = "tolerance")]
    pub relative_tolerance: Option<f64>,
    /// All must accept.
    #[serde(default, with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub checker: Vec<RefereeSetting>,
    pub interactor: Option<RefereeSetting>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub generator: Option<SourceSetting>,
    pub brute_force: Option<SourceSetting>,
    /// If so, a missing snapshot is a failure.
    #[serde(default = "yes", skip_serializing)]
    pub require_snapshots: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `source`")]
pub struct SourceSetting {
    /// Below the crate's folder.
    pub source: String,
}

/// What a new problem starts with.
impl Default for Settings {
    fn default() -> Self {
        Self {
            title: String::new(),
            url: String::new(),
            time_limit_ms: 2000,
            memory_limit_mib: 256,
            compare: Mode::Tokens,
            ignore_case: false,
            float_tolerance: None,
            absolute_tolerance: None,
            relative_tolerance: None,
            checker: Vec::new(),
            interactor: None,
            input_file: None,
            output_file: None,
            generator: None,
            brute_force: None,
            require_snapshots: true,
        }
    }
}

impl Settings {
    pub fn parse(table: &Value) -> Result<Self> {
        let settings: Self = serde_path_to_error::deserialize(table)
            .map_err(|error| anyhow!("in [package.metadata.problem], {error}"))?;
        settings.check()?;
        Ok(settings)
    }

    /// The lines of the table, less the keys that have their defaults.
    pub fn to_toml(&self) -> Result<String> {
        let lines =
            toml::Table::try_from(self)?.into_iter().map(|(key, value)| format!("{key} = {value}"));
        Ok(lines.collect::<Vec<_>>().join("\n"))
    }

    /// Refuses values that can only be mistakes.
    pub fn check(&self) -> Result<()> {
        for (key, value, range) in [
            ("time-limit-ms", self.time_limit_ms, TIME_LIMITS_MS),
            ("memory-limit-mib", self.memory_limit_mib, MEMORY_LIMITS_MIB),
        ] {
            let (low, high) = (range.start(), range.end());
            ensure!(range.contains(&value), "`{key}` must be from {low} to {high}, not {value}");
        }
        // A tolerance that lost the minus of its exponent would pass anything.
        for (key, value, bound) in [
            ("float-tolerance", self.float_tolerance, 1.0),
            ("absolute-tolerance", self.absolute_tolerance, 1e4),
            ("relative-tolerance", self.relative_tolerance, 1.0),
        ] {
            let Some(value) = value else { continue };
            ensure!(
                (0.0..bound).contains(&value),
                "`{key}` must be at least 0 and below {bound}, not {value}"
            );
            ensure!(self.compare != Mode::Lines, "`{key}` does not go with compare = \"lines\"");
        }
        if self.float_tolerance.is_some() {
            ensure!(self.compare == Mode::Tokens, "`float-tolerance` needs compare = \"tokens\"");
            ensure!(
                self.absolute_tolerance.or(self.relative_tolerance).is_none(),
                "`float-tolerance` does not go with `absolute-tolerance` or `relative-tolerance`"
            );
        }
        for (key, name) in [("input-file", &self.input_file), ("output-file", &self.output_file)] {
            let Some(name) = name else { continue };
            ensure!(
                is_file_name(name),
                "`{key}` must be a file's name with no folder, not {name:?}"
            );
            ensure!(self.interactor.is_none(), "`{key}` does not go with an `interactor`");
            ensure!(
                self.input_file != self.output_file,
                "`input-file` and `output-file` must differ"
            );
        }
        let leaves_output = matches!(
            self.interactor,
            None | Some(
                RefereeSetting::Command { protocol: Protocol::Testlib, .. }
                    | RefereeSetting::Source { protocol: Protocol::Testlib, .. }
            )
        );
        ensure!(
            leaves_output || self.checker.is_empty(),
            "`checker` has nothing to read: of interactors, only a testlib program writes an OUTFILE"
        );
        Ok(())
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_millis(self.time_limit_ms)
    }

    pub fn files(&self) -> NamedFiles {
        NamedFiles { input: self.input_file.clone(), output: self.output_file.clone() }
    }

    pub fn comparison(&self) -> Comparison {
        let (absolute, relative) = (self.absolute_tolerance, self.relative_tolerance);
        let numbers = absolute.or(relative).map(|_| Tolerance::Numbers { absolute, relative });
        let tolerance = self.float_tolerance.map(Tolerance::Reals).or(numbers);
        Comparison { mode: self.compare, ignore_case: self.ignore_case, tolerance }
    }

    /// Takes on as much of `comparison` as a manifest may say.
    pub fn adopt(&mut self, comparison: Comparison) {
        (self.compare, self.ignore_case) = (comparison.mode, comparison.ignore_case);
        if let Some(Tolerance::Numbers { absolute, relative }) = comparison.tolerance {
            let tolerant =
                Self { absolute_tolerance: absolute, relative_tolerance: relative, ..self.clone() };
            if tolerant.check().is_ok() {
                *self = tolerant;
            }
        }
    }

    pub fn referees(&self) -> impl Iterator<Item = &RefereeSetting> {
        self.checker.iter().chain(&self.interactor)
    }

    pub fn needs_jury(&self) -> bool {
        self.referees().any(|referee| matches!(referee, RefereeSetting::Jury))
    }
}

/// One that names a file in a folder, on every system.
pub fn is_file_name(name: &str) -> bool {
    !name.trim_matches('.').is_empty()
        && name != "-"
        && !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
}

fn yes() -> bool {
    true
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Cargo turns `nan` and `inf` into null, which a plain `Option` would take for "not set".
fn tolerance<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    f64::deserialize(value).map(Some).map_err(|_| D::Error::custom("expected a finite number"))
}
