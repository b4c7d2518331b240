//! Builds a program that cargo does not know: C++, C, Python, plain Rust, or a Kattis program folder.
//!
//! Its files are copied to a folder that is named for their contents and for the tool, and it is
//! built there. So it is built only once, it never changes under a run, and the build writes nothing
//! into the user's crate.

use super::product::Product;
use super::recipe::Recipe;
use crate::context::Context;
use crate::ui::text;
use crate::workspace::{ForeignProgram, Program, Python};
use anyhow::Result;
use camino::Utf8Path;
use files::{Cache, Key};
use judge::CaseFile;
use packages::ProgramLayout;
use sandbox::{Limits, Sandbox, Termination};
use std::time::Duration;

/// A package's own `build` script may never end.
const BUILD_LIMITS: Limits =
    Limits { wall: Duration::from_secs(300), output_bytes: 64 << 20, ..Limits::NONE };

/// How much of a compiler's complaint is shown. The first error is the one that matters.
const MESSAGE_BYTES: u64 = 4096;
const MESSAGE_LINES: usize = 30;

/// If a program needs an interpreter that is not installed, this says how to get it. Nothing is run.
pub fn missing_interpreter(program: &Program) -> Option<String> {
    let Program::Foreign(program) = program else { return None };
    let layout = ProgramLayout::of(&program.source, &[]).ok()?;
    Recipe::for_layout(&layout, program.usual_python).ok()?.missing_interpreter()
}

/// Builds a program in `cache_folder`, unless it is there already.
pub fn build(
    program: &ForeignProgram,
    cache_folder: &Utf8Path,
    context: &Context,
) -> Result<Product> {
    let source = &program.source;
    let layout = match ProgramLayout::of(source, &[]) {
        Ok(layout) => layout,
        Err(error) => return Ok(Product::Failed(format!("{error:#}"))),
    };
    let recipe = match Recipe::for_layout(&layout, program.usual_python) {
        Ok(recipe) => recipe,
        Err(error) => return Ok(Product::Failed(format!("{error:#}"))),
    };
    if let Some(advice) = recipe.missing_interpreter() {
        return Ok(Product::Failed(advice));
    }
    let cache = Cache::open(cache_folder, &format!("{:?}", recipe.build_commands))?;
    let mut sandbox = context.sandbox_in(cache_folder)?;
    let copy = sandbox.folder().join("program");
    copy_files(&layout, &copy)?;
    let key = cache_key(&cache, &layout, &copy)?;
    if let Some(folder) = cache.find(key) {
        return Ok(Product::Executable(recipe.executable_in(&folder)));
    }

    context.start(&format!("building {}", source.file_name().unwrap_or_default()), 1);
    if let Some(message) = first_complaint(&mut sandbox, &recipe, &copy)? {
        // A few of Google's `.py` files are in Python 3, and only Python 2's refusal shows that.
        if program.usual_python == Python::Two && recipe.is_for_python_2() {
            let as_python_3 = ForeignProgram { usual_python: Python::Three, ..program.clone() };
            if let built @ Product::Executable(_) = build(&as_python_3, cache_folder, context)? {
                return Ok(built);
            }
        }
        return Ok(Product::Failed(message));
    }
    Ok(Product::Executable(recipe.executable_in(&cache.adopt(key, &copy)?)))
}

/// A key that changes with the place or the contents of any file.
///
/// It reads the copy, since that is what gets built. The user may save the original at any moment,
/// and one text's program would then be kept for good under another text's name.
fn cache_key(cache: &Cache, layout: &ProgramLayout, copy: &Utf8Path) -> Result<Key> {
    let mut key = cache.key("program");
    for place in layout.files.keys() {
        key = key.with((place, bytewise::digest_file(&copy.join(place))?));
    }
    Ok(key)
}

fn copy_files(layout: &ProgramLayout, folder: &Utf8Path) -> Result<()> {
    for (place, file) in &layout.files {
        let copy = folder.join(place);
        CaseFile::new(file).copy_to(&mut files::create_new(&copy)?)?;
        // A zip or a checkout on Windows may have cost a script its permission to run.
        sandbox::platform::make_executable(&copy)?;
    }
    Ok(())
}

/// Tries the recipe's build commands in turn. Returns `None` as soon as one works, and otherwise
/// what the first one said.
fn first_complaint(
    sandbox: &mut Sandbox,
    recipe: &Recipe,
    copy: &Utf8Path,
) -> Result<Option<String>> {
    let mut complaints = Vec::new();
    for command in &recipe.build_commands {
        let mut job = sandbox.job("compiler", command.clone(), BUILD_LIMITS);
        job.folder = copy.join(&recipe.build_folder);
        match sandbox.run(&job)?.termination {
            Termination::Exited(0) => return Ok(None),
            missing @ Termination::NotStarted(_) => {
                complaints.push(format!("its tool {missing}; CXX and CC choose the compilers"));
            }
            failure => {
                let stderr =
                    text::escape(files::read_start(&job.output_files.stderr, MESSAGE_BYTES)?);
                let lines: Vec<&str> = stderr.lines().take(MESSAGE_LINES).collect();
                complaints.push(format!("{} {failure}\n{}", command.program, lines.join("\n")));
            }
        }
    }
    Ok(complaints.into_iter().next())
}

#[cfg(test)]
mod tests {
    use super::{Cache, ProgramLayout, cache_key, copy_files};
    use camino::Utf8Path;

    #[test]
    fn a_save_after_the_copy_does_not_change_the_copys_name() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        let source = folder.join("check.py");
        fs_err::write(&source, "exit(0)").unwrap();
        let layout = ProgramLayout::of(&source, &[]).unwrap();
        let cache = Cache::open(folder, "python").unwrap();
        let name_of = |copy: &str| cache_key(&cache, &layout, &folder.join(copy)).unwrap().digest();

        copy_files(&layout, &folder.join("old")).unwrap();
        let before_the_save = name_of("old");
        fs_err::write(&source, "exit(1)").unwrap();
        copy_files(&layout, &folder.join("new")).unwrap();

        assert_eq!(name_of("old"), before_the_save);
        assert_ne!(name_of("new"), before_the_save);
    }
}
