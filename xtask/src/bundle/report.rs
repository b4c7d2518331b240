//! What was proved of a bundle, or what is wrong with it.
//!
//! All of this goes to stderr, since stdout may be carrying the bundle itself. It must not claim more
//! than was checked: a bundle with no cases was only compiled.

use super::check::{BundleFault, CheckedBundle, CompileError};
use super::file::MovedAside;
use crate::ui::notes::Notes;
use crate::ui::paragraph::{Paragraph, with_fields};
use crate::ui::terminal::{print_laid_out_remark, print_remark};
use crate::ui::text::{self, escape_line, plural};
use crate::verify::CaseResult;
use bundler::{
    BundlePart, Edition, Misfit, MissingFeatures, NewerItem, OtherVersion, Proof, Pruning,
    submitted_bytes,
};
use cargo_metadata::semver::Version;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// How many of its largest parts are listed for a bundle that is too large.
const LISTED_PARTS: usize = 8;

/// An older compiler cannot build xtask, and so cannot be asked to check a bundle.
const OLDEST_RUST_FOR_XTASK: Version = Version::new(1, 89, 0);

pub fn print_not_compiled(error: &CompileError) {
    print_remark(format!("CE: {}\nNothing was written.", describe_compile_error(error)));
}

pub fn describe_compile_error(error: &CompileError) -> String {
    let (subject, message) = match error {
        CompileError::Solver(message) => ("solver", message),
        CompileError::Bundle(message) => ("bundle", message),
    };
    format!("the {subject} does not compile\n{}", message.trim_end())
}

pub fn print_refusal(problem: &str, bundle: &CheckedBundle) {
    print_warnings(bundle);
    faults(problem, bundle).iter().for_each(print_laid_out_remark);
    print_remark("Nothing was written; --force hands it over all the same.");
}

/// Says that what an earlier `bundle` has left in some place is not today's solver.
pub fn print_outdated(place: &str) {
    print_remark(format!("Do not submit {place}: it is outdated."));
}

pub fn print_if_moved(moved: Option<MovedAside>) {
    if let Some(moved) = moved {
        print_remark(describe_move(&moved));
    }
}

pub fn describe_move(MovedAside { from, to }: &MovedAside) -> String {
    let name = from.file_name().unwrap_or_default();
    format!("{name} is not as xtask wrote it, so it is kept as {to}.")
}

/// Sums up a bundle that has been handed over.
pub fn print_summary(problem: &str, bundle: &CheckedBundle) {
    print_warnings(bundle);
    let checks = if !bundle.faults.is_empty() {
        faults(problem, bundle).iter().for_each(print_laid_out_remark);
        print_remark("warning: it is handed over only because of --force");
        "compiled, and FAILS its checks".to_owned()
    } else if bundle.checked_cases == 0 {
        "only compiled, since there are no cases to judge it on".to_owned()
    } else {
        format!("compiled, and AC on {}", plural(bundle.checked_cases, "case"))
    };
    print_remark(format!(
        "Bundled {problem}: {}, for edition {} on {}; {checks}. {}.",
        size(submitted_bytes(&bundle.source)),
        join_editions(&bundle.finding.editions, " or "),
        bundle.judge.name,
        describe_proof(bundle)
    ));
    if let Some(note) = newer_compiler_note(bundle) {
        print_remark(note);
    }
}

fn describe_proof(bundle: &CheckedBundle) -> &'static str {
    match (&bundle.finding.proof, bundle.pruning) {
        (Proof::Proved, Pruning::Live) => "Proved: it is the same program as its crate",
        (Proof::Proved, Pruning::Named) => {
            "Proved: it is the same program as its crate, with a lighter pruning"
        }
        (Proof::Proved, Pruning::None) => {
            "Proved: it is the same program as its crate, with the libraries kept whole"
        }
        (Proof::EditionDiffers { .. }, _) => "It is not proved, because of its edition",
        (Proof::Differs { .. }, _) => "It is not proved, and differs from its crate",
        (Proof::Impossible { .. }, _) => {
            "It is not proved, since it could not be compared with its crate"
        }
    }
}

/// Clippy knows the items of std that are too new for the judge. Only the judge's own compiler knows
/// which syntax is.
pub fn newer_compiler_note(bundle: &CheckedBundle) -> Option<String> {
    let judge = &bundle.judge;
    let theirs = judge.rust_older_than(&bundle.compiler)?;
    let mut note = format!(
        "note: it was compiled with Rust {}, which is newer than {}'s {theirs}",
        bundle.compiler,
        escape_line(&judge.name)
    );
    if judge.rust_older_than(&OLDEST_RUST_FOR_XTASK).is_none() {
        note += &format!("; `cargo +{theirs} xtask bundle` checks with that");
    }
    Some(note)
}

pub fn print_warnings(bundle: &CheckedBundle) {
    for warning in warnings(bundle) {
        print_remark(warning);
    }
}

/// What may go wrong on the judge, though the bundle is fit to submit.
pub fn warnings(bundle: &CheckedBundle) -> Vec<String> {
    let mut warnings = Vec::new();
    let judge = escape_line(&bundle.judge.name);
    let editions = join_editions(&bundle.finding.editions, " or ");
    match &bundle.finding.proof {
        Proof::EditionDiffers { functions } => warnings.push(format!(
            "warning: some code was written for another edition, and in edition {editions} these \
             functions are not what they are in the crate: {}",
            list_functions(functions)
        )),
        Proof::Impossible { reason } => {
            warnings.push(format!("warning: the proof cannot be made: {}", escape_line(reason)));
        }
        Proof::Proved | Proof::Differs { .. } => {}
    }
    if !bundle.judge.sure
        && let Some(limit_bytes) = bundle.judge.source_limit_bytes
        && submitted_bytes(&bundle.source) > limit_bytes
    {
        warnings.push(format!("warning: {judge} may take no more than {limit_bytes} bytes"));
    }
    warnings
}

/// The warning that a judge has another version of a crate, with the command that pins it.
pub fn describe_other_version(judge: &str, version: &OtherVersion) -> String {
    let OtherVersion { name, user, our_version, judge_version, is_compatible, ruled_out_by } =
        version;
    let consequence = if *is_compatible {
        format!("the bundle is checked with {our_version}")
    } else {
        format!("{our_version} has to go into the bundle")
    };
    let advice = match ruled_out_by {
        None => format!("pin the judge's with `cargo add -p {user} {name}@={judge_version}`"),
        Some(other) => format!(
            "{other} keeps this workspace from having the judge's, so use nothing that is newer"
        ),
    };
    format!("warning: {judge} has {name} {judge_version}, and {consequence}; {advice}")
}

/// Why a bundle should not be submitted, laid out and escaped.
pub fn faults(problem: &str, bundle: &CheckedBundle) -> Vec<Paragraph> {
    let mut texts = Vec::new();
    for fault in &bundle.faults {
        texts.push(match fault {
            BundleFault::Misfit(misfit) => describe_misfit(bundle, misfit).into(),
            BundleFault::Differs(functions) => format!(
                "The bundle is not the same program as its crate. It differs in {}.\n\
                 Look there for a macro that shares its name with another, or for a `stringify!` of a path.",
                list_functions(functions)
            ).into(),
            BundleFault::SolverFails(failure) => describe_failure(problem, "the solver", failure),
            BundleFault::FileFails(failure) => describe_failure(problem, "the bundle", failure),
        });
    }
    texts
}

fn describe_misfit(bundle: &CheckedBundle, misfit: &Misfit) -> String {
    let judge = escape_line(&bundle.judge.name);
    match misfit {
        Misfit::TooLarge { limit_bytes } => describe_too_large(bundle, *limit_bytes),
        Misfit::Edition => format!(
            "The bundle needs edition {}, and {judge} has only {}. Give your crates such an \
             `edition`, and the compiler shows what to change.",
            join_editions(&bundle.finding.editions, " or "),
            join_editions(&bundle.judge.editions, " and ")
        ),
        Misfit::NewerItems(items) => {
            let describe = |NewerItem { name, since }: &NewerItem| {
                format!(
                    "`{}` needs Rust {since}, which is newer than {judge}'s.",
                    escape_line(name)
                )
            };
            items.iter().map(describe).collect::<Vec<_>>().join("\n")
        }
        Misfit::MissingFeatures(MissingFeatures { package, features }) => format!(
            "{judge} has {package} without `{}`. Turn that off in your manifest.",
            features.join("`, `")
        ),
    }
}

fn describe_failure(problem: &str, subject: &str, failure: &CaseResult) -> Paragraph {
    let verdict = failure.result.verdict();
    let headline = match &failure.case {
        Some(case) => format!("{verdict}: {subject} fails {}", escape_line(case)),
        None => format!("{verdict}: {problem} does not pass"),
    };
    with_fields(headline, &Notes::of_result(problem, &failure.result).fields())
}

pub fn join_editions(editions: &[Edition], separator: &str) -> String {
    let years: Vec<&str> = editions.iter().map(Edition::as_str).collect();
    years.join(separator)
}

fn describe_too_large(bundle: &CheckedBundle, limit_bytes: usize) -> String {
    let mut lines = vec![format!(
        "The bundle is {}, and {} takes at most {}.",
        size(submitted_bytes(&bundle.source)),
        escape_line(&bundle.judge.name),
        size(limit_bytes)
    )];
    if bundle.pruning == Pruning::None {
        lines.push(
            "Pruning failed, so the libraries are whole; XTASK_LOG=debug shows why.".to_owned(),
        );
    }
    lines.push("This is what takes the room; use less of it:".to_owned());
    let mut parts = bundler::largest_parts(&bundle.source);
    parts.push(BundlePart { path: "the solver".to_owned(), bytes: bundle.solver_bytes });
    parts.sort_by_key(|part| Reverse(part.bytes));
    for part in parts.iter().take(LISTED_PARTS) {
        lines.push(format!("{:8.1} KiB  {}", kibibytes(part.bytes), escape_line(&part.path)));
    }
    lines.join("\n")
}

fn list_functions(functions: &BTreeSet<String>) -> String {
    let names: Vec<&str> = functions.iter().map(String::as_str).collect();
    text::list(&names)
}

fn size(bytes: usize) -> String {
    format!("{bytes} bytes ({:.1} KiB)", kibibytes(bytes))
}

fn kibibytes(bytes: usize) -> f64 {
    bytes as f64 / 1024.0
}
