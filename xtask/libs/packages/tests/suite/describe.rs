//! Puts what a reader returned into text, for a snapshot.

use camino::Utf8Path;
use judge::{CaseFile, Expected};
use xtask_packages::{ImportedProblem, NewFile, Suite, write_files};

/// A line for each case, as `name: input, what is expected`, and then one for each warning.
pub fn suite(suite: &Suite, folder: &Utf8Path) -> String {
    let mut lines = Vec::new();
    for case in &suite.cases {
        let expected = match &case.expected {
            Expected::Answer(answer) => case_file(answer, folder),
            Expected::Malformed(defect) => format!("{:?} in {}", defect.kind, defect.file),
            other => format!("{other:?}"),
        };
        let mut line = format!("{}: {}, {expected}", case.name, case_file(&case.input, folder));
        if let Some(args) = &case.validator_args {
            line += &format!(" [{}]", args.0.join(" "));
        }
        lines.push(line);
    }
    for warning in &suite.warnings {
        lines.push(format!("warning: {warning}"));
    }
    lines.join("\n")
}

fn case_file(file: &CaseFile, folder: &Utf8Path) -> String {
    let mut pieces = Vec::new();
    for piece in &file.pieces {
        pieces.push(files::with_forward_slashes(piece.strip_prefix(folder).unwrap()));
    }
    pieces.join(" + ")
}

/// The problem's manifest table, its files as they are once written below `scratch`, and its
/// warnings.
pub fn problem(problem: &ImportedProblem, scratch: &Utf8Path) -> String {
    problem.settings.check().unwrap();
    let mut lines = vec![problem.settings.to_table().to_string().trim_end().to_owned()];
    if !problem.default_limits.is_empty() {
        lines.push(format!("only defaults: {:?}", problem.default_limits));
    }
    lines.extend(written(&problem.fixtures, scratch, "fixtures"));
    lines.extend(written(&problem.referee_files, scratch, "crate"));
    if let Some(solver) = &problem.solver {
        lines.extend(written(&solver.files, scratch, "crate"));
        lines.push(format!("edition {}", solver.edition));
        lines.extend(solver.dependencies.to_string().lines().map(String::from));
    }
    for file in &problem.statement_files {
        lines.push(format!("crate/{}", file.path));
    }
    for warning in &problem.warnings {
        lines.push(format!("warning: {warning}"));
    }
    lines.join("\n")
}

/// A line for each file, with its text unless that is empty.
fn written(new_files: &[NewFile], scratch: &Utf8Path, folder_name: &str) -> Vec<String> {
    let folder = scratch.join(folder_name);
    write_files(&folder, new_files, || {}).unwrap();
    let mut lines = Vec::new();
    for NewFile { path, .. } in new_files {
        let text = std::fs::read_to_string(folder.join(path)).unwrap();
        if text.is_empty() {
            lines.push(format!("{folder_name}/{path}"));
        } else {
            lines.push(format!("{folder_name}/{path}: {text:?}"));
        }
    }
    lines.sort();
    lines
}
