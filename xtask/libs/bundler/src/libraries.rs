//! The libraries of one solver, gathered and joined, from the cache if they are there.
//!
//! The key cannot hold the libraries' files, because only flattening finds out which those are. So
//! it holds what cargo says about the crates, and the entry lists the files. An entry counts only
//! if each of them still has the same contents.

use crate::assemble::{JoinedLibraries, join_libraries};
use crate::crates::{self, CrateCode, Dependency, Library, LibraryId, Supply};
use crate::request::BundleRequest;
use anyhow::Result;
use cargo_metadata::PackageId;
use files::Cache;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::time::SystemTime;

#[derive(Serialize, Deserialize)]
pub struct Libraries {
    /// Every library that the solver names, directly or through other libraries.
    pub all: Vec<Library>,
    /// Those that it names directly.
    pub solver_dependencies: Vec<Dependency>,
    pub joined: JoinedLibraries,
    /// This changes whenever anything above does, or any file of an inlined library.
    pub digest: u64,
    /// The [`Libraries::linked_versions`] when they were gathered. A crate that could not be inlined
    /// has no list of files, so only this shows that it has been edited, and may be inlined now.
    versions_when_gathered: Vec<SystemTime>,
}

impl Libraries {
    pub fn of(
        request: &BundleRequest,
        solver: &CrateCode,
        needed: &BTreeSet<PackageId>,
        cache: &Cache,
    ) -> Result<Self> {
        let description = crates::describe_libraries(request, solver)?;
        let key = cache.key("libraries").with_text(&description).with(needed);
        if let Some(cached) = cache.load::<Self>(key)
            && cached.are_unchanged()
        {
            return Ok(cached);
        }

        let gathered = crates::gather(request, solver, needed)?;
        let mut contents = key;
        for code in gathered.libraries.iter().filter_map(Library::code) {
            contents = contents.with(&code.origin.inputs);
        }
        let mut libraries = Self {
            joined: join_libraries(&gathered.libraries, request.cancel)?,
            all: gathered.libraries,
            solver_dependencies: gathered.solver_dependencies,
            digest: contents.digest(),
            versions_when_gathered: Vec::new(),
        };
        libraries.versions_when_gathered = libraries.linked_versions()?;
        cache.store(key, &libraries)?;
        Ok(libraries)
    }

    fn are_unchanged(&self) -> bool {
        self.all.iter().filter_map(Library::code).all(|code| code.origin.inputs.are_unchanged())
            && self.linked_versions().is_ok_and(|versions| versions == self.versions_when_gathered)
    }

    /// The libraries that are neither inlined nor on the judge, and so must be pruned away.
    pub fn absent(&self) -> Vec<LibraryId> {
        let is_absent = |&id: &LibraryId| {
            matches!(self.all[id].supply, Supply::SetAside(_) | Supply::Unsupported { .. })
        };
        (0..self.all.len()).filter(is_absent).collect()
    }

    /// The inlined library that has the most code.
    pub fn largest(&self) -> Option<LibraryId> {
        let sizes =
            self.all.iter().enumerate().filter_map(|(id, it)| Some((it.code()?.text.len(), id)));
        sizes.max().map(|(_, id)| id)
    }

    /// The flags that link the crates which the judge provides.
    pub fn flags_to_link_provided(&self) -> Vec<String> {
        let is_provided = |library: &&Library| matches!(library.supply, Supply::ProvidedByJudge(_));
        self.all
            .iter()
            .filter(is_provided)
            .flat_map(|library| library.flags_to_link(&library.name))
            .collect()
    }

    /// The same for the absent crates too. Library code that is not pruned yet may name them.
    pub fn flags_to_link_all(&self) -> Vec<String> {
        let linked = self.all.iter().filter(|library| library.code().is_none());
        linked.flat_map(|library| library.flags_to_link(&library.name)).collect()
    }

    /// When each linked crate was compiled. A local one keeps its file's name when it changes, so
    /// this belongs in the key of whatever is compiled against it.
    pub fn linked_versions(&self) -> Result<Vec<SystemTime>> {
        let mut versions = Vec::new();
        for library in &self.all {
            versions.extend(library.linked_version()?);
        }
        Ok(versions)
    }
}
