//! All that a round has to tell. The board, the plain lines and the JSON are each made of these.

use crate::bundle::CheckedBundle;
use crate::context::Notice;
use crate::scaffold::{AddedCase, Update};
use crate::stress::{StressEvent, StressOptions};
use crate::verify::{FileKind, Standing, Task, TaskResult};
use crate::workspace::Problem;
use anyhow::Result;
use camino::Utf8Path;
use packages::{ImportedProblem, Refusal};

/// Events come from the round's thread and from the jobs'.
pub type OnEvent<'a> = &'a (dyn Fn(WatchEvent) -> Result<()> + Sync);

/// The three parts of an attempt, in their order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// An unoptimised build with overflow checks gives a first verdict. It decides nothing.
    QuickBuild,
    /// The build that an online judge would make is held to every case.
    JudgesBuild,
    /// Every case has passed.
    Bundle,
}

pub enum WatchEvent<'a> {
    Listening {
        port: u16,
    },
    /// A task from the browser has become a problem.
    Added {
        problem: &'a str,
        imported: &'a ImportedProblem,
    },
    /// A task from the browser is a problem that was here already.
    Resent {
        problem: &'a str,
        updates: &'a [Update],
    },
    /// A task will be added once the workspace can be read again.
    TaskKept {
        title: &'a str,
    },
    RequestRefused(&'a Refusal),

    /// A problem's file from an earlier round is still current.
    Restored {
        problem: &'a str,
        standing: &'a Standing,
    },
    /// The user is working on this problem now.
    Saved {
        problem: &'a str,
    },
    /// A problem's last verdict no longer counts, and it is waiting for its turn.
    Waiting {
        problem: &'a str,
    },
    /// A problem is gone, or has changed and is not going to be judged.
    Left {
        problem: &'a str,
    },

    Started {
        problem: &'a str,
        stage: Stage,
    },
    Verdict {
        stage: Stage,
        task: &'a Task<'a>,
        result: &'a TaskResult,
    },
    /// The judge's build has failed. `gets_a_file` says whether an unchecked bundle is to follow.
    Failed {
        problem: &'a str,
        gets_a_file: bool,
    },
    Bundled {
        problem: &'a str,
        bundle: &'a CheckedBundle,
        kind: FileKind,
        path: &'a Utf8Path,
    },
    /// The bundle has faults, so there is no file.
    BundleRefused {
        problem: &'a str,
        bundle: &'a CheckedBundle,
    },
    BundleNotCompiled {
        problem: &'a str,
        message: &'a str,
    },

    CaseAdded {
        case: &'a AddedCase,
    },
    /// This line has been written into a problem's manifest.
    SettingApplied {
        line: &'a str,
        manifest: &'a Utf8Path,
    },
    /// A problem that was to be stressed had no jury, so one was started in this file.
    JuryAdded {
        path: &'a Utf8Path,
    },
    StressStarted {
        problem: &'a str,
    },
    Stress {
        problem: &'a Problem,
        options: &'a StressOptions,
        event: StressEvent<'a>,
    },
    StressCancelled {
        problem: &'a str,
    },
    /// Stress could not do its work, as when the jury does not compile.
    StressFailed {
        problem: &'a str,
        error: &'a anyhow::Error,
    },

    Notice {
        problem: &'a str,
        notice: &'a Notice,
    },
    /// Something has failed, for one problem or for all. The round goes on.
    Error {
        problem: Option<&'a str>,
        error: &'a anyhow::Error,
    },
    /// Cargo cannot read the workspace, so nothing is built until a save mends it.
    WorkspaceBroken(&'a anyhow::Error),
    WorkspaceMended,
}
