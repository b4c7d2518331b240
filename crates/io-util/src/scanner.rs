//! The scanner itself, and the steps that all kinds of token share.
//!
//! Each kind of token adds its own methods in a module of its own. None of them may wait for more
//! than its token and the blank after it, or an interactive solver would hang.

use crate::window::Window;
use crate::{Error, Position, Readable, Result};
use std::fmt::Display;
use std::io::{self, Read};

/// The longest number, in bytes. Without a bound, a token of zeros could be read for ever.
pub const MAX_NUMBER: usize = 4096;

/// Reads tokens and lines through a fixed 64 KiB buffer.
///
/// It never waits for more than the token asked for and the blank that ends it, so it serves
/// interactive problems too. CRLF, lone CR and tabs read like a clean file. So do no-break spaces,
/// a byte order mark and UTF-16 with one, except in the build for a judge, whose files have none.
/// After an error, the scanner's place is unspecified.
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
    /// The column at which the last token starts, on the window's line. It is 0 before any token.
    pub(crate) column: u64,
    /// Whether this is the one that the macros share between threads.
    pub(crate) is_shared: bool,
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
        #[cfg(not(xtask_judged))]
        let source = crate::encoding::Decoded::new(source);
        Self { window: Window::new(Box::new(source)), column: 0, is_shared: false }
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

    /// Steps over one space or line break, if it has arrived, and takes the next token to start
    /// there.
    ///
    /// That is all that separates most tokens. If there is more, the fast path that follows fails,
    /// and its slow path skips the rest.
    #[inline(always)]
    pub(crate) fn skip_separator(&mut self) {
        let window = &mut self.window;
        match window.lookahead() {
            [b' ', ..] => window.advance(1),
            [b'\n', ..] => window.break_line(1),
            [b'\r', b'\n', ..] => window.break_line(2),
            _ => {}
        }
        self.column = window.column();
    }

    /// Moves to the next token. If there is none, the error says that `expected` was missing.
    pub(crate) fn seek_token(&mut self, expected: &str) -> Result<()> {
        if self.at_end()? {
            return Err(self.unexpected(expected));
        }
        Ok(())
    }

    /// The token under the cursor, left unread. It is cut once it is too long for a number.
    pub(crate) fn peek_token(&mut self) -> io::Result<&[u8]> {
        let mut length = 0;
        while length <= MAX_NUMBER && !self.window.ends_token(length)? {
            length += 1;
        }
        Ok(&self.window.unread()[..length])
    }

    /// Moves to the next token and returns it, left unread, for the slow path of numbers to parse.
    ///
    /// A token that is too long or is not UTF-8 comes back empty, and so parses as no number.
    pub(crate) fn peek_number(&mut self) -> Result<&str> {
        self.at_end()?;
        match std::str::from_utf8(self.peek_token()?) {
            Ok(text) if text.len() <= MAX_NUMBER => Ok(text),
            _ => Ok(""),
        }
    }

    /// The error "expected ..., found ..." for the token under the cursor.
    #[cold]
    pub(crate) fn unexpected(&mut self, expected: &str) -> Error {
        let position = self.position();
        match self.peek_token() {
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

#[cfg(test)]
mod tests {
    use super::{Position, Scanner};

    /// The slow path would hide a fast path that gave up.
    #[test]
    fn the_usual_separators_take_the_fast_path() {
        let mut input = Scanner::from(" \n\r\nx");
        input.window.peek(0).unwrap();
        for (line, column) in [(1, 2), (2, 1), (3, 1), (3, 1)] {
            input.skip_separator();
            assert_eq!(input.position(), Position { line, column });
        }
        assert_eq!(input.window.unread(), b"x");
    }
}
