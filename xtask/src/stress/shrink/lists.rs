//! Works out which draws belong together, so that one thing can be taken out of an input as a whole.
//!
//! This generator has two *lists*, the vertices and the edges:
//!
//! ```text
//! let n = draw.size(1..=9);                                   draw 0, and it gave 3
//! let edges = draw.tree(n);                                   draws 1 to 5: 2 edges, and their ends
//! let weights = (0..n).map(|_| draw.int(1..=99)).collect();   draws 6, 7 and 8
//! let start = draw.int(1..=n);                                draw 9
//! ```
//!
//! | List | Its count | Its items | Its references |
//! |---|---|---|---|
//! | vertices | 0 | 6; 7; 8 | 2, 3, 4, 5, 9 |
//! | edges | 1 | 2 and 3; 4 and 5 | |
//!
//! Only the edges' items are in the record. The rest is guessed. A call that has drawn exactly three
//! times has drawn something for each vertex, and a draw that had three choices names a vertex. A wrong
//! guess can only waste a try, since any offsets give a legal input.

use crate::stress::draws::Draws;
use std::collections::BTreeMap;
use std::ops::Range;

/// A larger count is just a number, such as a capacity, unless there are as many draws.
const MAX_BARE_COUNT: usize = 1000;

/// Some things of one kind. Each number in it is the index of a draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// The draws that made each item. There may be none, as for a vertex with no weight.
    pub items: Vec<Vec<usize>>,
    /// The draws whose offsets are positions in this list, in ascending order.
    pub references: Vec<usize>,
}

/// All the lists among some draws, each by the draw that has counted its items.
pub fn find(draws: &Draws) -> BTreeMap<usize, List> {
    let mut lists = BTreeMap::new();
    for (&count_draw, items) in &draws.items {
        let items = items.iter().map(|item| item.clone().collect()).collect();
        lists.insert(count_draw, List { items, references: Vec::new() });
    }

    // Where two counts are equal, a loop more likely belongs to the later. So that one chooses first.
    let mut is_taken = vec![false; draws.offsets.len()];
    for (&count_draw, &count) in draws.counts.iter().rev() {
        is_taken[count_draw] = true;
        if count == 0 || count > draws.offsets.len().max(MAX_BARE_COUNT) {
            continue;
        }
        let mut list: List = lists.remove(&count_draw).unwrap_or_default();
        list.items.resize(count, Vec::new());
        for &draw in list.items.iter().flatten() {
            is_taken[draw] = true;
        }

        let mut free_by_site: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for draw in scope(draws, count_draw) {
            if !is_taken[draw] {
                free_by_site.entry(draws.sites[draw]).or_default().push(draw);
            }
            if draws.spans[draw] == count as u64 - 1 && !draws.counts.contains_key(&draw) {
                list.references.push(draw);
            }
        }
        for column in free_by_site.into_values().filter(|column| column.len() == count) {
            for (item, draw) in list.items.iter_mut().zip(column) {
                item.push(draw);
                is_taken[draw] = true;
            }
        }
        if !list.references.is_empty() || list.items.iter().any(|item| !item.is_empty()) {
            lists.insert(count_draw, list);
        }
    }
    lists
}

/// The draws that can depend on a count. They end where the same call counts again, for the next test.
fn scope(draws: &Draws, count_draw: usize) -> Range<usize> {
    let mut later_counts = draws.counts.range(count_draw + 1..).map(|(&draw, _)| draw);
    let next = later_counts.find(|&draw| draws.sites[draw] == draws.sites[count_draw]);
    count_draw + 1..next.unwrap_or(draws.offsets.len())
}

impl List {
    /// The two ends of an item that is an edge between items of this list. Both are draws.
    pub fn ends_of(&self, item: &[usize]) -> Option<[usize; 2]> {
        let ends = *item.first_chunk()?;
        ends.iter().all(|end| self.references.binary_search(end).is_ok()).then_some(ends)
    }
}

#[cfg(test)]
mod tests {
    use super::{Draws, List, find};
    use std::collections::BTreeMap;

    #[test]
    fn weights_and_references_are_found_as_in_the_modules_example() {
        let record = "2 2 0 1 1 2 7 8 9 1\n1 2 4\n1 4 6\nspans 8 2 2 2 2 2 98 98 98 2\n\
                      sites 0 1 1 1 1 1 2 2 2 3\ncount 0 3\ncount 1 2\n";
        let vertices =
            List { items: vec![vec![6], vec![7], vec![8]], references: vec![2, 3, 4, 5, 9] };
        let edges = List { items: vec![vec![2, 3], vec![4, 5]], references: Vec::new() };
        let lists = find(&Draws::read(record.as_bytes()).unwrap());
        assert_eq!(lists, BTreeMap::from([(0, vertices), (1, edges)]));
    }
}
