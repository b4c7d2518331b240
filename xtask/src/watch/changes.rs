//! Hears from the system when files change.
//!
//! Folders are watched and not files, because many editors save by writing a new file and renaming it.
//! Whether a change matters is not decided here.
//!
//! A program may write to one file 100,000 times in a second, and a save must not wait behind that. So
//! changes are gathered in a set, and the round is woken only for the first of them.

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};

/// Beyond this many paths, as after `git checkout`, it is quicker to look at every problem in the round.
const MAX_PATHS: usize = 500;

/// What has changed since the round last asked.
#[derive(Default)]
pub struct Changes {
    pub paths: HashSet<Utf8PathBuf>,
    /// Whether some were dropped, by the system or by us, so that anything may have changed.
    pub is_incomplete: bool,
}

pub struct Watcher {
    system: RecommendedWatcher,
    watched: BTreeMap<Utf8PathBuf, RecursiveMode>,
    /// This is `None` while the round has been told of everything.
    waiting: Arc<Mutex<Option<Changes>>>,
}

impl Watcher {
    /// Watches nothing yet. `wake` is called on another thread, when there come to be changes to take.
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Self> {
        let waiting: Arc<Mutex<Option<Changes>>> = Arc::default();
        let gathered = Arc::clone(&waiting);
        let on_event = move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            if !is_a_change(&event) {
                return;
            }
            let mut gathered = gathered.lock().expect("gathering does not panic");
            if gathered.is_none() {
                wake();
            }
            gathered.get_or_insert_default().add(event);
        };
        let system = notify::recommended_watcher(on_event).context("cannot watch for saves")?;
        Ok(Self { system, watched: BTreeMap::new(), waiting })
    }

    pub fn take_changes(&self) -> Changes {
        self.waiting.lock().expect("gathering does not panic").take().unwrap_or_default()
    }

    /// Watches a folder, unless it is covered already or is not there.
    pub fn cover(&mut self, folder: &Utf8Path, mode: RecursiveMode) -> Result<()> {
        let is_watched_deeply =
            |folder: &Utf8Path| self.watched.get(folder) == Some(&RecursiveMode::Recursive);
        let is_covered =
            self.watched.get(folder) == Some(&mode) || folder.ancestors().any(is_watched_deeply);
        if is_covered || !folder.is_dir() {
            return Ok(());
        }
        log::debug!("watching {folder:?}, {mode:?}");
        match self.system.watch(folder.as_std_path(), mode) {
            Ok(()) => _ = self.watched.insert(folder.to_owned(), mode),
            // It has gone this very moment, and the folder above it will say when it is back.
            Err(_) if !folder.is_dir() => {}
            Err(error) => return Err(error).with_context(|| format!("cannot watch {folder}")),
        }
        Ok(())
    }

    /// Stops watching the folders at and below `path`, and returns whether there were any. A watch stays
    /// with a folder that is moved away, and ends with one that is deleted.
    pub fn forget(&mut self, path: &Utf8Path) -> bool {
        let count = self.watched.len();
        self.watched.retain(|folder, _| {
            let is_affected = folder.starts_with(path);
            if is_affected {
                _ = self.system.unwatch(folder.as_std_path());
            }
            !is_affected
        });
        self.watched.len() < count
    }
}

impl Changes {
    fn add(&mut self, event: notify::Event) {
        self.is_incomplete |= event.need_rescan() || self.paths.len() > MAX_PATHS;
        if self.is_incomplete {
            return;
        }
        // Windows calls a folder modified whenever something in it is.
        let is_about_contents = match event.kind {
            EventKind::Modify(ModifyKind::Name(_)) => false,
            kind => kind.is_modify(),
        };
        for path in event.paths {
            if let Ok(path) = Utf8PathBuf::try_from(path)
                && !self.paths.contains(&path)
                && !(is_about_contents && path.is_dir())
            {
                self.paths.insert(path);
            }
        }
    }
}

/// Reading a file is no change. Closing one after writing counts as an access too, and is one.
fn is_a_change(event: &notify::Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}
