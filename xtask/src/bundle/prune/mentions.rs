//! What a stretch of code speaks of.

use super::names::{Found, Names};
use super::survey::{Id, Kind, Part, word};
use crate::source::{Token, spells};
use std::collections::HashMap;

#[derive(Default)]
pub struct Mentions {
    pub parts: Vec<Id>,
    /// The words that follow a `.` or a `::`.
    pub members: Vec<String>,
    /// The modules whose names it has in scope: its own, and those of globs in its blocks.
    pub scopes: Vec<Id>,
}

pub fn mentions(tokens: &[Token], scope: Id, parts: &[Part], names: &Names) -> Mentions {
    let mut all = Mentions { scopes: vec![scope], ..Mentions::default() };
    // The modules that the path at hand has led to, and those before each open brace of a `use`.
    let (mut path, mut groups) = (Vec::new(), Vec::<Option<Vec<Id>>>::new());
    let (mut aliases, mut in_use) = (HashMap::<String, Vec<Id>>::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        let follows = |texts: &[&str]| spells(tokens, index.wrapping_sub(texts.len()), texts);
        let continues = follows(&[":", ":"]);
        match token.text {
            ":" => continue,
            "as" if in_use => continue,
            "use" => in_use = true,
            ";" => in_use = false,
            "{" => groups.push(continues.then(|| path.clone())),
            "}" => _ = groups.pop(),
            "*" if continues => all.scopes.append(&mut path),
            // `write!` calls this method without spelling it.
            "write" | "writeln" if spells(tokens, index + 1, &["!"]) => {
                all.members.push("write_fmt".into())
            }
            _ => {}
        }
        let first = |name: &str, scopes: &[Id]| {
            let mut found = names.first(parts, scope, name);
            found.add(names.next(parts, &scopes[1..], name, scope));
            found.modules.extend(aliases.get(name).into_iter().flatten());
            found
        };
        if !token.is_word {
            let captured = captures(token.text).flat_map(|name| first(name, &all.scopes).parts);
            all.parts.extend(Vec::from_iter(captured));
            path.clear();
            continue;
        }
        let name = word(token);
        let found = match groups.last() {
            _ if in_use && follows(&["as"]) => Found { parts: Vec::new(), modules: path },
            _ if continues => names.next(parts, &path, &name, scope),
            Some(Some(group)) => names.next(parts, group, &name, scope),
            _ if follows(&["."]) && !follows(&[".", "."]) => Found::default(),
            _ => first(&name, &all.scopes),
        };
        // A mere variable does not keep a module.
        let is_path = in_use || spells(tokens, index + 1, &[":", ":"]);
        let is_module = |&id: &Id| matches!(parts[id].kind, Kind::Module | Kind::Import(_));
        if is_path || found.modules.is_empty() || !found.parts.iter().all(is_module) {
            all.parts.extend(found.parts);
        }
        path = found.modules;
        if in_use && !path.is_empty() {
            let parent =
                path.first().map(|&module| parts[module].name.clone()).filter(|_| name == "self");
            aliases.insert(parent.unwrap_or(name.clone()), path.clone());
        }
        all.members.extend((continues || follows(&["."])).then_some(name));
    }
    all
}

/// The words in a literal that `format!` may take for names: `"{NAME}"` and `"{:WIDTH$}"`.
fn captures(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    holes
        .flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
}
