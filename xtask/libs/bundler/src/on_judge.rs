//! Finishes a text for its judge: ties it to its edition, holds it to the judge's version of Rust,
//! and compiles it with the optimiser if it has to be judged itself.

use crate::inheritance::inherits_verdicts;
use crate::proof::{Finding, Subject, bundle_unit};
use crate::rustc::{Compilation, Product, Unit};
use crate::threads;
use anyhow::Result;
use camino::Utf8PathBuf;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use files::Key;
use sandbox::Executable;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;

/// The text to submit, and what the compiler has made of it.
pub struct Submission {
    pub source: String,
    pub executable: Option<Executable>,
    pub newer_items: BTreeSet<NewerItem>,
}

/// A part of std that the judge's Rust does not have yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NewerItem {
    /// Its name, as the bundle spells it.
    pub name: String,
    /// The version of Rust that added it.
    pub since: String,
}

/// Compiles a text in one of the editions for which `finding` holds.
pub fn compile(subject: Subject, text: &str, finding: &Finding) -> Result<Compilation<Submission>> {
    let newest = finding.editions.iter().max_by_key(|&&it| (subject.profile.has_edition(it), it));
    let edition = *newest.expect("a bundle compiles in some edition");
    let mut source = text.to_owned();
    for &unsafe_edition in &finding.unsafe_editions {
        source += &edition_guard(edition, unsafe_edition);
    }

    let (executable, newer_items) = threads::both(
        || {
            if inherits_verdicts(subject, &source, finding)? {
                return Ok(Compilation::Succeeded(None));
            }
            executable(subject, &source, edition).map(|compiled| compiled.map(Some))
        },
        || newer_items(subject, &source, edition),
    );
    let newer_items = newer_items?;
    Ok(executable?.map(|executable| Submission { source, executable, newer_items }))
}

/// Lines that compile in the edition `right` and not in `wrong`, where the text would be another
/// program. A contestant who picks that edition from habit then gets an error, and no wrong answer.
fn edition_guard(right: Edition, wrong: Edition) -> String {
    // The newer of the two editions is the first in which this kind of fragment takes these tokens.
    let (fragment, tokens) = match right.max(wrong) {
        Edition::E2021 => ("pat", "0 | 1"),
        _ => ("expr", "_"),
    };
    let refusal = format!("compile_error!(\"submit this file as Rust {right}\");");
    let (if_newer, if_older) = if right > wrong { ("", &*refusal) } else { (&*refusal, "") };
    format!(
        "macro_rules! check_edition {{ ($new:{fragment}) => {{{if_newer}}}; ({tokens}) => {{{if_older}}} }}\n\
         check_edition!({tokens});\n"
    )
}

fn executable(subject: Subject, source: &str, edition: Edition) -> Result<Compilation<Executable>> {
    let rustc = subject.rustc;
    let unit = bundle_unit(subject.libraries, edition, Product::Executable);
    let key = key_of(subject, "executable", &unit, source)?;
    let in_folder = |folder: Utf8PathBuf| folder.join(format!("{}{EXE_SUFFIX}", unit.name));
    Ok(rustc.compile_once(key, &unit, source)?.map(in_folder).map(Executable::new))
}

/// Asks clippy, which knows when each item of std was added. Without clippy, none is found.
fn newer_items(subject: Subject, source: &str, edition: Edition) -> Result<BTreeSet<NewerItem>> {
    let Subject { rustc, profile, libraries, .. } = subject;
    let Some(judges_rust) = profile.rust_older_than(rustc.request.rustc_release) else {
        return Ok(BTreeSet::new());
    };
    let unit = bundle_unit(libraries, edition, Product::NewerItems);
    let key = key_of(subject, "newer", &unit, source)?.with(judges_rust);
    if let Some(items) = rustc.cache.load(key) {
        return Ok(items);
    }

    let mut workbench = rustc.workbench()?;
    workbench.write(&unit.root, source.as_bytes())?;
    workbench.write("clippy.toml".into(), format!("msrv = '{judges_rust}'").as_bytes())?;
    let (Ok(()), warnings) = rustc.diagnose(&unit, &mut workbench)? else {
        log::debug!("clippy does not run, so nothing is known of newer items");
        return Ok(BTreeSet::new());
    };
    let items = warnings.iter().filter_map(|warning| newer_item(warning, source)).collect();
    rustc.cache.store(key, &items)?;
    Ok(items)
}

/// The warning marks a call or a path, and ends in "this item is stable since `1.91.0`".
fn newer_item(warning: &Diagnostic, source: &str) -> Option<NewerItem> {
    if warning.code.as_ref()?.code != "clippy::incompatible_msrv" {
        return None;
    }
    let span = warning.spans.first()?;
    let marked = source.get(span.byte_start as usize..span.byte_end as usize)?;
    let name = marked.split(['(', '<']).next()?.trim_end_matches(':');
    let since = warning.message.rsplit('`').nth(1)?;
    Some(NewerItem { name: name.to_owned(), since: since.to_owned() })
}

fn key_of(subject: Subject, kind: &'static str, unit: &Unit, source: &str) -> Result<Key> {
    Ok(subject.rustc.key(kind, unit).with_text(source).with(subject.libraries.linked_versions()?))
}
