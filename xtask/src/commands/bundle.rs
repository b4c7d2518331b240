//! `cargo xtask bundle`: one file to submit, compiled and judged before it is handed over.

use super::Outcome;
use crate::bundle::{self, Keep, MARKER, Refusal};
use crate::files::{self, Existing};
use crate::terminal::{self, note};
use crate::text::{escape_line, plural};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;

/// Make one file to submit, and check it
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask bundle join-k -o submit.rs")]
pub struct Args {
    problem: String,
    /// Write to FILE, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<Utf8PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    if let Some(path) = args.output.as_ref().filter(|path| path.exists()) {
        let is_bundle = |old: String| old.is_empty() || old.lines().any(|line| line == MARKER);
        ensure!(
            path.is_file() && fs_err::read_to_string(path).is_ok_and(is_bundle),
            "{path} exists and is no bundle, so it is left alone"
        );
    }
    let bundle = match bundle::bundle(workspace, &problem)? {
        Ok(bundle) => bundle,
        Err(refusal) => {
            note(format!("{}\nNothing was written.", describe(refusal)));
            return Ok(Outcome::Failure);
        }
    };
    match &args.output {
        Some(path) => files::write(path, bundle.source.as_bytes(), Existing::Replace)?,
        None => terminal::say(bundle.source.trim_end())?,
    }

    if bundle.keep == Keep::Everything {
        note("The libraries are kept whole: the bundle did not work with parts of them left out.");
    }
    let checked = match bundle.cases {
        0 => "only compiled, since there are no cases to judge it on".into(),
        cases => format!("compiled, and AC on {}", plural(cases, "case")),
    };
    let (size, editions) = (size(bundle.source.len()), bundle.editions.join(" or "));
    note(format!("Bundled {}: {size}, for edition {editions}; {checked}.", problem.name));
    Ok(Outcome::Success)
}

fn describe(refusal: Refusal) -> String {
    match refusal {
        Refusal::TooLarge { bytes } => {
            format!("The bundle is {}, and judges take at most 64 KiB.", size(bytes))
        }
        Refusal::NotCompiled { message } => {
            format!("CE: the bundle does not compile\n{}", message.trim_end())
        }
        Refusal::Failed { case, judgement } => {
            let reasons = terminal::reasons(&judgement);
            format!(
                "{}: the bundle fails {}{}",
                judgement.verdict,
                escape_line(case),
                console::strip_ansi_codes(&reasons)
            )
        }
    }
}

fn size(bytes: usize) -> String {
    format!("{bytes} bytes ({:.1} KiB)", bytes as f64 / 1024.0)
}
