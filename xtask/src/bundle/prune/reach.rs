//! Follows what the solver needs, from part to part.
//!
//! Names say which types, constants and functions are needed. They cannot say which methods and
//! impls are, but the compiler has said which lines are live. Code that must merely compile has no
//! live lines, so there any method of a name that it spells will do.

use super::mentions::mentions;
use super::names::{Names, UNSPELT};
use super::survey::{Id, Kind, Member, Part, word};
use crate::bundle::HOME;
use crate::source::{Source, Token};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Attributes by which an item acts without being named.
const ROOTS: [&str; 6] =
    ["global_allocator", "no_mangle", "export_name", "used", "link_section", "panic_handler"];

pub enum Guess {
    /// Only live methods and impls, and those that each of these errors has named.
    Live(Vec<BTreeSet<String>>),
    /// Every impl for the types that are kept, and every method whose name is spelt.
    Named,
}

/// Whether each part is kept.
pub fn reach(source: &Source, parts: &[Part], names: &Names, guess: &Guess) -> Vec<bool> {
    let (kept, queue) = (vec![false; parts.len()], Vec::new());
    let mut reach = Reach {
        source,
        parts,
        names,
        guess,
        kept,
        queue,
        spelt: HashSet::new(),
        called: HashSet::new(),
        overridden: HashSet::new(),
        scopes: BTreeSet::new(),
        followed: HashSet::new(),
        subjects: HashMap::new(),
    };
    let libraries = parts
        .iter()
        .find(|part| part.parent == 0 && part.name == HOME)
        .map_or(0..0, |home| home.range.clone());
    for (id, part) in parts.iter().enumerate() {
        let is_root =
            |pair: &[Token]| ["[", "("].contains(&pair[0].text) && ROOTS.contains(&pair[1].text);
        let is_live = part.is_live && !matches!(part.kind, Kind::Macro { .. } | Kind::Module);
        let acts = matches!(part.kind, Kind::Function | Kind::Value)
            && source.tokens_in(&part.range).windows(2).any(is_root);
        if !libraries.contains(&part.range.start) || part.range == libraries || is_live || acts {
            reach.keep(id);
        }
    }
    let mut imported = HashSet::new();
    while !reach.queue.is_empty() {
        while let Some(id) = reach.queue.pop() {
            reach.follow(id);
        }
        // A trait is used through its members, so wherever it is in scope it must stay so.
        let traits =
            parts.iter().zip(&reach.kept).filter(|(_, kept)| **kept).flat_map(|(part, _)| {
                match &part.kind {
                    Kind::Trait => vec![&*part.name],
                    Kind::Call(defined) if reach.words(part).contains("trait") => {
                        defined.iter().map(String::as_str).collect()
                    }
                    _ => Vec::new(),
                }
            });
        let traits = Vec::from_iter(traits.chain([""]));
        for scope in reach.scopes.clone() {
            for name in traits.iter().filter(|name| imported.insert((scope, **name))) {
                names
                    .next(parts, &[scope], &format!("{UNSPELT}{name}"), scope)
                    .parts
                    .into_iter()
                    .for_each(|id| reach.keep(id));
            }
        }
        for id in 0..parts.len() {
            if !reach.kept[id] && reach.is_due(id) {
                reach.keep(id);
            }
        }
    }
    reach.kept
}

struct Reach<'a> {
    source: &'a Source<'a>,
    parts: &'a [Part],
    names: &'a Names,
    guess: &'a Guess,
    kept: Vec<bool>,
    queue: Vec<Id>,
    /// Members' names in all the code that is kept, and in that part of it which is not live.
    spelt: HashSet<String>,
    called: HashSet<String>,
    overridden: HashSet<&'a str>,
    /// Those in which kept code stands.
    scopes: BTreeSet<Id>,
    /// Each macro, with a module that it was read in and whether that was as live code.
    followed: HashSet<(Id, Id, bool)>,
    /// The types and traits that an impl or a call is about.
    subjects: HashMap<Id, Vec<Id>>,
}

impl<'a> Reach<'a> {
    fn keep(&mut self, id: Id) {
        if !std::mem::replace(&mut self.kept[id], true) {
            self.queue.push(id);
            self.keep(self.parts[id].parent);
        }
    }

    fn follow(&mut self, id: Id) {
        let part = &self.parts[id];
        let tokens = self.source.tokens_in(&part.range);
        match &part.kind {
            Kind::Module | Kind::Use | Kind::Macro { .. } => {}
            Kind::Import(_) => {
                self.names.target(self.parts, id).parts.into_iter().for_each(|id| self.keep(id))
            }
            Kind::Trait | Kind::Impl(_) => {
                let end = part
                    .children
                    .first()
                    .map_or(part.range.end, |&first| self.parts[first].range.start);
                self.read(self.source.tokens_in(&(part.range.start..end)), part.scope, false);
            }
            kind => {
                if matches!(self.parts[part.parent].kind, Kind::Impl(_))
                    && !self.parts[part.parent].name.is_empty()
                {
                    self.overridden.insert(&part.name);
                }
                let is_method = matches!(kind, Kind::Function | Kind::Member(Member::Method));
                self.read(tokens, part.scope, is_method && part.is_live);
            }
        }
    }

    fn read(&mut self, tokens: &[Token], scope: Id, is_live: bool) {
        // What is compiled only elsewhere has no live lines here.
        let is_conditional =
            |token: &Token| token.text == "cfg" || token.text.starts_with("debug_assert");
        let is_live =
            is_live && matches!(self.guess, Guess::Live(_)) && !tokens.iter().any(is_conditional);
        let found = mentions(tokens, scope, self.parts, self.names);
        if !is_live {
            self.called.extend(found.members.iter().cloned());
            self.called.extend(
                tokens
                    .windows(2)
                    .filter(|pair| pair[0].text == "fn")
                    .map(|pair| word(&pair[1]))
                    .filter(|_| tokens.iter().any(|token| token.text == "impl")),
            );
        }
        self.spelt.extend(found.members);
        self.scopes.extend(found.scopes);
        for id in found.parts {
            self.keep(id);
            // A macro's words mean what they do where it is called.
            if matches!(self.parts[id].kind, Kind::Macro { .. })
                && self.followed.insert((id, scope, is_live))
            {
                self.read(self.source.tokens_in(&self.parts[id].range), scope, is_live);
            }
        }
    }

    fn is_due(&mut self, id: Id) -> bool {
        let (part, parent) = (&self.parts[id], &self.parts[self.parts[id].parent]);
        let (is_named, errors) = match self.guess {
            Guess::Live(errors) => (false, &errors[..]),
            Guess::Named => (true, &[][..]),
        };
        let is_missed = |name: &String| errors.iter().any(|words| words.contains(name));
        let is_called = self.called.contains(&part.name) || is_missed(&part.name);
        match &part.kind {
            Kind::Member(kind) => {
                let is_wanted = is_called
                    || (*kind != Member::Method
                        && (part.name.is_empty() || self.spelt.contains(&part.name)));
                match parent.kind {
                    Kind::Trait if self.kept[part.parent] => {
                        is_wanted
                            || *kind != Member::Method
                            || self.overridden.contains(&*part.name)
                    }
                    Kind::Trait => {
                        (is_missed(&part.name) || (is_named && is_called))
                            && self.is_in_scope(parent)
                    }
                    _ if parent.name.is_empty() => {
                        is_wanted && self.subjects_kept(part.parent).all(|kept| kept)
                    }
                    _ => self.kept[part.parent] && (is_wanted || !self.has_default(id)),
                }
            }
            Kind::Impl(header) if !part.name.is_empty() => {
                let kinds = || part.children.iter().map(|&member| &self.parts[member].kind);
                let has_no_lines = kinds().all(|kind| *kind != Kind::Member(Member::Method))
                    || kinds().any(|kind| *kind == Kind::Member(Member::Constant));
                let header = BTreeSet::from_iter(
                    self.source.tokens_in(header).iter().filter(|token| token.is_word).map(word),
                );
                let is_generic = self
                    .source
                    .tokens_in(&part.range)
                    .windows(2)
                    .any(|pair| (pair[0].text, pair[1].text) == ("impl", "<"));
                let is_missed = errors.iter().any(|words| {
                    words.contains(&part.name)
                        && (is_generic || words.intersection(&header).count() > 1)
                });
                (is_named || has_no_lines || is_missed || part.name == "Drop")
                    && self.subjects_kept(id).all(|kept| kept)
            }
            Kind::Call(defined) => {
                // One that names types of ours is about those, whatever else its macro speaks of.
                let named = mentions(
                    self.source.tokens_in(&part.range),
                    part.scope,
                    self.parts,
                    self.names,
                )
                .parts;
                let mut types =
                    named.into_iter().filter(|&id| self.parts[id].kind == Kind::Type).peekable();
                if types.peek().is_some() && !types.any(|id| self.kept[id]) {
                    return false;
                }
                let words = self.words(part);
                let has_no_lines = !words.contains("fn")
                    || self.expansion(part).iter().any(|tokens| tokens.windows(2).any(is_constant));
                let is_missed = errors.iter().any(|missed| {
                    missed.iter().filter(|word| words.contains(&***word)).count() > 1
                });
                let is_wanted = (is_named || has_no_lines || is_missed)
                    && self.subjects_kept(id).any(|kept| kept);
                words.contains("impl")
                    && (is_wanted || (defined.is_empty() && self.may_be_live(part)))
            }
            Kind::Other => self.kept[part.parent],
            Kind::Module | Kind::Use | Kind::Impl(_) => false,
            _ => is_missed(&part.name) && self.kept[part.scope],
        }
    }

    /// A macro's lines are live, and no call's own lines say that it was that one.
    fn may_be_live(&self, call: &Part) -> bool {
        let is_rival = |other: &Part| {
            matches!(other.kind, Kind::Call(_))
                && other.is_live
                && (other.scope, &other.name) == (call.scope, &call.name)
        };
        let is_live = |id: Id| self.parts[id].is_live;
        self.macros_of(call).into_iter().any(is_live) && !self.parts.iter().any(is_rival)
    }

    fn is_in_scope(&self, definition: &Part) -> bool {
        let name = format!("{UNSPELT}{}", definition.name);
        self.scopes
            .iter()
            .any(|&scope| !self.names.next(self.parts, &[scope], &name, scope).parts.is_empty())
    }

    /// Whether a member of an impl overrides one that its trait has.
    fn has_default(&mut self, member: Id) -> bool {
        let (parts, block) = (self.parts, self.parts[member].parent);
        let traits = self
            .subjects(block)
            .iter()
            .map(|&id| &parts[id])
            .filter(|part| part.kind == Kind::Trait && part.name == parts[block].name);
        let mut declared = traits.flat_map(|definition| &definition.children).map(|&id| &parts[id]);
        declared
            .any(|own| own.kind == Kind::Member(Member::Method) && own.name == parts[member].name)
    }

    fn subjects_kept(&mut self, id: Id) -> impl Iterator<Item = bool> {
        self.subjects(id).to_vec().into_iter().map(|subject| self.kept[subject])
    }

    fn subjects(&mut self, id: Id) -> &[Id] {
        let (parts, part) = (self.parts, &self.parts[id]);
        if !self.subjects.contains_key(&id) {
            let texts = if let Kind::Impl(header) = &part.kind {
                vec![self.source.tokens_in(header)]
            } else {
                self.expansion(part)
            };
            let found = texts
                .into_iter()
                .flat_map(|tokens| mentions(tokens, part.scope, parts, self.names).parts);
            let is_subject = |&other: &Id| {
                other != id && matches!(parts[other].kind, Kind::Type | Kind::Trait | Kind::Call(_))
            };
            self.subjects.insert(id, found.filter(is_subject).collect());
        }
        &self.subjects[&id]
    }

    fn macros_of(&self, call: &Part) -> Vec<Id> {
        let (mut macros, mut next, mut done) = (Vec::new(), Some(call), 0);
        while let Some(part) = next {
            for pair in
                self.source.tokens_in(&part.range).windows(2).filter(|pair| pair[1].text == "!")
            {
                let found =
                    self.names.first(self.parts, call.scope, pair[0].text).parts.into_iter();
                let new = found.filter(|id| {
                    matches!(self.parts[*id].kind, Kind::Macro { .. }) && !macros.contains(id)
                });
                macros.extend(BTreeSet::from_iter(new));
            }
            (next, done) = (macros.get(done).map(|&id| &self.parts[id]), done + 1);
        }
        macros
    }

    /// A call, and the macros that it leads to.
    fn expansion(&self, call: &Part) -> Vec<&'a [Token<'a>]> {
        let macros = self.macros_of(call).into_iter().map(|id| &self.parts[id]);
        [call].into_iter().chain(macros).map(|part| self.source.tokens_in(&part.range)).collect()
    }

    fn words(&self, call: &Part) -> HashSet<&'a str> {
        self.expansion(call)
            .into_iter()
            .flatten()
            .filter(|token| token.is_word)
            .map(|token| token.text)
            .collect()
    }
}

/// An associated one, and not a generic parameter.
fn is_constant(pair: &[Token]) -> bool {
    ["{", "}", ";"].contains(&pair[0].text) && pair[1].text == "const"
}
