//! Reads whole lines, mixed freely with tokens.
//!
//! A line's own line break is left unread, as the blank after a token is. To step over a CR, the
//! scanner would have to see whether an LF follows, and an interactor may not have sent that yet.

use crate::{Result, Scanner};

impl Scanner<'_> {
    /// Reads from the next token to the end of its line, without the blanks around it.
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("2\r\nNew York \r\n\r\nSan Jose");
    /// assert_eq!(input.count()?, 2);
    /// assert_eq!([input.line()?, input.line()?], ["New York", "San Jose"]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        self.seek_token("a line")?;
        let mut line = self.rest_of_line()?;
        line.truncate(line.trim_end().len());
        Ok(line)
    }

    /// Reads a line with its spaces, even an empty one; `None` at the end of input.
    ///
    /// After a token, this is the rest of that line, or the next line if only blanks remain.
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("2\n /\\ \n\n");
    /// input.count()?;
    /// assert_eq!(input.raw_line()?.as_deref(), Some(" /\\ "));
    /// assert_eq!(input.raw_line()?.as_deref(), Some(""));
    /// assert_eq!(input.raw_line()?, None);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn raw_line(&mut self) -> Result<Option<String>> {
        // Only before the very first read is there no earlier line to finish.
        if self.column > 0 {
            self.column = self.window.column();
            let rest = self.rest_of_line()?;
            if !rest.trim().is_empty() {
                return Ok(Some(rest));
            }
            self.window.skip_blank()?;
        }
        self.column = 1;
        if self.window.peek(0)?.is_none() {
            return Ok(None);
        }
        Ok(Some(self.rest_of_line()?))
    }

    /// Reads what the marker [`Line`](crate::marker::Line) stands for.
    pub(crate) fn required_line(&mut self) -> Result<String> {
        let line_of_last_token = (self.column > 0).then_some(self.window.line);
        match self.raw_line()? {
            // The blanks that part it from the token before are not its own.
            Some(rest) if line_of_last_token == Some(self.window.line) => {
                Ok(rest.trim_start().to_owned())
            }
            Some(line) => Ok(line),
            None => Err(self.unexpected("a line")),
        }
    }

    /// Reads up to the next line break. A blank that is not ASCII becomes a plain space.
    fn rest_of_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        while let Some(byte) = self.window.peek(0)? {
            if byte == b'\r' || byte == b'\n' {
                break;
            }
            let was_blank = self.window.skip_blank()?;
            if was_blank {
                line.push(if byte.is_ascii() { byte } else { b' ' });
            } else {
                line.extend_from_slice(self.next_chunk()?);
            }
        }
        self.decode(line)
    }
}
