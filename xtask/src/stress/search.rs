//! Searches the jury's random inputs for one that a solution fails, and makes that input small.
//!
//! The steps are: choose an `oracle`, `audit` the jury against the fixtures, search with one `trial`
//! after another, `minimize` the first failure, and save it as a case. A seed must give the same inputs on any
//! machine, and a failure that was found must never be lost, not even to Ctrl-C.

use super::failure::{self, Failure, FailureCause};
use super::minimize;
use super::oracle::{Oracle, Unchecked};
use super::trial::{Pass, Trial, Trials};
use crate::build::{self, Build, BuildFailure};
use crate::context::Context;
use crate::jury::{Agreement, Audit, Drawing, Explanation, Jury, JuryFailure, Sizes, audit};
use crate::workspace::{BuildProfile, Problem, Workspace};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use judge::{CheckedSolver, EvidenceFolder, Verdict};
use sandbox::{Resident, Sandbox};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

// Unless the user says how many inputs to try, the search ends at this count or after this time.
const DEFAULT_RUNS: usize = 10_000;
const DEFAULT_LARGEST_RUNS: usize = 20;
const DEFAULT_TIME: Duration = Duration::from_secs(6);

pub struct StressOptions {
    pub seed: u64,
    pub sizes: Sizes,
    pub runs: Option<NonZeroUsize>,
    /// The name by which the user has asked for a known-wrong solution, if they have.
    pub wrong_solution: Option<String>,
}

/// What happens in a stress run, in this order.
pub enum StressEvent<'a> {
    NotBuilt(&'a BuildFailure),
    /// The jury agrees with every fixture that it could answer.
    Audited(&'a Agreement),
    /// The audit has found the jury at fault, so no input is tried.
    NotBelieved(&'a JuryFailure),
    /// No input has failed.
    Passed {
        oracle: Oracle,
        passes: &'a [Pass],
        time: Duration,
    },
    /// `run` is the failing input's number, counted from 1.
    Found {
        failure: &'a Failure,
        run: usize,
    },
    /// Shrinking begins. Meanwhile the failure is safe in `saved`, if it was to be saved.
    Shrinking {
        failure: &'a Failure,
        saved: Option<&'a Utf8Path>,
    },
    /// The failure in its last form, and the size that its input had when it was found.
    Examined {
        failure: &'a Failure,
        found_bytes: usize,
    },
    /// The failure is a case now, and this is its input.
    Saved(&'a Utf8Path),
    Explained(&'a Explanation),
}

#[derive(Clone, Copy, PartialEq)]
pub enum StressResult {
    AllPassed,
    Failed,
}

/// One stress run, once its programs are built.
struct Session<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    options: &'a StressOptions,
    context: &'a Context<'a>,
    build: &'a Build,
    trials: Trials<'a>,
    on_event: &'a dyn Fn(StressEvent) -> Result<()>,
}

pub fn stress(
    workspace: &Workspace,
    problem: &Problem,
    options: &StressOptions,
    context: &Context,
    on_event: &dyn Fn(StressEvent) -> Result<()>,
) -> Result<StressResult> {
    let solution = &problem.solver;
    if problem.generator.is_none() {
        problem.require_jury()?;
    }
    let mut programs = problem.jury_programs();
    programs.push(solution);
    let build = build::build(workspace, programs, context)?;

    let not_built = |failure: BuildFailure| {
        on_event(StressEvent::NotBuilt(&failure))?;
        Ok(StressResult::Failed)
    };
    let executable = match build.executable(solution) {
        Ok(executable) => executable,
        Err(failure) => return not_built(failure),
    };
    // A jury that does not compile is a set-up error, while any other such helper is a `JE`.
    if let Some(jury) = &problem.jury {
        build.jury_executable(jury)?;
    }
    let mut jury = match Jury::new(problem, &build) {
        Ok(jury) => jury,
        Err(failure) => return not_built(failure),
    };
    // An input must be judged here just as verify will judge it once it is saved.
    let validator_args =
        packages::validator_args_for(&problem.fixtures, "stress/", &problem.settings)?;
    jury.rules = jury.rules.with_validator_args(validator_args.as_ref());

    let suite = packages::load_fixtures(&problem.fixtures, &problem.settings)?;
    // No input can be judged in the package's own way then.
    if let Some(feature) = suite.cases.iter().find_map(|case| case.unsupported) {
        jury.rules.special.unsupported.push(feature);
    }
    let mut sandbox = context.sandbox()?;
    let mut lack_of_answers = None;
    let mut agreed_fixtures = 0;
    if options.sizes == Sizes::Largest {
        lack_of_answers = Some(Unchecked::TooLarge);
    } else if jury.rules.interactor.is_some() || !jury.can_answer(&mut sandbox)? {
        lack_of_answers = Some(Unchecked::OnlyAGenerator);
    } else {
        match audit(workspace, &jury, problem, &suite, &mut sandbox)? {
            Audit::Believed(mut agreement) => {
                // The audit has not held the jury apart from the solver, if another solution is tried.
                if problem.other_solution.is_some() {
                    agreement.revisions.clear();
                }
                agreement.write_revisions()?;
                agreed_fixtures = agreement.agreed;
                on_event(StressEvent::Audited(&agreement))?;
            }
            Audit::NotBelieved(JuryFailure::NotIndependent(juror, dependence)) => {
                lack_of_answers = Some(Unchecked::NotIndependent(juror, dependence));
            }
            Audit::NotBelieved(failure) => {
                on_event(StressEvent::NotBelieved(&failure))?;
                return Ok(StressResult::Failed);
            }
        }
    }
    let oracle = Oracle::choose(&jury, &suite, lack_of_answers, &mut sandbox)?;
    log::debug!("outputs are held to {oracle:?}");

    // The jury's profile has overflow checks, and is still quick enough for the largest inputs.
    let checked = solution.in_profile(BuildProfile::Jury);
    let checked_build;
    let mut checked_solution = None;
    if let Oracle::Nobody(_) = oracle {
        checked_build = build::build(workspace, [&checked], &context.silent())?;
        checked_solution = Some(checked_build.executable(&checked)?);
    }
    let StressOptions { sizes, seed, .. } = *options;
    let trials = Trials {
        jury,
        oracle,
        solution: executable,
        checked_solution,
        may_answer_nothing: agreed_fixtures > 0,
        sizes,
        seed,
        jury_has_worked: AtomicBool::new(false),
        jury_has_state: AtomicBool::new(false),
    };
    Session { workspace, problem, options, context, build: &build, trials, on_event }.run()
}

/// A seed that is short enough to type.
pub fn new_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

impl Session<'_> {
    fn run(&self) -> Result<StressResult> {
        let started = Instant::now();
        let mut passes = Vec::new();
        let Some(failure) = self.search(&mut passes)? else {
            ensure!(
                self.build.sources_have_same_text(),
                "a source was saved meanwhile, so only its old text has passed; stress again"
            );
            let oracle = self.trials.oracle;
            (self.on_event)(StressEvent::Passed {
                oracle,
                passes: &passes,
                time: started.elapsed(),
            })?;
            return Ok(StressResult::AllPassed);
        };

        let run = passes.len() + 1;
        (self.on_event)(StressEvent::Found { failure: &failure, run })?;
        if failure.verdict() == Verdict::JudgeError {
            // It says nothing against the solution, so it is neither shrunk nor saved.
            let found_bytes = failure.input.len();
            (self.on_event)(StressEvent::Examined { failure: &failure, found_bytes })?;
        } else {
            self.follow_up(failure, run)?;
        }
        Ok(StressResult::Failed)
    }

    /// Tries inputs until the first failure. `passes` gets each input before it.
    fn search(&self, passes: &mut Vec<Pass>) -> Result<Option<Failure>> {
        let (default_runs, workers) = match self.options.sizes {
            Sizes::Growing => (DEFAULT_RUNS, judge::available_cores()),
            // The largest inputs go one at a time, so that their times are true.
            Sizes::Largest => (DEFAULT_LARGEST_RUNS, NonZeroUsize::MIN),
        };
        let runs = self.options.runs.map_or(default_runs, NonZeroUsize::get);
        let started = Instant::now();
        self.context.start("stressing", runs);

        let trials = &self.trials;
        let mut first_failure = None;
        let take = |trial| {
            match trial {
                Trial::Passed(pass) => passes.push(pass),
                Trial::Failed(failure) => first_failure = Some(*failure),
                Trial::Unwanted => {}
            }
            self.context.step();
            let is_out_of_time = self.options.runs.is_none() && started.elapsed() > DEFAULT_TIME;
            if first_failure.is_some() || is_out_of_time {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        };
        let work = |sandbox: &mut Sandbox, live_jury: &mut Option<Resident>, index| {
            trials.try_input(sandbox, live_jury, trials.choices(index), &|_, _| true)
        };
        self.context.pool(workers).run_in_order(runs, work, take)?;
        Ok(first_failure)
    }

    /// Shrinks a failure of the solution, shows it, and saves it. It was input number `run`.
    fn follow_up(&self, mut failure: Failure, run: usize) -> Result<()> {
        let found_bytes = failure.input.len();
        // It is saved at once, so that Ctrl-C does not lose it. If the folder takes nothing, the
        // second try below reports that, after the failure has been shown.
        let unshrunk = self.save(&failure).unwrap_or(None);

        if self.options.sizes == Sizes::Growing {
            let saved = unshrunk.as_ref().map(|saved| saved.input.as_path());
            (self.on_event)(StressEvent::Shrinking { failure: &failure, saved })?;
            failure = minimize::minimize(&self.trials, failure, run, self.context)?;
        }
        if matches!(failure.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError) {
            self.examine(&mut failure)?;
        }
        (self.on_event)(StressEvent::Examined { failure: &failure, found_bytes })?;

        if let Some(saved) = self.save(&failure)? {
            if let Some(unshrunk) = unshrunk
                && unshrunk.input != saved.input
            {
                unshrunk.undo()?;
            }
            (self.on_event)(StressEvent::Saved(&saved.input))?;
        }
        if self.options.sizes == Sizes::Growing {
            let drawing =
                self.trials.jury.explain(&mut self.context.sandbox()?, &failure.input[..])?;
            if let Drawing::Drawn(explanation) = drawing {
                (self.on_event)(StressEvent::Explained(&explanation))?;
            }
        }
        Ok(())
    }

    /// Saves a failure as a case, unless it is that of another solution than the solver.
    fn save(&self, failure: &Failure) -> Result<Option<failure::SavedCase>> {
        if self.problem.other_solution.is_some() {
            return Ok(None);
        }
        let folder = match (self.trials.oracle, self.options.sizes) {
            (Oracle::Nobody(_), _) | (_, Sizes::Largest) => "limits",
            (_, Sizes::Growing) => "stress",
        };
        failure.save(&self.problem.fixtures.join(folder), self.trials.jury.answerer()).map(Some)
    }

    /// Judges a failure once more in order to keep its files, which went with the search's sandbox.
    /// Then asks a build with overflow checks where it panics.
    fn examine(&self, failure: &mut Failure) -> Result<()> {
        let mut sandbox = self.context.sandbox()?;
        let case = failure.write_case(&sandbox)?;
        let FailureCause::Solution(judgement) = &mut failure.cause else {
            return Ok(());
        };
        let rules = &self.trials.jury.rules;

        let mut again = judge::judge_case(&mut sandbox, self.trials.solution, &case, rules)?;
        if again.verdict() == judgement.verdict() {
            let evidence = EvidenceFolder::new(self.workspace.evidence_folder());
            evidence.keep(&format!("{}/stress", self.problem.name), &mut again, &case, &sandbox);
            **judgement = again;
        }

        judge::find_exit_call(judgement, self.problem.solver.source());
        // The failure stands though this cannot be built.
        let program = self.problem.solver.in_profile(BuildProfile::to_diagnose(judgement));
        if let Ok(build) = build::build(self.workspace, [&program], &self.context.silent())
            && let Ok(executable) = build.executable(&program)
        {
            let folder = &self.workspace.display_path(&self.problem.folder);
            let checked = CheckedSolver { executable, folder };
            judge::diagnose(&mut sandbox, judgement, checked, &case, rules)?;
        }
        Ok(())
    }
}
