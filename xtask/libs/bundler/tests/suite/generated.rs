//! A bundle answers as its crate does, with libraries that are drawn at random.
//!
//! Every crate defines, exports, imports and calls macros from one small pool of names, so they
//! shadow each other all the time. Each macro mixes a number of its own into its argument, so a
//! call that reaches another macro changes the answer. The generator knows only enough of rustc's
//! rules to write valid code. What that code means is for rustc to say.

use crate::workspace::Workspace;
use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::process::Command;
use xtask_bundler::Proof;

const SEEDS: [u64; 3] = [2, 3, 6];
const LIBRARY_COUNT: usize = 5;
const MODULES_AT_ROOT: usize = 4;
const INPUTS: [&str; 4] = ["0", "1", "987654321", "18446744073709551615"];
const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// A macro calls only those that come later in this list, so every expansion ends. The last is also
/// a macro of std, which returns its argument.
const MACROS: [&str; 5] = ["alpha", "beta", "gamma", "delta", "dbg"];

/// An index into [`MACROS`].
type MacroName = usize;

/// Knuth's linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        if choices.is_empty() { None } else { Some(choices[self.below(choices.len())]) }
    }
}

struct Library {
    name: String,
    exported: Vec<MacroName>,
}

/// Writes one crate, whose `answers(x)` lists what each of its functions makes of `x`.
struct CrateWriter<'a> {
    random: &'a mut Random,
    dependencies: &'a [Library],
    /// The macros that the crate exports.
    exported: Vec<MacroName>,
    /// Those of them that are not written yet.
    unwritten: Vec<MacroName>,
    /// The macros in textual scope. rustc finds an import of one of these ambiguous.
    in_scope: BTreeSet<MacroName>,
    /// The paths of the functions so far.
    functions: Vec<String>,
}

impl<'a> CrateWriter<'a> {
    fn new(random: &'a mut Random, dependencies: &'a [Library], exported: &[MacroName]) -> Self {
        Self {
            random,
            dependencies,
            exported: exported.to_vec(),
            unwritten: exported.to_vec(),
            in_scope: BTreeSet::new(),
            functions: Vec::new(),
        }
    }

    fn write_crate(mut self) -> String {
        let mut text = self.extern_crates();
        text += &format!("pub const K: u64 = {};\n", self.number());
        text += "pub trait Mix { fn mix(&self, x: u64) -> u64 { x.rotate_left(7) } }\n";
        if self.dependencies.is_empty() {
            text += &self.remaining_exports();
        }
        for index in 0..MODULES_AT_ROOT {
            if self.random.one_in(2) {
                text += &self.definition();
            }
            text += &self.module("crate", &format!("m{index}"), 1);
        }
        text += &self.remaining_exports();
        let calls: Vec<String> = self.functions.iter().map(|path| format!("{path}(x)")).collect();
        text + &format!("pub fn answers(x: u64) -> Vec<u64> {{ vec![{}] }}\n", calls.join(", "))
    }

    /// The first library comes with all its macros, so that every bare name means something.
    fn extern_crates(&mut self) -> String {
        let mut text = String::new();
        for (index, library) in self.dependencies.iter().enumerate() {
            if index == 0 || self.random.one_in(3) {
                text += "#[macro_use] ";
            } else if let Some(name) = self.random.pick(&library.exported) {
                text += &format!("#[macro_use({})] ", MACROS[name]);
            }
            text += &format!("extern crate {};\n", library.name);
        }
        text
    }

    fn module(&mut self, parent: &str, name: &str, levels_below: usize) -> String {
        let path = format!("{parent}::{name}");
        let outer_scope = self.in_scope.clone();
        let has_child = levels_below > 0 && self.random.one_in(2);

        let mut body = if has_child { String::new() } else { self.import() };
        body += &self.function(&path, "before");
        body += &self.definition();
        if has_child {
            body += &self.module(&path, "inner", levels_below - 1);
        }
        body += &self.function(&path, "after");

        if self.random.one_in(3) {
            return format!("#[macro_use] pub mod {name} {{\n{body}}}\n");
        }
        self.in_scope = outer_scope;
        format!("pub mod {name} {{\n{body}}}\n")
    }

    /// A `use` of another crate's macro, at times under the name of an earlier macro.
    fn import(&mut self) -> String {
        let Some((library, name)) = self.foreign_macro() else { return String::new() };
        let new_name = if self.random.one_in(3) { self.random.below(name + 1) } else { name };
        if self.in_scope.contains(&new_name) {
            return String::new();
        }
        format!("use {library}::{} as {};\n", MACROS[name], MACROS[new_name])
    }

    fn foreign_macro(&mut self) -> Option<(&'a str, MacroName)> {
        let libraries: Vec<&Library> = self.dependencies.iter().collect();
        let library = self.random.pick(&libraries)?;
        Some((&library.name, self.random.pick(&library.exported)?))
    }

    fn function(&mut self, module: &str, name: &str) -> String {
        self.functions.push(format!("{module}::{name}"));
        let body = match self.random.below(5) {
            0 => {
                let macro_name = self.random.below(MACROS.len());
                format!("{} {}", self.private_macro(macro_name), self.call())
            }
            1 => {
                let method = format!("fn mix(&self, x: u64) -> u64 {{ {} }}", self.call());
                let method = if self.random.one_in(2) { &method } else { "" };
                format!("struct S; impl crate::Mix for S {{ {method} }} crate::Mix::mix(&S, x)")
            }
            _ => self.call(),
        };
        format!("pub fn {name}(x: u64) -> u64 {{ {body} }}\n")
    }

    fn call(&mut self) -> String {
        let choice = self.random.below(6);
        if choice == 0
            && let Some((library, name)) = self.foreign_macro()
        {
            return format!("::{library}::{}!(x)", MACROS[name]);
        }
        if choice == 1
            && let Some(name) = self.random.pick(&self.exported)
        {
            return format!("crate::{}!(x)", MACROS[name]);
        }
        format!("{}!(x)", MACROS[self.random.below(MACROS.len())])
    }

    fn definition(&mut self) -> String {
        if self.random.one_in(2)
            && let Some(name) = self.unwritten.pop()
        {
            return self.exported_macro(name);
        }
        let name = self.random.below(MACROS.len());
        self.in_scope.insert(name);
        self.private_macro(name)
    }

    fn remaining_exports(&mut self) -> String {
        let mut text = String::new();
        while let Some(name) = self.unwritten.pop() {
            text += &self.exported_macro(name);
        }
        text
    }

    fn exported_macro(&mut self, name: MacroName) -> String {
        self.in_scope.insert(name);
        if self.random.one_in(4)
            && let Some(inner) = self.later_export(name)
        {
            let definition = rules(name, &format!("{}!($x) ^ {}", MACROS[inner], self.number()));
            return format!("#[macro_export(local_inner_macros)] {definition}");
        }
        format!("#[macro_export] {}", self.private_macro(name))
    }

    fn private_macro(&mut self, name: MacroName) -> String {
        let later: Vec<MacroName> = (name + 1..MACROS.len()).collect();
        let argument = match (self.random.below(4), self.later_export(name)) {
            (0, _) => "$x".to_owned(),
            (1, Some(inner)) => format!("$crate::{}!($x)", MACROS[inner]),
            _ => match self.random.pick(&later) {
                Some(inner) => format!("{}!($x)", MACROS[inner]),
                None => "$x".to_owned(),
            },
        };
        let addend = match self.random.below(6) {
            0 => "crate::K",
            1 => "$crate::K",
            2 => "cfg!(feature = \"big\") as u64",
            _ => "0",
        };
        let factor = self.number();
        rules(name, &format!("u64::wrapping_mul({argument}, {factor}).wrapping_add({addend})"))
    }

    fn later_export(&mut self, name: MacroName) -> Option<MacroName> {
        let later: Vec<MacroName> =
            self.exported.iter().copied().filter(|&other| other > name).collect();
        self.random.pick(&later)
    }

    /// An odd number, so that multiplying by it loses nothing.
    fn number(&mut self) -> usize {
        2 * self.random.below(1_000_000) + 3
    }
}

fn rules(name: MacroName, expression: &str) -> String {
    format!("macro_rules! {} {{ ($x:expr) => {{ {expression} }} }}\n", MACROS[name])
}

/// The rest of a manifest after its `[dependencies]`. `folder` is where the libraries are.
fn dependencies_and_features(random: &mut Random, libraries: &[Library], folder: &str) -> String {
    let mut text = String::new();
    for Library { name, .. } in libraries {
        text += &format!("{name}.path = '{folder}/{name}'\n");
    }
    let default = if random.one_in(2) { "'big'" } else { "" };
    text + &format!("[features]\nbig = []\ndefault = [{default}]\n")
}

fn generate(seed: u64) -> Workspace {
    let random = &mut Random(seed);
    let mut libraries: Vec<Library> = Vec::new();
    let mut files = Vec::new();
    for index in 0..LIBRARY_COUNT {
        let mut exported = Vec::new();
        for (name, &text) in MACROS.iter().enumerate() {
            let must_export = index == 0 && text != "dbg";
            if must_export || random.one_in(3) {
                exported.push(name);
            }
        }
        let edition = EDITIONS[random.below(EDITIONS.len())];
        let rest = dependencies_and_features(random, &libraries, "..");
        let manifest = format!("edition = '{edition}'\n[dependencies]\n{rest}");
        files.push((manifest, CrateWriter::new(random, &libraries, &exported).write_crate()));
        libraries.push(Library { name: format!("lib{index}"), exported });
    }

    let mut main = CrateWriter::new(random, &libraries, &[]).write_crate();
    main += "fn main() {\nlet x = std::env::args().nth(1).unwrap().parse().unwrap();\n";
    for Library { name, .. } in &libraries {
        main += &format!("println!(\"{name} {{:?}}\", {name}::answers(x));\n");
    }
    main += "println!(\"solver {:?}\", answers(x));\n}\n";

    let workspace = Workspace::new(&dependencies_and_features(random, &libraries, "."), &main);
    for (library, (manifest, text)) in libraries.iter().zip(files) {
        workspace.add_library(&library.name, &manifest, &text);
    }
    workspace
}

fn answer(program: impl AsRef<std::ffi::OsStr>, input: &str) -> String {
    let output = Command::new(program).arg(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn check(seed: u64) {
    let workspace = generate(seed);
    let bundle = workspace.bundle();
    let bundled = workspace.executable_of(&bundle);
    let original = workspace.path().join(format!("target/debug/solver{EXE_SUFFIX}"));
    for input in INPUTS {
        let source = &bundle.source;
        assert_eq!(answer(&bundled, input), answer(&original, input), "seed {seed}:\n{source}");
    }
    // Nothing that is generated depends on the edition, so nothing stands in the proof's way.
    assert_eq!(bundle.finding.proof, Proof::Proved, "seed {seed}");
}

#[test]
fn a_bundle_of_random_libraries_answers_as_its_crate_does_and_is_proved() {
    for seed in SEEDS {
        check(seed);
    }
}
