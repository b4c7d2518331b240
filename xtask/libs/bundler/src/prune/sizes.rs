//! Says what takes the room in a bundle, for a contestant whose bundle is too large.
//!
//! A library's name alone would not help, since most bundles have one large library. The name of a
//! module, such as `algo::numbers::big_int`, tells which feature to do without.

use crate::relocate::LIBRARIES_MODULE;
use crate::syntax::{ItemSyntax, inside, range_of_tokens, split_items, tokenize};
use std::cmp::Reverse;

/// A module of one of a bundle's libraries.
#[derive(Debug, PartialEq)]
pub struct BundlePart {
    /// Its path, starting with the library's name.
    pub path: String,
    /// Its size without the modules inside it, which are parts of their own.
    pub bytes: usize,
}

/// Every module of the libraries in a bundle, the largest first.
pub fn largest_parts(bundle: &str) -> Vec<BundlePart> {
    let Ok(tokens) = tokenize(bundle) else { return Vec::new() };
    let mut parts = Vec::new();
    if let Some(last_item) = split_items(&tokens).last()
        && last_item.name() == Some(LIBRARIES_MODULE)
    {
        for (name, library) in modules_in(last_item) {
            add_parts(name.to_owned(), &library, &mut parts);
        }
    }
    parts.sort_by_key(|part| Reverse(part.bytes));
    parts
}

/// The name of the library in whose module an offset of a bundle lies.
pub fn library_at(bundle: &str, offset: usize) -> Option<String> {
    let tokens = tokenize(bundle).ok()?;
    let last_item = split_items(&tokens).pop().filter(|it| it.name() == Some(LIBRARIES_MODULE))?;
    let mut libraries = modules_in(&last_item).into_iter();
    let (name, _) = libraries.find(|(_, it)| range_of_tokens(it.tokens).contains(&offset))?;
    Some(name.to_owned())
}

fn add_parts(path: String, module: &ItemSyntax, parts: &mut Vec<BundlePart>) {
    let mut bytes = range_of_tokens(module.tokens).len();
    for (name, inner) in modules_in(module) {
        bytes -= range_of_tokens(inner.tokens).len();
        add_parts(format!("{path}::{name}"), &inner, parts);
    }
    parts.push(BundlePart { path, bytes });
}

/// The modules that stand directly in a module, with their names.
fn modules_in<'a>(module: &ItemSyntax<'a>) -> Vec<(&'a str, ItemSyntax<'a>)> {
    let mut modules = Vec::new();
    for item in split_items(inside(module.body().unwrap_or_default())) {
        if let (Some("mod"), Some(name)) = (item.keyword, item.name()) {
            modules.push((name, item));
        }
    }
    modules
}

#[cfg(test)]
mod tests {
    use super::largest_parts;

    #[test]
    fn each_library_module_counts_without_those_inside_it() {
        let bundle = "mod own {} mod bundled { mod a { mod b { fn large() {} } } mod c { } }";
        let parts = largest_parts(bundle);
        let sizes: Vec<_> = parts.iter().map(|part| (part.path.as_str(), part.bytes)).collect();
        assert_eq!(sizes, [("a::b", 23), ("a", 10), ("c", 9)]);
    }

    #[test]
    fn a_bundle_without_libraries_has_no_parts() {
        assert_eq!(largest_parts("mod own { mod inner {} }"), []);
    }
}
