//! From a path to the packages there: a folder or a zip, wrapped or not, one or a round.

use super::archive;
use super::cases;
use super::draft::{self, Draft, NoCases};
use super::formats::Format;
use crate::caller::Caller;
use crate::model::Suite;
use crate::model::settings::Settings;
use crate::sandbox::Sandbox;
use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

/// How many folders deep a package is looked for: a year, a round, a problem and a wrapper.
const DEEPEST: usize = 4;

/// What was unpacked lasts as long as this.
pub struct Packages {
    /// Each with its name for people.
    folders: Vec<(String, Utf8PathBuf)>,
    sandbox: Sandbox,
}

impl Packages {
    /// Zips are unpacked below `room`.
    pub fn open(path: &Utf8Path, room: &Utf8Path, caller: &Caller) -> Result<Self> {
        let mut packages =
            Self { folders: Vec::new(), sandbox: Sandbox::start_in(room, &caller.cancel)? };
        let root = packages.folder(&path.canonicalize_utf8()?, caller)?;
        let (mut marked, mut zips) = (Vec::new(), Vec::new());
        search(&root, DEEPEST, &mut marked, &mut zips)?;
        if marked != [root.clone()] && !(marked.is_empty() && zips.is_empty()) {
            let is_loose =
                |input: &Utf8Path| !marked.iter().any(|package| input.starts_with(package));
            let loose = cases::find(&root)?.valid().any(|case| is_loose(&case.input));
            match (marked.is_empty(), loose) {
                // Among cases, a zip is no package.
                (true, true) => zips.clear(),
                (false, true) => caller
                    .note(format!("note: {path} holds packages, so its other cases are left out")),
                _ => {}
            }
        }
        for place in marked.into_iter().chain(zips) {
            let name = files::slashed(place.strip_prefix(&root)?);
            let folder = packages.folder(&place, caller).with_context(|| format!("in {name}"))?;
            packages.folders.push((name, folder));
        }
        if packages.folders.is_empty() {
            packages.folders.push((String::new(), root));
        }
        Ok(packages)
    }

    /// `path` itself, or where it was unpacked to, past any wrapping folder.
    fn folder(&self, path: &Utf8Path, caller: &Caller) -> Result<Utf8PathBuf> {
        if !archive::is_zip(path) {
            ensure!(path.is_dir(), "it is neither a folder nor a zip");
            return Ok(path.into());
        }
        let room = self
            .sandbox
            .scratch
            .join(format!("zip-{}", files::names_in(&self.sandbox.scratch)?.len()));
        let mut folder =
            room.join(path.file_stem().filter(|stem| !stem.starts_with('.')).unwrap_or("package"));
        fs_err::create_dir_all(&folder)?;
        archive::unpack(path, &folder, caller)?;
        while let [only] = &files::names_in(&folder)?[..]
            && folder.join(only).is_dir()
            && !["invalid", "limits"].contains(&&**only)
        {
            folder.push(only);
        }
        Ok(folder)
    }

    /// One for each package that has cases.
    pub fn drafts(&self, caller: &Caller) -> Result<Vec<Draft>> {
        let (mut drafts, mut bytes) = (Vec::new(), 0);
        for (name, folder) in &self.folders {
            let (mut draft, suite) = match read(folder) {
                Err(error) if error.is::<NoCases>() && self.folders.len() > 1 => {
                    caller.note(format!("Skipped {}: {error}", text::escape_line(name)));
                    continue;
                }
                Err(error) if !name.is_empty() => return Err(error.context(format!("in {name}"))),
                package => package?,
            };
            draft.add_cases(suite, Format::of(folder).prefix());
            bytes += draft.measure()?;
            archive::ensure_fits(bytes)?;
            drafts.push(draft);
        }
        ensure!(!drafts.is_empty(), "none of its packages has cases");
        Ok(drafts)
    }

    /// The only package, to be judged where it lies. Its referees' sources are in the folder.
    pub fn only(&self) -> Result<(Suite, Settings, Utf8PathBuf)> {
        let [(_, folder)] = &self.folders[..] else {
            bail!(
                "it holds several packages; name one of {}",
                text::list(&Vec::from_iter(self.folders.iter().map(|(name, _)| &**name)))
            );
        };
        let (mut draft, mut suite) = (describe(folder)?, cases::find(folder)?);
        let sources = self.sandbox.scratch.join("referees");
        draft::write(&sources, &draft.sources, || {})?;
        suite.notes.append(&mut draft.remarks);
        Ok((suite, draft.settings, sources))
    }
}

fn search(
    folder: &Utf8Path,
    depth: usize,
    marked: &mut Vec<Utf8PathBuf>,
    zips: &mut Vec<Utf8PathBuf>,
) -> Result<()> {
    if Format::of(folder) != Format::Plain {
        marked.push(folder.into());
        return Ok(());
    }
    for path in files::names_in(folder)?.iter().map(|name| folder.join(name)).filter(|_| depth > 0)
    {
        if path.is_dir() {
            search(&path, depth - 1, marked, zips)?;
        } else if path.extension() == Some("zip") {
            zips.push(path);
        }
    }
    Ok(())
}

fn describe(folder: &Utf8Path) -> Result<Draft> {
    let mut draft = Draft { bounds: vec![folder.canonicalize_utf8()?], ..Draft::default() };
    // oj keeps its cases in `test`, inside the folder that is named for the problem.
    let title = folder.iter().rfind(|name| !["test", "tests"].contains(name));
    draft.settings.title = title.unwrap_or_default().into();
    Format::of(folder).describe(folder, &mut draft).map(|()| draft)
}

pub(super) fn read(folder: &Utf8Path) -> Result<(Draft, Suite)> {
    let (draft, suite) = (describe(folder)?, cases::find(folder)?);
    if suite.valid().next().is_none() {
        let notes = String::from_iter(suite.notes.iter().map(|note| format!("; {note}")));
        bail!(NoCases(format!("it holds no cases (NAME.in with NAME.ans or NAME.out){notes}")));
    }
    Ok((draft, suite))
}
