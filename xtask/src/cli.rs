//! The list of commands. Each has its arguments, its work and its words in a folder or a file of its own.
//!
//! The flags and the exit codes are a released interface, so none may be renamed or removed.

use crate::bench;
use crate::bundle;
use crate::context::Context;
use crate::explain;
use crate::list;
use crate::run;
use crate::scaffold::{add, init, new};
use crate::stress;
use crate::ui::bar::clear_bar;
use crate::ui::outcome::Exit;
use crate::ui::{progress, terminal};
use crate::verify;
use crate::watch;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Parser;
use sandbox::{Cancel, Launcher};
use std::io::{self, IsTerminal};
use std::thread;

/// The workspace's local judge. Exits 0 when all is well, 1 when a solution failed, and 2 on a
/// usage or set-up error.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, after_help = "Example: cargo xtask verify join-k")]
enum AnyCommand {
    #[command(flatten)]
    InWorkspace(Command),
    Init(init::command::Args),
    Bench(bench::Args),
}

/// The commands that need a workspace.
#[derive(clap::Subcommand)]
enum Command {
    Verify(verify::command::Args),
    List(list::Args),
    Watch(watch::command::Args),
    Run(run::Args),
    New(new::command::Args),
    Add(add::command::Args),
    Bundle(bundle::command::Args),
    Stress(stress::command::Args),
    Explain(explain::Args),
}

/// Reads the process's arguments, and runs their command.
pub fn main() -> Result<Exit> {
    match AnyCommand::parse() {
        AnyCommand::InWorkspace(command) => run_in_workspace(command),
        AnyCommand::Init(args) => init::command::main(args),
        AnyCommand::Bench(args) => bench::main(args),
    }
}

fn run_in_workspace(command: Command) -> Result<Exit> {
    let workspace = &Workspace::around(".".into()).inspect_err(|_| {
        if verify::has_files_to_submit_here() {
            terminal::print_remark("warning: the files in target/submit and target/unchecked may be outdated, and cannot be checked until this is mended:");
        }
    })?;
    let context = &Context {
        launcher: Launcher::new(std::env::current_exe()?),
        // Nobody cancels a whole command. Ctrl-C ends the process, and the launchers clean up.
        cancel: Cancel::default(),
        inherit_stderr: io::stderr().is_terminal(),
        on_progress: &progress::show,
        is_silent: false,
    };
    // Watch looks after its own files. `add` and `stress` may make one stale themselves.
    let is_watch = matches!(command, Command::Watch(_));
    let may_add_a_case = matches!(command, Command::Add(_) | Command::Stress(_));
    let exit = thread::scope(|scope| {
        if !is_watch {
            scope.spawn(|| withdraw_stale_files(workspace));
        }
        dispatch(command, workspace, context)
    });
    clear_bar();
    if may_add_a_case {
        withdraw_stale_files(workspace);
    }
    exit
}

/// A file that watch has left behind must not be pasted after its solver has changed.
fn withdraw_stale_files(workspace: &Workspace) {
    match verify::withdraw_stale_files(workspace, &[]) {
        Ok(moved) => {
            for file in &moved {
                terminal::print_remark(bundle::describe_move(file));
            }
        }
        Err(error) => terminal::print_remark(format!(
            "warning: a file to submit may be out of date: {error:#}"
        )),
    }
}

fn dispatch(command: Command, workspace: &Workspace, context: &Context) -> Result<Exit> {
    match command {
        Command::Verify(args) => verify::command::main(workspace, args, context),
        Command::List(args) => list::main(workspace, args, context),
        Command::Watch(args) => watch::command::main(workspace, args, context),
        Command::Run(args) => run::main(workspace, args, context),
        Command::New(args) => new::command::main(workspace, args, context),
        Command::Add(args) => add::command::main(workspace, args, context),
        Command::Bundle(args) => bundle::command::main(workspace, args, context),
        Command::Stress(args) => stress::command::main(workspace, args, context),
        Command::Explain(args) => explain::main(workspace, args, context),
    }
}
