//! A problem that has no crate yet.

use crate::model::settings::{MEMORY_LIMITS_MIB, SMALLEST_USABLE_MIB, Settings, TIME_LIMITS_MS};
use crate::model::{Expected, Flags, Protocol, RefereeSetting, Suite};
use crate::source::foreign::{self, Language};
use crate::{files, text};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Draft {
    pub settings: Settings,
    /// By their paths below the fixture folder.
    pub fixtures: Vec<(String, Contents)>,
    /// A referee's files, by their paths below the crate's folder.
    pub sources: Vec<(String, Contents)>,
    /// The limits that nobody gave.
    pub defaults: Vec<Limit>,
    /// The folders whose files may be copied.
    pub(super) bounds: Vec<Utf8PathBuf>,
    /// What could not be carried over.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Time,
    Memory,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

impl Role {
    fn name(self) -> &'static str {
        ["checker", "interactor"][self as usize]
    }

    pub fn advice(self) -> String {
        let role = self.name();
        format!(
            "to add one, copy it into the crate, make it speak testlib's or Kattis's protocol, and set {role} = {{ protocol = \"...\", source = \"...\" }}"
        )
    }
}

/// With the reason. In a folder of packages, such a one is passed over.
#[derive(Debug)]
pub struct NoCases(pub String);

impl std::error::Error for NoCases {}

impl fmt::Display for NoCases {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub enum Contents {
    Text(String),
    CopyOf(Utf8PathBuf),
}

impl Draft {
    /// The cases' names lose `prefix`.
    pub(super) fn add_cases(&mut self, suite: Suite, prefix: &str) {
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
                Expected::Unknown if self.settings.interactor.is_none() => {
                    self.remarks.push(format!("{name}.in came with no answer"))
                }
                _ => {}
            }
            self.fixtures.push((format!("{name}.in"), Contents::CopyOf(case.input)));
            flags.push((name.to_owned(), case.flags));
        }
        self.keep_flags(&flags, suite.has_validator);
    }

    /// Takes its files along. `libraries` are where its includes may be, outside the package too.
    pub(super) fn add_referee(
        &mut self,
        role: Role,
        protocol: Protocol,
        program: &Utf8Path,
        libraries: &[Utf8PathBuf],
    ) -> Result<()> {
        let layout = foreign::lay_out(program, libraries)?;
        let is_known = |file: &Utf8PathBuf| {
            Language::of(file).is_some() || matches!(file.file_name(), Some("build" | "run"))
        };
        if !layout.files.keys().any(is_known) {
            let (name, role) =
                (text::escape_line(program.file_name().unwrap_or_default()), role.name());
            self.remarks.push(format!("{name} is left out, as it is not in C++, C, Python or Rust: build it, and set {role} = {{ protocol = \"...\", command = [...] }}"));
            return Ok(());
        }
        let number = if role == Role::Checker { self.settings.checker.len() + 1 } else { 1 };
        let home = Utf8PathBuf::from(if number == 1 {
            role.name().into()
        } else {
            format!("checker-{number}")
        });
        self.sources.extend(
            layout
                .files
                .into_iter()
                .map(|(place, file)| (files::slashed(&home.join(place)), Contents::CopyOf(file))),
        );
        self.bounds.extend(
            libraries
                .iter()
                .filter(|library| !library.is_symlink())
                .filter_map(|library| library.canonicalize_utf8().ok()),
        );
        let referee =
            RefereeSetting::Source { protocol, source: files::slashed(&home.join(layout.start)) };
        match role {
            Role::Checker => self.settings.checker.push(referee),
            Role::Interactor => self.settings.interactor = Some(referee),
        }
        Ok(())
    }

    /// Refuses a file that lies outside the package, and returns the size of them all.
    pub(super) fn measure(&self) -> Result<u64> {
        let mut bytes = 0;
        for (_, contents) in self.fixtures.iter().chain(&self.sources) {
            let Contents::CopyOf(path) = contents else { continue };
            for piece in files::pieces(path)? {
                let real = piece.canonicalize_utf8()?;
                ensure!(
                    self.bounds.iter().any(|bound| real.starts_with(bound)),
                    "{piece} leads out of the package, to {real}"
                );
                bytes += real.metadata()?.len();
            }
        }
        Ok(bytes)
    }

    /// The manifest says what all cases share. If that is not everything, each keeps its own flags.
    fn keep_flags(&mut self, cases: &[(String, Option<Flags>)], has_validator: bool) {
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
            && !has_validator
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

    /// A limit that is missing or absurd keeps its default.
    pub(super) fn set_limits(&mut self, time_ms: Option<f64>, memory_mib: Option<f64>) {
        let mut set = |key: Limit,
                       limit: &mut u64,
                       given: Option<f64>,
                       sane: RangeInclusive<u64>| match given
            .map(|value| value.round() as u64)
            .filter(|value| sane.contains(value))
        {
            Some(value) => *limit = value,
            None => self.defaults.push(key),
        };
        set(Limit::Time, &mut self.settings.time_limit_ms, time_ms, TIME_LIMITS_MS);
        set(Limit::Memory, &mut self.settings.memory_limit_mib, memory_mib, MEMORY_LIMITS_MIB);
        if let mib @ ..SMALLEST_USABLE_MIB = self.settings.memory_limit_mib {
            self.remarks.push(format!("warning: the memory limit is {mib} MiB, and an empty Rust program takes about 2; raise `memory-limit-mib`"));
        }
    }
}

/// Into a folder that holds none of them yet. `done` hears of each.
pub fn write(folder: &Utf8Path, files: &[(String, Contents)], done: impl Fn()) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    for (name, contents) in files {
        let path = folder.join(name);

        ensure!(!path.exists(), "two files would both be {name}");
        let mut file = files::create(&path)?;
        match contents {
            Contents::Text(text) => file.write_all(text.as_bytes())?,
            Contents::CopyOf(path) => files::copy(path, &mut file)?,
        }
        done();
    }
    Ok(())
}
