//! Makes every crate on both sides of the proof load the crates that are linked and not inlined.
//!
//! rustc does not compile `Vec<usize>::push` again if a crate that it has loaded holds that code
//! already. So a program that loads rayon calls rayon's copy, even if it never uses rayon. A bundle
//! from which rayon is pruned would have a copy of its own, and the two would seem to differ.
//!
//! An `--extern` flag alone loads nothing, so each root also gets an `extern crate` at its end.

use crate::crates::Library;
use std::fmt::Write;

/// What one crate needs in order to load them. Both parts are empty if there are none.
#[derive(Default)]
pub struct LinkedCrates {
    pub flags: Vec<String>,
    /// The items to add to its root.
    pub imports: String,
}

impl LinkedCrates {
    pub fn among(libraries: &[Library]) -> Self {
        let mut linked = Self::default();
        for library in libraries {
            if library.code().is_none() && !library.compiled_files.is_empty() {
                // Under its own name, it might hide another dependency of the crate.
                let name = format!("loaded_for_proof_{}", library.name);
                linked.flags.extend(library.flags_to_link(&name));
                _ = write!(linked.imports, "\nextern crate {name} as _;");
            }
        }
        linked
    }
}
