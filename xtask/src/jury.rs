//! Those who know a problem's rules, as programs to ask. `jury-kit` is the other side of this.

use crate::build::Build;
use crate::files;
use crate::judge::{with_files, with_stderr};
use crate::model::{End, Executable, Judgement, Limits, Rules, Topic, Verdict};
use crate::sandbox::{Cancel, Job, Sandbox};
use crate::workspace::{Problem, Program};
use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use std::fmt;
use std::io::{self, Read};

const LARGEST_BYTES: u64 = 64 << 20;

/// The exit code of a jury that was not given the role that it is asked to play.
const NO_SUCH_ROLE: i32 = 4;

pub struct Jury<'a> {
    kit: Option<&'a Executable>,
    generator: Option<&'a Executable>,
    brute_force: Option<&'a Executable>,
    pub rules: Rules,
}

pub struct Reply {
    /// Holds what was printed, until the same is asked again.
    pub output: Utf8PathBuf,
    /// A `JE`, if it failed.
    pub fault: Option<Judgement>,
}

/// With advice on adding it.
#[derive(Debug)]
pub struct MissingRole(String);

impl fmt::Display for MissingRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.trim())
    }
}

/// What the jury drew, colours included, and why it stopped if it did not finish.
pub struct Explanation {
    pub drawing: Vec<u8>,
    pub trouble: Option<String>,
}

impl<'a> Jury<'a> {
    /// `build` must hold the problem's jurors and referees.
    pub fn of(problem: &Problem, build: &'a Build) -> Result<Self, Judgement> {
        let executable = |program: &Option<Program>| {
            program.as_ref().map(|program| build.referee(program)).transpose()
        };
        Ok(Self {
            kit: executable(&problem.jury)?,
            generator: executable(&problem.generator)?,
            brute_force: executable(&problem.brute_force)?,
            rules: build.rules(problem)?,
        })
    }

    /// Whether `generate --answer` does the work of [`Self::answer`], which saves a process.
    pub fn answers_as_it_generates(&self) -> bool {
        self.brute_force.is_none() && self.records_draws()
    }

    pub fn records_draws(&self) -> bool {
        self.generator.is_none()
    }

    /// `draws` are `jury-kit`'s arguments. Any other generator takes only the seed.
    pub fn generate(&self, sandbox: &mut Sandbox, seed: u64, draws: &[&str]) -> Result<Reply> {
        let Some(generator) = self.generator else {
            return self
                .ask(sandbox, &[&["generate", "--seed", &seed.to_string()], draws].concat());
        };
        // Folded, so that it fits the `int` that most of them read it into.
        let seed = ((seed >> 32).wrapping_mul(1_000_003).wrapping_add(seed & 0xFFFF_FFFF)
            % (1 << 31))
            .to_string();
        let job = sandbox.job("generator", generator.with([seed]), self.rules.jury_limits());
        reply(sandbox, job, Who::Generator)
    }

    pub fn answer(&self, sandbox: &mut Sandbox, input: &Utf8Path, limits: Limits) -> Result<Reply> {
        let Some(brute_force) = self.brute_force else {
            let job = sandbox.job("answer", self.kit()?.with(["answer", input.as_str()]), limits);
            return reply(sandbox, job, Who::Kit);
        };
        // It may be a copy of the solver, which uses the named files, or use the standard streams.
        let job = with_files(
            sandbox.job("answer", brute_force.clone(), limits),
            input,
            &self.rules.files,
        )?;
        reply(sandbox, Job { stdin: Some(input.into()), ..job }, Who::BruteForce)
    }

    pub fn explain(&self, input: impl Read, cancel: &Cancel) -> Result<Explanation> {
        let mut sandbox = Sandbox::start(cancel)?;
        let path = sandbox.scratch.join("input");
        let length =
            io::copy(&mut input.take(LARGEST_BYTES + 1), &mut fs_err::File::create(&path)?)?;
        ensure!(length <= LARGEST_BYTES, "the input is too large to explain: over 64 MiB");
        let Reply { output, fault } = self.ask(&mut sandbox, &["explain", path.as_str()])?;
        let words = |fault: Judgement| {
            fault.says(Topic::Stderr).or(fault.says(Topic::Reason)).map(String::from)
        };
        Ok(Explanation { drawing: fs_err::read(output)?, trouble: fault.and_then(words) })
    }

    fn ask(&self, sandbox: &mut Sandbox, arguments: &[&str]) -> Result<Reply> {
        let job = sandbox.job(
            "jury",
            self.kit()?.with(arguments.iter().copied()),
            self.rules.jury_limits(),
        );
        reply(sandbox, job, Who::Kit)
    }

    fn kit(&self) -> Result<&Executable> {
        let problem = &self.rules.problem;
        let advice = || {
            MissingRole(format!(
                "{problem} has no jury; add one with `cargo xtask add {problem} jury`"
            ))
        };
        self.kit.ok_or_else(|| anyhow::anyhow!(advice()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Who {
    Kit,
    Generator,
    BruteForce,
}

fn reply(sandbox: &mut Sandbox, job: Job, who: Who) -> Result<Reply> {
    let fault = match sandbox.run(&job)?.end {
        End::Exited(0) => None,
        End::Exited(NO_SUCH_ROLE) if who == Who::Kit => {
            bail!(MissingRole(String::from_utf8_lossy(&files::head(&job.printed.stderr)?).into()))
        }
        end => Some(with_stderr(
            Judgement::new(
                Verdict::JudgeError,
                format!("the {} {end}", ["jury", "generator", "brute force"][who as usize]),
            ),
            &job.printed,
        )?),
    };
    Ok(Reply { output: job.output(), fault })
}
