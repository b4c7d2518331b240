//! Finds the validator arguments of each case, which its package, its group or the case itself may
//! give. It also finds what any of those asks for that we cannot do.
//!
//! The package's arguments come first, and then those of the nearest file that gives any. For the
//! case `data/secret/big/1`, the files are tried in this order:
//!
//! ```text
//! data/secret/big/1.yaml
//! data/secret/big/test_group.yaml    then testdata.yaml, which is its legacy name
//! data/secret/test_group.yaml        then testdata.yaml
//! data/test_group.yaml               then testdata.yaml
//! test_group.yaml                    then testdata.yaml
//! ```

use super::{Constants, ProblemYaml, keys, tolerances, yaml};
use crate::format::{Format, KATTIS_DATA_FOLDER};
use crate::warning::list_names;
use crate::{Settings, Warning, disk};
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use judge::{Unsupported, ValidatorArgs};
use std::collections::HashMap;
use yaml_rust2::Yaml;

/// What will rule on the outputs, and so what the validator arguments are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RuledBy {
    /// The arguments set up our own comparison, so their tolerances must be sane.
    Comparison,
    /// The arguments are at most passed on to a checker or an interactor, so any words will do.
    Referee,
}

impl RuledBy {
    pub(crate) fn of(settings: &Settings) -> Self {
        if settings.has_referee() { Self::Referee } else { Self::Comparison }
    }
}

/// The validator arguments that apply within one folder.
pub(crate) struct TestGroupConfig {
    folder: Utf8PathBuf,
    /// The arguments of the Kattis package that the folder is, or lies in.
    package_args: Option<FileArgs>,
    /// How the names of that package's cases start. A user's own cases beside `data/` are not its.
    package_case_prefix: &'static str,
    /// Each file that has been read, by its path below the folder.
    documents: HashMap<String, Yaml>,
    constants: Constants,
    /// What that package needs on every case, and we cannot do.
    unsupported: Option<Unsupported>,
    /// The names of its output validators, without their extensions.
    validator_names: Vec<String>,
    /// Whether that package has an output validator of its own.
    pub has_validator: bool,
    /// What could not be used of that package's `problem.yaml`, and of the files read so far.
    pub warnings: Vec<Warning>,
}

/// The arguments that one file gives.
#[derive(Clone)]
struct FileArgs {
    file: Utf8PathBuf,
    words: Vec<String>,
}

impl TestGroupConfig {
    /// For a folder that is a Kattis package, a part of one's `data/`, or neither.
    pub(crate) fn discover(folder: &Utf8Path) -> Result<Self> {
        let Some(package) = enclosing_package(folder)? else {
            return Ok(Self::without_package(folder));
        };
        Ok(Self::in_package(folder, &ProblemYaml::read(package)?))
    }

    /// For a folder that is the package with this `problem.yaml`, or a part of its `data/`.
    pub(crate) fn in_package(folder: &Utf8Path, problem_yaml: &ProblemYaml) -> Self {
        let mut config = Self::without_package(folder);
        config.package_args = Some(FileArgs {
            file: problem_yaml.path.clone(),
            words: problem_yaml.validator_args.clone(),
        });
        if problem_yaml.path.parent() == Some(folder) {
            config.package_case_prefix = KATTIS_DATA_FOLDER;
        }
        config.constants = problem_yaml.constants.clone();
        config.unsupported = problem_yaml.unsupported.first().copied();
        config.has_validator = problem_yaml.has_validator;
        for validator in &problem_yaml.validators {
            config.validator_names.extend(validator.file_stem().map(String::from));
        }
        config.warnings = problem_yaml.warnings.clone();
        config
    }

    pub(crate) fn without_package(folder: &Utf8Path) -> Self {
        Self {
            folder: folder.to_owned(),
            package_args: None,
            package_case_prefix: "",
            documents: HashMap::new(),
            constants: Constants::default(),
            unsupported: None,
            validator_names: Vec::new(),
            has_validator: false,
            warnings: Vec::new(),
        }
    }

    /// The arguments of the named case. `None` means that the problem's own comparison holds.
    ///
    /// `exists` says whether a file is in the folder. A caller that has listed the folder can
    /// answer without asking the disk five times for each case.
    pub(crate) fn args_for(
        &mut self,
        case_name: &str,
        ruled_by: RuledBy,
        exists: impl Fn(&str) -> Result<bool>,
    ) -> Result<Option<ValidatorArgs>> {
        let mut sources = Vec::new();
        if case_name.starts_with(self.package_case_prefix) {
            sources.extend(self.package_args.clone());
        }
        for file in self.read_config_files(case_name, exists)? {
            if let Some(words) = yaml::validator_args(&self.documents[&file]) {
                sources.push(FileArgs { file: self.folder.join(file), words });
                break;
            }
        }
        if sources.is_empty() {
            return Ok(None);
        }

        let words: Vec<String> = sources.iter().flat_map(|source| source.words.clone()).collect();
        if ruled_by == RuledBy::Comparison {
            check_tolerances(&sources)?;
        }
        // An empty list asks for Kattis's default comparison, which such a package does not use.
        if words.is_empty() && self.has_validator {
            return Ok(None);
        }
        Ok(Some(ValidatorArgs(words)))
    }

    /// Something that the named case needs, and that we cannot do. `exists` is as for `args_for`.
    pub(crate) fn unsupported_for(
        &mut self,
        case_name: &str,
        exists: impl Fn(&str) -> Result<bool>,
    ) -> Result<Option<Unsupported>> {
        let files = self.read_config_files(case_name, exists)?;
        let nearest = |key: &str| {
            let mut values = files.iter().map(|file| &self.documents[file][key]);
            values.find(|value| !value.is_badvalue()).unwrap_or(&Yaml::BadValue)
        };
        // The legacy format names a validator in a map, or in place of the flags.
        let flags = nearest("output_validator_flags");
        let only_word = flags.as_str().and_then(|word| Utf8Path::new(word).file_stem());
        let chooses_validator = !flags["name"].is_badvalue()
            || self.validator_names.iter().any(|name| Some(name.as_str()) == only_word);
        let has_misspelt_key = files.iter().any(|file| {
            let unknown = keys::unknown(&self.documents[file], keys::GROUP_KEYS);
            unknown.iter().any(|key| keys::may_decide_verdicts(key))
        });
        Ok(if has_misspelt_key {
            Some(Unsupported::BrokenSettings)
        } else if !yaml::words(nearest("args")).is_empty() {
            Some(Unsupported::Args)
        } else if nearest("grading").as_str() == Some("custom") {
            Some(Unsupported::CustomGrader)
        } else if chooses_validator && self.validator_names.len() > 1 {
            Some(Unsupported::ValidatorChoice)
        } else {
            self.unsupported
        })
    }

    /// Reads all the files that apply to a case, so that a broken one is reported even if a nearer one
    /// hides it. Returns their paths, the nearest first.
    fn read_config_files(
        &mut self,
        case_name: &str,
        exists: impl Fn(&str) -> Result<bool>,
    ) -> Result<Vec<String>> {
        let mut files = Vec::new();
        for file in config_files(case_name) {
            if !exists(&file)? {
                continue;
            }
            if !self.documents.contains_key(&file) {
                let path = self.folder.join(&file);
                let text = disk::read_settings(&path)?;
                let document = self.parse(&text).with_context(|| format!("in {path}"))?;
                let unknown = keys::unknown(&document, keys::GROUP_KEYS);
                if !unknown.is_empty() {
                    let names = list_names(&unknown);
                    self.warnings.push(format!("these in {file} are not understood: {names}"));
                }
                self.documents.insert(file.clone(), document);
            }
            files.push(file);
        }
        Ok(files)
    }

    fn parse(&self, text: &str) -> Result<Yaml> {
        let filled = self.constants.fill_in(text.as_bytes())?;
        yaml::parse_strictly(str::from_utf8(&filled)?)
    }
}

/// The Kattis package that `folder` is, or in whose `data/` it lies.
fn enclosing_package(folder: &Utf8Path) -> Result<Option<&Utf8Path>> {
    for ancestor in folder.ancestors() {
        let could_hold_it =
            ancestor == folder || folder.starts_with(ancestor.join(KATTIS_DATA_FOLDER));
        if could_hold_it && Format::of(ancestor)? == Format::Kattis {
            return Ok(Some(ancestor));
        }
    }
    Ok(None)
}

/// The files that may give a case its arguments, the nearest first.
fn config_files(case_name: &str) -> Vec<String> {
    let mut groups = Vec::new();
    for (slash, _) in case_name.rmatch_indices('/') {
        groups.push(&case_name[..=slash]);
    }
    groups.push("");

    let mut files = vec![format!("{case_name}.yaml")];
    for group in groups {
        files.push(format!("{group}test_group.yaml"));
        files.push(format!("{group}testdata.yaml"));
    }
    files
}

/// Refuses an absurd tolerance, and names the file of its flag. A flag at the end of one file takes its
/// value from the next.
fn check_tolerances(sources: &[FileArgs]) -> Result<()> {
    let mut words = Vec::new();
    for source in sources {
        for word in source.words.iter().flat_map(|argument| argument.split_whitespace()) {
            words.push((word, &source.file));
        }
    }
    for (index, (word, file)) in words.iter().enumerate() {
        let next_word = words.get(index + 1).map(|(next, _)| *next);
        tolerances::check_flag(word, next_word).with_context(|| format!("in {file}"))?;
    }
    Ok(())
}
