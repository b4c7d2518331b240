//! A scratch workspace, and a way to check what xtask did in it.
//!
//! All of them share one target folder, so the libraries are built once. In return, no two tests
//! may use the same problem name.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// Prints twice the number that it reads.
pub const DOUBLE: &str = "io_util::run(|input, output| output.line(2 * input.count()?))";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Scratch {
    pub root: PathBuf,
    /// Holds the workspace, and the folder that xtask is given for temporary files.
    home: TempDir,
}

impl Scratch {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("tmp")).unwrap();
        let scratch = Self { root: home.path().join("my contests"), home };
        for path in ["Cargo.lock", "crates/io-util", "crates/jury-kit", "xtask/templates"] {
            scratch.copy(path, path);
        }
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        let without_xtask = manifest.split("[profile.dev.package.bytewise]").next().unwrap();
        scratch.write("Cargo.toml", without_xtask.replace(", \"xtask\"", ""));
        scratch
    }

    /// Copies from the repository. Times are kept, so that cargo sees the libraries as fresh.
    pub fn copy(&self, from: &str, to: &str) {
        let from = repository().join(from);
        for entry in walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let below = entry.path().strip_prefix(&from).unwrap();
                let path: PathBuf = Path::new(to).join(below).components().collect();
                self.write(&path, fs::read(entry.path()).unwrap());
                let file = fs::File::options().write(true).open(self.root.join(path)).unwrap();
                file.set_modified(entry.metadata().unwrap().modified().unwrap()).unwrap();
            }
        }
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// As `mv` or unzip would: the text is new, and the date is old.
    pub fn swap(&self, path: &str, from: &str, to: &str) -> &Self {
        self.edit(path, from, to);
        let file = fs::File::options().write(true).open(self.root.join(path)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
        self
    }

    /// `more` goes into the table of the dependency.
    pub fn depend(&self, problem: &str, library: &str, more: &str) {
        let line = format!("[dependencies]\n{library} = {{ path = '../{library}'{more} }}");
        self.edit(&format!("crates/{problem}/Cargo.toml"), "[dependencies]", &line);
    }

    pub fn library(&self, name: &str, manifest: &str, source: &str) -> &Self {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n{manifest}");
        self.write(format!("crates/{name}/Cargo.toml"), manifest)
            .write(format!("crates/{name}/src/lib.rs"), source)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} does not contain {from:?}");
        self.write(path, text.replace(from, to));
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// Every path below the root, but for the folder that git ignores.
    pub fn listing(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(&self.root).sort_by_file_name().into_iter();
        entries
            .map(|entry| entry.unwrap().into_path())
            .filter(|path| !path.ends_with("target"))
            .collect()
    }

    pub fn temporary_files(&self) -> usize {
        fs::read_dir(self.home.path().join("tmp")).unwrap().count()
    }

    /// A problem whose `main` is `body`. Limits that `settings` leaves out are generous.
    pub fn problem(&self, name: &str, settings: &str, body: &str) -> &Self {
        self.settings(name, settings);
        self.write(format!("crates/{name}/src/main.rs"), format!("fn main() {{ {body} }}"))
    }

    pub fn settings(&self, name: &str, settings: &str) {
        let defaults = [("time-limit-ms", 5000), ("memory-limit-mib", 256)];
        let defaults = defaults.iter().filter(|(key, _)| !settings.contains(key));
        let defaults: String = defaults.map(|(key, value)| format!("{key} = {value}\n")).collect();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n\
             [dependencies]\nio-util.workspace = true\n\
             [dev-dependencies]\njury-kit.workspace = true\n\
             [package.metadata.problem]\n{defaults}{settings}\n"
        );
        self.write(format!("crates/{name}/Cargo.toml"), manifest);
    }

    /// One of the repository's problems and its fixtures, under another name.
    pub fn borrow(&self, problem: &str, name: &str) -> &Self {
        self.copy(&format!("crates/{problem}"), &format!("crates/{name}"));
        self.copy(&format!("fixtures/{problem}"), &format!("fixtures/{name}"));
        self.edit(&format!("crates/{name}/Cargo.toml"), problem, name);
        self
    }

    /// `[package.metadata.problem]` as cargo reads it.
    pub fn metadata(&self, name: &str) -> Value {
        let metadata =
            cargo_metadata::MetadataCommand::new().no_deps().current_dir(&self.root).exec();
        let package = metadata.unwrap().packages.into_iter().find(|package| package.name == name);
        package.unwrap().metadata["problem"].clone()
    }

    /// `file` is `jury/main.rs` or `wrong/NAME.rs`.
    pub fn example(&self, problem: &str, name: &str, file: &str, source: &str) -> &Self {
        let manifest = format!("crates/{problem}/Cargo.toml");
        let entry = format!("[[example]]\nname = '{problem}-{name}'\npath = '{file}'\n");
        self.write(&manifest, self.read(&manifest) + &entry);
        self.write(format!("crates/{problem}/{file}"), source)
    }

    /// `name` starts with the problem's.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(format!("fixtures/{name}.in"), input)
            .write(format!("fixtures/{name}.ans"), answer)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments).current_dir(&self.root);
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch"));
        command.env("TMPDIR", self.home.path().join("tmp"));
        let settings =
            std::env::vars().map(|(name, _)| name).filter(|name| name.starts_with("INSTA_"));
        settings
            .chain(["CLICOLOR_FORCE", "CI", "TF_BUILD"].map(String::from))
            .for_each(|name| _ = command.env_remove(name));
        command
    }

    /// Arguments are split at spaces.
    pub fn xtask(&self, arguments: &str) -> Ran {
        self.run(&arguments.split(' ').collect::<Vec<_>>())
    }

    pub fn xtask_with(&self, variable: &str, value: &str, arguments: &str) -> Ran {
        self.command(&Vec::from_iter(arguments.split(' ')))
            .env(variable, value)
            .output()
            .unwrap()
            .into()
    }

    pub fn xtask_fed(&self, arguments: &str, input: &str) -> Ran {
        let path = self.home.path().join("stdin");
        fs::write(&path, input).unwrap();
        self.command(&Vec::from_iter(arguments.split(' ')))
            .stdin(fs::File::open(path).unwrap())
            .output()
            .unwrap()
            .into()
    }

    pub fn xtask_in(&self, folder: &str, arguments: &str) -> Ran {
        self.command(&Vec::from_iter(arguments.split(' ')))
            .current_dir(self.root.join(folder))
            .output()
            .unwrap()
            .into()
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// What a verify of every problem prints as JSON, with snapshots accepted.
    pub fn records(&self) -> Vec<Value> {
        self.xtask("verify --accept --format json").json()
    }

    /// The verdicts of that verify, parted by spaces.
    pub fn verdicts(&self) -> String {
        let records = self.records();
        records.iter().filter_map(|record| record["verdict"].as_str()).collect::<Vec<_>>().join(" ")
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    /// Checks the exit code, and that each of `texts` was printed, however it was spaced.
    #[track_caller]
    pub fn expect(self, code: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, Some(code), "{all}");
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        for text in texts {
            assert!(squeezed(&all).contains(&squeezed(text)), "no {text:?} in:\n{all}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        assert!(matches!(self.code, Some(0 | 1)), "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Waits for something that another process does in its own time.
#[track_caller]
pub fn eventually(what: &str, happened: impl Fn() -> bool) {
    for _ in 0..12_000 {
        if happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("never happened: {what}");
}
