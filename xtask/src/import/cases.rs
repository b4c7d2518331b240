//! The one way from a folder to its cases and their rules.

use super::formats::{Format, Groups};
use super::pairing::{self, Pair, split};
use crate::model::{Case, Expected, Flags, Suite};
use crate::{files, text};
use anyhow::Result;
use camino::Utf8Path;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use walkdir::WalkDir;

/// Each file by its path below the folder, with the reason if it cannot be read.
type Listing = BTreeMap<String, Option<&'static str>>;

/// A missing folder has no cases.
pub fn find(folder: &Utf8Path) -> Result<Suite> {
    let (listing, mut groups) = (list(folder)?, Groups::of(folder));
    let format = Format::of(folder);
    let (files, aside): (Vec<_>, Vec<_>) =
        listing.keys().map(String::as_str).partition(|file| !format.is_reserved(file));
    let (mut pairs, left) = pairing::pair(&files);
    let mut unused = Vec::from_iter(aside.into_iter().filter(|file| split(file).1 == "in"));
    // Of two inputs for one name, the plainest keeps it.
    pairs.sort_by_key(|pair| !pair.input.ends_with(".in"));

    let (mut cases, mut names) = (Vec::new(), HashSet::new());
    for Pair { input, answer } in pairs {
        let name = Some(pairing::name(input)).filter(|name| !names.contains(name)).unwrap_or(input);
        let unreadable = [Some(input), answer]
            .into_iter()
            .flatten()
            .find_map(|file| Some(format!("{file} {}", listing[file]?)));
        let expected = match (unreadable, answer) {
            (Some(reason), _) => Expected::Stray(reason),
            _ if name.starts_with("invalid/") => {
                unused.extend(answer);
                Expected::Refusal
            }
            (_, Some(answer)) => Expected::Answer(folder.join(answer)),
            _ if name.starts_with("limits/") => Expected::Survival,
            _ if !format.is_home_of_cases(input) => {
                unused.push(input);
                continue;
            }
            _ => Expected::Unknown,
        };
        names.insert(name);
        let flags = groups.flags(name, |file| listing.contains_key(file))?;
        cases.push(Case { name: name.into(), input: folder.join(input), expected, flags });
    }

    for file in left {
        let (stem, extension) = split(file);
        let shown = file.rsplit('/').next().unwrap_or(file);
        let reason = match &*extension {
            _ if !format.is_home_of_cases(file) => None,
            "ans" | "out" | "snap" if !names.contains(stem) => {
                Some(format!("{shown} has no input: add the .in, or delete it"))
            }
            "txt" if stem.ends_with(".in") => {
                Some(format!("{shown} is no case: drop the .txt that an editor added"))
            }
            _ => None,
        };
        match reason {
            Some(reason) => cases.push(Case {
                name: stem.into(),
                input: folder.join(file),
                expected: Expected::Stray(reason),
                flags: None,
            }),
            None if pairing::looks_like_a_case(file) || listing[file].is_some() => {
                unused.push(file)
            }
            None => {}
        }
    }
    let is_stray = |case: &Case| matches!(case.expected, Expected::Stray(_));
    cases.sort_by(|a, b| {
        is_stray(a).cmp(&is_stray(b)).then(alphanumeric_sort::compare_str(&a.name, &b.name))
    });
    cases.dedup_by(|a, b| a.name == b.name && is_stray(a) && is_stray(b));

    let mut notes = groups.notes;
    let unknown =
        cases.iter().filter_map(|case| case.flags.as_ref()).flat_map(|flags| flags.read().1);
    let unknown = Vec::from_iter(BTreeSet::from_iter(unknown));
    if !unknown.is_empty() && !groups.has_validator {
        notes.push(format!("only a Kattis validator is given the flags {}", text::list(&unknown)));
    }
    if !unused.is_empty() {
        notes.push(format!("these belong to no case, and are not used: {}", text::list(&unused)));
    }
    Ok(Suite { cases, notes, has_validator: groups.has_validator })
}

/// The flags that a case of this name would have, if it were saved in `folder`.
pub fn flags_for(folder: &Utf8Path, name: &str) -> Result<Option<Flags>> {
    Groups::of(folder).flags(name, |file| folder.join(file).is_file())
}

fn list(folder: &Utf8Path) -> Result<Listing> {
    let mut listing = Listing::new();
    if !folder.is_dir() {
        return Ok(listing);
    }
    let mut add = |path: &Path, trouble: Option<_>| {
        let below = path.strip_prefix(folder).unwrap_or(path);
        let trouble =
            trouble.or(below.to_str().is_none().then_some("has a name that is not Unicode"));
        listing.insert(files::slashed(Utf8Path::new(&below.to_string_lossy())), trouble);
    };
    let is_litter = |path: &Path| {
        path.file_name().is_some_and(|name| files::is_litter(&name.to_string_lossy()))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_litter(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                add(entry.path(), (!entry.file_type().is_file()).then_some("is not a file"))
            }
            Err(error) => match error.path() {
                Some(path) if is_litter(path) => {}
                Some(path) if path.is_symlink() && !path.exists() => {
                    add(path, Some("is a link to nothing"))
                }
                _ => return Err(error.into()),
            },
        }
    }
    Ok(join_pieces(listing))
}

/// A file that was split stands for its pieces.
fn join_pieces(mut listing: Listing) -> Listing {
    let mut split = BTreeMap::<String, Vec<u32>>::new();
    for (whole, number) in listing.keys().filter_map(|file| files::piece_of(file)) {
        split.entry(whole.into()).or_default().push(number);
    }
    split.retain(|whole, _| !listing.contains_key(whole));
    listing.retain(|file, _| {
        files::piece_of(file).is_none_or(|(whole, _)| !split.contains_key(whole))
    });
    for (whole, mut numbers) in split {
        numbers.sort();
        let is_whole = numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        listing.insert(whole, (!is_whole).then_some("lacks one of its pieces"));
    }
    listing
}
