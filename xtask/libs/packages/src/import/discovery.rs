//! Finds the packages at a path: a folder or a zip, wrapped in more folders or not, one problem or
//! a whole round.
//!
//! It must write nothing but the scratch folder that it is given, since the path may be a download
//! that the user wants to keep as it is.

use super::formats::{TestData, compete};
use super::package::Package;
use super::{ImportProgress, ImportedProblem, cases, check_unpacked_size, unzip, write_files};
use crate::fixtures::find_loose_cases;
use crate::format::{Format, INVALID_FOLDER, LIMITS_FOLDER};
use crate::warning::{describe_case_defect, list_names};
use crate::{Settings, Suite, disk};
use anyhow::{Context, Result, anyhow, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use judge::Expected;

/// How many folders deep a package is looked for: a contest, its kind, a year, a round, a problem and a
/// wrapper.
const MAX_SEARCH_DEPTH: usize = 6;

/// The packages at one path, each in a folder. There is always at least one.
#[derive(Debug)]
pub struct Packages {
    packages: Vec<PackageFolder>,
    /// The name of the folder or the zip that was opened.
    root_name: String,
    scratch: Utf8PathBuf,
}

#[derive(Debug)]
struct PackageFolder {
    /// Its path below the one that was opened, or `None` if it is that path itself.
    name: Option<String>,
    folder: Utf8PathBuf,
}

/// A package on which an existing problem is judged where it lies.
#[derive(Debug)]
pub struct SinglePackage {
    pub suite: Suite,
    /// The settings that an import would give it, of which the problem may borrow the referees.
    pub settings: Settings,
    /// The folder below which those referees have their sources.
    pub referee_folder: Utf8PathBuf,
}

impl Packages {
    /// Finds the packages at `path`. If it holds none, it is itself taken for a folder of cases.
    ///
    /// Zips are unpacked into `scratch`, an empty folder. The caller must keep it for as long as it
    /// uses anything that was read from these packages, and remove it afterwards.
    pub fn open(
        path: &Utf8Path,
        scratch: &Utf8Path,
        on_progress: &dyn Fn(ImportProgress),
    ) -> Result<Self> {
        let root = as_folder(&path.canonicalize_utf8()?, &scratch.join("zip"), on_progress)?;
        let mut packages = Vec::new();
        for (index, place) in packages_below(&root, path, on_progress)?.iter().enumerate() {
            let name = files::with_forward_slashes(place.strip_prefix(&root)?);
            let folder = as_folder(place, &scratch.join(format!("zip-{index}")), on_progress)
                .with_context(|| format!("in {name}"))?;
            packages.push(PackageFolder { name: Some(name), folder });
        }
        let root_name = root.file_name().unwrap_or_default().to_owned();
        if packages.is_empty() {
            packages.push(PackageFolder { name: None, folder: root });
        }
        Ok(Self { packages, root_name, scratch: scratch.to_owned() })
    }

    /// Reads each package as a problem. Of several packages, one without cases is skipped with a
    /// warning.
    pub fn import(&self, on_progress: &dyn Fn(ImportProgress)) -> Result<Vec<ImportedProblem>> {
        let mut problems = Vec::new();
        for (index, package) in self.packages.iter().enumerate() {
            if compete::is_package(&package.folder)? {
                let contest = compete::import(&package.folder, &self.scratch, on_progress);
                problems.extend(contest.map_err(|error| package.name_in_error(error))?);
                continue;
            }
            let outcome =
                import_package(&package.folder, &self.scratch.join(format!("cases-{index}")));
            match outcome.map_err(|error| package.name_in_error(error))? {
                PackageImport::Problem(mut problem) => {
                    problem.round = self.round_of(index);
                    problems.push(*problem);
                }
                PackageImport::NoCases(reason) => match &package.name {
                    Some(name) if self.packages.len() > 1 => {
                        on_progress(ImportProgress::Warning(format!("skipped {name}: {reason}")));
                    }
                    _ => return Err(package.name_in_error(anyhow!(reason))),
                },
            }
        }
        ensure!(!problems.is_empty(), "none of its packages has cases");
        let mut total_bytes = 0;
        for problem in &problems {
            total_bytes += problem.check_copied_files()?;
            check_unpacked_size(total_bytes)?;
        }
        Ok(problems)
    }

    /// The folders from the one that was opened down to the deepest that holds this package and another.
    fn round_of(&self, index: usize) -> Option<Vec<String>> {
        let steps = |index: usize| Some(self.packages.get(index)?.name.as_deref()?.split('/'));
        // The packages are in the order of their paths, so the nearest is the one before or after.
        let mut shared_lengths = Vec::new();
        for other in [index.checked_sub(1), Some(index + 1)].into_iter().flatten().filter_map(steps)
        {
            shared_lengths.push(steps(index)?.zip(other).take_while(|(a, b)| a == b).count());
        }
        let below_root = steps(index)?.take(shared_lengths.into_iter().max()?);
        Some([self.root_name.as_str()].into_iter().chain(below_root).map(String::from).collect())
    }

    /// Reads the only package, to judge the problem with the settings `borrower` on it. Several
    /// packages are an error. Call this once: it copies the referees into the scratch folder.
    pub fn single(&self, borrower: &Settings) -> Result<SinglePackage> {
        let [package] = self.packages.as_slice() else {
            let names: Vec<String> =
                self.packages.iter().filter_map(|package| package.name.clone()).collect();
            bail!("it holds several packages; name one of {}", list_names(&names));
        };
        ensure!(
            !compete::is_package(&package.folder)?,
            "it is a contest of cargo-compete; import it with `new --from`"
        );
        let mut package = Package::read(&package.folder)?;
        if let TestData::NotGenerated(reason) = package.test_data {
            bail!(reason);
        }
        package.write_built_in_tests(&self.scratch.join("cases"))?;
        let mut suite = package.load_cases(borrower)?;
        let problem = package.problem;
        suite.warnings.extend(problem.warnings);

        // Only in a copy does a referee stand beside the headers from its format's libraries.
        let referee_folder = self.scratch.join("referees");
        write_files(&referee_folder, &problem.referee_files, || {})?;
        Ok(SinglePackage { suite, settings: problem.settings, referee_folder })
    }
}

impl PackageFolder {
    /// Adds the package's name to an error about it, if it has one.
    fn name_in_error(&self, error: anyhow::Error) -> anyhow::Error {
        match &self.name {
            Some(name) => error.context(format!("in {name}")),
            None => error,
        }
    }
}

/// The result of importing a package that could be read.
enum PackageImport {
    Problem(Box<ImportedProblem>),
    /// It has nothing to judge on, for this reason. That is an error for one package, but not for one
    /// of a round.
    NoCases(String),
}

fn import_package(folder: &Utf8Path, scratch: &Utf8Path) -> Result<PackageImport> {
    let mut package = Package::read(folder)?;
    if let TestData::NotGenerated(reason) = package.test_data {
        return Ok(PackageImport::NoCases(reason));
    }
    package.write_built_in_tests(scratch)?;
    let suite = package.load_cases(&Settings::default())?;
    if suite.valid().next().is_none() {
        let mut clauses = vec!["it holds no cases (NAME.in with NAME.ans or NAME.out)".to_owned()];
        for case in &suite.cases {
            if let Expected::Malformed(defect) = &case.expected {
                clauses.push(describe_case_defect(defect));
            }
        }
        clauses.extend(suite.warnings);
        return Ok(PackageImport::NoCases(clauses.join("; ")));
    }
    let Package { format, mut problem, test_groups, .. } = package;
    if format == Format::Plain {
        problem.warnings.extend(cases::warn_of_several_problems(&suite));
    }
    cases::add_cases(&mut problem, suite, format.case_name_prefix(), test_groups.has_validator);
    problem.warn_of_unsupported();
    Ok(PackageImport::Problem(Box::new(problem)))
}

/// Returns `path` if it is a folder. A zip is unpacked below `unpack_into`, and the result is the
/// folder of its contents, past any folders that only wrap them.
fn as_folder(
    path: &Utf8Path,
    unpack_into: &Utf8Path,
    on_progress: &dyn Fn(ImportProgress),
) -> Result<Utf8PathBuf> {
    if disk::is_folder(path)? {
        return Ok(path.to_owned());
    }
    ensure!(unzip::is_zip(path), "it is neither a folder nor a zip");

    // The folder is named for the zip, because its name may become the problem's title.
    let mut folder = match path.file_stem() {
        Some(stem) if !stem.starts_with('.') => unpack_into.join(stem),
        _ => unpack_into.join("package"),
    };
    unzip::unpack(path, &folder, on_progress)?;

    while let [only] = files::names_in(&folder)?.as_slice() {
        // These two are no wrappers: their names say how the cases in them are judged.
        let has_meaning = [INVALID_FOLDER, LIMITS_FOLDER].contains(&format!("{only}/").as_str());
        if has_meaning || !disk::is_folder(&folder.join(only))? {
            break;
        }
        folder.push(only);
    }
    Ok(folder)
}

/// The folders and zips below `root` that are packages, which is none if `root` is a package or a
/// folder of cases. Warns of what lies beside them, and calls `root` by `typed_path` there.
fn packages_below(
    root: &Utf8Path,
    typed_path: &Utf8Path,
    on_progress: &dyn Fn(ImportProgress),
) -> Result<Vec<Utf8PathBuf>> {
    if Format::of(root)? != Format::Plain || compete::is_package(root)? {
        return Ok(Vec::new());
    }
    let mut search = PackageSearch::default();
    search.look_in(root, MAX_SEARCH_DEPTH)?;
    // The other files of a repository of solutions are not meant for cases.
    if !search.contests.is_empty() {
        return Ok([search.contests, search.folders].concat());
    }
    let packages = [search.folders.as_slice(), search.zips.as_slice()].concat();
    if packages.is_empty() {
        return Ok(packages);
    }

    let loose = find_loose_cases(root, &packages)?;
    // A zip among cases is no package. The fixture loader will name it.
    if search.folders.is_empty() && loose.valid().next().is_some() {
        return Ok(Vec::new());
    }
    if !loose.cases.is_empty() {
        let names: Vec<String> = loose.cases.into_iter().map(|case| case.name).collect();
        let names = list_names(&names);
        let warning =
            format!("{typed_path} holds packages, so its other cases are left out: {names}");
        on_progress(ImportProgress::Warning(warning));
    }
    for warning in loose.warnings {
        on_progress(ImportProgress::Warning(warning));
    }
    Ok(packages)
}

/// What a search for packages has found so far.
#[derive(Default)]
struct PackageSearch {
    /// The folders that hold a file such as `problem.yaml`.
    folders: Vec<Utf8PathBuf>,
    /// The packages of cargo-compete.
    contests: Vec<Utf8PathBuf>,
    /// The zips outside those folders.
    zips: Vec<Utf8PathBuf>,
}

impl PackageSearch {
    /// Looks at what is in `folder`, down to `depth` levels below it.
    fn look_in(&mut self, folder: &Utf8Path, depth: usize) -> Result<()> {
        for name in files::names_in(folder)? {
            let path = folder.join(name);
            if !disk::is_folder(&path)? {
                if matches!(path.extension(), Some("zip" | "kpp")) {
                    self.zips.push(path);
                }
            } else if Format::of(&path)? != Format::Plain {
                self.folders.push(path);
            } else if compete::is_package(&path)? {
                self.contests.push(path);
            } else if depth > 1 {
                self.look_in(&path, depth - 1)?;
            }
        }
        Ok(())
    }
}
