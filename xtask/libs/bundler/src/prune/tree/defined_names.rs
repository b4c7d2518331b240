//! Guesses which names a macro call defines, without expanding it.
//!
//! We read the call and the macros that it leads to, and take each word that follows a keyword such
//! as `struct`. Where a macro takes the name as an argument, nearly any word of the call may be it:
//!
//! ```text
//! macro_rules! modulus {
//!     ($name:ident, $base:ty) => { pub struct $name($base); pub const ZERO: u8 = 0; }
//! }
//! modulus!(Mod7, Word);          seems to define `ZERO`, `Mod7` and `Word`
//! ```
//!
//! A macro that is called by a path may be defined below its call, and imported under any name. So
//! a call leads to every macro of its name, and to every macro that is imported under that name. A
//! name too many only keeps a call that could have gone.

use super::{Item, ItemKind, MacroCall};
use crate::syntax::{
    Cursor, Token, cursors, len_up_to_body_or_semicolon, range_of_tokens, tokens_in,
};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

const TYPE_KEYWORDS: [&str; 5] = ["struct", "enum", "union", "trait", "type"];

/// The other words that an item's name follows. The last two come after `static`.
const OTHER_DEFINING_KEYWORDS: [&str; 6] = ["mod", "fn", "const", "static", "mut", "ref"];

/// Calls are full of these, and no macro defines a type with such a name.
const PRIMITIVE_TYPES: [&str; 17] = [
    "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16",
    "u32", "u64", "u128", "usize",
];

/// What a piece of code defines and calls, without following the calls.
#[derive(Default)]
struct Definitions<'a> {
    names: Vec<&'a str>,
    /// Whether it has something like `struct $name`.
    takes_type_name: bool,
    /// Whether it has something like `fn $name`.
    takes_other_name: bool,
    /// Whether it has something like `use $name`.
    takes_module: bool,
    called_macros: Vec<&'a str>,
}

/// Sets the `defined_names` and `imported_modules` of every macro call among the items of a whole bundle.
pub fn fill_in_defined_names(items: &mut [Item], tokens: &[Token]) {
    let mut macros: HashMap<String, Vec<Definitions>> = HashMap::new();
    for item in &*items {
        let code = tokens_in(tokens, &item.range);
        let definitions = match (&item.kind, code) {
            (ItemKind::Macro { .. }, _) => Definitions::of(code),
            // After `use a::old as new`, a call of `new!` is a call of `old!`.
            (ItemKind::Import(_), [old_name, _as, _new_name]) => {
                Definitions { called_macros: vec![old_name.name()], ..Definitions::default() }
            }
            _ => continue,
        };
        if let Some(name) = &item.name {
            macros.entry(name.clone()).or_default().push(definitions);
        }
    }

    for item in items {
        if let ItemKind::MacroCall(call) = &mut item.kind {
            describe_call(call, tokens_in(tokens, &item.range), &macros);
        }
    }
}

fn describe_call(
    call: &mut MacroCall,
    tokens: &[Token],
    macros: &HashMap<String, Vec<Definitions>>,
) {
    let in_call = Definitions::of(tokens);
    let names = &mut call.defined_names;
    let mut takes_module = false;
    let mut takes_type_name = false;
    let mut takes_other_name = false;
    let mut seen_macros = BTreeSet::new();
    let mut unread = vec![&in_call];
    while let Some(definitions) = unread.pop() {
        names.extend(definitions.names.iter().map(|&name| name.to_owned()));
        takes_type_name |= definitions.takes_type_name;
        takes_other_name |= definitions.takes_other_name;
        takes_module |= definitions.takes_module;
        for &called in &definitions.called_macros {
            if seen_macros.insert(called) {
                unread.extend(macros.get(called).into_iter().flatten());
            }
        }
    }

    let arguments = tokens.iter().skip_while(|token| token.text != "!");
    for word in arguments.filter(|token| token.is_word) {
        if takes_other_name || (takes_type_name && !PRIMITIVE_TYPES.contains(&word.text)) {
            names.insert(word.name().to_owned());
        }
        if takes_module {
            call.imported_modules.push(word.name().to_owned());
        }
    }
}

impl<'a> Definitions<'a> {
    fn of(code: &'a [Token<'a>]) -> Self {
        let mut definitions = Self::default();
        let mut position = Position::OutsideImpl;
        let test_modules = test_modules_in(code);
        for cursor in cursors(code) {
            if test_modules.iter().any(|module| module.contains(&cursor.token.range.start)) {
                continue;
            }
            position = position.after(cursor);
            let Some(Cursor { token: next, .. }) = cursor.ahead(1) else { break };
            if !cursor.token.is_word {
                continue;
            }
            if cursor.token.text == "use" && next.text == "$" {
                definitions.takes_module |= !cursor.comes_before(&["$", "crate"]);
            } else if next.text == "!" {
                definitions.called_macros.push(cursor.token.name());
            } else if position == Position::OutsideImpl {
                // What an impl holds has no name in the module.
                definitions.read_pair(cursor.token.text, next);
            }
        }
        definitions
    }

    /// Notes what is defined, if `word` is a keyword that a name follows.
    fn read_pair(&mut self, word: &str, next: &Token<'a>) {
        let defines_type = TYPE_KEYWORDS.contains(&word);
        if !defines_type && !OTHER_DEFINING_KEYWORDS.contains(&word) {
            return;
        }
        if next.is_word {
            self.names.push(next.name());
        } else if next.text == "$" && defines_type {
            self.takes_type_name = true;
        } else if next.text == "$" {
            self.takes_other_name = true;
        }
    }
}

/// The bytes of each `#[cfg(test)] mod` in a macro. No judge compiles those.
fn test_modules_in(code: &[Token]) -> Vec<Range<usize>> {
    let mut modules = Vec::new();
    for (index, cursor) in cursors(code).enumerate() {
        if cursor.token.text == "mod" && cursor.comes_after(&["cfg", "(", "test", ")", "]"]) {
            let module = &code[index..];
            modules.push(range_of_tokens(&module[..len_up_to_body_or_semicolon(module)]));
        }
    }
    modules
}

/// Where a token of a macro stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    OutsideImpl,
    /// From the word `impl` to the brace that closes its body.
    InsideImpl {
        open_braces: usize,
    },
}

impl Position {
    fn after(self, cursor: Cursor) -> Self {
        match (self, cursor.token.text) {
            (Self::OutsideImpl, "impl") if starts_item(cursor) => {
                Self::InsideImpl { open_braces: 0 }
            }
            (Self::InsideImpl { open_braces }, "{") => {
                Self::InsideImpl { open_braces: open_braces + 1 }
            }
            (Self::InsideImpl { open_braces: 0 | 1 }, "}") => Self::OutsideImpl,
            (Self::InsideImpl { open_braces }, "}") => {
                Self::InsideImpl { open_braces: open_braces - 1 }
            }
            _ => self,
        }
    }
}

/// Whether an `impl` starts an item, and is not a type as in `fn f() -> impl Copy`.
fn starts_item(cursor: Cursor) -> bool {
    match cursor.back(1) {
        Some(previous) => matches!(previous.token.text, "{" | "}" | "(" | "]" | ";" | "unsafe"),
        None => true,
    }
}
