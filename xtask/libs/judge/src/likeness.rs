//! Guesses why an output differs from its answer, from the ways in which they are still alike.
//!
//! A guess may suggest a setting, and must never change the verdict. It must also keep quiet about
//! an ordinary wrong number, or the reader would learn to pass over every hint.

use crate::Rules;
use crate::prepare::Files;
use bytewise::{CompareMode, Comparison, DiffRow, LineDiff, Tolerance};
use std::io;

/// The tolerances that statements ask for, the strictest first. Numbers that differ by more than the
/// last are simply wrong.
const USUAL_TOLERANCES: [f64; 6] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4];

/// The guesses read both files about ten times, and a verdict must not wait seconds for a hint.
const MAX_OUTPUT_BYTES: u64 = 16 << 20;

/// The words with which a problem answers a question, in lower case. They construct nothing.
const REPLIES: [&[u8]; 4] = [b"yes", b"no", b"possible", b"impossible"];

/// A way in which a wrong output is still like the answer, which hints at the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    OnlySpacingDiffers,
    OnlyCaseDiffers {
        /// Whether the online judge usually takes either case.
        may_be_allowed: bool,
    },
    OnlySpacingAndCaseDiffer,
    /// It would pass if the tolerance also held between two integers.
    IntegersWithinTolerance,
    /// Only real numbers differ, and by no more than `error`. `tolerance` is the strictest usual one
    /// that accepts them, unless the problem's comparison cannot take it.
    NumbersAgree {
        error: f64,
        tolerance: Option<f64>,
    },
    LinesInAnotherOrder,
    /// The tokens are right, and are in another order and on lines of other lengths.
    TokensInAnotherOrder,
    /// A word comes as a list of its characters or of its bytes.
    WordSpeltOut,
    /// It is a list or a string of the same size, so it may be another right answer.
    SameShape,
}

/// A change to a problem's comparison, under which an output would pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suggestion {
    IgnoreCase,
    FloatTolerance(f64),
}

impl Likeness {
    pub fn suggestion(self) -> Option<Suggestion> {
        match self {
            Self::OnlyCaseDiffers { may_be_allowed: true } => Some(Suggestion::IgnoreCase),
            Self::NumbersAgree { tolerance, .. } => tolerance.map(Suggestion::FloatTolerance),
            _ => None,
        }
    }
}

/// The closest way in which the output is still like the answer.
pub(crate) fn likeness(
    files: Files,
    diff: &LineDiff,
    rules: &Rules,
) -> io::Result<Option<Likeness>> {
    if fs_err::metadata(files.output)?.len() > MAX_OUTPUT_BYTES {
        return Ok(None);
    }
    let strict = rules.comparison;
    for (comparison, likeness) in looser_comparisons(rules) {
        if comparison.first_difference(files.output, files.answer)?.is_none() {
            return Ok(Some(likeness));
        }
    }
    if let Some(likeness) = agreement_of_numbers(files, strict)? {
        return Ok(Some(likeness));
    }

    let differing_rows: Vec<&DiffRow> = diff.rows.iter().filter(|row| row.differs).collect();
    if differing_rows.first().is_some_and(|row| has_word_spelt_out(row)) {
        return Ok(Some(Likeness::WordSpeltOut));
    }
    // Two questions that both got the wrong one of YES and NO are in another order only by chance.
    let is_a_reply = |row: &&DiffRow| row.answer.as_deref().is_some_and(is_reply);
    if differing_rows.iter().all(is_a_reply) {
        return Ok(None);
    }
    if bytewise::have_same_lines(files.output, files.answer)? {
        return Ok(Some(Likeness::LinesInAnotherOrder));
    }
    if bytewise::have_same_tokens(files.output, files.answer)? {
        let token_count = |line: &Option<Vec<u8>>| line.as_deref().map(|line| tokens(line).len());
        let is_as_long = |row: &&DiffRow| token_count(&row.answer) == token_count(&row.output);
        if differing_rows.iter().all(is_as_long) {
            return Ok(Some(Likeness::SameShape));
        }
        return Ok(Some(Likeness::TokensInAnotherOrder));
    }
    let has_same_shape = differing_rows.iter().all(|row| may_be_another_construction(row))
        && bytewise::have_same_token_count(files.output, files.answer)?;
    Ok(has_same_shape.then_some(Likeness::SameShape))
}

/// Whether the first word that differs, such as `abc`, is printed as `a b c` or as `97 98 99`.
fn has_word_spelt_out(row: &DiffRow) -> bool {
    let (Some(answer), Some(output)) = (&row.answer, &row.output) else { return false };
    let answer = tokens(answer);
    let output = tokens(output);
    let Some(first) = answer.iter().zip(&output).position(|(one, other)| one != other) else {
        return false;
    };
    let word = answer[first];
    // An output of 49 for the answer 1 is an ordinary wrong number.
    if matches!(word, [b'0'..=b'9']) {
        return false;
    }
    let characters = String::from_utf8_lossy(word).chars().map(String::from).collect();
    let bytes = word.iter().map(u8::to_string).collect();
    [characters, bytes].iter().any(|parts: &Vec<String>| {
        output[first..].iter().copied().take(parts.len()).eq(parts.iter().map(String::as_bytes))
    })
}

fn looser_comparisons(rules: &Rules) -> Vec<(Comparison, Likeness)> {
    let strict = rules.comparison;
    let may_be_allowed = rules.special.judge_usually_ignores_case;
    let tokens = Comparison { mode: CompareMode::Tokens, ..strict };
    let mut looser = vec![
        (tokens, Likeness::OnlySpacingDiffers),
        (Comparison { ignore_case: true, ..strict }, Likeness::OnlyCaseDiffers { may_be_allowed }),
        (Comparison { ignore_case: true, ..tokens }, Likeness::OnlySpacingAndCaseDiffer),
    ];
    if let Some(Tolerance::Reals(error)) = strict.tolerance {
        let tolerance = Some(Tolerance::Numbers { absolute: Some(error), relative: Some(error) });
        looser.push((Comparison { tolerance, ..tokens }, Likeness::IntegersWithinTolerance));
    }
    looser
}

fn agreement_of_numbers(files: Files, strict: Comparison) -> io::Result<Option<Likeness>> {
    let error = bytewise::largest_error(files.output, files.answer, strict.ignore_case)?;
    let Some(error) = error else { return Ok(None) };
    let Some(tolerance) = USUAL_TOLERANCES.into_iter().find(|&usual| error <= usual) else {
        return Ok(None);
    };
    // A tolerance that is set is most likely the statement's, and must not be loosened.
    let can_take_it = strict.mode == CompareMode::Tokens && strict.tolerance.is_none();
    Ok(Some(Likeness::NumbersAgree { error, tolerance: can_take_it.then_some(tolerance) }))
}

/// Whether both lines are lists of one length, or strings of one length. A lone number is usually a
/// count or an optimum, and of those only one is right.
fn may_be_another_construction(row: &DiffRow) -> bool {
    let (Some(answer), Some(output)) = (&row.answer, &row.output) else { return false };
    // In Google's `Case #3: 17`, the answer is what follows the colon.
    let answer = tokens_after_colon(answer);
    let output = tokens_after_colon(output);
    match (&answer[..], &output[..]) {
        ([answer], [output]) => {
            let is_number = |token: &[u8]| String::from_utf8_lossy(token).parse::<f64>().is_ok();
            answer.len() == output.len() && !is_number(answer) && !is_reply(answer)
        }
        _ => answer.len() == output.len(),
    }
}

fn tokens_after_colon(line: &[u8]) -> Vec<&[u8]> {
    tokens(line.rsplit(|&byte| byte == b':').next().unwrap_or_default())
}

fn tokens(line: &[u8]) -> Vec<&[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect()
}

fn is_reply(line: &[u8]) -> bool {
    REPLIES.iter().any(|reply| line.trim_ascii().eq_ignore_ascii_case(reply))
}
