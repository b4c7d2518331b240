//! A problem's jury, as a program to ask. `jury-kit` is the other side of this command line.

use crate::files;
use crate::judge::with_stderr;
use crate::model::{End, Executable, Judgement, Rules, Topic, Verdict};
use crate::sandbox::{Cancel, Sandbox};
use anyhow::{Result, bail, ensure};
use camino::Utf8PathBuf;
use std::fmt;
use std::io::{self, Read};

const LARGEST_BYTES: u64 = 64 << 20;

/// The exit code of a jury that was not given the role that it is asked to play.
const NO_SUCH_ROLE: i32 = 4;

pub struct Jury<'a> {
    pub executable: &'a Executable,
    pub rules: &'a Rules,
}

pub struct Reply {
    /// Holds what the jury printed, until it is asked again.
    pub output: Utf8PathBuf,
    /// A `JE`, if it failed.
    pub fault: Option<Judgement>,
}

/// With the jury's own advice on adding it.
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

impl Jury<'_> {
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

    pub fn ask(&self, sandbox: &mut Sandbox, arguments: &[&str]) -> Result<Reply> {
        let job = sandbox.job(
            "jury",
            self.executable.with(arguments.iter().copied()),
            self.rules.jury_limits(),
        );
        let fault = match sandbox.run(&job)?.end {
            End::Exited(0) => None,
            End::Exited(NO_SUCH_ROLE) => {
                bail!(MissingRole(
                    String::from_utf8_lossy(&files::head(&job.printed.stderr)?).into()
                ))
            }
            end => Some(with_stderr(
                Judgement::new(Verdict::JudgeError, format!("the jury {}", end)),
                &job,
            )?),
        };
        Ok(Reply { output: job.printed.stdout, fault })
    }
}
