//! What a stress run found, and the jury's explanations.

use super::terminal::{badge, field, figures, note, picture, reasons, say};
use crate::jury::Explanation;
use crate::model::{Topic, Verdict};
use crate::stress::{Event, Failure, Options, Pass, RAMP, SHRINKING_TIME, Sizes};
use crate::text::{escape, escape_line, excerpt, plural, quote};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, bail};
use console::style;
use std::collections::HashSet;
use std::time::Duration;

pub fn event(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    event: Event,
) -> Result<()> {
    let (name, seed) = (problem.solution(options.solution.as_deref())?.name(), options.seed);
    let line = |label, text: &str| say(&field(label, text)[1..]);
    match event {
        Event::NotCompiled(judgement) => {
            say(format!("{}  {name}{}", badge(judgement.verdict), reasons(&judgement)))
        }
        Event::Passed(passes, time) => passed(passes, time, options),
        Event::Contradicted(case, judgement) => {
            let (badge, case) = (badge(Verdict::JudgeError), escape_line(case));
            say(format!("{badge}  the jury contradicts the fixture {case}{}", reasons(&judgement)))
        }
        Event::Found(failure, run) => {
            say(format!("{}  {name} on input {run}", badge(failure.judgement.verdict)))?;
            let wrong = options.solution.iter().map(|name| format!(" --solution {}", quote(name)));
            let largest = if options.sizes == Sizes::Largest { " --largest" } else { "" };
            let target = problem.name.clone() + largest + &String::from_iter(wrong);
            line("repeat", &format!("cargo xtask stress {target} --seed {seed} --runs {run}"))
        }
        // A small one is shrunk before anyone could read this.
        Event::Shrinking(failure, _)
            if failure.input.len() < 1000 && failure.judgement.verdict == Verdict::WrongAnswer =>
        {
            Ok(())
        }
        Event::Shrinking(failure, saved) => {
            let saved = saved
                .map(|path| format!(", saved as {}", workspace.relative(path)))
                .unwrap_or_default();
            let (bytes, seconds) = (failure.input.len(), SHRINKING_TIME.as_secs());
            let reasons = console::strip_ansi_codes(&reasons(&failure.judgement)).into_owned();
            note(format!(
                "It has {bytes} bytes{saved}:{reasons}\nShrinking it, for {seconds} s at most."
            ));
            Ok(())
        }
        Event::Shrunk(failure, found_bytes) => {
            if failure.input.len() < found_bytes {
                line("shrunk", &format!("from {found_bytes} bytes to {}", failure.input.len()))?;
            }
            say(&evidence(failure)[1..])
        }
        Event::Saved(path) => line("saved", &workspace.relative(path)),
        Event::Explained(Explanation { drawing, trouble }) => {
            let picture = picture(&drawing[..drawing.len().min(64 << 10)]);
            say(format!("\n{picture}{}", escape(trouble.unwrap_or_default())))
        }
    }
}

fn passed(passes: &[Pass], time: Duration, options: &Options) -> Result<()> {
    let (inputs, different) =
        (passes.len(), HashSet::<u64>::from_iter(passes.iter().map(|pass| pass.digest)).len());
    let (passed, seed) = (style("Passed:").green().bold(), options.seed);
    say(format!("{passed} {} ({different} different) from seed {seed}", plural(inputs, "input")))?;
    if options.sizes == Sizes::Largest {
        let slowest =
            (1..).zip(passes).max_by_key(|(_, pass)| pass.usage.cpu.unwrap_or(pass.usage.wall));
        let biggest = (1..).zip(passes).max_by_key(|(_, pass)| pass.usage.peak_kib);
        for (label, worst) in [("slowest", slowest), ("biggest", biggest)] {
            let Some((run, pass)) = worst else { continue };
            say(format!(
                "  {label}  {}  on input {run}, of {} bytes",
                figures(pass.usage),
                pass.bytes
            ))?;
        }
        return Ok(());
    }
    let seconds = time.as_secs_f64();
    note(format!("{seconds:.1} s, {:.0} inputs a second", inputs as f64 / seconds));
    if options.runs.is_none() && inputs < RAMP {
        note(format!("warning: time ran out before inputs reached full size; use --runs {RAMP}"));
    }
    if inputs > 1 && different == 1 {
        note(
            "warning: the generator gave the same input every time; take all its choices from `draw`, or from its seed",
        );
    }
    Ok(())
}

pub fn explanation(Explanation { drawing, trouble }: Explanation) -> Result<()> {
    if !drawing.is_empty() {
        say(picture(&drawing))?;
    }
    trouble.map_or(Ok(()), |trouble| bail!(trouble))
}

fn evidence(failure: &Failure) -> String {
    let texts = [
        ("input", Some(&failure.input)),
        ("answer", failure.answer.as_ref()),
        ("output", failure.output.as_ref()),
    ];
    let shown = |(label, bytes): (&str, Option<&Vec<u8>>)| Some(field(label, &excerpt(bytes?, 30)));
    let mut judgement = failure.judgement.clone();
    // Two answers of one line each need no word on where they differ.
    let is_plain = judgement.says(Topic::Expected).is_some()
        && failure.answer.as_ref().is_some_and(|answer| !excerpt(answer, 2).contains('\n'));
    judgement.notes.retain(|note| match note.topic {
        Topic::Input => false,
        Topic::Reason | Topic::Expected | Topic::Found => !is_plain,
        _ => true,
    });
    texts.into_iter().filter_map(shown).collect::<String>() + &reasons(&judgement)
}
