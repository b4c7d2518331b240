//! What one `cargo build` has said, in its JSON messages.
//!
//! A broken crate's old binary stays on disk. So an executable must be taken only from these
//! messages, and never be looked for in `target/`.

use crate::workspace::{self, CargoProgram};
use anyhow::Result;
use camino::Utf8Path;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, PackageId, Target};
use judge::Place;
use std::io::BufReader;
use std::process::Command;
use std::sync::LazyLock;

/// The names of all the platforms that rustc can compile for, one on each line.
static KNOWN_PLATFORMS: LazyLock<String> = LazyLock::new(|| {
    let output = Command::new(workspace::rustc()).arg("--print=target-list").output();
    String::from_utf8(output.map(|output| output.stdout).unwrap_or_default()).unwrap_or_default()
});

#[derive(Default)]
pub struct Messages {
    /// All that was built or found fresh. A library comes before whatever uses it.
    pub artifacts: Vec<Artifact>,
    /// What each build script has told cargo, in this build or in the one that last ran it.
    pub build_scripts: Vec<BuildScript>,
    /// Whether cargo got as far as building, be that with success or not.
    pub reached_the_end: bool,
    diagnostics: Vec<CompilerMessage>,
    /// What cargo itself said, as the end of a sentence.
    explanation: String,
}

/// A warning about a program's own code, short enough to stand beside a failure.
#[derive(Clone, Debug)]
pub struct CompilerWarning {
    pub place: Place,
    pub message: String,
}

impl CompilerWarning {
    /// Returns `None` for one that has no place, such as the count of all the others.
    pub(super) fn of(diagnostic: &Diagnostic) -> Option<Self> {
        let span = diagnostic.spans.iter().find(|span| span.is_primary)?;
        let file = Utf8Path::new(&span.file_name).file_name()?.to_owned();
        let place = Place { file, line: span.line_start as u32 };
        Some(Self { place, message: diagnostic.message.clone() })
    }
}

impl Messages {
    pub fn read(stdout: &Utf8Path, explanation: String) -> Result<Self> {
        let mut messages = Self { explanation, ..Self::default() };
        for message in Message::parse_stream(BufReader::new(fs_err::File::open(stdout)?)) {
            match message? {
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                Message::CompilerMessage(diagnostic) => messages.diagnostics.push(diagnostic),
                Message::BuildScriptExecuted(script) => messages.build_scripts.push(script),
                Message::BuildFinished(_) => messages.reached_the_end = true,
                _ => {}
            }
        }
        Ok(messages)
    }

    /// Where a program's executable is. Returns `None` if it did not build.
    pub fn executable(&self, program: &CargoProgram) -> Option<&Utf8Path> {
        self.artifact(program)?.executable.as_deref()
    }

    /// A program's own artifact. Returns `None` if it did not build.
    pub fn artifact(&self, program: &CargoProgram) -> Option<&Artifact> {
        let is_its =
            |artifact: &&Artifact| is_program(&artifact.package_id, &artifact.target, program);
        self.artifacts.iter().find(is_its)
    }

    /// The platform that the build was for, if it was given one by name, as with `build.target`.
    ///
    /// No message has a field for that. But cargo keeps each platform's files apart, so its name is
    /// somewhere in their paths.
    pub fn named_platform(&self) -> Option<&str> {
        let files = self.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let mut folders = files.flat_map(|file| file.iter().rev());
        folders.find(|&folder| KNOWN_PLATFORMS.lines().any(|platform| platform == folder))
    }

    /// Why a program did not build: its own errors, or else those of the libraries.
    pub fn errors(&self, program: &CargoProgram) -> String {
        let mut own_errors = String::new();
        let mut library_errors = String::new();
        for (diagnostic, text) in self.rendered(DiagnosticLevel::Error) {
            if is_program(&diagnostic.package_id, &diagnostic.target, program) {
                own_errors += text;
            } else if !diagnostic.target.is_bin() && !diagnostic.target.is_example() {
                library_errors += text;
            }
        }

        let required_features = &program.target.required_features;
        if !own_errors.is_empty() {
            own_errors.trim_end().to_owned()
        } else if !library_errors.is_empty() {
            library_errors.trim_end().to_owned()
        } else if !required_features.is_empty() {
            format!("its `required-features` are off: {}", required_features.join(", "))
        } else {
            format!("cargo did not build it{}", self.explanation)
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.rendered(DiagnosticLevel::Warning).map(|(_, text)| text)
    }

    pub fn warnings_about(&self, program: &CargoProgram) -> Vec<CompilerWarning> {
        let mut warnings = Vec::new();
        for (diagnostic, _) in self.rendered(DiagnosticLevel::Warning) {
            if is_program(&diagnostic.package_id, &diagnostic.target, program) {
                warnings.extend(CompilerWarning::of(&diagnostic.message));
            }
        }
        warnings
    }

    /// The diagnostics of one level, each with its text as the compiler would print it.
    fn rendered(&self, level: DiagnosticLevel) -> impl Iterator<Item = (&CompilerMessage, &str)> {
        self.diagnostics
            .iter()
            .filter(move |diagnostic| diagnostic.message.level == level)
            .filter_map(|diagnostic| Some((diagnostic, diagnostic.message.rendered.as_deref()?)))
    }
}

/// Whether the target that a message is about is `program`.
pub fn is_program(package: &PackageId, target: &Target, program: &CargoProgram) -> bool {
    target.name == program.target.name
        && target.kind == program.target.kind
        && *package == program.package.id
}
