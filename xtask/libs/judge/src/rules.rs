//! What a program is held to, and the referees that rule on it.
//!
//! Rules hold programs that are ready to run. Reading a manifest and building those programs is the
//! caller's work, so that the judge needs neither cargo nor a workspace.

use crate::{Case, Unsupported, ValidatorArgs};
use bytewise::Comparison;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::{Executable, Limits};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

const MIB: u64 = 1 << 20;

/// The most that any program may print, unless the answer itself is larger.
const OUTPUT_LIMIT_BYTES: u64 = 64 * MIB;

/// A referee or a jury may take this much memory, however little the solver may.
const REFEREE_MEMORY_KIB: u64 = 2048 * 1024;

/// The rules of one problem.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The limit on the solver's CPU time.
    pub time_limit: Duration,
    pub memory_limit_kib: u64,
    pub named_files: NamedFiles,
    /// How an output is compared with the answer, when there is no checker.
    pub comparison: Comparison,
    /// The arguments for a referee that speaks Kattis's protocol.
    pub validator_args: ValidatorArgs,
    /// The checkers, all of which must accept.
    pub checkers: Vec<Referee>,
    pub interactor: Option<Referee>,
    pub special: SpecialRules,
}

/// What only some packages ask for. The default is none of it.
#[derive(Clone, Debug, Default)]
pub struct SpecialRules {
    /// Other time limits for the cases in some folders, such as `secret/subtask1`.
    pub group_time_limits: BTreeMap<String, Duration>,
    pub output_limit_bytes: Option<u64>,
    /// The CPU time and the memory that a checker or an interactor may take.
    pub validation_time: Option<Duration>,
    pub validation_memory_kib: Option<u64>,
    /// How often the solver runs on a case. A Kattis validator may ask for fewer passes.
    pub passes: Option<u64>,
    /// How many of those have the interactor, if not all do.
    pub interactive_passes: Option<u64>,
    pub unsupported: Vec<Unsupported>,
    /// This only chooses the hint for an output in the wrong case.
    pub judge_usually_ignores_case: bool,
}

/// The files that a solver reads and writes in its own folder, in place of the standard streams.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Referee {
    pub protocol: Protocol,
    pub executable: Executable,
    /// The folder in which it runs.
    pub folder: Utf8PathBuf,
}

/// The two parts that a referee can play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RefereeRole {
    /// It rules on an output, once the solver has ended.
    Checker,
    /// It talks to the solver as that runs.
    Interactor,
}

/// How a referee is called, and how it gives its ruling.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    Testlib,
    Kattis,
    Google,
    /// As `Google`, with the ruling in a file.
    GoogleStatus,
}

impl Rules {
    /// These rules, as they apply to one case.
    pub fn for_case(&self, case: &Case) -> Self {
        let mut rules = self.with_validator_args(case.validator_args.as_ref());
        for (group, &limit) in &self.special.group_time_limits {
            if Utf8Path::new(case.name_in_package()).starts_with(group) {
                rules.time_limit = limit;
            }
        }
        if let Some(feature) = case.unsupported
            && !rules.special.unsupported.contains(&feature)
        {
            rules.special.unsupported.push(feature);
        }
        rules
    }

    /// These rules, as they apply to a case that may have validator arguments of its own.
    pub fn with_validator_args(&self, args: Option<&ValidatorArgs>) -> Self {
        let mut rules = self.clone();
        if let Some(args) = args {
            rules.validator_args = args.clone();
            if let Some(comparison) = args.comparison() {
                rules.comparison = comparison;
            }
        }
        rules
    }

    /// Whether a checker or an interactor rules, so that many outputs may be right.
    pub fn has_referee(&self) -> bool {
        !self.checkers.is_empty() || self.interactor.is_some()
    }

    /// The CPU time at which a solver is killed. It may run on past its limit, to show whether it
    /// was close.
    pub(crate) fn cpu_cutoff(&self) -> Duration {
        self.time_limit * 3 / 2
    }

    /// Where a solver is stopped, on a case whose answer takes `answer_bytes`.
    pub(crate) fn solver_limits(&self, answer_bytes: u64) -> Limits {
        Limits {
            cpu: self.cpu_cutoff(),
            wall: self.time_limit * 2 + Duration::from_secs(1),
            memory_kib: self.memory_limit_kib,
            output_bytes: self
                .special
                .output_limit_bytes
                .unwrap_or(OUTPUT_LIMIT_BYTES.max(2 * answer_bytes)),
        }
    }

    /// Where a checker or an interactor is stopped.
    pub(crate) fn validation_limits(&self) -> Limits {
        let mut limits = self.referee_limits();
        if let Some(time) = self.special.validation_time {
            limits.cpu = time;
            limits.wall = time * 2 + Duration::from_secs(1);
        }
        limits.memory_kib = self.special.validation_memory_kib.unwrap_or(limits.memory_kib);
        limits
    }

    /// Where a referee or a jury is stopped, which is only when something is clearly wrong.
    pub fn referee_limits(&self) -> Limits {
        let time = self.time_limit * 2 + Duration::from_secs(5);
        Limits {
            cpu: time,
            wall: time,
            memory_kib: self.memory_limit_kib.max(REFEREE_MEMORY_KIB),
            output_bytes: OUTPUT_LIMIT_BYTES,
        }
    }
}
