//! Gives a problem another program: a jury, a checker, a brute force or a known-wrong solution.
//!
//! A file that is there already must be kept, and only declared. That is how the user adopts a program
//! which they have written by hand.

use crate::jury::seal_path;
use crate::scaffold::change::CrateChange;
use crate::scaffold::name;
use crate::scaffold::template::Templates;
use crate::workspace::{JURY_PATH, Workspace, package_folder};
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Package;
use packages::Settings;
use toml_edit::InlineTable;

const CHECKER_PATH: &str = "jury/checker.rs";
const BRUTE_FORCE_PATH: &str = "brute.rs";

/// A program that a problem may have beside its solver.
#[derive(Clone, Copy)]
pub enum ExtraProgram<'a> {
    Jury,
    Checker,
    BruteForce,
    /// A known-wrong solution of this name.
    Wrong(&'a str),
}

/// What a new program's file starts as.
enum Start {
    Template(&'static str),
    CopyOfTheSolver,
}

/// The change to one crate, as it is being put together.
struct Addition<'a> {
    workspace: &'a Workspace,
    package: &'a Package,
    settings: &'a Settings,
    change: CrateChange,
}

/// Adds a program to a problem, and returns the file that the user should open next.
pub fn add_program(
    workspace: &Workspace,
    package: &Package,
    program: ExtraProgram,
) -> Result<Utf8PathBuf> {
    let change = CrateChange::new(workspace, package_folder(package))?;
    // Another command may have changed the manifest while we waited for our turn.
    let workspace = &workspace.reload()?;
    let package = workspace.problem_package_named(&package.name)?;
    // The problem as a whole may not load: what it lacks may be the very jury that is being added.
    let settings = &Settings::parse(&package.metadata["problem"])?;
    let mut addition = Addition { workspace, package, settings, change };
    let path = match program {
        ExtraProgram::Jury => addition.jury()?,
        ExtraProgram::Checker => addition.checker()?,
        ExtraProgram::BruteForce => addition.brute_force()?,
        ExtraProgram::Wrong(name) => addition.wrong_solution(name)?,
    };

    let path = package_folder(package).join(path);
    ensure!(!addition.change.is_empty(), "{} is there already", workspace.display_path(&path));
    addition.change.apply(|| {
        let changed = workspace.reload()?;
        Settings::parse(&changed.problem_package_named(&package.name)?.metadata["problem"])?;
        Ok(())
    })?;
    if let ExtraProgram::BruteForce = program {
        keep_earlier_answers(&workspace.fixtures_folder().join(package.name.as_str()), settings)?;
    }
    Ok(path)
}

/// A new brute force is a copy of the solver, so it must not revise the answers that have refuted that solver.
fn keep_earlier_answers(fixtures: &Utf8Path, settings: &Settings) -> Result<()> {
    for case in packages::load_fixtures(fixtures, settings).unwrap_or_default().cases {
        if let Some(answer) = case.answer() {
            files::remove_if_present(&seal_path(&answer.path))?;
        }
    }
    Ok(())
}

/// Each of the first four methods returns the path of the file that it is about.
impl Addition<'_> {
    fn jury(&mut self) -> Result<String> {
        let template = match self.settings.interactor {
            Some(_) => "interactive-jury.rs",
            None => "jury.rs",
        };
        self.ensure_example("jury", JURY_PATH, Start::Template(template))?;
        Ok(JURY_PATH.into())
    }

    fn checker(&mut self) -> Result<String> {
        let has_one = !self.settings.checker.is_empty() || self.change.has(CHECKER_PATH);
        ensure!(!has_one, "{} has a checker already", self.package.name);
        // A checker is often all that a problem can have, so its jury starts with no answer to write.
        self.ensure_example("jury", JURY_PATH, Start::Template("generator.rs"))?;
        self.change.write(CHECKER_PATH, self.text_of(Start::Template("checker.rs"))?);
        self.change.edit(JURY_PATH, |jury| {
            with_checker(jury)
                .context("it is not laid out as usual; add `.checker(...)` to the jury by hand")
        })?;
        self.change.edit_manifest(|manifest| manifest.set("checker", "jury"))?;
        Ok(CHECKER_PATH.into())
    }

    fn brute_force(&mut self) -> Result<String> {
        ensure!(
            self.settings.brute_force.is_none(),
            "{} has a brute force already",
            self.package.name
        );
        ensure!(
            self.settings.interactor.is_none(),
            "an interactive problem has no answers for a brute force to give"
        );
        // A brute force is of no use without inputs.
        if self.settings.generator.is_none() {
            self.ensure_example("jury", JURY_PATH, Start::Template("generator.rs"))?;
        }
        self.ensure_example("brute", BRUTE_FORCE_PATH, Start::CopyOfTheSolver)?;
        let setting = InlineTable::from_iter([("source", BRUTE_FORCE_PATH)]);
        self.change.edit_manifest(|manifest| manifest.set("brute-force", setting))?;
        Ok(BRUTE_FORCE_PATH.into())
    }

    fn wrong_solution(&mut self, name: &str) -> Result<String> {
        let is_a_word =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        ensure!(
            is_a_word && !name.is_empty() && name != "jury",
            "`{name}` cannot name a wrong solution: use letters, digits and hyphens, and not `jury`; \
             rename its file if it has one"
        );
        let path = format!("wrong/{name}.rs");
        self.ensure_example(name, &path, Start::CopyOfTheSolver)?;
        Ok(path)
    }

    /// Starts the file at `path` if it is missing, and declares it as `PROBLEM-SUFFIX` if it is not
    /// declared.
    fn ensure_example(&mut self, suffix: &str, path: &str, start: Start) -> Result<()> {
        if !self.change.has(path) {
            self.change.write(path, self.text_of(start)?);
        }
        let source = package_folder(self.package).join(path);
        if self.package.targets.iter().any(|target| target.src_path == source) {
            return Ok(());
        }
        let name = format!("{}-{suffix}", self.package.name);
        ensure!(
            !name::is_in_use(self.workspace, &name),
            "there is a target named `{name}` already"
        );
        self.change.edit_manifest(|manifest| manifest.add_example(&name, path))
    }

    fn text_of(&self, start: Start) -> Result<String> {
        match start {
            Start::Template(file) => {
                Templates::new(self.workspace, &self.package.name, self.settings).render(file)
            }
            // The copy gets the solver's modules and the crate's library too, so that later edits to them do not reach it.
            Start::CopyOfTheSolver => {
                let name = &self.package.name;
                let solver = self
                    .package
                    .targets
                    .iter()
                    .find(|target| target.is_bin() && target.name == **name);
                let solver =
                    solver.with_context(|| format!("a problem needs a binary named `{name}`"))?;
                Ok(bundler::FrozenProgram::read(&solver.src_path, self.package)?.text)
            }
        }
    }
}

/// A jury's source, with the module `checker` declared and given its role. Returns `None` if the
/// jury has a checker already, or is not made as the template makes it.
fn with_checker(jury: &str) -> Option<String> {
    const CONSTRUCTOR: &str = "Jury::default()";
    let mut lines: Vec<String> = jury.split_inclusive('\n').map(String::from).collect();
    let is_code = |line: &str| !line.trim_start().starts_with("//");
    if lines.iter().any(|line| is_code(line) && line.contains(".checker(")) {
        return None;
    }

    let constructed = lines.iter().position(|line| is_code(line) && line.contains(CONSTRUCTOR))?;
    let with_role = format!("{CONSTRUCTOR}.checker(checker::check)");
    lines[constructed] = lines[constructed].replacen(CONSTRUCTOR, &with_role, 1);

    // The module goes before the first item, and so below the file's own docs and attributes.
    let first_item = lines
        .iter()
        .position(|line| line.starts_with("use ") || (is_code(line) && line.contains("fn main")))?;
    let start = lines[first_item].find("fn main").unwrap_or(0);
    lines[first_item].insert_str(start, "mod checker;\n\n");
    Some(lines.concat())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_checker_is_given_to_the_jury_and_not_to_a_comment() {
        let jury = "//! Start from Jury::default().\n\nuse jury_kit::Jury;\n\n\
                    fn main() {\n    // .checker(later)\n    Jury::default().run()\n}\n";
        let edited = super::with_checker(jury).unwrap();
        insta::assert_snapshot!(edited, @r"
        //! Start from Jury::default().

        mod checker;

        use jury_kit::Jury;

        fn main() {
            // .checker(later)
            Jury::default().checker(checker::check).run()
        }
        ");
        assert_eq!(super::with_checker(&edited), None);
    }
}
