//! A problem's settings: the table `[package.metadata.problem]` in its manifest.
//!
//! The keys are a released interface, so none may be renamed. An unknown key is refused, because a
//! misspelt tolerance would otherwise change verdicts in silence.

mod check;
mod referee;

pub use check::{MEMORY_LIMITS_MIB, SMALLEST_USABLE_MIB, TIME_LIMITS_MS, is_file_name};
pub use referee::RefereeSetting;

pub(crate) use check::{
    ABSOLUTE_TOLERANCES, OUTPUT_LIMITS_MIB, PASS_COUNTS, RELATIVE_TOLERANCES, SOURCE_LIMITS_KIB,
};
pub(crate) use referee::role_key;

use anyhow::{Result, anyhow};
use bytewise::{CompareMode, Comparison, Tolerance};
use judge::{Case, NamedFiles, Protocol, SpecialRules, Unsupported};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// What a manifest says about its problem. `docs/judge.md` describes each key.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct Settings {
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub url: String,
    /// The name of its judge's profile, which the URL picks otherwise.
    pub judge: Option<String>,
    /// The contest that it is from, as one word such as `cf2000`.
    pub contest: Option<String>,
    /// What it is called in that contest, such as `b`.
    pub label: Option<String>,
    /// Why a verify leaves it out, unless it is named.
    pub skip: Option<String>,
    pub time_limit_ms: u64,
    /// Other time limits for the cases in some folders.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group_time_limits_ms: BTreeMap<String, u64>,
    pub memory_limit_mib: u64,
    pub output_limit_mib: Option<u64>,
    /// This takes the place of the judge's limit on a bundle's size.
    pub source_limit_kib: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub compare: CompareMode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignore_case: bool,
    #[serde(default, deserialize_with = "finite_number")]
    pub float_tolerance: Option<f64>,
    #[serde(default, deserialize_with = "finite_number")]
    pub absolute_tolerance: Option<f64>,
    #[serde(default, deserialize_with = "finite_number")]
    pub relative_tolerance: Option<f64>,
    /// The checkers, all of which must accept.
    #[serde(default, with = "referee::one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub checker: Vec<RefereeSetting>,
    pub interactor: Option<RefereeSetting>,
    pub validation_time_ms: Option<u64>,
    pub validation_memory_mib: Option<u64>,
    pub passes: Option<u64>,
    pub interactive_passes: Option<u64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub generator: Option<SourceSetting>,
    pub brute_force: Option<SourceSetting>,
    /// The cases of each group, for a package whose groups are not folders.
    #[serde(default, skip_serializing_if = "is_default")]
    pub groups: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unsupported: Vec<Unsupported>,
    /// Whether a missing snapshot is a failure. It is never written from here, since the template
    /// for new manifests decides it.
    #[serde(default = "default_require_snapshots", skip_serializing)]
    pub require_snapshots: bool,
}

/// A generator or a brute force that cargo does not build.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `source`")]
pub struct SourceSetting {
    /// Its file or folder, below the crate's folder.
    pub source: String,
}

impl Default for Settings {
    /// The settings that a new problem starts with.
    fn default() -> Self {
        Self {
            title: String::new(),
            url: String::new(),
            judge: None,
            contest: None,
            label: None,
            skip: None,
            time_limit_ms: 2000,
            group_time_limits_ms: BTreeMap::new(),
            memory_limit_mib: 256,
            output_limit_mib: None,
            source_limit_kib: None,
            compare: CompareMode::Tokens,
            ignore_case: false,
            float_tolerance: None,
            absolute_tolerance: None,
            relative_tolerance: None,
            checker: Vec::new(),
            interactor: None,
            validation_time_ms: None,
            validation_memory_mib: None,
            passes: None,
            interactive_passes: None,
            input_file: None,
            output_file: None,
            generator: None,
            brute_force: None,
            groups: BTreeMap::new(),
            unsupported: Vec::new(),
            require_snapshots: default_require_snapshots(),
        }
    }
}

impl Settings {
    /// Reads and checks the table, which `cargo metadata` gives as JSON.
    pub fn parse(table: &serde_json::Value) -> Result<Self> {
        let settings: Self = serde_path_to_error::deserialize(table)
            .map_err(|error| anyhow!("in [package.metadata.problem], {error}"))?;
        settings.check()?;
        Ok(settings)
    }

    /// The table for a new manifest: the title, the URL, the limits, and each other key that does
    /// not have its default.
    ///
    /// # Panics
    ///
    /// If a limit is too large for TOML. No limit that passes [`Settings::check`] is.
    pub fn to_table(&self) -> toml_edit::Table {
        let document = toml_edit::ser::to_document(self).expect("the limits were checked");
        document.into_table()
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_millis(self.time_limit_ms)
    }

    /// Gives every case this time limit, whatever its group.
    pub fn override_time_limit(&mut self, ms: u64) {
        self.time_limit_ms = ms;
        self.group_time_limits_ms.clear();
    }

    pub fn special_rules(&self) -> SpecialRules {
        let mut unsupported = self.unsupported.clone();
        // The user has added the checker that the package lacked.
        if self.has_referee() {
            unsupported.retain(|feature| *feature != Unsupported::MissingChecker);
        }
        let mut group_time_limits = BTreeMap::new();
        for (group, &ms) in &self.group_time_limits_ms {
            group_time_limits.insert(group.clone(), Duration::from_millis(ms));
        }
        SpecialRules {
            group_time_limits,
            output_limit_bytes: self.output_limit_mib.map(|mib| mib << 20),
            validation_time: self.validation_time_ms.map(Duration::from_millis),
            validation_memory_kib: self.validation_memory_mib.map(|mib| mib << 10),
            passes: self.passes,
            interactive_passes: self.interactive_passes,
            unsupported,
            judge_usually_ignores_case: false,
        }
    }

    /// The group that a case is in: the one that lists it, or else its folder directly below `secret/`.
    pub fn group_of<'a>(&'a self, case: &'a Case) -> Option<&'a str> {
        let name = case.name_in_package();
        let listed = name.strip_prefix("tests/").unwrap_or(name);
        if let Some((group, _)) =
            self.groups.iter().find(|(_, cases)| cases.iter().any(|it| it == listed))
        {
            return Some(group);
        }
        Some(name.strip_prefix("secret/")?.split_once('/')?.0)
    }

    /// Takes on what goes with a package's cases. Its referees come too, unless there is one here
    /// that can play their part. Returns whether they have.
    pub fn borrow_from(&mut self, package: &Self) -> bool {
        self.groups = package.groups.clone();
        self.unsupported = package.unsupported.clone();
        let lacks_interactor = package.interactor.is_some() && self.interactor.is_none();
        let lacks_passes = package.passes.is_some() && self.passes.is_none();
        let has_own = self.has_referee() && !lacks_interactor && !lacks_passes;
        if has_own || package.needs_jury() {
            self.unsupported
                .retain(|&it| it != Unsupported::MissingInteractor || self.interactor.is_none());
            return false;
        }
        self.checker = package.checker.clone();
        self.interactor = package.interactor.clone();
        self.validation_time_ms = package.validation_time_ms;
        self.validation_memory_mib = package.validation_memory_mib;
        self.passes = package.passes;
        self.interactive_passes = package.interactive_passes;
        true
    }

    /// The files that the solver uses in place of the standard streams.
    pub fn named_files(&self) -> NamedFiles {
        NamedFiles { input: self.input_file.clone(), output: self.output_file.clone() }
    }

    /// How an output is compared with its answer, when there is no referee.
    pub fn comparison(&self) -> Comparison {
        Comparison {
            mode: self.compare,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance(),
        }
    }

    fn tolerance(&self) -> Option<Tolerance> {
        if let Some(tolerance) = self.float_tolerance {
            return Some(Tolerance::Reals(tolerance));
        }
        match (self.absolute_tolerance, self.relative_tolerance) {
            (None, None) => None,
            (absolute, relative) => Some(Tolerance::Numbers { absolute, relative }),
        }
    }

    /// Takes on a package's comparison, but not a tolerance that a manifest may not hold.
    pub(crate) fn adopt_comparison(&mut self, comparison: Comparison) {
        self.compare = comparison.mode;
        self.ignore_case = comparison.ignore_case;
        let tolerant = match comparison.tolerance {
            None => return,
            Some(Tolerance::Reals(error)) => Self { float_tolerance: Some(error), ..self.clone() },
            Some(Tolerance::Numbers { absolute, relative }) => {
                Self { absolute_tolerance: absolute, relative_tolerance: relative, ..self.clone() }
            }
        };
        if tolerant.check().is_ok() {
            *self = tolerant;
        }
    }

    /// The checkers, and then the interactor.
    pub fn referees(&self) -> impl Iterator<Item = &RefereeSetting> {
        self.checker.iter().chain(&self.interactor)
    }

    /// Whether a checker or an interactor rules in place of the comparison.
    pub fn has_referee(&self) -> bool {
        self.referees().next().is_some()
    }

    pub(crate) fn has_referee_in(&self, protocol: Protocol) -> bool {
        self.referees().any(|referee| referee.protocol() == Some(protocol))
    }

    /// Whether the problem's own jury is one of its referees.
    pub fn needs_jury(&self) -> bool {
        self.referees().any(|referee| matches!(referee, RefereeSetting::Jury))
    }
}

fn default_require_snapshots() -> bool {
    true
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Cargo turns `nan` and `inf` into JSON's null, which a plain `Option` would take for "not set".
fn finite_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(deserializer) {
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(D::Error::custom("expected a finite number")),
    }
}
