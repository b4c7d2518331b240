//! Puts text on the clipboard, through the system's own programs or through the terminal.
//!
//! A library would not do: on X11 the text lives only as long as the process that offers it, and ours
//! is about to end.
//!
//! A terminal takes the text in an escape sequence, OSC 52, which also crosses ssh. But it gives no
//! reply, and some terminals ignore the sequence. So that way must never be reported as a success.

use super::bar::with_bar_hidden;
use super::terminal::print_remark;
use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use sandbox::platform::{CLIPBOARDS, Clipboard, ClipboardEncoding};
use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{Command, Stdio};

/// This fills tmux's own buffer, and `-w` passes that on to the terminal around it.
const TMUX: Clipboard = Clipboard {
    program: "tmux",
    arguments: &["load-buffer", "-w", "-"],
    encoding: ClipboardEncoding::Utf8,
};

/// How a text was handed to the clipboard.
#[derive(Debug, PartialEq)]
pub enum Delivery {
    /// A clipboard program has taken it.
    Confirmed,
    /// It was sent to the terminal, which may have ignored it.
    Unconfirmed,
}

/// Copies a text. It is an error if there is neither a clipboard program that works nor a terminal.
pub fn copy(text: &str) -> Result<Delivery> {
    // Over ssh, a program may fill the clipboard of the wrong machine, so its success proves nothing.
    // It is still tried, because with a forwarded display it reaches the right one.
    let is_over_ssh = env::var_os("SSH_CONNECTION").is_some() || env::var_os("SSH_TTY").is_some();
    let by_program = copy_by_program(text);
    if by_program.is_err() || is_over_ssh {
        log::debug!("trying the terminal; a clipboard program gave {by_program:?}");
        // By default tmux ignores the sequence from a program, and sends its own when it is asked.
        if env::var_os("TMUX").is_some() && feed(&TMUX, text).is_ok() {
            return Ok(Delivery::Unconfirmed);
        }
        if let Some(mut terminal) = find_terminal() {
            with_bar_hidden(|| send_osc_52(&mut terminal, text))?;
            return Ok(Delivery::Unconfirmed);
        }
    }
    by_program?;
    Ok(Delivery::Confirmed)
}

/// Says where to find a text whose delivery is [`Delivery::Unconfirmed`].
pub fn print_unconfirmed(kept_file: &str) {
    print_remark(format!(
        "It was sent to the terminal's clipboard, which cannot confirm that. \
         If it does not paste, it is also in {kept_file}."
    ));
}

/// Whichever of our output streams is a terminal that reads escape sequences.
fn find_terminal() -> Option<Box<dyn Write>> {
    if env::var_os("TERM").is_some_and(|kind| kind == "dumb") {
        None
    } else if io::stderr().is_terminal() {
        Some(Box::new(io::stderr()))
    } else if io::stdout().is_terminal() {
        Some(Box::new(io::stdout()))
    } else {
        None
    }
}

fn send_osc_52(terminal: &mut impl Write, text: &str) -> io::Result<()> {
    // The `c` chooses the clipboard, and not X11's primary selection.
    let sequence = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    terminal.write_all(sequence.as_bytes())?;
    terminal.flush()
}

/// Tries each clipboard program in turn, until one takes the text.
fn copy_by_program(text: &str) -> Result<()> {
    let mut last_failure = None;
    for clipboard in CLIPBOARDS {
        match feed(clipboard, text) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => last_failure = Some(format!("{} failed ({error})", clipboard.program)),
        }
    }
    if let Some(failure) = last_failure {
        bail!("{failure}; is there a display?");
    }
    let names: Vec<&str> = CLIPBOARDS.iter().map(|clipboard| clipboard.program).collect();
    bail!("none of {} is installed.", names.join(", "))
}

fn feed(clipboard: &Clipboard, text: &str) -> io::Result<()> {
    let bytes = match clipboard.encoding {
        ClipboardEncoding::Utf8 => text.as_bytes().to_vec(),
        ClipboardEncoding::Utf16 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    };
    let mut command = Command::new(clipboard.program);
    // pbcopy takes the text to be in the encoding of its locale.
    command.env("LC_ALL", "en_US.UTF-8");
    // It may stay behind to offer the text, and must then hold none of our streams.
    command
        .args(clipboard.arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    log::debug!("running {command:?}");
    let mut child = command.spawn()?;

    // If it fails, its exit code says more than the broken pipe does.
    let written = child.stdin.take().expect("its stdin was piped").write_all(&bytes);
    let status = child.wait()?;
    if !status.success() {
        return Err(io::Error::other(status.to_string()));
    }
    written
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_terminal_gets_the_text_in_base64_so_that_no_control_in_it_ends_the_sequence() {
        let mut terminal = Vec::new();
        super::send_osc_52(&mut terminal, "é\x07\n").unwrap();
        assert_eq!(terminal, b"\x1b]52;c;w6kHCg==\x07");
    }
}
