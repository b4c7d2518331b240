//! Chooses the commands that build and run a program in another language.
//!
//! The choice goes by the program's own `build` and `run` scripts, and failing those by its files'
//! extensions, as Kattis's format lays down. Nothing is run here.

use crate::workspace::{self, Python};
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use packages::{Language, ProgramLayout};
use sandbox::Executable;
use sandbox::platform::{C_STACK_FLAGS, PYTHON, RUSTC_STACK_FLAGS};
use std::env::consts::EXE_SUFFIX;

/// If a program has files in several languages, the earliest of these is taken for its own.
const LANGUAGES: [Language; 4] = [Language::Cpp, Language::C, Language::Rust, Language::Python];

/// New code may need C++23, old code may not be valid C++20, and old compilers know neither. So all of
/// these are tried. More compilers know C++23 as `2b` than as `23`.
const CPP_STANDARDS: [&str; 3] = ["-std=gnu++20", "-std=gnu++2b", "-std=gnu++17"];

/// Runs the folder that is its first argument as a package. Its files may then import each other both as
/// `from . import util` and as `import util`.
const RUN_PYTHON_PACKAGE: &str = "import os, runpy, sys; \
    folder = os.path.normpath(sys.argv.pop(1)); sys.path[0:1] = [folder, os.path.dirname(folder)]; \
    runpy.run_module(os.path.basename(folder), run_name='__main__', alter_sys=True)";

const MAX_SHEBANG_BYTES: u64 = 256;

/// How to build and run a copy of a program. Its paths are relative to the folder of that copy.
pub struct Recipe {
    /// Ways to build it, to be tried in turn. There are none if it runs as it is.
    pub build_commands: Vec<Executable>,
    /// The folder in which those commands run.
    pub build_folder: Utf8PathBuf,
    interpreter: Option<(Python, Executable)>,
    /// The file to run, once it is built.
    product: Utf8PathBuf,
}

impl Recipe {
    pub fn for_layout(layout: &ProgramLayout, usual_python: Python) -> Result<Self> {
        let has_script = |name| layout.files.contains_key(&layout.start.join(name));
        if has_script("build") || has_script("run") {
            let mut build_commands = Vec::new();
            if has_script("build") {
                build_commands.push(Executable::new("./build"));
            }
            return Ok(Self {
                build_commands,
                build_folder: layout.start.clone(),
                interpreter: None,
                product: layout.start.join("run"),
            });
        }
        for language in LANGUAGES {
            let sources = sources_in(layout, language);
            if !sources.is_empty() {
                return Self::for_language(language, &sources, layout, usual_python);
            }
        }
        anyhow::bail!("it is not in C++, C, Python or Rust, and has no `build` or `run` script")
    }

    fn for_language(
        language: Language,
        sources: &[Utf8PathBuf],
        layout: &ProgramLayout,
        usual_python: Python,
    ) -> Result<Self> {
        let binary = format!("program.built{EXE_SUFFIX}");
        let mut recipe = Self {
            build_commands: Vec::new(),
            build_folder: Utf8PathBuf::new(),
            interpreter: None,
            product: binary.as_str().into(),
        };
        let compile_c = |compiler: Executable| {
            let headers = header_folder(layout);
            let flags = ["-O2", "-o", &binary, "-I", headers.as_str()];
            compiler.args(flags).args(C_STACK_FLAGS.iter().copied()).args(sources.iter().cloned())
        };
        match language {
            Language::Cpp => {
                for standard in CPP_STANDARDS {
                    recipe.build_commands.push(compile_c(tool("CXX", "g++").arg(standard)));
                }
            }
            Language::C => recipe.build_commands.push(compile_c(tool("CC", "gcc")).arg("-lm")),
            Language::Rust => {
                let flags = ["--edition=2021", "-O", "-Coverflow-checks", "--crate-name=program"];
                let rustc = Executable::new(workspace::rustc()).args(flags);
                let rustc = rustc.args(RUSTC_STACK_FLAGS.iter().copied());
                recipe.build_commands.push(rustc.args([
                    "-o",
                    &binary,
                    main_file(sources)?.as_str(),
                ]));
            }
            Language::Python => {
                let script = main_file(sources)?;
                let version = python_of(&layout.files[script.strip_prefix(".")?], usual_python)?;
                let mut python = match version {
                    Python::Two => tool("PYTHON2", "python2"),
                    Python::Three => tool("PYTHON", PYTHON),
                };
                // Compiling finds a syntax error now, and not in the middle of a ruling.
                recipe.build_commands.push(python.args(["-m", "py_compile", script.as_str()]));
                recipe.product = script.to_owned();
                let has_file = |name| layout.files.contains_key(&layout.start.join(name));
                if has_file("__init__.py") && has_file("__main__.py") {
                    python = python.args(["-c", RUN_PYTHON_PACKAGE]);
                    recipe.product = layout.start.clone();
                }
                recipe.interpreter = Some((version, python));
            }
        }
        Ok(recipe)
    }

    pub fn is_for_python_2(&self) -> bool {
        matches!(self.interpreter, Some((Python::Two, _)))
    }

    /// If its interpreter is not installed, this says how to get it.
    pub fn missing_interpreter(&self) -> Option<String> {
        let (version, Executable { program, .. }) = self.interpreter.as_ref()?;
        which::which(program).err()?;
        Some(match version {
            Python::Two => format!(
                "it needs Python 2, and there is no `{program}`; install Python 2.7, as with \
                 `conda create -n py2 -c conda-forge python=2.7`, and set PYTHON2 to its path"
            ),
            Python::Three => {
                format!(
                    "it needs Python 3, and there is no `{program}`; install it, or set PYTHON to its path"
                )
            }
        })
    }

    /// The command that runs the copy in `folder`, once it is built.
    pub fn executable_in(&self, folder: &Utf8Path) -> Executable {
        let product = folder.join(&self.product);
        match &self.interpreter {
            Some((_, interpreter)) => interpreter.arg(product),
            None => Executable::new(product),
        }
    }
}

/// The program's own files in one language, without those that another file includes or imports.
///
/// Each path starts with `./`, so that no file's name can pass for an option.
fn sources_in(layout: &ProgramLayout, language: Language) -> Vec<Utf8PathBuf> {
    let mut sources = Vec::new();
    for place in layout.files.keys() {
        // A module may import the main file back.
        let is_a_root =
            !layout.included.contains(place) || *place == layout.start || is_named_main(place);
        if is_a_root && place.starts_with(&layout.start) && Language::of(place) == Some(language) {
            sources.push(Utf8Path::new(".").join(place));
        }
    }
    sources
}

/// The folder that the program is, or the one that its only file is in.
fn header_folder(layout: &ProgramLayout) -> Utf8PathBuf {
    let mut folder = Utf8Path::new(".").join(&layout.start);
    if layout.files.contains_key(&layout.start) {
        folder.pop();
    }
    folder
}

fn main_file(sources: &[Utf8PathBuf]) -> Result<&Utf8Path> {
    let programs: Vec<_> =
        sources.iter().filter(|file| file.file_name() != Some("__init__.py")).collect();
    if let [only] = programs[..] {
        return Ok(only);
    }
    let main =
        sources.iter().filter(|file| is_named_main(file)).min_by_key(|file| file.iter().count());
    Ok(main.context("it has several programs, and none is named `main`")?)
}

fn is_named_main(file: &Utf8Path) -> bool {
    matches!(file.file_stem(), Some("main" | "__main__"))
}

/// The Python that a script's extension names, or else its first line.
fn python_of(script: &Utf8Path, usual: Python) -> Result<Python> {
    let start = files::read_start(script, MAX_SHEBANG_BYTES)?;
    let start = String::from_utf8_lossy(&start);
    let shebang = start.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    Ok(match script.extension() {
        Some("py2") => Python::Two,
        Some("py3") => Python::Three,
        _ if shebang.contains("python2") => Python::Two,
        _ if shebang.contains("python3") => Python::Three,
        _ => usual,
    })
}

/// The tool that an environment variable chooses, or else the usual one.
fn tool(variable: &str, usual: &str) -> Executable {
    Executable::from_variable(variable).unwrap_or(Executable::new(usual))
}
