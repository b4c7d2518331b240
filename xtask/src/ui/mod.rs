//! The words that features share: notes on a verdict, the diff table, progress and the clipboard.
//!
//! Words only show what they are given. They must not decide a verdict, or search a text for what it
//! means, since the types say that already.

pub mod bar;
pub mod clipboard;
pub mod diff_table;
pub mod notes;
pub mod outcome;
pub mod paragraph;
pub mod progress;
pub mod terminal;
pub mod text;
pub mod verdict_sentences;
