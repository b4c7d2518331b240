//! What to tell the user when output differs from the answer.

use super::evidence::with_diff;
use crate::model::{Judgement, Rules, Topic, Verdict};
use crate::{files, text};
use bytewise::{Comparison, Mode, Tolerance};
use camino::Utf8Path;
use std::io;

/// `files` are the input, the output and the answer.
pub fn judge(rules: &Rules, files: [&Utf8Path; 3]) -> anyhow::Result<Judgement> {
    let [_, output, answer] = files;
    let judgement = compare(rules.comparison, output, answer)?;
    if judgement.is_accepted() {
        return Ok(judgement);
    }
    let judgement = with_diff(judgement, files, rules)?;
    if judgement.says(Topic::Hint).is_some() || !bytewise::same_shape(output, answer)? {
        return Ok(judgement);
    }
    let hint = format!(
        "if many answers are right, it needs a checker (cargo xtask add {0} checker)\nor must go unchecked (cargo xtask bundle {0} --force)",
        rules.problem
    );
    Ok(judgement.note(Topic::Hint, hint))
}

fn compare(comparison: Comparison, output: &Utf8Path, answer: &Utf8Path) -> io::Result<Judgement> {
    let Some(difference) = comparison.difference(output, answer)? else {
        return Ok(Judgement::accepted());
    };
    let reason = format!("the first difference is on line {} of the output", difference.line);
    let judgement = Judgement::new(Verdict::WrongAnswer, reason)
        .quote(Topic::Expected, line_around(answer, difference.answer)?, answer)
        .quote(Topic::Found, line_around(output, difference.output)?, output);
    for (looser, hint) in near_misses(comparison) {
        if looser.difference(output, answer)?.is_none() {
            return Ok(judgement.note(Topic::Hint, hint));
        }
    }
    Ok(judgement)
}

fn near_misses(strict: Comparison) -> impl Iterator<Item = (Comparison, &'static str)> {
    let tokens = Comparison { mode: Mode::Tokens, ..strict };
    let within = |tolerance| Comparison { tolerance: Some(tolerance), ..tokens };
    let integers_too = match strict.tolerance {
        Some(Tolerance::Reals(most)) => Some((
            within(Tolerance::Numbers { absolute: Some(most), relative: Some(most) }),
            "under float-tolerance two integers must be equal: print a decimal point, or set absolute-tolerance and relative-tolerance instead",
        )),
        _ => None,
    };
    let digits = "the numbers agree to 1e-4: check the tolerance, and how many digits you print";
    [
        (tokens, "only spacing differs"),
        (
            Comparison { ignore_case: true, ..strict },
            "only case differs; if the judge allows that, set ignore-case = true",
        ),
        (Comparison { ignore_case: true, ..tokens }, "only spacing and case differ"),
    ]
    .into_iter()
    .chain(integers_too)
    .chain([(within(Tolerance::Reals(1e-4)), digits)])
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
mod tests {
    use super::{Comparison, Mode, Topic, Utf8Path, compare};

    fn on_files<T>(output: &str, answer: &str, work: impl Fn(&Utf8Path, &Utf8Path) -> T) -> T {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| Utf8Path::from_path(folder.path()).unwrap().join(name);
        std::fs::write(path("output"), output).unwrap();
        std::fs::write(path("answer"), answer).unwrap();
        work(&path("output"), &path("answer"))
    }

    fn note(mode: Mode, output: &str, answer: &str, wanted: Topic) -> String {
        let comparison = Comparison { mode, ..Comparison::default() };
        let judgement =
            on_files(output, answer, |output, answer| compare(comparison, output, answer).unwrap());
        judgement.says(wanted).unwrap_or_default().into()
    }

    #[test]
    fn the_first_difference_is_shown_in_its_line() {
        for mode in [Mode::Tokens, Mode::Lines, Mode::Exact] {
            let note = |topic| note(mode, "1\n\n2 3 4\n5\n", "1\n\n2 7 4\n6\n", topic);
            assert_eq!(note(Topic::Reason), "the first difference is on line 3 of the output");
            assert_eq!([note(Topic::Found), note(Topic::Expected)], ["'2 3 4'", "'2 7 4'"]);
        }
        assert_eq!(note(Mode::Tokens, "1\n", "1\n2\n", Topic::Found), "(nothing more)");
        let long = |middle| format!("{0}{middle}{0}", "x".repeat(500));
        let around = format!("...'{}a{}'...", "x".repeat(40), "x".repeat(39));
        assert_eq!(note(Mode::Tokens, &long("a"), &long("b"), Topic::Found), around);
    }

    #[test]
    fn near_misses_get_a_hint() {
        for (mode, output, answer, hint) in [
            (Mode::Exact, "a  b", "a b", "only spacing differs"),
            (Mode::Exact, "A b", "a b", "only case differs"),
            (Mode::Exact, "A  b", "a b", "only spacing and case differ"),
            (Mode::Exact, "0.33333 ", "0.333333", "the numbers agree"),
        ] {
            assert!(note(mode, output, answer, Topic::Hint).starts_with(hint), "{hint}");
        }
        assert_eq!(note(Mode::Tokens, "a", "b", Topic::Hint), "");
    }

    #[test]
    fn identical_means_every_byte() {
        let same = |output, answer| on_files(output, answer, bytewise::identical).unwrap();
        assert!(same("ab", "ab") && same("", ""));
        assert!(!same("ab", "a") && !same("a", "ab") && !same("ab", "ac") && !same("", "a"));
    }
}
