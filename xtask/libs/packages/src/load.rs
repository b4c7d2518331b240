//! Finds the cases in a problem's own fixture folder, as every command that judges does.
//!
//! That folder may be a copy of a judge's package. Its referees do not rule from there, and nor can we
//! do all that it may ask. A verdict that ignored them could be wrong, so its cases are then `JE`.

use crate::fixtures::load_suite;
use crate::format::Format;
use crate::import::{Package, TestData};
use crate::kattis::{RuledBy, TestGroupConfig};
use crate::{Settings, Suite, disk};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use judge::Unsupported;

/// Finds the cases in `folder`, for a problem with these settings.
///
/// A folder that does not exist has no cases, and one that cannot be read is an error. So is an
/// absurd tolerance among its validator arguments, unless a referee replaces the comparison.
pub fn load_fixtures(folder: &Utf8Path, settings: &Settings) -> Result<Suite> {
    if !disk::is_folder(folder)? {
        ensure!(!disk::exists(folder)?, "{folder} is not a folder");
        ensure!(!folder.is_symlink(), "{folder} is a link to nothing");
        return Ok(Suite::default());
    }
    let format = Format::of(folder)?;
    let ruled_by = RuledBy::of(settings);
    if format == Format::Plain {
        return load_suite(folder, format, &mut TestGroupConfig::discover(folder)?, ruled_by);
    }
    match Package::read(folder) {
        Ok(package) => load_copied_package(package, settings),
        // This fails only its own problem, where an error would stop the verify of all the others.
        Err(error) => {
            let mut config = TestGroupConfig::without_package(folder);
            let mut suite = load_suite(folder, format, &mut config, ruled_by)?;
            suite.warnings.push(format!("{error:#}"));
            suite.mark_as_unsupported(Unsupported::BrokenSettings);
            Ok(suite)
        }
    }
}

fn load_copied_package(mut package: Package, settings: &Settings) -> Result<Suite> {
    let mut suite = package.load_cases(settings)?;
    let mut borrower = settings.clone();
    let needs_its_referees = borrower.borrow_from(&package.problem.settings);
    if needs_its_referees && borrower.has_referee() {
        suite.mark_as_unsupported(Unsupported::NotImported);
    }
    for feature in borrower.special_rules().unsupported {
        suite.mark_as_unsupported(feature);
    }
    if let TestData::NotGenerated(reason) = package.test_data {
        suite.mark_as_unsupported(Unsupported::MissingTests);
        suite.warnings.push(reason);
    }
    suite.warnings.extend(package.problem.warnings);
    Ok(suite)
}
