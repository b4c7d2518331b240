//! What was checked of a bundle, or why there is none.

use super::terminal::{self, note};
use crate::bundle::{Bundle, Keep, Refusal};
use crate::text::{escape_line, plural};

pub fn summary(problem: &str, bundle: &Bundle) {
    if bundle.keep == Keep::Everything {
        note("The libraries are kept whole: the bundle did not work with parts of them left out.");
    }
    let checked = match bundle.cases {
        0 => "only compiled, since there are no cases to judge it on".into(),
        cases => format!("compiled, and AC on {}", plural(cases, "case")),
    };
    let (size, editions) = (size(bundle.source.len()), bundle.editions.join(" or "));
    note(format!("Bundled {problem}: {size}, for edition {editions}; {checked}."));
}

pub fn refusal(refusal: Refusal) {
    note(format!("{}\nNothing was written.", describe(refusal)));
}

fn describe(refusal: Refusal) -> String {
    match refusal {
        Refusal::TooLarge { bytes } => {
            format!("The bundle is {}, and judges take at most 64 KiB.", size(bytes))
        }
        Refusal::NotCompiled { message } => {
            format!("CE: the bundle does not compile\n{}", message.trim_end())
        }
        Refusal::Failed { case, judgement } => {
            let reasons = terminal::reasons(&judgement);
            format!(
                "{}: the bundle fails {}{}",
                judgement.verdict,
                escape_line(case),
                console::strip_ansi_codes(&reasons)
            )
        }
    }
}

fn size(bytes: usize) -> String {
    format!("{bytes} bytes ({:.1} KiB)", bytes as f64 / 1024.0)
}
