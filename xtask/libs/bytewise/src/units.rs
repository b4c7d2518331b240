//! Cuts a text into the units that a comparison matches one against one: tokens or lines.
//!
//! Only the current unit is held in memory. This module keeps track of where each unit stands, and
//! leaves it to the comparison to say whether two units agree.

use crate::{common_prefix_length, count_line_breaks};
use std::io::{self, BufRead};

/// Where a text is cut. The examples give the units of `"a  b \n"`.
#[derive(Clone, Copy)]
pub(crate) enum UnitKind {
    /// `"a"`, `"b"`
    Token,
    /// `"a"`, `"  "`, `"b"`, `" \n"`
    TokenOrWhitespace,
    /// `"a  b"`
    TrimmedLine,
    /// `"a  b \n"`
    WholeLine,
}

/// A text that is read one unit at a time.
pub(crate) struct UnitReader<R> {
    reader: R,
    kind: UnitKind,
    /// The current unit. It is empty past the end of the text, so that the end agrees with any
    /// number of trimmed lines that are empty.
    pub(crate) unit: Vec<u8>,
    /// The line on which the current unit starts, counted from 1.
    pub(crate) unit_line: u64,
    bytes_read: u64,
    line_breaks_read: u64,
}

impl<R: BufRead> UnitReader<R> {
    pub(crate) fn new(reader: R, kind: UnitKind) -> Self {
        Self { reader, kind, unit: Vec::new(), unit_line: 1, bytes_read: 0, line_breaks_read: 0 }
    }

    /// Moves to the next unit. Returns the offset at which it starts, or `None` at the text's end.
    pub(crate) fn advance(&mut self) -> io::Result<Option<u64>> {
        self.unit.clear();
        if let UnitKind::Token = self.kind {
            self.skip_whitespace()?;
        }
        let start = self.bytes_read;
        self.unit_line = self.line_breaks_read + 1;

        match self.kind {
            UnitKind::Token => self.read_while(|byte| !byte.is_ascii_whitespace())?,
            UnitKind::TokenOrWhitespace => {
                self.read_while(|byte| !byte.is_ascii_whitespace())?;
                if self.unit.is_empty() {
                    self.read_while(|byte| byte.is_ascii_whitespace())?;
                    self.line_breaks_read += count_line_breaks(&self.unit);
                }
            }
            UnitKind::TrimmedLine | UnitKind::WholeLine => {
                self.reader.read_until(b'\n', &mut self.unit)?;
                if self.unit.ends_with(b"\n") {
                    self.line_breaks_read += 1;
                }
            }
        }
        if self.unit.is_empty() {
            return Ok(None);
        }
        self.bytes_read += self.unit.len() as u64;

        if let UnitKind::TrimmedLine = self.kind {
            self.unit.truncate(self.unit.trim_ascii_end().len());
        }
        Ok(Some(start))
    }

    /// Passes over the whole units with which both texts go on in the same bytes, as far as their buffers
    /// reach. That is many times quicker than reading each of them.
    pub(crate) fn skip_same_units(
        &mut self,
        other: &mut UnitReader<impl BufRead>,
    ) -> io::Result<()> {
        let ends_unit = |byte: &u8| match self.kind {
            UnitKind::Token | UnitKind::TokenOrWhitespace => byte.is_ascii_whitespace(),
            UnitKind::TrimmedLine | UnitKind::WholeLine => *byte == b'\n',
        };
        let chunk = self.reader.fill_buf()?;
        let same = &chunk[..common_prefix_length(chunk, other.reader.fill_buf()?)];
        let Some(last) = same.iter().rposition(ends_unit) else { return Ok(()) };
        let line_breaks = count_line_breaks(&same[..=last]);
        self.skip(last + 1, line_breaks);
        other.skip(last + 1, line_breaks);
        Ok(())
    }

    fn skip(&mut self, bytes: usize, line_breaks: u64) {
        self.reader.consume(bytes);
        self.bytes_read += bytes as u64;
        self.line_breaks_read += line_breaks;
    }

    fn skip_whitespace(&mut self) -> io::Result<()> {
        while let Some(&byte) = self.reader.fill_buf()?.first()
            && byte.is_ascii_whitespace()
        {
            self.skip(1, u64::from(byte == b'\n'));
        }
        Ok(())
    }

    /// Appends bytes to the current unit for as long as they belong to it.
    fn read_while(&mut self, belongs: impl Fn(u8) -> bool) -> io::Result<()> {
        loop {
            let chunk = self.reader.fill_buf()?;
            let length = chunk.iter().take_while(|&&byte| belongs(byte)).count();
            if length == 0 {
                return Ok(());
            }
            self.unit.extend_from_slice(&chunk[..length]);
            self.reader.consume(length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{UnitKind, UnitReader};

    /// If more were left, it would be scanned again for each token, in quadratic time.
    #[test]
    fn skipping_goes_right_up_to_the_token_that_differs() {
        for kind in [UnitKind::Token, UnitKind::TokenOrWhitespace] {
            let mut output = UnitReader::new(&b"1 2 34"[..], kind);
            output.skip_same_units(&mut UnitReader::new(&b"1 2 35"[..], kind)).unwrap();
            assert_eq!(output.advance().unwrap(), Some(4));
        }
    }
}
