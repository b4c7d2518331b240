//! A problem that has no crate yet.

use crate::model::settings::{MEMORY_LIMITS_MIB, SMALLEST_USABLE_MIB, Settings, TIME_LIMITS_MS};
use crate::model::{Expected, Flags, Suite};
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Draft {
    pub settings: Settings,
    /// By their paths below the fixture folder.
    pub fixtures: Vec<(String, Contents)>,
    /// A referee's files, by their paths below the crate's folder.
    pub sources: Vec<(String, Contents)>,
    /// Whether a program of its own reads the flags.
    pub(super) has_validator: bool,
    /// What could not be carried over.
    pub remarks: Vec<String>,
}

pub enum Contents {
    Text(String),
    CopyOf(Utf8PathBuf),
}

impl Draft {
    /// The cases' names lose `prefix`.
    pub(super) fn add_cases(&mut self, suite: Suite, prefix: &str) -> Result<()> {
        ensure!(
            suite.valid().next().is_some(),
            "it holds no cases (NAME.in with NAME.ans or NAME.out)"
        );
        self.remarks.extend(suite.notes);
        let mut flags = Vec::new();
        for case in suite.cases {
            let name = case.name.strip_prefix(prefix).unwrap_or(&case.name);
            match case.expected {
                Expected::Stray(reason) => {
                    self.remarks.push(format!("left out: {reason}"));
                    continue;
                }
                Expected::Answer(answer) => {
                    self.fixtures.push((format!("{name}.ans"), Contents::CopyOf(answer)))
                }
                Expected::Unknown => self.remarks.push(format!("{name}.in came with no answer")),
                Expected::Refusal | Expected::Survival => {}
            }
            self.fixtures.push((format!("{name}.in"), Contents::CopyOf(case.input)));
            flags.push((name.to_owned(), case.flags));
        }
        self.keep_flags(&flags);
        Ok(())
    }

    /// The manifest says what all cases share. If that is not everything, each keeps its own flags.
    fn keep_flags(&mut self, cases: &[(String, Option<Flags>)]) {
        let Some(mut shared) = cases.iter().find_map(|(_, flags)| flags.clone()) else { return };
        let cases = Vec::from_iter(
            cases.iter().map(|(name, flags)| (name, flags.clone().unwrap_or_default())),
        );
        let all_agree = cases.iter().all(|(_, flags)| *flags == shared);
        for (_, flags) in &cases {
            shared.0.truncate(shared.0.iter().zip(&flags.0).take_while(|(a, b)| a == b).count());
        }
        let (comparison, unknown) = shared.read();
        self.settings.adopt(comparison);
        if all_agree
            && unknown.is_empty()
            && self.settings.comparison() == comparison
            && !self.has_validator
        {
            return;
        }
        let mut files = BTreeMap::new();
        for (name, flags) in &cases {
            let folder = name.rfind('/').filter(|_| !all_agree).map_or("", |end| &name[..=end]);
            if *files.entry(format!("{folder}test_group.yaml")).or_insert(flags) != flags {
                files.insert(format!("{name}.yaml"), flags);
            }
        }
        for (file, flags) in files {
            // JSON is YAML too.
            let text = format!("output_validator_args: {}\n", serde_json::json!(flags.0));
            self.fixtures.push((file, Contents::Text(text)));
        }
        let why = if all_agree { "" } else { "its groups differ, so " };
        self.remarks.push(format!("{why}the cases keep their validator flags in test_group.yaml"));
    }

    /// A limit that is missing or absurd keeps its default, with a remark.
    pub(super) fn set_limits(&mut self, time_ms: Option<f64>, memory_mib: Option<f64>) {
        let mut set =
            |key: &str, limit: &mut u64, given: Option<f64>, sane: RangeInclusive<u64>| match given
                .map(|value| value.round() as u64)
                .filter(|value| sane.contains(value))
            {
                Some(value) => *limit = value,
                None => self.remarks.push(format!("no usable `{key}` was given, so it is {limit}")),
            };
        set("time-limit-ms", &mut self.settings.time_limit_ms, time_ms, TIME_LIMITS_MS);
        set("memory-limit-mib", &mut self.settings.memory_limit_mib, memory_mib, MEMORY_LIMITS_MIB);
        if let mib @ ..SMALLEST_USABLE_MIB = self.settings.memory_limit_mib {
            self.remarks.push(format!("warning: the memory limit is {mib} MiB, and an empty Rust program takes about 2; raise `memory-limit-mib`"));
        }
    }
}
