//! The rules of a macro, with a hole wherever their meaning depends on who calls the macro.
//!
//! ```text
//! () => { if cfg!(feature = "big") { crate::N } else { $crate::f(helper!()) } }
//!                 ^^^^^^^^^^^^^^^    ^^^^^                       ^^^^^^
//!                 the caller's cfg   the caller's root           whatever is in scope at the call
//! ```

use crate::flatten::{CfgOption, cfg_options};
use crate::relocate::imports::starts_absolute_path;
use crate::relocate::paths::is_whole_visibility;
use crate::relocate::source::CrateSource;
use crate::syntax::{Cursor, Edits, Token, cursors, is_name_in_macro_call};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::ops::Range;

/// The first segment of a path that starts at the root of the crate which defines the macro.
pub const DEFINING_CRATE: &str = "$crate";

/// The macros that every crate can call without importing them.
const STD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str is_x86_feature_detected line matches module_path option_env \
    panic print println stringify thread_local todo try unimplemented unreachable vec write \
    writeln";

pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}

/// A path as it is written, such as `m`, `algo::m` or `$crate::m`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WrittenPath {
    /// Whether it starts with `::`.
    pub is_absolute: bool,
    pub segments: Vec<String>,
}

impl WrittenPath {
    /// The name, if the path is nothing else.
    pub fn bare_name(&self) -> Option<&str> {
        match self.segments.as_slice() {
            [name] if !self.is_absolute => Some(name),
            _ => None,
        }
    }
}

/// The `a::m` of `a::m!(...)`.
pub struct Call {
    pub path: WrittenPath,
    pub range: Range<usize>,
}

impl Call {
    /// The call whose last segment is under the cursor, unless its path holds a macro's variable.
    pub fn ending_at(name: Cursor) -> Option<Self> {
        if !is_name_in_macro_call(name) {
            return None;
        }
        let mut segments = vec![name.token.name().to_owned()];
        let mut first = name;
        while first.comes_after_double_colon() && !starts_absolute_path(first) {
            first = first.back(3)?;
            segments.insert(0, first.token.name().to_owned());
        }

        let is_absolute = first.comes_after_double_colon();
        if is_absolute {
            first = first.back(2)?;
        } else if first.comes_after(&["$"]) {
            if first.token.text != "crate" {
                return None;
            }
            segments[0] = DEFINING_CRATE.to_owned();
            first = first.back(1)?;
        }
        let range = first.token.range.start..name.token.range.end;
        Some(Self { path: WrittenPath { is_absolute, segments }, range })
    }
}

/// How a macro is offered to other crates.
#[derive(Clone, Copy, PartialEq)]
pub enum Export {
    None,
    Plain,
    /// With `local_inner_macros`, which makes each `m!` in its rules mean `$crate::m!`.
    LocalInnerMacros,
}

/// A part of the rules. All but `Text` are holes.
#[derive(Serialize, Deserialize)]
pub enum Piece {
    /// Relocated text, which means the same for every caller.
    Text(String),
    /// The `crate` of `crate::f`.
    CallerRoot,
    /// The `crate` of `pub(crate)`.
    CallerVisibility,
    /// An option in a condition, such as `feature = "big"`.
    Option { option: CfgOption, written: String },
    /// The path of a macro call. `written` stands for it where it needs no other.
    Call { path: WrittenPath, written: Vec<Piece> },
}

/// Cuts the rules of one macro into pieces.
pub struct TemplateReader<'a> {
    pub source: &'a CrateSource<'a>,
    /// The edits that relocate the crate's paths.
    pub edits: &'a Edits,
    /// The path of the crate's root in the bundle.
    pub own_path: &'a str,
    /// A macro that is not exported is called by its own crate alone. So its roots and its cfgs
    /// are settled already, and only its calls are holes.
    pub export: Export,
}

impl TemplateReader<'_> {
    pub fn read(&self, rules: &Range<usize>) -> Vec<Piece> {
        let tokens = self.source.tokens_in(rules);
        let nested_macros = defined_macros(tokens);
        let mut holes = self.roots_and_options(tokens);
        for cursor in cursors(tokens) {
            if let Some(call) = Call::ending_at(cursor)
                && !call.path.bare_name().is_some_and(|name| nested_macros.contains(name))
            {
                holes.push((call.range.clone(), self.call_piece(call)));
            }
        }
        self.fill_between(holes, rules)
    }

    fn call_piece(&self, call: Call) -> Piece {
        let Call { mut path, range } = call;
        if self.export == Export::LocalInnerMacros && path.bare_name().is_some() {
            path.segments.insert(0, DEFINING_CRATE.to_owned());
            let written = format!("${}::{}", self.own_path, &self.source.code.text[range]);
            return Piece::Call { path, written: vec![Piece::Text(written)] };
        }
        let holes = self.roots_and_options(self.source.tokens_in(&range));
        Piece::Call { path, written: self.fill_between(holes, &range) }
    }

    fn roots_and_options(&self, tokens: &[Token]) -> Vec<(Range<usize>, Piece)> {
        let mut holes = Vec::new();
        if self.export == Export::None {
            return holes;
        }
        for cursor in cursors(tokens) {
            let is_root = cursor.token.text == "crate"
                && !cursor.comes_after(&["$"])
                && !cursor.comes_after(&["extern"]);
            if is_root && is_whole_visibility(cursor) {
                holes.push((cursor.token.range.clone(), Piece::CallerVisibility));
            } else if is_root {
                holes.push((cursor.token.range.clone(), Piece::CallerRoot));
            }
        }
        for (range, option) in cfg_options(tokens) {
            let written = self.source.code.text[range.clone()].to_owned();
            holes.push((range, Piece::Option { option, written }));
        }
        holes
    }

    /// The holes in their order, and the text around them. A hole inside another is dropped.
    fn fill_between(
        &self,
        mut holes: Vec<(Range<usize>, Piece)>,
        whole: &Range<usize>,
    ) -> Vec<Piece> {
        holes.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let text = &self.source.code.text;
        let mut pieces = Vec::new();
        let mut read_up_to = whole.start;
        for (range, hole) in holes {
            if range.start >= read_up_to {
                pieces.push(Piece::Text(self.edits.edited_part(text, read_up_to..range.start)));
                pieces.push(hole);
                read_up_to = range.end;
            }
        }
        pieces.push(Piece::Text(self.edits.edited_part(text, read_up_to..whole.end)));
        pieces
    }
}

/// The names of all the macros that `macro_rules!` defines in these tokens.
pub fn defined_macros<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for window in tokens.windows(3) {
        if window[0].text == "macro_rules" && window[1].text == "!" {
            names.insert(window[2].name());
        }
    }
    names
}
