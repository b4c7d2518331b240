//! Writes the usual shapes of an answer.
//!
//! Each call writes whole lines, with their line breaks, so that a solver cannot forget the last
//! one.

use crate::{Fixed, Output, Printable, Result};
use std::fmt::Display;

impl Output<'_> {
    /// Writes values on one line, with spaces between them.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.spaced((1..4).rev()), "")?;
    /// assert_eq!(text, "3 2 1\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn spaced(&mut self, values: impl IntoIterator<Item = impl Printable>) -> Result<()> {
        self.join(values, " ")
    }

    /// Writes each value on a line of its own, such as the rows of a matrix. No values, no line.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.lines([[1, 2], [3, 4]]), "")?;
    /// assert_eq!(text, "1 2\n3 4\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Printable>) -> Result<()> {
        for value in values {
            self.line(value)?;
        }
        Ok(())
    }

    /// Writes a line of `YES` or `NO`.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.yes_no(1 > 2), "")?;
    /// assert_eq!(text, "NO\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline]
    pub fn yes_no(&mut self, yes: bool) -> Result<()> {
        // Answers are as good as random, so a branch would often be mispredicted. Both texts take
        // four bytes, and the spare one after `NO` is not counted.
        let room = self.room()?;
        room[..4].copy_from_slice([b"NO\n ", b"YES\n"][usize::from(yes)]);
        self.length += 3 + usize::from(yes);
        Ok(())
    }

    /// Writes a line of the value, or of `none` if there is no value.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.line_or("ab".find('c'), -1), "")?;
    /// assert_eq!(text, "-1\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn line_or(&mut self, value: Option<impl Printable>, none: impl Printable) -> Result<()> {
        match value {
            Some(value) => self.line(value),
            None => self.line(none),
        }
    }

    /// Writes a line of a real number, rounded to `places` (at most 65,535) after the point.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.fixed(2.0 / 3.0, 4), "")?;
    /// assert_eq!(text, "0.6667\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn fixed(&mut self, value: impl Into<f64>, places: usize) -> Result<()> {
        self.line(Fixed(value.into(), places))
    }

    /// Writes a line of anything that has `Display`. It is several times slower than
    /// [`line`](Self::line).
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.display(true), "")?;
    /// assert_eq!(text, "true\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn display(&mut self, value: impl Display) -> Result<()> {
        writeln!(self, "{value}")
    }

    /// Writes a line and flushes it, for an interactor. Each call is a system call.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.send(("?", 5)), "")?;
    /// assert_eq!(text, "? 5\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn send(&mut self, value: impl Printable) -> Result<()> {
        self.line(value)?;
        self.flush()
    }
}
