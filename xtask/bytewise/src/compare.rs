//! Output against an answer, one token or line at a time.

use crate::{Tolerance, all_chunks, open};
use camino::Utf8Path;
use fs_err::File;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Read};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Any blanks part tokens.
    #[default]
    Tokens,
    /// Blanks at the end of a line, and empty lines at the end, do not count.
    Lines,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// Where two texts part. Offsets are `None` past a text's end.
pub struct Difference {
    /// In the output.
    pub line: u64,
    pub output: Option<u64>,
    pub answer: Option<u64>,
}

pub fn identical(output: &Utf8Path, answer: &Utf8Path) -> io::Result<bool> {
    let (mut answer, mut expected) = (File::open(answer)?, Vec::new());
    let same_start = all_chunks(output, |chunk| {
        expected.resize(chunk.len(), 0);
        answer.read_exact(&mut expected).is_ok() && expected == chunk
    })?;
    Ok(same_start && answer.read(&mut [0])? == 0)
}

/// Whether both have as many tokens.
pub fn same_shape(output: &Utf8Path, answer: &Utf8Path) -> io::Result<bool> {
    let (mut output, mut answer) = (Units::new(open(output)?), Units::new(open(answer)?));
    loop {
        match [output.next(Comparison::default())?, answer.next(Comparison::default())?] {
            [Some(_), Some(_)] => {}
            ends => return Ok(ends == [None, None]),
        }
    }
}

impl Comparison {
    pub fn difference(
        self,
        output: &Utf8Path,
        answer: &Utf8Path,
    ) -> io::Result<Option<Difference>> {
        self.compare(open(output)?, open(answer)?)
    }

    pub(crate) fn compare(
        self,
        output: impl BufRead,
        answer: impl BufRead,
    ) -> io::Result<Option<Difference>> {
        let (mut output, mut answer) = (Units::new(output), Units::new(answer));
        loop {
            let starts = [output.next(self)?, answer.next(self)?];
            if starts == [None, None] {
                return Ok(None);
            }
            if !self.agree(&output.unit, &answer.unit) {
                let common =
                    output.unit.iter().zip(&answer.unit).take_while(|(a, b)| a == b).count();
                let [found, expected] = starts.map(|start| Some(start? + common as u64));
                return Ok(Some(Difference { line: output.line, output: found, answer: expected }));
            }
        }
    }

    fn agree(self, found: &[u8], expected: &[u8]) -> bool {
        found == expected
            || (self.ignore_case && found.eq_ignore_ascii_case(expected))
            || self.tolerance.is_some_and(|tolerance| tolerance.allows(found, expected))
    }
}

/// A text as tokens or lines. Past its end the unit is empty.
struct Units<R> {
    reader: R,
    unit: Vec<u8>,
    /// The line on which `unit` stands.
    line: u64,
    offset: u64,
    line_breaks: u64,
}

impl<R: BufRead> Units<R> {
    fn new(reader: R) -> Self {
        Self { reader, unit: Vec::new(), line: 1, offset: 0, line_breaks: 0 }
    }

    /// Reads the next unit, and returns its offset.
    fn next(&mut self, Comparison { mode, tolerance, .. }: Comparison) -> io::Result<Option<u64>> {
        self.unit.clear();
        if mode == Mode::Tokens {
            self.skip_blanks()?;
        }
        let start = self.offset;
        self.line = self.line_breaks + 1;
        match mode {
            Mode::Tokens => self.read_run(u8::is_ascii_whitespace)?,
            // Numbers must stand alone to be compared, so each run of blanks is a unit too.
            Mode::Exact if tolerance.is_some() => {
                self.read_run(u8::is_ascii_whitespace)?;
                if self.unit.is_empty() {
                    self.read_run(|byte| !byte.is_ascii_whitespace())?;
                }
            }
            Mode::Lines | Mode::Exact => {
                self.reader.read_until(b'\n', &mut self.unit)?;
            }
        }
        self.line_breaks += self.unit.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.offset += self.unit.len() as u64;
        if mode == Mode::Lines {
            self.unit.truncate(self.unit.trim_ascii_end().len());
        }
        Ok((self.offset > start).then_some(start))
    }

    fn skip_blanks(&mut self) -> io::Result<()> {
        while let Some(&byte) =
            self.reader.fill_buf()?.first().filter(|byte| byte.is_ascii_whitespace())
        {
            self.line_breaks += u64::from(byte == b'\n');
            self.offset += 1;
            self.reader.consume(1);
        }
        Ok(())
    }

    fn read_run(&mut self, ends: impl Fn(&u8) -> bool) -> io::Result<()> {
        loop {
            let chunk = self.reader.fill_buf()?;
            let length = chunk.iter().take_while(|byte| !ends(byte)).count();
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
    use super::{Comparison, Mode, Tolerance};
    use std::io::BufReader;

    const TOKENS: Comparison =
        Comparison { mode: Mode::Tokens, ignore_case: false, tolerance: None };
    const LINES: Comparison = Comparison { mode: Mode::Lines, ..TOKENS };
    const EXACT: Comparison = Comparison { mode: Mode::Exact, ..TOKENS };
    const REALS: Comparison = Comparison { tolerance: Some(Tolerance::Reals(1e-6)), ..TOKENS };

    fn accepts(comparison: Comparison, output: &str, answer: &str) -> bool {
        // A tiny buffer, so that tokens straddle its end.
        let reader = |text| BufReader::with_capacity(3, str::as_bytes(text));
        comparison.compare(reader(output), reader(answer)).unwrap().is_none()
    }

    #[test]
    fn reals() {
        for (output, answer) in [
            ("2.0000001", "2"),
            ("2", "2.0000001"),
            ("0.100001", "0.1"),
            ("-0.0", "0"),
            ("-0", "0"),
            ("0", "-0"),
            ("3000001.0", "3000000"),
            ("-3000001", "-3e6"),
            ("1E-7", "0"),
            ("nan", "nan"),
        ] {
            assert!(accepts(REALS, output, answer), "{output} for {answer}");
        }
        for (output, answer) in [
            ("3000001", "3000000"),
            ("NaN", "2.5"),
            ("inf", "2.5"),
            ("2.5", "inf"),
            ("1e999", "2e999"),
            ("0.1000011", "0.1"),
            ("3000004.0", "3000000"),
            ("", "0.0"),
            ("-1.0", "1.0"),
            ("02", "2"),
        ] {
            assert!(!accepts(REALS, output, answer), "{output} for {answer}");
        }
        assert!(!accepts(TOKENS, "2.0", "2"));
    }

    #[test]
    fn either_of_kattis_tolerances_suffices_for_any_number() {
        let within = |absolute, relative| Comparison {
            tolerance: Some(Tolerance::Numbers { absolute, relative }),
            ..TOKENS
        };
        assert!(accepts(within(Some(1.0), None), "3 +2 02", "2 2 2"));
        assert!(!accepts(within(Some(1e-4), None), "1000000.5", "1000050.5"));
        assert!(accepts(within(Some(1e-9), Some(1e-4)), "1000000.5 1e-10", "1000050.5 0"));
        assert!(!accepts(within(None, Some(1e-4)), "1e-10", "0"));
        let spaced = Comparison { mode: Mode::Exact, ..within(Some(0.1), None) };
        assert!(accepts(spaced, " a 1.05\n", " a 1\n"));
        assert!(
            ["a 1\n", " a  1\n", " a 1", " a 2\n"]
                .iter()
                .all(|output| !accepts(spaced, output, " a 1\n"))
        );
    }

    #[test]
    fn random_texts_against_a_naive_comparison() {
        let mut state = 1_u64;
        let mut text = || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let piece = |index: u64| {
                ["a", "A", "a", " ", "\n", "\n", "\r", "\t"]
                    [(state >> (30 + 3 * index)) as usize % 8]
            };
            (0..state >> 61).map(piece).collect::<String>()
        };
        let lines = |text: &str| {
            text.trim_end().split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n")
        };
        for _ in 0..30_000 {
            let (a, b) = (text(), text());
            assert_eq!(
                accepts(TOKENS, &a, &b),
                a.split_whitespace().eq(b.split_whitespace()),
                "{a:?} {b:?}"
            );
            assert_eq!(accepts(LINES, &a, &b), lines(&a) == lines(&b), "{a:?} {b:?}");
            assert_eq!(accepts(EXACT, &a, &b), a == b, "{a:?} {b:?}");
            assert_eq!(
                accepts(Comparison { ignore_case: true, ..EXACT }, &a, &b),
                a.eq_ignore_ascii_case(&b)
            );
        }
    }
}
