//! A fixed buffer that slides over the input, and knows its line and column.

use crate::utf16::Utf16;
use std::io::{self, ErrorKind, Read};

/// Every offset fits `u16`, which lets the compiler drop the bounds checks of fast paths.
const CAPACITY: usize = u16::MAX as usize;

/// How many bytes a fast path may look at, whether or not they have arrived.
pub(crate) const AHEAD: usize = 72;

/// No-break spaces, which come with text pasted from a statement, and the byte order mark.
const WIDE_BLANKS: [&str; 4] = ["\u{A0}", "\u{2007}", "\u{202F}", "\u{FEFF}"];

pub(crate) type Buffer = [u8; CAPACITY + AHEAD];

pub(crate) struct Window<'a> {
    source: Box<dyn Read + 'a>,
    /// `bytes[cursor..end]` is unread. `bytes[end]` is zero, which stops every fast path.
    bytes: Box<Buffer>,
    cursor: usize,
    end: usize,
    started: bool,
    ended: bool,
    pub line: u64,
    /// The cursor's column is `cursor - margin`.
    margin: i64,
}

impl<'a> Window<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let bytes = Box::new([0; CAPACITY + AHEAD]);
        let (started, ended) = (false, false);
        Self { source, bytes, cursor: 0, end: 0, started, ended, line: 1, margin: -1 }
    }

    #[inline]
    pub fn column(&self) -> u64 {
        (self.cursor as i64 - self.margin) as u64
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.cursor..self.end]
    }

    /// What is unread, then a zero, then stale bytes: [`AHEAD`] more in all, at the least.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.bytes[self.cursor as u16 as usize..]
    }

    #[inline]
    pub fn ahead(&self) -> &[u8; AHEAD] {
        array(self.padded())
    }

    /// The buffer, and the cursor.
    #[inline]
    pub fn whole(&self) -> (&Buffer, usize) {
        (&self.bytes, self.cursor)
    }

    /// Steps over ASCII within a line.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    /// Steps over any text within a line.
    pub fn take(&mut self, count: usize) -> &[u8] {
        let text = &self.bytes[self.cursor..][..count];
        self.cursor += count;
        self.margin += text.iter().filter(|&&byte| byte & 0xC0 == 0x80).count() as i64;
        text
    }

    #[inline]
    pub fn break_line(&mut self, width: usize) {
        self.cursor += width;
        self.line += 1;
        self.margin = self.cursor as i64 - 1;
    }

    /// Steps over one space or line break, if it has arrived: all that parts most tokens.
    #[inline(always)]
    pub fn skip_separator(&mut self) {
        match self.ahead() {
            [b' ', ..] => self.advance(1),
            [b'\n', ..] => self.break_line(1),
            [b'\r', b'\n', ..] => self.break_line(2),
            _ => {}
        }
    }

    /// Steps over one blank of any kind, and says whether there was one.
    pub fn skip_blank(&mut self) -> io::Result<bool> {
        let width = self.blank_at(0)?;
        match self.peek(0)? {
            Some(b'\r') if self.peek(1)? == Some(b'\n') => self.break_line(2),
            Some(b'\r' | b'\n') => self.break_line(1),
            _ => _ = self.take(width),
        }
        Ok(width > 0)
    }

    /// The width in bytes of the blank at `offset`, or 0 for anything else.
    pub fn blank_at(&mut self, offset: usize) -> io::Result<usize> {
        let first = self.peek(offset)?.unwrap_or(0);
        if first.is_ascii() {
            return Ok(is_space(first).into());
        }
        'blanks: for blank in WIDE_BLANKS {
            for (index, byte) in blank.bytes().enumerate() {
                if self.peek(offset + index)? != Some(byte) {
                    continue 'blanks;
                }
            }
            return Ok(blank.len());
        }
        Ok(0)
    }

    /// The byte `offset` past the cursor, waiting for it if need be.
    #[inline]
    pub fn peek(&mut self, offset: usize) -> io::Result<Option<u8>> {
        while self.cursor + offset >= self.end && !self.ended {
            self.refill()?;
        }
        Ok(self.unread().get(offset).copied())
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.bytes.copy_within(self.cursor..self.end, 0);
        self.margin -= self.cursor as i64;
        self.end -= std::mem::take(&mut self.cursor);
        self.bytes[self.end] = 0;
        match self.source.read(&mut self.bytes[self.end..CAPACITY]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(error),
        }
        self.bytes[self.end] = 0;
        if !std::mem::replace(&mut self.started, true) {
            self.follow_byte_order_mark()?;
        }
        Ok(())
    }

    fn follow_byte_order_mark(&mut self) -> io::Result<()> {
        let unit = match self.peek(0)? {
            Some(0xFF) if self.peek(1)? == Some(0xFE) => u16::from_le_bytes,
            Some(0xFE) if self.peek(1)? == Some(0xFF) => u16::from_be_bytes,
            Some(0xEF) if self.blank_at(0)? == 3 => {
                (self.cursor, self.margin) = (3, 2);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let arrived = io::Cursor::new(self.unread()[2..].to_vec());
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        self.source = Box::new(Utf16::new(arrived.chain(rest), unit));
        self.end = 0;
        self.refill()
    }
}

/// The first `N` of `items`.
#[inline(always)]
pub(crate) fn array<T, const N: usize>(items: &[T]) -> &[T; N] {
    items[..N].try_into().unwrap()
}

#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    const SPACES: [bool; 256] = {
        let mut table = [false; 256];
        [table[9], table[10], table[11], table[12], table[13], table[32]] = [true; 6];
        table
    };
    SPACES[usize::from(byte)]
}

#[cfg(test)]
mod tests {
    /// The slow path would hide a fast path that gave up.
    #[test]
    fn the_usual_separators_take_the_fast_path() {
        let mut window = super::Window::new(Box::new(&b" \n\r\nx"[..]));
        window.peek(0).unwrap();
        let places = [(); 4].map(|()| {
            window.skip_separator();
            (window.line, window.column())
        });
        assert_eq!((places, window.ahead()[0]), ([(1, 2), (2, 1), (3, 1), (3, 1)], b'x'));
    }
}
