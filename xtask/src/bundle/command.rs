//! `cargo xtask bundle`: one file to submit, which is checked before it is handed over.

use super::check::{BundleResult, bundle};
use super::file;
use super::report;
use crate::context::Context;
use crate::ui::clipboard::{self, Delivery};
use crate::ui::outcome::Exit;
use crate::ui::terminal;
use crate::workspace::{Problem, Workspace, judge_named};
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};

/// Make one file to submit, and prove that it is the same program as its crate
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bundle join-k -o submit.rs
  cargo xtask bundle --copy --judge atcoder")]
pub struct Args {
    /// The problem [default: the one whose folder this is]
    problem: Option<String>,
    /// Write to FILE, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<Utf8PathBuf>,
    /// Put it on the clipboard
    #[arg(long, conflicts_with = "output")]
    copy: bool,
    /// A profile in judges.toml [default: by the problem's URL, or else codeforces]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Hand it over even if it fails a case or a limit, or differs from its crate
    #[arg(long)]
    force: bool,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let mut problem = workspace.problem_or_here(args.problem.as_deref(), context)?;
    if let Some(name) = &args.judge {
        problem.set_judge(judge_named(workspace.judge_profiles()?, name)?);
    }
    if let Some(path) = &args.output {
        file::ensure_holds_no_other_work(path)?;
    }
    let exit = hand_over(workspace, &problem, &args, context);
    if !matches!(exit, Ok(Exit::Success)) {
        match &args.output {
            Some(path) if path.exists() => report::print_outdated(path.as_str()),
            None if args.copy => report::print_outdated("whatever is on the clipboard"),
            _ => {}
        }
    }
    exit
}

fn hand_over(
    workspace: &Workspace,
    problem: &Problem,
    args: &Args,
    context: &Context,
) -> Result<Exit> {
    let kept_copy = workspace.target.join(format!("clipboard/{}.rs", problem.name));
    if args.copy {
        // A file from an earlier copy would pass for this one.
        report::print_if_moved(file::remove_bundle(&kept_copy)?);
    }
    let bundle = match bundle(workspace, problem, context)? {
        BundleResult::Bundled(bundle) => bundle,
        BundleResult::NotCompiled(error) => {
            report::print_not_compiled(&error);
            return Ok(Exit::SolutionFailed);
        }
    };
    if !bundle.faults.is_empty() && !args.force {
        report::print_refusal(problem.subject(), &bundle);
        return Ok(Exit::SolutionFailed);
    }

    match &args.output {
        Some(path) => report::print_if_moved(file::write_bundle(path, &bundle.source)?),
        None if args.copy => copy_or_keep(workspace, &bundle.source, &kept_copy)?,
        None => terminal::print_result(bundle.source.strip_suffix('\n').unwrap_or(&bundle.source))?,
    }
    report::print_summary(problem.subject(), &bundle);
    Ok(Exit::Success)
}

/// Puts a bundle on the clipboard. Unless that is known to have worked, the bundle is kept in a file.
fn copy_or_keep(workspace: &Workspace, source: &str, path: &Utf8Path) -> Result<()> {
    let delivery = clipboard::copy(source);
    if matches!(delivery, Ok(Delivery::Confirmed)) {
        return Ok(());
    }

    fs_err::create_dir_all(path.with_file_name(""))?;
    file::write_bundle(path, source)?;
    let kept_file = workspace.display_path(path);
    if let Err(cause) = delivery {
        bail!(
            "cannot copy: {cause:#} The bundle is kept in {kept_file}. Use -o FILE to choose a file."
        );
    }
    clipboard::print_unconfirmed(&kept_file);
    Ok(())
}
