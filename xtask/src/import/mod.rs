//! Reads a problem from elsewhere: Competitive Companion, a Kattis package, or a folder of cases.

pub mod cases;
mod companion;
mod kattis;
mod listen;

pub use companion::Task;
pub use listen::listen;

use crate::files;
use crate::model::Expected;
use crate::model::settings::{MEMORY_LIMITS_MIB, Settings, TIME_LIMITS_MS};
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use std::ops::RangeInclusive;

/// The most that a task, or a package's settings, may take.
const LARGEST_BYTES: u64 = 16 << 20;

/// A problem that has no crate yet.
#[derive(Default)]
pub struct Draft {
    pub settings: Settings,
    /// By their paths below the fixture folder.
    pub files: Vec<(String, Contents)>,
    /// What could not be carried over.
    pub remarks: Vec<String>,
}

pub enum Contents {
    Text(String),
    CopyOf(Utf8PathBuf),
}

pub fn from_path(path: &Utf8Path) -> Result<Draft> {
    let draft = if cases::is_package(path) {
        kattis::read(path)
    } else if path.is_dir() {
        folder(path)
    } else {
        files::read_text(path, LARGEST_BYTES)
            .and_then(|text| companion::parse(&text))
            .map(|task| task.draft)
    };
    draft.with_context(|| format!("cannot import {path}"))
}

fn folder(path: &Utf8Path) -> Result<Draft> {
    let mut draft = Draft::default();
    draft.add_cases(path, "")?;
    draft.set_limits(None, None);
    // oj keeps its cases in `test`, inside the folder that is named for the problem.
    let path = path.canonicalize_utf8()?;
    let title = path.iter().rfind(|name| !["test", "tests"].contains(name));
    draft.settings.title = title.unwrap_or_default().into();
    Ok(draft)
}

impl Draft {
    fn add_cases(&mut self, folder: &Utf8Path, prefix: &str) -> Result<()> {
        let found = cases::find(folder)?;
        ensure!(found.proves_anything(), "it holds no cases (NAME.in with NAME.ans or NAME.out)");
        for case in found.cases {
            if let Expected::Stray(reason) = &case.expected {
                self.remarks.push(format!("left out: {reason}"));
                continue;
            }
            let name = case.name.strip_prefix(prefix).unwrap_or(&case.name);
            self.files.push((format!("{name}.in"), Contents::CopyOf(case.input)));
            match case.expected {
                Expected::Answer(answer) => {
                    self.files.push((format!("{name}.ans"), Contents::CopyOf(answer)))
                }
                Expected::Unknown => self.remarks.push(format!("{name}.in came with no answer")),
                _ => {}
            }
        }
        Ok(())
    }

    /// A limit that is missing or absurd keeps its default, with a remark.
    fn set_limits(&mut self, time_ms: Option<f64>, memory_mib: Option<f64>) {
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
    }
}

#[cfg(test)]
mod tests {
    use camino::Utf8Path;

    const TASK: &str = r#"{"name": "A", "timeLimit": 1000, "memoryLimit": 256, "interactive": false,
        "tests": [{"input": "1", "output": "2"}], "input": {"type": "file"}}"#;
    const PACKAGE: &str = "name: &a {en: A}\nsource: *a\ntype: [scoring]\nlimits:\n  time_limit: 1.5\n\
        validator_flags: float_tolerance 1e-6 space_change_sensitive\n";

    #[test]
    fn damaged_sources_are_refused_or_give_sane_settings() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        std::fs::create_dir_all(folder.join("data/secret")).unwrap();
        std::fs::write(folder.join("data/secret/1.in"), "").unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        for (file, text, source) in [
            ("task.json", TASK, folder.join("task.json")),
            ("problem.yaml", PACKAGE, folder.into()),
        ] {
            let mut imported = 0;
            for _ in 0..1000 {
                let (mut bytes, at) = (text.as_bytes().to_vec(), random.usize(..text.len() - 2));
                let damage = random
                    .choice(["", "-", "9e99", "00000", "\"", "[", "*", "\n", "\0", "é"])
                    .unwrap();
                bytes.splice(at..at + random.usize(..3), damage.bytes());
                crate::files::remove_if_present(&folder.join(file)).unwrap();
                std::fs::write(folder.join(file), bytes).unwrap();
                if let Ok(draft) = super::from_path(&source) {
                    draft.settings.check().unwrap();
                    imported += 1;
                }
            }
            assert!((100..1000).contains(&imported), "{file}: {imported}");
        }
    }
}
