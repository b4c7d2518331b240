//! The form of the text that pruning writes.

use super::{LIVE, prune};
use insta::assert_snapshot;

const LIBRARY: &str = "
    use std::collections::{BTreeMap, HashMap};
    fn first() {
        // A comment.
    }
    struct Spare;
    impl Clone for Spare {
        fn clone(&self) -> Self { Self }
    }
    pub fn used() -> HashMap {} // A notice.
    const SECOND: u8 = 0;
    pub struct Grid;
    impl Grid {
        fn spare() {}
        pub fn new() {} // live
        fn last() {}
    }";

#[test]
fn kept_items_keep_their_lines_and_their_comments() {
    assert_snapshot!(prune("used(); Grid::new()", LIBRARY, LIVE), @r"
    use std::collections::HashMap;
    pub fn used() -> HashMap {} // A notice.
    pub struct Grid;
    impl Grid {
    pub fn new() {}
    }
    ");
}

#[test]
fn nothing_remains_of_a_library_that_is_not_used() {
    assert_eq!(prune("", "pub mod algo {\npub fn spare() {}\n}", LIVE), "");
}
