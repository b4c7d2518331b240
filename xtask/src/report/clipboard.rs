//! The clipboard, through the system's own programs: on X11 its text lives only as long as they do.

use crate::platform::CLIPBOARDS;
use anyhow::{Result, bail};
use std::io::{self, ErrorKind, Write};
use std::process::{Command, Stdio};

pub fn copy(text: &str) -> Result<()> {
    let mut reasons = Vec::new();
    for command in CLIPBOARDS {
        match feed(command, text) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => {
                reasons.push(format!("{} failed ({error}); is there a display?", command[0]))
            }
        }
    }
    let names = Vec::from_iter(CLIPBOARDS.iter().map(|command| command[0])).join(", ");
    bail!(
        "cannot copy: {} Use -o FILE instead.",
        reasons.pop().unwrap_or(format!("none of {names} is installed."))
    )
}

fn feed(command: &[&str], text: &str) -> io::Result<()> {
    let bytes = match command[0] {
        // It reads anything else in the console's code page.
        "clip.exe" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    // It may stay behind, and must then hold none of our streams.
    let mut program = Command::new(command[0]);
    let mut child = program
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let written = child.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(&bytes));
    match child.wait()? {
        status if status.success() => written,
        status => Err(io::Error::other(status.to_string())),
    }
}
