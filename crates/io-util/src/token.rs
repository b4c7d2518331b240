//! Words and characters.

use crate::window::is_space;
use crate::{Error, Readable, Result, Scanner};

impl Scanner<'_> {
    /// Reads a word as bytes. For text, read a [`Word`](crate::Word) or a `String`.
    ///
    /// ```
    /// assert_eq!(io_util::Scanner::from(" abc def").word()?, b"abc");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn word(&mut self) -> Result<Vec<u8>> {
        let mut word = Vec::new();
        self.chunks(|chunk| word.extend_from_slice(chunk))?;
        Ok(word)
    }

    /// Hands a word of any length to `each` in pieces, in constant memory.
    ///
    /// ```
    /// let mut nines = 0;
    /// io_util::Scanner::from("90909 9").chunks(|digits| {
    ///     nines += digits.iter().filter(|&&digit| digit == b'9').count();
    /// })?;
    /// assert_eq!(nines, 3);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn chunks(&mut self, mut each: impl FnMut(&[u8])) -> Result<()> {
        self.seek("a word")?;
        while let chunk @ [_, ..] = self.chunk()? {
            each(chunk);
        }
        Ok(())
    }

    /// Takes the next piece of the word under the cursor: nothing, at its end.
    pub(crate) fn chunk(&mut self) -> Result<&[u8]> {
        if self.window.blank_at(0)? > 0 {
            return Ok(&[]);
        }
        let unread = self.window.unread();
        let maybe_blank = |&byte: &u8| is_space(byte) || byte >= 0xC0;
        let more = unread.iter().skip(1).position(maybe_blank);
        Ok(self.window.take(more.map_or(unread.len(), |more| more + 1)))
    }

    pub(crate) fn text(&self, bytes: Vec<u8>) -> Result<String> {
        String::from_utf8(bytes)
            .map_err(|error| Error::expected(self.position(), "UTF-8 text", error.as_bytes()))
    }
}

impl Readable for String {
    fn read(input: &mut Scanner) -> Result<Self> {
        let word = input.word()?;
        input.text(word)
    }
}

impl Readable for Vec<char> {
    fn read(input: &mut Scanner) -> Result<Self> {
        Ok(String::read(input)?.chars().collect())
    }
}

impl Readable for char {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.seek("a character")?;
        let width = input.window.unread()[0].leading_ones().clamp(1, 4) as usize;
        input.window.peek(width - 1)?;
        let bytes = input.window.unread().get(..width).unwrap_or_default();
        let found = std::str::from_utf8(bytes).ok().and_then(|text| text.chars().next());
        let found = found.ok_or_else(|| input.unexpected("UTF-8 text"))?;
        input.window.take(width);
        Ok(found)
    }
}
