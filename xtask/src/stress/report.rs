//! What a stress run has found, and the jury's pictures.
//!
//! Stdout must be the same for the same seed, so times and rates go to stderr.

use super::failure::{Answer, Failure, FailureCause};
use super::minimize::SHRINKING_TIME;
use super::oracle::{Oracle, Unchecked};
use super::search::{StressEvent, StressOptions};
use super::trial::{Pass, RAMP_LENGTH};
use crate::jury::{
    Explanation, JuryFailure, Sizes, describe_agreement, describe_jury_failure, last_words,
    notes_on_failure,
};
use crate::ui::notes::{Notes, Topic, excerpt_text};
use crate::ui::paragraph::{Field, Paragraph, field, with_fields};
use crate::ui::terminal::{badge, picture, print_laid_out_remark, print_result, usage_columns};
use crate::ui::text::{escape, plural, shell_quote};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use camino::Utf8Path;
use console::style;
use judge::{Excerpt, Reason, Verdict};
use std::collections::HashSet;
use std::time::Duration;

/// How many lines of a failure's input, answer and output are shown.
const MAX_SHOWN_LINES: usize = 30;

const MAX_PICTURE_BYTES: usize = 64 << 10;

/// A wrong answer or an overflow on an input below this size is shrunk before anyone could read that it will be.
const QUICKLY_SHRUNK_BYTES: usize = 1000;

/// If none of the largest inputs reaches this size, the generator has probably not been asked for them.
const TINY_BYTES: u64 = 4 << 10;

pub struct StressReport<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub options: &'a StressOptions,
}

/// A piece of the report, laid out and escaped.
pub enum Part {
    /// It is the same for the same seed.
    Result(Paragraph),
    Remark(Paragraph),
}

impl StressReport<'_> {
    pub fn show(&self, event: StressEvent) -> Result<()> {
        for part in self.describe(event) {
            match part {
                Part::Result(text) => print_result(text)?,
                Part::Remark(text) => print_laid_out_remark(&text),
            }
        }
        Ok(())
    }

    pub fn describe(&self, event: StressEvent) -> Vec<Part> {
        let solution = self.problem.solver.name();
        let result = match event {
            StressEvent::NotBuilt(failure) => {
                let headline = format!("{}  {solution}", badge(failure.verdict));
                with_fields(headline, &Notes::of_build_failure(failure).fields())
            }
            StressEvent::Audited(agreement) => {
                let remarks = describe_agreement(agreement, &self.problem.name);
                return remarks.into_iter().map(Part::Remark).collect();
            }
            StressEvent::NotBelieved(failure) => {
                let headline =
                    format!("{}  {}", badge(Verdict::JudgeError), describe_jury_failure(failure));
                let notes = notes_on_failure(failure, &self.problem.name).without(&[Topic::Reason]);
                with_fields(headline, &notes.fields())
            }
            StressEvent::Passed { oracle, passes, time } => {
                return self.describe_passes(oracle, passes, time);
            }
            StressEvent::Found { failure, run } => {
                let headline = format!("{}  {solution} on input {run}", badge(failure.verdict()));
                with_fields(headline, &[field("repeat", &self.repeat_command(run))])
            }
            StressEvent::Shrinking { failure, saved } => {
                return self.announce_shrinking(failure, saved);
            }
            StressEvent::Examined { failure, found_bytes } => {
                with_fields("", &self.failure_fields(failure, found_bytes))
            }
            StressEvent::Saved(input) => {
                with_fields("", &[field("saved", &self.workspace.display_path(input))])
            }
            StressEvent::Explained(Explanation { drawing, failure }) => {
                let picture = picture(&drawing[..drawing.len().min(MAX_PICTURE_BYTES)]);
                let last_words = failure.as_ref().map(last_words).unwrap_or_default();
                format!("\n{picture}{}", escape(last_words)).into()
            }
        };
        vec![Part::Result(result)]
    }

    /// The command that makes the same inputs again, up to number `run`.
    fn repeat_command(&self, run: usize) -> String {
        let subject = match self.options.wrong_solution {
            Some(_) => &self.problem.name,
            None => self.problem.subject(),
        };
        let mut command = format!("cargo xtask stress {}", shell_quote(subject));
        if self.options.sizes == Sizes::Largest {
            command += " --largest";
        }
        if let Some(name) = &self.options.wrong_solution {
            command += &format!(" --solution {}", shell_quote(name));
        }
        format!("{command} --seed {} --runs {run}", self.options.seed)
    }

    fn describe_passes(&self, oracle: Oracle, passes: &[Pass], time: Duration) -> Vec<Part> {
        let different: HashSet<u64> = passes.iter().map(|pass| pass.input_digest).collect();
        let inputs = format!(
            "{} ({} different) from seed {}",
            plural(passes.len(), "input"),
            different.len(),
            self.options.seed
        );
        let mut parts = vec![Part::Result(Paragraph::from(match oracle {
            Oracle::Nobody(unchecked) => format!(
                "{} {inputs}, with no crash. No answer was checked{}",
                style("Ran:").yellow().bold(),
                why_unchecked(unchecked)
            ),
            _ => format!("{} {inputs}", style("Passed:").green().bold()),
        }))];
        if self.options.sizes == Sizes::Largest {
            parts.extend(describe_worst("slowest", passes, |pass| pass.usage.time()));
            parts.extend(describe_worst("biggest", passes, |pass| pass.usage.peak_kib));
            parts.extend(self.warn_of_tiny_inputs(passes));
            return parts;
        }

        let mut remark = |text: String| parts.push(Part::Remark(text.into()));
        let seconds = time.as_secs_f64();
        remark(format!("{seconds:.1} s, {:.0} inputs a second", passes.len() as f64 / seconds));
        if self.options.runs.is_none() && passes.len() < RAMP_LENGTH {
            remark(format!(
                "warning: time ran out before inputs reached full size; use --runs {RAMP_LENGTH}"
            ));
        }
        if passes.len() > 1 && different.len() == 1 {
            remark(
                "warning: the generator gave the same input every time; \
                 take all its choices from `draw`, or from its seed"
                    .into(),
            );
        }
        parts
    }

    fn warn_of_tiny_inputs(&self, passes: &[Pass]) -> Option<Part> {
        let bytes = passes.iter().map(|pass| pass.input_bytes).max()?;
        if bytes >= TINY_BYTES {
            return None;
        }
        let sign = match self.problem.generator {
            Some(_) => "STRESS_LARGEST=1 is in its environment",
            None => "`draw.is_largest()` is true",
        };
        Some(Part::Remark(
            format!(
                "warning: the inputs stayed tiny, at {} or less; if the problem allows more, \
             have the generator go to its limits when {sign}",
                plural(bytes as usize, "byte")
            )
            .into(),
        ))
    }

    fn announce_shrinking(&self, failure: &Failure, saved: Option<&Utf8Path>) -> Vec<Part> {
        let size = failure.input.len();
        let is_quick_to_judge = failure.verdict() == Verdict::WrongAnswer || failure.is_overflow();
        if size < QUICKLY_SHRUNK_BYTES && is_quick_to_judge {
            return Vec::new();
        }
        let headline = match saved {
            Some(path) => {
                format!("It has {size} bytes, saved as {}:", self.workspace.display_path(path))
            }
            None => format!("It has {size} bytes:"),
        };
        vec![
            Part::Remark(with_fields(headline, &self.notes(failure).fields())),
            Part::Remark(
                format!("Shrinking it, for {} s at most.", SHRINKING_TIME.as_secs()).into(),
            ),
        ]
    }

    fn failure_fields(&self, failure: &Failure, found_bytes: usize) -> Vec<Field> {
        let mut fields = Vec::new();
        if failure.input.len() < found_bytes {
            fields.push(field(
                "shrunk",
                &format!("from {found_bytes} bytes to {}", failure.input.len()),
            ));
        }
        let shown = |bytes: &[u8]| excerpt_text(&Excerpt::start_of(bytes, MAX_SHOWN_LINES));
        fields.push(field("input", &shown(&failure.input)));
        match &failure.answer {
            Answer::Given(answer) => fields.push(field("answer", &shown(answer))),
            Answer::LeftToChecker { rejected: Some(rejection) } => {
                fields
                    .push(field("answer", &format!("none: {}", describe_jury_failure(rejection))));
            }
            Answer::LeftToChecker { rejected: None } | Answer::None => {}
        }
        if let Some(output) = &failure.output {
            fields.push(field("output", &shown(output)));
        }

        let mut notes = self.notes(failure).without(&[Topic::Input]);
        if differs_from_a_one_line_answer(failure) {
            // The difference is in plain view, one line above the other.
            notes = notes.without(&[Topic::Reason, Topic::Expected, Topic::Found]);
        }
        fields.extend(notes.fields());
        fields
    }

    fn notes(&self, failure: &Failure) -> Notes {
        match &failure.cause {
            FailureCause::Solution(judgement) => Notes::of_judgement(judgement, &self.problem.name),
            FailureCause::Jury(failure) => notes_on_failure(failure, &self.problem.name),
        }
    }
}

/// The end of the sentence "No answer was checked".
fn why_unchecked(unchecked: Unchecked) -> String {
    match unchecked {
        Unchecked::TooLarge => ".".into(),
        Unchecked::OnlyAGenerator => ": that needs a brute force or a checker.".into(),
        Unchecked::CheckerNeedsAnswer => {
            ": the checker reads the answer, and nobody gives one.".into()
        }
        Unchecked::NotIndependent(juror, dependence) => {
            format!(": {}.", describe_jury_failure(&JuryFailure::NotIndependent(juror, dependence)))
        }
    }
}

/// The input on which `measure` is greatest.
fn describe_worst<T: Ord>(
    label: &str,
    passes: &[Pass],
    measure: impl Fn(&Pass) -> T,
) -> Option<Part> {
    let (index, worst) = passes.iter().enumerate().max_by_key(|(_, pass)| measure(pass))?;
    let usage = usage_columns(worst.usage);
    let number = index + 1;
    let bytes = worst.input_bytes;
    Some(Part::Result(format!("  {label}  {usage}  on input {number}, of {bytes} bytes").into()))
}

fn differs_from_a_one_line_answer(failure: &Failure) -> bool {
    let (FailureCause::Solution(judgement), Answer::Given(answer)) =
        (&failure.cause, &failure.answer)
    else {
        return false;
    };
    matches!(judgement.reason, Reason::Mismatch(_)) && !Excerpt::start_of(answer, 1).is_cut()
}
