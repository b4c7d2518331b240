//! A word whose characters can be indexed and changed.
//!
//! It is a type of its own because a `Vec<char>` prints as a list, with spaces between its
//! characters.

use crate::{Letters, Output, Printable, Readable, Result, Scanner};
use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};

/// A word that is read and printed as text, and is a `Vec<char>` in between.
///
/// Indexing is O(1), and a character takes four bytes.
///
/// ```
/// let mut word: io_util::Word = io_util::Scanner::from("cat").read()?;
/// word[0] = 'h';
/// word.reverse();
/// assert_eq!(word.to_string(), "tah");
/// # Ok::<(), io_util::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(pub Vec<char>);

impl Readable for Word {
    fn read(input: &mut Scanner) -> Result<Self> {
        input.read().map(Self)
    }
}

impl Printable for Word {
    fn print(&self, output: &mut Output) -> Result<()> {
        for character in self {
            output.print(character)?;
        }
        Ok(())
    }
}

impl Letters for Word {
    const SEPARATOR: &'static [u8] = b"\n";

    fn append_to(&self, text: &mut Vec<u8>) {
        self.0.append_to(text);
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for &character in self {
            f.write_char(character)?;
        }
        Ok(())
    }
}

impl Deref for Word {
    type Target = Vec<char>;

    fn deref(&self) -> &Vec<char> {
        &self.0
    }
}

impl DerefMut for Word {
    fn deref_mut(&mut self) -> &mut Vec<char> {
        &mut self.0
    }
}

impl PartialEq<&str> for Word {
    fn eq(&self, text: &&str) -> bool {
        self.iter().copied().eq(text.chars())
    }
}

impl FromIterator<char> for Word {
    fn from_iter<I: IntoIterator<Item = char>>(chars: I) -> Self {
        Self(Vec::from_iter(chars))
    }
}

impl IntoIterator for Word {
    type Item = char;
    type IntoIter = std::vec::IntoIter<char>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Word {
    type Item = &'a char;
    type IntoIter = std::slice::Iter<'a, char>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
