//! Reads a solver, and finds the libraries that it uses in cargo's graph of dependencies.
//!
//! A dependency that no code names is never linked, so it is left out, whatever it is.
//!
//! A contestant's library often depends on rand or rayon for a few functions. Such a crate is large
//! and hard to bundle, so it is set aside until the solver is found to need it.

use super::cargo_facts::{self, Edge, is_provided};
use super::credit::credit;
use super::procedural::{self, MacroCrate};
use super::{CrateCode, Dependency, InlinedCrate, Library, LibraryId, Origin, Supply};
use crate::budget::{MAX_BUNDLE_BYTES, MAX_LIBRARY_BYTES, ensure_wanted};
use crate::flatten::{Conditions, CrateKind, JUDGED_BUILD_CFG, NeedsThisMachine, flatten};
use crate::inputs::Inputs;
use crate::request::BundleRequest;
use crate::syntax::{range_of_tokens, split_items, tokenize, words_in};
use anyhow::{Result, bail, ensure};
use cargo_metadata::{Package, PackageId, Target};
use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

/// Every library that a solver names, directly or through other libraries.
pub struct Gathered {
    pub libraries: Vec<Library>,
    pub solver_dependencies: Vec<Dependency>,
}

/// The solver's flattened text. Its dependencies are left for [`gather`] to find.
pub fn read_solver(request: &BundleRequest) -> Result<CrateCode> {
    if let Some(reason) = links_native_code(request, request.package) {
        bail!(reason);
    }
    read_code(request, request.package, request.target, CrateKind::Solver)
}

/// Flattens each library that the code so far names, until no new one is named. `needed` are the
/// crates that must not be set aside.
pub fn gather(
    request: &BundleRequest,
    solver: &CrateCode,
    needed: &BTreeSet<PackageId>,
) -> Result<Gathered> {
    let words = words_of(&solver.text)?;
    let mut needed = needed.clone();
    for edge in cargo_facts::solver_dependencies(request)? {
        if words.contains(edge.name) {
            needed.insert(edge.package.id.clone());
        }
    }
    let mut gatherer =
        Gatherer { request, needed, words, libraries: Vec::new(), packages: Vec::new() };

    // New words can give an earlier crate new dependencies, so each round looks at every crate.
    loop {
        let known_count = gatherer.libraries.len();
        let solver_dependencies = gatherer.add_named(cargo_facts::solver_dependencies(request)?)?;
        for library in 0..known_count {
            gatherer.add_library_dependencies(library)?;
        }
        if gatherer.libraries.len() == known_count {
            procedural::find_calls_in_libraries(&mut gatherer.libraries)?;
            return Ok(Gathered { libraries: gatherer.libraries, solver_dependencies });
        }
        for code in gatherer.libraries[known_count..].iter().filter_map(Library::code) {
            ensure_wanted(request.cancel)?;
            gatherer.words.extend(words_of(&code.text)?);
        }
    }
}

/// All that [`gather`] goes by, apart from the contents of the libraries' files. It is quick to
/// make, and is the same for two solvers that name the same dependencies.
pub fn describe_libraries(request: &BundleRequest, solver: &CrateCode) -> Result<String> {
    let solver_words = words_of(&solver.text)?;
    let mut description = format!("{:?} {:?}\n", request.profile.cfgs(), request.profile.crates);

    let mut seen = HashSet::new();
    let mut unread = vec![cargo_facts::solver_dependencies(request)?];
    while let Some(edges) = unread.pop() {
        for Edge { name, package, library } in edges {
            writeln!(description, "{name} {} {}", solver_words.contains(name), package.id)?;
            if !seen.insert(&package.id) {
                continue;
            }
            let files = cargo_facts::artifact(request, package).map(|built| &built.filenames);
            writeln!(
                description,
                "{library:?} {files:?} {:?}",
                cargo_facts::features(request, package)
            )?;
            writeln!(description, "{:?}", cargo_facts::build_script(request, package))?;
            // The id of a package from a registry or from git stands for all its files.
            if package.source.is_none() {
                writeln!(description, "{}", credit(package))?;
            }
            if !is_provided(request.profile, package) {
                unread.push(cargo_facts::dependencies(request, package)?);
            }
        }
        description.push('\n');
    }
    Ok(description)
}

struct Gatherer<'a> {
    request: &'a BundleRequest<'a>,
    needed: BTreeSet<PackageId>,
    /// Every word of every crate so far. There is one set for all crates, because a library's macro
    /// may name a crate on behalf of whoever calls it.
    words: HashSet<String>,
    libraries: Vec<Library>,
    /// The package of each library, in the same order.
    packages: Vec<&'a Package>,
}

impl<'a> Gatherer<'a> {
    /// Only an inlined library needs its dependencies. Any other is linked with them already.
    fn add_library_dependencies(&mut self, library: LibraryId) -> Result<()> {
        let user = &self.libraries[library];
        if user.code().is_none() || user.macro_crate.is_some() {
            return Ok(());
        }
        let dependencies =
            self.add_named(cargo_facts::dependencies(self.request, self.packages[library])?)?;
        if let Supply::Inlined(inlined) = &mut self.libraries[library].supply {
            inlined.code.dependencies = dependencies;
        }
        Ok(())
    }

    /// Those of `edges` that some code names. New ones join the libraries.
    fn add_named(&mut self, edges: Vec<Edge<'a>>) -> Result<Vec<Dependency>> {
        let mut dependencies = Vec::new();
        for edge in edges {
            if !self.words.contains(edge.name) {
                continue;
            }
            let library = match self.packages.iter().position(|known| known.id == edge.package.id) {
                Some(known) => known,
                None => self.add_library(edge.package, edge.library)?,
            };
            dependencies.push(Dependency { name: edge.name.to_owned(), library });
        }
        Ok(dependencies)
    }

    fn add_library(&mut self, package: &'a Package, target: &Target) -> Result<LibraryId> {
        let id = self.libraries.len();
        let mut supply = self.supply(package, target)?;
        let mut macro_crate = None;
        if target.is_proc_macro()
            && let Supply::Inlined(inlined) = &mut supply
        {
            match self.replace_by_stand_in(package, &mut inlined.code) {
                Ok(macros) => macro_crate = Some(macros),
                Err(error) => supply = unreadable_macros(package, &error),
            }
        }
        let is_inlined = matches!(supply, Supply::Inlined(_));

        // Two versions of one package have the same name, so one of them gets a number. That must
        // not be the one that the judge provides.
        let is_name_taken = self.libraries.iter().any(|other| other.name == target.name)
            || (is_inlined && self.has_provided_namesake(package));
        let name =
            if is_name_taken { format!("{}_{}", target.name, id + 1) } else { target.name.clone() };

        let is_like_judge_crate = |judge_crate: &String| {
            *judge_crate == *package.name || judge_crate.replace('-', "_") == name
        };
        let shadows_judge_crate =
            is_inlined && self.request.profile.crates.keys().any(is_like_judge_crate);

        let mut compiled_files = Vec::new();
        if (!is_inlined || macro_crate.is_some())
            && let Some(built) = cargo_facts::artifact(self.request, package)
        {
            compiled_files.extend(cargo_facts::linkable_files(built).cloned());
        }
        self.libraries.push(Library {
            name,
            package_name: package.name.to_string(),
            supply,
            shadows_judge_crate,
            compiled_files,
            macro_crate,
        });
        self.packages.push(package);
        Ok(id)
    }

    /// Takes the text of a macro crate out of `code`, and leaves that of its stand-in there.
    fn replace_by_stand_in(
        &mut self,
        package: &Package,
        code: &mut CrateCode,
    ) -> Result<MacroCrate> {
        let link_flags = cargo_facts::flags_to_link_into_macros(self.request, package)?;
        let macro_crate = MacroCrate::parse(std::mem::take(&mut code.text), link_flags)?;
        code.text = macro_crate.stand_in();
        // A macro's output may name a crate that the solver does not, and may make it of a string.
        self.words.extend(words_in(&macro_crate.text).map(String::from));
        Ok(macro_crate)
    }

    /// Whether the solver's build also holds a version of this package that the judge provides.
    fn has_provided_namesake(&self, package: &Package) -> bool {
        self.request.graph.packages.iter().any(|other| {
            other.name == package.name
                && is_provided(self.request.profile, other)
                && cargo_facts::artifact(self.request, other).is_some()
        })
    }

    fn supply(&self, package: &Package, target: &Target) -> Result<Supply> {
        if is_provided(self.request.profile, package) {
            log::debug!("leaving {} {} to the judge", package.name, package.version);
            return Ok(Supply::ProvidedByJudge(package.id.clone()));
        }
        if !target.is_proc_macro() && self.may_set_aside(package)? {
            return Ok(Supply::SetAside(package.id.clone()));
        }
        if let Some(reason) = links_native_code(self.request, package) {
            return Ok(Supply::Unsupported { reason });
        }
        log::debug!("inlining {} {} from {:?}", package.name, package.version, target.src_path);
        let error = match read_code(self.request, package, target, CrateKind::Library) {
            Ok(code) => {
                return Ok(Supply::Inlined(Box::new(InlinedCrate {
                    code,
                    credit: credit(package),
                })));
            }
            Err(error) => error,
        };
        ensure_wanted(self.request.cancel)?;
        if target.is_proc_macro() {
            return Ok(unreadable_macros(package, &error));
        }
        // The solver may do without it. Only its author could follow the advice in the error.
        let trouble = match error.downcast_ref::<NeedsThisMachine>() {
            _ if package.source.is_none() => format!("{error:#}"),
            Some(call) => format!("it needs cargo for its `{}!`; do without it", call.macro_name),
            None => format!("{}; do without it", error.root_cause()),
        };
        let reason = format!("{} cannot be bundled: {trouble}", package.name);
        Ok(Supply::Unsupported { reason })
    }

    /// A crate that is set aside is linked as cargo built it, with its own copies of its
    /// dependencies. So none of those may be inlined, or the program would have their types twice.
    fn may_set_aside(&self, package: &Package) -> Result<bool> {
        let mut seen = HashSet::new();
        let mut unread = vec![package];
        while let Some(package) = unread.pop() {
            if is_provided(self.request.profile, package) || !seen.insert(&package.id) {
                continue;
            }
            let is_published =
                package.source.as_ref().is_some_and(|it| !it.repr.starts_with("git+"));
            if !is_published || self.needed.contains(&package.id) {
                return Ok(false);
            }
            let mut edges = cargo_facts::dependencies(self.request, package)?;
            // The graph also has the dependencies that only other members' features ask for.
            edges.retain(|edge| cargo_facts::artifact(self.request, edge.package).is_some());
            edges.retain(|edge| !edge.library.is_proc_macro());
            unread.extend(edges.iter().map(|edge| edge.package));
        }
        Ok(true)
    }
}

/// A crate's flattened text. Its dependencies are filled in later.
fn read_code(
    request: &BundleRequest,
    package: &Package,
    target: &Target,
    kind: CrateKind,
) -> Result<CrateCode> {
    let features = cargo_facts::features(request, package);
    let script_cfgs =
        cargo_facts::build_script(request, package).map_or(&[][..], |script| &script.cfgs);
    let mut judge_cfgs = request.profile.cfgs();
    judge_cfgs.push(JUDGED_BUILD_CFG.to_owned());
    let conditions =
        Conditions { features: Some(&features), script_cfgs, judge_cfgs: Some(&judge_cfgs) };
    let mut inputs = Inputs::default();
    let text = flatten(&target.src_path, kind, conditions, &mut inputs, request.cancel)?;
    ensure_prunable(&text)?;

    let mut cfgs = script_cfgs.to_vec();
    cfgs.extend(features.iter().map(|feature| format!("feature={feature:?}")));
    cfgs.push(JUDGED_BUILD_CFG.to_owned());
    let origin = Origin {
        crate_name: target.name.replace('-', "_"),
        edition: target.edition,
        root_file: target.src_path.clone(),
        cfgs,
        inputs,
    };
    Ok(CrateCode { text, dependencies: Vec::new(), origin, judge_cfgs: Some(judge_cfgs) })
}

/// Spares the later passes a text from which no bundle can come. libc has the code of every system
/// inside one call of `cfg_if!`, and pruning keeps or cuts a macro call as a whole.
fn ensure_prunable(text: &str) -> Result<()> {
    ensure!(text.len() <= MAX_LIBRARY_BYTES, "it has over {} MiB of code", MAX_LIBRARY_BYTES >> 20);
    if text.len() > MAX_BUNDLE_BYTES {
        for item in split_items(&tokenize(text)?) {
            let bytes = range_of_tokens(item.tokens).len();
            let is_too_large = item.keyword.is_none() && bytes > MAX_BUNDLE_BYTES;
            ensure!(!is_too_large, "one macro call in it holds {} KiB of code", bytes >> 10);
        }
    }
    Ok(())
}

fn words_of(text: &str) -> Result<HashSet<String>> {
    let tokens = tokenize(text)?;
    Ok(tokens.iter().filter(|token| token.is_word).map(|token| token.text.to_owned()).collect())
}

/// The reason for a refusal, if the package's build script links a library.
fn links_native_code(request: &BundleRequest, package: &Package) -> Option<String> {
    if cargo_facts::build_script(request, package)?.linked_libs.is_empty() {
        return None;
    }
    Some(format!(
        "{} has a build script that links native code, which a judge will not have; use a crate in \
         pure Rust",
        package.name
    ))
}

fn unreadable_macros(package: &Package, error: &anyhow::Error) -> Supply {
    let reason = format!(
        "{} is a procedural macro that cannot be expanded ({error:#}); write out the code that it \
         makes",
        package.name
    );
    Supply::Unsupported { reason }
}
