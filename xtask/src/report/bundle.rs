//! What was proved of a bundle, or what is wrong with it.

use super::terminal::{note, reasons};
use crate::bundle::{Bundle, Fault, Pruning};
use crate::text::{escape_line, plural};

pub fn not_compiled(message: &str) {
    note(format!("CE: the bundle does not compile\n{}\nNothing was written.", message.trim_end()));
}

pub fn faults(bundle: &Bundle) -> String {
    let describe = |fault: &Fault| match fault {
        Fault::TooLarge { limit } => {
            format!(
                "The bundle is {}, and {} takes at most {} KiB.",
                size(bundle),
                bundle.judge,
                *limit as f64 / 1024.0
            )
        }
        Fault::Failed { case, judgement } => {
            let reasons = console::strip_ansi_codes(&reasons(judgement)).into_owned();
            format!("{}: the bundle fails {}{reasons}", judgement.verdict, escape_line(case))
        }
    };
    bundle.faults.iter().map(describe).collect::<Vec<_>>().join("\n")
}

pub fn refusal(bundle: &Bundle) {
    note(format!("{}\nNothing was written; --force hands it over all the same.", faults(bundle)));
}

pub fn summary(problem: &str, bundle: &Bundle) {
    let checked = match bundle.cases {
        _ if !bundle.faults.is_empty() => {
            note(format!("{}\nwarning: it is handed over only because of --force", faults(bundle)));
            "compiled, and FAILS its checks".into()
        }
        0 => "only compiled, since there are no cases to judge it on".into(),
        cases => format!("compiled, and AC on {}", plural(cases, "case")),
    };
    let proof = match bundle.pruning {
        Pruning::Live => "Proved: pruning left the machine code the same",
        Pruning::Named => "Proved: a lighter pruning left the machine code the same",
        Pruning::None => "No pruning could be proved, so the libraries are kept whole",
    };
    let (size, editions, judge) = (size(bundle), bundle.editions.join(" or "), &bundle.judge);
    note(format!(
        "Bundled {problem}: {size}, for edition {editions} on {judge}; {checked}. {proof}."
    ));
}

fn size(bundle: &Bundle) -> String {
    format!("{} bytes ({:.1} KiB)", bundle.source.len(), bundle.source.len() as f64 / 1024.0)
}
