//! Reads one package, whatever its format: first what it says about itself, and then its cases.

use super::formats::{TestData, google, kattis, library_checker, polygon};
use super::{ImportedProblem, write_files};
use crate::fixtures::load_suite;
use crate::format::Format;
use crate::kattis::{ProblemYaml, RuledBy, TestGroupConfig};
use crate::{Settings, Suite};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

/// A package whose description has been read.
pub(crate) struct Package {
    pub format: Format,
    /// The problem, with its settings and its referees, and without fixtures.
    pub problem: ImportedProblem,
    pub test_data: TestData,
    folder: Utf8PathBuf,
    /// A folder inside the package, such as `data/secret`, if only its cases are wanted.
    part: Option<String>,
    pub test_groups: TestGroupConfig,
}

impl Package {
    /// A folder of a package's cases is ruled by that package, as its cases would be with all the others.
    pub(crate) fn read(folder: &Utf8Path) -> Result<Self> {
        if let Some((around, part)) = Format::package_around(folder)? {
            let mut package = Self::read_whole(around)?;
            package.part = Some(part);
            package.problem.settings.title = title_from_path(folder).to_owned();
            package.test_data = TestData::Present;
            return Ok(package);
        }
        Self::read_whole(folder)
    }

    fn read_whole(folder: &Utf8Path) -> Result<Self> {
        let format = Format::of(folder)?;
        log::debug!("reading {folder:?} as {format:?}");
        let mut problem = ImportedProblem::default();
        problem.settings.title = title_from_path(folder).to_owned();
        problem.allowed_folders.push(folder.canonicalize_utf8()?);

        let mut problem_yaml = None;
        let mut test_data = TestData::Present;
        match format {
            Format::Kattis => {
                let parsed = ProblemYaml::read(folder)?;
                problem.settings.title = parsed.title.clone().unwrap_or(problem.settings.title);
                problem.settings.url = parsed.url.clone().unwrap_or_default();
                for &feature in &parsed.unsupported {
                    problem.mark_as_unsupported(feature);
                }
                if parsed.is_googles {
                    test_data = google::describe(folder, &parsed, &mut problem)?;
                } else {
                    kattis::describe(folder, &parsed, &mut problem)?;
                }
                problem_yaml = Some(parsed);
            }
            Format::Polygon => test_data = polygon::describe(folder, &mut problem)?,
            Format::LibraryChecker => test_data = library_checker::describe(folder, &mut problem)?,
            Format::Plain => problem.set_limits(None, None),
        }
        let test_groups = match problem_yaml {
            Some(problem_yaml) => TestGroupConfig::in_package(folder, &problem_yaml),
            None => TestGroupConfig::discover(folder)?,
        };
        Ok(Self { format, problem, test_data, folder: folder.to_owned(), part: None, test_groups })
    }

    /// Tests that are built into the interactor have no files. This gives them some in `scratch`, which
    /// then stands for the package's folder.
    pub(super) fn write_built_in_tests(&mut self, scratch: &Utf8Path) -> Result<()> {
        if let TestData::BuiltIn(files) = &self.test_data {
            write_files(scratch, files, || {})?;
            self.problem.allowed_folders.push(scratch.canonicalize_utf8()?);
            self.folder = scratch.to_owned();
            self.format = Format::Plain;
            self.test_groups = TestGroupConfig::discover(scratch)?;
        }
        Ok(())
    }

    /// Finds the cases where they lie, for a problem that has the settings `own` so far.
    pub(crate) fn load_cases(&mut self, own: &Settings) -> Result<Suite> {
        // Even if its validator is missing, the arguments were written for that. The user may add it by
        // hand, and until then it is verify that refuses an absurd tolerance.
        let has_referee = self.test_groups.has_validator || self.problem.settings.has_referee();
        let ruled_by = if has_referee { RuledBy::Referee } else { RuledBy::of(own) };
        let mut suite = load_suite(&self.folder, self.format, &mut self.test_groups, ruled_by)?;
        if let Some(part) = &self.part {
            suite.narrow_to(part);
        }
        Ok(suite)
    }
}

/// The title of a package that gives none: its folder's name. oj keeps its cases in `abc_a/test`,
/// so a folder named `test` or `tests` takes the name of the one above.
fn title_from_path(folder: &Utf8Path) -> &str {
    folder.iter().rfind(|name| !matches!(*name, "test" | "tests")).unwrap_or_default()
}
