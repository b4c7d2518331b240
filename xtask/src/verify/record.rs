//! Records how each problem has fared, for `list`.
//!
//! A record vouches for the files as they are when it is saved, and the user may have changed one since
//! verify read it. So the files are digested before and after, and a problem gets no record if they differ.

use super::score::Score;
use super::standing::Standing;
use super::task::{Task, TaskResult};
use crate::build::{Build, Digester, FilesDigest, VerdictFiles};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::time::SystemTime;

pub struct Recorder<'a> {
    workspace: &'a Workspace,
    drafts: HashMap<String, Draft>,
}

/// A record that is in the making.
struct Draft {
    problem: Problem,
    /// What its verdicts were known to depend on before the build, and the state of that.
    files: VerdictFiles,
    digest: FilesDigest,
    score: Score,
}

impl<'a> Recorder<'a> {
    pub fn new(workspace: &'a Workspace, problems: &[Problem]) -> Self {
        let mut digester = Digester::new(workspace);
        let mut drafts = HashMap::new();
        for problem in problems.iter().filter(|problem| problem.other_solution.is_none()) {
            let files = VerdictFiles::of_problem(workspace, problem);
            let digest = digester.digest_of_files(&files);
            if !is_saved_since_cargo_read_it(workspace, problem) {
                let draft =
                    Draft { problem: problem.clone(), files, digest, score: Score::default() };
                drafts.insert(problem.name.clone(), draft);
            }
        }
        Self { workspace, drafts }
    }

    pub fn add(&mut self, task: &Task, result: &TaskResult) {
        if let Some(draft) = self.drafts.get_mut(task.subject())
            && is_about_the_solver(task)
        {
            draft.score.add(task.case_name(), result);
        }
    }

    /// Fails if a source has been saved since `build` read it. A record that cannot be written is no
    /// failure: a verdict stands without it, and `list` then says `unjudged`.
    pub fn save(self, build: &Build) -> Result<()> {
        let workspace = self.workspace;
        let mut digester = Digester::new(workspace);
        let mut standings = Vec::new();
        for (name, draft) in self.drafts {
            let is_unchanged = digester.digest_of_files(&draft.files) == draft.digest;
            if is_unchanged {
                // The build may have turned up more sources, and chosen the dependencies' versions.
                let digest = digester.digest(&VerdictFiles::of_problem(workspace, &draft.problem));
                standings.push((name, Standing::new(digest, draft.score)));
            }
        }
        // This covers those new sources.
        ensure!(
            build.sources_have_same_text(),
            "a source was saved meanwhile, so these verdicts are on its old text; verify again"
        );
        for (name, standing) in standings {
            if let Err(error) = standing.save_if_news(workspace, &name) {
                log::debug!("the verdict on {name:?} is not recorded: {error:#}");
            }
        }
        Ok(())
    }
}

/// Wrong solutions and snapshots are not among the digested files, so a record must not depend on them.
fn is_about_the_solver(task: &Task) -> bool {
    match task {
        Task::WrongSolution { .. } => false,
        Task::Case(_, case) => case.input.path.extension() != Some("snap"),
        Task::Defect { .. } => true,
    }
}

/// Cargo read the manifest before any digest could be taken, so only its date can show a save in between.
fn is_saved_since_cargo_read_it(workspace: &Workspace, problem: &Problem) -> bool {
    let modified = problem.folder.join("Cargo.toml").metadata().and_then(|file| file.modified());
    // A date in the future comes from another machine's clock, and is no save.
    modified.is_ok_and(|time| workspace.read_at <= time && time <= SystemTime::now())
}
