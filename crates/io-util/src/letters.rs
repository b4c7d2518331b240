//! Words over a small alphabet, read 64 letters at a time as bit masks.

use crate::simd::{accelerated, Cpu, Pattern};
use crate::window::{array, is_space};
use crate::{Error, Position, Result, Scanner};

/// The ASCII letters that a word may hold, in either case. See [`Scanner::masks`].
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
        let (mut index, mut patterns) = (0, [Pattern::of(0); N]);
        while index < N {
            assert!(letters[index].is_ascii_graphic(), "letters must be visible ASCII");
            patterns[index] = Pattern::of(letters[index]);
            index += 1;
        }
        Self { noun, letters: *letters, patterns }
    }

    fn describe(&self) -> String {
        let mut text = format!("a {} (", self.noun);
        for (index, &letter) in self.letters.iter().enumerate() {
            if index > 0 {
                text += if index + 1 < N { ", " } else { " or " };
            }
            text.push(letter.into());
        }
        text + ")"
    }

    /// Hands over blocks up to the first that holds something else. Returns how many letters.
    #[inline(always)]
    fn scan(&self, cpu: Cpu, text: &[u8], length: usize, mut each: impl FnMut([u64; N])) -> usize {
        let mut done = 0;
        while length - done > 64 && self.block(cpu, &text[done..], 64, &mut each) {
            done += 64;
        }
        let rest = length - done;
        if rest <= 64 && self.block(cpu, &text[done..], rest, each) {
            length
        } else {
            done
        }
    }

    #[inline(always)]
    fn block(&self, cpu: Cpu, text: &[u8], count: usize, each: impl FnOnce([u64; N])) -> bool {
        let wanted = u64::MAX >> (64 - count);
        let (mut masks, mut found) = ([0; N], 0);
        for (mask, pattern) in masks.iter_mut().zip(&self.patterns) {
            *mask = cpu.find(array(text), pattern) & wanted;
            found |= *mask;
        }
        (found == wanted).then(|| each(masks)).is_some()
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
                // The first letter is whatever the others leave.
                let first = length - counts.iter().sum::<usize>();
                Ok(std::array::from_fn(|index| if index == 0 { first } else { counts[index] }))
            },
        )
    }

    /// Reads a grid of letters at vector speed, into `N` bits for each. They replace what `grid` holds.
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
                let mut blocks = std::mem::take(grid);
                blocks.clear();
                for _ in 0..rows {
                    let start = blocks.len();
                    self.skip_separator();
                    // Most rows are one block that has arrived, and are spared the general way.
                    let text = self.window.ahead();
                    let is_short = (1..=64).contains(&columns) && is_space(text[columns]);
                    if is_short && alphabet.block(cpu, text, columns, |masks| blocks.push(masks)) {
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
            let count = alphabet.scan(cpu, self.window.padded(), length - done, &mut each);
            self.window.advance(count);
            done += count;
            if done == length {
                break;
            }
            self.await_letters(done, length, alphabet)?;
        }
        if is_space(self.window.ahead()[0]) {
            Ok(())
        } else {
            self.end_letters(length, alphabet)
        }
    }

    /// Waits until the next block has arrived whole, or says what is wrong with it.
    #[cold]
    fn await_letters<const N: usize>(
        &mut self,
        done: usize,
        length: usize,
        alphabet: &Alphabet<N>,
    ) -> Result<()> {
        if done == 0 {
            self.seek(alphabet.describe())?;
        }
        for offset in 0..(length - done).min(64) {
            let byte = self.window.peek(offset)?;
            if alphabet.letters.iter().any(|l| byte.is_some_and(|b| b.eq_ignore_ascii_case(l))) {
                continue;
            }
            let (found, noun) = (done + offset, alphabet.noun);
            let place = self.position().right(found);
            self.window.advance(offset);
            let token = self.short_token()?;
            return Err(match token.first() {
                None => Error::at(place, format!("expected {length} {noun}s, found {found}")),
                Some(first) => {
                    let width = (first.leading_ones() as usize).clamp(1, token.len());
                    Error::expected(place, alphabet.describe(), &token[..width])
                }
            });
        }
        Ok(())
    }

    #[cold]
    fn end_letters<const N: usize>(&mut self, length: usize, alphabet: &Alphabet<N>) -> Result<()> {
        let place = self.position().right(length);
        let expected = || format!("no more than {length} {}s", alphabet.noun);
        match self.short_token()? {
            [] => Ok(()),
            more => Err(Error::expected(place, expected(), more)),
        }
    }
}
