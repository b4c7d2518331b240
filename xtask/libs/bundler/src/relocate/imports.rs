//! Reads the `use` and `extern crate` items of a crate from its tokens, inside macros too.

use crate::syntax::{Cursor, Token, cursors};

/// One name or glob that a `use` brings in. `use a::{b, c::*};` has two.
pub struct Import<'a> {
    /// The keyword `use`.
    pub keyword: Cursor<'a>,
    /// Whether the path starts with `::`.
    pub is_absolute: bool,
    /// The words of the path, without the `self` of `a::{self}` and the `*` of a glob.
    pub segments: Vec<&'a Token<'a>>,
    pub ending: Ending<'a>,
}

pub enum Ending<'a> {
    /// The token is the last of the path, after which an `as` could be written.
    Plain(&'a Token<'a>),
    /// The token is the name after `as`.
    Renamed(&'a Token<'a>),
    Glob,
}

impl<'a> Import<'a> {
    /// The name that it binds. A glob has none.
    pub fn name(&self) -> Option<&'a str> {
        match self.ending {
            Ending::Plain(_) => Some(self.segments.last()?.name()),
            Ending::Renamed(name) => Some(name.name()),
            Ending::Glob => None,
        }
    }

    /// The `a` of `use a;` or `use a as b;`, where the whole path is one word.
    pub fn lone_segment(&self) -> Option<&'a Token<'a>> {
        match (self.segments.as_slice(), &self.ending) {
            ([segment], Ending::Plain(_) | Ending::Renamed(_)) => Some(segment),
            _ => None,
        }
    }
}

pub fn find_imports<'a>(tokens: &'a [Token<'a>]) -> Vec<Import<'a>> {
    let mut imports = Vec::new();
    for keyword in cursors(tokens) {
        if keyword.token.text == "use"
            && let Some(start) = keyword.ahead(1)
        {
            let is_absolute = start.token.text == ":";
            let mut reader = UseTreeReader { keyword, is_absolute, imports: &mut imports };
            reader.read_tree(start, Vec::new());
        }
    }
    imports
}

struct UseTreeReader<'a, 'list> {
    keyword: Cursor<'a>,
    is_absolute: bool,
    imports: &'list mut Vec<Import<'a>>,
}

impl<'a> UseTreeReader<'a, '_> {
    /// Reads a tree that continues the path `segments`, and returns the token after it. It gives
    /// up at what is no path, such as a macro's variable.
    fn read_tree(
        &mut self,
        start: Cursor<'a>,
        mut segments: Vec<&'a Token<'a>>,
    ) -> Option<Cursor<'a>> {
        let mut cursor = start;
        while cursor.token.text == ":" || cursor.comes_before_double_colon() {
            if cursor.token.is_word {
                segments.push(cursor.token);
            }
            cursor = cursor.ahead(1)?;
        }

        match cursor.token.text {
            "{" => self.read_group(cursor, &segments),
            "*" => {
                self.push(segments, Ending::Glob);
                cursor.ahead(1)
            }
            _ if cursor.token.is_word => {
                if cursor.token.text != "self" || segments.is_empty() {
                    segments.push(cursor.token);
                }
                if cursor.comes_before(&["as"]) {
                    self.push(segments, Ending::Renamed(cursor.ahead(2)?.token));
                    return cursor.ahead(3);
                }
                self.push(segments, Ending::Plain(cursor.token));
                cursor.ahead(1)
            }
            _ => None,
        }
    }

    fn read_group(&mut self, brace: Cursor<'a>, segments: &[&'a Token<'a>]) -> Option<Cursor<'a>> {
        let mut cursor = brace.ahead(1)?;
        while cursor.token.text != "}" {
            cursor = self.read_tree(cursor, segments.to_vec())?;
            if cursor.token.text == "," {
                cursor = cursor.ahead(1)?;
            }
        }
        cursor.ahead(1)
    }

    fn push(&mut self, segments: Vec<&'a Token<'a>>, ending: Ending<'a>) {
        let Self { keyword, is_absolute, .. } = *self;
        self.imports.push(Import { keyword, is_absolute, segments, ending });
    }
}

/// Whether this is the `b` of `::b`, and not of `a::b` or `<T>::b`.
pub fn starts_absolute_path(word: Cursor) -> bool {
    if !word.comes_after_double_colon() {
        return false;
    }
    let Some(previous) = word.back(3) else { return true };
    // In `use ::b` a word comes first too. But people write a space after a keyword, and none
    // between the segments of a path.
    let is_adjacent = previous.token.range.end == word.range_with_previous(2).start;
    let may_end_segment = previous.token.is_word || previous.token.text == ">";
    !(is_adjacent && may_end_segment)
}

/// An `extern crate a;` or an `extern crate a as b;`.
pub struct ExternCrate<'a> {
    /// The keyword `extern`.
    pub keyword: Cursor<'a>,
    pub crate_name: &'a Token<'a>,
    pub new_name: Option<&'a Token<'a>>,
}

impl<'a> ExternCrate<'a> {
    /// The name that it binds.
    pub fn name(&self) -> &'a str {
        self.new_name.unwrap_or(self.crate_name).name()
    }
}

pub fn find_extern_crates<'a>(tokens: &'a [Token<'a>]) -> Vec<ExternCrate<'a>> {
    let mut items = Vec::new();
    for name in cursors(tokens) {
        if name.token.is_word
            && name.comes_after(&["extern", "crate"])
            && let Some(keyword) = name.back(2)
        {
            let new_name = if name.comes_before(&["as"]) { name.ahead(2) } else { None };
            let new_name = new_name.map(|cursor| cursor.token);
            items.push(ExternCrate { keyword, crate_name: name.token, new_name });
        }
    }
    items
}
