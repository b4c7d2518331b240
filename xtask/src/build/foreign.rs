//! Builds a program in C++, C, Python or plain Rust, or a Kattis program folder.
//!
//! It is copied to a folder that is named for its contents and its tool, and built there. So it is
//! built once, and never changes under a run.

use crate::caller::Caller;
use crate::model::{End, Executable, Limits};
use crate::sandbox::{Job, Sandbox};
use crate::source::foreign::{Language, Layout, lay_out};
use crate::{files, platform, text, workspace};
use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use fs_err as fs;
use std::env::{self, consts::EXE_SUFFIX};
use std::time::Duration;

/// A package's own `build` script may never end.
const LIMITS: Limits =
    Limits { wall: Duration::from_secs(300), output_bytes: 64 << 20, ..Limits::NONE };

struct Recipe {
    /// Ways to build it, to be tried in turn.
    builds: Vec<Executable>,
    /// Where they run, in the copy.
    home: Utf8PathBuf,
    /// An interpreter, if it needs one.
    runner: Executable,
    product: Utf8PathBuf,
}

/// An inner `Err` says why there is no executable.
pub fn build(
    source: &Utf8Path,
    cache: &Utf8Path,
    caller: &Caller,
) -> Result<Result<Executable, String>> {
    let planned = lay_out(source, &[]).and_then(|layout| Ok((recipe(&layout)?, layout)));
    let (recipe, layout) = match planned {
        Ok(planned) => planned,
        Err(error) => return Ok(Err(format!("{error:#}"))),
    };
    let mut contents = format!("{:?}", Vec::from_iter(recipe.builds.iter().map(|build| &build.0)));
    for (place, file) in &layout.files {
        contents += &format!("{place}{:x}", bytewise::digest(file)?);
    }
    let folder = cache.join(format!("{:016x}", bytewise::digest_of(contents.as_bytes())));
    if !folder.exists() {
        fs::create_dir_all(cache)?;
        caller.stage(
            format!("building {}", text::escape_line(source.file_name().unwrap_or_default())),
            1,
        );
        if let Err(message) =
            make(&recipe, &layout, &folder, &mut Sandbox::start_in(cache, &caller.cancel)?)?
        {
            return Ok(Err(message));
        }
    }
    Ok(Ok(recipe.runner.with([folder.join(recipe.product)])))
}

fn make(
    recipe: &Recipe,
    layout: &Layout,
    folder: &Utf8Path,
    sandbox: &mut Sandbox,
) -> Result<Result<(), String>> {
    let copy = sandbox.scratch.join("program");
    for (place, file) in &layout.files {
        let place = copy.join(place);

        files::copy(file, &mut files::create(&place)?)?;
        platform::make_executable(&place)?;
    }
    let mut failure = None;
    for build in &recipe.builds {
        let job = Job {
            folder: copy.join(&recipe.home),
            ..sandbox.job("compiler", build.clone(), LIMITS)
        };
        failure = match sandbox.run(&job)?.end {
            End::Exited(0) => None,
            end @ End::NotStarted(_) => {
                Some(format!("its tool {end}; CXX, CC and PYTHON choose the tools"))
            }
            end => failure.or(Some(format!(
                "{} {end}\n{}",
                build.0[0],
                text::excerpt(&files::head(&job.printed.stderr)?, 30)
            ))),
        };
        if failure.is_none() {
            break;
        }
    }
    if let Some(message) = failure {
        return Ok(Err(message));
    }
    // Another run may have been quicker.
    fs::rename(copy, folder).or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })?;
    Ok(Ok(()))
}

fn recipe(Layout { files, start }: &Layout) -> Result<Recipe> {
    let (native, has) = (Executable(Vec::new()), |name| files.contains_key(&start.join(name)));
    if has("build") || has("run") {
        let builds = Vec::from_iter(has("build").then(|| Executable(vec!["./build".into()])));
        return Ok(Recipe {
            builds,
            home: start.clone(),
            runner: native,
            product: start.join("run"),
        });
    }
    let own = Vec::from_iter(
        files
            .keys()
            .filter(|file| file.starts_with(start))
            .filter_map(|file| Some((Language::of(file)?, file))),
    );
    let known = [Language::Cpp, Language::C, Language::Rust, Language::Python];
    let language = known.into_iter().find(|language| own.iter().any(|file| file.0 == *language));
    let language = language
        .context("it is not in C++, C, Python or Rust, and has no `build` or `run` script")?;
    let sources = Vec::from_iter(
        own.iter().filter(|file| file.0 == language).map(|file| Utf8Path::new(".").join(file.1)),
    );
    let main = || match &sources[..] {
        [only] => Ok(only),
        many => {
            match many.iter().find(|file| matches!(file.file_stem(), Some("main" | "__main__"))) {
                Some(main) => Ok(main),
                None => bail!("none of its files is named `main`"),
            }
        }
    };
    let (product, headers) = (
        format!("program.built{EXE_SUFFIX}"),
        Utf8Path::new(".").join(if files.contains_key(start) {
            start.with_file_name("")
        } else {
            start.clone()
        }),
    );
    let compile = |tool: Executable| {
        tool.with(["-O2", "-o", &product, "-I", headers.as_str()]).with(sources.iter().cloned())
    };
    let builds = match language {
        // Old code may not be C++20, and old compilers do not know it.
        Language::Cpp => ["-std=gnu++20", "-std=gnu++17"]
            .map(|standard| compile(tool("CXX", "g++").with([standard])))
            .into(),
        Language::C => vec![compile(tool("CC", "gcc")).with(["-lm"])],
        Language::Rust => {
            let flags = [
                "--edition=2021",
                "-O",
                "-Coverflow-checks",
                "--crate-name=program",
                "-o",
                &product,
                main()?.as_str(),
            ];
            vec![Executable(vec![workspace::rustc()]).with(flags)]
        }
        Language::Python => {
            let python = tool("PYTHON", platform::PYTHON);
            let builds = vec![python.with(["-m", "py_compile", main()?.as_str()])];
            return Ok(Recipe {
                builds,
                home: Utf8PathBuf::new(),
                runner: python,
                product: main()?.clone(),
            });
        }
    };
    Ok(Recipe { builds, home: Utf8PathBuf::new(), runner: native, product: product.into() })
}

/// The variable may hold a path, or a command with arguments.
fn tool(variable: &str, usual: &str) -> Executable {
    let chosen =
        env::var(variable).ok().filter(|chosen| !chosen.trim().is_empty()).unwrap_or(usual.into());
    match camino::absolute_utf8(&chosen)
        .ok()
        .filter(|path| chosen.contains(std::path::is_separator) && path.is_file())
    {
        Some(path) => Executable(vec![path.into()]),
        None => Executable(chosen.split_whitespace().map(String::from).collect()),
    }
}
