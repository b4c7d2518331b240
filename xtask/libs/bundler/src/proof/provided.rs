//! Makes every crate on both sides of the proof load the crates that the judge provides.
//!
//! rustc does not compile `Vec<usize>::push` again if a crate that it has loaded holds that code
//! already. So a bundle that uses ac-library-rs calls that crate's copy. A library that does not
//! would have a copy of its own in the reference, and the two programs would seem to differ.
//!
//! An `--extern` flag alone loads nothing, so each root also gets an `extern crate` at its end.

use crate::crates::{Library, Supply};
use std::fmt::Write;

/// What one crate needs in order to load them. Both parts are empty if it uses none of the judge's.
#[derive(Default)]
pub struct ProvidedCrates {
    pub flags: Vec<String>,
    /// The items to add to its root.
    pub imports: String,
}

impl ProvidedCrates {
    pub fn among(libraries: &[Library]) -> Self {
        let mut provided = Self::default();
        for library in libraries {
            if matches!(library.supply, Supply::ProvidedByJudge(_))
                && !library.compiled_files.is_empty()
            {
                // Under its own name, it might hide another dependency of the crate.
                let name = format!("provided_by_judge_{}", library.name);
                provided.flags.extend(library.flags_to_link(&name));
                _ = write!(provided.imports, "\nextern crate {name} as _;");
            }
        }
        provided
    }
}
