//! The code that is bundled: a solver of a + b as it is edited, and a large library for it to use.
//!
//! The bundler's caches are keyed by contents. So no two saves may have the same text, and no two
//! *needs*, the sets of library functions that a solver calls, may be the same. A repeat would be
//! timed as a hit in the cache.

/// The name of the generated library.
pub const LARGE_LIBRARY: &str = "algo";

/// The generated library has at least this much source.
const LARGE_LIBRARY_BYTES: usize = 500_000;

/// Each of these calls a function of io-util that neither a + b nor any of the others does.
const IO_UTIL_CALLS: [&str; 8] = [
    "output.yes_no(b > 0)?;",
    "output.line(input.read::<char>()?)?;",
    "output.spaced([a, b])?;",
    "output.line(input.index(9)?)?;",
    "output.fixed(b as f64, 2)?;",
    "output.line(input.grid(2, 2)?.len())?;",
    "output.line_or(a.checked_mul(b), -1)?;",
    "output.lines([a, b])?;",
];

/// How often a solver can come to need new library code: once for each set of those calls.
pub const MAX_NEEDS: usize = (1 << IO_UTIL_CALLS.len()) - 1;

/// One module of the generated library, in which `NUMBER` stands for the module's number.
const MODULE: &str = "\
//! Sums of prefixes, modulo a number of this module's own.

const MODULUS: i64 = 1_000_000 + NUMBER;

/// A Fenwick tree.
#[derive(Clone, Debug)]
pub struct TreeNUMBER {
    sums: Vec<i64>,
}

impl TreeNUMBER {
    pub fn new(length: usize) -> Self {
        Self { sums: vec![0; length + 1] }
    }

    /// Adds `value` to the element at `index`.
    pub fn add(&mut self, index: usize, value: i64) {
        let mut node = index + 1;
        while node < self.sums.len() {
            self.sums[node] = (self.sums[node] + value).rem_euclid(MODULUS);
            node += node & node.wrapping_neg();
        }
    }

    /// The sum of the first `count` elements.
    pub fn prefix(&self, mut count: usize) -> i64 {
        let mut sum = 0;
        while count > 0 {
            sum = (sum + self.sums[count]) % MODULUS;
            count &= count - 1;
        }
        sum
    }

    pub fn range(&self, range: std::ops::Range<usize>) -> i64 {
        (self.prefix(range.end) - self.prefix(range.start)).rem_euclid(MODULUS)
    }
}

impl<const N: usize> From<[i64; N]> for TreeNUMBER {
    fn from(values: [i64; N]) -> Self {
        let mut tree = Self::new(N);
        for (index, value) in values.into_iter().enumerate() {
            tree.add(index, value);
        }
        tree
    }
}
";

/// What the solver depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Libraries {
    IoUtil,
    /// io-util, and a generated library of 500 KB.
    IoUtilAndLarge,
}

impl Libraries {
    pub const ALL: [Self; 2] = [Self::IoUtil, Self::IoUtilAndLarge];
}

/// A solver at some point of its editing.
pub struct Solver {
    libraries: Libraries,
    /// How many times it has been edited.
    edits: usize,
    /// The number of its present need, from 0 to [`MAX_NEEDS`].
    need: usize,
}

impl Solver {
    pub fn new(libraries: Libraries) -> Self {
        Self { libraries, edits: 0, need: 0 }
    }

    /// Changes the program, and leaves its calls of the libraries as they are.
    pub fn edit(&mut self) {
        self.edits += 1;
    }

    pub fn need_new_library_code(&mut self) {
        self.edit();
        self.need += 1;
    }

    /// A piece of the source that no other edit of it has.
    pub fn stamp(&self) -> String {
        format!("a == -{}_i64", self.edits + 1)
    }

    /// The calls stand in a branch that no case takes, so the answer is always a + b.
    pub fn source(&self) -> String {
        let condition = self.stamp();
        let calls = self.calls().join(" ");
        format!(
            "fn main() {{
    io_util::run(|input, output| {{
        let a: i64 = input.read()?;
        let b: i64 = input.read()?;
        if {condition} {{ output.line(b)?; {calls} }}
        output.line(a + b)
    }})
}}
"
        )
    }

    fn calls(&self) -> Vec<String> {
        let need = self.need;
        if self.libraries == Libraries::IoUtilAndLarge {
            let tree = format!("{LARGE_LIBRARY}::tree_{need}::Tree{need}");
            return vec![format!("output.line({tree}::from([a, b]).prefix(2))?;")];
        }
        // The bits of the number choose the calls. Counting up always sets a bit that was clear, so
        // each need has a call that the one before it lacked.
        let mut calls = Vec::new();
        for (bit, call) in IO_UTIL_CALLS.into_iter().enumerate() {
            if need & (1 << bit) != 0 {
                calls.push(call.to_owned());
            }
        }
        calls
    }
}

/// The name and the text of each file in the generated library's `src/`.
pub fn large_library_files() -> Vec<(String, String)> {
    let mut files = Vec::new();
    let mut root = String::new();
    let mut bytes = 0;
    while bytes < LARGE_LIBRARY_BYTES {
        let number = files.len();
        let module = MODULE.replace("NUMBER", &number.to_string());
        bytes += module.len();
        root += &format!("pub mod tree_{number};\n");
        files.push((format!("tree_{number}.rs"), module));
    }
    files.push(("lib.rs".to_owned(), root));
    files
}

#[cfg(test)]
mod tests {
    use super::{Libraries, MAX_NEEDS, Solver, large_library_files};
    use std::collections::HashSet;

    #[test]
    fn each_need_is_new_and_has_a_call_that_the_last_lacked() {
        for libraries in Libraries::ALL {
            let mut solver = Solver::new(libraries);
            let mut seen = HashSet::from([solver.calls()]);
            for _ in 0..MAX_NEEDS {
                let last = solver.calls();
                solver.need_new_library_code();
                assert!(solver.calls().iter().any(|call| !last.contains(call)));
                assert!(seen.insert(solver.calls()));
            }
        }
    }

    #[test]
    fn the_large_library_has_a_module_for_the_last_need() {
        let last_module = format!("tree_{MAX_NEEDS}.rs");
        assert!(large_library_files().iter().any(|(name, _)| *name == last_module));
    }
}
