//! Reads a problem from elsewhere: Competitive Companion, a Kattis package, or a folder of cases.

pub mod cases;
mod companion;
mod draft;
mod kattis;
mod listen;
mod pairing;
mod yaml;

pub use companion::Task;
pub use draft::{Contents, Draft};
pub use listen::{Arrival, listen};

use crate::files;
use anyhow::{Context, Result};
use camino::Utf8Path;

/// The most that a task, or a package's settings, may take.
const LARGEST_BYTES: u64 = 16 << 20;

pub fn from_path(path: &Utf8Path) -> Result<Draft> {
    let task = || Ok(companion::parse(&files::read_text(path, LARGEST_BYTES)?)?.draft);
    let draft = if path.is_dir() { from_folder(&path.canonicalize_utf8()?) } else { task() };
    draft.with_context(|| format!("cannot import {path}"))
}

fn from_folder(folder: &Utf8Path) -> Result<Draft> {
    let mut draft = Draft::default();
    // oj keeps its cases in `test`, inside the folder that is named for the problem.
    let title = folder.iter().rfind(|name| !["test", "tests"].contains(name));
    draft.settings.title = title.unwrap_or_default().into();
    let is_package = kattis::is_package(folder);
    match is_package {
        true => kattis::describe(folder, &mut draft)?,
        false => draft.set_limits(None, None),
    }
    draft.add_cases(cases::find(folder)?, if is_package { "data/" } else { "" })?;
    Ok(draft)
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
