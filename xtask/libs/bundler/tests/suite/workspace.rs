//! A workspace in a temporary folder, with a solver at its root and its libraries below.

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, BuildScript, Message, MetadataCommand};
use sandbox::{Cancel, Launcher};
use std::fs;
use std::process::Command;
use tempfile::TempDir;
use xtask_bundler::{Bundle, BundleRequest, Bundling, FrozenProgram, JudgeProfile};

pub const MARKER: &str = "// The marker.";

pub struct Workspace {
    folder: TempDir,
    /// The compiler that the bundler is given.
    pub rustc: String,
}

/// What cargo said when it built the solver.
#[derive(Default)]
struct CargoMessages {
    artifacts: Vec<Artifact>,
    build_scripts: Vec<BuildScript>,
}

impl Workspace {
    /// `dependencies` are the lines of the solver's `[dependencies]`.
    pub fn new(dependencies: &str, main: &str) -> Self {
        let rustc = std::env::var("RUSTC").unwrap_or("rustc".to_owned());
        let workspace = Self { folder: tempfile::tempdir().unwrap(), rustc };
        let manifest = format!(
            "[package]\nname = 'solver'\nedition = '2024'\n\
             [workspace]\n\
             [profile.dev]\ndebug = false\nincremental = false\n\
             [dependencies]\n{dependencies}"
        );
        workspace.write("Cargo.toml", &manifest);
        workspace.write("src/main.rs", main);
        workspace
    }

    /// A solver with one library, `algo`.
    pub fn with_library(main: &str, library: &str) -> Self {
        let workspace = Self::new("algo.path = 'algo'", main);
        workspace.add_library("algo", "edition = '2024'", library);
        workspace
    }

    /// `manifest` is what follows the name in the library's `[package]`.
    pub fn add_library(&self, name: &str, manifest: &str, source: &str) {
        let manifest = format!("[package]\nname = '{name}'\n{manifest}");
        self.write(&format!("{name}/Cargo.toml"), &manifest);
        self.write(&format!("{name}/src/lib.rs"), source);
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn path(&self) -> &Utf8Path {
        Utf8Path::from_path(self.folder.path()).unwrap()
    }

    pub fn cache_folder(&self) -> Utf8PathBuf {
        self.path().join("target/bundler")
    }

    /// What the solver prints as cargo builds it.
    pub fn printed_by_crate(&self) -> String {
        let executable =
            self.build().artifacts.into_iter().find_map(|artifact| artifact.executable);
        stdout_of(&mut Command::new(executable.unwrap()))
    }

    /// The bundle for a judge that sets `ONLINE_JUDGE` and provides no crates.
    #[track_caller]
    pub fn bundle(&self) -> Bundle {
        self.bundle_for(&plain_judge())
    }

    #[track_caller]
    pub fn bundle_for(&self, profile: &JudgeProfile) -> Bundle {
        match self.try_bundle(profile).unwrap() {
            Bundling::Bundled(bundle) => *bundle,
            Bundling::NotCompiled { compiler_message } => panic!("{compiler_message}"),
        }
    }

    pub fn try_bundle(&self, profile: &JudgeProfile) -> Result<Bundling> {
        self.with_request(profile, |request| xtask_bundler::bundle(request, &|| {}))
    }

    /// What a bundle of this workspace prints.
    pub fn printed_by(&self, bundle: &Bundle) -> String {
        stdout_of(&mut Command::new(self.executable_of(bundle)))
    }

    pub fn executable_of(&self, bundle: &Bundle) -> Utf8PathBuf {
        if let Some(executable) = &bundle.executable {
            return executable.program.clone().into();
        }
        let edition = format!("--edition={}", bundle.finding.editions[0]);
        self.compile(&bundle.source, &[&edition])
    }

    /// What a text prints when rustc compiles it with nothing but these flags.
    pub fn printed_by_plain_rustc(&self, source: &str, flags: &[&str]) -> String {
        stdout_of(&mut Command::new(self.compile(source, flags)))
    }

    fn compile(&self, source: &str, flags: &[&str]) -> Utf8PathBuf {
        self.write("plain.rs", source);
        let mut rustc = Command::new(&self.rustc);
        stdout_of(rustc.args(["plain.rs", "-Awarnings"]).args(flags).current_dir(self.path()));
        self.path().join("plain")
    }

    /// A frozen copy of one of the programs of the solver's package.
    pub fn freeze(&self, root_file: &str) -> FrozenProgram {
        let graph = MetadataCommand::new().current_dir(self.path()).no_deps().exec().unwrap();
        FrozenProgram::read(&self.path().join(root_file), graph.root_package().unwrap()).unwrap()
    }

    /// Builds the solver, and hands `action` the request to bundle it.
    pub fn with_request<T>(
        &self,
        profile: &JudgeProfile,
        action: impl FnOnce(&BundleRequest) -> T,
    ) -> T {
        let messages = self.build();
        let graph = MetadataCommand::new().current_dir(self.path()).exec().unwrap();
        let package = graph.root_package().unwrap();
        action(&BundleRequest {
            graph: &graph,
            package,
            target: package.targets.iter().find(|target| target.is_bin()).unwrap(),
            artifacts: &messages.artifacts,
            build_scripts: &messages.build_scripts,
            is_built_as_on_judge: true,
            profile,
            marker: MARKER,
            rustc: &self.rustc,
            rustc_version: "the only one",
            rustc_release: &Version::new(1, 999, 0),
            cache_folder: &self.cache_folder(),
            launcher: &Launcher::new(env!("CARGO_BIN_EXE_xtask-bundler-test-launcher")),
            cancel: &Cancel::default(),
        })
    }

    fn build(&self) -> CargoMessages {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--message-format=json-render-diagnostics", "--target-dir=target"]);
        let stdout = stdout_of(cargo.current_dir(self.path()));

        let mut messages = CargoMessages::default();
        for message in Message::parse_stream(stdout.as_bytes()) {
            match message.unwrap() {
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => messages.build_scripts.push(script),
                _ => {}
            }
        }
        messages
    }
}

pub fn plain_judge() -> JudgeProfile {
    JudgeProfile { flags: vec!["--cfg=ONLINE_JUDGE".to_owned()], ..JudgeProfile::default() }
}

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
