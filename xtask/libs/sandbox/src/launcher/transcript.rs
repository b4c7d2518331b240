//! Records what both sides of an interaction say: in a file, and the last lines in memory.
//!
//! Both records are bounded, because a broken program may talk for ever.

use crate::{Side, TranscriptLine, TranscriptTail};
use camino::Utf8Path;
use fs_err::File;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard};

const MAX_TAIL_LINES: usize = 20;
const MAX_LINE_BYTES: usize = 160;

/// The file takes no more than this from either side.
const MAX_FILE_BYTES: u64 = 8 << 20;

/// The record of one interaction. Clones share it, so that each side's relay can write.
#[derive(Clone)]
pub struct Transcript(Arc<Mutex<State>>);

struct State {
    file: BufWriter<File>,
    tail: TranscriptTail,
    solver_bytes: u64,
    interactor_bytes: u64,
}

impl Transcript {
    pub fn create(path: &Utf8Path) -> io::Result<Self> {
        files::remove_if_present(path)?;
        let state = State {
            file: BufWriter::new(File::create(path)?),
            tail: TranscriptTail::default(),
            solver_bytes: 0,
            interactor_bytes: 0,
        };
        Ok(Self(Arc::new(Mutex::new(state))))
    }

    /// Adds what a side has said. It may be several lines, or a part of one.
    pub fn record(&self, side: Side, bytes: &[u8]) {
        let mut state = self.lock();
        *state.bytes_said(side) += bytes.len() as u64;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            state.record_piece(side, piece);
        }
    }

    pub fn bytes_said(&self, side: Side) -> u64 {
        *self.lock().bytes_said(side)
    }

    pub fn finish(self) -> TranscriptTail {
        let mut state = self.lock();
        _ = state.file.flush();
        TranscriptTail { has_solver_spoken: state.solver_bytes > 0, ..state.tail.clone() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("recording does not panic")
    }
}

impl State {
    fn bytes_said(&mut self, side: Side) -> &mut u64 {
        match side {
            Side::Solver => &mut self.solver_bytes,
            Side::Interactor => &mut self.interactor_bytes,
        }
    }

    /// Adds a piece of one line, which has a line break at its end or none.
    ///
    /// Write errors are passed over: the launcher reports a full disk once the run has ended.
    fn record_piece(&mut self, side: Side, piece: &[u8]) {
        let file_has_room = *self.bytes_said(side) <= MAX_FILE_BYTES;
        let continues_line = self.tail.last_line_is_open
            && self.tail.lines.last().is_some_and(|line| line.side == side);
        if !continues_line {
            if file_has_room {
                // The other side may have been interrupted in the middle of its line.
                let line_break = if self.tail.last_line_is_open { "\n" } else { "" };
                _ = write!(self.file, "{line_break}{}", side.label());
            }
            self.start_line(side);
        }
        if file_has_room {
            _ = self.file.write_all(piece);
        }

        let without_break = piece.strip_suffix(b"\r\n").or(piece.strip_suffix(b"\n"));
        let text = without_break.unwrap_or(piece);
        let line = self.tail.lines.last_mut().expect("a line was started");
        let room = MAX_LINE_BYTES - line.bytes.len();
        line.bytes.extend_from_slice(&text[..text.len().min(room)]);
        line.is_cut |= text.len() > room;
        self.tail.last_line_is_open = !piece.ends_with(b"\n");
    }

    fn start_line(&mut self, side: Side) {
        if self.tail.lines.len() == MAX_TAIL_LINES {
            self.tail.lines.remove(0);
            self.tail.earlier_lines += 1;
        }
        self.tail.lines.push(TranscriptLine { side, bytes: Vec::new(), is_cut: false });
    }
}

#[cfg(test)]
mod tests {
    use super::{Side, Transcript};
    use camino::Utf8Path;

    #[test]
    fn pieces_join_into_lines_and_only_the_last_lines_stay_in_memory() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap().join("transcript");
        let transcript = Transcript::create(&path).unwrap();
        transcript.record(Side::Interactor, "4\n".repeat(30).as_bytes());
        transcript.record(Side::Solver, b"? ");
        transcript.record(Side::Solver, b"8");
        transcript.record(Side::Interactor, &[b'x'; 200]);

        let tail = transcript.finish();
        assert_eq!((tail.earlier_lines, tail.lines.len()), (12, 20));
        assert_eq!(tail.lines[18].bytes, b"? 8");
        assert!(!tail.lines[18].is_cut && tail.lines[19].is_cut && tail.last_line_is_open);
        let file = std::fs::read_to_string(path).unwrap();
        assert!(file.ends_with(&format!("judge  | 4\nsolver | ? 8\njudge  | {}", "x".repeat(200))));
    }
}
