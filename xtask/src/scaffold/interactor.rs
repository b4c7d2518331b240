//! Whether an interactive problem still has the jury that `new` gave it, which cannot play yet.

use super::template::Templates;
use crate::workspace::{Problem, Workspace};
use packages::RefereeSetting;

pub fn lacks_its_interactor(workspace: &Workspace, problem: &Problem) -> bool {
    let (Some(RefereeSetting::Jury), Some(jury)) = (&problem.settings.interactor, &problem.jury)
    else {
        return false;
    };
    let template =
        Templates::new(workspace, &problem.name, &problem.settings).render("interactive-jury.rs");
    match (template, fs_err::read_to_string(jury.source())) {
        (Ok(template), Ok(text)) => template.lines().eq(text.lines()),
        _ => false,
    }
}
