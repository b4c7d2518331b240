//! One crate, read once for all the steps of its relocation.

use super::imports::{ExternCrate, Import, find_extern_crates, find_imports};
use crate::crates::{CrateCode, LibraryId};
use crate::syntax::{Cursor, Outline, ScopeId, Token};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The module at the bundle's root that holds all the libraries.
pub const LIBRARIES_MODULE: &str = "bundled";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CrateId {
    Solver,
    Library(LibraryId),
}

pub struct CrateSource<'a> {
    pub id: CrateId,
    pub code: &'a CrateCode,
    pub tokens: &'a [Token<'a>],
    pub outline: Outline<'a>,
    pub imports: Vec<Import<'a>>,
    pub extern_crates: Vec<ExternCrate<'a>>,
}

impl<'a> CrateSource<'a> {
    /// `tokens` are those of the text of `code`.
    pub fn new(id: CrateId, code: &'a CrateCode, tokens: &'a [Token<'a>]) -> Self {
        Self {
            id,
            code,
            tokens,
            outline: Outline::of(&code.text, tokens),
            imports: find_imports(tokens),
            extern_crates: find_extern_crates(tokens),
        }
    }

    pub fn scope_of(&self, cursor: Cursor) -> ScopeId {
        self.outline.scope_of(cursor.token)
    }

    /// The tokens that start within a range of bytes.
    pub fn tokens_in(&self, range: &Range<usize>) -> &'a [Token<'a>] {
        let first = self.tokens.partition_point(|token| token.range.start < range.start);
        let end = self.tokens.partition_point(|token| token.range.start < range.end);
        &self.tokens[first..end]
    }

    /// Whether the judge will skip the item that has this keyword. Such items are still there inside
    /// macros, and must not decide what a name means.
    pub fn is_ruled_out(&self, keyword: Cursor) -> bool {
        self.code.conditions().rules_out(keyword, &self.code.text)
    }
}
