//! Compiles programs against io-util with plain rustc.
//!
//! The macros use the process's own streams and may end it, so they are tested in other processes.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

/// A folder with a build of the library, and the programs that are compiled against it.
pub struct Build {
    pub folder: PathBuf,
}

impl Build {
    /// Builds the library with these flags, in a folder that no other test uses.
    pub fn new(name: &str, flags: &[&str]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("io-util").join(name);
        fs::create_dir_all(&folder).unwrap();
        let build = Self { folder };
        let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs");
        let mut rustc = build.rustc(&library);
        rustc.args(["--crate-type=lib", "--crate-name=io_util"]).args(flags);
        expect_success(rustc);
        build
    }

    /// Compiles `tests/programs/macros.rs`, and returns the executable.
    pub fn solvers(&self) -> PathBuf {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/macros.rs");
        let mut rustc = self.rustc(&source);
        rustc.args(["--extern=io_util=libio_util.rlib", "-Dwarnings"]);
        expect_success(rustc);
        self.folder.join("macros").with_extension(env::consts::EXE_EXTENSION)
    }

    /// What the compiler says of a program whose third line is `line`.
    pub fn complaint(&self, line: &str) -> String {
        let source = format!("use io_util::prelude::*;\nfn main() {{\n{line}\n}}\n");
        fs::write(self.folder.join("main.rs"), source).unwrap();
        let mut rustc = self.rustc(Path::new("main.rs"));
        rustc.args(["--extern=io_util=libio_util.rlib", "--emit=metadata", "-Awarnings"]);
        String::from_utf8(rustc.output().unwrap().stderr).unwrap()
    }

    fn rustc(&self, source: &Path) -> Command {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(&self.folder).arg(source).arg("--edition=2021");
        rustc
    }
}

#[track_caller]
fn expect_success(mut rustc: Command) {
    let process::Output { status, stderr, .. } = rustc.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
}
