//! Chooses the names that macros have at the bundle's root.

use super::table::{Exports, MacroId};
use crate::crates::Library;
use crate::relocate::source::CrateId;
use std::collections::{HashMap, HashSet};

pub struct MacroNamer<'a> {
    pub libraries: &'a [Library],
    exported: HashMap<MacroId, String>,
}

impl<'a> MacroNamer<'a> {
    /// The macro `input` of the library `reader` is called `reader_input`.
    pub fn new(libraries: &'a [Library], exports: &Exports) -> Self {
        let mut exported = HashMap::new();
        let mut taken = HashSet::new();
        for (&library, table) in &exports.macros {
            for name in table.exported.keys() {
                let mut new_name = format!("{}_{name}", libraries[library].name);
                // `b_c` of the library `a` must not meet `c` of the library `a_b`.
                while !taken.insert(new_name.clone()) {
                    new_name.push('_');
                }
                exported.insert(MacroId::Exported { library, name: name.clone() }, new_name);
            }
        }
        Self { libraries, exported }
    }

    /// The new name of an exported macro. Any other macro keeps its own.
    pub fn new_name(&self, id: &MacroId) -> Option<&str> {
        self.exported.get(id).map(String::as_str)
    }

    /// A path that leads to the macro from anywhere. A local macro has none.
    pub fn path_to(&self, id: &MacroId) -> Option<String> {
        match id {
            MacroId::Linked { crate_name, name } => Some(format!("::{crate_name}::{name}")),
            _ => Some(format!("crate::{}", self.new_name(id)?)),
        }
    }

    /// The name of a copy of the macro `name`, such as `input_for_algo_1`. `number` counts the
    /// copies that `caller` has.
    pub fn name_of_copy(&self, name: &str, caller: CrateId, number: usize) -> String {
        match caller {
            CrateId::Solver => format!("{name}_for_main_{number}"),
            CrateId::Library(library) => {
                format!("{name}_for_{}_{number}", self.libraries[library].name)
            }
        }
    }
}
