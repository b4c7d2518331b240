//! A Kattis problem package, in the legacy format or that of 2025-09.

use super::LARGEST_BYTES;
use super::draft::Draft;
use super::yaml::{self, scalar, words};
use crate::files;
use crate::model::Flags;
use crate::model::settings::RefereeSetting;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::HashMap;
use yaml_rust2::Yaml;

const FLAG_KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

pub fn is_package(folder: &Utf8Path) -> bool {
    folder.join("problem.yaml").is_file()
}

/// Where the format keeps other things, such as the inputs that its validators must refuse.
pub fn is_reserved(file: &str) -> bool {
    let top = file.split_once('/').map_or("", |(top, _)| top);
    let others = ["attachments", "data", "generators", "include", "solution", "submissions"];
    !is_home_of_cases(file)
        && (others.contains(&top) || top.contains("validator") || top.contains("statement"))
}

/// Where a file that pairs with nothing is a fault: the format's own places, and ours.
pub fn is_home_of_cases(file: &str) -> bool {
    let homes = ["data/sample/", "data/secret/", "invalid/", "limits/", "stress/"];
    !file.contains('/') || homes.iter().any(|home| file.starts_with(home))
}

/// Fills in what `problem.yaml` says.
pub fn describe(package: &Utf8Path, draft: &mut Draft) -> Result<()> {
    let problem = yaml::load(&package.join("problem.yaml"))?;
    // A name may be given in several languages.
    let name = &problem["name"];
    let any_name = name.as_hash().and_then(|names| names.values().next());
    if let Some(title) = [name, &name["en"]].into_iter().chain(any_name).find_map(scalar) {
        draft.settings.title = title;
    }
    draft.settings.url =
        scalar(&problem["source_url"]).or(scalar(&problem["source"]["url"])).unwrap_or_default();

    let legacy_time = || files::read_text(&package.join(".timelimit"), LARGEST_BYTES).ok();
    let number = |text: Option<String>| text?.trim().parse::<f64>().ok();
    let seconds = number(scalar(&problem["limits"]["time_limit"]).or_else(legacy_time));
    let memory = number(scalar(&problem["limits"]["memory"]));
    draft.set_limits(seconds.map(|seconds| seconds * 1000.0), memory);
    draft.has_validator = has_validator(package, &problem);
    if is(&problem, "interactive") {
        draft.settings.interactor = Some(RefereeSetting::Jury);
    }
    Ok(())
}

fn is(problem: &Yaml, kind: &str) -> bool {
    [&problem["type"], &problem["validation"]].into_iter().flat_map(words).any(|word| word == kind)
}

fn has_validator(package: &Utf8Path, problem: &Yaml) -> bool {
    ["custom", "interactive"].iter().any(|kind| is(problem, kind))
        || ["output_validator", "output_validators"].iter().any(|name| package.join(name).is_dir())
}

fn flags_in(yaml: &Yaml) -> Option<Vec<String>> {
    let given = Vec::from_iter(
        FLAG_KEYS.iter().map(|&key| &yaml[key]).filter(|flags| !flags.is_badvalue()),
    );
    (!given.is_empty()).then(|| given.into_iter().flat_map(words).collect())
}

/// Finds each case's flags: the package's, and then those of the nearest file that gives any.
#[derive(Default)]
pub struct Groups {
    folder: Utf8PathBuf,
    /// How the names of the package's own cases start, and the flags of them all.
    package: Option<(&'static str, Vec<String>)>,
    has_validator: bool,
    loaded: HashMap<String, Option<Vec<String>>>,
    pub notes: Vec<String>,
}

impl Groups {
    /// `folder` may be a package, a part of one's data, or any folder with such files.
    pub fn of(folder: &Utf8Path) -> Self {
        let mut groups = Self { folder: folder.into(), ..Self::default() };
        let holds_it = |root: &&Utf8Path| *root == folder || folder.starts_with(root.join("data"));
        let Some(root) = folder.ancestors().filter(holds_it).find(|root| is_package(root)) else {
            return groups;
        };
        let problem = match yaml::load(&root.join("problem.yaml")) {
            Ok(problem) => problem,
            Err(error) => {
                return Self {
                    notes: vec![format!("its flags are not used: {error:#}")],
                    ..groups
                };
            }
        };
        groups.package = Some((
            if root == folder { "data/" } else { "" },
            flags_in(&problem).unwrap_or_default(),
        ));
        groups.has_validator = has_validator(root, &problem);
        if groups.has_validator {
            let role = if is(&problem, "interactive") { "interactor" } else { "checker" };
            groups.notes.push(format!("its own validator was not carried over: build it, and set {role} = {{ protocol = \"kattis\", command = [...] }}"));
        }
        for kind in ["multi-pass", "submit-answer"].into_iter().filter(|kind| is(&problem, kind)) {
            groups.notes.push(format!("its type is `{kind}`; here each case is run once"));
        }
        groups
    }

    pub fn flags(&mut self, case: &str, exists: impl Fn(&str) -> bool) -> Result<Option<Flags>> {
        let folders = case.rmatch_indices('/').map(|(end, _)| &case[..=end]).chain([""]);
        let groups = folders
            .flat_map(|folder| ["test_group", "testdata"].map(|name| format!("{folder}{name}")));
        let mut own = None;
        for file in [case.into()]
            .into_iter()
            .chain(groups)
            .map(|stem| stem + ".yaml")
            .filter(|file| exists(file))
        {
            if !self.loaded.contains_key(&file) {
                self.loaded.insert(file.clone(), flags_in(&yaml::load(&self.folder.join(&file))?));
            }
            own = own.or(self.loaded[&file].clone());
        }
        let shared = self.package.as_ref().filter(|(start, _)| case.starts_with(start));
        let flags = match shared {
            Some((_, shared)) => Some([shared.clone(), own.unwrap_or_default()].concat()),
            None => own,
        };
        // No flags ask for the default comparison, unless the package does not use that.
        Ok(flags.filter(|flags| !(self.has_validator && flags.is_empty())).map(Flags))
    }
}
