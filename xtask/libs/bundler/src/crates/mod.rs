//! The crates that go into a bundle, and how each of them gets to the judge.
//!
//! `gather` makes these types from what cargo says. The later passes see only them, so they know
//! nothing of cargo, and can be tested on crates that are plain strings.

mod cargo_facts;
mod credit;
mod gather;
mod offered;
mod procedural;

pub use cargo_facts::{library_target, search_flags};
pub use gather::{describe_libraries, gather, read_solver};
pub use offered::{MissingFeatures, OtherVersion, missing_features, other_versions};
pub use procedural::{MacroCrate, MacroKind, ProceduralMacro};

use crate::flatten::Conditions;
use crate::inputs::Inputs;
use anyhow::Result;
use camino::Utf8PathBuf;
use cargo_metadata::{Edition, PackageId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::time::SystemTime;

/// An index into the list of a solver's libraries.
pub type LibraryId = usize;

/// The code of a crate that is written into the bundle.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CrateCode {
    /// All its files, flattened.
    pub text: String,
    pub dependencies: Vec<Dependency>,
    pub origin: Origin,
    /// The cfgs of the judge for which it was flattened, if it was for one.
    pub judge_cfgs: Option<Vec<String>>,
}

impl CrateCode {
    /// What `cfg` says in this crate.
    pub fn conditions(&self) -> Conditions<'_> {
        let Some(judge_cfgs) = &self.judge_cfgs else { return Conditions::UNKNOWN };
        // The features that are on are among the cfgs of the origin, and no other is on.
        let script_cfgs = &self.origin.cfgs;
        Conditions { features: Some(&[]), script_cfgs, judge_cfgs: Some(judge_cfgs) }
    }
}

/// How cargo compiles a crate. The proof compiles it in the same way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origin {
    pub crate_name: String,
    pub edition: Edition,
    pub root_file: Utf8PathBuf,
    /// Its features, what its build script set and our own cfg, each as rustc's `--cfg` takes it.
    pub cfgs: Vec<String>,
    pub inputs: Inputs,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dependency {
    /// What the depending crate calls it. A manifest may choose any name.
    pub name: String,
    pub library: LibraryId,
}

#[derive(Serialize, Deserialize)]
pub struct Library {
    /// Its name in the bundle, which no other library has.
    pub name: String,
    pub package_name: String,
    pub supply: Supply,
    /// Whether it is inlined, though the judge links another crate of the same name.
    pub shadows_judge_crate: bool,
    /// The files that cargo compiled it to, if its own code is not inlined and so has to be linked.
    pub compiled_files: Vec<Utf8PathBuf>,
    /// Its procedural macros, if they can be expanded. What is inlined is then only a stand-in.
    pub macro_crate: Option<MacroCrate>,
}

/// How a library gets to the judge.
#[derive(Serialize, Deserialize)]
pub enum Supply {
    Inlined(Box<InlinedCrate>),
    /// It is a crate from crates.io that the judge links, so that the bundle need not hold it.
    ProvidedByJudge(PackageId),
    /// It is a crate from a registry that only a library names, and that the solver has not been
    /// found to need. It has not even been read.
    SetAside(PackageId),
    /// It cannot get there. That is no error yet, since pruning may remove every use of it.
    Unsupported {
        /// A sentence for the refusal, with the crate's name and the way forward.
        reason: String,
    },
}

#[derive(Serialize, Deserialize)]
pub struct InlinedCrate {
    pub code: CrateCode,
    /// The comment that names it and its licence.
    pub credit: String,
}

impl Library {
    /// Its code, if it is inlined.
    pub fn code(&self) -> Option<&CrateCode> {
        match &self.supply {
            Supply::Inlined(inlined) => Some(&inlined.code),
            _ => None,
        }
    }

    /// The flags that link it under `name` as cargo compiled it. Most inlined libraries have none.
    pub fn flags_to_link(&self, name: &str) -> Vec<String> {
        self.compiled_files.iter().map(|file| format!("--extern={name}={file}")).collect()
    }

    /// When cargo compiled it, if it is linked.
    pub fn linked_version(&self) -> Result<Option<SystemTime>> {
        let Some(file) = self.compiled_files.first() else { return Ok(None) };
        Ok(Some(fs_err::metadata(file)?.modified()?))
    }
}

/// Whether a crate depends on a library, directly or through others.
pub fn depends_on(code: &CrateCode, wanted: LibraryId, libraries: &[Library]) -> bool {
    let mut seen = BTreeSet::new();
    let mut unread = vec![code];
    while let Some(user) = unread.pop() {
        for dependency in &user.dependencies {
            if seen.insert(dependency.library) {
                unread.extend(libraries[dependency.library].code());
            }
        }
    }
    seen.contains(&wanted)
}
