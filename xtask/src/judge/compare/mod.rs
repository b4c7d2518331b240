//! Output against an answer, one token or line at a time.

use super::{Judgement, Topic, Verdict};
use crate::{files, text};
use anyhow::Result;
use camino::Utf8Path;
use fs_err::File;
use serde::Deserialize;
use std::io::{self, BufRead, BufReader, Read};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Any blanks part tokens.
    #[default]
    Tokens,
    /// Blanks at the end of a line, and empty lines at the end, do not count.
    Lines,
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    /// Absolute, or relative to the answer, whichever is larger.
    pub tolerance: Option<f64>,
}

/// Where two texts part. Offsets are `None` past a text's end.
#[derive(Debug, PartialEq)]
struct Difference {
    /// In the output.
    line: u64,
    output: Option<u64>,
    answer: Option<u64>,
}

pub fn identical(output: &Utf8Path, answer: &Utf8Path) -> io::Result<bool> {
    let (mut answer, mut expected) = (File::open(answer)?, Vec::new());
    let same_start = files::all_chunks(output, |chunk| {
        expected.resize(chunk.len(), 0);
        answer.read_exact(&mut expected).is_ok() && expected == chunk
    })?;
    Ok(same_start && answer.read(&mut [0])? == 0)
}

impl Comparison {
    pub(super) fn judge(self, output: &Utf8Path, answer: &Utf8Path) -> Result<Judgement> {
        let open = |path| File::open(path).map(BufReader::new);
        let differ = |comparison: Self| comparison.difference(open(output)?, open(answer)?);
        let Some(difference) = differ(self)? else { return Ok(Judgement::accepted()) };
        let reason = format!("the first difference is on line {} of the output", difference.line);
        let judgement = Judgement::new(Verdict::WrongAnswer, reason)
            .note(Topic::Expected, line_around(answer, difference.answer)?)
            .note(Topic::Found, line_around(output, difference.output)?);
        for (looser, hint) in self.near_misses() {
            if differ(looser)?.is_none() {
                return Ok(judgement.note(Topic::Hint, hint));
            }
        }
        Ok(judgement)
    }

    fn near_misses(self) -> [(Self, &'static str); 4] {
        let tokens = Self { mode: Mode::Tokens, ..self };
        [
            (tokens, "only spacing differs"),
            (
                Self { ignore_case: true, ..self },
                "only case differs; if the judge allows that, set ignore-case = true",
            ),
            (Self { ignore_case: true, ..tokens }, "only spacing and case differ"),
            (
                Self { tolerance: Some(1e-4), ..tokens },
                "the numbers agree to 1e-4: check float-tolerance, and how many digits you print",
            ),
        ]
    }

    fn difference(
        self,
        output: impl BufRead,
        answer: impl BufRead,
    ) -> io::Result<Option<Difference>> {
        let (mut output, mut answer) = (Units::new(output), Units::new(answer));
        loop {
            let starts = [output.next(self.mode)?, answer.next(self.mode)?];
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
        let close = |tolerance: f64| {
            let (x, y) = (real(found)?, real(expected)?);
            let both_integers = is_integer(found) && is_integer(expected);
            // The slack forgives binary rounding, as when 0.100001 is held against 0.1 at 1e-6.
            let allowed = tolerance * y.abs().max(1.0) * (1.0 + 1e-9);
            Some(!both_integers && (x - y).abs() <= allowed)
        };
        found == expected
            || (self.ignore_case && found.eq_ignore_ascii_case(expected))
            || self.tolerance.and_then(close) == Some(true)
    }
}

fn real(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Of a token that is a number.
fn is_integer(token: &[u8]) -> bool {
    !token.iter().any(|byte| b".eE".contains(byte))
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
    fn next(&mut self, mode: Mode) -> io::Result<Option<u64>> {
        self.unit.clear();
        if mode == Mode::Tokens {
            self.skip_blanks()?;
        }
        let start = self.offset;
        self.line = self.line_breaks + 1;
        match mode {
            Mode::Tokens => self.read_token()?,
            Mode::Lines | Mode::Exact => {
                self.reader.read_until(b'\n', &mut self.unit)?;
                self.line_breaks += u64::from(self.unit.ends_with(b"\n"));
            }
        }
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

    fn read_token(&mut self) -> io::Result<()> {
        loop {
            let chunk = self.reader.fill_buf()?;
            let length = chunk.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            if length == 0 {
                return Ok(());
            }
            self.unit.extend_from_slice(&chunk[..length]);
            self.reader.consume(length);
        }
    }
}

/// The line at `offset`, quoted so that blanks show, and cut to the part around that place.
fn line_around(path: &Utf8Path, offset: Option<u64>) -> io::Result<String> {
    const REACH: u64 = 40;
    let Some(offset) = offset else { return Ok("(nothing more)".into()) };
    let before = files::slice(path, offset.saturating_sub(REACH), offset.min(REACH))?;
    let after = files::slice(path, offset, REACH)?;
    let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let after = after.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let dots = |part: &[u8]| if part.len() as u64 == REACH { "..." } else { "" };
    Ok(format!("{}'{}'{}", dots(before), text::escape_line([before, after].concat()), dots(after)))
}

#[cfg(test)]
mod tests;
