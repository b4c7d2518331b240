//! A workspace in a temporary folder, and its files.
//!
//! Nearly all of the suite's time goes into the compiler. So a scratch workspace builds without the
//! optimiser, and it has our libraries only if its test asks for them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;
use toml_edit::{Array, DocumentMut, value};
use walkdir::WalkDir;

/// The root of the repository that these tests are part of.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A workspace that is removed when this is dropped. Paths are relative to its root.
pub struct Scratch {
    pub root: PathBuf,
    pub target: PathBuf,
    /// This holds the root, and beside it what a test must keep out of the workspace.
    pub(super) home: TempDir,
}

impl Scratch {
    /// An empty workspace with a target folder of its own. Its solvers can use only `std`.
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        // The space makes every test a test of quoting too.
        let root = home.path().join("my contests");
        let scratch = Self { target: root.join("target"), root, home };
        fs::create_dir(scratch.temp_folder()).unwrap();
        scratch.write("Cargo.toml", root_manifest().to_string());
        scratch
    }

    /// A workspace with io-util and jury-kit.
    ///
    /// All of these share one target folder, so that the libraries are built once. In return, no
    /// two of them may have a problem of the same name.
    pub fn with_libraries() -> Self {
        let mut scratch = Self::new();
        scratch.target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch");
        for path in ["Cargo.lock", "crates/io-util", "crates/jury-kit"] {
            scratch.copy_from_repository(path, path);
        }
        scratch
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        match fs::read_to_string(self.path(path)) {
            Ok(text) => text,
            Err(error) => panic!("cannot read {path}: {error}"),
        }
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes a shell script that may be run as a program.
    #[cfg(unix)]
    pub fn write_script(&self, path: &str, commands: &str) {
        use std::os::unix::fs::PermissionsExt;

        self.write(path, format!("#!/bin/sh\n{commands}\n"));
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// Replaces `from` with `to` throughout a file, which must contain it.
    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} does not contain {from:?}");
        self.write(path, text.replace(from, to));
    }

    /// Edits a file as `mv` or unzip would: its text is new, and its date is old.
    #[track_caller]
    pub fn swap(&self, path: &str, from: &str, to: &str) {
        self.edit(path, from, to);
        self.backdate(path);
    }

    /// Makes a file older than any build.
    pub fn backdate(&self, path: &str) {
        let in_2004 = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
        set_modified(&self.path(path), in_2004);
    }

    pub fn copy_from_repository(&self, from: &str, to: &str) {
        copy_with_dates(&repository().join(from), &self.path(to));
    }

    /// Every path below the root, but for what cargo writes.
    pub fn listing(&self) -> Vec<PathBuf> {
        let entries = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        let mut paths = Vec::new();
        for entry in entries.filter_entry(|entry| !is_cargos(entry.path())) {
            paths.push(entry.unwrap().into_path());
        }
        paths
    }

    /// How many files and folders xtask has in its folder for temporary files.
    pub fn temporary_files(&self) -> usize {
        fs::read_dir(self.temp_folder()).unwrap().count()
    }

    pub(super) fn temp_folder(&self) -> PathBuf {
        self.home.path().join("tmp")
    }
}

/// The repository's root manifest, without xtask and with the quickest builds that its profiles
/// allow.
fn root_manifest() -> DocumentMut {
    let text = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let mut manifest: DocumentMut = text.parse().unwrap();
    manifest["workspace"]["members"] = value(Array::from_iter(["crates/*"]));

    // Cargo would warn of the settings for each package that a scratch workspace lacks.
    for (_, profile) in manifest["profile"].as_table_mut().unwrap().iter_mut() {
        profile.as_table_like_mut().unwrap().remove("package");
    }
    // The jury's profile inherits these.
    manifest["profile"]["release"]["opt-level"] = value(0);
    // Each program is built only once or twice, which is too few for this to pay.
    manifest["profile"]["dev"]["incremental"] = value(false);
    manifest
}

/// Copies a file or a folder. Dates are kept, so that cargo finds what it has built still fresh.
fn copy_with_dates(from: &Path, to: &Path) {
    for entry in WalkDir::new(from) {
        let entry = entry.unwrap();
        if !entry.file_type().is_file() {
            continue;
        }
        let mut copy = to.to_owned();
        copy.extend(entry.path().strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(entry.path(), &copy).unwrap();
        set_modified(&copy, entry.metadata().unwrap().modified().unwrap());
    }
}

fn is_cargos(path: &Path) -> bool {
    path.ends_with("target") || path.ends_with("Cargo.lock")
}

fn set_modified(path: &Path, time: SystemTime) {
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}
