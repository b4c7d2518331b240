//! A few lines of a file that may be huge.
//!
//! Whether something was left out is recorded here, when it is left out. It cannot be told from the
//! text afterwards, because a grid may well contain `...`.

use camino::{Utf8Path, Utf8PathBuf};
use std::io;

/// How much of a file is read for an excerpt.
const READ_BYTES: u64 = 4096;

const MAX_START_LINES: usize = 8;
const MAX_STDERR_LINES: usize = 16;

/// How many lines are shown to a reader who has asked to see a stream.
const MAX_LONG_LINES: usize = 100;

const MAX_LINE_CHARS: usize = 160;

/// How far [`Excerpt::line_around`] reaches to each side of its place.
const REACH_BYTES: u64 = 40;

/// Some lines of a file, which follow each other there.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub lines: Vec<Snippet>,
    pub has_earlier_lines: bool,
    pub has_later_lines: bool,
    /// Where the rest is. This is `None` if nothing was left out, or if there is no file.
    pub source: Option<Source>,
}

/// One line or a part of one, without its line break.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    pub is_cut_before: bool,
    pub is_cut_after: bool,
}

/// A token of a [`Snippet`].
#[derive(Clone, Debug)]
pub struct TokenInLine {
    /// The index of its first byte there.
    pub start: usize,
    pub token: Vec<u8>,
}

/// The file that holds what some evidence leaves out.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The file may be gone after the sandbox's next run, so the user must not be sent there.
    /// `offset` is the place of interest. [`EvidenceFolder`](super::EvidenceFolder) turns this
    /// into one of the other two.
    Temporary { path: Utf8PathBuf, offset: u64 },
    /// A lasting file that has all of it.
    Whole(Utf8PathBuf),
    /// A lasting file that has the part around the place of interest.
    Part(Utf8PathBuf),
}

impl Snippet {
    /// The first `max_chars` characters of a line.
    pub fn start_of(line: &[u8], max_chars: usize) -> Self {
        // Every byte of UTF-8 starts a character, but for those of the form 10xxxxxx. Other bytes
        // may have that form without end, so the length in bytes is bounded too.
        let mut starts = (0..line.len()).filter(|&index| line[index] >> 6 != 0b10);
        let end = starts.nth(max_chars).unwrap_or(line.len()).min(4 * max_chars);
        Self { bytes: line[..end].to_vec(), is_cut_before: false, is_cut_after: end < line.len() }
    }

    /// At most `max_chars` characters of a line, among which is the byte at `offset`.
    pub(crate) fn around(line: &[u8], offset: usize, max_chars: usize) -> Self {
        let start = Self::start_of(line, max_chars);
        if offset < start.bytes.len() || !start.is_cut_after {
            return start;
        }
        let mut first = offset.saturating_sub(max_chars / 2);
        while first < offset && line[first] >> 6 == 0b10 {
            first += 1;
        }
        Self { is_cut_before: first > 0, ..Self::start_of(&line[first..], max_chars) }
    }

    /// As much of a file's line as is near `offset`, and the index of that place in it.
    fn line_around(path: &Utf8Path, offset: u64) -> io::Result<(Self, usize)> {
        // One byte more than is shown on each side tells whether the line goes on there.
        let start = offset.saturating_sub(REACH_BYTES + 1);
        let before = files::read_range(path, start, offset - start)?;
        let after = files::read_range(path, offset, REACH_BYTES + 1)?;
        let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let after = after.split(|&byte| byte == b'\n').next().unwrap_or_default();

        let reach = REACH_BYTES as usize;
        let shown_before = &before[before.len().saturating_sub(reach)..];
        let shown_after = &after[..after.len().min(reach)];
        let line = Self {
            bytes: [shown_before, shown_after].concat(),
            is_cut_before: before.len() > reach,
            is_cut_after: after.len() > reach,
        };
        Ok((line, shown_before.len()))
    }

    /// The token at or just before `offset`, as [`Excerpt::line_around`] shows it.
    pub(crate) fn token_at(path: &Utf8Path, offset: u64) -> io::Result<Option<TokenInLine>> {
        let (Self { bytes, .. }, place) = Self::line_around(path, offset)?;
        let start = bytes[..place].iter().rposition(u8::is_ascii_whitespace).map_or(0, |at| at + 1);
        let token = bytes[start..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        Ok((!token.is_empty()).then(|| TokenInLine { start, token: token.to_vec() }))
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut_before || self.is_cut_after
    }
}

impl Excerpt {
    /// The first `max_lines` lines of a text.
    pub fn start_of(text: &[u8], max_lines: usize) -> Self {
        let mut lines = split_lines(text);
        let shown = lines.by_ref().take(max_lines);
        Self {
            lines: shown.map(|line| Snippet::start_of(line, MAX_LINE_CHARS)).collect(),
            has_earlier_lines: false,
            has_later_lines: lines.next().is_some(),
            source: None,
        }
    }

    /// The first lines of a file. Returns `None` if there is nothing to see in it.
    pub fn start_of_file(path: &Utf8Path) -> io::Result<Option<Self>> {
        Self::first_lines(path, MAX_START_LINES)
    }

    pub(crate) fn long_start_of_file(path: &Utf8Path) -> io::Result<Option<Self>> {
        Self::first_lines(path, MAX_LONG_LINES)
    }

    fn first_lines(path: &Utf8Path, max_lines: usize) -> io::Result<Option<Self>> {
        let bytes = files::read_start(path, READ_BYTES)?;
        let is_all = fs_err::metadata(path)?.len() <= READ_BYTES;
        if is_all && bytes.trim_ascii().is_empty() {
            return Ok(None);
        }
        let mut excerpt = Self::start_of(&bytes, max_lines);
        // The bytes that were not read are left out too, so some mark must say so. Where one long
        // line has filled the buffer, that line is marked already.
        if !is_all && !excerpt.is_cut() {
            excerpt.has_later_lines = true;
        }
        Ok(Some(excerpt.with_source(path, 0)))
    }

    /// The last lines of a program's stderr, which is where a panic stands. Returns `None` if there
    /// is nothing to see in it.
    pub fn end_of_stderr(path: &Utf8Path) -> io::Result<Option<Self>> {
        Self::last_lines(path, MAX_STDERR_LINES)
    }

    pub(crate) fn long_end_of_stderr(path: &Utf8Path) -> io::Result<Option<Self>> {
        Self::last_lines(path, MAX_LONG_LINES)
    }

    fn last_lines(path: &Utf8Path, max_lines: usize) -> io::Result<Option<Self>> {
        let size = fs_err::metadata(path)?.len();
        let start = size.saturating_sub(READ_BYTES);
        let bytes = files::read_range(path, start, READ_BYTES)?;

        // The advice to set this variable is of no use, as the judge sets it by itself.
        let is_worth_showing =
            |line: &&[u8]| !line.is_empty() && !line.starts_with(b"note: run with `RUST_BACKTRACE");
        let lines: Vec<&[u8]> = split_lines(&bytes).filter(is_worth_showing).collect();
        if lines.is_empty() {
            return Ok(None);
        }
        let first = lines.len().saturating_sub(max_lines);
        let shown = lines[first..].iter().map(|line| Snippet::start_of(line, MAX_LINE_CHARS));
        let mut excerpt = Self {
            lines: shown.collect(),
            has_earlier_lines: start > 0 || first > 0,
            has_later_lines: false,
            source: None,
        };
        let shows_first_byte_read = first == 0 && bytes.starts_with(lines[0]);
        if start > 0 && shows_first_byte_read {
            excerpt.lines[0].is_cut_before = files::read_range(path, start - 1, 1)? != b"\n";
        }
        Ok(Some(excerpt.with_source(path, size)))
    }

    /// The line that holds `offset`, or as much of it as is near that place.
    pub(crate) fn line_around(path: &Utf8Path, offset: u64) -> io::Result<Self> {
        let (line, _) = Snippet::line_around(path, offset)?;
        let excerpt = Self {
            lines: vec![line],
            has_earlier_lines: false,
            has_later_lines: false,
            source: None,
        };
        Ok(excerpt.with_source(path, offset))
    }

    /// Whether anything that belongs to it was left out.
    pub fn is_cut(&self) -> bool {
        self.has_earlier_lines || self.has_later_lines || self.lines.iter().any(Snippet::is_cut)
    }

    fn with_source(mut self, path: &Utf8Path, offset: u64) -> Self {
        if self.is_cut() {
            self.source = Some(Source::Temporary { path: path.into(), offset });
        }
        self
    }
}

/// The lines of a text, without their LF or CRLF.
fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let without_break = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
        without_break.unwrap_or(line)
    })
}
