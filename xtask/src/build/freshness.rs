//! Cargo trusts modification times, and `mv`, `cp -p` and unzip keep old ones. So each thing that
//! it builds gets a *receipt*: a digest of the sources' contents. No receipt, no trust.

use anyhow::Result;
use bytewise::digest_of;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, PackageId};
use std::collections::{BTreeSet, HashMap};
use walkdir::WalkDir;

pub struct Receipts<'a> {
    folder: Utf8PathBuf,
    /// Where the paths in a library's list of sources start.
    root: &'a Utf8Path,
    digests: HashMap<Utf8PathBuf, u64>,
}

impl<'a> Receipts<'a> {
    pub fn open(folder: Utf8PathBuf, root: &'a Utf8Path) -> Result<Self> {
        fs_err::create_dir_all(&folder)?;
        Ok(Self { folder, root, digests: HashMap::new() })
    }

    /// Files what was just compiled, and returns the packages that cargo wrongly took for fresh.
    pub fn stale<'b>(&mut self, artifacts: &'b [Artifact]) -> Result<BTreeSet<&'b PackageId>> {
        let local = || artifacts.iter().filter(|made| made.package_id.repr.starts_with("path+"));
        let mut stale = BTreeSet::new();
        for made in local().filter(|made| !made.target.is_custom_build()) {
            let Some(file) = made.executable.as_ref().or(made.filenames.first()) else { continue };
            // Programs of one name take turns in one file; a library's file is its own.
            let owner = made.executable.as_ref().map_or("", |_| &made.package_id.repr);
            let path = self
                .folder
                .join(format!("{:016x}", digest_of(format!("{file}{owner}").as_bytes())));
            let receipt = self.receipt(file, &dep_info(made, file))?;
            if !made.fresh {
                fs_err::write(path, receipt)?;
            } else if fs_err::read_to_string(path).ok() != Some(receipt) {
                stale.insert(&made.package_id);
            }
        }
        // A build script's own inputs are listed only among those of the programs that use it.
        if !stale.is_empty() {
            stale.extend(
                local().filter(|made| made.target.is_custom_build()).map(|made| &made.package_id),
            );
        }
        Ok(stale)
    }

    /// It names the file's own date too, because anyone's `cargo build` may replace that.
    fn receipt(&mut self, file: &Utf8Path, dep_info: &Utf8Path) -> Result<String> {
        let listed = fs_err::read_to_string(dep_info)?;
        let digests = sources(&listed).into_iter().map(|source| self.digest(&source));
        let digest = digests.fold(0_u64, |all, one| digest_of(&(all ^ one).to_le_bytes()));
        Ok(format!("{digest:016x} {:?}", fs_err::metadata(file)?.modified()?))
    }

    /// Of a file or a folder, as it was when this was first asked.
    pub fn digest(&mut self, source: &str) -> u64 {
        *self.digests.entry(self.root.join(source)).or_insert_with_key(|path| {
            let files = WalkDir::new(path).into_iter().flatten();
            let digest =
                |entry: walkdir::DirEntry| bytewise::digest(entry.path().try_into().ok()?).ok();
            files.filter_map(digest).fold(0, u64::wrapping_add)
        })
    }
}

/// The makefile rule beside a build product, which lists what went into it.
fn dep_info(made: &Artifact, file: &Utf8Path) -> Utf8PathBuf {
    let stem = file.file_stem().unwrap_or_default();
    let bare = stem
        .strip_prefix("lib")
        .filter(|_| made.executable.is_none())
        .map(|bare| file.with_file_name(format!("{bare}.d")));
    bare.filter(|path| path.exists()).unwrap_or(file.with_extension("d"))
}

/// What the first rule depends on. Only spaces are escaped there.
fn sources(dep_info: &str) -> Vec<String> {
    let listed =
        dep_info.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |rule| rule.1);
    listed.replace("\\ ", "\0").split_terminator(' ').map(|path| path.replace('\0', " ")).collect()
}
