//! Runs one of the user's own programs on the terminal, while the board is off it.
//!
//! It keeps the terminal's input, because an editor needs that, and a program that submits may ask
//! before it does.

use anyhow::{Context, Result};
use camino::Utf8Path;
use sandbox::Executable;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

/// This much of the end of a program's output is kept for the board.
const MAX_KEPT_BYTES: usize = 64 << 10;

/// A program may leave a browser behind that holds its output open, so we wait only this long for more.
const LAST_OUTPUT_TIMEOUT: Duration = Duration::from_millis(300);

pub fn run(executable: &Executable, folder: &Utf8Path) -> Result<ExitStatus> {
    command(executable, folder)?.status().with_context(|| cannot_run(executable))
}

/// Runs a program, and also returns what it has printed on both of its streams.
pub fn run_and_keep_output(
    executable: &Executable,
    folder: &Utf8Path,
) -> Result<(ExitStatus, Vec<u8>)> {
    let (reader, writer) = io::pipe()?;
    // The command holds our end of the pipe, and must be gone before the pipe can end.
    let spawned = command(executable, folder)?.stdout(writer.try_clone()?).stderr(writer).spawn();
    let mut child = spawned.with_context(|| cannot_run(executable))?;

    let kept = Arc::new(Mutex::new(Some(Vec::new())));
    let (is_reading, has_ended) = mpsc::channel::<()>();
    thread::spawn({
        let kept = Arc::clone(&kept);
        move || {
            pass_on(reader, &kept);
            drop(is_reading);
        }
    });
    let status = child.wait()?;
    _ = has_ended.recv_timeout(LAST_OUTPUT_TIMEOUT);
    let output = kept.lock().expect("keeping does not panic").take();
    Ok((status, output.unwrap_or_default()))
}

/// Shows and keeps what arrives. Once `kept` has been taken, the board is back, and the rest is dropped.
fn pass_on(mut reader: impl Read, kept: &Mutex<Option<Vec<u8>>>) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        if let Some(kept) = &mut *kept.lock().expect("keeping does not panic") {
            _ = io::stdout().write_all(&buffer[..length]);
            _ = io::stdout().flush();
            kept.extend(&buffer[..length]);
            kept.drain(..kept.len().saturating_sub(MAX_KEPT_BYTES));
        }
    }
}

fn command(executable: &Executable, folder: &Utf8Path) -> Result<Command> {
    // On Windows, `code` is `code.cmd`, which `Command` does not look for by itself.
    let program = which::which_in(&executable.program, std::env::var_os("PATH"), folder);
    let mut command = Command::new(program.with_context(|| cannot_run(executable))?);
    command.args(&executable.arguments).current_dir(folder);
    log::debug!("running {command:?}");
    Ok(command)
}

fn cannot_run(executable: &Executable) -> String {
    format!("cannot run `{}`", executable.program)
}
