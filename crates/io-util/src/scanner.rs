//! The scanner itself. Each kind of token has a module of its own.

use crate::window::Window;
use crate::{Error, Position, Readable, Result};
use std::fmt::Display;
use std::io::{self, Read};

/// The longest number, in bytes. Without a bound, a token of zeros could be read for ever.
const LONGEST_NUMBER: usize = 4096;

/// Reads tokens and lines through a fixed 64 KiB buffer.
///
/// It never waits for more than the token asked for and the blank that ends it, so it serves
/// interactive problems too. CRLF, lone CR, tabs, no-break spaces, a byte order mark and UTF-16
/// with one all read like a clean file. After an error, the scanner's place is unspecified.
///
/// Every call takes time linear in the bytes that it consumes, and no memory but what it returns.
///
/// ```
/// let mut input = io_util::Scanner::from("\u{FEFF}1\u{A0}2\r\n\r\n\t3");
/// assert_eq!(input.read::<[u8; 3]>()?, [1, 2, 3]);
/// # Ok::<(), io_util::Error>(())
/// ```
pub struct Scanner<'a> {
    pub(crate) window: Window<'a>,
    /// Where the last token starts on the window's line; 0 before the first.
    pub(crate) column: u64,
}

impl<'a> Scanner<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"7"[..]);
    /// assert_eq!(input.count()?, 7);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Self { window: Window::new(Box::new(source)), column: 0 }
    }

    /// Reads one value of any [`Readable`] type.
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("-3 2.5 x word");
    /// let (integer, real, letter, word): (i32, f64, char, String) = input.read()?;
    /// assert_eq!((integer, real, letter, word.as_str()), (-3, 2.5, 'x', "word"));
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads a count, and then that many values.
    ///
    /// ```
    /// assert_eq!(io_util::Scanner::from("3\n5 6 7").list::<i64>()?, [5, 6, 7]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn list<T: Readable>(&mut self) -> Result<Vec<T>> {
        let count = self.count()?;
        self.vec(count)
    }

    /// Reads `count` values. Memory grows as they arrive, so a false count costs nothing.
    ///
    /// ```
    /// let pairs: Vec<(u8, char)> = io_util::Scanner::from("1 a 2 b").vec(2)?;
    /// assert_eq!(pairs, [(1, 'a'), (2, 'b')]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        T::read_many(self, count)
    }

    /// Skips blanks, and says whether the input ends there.
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("1 2 3\n\n");
    /// let mut total = 0;
    /// while !input.at_end()? {
    ///     total += input.read::<u32>()?;
    /// }
    /// assert_eq!(total, 6);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        while self.window.skip_blank()? {}
        self.column = self.window.column();
        Ok(self.window.unread().is_empty())
    }

    /// Refuses input that is left over.
    ///
    /// ```
    /// let error = io_util::Scanner::from("\nmore").expect_end().unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 1: expected end of input, found 'more'");
    /// ```
    pub fn expect_end(&mut self) -> Result<()> {
        if self.at_end()? {
            Ok(())
        } else {
            Err(self.unexpected("end of input"))
        }
    }

    /// Where the last token starts (after [`at_end`](Self::at_end), the next one). O(1).
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("10 20");
    /// input.vec::<u8>(2)?;
    /// assert_eq!(input.position().column, 4);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline]
    pub fn position(&self) -> Position {
        Position { line: self.window.line, column: self.column.max(1) }
    }

    /// A solver's own complaint about the last token. For another place, see [`Error::at`].
    ///
    /// ```
    /// let mut input = io_util::Scanner::from(" 4");
    /// let n = input.count()?;
    /// let error = input.error(format!("expected an odd number, found {n}"));
    /// assert_eq!(error.to_string(), "line 1, column 2: expected an odd number, found 4");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn error(&self, message: impl Display) -> Error {
        Error::at(self.position(), message)
    }

    /// Moves to where the next token most likely starts, without waiting.
    #[inline(always)]
    pub(crate) fn skip_separator(&mut self) {
        self.window.skip_separator();
        self.column = self.window.column();
    }

    /// Moves to the next token, which must exist.
    pub(crate) fn seek(&mut self, expected: impl Display) -> Result<()> {
        if self.at_end()? {
            Err(self.unexpected(expected))
        } else {
            Ok(())
        }
    }

    /// The next token, left unread. It is cut once it is too long for a number.
    pub(crate) fn short_token(&mut self) -> io::Result<&[u8]> {
        let (window, mut length) = (&mut self.window, 0);
        while length <= LONGEST_NUMBER
            && window.peek(length)?.is_some()
            && window.blank_at(length)? == 0
        {
            length += 1;
        }
        Ok(&window.unread()[..length])
    }

    /// The slow path of numbers. Returns the value and its length, and leaves the token unread.
    pub(crate) fn number<T>(
        &mut self,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<(T, usize)>> {
        self.at_end()?;
        let token = self.short_token()?;
        let length = token.len();
        let text = std::str::from_utf8(token).ok().filter(|_| length <= LONGEST_NUMBER);
        Ok(text.and_then(parse).map(|value| (value, length)))
    }

    /// The error for the token under the cursor.
    #[cold]
    pub(crate) fn unexpected(&mut self, expected: impl Display) -> Error {
        let position = self.position();
        match self.short_token() {
            Ok(token) => Error::expected(position, expected, token),
            Err(error) => error.into(),
        }
    }
}

impl<'a> From<&'a str> for Scanner<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text.as_bytes())
    }
}
