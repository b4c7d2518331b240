//! What is left of a function or a variable without its names, its linkage and its places.
//!
//! These two have the same shape, which is on the right:
//!
//! ```text
//! define i64 @f(i64 %n) #0 {                           define i64 (i64 %0) {
//!   %r = call i64 @g(i64 %n), !dbg !7                    %1 = call i64 @ (i64 %0)
//!   ret i64 %r                                           ret i64 %1
//! }                                                    }
//! define internal i64 @bundled_f(i64 %x) #3 {
//!   %y = call i64 @bundled_g(i64 %x)
//!   ret i64 %y
//! }
//! ```
//!
//! The symbols `@g` and `@bundled_g` are set aside, since their own shapes must be compared next.
//!
//! Everything that is dropped here is a difference that the proof cannot see. So each rule must drop
//! only what cannot change a result, or what merely names a place in the source.

use crate::blocks;
use crate::module::{Definition, DefinitionKind, Module};
use crate::names::{is_standard, paths_outside_std, without_generic_arguments};
use crate::tokens::{Token, Tokens};
use fnv::FnvHashMap;

/// These say who may link to a definition, which changes when crates are joined.
const LINKAGE_WORDS: [&str; 7] = [
    "private",
    "internal",
    "hidden",
    "protected",
    "dso_local",
    "unnamed_addr",
    "local_unnamed_addr",
];

/// A type follows each of these, and never a value, as in `alloca %P`, `sret(%P)` and `[4 x %P]`.
const WORDS_BEFORE_TYPES: [&str; 9] =
    ["getelementptr", "inbounds", "nuw", "nusw", "alloca", "load", "x", "(", "{"];

/// `assert!` passes this function its condition as text, and the text may hold a path.
const PANIC_WITH_MESSAGE: &str = "core::panicking::panic";

/// The functions of the standard library that spell out the path of a type.
const TYPE_NAME_FUNCTIONS: [&str; 2] =
    ["core::any::type_name", "<core::marker::PhantomData as core::fmt::Debug>::fmt"];

/// A function of the standard library that holds a `TypeId` has one of these in its name.
const TYPE_ID_FUNCTION_PARTS: [&str; 3] = ["core::any::", "core::error::Error", "::type_id"];

/// The two methods of that kind which the standard library writes for a type of ours. Their names
/// hold that type, as `<algo::Dsu as core::any::Any>::type_id` does.
const TYPE_ID_METHODS: [&str; 2] =
    [" as core::any::Any>::type_id", " as core::error::Error>::type_id"];

/// A number with fewer digits than this is taken for an ordinary number. A hash has at least 64
/// random bits, so only one in about 10^8 is that short, and it then shows as a difference.
const MIN_HASH_DIGITS: usize = 12;

#[derive(Default)]
pub struct Shape<'a> {
    pub parts: Vec<Part<'a>>,
    /// The symbols that it uses, one for each [`Part::Symbol`].
    pub symbols: Vec<&'a str>,
    /// The numbers of its `TypeId`s, one for each [`Part::TypeHash`].
    pub type_hashes: Vec<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part<'a> {
    Text(&'a str),
    /// A value or a block, by the order in which the function first mentions them.
    Local(usize),
    Symbol,
    /// A `TypeId` is a hash of the type's path, so it changes when the type moves.
    TypeHash,
    /// A whole definition, or an operand, that only names a place.
    Place,
}

impl<'a> Shape<'a> {
    pub fn of(symbol: &'a str, definition: Definition<'a>, module: &Module<'a>) -> Self {
        let rust_name = module.rust_names.get(symbol).copied().unwrap_or_default();
        if spells_type_name(rust_name) || is_source_location(definition, module) {
            return Self { parts: vec![Part::Place], ..Self::default() };
        }

        let mut shaper = Shaper { module, shape: Self::default(), locals: FnvHashMap::default() };
        if definition.kind == DefinitionKind::Function {
            for block in blocks::in_order_of_jumps(definition.text) {
                shaper.add_text(block, Some(definition.text));
            }
        } else {
            shaper.add_text(definition.text, None);
        }
        shaper.shape.drop_type_names(rust_name, module);
        if may_hold_type_id(rust_name, definition) {
            shaper.shape.set_hashes_aside();
        }
        shaper.shape
    }

    /// A crate that was built with the optimiser calls no `type_name`. The name is a constant in
    /// each of its generic functions, and the name's length is a number soon after:
    ///
    /// ```text
    /// ; <algo::Mint as proconio::Readable>::read
    /// store ptr @alloc_1, ptr %name            @alloc_1 is "algo::Mint"
    /// store i64 10, ptr %length
    /// ```
    fn drop_type_names(&mut self, rust_name: &str, module: &Module) {
        let mut symbols = std::mem::take(&mut self.symbols).into_iter();
        let mut length_of_name = None;
        let mut is_after_integer = false;
        for part in &mut self.parts {
            match *part {
                Part::Symbol => {
                    let symbol = symbols.next().expect("each such part has its symbol");
                    match type_name_in(symbol, rust_name, module) {
                        Some(name) => {
                            length_of_name = Some(name.len().to_string());
                            *part = Part::Place;
                        }
                        None => self.symbols.push(symbol),
                    }
                }
                Part::Text(text) if length_of_name.as_deref() == Some(text) && is_after_integer => {
                    length_of_name = None;
                    *part = Part::Place;
                }
                _ => {}
            }
            is_after_integer = matches!(part, Part::Text("i64" | "i32"));
        }
    }

    /// A hash is an `i128`, or two integers that are cast to pointers, depending on the compiler:
    ///
    /// ```text
    /// store i128 118794914615828013462266776276672961466, ptr %id
    /// ptr inttoptr (i64 -4526105412318761217 to ptr)
    /// ```
    fn set_hashes_aside(&mut self) {
        for index in 0..self.parts.len() {
            let Part::Text(number) = self.parts[index] else { continue };
            let follows_hash_type = matches!(
                self.parts[..index],
                [.., Part::Text("i128")] | [.., Part::Text("inttoptr"), Part::Text("("), _]
            );
            if follows_hash_type && number.len() >= MIN_HASH_DIGITS {
                self.type_hashes.push(number);
                self.parts[index] = Part::TypeHash;
            }
        }
    }
}

struct Shaper<'m, 'a> {
    module: &'m Module<'a>,
    shape: Shape<'a>,
    locals: FnvHashMap<&'a str, usize>,
}

impl<'a> Shaper<'_, 'a> {
    /// Adds the parts of a block, a variable or a type's fields. A block comes with its function.
    fn add_text(&mut self, text: &'a str, function: Option<&str>) {
        let mut tokens = Tokens::of(text);
        let mut previous = Token::EndOfLine;
        while let Some(token) = tokens.next() {
            match token {
                Token::Symbol(symbol) => {
                    self.shape.parts.push(Part::Symbol);
                    self.shape.symbols.push(symbol);
                    if self.module.rust_names.get(symbol) == Some(&PANIC_WITH_MESSAGE) {
                        // Its arguments are that text and a place, so we skip the rest of the line.
                        tokens.find(|argument| *argument == Token::EndOfLine);
                    }
                }
                Token::Local(name) => match self.module.types.get(name) {
                    // The name of a type holds its path, so we put the type's fields in its place.
                    Some(fields) if !is_namesake_of_type(name, previous, function) => {
                        self.add_text(fields, None);
                    }
                    _ => self.add_local(name),
                },
                Token::Attributes(group) => self.add_target_features(group),
                Token::Other(word) if !LINKAGE_WORDS.contains(&word) => {
                    self.shape.parts.push(Part::Text(word));
                }
                Token::Other(_) | Token::Metadata(_) | Token::EndOfLine => {}
            }
            previous = token;
        }
    }

    fn add_local(&mut self, name: &'a str) {
        let next_number = self.locals.len();
        let number = *self.locals.entry(name).or_insert(next_number);
        self.shape.parts.push(Part::Local(number));
    }

    /// Of a function's attributes, only these matter. The others are hints, such as `#[inline]`.
    fn add_target_features(&mut self, group: &str) {
        let Some(attributes) = self.module.attributes.get(group) else { return };
        let features = attributes.split(' ').find(|word| word.starts_with("\"target-features\""));
        self.shape.parts.extend(features.map(Part::Text));
    }
}

/// Whether a `%P` means a value or a block of the function, though the module has a type `%P` too.
/// That is what `let P = points[i];` gives.
fn is_namesake_of_type(name: &str, previous: Token, function: Option<&str>) -> bool {
    let Some(function) = function else { return false };
    if matches!(previous, Token::Other(word) if WORDS_BEFORE_TYPES.contains(&word)) {
        return false;
    }
    // The first line has the parameters. Any other line starts with what it defines.
    let (head, body) = function.split_once('\n').unwrap_or((function, ""));
    let local = Token::Local(name);
    Tokens::of(head).any(|token| token == local)
        || body.lines().any(|line| Tokens::of(line).next() == Some(local))
}

fn spells_type_name(rust_name: &str) -> bool {
    if !rust_name.starts_with("core::any::") && !rust_name.starts_with("<core::marker::") {
        return false;
    }
    let name = without_generic_arguments(rust_name);
    TYPE_NAME_FUNCTIONS.iter().any(|function| name.starts_with(function))
}

/// The text of a constant, if it names a type that moves, and for which `function` is compiled.
fn type_name_in<'a>(symbol: &str, function: &str, module: &Module<'a>) -> Option<&'a str> {
    let constant = module.definitions.get(symbol)?;
    let (_, bytes) =
        constant.text.strip_prefix("private unnamed_addr constant [")?.split_once("c\"")?;
    let (text, _) = bytes.split_once('"')?;
    let mut moving_paths = paths_outside_std(text).peekable();
    let has_moving_path = moving_paths.peek().is_some();
    (has_moving_path && moving_paths.all(|path| function.contains(path))).then_some(text)
}

fn may_hold_type_id(rust_name: &str, definition: Definition) -> bool {
    match definition.kind {
        DefinitionKind::Function => {
            if !TYPE_ID_FUNCTION_PARTS.iter().any(|part| rust_name.contains(part)) {
                return false;
            }
            // A large number in a function of ours is data, whatever that function is called.
            let name = without_generic_arguments(rust_name);
            is_standard(&name) || TYPE_ID_METHODS.iter().any(|method| name.ends_with(method))
        }
        // rustc writes every other number in a variable as bytes, even one that is a pointer.
        DefinitionKind::Constant | DefinitionKind::Static => definition.text.contains("inttoptr"),
    }
}

/// Whether this is the `Location` of a possible panic. It points at the name of a Rust file, and
/// then has the name's length, the line and the column as one run of bytes:
///
/// ```text
/// private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @file, [16 x i8] c"..." }>
/// ```
fn is_source_location(definition: Definition, module: &Module) -> bool {
    let Some(fields) = definition.text.strip_prefix("private unnamed_addr constant <{ ptr, [")
    else {
        return false;
    };
    // The length has four bytes on a 32-bit target.
    let Some(value) =
        fields.strip_prefix("16 x i8] }> <{ ptr ").or(fields.strip_prefix("12 x i8] }> <{ ptr "))
    else {
        return false;
    };
    let Some(Token::Symbol(file)) = Tokens::of(value).next() else { return false };
    let Some(file) = module.definitions.get(file) else { return false };
    // The name ends in a zero byte, which tells a `Location` from a constant `("a.rs", 1, 2)`.
    file.text.contains(".rs\\00\"")
}
