//! The last lines of a dialogue.

use crate::text;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solver,
    Judge,
}

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Transcript>>);

impl Log {
    pub fn lock(&self) -> MutexGuard<'_, Transcript> {
        self.0.lock().expect("recording does not panic")
    }
}

#[derive(Default)]
pub struct Transcript {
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
            if !self.line_is_open || self.lines.back().is_some_and(|line| line.0 != side) {
                self.lines.push_back((side, Vec::new()));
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

    pub fn render(&self) -> String {
        let earlier =
            (self.dropped > 0).then(|| format!("({})", text::plural(self.dropped, "earlier line")));
        let line = |(side, line): &(Side, Vec<u8>)| {
            let speaker = if *side == Side::Solver { "solver" } else { "judge " };
            format!("{speaker} | {}", text::excerpt(line, 1))
        };
        earlier.into_iter().chain(self.lines.iter().map(line)).collect::<Vec<_>>().join("\n")
            + if self.line_is_open { " (no line break)" } else { "" }
    }
}
