//! Makes sure that what cargo hands us was compiled from the files that are on disk.
//!
//! Cargo rebuilds a crate only if a source is newer than the last build. But `mv`, `cp -p` and unzip
//! keep old dates, so it would call a stale binary fresh. Therefore each local library and program
//! gets a *fingerprint* when it is compiled: a digest of its sources' contents. What cargo calls fresh
//! without a matching fingerprint is cleaned, and built again.
//!
//! A fingerprint must describe what the compiler read, and a file can be swapped while it runs:
//!
//! 1. We read `m.rs`, and start cargo.
//! 2. rustc reads `m.rs`.
//! 3. The user moves an older file over `m.rs`.
//! 4. Cargo ends, and we read `m.rs` again.
//!
//! Had we read the file only in step 4, the old binary would get the new file's fingerprint, and pass
//! for it from then on. So a fingerprint is given only if steps 1 and 4 agree on every source.

use super::dep_info;
use super::invoke::Cargo;
use super::messages::{Messages, is_program};
use super::rustflags::RustFlags;
use super::verdict_files::{VerdictFiles, record_sources};
use crate::workspace::{CargoProgram, Workspace};
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, PackageId};
use files::Reading;
use std::collections::BTreeSet;

/// One build may prove stale, and the next may turn up sources that nobody had listed. More than a
/// few mean that something keeps writing to the sources.
const MAX_BUILDS: usize = 5;

/// A call of cargo whose artifacts were all compiled from what is on disk.
pub struct AuditedCall {
    pub messages: Messages,
    /// The local sources and manifests, as they went into the artifacts.
    pub sources: Reading,
}

/// Builds a batch, and again for as long as some of it is not what is on disk.
pub fn build_what_is_on_disk(cargo: &mut Cargo, batch: &[&CargoProgram]) -> Result<AuditedCall> {
    let workspace = cargo.workspace;
    let mut sources = VerdictFiles::of_cargo_programs(workspace, batch).paths();
    for _ in 0..MAX_BUILDS {
        let mut before = Reading::default();
        for source in &sources {
            before.state_of(source);
        }
        let messages = build_with_dep_info(cargo, batch)?;

        let mut audit = Audit::new(workspace, cargo.flags, &messages, before)?;
        audit.record_sources_of(batch)?;
        let stale = audit.find_stale_packages()?;
        if stale.is_empty() {
            let Audit { before: mut sources, after, .. } = audit;
            sources.update(after);
            return Ok(AuditedCall { messages, sources });
        }
        cargo.clean(&stale, &messages)?;
        sources.extend(audit.after.paths());
    }
    let name = &batch[0].package.name;
    bail!(
        "the sources of {name} changed during each of {MAX_BUILDS} builds; is something writing to them?"
    )
}

/// Cargo writes the programs' dep-info files only if the whole call succeeds. So if some programs
/// failed, it is called once more for the others, which it then finds fresh.
fn build_with_dep_info(cargo: &mut Cargo, batch: &[&CargoProgram]) -> Result<Messages> {
    let messages = cargo.build(batch)?;
    let mut compiled = batch.to_vec();
    compiled.retain(|program| messages.executable(program).is_some());
    if !compiled.is_empty() && compiled.len() < batch.len() {
        cargo.build(&compiled)?;
    }
    Ok(messages)
}

/// Holds the artifacts of one call of cargo to their fingerprints.
struct Audit<'a> {
    workspace: &'a Workspace,
    messages: &'a Messages,
    /// The flags that we gave the compiler, as one text.
    flags: String,
    /// The folder in which fingerprints are stored.
    folder: Utf8PathBuf,
    local_artifacts: Vec<LocalArtifact<'a>>,
    /// The local packages that have a build script.
    packages_with_scripts: Vec<&'a PackageId>,
    /// The sources as they were before the call, and as they are after it.
    before: Reading,
    after: Reading,
}

/// A library or a program of a package on this disk.
struct LocalArtifact<'a> {
    artifact: &'a Artifact,
    file: &'a Utf8Path,
    /// This is `None` if its dep-info file is missing.
    sources: Option<Vec<Utf8PathBuf>>,
}

impl<'a> Audit<'a> {
    fn new(
        workspace: &'a Workspace,
        flags: &RustFlags,
        messages: &'a Messages,
        before: Reading,
    ) -> Result<Self> {
        let folder = workspace.state_folder().join("fingerprints");
        fs_err::create_dir_all(&folder)?;

        let mut local_artifacts = Vec::new();
        let mut packages_with_scripts = Vec::new();
        for artifact in &messages.artifacts {
            // A package from a registry or from git never changes.
            if !artifact.package_id.repr.starts_with("path+") {
                continue;
            }
            if artifact.target.is_custom_build() {
                packages_with_scripts.push(&artifact.package_id);
                continue;
            }
            // An artifact with no file is neither run nor linked, so nothing of it can be stale.
            let Some(file) = dep_info::main_file(artifact) else { continue };
            let sources = dep_info::sources(artifact, &workspace.root);
            local_artifacts.push(LocalArtifact { artifact, file, sources });
        }
        Ok(Self {
            workspace,
            messages,
            flags: flags.encoded().unwrap_or_default(),
            folder,
            local_artifacts,
            packages_with_scripts,
            before,
            after: Reading::default(),
        })
    }

    /// Returns the packages that must be built again. Whatever else was compiled in this call gets
    /// its fingerprint on the way.
    fn find_stale_packages(&mut self) -> Result<Vec<&'a PackageId>> {
        let mut stale = BTreeSet::new();
        for local in &self.local_artifacts {
            let artifact = local.artifact;
            let is_trusted = match &local.sources {
                // Without a list of its sources, nothing can show that it is what is on disk.
                None => false,
                // It was compiled by an earlier call, so this one could not have read a wrong text.
                // One reading is enough, and `before` has been made already.
                Some(sources) if artifact.fresh => {
                    let expected = fingerprint(local.file, sources, &mut self.before)?;
                    let stored = fs_err::read_to_string(self.fingerprint_path(local));
                    stored.is_ok_and(|stored| stored == expected)
                }
                // The compiler read it at some time between the two readings. `after` has to be made
                // in order to compare them, and it alone has the code that was generated meanwhile.
                Some(sources) => {
                    let compiled = fingerprint(local.file, sources, &mut self.after)?;
                    let held_still = !sources.iter().any(|source| self.may_have_changed(source));
                    if held_still {
                        fs_err::write(self.fingerprint_path(local), compiled)?;
                    }
                    held_still
                }
            };
            if !is_trusted {
                log::debug!("{:?} may not be what is on disk", artifact.target.src_path);
                stale.insert(&artifact.package_id);
            }
        }
        // What a build script reads is listed only among the sources of the programs that use it. So
        // whatever is stale, a build script may be the cause.
        if !stale.is_empty() {
            stale.extend(&self.packages_with_scripts);
        }
        Ok(stale.into_iter().collect())
    }

    /// Whether the compiler may have read another text of `source` than the one that is there now.
    fn may_have_changed(&self, source: &Utf8Path) -> bool {
        // Generated code is meant to change in a build, and follows from sources that we do check.
        if self.is_generated(source) {
            return false;
        }
        let (Some(before), Some(after)) = (self.before.get(source), self.after.get(source)) else {
            log::debug!("{source:?} was not known as a source before the build");
            return true;
        };
        // A file that was swapped and then swapped back has its old text, and a new time of change.
        // But so has one that a build script writes again each time, and no build of that would ever
        // be trusted. So where there is a build script, only the text counts.
        let was_touched = before.dates.map(|it| it.changed) != after.dates.map(|it| it.changed);
        before.digest != after.digest || (was_touched && self.packages_with_scripts.is_empty())
    }

    fn is_generated(&self, source: &Utf8Path) -> bool {
        self.messages.build_scripts.iter().any(|script| source.starts_with(&script.out_dir))
    }

    /// Adds what the compiler read for each program to the list of files that its verdicts depend on.
    fn record_sources_of(&self, batch: &[&CargoProgram]) -> Result<()> {
        let mut libraries = Vec::new();
        let mut programs = Vec::new();
        for LocalArtifact { artifact, sources, .. } in &self.local_artifacts {
            let Some(sources) = sources else { continue };
            match batch
                .iter()
                .find(|program| is_program(&artifact.package_id, &artifact.target, program))
            {
                Some(program) => programs.push((program, sources)),
                None => libraries.push((artifact, sources)),
            }
        }

        for (program, sources) in programs {
            let mut files: BTreeSet<&str> = sources.iter().map(|source| source.as_str()).collect();
            for (library, its_sources) in &libraries {
                if sources.contains(&library.target.src_path) {
                    // Dep-info files leave out manifests, which choose features and editions.
                    files.insert(library.manifest_path.as_str());
                    // rustc may spell a path in another way than cargo, as with `src/../table.txt`.
                    files.extend(its_sources.iter().map(|source| source.as_str()));
                }
            }
            // Generated code follows from the other sources, and changes in the course of a build.
            files.retain(|file| !self.is_generated(Utf8Path::new(file)));
            record_sources(self.workspace, program, &files)?;
        }
        Ok(())
    }

    fn fingerprint_path(&self, local: &LocalArtifact) -> Utf8PathBuf {
        // All programs of one name take turns in one file, whatever their packages and their flags.
        // A library's file is its own.
        let key = match local.artifact.executable {
            Some(_) => format!("{} {} {}", local.file, local.artifact.package_id, self.flags),
            None => local.file.to_string(),
        };
        self.folder.join(format!("{:016x}", bytewise::digest_bytes(key.as_bytes())))
    }
}

/// The fingerprint of the artifact in `file`. It holds that file's own date too, because a plain
/// `cargo build` may replace the file with one that we never checked.
fn fingerprint(file: &Utf8Path, sources: &[Utf8PathBuf], disk: &mut Reading) -> Result<String> {
    let mut digests = Vec::new();
    for source in sources {
        digests.extend(disk.state_of(source).digest.unwrap_or(0).to_le_bytes());
    }
    let modified = fs_err::metadata(file)?.modified()?;
    Ok(format!("{:016x} {modified:?}", bytewise::digest_bytes(&digests)))
}
