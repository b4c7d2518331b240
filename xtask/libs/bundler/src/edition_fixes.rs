//! Compiles code in a newer edition than it was written for, with the fixes that it needs there.
//!
//! They are those of `cargo fix --edition`, but only where the code would not compile without them.
//! A fix that keeps a meaning, such as the order of drops, is left out: it would hide from the proof
//! whether the edition is the cause of a difference.

use crate::compile_errors::sure_fixes;
use crate::crates::CrateCode;
use crate::rustc::{Compilation, Product, Rustc, Unit, Workbench};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;

/// A lint that has to run in the old edition, since the new one's error has no fix to go by.
struct Migration {
    lint: &'static str,
    /// The last edition in which the code is right as it stands.
    edition: Edition,
    /// A piece of text without which the lint finds nothing.
    sign: &'static str,
}

const MIGRATIONS: [Migration; 4] = [
    // `&Display` becomes `&dyn Display`.
    Migration { lint: "bare_trait_objects", edition: Edition::E2018, sign: "" },
    // `-> impl Iterator + '_` gets a `use<'_>`, so that it borrows no other argument.
    Migration { lint: "impl_trait_overcaptures", edition: Edition::E2021, sign: "-> impl" },
    // An `extern "C"` block and a call of `set_var` get their `unsafe`.
    Migration { lint: "missing_unsafe_on_extern", edition: Edition::E2021, sign: "extern \"" },
    Migration { lint: "deprecated_safe_2024", edition: Edition::E2021, sign: "set_var" },
];

/// Changes the sources on the workbench, which hold the code of `crates`, and compiles them.
pub fn compile_with_fixes(
    rustc: &Rustc,
    unit: &Unit,
    crates: &[&CrateCode],
    workbench: &mut Workbench,
) -> Result<Compilation<()>> {
    for edition in [Edition::E2018, Edition::E2021] {
        let mut lints = Vec::new();
        for migration in MIGRATIONS.iter().filter(|migration| migration.edition == edition) {
            let may_need_it = |code: &&CrateCode| {
                code.origin.edition <= edition && code.text.contains(migration.sign)
            };
            if edition < unit.edition && crates.iter().any(may_need_it) {
                lints.push(migration.lint);
            }
        }
        if lints.is_empty() {
            continue;
        }
        let mut old_unit = Unit { edition, product: Product::CheckOnly, ..unit.clone() };
        old_unit.flags.push("--crate-type=lib".to_owned());
        old_unit.flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let (_, mut diagnostics) = rustc.diagnose(&old_unit, workbench)?;
        diagnostics.retain(|it| it.code.as_ref().is_some_and(|code| lints.contains(&&*code.code)));
        apply_fixes(&diagnostics, workbench)?;
    }

    let compilation = rustc.compile(unit, workbench)?;
    if let Compilation::Failed(errors) = &compilation
        && apply_fixes(&errors.errors, workbench)?
    {
        return rustc.compile(unit, workbench);
    }
    Ok(compilation)
}

/// Returns whether there was any.
fn apply_fixes(diagnostics: &[Diagnostic], workbench: &Workbench) -> Result<bool> {
    let mut has_fixed = false;
    for (file, edits) in sure_fixes(diagnostics) {
        // A fix may also be for a macro of another crate, whose files are not ours to change.
        let path = files::normalize(&workbench.folder.join(file));
        if path.starts_with(&workbench.folder) && path.is_file() {
            log::debug!("applying rustc's fixes to {file:?}");
            fs_err::write(&path, edits.apply(&fs_err::read_to_string(&path)?))?;
            has_fixed = true;
        }
    }
    Ok(has_fixed)
}
