//! The one list of the files that a verdict depends on.
//!
//! A build asks it which sources to read before the compiler does, watch asks it whether a save
//! matters, and a recorded verdict counts for as long as they stay the same. Nothing else may keep its
//! own idea of "a program's sources", or the two would drift apart and one of them would miss a change.
//!
//! Only the compiler knows a Rust program's sources exactly, since `#[path]` and `include_str!` can
//! lead anywhere. So each build records what the compiler read. Before the first build, and for a
//! module that is new since the last, the list also has every `.rs` file in a crate's source folder.

use crate::workspace::{
    CargoProgram, Problem, Program, USERS_JUDGES_FILE, Workspace, package_folder,
};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use files::{IfExists, Reading, WalkEntry};
use packages::{Language, ProgramLayout, RefereeSetting};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

/// The files at the root that decide how every program is built.
const WORKSPACE_SETTINGS: [&str; 5] =
    ["Cargo.toml", ".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain"];

/// A set of files. They need not exist: making one that is missing is a change too.
#[derive(Clone, Debug, Default)]
pub struct VerdictFiles {
    entries: HashSet<Entry>,
    /// The package whose dependencies in `Cargo.lock` count too. The rest of that file does not, since
    /// it changes with every new problem.
    pub(super) locked_package: Option<String>,
}

/// A part of [`VerdictFiles`], by its absolute path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    File(Utf8PathBuf),
    /// Everything below a folder, but for junk and snapshots.
    Folder(Utf8PathBuf),
    /// The `.rs` files below a folder.
    RustFiles(Utf8PathBuf),
}

impl VerdictFiles {
    /// The list for a problem's package, whether or not its settings can be read.
    pub fn of_package(workspace: &Workspace, package: &Arc<Package>) -> Self {
        match Problem::load(package, workspace) {
            Ok(problem) => Self::of_problem(workspace, &problem),
            Err(_) => Self::of_broken_problem(workspace, package),
        }
    }

    /// All that goes into the verdicts on a problem's solver: its sources and those of its
    /// referees, the settings, and the cases.
    pub fn of_problem(workspace: &Workspace, problem: &Problem) -> Self {
        let mut list = Self::default();
        list.add_program(workspace, &problem.solver);
        for referee in problem.referee_programs() {
            list.add_program(workspace, referee);
        }
        // A referee that is given as a command runs in the crate's folder, and names its script.
        for referee in problem.settings.referees() {
            let RefereeSetting::Command { command, .. } = referee else { continue };
            for word in command {
                let script = files::normalize(&problem.folder.join(word));
                if script.is_file() && Language::of(&script).is_some() {
                    list.add_foreign_program(&script);
                } else if script.is_file() {
                    list.add_file(script);
                }
            }
        }
        list.entries.insert(Entry::Folder(problem.fixtures.clone()));
        list.add_workspace_settings(workspace);
        list.locked_package = Some(problem.name.clone());
        list
    }

    /// What can be said of a problem whose settings cannot be read. The fault may be in its manifest,
    /// in the judges' profiles, or in a jury that is missing.
    fn of_broken_problem(workspace: &Workspace, package: &Package) -> Self {
        let mut list = Self::default();
        list.entries.insert(Entry::RustFiles(package_folder(package).to_owned()));
        list.add_file(package.manifest_path.clone());
        list.add_workspace_settings(workspace);
        list
    }

    /// All that goes into some programs that cargo builds.
    pub(super) fn of_cargo_programs(workspace: &Workspace, programs: &[&CargoProgram]) -> Self {
        let mut list = Self::default();
        for program in programs {
            list.add_cargo_program(workspace, program);
        }
        list
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub fn contains(&self, entry: &Entry) -> bool {
        self.entries.contains(entry)
    }

    /// Whether a file at this path is in the list, or would be if it were there.
    pub fn takes(&self, path: &Utf8Path) -> bool {
        self.entries
            .iter()
            .any(|entry| path.strip_prefix(entry.path()).is_ok_and(|it| entry.takes(it)))
    }

    /// Each file's path, with the folders listed as they are now.
    pub fn paths(&self) -> Vec<Utf8PathBuf> {
        self.entries.iter().flat_map(Entry::paths).collect()
    }

    fn add_workspace_settings(&mut self, workspace: &Workspace) {
        for file in WORKSPACE_SETTINGS {
            self.add_file(workspace.root.join(file));
        }
        self.add_file(workspace.root.join(USERS_JUDGES_FILE));
    }

    fn add_file(&mut self, path: Utf8PathBuf) {
        self.entries.insert(Entry::File(path));
    }

    fn add_program(&mut self, workspace: &Workspace, program: &Program) {
        match program {
            Program::Cargo(program) => self.add_cargo_program(workspace, program),
            Program::Foreign(program) => self.add_foreign_program(&program.source),
        }
    }

    /// The layout is also what the build copies, so a foreign program can use no other file.
    fn add_foreign_program(&mut self, source: &Utf8Path) {
        let source = files::normalize(source);
        if let Ok(layout) = ProgramLayout::of(&source, &[]) {
            for file in layout.files.into_values() {
                self.add_file(file);
            }
        }
        self.entries.insert(if source.is_dir() {
            Entry::Folder(source)
        } else {
            Entry::File(source)
        });
    }

    fn add_cargo_program(&mut self, workspace: &Workspace, program: &CargoProgram) {
        for source in recorded_sources(workspace, program) {
            self.add_file(source);
        }
        self.add_target(&program.package, &program.target);
        self.add_package(workspace, &program.package);
    }

    /// Adds a package's manifest, library and build script, and those of its local dependencies.
    fn add_package(&mut self, workspace: &Workspace, package: &Package) {
        for target in &package.targets {
            let is_a_program =
                target.is_bin() || target.is_example() || target.is_test() || target.is_bench();
            if !is_a_program {
                self.add_target(package, target);
            }
        }
        self.add_file(package.manifest_path.clone());

        for folder in package.dependencies.iter().filter_map(|dependency| dependency.path.as_ref())
        {
            let manifest = folder.join("Cargo.toml");
            if !self.entries.insert(Entry::File(manifest.clone())) {
                continue;
            }
            match workspace.members.iter().find(|member| member.manifest_path == manifest) {
                Some(member) => self.add_package(workspace, member),
                // Cargo has not described this one, so we go by the usual layout until it is built.
                None => {
                    self.entries.insert(Entry::RustFiles(folder.join("src")));
                }
            }
        }
    }

    fn add_target(&mut self, package: &Package, target: &Target) {
        match target.src_path.parent() {
            // The crate's own folder also holds notes, other programs and whatever a checker writes.
            Some(folder) if folder != package_folder(package) => {
                self.entries.insert(Entry::RustFiles(files::normalize(folder)));
            }
            _ => self.add_file(target.src_path.clone()),
        }
    }
}

impl Entry {
    /// The file or the folder. The compiler may have spelt it with `..`.
    pub fn path(&self) -> &Utf8Path {
        match self {
            Self::File(path) | Self::Folder(path) | Self::RustFiles(path) => path,
        }
    }

    /// Whether a file at `relative`, below this entry's path, belongs to it.
    fn takes(&self, relative: &Utf8Path) -> bool {
        let is_wanted = !relative.iter().any(is_beside_the_point);
        match self {
            Self::File(_) => relative.as_str().is_empty(),
            Self::Folder(_) => is_wanted,
            Self::RustFiles(_) => is_wanted && relative.extension() == Some("rs"),
        }
    }

    /// Its files, as they are now.
    pub fn read(&self) -> Reading {
        let mut reading = Reading::default();
        for path in self.paths() {
            match self {
                Self::Folder(_) => reading.add_case(&path),
                Self::File(_) | Self::RustFiles(_) => _ = reading.state_of(&path),
            }
        }
        reading
    }

    /// Its files, with a folder listed as it is now.
    pub fn paths(&self) -> Vec<Utf8PathBuf> {
        match self {
            Self::File(file) => vec![file.clone()],
            Self::Folder(folder) => files_in(folder),
            Self::RustFiles(folder) => {
                let mut paths = files_in(folder);
                paths.retain(|path| path.extension() == Some("rs"));
                paths
            }
        }
    }
}

/// The files that went into a program when it was last built.
pub fn recorded_sources(workspace: &Workspace, program: &CargoProgram) -> Vec<Utf8PathBuf> {
    let recorded = fs_err::read_to_string(record_path(workspace, program)).unwrap_or_default();
    recorded.lines().map(Utf8PathBuf::from).collect()
}

/// Records the files that went into a program, for later lists.
pub(super) fn record_sources(
    workspace: &Workspace,
    program: &CargoProgram,
    sources: &BTreeSet<&str>,
) -> Result<()> {
    let path = record_path(workspace, program);
    let text: String = sources.iter().flat_map(|source| [source, "\n"]).collect();
    if fs_err::read_to_string(&path).is_ok_and(|recorded| recorded == text) {
        return Ok(());
    }
    fs_err::create_dir_all(records_folder(workspace))?;
    Ok(files::write_atomically(&path, text.as_bytes(), IfExists::Replace)?)
}

fn records_folder(workspace: &Workspace) -> Utf8PathBuf {
    workspace.state_folder().join("sources")
}

/// A program has a record for each set of cfgs that it is built with, since those may bring in other
/// files. If two builds shared one, the list would change with no change to any file.
fn record_path(workspace: &Workspace, program: &CargoProgram) -> Utf8PathBuf {
    let cfgs = program.judge.as_ref().map(|judge| judge.cfgs()).unwrap_or_default();
    let key = format!("{} {:?} {cfgs:?}", program.target.src_path, program.profile);
    let digest = bytewise::digest_bytes(key.as_bytes());
    records_folder(workspace).join(format!("{digest:016x}"))
}

/// A snapshot records a verdict's output, and has no say in the verdict.
fn is_beside_the_point(name: &str) -> bool {
    files::is_junk(name) || name.ends_with(".snap") || name.ends_with(".snap.new")
}

/// What cannot be listed is passed over here. If the compiler needs it, the build will say so.
fn files_in(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let is_excluded = |path: &Path| {
        path.file_name().is_some_and(|name| is_beside_the_point(&name.to_string_lossy()))
    };
    let mut paths = Vec::new();
    for WalkEntry { path, file_type } in files::walk(folder, is_excluded) {
        // A link to nothing may be half a case, which fails.
        let counts = file_type.map_or(path != folder, |file_type| file_type.is_file());
        if counts && let Ok(path) = Utf8PathBuf::try_from(path) {
            paths.push(path);
        }
    }
    paths
}
