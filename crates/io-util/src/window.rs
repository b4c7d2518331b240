//! A fixed buffer that slides over the input, and knows its line and column.
//!
//! There are two ways to look at it. Fast paths call [`Window::lookahead`], which never waits and
//! shows only what has arrived. When that is not enough, slow paths call [`Window::peek`], which
//! waits for one byte.
//!
//! The window must never wait for a byte that its caller did not ask for: in an interactive problem
//! the judge sends nothing more until the solver has replied.

use std::io::{self, ErrorKind, Read};

/// Every offset fits `u16`, which lets the compiler drop the bounds checks of fast paths.
const CAPACITY: usize = u16::MAX as usize;

/// How many bytes a fast path may look at, whether or not they have arrived.
pub const LOOKAHEAD: usize = 72;

/// The spare bytes at the end let a fast path look ahead from any place in the buffer.
pub type Buffer = [u8; CAPACITY + LOOKAHEAD];

/// The part of the input that is in memory, and a cursor in it.
///
/// ```text
/// bytes:  1 2 \n 3 4 ␣ 5 6 \0 ? ? ? ?
///         consumed   |     |  stale bytes of an earlier read
///                 cursor  end
/// ```
///
/// `bytes[end]` is always zero. Zero is not a digit, a letter or a blank, so every fast path stops
/// there, with no need to compare its offset with `end`.
pub struct Window<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Box<Buffer>,
    cursor: usize,
    end: usize,
    /// Whether the source has reported its end.
    ended: bool,
    /// The cursor's line, counted from 1.
    pub line: u64,
    /// The offset that column 0 of this line would have, so the column is `cursor - margin`, and
    /// moving over ASCII updates nothing but the cursor. It is negative once the start of the line
    /// has left the buffer.
    margin: i64,
}

impl<'a> Window<'a> {
    /// An empty window. Nothing is read until the first [`peek`](Self::peek).
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let bytes = Box::new([0; CAPACITY + LOOKAHEAD]);
        Self { source, bytes, cursor: 0, end: 0, ended: false, line: 1, margin: -1 }
    }

    /// The cursor's column, counted from 1 in characters.
    #[inline]
    pub fn column(&self) -> u64 {
        (self.cursor as i64 - self.margin) as u64
    }

    /// The bytes that have arrived and are not yet consumed.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.cursor..self.end]
    }

    /// The unread bytes, then the zero that ends them, then stale bytes.
    ///
    /// The slice is at least [`LOOKAHEAD`] bytes longer than the unread part.
    #[inline]
    pub fn lookahead(&self) -> &[u8] {
        // The cast to `u16` loses nothing. It shows the compiler how long the slice is.
        &self.bytes[self.cursor as u16 as usize..]
    }

    /// The whole buffer, for a batch, which also looks behind the cursor.
    #[inline]
    pub fn buffer(&self) -> &Buffer {
        &self.bytes
    }

    /// The cursor's offset in the [`buffer`](Self::buffer).
    #[inline]
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Steps over `count` bytes of ASCII that hold no line break.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    /// Steps over `count` bytes of any text that holds no line break, and returns them.
    pub fn take(&mut self, count: usize) -> &[u8] {
        let text = &self.bytes[self.cursor..][..count];
        self.cursor += count;
        // UTF-8's continuation bytes, `10xxxxxx`, take up no column, so the margin moves with them.
        self.margin += text.iter().filter(|&&byte| byte >> 6 == 0b10).count() as i64;
        text
    }

    /// Steps over `width` bytes that end in a line break, to column 1 of the next line.
    #[inline]
    pub fn break_line(&mut self, width: usize) {
        self.cursor += width;
        self.line += 1;
        self.margin = self.cursor as i64 - 1;
    }

    /// Steps over one blank of any kind, and says whether there was one. CRLF is one blank.
    pub fn skip_blank(&mut self) -> io::Result<bool> {
        match self.peek(0)? {
            Some(b'\r') if self.peek(1)? == Some(b'\n') => self.break_line(2),
            Some(b'\r' | b'\n') => self.break_line(1),
            Some(byte) if is_space(byte) => self.advance(1),
            #[cfg(not(xtask_judged))]
            Some(0x80..) => {
                let Some(width) = self.wide_blank(0)? else { return Ok(false) };
                self.take(width);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether a blank or the end of the input is `offset` past the cursor.
    pub fn ends_token(&mut self, offset: usize) -> io::Result<bool> {
        #[cfg(not(xtask_judged))]
        if let Some(0x80..) = self.peek(offset)? {
            return Ok(self.wide_blank(offset)?.is_some());
        }
        Ok(self.peek(offset)?.map_or(true, is_space))
    }

    /// The width in bytes of the no-break space that is `offset` past the cursor, if there is one.
    ///
    /// These come with text that is pasted from a statement. A stray byte order mark counts as one.
    #[cfg(not(xtask_judged))]
    fn wide_blank(&mut self, offset: usize) -> io::Result<Option<usize>> {
        // A byte is waited for only while those before it match, since it may never be sent.
        'blanks: for blank in ["\u{A0}", "\u{2007}", "\u{202F}", "\u{FEFF}"] {
            for (index, byte) in blank.bytes().enumerate() {
                if self.peek(offset + index)? != Some(byte) {
                    continue 'blanks;
                }
            }
            return Ok(Some(blank.len()));
        }
        Ok(None)
    }

    /// The byte that is `offset` past the cursor, or `None` past the end of the input.
    ///
    /// This waits until the byte has arrived. `offset` must be less than the buffer's capacity.
    #[inline]
    pub fn peek(&mut self, offset: usize) -> io::Result<Option<u8>> {
        while self.cursor + offset >= self.end && !self.ended {
            self.refill()?;
        }
        Ok(self.unread().get(offset).copied())
    }

    /// Moves the unread bytes to the front of the buffer, and reads once to add more after them.
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.bytes.copy_within(self.cursor..self.end, 0);
        self.margin -= self.cursor as i64;
        self.end -= self.cursor;
        self.cursor = 0;
        // The zero is written before the read too, because a failed read returns early.
        self.bytes[self.end] = 0;
        match self.source.read(&mut self.bytes[self.end..CAPACITY]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            // `peek` calls again until it has its byte.
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        self.bytes[self.end] = 0;
        Ok(())
    }
}

/// The first `N` of `items`, as an array. It panics if there are fewer.
#[inline(always)]
pub fn prefix<T, const N: usize>(items: &[T]) -> &[T; N] {
    items[..N].try_into().unwrap()
}

/// Whether `byte` is an ASCII blank: tab, LF, vertical tab, form feed, CR or space.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, 9..=13 | 32)
}
