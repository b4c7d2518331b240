//! Takes out the parts that are not kept.

use super::survey::{Id, Kind, Part};
use crate::source::{Edits, Source, Token};
use proc_macro2::Literal;
use std::ops::Range;
use syn::Lit;

pub struct Pruned {
    pub text: String,
    /// The same text with all that was taken out put back, at the ends of lines. So the two agree
    /// on the line and column of every panic, and may compile to the same bytes.
    pub whole: String,
}

pub fn cut(source: &Source, parts: &[Part], kept: &[bool]) -> Pruned {
    let mut cutter = Cutter {
        source,
        parts,
        kept,
        text: String::new(),
        restore: Edits::default(),
        done: 0,
        last_token: 0,
    };
    cutter.children_of(0);
    cutter.copy_to(source.text.len());
    Pruned { whole: cutter.restore.apply(&cutter.text), text: cutter.text }
}

struct Cutter<'a> {
    source: &'a Source<'a>,
    parts: &'a [Part],
    kept: &'a [bool],
    text: String,
    restore: Edits,
    /// How much of the source has been dealt with.
    done: usize,
    /// Where the last token ends in `text`.
    last_token: usize,
}

impl Cutter<'_> {
    fn children_of(&mut self, parent: Id) {
        // rustc numbers a module's impls, and sorts functions by names that hold those numbers. So
        // what is put back comes last, or in a block of its own, where it renumbers nothing.
        let mut last = String::new();
        for &id in &self.parts[parent].children {
            let part = &self.parts[id];
            let text = || one_line(self.source.tokens_in(&part.range));
            match &part.kind {
                Kind::Use if self.kept[id] => self.thin_out(id),
                _ if self.kept[id] => self.children_of(id),
                Kind::Impl(_) => last += &format!("const _: () = {{ {} }}; ", text()),
                Kind::Type | Kind::Call(_) => last += &(text() + " "),
                _ => {
                    self.copy_to(part.range.start);
                    self.restore.insert(self.last_token, format!(" {}", text()));
                }
            }
            if !self.kept[id] {
                self.skip(&part.range);
            }
        }
        if !last.is_empty() {
            self.copy_to(self.parts[parent].range.end - 1);
            self.restore.insert(self.text.len(), last);
        }
    }

    fn thin_out(&mut self, id: Id) {
        if self.parts[id].children.iter().any(|&leaf| !self.kept[leaf]) {
            let [wanted, spare] = [true, false].map(|is_kept| {
                with_leaves(self.source, self.parts, id, |leaf| self.kept[leaf] == is_kept)
            });
            self.copy_to(self.parts[id].range.start);
            self.text += &wanted;
            (self.done, self.last_token) = (self.parts[id].range.end, self.text.len());
            self.restore.insert(self.last_token, spare);
        }
    }

    fn copy_to(&mut self, place: usize) {
        if let Some(token) = self.source.tokens_in(&(self.done..place)).last() {
            self.last_token = self.text.len() + token.range.end - self.done;
        }
        self.text += &self.source.text[self.done..place];
        self.done = place;
    }

    /// The blanks on one side go too: the side that has no empty line, if only one has.
    fn skip(&mut self, part: &Range<usize>) {
        self.copy_to(part.start);
        let (start, rest) = (self.text.trim_end(), &self.source.text[part.end..]);
        let after = &rest[..rest.len() - rest.trim_start().len()];
        let breaks = |blanks: &str| blanks.matches('\n').count();
        let is_better_before =
            start.ends_with('{') || breaks(&self.text[start.len()..]) > breaks(after);
        self.done = part.end;
        if is_better_before && !rest[after.len()..].starts_with('}') {
            self.done += after.len();
        } else {
            self.text.truncate(start.len());
        }
    }
}

/// A `use` with only some of its leaves.
fn with_leaves(source: &Source, parts: &[Part], id: Id, wanted: impl Fn(Id) -> bool) -> String {
    let leaves = Vec::from_iter(
        parts[id].children.iter().filter(|&&leaf| wanted(leaf)).map(|&leaf| &parts[leaf].range),
    );
    let tokens = source.tokens_in(&parts[id].range);
    let start = tokens.iter().position(|token| token.text == "use").map_or(0, |index| index + 1);
    let tree = tree(&mut tokens[start..].iter(), &leaves).0.unwrap_or_default();
    format!("{} {tree};", one_line(&tokens[..start]))
}

/// One tree of a `use` unless it has no wanted leaf, and the mark that ends it.
fn tree<'a>(
    tokens: &mut impl Iterator<Item = &'a Token<'a>>,
    leaves: &[&Range<usize>],
) -> (Option<String>, &'a str) {
    let (mut text, mut is_wanted) = (String::new(), false);
    while let Some(token) = tokens.next() {
        match token.text {
            "," | "}" | ";" => return (is_wanted.then_some(text), token.text),
            "{" => {
                let mut branches = Vec::new();
                loop {
                    let (branch, end) = tree(tokens, leaves);
                    branches.extend(branch);
                    if end != "," {
                        break;
                    }
                }
                is_wanted = !branches.is_empty();
                text += &match &branches[..] {
                    [only] if !only.starts_with("self") => only.clone(),
                    _ => format!("{{{}}}", branches.join(", ")),
                };
            }
            "as" => text += " as ",
            _ => {
                text += token.text;
                is_wanted |= leaves.iter().any(|leaf| leaf.contains(&token.range.start));
            }
        }
    }
    (None, "")
}

fn one_line(tokens: &[Token]) -> String {
    let (mut line, mut end) = (String::new(), tokens.first().map_or(0, |token| token.range.start));
    for token in tokens {
        line += if token.range.start > end { " " } else { "" };
        end = token.range.end;
        match token.text.contains('\n').then(|| syn::parse_str(token.text)) {
            _ if token.is_doc() => line += "#[doc = \"\"]",
            Some(Ok(Lit::Str(text))) => line += &Literal::string(&text.value()).to_string(),
            Some(Ok(Lit::ByteStr(bytes))) => {
                line += &Literal::byte_string(&bytes.value()).to_string()
            }
            _ => line += token.text,
        }
    }
    line
}
