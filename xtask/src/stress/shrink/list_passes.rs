//! The passes that know about lists: they drop items, contract edges, and put what is left in order.
//!
//! Any try may replace the best draws and their lists, so each step looks its list up anew.

use super::Shrinker;
use super::edit::Edit;
use super::halvings;
use anyhow::Result;
use std::ops::Range;

impl Shrinker<'_> {
    /// Takes items out of each list: all of them, then runs of half as many, and so on down to one.
    /// A list's length is drawn before its items, so outer lists come first.
    pub(super) fn drop_list_items(&mut self) -> Result<()> {
        self.for_each_list(|shrinker, count_draw| {
            for run in halvings(shrinker.length_of(count_draw)) {
                let mut first = 0;
                while first + run <= shrinker.length_of(count_draw) {
                    // After a success the next items have moved up, and `first` stays.
                    if !shrinker.try_dropping_items(count_draw, first..first + run)? {
                        first += run;
                    }
                }
            }
            Ok(())
        })
    }

    fn try_dropping_items(&mut self, count_draw: usize, items: Range<usize>) -> Result<bool> {
        let list = &self.lists[&count_draw];
        let Some(plain) = self.edit().drop_items(count_draw, list, items.clone()) else {
            return Ok(false);
        };
        // What looks like a reference may be a plain value, so the edit is tried both ways.
        let heir = items.start.saturating_sub(1);
        let renumbered = plain.clone().close_gap(list, items, heir);
        Ok(self.try_offsets(renumbered.finish())? || self.try_offsets(plain.finish())?)
    }

    /// Makes one vertex of the two ends of each edge. That is how a tree loses a leaf, and how a path
    /// gets shorter: `1-2 2-3 3-4` without its second edge is `1-2 2-3`.
    pub(super) fn contract_edges(&mut self) -> Result<()> {
        self.for_each_list(|shrinker, count_draw| {
            let mut edge = 0;
            while edge < shrinker.length_of(count_draw) {
                let has_helped = match shrinker.contraction(count_draw, edge) {
                    Some(edit) => shrinker.try_offsets(edit.finish())?,
                    None => false,
                };
                if !has_helped {
                    edge += 1;
                }
            }
            Ok(())
        })
    }

    /// Returns `None` if that item is no edge, or cannot be contracted.
    fn contraction(&self, edge_count_draw: usize, edge: usize) -> Option<Edit> {
        let (vertex_count_draw, ends) = self.vertices_of(edge_count_draw, edge)?;
        let [u, v] = ends.map(|draw| self.best.offsets[draw] as usize);
        let merged = u.max(v)..u.max(v) + 1;
        let edges = &self.lists[&edge_count_draw];
        let vertices = &self.lists[&vertex_count_draw];
        if u == v || merged.end > vertices.items.len() {
            return None;
        }
        let edit = self.edit().drop_items(edge_count_draw, edges, edge..edge + 1)?;
        let edit = edit.drop_items(vertex_count_draw, vertices, merged.clone())?;
        Some(edit.close_gap(vertices, merged, u.min(v)))
    }

    /// If an item is an edge: the draw that has counted its vertices, and the draws of its two ends.
    fn vertices_of(&self, edge_count_draw: usize, edge: usize) -> Option<(usize, [usize; 2])> {
        let item = self.lists.get(&edge_count_draw)?.items.get(edge)?;
        let (&count_draw, vertices) = self
            .lists
            .range(..edge_count_draw)
            .rfind(|(_, list)| !list.references.is_empty() && list.ends_of(item).is_some())?;
        Some((count_draw, vertices.ends_of(item)?))
    }

    /// Swaps neighbouring items, the labels of neighbouring vertices, and the ends of an edge, wherever
    /// that puts smaller numbers first. So `3-1 2-1` becomes `1-2 1-3`, unless the failure needs the mess.
    pub(super) fn put_in_order(&mut self) -> Result<()> {
        self.for_each_list(|shrinker, count_draw| {
            for position in 0..shrinker.length_of(count_draw) {
                for edit in shrinker.reorderings(count_draw, position) {
                    let offsets = edit.finish();
                    if offsets < shrinker.best.offsets && shrinker.try_offsets(offsets)? {
                        break;
                    }
                }
            }
            Ok(())
        })
    }

    fn reorderings(&self, count_draw: usize, position: usize) -> Vec<Edit> {
        let mut edits = Vec::new();
        if position >= self.length_of(count_draw) {
            return edits;
        }
        if let Some((_, [u, v])) = self.vertices_of(count_draw, position) {
            edits.extend(self.edit().swap(&[u], &[v]));
        }
        let list = &self.lists[&count_draw];
        let next = position + 1;
        if next < list.items.len()
            && let Some(swapped) = self.edit().swap(&list.items[position], &list.items[next])
        {
            let exchange =
                |old| if old == position || old == next { position + next - old } else { old };
            edits.push(swapped.clone().renumber(list, exchange));
            edits.push(swapped);
        }
        edits
    }

    /// Calls `pass` with the draw that counts each list.
    fn for_each_list(&mut self, pass: impl Fn(&mut Self, usize) -> Result<()>) -> Result<()> {
        let mut next_draw = 0;
        while let Some((&count_draw, _)) = self.lists.range(next_draw..).next() {
            pass(self, count_draw)?;
            next_draw = count_draw + 1;
        }
        Ok(())
    }

    /// How many items a list has. Once the budget is spent this is 0, which ends every loop.
    fn length_of(&self, count_draw: usize) -> usize {
        match self.lists.get(&count_draw) {
            Some(list) if self.budget > 0 => list.items.len(),
            _ => 0,
        }
    }

    fn edit(&self) -> Edit {
        Edit::of(&self.best.offsets)
    }
}
