//! Indexes the IR of one crate, which LLVM calls a module.
//!
//! Only the outline is read here. A library defines far more than a solver uses, so the inside of a
//! definition is left as text until someone asks for it.
//!
//! ```text
//! %Pair = type { i64, i64 }                        a type
//! @LIMIT = internal constant [1 x i8] c"\07"       a variable
//!
//! ; algo::solve                                    the name that the next function has in Rust
//! define void @_RNvCs1_4algo5solve() #0 {          a function
//!   ret void
//! }
//! declare void @llvm.trap()                        a function that is defined elsewhere
//!
//! attributes #0 = { "target-cpu"="x86-64" }        a group of attributes
//! !7 = !DILocation(line: 3, scope: !5)             a record of metadata
//! ```

use crate::tokens::{Token, Tokens};
use crate::unreadable::Unreadable;
use fnv::FnvHashMap;

/// The starts of the lines that say nothing about what a program does. A line that starts with
/// `$` declares a comdat, which only tells the linker that it may merge copies of a symbol.
const IGNORED_LINES: [&str; 4] = ["; Function Attrs:", "source_filename =", "target ", "$"];

#[derive(Default)]
pub struct Module<'a> {
    /// The functions and variables that it defines, by their symbols.
    pub definitions: FnvHashMap<&'a str, Definition<'a>>,
    /// The Rust name of each function that it defines or declares, by its symbol.
    pub rust_names: FnvHashMap<&'a str, &'a str>,
    pub types: FnvHashMap<&'a str, &'a str>,
    pub attributes: FnvHashMap<&'a str, &'a str>,
    pub metadata: FnvHashMap<&'a str, &'a str>,
    /// The lines of its `global_asm!`.
    pub assembly: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub kind: DefinitionKind,
    /// A function from `define` to its closing brace, or all that follows a variable's `=`.
    pub text: &'a str,
    /// Whether other modules can use it.
    pub is_exported: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DefinitionKind {
    Function,
    /// A literal or a vtable. Its address means nothing, so there may be any number of copies.
    Constant,
    /// A `static`, of which the program has exactly one.
    Static,
}

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Unreadable> {
        let mut module = Self::default();
        let mut last_comment = None;
        let mut rest = text;
        while !rest.is_empty() {
            let (entry, after) = split_off_entry(rest)?;
            rest = after;
            if IGNORED_LINES.iter().any(|start| entry.starts_with(start)) {
                continue;
            }
            if let Some(comment) = entry.strip_prefix("; ") {
                last_comment = Some(comment);
                continue;
            }
            let rust_name = last_comment.take();
            if !entry.is_empty() && module.add(entry, rust_name).is_none() {
                return Err(Unreadable::at(entry));
            }
        }
        Ok(module)
    }

    /// Returns `None` if the entry is of no kind that we know.
    fn add(&mut self, entry: &'a str, rust_name: Option<&'a str>) -> Option<()> {
        let mut tokens = Tokens::of(entry);
        let value = || entry.split_once(" = ").map(|(_, value)| value);
        match tokens.next()? {
            Token::Other("define") => self.add_function(entry, rust_name)?,
            Token::Other("declare") => {
                self.rust_names.extend(first_symbol(entry).zip(rust_name));
            }
            Token::Other("attributes") => {
                let Token::Attributes(number) = tokens.next()? else { return None };
                self.attributes.insert(number, value()?);
            }
            Token::Other("module") => self.assembly.push(entry),
            Token::Symbol(symbol) => self.add_variable(symbol, value()?),
            Token::Local(name) => {
                // A type's quoted name may hold ` = ` itself, as in `dyn Iterator<Item = u8>`.
                self.types.insert(name, entry.rsplit_once(" = type ")?.1);
            }
            Token::Metadata(number) => {
                self.metadata.insert(number, value()?);
            }
            _ => return None,
        }
        Some(())
    }

    fn add_function(&mut self, text: &'a str, rust_name: Option<&'a str>) -> Option<()> {
        let symbol = first_symbol(text)?;
        let is_exported = !is_private(text.strip_prefix("define ")?);
        self.definitions
            .insert(symbol, Definition { kind: DefinitionKind::Function, text, is_exported });
        if let Some(rust_name) = rust_name {
            self.rust_names.insert(symbol, rust_name);
        }
        Some(())
    }

    fn add_variable(&mut self, symbol: &'a str, text: &'a str) {
        let is_defined_elsewhere =
            text.starts_with("external ") || text.starts_with("extern_weak ");
        if is_defined_elsewhere {
            return;
        }
        let kind = if text.starts_with("private unnamed_addr constant ") {
            DefinitionKind::Constant
        } else {
            DefinitionKind::Static
        };
        self.definitions.insert(symbol, Definition { kind, text, is_exported: !is_private(text) });
    }
}

/// Splits a text into its first entry and the rest. A function is one entry of many lines, and any
/// other entry is one line.
fn split_off_entry(text: &str) -> Result<(&str, &str), Unreadable> {
    if !text.starts_with("define ") {
        let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
        return Ok((line.trim_end(), rest));
    }
    match text.find("\n}") {
        Some(last_line) => Ok(text.split_at(last_line + "\n}".len())),
        None => Err(Unreadable::at(text)),
    }
}

fn first_symbol(text: &str) -> Option<&str> {
    Tokens::of(text).find_map(|token| match token {
        Token::Symbol(symbol) => Some(symbol),
        _ => None,
    })
}

fn is_private(linkage: &str) -> bool {
    linkage.starts_with("private ") || linkage.starts_with("internal ")
}
