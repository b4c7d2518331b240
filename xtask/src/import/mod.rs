//! Reads problems from elsewhere: a judge's package, a folder of cases, or a task from the browser.

mod archive;
pub mod cases;
mod draft;
mod formats;
mod listen;
mod packages;
mod pairing;

pub use archive::is_zip;
pub use draft::{Contents, Draft, Limit, write};
pub use formats::companion::Task;
pub use listen::{Arrival, listen};
pub use packages::Packages;

use crate::files;
use anyhow::Result;
use camino::Utf8Path;

/// The most that a task, or a package's settings, may take.
const LARGEST_BYTES: u64 = 16 << 20;

/// The most that one import may take, unpacked.
const LARGEST_PACKAGE: u64 = 8 << 30;

/// A Competitive Companion task in a file.
pub fn task(path: &Utf8Path) -> Result<Draft> {
    Ok(formats::companion::parse(&files::read_text(path, LARGEST_BYTES)?)?.draft)
}

#[cfg(test)]
mod tests {
    use camino::Utf8Path;

    const TASK: &str = r#"{"name": "A", "timeLimit": 1000, "memoryLimit": 256, "interactive": false,
        "tests": [{"input": "1", "output": "2"}], "input": {"type": "file"}}"#;
    const PACKAGE: &str = "name: &a {en: A}\nsource: *a\ntype: [scoring]\nlimits:\n  time_limit: 1.5\n\
        validator_flags: float_tolerance 1e-6 space_change_sensitive\n";

    const INFO: &str = "title = 'A + B'\ntimelimit = 2.0\n";
    const XML: &str = r#"<problem short-name="a"><judging input-file="a.in"><testset name="tests">
        <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
        <input-path-pattern>in/%d.in</input-path-pattern></testset></judging></problem>"#;

    #[test]
    fn damaged_sources_are_refused_or_give_sane_settings() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        for file in ["data/secret/1.in", "in/1.in", "out/1.out"].map(|file| folder.join(file)) {
            std::fs::create_dir_all(file.with_file_name("")).unwrap();
            std::fs::write(file, "").unwrap();
        }
        let mut random = fastrand::Rng::with_seed(1);
        for (file, text, source) in [
            ("task.json", TASK, folder.join("task.json")),
            ("info.toml", INFO, folder.into()),
            ("problem.xml", XML, folder.into()),
            ("problem.yaml", PACKAGE, folder.into()),
        ] {
            let mut imported = 0;
            for _ in 0..600 {
                let (mut bytes, at) = (text.as_bytes().to_vec(), random.usize(..text.len() - 2));
                let damage = random
                    .choice(["", "-", "9e99", "00000", "\"", "[", "*", "\n", "\0", "é"])
                    .unwrap();
                bytes.splice(at..at + random.usize(..3), damage.bytes());
                crate::files::remove_if_present(&folder.join(file)).unwrap();
                std::fs::write(folder.join(file), bytes).unwrap();
                let read = if source.is_dir() {
                    super::packages::read(&source).map(|(draft, _)| draft)
                } else {
                    super::task(&source)
                };
                if let Ok(draft) = read {
                    draft.settings.check().unwrap();
                    imported += 1;
                }
            }
            assert!((50..=1000).contains(&imported), "{file}: {imported}");
        }
    }
}
