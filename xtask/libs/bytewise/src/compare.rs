//! Compares an output with its answer, and finds the first place where they differ.
//!
//! The files are compared as they are. Nothing here forgives an encoding or an invisible character,
//! because the caller decides what is cleaned first.

use crate::units::{UnitKind, UnitReader};
use crate::{Tolerance, common_prefix_length, open};
use camino::Utf8Path;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead};

/// How much the whitespace in an output matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CompareMode {
    /// Whitespace only separates tokens, so any run of it is as good as any other.
    #[default]
    Tokens,
    /// Whitespace counts, except at the end of a line and in empty lines at the end of the file.
    Lines,
    /// All whitespace counts.
    Exact,
}

/// The rules by which an output must match its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// How much whitespace matters.
    pub mode: CompareMode,
    /// Whether an ASCII letter matches its other case.
    pub ignore_case: bool,
    /// How far apart two numbers may be. With `None`, numbers are compared as text.
    pub tolerance: Option<Tolerance>,
}

/// The first place where an output differs from its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The line of the output, counted from 1.
    pub line: u64,
    /// The offset of the first differing byte in the output, or `None` if the output has ended.
    pub output_offset: Option<u64>,
    /// The offset of the first differing byte in the answer, or `None` if the answer has ended.
    pub answer_offset: Option<u64>,
}

impl Comparison {
    /// Finds the first place where the files differ under these rules, or `None` if they match.
    pub fn first_difference(
        self,
        output: &Utf8Path,
        answer: &Utf8Path,
    ) -> io::Result<Option<Difference>> {
        self.first_difference_in_streams(open(output)?, open(answer)?)
    }

    /// As [`Comparison::first_difference`], for two texts in memory.
    pub fn first_difference_in_bytes(self, output: &[u8], answer: &[u8]) -> Option<Difference> {
        self.first_difference_in_streams(output, answer).expect("memory can always be read")
    }

    fn first_difference_in_streams(
        self,
        output: impl BufRead,
        answer: impl BufRead,
    ) -> io::Result<Option<Difference>> {
        let mut output = UnitReader::new(output, self.unit_kind());
        let mut answer = UnitReader::new(answer, self.unit_kind());
        loop {
            output.skip_same_units(&mut answer)?;
            let output_start = output.advance()?;
            let answer_start = answer.advance()?;
            if output_start.is_none() && answer_start.is_none() {
                return Ok(None);
            }
            if !self.units_agree(&output.unit, &answer.unit) {
                let common_length = common_prefix_length(&output.unit, &answer.unit) as u64;
                return Ok(Some(Difference {
                    line: output.unit_line,
                    output_offset: output_start.map(|start| start + common_length),
                    answer_offset: answer_start.map(|start| start + common_length),
                }));
            }
        }
    }

    fn unit_kind(self) -> UnitKind {
        match self.mode {
            CompareMode::Tokens => UnitKind::Token,
            CompareMode::Lines => UnitKind::TrimmedLine,
            // A number must be a unit of its own for the tolerance to apply to it.
            CompareMode::Exact if self.tolerance.is_some() => UnitKind::TokenOrWhitespace,
            CompareMode::Exact => UnitKind::WholeLine,
        }
    }

    fn units_agree(self, found: &[u8], expected: &[u8]) -> bool {
        found == expected
            || (self.ignore_case && found.eq_ignore_ascii_case(expected))
            || self.tolerance.is_some_and(|tolerance| tolerance.allows(found, expected))
    }
}

/// Whether two files hold the same bytes. A file that cannot be read is an error.
pub fn are_identical(first: &Utf8Path, second: &Utf8Path) -> io::Result<bool> {
    let mut first = open(first)?;
    let mut second = open(second)?;
    loop {
        let first_chunk = first.fill_buf()?;
        let second_chunk = second.fill_buf()?;
        let length = first_chunk.len().min(second_chunk.len());
        if length == 0 {
            return Ok(first_chunk.is_empty() && second_chunk.is_empty());
        }
        if first_chunk[..length] != second_chunk[..length] {
            return Ok(false);
        }
        first.consume(length);
        second.consume(length);
    }
}

/// Whether two files hold equally many tokens, whatever those tokens are.
pub fn have_same_token_count(first: &Utf8Path, second: &Utf8Path) -> io::Result<bool> {
    let mut first = UnitReader::new(open(first)?, UnitKind::Token);
    let mut second = UnitReader::new(open(second)?, UnitKind::Token);
    loop {
        let first_has_ended = first.advance()?.is_none();
        let second_has_ended = second.advance()?.is_none();
        if first_has_ended || second_has_ended {
            return Ok(first_has_ended && second_has_ended);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{CompareMode, Comparison, Difference, Tolerance};
    use std::io::BufReader;

    const TOKENS: Comparison =
        Comparison { mode: CompareMode::Tokens, ignore_case: false, tolerance: None };
    const LINES: Comparison = Comparison { mode: CompareMode::Lines, ..TOKENS };
    const EXACT: Comparison = Comparison { mode: CompareMode::Exact, ..TOKENS };
    const REALS: Comparison = Comparison { tolerance: Some(Tolerance::Reals(1e-6)), ..TOKENS };

    fn difference(comparison: Comparison, output: &str, answer: &str) -> Option<Difference> {
        // The buffers are tiny, so that tokens straddle their ends.
        let output = BufReader::with_capacity(3, output.as_bytes());
        let answer = BufReader::with_capacity(3, answer.as_bytes());
        comparison.first_difference_in_streams(output, answer).unwrap()
    }

    fn accepts(comparison: Comparison, output: &str, answer: &str) -> bool {
        difference(comparison, output, answer).is_none()
    }

    fn kattis(absolute: Option<f64>, relative: Option<f64>) -> Comparison {
        Comparison { tolerance: Some(Tolerance::Numbers { absolute, relative }), ..TOKENS }
    }

    #[test]
    fn a_difference_has_its_line_and_its_offsets() {
        let exact_with_tolerance = Comparison { mode: CompareMode::Exact, ..REALS };
        for comparison in [TOKENS, LINES, EXACT, exact_with_tolerance] {
            assert_eq!(
                difference(comparison, "1\n\n2 33 4\n5\n", "1\n\n2 37 4\n6\n"),
                Some(Difference { line: 3, output_offset: Some(6), answer_offset: Some(6) })
            );
        }
        assert_eq!(
            difference(TOKENS, "1\n", "1  \n2\n"),
            Some(Difference { line: 2, output_offset: None, answer_offset: Some(4) })
        );
    }

    #[test]
    fn reals_within_the_tolerance_are_accepted() {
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
    }

    #[test]
    fn distant_reals_unequal_integers_and_infinities_are_rejected() {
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
        assert!(accepts(kattis(Some(1.0), None), "3 +2 02", "2 2 2"));
        assert!(!accepts(kattis(Some(1e-4), None), "1000000.5", "1000050.5"));
        assert!(accepts(kattis(Some(1e-9), Some(1e-4)), "1000000.5 1e-10", "1000050.5 0"));
        assert!(!accepts(kattis(None, Some(1e-4)), "1e-10", "0"));
    }

    #[test]
    fn exact_whitespace_combines_with_a_tolerance() {
        let comparison = Comparison { mode: CompareMode::Exact, ..kattis(Some(0.1), None) };
        assert!(accepts(comparison, " a 1.05\n", " a 1\n"));
        for output in ["a 1\n", " a  1\n", " a 1", " a 2\n"] {
            assert!(!accepts(comparison, output, " a 1\n"), "{output:?}");
        }
    }

    /// Draws a number below 8 from the top bits of a linear congruential generator.
    fn draw_below_8(state: &mut u64) -> usize {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (*state >> 61) as usize
    }

    fn draw_text(state: &mut u64) -> String {
        let characters = ['a', 'A', 'a', ' ', '\n', '\n', '\r', '\t'];
        let length = draw_below_8(state);
        (0..length).map(|_| characters[draw_below_8(state)]).collect()
    }

    fn trimmed_lines(text: &str) -> Vec<&str> {
        text.trim_end().split('\n').map(str::trim_end).collect()
    }

    #[test]
    fn random_texts_compare_as_they_do_naively() {
        let any_case = Comparison { ignore_case: true, ..EXACT };
        let mut state = 1;
        for _ in 0..30_000 {
            let output = draw_text(&mut state);
            let answer = draw_text(&mut state);
            for (comparison, expected) in [
                (TOKENS, output.split_whitespace().eq(answer.split_whitespace())),
                (LINES, trimmed_lines(&output) == trimmed_lines(&answer)),
                (EXACT, output == answer),
                (Comparison { mode: CompareMode::Exact, ..REALS }, output == answer),
                (any_case, output.eq_ignore_ascii_case(&answer)),
            ] {
                let accepted = accepts(comparison, &output, &answer);
                assert_eq!(accepted, expected, "{comparison:?}: {output:?} for {answer:?}");
            }
        }
    }
}
