//! What a piece of work knows about whoever asked for it: how to tell them of progress, and whether
//! they still want it.
//!
//! Work must not print. The same build runs under `verify`, which shows a progress bar, and under
//! `watch`, which has a board of its own to draw.

use anyhow::Result;
use camino::Utf8Path;
use judge::Pool;
use sandbox::{Cancel, Launcher, Sandbox, TempFolder};
use std::num::NonZeroUsize;

/// The surroundings of a piece of work.
#[derive(Clone)]
pub struct Context<'a> {
    pub launcher: Launcher,
    pub cancel: Cancel,
    /// Whether cargo may inherit stderr and draw its progress bar.
    pub inherit_stderr: bool,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
    /// Whether progress is kept from `on_progress`. See [`Context::silent`].
    pub is_silent: bool,
}

/// What is worth telling while work goes on, and is no result.
#[derive(Debug)]
pub enum Progress {
    /// A new activity has begun, such as `judging`, which takes this many steps at the most.
    Started {
        activity: String,
        steps: usize,
    },
    /// One step of the last activity is done.
    Step,
    Notice(Notice),
}

/// Something that the user should know, and that does not stop the work.
#[derive(Debug)]
pub enum Notice {
    /// Another process is building in the same target folder, and holds the lock on this file.
    WaitingForLock(camino::Utf8PathBuf),
    /// Several problems have this label, and it is taken to mean this one.
    LabelMeans { label: String, problem: String },
    /// A solver has passed a case by its tokens, and its layout differs from this line on.
    OtherLayout { problem: String, case: String, line: u64 },
    /// The compiler has warned, in these words.
    CompilerWarning(String),
    /// Something in a problem's fixtures, or in a package, is not used.
    Package { problem: Option<String>, warning: packages::Warning },
    /// This online judge has one of the solver's crates in another version.
    OtherCrateVersion { judge: String, version: bundler::OtherVersion },
    /// A solver has passed a case, and has written this many bytes to stderr on the way.
    MuchStderr { problem: String, case: String, bytes: u64 },
}

impl Context<'_> {
    /// A context for brief work, which nobody follows and nobody cancels.
    pub fn without_progress(launcher: &Launcher) -> Self {
        Self {
            launcher: launcher.clone(),
            cancel: Cancel::default(),
            inherit_stderr: false,
            on_progress: &|_| {},
            is_silent: false,
        }
    }

    /// A context for work on the side, such as a second build. It discards all progress but the
    /// news that it is kept waiting.
    pub fn silent(&self) -> Self {
        Self { inherit_stderr: false, is_silent: true, ..self.clone() }
    }

    pub fn start(&self, activity: &str, steps: usize) {
        self.tell(Progress::Started { activity: activity.to_owned(), steps });
    }

    pub fn step(&self) {
        self.tell(Progress::Step);
    }

    pub fn notify(&self, notice: Notice) {
        self.tell(Progress::Notice(notice));
    }

    fn tell(&self, progress: Progress) {
        // A wait with no word of it would look like a hang.
        let is_a_wait = matches!(progress, Progress::Notice(Notice::WaitingForLock(_)));
        if is_a_wait || !self.is_silent {
            (self.on_progress)(progress);
        }
    }

    /// A sandbox whose programs are killed if this work is cancelled.
    pub fn sandbox(&self) -> Result<Sandbox> {
        Sandbox::start(&self.launcher, &self.cancel)
    }

    /// As [`Context::sandbox`], with its folder inside `parent`.
    pub fn sandbox_in(&self, parent: &Utf8Path) -> Result<Sandbox> {
        Sandbox::start_in(&self.launcher, parent, &self.cancel)
    }

    pub fn temp_folder_in(&self, parent: &Utf8Path) -> Result<TempFolder> {
        TempFolder::create_in(&self.launcher, parent)
    }

    pub fn pool(&self, workers: NonZeroUsize) -> Pool<'_> {
        Pool { launcher: &self.launcher, cancel: &self.cancel, workers }
    }
}
