//! Referees, which are checkers and interactors, in testlib's protocol and in Kattis's.

use super::evidence::with_stderr;
use crate::model::{End, Judgement, Protocol, Referee, Rules, Run, Topic, Verdict};
use crate::sandbox::{Job, Sandbox};
use crate::{files, text};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

impl Referee {
    /// `files` are the input, the solver's output and the answer.
    pub(super) fn check(
        &self,
        sandbox: &mut Sandbox,
        files: [&Utf8Path; 3],
        rules: &Rules,
    ) -> Result<Judgement> {
        let job = Job { stdin: Some(files[1].into()), ..self.job(sandbox, files, rules)? };
        let run = sandbox.run(&job)?;
        self.ruling("checker", &run, &job, sandbox)
    }

    pub(super) fn job(
        &self,
        sandbox: &Sandbox,
        [input, output, answer]: [&Utf8Path; 3],
        rules: &Rules,
    ) -> Result<Job> {
        let arguments = match self.protocol {
            Protocol::Testlib => [input, output, answer].map(Utf8Path::to_string).into(),
            Protocol::Kattis => {
                let feedback = feedback_folder(sandbox);
                _ = fs_err::remove_dir_all(&feedback);
                fs_err::create_dir(&feedback)?;
                let files = [input, answer, &feedback.join("")].map(Utf8Path::to_string);
                [&files[..], &rules.flags.0].concat()
            }
        };
        let job = sandbox.job("referee", self.executable.with(arguments), rules.jury_limits());
        Ok(Job { folder: self.folder.clone(), ..job })
    }

    pub(super) fn ruling(
        &self,
        role: &str,
        run: &Run,
        job: &Job,
        sandbox: &Sandbox,
    ) -> Result<Judgement> {
        if run.end == End::Exited(self.protocol.accept_code()) {
            return Ok(Judgement::accepted());
        }
        let file = match self.protocol {
            Protocol::Testlib => job.printed.stderr.clone(),
            Protocol::Kattis => feedback_folder(sandbox).join("judgemessage.txt"),
        };
        let message = text::excerpt(files::head(&file).unwrap_or_default().trim_ascii(), 8);
        match run.end {
            End::Exited(code) if self.protocol.rejects(code) && !is_script_failure(&message) => {
                let reason = format!(
                    "the {role} rejects it{}{message}",
                    if message.is_empty() { "" } else { ": " }
                );
                Ok(Judgement::new(Verdict::WrongAnswer, "").quote(Topic::Reason, reason, &file))
            }
            _ => {
                let fault = Judgement::new(Verdict::JudgeError, format!("the {role} {}", run.end));
                let hint = if self.protocol == Protocol::Kattis { message } else { String::new() };
                with_stderr(fault.quote(Topic::Hint, hint, &file), &job.printed)
            }
        }
    }
}

/// Python exits 1 when it crashes and 2 when it finds no script, which testlib reads as "wrong".
fn is_script_failure(message: &str) -> bool {
    [
        "Traceback (most recent call last)",
        "SyntaxError: ",
        "IndentationError: ",
        "can't open file",
        "node:internal/",
        "sh: 0: ",
    ]
    .iter()
    .any(|sign| message.contains(sign))
}

fn feedback_folder(sandbox: &Sandbox) -> Utf8PathBuf {
    sandbox.scratch.join("feedback")
}
