//! Reads words over a small alphabet, 64 letters at a time, as bit masks.
//!
//! Each block of up to 64 bytes is compared with every letter, which gives one mask for each
//! letter. The block is valid if the masks together cover it. With the alphabet `.RB`, and the
//! first byte's bit drawn on the left:
//!
//! ```text
//! text     R . B r      R . x r
//! .        0 1 0 0      0 1 0 0
//! R        1 0 0 1      1 0 0 1
//! B        0 0 1 0      0 0 0 0
//! any      1 1 1 1      1 1 0 1    the second block is refused
//! ```
//!
//! A refused block is either wrong or has not arrived whole, and a slow path finds out which. A
//! block must never be handed to the caller before it is known to be valid.

use crate::simd::{accelerated, Cpu, Pattern};
use crate::window::{is_space, prefix};
use crate::{Error, Position, Result, Scanner};

/// The ASCII letters that a word may hold. See [`Scanner::masks`].
///
/// A letter matches in either case, unless the alphabet lists its other case too: with `b"aAb"`,
/// `a` and `A` are told apart, while `b` also matches `B`. A letter that is listed twice gets the
/// same count or mask in both places.
///
/// ```
/// const COINS: io_util::Alphabet<2> = io_util::Alphabet::new("coin", b"UD");
///
/// let cpu = io_util::simd::Cpu::PORTABLE;
/// let error = io_util::Scanner::from("UxD").letters(cpu, 3, &COINS, |_| {}).unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 2: expected a coin (U or D), found 'x'");
/// ```
pub struct Alphabet<const N: usize> {
    noun: &'static str,
    letters: [u8; N],
    /// What to search for, to find each of `letters`.
    patterns: [Pattern; N],
}

impl<const N: usize> Alphabet<N> {
    /// `noun` is what errors call one letter.
    ///
    /// # Panics
    /// If a letter is not a visible ASCII character.
    ///
    /// ```should_panic
    /// io_util::Alphabet::new("cell", b"# ");
    /// ```
    pub const fn new(noun: &'static str, letters: &[u8; N]) -> Self {
        let mut patterns = [Pattern::new(0, 0); N];
        // A `const fn` cannot use `for` or iterators.
        let mut index = 0;
        while index < N {
            let letter = letters[index];
            assert!(letter.is_ascii_graphic(), "letters must be visible ASCII");
            // The two cases of an ASCII letter differ only in the bit 0x20. That bit is ignored,
            // unless the other case is a letter of its own.
            let mut ignored = if letter.is_ascii_alphabetic() { 0x20 } else { 0 };
            let mut other = 0;
            while other < N {
                if letters[other] == letter ^ ignored {
                    ignored = 0;
                }
                other += 1;
            }
            patterns[index] = Pattern::new(letter, ignored);
            index += 1;
        }
        Self { noun, letters: *letters, patterns }
    }

    /// One letter as an error names it, such as "a cell (., R or B)".
    pub(crate) fn describe(&self) -> String {
        let mut text = format!("a {} (", self.noun);
        for (index, &letter) in self.letters.iter().enumerate() {
            if index > 0 {
                text += if index + 1 < N { ", " } else { " or " };
            }
            text.push(letter.into());
        }
        text + ")"
    }

    /// Hands `each` the blocks of the first `length` bytes of `text`, and stops at the first block
    /// that holds anything but letters. Returns how many letters it handed over.
    ///
    /// `text` is a window's lookahead, so its zero stops the scan where the input has not arrived.
    #[inline(always)]
    fn scan(&self, cpu: Cpu, text: &[u8], length: usize, mut each: impl FnMut([u64; N])) -> usize {
        let mut done = 0;
        while length - done > 64 {
            let Some(masks) = self.classify(cpu, &text[done..], 64) else { return done };
            each(masks);
            done += 64;
        }
        let Some(masks) = self.classify(cpu, &text[done..], length - done) else { return done };
        each(masks);
        length
    }

    /// The masks of the first `count` bytes of `text`, or `None` if one of those is no letter.
    ///
    /// `count` is from 1 to 64. `text` must hold 64 bytes even if `count` is less.
    #[inline(always)]
    fn classify(&self, cpu: Cpu, text: &[u8], count: usize) -> Option<[u64; N]> {
        let wanted = u64::MAX >> (64 - count);
        let mut masks = [0; N];
        let mut found = 0;
        for (mask, pattern) in masks.iter_mut().zip(&self.patterns) {
            *mask = cpu.find(prefix(text), pattern) & wanted;
            found |= *mask;
        }
        (found == wanted).then_some(masks)
    }
}

impl Scanner<'_> {
    /// Reads a word of exactly `length` letters, and counts each, in constant memory and at vector
    /// speed.
    ///
    /// ```
    /// const COINS: io_util::Alphabet<2> = io_util::Alphabet::new("coin", b"UD");
    /// assert_eq!(io_util::Scanner::from("UDU").tally(3, &COINS)?, [2, 1]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn tally<const N: usize>(
        &mut self,
        length: usize,
        alphabet: &Alphabet<N>,
    ) -> Result<[usize; N]> {
        accelerated(
            #[inline(always)]
            |cpu| {
                let mut counts = [0; N];
                self.letters(cpu, length, alphabet, |masks| {
                    for index in 1..N {
                        counts[index] += masks[index].count_ones() as usize;
                    }
                })?;
                // The first letter's count is whatever the others leave, which saves counting it in
                // every block. Different letters never match the same byte, but a repeated one must
                // be taken off only once.
                if N > 0 {
                    counts[0] = length;
                }
                for index in 1..N {
                    if !alphabet.letters[..index].contains(&alphabet.letters[index]) {
                        counts[0] -= counts[index];
                    }
                }
                Ok(counts)
            },
        )
    }

    /// Reads a grid of letters at vector speed, into `N` bits for each. They replace what `grid`
    /// holds.
    ///
    /// Each row comes as blocks of 64 letters, and each block as one mask for each letter of the
    /// alphabet, with the block's first letter in the lowest bit. `check` may refuse a row as soon
    /// as it is read; it gets the place where the row starts, and the row.
    ///
    /// ```
    /// const CELLS: io_util::Alphabet<2> = io_util::Alphabet::new("cell", b".#");
    ///
    /// let mut grid = Vec::new();
    /// io_util::Scanner::from("##.#\n#...").masks((2, 4), &CELLS, &mut grid, |_, _| Ok(()))?;
    /// assert_eq!(grid, [[0b0100, 0b1011], [0b1110, 0b0001]]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn masks<const N: usize>(
        &mut self,
        (rows, columns): (usize, usize),
        alphabet: &Alphabet<N>,
        grid: &mut Vec<[u64; N]>,
        mut check: impl FnMut(Position, &[[u64; N]]) -> Result<()>,
    ) -> Result<()> {
        accelerated(
            #[inline(always)]
            move |cpu| {
                // A local vector can stay in registers, which one behind a reference cannot.
                let mut blocks = std::mem::take(grid);
                blocks.clear();
                for _ in 0..rows {
                    let start = blocks.len();
                    self.skip_separator();
                    // Most rows are one block that has arrived, and are spared the general loop.
                    let text = self.window.lookahead();
                    let is_short = (1..=64).contains(&columns) && is_space(text[columns]);
                    let row = if is_short { alphabet.classify(cpu, text, columns) } else { None };
                    if let Some(masks) = row {
                        blocks.push(masks);
                        self.window.advance(columns);
                    } else {
                        self.letters(cpu, columns, alphabet, |masks| blocks.push(masks))?;
                    }
                    check(self.position(), &blocks[start..])?;
                }
                *grid = blocks;
                Ok(())
            },
        )
    }

    /// Reads a word of exactly `length` letters, in constant memory and at vector speed.
    ///
    /// `each` gets its blocks, as [`masks`](Self::masks) makes them. `cpu` comes from
    /// [`accelerated`], which is best put around the loop over all words.
    ///
    /// ```
    /// const CELLS: io_util::Alphabet<2> = io_util::Alphabet::new("cell", b".#");
    ///
    /// let (mut input, mut walls) = (io_util::Scanner::from("##.#"), Vec::new());
    /// io_util::simd::accelerated(|cpu| input.letters(cpu, 4, &CELLS, |[_, wall]| walls.push(wall)))?;
    /// assert_eq!(walls, [0b1011]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn letters<const N: usize>(
        &mut self,
        cpu: Cpu,
        length: usize,
        alphabet: &Alphabet<N>,
        mut each: impl FnMut([u64; N]),
    ) -> Result<()> {
        if length == 0 {
            return Ok(());
        }
        self.skip_separator();
        let mut done = 0;
        loop {
            let count = alphabet.scan(cpu, self.window.lookahead(), length - done, &mut each);
            self.window.advance(count);
            done += count;
            if done == length {
                break;
            }
            self.await_block(done, length, alphabet)?;
        }
        if is_space(self.window.lookahead()[0]) {
            return Ok(());
        }
        self.end_word(length, alphabet.noun)
    }

    /// Waits until the next block of a word has arrived whole, or says what is wrong with it.
    ///
    /// `done` of the word's `length` letters have been read. After `Ok`, the next scan is sure to
    /// take at least one block, so the caller's loop cannot spin.
    #[cold]
    fn await_block<const N: usize>(
        &mut self,
        done: usize,
        length: usize,
        alphabet: &Alphabet<N>,
    ) -> Result<()> {
        // More than one blank may stand before the word.
        if done == 0 {
            self.seek_token(&alphabet.describe())?;
        }
        for offset in 0..(length - done).min(64) {
            // Either case of a letter is always valid, whichever of the masks it goes to.
            let byte = self.window.peek(offset)?.unwrap_or(0);
            if alphabet.letters.iter().any(|letter| letter.eq_ignore_ascii_case(&byte)) {
                continue;
            }
            let found = done + offset;
            let place = self.position().right(found);
            self.window.advance(offset);
            let rest = self.peek_token()?;
            let Some(first) = rest.first() else {
                let noun = alphabet.noun;
                return Err(Error::at(place, format!("expected {length} {noun}s, found {found}")));
            };
            // Only one character is quoted. In UTF-8, its first byte's leading ones give its width.
            let width = (first.leading_ones() as usize).clamp(1, rest.len());
            return Err(Error::expected(place, &alphabet.describe(), &rest[..width]));
        }
        Ok(())
    }

    /// Checks that a word ends after its `length` letters, when no ASCII blank is there to show it.
    #[cold]
    fn end_word(&mut self, length: usize, noun: &str) -> Result<()> {
        let place = self.position().right(length);
        match self.peek_token()? {
            [] => Ok(()),
            rest => Err(Error::expected(place, &format!("no more than {length} {noun}s"), rest)),
        }
    }
}
