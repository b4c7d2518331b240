//! An executable's module together with those of its libraries, joined as a linker would join them.

use crate::module::{Definition, DefinitionKind, Module};
use crate::names::{is_standard, without_generic_arguments};
use crate::tokens::{Token, Tokens};
use crate::unreadable::Unreadable;
use fnv::FnvHashSet;
use std::collections::BTreeSet;
use std::fmt;

pub struct Program<'a> {
    modules: Vec<Module<'a>>,
}

/// What a symbol means in a program.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Global<'a> {
    pub symbol: &'a str,
    /// The index of the module that defines it. It is `None` for what was compiled beforehand, such
    /// as most of the standard library.
    pub module: Option<usize>,
}

impl<'a> Program<'a> {
    /// Reads the IR of an executable and of its libraries, in any order.
    pub fn parse(texts: &[&'a str]) -> Result<Self, Unreadable> {
        let mut modules = Vec::new();
        for text in texts {
            modules.push(Module::parse(text)?);
        }
        let program = Self { modules };
        if program.exported("main").module.is_none() {
            return Err(Unreadable("it defines no `main`".to_owned()));
        }
        Ok(program)
    }

    /// The functions that can run, except those of the standard library. All the instances of a
    /// generic function have one name here.
    pub fn live_functions(&self) -> BTreeSet<String> {
        let live = self.live_globals();
        live.into_iter().filter_map(|global| self.own_function_name(global)).collect()
    }

    /// Whatever the roots lead to.
    pub(crate) fn live_globals(&self) -> FnvHashSet<Global<'a>> {
        let mut unread = self.roots();
        let mut live: FnvHashSet<Global> = unread.iter().copied().collect();
        while let Some(global) = unread.pop() {
            let Some((module, definition)) = self.definition(global) else { continue };
            for token in Tokens::of(definition.text) {
                let Token::Symbol(symbol) = token else { continue };
                let used = self.resolve(symbol, module);
                if live.insert(used) {
                    unread.push(used);
                }
            }
        }
        live
    }

    /// What may run though no code here calls it. The order is the same in equal programs.
    pub(crate) fn roots(&self) -> Vec<Global<'a>> {
        let mut roots = Vec::new();
        for (index, module) in self.modules.iter().enumerate() {
            for (&symbol, definition) in &module.definitions {
                if let Some(name) = root_name(symbol, definition) {
                    roots.push((name, Global { symbol, module: Some(index) }));
                }
            }
        }
        roots.sort_by_key(|&(name, global)| (name, global.symbol));
        roots.into_iter().map(|(_, global)| global).collect()
    }

    /// What a symbol means in the code of one module.
    pub(crate) fn resolve(&self, symbol: &'a str, module: usize) -> Global<'a> {
        if self.modules[module].definitions.contains_key(symbol) {
            return Global { symbol, module: Some(module) };
        }
        self.exported(symbol)
    }

    fn exported(&self, symbol: &'a str) -> Global<'a> {
        let exports_it = |module: &Module| {
            module.definitions.get(symbol).is_some_and(|definition| definition.is_exported)
        };
        Global { symbol, module: self.modules.iter().position(exports_it) }
    }

    pub(crate) fn module(&self, index: usize) -> &Module<'a> {
        &self.modules[index]
    }

    /// A global's definition, and the index of the module in which that stands.
    pub(crate) fn definition(&self, global: Global<'a>) -> Option<(usize, Definition<'a>)> {
        let module = global.module?;
        Some((module, self.modules[module].definitions[global.symbol]))
    }

    /// The name of a function that someone has written for this program or for its libraries.
    pub(crate) fn own_function_name(&self, global: Global) -> Option<String> {
        let rust_name = self.modules[global.module?].rust_names.get(global.symbol)?;
        let name = without_generic_arguments(rust_name);
        if is_standard(&name) { None } else { Some(name) }
    }

    /// The lines of all its `global_asm!`, whichever crate they are in.
    pub(crate) fn assembly(&self) -> Vec<&'a str> {
        let mut lines: Vec<&str> =
            self.modules.iter().flat_map(|module| module.assembly.clone()).collect();
        lines.sort_unstable();
        lines
    }
}

/// The name by which something outside the program finds this definition, if anything does.
fn root_name<'a>(symbol: &'a str, definition: &Definition<'a>) -> Option<&'a str> {
    if definition.kind == DefinitionKind::Static {
        // The loader runs what stands in a section such as `.init_array`. The `llvm.` variables
        // only list other symbols for the linker.
        let (_, section) = definition.text.rsplit_once(", section \"")?;
        return section.split('"').next().filter(|section| !section.starts_with("llvm."));
    }
    // A symbol that rustc has mangled starts with `_R`, so any other is `main` or has
    // `#[no_mangle]`. The entry points of a global allocator are mangled, but always as items of
    // the made-up crate `__rustc`, which a symbol spells as `___rustc`.
    let has_fixed_symbol = !symbol.starts_with("_R") || symbol.contains("___rustc");
    (definition.is_exported && has_fixed_symbol).then_some(symbol)
}

impl fmt::Debug for Program<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Program of {} modules", self.modules.len())
    }
}
