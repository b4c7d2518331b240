//! Keeps the solver's macros from capturing the libraries' calls.
//!
//! A macro is in scope in all the text below it, and the solver stands above the libraries. So its
//! own `macro_rules! vec` would capture their `vec![]`. Such calls get a path, as in
//! `::std::vec![]`, because a macro that is called by a path is not looked for in the text above.
//!
//! A call in the rules of a macro is looked up wherever that macro is used, so its position tells us
//! nothing. Here we rely on relocation: if a library has a private macro `m`, every bare `m!` that
//! is left in that library means it. Such a call needs no path.

use super::definitions::{TextualScopes, find_definitions};
use super::template::{Call, defined_macros, is_std_macro};
use crate::relocate::imports::{Import, find_imports};
use crate::syntax::{Edits, Outline, ScopeId, ScopeKind, attributes_before, cursors, tokenize};
use anyhow::Result;

/// Rewrites the calls in the libraries' text that one of the solver's macros would capture.
///
/// This is done last, on the pruned text, so that the joined libraries do not depend on the solver.
pub fn shield_from_solver_macros(libraries: &str, solver: &str) -> Result<String> {
    let solver_tokens = tokenize(solver)?;
    let solver_macros = defined_macros(&solver_tokens);
    if !solver_macros.iter().any(|name| libraries.contains(name)) {
        return Ok(libraries.to_owned());
    }

    let tokens = tokenize(libraries)?;
    let outline = Outline::of(libraries, &tokens);
    let definitions = find_definitions(&outline);
    let textual_scopes = TextualScopes::new(&definitions);
    let shield = Shield { outline: &outline, textual_scopes, imports: find_imports(&tokens) };

    let mut edits = Edits::default();
    for cursor in cursors(&tokens) {
        if solver_macros.contains(cursor.token.name())
            && let Some(call) = Call::ending_at(cursor)
            && let Some(name) = call.path.bare_name()
            && let Some(path) =
                shield.path_for(name, outline.scope_of(cursor.token), call.range.end)
        {
            edits.replace(call.range, path);
        }
    }
    Ok(edits.apply(libraries))
}

struct Shield<'a> {
    outline: &'a Outline<'a>,
    textual_scopes: TextualScopes<'a>,
    imports: Vec<Import<'a>>,
}

impl Shield<'_> {
    /// The path to write in place of the bare `name`, in a call that is at `offset` and in `scope`.
    ///
    /// | What the library means by `m!` | The path |
    /// |---|---|
    /// | its own `macro_rules! m` | `None`: the call is right as it stands |
    /// | whatever the caller of an exported macro has | `None` |
    /// | a macro that it imports, by name or by a glob | `self::m`, or the path of a `use` in a block |
    /// | std's macro | `::std::m` |
    fn path_for(&self, name: &str, scope: ScopeId, offset: usize) -> Option<String> {
        // A library's own definition stands between the solver and the call, and so wins already.
        if self.textual_scopes.find(name, offset).is_some() {
            return None;
        }
        if let Some(rules) = self.outline[scope].macro_rules {
            // The call is resolved wherever its macro is called, which may be below a definition.
            let library = &self.outline[self.library_around(scope)].range;
            if self.textual_scopes.defines_within(name, library) {
                return None;
            }
            if self.is_exported(rules) {
                // Any other name is one that the macro expects from its caller.
                return is_std_macro(name).then(|| format!("::std::{name}"));
            }
        }
        if let Some(path) = self.imported_path(name, scope) {
            return Some(path);
        }
        // No glob can hide a macro of std, and any other macro must have come through one.
        let module = if is_std_macro(name) { "::std" } else { "self" };
        Some(format!("{module}::{name}"))
    }

    fn library_around(&self, scope: ScopeId) -> ScopeId {
        let outermost = self.outline.ancestors(scope).filter(|&id| id != Outline::ROOT).last();
        outermost.unwrap_or(Outline::ROOT)
    }

    fn is_exported(&self, rules: ScopeId) -> bool {
        let ScopeKind::MacroRules(keyword) = self.outline[rules].kind else { return false };
        attributes_before(keyword).iter().any(|attribute| attribute.name() == "macro_export")
    }

    /// A path to what the nearest `use` around `scope` imports by this name.
    fn imported_path(&self, name: &str, scope: ScopeId) -> Option<String> {
        for id in self.outline.ancestors(scope) {
            let import = self.imports.iter().find(|import| {
                import.name() == Some(name) && self.outline.scope_of(import.keyword.token) == id
            });
            if self.outline[id].is_module() {
                return import.map(|_| format!("self::{name}"));
            }
            // No path leads into a block, so we repeat the path of the import.
            if let Some(import) = import {
                let segments: Vec<&str> = import.segments.iter().map(|token| token.text).collect();
                let start = if import.is_absolute { "::" } else { "" };
                return Some(format!("{start}{}", segments.join("::")));
            }
        }
        None
    }
}
