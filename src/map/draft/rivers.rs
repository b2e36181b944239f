//! Adding rivers to a draft map, and removing them.

use std::collections::BTreeSet;

use super::MapDraft;
use crate::files::names;
use crate::map::{HexCorner, Hexside, River, Terrain, corner};

impl MapDraft {
    pub fn river_sides(&self) -> BTreeSet<Hexside> {
        self.rivers.iter().flat_map(|river| &river.course).copied().collect()
    }

    /// Whether a corner touches the sea, a lake or the edge of the map.
    pub fn is_on_a_shore(&self, corner: HexCorner) -> bool {
        corner.hexes().iter().any(|&hex| self.terrain(hex) == Terrain::Sea)
    }

    /// The indexes of the rivers that end neither in the sea, a lake or another river, nor at the edge of the map.
    pub fn rivers_with_no_outlet(&self) -> Vec<usize> {
        let courses: Vec<_> = self.rivers.iter().map(|river| corner::along(&river.course)).collect();
        let flowing_on: BTreeSet<_> = courses.iter().flat_map(|course| course.iter().rev().skip(1)).collect();
        let is_an_outlet = |corner: &HexCorner| self.is_on_a_shore(*corner) || flowing_on.contains(corner);
        let has_an_outlet = |course: &[HexCorner]| match course {
            // A single hexside does not say which way it flows.
            [one_end, _] if self.is_on_a_shore(*one_end) => true,
            [one_end, _] if courses.iter().filter(|other| other.contains(one_end)).count() > 1 => true,
            _ => course.last().is_none_or(is_an_outlet),
        };
        (0..courses.len()).filter(|&index| !has_an_outlet(&courses[index])).collect()
    }

    /// The first stretch of `chain` that runs over land, as far as the sea or another river.
    fn first_reach(&self, chain: &[HexCorner]) -> Vec<Hexside> {
        let wet: BTreeSet<_> = self.river_sides().into_iter().flat_map(Hexside::corners).collect();
        let mut course = Vec::new();
        for pair in chain.windows(2) {
            let is_dry = |side: &Hexside| side.hexes().iter().all(|&hex| self.terrain(hex) != Terrain::Sea);
            match pair[0].side_to(pair[1]).filter(is_dry) {
                Some(_) if course.is_empty() && wet.contains(&pair[1]) && wet.contains(&pair[0]) => {}
                Some(side) if wet.contains(&pair[1]) => return [course, vec![side]].concat(),
                Some(side) => course.push(side),
                None if course.is_empty() => {}
                None => break,
            }
        }
        course
    }

    /// Adds a river along `chain`, which runs from source to mouth. A chain that starts at the end of an
    /// existing river extends that river.
    pub fn draw_river(&mut self, chain: &[HexCorner]) {
        let course = self.first_reach(chain);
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
                self.rivers.push(River::new(name, course));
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
