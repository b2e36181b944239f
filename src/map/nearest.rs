//! Breadth-first searches for the nearest of several starting points.
//!
//! These two searches are written out because they index vectors where `pathfinding` must hash, which makes
//! them from two to five times as fast. The computer players and the map editor run them constantly.

use std::collections::VecDeque;

use super::{Hex, Map};

impl Map {
    /// For each hex, column by column: the index of the nearest of `sources`, and its distance in hexes.
    /// The search enters only hexes that `is_passable`, and goes no further than `limit`.
    /// A tie goes to the source that is listed first.
    pub(super) fn nearest_sources(
        &self,
        sources: impl Iterator<Item = Hex>,
        limit: u32,
        is_passable: impl Fn(Hex) -> bool,
    ) -> Vec<Option<(u16, u32)>> {
        let mut nearest = vec![None; self.contents.len()];
        let mut queue: VecDeque<_> = sources.zip(0..).map(|(hex, source)| (hex, source, 0)).collect();
        while let Some((hex, source, distance)) = queue.pop_front() {
            if let Some(index) = self.index(hex)
                && nearest[index].is_none()
                && is_passable(hex)
            {
                nearest[index] = Some((source, distance));
                if distance < limit {
                    queue.extend(hex.neighbours().map(|next| (next, source, distance + 1)));
                }
            }
        }
        nearest
    }
}

/// How many links each node of a network is from the nearest of `starts`. `neighbours` lists each node's links.
/// A node that is not `open` can be reached, but not passed through.
pub fn distances(
    neighbours: &[Vec<usize>],
    starts: impl IntoIterator<Item = usize>,
    open: impl Fn(usize) -> bool,
) -> Vec<Option<u32>> {
    let mut found = vec![None; neighbours.len()];
    let mut queue: VecDeque<_> = starts.into_iter().map(|node| (node, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if found[node].is_none() {
            found[node] = Some(distance);
            if distance == 0 || open(node) {
                let unvisited = neighbours[node].iter().filter(|&&next| found[next].is_none());
                queue.extend(unvisited.map(|&next| (next, distance + 1)));
            }
        }
    }
    found
}
