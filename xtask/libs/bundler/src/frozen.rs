//! Copies a program into one file, so that later edits to its package cannot reach the copy.
//!
//! A brute force often starts as a copy of the solver. If that copy still called the package's own
//! library, it would follow every mistake that is made there afterwards. So the library goes into
//! the file, as it does into a bundle:
//!
//! ```text
//! fn main() { two_sum::solve() }
//!
//! // A copy of the crate's library. Edits to the library do not reach it.
//! use crate::bundled::frozen_two_sum as two_sum;        hides the live library
//! mod bundled {
//! pub mod frozen_two_sum {
//! pub fn solve() {}
//! }
//! }
//! ```
//!
//! Unlike a bundle, it is made without a build and is meant to be edited. Nothing is pruned, the
//! comments and the `cfg`s stay, and all other dependencies remain external crates.

use crate::assemble::put_together;
use crate::crates::{CrateCode, Dependency, InlinedCrate, Library, Supply, library_target};
use crate::flatten::{Conditions, CrateKind, flatten};
use crate::inputs::Inputs;
use crate::relocate::{Relocator, external_crates_in, find_exports};
use crate::syntax::tokenize;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use sandbox::Cancel;

const LIBRARY_HEADING: &str =
    "// A copy of the crate's library. Edits to the library do not reach it.";

/// One program of a package, as a text that needs none of the package's files.
#[derive(Debug)]
pub struct FrozenProgram {
    /// The program with its modules and without its tests. If it uses its package's library, a copy
    /// of that follows.
    pub text: String,
    /// The files that it was read from, with those of the library if it uses that.
    pub files: Vec<Utf8PathBuf>,
}

impl FrozenProgram {
    /// Reads the program that starts at `root_file`, which is a binary or an example of `package`.
    pub fn read(root_file: &Utf8Path, package: &Package) -> Result<Self> {
        let mut inputs = Inputs::default();
        let program = read_code(root_file, &mut inputs)?;
        let mut text = program.text.clone();
        if let Some(library) = library_target(package)
            && !external_crates_in(&program.text, &[&library.name])?.is_empty()
        {
            text = join(program, library, &mut inputs)?;
        }
        let files = inputs.files().map(|(path, _)| files::normalize(path)).collect();
        Ok(Self { text, files })
    }

    /// Whether the two differ at most in their comments, their doc comments and their layout.
    pub fn has_same_tokens_as(&self, other: &Self) -> bool {
        match (significant_tokens(&self.text), significant_tokens(&other.text)) {
            (Ok(ours), Ok(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

fn read_code(root_file: &Utf8Path, inputs: &mut Inputs) -> Result<CrateCode> {
    let text =
        flatten(root_file, CrateKind::Solver, Conditions::UNKNOWN, inputs, &Cancel::default())?;
    Ok(CrateCode { text, ..CrateCode::default() })
}

fn join(mut program: CrateCode, library: &Target, inputs: &mut Inputs) -> Result<String> {
    program.dependencies.push(Dependency { name: library.name.clone(), library: 0 });
    let mut code = read_code(&library.src_path, inputs)?;
    code.origin.crate_name.clone_from(&library.name);
    code.origin.edition = library.edition;
    let name = format!("frozen_{}", library.name);
    let inlined = InlinedCrate { code: code.clone(), credit: String::new() };
    let libraries = [Library {
        name: name.clone(),
        package_name: library.name.clone(),
        supply: Supply::Inlined(Box::new(inlined)),
        shadows_judge_crate: false,
        compiled_files: Vec::new(),
        macro_crate: None,
    }];

    let relocator = Relocator {
        libraries: &libraries,
        exports: &find_exports(&libraries, &Cancel::default())?,
    };
    let program = relocator.relocate_solver(&program)?;
    let top = format!("{}\n\n{LIBRARY_HEADING}\n{}", program.text.trim_end(), program.additions);
    let body = relocator.relocate_library(0, &code)?;
    put_together(&top, &format!("pub mod {name} {{\n{}\n}}\n", body.trim()))
}

/// The tokens without the doc comments, and without the commas that rustfmt adds and removes at the
/// end of a list.
fn significant_tokens(text: &str) -> Result<Vec<&str>> {
    let mut texts = Vec::new();
    for token in tokenize(text)? {
        if matches!(token.text, ")" | "]" | "}" | ">") && texts.last() == Some(&",") {
            texts.pop();
        }
        if !token.is_doc_comment() {
            texts.push(token.text);
        }
    }
    Ok(texts)
}
