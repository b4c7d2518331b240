//! Whole lines, mixed freely with tokens.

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
        self.seek("a line")?;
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
        if self.column > 0 {
            self.column = self.window.column();
            let rest = self.rest_of_line()?;
            if !rest.trim().is_empty() {
                return Ok(Some(rest));
            }
            self.window.skip_blank()?;
        }
        self.column = 1;
        self.window.peek(0)?.map(|_| self.rest_of_line()).transpose()
    }

    /// Leaves the line break unread: to tell CR from CRLF would mean waiting.
    fn rest_of_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        loop {
            match self.window.peek(0)? {
                None | Some(b'\r' | b'\n') => return self.text(line),
                Some(byte) if self.window.skip_blank()? => {
                    line.push(if byte.is_ascii() { byte } else { b' ' });
                }
                Some(_) => line.extend_from_slice(self.chunk()?),
            }
        }
    }
}
