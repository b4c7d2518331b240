//! What both sides of a dialogue said: all of it in a file, and the last lines to show.

use crate::text;
use camino::Utf8Path;
use fs_err::File;
use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard};

const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

/// The file takes no more than this from either side.
const MOST_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solver,
    Judge,
}

impl Side {
    fn label(self) -> &'static str {
        ["solver | ", "judge  | "][self as usize]
    }
}

#[derive(Clone)]
pub struct Log(Arc<Mutex<Transcript>>);

impl Log {
    pub fn new(path: &Utf8Path) -> io::Result<Self> {
        crate::files::remove_if_present(path)?;
        let (file, lines) = (BufWriter::new(File::create(path)?), VecDeque::new());
        Ok(Self(Arc::new(Mutex::new(Transcript {
            file,
            lines,
            line_is_open: false,
            dropped: 0,
            bytes: [0; 2],
        }))))
    }

    pub fn lock(&self) -> MutexGuard<'_, Transcript> {
        self.0.lock().expect("recording does not panic")
    }
}

pub struct Transcript {
    file: BufWriter<File>,
    lines: VecDeque<(Side, Vec<u8>)>,
    line_is_open: bool,
    dropped: usize,
    /// How much each side has said.
    pub bytes: [u64; 2],
}

impl Transcript {
    pub fn record(&mut self, side: Side, bytes: &[u8]) {
        self.bytes[side as usize] += bytes.len() as u64;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let mut start = ["", ""];
            if !self.line_is_open || self.lines.back().is_some_and(|line| line.0 != side) {
                self.lines.push_back((side, Vec::new()));
                start = [if self.line_is_open { "\n" } else { "" }, side.label()];
            }
            if self.bytes[side as usize] <= MOST_BYTES {
                _ = self.file.write_all(&[start.concat().as_bytes(), piece].concat());
            }
            if let Some((_, line)) = self.lines.back_mut() {
                line.extend(piece.iter().take(LONGEST_LINE - line.len()));
            }
            self.line_is_open = !piece.ends_with(b"\n");
            if self.lines.len() > MOST_LINES {
                self.lines.pop_front();
                self.dropped += 1;
            }
        }
    }

    pub fn finish(&mut self) -> String {
        _ = self.file.flush();
        let earlier = (self.dropped > 0)
            .then(|| format!("... {}", text::plural(self.dropped, "earlier line")));
        let line =
            |(side, line): &(Side, Vec<u8>)| format!("{}{}", side.label(), text::excerpt(line, 1));
        earlier.into_iter().chain(self.lines.iter().map(line)).collect::<Vec<_>>().join("\n")
            + if self.line_is_open { " (no line break)" } else { "" }
    }
}
