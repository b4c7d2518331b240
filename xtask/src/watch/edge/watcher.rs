//! Hears from the system when files may have changed.
//!
//! This only makes a save known sooner. Some file systems report nothing, and a watch ends with its folder, so
//! `saves` also looks at the round's files by itself.
//!
//! Folders are watched and not files, because many editors save by writing a new file and renaming it. A
//! program may write to one file 100,000 times in a second, and a save must not wait behind that. So the paths
//! are gathered in a set, and the round is woken only for the first of them.

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

/// Beyond this many paths, as after `git checkout`, nobody has been saving.
const MAX_PATHS: usize = 500;

/// The paths at which something has happened since the round last asked.
#[derive(Default)]
pub struct Hints {
    pub paths: HashSet<Utf8PathBuf>,
    /// Whether some were dropped, by the system or by us, so that anything may have changed.
    pub is_incomplete: bool,
}

pub struct Watcher {
    system: RecommendedWatcher,
    watched: HashSet<Utf8PathBuf>,
    /// This is `None` while the round has been told of everything.
    waiting: Arc<Mutex<Option<Hints>>>,
}

impl Watcher {
    /// Watches nothing yet. `wake` is called on another thread, when there come to be hints to take.
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Self> {
        let waiting: Arc<Mutex<Option<Hints>>> = Arc::default();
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
            let hints = gathered.get_or_insert_default();
            hints.is_incomplete |= event.need_rescan() || hints.paths.len() > MAX_PATHS;
            if !hints.is_incomplete {
                hints.paths.extend(event.paths.into_iter().flat_map(Utf8PathBuf::try_from));
            }
        };
        let system = notify::recommended_watcher(on_event).context("cannot watch for saves")?;
        Ok(Self { system, watched: HashSet::new(), waiting })
    }

    pub fn take_hints(&self) -> Hints {
        self.waiting.lock().expect("gathering does not panic").take().unwrap_or_default()
    }

    /// Watches a folder, unless it is watched already or is not there.
    pub fn cover(&mut self, folder: &Utf8Path, mode: RecursiveMode) -> Result<()> {
        if folder.is_dir() && self.watched.insert(folder.to_owned()) {
            log::debug!("watching {folder:?}, {mode:?}");
            let watched = self.system.watch(folder.as_std_path(), mode);
            watched.with_context(|| format!("cannot watch {folder}"))?;
        }
        Ok(())
    }
}

/// Reading a file is no change. Closing one after writing counts as an access too, and is one.
fn is_a_change(event: &notify::Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}
