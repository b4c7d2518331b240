//! Buffers the output, so that a solver makes few system calls.
//!
//! A write must not allocate, and must not flush unless the buffer is full: a solver may print
//! millions of short lines. An interactive solver flushes for itself.

use crate::{Printable, Result};
use std::io::{self, Write};

/// Once the buffer holds more than this, a number is written only after a flush.
const CAPACITY: usize = 1 << 16;

/// How many bytes [`Output::room`] hands out: enough for any `u64`, its sign, and a spare word.
const ROOM: usize = 32;

/// Writes through a 64 KiB buffer, which is flushed when full, on request, and on drop.
///
/// `write!` and `writeln!` work on it with no import, while `println!` would overtake the buffer.
/// Every call takes time linear in what it writes, and allocates nothing.
///
/// ```
/// let mut text = Vec::new();
/// let mut output = io_util::Output::new(&mut text);
/// write!(output, "Case #{}: ", 1)?;
/// output.line([3, 1, 2])?;
/// writeln!(output, "{:.2}", 0.5)?;
/// drop(output);
/// assert_eq!(text, b"Case #1: 3 1 2\n0.50\n");
/// # Ok::<(), io_util::Error>(())
/// ```
pub struct Output<'a> {
    sink: Box<dyn Write + 'a>,
    buffer: Box<[u8; CAPACITY + ROOM]>,
    /// How many bytes at the start of `buffer` are waiting to be sent.
    pub(crate) length: usize,
    /// Whether this is the one that the macros share between threads.
    pub(crate) is_shared: bool,
}

impl<'a> Output<'a> {
    /// Writes to `sink`, which needs no buffer of its own.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_util::Output::new(&mut text).print(7)?;
    /// assert_eq!(text, b"7");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn new(sink: impl Write + 'a) -> Self {
        let buffer = Box::new([0; CAPACITY + ROOM]);
        Self { sink: Box::new(sink), buffer, length: 0, is_shared: false }
    }

    /// Writes a value, and nothing after it.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.print(("x", -1)), "")?;
    /// assert_eq!(text, "x -1");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn print(&mut self, value: impl Printable) -> Result<()> {
        value.print(self)
    }

    /// Writes a value and a line break.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.line(vec![1, 2]), "")?;
    /// assert_eq!(text, "1 2\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn line(&mut self, value: impl Printable) -> Result<()> {
        value.print(self)?;
        self.bytes(b"\n")
    }

    /// Writes values with `separator` between them, and a line break.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| output.join(1..=3, ", "), "")?;
    /// assert_eq!(text, "1, 2, 3\n");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn join(
        &mut self,
        values: impl IntoIterator<Item = impl Printable>,
        separator: &str,
    ) -> Result<()> {
        self.separated(values, separator)?;
        self.bytes(b"\n")
    }

    /// Writes bytes as they are, such as a word or a row of a grid.
    ///
    /// ```
    /// let echo = io_util::run_in_memory(|input, output| output.bytes(&input.word()?), "ab c")?;
    /// assert_eq!(echo, "ab");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let end = self.length + bytes.len();
        let Some(room) = self.buffer.get_mut(self.length..end) else { return self.overflow(bytes) };
        room.copy_from_slice(bytes);
        self.length = end;
        Ok(())
    }

    /// Writes bytes that do not fit in what is left of the buffer.
    #[cold]
    fn overflow(&mut self, bytes: &[u8]) -> Result<()> {
        self.flush()?;
        if bytes.len() > CAPACITY {
            return Ok(self.sink.write_all(bytes)?);
        }
        self.bytes(bytes)
    }

    /// Sends what has been written. [`send`](Self::send) does this after its line.
    ///
    /// ```
    /// let mut full_disk = [0; 1];
    /// let mut output = io_util::Output::new(&mut full_disk[..]);
    /// output.line("? 5")?;
    /// assert!(output.flush().is_err());
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn flush(&mut self) -> Result<()> {
        // The buffer is emptied first, so that after a failure `drop` does not send it again.
        let length = std::mem::take(&mut self.length);
        self.sink.write_all(&self.buffer[..length])?;
        Ok(self.sink.flush()?)
    }

    /// What `write!` and `writeln!` call.
    ///
    /// ```
    /// let text = io_util::run_in_memory(|_, output| write!(output, "{:03}", 7), "")?;
    /// assert_eq!(text, "007");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments) -> Result<()> {
        Ok(Write::write_fmt(self, arguments)?)
    }

    /// Writes values with `separator` between them, and nothing after the last.
    pub(crate) fn separated(
        &mut self,
        values: impl IntoIterator<Item = impl Printable>,
        separator: &str,
    ) -> Result<()> {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.print(separator)?;
            }
            self.print(value)?;
        }
        Ok(())
    }

    /// The next [`ROOM`] bytes of the buffer, to write into. The caller adds what it used to
    /// `length`.
    #[inline(always)]
    pub(crate) fn room(&mut self) -> Result<&mut [u8]> {
        if self.length > CAPACITY {
            self.flush()?;
        }
        Ok(&mut self.buffer[self.length..][..ROOM])
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(Output::flush(self)?)
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        // An error cannot be returned from here. `run` flushes first, so that it sees any.
        _ = self.flush();
    }
}
