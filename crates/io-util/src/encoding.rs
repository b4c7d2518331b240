//! Reads a file that starts with a byte order mark, as Notepad and PowerShell's `>` write them.
//!
//! Like the window, this must not wait for more than one character, or an interactive solver would
//! hang. Whatever is not valid UTF-16 becomes U+FFFD, so that the scanner reports it as a bad
//! token, with its line and column.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::mem;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const LITTLE_ENDIAN_MARK: &[u8] = b"\xFF\xFE";
const BIG_ENDIAN_MARK: &[u8] = b"\xFE\xFF";

/// A reader of UTF-8 with no byte order mark, over a source that may start with any of the three.
pub struct Decoded<'a> {
    source: Box<dyn Read + 'a>,
    /// The first bytes, for as long as they may yet turn out to be a mark.
    start: Option<Vec<u8>>,
}

impl<'a> Decoded<'a> {
    /// Nothing is read until the first call of `read`.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { source: Box::new(source), start: Some(Vec::new()) }
    }

    /// Reads until it is clear whether there is a mark, and makes the source one of plain UTF-8.
    ///
    /// `scratch` is the caller's buffer, so that the source gets the reads that it would without us.
    fn look_for_mark(&mut self, scratch: &mut [u8]) -> io::Result<()> {
        let Some(start) = &mut self.start else { return Ok(()) };
        let mut has_ended = false;
        while !has_ended && is_part_of_a_mark(start) {
            let count = self.source.read(scratch)?;
            start.extend_from_slice(&scratch[..count]);
            has_ended = count == 0;
        }

        let mut rest = mem::replace(&mut self.source, Box::new(io::empty()));
        if has_ended {
            // A terminal reports the end only once, and would wait if it were asked again.
            rest = Box::new(io::empty());
        }
        let all_from = |offset: usize| io::Cursor::new(start[offset..].to_vec()).chain(rest);
        self.source = if start.starts_with(LITTLE_ENDIAN_MARK) {
            Box::new(Utf16::new(all_from(2), u16::from_le_bytes))
        } else if start.starts_with(BIG_ENDIAN_MARK) {
            Box::new(Utf16::new(all_from(2), u16::from_be_bytes))
        } else if start.starts_with(UTF8_MARK) {
            Box::new(all_from(3))
        } else {
            Box::new(all_from(0))
        };
        self.start = None;
        Ok(())
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.look_for_mark(buffer)?;
        self.source.read(buffer)
    }
}

/// Whether some mark starts with these bytes, and is longer.
fn is_part_of_a_mark(bytes: &[u8]) -> bool {
    let marks = [UTF8_MARK, LITTLE_ENDIAN_MARK, BIG_ENDIAN_MARK];
    marks.iter().any(|mark| mark.len() > bytes.len() && mark.starts_with(bytes))
}

/// A reader of UTF-8, over a source of UTF-16 whose byte order mark has been removed.
struct Utf16<R> {
    source: BufReader<R>,
    /// Joins two bytes into a 16-bit unit.
    byte_order: fn([u8; 2]) -> u16,
    /// The UTF-8 that has not been handed out yet.
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    /// `byte_order` is `u16::from_le_bytes` or `u16::from_be_bytes`.
    fn new(source: R, byte_order: fn([u8; 2]) -> u16) -> Self {
        Self { source: BufReader::new(source), byte_order, decoded: VecDeque::new() }
    }

    /// Waits for the next unit. Half of a unit at the end of the input becomes U+FFFD.
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = self.source.by_ref().bytes();
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        let Some(second) = bytes.next() else { return Ok(Some(0xFFFD)) };
        let pair = [first, second?];
        Ok(Some((self.byte_order)(pair)))
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // After the first character, this goes on only while the next is sure to have arrived: a
        // character takes at most four bytes.
        while self.decoded.is_empty() || self.source.buffer().len() >= 4 {
            let Some(first) = self.next_unit()? else { break };
            // A high surrogate is the first of a character's two units.
            let second = if let 0xD800..=0xDBFF = first { self.next_unit()? } else { None };
            for decoded in char::decode_utf16([first].into_iter().chain(second)) {
                self.decoded.extend(decoded.unwrap_or('\u{FFFD}').encode_utf8(&mut [0; 4]).bytes());
            }
        }
        self.decoded.read(buffer)
    }
}
