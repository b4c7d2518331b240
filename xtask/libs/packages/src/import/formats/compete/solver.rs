//! Takes one binary out of its package: its files, and the dependencies that they name.
//!
//! A package lists all the crates that its judge offers, some sixty, and pins each to one version. A
//! workspace has one lock file, in which `=1.9.1` and `1.11` cannot both be met. So the pins are loosened.

use super::manifest::{self, Dependencies, Manifest};
use crate::disk::{self, MAX_TEXT_BYTES};
use crate::import::{ImportedProblem, ImportedSolver, NewFile};
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use judge::CaseFile;
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use toml_edit::Table;
use toml_edit::ser::ValueSerializer;

/// The macros of the first crate name the second, so a source needs that without naming it.
const NAMED_BY_MACROS: [(&str, &str); 3] =
    [("amplify_derive", "amplify"), ("argio", "proconio"), ("num_derive", "num_traits")];

/// The tables of a manifest that bear on a build, and that a problem's crate does not get.
const TABLES_LEFT_BEHIND: [&str; 4] = ["features", "profile", "replace", "target"];

/// The original of each file, by its path below the new crate's folder.
type Originals = BTreeMap<String, Utf8PathBuf>;

/// Gives the problem the solver whose main file is `source`, and returns the files that it has taken.
/// `scratch` is where zips are unpacked.
pub(super) fn add(
    problem: &mut ImportedProblem,
    manifest: &Manifest,
    source: &Utf8Path,
    scratch: &Utf8Path,
) -> Result<Vec<Utf8PathBuf>> {
    let mut solver = ImportedSolver { edition: manifest.edition().into(), ..Default::default() };
    let mut originals = Originals::new();
    let mut code = add_root(&mut originals, "main.rs", source)?;

    let library = manifest.folder.join(manifest.lib.path.as_deref().unwrap_or("src/lib.rs"));
    if crate_names(&code).contains(library_name(manifest).as_str()) && disk::is_file(&library)? {
        code += &add_root(&mut originals, "lib.rs", &library)?;
        solver.library = Some(library_name(manifest));
    }
    if ["#[path", "include!", "include_str!", "include_bytes!"].iter().any(|it| code.contains(it)) {
        problem.warnings.push("it names a file by its path; copy that by hand".into());
    }
    for table in TABLES_LEFT_BEHIND {
        if manifest.other_tables.contains_key(table) {
            problem.warnings.push(format!("its package's [{table}] is left behind"));
        }
    }
    if disk::is_file(&manifest.folder.join("build.rs"))? {
        problem.warnings.push("its package's build.rs is left behind".into());
    }

    let names = crate_names(&code);
    let mut take = |all| named_dependencies(problem, manifest, all, &names, scratch);
    solver.dependencies = take(&manifest.dependencies)?;
    solver.dev_dependencies = take(&manifest.dev_dependencies)?;

    // AtCoder had this version beside proconio 0.3, and a package's lock file keeps to it. The later ones
    // refuse a `println!` in the arm of a `match`.
    let proconio = solver.dependencies.get("proconio").and_then(|it| it.get("version")?.as_str());
    if proconio.is_some_and(|version| version.starts_with("0.3")) && code.contains("fastout]") {
        solver.dependencies["proconio-derive"] = toml_edit::value("=0.1.6");
        problem.warnings.push("proconio-derive is held at 0.1.6, for #[fastout]".into());
    }

    for (path, original) in &originals {
        solver.files.push(NewFile::copy_of(path.clone(), CaseFile::new(original)));
    }
    problem.solver = Some(solver);
    Ok(originals.into_values().collect())
}

/// Adds a crate's root as `src/NAME`, with the modules that it declares. Returns all their code.
fn add_root(originals: &mut Originals, name: &str, root: &Utf8Path) -> Result<String> {
    let mut code = read_code(root)?;
    originals.insert(format!("src/{name}"), root.to_owned());

    let folder = root.with_file_name("");
    let mut modules = Vec::new();
    for after_keyword in code.split("mod ").skip(1) {
        if let Some((module, _)) = after_keyword.split_once(';')
            && module.chars().all(is_in_identifier)
            && !module.is_empty()
        {
            modules.extend([folder.join(format!("{module}.rs")), folder.join(module)]);
        }
    }
    for module in modules {
        if !disk::exists(&module)? {
            continue;
        }
        for file in files::files_below(&module)? {
            if file.extension() == Some("rs") {
                code += &read_code(&file)?;
            }
            let path = files::with_forward_slashes(file.strip_prefix(&folder)?);
            originals.insert(format!("src/{path}"), file);
        }
    }
    Ok(code)
}

/// Those of `all` whose libraries are among `names`, as a table for the new manifest.
fn named_dependencies(
    problem: &mut ImportedProblem,
    manifest: &Manifest,
    all: &Dependencies,
    names: &HashSet<&str>,
    scratch: &Utf8Path,
) -> Result<Table> {
    let mut table = Table::new();
    for (name, entry) in all {
        let mut dependency =
            manifest.spell_out(name, entry).with_context(|| format!("in the dependency {name}"))?;
        let identifier = name.replace('-', "_");
        // Only a library on this disk can be asked for its name. That of ac-library-rs is `ac_library`.
        let other_name = match dependency.path.as_deref().map(Utf8Path::new) {
            Some(path) if disk::is_file(&path.join(manifest::FILE))? => {
                library_name(&Manifest::read(path)?)
            }
            _ => identifier.trim_end_matches("_rs").to_owned(),
        };
        if !names.contains(identifier.as_str()) && !names.contains(other_name.as_str()) {
            continue;
        }

        if let Some(path) = &mut dependency.path {
            ensure!(!Utf8Path::new(path).starts_with(scratch), "{name} is in a zip; unpack that");
            // Cargo cannot read the form that a canonical path has on Windows.
            *path = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "");
            problem.warnings.push(format!("it uses {name} where that lies, in {path}"));
        }
        if let Some(pin) = dependency.version.take_if(|version| version.starts_with('=')) {
            let version = pin[1..].trim();
            problem.warnings.push(format!("{name} {pin} has become ^{version}"));
            dependency.version = Some(version.to_owned());
        }
        table[name] = dependency.serialize(ValueSerializer::new())?.into();
    }
    Ok(table)
}

fn library_name(manifest: &Manifest) -> String {
    manifest.lib.name.as_ref().unwrap_or(&manifest.package.name).replace('-', "_")
}

/// A source without the lines that are comments. Templates have many a `use` that is commented out.
fn read_code(path: &Utf8Path) -> Result<String> {
    let text = bytewise::read_text(path, MAX_TEXT_BYTES)?;
    Ok(text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect())
}

/// The words that may name crates: those that start a path, and all in a `use` or an `extern crate`
/// that do not go on with one. So `let num` and `std::num::Wrapping` do not name the crate `num`.
fn crate_names(code: &str) -> HashSet<&str> {
    let mut names = HashSet::new();
    let mut is_in_import = false;
    let mut start = 0;
    for piece in code.split_inclusive(|character| !is_in_identifier(character)) {
        let word = piece.trim_end_matches(|character| !is_in_identifier(character));
        let before_colons = code[..start].strip_suffix("::");
        let goes_on_with_a_path = before_colons.is_some_and(|it| it.ends_with(is_in_identifier));
        let has_colons = code[start + word.len()..].starts_with("::");
        if !goes_on_with_a_path && (has_colons || is_in_import) {
            names.insert(word);
        }
        is_in_import = (is_in_import || matches!(word, "use" | "extern")) && !piece.ends_with(';');
        start += piece.len();
    }
    for (macros, named) in NAMED_BY_MACROS {
        if names.contains(macros) {
            names.insert(named);
        }
    }
    names
}

fn is_in_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
