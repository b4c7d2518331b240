//! Changes to a text, gathered by their places and made all at once.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Takes the line too, if nothing else is on it.
    pub fn delete(&mut self, source: &str, range: Range<usize>) {
        let before = source[..range.start].trim_end_matches([' ', '\t']);
        let alone =
            (before.is_empty() || before.ends_with('\n')) && source[range.end..].starts_with('\n');
        self.replace(if alone { before.len()..range.end + 1 } else { range }, "");
    }

    pub fn covers(&self, place: usize) -> bool {
        self.0.iter().any(|(range, _)| range.contains(&place))
    }

    /// An edit inside another is dropped.
    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let (mut edited, mut done) = (String::new(), 0);
        for (range, text) in self.0 {
            if range.start >= done {
                edited += &source[done..range.start];
                edited += &text;
                done = range.end;
            }
        }
        edited + &source[done..]
    }
}
