//! Adding rivers to a draft map, and removing them.

use std::collections::BTreeSet;

use super::MapDraft;
use crate::files::names;
use crate::map::{HexCorner, Hexside, River, Terrain, corner};

impl MapDraft {
    pub fn river_sides(&self) -> BTreeSet<Hexside> {
        self.rivers.iter().flat_map(|river| &river.course).copied().collect()
    }

    /// Every hex corner that a river passes through.
    pub fn wet_corners(&self) -> BTreeSet<HexCorner> {
        self.rivers.iter().flat_map(|river| &river.course).flat_map(|side| side.corners()).collect()
    }

    /// The first stretch of `chain` that runs over land, as far as the sea or a corner in `wet`, which holds
    /// other rivers' corners. Also returns the part of `chain` that is left.
    pub fn first_reach<'c>(
        &self,
        chain: &'c [HexCorner],
        wet: &BTreeSet<HexCorner>,
    ) -> (Vec<Hexside>, &'c [HexCorner]) {
        let mut course = Vec::new();
        for (at, pair) in chain.windows(2).enumerate() {
            let is_dry = |side: &Hexside| side.hexes().iter().all(|&hex| self.terrain(hex) != Terrain::Sea);
            match pair[0].side_to(pair[1]).filter(is_dry) {
                Some(_) if course.is_empty() && wet.contains(&pair[1]) && wet.contains(&pair[0]) => {}
                Some(side) if wet.contains(&pair[1]) => return ([course, vec![side]].concat(), &[]),
                Some(side) => course.push(side),
                None if course.is_empty() => {}
                None => return (course, &chain[at..]),
            }
        }
        (course, &[])
    }

    /// Adds a river along `chain`, which runs from source to mouth. A chain that starts at the end of an
    /// existing river extends that river.
    pub fn draw_river(&mut self, chain: &[HexCorner]) {
        let (course, _) = self.first_reach(chain, &self.wet_corners());
        let Some(&source) = corner::along(&course).first() else { return };
        let carries_on = |river: &River| {
            river.course.last().is_some_and(|last| last.meets(course[0]))
                && corner::along(&river.course).last() == chain.first().or(Some(&source))
        };
        match self.rivers.iter().position(carries_on) {
            Some(at) => self.rivers[at].course.extend(course),
            None => {
                let name =
                    names::free_name("River", |name| self.rivers.iter().any(|river| *river.name == *name));
                self.rivers.push(River { name, course });
            }
        }
    }

    /// Removes `side` from its river, along with every hexside between `side` and the nearer end of the
    /// river.
    pub fn dry_up(&mut self, side: Hexside) {
        for river in &mut self.rivers {
            match river.course.iter().position(|&known| known == side) {
                Some(at) if at * 2 < river.course.len() => river.course = river.course.split_off(at + 1),
                Some(at) => river.course.truncate(at),
                None => {}
            }
        }
        self.rivers.retain(|river| !river.course.is_empty());
    }
}
