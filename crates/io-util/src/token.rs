//! Reads words and characters.
//!
//! A word can be longer than the buffer, so it is always read in pieces. Only the calls that return
//! a whole word may hold one.

use crate::integer::EACH_BYTE;
use crate::window::{is_space, prefix};
use crate::{Error, Readable, Result, Scanner};

impl Scanner<'_> {
    /// Reads a word as bytes. For text, read a [`Word`](crate::Word) or a `String`.
    ///
    /// ```
    /// assert_eq!(io_util::Scanner::from(" abc def").word()?, b"abc");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn word(&mut self) -> Result<Vec<u8>> {
        if let Some(word) = self.plain_word() {
            return Ok(word.to_vec());
        }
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
        self.seek_token("a word")?;
        while let chunk @ [_, ..] = self.next_chunk()? {
            each(chunk);
        }
        Ok(())
    }

    /// The fast path for words: it takes the next one, if that is ASCII and has arrived whole.
    #[inline]
    fn plain_word(&mut self) -> Option<&[u8]> {
        let length = self.peek_plain_word()?.len();
        let start = self.window.cursor();
        self.window.advance(length);
        Some(&self.window.buffer()[start..][..length])
    }

    /// The same word, left unread.
    #[inline]
    pub(crate) fn peek_plain_word(&mut self) -> Option<&[u8]> {
        self.skip_separator();
        let text = self.window.lookahead();
        // Eight bytes are tested at once. Taking 0x21 from a byte sets its top bit if it was a blank
        // or a control character, and a byte that is not ASCII has that bit already. A borrow can
        // only spoil the bytes after the first such one.
        let mut length = 0;
        let mut marks = 0;
        while marks == 0 {
            let bytes = u64::from_le_bytes(*prefix(&text[length..]));
            marks = (bytes.wrapping_sub(EACH_BYTE * 0x21) | bytes) & (EACH_BYTE * 0x80);
            length += marks.trailing_zeros() as usize / 8;
        }
        (length > 0 && is_space(text[length])).then_some(&text[..length])
    }

    /// Takes the next piece of the word under the cursor. The piece is empty at the word's end.
    pub(crate) fn next_chunk(&mut self) -> Result<&[u8]> {
        if self.window.ends_token(0)? {
            return Ok(&[]);
        }
        // A byte from 0xC0 on starts a character of several bytes, which could be a no-break space.
        // The piece stops there, so that the next call decides. The first byte was decided above.
        let may_be_blank = |&byte: &u8| is_space(byte) || byte >= 0xC0;
        let unread = self.window.unread();
        let length = match unread.iter().skip(1).position(may_be_blank) {
            Some(index) => index + 1,
            None => unread.len(),
        };
        Ok(self.window.take(length))
    }

    /// Turns the word or the line that was just read into a string, or refuses it at its place.
    pub(crate) fn decode(&self, bytes: Vec<u8>) -> Result<String> {
        String::from_utf8(bytes)
            .map_err(|error| Error::expected(self.position(), "UTF-8 text", error.as_bytes()))
    }
}

impl Readable for String {
    fn read(input: &mut Scanner) -> Result<Self> {
        let word = input.word()?;
        input.decode(word)
    }
}

impl Readable for Vec<char> {
    fn read(input: &mut Scanner) -> Result<Self> {
        if let Some(word) = input.plain_word() {
            return Ok(word.iter().copied().map(char::from).collect());
        }
        Ok(String::read(input)?.chars().collect())
    }
}

impl Readable for char {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.seek_token("a character")?;
        // In UTF-8, the leading ones of a character's first byte count its bytes. ASCII has none.
        let width = input.window.unread()[0].leading_ones().clamp(1, 4) as usize;
        input.window.peek(width - 1)?;
        let bytes = input.window.unread().get(..width).unwrap_or_default();
        let Some(found) = std::str::from_utf8(bytes).unwrap_or_default().chars().next() else {
            return Err(input.unexpected("UTF-8 text"));
        };
        input.window.take(width);
        Ok(found)
    }
}
