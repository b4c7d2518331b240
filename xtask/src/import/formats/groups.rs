//! Kattis's validator flags, which a package, a group or a case may give.

use super::kattis::{self, MARK};
use super::yaml::{self, words};
use crate::model::Flags;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::HashMap;
use yaml_rust2::Yaml;

const FLAG_KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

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
    pub has_validator: bool,
    loaded: HashMap<String, Option<Vec<String>>>,
    pub notes: Vec<String>,
}

impl Groups {
    /// `folder` may be a package, a part of one's data, or any folder with such files.
    pub fn of(folder: &Utf8Path) -> Self {
        let mut groups = Self { folder: folder.into(), ..Self::default() };
        let holds_it = |root: &&Utf8Path| *root == folder || folder.starts_with(root.join("data"));
        let Some(root) = folder.ancestors().filter(holds_it).find(|root| root.join(MARK).is_file())
        else {
            return groups;
        };
        let problem =
            match yaml::salvage(&root.join(MARK)) {
                Ok((problem, broken)) => {
                    groups.notes.extend(broken.iter().map(|line| {
                        format!("{MARK} is not valid YAML, so this is left out: {line}")
                    }));
                    problem
                }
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
        groups.has_validator = kattis::has_validator(root, &problem);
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
