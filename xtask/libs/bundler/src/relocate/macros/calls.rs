//! Writes the rules of macros, and the paths by which calls reach them.
//!
//! A definition stands in the bundle once, with its holes filled for its *usual* caller:
//!
//! | The macro | Its usual caller |
//! |---|---|
//! | is exported | a solver with no features, which has all that library's macros in scope |
//! | is not exported | the last line in its scope |
//!
//! A call for which some hole needs another filling gets a *copy* of the macro instead. Here
//! `algo` calls its own macro, whose `crate` then means `algo`:
//!
//! ```text
//! #[macro_export]                             #[macro_export]
//! macro_rules! n { () => { crate::N } }       macro_rules! algo_n { () => { crate::N } }
//! const TWICE: u8 = 2 * n!();                 const TWICE: u8 = 2 * crate::n_for_algo_1!();
//!                                             #[macro_export]
//!                                             macro_rules! n_for_algo_1 {
//!                                                 () => { crate::bundled::algo::N }
//!                                             }
//! ```
//!
//! A macro that calls a copied macro is copied too. Calls that need the same fillings share a copy.

use super::definitions::Definition;
use super::naming::MacroNamer;
use super::resolve::{CallSite, Callee, MacroResolver};
use super::table::{MacroId, Rules};
use super::template::{Piece, WrittenPath, is_std_macro};
use crate::flatten::ALWAYS;
use crate::relocate::externs::path_of_library;
use crate::relocate::source::CrateId;
use std::collections::HashMap;

/// All that a call depends on: the macro that it means, then each macro that one leads to, and for
/// each of them what the calls in its rules mean.
type Expansion = Vec<(MacroId, Vec<Option<Callee>>)>;

/// Whom the holes of a macro are filled for.
#[derive(Clone, Copy)]
enum Caller {
    Usual,
    At(CallSite),
}

/// Writes the calls and the macros of one crate.
pub struct CallWriter<'a> {
    resolver: &'a MacroResolver<'a>,
    namer: &'a MacroNamer<'a>,
    definitions: &'a [Definition<'a>],
    copy_names: HashMap<Expansion, String>,
    /// The definitions of the copies so far.
    pub copies: String,
}

impl<'a> CallWriter<'a> {
    pub fn new(
        resolver: &'a MacroResolver<'a>,
        namer: &'a MacroNamer<'a>,
        definitions: &'a [Definition<'a>],
    ) -> Self {
        Self { resolver, namer, definitions, copy_names: HashMap::new(), copies: String::new() }
    }

    /// The path that a call in the crate's own code needs, unless it is right as it stands.
    pub fn new_path(&mut self, path: &WrittenPath, site: CallSite) -> Option<String> {
        let callee = self.resolver.resolve(path, self.resolver.source.id, site)?;
        self.path_for(&callee, site)
    }

    /// The text of one of the crate's own definitions.
    pub fn usual_rules(&mut self, id: &MacroId, rules: &Rules) -> String {
        self.fill(id, &rules.pieces, Caller::Usual)
    }

    fn path_for(&mut self, callee: &Callee, site: CallSite) -> Option<String> {
        let expansion = self.expansion(&callee.id, site);
        let fits = expansion.iter().all(|(id, callees)| self.fits_usual_rules(id, callees));
        if !fits {
            return Some(format!("crate::{}", self.copy(&callee.id, expansion, site)));
        }
        if callee.needs_new_path { self.namer.path_to(&callee.id) } else { None }
    }

    fn expansion(&self, first: &MacroId, site: CallSite) -> Expansion {
        let mut expansion = Expansion::new();
        let mut pending = vec![first.clone()];
        while let Some(id) = pending.pop() {
            if expansion.iter().any(|(known, _)| *known == id) {
                continue;
            }
            let mut callees = Vec::new();
            for path in self.calls_in(&id) {
                let callee = self.callee_at(&id, path, site);
                pending.extend(callee.as_ref().map(|callee| callee.id.clone()));
                callees.push(callee);
            }
            expansion.push((id, callees));
        }
        expansion
    }

    /// The different paths that the rules of a macro call.
    fn calls_in(&self, id: &MacroId) -> Vec<&'a WrittenPath> {
        let mut paths = Vec::new();
        for piece in self.pieces_of(id) {
            if let Piece::Call { path, .. } = piece
                && !paths.contains(&path)
            {
                paths.push(path);
            }
        }
        paths
    }

    fn pieces_of(&self, id: &MacroId) -> impl Iterator<Item = &'a Piece> + use<'a> {
        self.resolver.rules_of(id).iter().flat_map(|rules| &rules.pieces)
    }

    /// What a call in the rules of `owner` means, when `owner` is called at `site`.
    fn callee_at(&self, owner: &MacroId, path: &WrittenPath, site: CallSite) -> Option<Callee> {
        if let Some(callee) = self.resolver.resolve(path, self.author_of(owner), site) {
            return Some(callee);
        }
        if let Some(name) = path.bare_name()
            && is_std_macro(name)
        {
            let id = self.resolver.contested_std_macro(self.author_of(owner), name)?;
            return Some(Callee { id, needs_new_path: true });
        }
        // The crate compiles, so the rules import the name themselves, or this rule is not used.
        Some(Callee { id: self.usual_target(owner, path)?, needs_new_path: true })
    }

    /// The macro to which the usual rules of `owner` point a bare name, unless they leave it bare.
    fn usual_target(&self, owner: &MacroId, path: &WrittenPath) -> Option<MacroId> {
        let name = path.bare_name()?;
        match owner {
            MacroId::Exported { library, .. } => {
                let sibling = MacroId::Exported { library: *library, name: name.to_owned() };
                if self.namer.new_name(&sibling).is_some() {
                    return Some(sibling);
                }
                self.resolver.contested_std_macro(CrateId::Library(*library), name)
            }
            MacroId::Local(index) => {
                let scope = self.definitions[*index].last_scope;
                let site =
                    CallSite { scope, offset: self.resolver.source.outline[scope].range.end };
                let callee = self.resolver.resolve(path, self.resolver.source.id, site)?;
                callee.needs_new_path.then_some(callee.id)
            }
            MacroId::Linked { .. } => None,
        }
    }

    fn author_of(&self, id: &MacroId) -> CrateId {
        match id {
            MacroId::Exported { library, .. } => CrateId::Library(*library),
            _ => self.resolver.source.id,
        }
    }

    /// Whether the usual rules of a macro are right for this crate, at a place where the calls in
    /// them mean `callees`.
    fn fits_usual_rules(&self, id: &MacroId, callees: &[Option<Callee>]) -> bool {
        if self.pieces_of(id).any(|piece| self.differs_for_this_crate(piece)) {
            return false;
        }
        let mut calls = self.calls_in(id).into_iter().zip(callees);
        calls.all(|(path, callee)| self.fits_usual_call(id, path, callee.as_ref()))
    }

    fn differs_for_this_crate(&self, piece: &Piece) -> bool {
        let source = self.resolver.source;
        match piece {
            Piece::Text(_) => false,
            Piece::CallerRoot | Piece::CallerVisibility => source.id != CrateId::Solver,
            Piece::Option { option, .. } => source.code.conditions().is_set_by_cargo(option),
            Piece::Call { written, .. } => {
                written.iter().any(|piece| self.differs_for_this_crate(piece))
            }
        }
    }

    fn fits_usual_call(
        &self,
        owner: &MacroId,
        path: &WrittenPath,
        callee: Option<&Callee>,
    ) -> bool {
        match (self.usual_target(owner, path), callee) {
            (Some(usual), Some(callee)) => usual == callee.id,
            (Some(_), None) => false,
            (None, None) => true,
            (None, Some(callee)) => {
                // `shield` takes a bare `vec!` in an exported macro for that of std.
                let replaces_std_macro = matches!(owner, MacroId::Exported { .. })
                    && path.bare_name().is_some_and(is_std_macro);
                !callee.needs_new_path && !replaces_std_macro
            }
        }
    }

    /// The name of a copy of the macro that is right at `site`.
    fn copy(&mut self, id: &MacroId, expansion: Expansion, site: CallSite) -> String {
        if let Some(name) = self.copy_names.get(&expansion) {
            return name.clone();
        }
        let old_name = match id {
            MacroId::Exported { name, .. } | MacroId::Linked { name, .. } => name,
            MacroId::Local(index) => self.definitions[*index].name.name(),
        };
        let number = self.copy_names.len() + 1;
        let name = self.namer.name_of_copy(old_name, self.resolver.source.id, number);
        log::debug!(
            "the macro {old_name:?} means something else at one call, so {name} is its copy"
        );
        // The name is known before the rules are written, because they may call the copy itself.
        self.copy_names.insert(expansion, name.clone());

        for rules in self.resolver.rules_of(id) {
            let text = self.fill(id, &rules.pieces, Caller::At(site));
            let conditions = &rules.conditions;
            self.copies +=
                &format!("{conditions}#[macro_export]\nmacro_rules! {name} {{{text}}}\n");
        }
        name
    }

    fn fill(&mut self, owner: &MacroId, pieces: &[Piece], caller: Caller) -> String {
        let source = self.resolver.source;
        let root = match (caller, source.id) {
            (Caller::At(_), CrateId::Library(library)) => {
                Some(path_of_library(&self.namer.libraries[library]))
            }
            _ => None,
        };
        let mut text = String::new();
        for piece in pieces {
            match (piece, &root) {
                (Piece::Text(part), _) => text += part,
                (Piece::CallerRoot | Piece::CallerVisibility, None) => text += "crate",
                (Piece::CallerRoot, Some(root)) => text += root,
                (Piece::CallerVisibility, Some(root)) => text += &format!("in {root}"),
                (Piece::Option { written, .. }, _) => {
                    let is_on =
                        matches!(caller, Caller::At(_)) && self.differs_for_this_crate(piece);
                    text += if is_on { ALWAYS } else { written };
                }
                (Piece::Call { path, written }, _) => match self.inner_path(owner, path, caller) {
                    Some(new_path) => text += &new_path,
                    None => text += &self.fill(owner, written, caller),
                },
            }
        }
        text
    }

    /// The path that a call in the rules of `owner` needs, unless it is right as it stands.
    fn inner_path(
        &mut self,
        owner: &MacroId,
        path: &WrittenPath,
        caller: Caller,
    ) -> Option<String> {
        match caller {
            Caller::Usual => self.namer.path_to(&self.usual_target(owner, path)?),
            Caller::At(site) => self.path_for(&self.callee_at(owner, path, site)?, site),
        }
    }
}
