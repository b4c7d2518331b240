//! A `watch --format json` that runs beside the benchmark, and tells it when a bundle is written.

use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;
use serde::Deserialize;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// watch tells of a bundle that fails only on stderr, and then waits for the next save. After this
/// long a silence, we take it that no bundle will come.
const MAX_SILENCE: Duration = Duration::from_secs(120);

/// Dropping this ends the process.
pub struct RunningWatch {
    process: Child,
    lines: Receiver<String>,
}

/// What matters here of a line of watch's output.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum WatchLine {
    Bundle {
        path: Utf8PathBuf,
    },
    #[serde(other)]
    Other,
}

impl RunningWatch {
    /// Starts `command`. It keeps our stderr, so that the user sees why it fails if it does.
    pub fn start(mut command: Command) -> Result<Self> {
        // Any free port will do. The usual ones are for the user's own watch.
        command.env("XTASK_PORT", "0").stdout(Stdio::piped());
        let mut process = command.spawn().context("cannot start watch")?;

        let stdout = BufReader::new(process.stdout.take().expect("its stdout was piped"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in stdout.lines().map_while(Result::ok) {
                _ = sender.send(line);
            }
        });
        Ok(Self { process, lines })
    }

    /// Waits until watch has written a bundle that holds `stamp`. One for an earlier save does not.
    pub fn wait_for_bundle_with(&self, stamp: &str) -> Result<()> {
        let mut last_line = String::new();
        while let Ok(line) = self.lines.recv_timeout(MAX_SILENCE) {
            if let WatchLine::Bundle { path } = serde_json::from_str(&line)?
                && fs_err::read_to_string(path).is_ok_and(|bundle| bundle.contains(stamp))
            {
                return Ok(());
            }
            last_line = line;
        }
        bail!("watch wrote no bundle; its last line was {last_line:?}")
    }
}

impl Drop for RunningWatch {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
