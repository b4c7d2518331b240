//! The solver with which a new problem starts, and whether a problem still has it.

use super::template::Templates;
use super::template_files::{MAX_TEMPLATE_BYTES, our_solvers};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use packages::Settings;

pub fn render(templates: &Templates, settings: &Settings) -> Result<String> {
    let solver = match settings.interactor {
        Some(_) => templates.render("interactive-solver.rs")?,
        None => templates.render("solver.rs")?,
    };
    Ok(use_named_files(solver, settings))
}

/// Whether a problem's solver is one of our templates, or what `new` would write from the user's.
/// Comments do not count, and the title stands in one.
pub fn is_still_the_template(workspace: &Workspace, problem: &Problem) -> bool {
    let Ok(solver) = bytewise::read_text(problem.solver.source(), MAX_TEMPLATE_BYTES) else {
        return false;
    };
    let is_same = |template: String| code_lines(&template).eq(code_lines(&solver));
    let is_ours = |ours: &str| is_same(use_named_files(ours.to_owned(), &problem.settings));
    if our_solvers().any(is_ours) || is_the_stored_loop(&solver) {
        return true;
    }
    let templates = Templates::new(workspace, &problem.name, &problem.settings);
    render(&templates, &problem.settings).is_ok_and(is_same) && !has_modules(problem)
}

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter(|line| !line.trim_start().starts_with("//"))
}

/// Whether this is the template for Codeforces that release 23cf2b6 has left in users' crates.
///
/// That release's other templates fail in a `todo!` on every input. This one has its `todo!` in a
/// loop, and so would pass a case of no tests.
fn is_the_stored_loop(solver: &str) -> bool {
    const DIGEST_FROM_THE_LOOP_ON: u64 = 0x16fc_360e_de51_a436;

    // Git on Windows may have changed the line ends, which is no edit.
    let solver = solver.replace("\r\n", "\n");
    let Some((_, rest)) = solver.split_once("|input, output| {") else { return false };
    bytewise::digest_bytes(rest.as_bytes()) == DIGEST_FROM_THE_LOOP_ON
}

/// The user's own template may do no more than call a module, in which the problem is then solved.
fn has_modules(problem: &Problem) -> bool {
    let main = problem.solver.source();
    let sources = files::files_below(&main.with_file_name("")).unwrap_or_default();
    sources.iter().any(|file| file != main && file.extension() == Some("rs"))
}

/// Has a new solver use the judge's files, if it has any. Whatever the user has made of the template,
/// it starts the solver with `buffered` or with `io_util::run`.
fn use_named_files(solver: String, settings: &Settings) -> String {
    if settings.input_file.is_none() && settings.output_file.is_none() {
        return solver;
    }
    // To io-util, a dash is the standard stream.
    let input = settings.input_file.as_deref().unwrap_or("-");
    let output = settings.output_file.as_deref().unwrap_or("-");
    solver
        .replace("io_util::buffered(", "buffered(")
        .replace("buffered(", &format!("io_util::buffered_files({input:?}, {output:?}, "))
        .replace("io_util::run(", &format!("io_util::run_files({input:?}, {output:?}, "))
}
