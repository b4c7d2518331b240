//! The solver with which a new problem starts, and whether a problem still has it.

use super::template::Templates;
use super::template_files::{MAX_TEMPLATE_BYTES, is_a_shipped_solver};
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

/// Whether a problem's solver is one of our templates, of any release, or what `new` would write today.
pub fn is_still_the_template(workspace: &Workspace, problem: &Problem) -> bool {
    let Ok(solver) = bytewise::read_text(problem.solver.source(), MAX_TEMPLATE_BYTES) else {
        return false;
    };
    // Ours have their one placeholder on their first line.
    let (_, below_the_title) = solver.split_once('\n').unwrap_or_default();
    if is_a_shipped_solver(&format!("//! # {{{{title}}}}\n{below_the_title}")) {
        return true;
    }
    let templates = Templates::new(workspace, &problem.name, &problem.settings);
    render(&templates, &problem.settings).is_ok_and(|new| new.lines().eq(solver.lines()))
        && !has_modules(problem)
}

/// The user's own template may do no more than call a module, in which the problem is then solved.
fn has_modules(problem: &Problem) -> bool {
    let main = problem.solver.source();
    let sources = files::files_below(&main.with_file_name("")).unwrap_or_default();
    sources.iter().any(|file| file != main && file.extension() == Some("rs"))
}

/// Has a new solver use the judge's files, if it has any. Whatever the user has made of the template,
/// it starts the solver with `io_util::run`.
fn use_named_files(solver: String, settings: &Settings) -> String {
    if settings.input_file.is_none() && settings.output_file.is_none() {
        return solver;
    }
    // To `run_files`, a dash is the standard stream.
    let input = settings.input_file.as_deref().unwrap_or("-");
    let output = settings.output_file.as_deref().unwrap_or("-");
    solver.replace("io_util::run(", &format!("io_util::run_files({input:?}, {output:?}, "))
}
