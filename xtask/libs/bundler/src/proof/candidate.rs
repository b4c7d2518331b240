//! Compiles the text of a bundle as its judge would, but only as far as IR.

use super::Subject;
use super::linked::LinkedCrates;
use super::places::{PLACELESS_CRATE, hide_places_in_bundle};
use crate::crates::Supply;
use crate::libraries::Libraries;
use crate::rustc::{Compilation, CompiledLibrary, Product, Unit};
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::BTreeSet;

/// A bundle as a crate, which may link only what the judge provides.
pub fn bundle_unit(libraries: &Libraries, edition: Edition, product: Product) -> Unit {
    let flags = libraries.flags_to_link_provided();
    Unit { name: "bundle".to_owned(), root: "bundle.rs".into(), edition, product, flags }
}

pub fn compile(
    subject: Subject,
    placeless: &CompiledLibrary,
    text: &str,
    edition: Edition,
) -> Result<Compilation<String>> {
    let mut unit = bundle_unit(subject.libraries, edition, Product::ProgramIr);
    // The judge's other crates are in scope there too, and their names can make an import
    // ambiguous. Any crate can stand in for them to show that.
    for name in unused_judge_crates(subject) {
        unit.flags.push(placeless.extern_flag(&name));
    }

    let linked = LinkedCrates::among(&subject.libraries.all);
    unit.flags.extend(linked.flags);

    let Some(without_places) = hide_places_in_bundle(text)? else {
        return subject.rustc.program_ir(&unit, &format!("{text}{}", linked.imports));
    };
    // It is the text itself that will be submitted, so that must compile too.
    if let Compilation::Failed(errors) = subject.rustc.check(&unit, text)? {
        return Ok(Compilation::Failed(errors));
    }
    unit.flags.push(placeless.extern_flag(PLACELESS_CRATE));
    subject.rustc.program_ir(&unit, &format!("{without_places}{}", linked.imports))
}

/// The names of the crates that the judge links, and that the bundle does not take from it.
fn unused_judge_crates(subject: Subject) -> BTreeSet<String> {
    let mut names: BTreeSet<String> =
        subject.profile.crates.keys().map(|package| package.replace('-', "_")).collect();
    for library in &subject.libraries.all {
        if library.shadows_judge_crate {
            names.insert(library.name.clone());
        }
    }
    for library in &subject.libraries.all {
        if !matches!(library.supply, Supply::Inlined(_)) {
            names.remove(&library.name);
        }
    }
    names
}
